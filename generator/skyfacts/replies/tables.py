"""Replies in rows and columns, whether those came from text or from a workbook."""

from collections.abc import Iterator, Sequence
from itertools import compress, count, takewhile
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError
from skyfacts.formats.runs import Ending
from skyfacts.replies.bars import ReplyTable, with_bars_joined
from skyfacts.replies.choosing import picked, require_one_record_an_id
from skyfacts.replies.columns import (
    ColumnPlaces,
    choose_columns,
    id_candidates,
    names_a_key,
    reply_candidates,
)
from skyfacts.replies.complaints import failure_in_words
from skyfacts.replies.damage import rewriting_warnings, with_full_cells_cut_off
from skyfacts.replies.endings import stated_ending, stated_errors, stated_reason
from skyfacts.replies.found import Found, ReadOptions, Reply
from skyfacts.replies.reasoning import stated_reasoning

# Titles and notes may stand above the heading.
HEADING_WITHIN_ROWS = 50
# A table needs a column of ids and a column of replies.
BOTH_COLUMNS = 2


class TableRow(NamedTuple):
    where: str
    cells: list[str]

    def cell(self, place: int | None) -> str:
        return self.cells[place] if place is not None and place < len(self.cells) else ""

    def by(self, heading: "TableRow") -> dict[str, str]:
        return {title: cell for title, cell in zip(heading.cells, self.cells, strict=False) if cell}

    @property
    def width(self) -> int:
        """The number of cells up to the last that is filled."""
        filled = compress(count(1), map(str.strip, self.cells))
        return max(filled, default=0)


class Fitness(NamedTuple):
    """How much some rows look like a table of replies. The fittest is the greatest, so earlier fields weigh more."""

    has_ids: bool
    columns_named: int
    opens_with_several_cells: bool


def _has_an_id(row: TableRow, options: ReadOptions) -> bool:
    return any(map(options.knows, row.cells))


def _above_the_data(rows: Sequence[TableRow], options: ReadOptions) -> Sequence[TableRow]:
    return list(takewhile(lambda row: not _has_an_id(row, options), rows[:HEADING_WITHIN_ROWS]))


def _columns_named(row: TableRow, options: ReadOptions) -> int:
    """Count how many of the two columns `row` names, if it is wide enough to be a heading."""
    if row.width < BOTH_COLUMNS:
        return 0
    return sum(1 for find in (id_candidates, reply_candidates) if find(row.cells, options))


def fitness(rows: Sequence[TableRow], options: ReadOptions) -> Fitness:
    """Say how much `rows` look like a table of replies, for choosing among delimiters or sheets."""
    top = rows[:HEADING_WITHIN_ROWS]
    return Fitness(
        has_ids=any(row.width > 1 and _has_an_id(row, options) for row in top),
        columns_named=max((_columns_named(row, options) for row in _above_the_data(top, options)), default=0),
        opens_with_several_cells=bool(top) and top[0].width > 1,
    )


def _is_remark(row: TableRow, options: ReadOptions) -> bool:
    """Say whether a row is a title or a sentence, though a comma may have split it."""
    is_sentence = row.cells[row.width - 1].rstrip().endswith((":", ".", "!"))
    return (
        (row.width == 1 or is_sentence)
        and _columns_named(row, options) < BOTH_COLUMNS
        and not any(map(names_a_key, row.cells))
    )


def _heading_and_body(
    rows: Sequence[TableRow], options: ReadOptions, name: str
) -> tuple[TableRow, Sequence[TableRow]]:
    above = _above_the_data(rows, options)
    has_ids = len(above) < len(rows[:HEADING_WITHIN_ROWS])
    only_remarks_above = has_ids and all(_is_remark(row, options) for row in above)
    if not only_remarks_above:
        # Where no row names a column, the one just above the first id is the heading, and failing that the first.
        places = range(len(above))
        by_preference = reversed(places) if has_ids else places
        best = max(by_preference, key=lambda place: _columns_named(above[place], options))
        return rows[best], rows[best + 1 :]
    body = rows[len(above) :]
    if max(row.width for row in body if _has_an_id(row, options)) != BOTH_COLUMNS:
        raise SkyfactsError(f"{name} has no heading. Add a first row that names an id and a reply column.")
    return TableRow(name, ["id", "reply"]), body


def _holds_a_reply(row: TableRow, heading: TableRow, columns: ColumnPlaces) -> bool:
    is_filled = row.cell(columns.id).strip() or row.cell(columns.reply).strip()
    return bool(is_filled) and row.cells != heading.cells


def _replies(heading: TableRow, body: Sequence[TableRow], columns: ColumnPlaces) -> Iterator[Reply]:
    for row in body:
        name = row.cell(columns.id)
        text = row.cell(columns.reply)
        if not name.strip():
            raise SkyfactsError(f"{row.where}: there is a reply but no id")
        record = row.by(heading)
        reply_column = heading.cells[columns.reply]
        ending = stated_ending(record, reply_column, text.strip())
        if ending is None:
            # A sheet has no null, so an empty cell is a failure unless another says how the reply ended.
            ending = Ending.COMPLETE if text.strip() else Ending.ERRORED
        said = None if ending is Ending.ERRORED and not text.strip() else text
        reply = Reply(name, said, row.where, ending, row.cell(columns.set), row.cell(columns.prompt))
        if ending is Ending.ERRORED:
            failure = failure_in_words(*stated_errors(record, reply_column))
            reply = reply._replace(failure=failure or ("" if said else "the reply's cell is empty"))
        yield reply._replace(
            reason=stated_reason(record, reply_column), reasoning=stated_reasoning(record, reply_column)
        )


def table_replies(
    rows: Sequence[TableRow], name: str, options: ReadOptions, *, delimited: bool = False
) -> Found:
    """Read the replies in a table, whose blank rows have already been left out."""
    if not rows:
        return Found([])
    heading, body = _heading_and_body(rows, options, name)
    body = list(compress(body, picked([row.by(heading) for row in body], options, name)))
    columns, doubts = choose_columns(
        heading.cells, lambda place: [row.cell(place) for row in body], options, heading.where
    )
    for row in body:
        if delimited and row.width > len(heading.cells) and options.knows(row.cell(columns.id)):
            raise SkyfactsError(
                f"{row.where}: more cells than the heading has. A reply that holds the separator needs quotes."
            )
    known = [row for row in body if options.knows(row.cell(columns.id))]
    require_one_record_an_id(
        [row.by(heading) for row in known], [row.cell(columns.id) for row in known], name
    )
    body = [row for row in body if _holds_a_reply(row, heading, columns)]
    replies, cut = with_full_cells_cut_off(list(_replies(heading, body, columns)))
    rewritten = list(rewriting_warnings(replies, options, from_table=True))
    others = [
        (title, [row.cell(place) for row in body])
        for place, title in enumerate(heading.cells)
        if place not in (columns.id, columns.reply)
    ]
    table = ReplyTable(heading.where, heading.cells[columns.reply], replies, others)
    replies, about_bars = with_bars_joined(table, options)
    return Found(replies, [*doubts, *rewritten, *cut, *about_bars])
