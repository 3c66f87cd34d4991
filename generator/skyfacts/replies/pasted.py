"""Text pasted from a chat: `si-001: Leo` lines, or Markdown tables."""

import re
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.base.user_files import LINE_END
from skyfacts.formats.runs import Ending
from skyfacts.replies.chat_layout import FENCE, ids_named, markdown_tables
from skyfacts.replies.columns import may_hold_bars, names_a_key, reply_candidates, words
from skyfacts.replies.damage import rewriting_warnings
from skyfacts.replies.found import Found, ReadOptions, Reply
from skyfacts.replies.remarks import (
    Lines,
    ReplyStyle,
    end_of_inner_reply,
    end_of_last_reply,
    names_an_answer,
    without_headings,
)
from skyfacts.replies.tables import TableRow, table_replies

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
_CLOSING_MARKS = {'"': '"', "'": "'", "“": "”", "‘": "’", "„": "“", "«": "»"}


class _PastedReply(NamedTuple):
    id: str
    number: int
    lines: Lines


def _after_the_id(opening: re.Match[str]) -> str:
    """Return the rest of a line. A quotation that opens before the id loses its closing mark, which is no ″ or ′."""
    line = opening.string
    rest = line[opening.end() :]
    start = next((place for place in range(opening.start("id")) if line[place] in _CLOSING_MARKS), None)
    if start is None:
        return rest
    closing = _CLOSING_MARKS[line[start]]
    if closing in line[start + 1 : opening.end()]:
        return rest
    inside, _, after = rest.rpartition(closing)
    return inside + after


def _entries(lines: Lines) -> list[_PastedReply]:
    """Find each line that opens with an id, and the lines up to the next."""
    openings = [(n, match) for n, line in enumerate(lines) if (match := _OPENING.match(line))]
    # Where most ids have a separator, one without it only begins a sentence: "si-001 was hard".
    marked = [(n, match) for n, match in openings if match["separator"] is not None]
    if 2 * len(marked) >= len(openings):
        openings = marked
    ends = [*(n for n, _ in openings[1:]), len(lines)]
    entries = []
    for (start, match), end in zip(openings, ends, strict=False):
        after_the_id = _after_the_id(match).strip()
        reply_lines = without_headings([after_the_id, *lines[start + 1 : end]])
        entries.append(_PastedReply(match["id"], start + 1, reply_lines))
    return entries


def _require_no_buried_reply(replies: list[Reply], options: ReadOptions) -> None:
    answered = {options.bare_id(reply.id) for reply in replies}
    for reply in replies:
        if buried := [name for name in ids_named(reply.text or "", options) if name not in answered]:
            raise SkyfactsError(
                f"{reply.where}: the reply to {reply.id} seems to hold the one to {buried[0]}. "
                f'Begin each reply on a line of its own, as in "{buried[0]}: …".'
            )


def _last_reply(entry: _PastedReply, style: ReplyStyle, name: str) -> tuple[Lines, list[str]]:
    """Return its lines, and a warning if its end is in doubt."""
    end = end_of_last_reply(entry.lines, style)
    kept = entry.lines[:end]
    has_no_blank_line = all(kept)
    has_a_clear_end = style.answer_last or style.one_paragraph or has_no_blank_line
    if has_a_clear_end and not names_an_answer(entry.lines[end:]):
        return kept, []
    return kept, [
        f"{name}:{entry.number}: took the reply to {entry.id} to end with {quoted(entry.lines[end - 1])}. "
        "If a closing remark begins elsewhere, remove it."
    ]


def _line_replies(text: str, name: str, options: ReadOptions) -> Found:
    entries = _entries(["" if FENCE.fullmatch(line) else line.strip() for line in LINE_END.split(text)])
    if not entries:
        return Found([])
    if options.where:
        raise SkyfactsError(f"{name} is pasted text, which has no fields for --where to choose by")
    options.require_no_bar_column(name, "pasted text")
    *inner, last = entries
    style = ReplyStyle.of([entry.lines for entry in inner])
    kept = [entry.lines[: end_of_inner_reply(entry.lines, style)] for entry in inner]
    last_lines, doubts = _last_reply(last, ReplyStyle.of(kept), name)
    replies = []
    for entry, lines in zip(entries, [*kept, last_lines], strict=True):
        ending = Ending.COMPLETE if lines else Ending.ERRORED
        replies.append(Reply(entry.id, "\n".join(lines) or None, f"{name}:{entry.number}", ending))
    _require_no_buried_reply(replies, options)
    return Found(replies, [*doubts, *rewriting_warnings(replies, options, from_table=False)])


def _with_reply_named(rows: list[TableRow], options: ReadOptions) -> list[TableRow]:
    """Call the only column beside the ids and any bars "reply", since a chat heads it as it likes: "Sign", "Date"."""
    heading = rows[0].cells
    first = rows[1]
    others = [n for n, title in enumerate(heading) if words(title) and not options.knows(first.cell(n))]
    if len(others) > 1:
        others = [n for n in others if not may_hold_bars(heading[n], options)]
    if options.reply_column or reply_candidates(heading, options) or len(others) != 1:
        return rows
    renamed = [
        "reply" if n in others and not names_a_key(title) else title for n, title in enumerate(heading)
    ]
    return [TableRow(rows[0].where, renamed), *rows[1:]]


def _lines_left_out(text: str, name: str, options: ReadOptions) -> list[str]:
    """Warn of lines outside the tables that open with an id. They may be the final answers, or corrections."""
    numbers = [
        number
        for number, line in enumerate(LINE_END.split(text), start=1)
        if "|" not in line and (match := _OPENING.match(line.strip())) and options.knows(match["id"])
    ]
    if not numbers:
        return []
    return [
        f"{name}:{numbers[0]}: read the table, and left out the lines that open with an id ({len(numbers)}). "
        "If those are the answers, remove the table."
    ]


def pasted_replies(text: str, name: str, options: ReadOptions) -> Found:
    """Read the Markdown tables that hold ids, or else the lines that open with one. There may be neither."""
    tables = [
        table_replies(_with_reply_named(rows, options), name, options, delimited=True)
        for rows in markdown_tables(text, name)
        if any(options.knows(cell) for row in rows[1:] for cell in row.cells)
    ]
    # A chat shortens the questions that it repeats, so they cannot show the set.
    if replies := [reply._replace(prompt=None) for table in tables for reply in table.replies]:
        warnings = [warning for table in tables for warning in table.warnings]
        return Found(replies, [*warnings, *_lines_left_out(text, name, options)])
    return _line_replies(text, name, options)
