"""Telling which column, or field, holds the ids and which the replies."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.replies.matching import split_id
from skyfacts.sets import SetFolder

_ID_NAME = re.compile(r"(.* )?(q|question|item|custom)?ids?")
_REPLY_WORD = r"repl(y|ies)|(response|answer|output|completion|prediction|generation)s?|generated"
_REPLY_NAME = re.compile(rf"(.* )?(model)?({_REPLY_WORD})( text| content| \d+| [a-z])?")
_KEY_NAME = re.compile(r"\b(expected|correct|accepted|gold|reference|true|right)\b")
_PROMPT_NAMES = ("prompt", "question")

# The values under a heading, given its place.
Values = Callable[[int], Sequence[object]]


@dataclass
class Wishes:
    """What the user said about a file, and what there is to tell them about it."""

    questions: SetFolder
    id_column: str | None = None
    reply_column: str | None = None
    epoch: int | None = None
    warnings: list[str] = field(default_factory=list)

    def knows(self, value: object) -> bool:
        return isinstance(value, str) and split_id(value)[1] in self.questions.by_id


class Columns(NamedTuple):
    """Places in the heading."""

    id: int
    reply: int
    set: int | None
    prompt: int | None


def words(heading: str) -> str:
    """A heading as lower-case words: "modelReply", "Model_Reply " and "Model reply (raw)" are all alike."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", unicodedata.normalize("NFKC", heading[:200]))
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"\(.*\)", " ", spaced).lower()))


def _named(heading: Sequence[str], wanted: str) -> list[int]:
    exact = [place for place, name in enumerate(heading) if name.strip() == wanted.strip()]
    return exact or [place for place, name in enumerate(heading) if words(name) == words(wanted) != ""]


def id_candidates(heading: Sequence[str], wishes: Wishes) -> list[int]:
    if wishes.id_column:
        return _named(heading, wishes.id_column)
    return [place for place, name in enumerate(heading) if _ID_NAME.fullmatch(words(name))]


def reply_candidates(heading: Sequence[str], wishes: Wishes) -> list[int]:
    if wishes.reply_column:
        return _named(heading, wishes.reply_column)
    names = enumerate(map(words, heading))
    return [place for place, name in names if _REPLY_NAME.fullmatch(name) and not _KEY_NAME.search(name)]


def _only(places: list[int], heading: Sequence[str], role: str, asked: str | None, where: str) -> int:
    if len(places) == 1:
        return places[0]
    if places:
        names = " and ".join(quoted(heading[place]) for place in places[:5])
        raise SkyfactsError(
            f"{where}: {names} could each be the {role} column. Choose one with --{role}-column."
        )
    names = ", ".join(quoted(name) for name in heading[:12] if name)
    missing = f"there is no column {quoted(asked)}" if asked else f"no column looks like the {role}"
    raise SkyfactsError(f"{where}: {missing}; there are {names}. Name it with --{role}-column.")


def choose_columns(heading: Sequence[str], values: Values, wishes: Wishes, where: str) -> Columns:
    ids = id_candidates(heading, wishes)
    if len(ids) > 1:
        # Such as a row number beside a question's id. Columns that say the same are no choice to make.
        matching = {
            tuple(map(str, values(place))): place for place in ids if any(map(wishes.knows, values(place)))
        }
        ids = list(matching.values()) or ids
    # In items.json, which people copy their tables from, `answer` is the kind of answer.
    kinds = list(wishes.questions.document.instructions)
    replies = [
        place
        for place in reply_candidates(heading, wishes)
        if wishes.reply_column or not (values(place) and all(value in kinds for value in values(place)))
    ]
    id_place = _only(ids, heading, "id", wishes.id_column, where)
    reply_place = _only(replies, heading, "reply", wishes.reply_column, where)
    others = {
        words(name): place for place, name in enumerate(heading) if place not in (id_place, reply_place)
    }
    # Evaluation files often keep the key under this name, and the replies under one that nobody could guess.
    unexplained = [
        heading[place] for name, place in others.items() if name not in ("", "set", "family", *_PROMPT_NAMES)
    ]
    if words(heading[reply_place]) == "answer" and unexplained and not wishes.reply_column:
        wishes.warnings.append(
            f"{where}: scored the column {quoted(heading[reply_place])}. If that is the key and the replies are in "
            f"another, such as {quoted(unexplained[-1])}, give --reply-column."
        )
    prompt = next((others[name] for name in _PROMPT_NAMES if name in others), None)
    return Columns(id_place, reply_place, others.get("set"), prompt)
