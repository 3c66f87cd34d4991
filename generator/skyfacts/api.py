"""The public Python API. Each function imports its work when called, so `import skyfacts` is instant."""

import datetime as dt
import warnings
from collections.abc import Mapping, Sequence
from functools import cached_property
from numbers import Integral
from os import PathLike
from typing import TYPE_CHECKING, Any

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.base.files import DEFAULT_SET
from skyfacts.formats.checker import FactReply, SkyEvent, SkyPositions

if TYPE_CHECKING:
    from skyfacts.formats.runs import Ending
    from skyfacts.formats.scores import Reading
    from skyfacts.sets import Questions


def _text_of(reply: object, forms: str = "text, a number") -> str | None:
    from skyfacts.replies.found import as_text

    if not isinstance(text := as_text(reply), str | None):
        raise SkyfactsError(f"a reply must be {forms}, or None for no reply, not {quoted(reply)}")
    return text


def _text_to_mark(reply: object, cut_off: bool) -> tuple[str | None, "Ending"]:
    """Return the text that the scorer is to read, and how the reply ended."""
    from skyfacts.formats.runs import Ending

    if isinstance(reply, list | tuple):
        from skyfacts.runs.conversation import last_turn

        said = last_turn(reply)
        text, ending = said.text, said.ending
    else:
        text, ending = _text_of(reply, forms="text, a number, a list of messages"), Ending.COMPLETE
    if cut_off:
        # The strict and lenient readings would take a guess in unfinished working, so they are shown none.
        return "", Ending.CUT_OFF
    return text, ending


def _reading_named(name: str | None) -> "Reading | None":
    from skyfacts.formats.scores import Reading

    if name is None:
        return None
    try:
        return Reading(name)
    except ValueError:
        raise SkyfactsError(f"reading must be one of {', '.join(Reading)}, not {quoted(name)}") from None


class QuestionSet:
    """A set of questions in memory, which can mark a reply. `load_set` and `draw_set` make one.

    Attributes:
        name: The benchmark's name, or a private set's own.
        version: Such as `v0`.
        items: The questions, each a dict with `id`, `family`, `answer` (the kind) and `prompt`.
    """

    def __init__(self, questions: "Questions") -> None:
        self._questions = questions
        self.name: str = questions.name
        self.version: str = questions.version
        self.items: list[dict[str, Any]] = [item.as_json() for item in questions.items]

    @cached_property
    def key(self) -> dict[str, dict[str, Any]]:
        """By id, a dict with `answer`, `accepted` and the deciding `facts`."""
        return {name: entry.as_json() for name, entry in self._questions.key.items()}

    def mark(
        self,
        id: str,
        reply: str | float | Sequence[object] | None,
        cut_off: bool = False,
        *,
        reading: str | None = None,
    ) -> dict[str, Any]:
        """Mark one reply, and return its row as `score_replies` gives it. The reward is the row's `points`.

        A reply may be a list of chat messages, of which only the assistant's last turn is read.
        `cut_off` says that the token limit ended the reply, which then earns nothing by any reading.
        `reading` (`strict`, `lenient` or `final`) is the one that `points` and `status` follow.
        """
        from skyfacts.scoring import mark

        if not (isinstance(id, str) and id in self._questions.by_id):
            raise SkyfactsError(f"{self.version} has no question {quoted(id)}")
        text, ending = _text_to_mark(reply, cut_off)
        return mark(self._questions, id, text, ending, _reading_named(reading)).as_json()


def load_set(name: str | PathLike[str] = DEFAULT_SET) -> QuestionSet:
    """Open a published version by its name, such as `"v0"`, or any set by its folder."""
    from skyfacts.sets import open_set

    return QuestionSet(open_set(name))


def draw_set(
    rules: str = DEFAULT_SET,
    *,
    count: int | None = None,
    seed: str | int | None = None,
    first_year: int | None = None,
    last_year: int | None = None,
    family: str | Sequence[str] | None = None,
) -> QuestionSet:
    """Draw fresh questions by a version's rules, as `skyfacts draw` does, and write nothing.

    What is not given is as in the version, apart from the seed, which is then random.
    """
    from skyfacts.releases.private import draw_private, private_plan

    for name, value in (("count", count), ("first_year", first_year), ("last_year", last_year)):
        if not isinstance(value, Integral | None):
            raise SkyfactsError(f"{name} must be a whole number, not {quoted(value)}")
    plan = private_plan(
        str(rules),
        seed=None if seed is None else str(seed),
        count=count and int(count),
        first_year=first_year and int(first_year),
        last_year=last_year and int(last_year),
        families=[family] if isinstance(family, str) else list(map(str, family or ())),
    )
    return QuestionSet(draw_private(plan))


def check_sky_fact(
    kind: str,
    *,
    body: str | None = None,
    sign: str | None = None,
    phase: str | None = None,
    instant: str | dt.datetime | None = None,
    date: str | dt.date | None = None,
    place: str | None = None,
    zone: str | None = None,
    local: str | dt.datetime | None = None,
    zodiac: str | None = None,
    latitude: float | None = None,
    longitude: float | None = None,
    degree: int | None = None,
    type: str | None = None,
    other: str | None = None,
    lon: float | None = None,
    angle: float | str | None = None,
    orb: float | None = None,
    house: int | None = None,
    houses: str | None = None,
) -> FactReply:
    """Judge a claim about the sky.

    `kind` is `sign`, `retrograde`, `ingress`, `phase`, `rising`, `house`, `aspect`, `station` or `eclipse`.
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
    place: str | None = None,
    zone: str | None = None,
    zodiac: str | None = None,
    phase: str | Sequence[str] | None = None,
    sign: str | Sequence[str] | None = None,
    lon: float | None = None,
    other: str | Sequence[str] | None = None,
    angle: float | str | None = None,
    type: str | Sequence[str] | None = None,
    next: int | None = None,
    previous: int | None = None,
) -> list[SkyEvent]:
    """List the events from one date to another, both inclusive, or the `next` or `previous` few, in order of time.

    Without `kind` they are ingresses, stations and lunations. The other kinds are `eclipse`, `crossing`,
    which needs `lon`, and `aspect`, which `other`, `lon` and `angle` narrow.
    """
    request = dict(locals())
    from skyfacts.facts.listings import listing
    from skyfacts.formats.requests import EventsRequest

    request["from"] = request.pop("first")
    request["to"] = request.pop("last")
    return list(listing(EventsRequest.of(request)).events)


def get_sky_positions(
    instant: str | dt.datetime | None = None,
    *,
    body: str | Sequence[str] | None = None,
    local: str | dt.datetime | None = None,
    place: str | None = None,
    zone: str | None = None,
    zodiac: str | None = None,
    latitude: float | None = None,
    longitude: float | None = None,
    houses: str | None = None,
    date: str | dt.date | None = None,
) -> SkyPositions:
    """Say where all ten bodies are, or those named, at an instant or a local time. Coordinates add the houses."""
    request = dict(locals())
    from skyfacts.facts.positions import positions
    from skyfacts.formats.requests import PositionsRequest

    return positions(PositionsRequest.of(request))


def score_replies(
    replies: Mapping[str, str | float | None],
    questions: QuestionSet | str | PathLike[str] = DEFAULT_SET,
    *,
    reading: str | None = None,
) -> dict[str, Any]:
    """Score replies, given by id. The result has the fields of `skyfacts score --json`.

    Every reading is scored. `reading` (`strict`, `lenient` or `final`) is the one that points follow.
    """
    from skyfacts.replies.found import Found, Reply
    from skyfacts.replies.matching import match_to_set
    from skyfacts.reports.report import build_report

    chosen = (questions if isinstance(questions, QuestionSet) else load_set(questions))._questions
    if not isinstance(replies, Mapping):
        raise SkyfactsError("replies must map each id to text, or to None for no reply")
    chosen_reading = _reading_named(reading)
    listed = [Reply(str(name), _text_of(text), f"replies[{name!r}]") for name, text in replies.items()]
    matched = match_to_set(Found(listed), chosen, "replies")
    for warning in matched.warnings:
        warnings.warn(warning, stacklevel=2)
    return build_report(chosen, matched, chosen_reading).as_json()
