"""What to offer when nested records are refused: the paths that would fit."""

import re
from collections import Counter
from collections.abc import Sequence

from skyfacts.base.errors import printable, shorten
from skyfacts.replies.columns import names_a_key, reply_candidates, words
from skyfacts.replies.endings import is_ending_name
from skyfacts.replies.found import ReadOptions
from skyfacts.replies.paths import steps, texts_within

_SAMPLED_RECORDS = 1000
_MOST_OFFERED = 4
_ABOUT_THE_REQUEST = re.compile(r"\b(input|request|prompt|question|vars|test|assert(ion)?|config)s?\b")
_TEXT_NAMES = ("text", "content", "parts")


def _offer(flag: str, paths: Sequence[str]) -> str:
    return f"\n  {flag} " + " or ".join(printable(shorten(path, 200)) for path in paths[:_MOST_OFFERED])


def _could_be_the_reply(path: str) -> bool:
    return not (names_a_key(path) or _ABOUT_THE_REQUEST.search(words(path)) or is_ending_name(_last(path)))


def _last(path: str) -> str:
    return ["", *steps(path)][-1]


def paths_that_fit(records: Sequence[object], options: ReadOptions) -> str:
    """Return lines to end a message with, or nothing if the records are flat, or hold none of the set's ids."""
    texts = [found for record in records[:_SAMPLED_RECORDS] for found in texts_within(record)]
    ids = [path for path, _ in Counter(path for path, text in texts if options.knows(text)).most_common()]
    counted = Counter(path for path, _ in texts).most_common()
    possible = [path for path, _ in counted if path not in ids and _could_be_the_reply(path)]
    by_name = ReadOptions(options.questions)
    likely = [p for p in possible if _last(p) in _TEXT_NAMES or reply_candidates([_last(p)], by_name)]
    replies = likely or possible
    if not (ids and replies and any(len(steps(path)) > 1 for path in (ids[0], *replies))):
        return ""
    return f"\nThese paths would fit:{_offer('--id-column', ids)}{_offer('--reply-column', replies)}"
