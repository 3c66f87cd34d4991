"""Each verdict on error bars, with the worst contestant that could earn it and the best that could be denied it."""

from math import comb
from pathlib import Path
from typing import NamedTuple

import pytest

from skyfacts.replies.found import Reply
from skyfacts.replies.matching import Replies
from skyfacts.reports.leaderboard import leaderboard
from skyfacts.reports.report import build_report
from skyfacts.reports.standings import cells_of
from skyfacts.sets import published_set
from tests.helpers import run

# An error and a bar, in degrees.
HELD = (0.01, 0.02)
MISSED = (0.03, 0.02)
NO_BAR = (0.01, None)
PERFECT = (0, 0.00001)


class Case(NamedTuple):
    """The answers are to the first of the 120 questions, and the rest have no reply."""

    answers: list
    verdict: str


CONTESTANTS = {
    "honest": Case([HELD] * 96 + [MISSED] * 24, "well calibrated"),
    "honest and unlucky": Case([HELD] * 88 + [MISSED] * 32, "well calibrated"),
    "five in eight": Case([HELD] * 75 + [MISSED] * 45, "overconfident"),
    "cautious": Case([HELD] * 120, "underconfident"),
    "perfect": Case([PERFECT] * 120, "at the limit"),
    "perfect on a few": Case([PERFECT] * 12, "too few bars"),
    "perfect or claiming nothing": Case([PERFECT] * 70 + [(90, 180)] * 50, "underconfident"),
    "claiming nothing": Case([(90, 180)] * 120, "uninformative"),
    "guessing honestly": Case([(1.5 * n, 144) for n in range(120)], "uninformative"),
    "missing a fifth on purpose": Case([(90, 180)] * 96 + [(90, 0.00001)] * 24, "uninformative"),
    "bars where it is sure": Case([HELD] * 32 + [MISSED] * 8 + [NO_BAR] * 80, "too few bars"),
    "bluffing on a few": Case([MISSED] * 10, "overconfident"),
    "no bars": Case([NO_BAR] * 120, "no bars"),
}


def spelt(questions, name, answer):
    error, bar = answer
    longitude = (float(questions.key[name]["answer"]) + error) % 360
    return f"{longitude:.7f} ± {bar:.5f}" if bar else f"{longitude:.7f}"


def replies_of(v3, case):
    return {name: spelt(v3, name, answer) for name, answer in zip(v3.key, case.answers, strict=False)}


def report_on(replies):
    return build_report(
        published_set("v3"), Replies({id: [Reply(id, text, id)] for id, text in replies.items()})
    )


def trial_of(v3, samples_by_question):
    samples = {
        name: [
            Reply(name, spelt(v3, name, each), name, sample=number) for number, each in enumerate(answers, 1)
        ]
        for name, answers in zip(v3.key, samples_by_question, strict=False)
    }
    return build_report(published_set("v3").only(samples), Replies(samples))


@pytest.mark.parametrize("case", CONTESTANTS.values(), ids=CONTESTANTS)
def test_each_contestant_gets_its_verdict(v3, case):
    report = report_on(replies_of(v3, case))
    heading, (row,) = cells_of(leaderboard([("it", report)]))
    assert report.verdict.name == row[heading.index("verdict")] == case.verdict


@pytest.mark.parametrize(("held", "missed"), [(3, 0), (4, 1), (0, 1), (1, 2), (8, 2), (10, 0), (16, 4)])
def test_a_few_questions_get_no_verdict(v3, held, missed):
    assert trial_of(v3, [[HELD]] * held + [[MISSED]] * missed).verdict.name == "too few questions"


@pytest.mark.parametrize(
    ("samples_by_question", "verdict"),
    [
        ([[HELD] * 40 + [MISSED] * 10] * 3, "too few questions"),
        ([[HELD] * 16 + [MISSED] * 4] * 10, "too few questions"),
        ([[HELD] * 10] * 16 + [[MISSED] * 10] * 4, "too few questions"),
        ([[HELD] * 4 + [MISSED]] * 20, "well calibrated"),
        ([[HELD, NO_BAR, NO_BAR]] * 32 + [[MISSED, NO_BAR, NO_BAR]] * 8, "too few bars"),
    ],
)
def test_samples_do_not_stand_in_for_questions(v3, samples_by_question, verdict):
    assert trial_of(v3, samples_by_question).verdict.name == verdict


@pytest.mark.parametrize("count", [10, 22])
def test_luck_seldom_gives_a_false_verdict(v3, count):
    verdicts = [trial_of(v3, [[HELD]] * n + [[MISSED]] * (count - n)).verdict.name for n in range(count + 1)]

    def chance(coverage, *names):
        counts = [n for n, verdict in enumerate(verdicts) if verdict in names]
        return sum(comb(count, n) * coverage**n * (1 - coverage) ** (count - n) for n in counts)

    assert chance(0.5, "well calibrated") < 0.005
    assert chance(0.8, "overconfident", "underconfident") < 0.05


def test_an_engine_is_not_judged_on_bars_that_are_ours():
    folder = Path(__file__).parents[1] / "compatibility/b87fec0/stored/engine-run"
    assert "No verdict on the error bars, since skyfacts set them" in run("score", folder).stdout
    assert "not its own bars" in run("leaderboard", folder).stdout
