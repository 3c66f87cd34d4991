"""A leaderboard as a table, Markdown or CSV."""

import re

from skyfacts.base.errors import printable
from skyfacts.cli.output import note, print_csv, print_table
from skyfacts.formats.leaderboards import Leaderboard, Standing
from skyfacts.formats.measures import part_in_words
from skyfacts.reports.standings import LOSSES, cautions_on, cells_of, remarks_on, title_of

# Not every Markdown takes a backslash before these, but all take an entity.
_ENTITIES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", "~": "&#126;", "$": "&#36;"}
_MARKDOWN_SYNTAX = re.compile(r"[\\`*_\[\]|&<>~$]")


def print_as_table(board: Leaderboard) -> None:
    print(printable(title_of(board)), end="\n\n")
    heading, rows = cells_of(board)
    print_table(heading, rows, text_columns=heading.index("name") + 1)
    print("", *map(printable, remarks_on(board)), sep="\n")


def _as_markdown_text(text: str) -> str:
    return _MARKDOWN_SYNTAX.sub(lambda match: _ENTITIES.get(match[0], f"\\{match[0]}"), printable(text))


def print_as_markdown(board: Leaderboard) -> None:
    heading, rows = cells_of(board)
    rule = ["---" if name == "name" else "--:" for name in heading]
    table = "\n".join(f"| {' | '.join(map(_as_markdown_text, row))} |" for row in (heading, rule, *rows))
    print(_as_markdown_text(title_of(board)), table, *map(_as_markdown_text, remarks_on(board)), sep="\n\n")


def _precision_detail(row: Standing) -> dict[str, object]:
    if not (detail := row.precision_detail):
        return {}
    return {
        "precisionStatus": detail.status,
        "precisionWeakest": " ".join(detail.weakest),
        "precisionLeftOut": " ".join(detail.left_out),
    }


def _figures(board: Leaderboard, row: Standing) -> dict[str, object]:
    tokens = row.usage.tokens if row.usage else None
    summary = row.summary.as_json() if row.summary else {}
    return {
        "rank": row.rank,
        "name": row.name,
        "reading": board.reading,
        "score": row.score,
        "low": round(row.interval[0], 4),
        "high": round(row.interval[1], 4),
        **{str(reading): score for reading, score in row.scores.items()},
        "precision": row.precision,
        "count": board.count,
        "answered": row.answered,
        "samples": row.samples.most if row.samples else 1,
        "promptTokens": tokens and tokens.prompt,
        "completionTokens": tokens and tokens.completion,
        "secondsPerQuestion": row.usage and row.usage.seconds_per_question,
        "cost": row.cost,
        **{name: summary.get(name) for name in board.grading.csv_fields},
        **row.families,
        **{str(outcome): row.outcomes[outcome] for outcome in LOSSES},
        **_precision_detail(row),
    }


def print_as_csv(board: Leaderboard) -> None:
    if board.part:
        note(part_in_words(board.part))
    for sentence in [*cautions_on(board), *board.notes]:
        note(sentence)
    rows = [_figures(board, row) for row in board.rows]
    print_csv(list(rows[0]), [list(row.values()) for row in rows])
