import csv
import io
import json
import subprocess
import sys
from types import SimpleNamespace

import numpy as np
import pytest
from scipy import stats

from skyfacts import score_replies
from skyfacts.base.paired_tests import difference_interval
from skyfacts.base.statistics import mcnemar_exact, wilson_interval
from skyfacts.base.times import years
from skyfacts.base.zodiac import Body, Direction
from skyfacts.engines import thumb_rules
from skyfacts.evidence.almanac_trials import thumb_rule_reach
from skyfacts.questions.solver import ALMANAC
from skyfacts.reports.baselines import baselines
from skyfacts.versions import FAMILIES
from tests.helpers import jsonl, run, utc


@pytest.mark.parametrize(("correct", "count"), [(0, 1), (0, 60), (1, 60), (150, 300), (299, 300), (300, 300)])
def test_wilson_is_scipys(correct, count):
    expected = stats.binomtest(correct, count).proportion_ci(method="wilson")
    assert wilson_interval(correct, count) == pytest.approx(tuple(expected), abs=1e-12)


@pytest.mark.parametrize(("first", "second"), [(0, 1), (0, 6), (10, 10), (25, 11), (3, 40), (2500, 2400)])
def test_mcnemar_is_scipys_binomial_test(first, second):
    assert mcnemar_exact(first, second) == pytest.approx(stats.binomtest(first, first + second).pvalue)


def paired_interval(only_a, only_b, count):
    return difference_interval([1] * only_a + [-1] * only_b + [0] * (count - only_a - only_b))


def test_the_paired_interval_is_near_scipys_and_covers_the_truth():
    a, b = np.repeat([1, 0, 1], [45, 20, 235]), np.repeat([0, 1, 1], [45, 20, 235])
    assert paired_interval(45, 20, 300) == pytest.approx(
        tuple(stats.ttest_rel(a, b).confidence_interval()), abs=0.002
    )
    draws = np.random.default_rng(0).multinomial(300, [0.03, 0.01, 0.96], 4000)
    covered = [low <= 0.02 <= high for low, high in (paired_interval(x, y, 300) for x, y, _ in draws)]
    assert 0.94 <= np.mean(covered) <= 0.98
    assert paired_interval(0, 0, 300)[0] < 0 < paired_interval(0, 0, 300)[1]
    assert mcnemar_exact(0, 0) == 1


@pytest.fixture
def mixed(v0, tmp_path):
    def right(name):
        return v0.key[name]["answer"]

    rows = [
        {"id": "si-001", "reply": right("si-001")},
        {"id": "si-002", "reply": right("si-002"), "cut_off": True},
        {"id": "si-003", "reply": "It is", "cut_off": True},
        {"id": "si-004", "reply": f"It is {right('si-004')}, I think"},
        {"id": "si-005", "reply": None, "error": "timeout"},
        {"id": "si-006", "reply": None},
        {"id": "lu-001", "reply": "1800-01-01"},
        {"id": "lu-002", "reply": "=HYPERLINK(1)\x1b[2J\x9b\u202e\ud800"},
    ]
    (tmp_path / "mixed.jsonl").write_text(jsonl(rows))
    return tmp_path / "mixed.jsonl"


def test_each_question_has_one_outcome(mixed):
    report = json.loads(run("score", mixed, "--json").stdout)
    assert report["outcomes"] == {
        "right": 2,
        "wrong": 1,
        "unparsed": 2,
        "cutOff": 1,
        "refused": 0,
        "errored": 1,
        "missing": 293,
    }
    assert report["lenient"]["correct"] == 3
    for breakdown in ("families", "bodies", "tenses"):
        assert sum(tally["count"] for tally in report[breakdown].values()) == 300


def contains(whole, part):
    if isinstance(part, dict):
        return all(contains(whole[name], value) for name, value in part.items())
    if isinstance(part, list):
        return all(contains(*pair) for pair in zip(whole, part, strict=True))
    return whole == part


def test_json_keeps_the_standalone_fields_and_conversion_keeps_the_score(mixed, v0, tmp_path):
    report = json.loads(run("score", mixed, "--json").stdout)
    (tmp_path / "plain.jsonl").write_text(run("score", mixed, "--format", "replies").stdout)
    standalone = subprocess.check_output([sys.executable, v0.folder / "scorer.py", tmp_path / "plain.jsonl"])
    assert contains(report, json.loads(standalone))
    assert json.loads(run("score", tmp_path / "plain.jsonl", "--json").stdout) == report


def test_misses_stay_text_in_a_terminal_and_a_spreadsheet(mixed, v0):
    shown = run("score", mixed, "--misses").stdout
    assert v0.question(v0.by_id["lu-002"]) in shown
    assert "=HYPERLINK(1)\\x1b[2J\\x9b\\u202e" in shown
    rows = {
        row["id"]: row
        for row in csv.DictReader(io.StringIO(run("score", mixed, "--misses", "--format", "csv").stdout))
    }
    assert (len(rows), rows["lu-002"]["reply"][:6]) == (298, "'=HYPE")


def test_depends_and_the_simple_baselines_follow_from_the_balance(v0):
    report = score_replies(dict.fromkeys(v0.by_id, "DEPENDS"))
    assert report["depends"] == {"said": 120, "right": 40, "inKey": 40}
    chance, constant = (list(baselines(v0.stored)[name].families.values()) for name in ("chance", "constant"))
    assert chance[:3] == pytest.approx([1 / 12, 1 / 13, 1 / 3], abs=1e-4)
    assert chance[4] == pytest.approx(2.05 / 30.4, abs=0.003)
    assert constant == pytest.approx([5 / 60, 1 / 3, 1 / 3, 1 / 60, 1 / 60], abs=1e-4)


def test_a_method_sees_only_what_the_prompt_says(v0, v1, v2):
    for entry in [*v0.stored.key.values(), *v1.stored.key.values(), *v2.stored.key.values()]:
        facts, family = entry.facts, FAMILIES[entry.facts.family]
        fields, asked = dict(facts), {"body", "window", "period", "phase", "type", "place"}
        asked.add("local" if "local" in fields else "instant")
        if "at" in fields:
            asked |= {"sign", "lon", "other", "angle"}
        given = SimpleNamespace(**{name: fields[name] for name in asked & fields.keys()})
        assert family.baseline(given, ALMANAC) == family.baseline(facts, ALMANAC)


def test_the_rules_of_thumb_are_as_strong_as_they_should_be():
    reach = thumb_rule_reach(years(1900, 2049))
    assert reach["sun"].right / reach["sun"].events > 0.96
    assert reach["newMoon"].right / reach["newMoon"].events > 0.995
    # Jupiter turned retrograde on 9 October 2024, and direct on 4 February 2025.
    for direction, day in ((Direction.RETROGRADE, "2024-10-09"), (Direction.DIRECT, "2025-02-04")):
        assert abs((thumb_rules.station_near(Body.JUPITER, direction, utc("2024-12-01")) - utc(day)).days) < 8


@pytest.mark.parametrize(
    ("lead", "verdict"), [(0, "are equal"), (5, "could be chance"), (6, "unlikely to be chance")]
)
def test_compare_says_whether_a_gap_could_be_chance(v0, tmp_path, lead, verdict):
    answers = [{"id": name, "reply": entry["answer"]} for name, entry in v0.key.items()]
    (tmp_path / "a").write_text(jsonl(answers[: 100 + lead]))
    (tmp_path / "b").write_text(jsonl(answers[:100]))
    assert verdict in run("compare", tmp_path / "a", tmp_path / "b").stdout
    result = json.loads(run("compare", tmp_path / "b", tmp_path / "a", "--json").stdout)
    assert (result["onlyB"], result["difference"]) == (lead, round(-lead / 300, 4))


def test_two_columns_of_one_sheet_can_be_compared(v0, tmp_path):
    (tmp_path / "both.csv").write_text(f"id,one,two\nsi-001,{v0.key['si-001']['answer']},no idea\n")
    columns = ("--reply-column", "one", "--reply-column", "two")
    assert json.loads(run("compare", *[tmp_path / "both.csv"] * 2, *columns, "--json").stdout)["onlyA"] == 1
    assert "finds an answer in no reply" in run("score", tmp_path / "both.csv", *columns[2:]).stdout
