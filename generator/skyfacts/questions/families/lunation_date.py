"""On what date does a phase of the Moon fall, in a named month?"""

from collections.abc import Iterator
from functools import partial

from skyfacts.questions import margins
from skyfacts.questions.balance import Spread, evenly
from skyfacts.questions.family import AnswerKind, Family, Group, Question, Setting
from skyfacts.questions.windows import Period, dates_holding
from skyfacts.sky.events import Lunation, time_of, within
from skyfacts.times import DAY
from skyfacts.zodiac import PHASES


def _groups(setting: Setting) -> Iterator[Group]:
    lunations = within(setting.sky.lunations, setting.years)
    for phase in PHASES:
        alike = [each for each in lunations if each.phase is phase]
        yield Group({"phase": phase}, alike, time_of, partial(ask, setting))


def ask(setting: Setting, lunation: Lunation) -> Question | margins.Drop:
    period = Period.month_of(lunation.at)
    span = period.widened
    alike = [
        other for other in within(setting.sky.lunations, span.padded(DAY)) if other.phase is lunation.phase
    ]
    if fault := margins.period_fault(lunation, alike, span) or margins.date_answer_fault(lunation):
        return fault
    moon = f"the {lunation.phase.in_prose}"
    wording = (
        f"On what date in {period.name} {setting.tense(period.first, f'was {moon}', f'will {moon} be')}?"
    )
    facts = {"phase": lunation.phase, "period": span, "at": lunation.at}
    return Question(
        [wording], str(lunation.at.date()), facts, [str(day) for day in dates_holding(lunation.at)]
    )


FAMILY = Family(
    id="lunation-date",
    prefix="lu",
    answer=AnswerKind.DATE,
    description="The date of a new, first-quarter, full or last-quarter moon in a named month.",
    subject=("phase", "period"),
    balance=(Spread("phase", evenly(PHASES)),),
    groups=_groups,
)
