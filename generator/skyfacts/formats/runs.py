"""A run's `run.json`, and a line of a reply file."""

from typing import Any, Literal

from pydantic import Field

from skyfacts.base.files import Json
from skyfacts.formats.sets import Benchmark
from skyfacts.formats.shape import CamelShape, Count, Instant, Shape

RUN_FORMAT = 1


class SetIdentity(Benchmark):
    """Ids repeat between sets, so the hash of `items.json` is what tells them apart."""

    sha256: str


class Totals(CamelShape):
    answered: Count
    prompt_tokens: Count
    completion_tokens: Count
    finish_reasons: dict[str, int]
    questions_with_tool_calls: Count


class RunRecord(CamelShape):
    """A run's run.json. `settings` holds only what the user gave: some servers reject anything else."""

    format: Literal[1]
    set: SetIdentity
    model: str
    settings: Json
    tools: bool
    endpoint: str
    note: str | None
    # From the run's folder to a private set's, which is how `score` finds it.
    set_folder: str = ""
    started: Instant
    errors: dict[str, str]
    # A run that was killed may lack these two, so the first has a default that a null differs from.
    last_reply: Instant | Literal[""] | None = ""
    totals: Totals | None = None


class ReplyLine(Shape):
    """One line of a reply file."""

    id: str
    reply: str | None


class Usage(Shape):
    prompt_tokens: int
    completion_tokens: int


class ToolUse(Shape):
    name: Any
    arguments: Any
    result: Json


class RunLine(ReplyLine):
    reply: str
    finish_reason: Any
    served_by: Any
    usage: Usage
    cut_off: bool = False
    reasoning: str = ""
    tool_calls: list[ToolUse] = Field(default=[])
    set: str | None = None
    at: Instant | None = None
