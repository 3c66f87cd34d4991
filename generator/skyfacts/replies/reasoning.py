"""Finding a model's reasoning, which is kept to be shown: in a reply's text, in a message's parts, or in a field."""

import re
from collections.abc import Iterable, Iterator

from skyfacts.replies.columns import REASONING_NAME
from skyfacts.replies.endings import fields_about
from skyfacts.replies.paths import value_at
from skyfacts.scorer.cleaning import searchable
from skyfacts.scorer.patterns.reasoning import REASONING_ENDS, REASONING_OPENS

# In the Harmony format, the end of a message's header, and the token that closes the message.
_HARMONY_HEADER = re.compile(r"\s*(?:<\|start\|>assistant)?<\|message\|>")
_HARMONY_CLOSER = re.compile(r"<\|(?:return|end)\|>\s*\Z")
# Where providers put the words in a part that is reasoning. The rest of it is signatures and ciphertext.
_WORDS_OF_A_PART = ("thinking", "reasoning", "reasoningContent", "reasoningText", "text", "summary")


def split_reasoning(content: str) -> tuple[str, str]:
    """Split a message into reasoning and reply, by the scorer's own patterns.

    The reasoning runs to the last mark that closes any. Reasoning that opens after that leaves no reply.
    Harmony's tokens around the reply are no part of it.
    """
    # This is the form that the scorer searches, and each character keeps its place in it.
    searched = searchable(content)
    closings = REASONING_ENDS.find_all(searched)
    reply_start = max((closing.end() for closing in closings), default=0)
    if REASONING_OPENS.find(searched[reply_start:]):
        return content, ""
    if header := _HARMONY_HEADER.match(content, reply_start):
        reply_start = header.end()
    return content[:reply_start], _HARMONY_CLOSER.sub("", content[reply_start:])


def _words_in(value: object) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list):
        for each in value:
            yield from _words_in(each)
    elif isinstance(value, dict):
        # Inspect marks a part whose reasoning is ciphertext. Its summary can still be read.
        names = ("summary",) if value.get("redacted") else _WORDS_OF_A_PART
        for name in names:
            yield from _words_in(value.get(name))


def _is_reasoning(part: object) -> bool:
    """Say whether a part of a message is reasoning. Gemini's and Bedrock's parts have no type."""
    if not isinstance(part, dict):
        return False
    return (
        part.get("type") in ("thinking", "reasoning")
        or bool(part.get("thought"))
        or "reasoningContent" in part
    )


def _joined(texts: Iterable[str]) -> str:
    """Join the texts. Some servers give the reasoning again under another name, whole or in pieces."""
    kept: list[str] = []
    for text in texts:
        if text.strip() and not (kept and text in kept[0]):
            kept.append(text)
    return "\n".join(kept)


def stated_reasoning(record: object, reply_path: str) -> str:
    """Return the reasoning that a record keeps apart from its reply, in other fields or in parts of the message."""
    fields = [value for name, value in fields_about(record, reply_path) if REASONING_NAME.fullmatch(name)]
    # An object under such a name holds the request's settings, such as the effort.
    holders = [value for value in fields if not isinstance(value, dict)]
    message = value_at(record, reply_path)
    if isinstance(message, list):
        holders += filter(_is_reasoning, message)
    return _joined(_words_in(holders))
