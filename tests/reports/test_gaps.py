"""One verdict on a gap serves the text, the gate and the ranks."""

import json
import random

import pytest

from skyfacts.kinds.grading import RIGHT_OR_WRONG, Graded
from skyfacts.reports.gaps import Gap
from tests.helpers import jsonl, run


def usually_better(stream, count, blunders):
    """A little ahead of a rival of the same mean, until it blunders."""
    lead = blunders / (1 - blunders)
    return [(-1 if stream.random() < blunders else lead) + stream.gauss(0, 0.02) for _ in range(count)]


def sampled_against_steady(stream, count, blunders):
    """Shares right of ten samples. One side knows a question or does not, and the other is always as likely right."""
    return [
        (stream.random() >= blunders) - sum(stream.random() >= blunders for _ in range(10)) / 10
        for _ in range(count)
    ]


def false_alarms(differences, count, blunders, trials):
    """The shares of comparisons that the test alone calls sure, and that the verdict does."""
    stream = random.Random(f"{count} {blunders}")
    grading = Graded() if differences is usually_better else RIGHT_OR_WRONG
    gaps = [Gap.of(differences(stream, count, blunders), grading) for _ in range(trials)]
    return sum(gap.p_value < 0.05 for gap in gaps) / trials, sum(gap.is_sure for gap in gaps) / trials


@pytest.mark.parametrize("differences", [usually_better, sampled_against_steady])
@pytest.mark.parametrize(("count", "blunders"), [(22, 0.03), (22, 0.1), (120, 0.01)])
def test_contestants_of_equal_mean_and_unequal_shape_are_seldom_told_apart(differences, count, blunders):
    by_test, by_verdict = false_alarms(differences, count, blunders, trials=100)
    assert by_verdict <= 0.08
    assert by_test > by_verdict


@pytest.fixture
def with_bars(v3, tmp_path):
    """Writes exact estimates with these bars. A bar of None is a blunder, which earns -1."""

    def write(name, bars):
        replies = [
            {
                "id": item,
                "reply": f"{entry['answer']} ± {bar}"
                if bar
                else f"{float(entry['answer']) // 2 + 90} ± 1e-5",
            }
            for (item, entry), bar in zip(v3.key.items(), bars, strict=True)
        ]
        (path := tmp_path / f"{name}.jsonl").write_text(jsonl(replies))
        return path

    return write


@pytest.mark.parametrize(
    ("bars", "is_sure"),
    [
        ([0.1] * 120, True),
        ([0.5] * 119 + [None], False),
        ([0.999] * 120, False),  # better on every question, by less than four decimals show
    ],
)
def test_the_text_the_gate_and_the_ranks_agree(with_bars, bars, is_sure):
    files = with_bars("a", bars), with_bars("b", [1] * 120)
    done, figures = (
        run("compare", *files, "--fail-if-worse"),
        json.loads(run("compare", *files, "--json").stdout),
    )
    ranks = [row["rank"] for row in json.loads(run("leaderboard", *files, "--json").stdout)["rows"]]
    assert figures["pValue"] < 0.05
    assert (figures["interval"][0] > 0) == is_sure
    assert (figures["couldBeChance"], done.returncode, ranks) == (not is_sure, is_sure, [1, 1 + is_sure])
    assert (
        "unlikely to be chance" if is_sure else "could be chance: its interval includes zero"
    ) in done.stdout
    assert run("compare", *reversed(files), "--fail-if-worse").returncode == 0


if __name__ == "__main__":
    for shape in (usually_better, sampled_against_steady):
        for size in (22, 60, 120):
            for rate in (0.01, 0.03, 0.1):
                print(shape.__name__, size, rate, *false_alarms(shape, size, rate, trials=1000))
