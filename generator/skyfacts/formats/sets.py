"""A set's `items.json` and `key.json`: all that skyfacts writes, and the little that scoring needs of any set."""

from datetime import date
from functools import reduce
from operator import or_
from typing import Annotated, Any, NamedTuple, Self

from pydantic import (
    AfterValidator,
    ConfigDict,
    Field,
    SerializeAsAny,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    WithJsonSchema,
    WrapValidator,
    field_validator,
    model_validator,
)

from skyfacts.formats.facts import FACTS_BY_FAMILY, Facts
from skyfacts.formats.shape import CamelShape, Count, Digest, at
from skyfacts.kinds import KINDS
from skyfacts.kinds.kind import Kind

# For the schema, so that anyone can verify that nothing else, such as the seed, is in a file.
_CLOSED = ConfigDict(json_schema_extra={"additionalProperties": False})
Size = Annotated[int | float, Field(gt=0)]


def _known_kind(name: str) -> str:
    if name not in KINDS:
        raise ValueError(f"the kind of answer must be one of {', '.join(KINDS)}")
    return name


KindName = Annotated[
    str, AfterValidator(_known_kind), WithJsonSchema({"enum": list(KINDS), "type": "string"})
]


class Dates(CamelShape):
    """Both dates are inclusive."""

    first: Annotated[date, Field(alias="from")]
    to: date


class FamilySummary(CamelShape):
    id: str
    count: Count
    answer: KindName
    description: str


class Item(CamelShape):
    """`answer` is the kind of answer. `rung` is in degrees, and `tolerance` in degrees or seconds."""

    model_config = _CLOSED
    id: str
    family: str
    answer: KindName
    rung: Size | None = None
    tolerance: Size | None = None
    prompt: str

    @model_validator(mode="before")
    @classmethod
    def _has_its_tolerance(cls, given: Any) -> Any:
        """Like the standalone scorers, ignore a rung and a tolerance where the kind has no use for them."""
        if not isinstance(given, dict):
            return given
        kind = KINDS.get(str(given.get("answer")))
        if not (kind and kind.has_rung):
            return given | {"rung": None, "tolerance": None}
        if not (given.get("rung") and given.get("tolerance")):
            raise ValueError(f"the kind {kind.name} needs a rung and a tolerance")
        return given

    @property
    def kind(self) -> Kind:
        return KINDS[self.answer]


class Benchmark(CamelShape):
    name: str
    version: str

    @property
    def title(self) -> str:
        """A private set's name already ends in its version."""
        return self.name if self.name.endswith(self.version) else f"{self.name} {self.version}"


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
    instructions: dict[KindName, str]
    items: Annotated[list[Item], Field(min_length=1)]


def _or_none(given: object, parse: ValidatorFunctionWrapHandler) -> object:
    try:
        return parse(given)
    except ValidationError:
        return None


_IF_IT_FITS = WrapValidator(_or_none)


class AnyItemsFile(Benchmark):
    """Any items.json that the standalone scorers take. Its other fields are used only where they fit."""

    instructions: dict[str, Any]
    items: Annotated[list[Item], Field(min_length=1)]
    scorer: Annotated[int | None, _IF_IT_FITS] = None
    reference: Annotated[date | None, _IF_IT_FITS] = None
    dates: Annotated[Dates | None, _IF_IT_FITS] = None
    families: Annotated[list[FamilySummary] | None, _IF_IT_FITS] = None
    seed_sha256: Any = None

    @property
    def is_ours(self) -> bool:
        """Only skyfacts writes the seed's hash. In a set of its own, whatever does not fit is damage."""
        return self.seed_sha256 is not None

    @model_validator(mode="after")
    def _is_whole(self) -> Self:
        listed = {family.id for family in self.families or ()}
        if self.is_ours and listed and not all(item.family in listed for item in self.items):
            raise ValueError("each item needs a listed family")
        if not all(isinstance(self.instructions.get(item.answer), str) for item in self.items):
            raise ValueError("each item's answer kind needs an instruction")
        if len({item.id for item in self.items}) < len(self.items):
            raise ValueError("two items have the same id")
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


class KeyContext(NamedTuple):
    """What reading a key needs to know of its items: each id's family, and whether skyfacts drew them."""

    families: dict[str, str]
    is_ours: bool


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
        if (family := info.context.families.get(info.data.get("id"))) not in FACTS_BY_FAMILY:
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


class _BareEntry(CamelShape):
    id: str
    accepted: Annotated[list[str], Field(min_length=1)]


def _or_bare(given: object, parse: ValidatorFunctionWrapHandler, info: ValidationInfo) -> object:
    try:
        return parse(given)
    except ValidationError:
        if info.context and info.context.is_ours:
            raise
    bare = _BareEntry.model_validate(given)
    return Entry(id=bare.id, answer=bare.accepted[0], accepted=bare.accepted, facts=Facts())


class AnyKeyFile(Benchmark):
    """Any key.json that the standalone scorers take. An entry whose facts are not ours has an empty `Facts`."""

    rules: Annotated[Any, at("conventions", "draw", "rules")] = None
    items: list[Annotated[Entry, WrapValidator(_or_bare)]]
