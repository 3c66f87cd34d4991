/* Reading and writing instants. An instant's value is an amount of seconds from the start of the year 1, in UTC. */

import { ONE, amountOf, decimalsText, stepOf } from "./amounts.mjs";
import { isRealDate, isoDate } from "./dates.mjs";
import { endOf, rewrite } from "./matching.mjs";
import { MAX_MENTIONS, Mention, UNCLEAR, textAfter, textBefore } from "./mentions.mjs";
import { TWO_DAYS } from "./patterns/dates.mjs";
import {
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
  YEARLESS_DATE,
  YEAR_ASKED,
  ZONE_BEFORE,
} from "./patterns/instants.mjs";
import { MARGIN_BEFORE } from "./patterns/measures.mjs";
/** @import { Match } from "./matching.mjs" */

const ONE_MINUTE = 60n * ONE;
const ONE_HOUR = 60n * ONE_MINUTE;
const ONE_DAY = 24n * ONE_HOUR;
const LARGEST_OFFSET = 14n * ONE_HOUR;
// The start of the year 1, in the milliseconds that Date counts.
const YEAR_ONE = Date.parse("0001-01-01T00:00:00Z");

/**
 * The numbers of a time of day as they were written, without those that were left off.
 * @typedef {{hour: number, minute?: number, second?: string}} ClockFields
 */

/**
 * A time of day, and the date that it belongs to. Both are matches of `DATE_OR_CLOCK`.
 * @typedef {{clock: Match, date: Match}} DatedClock
 */

/** @type {(date: string) => bigint} */
function midnightOf(date) {
  const milliseconds = Date.parse(`${date}T00:00:00Z`) - YEAR_ONE;
  return BigInt(milliseconds / 1000) * ONE;
}

/**
 * Say whether an instant is in the years 1 to 9999, which an offset or 24:00 can carry it out of.
 * @type {(instant: bigint) => boolean}
 */
function isInCalendar(instant) {
  return instant >= 0n && instant < midnightOf("9999-12-31") + ONE_DAY;
}

/**
 * Write an instant as YYYY-MM-DD HH:MM:SS, with the fraction of a second if it has one.
 * @type {(instant: bigint) => string}
 */
export function instantText(instant) {
  const moment = new Date(YEAR_ONE + Number(instant / ONE) * 1000);
  const [toTheSecond] = moment.toISOString().split(".");
  return toTheSecond.replace("T", " ") + decimalsText(instant);
}

/**
 * Return the time since midnight, if a clock can show it. The second is an amount.
 *
 * 24:00 is the end of the day, and a leap second counts as the first of the next minute.
 * @type {(hour: number, minute: number, second: bigint) => bigint | null}
 */
function timeOfDay(hour, minute, second) {
  const time = BigInt(hour) * ONE_HOUR + BigInt(minute) * ONE_MINUTE + second;
  const isReal = minute < 60 && second < 61n * ONE && (hour < 24 || time === ONE_DAY);
  return isReal ? time : null;
}

/**
 * Return the instant, if the line is only a real date and time.
 * @type {(line: string) => bigint | null}
 */
export function bareInstant(line) {
  const bare = BARE_INSTANT.find(line)?.groups;
  if (!bare || !isRealDate(bare.date)) return null;
  const time = timeOfDay(Number(bare.hour), Number(bare.minute), amountOf(bare.second));
  if (time === null) return null;
  const instant = midnightOf(bare.date) + time;
  return isInCalendar(instant) ? instant : null;
}

/**
 * Respell dates, and put one that has no year in the year that was asked about.
 * @type {(text: string, prompt: string) => string}
 */
export function withPlainDates(text, prompt) {
  const year = YEAR_ASKED.firstText(prompt);
  if (year) text = YEARLESS_DATE.replace(text, (day) => `${day[0]} ${year}`);
  return rewrite(DATE_SPELLINGS, text);
}

/** @type {(clock: Match) => ClockFields} */
function fieldsOf(clock) {
  const fields = CLOCK_FIELDS.find(clock.groups.clock)?.groups;
  if (!fields) return { hour: clock.groups.clock === "midnight" ? 0 : 12 };
  const minute = fields.minute ? Number(fields.minute) : undefined;
  return { hour: Number(fields.hour), minute, second: fields.second };
}

/** @type {(fields: ClockFields) => bigint} */
function stepOfClock(fields) {
  if (fields.second !== undefined) return stepOf(fields.second);
  return fields.minute === undefined ? ONE_HOUR : ONE_MINUTE;
}

/**
 * Put an hour on the 24-hour clock, given any words for its half of the day.
 * @type {(hour: number, half: string | undefined) => number | null}
 */
function hourOfDay(hour, half) {
  if (!half) return hour;
  if (half.startsWith("p") || half.endsWith("noon") || half.endsWith("evening")) {
    return hour < 12 ? hour + 12 : hour;
  }
  return hour <= 12 ? hour % 12 : null;
}

/**
 * Return how far the zone of a date or a time is ahead of UTC, or null if no zone could be.
 * @type {(zoned: Match) => bigint | null}
 */
function offsetOf(zoned) {
  const fields = OFFSET_FIELDS.find(zoned.groups.offset ?? zoned.groups.utc_offset ?? "+0")?.groups;
  if (!fields) return null;
  const minutes = BigInt(fields.minutes ?? 0);
  const size = amountOf(fields.hours) * 3600n + minutes * ONE_MINUTE;
  if (minutes >= 60n || size > LARGEST_OFFSET) return null;
  return fields.sign === "+" ? size : -size;
}

/**
 * Return the one of the two whose zone counts. A time with no zone of its own takes that of its date.
 * @type {(dated: DatedClock) => Match}
 */
function withTheZone({ clock, date }) {
  return clock.groups.offset || clock.groups.utc || clock.groups.other_zone ? clock : date;
}

/**
 * Say whether a time is in a zone that is only named, so that it cannot be put into UTC.
 * @type {(dated: DatedClock) => boolean}
 */
function isInOtherZone(dated) {
  const zone = withTheZone(dated).groups;
  if (zone.offset || zone.utc) return false;
  const isBesideAPlace = ZONE_BEFORE.find(textBefore(dated.clock)) || PLACE_AFTER.find(textAfter(dated.clock));
  return Boolean(zone.other_zone || isBesideAPlace);
}

/**
 * Say whether what looks like a time's offset is the end of a range.
 *
 * "09:00-11:00" and "09:00-05:00 UTC" are ranges. "09:00-05:00", "09:00:00-11:00" and "T09:00-11:00" are not.
 * @type {(clock: Match, fields: ClockFields, offset: bigint) => boolean}
 */
function offsetIsRange(clock, fields, offset) {
  const written = clock.groups.offset ?? "";
  if (!written.startsWith("-") && !written.startsWith("–")) return false;
  const couldBeLaterTime = -offset >= BigInt(fields.hour) * ONE_HOUR;
  const isIso = fields.second !== undefined || clock[0].startsWith("t");
  return Boolean(clock.groups.utc) || (couldBeLaterTime && !isIso);
}

/**
 * Read a time of day whole, with its date and its offset.
 * @type {(dated: DatedClock) => Mention}
 */
function mentionOfClock(dated) {
  const { clock, date } = dated;
  const before = textBefore(clock);
  const after = textAfter(clock);
  if (HOUR_BEFORE.find(before) || SECOND_GUESS_AFTER.find(after)) return UNCLEAR;

  const fields = fieldsOf(clock);
  const hour = hourOfDay(fields.hour, clock.groups.half);
  const offset = offsetOf(withTheZone(dated));
  if (hour === null || offset === null || offsetIsRange(clock, fields, offset)) return UNCLEAR;
  const time = timeOfDay(hour, fields.minute ?? 0, amountOf(fields.second ?? "0"));
  if (time === null) return UNCLEAR;

  const instant = midnightOf(isoDate(date.groups.date)) + time - offset;
  const isLinked = Boolean(TIME_LINKED_AFTER.find(after) || TIME_LINKED_BEFORE.find(before));
  return new Mention(instant, stepOfClock(fields), { isLinked });
}

/**
 * Say whether a time is a length of time, as in "give or take 1:30".
 * @type {(clock: Match) => boolean}
 */
function isMargin(clock) {
  return !clock.groups.utc && !clock.groups.half && Boolean(MARGIN_BEFORE.find(textBefore(clock)));
}

/** @type {(clock: Match, following: Match) => boolean} */
function leadsToDate(clock, following) {
  const between = clock.input.slice(endOf(clock), following.index);
  return Boolean(following.groups.date && LEADS_TO_DATE.find(between));
}

/**
 * Give each time the date that it leads to, or else the last before it, or else the first of all.
 * @type {(found: Match[], firstDate: Match) => DatedClock[]}
 */
function datedClocks(found, firstDate) {
  const dated = [];
  let lastDate = firstDate;
  for (const [place, each] of found.entries()) {
    if (each.groups.date) {
      lastDate = each;
    } else if (!isMargin(each)) {
      const isBeforeDate = place + 1 < found.length && leadsToDate(each, found[place + 1]);
      dated.push({ clock: each, date: isBeforeDate ? found[place + 1] : lastDate });
    }
  }
  return dated;
}

/**
 * Return the instants of some times. One in another zone may restate one in UTC, but cannot stand alone.
 * @type {(clocks: DatedClock[]) => Mention[]}
 */
function timedInstants(clocks) {
  /** @type {Mention[]} */
  const inUtc = [];
  const guessesElsewhere = [];
  for (const dated of clocks) {
    const mention = mentionOfClock(dated);
    if (mention === UNCLEAR) return [UNCLEAR];
    if (!isInOtherZone(dated)) {
      inUtc.push(mention);
    } else if (mention.isLinked) {
      guessesElsewhere.push(mention);
    }
  }
  if (inUtc.length === 0 || !inUtc.every((each) => isInCalendar(each.value))) return [UNCLEAR];
  // Zones are whole half hours apart, so a guess that differs by anything else is a second instant.
  if (guessesElsewhere.some((guess) => BigInt(guess.value - inUtc[0].value) % (30n * ONE_MINUTE))) return [UNCLEAR];
  return inUtc;
}

/**
 * Take a date that has no time as noon, unless it is in another zone or has a second guess.
 * @type {(date: Match) => Mention}
 */
function noonOf(date) {
  if (date.groups.other_zone || date.groups.utc_offset || SECOND_GUESS_AFTER.find(textAfter(date))) return UNCLEAR;
  return new Mention(midnightOf(isoDate(date.groups.date)) + ONE_DAY / 2n, ONE_DAY);
}

/**
 * Return each instant that a plain text names.
 * @type {(text: string) => Mention[]}
 */
export function instantsIn(text) {
  if (!FOUR_DIGITS.find(text)) return [];
  const found = DATE_OR_CLOCK.findAll(text, MAX_MENTIONS + 1);
  const dates = found.filter((each) => each.groups.date);
  if (dates.length === 0) return [];
  const days = new Set(dates.map((date) => isoDate(date.groups.date)));
  if (found.length > MAX_MENTIONS || ![...days].every(isRealDate) || TWO_DAYS.find(text)) return [UNCLEAR];

  const clocks = datedClocks(found, dates[0]);
  if (clocks.length === 0) return UNREAD_TIME.find(text) ? [UNCLEAR] : dates.map(noonOf);
  // A date with no time may repeat the date of a time. Any other is a second answer.
  const timedDays = new Set(clocks.map((dated) => isoDate(dated.date.groups.date)));
  return timedDays.size === days.size ? timedInstants(clocks) : [UNCLEAR];
}
