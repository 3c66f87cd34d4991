"""A comparison of two models, for a person at a terminal."""

from skyfacts.base.errors import printable
from skyfacts.cli.spending_text import samples_a_question
from skyfacts.formats.measures import (
    bars_in_words,
    baselines_in_words,
    part_in_words,
    statuses_in_words,
    unfinished_in_words,
)
from skyfacts.formats.memorisation import MemorisationTest
from skyfacts.formats.reports import Comparison, Interval, ReportTally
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
    a, b = result.a.points.total, result.b.points.total
    if a == b:
        return f"The {result.reading} scores are equal, so any true gap is hidden by chance."
    measure = "points" if result.headline == "points" else f"the {result.reading} reading"
    ahead = f"By {measure} {'A' if a > b else 'B'} is ahead"
    if not result.could_be_chance:
        return f"{ahead}, and the gap is unlikely to be chance."
    low, high = result.interval
    why = "its interval includes zero" if low <= 0 <= high else f"p is not under {SIGNIFICANCE}"
    return f"{ahead}, but the gap could be chance: {why}. More questions or samples may settle it."


def _print_side(letter: str, side: ReportTally, reading: Reading, name: str, *, graded: bool) -> None:
    others = ", ".join(
        f"{side.by(each).correct / side.count:.1%} {each}" for each in Reading if each is not reading
    )
    print(
        f"{letter}: {score_of(side)} {'of the points' if graded else f'{reading}; {others}'}  {printable(name)}"
    )
    if graded:
        print(f"   {bars_in_words(side.bars)}")
    sampled = f"; the mean of {samples_a_question(side.samples)}" if side.samples else ""
    print(f"   {statuses_in_words(side, graded=graded)}{sampled}")


def _print_difference(difference: float, interval: Interval) -> None:
    low, high = map(signed_points, interval)
    print(f"\nA minus B: {signed_points(difference)} points (95% CI {low} to {high})")


def print_memorisation_test(test: MemorisationTest, names: tuple[str, str]) -> None:
    for letter, side, name in zip("AB", (test.a, test.b), names, strict=True):
        _print_side(
            letter,
            side,
            test.reading,
            f"{name} on {side.benchmark.version}",
            graded=side.headline == "points",
        )
    _print_difference(test.difference, test.interval)
    print(printable(f"Unpaired, since the questions differ. Both sets follow the rules of {test.rules}."))
    print(*map(printable, (test.verdict, *test.notes)), sep="\n")


def print_comparison(whole: Comparison, names: tuple[str, str]) -> None:
    result, graded = whole.judged, whole.headline == "points"
    if whole.trial and not whole.unfinished:
        print(f"A trial: only the {result.count} of {whole.count} questions asked of both are compared.")
    elif result is not whole:
        print(f"Only the {result.count} of {whole.count} questions that both runs cover are compared.")
    if result.part:
        print(printable(part_in_words(result.part)))
    for letter, side, name in zip("AB", (result.a, result.b), names, strict=True):
        _print_side(letter, side, result.reading, name, graded=graded)
    if result.baselines:
        print(baselines_in_words(result.baselines))
    _print_difference(result.difference, result.interval)
    if graded:
        print(f"A has more points on {result.only_a} questions, and B on {result.only_b}")
        print(f"Sign-flip test of the questions' points: p = {result.p_value:.3g}")
    elif result.a.samples or result.b.samples:
        print(f"A is right more often on {result.only_a} questions, and B on {result.only_b}")
        print(f"Sign-flip test of the questions' means: p = {result.p_value:.3g}")
    else:
        print(f"Only A is right on {result.only_a}, and only B on {result.only_b}")
        print(f"Exact McNemar test: p = {result.p_value:.3g}")
    print(
        _verdict(result),
        *map(printable, result.notes),
        f"Final answers are by scorer {result.scorer}.",
        sep="\n",
    )
