"""A set's `items.json` and `key.json`."""

import re
from datetime import date
from enum import StrEnum
from functools import reduce
from operator import or_
from typing import Annotated, Self

from pydantic import ConfigDict, Field, SerializeAsAny, ValidationInfo, field_validator, model_validator

from skyfacts.base.zodiac import Sign
from skyfacts.formats.facts import FACTS_BY_FAMILY, Facts
from skyfacts.formats.shape import CamelShape, Count, Digest

YES, NO, DEPENDS = "YES", "NO", "DEPENDS"
# For the schema, so that anyone can verify that nothing else, such as the seed, is in a file.
_CLOSED = ConfigDict(json_schema_extra={"additionalProperties": False})


def _is_date(text: str) -> bool:
    try:
        return bool(date.fromisoformat(text))
    except ValueError:
        return False


class AnswerKind(StrEnum):
    SIGN = "sign"
    SIGN_OR_DEPENDS = "sign-or-depends"
    YES_NO_DEPENDS = "yes-no-depends"
    DATE = "date"

    def allows(self, answer: str) -> bool:
        """As a key spells it."""
        if self is AnswerKind.DATE:
            return bool(re.fullmatch("(1[789]|2[012])[0-9]{2}-[0-9]{2}-[0-9]{2}", answer)) and _is_date(
                answer
            )
        named = (YES, NO) if self is AnswerKind.YES_NO_DEPENDS else [sign.in_prose for sign in Sign]
        return answer in named or (answer == DEPENDS and self is not AnswerKind.SIGN)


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
    """`answer` is the kind of answer."""

    model_config = _CLOSED
    id: str
    family: str
    answer: AnswerKind
    prompt: str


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


class Engine(CamelShape):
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
    engine: Engine
    conventions: Conventions
    items: list[Entry]
