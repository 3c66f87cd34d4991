"""The precision, tried on the worst contestants that could earn a fine one and the best that could be denied it."""

import csv
import io
import json

import erfa
import numpy as np
import pytest

from skyfacts.engines.own import OwnEngine
from skyfacts.evidence.contestants import answers_of
from skyfacts.formats.precision import precision_in_words
from skyfacts.formats.reports import Unfinished
from skyfacts.questions.solver import Solver
from skyfacts.replies.found import Reply
from skyfacts.replies.matching import Replies
from skyfacts.reports.report import build_report
from skyfacts.sky.clock import tt_days_on
from tests.helpers import jsonl, run

FAMILIES = ["longitude", "ascendant", "crossing-time", "aspect-time"]
J2000 = 2451545.0


class Shifted(OwnEngine):
    def longitudes(self, body, grid):
        return (super().longitudes(body, grid) - 24) % 360


class WithoutNutation(OwnEngine):
    def longitudes(self, body, grid):
        nutation, _ = erfa.nut00b(J2000, tt_days_on(grid))
        return (super().longitudes(body, grid) - np.degrees(nutation)) % 360


def first_in_each_cell(v2, count):
    cells = {}
    for item in v2.items:
        cells.setdefault((item["family"], item["rung"]), []).append(item["id"])
    return v2.stored.only(name for names in cells.values() for name in names[:count])


def replies_of(samples_by_id, **fields):
    samples = {
        name: [Reply(name, text, name, sample=number) for number, text in enumerate(texts, start=1)]
        for name, texts in samples_by_id.items()
    }
    return Replies(samples, **fields)


def key_of(questions):
    return {name: [entry.answer] for name, entry in questions.key.items()}


def in_words(report):
    return precision_in_words(report, report.part)


# Nutation moves every longitude alike, by up to 0.005°. Like any offset, it cancels in an aspect.
@pytest.mark.parametrize(("engine", "precision"), [(Shifted(), None), (WithoutNutation(), 0.01)])
def test_the_families_that_a_fault_spares_do_not_hide_it(v2, engine, precision):
    some = first_in_each_cell(v2, 3)
    answers = answers_of(Solver(engine), some)
    report = build_report(some, replies_of({name: [text] for name, text in answers.items()}))
    assert all(each.points.score >= 0.5 for each in report.rungs)
    assert [report.families[name].precision for name in ("ascendant", "aspect-time")] == [0.0001, 0.0001]
    assert report.precision == precision
    assert "longitude" in report.precision_detail.weakest


def test_the_key_has_the_finest_precision_with_nothing_to_add(v2):
    assert in_words(build_report(v2.stored, replies_of(key_of(v2.stored)))) == "precision 0.0001°"


@pytest.mark.parametrize(
    ("families", "rungs", "words", "status"),
    [
        ([], [10, 1], "precision 1° or finer (0.1° was not asked)", "at-least"),
        ([], [10, 0.1], "precision 10° or finer (1° was not asked)", "at-least"),
        ([], [0.0001], "precision not measured (10° was not asked)", "not-measured"),
        (FAMILIES[1:], [], "precision 0.0001° in 3 of 4 families (without longitude)", "found"),
    ],
)
def test_a_part_claims_only_what_it_asked(v2, families, rungs, words, status):
    report = build_report(v2.stored.select(families, rungs), replies_of(key_of(v2.stored)))
    assert (in_words(report), report.as_json()["precisionDetail"]["status"]) == (words, status)


def test_a_trial_is_judged_on_its_questions_and_says_nothing_of_the_whole_set(v2):
    some = first_in_each_cell(v2, 1)
    report = build_report(v2.stored, replies_of(key_of(some), plan=frozenset(some.by_id)))
    assert in_words(report.trial) == "precision 0.0001°"
    assert in_words(report) == "precision not measured (too little was asked at 10°)"


def test_what_a_run_has_yet_to_ask_is_not_measured_but_what_a_file_lacks_is_wrong(v2):
    answers = key_of(v2.stored.select(rungs=[1]))
    lacking = Unfinished(planned=600, unasked=500, errored=0)
    broken_off = replies_of(answers, plan=frozenset(v2.by_id), unfinished=lacking)
    assert build_report(v2.stored, broken_off).precision_detail.status == "not-measured"
    assert in_words(build_report(v2.stored, replies_of(answers))) == "no precision (under half right at 10°)"


def test_no_reply_at_all_measures_nothing(v2):
    report = build_report(v2.stored, replies_of({}))
    assert in_words(report) == "precision not measured (no question has a reply)"


@pytest.mark.parametrize(("right", "precision"), [(3, 0.0001), (2, None)])
def test_every_sample_counts(v2, right, precision):
    some = first_in_each_cell(v2, 1)
    samples = {name: ["?"] * (6 - right) + texts * right for name, texts in key_of(some).items()}
    assert build_report(some, replies_of(samples)).precision == precision


@pytest.fixture
def one_family(v2, tmp_path):
    """The least that earns the finest precision: 13 of the 25 on each rung of one family."""
    some = first_in_each_cell(v2, 13).select(["aspect-time"])
    path = tmp_path / "narrow.jsonl"
    path.write_text(jsonl({"id": name, "reply": entry.answer} for name, entry in some.key.items()))
    return path


def test_a_report_on_one_family_says_so(one_family, tmp_path):
    words = "precision 0.0001° in 1 of 4 families (without longitude, ascendant, crossing-time)"
    text = run("score", one_family, "--set", "v2", "--html", tmp_path / "page.html").stdout
    assert text.startswith(f"skyfacts v2: 13.0% final, {words}\n")
    assert "0.0001° in 1 of 4 families</td>" in (tmp_path / "page.html").read_text(encoding="utf-8")
    report = json.loads(run("score", one_family, "--set", "v2", "--json").stdout)
    assert report["precisionDetail"]["leftOut"] == FAMILIES[:3]
    assert [each["precision"] for each in report["families"].values()] == [None, None, None, 0.0001]
    assert report["families"]["ascendant"]["precisionDetail"] == {"status": "not-measured", "stoppedAt": None}


def test_a_leaderboard_tells_one_family_from_four_in_every_format(v2, one_family, right_on):
    arguments = ("leaderboard", right_on("key", v2, range(600)), one_family, "--set", "v2", "--format")
    for form in ("table", "markdown"):
        lines = run(*arguments, form).stdout.splitlines()
        cells = [line for line in lines if "%" in line and "0.0001°" in line]
        assert ["in 1 of 4 families" in line for line in cells] == [False, True]
    rows = list(csv.DictReader(io.StringIO(run(*arguments, "csv").stdout)))
    assert [row["precisionLeftOut"] for row in rows] == ["", "longitude ascendant crossing-time"]
    _, narrow = json.loads(run(*arguments, "json").stdout)["rows"]
    assert narrow["precisionDetail"]["covers"] == ["aspect-time"]
    assert [each["precision"] for each in narrow["precisionByFamily"].values()] == [None, None, None, 0.0001]
