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
    """Try two rules on every event of their kind. A guess is right if version 0 would accept its date."""
    sky = Sky(span)
    entries = []
    for ingress in sky.ingresses(Body.SUN):
        guess = ALMANAC.ingress(Body.SUN, ingress.sign, Period.month_of(ingress.at).widened)
        entries.append(guess.date() in dates_holding(ingress.at))
    new_moons = [
        lunation_near(Phase.NEW, each.at).date() in dates_holding(each.at)
        for each in sky.lunations
        if each.phase is Phase.NEW
    ]
    return {"sun": Reach(sum(entries), len(entries)), "newMoon": Reach(sum(new_moons), len(new_moons))}


def scores_without_close_calls(rules: Rules) -> dict[str, float]:
    """Score each family, on a draw with the same seed and margins that does not keep to close calls."""
    plan = replace(Plan.of_version(rules), close_calls=False)
    scores = {}
    for family, questions, *_ in draw(plan, lambda: None):
        right = sum(family.baseline(question.facts, ALMANAC) == question.answer for _, question in questions)
        scores[family.id] = right / len(questions)
    return scores
