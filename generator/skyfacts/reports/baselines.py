"""What a set gives away to somebody who does not calculate."""

from collections.abc import Callable
from functools import lru_cache

from skyfacts.formats.reports import Baseline
from skyfacts.kinds.kind import KeyedQuestion
from skyfacts.questions.family import AnyFamily
from skyfacts.questions.solver import ALMANAC
from skyfacts.scoring import mark
from skyfacts.sets import Questions
from skyfacts.versions import FAMILIES


def _keyed(family: AnyFamily, asked: Questions) -> list[KeyedQuestion]:
    return [
        KeyedQuestion(
            answer=entry.answer,
            accepted=entry.accepted,
            tolerance=asked.by_id[name].tolerance,
            period=entry.facts.named_period,
            is_period_widened=not family.names_zones,
        )
        for name, entry in asked.key.items()
    ]


def _chance(family: AnyFamily, asked: Questions) -> float:
    return family.kind.chance_points(_keyed(family, asked))


def _constant(family: AnyFamily, asked: Questions) -> float:
    return family.kind.constant_points(_keyed(family, asked))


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
    """Return each baseline's score. A set from elsewhere has none, unless its families and facts are ours."""
    for item in questions.items:
        if not (questions.key[item.id].facts.are_known and FAMILIES[item.family].kind == item.kind):
            return {}
    asked = {family: questions.select([family]) for family in questions.families}
    found = {}
    for name, expected_points in _BASELINES.items():
        points = {family: expected_points(FAMILIES[family], asked[family]) for family in asked}
        found[name] = Baseline(
            score=round(sum(points.values()) / len(questions.items), 4),
            families={family: round(points[family] / len(asked[family].items), 4) for family in asked},
        )
    return found
