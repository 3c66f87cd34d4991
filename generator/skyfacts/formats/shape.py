"""What all shapes share: their spelling in JSON, and one message for a file that does not fit."""

from datetime import datetime
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import AliasPath, AwareDatetime, BaseModel, ConfigDict, Field, PlainSerializer, ValidationError
from pydantic.alias_generators import to_camel

from skyfacts.base.errors import SkyfactsError, shorten
from skyfacts.base.files import Json, json_bytes, json_value, read_bytes
from skyfacts.base.times import iso

Instant = Annotated[datetime, AwareDatetime, PlainSerializer(iso, when_used="json")]
Digest = Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
Count = Annotated[int, Field(ge=0)]


def at(*path: str | int) -> Any:
    """Marks a field that is read from deeper in the JSON."""
    return Field(validation_alias=AliasPath(str(path[0]), *path[1:]))


def read_json(path: Path) -> object:
    return parse_json(read_bytes(path), path)


def parse_json(data: bytes, where: object) -> object:
    # pydantic's own parser refuses half of a surrogate pair, which a reply that was cut short can hold.
    try:
        return json_value(data)
    except (ValueError, RecursionError) as error:
        raise SkyfactsError(f"{where} is not valid JSON: {error}") from error


class Shape(BaseModel):
    """A field that has its default is left out of the JSON, and one that the shape lacks is ignored."""

    # Built on first use, so that a command pays only for the shapes that it needs.
    model_config = ConfigDict(defer_build=True, validate_by_name=True, allow_inf_nan=False)

    @classmethod
    def parse(cls, value: object, where: object, context: object = None) -> Self:
        try:
            return cls.model_validate(value, context=context)
        except ValidationError as error:
            first = error.errors()[0]
            place = shorten(".".join(map(str, first["loc"])) or "the whole")
            cause = first["msg"].removeprefix("Value error, ").partition(" or instance of")[0]
            raise SkyfactsError(f"{where} is malformed at {place}: {cause}") from error

    @classmethod
    def read(cls, path: Path, context: object = None) -> Self:
        return cls.parse(read_json(path), path, context)

    def as_json(self, exclude: Any = None) -> Json:
        return self.model_dump(mode="json", by_alias=True, exclude_defaults=True, exclude=exclude)

    def as_bytes(self) -> bytes:
        return json_bytes(self.as_json())


class CamelShape(Shape):
    """Spelt in JSON as `likeThis`."""

    model_config = ConfigDict(alias_generator=to_camel)


def require_format(value: object, newest: int, path: Path) -> None:
    """Before parsing, since a later format need not fit today's shape."""
    if isinstance(value, dict) and value.get("format", newest) not in range(1, newest + 1):
        raise SkyfactsError(f"{path} is in a format that needs a newer skyfacts")
