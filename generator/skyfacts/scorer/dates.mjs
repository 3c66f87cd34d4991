/* Reading dates. A date's value is its text as YYYY-MM-DD. */

import { UNCLEAR, onlyOne } from "./mentions.mjs";
import { BARE_DATE, DATE_AHEAD, DATE_FIELD, SHORT_MONTHS, TWO_DAYS } from "./patterns/dates.mjs";
/** @import { Mention } from "./mentions.mjs" */

const MONTHS = SHORT_MONTHS.split("|");

/**
 * Say whether a text is YYYY-MM-DD, and there is such a day.
 * @type {(text: string) => boolean}
 */
export function isRealDate(text) {
  if (!BARE_DATE.find(text)) return false;
  const [year, month, day] = text.split("-").map(Number);
  const isLeapYear = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const lengths = [31, isLeapYear ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
  return year >= 1 && month >= 1 && month <= 12 && day >= 1 && day <= lengths[month - 1];
}

/**
 * Put a date that a pattern has found as YYYY-MM-DD, whether or not there is such a day.
 * @type {(written: string) => string}
 */
export function isoDate(written) {
  const fields = DATE_FIELD.allTexts(written);
  const year = fields.find((field) => field.length === 4);
  let [month, day] = fields.filter((field) => field.length < 4);
  // Only a month that is given by its name may come after its day.
  if (MONTHS.includes(day)) [month, day] = [day, month];
  if (MONTHS.includes(month)) month = String(MONTHS.indexOf(month) + 1);
  return `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
}

/**
 * Return the date that a plain text names.
 * @type {(text: string) => Mention | null}
 */
export function namedDate(text) {
  const spellings = new Set(DATE_AHEAD.allTexts(text, "date"));
  const dates = new Set(Array.from(spellings, isoDate));
  const [date] = dates;
  if (dates.size === 1 && (!isRealDate(date) || TWO_DAYS.find(text))) return UNCLEAR;
  return onlyOne(dates);
}
