"""What the standalone scorers print."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Annotated, Any, Literal

from pydantic import Field, SerializerFunctionWrapHandler, WithJsonSchema, model_serializer
from pydantic.json_schema import SkipJsonSchema

from skyfacts.formats.sets import Benchmark
from skyfacts.formats.shape import CamelShape, Count


class Reading(StrEnum):
    """A way of finding the answer in a reply."""

    STRICT = "strict"
    LENIENT = "lenient"
    FINAL = "final"


class Score(CamelShape):
    # Only in a report on samples is it a fraction: the sum of the questions' shares right.
    correct: Count | SkipJsonSchema[float]
    score: int | float


class ScorerOneRow(CamelShape):
    id: str
    family: str
    value: str | None
    reading: Literal["strict", "lenient", "unparsed"]
    strict: bool
    lenient: bool


class ScorerTwoRow(ScorerOneRow):
    final_value: str | None
    final: bool
    # The final answer less the key's, in degrees or seconds. Only a measured answer has one.
    error: float | None = None


class Row(ScorerTwoRow):
    """`final_words` are those that the final reading stopped at, in lower case and without their formatting."""

    final_by: Literal["line", "mark", "sentence"] | None
    final_words: str | None
    # Only an estimate has these two.
    bar: float | None = None
    points: float | None = None
    # Whether the reply has the instruction's example and no other answer, where there is an example.
    example: bool | None = None

    @model_serializer(mode="wrap")
    def _with_null_measures(self, serialize: SerializerFunctionWrapHandler) -> Any:
        """As in the scorers, a measured answer that is missing has a null error, and not none at all."""
        return dict.fromkeys(self.model_fields_set & {"error", "bar"}) | serialize(self)

    def is_right(self, reading: Reading) -> bool:
        return bool(getattr(self, reading))

    def answer_by(self, reading: Reading) -> str | None:
        if reading is Reading.FINAL:
            return self.final_value
        return self.value if reading is Reading.LENIENT or self.reading == "strict" else None


class ScorerOneTally(CamelShape):
    count: Count
    strict: Score
    lenient: Score
    readings: dict[str, Count]


class Tally(ScorerOneTally):
    final: Score

    def by(self, reading: Reading) -> Score:
        return {Reading.STRICT: self.strict, Reading.LENIENT: self.lenient, Reading.FINAL: self.final}[
            reading
        ]


class Errors(CamelShape):
    """The errors of the final answers in a family that asks for degrees or an instant, without their signs."""

    median_error: float | None = None
    error_unit: Literal["degrees", "seconds"] | None = None


class FamilyTally(Tally, Errors):
    pass


class PrecisionStatus(StrEnum):
    """What a precision is. The last two have no figure."""

    FOUND = "found"
    AT_LEAST = "at-least"
    NONE = "none"
    NOT_MEASURED = "not-measured"


class PrecisionDetail(CamelShape):
    """`stoppedAt` is the first rung that is under half right, or of which too little was asked to tell."""

    status: PrecisionStatus
    stopped_at: float | None


class HeadlineDetail(PrecisionDetail):
    """`covers` are the families with a reply, and `leftOut` the rest. `weakest` is empty unless they differ."""

    weakest: list[str]
    covers: list[str]
    left_out: list[str]


class FamilyPrecision(CamelShape):
    """Only a family whose questions are on rungs has these fields."""

    precision: float | None = None
    precision_detail: PrecisionDetail | None = None

    def precision_field(self) -> dict[str, float | None]:
        """As in the scorers, a family that reached no rung has a null precision, and not none at all."""
        return {"precision": self.precision} if self.precision_detail else {}

    @model_serializer(mode="wrap")
    def _with_precision(self, serialize: SerializerFunctionWrapHandler) -> Any:
        return serialize(self) | self.precision_field()


class HeadlinePrecision(CamelShape):
    """The precision of the weakest family that has any reply."""

    precision: float | None = None
    precision_detail: HeadlineDetail | None = None


class Precisions(HeadlinePrecision):
    families: dict[str, FamilyPrecision]


class RungTally(Tally):
    rung: float


class ScorerOneScores(ScorerOneTally):
    """What scorer 1 prints."""

    benchmark: Benchmark
    answered: Count
    unknown: list[str]
    families: dict[str, ScorerOneTally]
    rows: list[ScorerOneRow]


# The reading that gives a set's score, or "points" where replies are graded.
Headline = Annotated[str, WithJsonSchema({"enum": [*map(str, Reading), "points"], "type": "string"})]


class ScorerTwoScores(Tally):
    """What scorer 2 prints."""

    benchmark: Benchmark
    headline: Headline
    answered: Count
    unknown: list[str]
    families: Mapping[str, FamilyTally]
    rungs: list[RungTally] = Field(default=[])
    precision: float | None = None
    rows: Sequence[ScorerTwoRow]


class PointsEarned(CamelShape):
    """The sum and the mean of the questions' points."""

    total: float
    score: float


class ScorerThreeScores(ScorerTwoScores):
    """What scorer 3 prints. Only a set of estimates has `points`, and its families also have `medianBar`."""

    scorer: int
    points: PointsEarned | None = None
    rows: Sequence[Row]


class FamilyScores(FamilyTally, FamilyPrecision):
    pass


class Scores(ScorerThreeScores, HeadlinePrecision):
    """What scorer 4 prints. Only a set of estimates has `points`, and its families also have `medianBar`."""

    families: Mapping[str, FamilyScores]
