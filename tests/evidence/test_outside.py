"""The records of comparisons with tables that the project does not carry."""

import math
from importlib.resources import files

import pytest

from skyfacts.base.errors import SkyfactsError
from skyfacts.cli import check
from skyfacts.evidence import dense_scan, sweep, swiss_events, usno
from skyfacts.formats.comparisons import EventCounts, Sweep, TimeComparison
from skyfacts.formats.evidence import DenseScan
from skyfacts.releases import slow_audit
from skyfacts.releases.checks import check_records
from tests.evidence.observer_tables import table
from tests.helpers import REPOSITORY
from tests.tools import require_module

REFERENCES = REPOSITORY.parent / "shared/references"


@pytest.fixture
def almanac(tmp_path):
    """The eclipse of April 2024 and the seasons around it, in a year that the real lunations leave out."""
    folder = tmp_path / "references/usno"
    folder.mkdir(parents=True)
    (folder / "moonphases.txt").write_text("0 2024-04-08T18:21:00.000Z\n")
    (folder / "seasons.txt").write_text("2024-03-20T03:06Z Equinox\n2024-07-05T05:00Z Aphelion\n")
    return folder


def test_times_are_measured_and_a_wrong_one_is_a_fault(almanac):
    found = usno.measure(almanac)
    assert (found.count, list(found.kinds), list(usno.faults(found))) == (2, ["equinox", "lunation"], [])
    (almanac / "moonphases.txt").write_text("0 2024-04-08T18:23:00.000Z\n")
    (fault,) = usno.faults(usno.measure(almanac))
    assert fault.startswith("lunation: off by 12")


@pytest.mark.parametrize("line", ["4 2024-04-08T18:21Z", "0 2024-04-08T18:21", "0 1024-04-08T18:21Z", "new"])
def test_a_damaged_line_is_named(almanac, line):
    (almanac / "moonphases.txt").write_text(f"\n{line}\n")
    with pytest.raises(SkyfactsError, match=r"moonphases\.txt, line 2 cannot be read"):
        usno.measure(almanac)


def test_a_part_of_the_sweep_is_not_taken_for_it(tmp_path):
    (tmp_path / "Moon.txt").write_text(table())
    with pytest.raises(SkyfactsError, match="has no table for Sun, Mercury"):
        sweep.measure(tmp_path)


def test_the_audit_skips_what_is_absent_and_notices_other_tables(almanac):
    skipped, changed, no_eclipses = slow_audit.reproduce_outside(almanac.parent)
    assert (skipped.drift, skipped.verdict[:7]) == ([], "skipped")
    assert no_eclipses.verdict.startswith(
        f"skipped, since there is no {almanac.parent / 'nasa-eclipses.csv'}"
    )
    assert any("sources[0].sha256" in each.problem for each in changed.drift)
    assert ["--references" in each.verdict for each in slow_audit.reproduce_outside(None)] == [True] * 3


def test_recording_keeps_the_record_of_an_absent_folder(downloads, almanac, monkeypatch, capsys):
    before = sweep.record_path().read_bytes()
    monkeypatch.setattr(check, "measure_evidence", slow_audit.measure_outside)
    check._record(almanac.parent)
    assert "Horizons sweep: skipped" in capsys.readouterr().out
    assert (sweep.record_path().read_bytes(), TimeComparison.read(usno.record_path()).count) == (before, 2)
    assert not [each for each in check_records().drift if each.file == usno.record_path()]


@pytest.mark.skipif(
    bool(slow_audit.skipped_evidence(REFERENCES)), reason="the tables are not beside the checkout"
)
def test_the_records_are_reproduced():
    assert [each[1:] for each in slow_audit.reproduce_outside(REFERENCES)] == [([], "no drift")] * 3


def test_the_records_meet_their_floors_and_the_readme_quotes_them():
    swept, timed = Sweep.read(sweep.record_path()), TimeComparison.read(usno.record_path())
    assert [*sweep.faults(swept), *usno.faults(timed)] == []
    readme = " ".join((REPOSITORY / "README.md").read_text(encoding="utf-8").split())
    assert f"{math.ceil(100 * swept.worst_arcsec) / 100}″ of {swept.count:,} " in readme
    assert f"{timed.worst_seconds:g} s of {timed.count:,} " in readme


def test_swiss_ephemeris_counts_what_the_search_does():
    scan, recorded = DenseScan.read(dense_scan.record_path()), EventCounts.read(swiss_events.record_path())
    assert list(slow_audit.count_faults(recorded, scan)) == []
    require_module("swisseph")
    one_year = swiss_events.count(2024, 2024)
    # Mercury turned seven times, Mars and Jupiter once each, and the four beyond them twice.
    assert (one_year.kinds["lunation"], one_year.kinds["station"]) == (50, 17)
    assert len(list(slow_audit.count_faults(one_year, scan))) == 3


def test_the_pinned_tzdata_says_what_the_method_page_quotes():
    assert (
        "there will be no more leap seconds" in files("tzdata.zoneinfo").joinpath("leapseconds").read_text()
    )
