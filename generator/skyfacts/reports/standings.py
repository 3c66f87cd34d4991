"""A leaderboard in words and cells, the same at a terminal, in Markdown and on a page."""

from collections.abc import Callable, Iterator
from functools import partial

from skyfacts.formats.leaderboards import Leaderboard, Standing
from skyfacts.formats.measures import baselines_in_words, part_in_words, unfinished_in_words
from skyfacts.formats.precision import PRECISION_RULE, precision_cell, precision_grounds, precision_in_words
from skyfacts.formats.reports import Outcome
from skyfacts.reports.costs import money

_RANK_RULE = (
    "A rank is 1 + the number of entries that are surely better (a paired test with Holm's correction has "
    "p < 0.05, and the gap's interval excludes zero), so a gap that could be chance is a tie."
)
# The ways to lose a reply without being wrong, each with its column's heading.
LOSSES = {Outcome.CUT_OFF: "cut off", Outcome.REFUSED: "refused", Outcome.ERRORED: "errored"}
# A cell, or None where the entry has no such figure.
_Column = Callable[[Standing], str | None]


def title_of(board: Leaderboard) -> str:
    return f"{board.benchmark.title}: {board.count} questions, {board.grading.title(board.reading)}"


def cautions_on(board: Leaderboard) -> Iterator[str]:
    """Say which entries lost points for want of a whole reply, and so may rank below their due."""
    for row in board.rows:
        if row.unfinished:
            yield f"{row.name}: the run {unfinished_in_words(row.unfinished)}"
        losses = [f"{row.outcomes[each]:,} {name}" for each, name in LOSSES.items() if row.outcomes[each]]
        if losses:
            replies = sum(row.outcomes.values())
            advice = " A higher token limit may raise its score." if row.outcomes[Outcome.CUT_OFF] else ""
            yield f"{row.name}: {', '.join(losses)} of {replies:,} replies, and each scores zero.{advice}"


def _how_points_are_earned(board: Leaderboard) -> Iterator[str]:
    # The page of a single entry has led with the scale.
    if board.grading.scale and board.pairs:
        yield board.grading.scale
    if board.grading.rule:
        yield board.grading.rule


def remarks_on(board: Leaderboard) -> Iterator[str]:
    yield from cautions_on(board)
    if board.part:
        yield part_in_words(board.part)
    if board.baselines:
        yield baselines_in_words(board.baselines)
    if board.pairs:
        yield _RANK_RULE
    yield from _how_points_are_earned(board)
    if board.rungs:
        yield PRECISION_RULE
        for row in board.rows:
            if precision_grounds(row):
                yield f"{row.name}: {precision_in_words(row, board.part)}."
    if any(row.usage for row in board.rows):
        yield "Tokens and seconds are the means for one reply."
    if any(row.cost is not None for row in board.rows):
        yield "The cost is that of asking every question once."
    yield f"Final answers are by scorer {board.scorer}."
    yield from board.notes


def _samples(row: Standing) -> str | None:
    return "–".join(map(str, sorted({row.samples.fewest, row.samples.most}))) if row.samples else None


def _tokens(row: Standing) -> str | None:
    if not (row.usage and (tokens := row.usage.tokens)):
        return None
    return f"{tokens.prompt_per_question:,.0f} / {tokens.completion_per_question:,.0f}"


def _seconds(row: Standing) -> str | None:
    seconds = row.usage.seconds_per_question if row.usage else None
    return None if seconds is None else f"{seconds:,.2f}"


def _cost(row: Standing) -> str | None:
    return None if row.cost is None else money(row.cost)


def _count_of(outcome: Outcome, row: Standing) -> str | None:
    return f"{row.outcomes[outcome]:,}" if row.outcomes[outcome] else None


def _summary_cell(heading: str, row: Standing) -> str:
    return row.summary_cells[heading]


def _interval(row: Standing) -> str:
    low, high = (100 * end for end in row.interval)
    # A dash between the ends would be lost beside a minus sign.
    return f"{low:.1f} to {high:.1f}" if low < 0 else f"{low:.1f}–{high:.1f}"


def _columns(board: Leaderboard) -> dict[str, _Column]:
    return {
        "rank": lambda row: str(row.rank) if board.pairs else None,
        "name": lambda row: row.name,
        "score": lambda row: f"{row.score:.1%}",
        "95% CI": _interval,
        "verdict": lambda row: row.verdict.name if row.verdict else None,
        "precision": lambda row: precision_cell(row) if board.rungs else None,
        **{heading: partial(_summary_cell, heading) for heading in board.grading.headings},
        **{name: partial(_count_of, outcome) for outcome, name in LOSSES.items()},
        "no reply": partial(_count_of, Outcome.MISSING),
        "samples": _samples,
        "tokens in / out": _tokens,
        "seconds": _seconds,
        "cost": _cost,
    }


def cells_of(board: Leaderboard) -> tuple[list[str], list[list[str]]]:
    """Return the heading and the rows, without any column that no entry has a figure for."""
    known = {name: cell for name, cell in _columns(board).items() if any(map(cell, board.rows))}
    return list(known), [[cell(row) or "-" for cell in known.values()] for row in board.rows]
