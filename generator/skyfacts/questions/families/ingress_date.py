"""On what date does a body enter a sign, in a named year or, for the Moon, month?"""

from collections.abc import Iterator
from functools import partial

from skyfacts.questions import margins
from skyfacts.questions.balance import Spread
from skyfacts.questions.family import AnswerKind, Family, Group, Question, Setting
from skyfacts.questions.windows import Period, dates_holding
from skyfacts.sky.events import Ingress, time_of, within
from skyfacts.zodiac import Body, Sign


def _groups(setting: Setting) -> Iterator[Group]:
    for body in Body:
        forward = [each for each in within(setting.sky.ingresses(body), setting.years) if not each.retrograde]
        for sign in Sign:
            entries = [ingress for ingress in forward if ingress.sign is sign]
            yield Group({"body": body, "sign": sign}, entries, time_of, partial(ask, setting))


def ask(setting: Setting, ingress: Ingress) -> Question | margins.Drop:
    body, sign = ingress.body, ingress.sign
    period = Period.month_of(ingress.at) if body is Body.MOON else Period.year_of(ingress.at)
    span = period.widened
    nearby = within(setting.sky.ingresses(body), span.padded(margins.LONGEST_EVENT_MARGIN))
    alike = [other for other in nearby if other.sign is sign]
    if fault := margins.period_fault(ingress, alike, span) or margins.date_answer_fault(ingress):
        return fault
    if margins.stations_near_boundary(setting.sky, body, sign, span):
        return margins.Drop.STATION_NEAR_BOUNDARY
    verb = setting.tense(period.first, "did", "will")
    wording = (
        f"On what date in {period.name} {verb} {body.in_prose} enter {sign.in_prose} in the tropical zodiac?"
    )
    others = [other for other in within(nearby, span) if other is not ingress]
    facts = {"body": body, "sign": sign, "period": span, "at": ingress.at, "others": others}
    return Question([wording], str(ingress.at.date()), facts, [str(day) for day in dates_holding(ingress.at)])


# Neptune and Pluto have only a handful of usable ingresses in 150 years.
_SHARES = {body.value: 2 if body in (Body.NEPTUNE, Body.PLUTO) else 7 for body in Body}

FAMILY = Family(
    id="ingress-date",
    prefix="in",
    answer=AnswerKind.DATE,
    description="The date on which a body enters a sign, in a named year (for the Moon, a named month).",
    subject=("body", "sign", "period"),
    balance=(Spread("body", _SHARES), Spread("sign"), Spread("sign", within="body")),
    groups=_groups,
)
