"""A comparison of two models, for a person at a terminal."""

from skyfacts.base.errors import printable
from skyfacts.base.statistics import Interval
from skyfacts.cli.spending_text import samples_a_question
from skyfacts.formats.measures import (
    baselines_in_words,
    part_in_words,
    statuses_in_words,
    unfinished_in_words,
)
from skyfacts.formats.memorisation import MemorisationTest
from skyfacts.formats.reports import Comparison, ReportTally
from skyfacts.formats.scores import Reading
from skyfacts.reports.gaps import SIGNIFICANCE
from skyfacts.reports.tables import score_of


def signed_points(share: float) -> str:
    """Spell a gap in percentage points, with enough places to show which side of zero it is on."""
    for places in range(1, 8):
        if round(100 * share, places):
            return f"{100 * share:+.{places}f}"
    return "+0.0"


def _verdict(result: Comparison) -> str:
    if result.unfinished:
        lacks = (f"{letter}'s run {unfinished_in_words(each)}" for letter, each in result.unfinished.items())
        return f"No verdict. {' '.join(lacks)}"
    a = result.a.points.total
    b = result.b.points.total
    if a == b:
        return f"The {result.reading} scores are equal, so any true gap is hidden by chance."
    ahead = f"By {result.a.grading.measure_name(result.reading)} {'A' if a > b else 'B'} is ahead"
    if not result.could_be_chance:
        return f"{ahead}, and the gap is unlikely to be chance."
    low, high = result.interval
    why = "its interval includes zero" if low <= 0 <= high else f"p is not under {SIGNIFICANCE}"
    return f"{ahead}, but the gap could be chance: {why}. More questions or samples may settle it."


def _print_side(letter: str, side: ReportTally, reading: Reading, name: str) -> None:
    scores = f"{score_of(side)} {side.grading.score_name(reading)}"
    others = [each for each in side.scored_readings if each is not reading]
    if others:
        scores += "; " + ", ".join(f"{side.by(each).correct / side.count:.1%} {each}" for each in others)
    print(f"{letter}: {scores}  {printable(name)}")
    if side.summary_in_words:
        print(f"   {side.summary_in_words}")
    sampled = f"; the mean of {samples_a_question(side.samples)}" if side.samples else ""
    print(f"   {statuses_in_words(side)}{sampled}")


def _print_difference(difference: float, interval: Interval) -> None:
    low, high = map(signed_points, interval)
    print(f"\nA minus B: {signed_points(difference)} percentage points (95% CI {low} to {high})")


def print_memorisation_test(test: MemorisationTest, names: tuple[str, str]) -> None:
    for letter, side, name in zip("AB", (test.a, test.b), names, strict=True):
        _print_side(letter, side, test.reading, f"{name} on {side.benchmark.version}")
    _print_difference(test.difference, test.interval)
    print(printable(f"Unpaired, since the questions differ. Both sets follow the rules of {test.rules}."))
    print(*map(printable, (test.verdict, *test.notes)), sep="\n")


def print_comparison(whole: Comparison, names: tuple[str, str]) -> None:
    result = whole.judged
    if whole.trial and not whole.unfinished:
        print(f"A trial: only the {result.count} of {whole.count} questions asked of both are compared.")
    elif result is not whole:
        print(f"Only the {result.count} of {whole.count} questions that both runs cover are compared.")
    if result.part:
        print(printable(part_in_words(result.part)))
    for letter, side, name in zip("AB", (result.a, result.b), names, strict=True):
        _print_side(letter, side, result.reading, name)
    if result.a.grading.scale:
        print(result.a.grading.scale)
    if result.baselines:
        print(baselines_in_words(result.baselines))
    _print_difference(result.difference, result.interval)
    has_samples = bool(result.a.samples or result.b.samples)
    for line in result.a.grading.gap_in_words(
        result.only_a, result.only_b, result.p_value, has_samples=has_samples
    ):
        print(line)
    print(
        _verdict(result),
        *map(printable, result.notes),
        f"Final answers are by scorer {result.scorer}.",
        sep="\n",
    )
