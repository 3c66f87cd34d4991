"""The public Python API. Each function imports its work when called, so `import skyfacts` is instant."""

import datetime as dt
from collections.abc import Mapping, Sequence
from os import PathLike
from typing import Any, Literal, NotRequired, TypedDict, cast

from skyfacts.errors import SkyfactsError
from skyfacts.sets import DEFAULT_SET, QuestionSet, load_set


class FactResult(TypedDict):
    answer: Literal["true", "false", "depends"]
    basis: Literal["instant", "any-zone-day", "local-day"]
    fact: dict[str, Any]
    instant: NotRequired[str]
    window: NotRequired[dict[str, str]]
    zone: str | None
    offset: NotRequired[str]
    warning: NotRequired[str | None]
    facts: dict[str, Any]


class FactReply(TypedDict):
    result: FactResult
    receipt: dict[str, Any]


class SkyEvent(TypedDict):
    kind: Literal["ingress", "station", "lunation"]
    body: str
    at: str
    local: NotRequired[str]
    sign: NotRequired[str]
    retrograde: NotRequired[bool]
    type: NotRequired[Literal["retrograde", "direct"]]
    phase: NotRequired[Literal["new", "first-quarter", "full", "last-quarter"]]


class _Degree(TypedDict):
    lon: float
    sign: str
    degreeInSign: float


class _Position(_Degree):
    body: str
    degreesPerDay: float
    retrograde: bool


class SkyPositions(TypedDict):
    instant: str
    zodiac: str
    positions: list[_Position]
    ascendant: NotRequired[_Degree]
    zone: NotRequired[str]
    offset: NotRequired[str]
    warning: NotRequired[str | None]


def check_sky_fact(
    kind: str,
    *,
    body: str | None = None,
    sign: str | None = None,
    phase: str | None = None,
    instant: str | dt.datetime | None = None,
    date: str | dt.date | None = None,
    zone: str | None = None,
    local: str | dt.datetime | None = None,
    zodiac: str | None = None,
    latitude: float | None = None,
    longitude: float | None = None,
) -> FactReply:
    """Judge a claim of the kind `sign`, `retrograde`, `ingress`, `phase` or `rising`.

    A `date` without a `zone` stands for that date in every time zone, so the answer can be `depends`.
    Bad input raises `SkyfactsError`.
    """
    request = dict(locals())
    from skyfacts.facts import replies

    return cast(FactReply, replies.check(request))


def find_sky_events(
    first: str | dt.date,
    last: str | dt.date,
    *,
    body: str | Sequence[str] | None = None,
    kind: str | Sequence[str] | None = None,
    zone: str | None = None,
    zodiac: str | None = None,
) -> list[SkyEvent]:
    """The ingresses, stations and lunations from one date to another, both inclusive, in order of time."""
    from skyfacts.facts import listings

    request = {"from": first, "to": last, "body": body, "kind": kind, "zone": zone, "zodiac": zodiac}
    return cast(list[SkyEvent], list(listings.events(request)))


def get_sky_positions(
    instant: str | dt.datetime | None = None,
    *,
    body: str | Sequence[str] | None = None,
    local: str | dt.datetime | None = None,
    zone: str | None = None,
    zodiac: str | None = None,
    latitude: float | None = None,
    longitude: float | None = None,
) -> SkyPositions:
    """Where all ten bodies are, or those named, at an instant or a local time. Coordinates add the ascendant."""
    request = dict(locals())
    from skyfacts.facts import listings

    return cast(SkyPositions, listings.positions(request))


def score_replies(
    replies: Mapping[str, str | None], questions: QuestionSet | str | PathLike[str] = DEFAULT_SET
) -> dict[str, Any]:
    """Score replies, given by id. The result has the fields of `skyfacts score --json`."""
    from skyfacts.reports.replies import Reply, match_to_set
    from skyfacts.reports.report import build_report

    chosen = questions if isinstance(questions, QuestionSet) else load_set(questions)
    if not isinstance(replies, Mapping) or not all(isinstance(text, str | None) for text in replies.values()):
        raise SkyfactsError("replies must map each id to text, or to None for no reply")
    listed = (Reply(str(name), text, f"replies[{name!r}]") for name, text in replies.items())
    return build_report(chosen, match_to_set(listed, chosen, "replies"))
