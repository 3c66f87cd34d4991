// `make scorer` writes this file from error_bars.py, which is the one to edit.
/* The patterns that give an estimate its error bar. */

import { TEXT_END, Pattern, Rewrite, raw } from "../matching.mjs";
import { BARE_LONGITUDE, DEGREE, MINUTE, NUMBER, NUMBER_START, OTHER_UNIT, PLAIN_DEGREES, SECOND, SIXTIETHS } from "./angles.mjs";
import { FILLER, MARGIN_WORDS } from "./measures.mjs";
import { ABOUT, START } from "./words.mjs";

// A text that is only a longitude and its bar.
export const BARE_ESTIMATE = new Pattern(
  `^${BARE_LONGITUDE} ?± ?(?<bar>${PLAIN_DEGREES})°?${TEXT_END}`,
  {
    takes: ["123.4567 ± 0.002", "123°±2°"],
    leaves: ["123.4567", "123.4567 ± 5′"],
  },
);

// An interval whose ends are named, as "lower: 120, upper: 125".
export const NAMED_ENDS = `lower[^0-9]{0,20}(?<lower>${NUMBER})[^0-9]{1,20}upper[^0-9]{0,20}(?<upper>${NUMBER})`;
// An interval whose ends are joined, as "between 120 and 125", and are no part of a date or a time.
export const JOINED_ENDS =
  `(?<![0-9.:,-])(?:between )?(?<first>${NUMBER})°?(?:-| ?– ?| to | and )(?<last>${NUMBER})(?![:-][0-9])`;
// "Within" gives a bar in "within 2° of the truth", but a distance in "within 2° of the sun".
export const WITHIN = "within(?![^a-z]{1,14}(?:deg[a-z]* )?of (?!th(?:at|is)|it|the tru))";
// The words that stand for "±".
export const BAR_WORDS = `${START}(?:plus (?:or )?minus|give or take|(?:error )?bar|half.width|${WITHIN}|${MARGIN_WORDS})`;

// These respell a bar with "±", and an interval as "[a, b]".
export const BAR_SPELLINGS = [
  // A level of confidence goes, so that it is not taken for the bar.
  new Rewrite(
    raw` ?\(?${NUMBER_START}[0-9]{2} ?%\)?`,
    "",
    {
      takes: { "error bar (80%): 2": "error bar: 2" },
      leaves: ["0.25%"],
    },
  ),
  // A bar may be given for each side. Unequal sides leave a "±" with no number, which is no bar.
  new Rewrite(
    raw`\+(?:(?<side>[0-9.]{1,20})°?[ /]{0,3}-\k<side>(?![0-9])|[0-9.]{1,20}°? ?/ ?-[0-9.]+°?)`,
    " ± $<side>",
    {
      takes: { "12+0.5/-0.5": "12 ± 0.5", "12+0.5/-0.2": "12 ± " },
      leaves: ["12+0.5"],
    },
  ),
  // A bar in the next cell of a table joins its estimate.
  new Rewrite(raw` ?\| ?(?<bar>±[^|\n]{0,30})\|?`, " $<bar>", { takes: { "12 | ±2|": "12 ±2" }, leaves: ["12 | 2"] }),
  // An interval gets brackets.
  new Rewrite(
    `${NAMED_ENDS}|${JOINED_ENDS}`,
    "[$<lower>$<first>, $<upper>$<last>]",
    {
      takes: { "lower: 120, upper: 125": "[120, 125]", "between 120 and 125": "[120, 125]" },
      leaves: ["1987-05-03"],
    },
  ),
  // Words for a bar become the sign.
  new Rewrite(
    `${BAR_WORDS}(?: deg[a-z]*)?${FILLER}[|± ]{0,4}(?=[0-9])`,
    "± ",
    {
      takes: { "give or take 2°": "± 2°", "error bar: about 2°": "± 2°" },
      leaves: ["within 2° of the sun"],
    },
  ),
];

// An interval, by its two ends in brackets.
export const INTERVAL = new Pattern(
  raw`[(\[](?<first>${PLAIN_DEGREES})°?, ?(?<last>${PLAIN_DEGREES})°?[)\]]`,
  {
    takes: ["[359.9, 0.1]", "(120°, 125°)"],
    leaves: ["[120, 125, 130]"],
  },
);

// The number of a bar, which may open with its point.
export const BAR_NUMBER = "[0-9]{0,3}[.,]?[0-9]{1,40}(?![0-9]|[.,][0-9])";
// A unit that no bar is read in.
export const UNREAD_UNIT = `${OTHER_UNIT}| ?(?:milli|micro|nano|percent|[µéu](?:as|deg|rad)|mrad)`;

// An error bar.
export const BAR = new Pattern(
  `± ?${ABOUT}?(?<number>${BAR_NUMBER})`
    // It is in minutes, perhaps with seconds.
    + `(?:(?<in_minutes>${MINUTE})(?: ?(?<and_seconds>${SIXTIETHS})${SECOND})?`
    // It is in seconds.
    + `|(?<in_seconds>${SECOND})`
    // It is in degrees and minutes.
    + `|${DEGREE} ?(?<and_minutes>${SIXTIETHS})${MINUTE}`
    // It is in degrees, whether or not it says so.
    + `|(?!${UNREAD_UNIT}))`,
  {
    takes: ["± 1′ 30″", "± 30 arcsec", "± 1° 30′", "«±.5»°"],
    leaves: ["± 2 days", "± 5%"],
  },
);

// A longitude that a "±" follows, with the rest of that line.
export const LONGITUDE_WITH_BAR = new Pattern(
  raw`${NUMBER_START}(?<degrees>${PLAIN_DEGREES})[°, \n]{0,4}(?=(?<bar>±[^\n]{0,60}))`,
  {
    takes: ["«123.4° »± 0.1°"],
    leaves: ["123.4° in leo ± 0.1°"],
  },
);
