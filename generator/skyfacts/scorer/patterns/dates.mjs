// `make scorer` writes this file from dates.py, which is the one to edit.
/* The patterns that name a date. */

import { TEXT_END, Pattern, raw } from "../matching.mjs";
import { COMMA, END, GAP, START } from "./words.mjs";

// A date in the form that the prompt asks for, whether or not there is such a day.
export const BARE_DATE = new Pattern(
  `^[0-9]{4}-[0-9]{2}-[0-9]{2}${TEXT_END}`,
  {
    takes: ["2023-03-07"],
    leaves: ["2023-3-7", "on 2023-03-07"],
  },
);

// The first three letters of each month, as alternatives.
export const SHORT_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";
// This only saves time: every month begins with one of these letters.
export const MONTH_MAY_START = "(?=[adfjmnos])";
// This only saves time: every date and time begins with a digit or with one of those letters.
export const DATE_MAY_START = "(?=[0-9adfjmnos])";

// The name of a month, whole or short.
export const MONTH = new Pattern(
  `${MONTH_MAY_START}(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?`
    + raw`|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)${END}\.?`,
  {
    takes: ["march", "sept."],
    leaves: ["mars", "decimal"],
  },
);

// A day of the month, as "7" or "21st".
export const DAY = `[0-9][0-9]?(?:st|nd|rd|th|)${END}`;
// The word that may come before a day.
export const THE = `(?:the${GAP}|)`;
// What comes between a day and its month.
export const OF = `${GAP}(?:of${GAP}|)`;
// The year that ends a written date. It is never the start of a numeric one.
export const YEAR = `(?:${COMMA}|${OF})[0-9]{4}(?![0-9]|[-–/][0-9]{1,2}[-–/][0-9])`;
// What follows is not the minutes of a time or the decimals of a number: not the 21 of "14:21" or "14.21".
export const NOT_MINUTES_OR_DECIMALS = "(?<![0-9][:.])";
// What follows is not a later part of any number, date or range: not the 21 of "05-21" or "5/21" either.
export const NOT_A_LATER_PART = "(?<![0-9][:./–-])";

// A date as "7 march 2023".
export const DAY_FIRST = `${NOT_MINUTES_OR_DECIMALS}${DAY}${OF}${MONTH}${YEAR}`;
// A date as "march 7, 2023".
export const MONTH_FIRST = `${MONTH}${GAP}${THE}${DAY}${YEAR}`;
// A date with its month in words.
export const WRITTEN = `(?:${DAY_FIRST}|${MONTH_FIRST})`;
// A date as "2023-03-07".
export const HYPHENATED = "[0-9]{4}[-–][0-9]{2}[-–][0-9]{2}(?![0-9])";
// A date as "2023/3/7".
export const SLASHED = "[0-9]{4}/[0-9]{1,2}/[0-9]{1,2}(?![0-9])";
// A date in any of those forms.
export const WHOLE_DATE = `${HYPHENATED}|${SLASHED}|${WRITTEN}`;

// A date. It takes one character and looks ahead for the rest, so that dates which overlap are all found.
export const DATE_AHEAD = new Pattern(
  `${START}${DATE_MAY_START}(?=(?<date>${WHOLE_DATE}))[0-9a-z]`,
  {
    takes: ["on «7»th of march 2023", "«m»arch 7, 2023", "«2»023/3/7"],
    leaves: ["03/07/2023", "7 march"],
  },
);

// The year, the month or the day, within a date that has been found.
export const DATE_FIELD = new Pattern(`[0-9]+|${SHORT_MONTHS}`, { takes: ["«21»st", "«mar»ch"], leaves: ["of the"] });

// What joins two days of a range or a choice.
export const DAY_LINK = `(?: ?[-–/&] ?|(?: ?,|)${GAP}(?:or|and|to|through)${GAP})${THE}`;
// What follows is not the hours of an offset: not the 5 of "utc-5".
export const NOT_AN_OFFSET = "(?<!utc[+–-])(?<!gmt[+–-])";
// The number before this place does not go on as a time, another date, an angle or a count.
export const NOT_ANOTHER_QUANTITY =
  "(?![:.][0-9]|/[0-9]{1,2}/[0-9]{4}| ?[°%]"
  + raw`| (?:[ap]\.?m|utc?|gmt|h|hours?|minutes?|days?|degrees?)${END})`;
// This only saves time, in a flood of numbers: a day is never far from its month.
export const MONTH_IS_NEAR = `(?![0-9][0-9]?${GAP}[0-9]|[0-9][0-9]?[ &/–-][0-9 &/–-]{18})`;
// A second day before a date, as "18 or 19 march 2041".
export const DAY_BEFORE_DATE = `${NOT_A_LATER_PART}${NOT_AN_OFFSET}${DAY}(?:${OF}${MONTH}|[-–/]${DAY}|)${DAY_LINK}${WRITTEN}`;
// A second day inside a date, as "may 11–12, 2035".
export const DAY_INSIDE_DATE = `${MONTH}${GAP}${THE}${DAY}(?:${COMMA}${DAY}|)${DAY_LINK}${DAY}(?:${DAY_LINK}${DAY}|)${YEAR}`;
// A second day after a date, as "1978-04-11/12".
export const DAY_AFTER_DATE = `(?:${WHOLE_DATE})${DAY_LINK}(?!${WRITTEN})(?:${MONTH}${GAP}|)${DAY}${NOT_ANOTHER_QUANTITY}`;

// A date with a second day, which borrows its month or its year.
export const TWO_DAYS = new Pattern(
  `${START}${DATE_MAY_START}${MONTH_IS_NEAR}(?:${DAY_BEFORE_DATE}|${DAY_INSIDE_DATE}|${DAY_AFTER_DATE})`,
  {
    takes: ["18 or 19 march 2041", "may 11–12, 2035", "1978-04-11/12"],
    leaves: ["19 march 2041", "1978-04-11 – 12:30", "utc-5 – 19 march 2041"],
  },
);
