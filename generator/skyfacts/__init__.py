"""skyfacts: questions about the sky that a calculation settles.

The names listed here are the whole public API. Every module below is private, and may change.
"""

from skyfacts.api import (
    FactReply,
    FactResult,
    SkyEvent,
    SkyPositions,
    check_sky_fact,
    find_sky_events,
    get_sky_positions,
    score_replies,
)
from skyfacts.errors import SkyfactsError
from skyfacts.sets import QuestionSet, load_set

__all__ = [
    "FactReply",
    "FactResult",
    "QuestionSet",
    "SkyEvent",
    "SkyPositions",
    "SkyfactsError",
    "check_sky_fact",
    "find_sky_events",
    "get_sky_positions",
    "load_set",
    "score_replies",
]
