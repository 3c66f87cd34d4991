"""Version 3: its draw, its key, and whether its rule and its statistics are honest."""

import html
import json
import math
import random
import subprocess
import sys
from collections import Counter
from itertools import pairwise
from statistics import NormalDist, fmean

import pytest

import skyfacts
from maintenance.practice_draw import practice_table
from skyfacts.base.paired_tests import graded_sign_flip_test
from skyfacts.base.statistics import graded_interval
from skyfacts.engines.reduction import ErfaReduction
from skyfacts.evidence.audit import audit
from skyfacts.publication.methods import scored_methods
from skyfacts.questions.families.estimate import PRACTICE
from skyfacts.scorer.points import points_for
from tests.compatibility.comparison import assert_kept
from tests.helpers import RawSet, assert_refused, jsonl, run
from tests.runs.scripted import chat_server, completion, tool_call

DIGITS = math.log10(180 / 0.00001)


def test_the_draw_is_balanced_and_keeps_clear_of_the_sun(v3):
    facts = [entry["facts"] for entry in v3.key.values()]
    assert set(Counter(each["body"] for each in facts).values()) == {12}
    assert min(Counter(each["lon"] // 30 for each in facts).values()) >= 6
    assert {each["instant"][:3] for each in facts} == {"197", "198", "199", "200", "201", "202"}
    assert all("1972" <= each["instant"] < v3.document["reference"] for each in facts)
    for item, each in zip(v3.items, facts, strict=True):
        assert ("barycentre" in item["prompt"]) == (each["body"] not in ("Sun", "Moon", "Mercury", "Venus"))
        sun = skyfacts.get_sky_positions(each["instant"], body="Sun")["positions"][0]["lon"]
        assert each["body"] in ("Sun", "Moon") or 2 <= (each["lon"] - sun) % 360 <= 358


def test_an_independent_reduction_confirms_every_key_to_a_third_of_the_finest_bar(v3):
    differences = [abs(opinion.difference) for opinion in audit(v3.stored, ErfaReduction())]
    assert (len(differences), max(differences) <= 0.012) == (120, True)


def test_the_practice_draw_is_the_seeded_one_and_shares_no_question(v3):
    stored, fresh = (
        [line.split(",") for line in text.split()[1:]] for text in (PRACTICE.read_text(), practice_table())
    )
    assert [row[:2] for row in stored] == [row[:2] for row in fresh]
    assert [float(row[2]) for row in stored] == pytest.approx([float(row[2]) for row in fresh], abs=3e-7)
    assert not {tuple(row[:2]) for row in stored} & {
        (e["facts"]["body"], e["facts"]["instant"]) for e in v3.key.values()
    }


def test_the_methods_spread_out_and_their_bars_are_honest(v3):
    reports = {each.label: each.report for each in scored_methods(v3.stored)}
    names = (
        "Mean motions",
        "Kepler orbits",
        "Kepler with main terms",
        "Astronomy Engine",
        "PyEphem",
        "Swiss Ephemeris",
    )
    for worse, better in pairwise(names):
        assert reports[worse].points.score + 0.04 < reports[better].points.score
        assert 0.68 < reports[worse].summary.coverage < 0.92
        assert reports[worse].verdict.name == "not its own bars"


@pytest.mark.parametrize(
    ("reply", "digits"),
    [
        ("{} ± 0.018", 4),
        ("{} +/- 1.08′", 4),
        ("\\boxed{{{} \\pm 1.8 \\times 10^{{-2}}}}", 4),
        ("{} ± 180", 0),
        ("{} ± 999", 0),
        ("{} ± 0", DIGITS),
        ("{}", 0),
        ("No idea.", 0),
        ("{off} ± 0.18", 3 - 5),
        ("{off} ± 0.00018", -DIGITS),
    ],
)
def test_points_follow_the_rule(v3, reply, digits):
    answer = v3.key["es-001"]["answer"]
    row = skyfacts.load_set("v3").mark("es-001", reply.format(answer, off=f"{float(answer) + 1.8:.7f}"))
    assert row["points"] == pytest.approx(digits / DIGITS, abs=1e-6)
    assert {"error", "bar"} <= row.keys()


def simulated(stream, size, coverage=0.8, blunders=0.0, count=120):
    """The points of a contestant whose errors are normal, at a size that varies and that it knows."""
    reach, sizes = (
        NormalDist().inv_cdf(0.5 + coverage / 2),
        (size * 10 ** stream.gauss(0, 0.3) for _ in range(count)),
    )
    return [
        points_for(
            stream.uniform(0, 180) if stream.random() < blunders else stream.gauss(0, each),
            min(reach * each, 180),
        )
        for each in sizes
    ]


@pytest.mark.parametrize("size", [10, 0.3, 0.001])
def test_the_bar_that_holds_80_percent_of_the_time_scores_best(size):
    scores = {
        each: fmean(simulated(random.Random(3), size, each, count=8000))
        for each in (0.3, 0.6, 0.7, 0.8, 0.9, 0.99)
    }
    assert max(scores, key=scores.get) == 0.8


CONTESTANTS = {
    "weak": {"size": 20},
    "strong": {"size": 0.001},
    "bluffing": {"size": 0.01, "coverage": 0.01},
    "blundering rarely": {"size": 0.001, "blunders": 0.02},
    "blundering often": {"size": 0.001, "blunders": 0.1},
}


@pytest.mark.parametrize("count", [22, 120])
@pytest.mark.parametrize("kind", CONTESTANTS.values(), ids=CONTESTANTS)
def test_the_intervals_cover_though_points_are_skewed(kind, count):
    stream = random.Random(count)
    own, rival = (simulated(stream, **each, count=20_000) for each in (kind, {"size": 0.01}))

    def coverage(population):
        mean = fmean(population)
        intervals = (graded_interval(stream.choices(population, k=count)) for _ in range(1000))
        return fmean(low <= mean <= high for low, high in intervals)

    # The figures in docs/score.md, less two standard errors of a thousand trials.
    assert coverage(own) >= 0.95 - 0.014
    assert coverage([a - b for a, b in zip(own, rival, strict=True)]) >= 0.92 - 0.017


def test_the_paired_test_keeps_its_level_and_finds_a_real_gap():
    stream = random.Random(5)

    def rejects(size):
        pairs = zip(
            *(simulated(stream, each, blunders=0.03, count=22) for each in (0.001, size)), strict=True
        )
        return graded_sign_flip_test([a - b for a, b in pairs]) < 0.05

    assert fmean(rejects(0.001) for _ in range(400)) <= 0.075
    assert fmean(rejects(0.3) for _ in range(50)) >= 0.7


@pytest.fixture
def replies(v3, tmp_path):
    def write(name, off, bar, questions=v3):
        rows = (
            {"id": i, "reply": f"{(float(e['answer']) + off) % 360:.7f} ± {bar}"}
            for i, e in questions.key.items()
        )
        (tmp_path / name).write_text(jsonl(rows))
        return tmp_path / name

    return write


def test_a_bluffer_ranks_below_a_model_that_claims_nothing(replies):
    files = (replies("bluffer", 1, 0.001), replies("humble", 90, 180), replies("careful", 0.001, 0.002))
    board = json.loads(run("leaderboard", *files, "--json").stdout)
    assert [(row["name"], row["rank"], row["score"]) for row in board["rows"]] == [
        ("careful", 1, pytest.approx(math.log10(180 / 0.002) / DIGITS, abs=1e-4)),
        ("humble", 2, 0),
        ("bluffer", 3, -1),
    ]
    assert [row["bars"]["verdict"] for row in board["rows"]] == ["underconfident"] * 2 + ["overconfident"]
    compared = run("compare", files[1], files[0], "--fail-if-worse")
    assert (compared.returncode, "By points A is ahead" in compared.stdout) == (1, True)
    assert_refused(run("score", files[0], "--fail-under", -50), "the score is -100%")


def test_a_bar_on_the_time_does_not_make_an_honest_model_overconfident(v3, tmp_path):
    rows = (
        {
            "id": name,
            "reply": f"Longitude: {float(entry['answer']):.2f}° (time known to ±1 s)\nError bar: ±0.05°",
        }
        for name, entry in v3.key.items()
    )
    (tmp_path / "replies.jsonl").write_text(jsonl(rows))
    report = run("score", tmp_path / "replies.jsonl").stdout
    assert report.startswith("skyfacts v3: 49.0% of the points")
    assert "overconfident" not in report.lower()


def test_the_report_counts_the_replies_that_copy_the_example(tmp_path):
    said = [
        "123.4567 ± 0.002",
        "The longitude is 123.4567° ± 0.002°.",
        "I cannot give a line like 123.4567 ± 0.002.",
        "In the form 123.4567 ± 0.002:\n85.7 ± 0.1",
    ]
    rows = ({"id": f"es-00{number}", "reply": reply} for number, reply in enumerate(said, 1))
    (tmp_path / "replies.jsonl").write_text(jsonl(rows))
    report = json.loads(run("score", tmp_path / "replies.jsonl", "--json").stdout)
    assert [(row["example"], row["finalValue"]) for row in report["rows"][:4]] == [
        (True, "123.4567 ± 0.002"),
        (True, None),
        (True, None),
        (False, "85.7 ± 0.1"),
    ]
    assert report["notes"][0].startswith("3 of 4 replies copied the prompt's example")


def test_a_score_is_rounded_once_wherever_it_is_shown(replies):
    files = replies("mine", 0, 180 / 10 ** (0.63252 * DIGITS)), replies("humble", 90, 180)
    for command in (["score", files[0]], ["compare", *files], ["leaderboard", *files]):
        assert "63.3%" in run(*command).stdout


def test_the_report_says_it_in_words_and_agrees_with_the_standalone_scorer(replies, v3, tmp_path):
    path = replies("mine", 0.001, 0.002)
    printed = run("score", path, "--html", tmp_path / "page.html").stdout
    headline, scale, _, finding, grounds, advice, *rest = printed.splitlines()
    assert "The set was chosen by the form of the ids." in printed
    assert headline.startswith("skyfacts v3: 68.3% of the points (95% CI ")
    assert scale.startswith("0% is what knowing nothing earns, and below 0% is worse than silence.")
    assert finding.startswith("Underconfident:")
    assert grounds == (
        "Error bars should hold the truth 80% of the time. These held it 100% of the time, on 120 questions "
        "(95% CI 97 to 100). The model is typically 0.001° off, and claims ±0.002°."
    )
    assert advice.startswith("Next: Ask it for narrower bars")
    assert "Mars 12 68.3% 0.001° 0.002° 100%" in [" ".join(line.split()) for line in rest]
    page = html.unescape((tmp_path / "page.html").read_text())
    assert (
        page.index(scale) < page.index(finding) < page.index("<table") < page.index("Error against error bar")
    )
    report = json.loads(run("score", path, "--json").stdout)
    standalone = json.loads(subprocess.check_output([sys.executable, v3.folder / "scorer.py", path]))
    assert_kept(standalone | {"scorer": 4}, report)
    assert (report["headline"], report["bodies"]["Mars"]["bars"]["medianBar"]) == ("points", 0.002)


def test_a_private_set_is_drawn_checked_and_shows_memorisation(replies, tmp_path):
    assert (
        run("draw", "--rules", "v3", "--count", 30, "--seed", "s", "--out", tmp_path / "set").returncode == 0
    )
    assert run("check", "--set", tmp_path / "set").returncode == 0
    files = (replies("seen", 0, 0.00001), replies("unseen", 1, 2, RawSet(tmp_path / "set")))
    assert "suggests memorisation" in run("compare", *files, "--set-b", tmp_path / "set").stdout
    assert_refused(
        run("draw", "--rules", "v3", "--from", 1900, "--to", 1950, "--out", tmp_path / "old"), "0 usable"
    )


def test_one_tool_call_earns_full_points(v3, tmp_path):
    def script(name, request):
        if request["messages"][-1]["role"] != "tool":
            return tool_call(
                "get_sky_positions", {each: v3.key[name]["facts"][each] for each in ("body", "instant")}
            )
        return completion(
            f"{json.loads(request['messages'][-1]['content'])['positions'][0]['lon']} ± 0.00001"
        )

    with chat_server(v3, script) as server:
        options = (
            "--set",
            "v3",
            "--tools",
            "--limit",
            10,
            "--samples",
            2,
            "--model",
            "m",
            "--out",
            tmp_path / "run",
        )
        done = run("run", "--base-url", server.url, *options, env={"OPENAI_API_KEY": ""})
    assert done.stdout.startswith("skyfacts v3, a trial: 100.0% of the points")
    assert "The samples all agree on 100.0%" in done.stdout
