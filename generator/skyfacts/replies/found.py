"""What every reader is given, and what it gives back."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from skyfacts.base.files import DEFAULT_SET
from skyfacts.formats.runs import Usage
from skyfacts.formats.scores import Ending
from skyfacts.formats.sets import Item
from skyfacts.sets import Questions

SET_NAME = r"v[0-9]+|private-[0-9a-f]{8}"
_TAGGED_ID = re.compile(f"({SET_NAME})_(.+)")
_INVISIBLE = re.compile(r"[\s\u200b-\u200f\u2060\ufeff]")
_DASHES = re.compile(r"[\u2010-\u2015\u2212]")
_LONGEST_ID = 200


class ReadOptions(NamedTuple):
    """The set that a file is read against, and what the user said about the file."""

    questions: Questions
    id_column: str | None = None
    reply_column: str | None = None
    epoch: int | None = None

    def item_named(self, written: str) -> Item | None:
        return self.questions.by_id.get(split_id(written, self.questions)[1])

    def knows(self, value: object) -> bool:
        """Say whether the value is one of the set's ids."""
        return isinstance(value, str) and 0 < len(value) < _LONGEST_ID and bool(self.item_named(value))


class Reply(NamedTuple):
    """`where` is for messages. `set` and `prompt` are whatever the file says of what was asked.

    `refusal` is what came with a refusal, which is shown and never scored.
    """

    id: str
    text: str | None
    where: str
    ending: Ending = Ending.COMPLETE
    set: object = None
    prompt: object = None
    refusal: str = ""
    sample: int = 1
    usage: Usage | None = None
    seconds: float | None = None
    served_by: str | None = None


class Found(NamedTuple):
    """The replies in a file, not yet matched to the set, and what the user should be told about them."""

    replies: list[Reply]
    warnings: Sequence[str] = ()


def stated_seconds(value: object) -> float | None:
    """Return None for anything that cannot be the time that a reply took."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return float(value) if 0 <= value < 1e9 else None


def tagged_id(questions: Questions, item_id: str) -> str:
    """A batch brings back nothing of a request but its id, so outside the default set that names the set."""
    needs_tag = questions.version != DEFAULT_SET and re.fullmatch(SET_NAME, questions.version)
    return f"{questions.version}_{item_id}" if needs_tag else item_id


def _plain(written: str) -> str:
    return _DASHES.sub("-", _INVISIBLE.sub("", unicodedata.normalize("NFKC", written))).lower().strip("'*_`")


@lru_cache(maxsize=8)
def _ids_by_plain_form(questions: Questions) -> dict[str, str]:
    return {_plain(name): name for name in questions.by_id}


def split_id(written: str, questions: Questions) -> tuple[str | None, str]:
    """Return the set that an id names, if any, and the id without what typing, spreadsheets and Markdown add."""
    if written in questions.by_id:
        return None, written
    tagged = _TAGGED_ID.fullmatch(plain := _plain(written))
    tag, plain = (tagged[1], tagged[2]) if tagged else (None, plain)
    return tag, _ids_by_plain_form(questions).get(plain, plain)
