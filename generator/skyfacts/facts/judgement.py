"""What the judge of any kind of claim gives, and the rules for a claim about a whole date."""

from collections.abc import Sequence
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import Json
from skyfacts.base.zodiac import AnyBody
from skyfacts.facts.moments import Day, StatedInstant
from skyfacts.formats.checker import Answer
from skyfacts.formats.requests import Claim, Nodes, require_aspect


class Judgement(NamedTuple):
    """The answer to a claim.

    `asked` is the claim apart from its time, `facts` decide it, and `reason` is a clause saying how.
    `note` has any sentences that say what the answer rests on, or does not mean.
    """

    answer: Answer
    moment: StatedInstant | Day
    asked: Json
    facts: Json
    reason: str
    note: str = ""


class Aspect(NamedTuple):
    """A claimed angle, on either side, between a body and another or a fixed longitude."""

    body: AnyBody
    other: AnyBody | None
    lon: float | None
    angles: tuple[float, ...]

    @classmethod
    def of(cls, claim: Claim) -> "Aspect":
        body = body_of(claim)
        angle = claim.required("angle", claim.angle)[0]
        angles = tuple(sorted({angle, -angle % 360.0}))
        if claim.other is None and claim.lon is not None:
            return cls(body, None, claim.lon, angles)
        other = _one(claim.required("other", claim.other))
        if claim.lon:
            raise SkyfactsError("give other or lon, not both")
        require_aspect([body], [other])
        return cls(body, other, None, angles)

    @property
    def asked(self) -> Json:
        target = {"other": self.other.value} if self.other else {"lon": self.lon}
        return {"body": self.body.value, **target, "angle": self.angles[0]}


def _one(body: AnyBody | Nodes) -> AnyBody:
    assert not isinstance(body, Nodes), "a claim about both nodes is judged once for each"
    return body


def body_of(claim: Claim) -> AnyBody:
    return _one(claim.required("body", claim.body))


def throughout(holds: Sequence[bool]) -> Answer:
    """Answer a claim from whether it holds in each part of the time that it is about."""
    if all(holds):
        return "true"
    return "depends" if any(holds) else "false"


def happens(found: Sequence[object], day: Day) -> Answer:
    """Answer a claim that an event is on a date. With no zone, an event is on that date in only some of them."""
    if not found:
        return "false"
    return "true" if day.zone else "depends"


def only_somewhere(day: Day) -> str:
    return "" if day.zone else ", which is that date in only some time zones"
