"""Reading dates. A date's value is its text as YYYY-MM-DD."""

from __future__ import annotations

import datetime

from skyfacts.scorer.mentions import UNCLEAR, Mention, only_one
from skyfacts.scorer.patterns.dates import BARE_DATE, DATE_AHEAD, DATE_FIELD, SHORT_MONTHS, TWO_DAYS

MONTHS = SHORT_MONTHS.split("|")


def is_real_date(text: str) -> bool:
    """Say whether a text is YYYY-MM-DD, and there is such a day."""
    if not BARE_DATE.find(text):
        return False
    try:
        datetime.date.fromisoformat(text)
    except ValueError:
        return False
    return True


def iso_date(written: str) -> str:
    """Put a date that a pattern has found as YYYY-MM-DD, whether or not there is such a day."""
    fields = DATE_FIELD.all_texts(written)
    year = next(field for field in fields if len(field) == 4)
    month, day = (field for field in fields if len(field) < 4)
    # Only a month that is given by its name may come after its day.
    if day in MONTHS:
        month, day = day, month
    if month in MONTHS:
        month = str(MONTHS.index(month) + 1)
    return f"{year}-{month.zfill(2)}-{day.zfill(2)}"


def named_date(text: str) -> Mention | None:
    """Return the date that a plain text names."""
    spellings = set(DATE_AHEAD.all_texts(text, "date"))
    dates = {iso_date(written) for written in spellings}
    if len(dates) == 1 and (not is_real_date(min(dates)) or TWO_DAYS.find(text)):
        return UNCLEAR
    return only_one(dates)
