// `make scorer` writes this file from instants.py, which is the one to edit.
/*
 * The patterns that name an instant: a date, a time of day and a zone.
 *
 * A pattern whose name ends in BEFORE or AFTER is tried on the text on that side of a date or a time.
 */

import { TEXT_END, Pattern, Rewrite, raw } from "../matching.mjs";
import { NUMBER_START } from "./angles.mjs";
import { DATE_MAY_START, DAY, HYPHENATED, MONTH, NOT_A_LATER_PART, NOT_MINUTES_OR_DECIMALS, OF, THE, WHOLE_DATE, YEAR } from "./dates.mjs";
import { JOIN } from "./measures.mjs";
import { ABOUT, END, HEDGE, LINE_END, MAYBE, START, WORD_END } from "./words.mjs";

// A text that is only an instant, in the form that the prompt asks for.
export const BARE_INSTANT = new Pattern(
  `^(?<date>[0-9-]{10}) (?<hour>[0-9]{2}):(?<minute>[0-9]{2}):(?<second>[0-9]{2})${TEXT_END}`,
  {
    takes: ["1987-05-03 14:21:07"],
    leaves: ["1987-05-03 14:21", "1987-05-03 14:21:07 utc"],
  },
);

// ---- Dates ----

// A date as almanacs and Horizons write it: "1987 may 3" or "1987-may-03".
export const YEAR_FIRST = `[0-9]{4}[ -]${MONTH}[ -]${DAY}(?![.:][0-9])`;
// The date of an instant.
export const ANY_DATE = `${WHOLE_DATE}|${YEAR_FIRST}`;

// Every date has four digits together, so a text without them need not be searched.
export const FOUR_DIGITS = new Pattern("[0-9]{4}", { takes: ["may «1987»"], leaves: ["3 may, 14:21"] });

// The year that a prompt asks about.
export const YEAR_ASKED = new Pattern("[12][0-9]{3}", { takes: ["in may «1987»"], leaves: ["at 123.45°"] });

// A day and a month that have no year on either side.
export const YEARLESS_DATE = new Pattern(
  `${START}${NOT_A_LATER_PART}(?<![0-9]{4} )`
    + raw`(?:${DAY}${OF}${MONTH}(?<!\.)|${MONTH} ${THE}${DAY}(?![:.][0-9]))`
    + raw`(?!\.?${YEAR}|\.? [0-9]{1,2},? [0-9]{4})`,
  {
    takes: ["on «3 may».", "«may 3rd» at noon"],
    leaves: ["3 may 1987", "1987 may 3", "may 14:21"],
  },
);

// ---- Times of day ----

// A name for UTC.
export const UTC = `(?:utc|ut1?|gmt|z|zulu|(?:coordinated )?universal time|greenwich mean time)${END}`;
// The words that say which half of the day an hour is in.
export const HALF_DAY = raw`(?:[ap]\.? ?m\.?|noon|midnight|in the (?:morning|afternoon|evening))${WORD_END}`;
// What follows is not an offset: not the 05:00 of "gmt-05:00".
export const NOT_AFTER_ZONE = "(?<![tz][+–-])";
// A time as "14:21" or "14:21:07.5".
export const COLON_TIME = "[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?(?![0-9])";
// A time as "14h 21m 07s".
export const LETTERED_TIME =
  "[0-9]{1,2} ?h ?[0-9]{2}(?![0-9])"
  + raw`(?: ?m(?:in)?${WORD_END}(?: ?[0-9]{1,2}(?:\.[0-9]+)? ?s${WORD_END})?)?`;
// The digits of "2 pm" or "2.21 pm".
export const HALF_DAY_TIME = raw`[0-9]{1,2}(?:\.[0-9]{2})?(?= ?(?:o clock )?${HALF_DAY})`;
// A place where a time is expected: after "at", "about" or "around", or after the last digit of a date.
export const TIME_IS_DUE = "(?:(?<=at )|(?<=[0-9] )|(?<=[0-9], )|(?<=about )|(?<=around ))";
// The digits of "at 1421 utc" or "at 14 utc".
export const UTC_TIME = raw`${TIME_IS_DUE}[0-9]{1,2}(?:\.?[0-9]{2})?(?= ?(?:h |hours )?${UTC})`;
// The digits of "14h utc" or "at 14h".
export const WHOLE_HOUR = `[0-9]{1,2}(?=h ${UTC})|(?:(?<=at )|(?<=around ))[0-9]{1,2}(?=h${END})`;
// Noon or midnight, but not some time before or after it.
export const NAMED_TIME = `(?<!after )(?<!before )(?:noon|midday|midnight)${END}`;
// A time of day, in any of those forms.
export const CLOCK =
  `${NOT_MINUTES_OR_DECIMALS}${NOT_AFTER_ZONE}`
  + `(?:${COLON_TIME}|${LETTERED_TIME}|${HALF_DAY_TIME}|${UTC_TIME}|${WHOLE_HOUR}|${NAMED_TIME})`;

// The numbers within a time that has been found.
export const CLOCK_FIELDS = new Pattern(
  `^(?<hour>[0-9]{1,2}?)(?:[^0-9]*(?<minute>[0-9]{2}))?(?:[^0-9]+(?<second>[0-9.,]+))?[^0-9]*${TEXT_END}`,
  {
    takes: ["14:21:07.5", "14h 21m", "1421"],
    leaves: ["noon"],
  },
);

// ---- Zones ----

// The short name of a zone or a time scale other than UTC. "(est.)" is an estimate.
export const ZONE_ABBREVIATION =
  "(?:[ecmp][sd]?t|a[sd]t|ak[sd]t|h[sd]t|n[sd]t|[cem]es?t|wet|west|bst|ist|jst|kst|msk|hkt|sgt|pkt|npt|ict|pht"
  + "|wib|a[ecw][sd]t|nz[sd]?t|a[ecw]t|idt|irst|myt|wita|cot|pet|clt|vet|sast|eat|wat|cat|brt|art|gst|trt"
  + raw`|lmt|lst|lt|tt|tdt|tdb|tai)${END}(?!\.\))`;
// The next word could be the name of a place, since it is none of the common words that follow a time.
export const MAY_BE_PLACE =
  "(?!(?:the|a|at|in|is|was|on|and|or|of|for|by|as|to|my|this|that|which|when|with|best|exact|approximate"
  + `|estimated|crossing|clock|hour|utc|ut|gmt|universal|greenwich|case|fact|decimal|${MONTH})${END})`;
// "In" has just been taken, and it followed a time and not a date: "14:21 in", but not "1987 in" or "05-03 in".
export const AFTER_TIME_AND_IN = "(?<=in )(?<![0-9]{4} in )(?<!-[0-9]{2} in )";
// A zone other than UTC.
export const OTHER_ZONE =
  `(?:${ZONE_ABBREVIATION}|(?:local|eastern|central|mountain|pacific)${END}`
  // It is named as in "europe/paris".
  + "|(?:africa|america|asia|australia|europe)/"
  // It is named as in "new york time".
  + `|(?:${MAY_BE_PLACE}[a-zé]{2,20} ){1,3}time${END}`
  // It is named as in "14:21 in tokyo".
  + `|${AFTER_TIME_AND_IN}${MAY_BE_PLACE}[a-zé])`;
// The size of an offset, as "5", "05:30", "0530" or "5.5", unless it goes on as a time or a duration.
export const OFFSET_SIZE = raw`[0-9]{1,2}(?::?[0-9]{2}|\.[0-9]{1,2})?(?![0-9]|:[0-9]| ?(?:${HALF_DAY}|min|days?${END}))`;
// What may follow the digits of a time: the half of the day, a word for hours, and an offset.
export const REST_OF_CLOCK =
  `(?:(?: o clock)? ?(?<half>${HALF_DAY}))?(?: ?(?:hours|hrs|h)${END})?`
  + raw`(?<offset>(?: ?\(| )?[+–-]${OFFSET_SIZE})?`;
// An abbreviation that only introduces its offset, as in "est (utc-5)".
export const EXPLAINED_ABBREVIATION = raw`${ZONE_ABBREVIATION} ?(?=\(${UTC}[+–-])`;
// The offset in "utc+2". A dash between spaces may instead open a remark, and a second "utc" makes a range.
export const OFFSET_FROM_UTC = `(?: ?[+–-]| ?[+] | [–-] (?![0-9:]+ [a-z]))${OFFSET_SIZE}(?! ?${UTC})`;
// The zone that may follow a date or a time.
export const ZONE =
  raw`(?: ?,? ?(?:in )?(?:${EXPLAINED_ABBREVIATION})?[(\[]? ?(?:in )?`
  + `(?:(?<utc>${UTC})(?<utc_offset>${OFFSET_FROM_UTC})?|(?<other_zone>${OTHER_ZONE})))?`;

// The sign and the numbers within an offset that has been found.
export const OFFSET_FIELDS = new Pattern(
  raw`(?<sign>[+–-]) ?(?<hours>[0-9]{1,2}?(?:\.[0-9]+)?):?(?<minutes>[0-9]{2})?${TEXT_END}`,
  {
    takes: ["+05:30", "-0500", " («+5.5»"],
    leaves: ["05:30"],
  },
);

// The time is labelled as being in another zone.
export const ZONE_BEFORE = new Pattern(
  `${START}(?:${ZONE_ABBREVIATION}|local time)[ ):]{1,4}(?:${HYPHENATED} )?${TEXT_END}`,
  {
    takes: ["local time: ", "(«jst): 1987-05-03 »"],
    leaves: ["utc: "],
  },
);

// All that follows the time is a word or two that could name a place, and so its zone.
export const PLACE_AFTER = new Pattern(
  raw`^,? \(?${MAY_BE_PLACE}(?!approx|rough|estimate|${MAYBE})[a-zé]{3,20}(?: [a-zé]{3,20})?\)?\.? ?${LINE_END}`,
  {
    takes: [" berlin", " (new york)."],
    leaves: [" (approx.)", " or so"],
  },
);

// ---- Dates and times together ----

// The letter between the date and the time of "1987-05-03t14:21".
export const ISO_SEPARATOR = "t(?<=[0-9]t)";

// A date or a time, with its zone.
export const DATE_OR_CLOCK = new Pattern(
  `(?:${START}${DATE_MAY_START}|${ISO_SEPARATOR})`
    + `(?:(?<date>${ANY_DATE})|(?<clock>${CLOCK})${REST_OF_CLOCK})${ZONE}`,
  {
    takes: [
      "1987-may-03",
      "3«t14:21:07z»",
      "2:21 p.m. est",
      "at «1421 utc+2»",
      "14h 21m 07s",
      "noon tokyo time",
    ],
    leaves: ["1421", "after midnight", "gmt-05:00"],
  },
);

// All that lies between a time and a date that it belongs to.
export const LEADS_TO_DATE = new Pattern(
  `^[ ,)]{0,3}(?:on |of )?(?:[a-z]{3,6}day,? )?(?:the )?${TEXT_END}`,
  {
    takes: [" on sunday, the "],
    leaves: [", and again on "],
  },
);

// These respell a date, and bring together a date and its time that stand on two lines.
export const DATE_SPELLINGS = [
  // The year comes first, with points or with unpadded numbers.
  new Rewrite(
    `${NUMBER_START}(?!${HYPHENATED})`
      + raw`(?<year>[0-9]{4})(?<mark>[.-])(?<month>[0-9]{1,2})\k<mark>(?<day>[0-9]{1,2})(?![0-9])`,
    "$<year>/$<month>/$<day>",
    {
      takes: { "1987-5-3": "1987/5/3", "1987.05.03": "1987/05/03" },
      leaves: ["1987-05-03", "1987-05.03"],
    },
  ),
  // The day comes first, with points.
  new Rewrite(
    raw`${NUMBER_START}(?<day>[0-9]{1,2})\.(?<month>[0-9]{1,2})\.(?<year>[0-9]{4})(?![0-9])`,
    "$<year>/$<month>/$<day>",
    {
      takes: { "3.5.1987": "1987/5/3" },
      leaves: ["3/5/1987"],
    },
  ),
  // A date is followed by a line or a sentence whose only number is a time.
  new Rewrite(
    raw`(?<date>${ANY_DATE})[ ,|]*[.\n]+(?=[^0-9\n.]{0,50}${CLOCK}[^0-9\n]{0,30}${LINE_END})`,
    "$<date> ",
    {
      takes: { "1987-05-03\ntime: 14:21": "1987-05-03 time: 14:21" },
      leaves: ["1987-05-03\n1987-05-04 14:21"],
    },
  ),
  // A time is followed by a line that is labelled as the date.
  new Rewrite(
    raw`(?<end_of_time>:[0-9]{2}[^0-9\n]{0,12})\n(?=date[ a-z()]{0,8}[:|][^:\n]{0,30}${LINE_END})`,
    "$<end_of_time> ",
    {
      takes: { "14:21 utc\ndate: 3 may": "14:21 utc date: 3 may" },
      leaves: ["14:21 utc\nnext: 3 may"],
    },
  ),
];

// ---- Ranges and choices ----

// A lone hour starts a range that the time ends, as in "2 to 3 pm".
export const HOUR_BEFORE = new Pattern(
  `(?<![0-9:.,/–-])[0-9]{1,2}${JOIN}${TEXT_END}`,
  {
    takes: ["from «2 to »"],
    leaves: ["1987-05-03 – ", "14:21 to "],
  },
);

// The time is offered as a second guess.
export const TIME_LINKED_BEFORE = new Pattern(`${START}${HEDGE} ${ABOUT}?${TEXT_END}`, { takes: ["or about "], leaves: ["for "] });

// The time is joined to a later number.
export const TIME_LINKED_AFTER = new Pattern(raw`^\)?${JOIN}${ABOUT}?[0-9]`, { takes: ["« to 1»5:00"], leaves: [" or so"] });

// A second instant is offered without being written out, as in "14:21 or 22".
export const SECOND_GUESS_AFTER = new Pattern(
  raw`^\)?[ ,.;(\[\n]{1,3}${HEDGE} (?:on |in )?(?:the )?`
    + `(?!${ANY_DATE}|${CLOCK})(?:[0-9]|${MONTH}|(?:next|following|previous) day|(?:a )?day )`,
  {
    takes: ["« or 2»2", ", or the next day"],
    leaves: [" or 15:21", " or so"],
  },
);

// A sign that a date has a time of day, in a text where none could be read.
export const UNREAD_TIME = new Pattern(
  raw`morning|afternoon|evening|night|o clock|[0-9]{4}[-0-9]{0,6}(?:\.|,? at |[ t])[0-9]`,
  {
    takes: ["3 may 1987, in the «evening»", "1987-05-03.6"],
    leaves: ["3 may 1987."],
  },
);
