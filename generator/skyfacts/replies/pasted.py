"""Text pasted from a chat: `si-001: Leo` lines, or Markdown tables."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.base.user_files import LINE_END
from skyfacts.replies.chat_layout import FENCE, ids_named, markdown_tables
from skyfacts.replies.columns import Wishes, names_a_key, reply_candidates, words
from skyfacts.replies.damage import check_for_rewriting
from skyfacts.replies.matching import Ending, Reply, split_id
from skyfacts.replies.remarks import (
    Habits,
    Lines,
    end_of_inner_reply,
    end_of_last_reply,
    names_an_answer,
    without_headings,
)
from skyfacts.replies.tables import Row, table_replies

_OPENING = re.compile(
    r"""
    [\W_]*+ (?: q?[0-9]{1,4} [\W_]++ )?                       # bullets, emphasis, numbering
    (?: (?:question|q|id|item|answer(?:\ to|\ for)?) [\W_]++ )?
    (?P<id> (?:v[0-9]+_|private-[0-9a-f]{8}_)? [a-z]{2} [-\u2010-\u2015\u2212] [0-9]++ ) (?![^\W_])
    [*_`"'”\]]*+ (?: \s*+ \( [^()]*+ \) [*_`]*+ (?=\s*+[:=–—-]) )?  # emphasis, and an aside
    \s*+ (?P<separator> [-=]+> | [:：=→⇒–—|,;.)-]++ | $ )? (?: [*_`]++ (?=\s|$) )?
    """,
    re.IGNORECASE | re.VERBOSE,
)


class _Entry(NamedTuple):
    id: str
    number: int
    lines: Lines


def _entries(lines: Lines) -> list[_Entry]:
    """Each line that opens with an id, and the lines up to the next."""
    openings = [(n, match) for n, line in enumerate(lines) if (match := _OPENING.match(line))]
    # Where most ids have a separator, one without it only begins a sentence: "si-001 was hard".
    marked = [(n, match) for n, match in openings if match["separator"] is not None]
    if 2 * len(marked) >= len(openings):
        openings = marked
    ends = [*(n for n, _ in openings[1:]), len(lines)]
    return [
        _Entry(match["id"], n + 1, without_headings([lines[n][match.end() :].strip(), *lines[n + 1 : end]]))
        for (n, match), end in zip(openings, ends, strict=False)
    ]


def _require_no_buried_reply(replies: list[Reply], wishes: Wishes) -> None:
    answered = {split_id(reply.id)[1] for reply in replies}
    for reply in replies:
        if buried := [name for name in ids_named(reply.text or "", wishes) if name not in answered]:
            raise SkyfactsError(
                f"{reply.where}: the reply to {reply.id} seems to hold the one to {buried[0]}. "
                f'Begin each reply on a line of its own, as in "{buried[0]}: …".'
            )


def _last_reply(entry: _Entry, habits: Habits, name: str, wishes: Wishes) -> Lines:
    end = end_of_last_reply(entry.lines, habits)
    is_plain = not names_an_answer(entry.lines[end:]) and (
        habits.answer_last or habits.one_paragraph or all(entry.lines[:end])
    )
    if not is_plain:
        wishes.warnings.append(
            f"{name}:{entry.number}: took the reply to {entry.id} to end with {quoted(entry.lines[end - 1])}. "
            "If a closing remark begins elsewhere, remove it."
        )
    return entry.lines[:end]


def _line_replies(text: str, name: str, wishes: Wishes) -> list[Reply]:
    entries = _entries(["" if FENCE.fullmatch(line) else line.strip() for line in LINE_END.split(text)])
    if not entries:
        return []
    *inner, last = entries
    habits = Habits.of([entry.lines for entry in inner])
    kept = [entry.lines[: end_of_inner_reply(entry.lines, habits)] for entry in inner]
    kept.append(_last_reply(last, Habits.of(kept), name, wishes))
    replies = [
        Reply(
            e.id, "\n".join(lines) or None, f"{name}:{e.number}", Ending.COMPLETE if lines else Ending.ERRORED
        )
        for e, lines in zip(entries, kept, strict=True)
    ]
    _require_no_buried_reply(replies, wishes)
    check_for_rewriting(replies, wishes, from_table=False)
    return replies


def _with_reply_named(rows: list[Row], wishes: Wishes) -> list[Row]:
    """A chat heads its only other column as it likes: "Sign", "Date"."""
    heading, first = rows[0].cells, rows[1]
    others = [n for n, title in enumerate(heading) if words(title) and not wishes.knows(first.cell(n))]
    if wishes.reply_column or reply_candidates(heading, wishes) or len(others) != 1:
        return rows
    renamed = [
        "reply" if n in others and not names_a_key(title) else title for n, title in enumerate(heading)
    ]
    return [Row(rows[0].where, renamed), *rows[1:]]


def _table_replies(text: str, name: str, wishes: Wishes) -> Iterator[Reply]:
    for rows in markdown_tables(text, name):
        if any(wishes.knows(cell) for row in rows[1:] for cell in row.cells):
            found = table_replies(_with_reply_named(rows, wishes), name, wishes, delimited=True)
            # A chat shortens the questions that it repeats, so they cannot show the set.
            yield from (reply._replace(prompt=None) for reply in found)


def pasted_replies(text: str, name: str, wishes: Wishes) -> list[Reply]:
    """Empty if the text is neither."""
    return list(_table_replies(text, name, wishes)) or _line_replies(text, name, wishes)
