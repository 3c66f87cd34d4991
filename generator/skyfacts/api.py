"""The public Python API. Each function imports its work when called, so `import skyfacts` is instant."""

import datetime as dt
import warnings
from collections.abc import Mapping, Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import DEFAULT_SET
from skyfacts.formats.checker import FactReply, SkyEvent, SkyPositions


class QuestionSet:
    """The questions of one set and, read only when asked for, its key.

    Attributes:
        name: The benchmark's name, or a private set's own.
        version: Such as `v0`.
        items: The questions, each a dict with `id`, `family`, `answer` (the kind) and `prompt`.
    """

    def __init__(self, folder: Path) -> None:
        from skyfacts.sets import SetFolder

        self._stored = SetFolder(folder)
        self.name: str = self._stored.name
        self.version: str = self._stored.version
        self.items: list[dict[str, Any]] = [item.as_json() for item in self._stored.items]

    @cached_property
    def key(self) -> dict[str, dict[str, Any]]:
        """By id, a dict with `answer`, `accepted` and the deciding `facts`."""
        return {name: entry.as_json() for name, entry in self._stored.key.items()}


def load_set(name: str | PathLike[str] = DEFAULT_SET) -> QuestionSet:
    """Open a published version by its name, such as `"v0"`, or any set by its folder."""
    from skyfacts.sets import find_set

    return QuestionSet(find_set(name))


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
    from skyfacts.formats.requests import Claim

    return replies.check(Claim.of(request))


def find_sky_events(
    first: str | dt.date | None = None,
    last: str | dt.date | None = None,
    *,
    body: str | Sequence[str] | None = None,
    kind: str | Sequence[str] | None = None,
    zone: str | None = None,
    zodiac: str | None = None,
    phase: str | Sequence[str] | None = None,
    sign: str | Sequence[str] | None = None,
    lon: float | None = None,
    other: str | None = None,
    angle: float | str | None = None,
    next: int | None = None,
    previous: int | None = None,
) -> list[SkyEvent]:
    """The events from one date to another, both inclusive, or the `next` or `previous` few, in order of time.

    Without `kind` they are ingresses, stations and lunations. A `crossing` needs `lon`, and an `aspect`
    needs `other` and `angle`.
    """
    request = dict(locals())
    from skyfacts.facts.listings import listing
    from skyfacts.formats.requests import EventsRequest

    request["from"], request["to"] = request.pop("first"), request.pop("last")
    return list(listing(EventsRequest.of(request)).events)


def get_sky_positions(
    instant: str | dt.datetime | None = None,
    *,
    body: str | Sequence[str] | None = None,
    local: str | dt.datetime | None = None,
    zone: str | None = None,
    zodiac: str | None = None,
    latitude: float | None = None,
    longitude: float | None = None,
    houses: str | None = None,
) -> SkyPositions:
    """Where all ten bodies are, or those named, at an instant or a local time. Coordinates add the houses."""
    request = dict(locals())
    from skyfacts.facts.positions import positions
    from skyfacts.formats.requests import PositionsRequest

    return positions(PositionsRequest.of(request))


def score_replies(
    replies: Mapping[str, str | None],
    questions: QuestionSet | str | PathLike[str] = DEFAULT_SET,
    *,
    reading: str | None = None,
) -> dict[str, Any]:
    """Score replies, given by id. The result has the fields of `skyfacts score --json`.

    Every reading is scored. `reading` (`strict`, `lenient` or `final`) is the one that outcomes follow.
    """
    from skyfacts.formats.scores import Reading
    from skyfacts.replies.matching import Reply, match_to_set
    from skyfacts.reports.report import build_report

    chosen = (questions if isinstance(questions, QuestionSet) else load_set(questions))._stored
    if not isinstance(replies, Mapping) or not all(isinstance(text, str | None) for text in replies.values()):
        raise SkyfactsError("replies must map each id to text, or to None for no reply")
    if reading not in (None, *Reading):
        raise SkyfactsError(f"reading must be one of {', '.join(Reading)}")
    listed = (Reply(str(name), text, f"replies[{name!r}]") for name, text in replies.items())
    matched = match_to_set(listed, chosen, "replies")
    for warning in matched.warnings:
        warnings.warn(warning, stacklevel=2)
    return build_report(chosen, matched, Reading(reading) if reading else None).as_json()
