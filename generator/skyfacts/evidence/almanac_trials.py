"""How the almanac guesser does beyond the questions that were drawn."""

from dataclasses import replace
from typing import NamedTuple

from skyfacts.base.times import Span
from skyfacts.base.zodiac import Body, Phase
from skyfacts.engines.thumb_rules import lunation_near
from skyfacts.questions.draw import draw
from skyfacts.questions.plan import Plan
from skyfacts.questions.rules import Rules
from skyfacts.questions.solver import ALMANAC
from skyfacts.questions.windows import Period, dates_holding
from skyfacts.sky.events import Sky


class Reach(NamedTuple):
    right: int
    events: int


def thumb_rule_reach(span: Span) -> dict[str, Reach]:
    """Two rules on every event of their kind. A guess is right if version 0 would accept its date."""
    sky = Sky(span)
    entries = [
        ALMANAC.ingress(Body.SUN, each.sign, Period.month_of(each.at).widened).date()
        in dates_holding(each.at)
        for each in sky.ingresses(Body.SUN)
    ]
    new_moons = [
        lunation_near(Phase.NEW, each.at).date() in dates_holding(each.at)
        for each in sky.lunations
        if each.phase is Phase.NEW
    ]
    return {"sun": Reach(sum(entries), len(entries)), "newMoon": Reach(sum(new_moons), len(new_moons))}


def scores_without_close_calls(rules: Rules) -> dict[str, float]:
    """By family, on a draw with the same seed and margins that does not keep to close calls."""
    plan = replace(Plan.of_version(rules), close_calls=False)
    return {
        family.id: sum(family.baseline(q.facts, ALMANAC) == q.answer for _, q in questions) / len(questions)
        for family, questions, *_ in draw(plan, lambda: None)
    }
