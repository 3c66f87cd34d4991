/** How a heading says that its column holds error bars, and how a heading or a cell gives their unit and size. */

import { SPACE, asText, strip, whole } from "./text.js";

// How many of each unit make a degree.
export const DEGREES = 1;
const UNITS = new Map([
  ["°", DEGREES],
  ["deg", DEGREES],
  ["degree", DEGREES],
  ["′", 60],
  ["arcmin", 60],
  ["arcminute", 60],
  ["″", 3600],
  ["arcsec", 3600],
  ["arcsecond", 3600],
]);
// Units that no bar is read in. Plain minutes and seconds may be of time.
const OTHER_UNIT = whole(
  "%|percent|pct|rel(ative)?|log[0-9]*|[mµμun]?as|m?rad(ian)?s?|(milli|micro|nano).*|[mµμu](deg|arc).*" +
    "|m?s|secs?|seconds?|mins?|minutes?|h|hours?|days?|km|au",
);
/**
 * Each is applied in turn to a text in lower case.
 * @type {[RegExp, string][]}
 */
const SPELLINGS = [
  [/\+ ?\/? ?[-−]|plus[ _/-]?(or[ _-])?minus/g, "±"],
  [/["”]|''|’’|′′/g, "″"],
  [/(?<![a-z])['’]|['’](?![a-z])/g, "′"],
  [/[º˚]/g, "°"],
  [/(min|minute|sec|second)s?[ _-]of[ _-]arc/g, "arc$1"],
  [/arc[ _-](?=min|sec)/g, "arc"],
];
const SPACES = new RegExp(`[${SPACE}]+`, "gu");
// The questions ask for a bar that holds 80% of the time, so saying that adds nothing.
const ASKED_LEVEL = /(?<![a-z0-9])80(?![0-9]) ?%?/g;
// A level such as "95%" is one term, so that it is not taken for a unit.
const TERM = /[0-9]+ ?%|[a-zµμσ0-9]+|[±°′″%]/g;
const FILLERS = ["in", "of"];
const BAR_NAME = whole("(± )?((err(or)? ?)?bars?|uncertainty|half ?width|margin error)( ±)?|±");
// These may name a bar, but also a failure, a distance from the key, a standard deviation or an interval's end.
const DOUBTFUL_TERM = whole(
  "±|σ|.*bars?|err(ors?)?|unc(ertaint(y|ies))?|[0-9]?sigma|std(dev|err|ev)?|sd|se|deviation|margin|(half)?width" +
    "|pm|tolerance|delta|spread|ci[0-9]*|interval|range|lower|upper|low|high|lo|hi",
);
const INTERVAL_END = whole("lower|upper|low|high|lo|hi");
const NO_BAR = whole("|[-–—?]|n/?a|nan|none|null");
const BAR = whole("±? ?(?<number>([0-9]+([.,][0-9]*)?|[.,][0-9]+)(e[-+]?[0-9]{1,3})?) ?(?<unit>[a-z]+|[°′″])?");
const MAY_BE_THOUSANDS = whole("[1-9][0-9]{0,2},[0-9]{3}");
const WIDEST_BAR = 180;
// The scorer keeps nine decimals of a degree.
const STEPS_IN_A_DEGREE = 1e9;
const LONGEST_TEXT = 200;

/** @param {string} text */
function respelt(text) {
  let result = text.replace(SPACES, " ").toLowerCase();
  for (const [pattern, plain] of SPELLINGS) result = result.replace(pattern, plain);
  return result;
}

/**
 * Split a heading into its words and signs, with those in brackets, where a unit often stands.
 * @param {string} heading
 * @returns {string[]}
 */
function terms(heading) {
  const spaced = heading.slice(0, LONGEST_TEXT).replace(/([a-z])(?=[A-Z])/g, "$1 ");
  const found = respelt(spaced).replace(ASKED_LEVEL, " ").match(TERM) ?? [];
  return found.filter((term) => !FILLERS.includes(term));
}

/** @param {string} term */
function unitNamed(term) {
  return UNITS.get(term.replace(/s$/, ""));
}

/** @param {string} heading */
export function unitsIn(heading) {
  return [...new Set(terms(heading).flatMap((term) => unitNamed(term) ?? []))];
}

/**
 * What a heading says apart from a unit that is read, and from the `ignored` terms.
 * @param {string} heading
 * @param {string[]} ignored
 */
export function ownTerms(heading, ignored = []) {
  return terms(heading).filter((term) => !ignored.includes(term) && !unitNamed(term));
}

/**
 * Whether these terms can only mean the error bar that was asked for.
 * @param {string[]} name
 */
export function namesABar(name) {
  return BAR_NAME.test(name.join(" "));
}

/** @param {string} heading */
export function mayNameABar(heading) {
  return terms(heading).some((term) => DOUBTFUL_TERM.test(term));
}

/**
 * Whether any of these terms could be a unit that is not known.
 * @param {string[]} name
 */
export function hasUnknownTerm(name) {
  return !(namesABar(name) || name.every((term) => DOUBTFUL_TERM.test(term)));
}

/** @param {string[]} name */
export function namesAnotherUnit(name) {
  return name.some((term) => OTHER_UNIT.test(term));
}

/** @param {string[]} name */
export function namesAnEnd(name) {
  return name.some((term) => INTERVAL_END.test(term));
}

/**
 * A cell or a field as text, without Markdown's emphasis.
 * @param {unknown} cell
 */
function plainText(cell) {
  return strip(respelt(asText(cell)), /[ *`]/);
}

/** @param {unknown} cell */
export function isBlank(cell) {
  return NO_BAR.test(plainText(cell));
}

/**
 * Write a cell's bar as a plain number of degrees. Return null unless the cell is surely one bar and no more.
 * @param {unknown} cell
 * @param {number} [headingUnit]
 */
export function barInDegrees(cell, headingUnit) {
  const bar = BAR.exec(plainText(cell))?.groups;
  if (!bar) return null;
  const unit = bar.unit ? unitNamed(bar.unit) : (headingUnit ?? DEGREES);
  if (!unit || (headingUnit && headingUnit !== unit)) return null;
  // "1,200" cannot be 1200 degrees, but it can be 1200 arcseconds.
  if (unit !== DEGREES && MAY_BE_THOUSANDS.test(bar.number)) return null;
  const degrees = Math.min(Number(bar.number.replace(",", ".")) / unit, WIDEST_BAR);
  const steps = Math.floor(degrees * STEPS_IN_A_DEGREE + 0.5);
  return (steps / STEPS_IN_A_DEGREE).toFixed(9).replace(/\.?0*$/, "");
}
