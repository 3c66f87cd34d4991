"""Reading and writing an estimate, which is a longitude with an error bar."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import NamedTuple

from skyfacts.scorer.amounts import CIRCLE, amount_of, amount_of_number, amount_text, rounded
from skyfacts.scorer.angles import longitude_text, signed_degrees
from skyfacts.scorer.matching import rewrite
from skyfacts.scorer.patterns.error_bars import (
    BAR,
    BAR_SPELLINGS,
    BARE_ESTIMATE,
    INTERVAL,
    LONGITUDE_WITH_BAR,
)
from skyfacts.scorer.points import FINEST_BAR, WIDEST_BAR


class Estimate(NamedTuple):
    """A longitude, and its error bar if the reply gave one. Both are amounts of degrees."""

    longitude: int
    bar: int | None


def estimate_text(estimate: Estimate) -> str:
    """Write an estimate in the form that the prompt asks for."""
    longitude = longitude_text(estimate.longitude)
    return longitude if estimate.bar is None else f"{longitude} ± {amount_text(estimate.bar)}"


def bare_estimate(line: str) -> Estimate | None:
    """Return the estimate, if the line is only a longitude and its bar."""
    bare = BARE_ESTIMATE.find(line)
    return Estimate(signed_degrees(bare), amount_of(bare["bar"])) if bare else None


def scored_bar(bar: int) -> int:
    """Bring a bar within the limits that points are given for."""
    return min(max(bar, amount_of_number(FINEST_BAR)), amount_of_number(WIDEST_BAR))


def _as_middle_and_bar(interval: re.Match[str]) -> str:
    """Respell an interval, which runs eastward from its first end and so may pass through 0°."""
    first = amount_of(interval["first"])
    width = (amount_of(interval["last"]) - first) % CIRCLE
    half = width // 2
    # Ends that are over half the circle apart may be meant the other way round, so they are left unread.
    if half > CIRCLE // 4:
        return interval[0]
    return estimate_text(Estimate(first + half, half))


def with_plain_bars(text: str) -> str:
    """Respell each error bar and each interval with "±"."""
    return INTERVAL.replace(rewrite(BAR_SPELLINGS, text), _as_middle_and_bar)


def _first_bar(text: str) -> int | None:
    bar = BAR.find(text)
    if not bar:
        return None
    sixtieths = amount_of(bar["and_minutes"] or bar["and_seconds"] or "0")
    size = amount_of(bar["number"]) + sixtieths // 60
    if bar["in_minutes"]:
        return rounded(size // 60)
    if bar["in_seconds"]:
        return rounded(size // 3600)
    return rounded(size)


def bar_for(longitude: int, onward: str, whole_reply: Callable[[], str]) -> int | None:
    """Return the bar of a longitude: the first in the words that run on from it.

    If they have no "±", the longitude keeps the last bar that it had anywhere in the reply.
    """
    if "±" in onward:
        return _first_bar(onward)
    last_bar = ""
    for each in LONGITUDE_WITH_BAR.find_all(whole_reply()):
        if amount_of(each["degrees"]) == longitude:
            last_bar = each["bar"]
    return _first_bar(last_bar)
