"""How far two rules of thumb get on every event of their kind, not only on those that were drawn."""

from typing import NamedTuple

from skyfacts.questions.windows import Period, dates_holding
from skyfacts.reports import almanac
from skyfacts.reports.thumb_rules import lunation_near
from skyfacts.sky.events import Sky
from skyfacts.times import Span
from skyfacts.zodiac import Body, Phase


class Reach(NamedTuple):
    right: int
    events: int


def thumb_rule_reach(span: Span) -> dict[str, Reach]:
    """A guess is right if version 0 would accept its date."""
    sky = Sky(span)
    entries = [
        almanac.guess(
            "ingress-date",
            {"body": Body.SUN, "sign": each.sign, "period": Period.month_of(each.at).widened.as_json()},
        )
        in map(str, dates_holding(each.at))
        for each in sky.ingresses(Body.SUN)
    ]
    new_moons = [
        lunation_near(Phase.NEW, each.at).date() in dates_holding(each.at)
        for each in sky.lunations
        if each.phase is Phase.NEW
    ]
    return {"sun": Reach(sum(entries), len(entries)), "newMoon": Reach(sum(new_moons), len(new_moons))}
