// `make scorer` writes this file from grammars.py, which is the one to edit.
/* How a sentence gives each sort of value: a sign, a yes or a no, an angle, and a date or an instant. */

import { Grammar } from "../grammar.mjs";
import { Pattern, Rewrite, raw } from "../matching.mjs";
import { DEGREE, MINUTE, SECOND } from "./angles.mjs";
import { CHOICE } from "./choices.mjs";
import { FEW_WORDS, IS, SOFT_WORDS } from "./clauses.mjs";
import { MONTH } from "./dates.mjs";
import { HALF_DAY, UTC, ZONE_ABBREVIATION } from "./instants.mjs";
import { ANY_SIGN } from "./signs.mjs";
import { ANGLE_TOPIC, BODY, BODY_TOPIC, EVENT_TOPIC, SIGN_TOPIC, STATION_TOPIC, YEAR_TOPIC } from "./topics.mjs";
import { ABOUT, END, HEDGE, START, WORD_END } from "./words.mjs";

// A place that is not between two letters.
export const EDGE = "(?:(?<![a-z])|(?![a-z]))";
// The small words and the punctuation that a line may have and still be only an answer.
export const IN_ANY_LINE = raw`${ABOUT}|${HEDGE}|and|to|between|at|on|in|of|the|it|tropical|[ ,.!?;()\[\]/±–-]`;

// How a sign opens, or DEPENDS in its place.
export const SIGN_OPENING = `(?:${ANY_SIGN}|(?:it )?depends)`;
// The verbs of a body that has come into a sign.
export const HAS_ENTERED = "ha(?:d|s|ve) (?:just |already )?(?:entered|(?:cross|mov)ed (?:on )?(?:in)?to)";

// The grammar of a sign.
export const SIGN_GRAMMAR = new Grammar({
  opening: SIGN_OPENING,
  // A line of signs holds only signs and choices.
  lineWords: new Rewrite(
    `${EDGE}(?:${ANY_SIGN}|${CHOICE}|${IN_ANY_LINE})${EDGE}`,
    "",
    {
      takes: { "in leo.": "", "not leo": "not" },
      leaves: ["leopard"],
    },
  ),
  // The sign or the ascendant is said to be something.
  naming: new Pattern(
    `${START}(?:sign|ascendant)${FEW_WORDS}${IS}${SOFT_WORDS}(?=${SIGN_OPENING})`,
    {
      takes: ["its «sign then was probably »leo"],
      leaves: ["the sign after leo"],
    },
  ),
  // A body is said to be in a sign, perhaps at some degree of it.
  placing: new Pattern(
    `${START}(?:${BODY}(?: in|${FEW_WORDS}${IS})|${HAS_ENTERED})`
      + `(?:${SOFT_WORDS}[0-9.°′ ]{2,12})?${SOFT_WORDS}(?=${SIGN_OPENING})`,
    {
      takes: ["«mars was at 3° »leo", "it «had just entered »leo"],
      leaves: ["mars left leo"],
    },
  ),
  topics: [BODY_TOPIC, YEAR_TOPIC, EVENT_TOPIC, MONTH],
});

// The grammar of YES, NO and DEPENDS.
export const CHOICE_GRAMMAR = new Grammar({
  opening: CHOICE,
  // A line of choices holds only those.
  lineWords: new Rewrite(
    `${EDGE}(?:${CHOICE}|${IN_ANY_LINE})${EDGE}`,
    "",
    {
      takes: { "yes!": "", "no idea": "idea" },
      leaves: ["nothing"],
    },
  ),
  // A sentence opens with the answer.
  naming: new Pattern(
    `^(?=${CHOICE}[,.!:–])${SOFT_WORDS}(?=${CHOICE})`,
    {
      takes: ["«»no, it was direct"],
      leaves: ["no station fell then"],
    },
  ),
  // The answer fills a field or a cell that is headed "retrograde".
  placing: new Pattern(
    `retrograde${FEW_WORDS}[:|–]${SOFT_WORDS}(?=${CHOICE})`,
    {
      takes: ["«retrograde that day: »yes"],
      leaves: ["retrograde for no reason"],
    },
  ),
  topics: [BODY_TOPIC, YEAR_TOPIC, EVENT_TOPIC, MONTH],
});

// How an angle opens: with a number that is no year, time or day, or with a sign and then its degrees.
export const ANGLE_OPENING =
  `(?:[+-]?[0-9]{1,3}(?![0-9:]|(?:st|nd|rd|th| ${MONTH})${WORD_END})`
  + `|${ANY_SIGN}${SOFT_WORDS}[0-9]{1,2}(?![0-9:]))`;
// A name for the angle that is asked for.
export const LONGITUDE_NAME = `(?:${START}(?:longitude|lon|lambda|ascendant|asc|rising degree|position)${END}|ℓ)`;
// As few terms of an equation as will do, within one clause.
export const EARLIER_TERMS = "(?:(?:(?!, [a-z]|where|with| and )[^=≈]){0,120}[=≈]){0,4}?";

// The grammar of an angle.
export const ANGLE_GRAMMAR = new Grammar({
  opening: ANGLE_OPENING,
  // A line of angles holds only digits, units, signs and a few labels.
  lineWords: new Rewrite(
    `${EDGE}(?:${ANY_SIGN}|${DEGREE}|${MINUTE}|${SECOND}|[0-9]|retrograde|rx|℞|ecliptic|longitude`
      + `|${IN_ANY_LINE})${EDGE}`,
    "",
    {
      takes: { "about 3°27′ leo": "", "12 days": "days" },
      leaves: ["latitude"],
    },
  ),
  // The longitude is said to be something.
  naming: new Pattern(
    `${LONGITUDE_NAME}(?: of |${FEW_WORDS}${IS}${EARLIER_TERMS})${SOFT_WORDS}(?=${ANGLE_OPENING})`,
    {
      takes: ["a «longitude of »123°", "«ℓ = l + c = »123°"],
      leaves: ["the longitude is for 3 may"],
    },
  ),
  // A body is said to be somewhere.
  placing: new Pattern(
    `${START}${BODY}(?: at| in|${FEW_WORDS}${IS}(?: retrograde| direct)?)${SOFT_WORDS}(?=${ANGLE_OPENING})`,
    {
      takes: ["«mars was retrograde at »123°"],
      leaves: ["mars moved 12°"],
    },
  ),
  topics: [BODY_TOPIC, YEAR_TOPIC, EVENT_TOPIC, MONTH],
});

// The name of a day of the week.
export const WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day";
// How a date or an instant opens: with a number that is no angle, or with a word of the calendar or the clock.
export const TIME_OPENING = `(?:[0-9](?![0-9.]*°)|${MONTH} [0-9]|${WEEKDAY}|noon|midnight)`;
// All that lies between a word for an event and its time.
export const UP_TO_TIME = `${FEW_WORDS}(?:${IS}| on| at| around)${SOFT_WORDS}(?=${TIME_OPENING})`;
// A digit, unless it is in a long number with decimals, such as a Julian date.
export const DIGIT_OF_TIME = raw`[0-9](?![0-9]{2}\.[0-9])`;

// The grammar of a date or an instant.
export const TIME_GRAMMAR = new Grammar({
  opening: TIME_OPENING,
  // A line of times holds only digits, and the words of the calendar, the clock and zones.
  lineWords: new Rewrite(
    `${EDGE}(?:${MONTH}|${WEEKDAY}|${UTC}|${HALF_DAY}|${ZONE_ABBREVIATION}|${DIGIT_OF_TIME}`
      + `|st|nd|rd|th|days?|hours?|min[a-z]*|[:+thms]|${IN_ANY_LINE})${EDGE}`,
    "",
    {
      takes: { "sunday 3rd may 1987 at 14:21 utc": "", "2446919.1": "9" },
      leaves: ["julian"],
    },
  ),
  // The event is said to happen at some time.
  naming: new Pattern(
    `${START}(?:reach|cross|pass|occur|happen|equal|moment|instant)${UP_TO_TIME}`,
    {
      takes: ["it «reaches 123° on »3 may"],
      leaves: ["it crosses at 123°"],
    },
  ),
  // A body, an event or a field is given a time.
  placing: new Pattern(
    `${START}(?:${BODY}|it |event|ingress|station|quarter|time|date|utc|format)${UP_TO_TIME}`,
    {
      takes: ["«mars enters leo on »3 may", "«date: »1987-05-03"],
      leaves: ["born on 3 may"],
    },
  ),
  topics: [BODY_TOPIC, YEAR_TOPIC, EVENT_TOPIC, ANGLE_TOPIC, SIGN_TOPIC, STATION_TOPIC],
  decidingTopics: [ANGLE_TOPIC],
  topicMayFollow: true,
});
