"""What a set gives away to somebody who does not calculate."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache
from itertools import accumulate, product

from skyfacts.base.times import DAY, Span
from skyfacts.formats.answers import AnswerKind
from skyfacts.formats.scores import Baseline
from skyfacts.formats.sets import Entry, Item
from skyfacts.questions.family import AnyFamily
from skyfacts.questions.solver import ALMANAC
from skyfacts.sets import Questions
from skyfacts.versions import FAMILIES

_Asked = list[tuple[Item, Entry]]
_CHOICES = {AnswerKind.SIGN: 12, AnswerKind.SIGN_OR_DEPENDS: 13, AnswerKind.YES_NO_DEPENDS: 3}


def _range(entry: Entry) -> float:
    period: Span | None = vars(entry.facts).get("period")
    return (period.end - period.start).total_seconds() if period else 360.0


def _days_named(family: AnyFamily, entry: Entry) -> int:
    period: Span = vars(entry.facts)["period"]
    # To the nearest day for a local period; one in any time zone is 26 hours longer than its dates.
    return max(1, round((period.end - period.start) / DAY) - (not family.names_zones))


def _chance(family: AnyFamily, asked: _Asked) -> float:
    """Chance picks any allowed answer, any longitude, or any date or instant of the month or year named."""
    if family.answer.is_measured:
        return sum(2 * (item.tolerance or 0) / _range(entry) for item, entry in asked)
    return sum(len(e.accepted) / (_CHOICES.get(family.answer) or _days_named(family, e)) for _, e in asked)


def _constant(family: AnyFamily, asked: _Asked) -> float:
    if not family.answer.is_measured:
        return max(Counter(answer for _, entry in asked for answer in entry.accepted).values())
    # Walk past the ends of each tolerance, twice round the circle, counting how many are open.
    turns = (0.0, 360.0) if family.answer is AnswerKind.DEGREES else (0.0,)
    ends = sorted(
        (family.answer.amount(entry.answer) + turn + side * (item.tolerance or 0), side)
        for (item, entry), turn, side in product(asked, turns, (-1, 1))
    )
    return max(accumulate(-side for _, side in ends))


def _almanac(family: AnyFamily, asked: _Asked) -> float:
    guesses = ((family.baseline(entry.facts, ALMANAC), item, entry) for item, entry in asked)
    return sum(
        item.answer.gap(guess, entry.answer) <= item.tolerance if item.tolerance else guess in entry.accepted
        for guess, item, entry in guesses
    )


# The points that each expects on the questions of one family.
_BASELINES: dict[str, Callable[[AnyFamily, _Asked], float]] = {
    "chance": _chance,
    "constant": _constant,
    "almanac": _almanac,
}


# A leaderboard, or the site, reports on one set many times.
@lru_cache(maxsize=4)
def baselines(questions: Questions) -> dict[str, Baseline]:
    """There are none for a set from elsewhere, unless its families and facts are ours."""
    asked: dict[str, _Asked] = {}
    for item in questions.items:
        if not (questions.key[item.id].facts.are_known and FAMILIES[item.family].answer is item.answer):
            return {}
        asked.setdefault(item.family, []).append((item, questions.key[item.id]))
    found = {}
    for name, expected_points in _BASELINES.items():
        points = {family: expected_points(FAMILIES[family], asked[family]) for family in asked}
        found[name] = Baseline(
            score=round(sum(points.values()) / len(questions.items), 4),
            families={family: round(points[family] / len(asked[family]), 4) for family in asked},
        )
    return found
