"""Respelling the many ways to write an error bar or an interval, so that each has a "±"."""

from __future__ import annotations

import re

from skyfacts.scorer.amounts import ONE, amount_of
from skyfacts.scorer.angles import angle_between
from skyfacts.scorer.error_bars import Estimate, estimate_text
from skyfacts.scorer.matching import rewrite
from skyfacts.scorer.patterns.bar_spellings import (
    ASKED_LEVEL,
    BAR_HEADING,
    BAR_SPELLINGS,
    INTERVAL,
    TABLE_WITH_BARS,
)

# "[272.5, 0.05]" is more likely an estimate and its bar than an interval. So a pair whose last number is under
# one degree is an interval only if it rises, or if it starts no further than this before 0°.
LONGEST_RUN_TO_ZERO = 30 * ONE


def _with_labelled_cells(table: re.Match[str]) -> str:
    """Put the heading of a table's column of bars into each of its cells, with any unit that it names."""
    headings = table["headings"].split("|")
    lines = [table["headings"]]
    for row in table["rows"].split("\n")[1:]:
        cells = row.split("|")
        for place, heading in enumerate(headings[: len(cells)]):
            if BAR_HEADING.find(heading):
                cells[place] = f" {heading.strip(' ')} {cells[place].strip(' ')} "
        lines.append("|".join(cells))
    return "\n" + "\n".join(lines)


def _end_of_interval(sign: str, digits: str) -> int:
    return -amount_of(digits) if sign == "-" else amount_of(digits)


def _as_middle_and_bar(interval: re.Match[str]) -> str:
    """Respell an interval. Ends that rise are read as they are written, and ends that fall go the shorter way."""
    first = _end_of_interval(interval["first_sign"], interval["first"])
    last = _end_of_interval(interval["last_sign"], interval["last"])
    run = last - first if last >= first else angle_between(last, first)
    if last < min(first, ONE) and abs(run) > LONGEST_RUN_TO_ZERO:
        return interval[0]
    half = abs(run) // 2
    return estimate_text(Estimate(first - half if run < 0 else first + half, half))


def with_plain_bars(text: str) -> str:
    """Respell each error bar and each interval with "±"."""
    # Every level of confidence has one of these, and most replies are spared the search.
    if "%" in text or "confidence" in text:
        text = rewrite(ASKED_LEVEL, text)
    if "|" in text:
        text = TABLE_WITH_BARS.replace(text, _with_labelled_cells)
    return INTERVAL.replace(rewrite(BAR_SPELLINGS, text), _as_middle_and_bar)
