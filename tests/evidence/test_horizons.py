"""Real astroquery against a loopback server. Nothing here contacts JPL."""

import hashlib
import json
import shutil

import pytest

from skyfacts.base import retries
from skyfacts.base.errors import SkyfactsError
from skyfacts.base.times import julian_date
from skyfacts.engines.own import OwnEngine
from skyfacts.evidence import references
from skyfacts.evidence.audit import audit
from skyfacts.evidence.horizons import client, records
from skyfacts.evidence.horizons.fetching import (
    Recorder,
    reference_requests,
    refetch_references,
    requests_left,
)
from skyfacts.evidence.horizons.query import Query
from skyfacts.publication.version import Version
from skyfacts.releases import drift, evidence_drift
from skyfacts.sets import open_set
from tests.evidence.stand_in import engine_values, stand_in
from tests.helpers import REPOSITORY, assert_refused, run, subset

REAL_REPLIES = REPOSITORY.parent / "shared/references/horizons-replies"
MOON = Query.listed(301, [2451545.0, 2460311.0])


@pytest.fixture(autouse=True)
def no_waiting(monkeypatch):
    monkeypatch.setattr(retries, "FIRST_PAUSE_SECONDS", 0)


@pytest.fixture
def few(v0, tmp_path):
    return subset(v0, tmp_path / "few", {"si-001", "sd-001", "rd-001", "in-001", "lu-001"})


@pytest.mark.skipif(not REAL_REPLIES.is_dir(), reason="recorded Horizons replies are not beside the checkout")
@pytest.mark.parametrize(
    ("file", "body"), [("moon-positions-ut.txt", "Moon"), ("chiron-positions-ut.txt", "Chiron")]
)
def test_real_replies_read_as_the_reference_table(file, body):
    cases = [case for case in references.Longitude.table() if case.body == body]
    query = Query.listed(301, [julian_date(case.instant) for case in cases])
    assert query.longitudes_in((REAL_REPLIES / file).read_text()) == [case.longitude_deg for case in cases]


@pytest.mark.skipif(not REAL_REPLIES.is_dir(), reason="recorded Horizons replies are not beside the checkout")
def test_a_real_reply_in_tt_is_read():
    days = {2433282.5: 29.053, 2451545.0: 63.847, 2460311.0: 73.849, 2469807.5: 92.968}
    query = Query.listed(301, [day + seconds / 86400 for day, seconds in days.items()], "TT")
    assert query.longitudes_in((REAL_REPLIES / "moon-positions-tt.txt").read_text())[0] == 61.4154261


def test_an_outage_and_a_short_reply_are_tried_again():
    with stand_in([503, "short"]) as server:
        assert client.Client(server.url).longitudes(MOON) == pytest.approx(
            [223.3237860, 161.9070323], abs=1e-4
        )
    assert len(server.requests) == 3


def test_another_version_of_the_api_brings_one_warning():
    told = []
    with stand_in([None, "newer", "newer"]) as server:
        asker = client.Client(server.url, told.append)
        asker.longitudes(MOON)
        assert told == []
        assert asker.longitudes(MOON) == asker.longitudes(MOON)
    (warning,) = told
    assert "is 2.0, and skyfacts reads 1.2" in warning


def test_the_manual_counts_the_requests(tmp_path):
    manual = (REPOSITORY / "docs/horizons.md").read_text(encoding="utf-8")
    assert f"| `verify` | {len(list(reference_requests()))} |" in manual
    for name in ("v0", "v1", "v2"):
        assert f"--set {name}` | {requests_left(open_set(name), records.Records(tmp_path)):,} |" in manual


@pytest.mark.parametrize(
    ("faults", "message"),
    [
        ([503] * 5, "HTTP 503"),
        (["short"] * 5, "1 of 2 rows"),
        ([404], "HTTP 404"),
        (["message"], "No ephemeris for target"),
        (["shifted"], "other than those asked for"),
    ],
)
def test_a_lasting_fault_is_named(faults, message):
    with stand_in(faults) as server, pytest.raises(SkyfactsError, match=message):
        client.Client(server.url).longitudes(MOON)
    assert len(server.requests) == len(faults)


def test_recording_stops_on_an_error_and_resumes(few, tmp_path):
    with stand_in([None, None, "message"]) as server:
        command = ("horizons", "record", "--set", few, "--server", server.url)
        assert_refused(run(*command), "No ephemeris", "resume")
        assert len(list((tmp_path / "few-horizons").iterdir())) == 2
        done = run(*command)
    assert "(not Horizons) agrees with the key on 5 of 5" in done.stdout
    assert len(server.requests) == 6 + 1
    assert "Requests to make: 4\n" in done.stderr
    record = json.loads(next((tmp_path / "few-horizons").iterdir()).read_text())
    assert (record["server"], record["request"]["quantities"], len(record["recorded"])) == (
        server.url,
        "31",
        10,
    )


def test_version_1_is_recorded_apart_from_its_rising_signs(v1, tmp_path):
    few = open_set(subset(v1, tmp_path / "few", {"sl-001", "rs-001", "ss-001", "ll-001", "st-001"}))
    with stand_in() as server:
        opinions = audit(few, Recorder(tmp_path / "samples", client.Client(server.url)))
    assert [opinion.id for opinion in opinions if opinion.agrees] == ["sl-001", "ss-001", "ll-001", "st-001"]


def test_version_2_is_recorded_apart_from_its_ascendants(v2, tmp_path):
    finest = {item["family"]: item["id"] for item in v2.items if item["rung"] == 0.0001}
    few = open_set(subset(v2, tmp_path / "few", set(finest.values())))
    with stand_in() as server:
        opinions = audit(few, Recorder(tmp_path / "samples", client.Client(server.url)))
    assert {opinion.id for opinion in opinions if opinion.agrees} == set(finest.values()) - {
        finest["ascendant"]
    }


def test_a_stand_ins_values_are_never_published(downloads, few, tmp_path):
    published = downloads / "conformance/horizons-v0"
    with stand_in() as server:
        with pytest.raises(SkyfactsError, match="is not Horizons"):
            Recorder(published, client.Client(server.url))
        audit(open_set(few), Recorder(tmp_path / "samples", client.Client(server.url)))
    shutil.copytree(tmp_path / "samples", published, dirs_exist_ok=True)
    with pytest.raises(SkyfactsError, match=r"came from http://127\.0\.0\.1"):
        list(evidence_drift.opinion_drift(open_set("v0")))
    with pytest.raises(SkyfactsError, match="came from"):
        assert Version("v0").horizons


def test_recorded_samples_that_disagree_are_drift_and_reach_the_pages(downloads, few, tmp_path, monkeypatch):
    shutil.rmtree(downloads / "conformance/horizons-v0", ignore_errors=True)
    assert Version("v0").horizons is None
    with stand_in(values=lambda *asked: (engine_values(*asked) + 30) % 360) as server:
        audit(open_set(few), Recorder(tmp_path / "samples", client.Client(server.url)))
    shutil.copytree(tmp_path / "samples", downloads / "conformance/horizons-v0")
    monkeypatch.setattr(records, "OFFICIAL_SERVER", server.url)
    assert "si-001: Horizons gives" in drift.describe(list(evidence_drift.opinion_drift(open_set("v0"))))
    opinions = Version("v0").horizons.by_id
    assert (opinions["si-001"].agrees, opinions["rd-001"].agrees, "si-002" in opinions) == (
        False,
        True,
        False,
    )


def test_verify_fetches_every_stored_longitude_and_reports_the_one_that_moved():
    tables = (references.Longitude, references.TimingSample, references.LongRangeLongitude)
    stored = {
        (case.horizons_target, getattr(case, "jd_tt", None) or julian_date(case.instant)): case.longitude_deg
        for table in tables
        for case in table.table()
    }
    stored[2060, 2451545.0] += 0.0001
    with stand_in(values=lambda target, dates, _: [stored[target, date] for date in dates]) as server:
        assert len(list(refetch_references(client.Client(server.url)))) == 44 + 78 + 240
        done = run("horizons", "verify", "--server", server.url)
    assert done.returncode == 1
    assert "chiron-2000-01-01t12-00-00z" in done.stdout
    assert "1 of 362" in done.stdout


def test_a_record_that_no_question_reads_is_drift(downloads):
    (downloads / "conformance/horizons-v0").mkdir(exist_ok=True)
    (downloads / "conformance/horizons-v0/stray.json").write_text("{}")
    (found,) = evidence_drift.opinion_drift(open_set("v0"))
    assert (found.file.name, found.problem) == ("stray.json", "belongs to no question")


def test_the_requests_stay_those_that_stored_records_answer(v0, v1, tmp_path):
    names = []

    class Naming(OwnEngine):
        def longitudes(self, body, grid):
            names.append(records.Records(tmp_path)._path(body, grid).name)
            return super().longitudes(body, grid)

    for questions in (v0, v1):
        audit(questions.stored, Naming())
    assert hashlib.sha256(" ".join(names).encode()).hexdigest()[:16] == "7299816962f93f1c"
