"""skyfacts: questions about the sky that a calculation settles.

The names listed here are the whole public API. Every module below is private, and may change.
"""

from skyfacts.api import (
    QuestionSet,
    check_sky_fact,
    draw_set,
    find_sky_events,
    get_sky_positions,
    load_set,
    score_replies,
)
from skyfacts.base.errors import SkyfactsError
from skyfacts.formats.checker import FactReply, FactResult, SkyEvent, SkyPositions

__all__ = [
    "FactReply",
    "FactResult",
    "QuestionSet",
    "SkyEvent",
    "SkyPositions",
    "SkyfactsError",
    "check_sky_fact",
    "draw_set",
    "find_sky_events",
    "get_sky_positions",
    "load_set",
    "score_replies",
]
