"""What a version has to define."""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date, timedelta

from skyfacts.kinds.kind import Kind
from skyfacts.questions.family import AnyFamily


@dataclass(frozen=True)
class Rules:
    version: str
    # The only version of the engine that may draw it.
    engine: str
    scorer: int
    # The SHA-256 of its SHA256SUMS, so that editing a file together with its checksum is still caught.
    digest: str
    reference: date
    seed: str
    count: int
    first_year: int
    last_year: int
    families: tuple[AnyFamily, ...]
    instructions: Mapping[Kind, str]
    conventions: Mapping[str, object]
    # The margin that covers doubt about the clock, if one has to widen in far years.
    clock_margin: timedelta | None = None
