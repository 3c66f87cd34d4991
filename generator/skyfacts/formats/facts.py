"""The values that decide an answer. Each family and its audit, which share no code, meet in these."""

import datetime as dt
from typing import Annotated, Any, ClassVar, Self

from pydantic import AfterValidator, ConfigDict, Field, NaiveDatetime, PlainSerializer, PlainValidator

from skyfacts.base.times import FIRST_YEAR, LAST_YEAR, Span
from skyfacts.base.zodiac import PLANETS, AnyBody, Body, Direction, Phase, Sign, arcsec_from_boundary, sign_of
from skyfacts.formats.shape import CamelShape, Instant

DEGREE_DECIMALS = 7
ARCSEC_DECIMALS = 3
_ASCENDANT = "Ascendant"


def _within_reach(day: dt.date) -> dt.date:
    if not FIRST_YEAR - 1 <= day.year <= LAST_YEAR + 1:
        raise ValueError(f"it must be in the years {FIRST_YEAR} to {LAST_YEAR}")
    return day


def _planet(body: Body) -> Body:
    if body not in PLANETS:
        raise ValueError("it must be a planet")
    return body


Day = Annotated[dt.date, AfterValidator(_within_reach)]
Moment = Annotated[Instant, AfterValidator(_within_reach)]
ClockTime = Annotated[dt.datetime, NaiveDatetime, AfterValidator(_within_reach)]
Degrees = Annotated[float, Field(ge=0, le=360), AfterValidator(lambda lon: round(lon, DEGREE_DECIMALS))]
Arcsec = Annotated[float, AfterValidator(lambda arcsec: round(arcsec, ARCSEC_DECIMALS))]


class Ends(CamelShape):
    """`to` is exclusive."""

    start: Annotated[Moment, Field(alias="from")]
    to: Moment


def _span(given: Any) -> Span:
    span = given if isinstance(given, Span) else Span(*dict(Ends.model_validate(given)).values())
    if span.end <= span.start:
        raise ValueError("it must end after it starts")
    return span


Stretch = Annotated[Span, PlainValidator(_span, json_schema_input_type=Ends), PlainSerializer(Span.as_json)]


class Place(CamelShape):
    name: str
    zone: str
    latitude: Annotated[float, Field(gt=-66, lt=66)]
    longitude: Annotated[float, Field(ge=-180, le=180)]


class SignChange(CamelShape):
    at: Moment
    leaves: Annotated[Sign, Field(alias="from")]
    into: Sign
    retrograde: bool


class StationAt(CamelShape):
    at: Moment
    type: Direction


class Facts(CamelShape):
    """On its own, it stands for facts that a set from elsewhere lacks or lays out in another way."""

    family: ClassVar[str]
    # What a family is about, where that is the same for all of its questions.
    fixed_topic: ClassVar[str | None] = None

    @property
    def are_known(self) -> bool:
        return type(self) is not Facts

    @property
    def topic(self) -> str | None:
        """What a report files the question under: usually a body, and nothing if the facts name none."""
        topic = self.fixed_topic or vars(self).get("body")
        return str(topic) if topic else None

    @property
    def day(self) -> dt.date | None:
        """The date asked about, or that of the instant or the event in UTC, if the facts have one."""
        fields = vars(self)
        when = fields.get("date") or fields.get("instant") or fields.get("at")
        return dt.date(when.year, when.month, when.day) if when else None

    @property
    def named_period(self) -> Span | None:
        """The month or year in which the question seeks an event, if it does."""
        period: Span | None = vars(self).get("period")
        return period


class PlacedAtInstant(CamelShape):
    body: AnyBody
    instant: Moment
    lon: Degrees
    sign: Sign
    boundary_margin_arcsec: Arcsec

    @classmethod
    def of(cls, body: AnyBody, instant: dt.datetime, lon: float) -> Self:
        margin = arcsec_from_boundary(lon)
        return cls(body=body, instant=instant, lon=lon, sign=sign_of(lon), boundary_margin_arcsec=margin)


class SignAtInstant(PlacedAtInstant, Facts):
    family = "sign-at-instant"
    body: Body


class PlacedOnDate(CamelShape):
    body: AnyBody
    date: Day
    window: Stretch
    at_start: Sign
    changes: list[SignChange]


class SignOnDate(PlacedOnDate, Facts):
    family = "sign-on-date"
    body: Body


class MotionOnDate(CamelShape):
    body: AnyBody
    date: Day
    window: Stretch
    retrograde_at_start: bool
    stations: list[StationAt]


class RetrogradeOnDate(MotionOnDate, Facts):
    family = "retrograde-on-date"
    body: Annotated[Body, AfterValidator(_planet)]


class IngressDate(Facts):
    family = "ingress-date"
    body: Body
    sign: Sign
    period: Stretch
    at: Moment
    others: list[SignChange]


class LunationDate(Facts):
    family = "lunation-date"
    fixed_topic = Body.MOON
    phase: Phase
    period: Stretch
    at: Moment


class SignAtLocalTime(Facts):
    family = "sign-at-local-time"
    body: Body
    place: Place
    local: ClockTime
    offset: str
    instant: Moment
    lon: Degrees
    sign: Sign


class RisingSign(Facts):
    family = "rising-sign"
    fixed_topic = _ASCENDANT
    place: Place
    local: ClockTime
    offset: str
    instant: Moment
    lon: Degrees
    sign: Sign


class SiderealSign(Facts):
    family = "sidereal-sign"
    body: Body
    instant: Moment
    lon: Degrees
    sign: Sign


class LunationLocalDate(Facts):
    family = "lunation-local-date"
    fixed_topic = Body.MOON
    phase: Phase
    place: Place
    period: Stretch
    at: Moment
    offset: str


class StationLocalDate(Facts):
    family = "station-local-date"
    body: Annotated[Body, AfterValidator(_planet)]
    type: Direction
    place: Place
    period: Stretch
    at: Moment
    offset: str


# Otherwise the schema would take the damaged facts of a question about a sign for these.
_WITHOUT_A_SIGN = ConfigDict(json_schema_extra={"not": {"required": ["sign"]}})


class LongitudeAtInstant(Facts):
    model_config = _WITHOUT_A_SIGN
    family = "longitude"
    body: Body
    instant: Moment
    lon: Degrees


class EstimatedLongitude(LongitudeAtInstant):
    family = "estimate"


class AscendantAtLocalTime(Facts):
    model_config = _WITHOUT_A_SIGN
    family = "ascendant"
    fixed_topic = _ASCENDANT
    place: Place
    local: ClockTime
    offset: str
    instant: Moment
    lon: Degrees


class CrossingTime(Facts):
    family = "crossing-time"
    body: Body
    lon: Degrees
    period: Stretch
    at: Moment


class AspectTime(Facts):
    family = "aspect-time"
    body: Body
    other: Body
    angle: Degrees
    period: Stretch
    at: Moment


_SHAPES: list[type[Facts]] = [*Facts.__subclasses__(), EstimatedLongitude]
FACTS_BY_FAMILY = {shape.family: shape for shape in _SHAPES}


# The fact checker gives a family's facts where they fit its claim, and otherwise these.
class MotionAtInstant(CamelShape):
    body: AnyBody
    instant: Moment
    retrograde: bool
    degrees_per_day: float


class IngressOnDate(CamelShape):
    body: AnyBody
    sign: Sign
    window: Stretch
    at: Moment | None
    retrograde: bool | None
    at_start: Sign
    others: list[SignChange]
    nearest: SignChange | None = None


class PhaseAt(CamelShape):
    at: Moment
    phase: Phase
    sign: Sign


class PhaseOnDate(CamelShape):
    phase: Phase
    window: Stretch
    at: Moment | None
    nearest: PhaseAt


class Ascendant(CamelShape):
    instant: Moment
    lon: Degrees
    sign: Sign
