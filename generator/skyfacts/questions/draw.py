"""Drawing the questions of a set, family by family."""

from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cached_property
from itertools import islice, pairwise
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.times import Span
from skyfacts.questions.balance import Balance
from skyfacts.questions.family import AnyFamily, Attempt, Group, Question
from skyfacts.questions.margins import Drop
from skyfacts.questions.plan import Plan
from skyfacts.questions.stream import Stream

# The years are cut into this many eras, which are kept equally used, so that a family covers them all.
ERAS = 15


class Drawn(NamedTuple):
    """One family's questions in their final order, each with its wording."""

    family: AnyFamily
    questions: list[tuple[str, Question]]
    dropped: Counter[Drop]
    shortfalls: list[str]


class _Pool:
    """A group's candidates, handed out once each, at random within an era."""

    def __init__(self, group: Group, years: Span, stream: Stream) -> None:
        self.group = group
        self._years = years
        self._stream = stream

    @cached_property
    def _eras(self) -> list[tuple[int, Iterator[int]]]:
        """For each era, the place of its first candidate, and the offsets from there that are yet to be tried."""
        first, last = self._years
        candidates = self.group.candidates
        starts = (first + (last - first) * era / ERAS for era in range(1, ERAS))
        cuts = [0, *(bisect_left(candidates, at, key=self.group.when) for at in starts), len(candidates)]
        return [(start, self._stream.permutation(end - start)) for start, end in pairwise(cuts)]

    def outcomes(self, era: int) -> Iterator[Attempt]:
        start, offsets = self._eras[era]
        return (self.group.ask(self.group.candidates[start + offset]) for offset in offsets)

    def close(self, era: int) -> None:
        self._eras[era] = (0, iter(()))


class _FamilyDraw:
    def __init__(self, plan: Plan, family: AnyFamily, stream: Stream) -> None:
        self.setting = plan.setting_for(family)
        groups = [group for group in family.groups(self.setting) if group.candidates]
        self._family = family
        self._stream = stream
        self._asked = plan.already_asked
        self._pools = [_Pool(group, self.setting.years, stream) for group in groups]
        self._era_use: dict[str | None, list[int]] = defaultdict(lambda: [0] * ERAS)
        self.balance = Balance(family.spreads, [group.labels for group in groups], stream)
        self.dropped: Counter[Drop] = Counter()

    def questions(self) -> Iterator[tuple[str, Question]]:
        while self.balance.open:
            group = self.balance.next_group()
            if question := self._take_from(self._pools[group]):
                self.balance.record(group)
                wording = self._stream.choice(self._family.wordings)
                yield wording.format(**question.words), question
            else:
                self.balance.close(group)

    def _take_from(self, pool: _Pool) -> Question | None:
        """Take a usable question from the least used era that still has one. Ties are broken at random."""
        use = self._era_use[pool.group.labels.get(self._family.eras_within)]
        for era in sorted(self._stream.shuffled(range(ERAS)), key=use.__getitem__):
            tries = islice(pool.outcomes(era), self._family.tries_per_era)
            if question := next(self._usable(tries), None):
                use[era] += 1
                return question
            pool.close(era)
        return None

    def _usable(self, outcomes: Iterator[Attempt]) -> Iterator[Question]:
        for outcome in filter(None, outcomes):
            if isinstance(outcome, Drop):
                self.dropped[outcome] += 1
                continue
            subject = self._family.subject_of(outcome.facts)
            if subject in self._asked:
                self.dropped[Drop.ALREADY_ASKED] += 1
            else:
                self._asked.add(subject)
                yield outcome


def draw(plan: Plan, advance: Callable[[], object]) -> list[Drawn]:
    """Draw every family's share of the plan. `advance` is called once for each question."""
    return [_draw_family(plan, family, advance) for family in plan.families]


def _draw_family(plan: Plan, family: AnyFamily, advance: Callable[[], object]) -> Drawn:
    stream = Stream(plan.seed, family.id)
    drawing = _FamilyDraw(plan, family, stream)
    questions = []
    for question in islice(drawing.questions(), plan.share(family)):
        questions.append(question)
        advance()
    if len(questions) < plan.share(family):
        raise SkyfactsError(f"these years hold only {len(questions)} usable {family.id} questions")
    texts = [text for text, _ in questions]
    rough = [question for _, question in questions]
    questions = list(zip(texts, family.finished(drawing.setting, rough), strict=True))
    return Drawn(family, stream.shuffled(questions), drawing.dropped, drawing.balance.shortfalls())
