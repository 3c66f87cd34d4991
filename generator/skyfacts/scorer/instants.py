"""Reading and writing instants. An instant's value is an amount of seconds from the start of the year 1, in UTC."""

from __future__ import annotations

import datetime
import re
from itertools import islice
from typing import NamedTuple

from skyfacts.scorer.amounts import ONE, amount_of, decimals_text, step_of
from skyfacts.scorer.dates import is_real_date, iso_date
from skyfacts.scorer.matching import rewrite
from skyfacts.scorer.mentions import MAX_MENTIONS, UNCLEAR, Mention, text_after, text_before
from skyfacts.scorer.patterns.dates import TWO_DAYS
from skyfacts.scorer.patterns.instants import (
    BARE_INSTANT,
    CLOCK_FIELDS,
    DATE_OR_CLOCK,
    DATE_SPELLINGS,
    FOUR_DIGITS,
    HOUR_BEFORE,
    LEADS_TO_DATE,
    OFFSET_FIELDS,
    PLACE_AFTER,
    SECOND_GUESS_AFTER,
    TIME_LINKED_AFTER,
    TIME_LINKED_BEFORE,
    UNREAD_TIME,
    YEAR_ASKED,
    YEARLESS_DATE,
    ZONE_BEFORE,
)
from skyfacts.scorer.patterns.measures import MARGIN_BEFORE

ONE_MINUTE = 60 * ONE
ONE_HOUR = 60 * ONE_MINUTE
ONE_DAY = 24 * ONE_HOUR
LARGEST_OFFSET = 14 * ONE_HOUR


class ClockFields(NamedTuple):
    """The numbers of a time of day as they were written, with None for those that were left off."""

    hour: int
    minute: int | None = None
    second: str | None = None


class DatedClock(NamedTuple):
    """A time of day, and the date that it belongs to. Both are matches of `DATE_OR_CLOCK`."""

    clock: re.Match[str]
    date: re.Match[str]


def _midnight_of(date: str) -> int:
    return (datetime.date.fromisoformat(date).toordinal() - 1) * ONE_DAY


def _is_in_calendar(instant: int) -> bool:
    """Say whether an instant is in the years 1 to 9999, which an offset or 24:00 can carry it out of."""
    return 0 <= instant < _midnight_of("9999-12-31") + ONE_DAY


def instant_text(instant: int) -> str:
    """Write an instant as YYYY-MM-DD HH:MM:SS, with the fraction of a second if it has one."""
    moment = datetime.datetime.min + datetime.timedelta(seconds=instant // ONE)
    return moment.isoformat(" ") + decimals_text(instant)


def _time_of_day(hour: int, minute: int, second: int) -> int | None:
    """Return the time since midnight, if a clock can show it. The second is an amount.

    24:00 is the end of the day, and a leap second counts as the first of the next minute.
    """
    time = hour * ONE_HOUR + minute * ONE_MINUTE + second
    is_real = minute < 60 and second < 61 * ONE and (hour < 24 or time == ONE_DAY)
    return time if is_real else None


def bare_instant(line: str) -> int | None:
    """Return the instant, if the line is only a real date and time."""
    bare = BARE_INSTANT.find(line)
    if not bare or not is_real_date(bare["date"]):
        return None
    time = _time_of_day(int(bare["hour"]), int(bare["minute"]), amount_of(bare["second"]))
    if time is None:
        return None
    instant = _midnight_of(bare["date"]) + time
    return instant if _is_in_calendar(instant) else None


def with_plain_dates(text: str, prompt: str) -> str:
    """Respell dates, and put one that has no year in the year that was asked about."""
    if year := YEAR_ASKED.first_text(prompt):
        text = YEARLESS_DATE.replace(text, lambda day: f"{day[0]} {year}")
    return rewrite(DATE_SPELLINGS, text)


def _fields_of(clock: re.Match[str]) -> ClockFields:
    fields = CLOCK_FIELDS.find(clock["clock"])
    if not fields:
        return ClockFields(0 if clock["clock"] == "midnight" else 12)
    minute = int(fields["minute"]) if fields["minute"] else None
    return ClockFields(int(fields["hour"]), minute, fields["second"])


def _step_of_clock(fields: ClockFields) -> int:
    if fields.second is not None:
        return step_of(fields.second)
    return ONE_HOUR if fields.minute is None else ONE_MINUTE


def _hour_of_day(hour: int, half: str | None) -> int | None:
    """Put an hour on the 24-hour clock, given any words for its half of the day."""
    if not half:
        return hour
    if half.startswith("p") or half.endswith(("noon", "evening")):
        return hour + 12 if hour < 12 else hour
    return hour % 12 if hour <= 12 else None


def _offset_of(zoned: re.Match[str]) -> int | None:
    """Return how far the zone of a date or a time is ahead of UTC, or None if no zone could be."""
    fields = OFFSET_FIELDS.find(zoned["offset"] or zoned["utc_offset"] or "+0")
    if not fields:
        return None
    minutes = int(fields["minutes"] or 0)
    size = amount_of(fields["hours"]) * 3600 + minutes * ONE_MINUTE
    if minutes >= 60 or size > LARGEST_OFFSET:
        return None
    return size if fields["sign"] == "+" else -size


def _with_the_zone(dated: DatedClock) -> re.Match[str]:
    """Return the one of the two whose zone counts. A time with no zone of its own takes that of its date."""
    clock = dated.clock
    return clock if clock["offset"] or clock["utc"] or clock["other_zone"] else dated.date


def _is_in_other_zone(dated: DatedClock) -> bool:
    """Say whether a time is in a zone that is only named, so that it cannot be put into UTC."""
    zoned = _with_the_zone(dated)
    if zoned["offset"] or zoned["utc"]:
        return False
    is_beside_a_place = ZONE_BEFORE.find(text_before(dated.clock)) or PLACE_AFTER.find(
        text_after(dated.clock)
    )
    return bool(zoned["other_zone"] or is_beside_a_place)


def _offset_is_range(clock: re.Match[str], fields: ClockFields, offset: int) -> bool:
    """Say whether what looks like a time's offset is the end of a range.

    "09:00-11:00" and "09:00-05:00 UTC" are ranges. "09:00-05:00", "09:00:00-11:00" and "T09:00-11:00" are not.
    """
    if not (clock["offset"] or "").startswith(("-", "–")):
        return False
    could_be_later_time = -offset >= fields.hour * ONE_HOUR
    is_iso = fields.second is not None or clock[0].startswith("t")
    return bool(clock["utc"]) or (could_be_later_time and not is_iso)


def _mention_of_clock(dated: DatedClock) -> Mention:
    """Read a time of day whole, with its date and its offset."""
    clock = dated.clock
    before = text_before(clock)
    after = text_after(clock)
    if HOUR_BEFORE.find(before) or SECOND_GUESS_AFTER.find(after):
        return UNCLEAR

    fields = _fields_of(clock)
    hour = _hour_of_day(fields.hour, clock["half"])
    offset = _offset_of(_with_the_zone(dated))
    if hour is None or offset is None or _offset_is_range(clock, fields, offset):
        return UNCLEAR
    time = _time_of_day(hour, fields.minute or 0, amount_of(fields.second or "0"))
    if time is None:
        return UNCLEAR

    instant = _midnight_of(iso_date(dated.date["date"])) + time - offset
    is_linked = bool(TIME_LINKED_AFTER.find(after) or TIME_LINKED_BEFORE.find(before))
    return Mention(instant, _step_of_clock(fields), is_linked=is_linked)


def _is_margin(clock: re.Match[str]) -> bool:
    """Say whether a time is a length of time, as in "give or take 1:30"."""
    return not clock["utc"] and not clock["half"] and bool(MARGIN_BEFORE.find(text_before(clock)))


def _leads_to_date(clock: re.Match[str], following: re.Match[str]) -> bool:
    between = clock.string[clock.end() : following.start()]
    return bool(following["date"] and LEADS_TO_DATE.find(between))


def _dated_clocks(found: list[re.Match[str]], first_date: re.Match[str]) -> list[DatedClock]:
    """Give each time the date that it leads to, or else the last before it, or else the first of all."""
    dated = []
    last_date = first_date
    for place, each in enumerate(found):
        if each["date"]:
            last_date = each
        elif not _is_margin(each):
            is_before_date = place + 1 < len(found) and _leads_to_date(each, found[place + 1])
            dated.append(DatedClock(each, found[place + 1] if is_before_date else last_date))
    return dated


def _timed_instants(clocks: list[DatedClock]) -> list[Mention]:
    """Return the instants of some times. One in another zone may restate one in UTC, but cannot stand alone."""
    in_utc = []
    guesses_elsewhere = []
    for dated in clocks:
        mention = _mention_of_clock(dated)
        if mention is UNCLEAR:
            return [UNCLEAR]
        if not _is_in_other_zone(dated):
            in_utc.append(mention)
        elif mention.is_linked:
            guesses_elsewhere.append(mention)
    if not in_utc or not all(_is_in_calendar(each.value) for each in in_utc):
        return [UNCLEAR]
    # Zones are whole half hours apart, so a guess that differs by anything else is a second instant.
    if any((guess.value - in_utc[0].value) % (30 * ONE_MINUTE) for guess in guesses_elsewhere):
        return [UNCLEAR]
    return in_utc


def _noon_of(date: re.Match[str]) -> Mention:
    """Take a date that has no time as noon, unless it is in another zone or has a second guess."""
    if date["other_zone"] or date["utc_offset"] or SECOND_GUESS_AFTER.find(text_after(date)):
        return UNCLEAR
    return Mention(_midnight_of(iso_date(date["date"])) + ONE_DAY // 2, ONE_DAY)


def instants_in(text: str) -> list[Mention]:
    """Return each instant that a plain text names."""
    if not FOUR_DIGITS.find(text):
        return []
    found = list(islice(DATE_OR_CLOCK.find_all(text), MAX_MENTIONS + 1))
    dates = [each for each in found if each["date"]]
    if not dates:
        return []
    days = {iso_date(date["date"]) for date in dates}
    if len(found) > MAX_MENTIONS or not all(map(is_real_date, days)) or TWO_DAYS.find(text):
        return [UNCLEAR]

    clocks = _dated_clocks(found, dates[0])
    if not clocks:
        return [UNCLEAR] if UNREAD_TIME.find(text) else [_noon_of(date) for date in dates]
    # A date with no time may repeat the date of a time. Any other is a second answer.
    timed_days = {iso_date(dated.date["date"]) for dated in clocks}
    return _timed_instants(clocks) if timed_days == days else [UNCLEAR]
