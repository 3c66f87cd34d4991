"""What a family of questions has to provide. Nothing that a family imports may load the engine."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import TYPE_CHECKING, Any, ClassVar, Generic, NamedTuple, TypeVar

from skyfacts.base.times import Span, date_in_prose
from skyfacts.formats.facts import Facts
from skyfacts.formats.sets import Entry
from skyfacts.kinds.kind import Kind
from skyfacts.questions.balance import Labels, Spread
from skyfacts.questions.claims import Expectation
from skyfacts.questions.margins import Drop
from skyfacts.questions.solver import Solver

if TYPE_CHECKING:
    from skyfacts.sky.events import Sky

F = TypeVar("F", bound=Facts)


class Setting(NamedTuple):
    """The years to ask about, the sky in and around them, and the date that divides past from future."""

    years: Span
    sky: "Sky"
    reference: date
    # Whether to keep to the close calls that rules of thumb get wrong, in the families that have them.
    close_calls: bool = True

    def words_for(self, day: date) -> dict[str, str]:
        """A date or an instant in words, and the tense for it: "{was} it{be}", "{did} it"."""
        words = {"date": date_in_prose(day), "time": f"{day:%H:%M}"}
        if day.toordinal() < self.reference.toordinal():
            return words | {"was": "was", "Was": "Was", "be": "", "did": "did"}
        return words | {"was": "will", "Was": "Will", "be": " be", "did": "will"}


class Question(NamedTuple):
    """A question that has been drawn, but not yet worded or numbered.

    `words` fill any of the family's wordings. `accepted` is needed only where it is more than the answer.
    """

    words: Mapping[str, str]
    answer: str
    facts: Facts
    accepted: Sequence[object] = ()
    rung: float | None = None
    tolerance: float | None = None


# What comes of trying to make a question of a candidate.
# None is a candidate that turns out not to belong to its group, which is no reason worth counting.
Attempt = Question | Drop | None


class Group(NamedTuple):
    """Candidates that are alike for the purpose of balance, in order of their time, which is `when`."""

    labels: Labels
    candidates: Sequence[Any]
    when: Callable[[Any], datetime]
    ask: Callable[[Any], Attempt]


@dataclass(frozen=True)
class Family(ABC, Generic[F]):
    """The class says what is asked. Its fields are for a version to choose: wordings, margins, cities."""

    wordings: Sequence[str]

    id: ClassVar[str]
    prefix: ClassVar[str]
    kind: ClassVar[Kind]
    description: ClassVar[str]
    # The facts that say what is asked. Two questions that share them are the same question.
    subject: ClassVar[tuple[str, ...]]
    balance: ClassVar[tuple[Spread, ...]]
    # Such a family keeps to the years for which tzdb is reliable.
    names_zones: ClassVar[bool] = False
    # Where candidates are countless, a group gives up on an era after this many in a row are no use.
    tries_per_era: ClassVar[int | None] = None
    # A label within each value of which the eras are kept equally used, and not only overall.
    eras_within: ClassVar[str] = ""

    @property
    def spreads(self) -> tuple[Spread, ...]:
        """The balance to keep. A family overrides this if that depends on a version's choices."""
        return self.balance

    @abstractmethod
    def groups(self, setting: Setting) -> Iterable[Group]: ...

    @abstractmethod
    def claims(self, entry: Entry, facts: F) -> Iterable[Expectation]:
        """Return what the key implies that the fact checker must say. The first is the key's own answer."""

    @abstractmethod
    def baseline(self, facts: F, solver: Solver) -> str:
        """Return the solver's answer, from only those facts that the prompt gives."""

    def finished(self, setting: Setting, questions: Sequence[Question]) -> Sequence[Question]:
        """Make rough answers exact. The engine is far quicker on many instants at once than on each alone."""
        return questions

    @property
    def candidates_per_subject(self) -> int:
        """The most candidates that share one subject, such as an event as each city sees it."""
        return 1

    def subject_of(self, facts: Facts) -> str:
        """Return a text that is the same for two questions just when they ask the same thing."""
        found = facts.model_dump(mode="json", include=set(self.subject))
        if "at" in found:
            # An event is known by its date, since its last second may differ between machines.
            found["at"] = found["at"][: len("YYYY-MM-DD")]
        return json.dumps([self.id, *(found[name] for name in self.subject)])


AnyFamily = Family[Any]


def in_batches(
    questions: Sequence[Question],
    batch_of: Callable[[Any], Hashable],
    finish: Callable[[list[Question]], Iterable[Question]],
) -> list[Question]:
    """Finish together the questions whose facts give the same batch, and return all in their own order."""
    batches: dict[Hashable, list[Question]] = {}
    for question in questions:
        batches.setdefault(batch_of(question.facts), []).append(question)
    done = {batch: iter(finish(members)) for batch, members in batches.items()}
    return [next(done[batch_of(question.facts)]) for question in questions]
