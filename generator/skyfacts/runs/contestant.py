"""The one interface of whatever takes the test: a model behind an API, a program or an engine."""

from abc import ABC, abstractmethod
from typing import NamedTuple

from skyfacts.formats.runs import NO_USAGE, RunLine, Usage
from skyfacts.formats.sets import Item


class Limits(NamedTuple):
    """How long a contestant may be silent, and may take in all, in seconds; and how often it is asked again."""

    silence: float
    whole: float
    retries: int

    def too_silent(self, who: str) -> str:
        return f"nothing came from {who} for {self.silence:g} s. Raise --timeout if it needs longer"

    def too_slow(self, who: str) -> str:
        return f"{who} had not finished after {self.whole:g} s. Raise --request-timeout if it needs longer"


class QuestionError(Exception):
    """This question got no reply, though others may. A fault of the model's own never stops the run."""

    def __init__(self, message: str, *, is_the_models: bool = False) -> None:
        super().__init__(message)
        self.is_the_models = is_the_models


class Meter:
    """The tokens that one asking has taken, in all of its turns and tries."""

    def __init__(self, usage: Usage = NO_USAGE) -> None:
        self.usage = usage


class Contestant(ABC):
    # Whether `answer` blocks, so that there is nothing to gain by asking several questions at once.
    blocks = False
    # The name that its replies will carry, where that is known before it is asked.
    served_by: str | None = None

    @abstractmethod
    async def answer(self, item: Item, meter: Meter) -> RunLine:
        """Ask one question, and count its tokens on the meter.

        `QuestionError` means that this question failed, and `SkyfactsError` that every question would.
        `UnsupportedError` means that the contestant has no way to answer such a question.
        """

    async def close(self) -> None:  # noqa: B027 (most have nothing to let go of)
        """Let go of connections and processes."""
