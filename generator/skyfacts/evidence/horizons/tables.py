"""The observer tables in a file that somebody saved from Horizons."""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.base.files import json_value
from skyfacts.base.times import J2000_JD, SECONDS_PER_DAY, UNIX_EPOCH_JD
from skyfacts.base.user_files import LINE_END
from skyfacts.base.zodiac import Body
from skyfacts.evidence.horizons.columns import Observation, TableLayout
from skyfacts.evidence.horizons.header import Header
from skyfacts.evidence.viewpoints import Site
from skyfacts.sky.clock import Floats, tt_days

_OPENING, _CLOSING = "$$SOE", "$$EOE"
_HORIZONS_WROTE_IT = re.compile(r"^\s*(\$\$[SE]OE|Target body name|API SOURCE)", re.MULTILINE)
# Horizons marks where it left rows out, as in ">..... Daylight Cut-off Requested .....<".
_NOTICE = re.compile(r"\s*(>\.\.\..*)?")


class ObserverTable(NamedTuple):
    """One body's positions from one site, in degrees.

    `timestamps` are the table's own dates, and `days` are the same in TT since J2000.
    """

    body: Body
    site: Site
    timestamps: Floats
    days: Floats
    right_ascension: Floats
    declination: Floats

    def only(self, chosen: np.typing.NDArray[np.bool_]) -> "ObserverTable":
        return self._replace(
            timestamps=self.timestamps[chosen],
            days=self.days[chosen],
            right_ascension=self.right_ascension[chosen],
            declination=self.declination[chosen],
        )


def reply_in(text: str) -> str | None:
    """Horizons' own text, out of its JSON envelope if it is in one. None if the file is something else."""
    with suppress(ValueError, RecursionError):
        envelope = json_value(text)
        if isinstance(envelope, dict) and isinstance(envelope.get("result"), str):
            return LINE_END.sub("\n", envelope["result"])
    text = LINE_END.sub("\n", text)
    return text if _HORIZONS_WROTE_IT.search(text) else None


def tables_in(reply: str) -> Iterator[ObserverTable]:
    """Yield each table of a reply. There are several if replies were saved one after another."""
    if _OPENING not in reply:
        raise SkyfactsError(f"it has no rows, which would follow {_OPENING}")
    head, *parts = reply.split(_OPENING)
    line = head.count("\n") + 1
    for part in parts:
        rows, closed, following = part.partition(_CLOSING)
        if not closed:
            raise SkyfactsError(f"it is cut short, with no {_CLOSING}")
        yield _table(head, rows, line)
        head = following
        line += part.count("\n")


def _heading(head: str) -> str:
    """Return the names of the columns, which are the last line before the rows that is not a rule of asterisks."""
    return next((line for line in reversed(head.split("\n")) if line.strip("* \t,")), "")


def _readings(layout: TableLayout, rows: str, first_line: int) -> Iterator[Observation]:
    for number, row in enumerate(rows.split("\n"), start=first_line):
        if _NOTICE.fullmatch(row):
            continue
        try:
            yield layout.read(row)
        except ValueError as error:
            raise SkyfactsError(f"line {number} cannot be read: {quoted(row.strip())}") from error


def _days_since_j2000(timestamps: Floats) -> Floats:
    return timestamps / SECONDS_PER_DAY + (UNIX_EPOCH_JD - J2000_JD)


def _table(head: str, rows: str, first_line: int) -> ObserverTable:
    layout = TableLayout.under(_heading(head))
    header = Header.of(head)
    if layout.whole_minutes and not header.starts_on_a_minute:
        raise SkyfactsError("its dates lack their seconds. Ask for TIME_DIGITS=FRACSEC")
    if layout.julian and header.zone:
        raise SkyfactsError("its Julian dates are in a time zone. Ask for TIME_ZONE=+00:00")
    readings = np.array(list(_readings(layout, rows, first_line))).reshape(-1, len(Observation._fields))
    timestamps, seconds, right_ascension, declination = readings.T
    timestamps = timestamps - header.zone.total_seconds()
    days = _days_since_j2000(timestamps) if header.in_tt else tt_days(timestamps)
    return ObserverTable(
        header.body, header.site, timestamps, days + seconds / SECONDS_PER_DAY, right_ascension, declination
    )
