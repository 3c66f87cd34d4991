"""Where a pasted reply ends, and the chat's own headings and remarks begin. The key plays no part in it."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

from skyfacts.base.zodiac import Sign

Lines = list[str]

_WORD = "|".join([*Sign, "[♈-♓]", "depends"])
_NAMES_AN_ANSWER = re.compile(
    rf"(?<!\w)(?:{_WORD}|(?:yes|no)(?![ /-]?\w)|[0-9]{{4}})(?!\w)|[0-9](?:[.,][0-9]|°)", re.IGNORECASE
)
# An answer with at most a label, a box and punctuation around it.
_ANSWER_LINE = re.compile(
    rf"\W*+(?:(?:the )?(?:final )?answer(?: is)?\W*+)?(?:(?:boxed|text)\W*+)*"
    rf"(?:{_WORD}|yes|no|[0-9][0-9 :.,/T°-]{{3,}}+)\W*+",
    re.IGNORECASE,
)
_HEADING_OR_RULE = re.compile(r"#+ .*|\*\*.*\*\*|.*:\**|[-*_= ]*")


class ReplyStyle(NamedTuple):
    """What at least half of the replies do. All three hold where there is none to judge by."""

    one_line: bool
    one_paragraph: bool
    answer_last: bool

    @classmethod
    def of(cls, replies: Sequence[Lines]) -> "ReplyStyle":
        def most(test: Callable[[Lines], object]) -> bool:
            return 2 * sum(bool(test(lines)) for lines in replies) >= len(replies)

        return cls(
            one_line=most(lambda lines: len(lines) <= 1),
            one_paragraph=most(lambda lines: "" not in lines),
            answer_last=most(lambda lines: lines and _is_answer(lines[-1])),
        )


def names_an_answer(lines: Lines) -> bool:
    return any(map(_NAMES_AN_ANSWER.search, lines))


def _is_answer(line: str) -> bool:
    return bool(_ANSWER_LINE.fullmatch(line.replace("_", "")))


def _after_last_answer(lines: Lines) -> int:
    return max((number for number, line in enumerate(lines, start=1) if _is_answer(line)), default=0)


def without_headings(lines: Lines) -> Lines:
    """Drop blank lines at the start, and at the end rules and headings that name no answer."""
    end = len(lines)
    start = next((number for number, line in enumerate(lines) if line), end)
    while end > start + 1 and _HEADING_OR_RULE.fullmatch(lines[end - 1]):
        if names_an_answer([lines[end - 1]]):
            break
        end -= 1
    return lines[start:end]


def end_of_inner_reply(lines: Lines, style: ReplyStyle) -> int:
    """Return how many of the lines before the next id are the reply.

    They all are, unless short replies have a remark between them that names no answer.
    """
    end = _after_last_answer(lines)
    rest = lines[end:]
    stands_out = style.one_line or (style.one_paragraph and rest[:1] == [""])
    return end if end and stands_out and not names_an_answer(rest) else len(lines)


def _possible_ends(lines: Lines, style: ReplyStyle) -> list[int]:
    """List where each paragraph ends, or each line if the replies are of one line."""
    ends = []
    for end, (line, following) in enumerate(pairwise([*lines, ""]), start=1):
        if line and (style.one_line or not following):
            ends.append(end)
    return ends


def end_of_last_reply(lines: Lines, style: ReplyStyle) -> int:
    """Return how many of the lines are the last reply. Nothing marks its end, so it ends as the others do."""
    if style.answer_last and (end := _after_last_answer(lines)):
        return end
    ends = _possible_ends(lines, style)
    if not ends:
        return 0
    after_an_answer = [end for start, end in pairwise([0, *ends]) if names_an_answer(lines[start:end])]
    candidates = after_an_answer or ends
    return candidates[0] if style.one_paragraph else candidates[-1]
