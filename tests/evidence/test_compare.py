"""`skyfacts horizons compare`, on tables that the tests write."""

import json

import pytest

from skyfacts.evidence.horizons.comparison import compare
from tests.evidence.observer_tables import MOMENTS, SITE, table
from tests.helpers import REPOSITORY, assert_one_message, assert_refused, run

REAL_REPLIES = REPOSITORY.parent / "shared/references/horizons-replies"


@pytest.fixture
def compared(tmp_path):
    def of(text, encoding="utf-8"):
        (tmp_path / "saved.txt").write_bytes(text.encode(encoding))
        return compare(tmp_path)

    return of


def assert_close(found, count=3):
    assert (found.count, found.unusable) == (count, {})
    assert found.worst_arcsec < 0.15


@pytest.mark.parametrize("csv", [False, True])
@pytest.mark.parametrize("degrees", [False, True])
@pytest.mark.parametrize(
    ("dates", "scale", "site"),
    [
        (["minutes"], "UT", SITE),
        (["calendar"], "TT", None),
        (["julian"], "UT", None),
        (["minutes", "julian"], "TT", SITE),
    ],
)
def test_every_layout_is_read(compared, csv, degrees, dates, scale, site):
    text = table(csv=csv, degrees=degrees, dates=dates, scale=scale, site=site)
    assert degrees or site or "-00 " in text
    assert_close(compared(text))


@pytest.mark.parametrize(
    ("target", "code", "body"),
    [("Sun (10)", 10, "Sun"), ("Mars (499)", 4, "Mars"), ("Pluto Barycenter (9)", 9, "Pluto")],
)
def test_the_target_comes_from_the_header(compared, target, code, body):
    found = compared(table(target, code))
    assert_close(found)
    assert list(found.bodies) == [body]


def test_files_are_read_as_they_get_saved(compared):
    text = table()
    assert_close(compared(text.replace("\n", "\r\n"), "utf-16"))
    assert_close(compared(json.dumps({"signature": {}, "result": text})))
    assert_close(compared(text.replace("$$EOE", "\n  >..... Daylight Cut-off Requested .....<\n\n$$EOE")))
    assert_close(compared(text + table("Sun (10)", 10, SITE, csv=True)), count=6)


def test_a_leap_second_and_a_time_zone(compared):
    leap = compared(table(moments=[(2016, 12, 31, 23, 59, 60), (2017, 1, 1, 0, 0, 0)]))
    assert_close(leap, count=2)
    text = table(moments=MOMENTS[2:]).replace("0000 UT", "0000 UT-05:30").replace("_(UT)_", "(ZONE)")
    assert_close(compared(text.replace("23 12:00", "23 06:30")), count=1)


def test_rows_outside_the_years_are_counted_and_left_out(compared):
    text = table(moments=[(1799, 12, 31, 0, 0, 0), MOMENTS[0], (2050, 1, 1, 0, 0, 0)])
    found = compared(text)
    assert_close(found, count=1)
    assert found.left_out == 2


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("_(ICRF)_", "(a-app)_", "no astrometric"),
        ("(ICRF)", "(FK4/B1950)", "no astrometric"),
        ("Date__", "When__", "no column of dates"),
        ("Moon (301)", "10 Hygiea (10)", "Hygiea"),
        ("Moon (301)", "Io (501)", "is not the Sun"),
        ("Earth (399)", "Mars (499)", "not from the Earth"),
        ("GEOCENTRIC", "Somewhere", "site's coordinates"),
        ("0000 UT", "0000 TDB", "neither UT nor TT"),
        ("00:00.0000 UT", "00:30.0000 UT", "lack their seconds"),
        ("Target body name", "Target", "no line “Target body name”"),
        ("$$EOE", "", "cut short"),
        ("$$SOE", "", "no rows"),
        ("Jan-09", "Jan-99", "line 11 cannot be read"),
        (" 2020-", " 2080-", "no rows from 1800 to 2049"),
    ],
)
def test_a_table_that_cannot_be_used_is_named(compared, old, new, reason):
    found = compared(table(dates=["minutes"]).replace(old, new))
    assert found.count == 0
    assert reason in found.unusable["saved.txt"]


def test_the_command_passes_fails_and_names(tmp_path):
    (tmp_path / "sun.txt").write_text(table("Sun (10)", 10))
    (tmp_path / "moon.txt").write_text(table(shift=1.5))
    (tmp_path / "notes.md").write_text("Fetched on Tuesday.")
    done = run("horizons", "compare", tmp_path, "--json")
    assert_refused(done, "FAILED Moon", "notes.md")
    found = json.loads(done.stdout)
    assert (found["count"], found["beyondFloor"], found["bodies"]["Sun"]["count"]) == (6, 3, 3)
    assert found["worstArcsec"] == pytest.approx(1.5, abs=0.03)
    assert run("horizons", "compare", tmp_path, "--floor", "2").returncode == 0
    (tmp_path / "moon.txt").write_text(table()[:-200])
    done = run("horizons", "compare", tmp_path)
    assert_refused(done, "Cannot use moon.txt: it is cut short")
    assert "3 of 3 positions" in done.stdout


def test_a_folder_without_tables_gets_one_message(tmp_path):
    assert_one_message(run("horizons", "compare", tmp_path), "no Horizons table")


@pytest.mark.skipif(not REAL_REPLIES.is_dir(), reason="recorded Horizons replies are not beside the checkout")
def test_real_replies_without_quantity_1_are_named():
    assert ["quantity 1" in reason for reason in compare(REAL_REPLIES).unusable.values()] == [True] * 3
