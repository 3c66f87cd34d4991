"""What a set gives away to somebody who does not calculate."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import accumulate, product

from skyfacts.base.times import DAY, Span
from skyfacts.base.zodiac import angle_between
from skyfacts.formats.answers import AnswerKind
from skyfacts.formats.reports import Baseline
from skyfacts.formats.sets import Entry
from skyfacts.questions.family import AnyFamily
from skyfacts.questions.solver import ALMANAC
from skyfacts.scoring import mark
from skyfacts.scoring.scorer import FINEST_BAR, points_for
from skyfacts.sets import Questions
from skyfacts.versions import FAMILIES

_CHOICES = {AnswerKind.SIGN: 12, AnswerKind.SIGN_OR_DEPENDS: 13, AnswerKind.YES_NO_DEPENDS: 3}


def _range(entry: Entry) -> float:
    period: Span | None = vars(entry.facts).get("period")
    return (period.end - period.start).total_seconds() if period else 360.0


def _days_named(family: AnyFamily, entry: Entry) -> int:
    period: Span = vars(entry.facts)["period"]
    # To the nearest day for a local period; one in any time zone is 26 hours longer than its dates.
    return max(1, round((period.end - period.start) / DAY) - (not family.names_zones))


def _best_bar_points(errors: Sequence[float]) -> float:
    """Return the points of estimates with these errors, which all have the bar that holds 80% of them."""
    bar = max(sorted(errors)[int(0.8 * len(errors))], FINEST_BAR)
    return sum(points_for(error, bar) for error in errors)


def _chance(family: AnyFamily, asked: Questions) -> float:
    """Chance picks any allowed answer, any longitude, or any date or instant of the month or year named."""
    entries = asked.key.values()
    if asked.is_graded:
        return len(entries) * _best_bar_points([degrees + 0.5 for degrees in range(180)]) / 180
    if family.answer.is_measured:
        return sum(2 * (item.tolerance or 0) / _range(asked.key[item.id]) for item in asked.items)
    return sum(len(e.accepted) / (_CHOICES.get(family.answer) or _days_named(family, e)) for e in entries)


def _constant(family: AnyFamily, asked: Questions) -> float:
    if not family.answer.is_measured:
        return max(Counter(answer for entry in asked.key.values() for answer in entry.accepted).values())
    amounts = [family.answer.amount(entry.answer) for entry in asked.key.values()]
    if asked.is_graded:
        errors = ([abs(angle_between(guess, each)) for each in amounts] for guess in range(0, 360, 5))
        return max(map(_best_bar_points, errors))
    # Walk past the ends of each tolerance, twice round the circle, counting how many are open.
    turns = (0.0, 360.0) if family.answer is AnswerKind.DEGREES else (0.0,)
    ends = sorted(
        (amount + turn + side * (item.tolerance or 0), side)
        for (item, amount), turn, side in product(zip(asked.items, amounts, strict=True), turns, (-1, 1))
    )
    return max(accumulate(-side for _, side in ends))


def _almanac(family: AnyFamily, asked: Questions) -> float:
    return sum(
        mark(asked, name, family.baseline(entry.facts, ALMANAC)).points for name, entry in asked.key.items()
    )


# The points that each expects on the questions of one family.
_BASELINES: dict[str, Callable[[AnyFamily, Questions], float]] = {
    "chance": _chance,
    "constant": _constant,
    "almanac": _almanac,
}


# A leaderboard, or the site, reports on one set many times.
@lru_cache(maxsize=4)
def baselines(questions: Questions) -> dict[str, Baseline]:
    """There are none for a set from elsewhere, unless its families and facts are ours."""
    for item in questions.items:
        if not (questions.key[item.id].facts.are_known and FAMILIES[item.family].answer is item.answer):
            return {}
    asked, found = {family: questions.select([family]) for family in questions.families}, {}
    for name, expected_points in _BASELINES.items():
        points = {family: expected_points(FAMILIES[family], asked[family]) for family in asked}
        found[name] = Baseline(
            score=round(sum(points.values()) / len(questions.items), 4),
            families={family: round(points[family] / len(asked[family].items), 4) for family in asked},
        )
    return found
