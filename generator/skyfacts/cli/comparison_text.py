"""A comparison of two models, for a person at a terminal."""

from skyfacts.base.errors import printable
from skyfacts.cli.spending_text import samples_a_question
from skyfacts.formats.measures import bars_in_words, baselines_in_words, part_in_words, statuses_in_words
from skyfacts.formats.memorisation import MemorisationTest
from skyfacts.formats.reports import Comparison, Interval, ReportTally
from skyfacts.formats.scores import Reading
from skyfacts.reports.tables import score_of


def _verdict(result: Comparison) -> str:
    a, b = result.a.points.total, result.b.points.total
    if a == b:
        return f"The {result.reading} scores are equal, so any true gap is hidden by chance."
    measure = "points" if result.headline == "points" else f"the {result.reading} reading"
    ahead = f"By {measure} {'A' if a > b else 'B'} is ahead"
    return f"{ahead}, {'but the gap could be' if result.could_be_chance else 'and the gap is unlikely to be'} chance."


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
    low, high = (100 * end for end in interval)
    print(f"\nA minus B: {100 * difference:+.1f} points (95% CI {low:+.1f} to {high:+.1f})")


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
    result, graded = whole.trial or whole, whole.headline == "points"
    if whole.trial:
        print(f"A trial: only the {result.count} of {whole.count} questions asked of both are compared.")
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
