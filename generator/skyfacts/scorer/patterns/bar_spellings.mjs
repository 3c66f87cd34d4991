// `make scorer` writes this file from bar_spellings.py, which is the one to edit.
/*
 * The steps that respell an error bar with "±", and an interval with brackets.
 *
 * A bar keeps any label that it has, unless the label directly follows a value.
 */

import { Pattern, Rewrite, raw } from "../matching.mjs";
import { DEGREE, NUMBER, NUMBER_START, PLAIN_DEGREES } from "./angles.mjs";
import { ANGLE_UNIT, BAR_NOUN, LABEL_OPENING, LOOSE_BAR_NOUN, QUANTITY_END, UNITLESS_END } from "./error_bars.mjs";
import { FILLER } from "./measures.mjs";
import { END, LINE_END, START } from "./words.mjs";

// ---- Tables ----

// The headings of a table that has a column of bars, and its rows.
export const TABLE_WITH_BARS = new Pattern(
  raw`\n(?=[^\n|]{0,60}\|)(?<headings>[^\n0-9]{0,200}${START}(?:${BAR_NOUN}|${LOOSE_BAR_NOUN})[^\n0-9]{0,200})`
    + raw`(?<rows>(?:\n[^\n|]{0,60}\|[^\n]{0,200}){1,20})`,
  {
    takes: ["\nlongitude | error bar |\n12.5 | 0.1 |"],
    leaves: ["\nlongitude | 12.5 |\nerror bar | 0.1 |"],
  },
);

// The heading of a column of bars, and not of one that holds the longitudes too.
export const BAR_HEADING = new Pattern(
  `^ ?(?:${BAR_NOUN}|${LOOSE_BAR_NOUN})${END}`,
  {
    takes: ["« error bar» (deg)"],
    leaves: ["longitude and error bar"],
  },
);

// ---- Levels of confidence ----

// The words that may go with a level of confidence.
export const LEVEL_WORDS = "(?: (?:confidence|credible|interval|ci|level|error bar|bar)){0,3}";

// These drop the level of confidence that the prompt asks for. Any other level stays, and casts doubt on its bar.
export const ASKED_LEVEL = [
  // It is an aside, or it says which end of the interval a bound is.
  new Rewrite(
    raw` ?\((?:at |an? |my )?(?:80|(?<=bound \()[19]0) ?%${LEVEL_WORDS}\)`,
    "",
    {
      takes: { "error bar (80%): 2": "error bar: 2", "lower bound (10%)": "lower bound" },
      leaves: ["2° (95% ci)"],
    },
  ),
  // It is a field.
  new Rewrite(
    raw`\nconfidence(?: level)? ?: ?(?:0?\.80?|80 ?%?)(?![0-9]),?`,
    "",
    {
      takes: { "12\nconfidence: 0.8,": "12" },
      leaves: ["\nconfidence: 0.85"],
    },
  ),
  // It is among other words.
  new Rewrite(
    `(?:,? (?:at|with)|,)? ?${NUMBER_START}80 ?%(?: confidence| credible)?`,
    "",
    {
      takes: { "± 2° at 80% confidence": "± 2°", "my 80% bar": "my bar" },
      leaves: ["0.80%"],
    },
  ),
];

// ---- Intervals ----

// An end of an interval.
export const INTERVAL_END = `[+-]?${NUMBER}`;
// The last end has been read whole, and is in degrees.
export const IN_DEGREES = `(?=${DEGREE}${QUANTITY_END}|${UNITLESS_END})(?! ?=)`;
// An interval whose ends are named, as "lower: 120, upper: 125".
export const NAMED_ENDS =
  `lower[^0-9]{0,20}?(?<lower>${INTERVAL_END})[^0-9′″]{1,20}`
  + `upper[^0-9]{0,20}?(?<upper>${INTERVAL_END})${IN_DEGREES}`;
// An interval whose ends are joined, as "between 120 and 125", and are no part of a date, a time or an angle.
export const JOINED_ENDS =
  `(?<![0-9a-z.:,°′^-])(?:between (?<after_between>${INTERVAL_END})°? and `
  + `|(?<first>${INTERVAL_END})°?(?:-| ?– ?| to ))(?<last>${INTERVAL_END})${IN_DEGREES}`;

// An interval, by its two ends in a pair of brackets.
export const INTERVAL = new Pattern(
  raw`(?=\[[^()\[\]]{3,99}\]|\([^()\[\]]{3,99}\))[(\[]`
    + raw`(?<first_sign>[+-]?)(?<first>${PLAIN_DEGREES})°?, ?(?<last_sign>[+-]?)(?<last>${PLAIN_DEGREES})°?[)\]]`
    + `${IN_DEGREES}`,
  {
    takes: ["[359.9, 0.1]", "(120°, 125°)", "[-0.1, 0.1]"],
    leaves: ["[120, 125, 130]", "[0, 360)", "[4.7, 4.8] rad"],
  },
);

// ---- Bars ----

// "Within" gives a bar in "within 2° of the truth", but a distance in "within 2° of the sun".
export const WITHIN = "(?:to )?within(?![^a-z]{1,14}(?:deg[a-z]* )?of (?!th(?:at|is)|it|the tru))";
// The words that say "±".
export const PLUS_OR_MINUS = `plus (?:or )?minus|give or take|(?:accurate|good|correct) (?:to|${WITHIN})|${WITHIN}`;
// Any name for a bar.
export const ANY_BAR_NOUN = `(?:${BAR_NOUN}|${LOOSE_BAR_NOUN})`;
// A unit that is given in the label, as in "error bar (deg)".
export const UNIT_IN_LABEL = raw`(?: \(?(?:in )?(?<unit>${ANGLE_UNIT})\)?)?`;
// All that may lie between a label and its number. The number may be on the next line, if no other is below it.
export const UP_TO_BAR = raw`(?:${FILLER}[|> ]{0,3}| to |${FILLER}\n(?![^\n]*\n[0-9.]+°?${LINE_END}))${FILLER}(?:± ?)?`;
// The number of a bar. One that has a "±" of its own is an estimate.
export const BAR_FIGURE = raw`(?<figure>\.?${NUMBER})(?![.,][0-9]|°? ?±)`;

// These respell a bar with "±", and an interval as "[a, b]".
export const BAR_SPELLINGS = [
  // A bar may be given for each side. Unequal sides leave a "±" with no number, which is no bar.
  new Rewrite(
    raw`\+(?:(?<side>[0-9.]{1,20})°?[ /]{0,3}-\k<side>(?![0-9])|[0-9.]{1,20}°? ?/? ?-[0-9.]+°?(?![0-9. ]*=))`,
    " ± $<side>",
    {
      takes: { "12+0.5/-0.5": "12 ± 0.5", "12+0.5/-0.2": "12 ± " },
      leaves: ["12+0.5", "12+0.5-0.2 = 12.3"],
    },
  ),
  // A label for the longitude and its bar together is that of the longitude.
  new Rewrite(
    `(?<name>longitude|estimate) (?:and|with) (?:its |the |an? |my )?(?:${BAR_NOUN})(?=(?: are| is)? ?:| are)`,
    "$<name>",
    {
      takes: { "longitude and its error bar: 12 ± 2": "longitude: 12 ± 2" },
      leaves: ["estimate with an error bar of 2"],
    },
  ),
  // An interval gets brackets.
  new Rewrite(
    `${NAMED_ENDS}|${JOINED_ENDS}`,
    "[$<lower>$<after_between>$<first>, $<upper>$<last>]",
    {
      takes: { "lower: 120, upper: 125": "[120, 125]", "between 120 and 125": "[120, 125]" },
      leaves: ["1987-05-03", "120 and 125", "12.5 to 3 places"],
    },
  ),
  // Words for the sign become the sign.
  new Rewrite(
    `${START}(?:${PLUS_OR_MINUS})${UNIT_IN_LABEL}${UP_TO_BAR}${BAR_FIGURE}`,
    "± $<figure>$<unit>",
    {
      takes: { "give or take 2°": "± 2°", "plus minus deg: 2": "± 2deg" },
      leaves: ["within 2° of the sun"],
    },
  ),
  // The number after a label gets the sign, and the label's unit.
  new Rewrite(
    `(?<label>${LABEL_OPENING}${ANY_BAR_NOUN})${UNIT_IN_LABEL}${UP_TO_BAR}${BAR_FIGURE}`,
    "$<label> ± $<figure>$<unit>",
    {
      takes: { "my error bar is about 2°": "my error bar ± 2°", "\nbar (arcsec): 30": "\nbar ± 30arcsec" },
      leaves: ["\nlongitude and error bar: 12 ± 2", "\nerror bar for mars: 2"],
    },
  ),
  // A label or the edge of a cell goes from between a value and its bar.
  new Rewrite(
    raw`(?<=[0-9°′″])(?:[ ,|]{1,3}(?:(?:with|and) (?:an? |my |the |its )?)?${ANY_BAR_NOUN} | ?\| ?)`
      + raw`(?<bar>±[^|\n]*)(?:\| ?(?=${LINE_END}))?`,
    " $<bar>",
    {
      takes: { "12°, with an error bar ± 2°": "12° ± 2°", "12 | ±2|": "12 ±2" },
      leaves: ["12 | 2", "12°. the error bar ± 2°"],
    },
  ),
  // A sign that ends its line takes the number on the next.
  new Rewrite(raw`\n±\n|(?<=[0-9°]) ?±\n(?=[0-9])`, " ± ", { takes: { "12\n±\n2": "12 ± 2" }, leaves: ["12\n± 2"] }),
];
