"""What every reader is given, and what it gives back."""

import re
import unicodedata
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import DEFAULT_SET
from skyfacts.formats.runs import Ending, ToolUse, Usage
from skyfacts.formats.sets import Item
from skyfacts.sets import Questions

SET_NAME = r"v[0-9]+|private-[0-9a-f]{8}"
_TAGGED_ID = re.compile(f"(?P<set>{SET_NAME})_(?P<id>.+)")
_INVISIBLE = re.compile(r"[\s\u200b-\u200f\u2060\ufeff]")
_DASHES = re.compile(r"[\u2010-\u2015\u2212]")
_LONGEST_ID = 200
# A family's two letters and a number, as in "si-001", "SI 001" or "si001". The dash may be a JSON escape.
_ID_LIKE = re.compile(
    r"(?<![a-z0-9])([a-z]{2})(?:[-_ \u2010-\u2015\u2212]|\\u2[0-9]{3})?([0-9]{3,9})(?![0-9])", re.I
)


class ReadOptions(NamedTuple):
    """The set that a file is read against, and what the user said about the file."""

    questions: Questions
    id_column: str | None = None
    reply_column: str | None = None
    epoch: int | None = None
    # Only the records that have each of these values, by path, are read.
    where: Sequence[tuple[str, str]] = ()
    bar_column: str | None = None

    def require_no_bar_column(self, name: str, sort_of_file: str) -> None:
        if self.bar_column:
            raise SkyfactsError(
                f"{name} is {sort_of_file}, which has no column of bars. Leave --bar-column out."
            )

    def bare_id(self, written: str) -> str:
        """Return an id as the set would write it."""
        _, item_id = split_id(written, self.questions)
        return item_id

    def item_named(self, written: str) -> Item | None:
        return self.questions.by_id.get(self.bare_id(written))

    def knows(self, value: object) -> bool:
        """Say whether the value is one of the set's ids."""
        return isinstance(value, str) and 0 < len(value) < _LONGEST_ID and bool(self.item_named(value))


class Reply(NamedTuple):
    """One reply, as a file has it.

    `where` is for messages. `set` and `prompt` are whatever the file says of what was asked.
    `refusal` is what came with a refusal, which is shown and never scored. `reason` is the finish reason as given.
    `failure` is why an errored request failed. It may be a server's own words, so it is never published.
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
    reason: str | None = None
    reasoning: str = ""
    failure: str = ""
    tool_calls: Sequence[ToolUse] = ()


class Found(NamedTuple):
    """The replies in a file, not yet matched to the set, and what the user should be told about them."""

    replies: list[Reply]
    warnings: Sequence[str] = ()


def as_text(reply: object) -> object:
    """Write out a reply that is a number, as an engine's naturally is. Anything else is left alone."""
    is_number = isinstance(reply, int | float) and not isinstance(reply, bool) and abs(reply) < 1e15
    return format(Decimal(str(reply)), "f") if is_number else reply


def stated_seconds(value: object) -> float | None:
    """Return None for anything that cannot be the time that a reply took."""
    if isinstance(value, bool) or not isinstance(value, int | float):
        return None
    return float(value) if 0 <= value < 1e9 else None


def tagged_id(questions: Questions, item_id: str) -> str:
    """Return the id with its set's name in front, unless that is the default set.

    A batch brings back nothing of a request but its id.
    """
    tag = f"{questions.version}_" if re.fullmatch(SET_NAME, questions.version) else ""
    return item_id if questions.version == DEFAULT_SET else tag + item_id.removeprefix(tag)


def _plain(written: str) -> str:
    visible = _INVISIBLE.sub("", unicodedata.normalize("NFKC", written))
    return _DASHES.sub("-", visible).lower().strip("'*_`")


@lru_cache(maxsize=8)
def _ids_by_plain_form(questions: Questions) -> dict[str, str]:
    return {_plain(name): name for name in questions.by_id}


def split_id(written: str, questions: Questions) -> tuple[str | None, str]:
    """Return the set that an id names, if any, and the id without what typing, spreadsheets and Markdown add."""
    if written in questions.by_id:
        return None, written
    known = _ids_by_plain_form(questions)
    plain = _plain(written)
    if plain in known:
        return None, known[plain]
    if tagged := _TAGGED_ID.fullmatch(plain):
        return tagged["set"], known.get(tagged["id"], tagged["id"])
    return None, plain


def ids_like_ours(text: str) -> list[str]:
    """Find all that could be an id of ours, also where the hyphen is missing or is something else."""
    return [f"{family.lower()}-{number}" for family, number in _ID_LIKE.findall(text)]
