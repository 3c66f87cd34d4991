"""A set's `items.json` and `key.json`."""

from datetime import date
from functools import reduce
from operator import or_
from typing import Annotated, Self

from pydantic import ConfigDict, Field, SerializeAsAny, ValidationInfo, field_validator, model_validator

from skyfacts.formats.answers import AnswerKind
from skyfacts.formats.facts import FACTS_BY_FAMILY, Facts
from skyfacts.formats.shape import CamelShape, Count, Digest

# For the schema, so that anyone can verify that nothing else, such as the seed, is in a file.
_CLOSED = ConfigDict(json_schema_extra={"additionalProperties": False})
Size = Annotated[int | float, Field(gt=0)]


class Dates(CamelShape):
    """Both are inclusive."""

    first: Annotated[date, Field(alias="from")]
    to: date


class FamilySummary(CamelShape):
    id: str
    count: Count
    answer: AnswerKind
    description: str


class Item(CamelShape):
    """`answer` is the kind of answer. `rung` is in degrees, and `tolerance` in degrees or seconds."""

    model_config = _CLOSED
    id: str
    family: str
    answer: AnswerKind
    rung: Size | None = None
    tolerance: Size | None = None
    prompt: str

    @model_validator(mode="after")
    def _has_its_tolerance(self) -> Self:
        if self.answer.is_measured != bool(self.rung and self.tolerance):
            raise ValueError(
                "a rung and a tolerance go with the kinds degrees and instant, and only with them"
            )
        return self


class Benchmark(CamelShape):
    name: str
    version: str


class ItemsFile(Benchmark):
    """A set's items.json. Nothing in it gives an answer away."""

    model_config = _CLOSED
    reference: date
    scorer: int = 1
    seed_sha256: Digest
    dates: Dates
    count: Count
    canary: str
    families: list[FamilySummary]
    instructions: dict[AnswerKind, str]
    items: Annotated[list[Item], Field(min_length=1)]

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        listed = {family.id for family in self.families}
        if not all(item.family in listed and item.answer in self.instructions for item in self.items):
            raise ValueError("each item needs a listed family and a listed answer kind")
        return self


class EngineRecord(CamelShape):
    name: str
    version: str
    ephemeris: str
    kernel_sha256: Digest
    time_data_sha256: Digest
    skyfield: str = ""
    tzdb: str = ""


class DrawRecord(CamelShape):
    """`dropped` counts candidates by family and reason. Only a private set has `avoids` and the factor."""

    rules: str
    avoids: list[str] | None = None
    widest_margin_factor: float | None = None
    dropped: dict[str, dict[str, int]]
    gave_way: list[str]


class Conventions(CamelShape):
    longitude: str
    clock: str
    precision: dict[str, int]
    zodiac: str
    date: str
    ascendant: str = ""
    margins: dict[str, float]
    close_calls: dict[str, float] = Field(default={})
    draw: DrawRecord


class Entry(CamelShape):
    model_config = _CLOSED
    id: str
    answer: str
    accepted: Annotated[list[str], Field(min_length=1)]
    facts: SerializeAsAny[Facts]

    @field_validator("facts", mode="before", json_schema_input_type=reduce(or_, FACTS_BY_FAMILY.values()))
    @classmethod
    def _of_its_family(cls, given: object, info: ValidationInfo) -> object:
        """A key does not name families, so the context gives them by id."""
        if info.context is None:
            return given
        if (family := info.context.get(info.data.get("id"))) not in FACTS_BY_FAMILY:
            raise ValueError("its id is not in items.json, or its family needs a newer skyfacts")
        return FACTS_BY_FAMILY[family].model_validate(given)


class KeyFile(Benchmark):
    """A set's key.json."""

    model_config = _CLOSED
    reference: date
    seed: str
    dates: Dates
    canary: str
    engine: EngineRecord
    conventions: Conventions
    items: list[Entry]
