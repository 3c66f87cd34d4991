"""Telling which column, or field, holds the ids and which the replies, and never taking an answer key for them."""

import re
import unicodedata
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.replies.bar_notation import may_name_a_bar
from skyfacts.replies.found import ReadOptions

_ID_NAME = re.compile(r"(.* )?(q|question|item|custom)?ids?")
_REPLY_WORD = r"repl(y|ies)|(response|answer|output|completion|prediction|estimate|generation)s?|generated"
_REPLY_NAME = re.compile(rf"(.* )?(model)?({_REPLY_WORD})( text| content| \d+| [a-z])?")
_PROMPT_NAMES = ("prompt", "question")
REASONING_NAME = re.compile(r"(reasoning|thinking|thoughts?|chain of thought)( content| text| trace)?")
# Columns that cannot be a model's replies.
_BOOKKEEPING = re.compile(
    r"|set|family|kind|prompt|question|input|n|no|index|row|unnamed \d+|model( name)?|provider|served by|at"
    r"|temperature|seed|epoch|sample|usage|tool calls|status|cut off|truncated|refused|refusal"
    rf"|{REASONING_NAME.pattern}"
    r"|(.* )?(ids?|tokens|latency|duration|seconds|ms|time(stamp)?|cost|reason|error)"
)
_KEY_WORD = re.compile(
    r"\b(expected|correct|accepted|gold(en)?|ref(erence)?|true|right|(ground)?truth|gt|target|ideal|key"
    r"|label|official|desired|canonical)s?\b"
)
_TOKEN = re.compile(r"[\w-]+")
# Only this much of a heading or a cell is looked at, since either may be a whole reply.
_OPENING_CHARACTERS = 200
# Not all of them, since a copy of a key picks up slips.
_SHARE_OF_A_KEY = 0.9
KEY_NOT_REPLIES = "is an answer key, not a model's replies."

# The values under a heading, given its place.
Values = Callable[[int], Sequence[object]]


class ColumnPlaces(NamedTuple):
    """The places of the columns in the heading."""

    id: int
    reply: int
    set: int | None
    prompt: int | None


@lru_cache(maxsize=1024)
def words(heading: str) -> str:
    """Return a heading as lower-case words: "modelReply", "Model_Reply " and "Model reply (raw)" are all alike."""
    return " ".join(_all_words(re.sub(r"\(.*\)", " ", heading[:_OPENING_CHARACTERS])))


def _all_words(heading: str) -> list[str]:
    plain = unicodedata.normalize("NFKC", heading[:_OPENING_CHARACTERS])
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", plain)
    return re.findall(r"[^\W_]+", spaced.lower())


def names_a_key(heading: str) -> bool:
    """Say whether a heading is that of an answer key. A word in brackets counts too, as in "Answer (expected)"."""
    return bool(_KEY_WORD.search(" ".join(_all_words(heading))))


def _is_our_key(heading: Sequence[str]) -> bool:
    """Say whether these are the fields of `key.json` or the published dataset, whichever set's they are."""
    names = set(map(words, heading))
    return {"answer", "accepted"} <= names and any(name.startswith("facts") for name in names)


def is_our_report(heading: Sequence[str]) -> bool:
    """Say whether these are the columns that `score --format csv` prints."""
    return {"outcome", "accepted", "reply"} <= set(map(words, heading))


def may_hold_bars(heading: str, options: ReadOptions) -> bool:
    return options.questions.has_bars and (heading == options.bar_column or may_name_a_bar(heading))


def _tokens(value: object) -> set[str]:
    return set(_TOKEN.findall(str(value)[:_OPENING_CHARACTERS].lower()))


def repeats_the_key(ids: Sequence[object], values: Sequence[object], options: ReadOptions) -> bool:
    """Say whether the filled cells hold the accepted answers, and not a word more."""
    if not options.questions.has_key:
        return False
    same = []
    for name, value in zip(ids, values, strict=True):
        item = options.item_named(str(name))
        if item is None:
            continue
        if tokens := _tokens(value or ""):
            accepted = " ".join(options.questions.key[item.id].accepted)
            same.append(tokens <= _tokens(accepted))
    return bool(same) and sum(same) >= _SHARE_OF_A_KEY * len(same)


def named(heading: Sequence[str], wanted: str) -> list[int]:
    exact = [place for place, name in enumerate(heading) if name.strip() == wanted.strip()]
    return exact or [place for place, name in enumerate(heading) if words(name) == words(wanted) != ""]


def id_candidates(heading: Sequence[str], options: ReadOptions) -> list[int]:
    if options.id_column:
        return named(heading, options.id_column)
    return [place for place, name in enumerate(heading) if _ID_NAME.fullmatch(words(name))]


def reply_candidates(heading: Sequence[str], options: ReadOptions) -> list[int]:
    if options.reply_column:
        return named(heading, options.reply_column)
    keys = {"answer"} if _is_our_key(heading) else set()
    return [
        place
        for place, name in enumerate(heading)
        if _REPLY_NAME.fullmatch(words(name)) and not names_a_key(name) and words(name) not in keys
    ]


def _only(places: list[int], heading: Sequence[str], role: str, asked: str | None, where: str) -> int:
    if len(places) == 1:
        return places[0]
    if places:
        names = " and ".join(quoted(heading[place]) for place in places[:5])
        raise SkyfactsError(
            f"{where}: {names} could each be the {role} column. Choose one with --{role}-column."
        )
    names = ", ".join([quoted(name) for name in heading if name][:12])
    missing = f"there is no column {quoted(asked)}" if asked else f"no column looks like the {role}"
    raise SkyfactsError(f"{where}: {missing}; there are {names}. Name it with --{role}-column.")


def _id_place(heading: Sequence[str], values: Values, options: ReadOptions, where: str) -> int:
    """Find the column by its name or, where that finds none of the set's ids, by its contents."""

    def holding_ids(places: Sequence[int]) -> list[int]:
        # Columns that say the same are no choice to make.
        found = {tuple(map(str, values(n))): n for n in places if any(map(options.knows, values(n)))}
        return list(found.values())

    by_name = id_candidates(heading, options)
    places = holding_ids(by_name)
    if not places and not options.id_column:
        places = holding_ids(range(len(heading)))
    return _only(places or by_name, heading, "id", options.id_column, where)


def _reply_place(heading: Sequence[str], values: Values, options: ReadOptions, where: str) -> int:
    places = reply_candidates(heading, options)
    if not options.reply_column:
        # In items.json, which people copy their tables from, `answer` is the kind of answer.
        kinds = list(options.questions.instructions)
        places = [n for n in places if not (values(n) and all(value in kinds for value in values(n)))]
        if not places and _is_our_key(heading):
            raise SkyfactsError(
                f"{where}: this {KEY_NOT_REPLIES} If you added replies to it, name them with --reply-column."
            )
    return _only(places, heading, "reply", options.reply_column, where)


def _rivals(heading: Sequence[str], values: Values, columns: ColumnPlaces, options: ReadOptions) -> list[str]:
    """List the other columns that could hold the replies, under a name that nobody could guess."""
    names = [words(name) for name in heading]
    if is_our_report(heading):
        return []

    def could_be_replies(place: int) -> bool:
        if may_hold_bars(heading[place], options):
            return False
        if not names[place]:
            return any(re.search(r"[^\d\s]", str(value or "")) for value in values(place))
        # `accepted` is our own key's word, so the `answer` beside it is no model's.
        beside_our_answer = (names[place], names[columns.reply]) == ("accepted", "answer")
        return beside_our_answer or not (_BOOKKEEPING.fullmatch(names[place]) or names_a_key(heading[place]))

    chosen = (columns.id, columns.reply)
    return [name for place, name in enumerate(heading) if place not in chosen and could_be_replies(place)]


def _doubt_the_choice(
    heading: Sequence[str], values: Values, columns: ColumnPlaces, options: ReadOptions, where: str
) -> Iterator[str]:
    """Refuse, or warn of, a reply column that may be the key, which files often keep under an innocent name."""
    chosen = heading[columns.reply]
    rivals = _rivals(heading, values, columns, options)
    if not rivals:
        return
    is_key = repeats_the_key(values(columns.id), values(columns.reply), options)
    others = " or ".join(map(quoted, rivals[:5]))
    # `reply` is our own format's name, which every scorer must read alike.
    if is_key and chosen != "reply":
        raise SkyfactsError(
            f"{where}: the column {quoted(chosen)} repeats the answer key, so the replies may be in {others}. "
            "Name the model's column with --reply-column."
        )
    if is_key or words(chosen) == "answer":
        yield (
            f"{where}: scored the column {quoted(chosen)}. If that is the key and the replies are in "
            f"another, such as {others}, give --reply-column."
        )


def choose_columns(
    heading: Sequence[str], values: Values, options: ReadOptions, where: str, *, is_ours: bool = False
) -> tuple[ColumnPlaces, list[str]]:
    """Return the columns and any warning. In our own format, which allows extra fields, `id` and `reply` decide."""
    asked = options
    if is_ours:
        asked = options._replace(
            id_column=options.id_column or "id", reply_column=options.reply_column or "reply"
        )
    id_place = _id_place(heading, values, asked, where)
    reply_place = _reply_place(heading, values, asked, where)
    others = {
        words(name): place for place, name in enumerate(heading) if place not in (id_place, reply_place)
    }
    prompt = next((others[name] for name in _PROMPT_NAMES if name in others), None)
    columns = ColumnPlaces(id_place, reply_place, others.get("set"), prompt)
    doubts = () if options.reply_column else _doubt_the_choice(heading, values, columns, options, where)
    return columns, list(doubts)
