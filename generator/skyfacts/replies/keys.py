"""Recognising an answer key, which would otherwise get full marks as a model's replies."""

import re
from collections.abc import Collection, Sequence

from skyfacts.replies.matching import split_id
from skyfacts.sets import KEY, SetFolder

_KEY_WORD = re.compile(
    r"\b(expected|correct|accepted|gold(en)?|ref(erence)?|true|right|(ground)?truth|gt|target|ideal|key"
    r"|label|official|desired|canonical)s?\b"
)
_TOKEN = re.compile(r"[\w-]+")
# Not all of them, since a copy of a key picks up slips.
_SHARE_OF_A_KEY = 0.9


def is_key_name(name: str) -> bool:
    """`name` is in lower-case words."""
    return bool(_KEY_WORD.search(name))


def is_our_key(names: Collection[str]) -> bool:
    """The fields of `key.json` and of the published dataset, whichever set's they are."""
    return {"answer", "accepted"} <= set(names) and any(name.startswith("facts") for name in names)


def _tokens(value: object) -> set[str]:
    return set(_TOKEN.findall(str(value)[:200].lower()))


def repeats_the_key(ids: Sequence[object], values: Sequence[object], questions: SetFolder) -> bool:
    """Whether the filled cells hold the accepted answers, and not a word more."""
    if not (questions.folder / KEY).exists():
        return False
    entries = (questions.key.get(split_id(str(name))[1]) for name in ids)
    same = [
        tokens <= _tokens(" ".join(entry.accepted))
        for entry, value in zip(entries, values, strict=True)
        if entry and (tokens := _tokens(value or ""))
    ]
    return bool(same) and sum(same) >= _SHARE_OF_A_KEY * len(same)
