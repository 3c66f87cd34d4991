"""Drawing the questions of a set, family by family."""

import json
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice, pairwise
from typing import NamedTuple

from skyfacts.errors import SkyfactsError
from skyfacts.questions.balance import Balance
from skyfacts.questions.family import Family, Group, Question, Setting
from skyfacts.questions.margins import LONGEST_EVENT_MARGIN, Drop
from skyfacts.questions.rules import Rules
from skyfacts.questions.stream import Stream
from skyfacts.sky.encoding import as_json
from skyfacts.sky.events import Sky
from skyfacts.times import DAY, Span, years

# The years are cut into this many eras, which are kept equally used, so that a family covers them all.
ERAS = 15


@dataclass(frozen=True)
class Plan:
    """Everything that decides a draw."""

    rules: Rules
    seed: str
    count: int
    first_year: int
    last_year: int
    families: tuple[Family, ...]

    @classmethod
    def of_version(cls, rules: Rules) -> "Plan":
        return cls(rules, rules.seed, rules.count, rules.first_year, rules.last_year, rules.families)

    def share(self, family: Family) -> int:
        each, left_over = divmod(self.count, len(self.families))
        return each + (self.families.index(family) < left_over)


class Drawn(NamedTuple):
    """One family's questions in their final order, each cut down to one wording."""

    family: Family
    questions: list[Question]
    dropped: Counter[Drop]
    shortfalls: list[str]


@lru_cache(maxsize=2)
def _sky_around(span: Span) -> Sky:
    return Sky(span.padded(LONGEST_EVENT_MARGIN + 2 * DAY))


def setting_of(plan: Plan) -> Setting:
    span = years(plan.first_year, plan.last_year)
    return Setting(span, _sky_around(span), plan.rules.reference)


def subject_of(family: Family, facts: Mapping[str, object]) -> str:
    """The same for the same question, whether `facts` are fresh or were read from a key."""
    return json.dumps([family.id, *(as_json(facts[name]) for name in family.subject)])


class _Pool:
    """A group's candidates, handed out once each, at random within an era."""

    def __init__(self, group: Group, years: Span, stream: Stream) -> None:
        self._group = group
        starts = (years.start + (years.end - years.start) * era / ERAS for era in range(1, ERAS))
        cuts = [
            0,
            *(bisect_left(group.candidates, at, key=group.when) for at in starts),
            len(group.candidates),
        ]
        self._eras = [(start, stream.permutation(end - start)) for start, end in pairwise(cuts)]

    def outcomes(self, era: int) -> Iterator[Question | Drop]:
        start, offsets = self._eras[era]
        return (self._group.ask(self._group.candidates[start + offset]) for offset in offsets)


class _FamilyDraw:
    def __init__(self, family: Family, setting: Setting, stream: Stream) -> None:
        groups = [group for group in family.groups(setting) if group.candidates]
        self._family = family
        self._stream = stream
        self._asked: set[str] = set()
        self._pools = [_Pool(group, setting.years, stream) for group in groups]
        self._era_use = [0] * ERAS
        self.balance = Balance(family.balance, [group.labels for group in groups], stream)
        self.dropped: Counter[Drop] = Counter()

    def questions(self) -> Iterator[Question]:
        while self.balance.open:
            group = self.balance.next_group()
            if question := self._take_from(self._pools[group]):
                self.balance.record(group)
                yield question._replace(wordings=[self._stream.choice(question.wordings)])
            else:
                self.balance.close(group)

    def _take_from(self, pool: _Pool) -> Question | None:
        for era in sorted(self._stream.shuffled(range(ERAS)), key=self._era_use.__getitem__):
            for question in self._usable(pool.outcomes(era)):
                self._era_use[era] += 1
                return question
        return None

    def _usable(self, outcomes: Iterator[Question | Drop]) -> Iterator[Question]:
        for outcome in outcomes:
            if isinstance(outcome, Drop):
                self.dropped[outcome] += 1
            elif (subject := subject_of(self._family, outcome.facts)) in self._asked:
                self.dropped[Drop.ALREADY_ASKED] += 1
            else:
                self._asked.add(subject)
                yield outcome


def draw(plan: Plan) -> list[Drawn]:
    setting = setting_of(plan)
    return [_draw_family(plan, family, setting) for family in plan.families]


def _draw_family(plan: Plan, family: Family, setting: Setting) -> Drawn:
    stream = Stream(plan.seed, family.id)
    drawing = _FamilyDraw(family, setting, stream)
    questions = list(islice(drawing.questions(), plan.share(family)))
    if len(questions) < plan.share(family):
        raise SkyfactsError(f"these years hold only {len(questions)} usable {family.id} questions")
    return Drawn(family, stream.shuffled(questions), drawing.dropped, drawing.balance.shortfalls())
