"""A run's `run.json`, and a line of a reply file."""

import re
from collections import Counter
from collections.abc import Collection
from enum import StrEnum
from typing import Any, Literal, NamedTuple

from pydantic import Field

from skyfacts.base.files import Json
from skyfacts.formats.sets import Benchmark
from skyfacts.formats.shape import CamelShape, Count, Instant, Shape

RUN_FORMAT = 1
MOST_TOOL_CALLS = 12


class SetIdentity(Benchmark):
    """Ids repeat between sets, so the hash of `items.json` is what tells them apart."""

    sha256: str


class Asking(NamedTuple):
    """One of the times that a question is asked."""

    id: str
    sample: int = 1

    @property
    def label(self) -> str:
        return self.id if self.sample == 1 else f"{self.id}#{self.sample}"

    @classmethod
    def labelled(cls, label: str) -> "Asking":
        found = re.fullmatch(r"(.+)#([1-9][0-9]{0,8})", label)
        return cls(found[1], int(found[2])) if found else cls(label)


class RunOrigin(StrEnum):
    """An imported result's model, system prompt, settings and tools are only what its importer says."""

    RUN = "run"
    IMPORTED = "imported"


class Interface(StrEnum):
    """How a contestant was asked."""

    CHAT = "chat"
    RESPONSES = "responses"
    COMMAND = "command"
    ENGINE = "engine"


class Ending(StrEnum):
    """How the request for a reply ended."""

    COMPLETE = "complete"
    CUT_OFF = "cut off"
    REFUSED = "refused"
    ERRORED = "errored"


class Usage(Shape):
    """The reasoning tokens are among the completion tokens."""

    prompt_tokens: int
    completion_tokens: int
    reasoning_tokens: int = 0

    @classmethod
    def stated(cls, prompt: object, completion: object, reasoning: object = 0) -> "Usage | None":
        """Counts that make no sense are no reason to lose a reply, and two zeros mean that nobody counted."""
        counts = [n if type(n) is int and 0 <= n < 2**53 else 0 for n in (prompt, completion, reasoning)]
        return cls(**dict(zip(cls.model_fields, counts, strict=True))) if any(counts[:2]) else None

    def __add__(self, other: "Usage | None") -> "Usage":
        return Usage(**{name: count + getattr(other, name, 0) for name, count in self})


NO_USAGE = Usage.model_construct(prompt_tokens=0, completion_tokens=0)


class Prices(CamelShape):
    """The prices of a million tokens, in any currency."""

    price_in: float = Field(ge=0)
    price_out: float = Field(ge=0)


class Totals(CamelShape):
    """Tokens and finish reasons are those of every sample."""

    answered: Count
    prompt_tokens: Count
    completion_tokens: Count
    reasoning_tokens: Count = 0
    finish_reasons: dict[str, int]
    questions_with_tool_calls: Count

    @staticmethod
    def of(rows: "Collection[RunLine]", spent_in_vain: Collection[Usage] = ()) -> "Totals":
        return Totals(
            answered=len({row.id for row in rows}),
            **dict(sum((*spent_in_vain, *(row.usage for row in rows)), NO_USAGE)),
            finish_reasons=dict(sorted(Counter(str(row.finish_reason) for row in rows).items())),
            questions_with_tool_calls=len({row.id for row in rows if row.tool_calls}),
        )


class RunRecord(CamelShape):
    """A run's run.json. `settings` holds only what the user gave: some servers reject anything else."""

    format: Literal[1]
    # The release of skyfacts that last ran it.
    release: str | None = None
    set: SetIdentity
    origin: RunOrigin = RunOrigin.RUN
    interface: Interface = Interface.CHAT
    # A hash of each command that has given replies, for a program or an engine.
    commands: list[str] = Field(default=[])
    model: str
    # What the site calls a result, in place of the model's name.
    name: str | None = None
    settings: Json
    system: str | None = None
    samples: int = Field(default=1, ge=1)
    tools: bool
    # Empty in a published result.
    endpoint: str
    note: str | None
    # From the run's folder to a private set's, which is how `score` finds it.
    set_folder: str = ""
    started: Instant
    # By `Asking.label`.
    errors: dict[str, str]
    # The tokens that the tries of each of those took. They pass to its line once it is answered.
    spent_in_vain: dict[str, Usage] = Field(default={})
    # What an engine could not compute, with its reason.
    unsupported: dict[str, str] = Field(default={})
    prices: Prices | None = None
    # A run that was killed may lack these two, so the first has a default that a null differs from.
    last_reply: Instant | Literal[""] | None = ""
    totals: Totals | None = None
    # The ids that the run means to ask, each `samples` times. A run of release 3.0 or earlier does not say.
    plan: Literal["all"] | list[str] | None = None

    @property
    def provider_tools(self) -> list[str]:
        """The kinds of tool that the settings asked the provider to run itself."""
        tools = self.settings.get("tools")
        listed = tools if isinstance(tools, list) else []
        return [
            str(each.get("type") or next(iter(each))) for each in listed if each and isinstance(each, dict)
        ]


class ReplyLine(Shape):
    """One line of a reply file."""

    id: str
    reply: str | float | None


class ToolUse(Shape):
    name: Any
    arguments: Any
    result: Json


class RunLine(ReplyLine):
    """What came with a refusal is in `refusal`, where no scorer takes it for an answer."""

    reply: str
    sample: int = Field(default=1, ge=1)
    finish_reason: Any
    served_by: Any
    usage: Usage
    seconds: float | None = Field(default=None, ge=0)
    cut_off: bool = False
    refused: bool = False
    refusal: str = ""
    reasoning: str = ""
    tool_calls: list[ToolUse] = Field(default=[])
    set: str | None = None
    at: Instant | None = None

    @property
    def asking(self) -> Asking:
        return Asking(self.id, self.sample)
