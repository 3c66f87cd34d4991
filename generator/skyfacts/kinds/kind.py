"""What every kind of answer has to provide. Reading it in a reply is the scorer's part."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from math import inf
from typing import ClassVar, NamedTuple

from skyfacts.base.quantities import Unit
from skyfacts.base.times import Span
from skyfacts.kinds.grading import RIGHT_OR_WRONG, Grading, MarkedReply


class CellType(Enum):
    """What a spreadsheet takes an answer for, and so how it may rewrite it."""

    TEXT = auto()
    NUMBER = auto()
    DATE = auto()
    DATE_AND_TIME = auto()


class KeyedQuestion(NamedTuple):
    """What a baseline may know of a question."""

    answer: str
    accepted: Sequence[str]
    tolerance: float | None
    # The month or year that the prompt names, if any, and whether it is widened to hold every time zone's.
    period: Span | None
    is_period_widened: bool


@dataclass(frozen=True)
class Kind(ABC):
    """A kind of answer. What is given here suits one that is simply right or wrong."""

    # As `items.json` spells it.
    name: str

    grading: ClassVar[Grading] = RIGHT_OR_WRONG
    # The unit of an answer's error, if it can have one.
    unit: ClassVar[Unit | None] = None
    # Whether each question states a rung and a tolerance.
    has_rung: ClassVar[bool] = False
    # Whether a reply can be judged on the key's last digits, so that only the best engines can vouch for the key.
    needs_finest_key: ClassVar[bool] = False
    # Whether an answer comes with an error bar, which a file may keep in a column of its own.
    has_bar: ClassVar[bool] = False
    cell_type: ClassVar[CellType] = CellType.TEXT

    @abstractmethod
    def allows(self, answer: str) -> bool:
        """Say whether a key may hold this answer."""

    def perfect_reply(self, answer: str) -> str:
        """Return a reply that is right, given the key's answer."""
        return answer

    def is_whole(self, answer: str) -> bool:
        """Say whether an answer that the scorer has read has every part that was asked for."""
        return True

    def gap(self, answer: str, other: str) -> float:
        """Return how far apart two answers are, in the kind's unit."""
        return 0.0 if answer == other else inf

    def is_same_but_for_rounding(self, answer: str, other: str) -> bool:
        """Say whether two answers are one, as calculated on two processors."""
        return answer == other

    def are_near(self, one: MarkedReply, other: MarkedReply) -> bool:
        """Say whether two samples agree, though their answers are spelt differently."""
        return False

    def rule_in_words(self, rung: float | None, tolerance: float | None) -> str:
        """Say what earns a question's points, where that is more than giving the key's answer."""
        return ""

    def error_in_words(self, reply: MarkedReply) -> str:
        """Say how far off a reply was, beside what it was allowed."""
        return ""

    @abstractmethod
    def chance_points(self, questions: Sequence[KeyedQuestion]) -> float:
        """Return the points that answering these questions at random can expect."""

    def constant_points(self, questions: Sequence[KeyedQuestion]) -> float:
        """Return the most points that one answer earns, if it is given to all of these questions."""
        uses = Counter(answer for question in questions for answer in question.accepted)
        return max(uses.values())
