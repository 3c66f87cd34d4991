/* The kinds of answer. No other module asks which kind a question has: it asks the kind what to do. */

import { abs, amountOfNumber, medianSize, numberOf } from "./amounts.mjs";
import { angleBetween, bareLongitude, longitudeText, longitudesIn, withPlainAngles } from "./angles.mjs";
import { KIND_DEFAULTS } from "./answer_kind.mjs";
import { withPlainBars } from "./bar_spellings.mjs";
import { namedWithDepends, namedYesOrNo, withPlainChoices } from "./choices.mjs";
import { lastLine, unwrapped, withPrimes } from "./cleaning.mjs";
import { isRealDate, namedDate } from "./dates.mjs";
import { barFor, bareEstimate, estimateText, scoredBar } from "./error_bars.mjs";
import { bareInstant, instantText, instantsIn, withPlainDates } from "./instants.mjs";
import { measuresAgree, oneMeasure, onlyOne } from "./mentions.mjs";
import { NUMERIC_ASIDE } from "./patterns/clauses.mjs";
import { ANGLE_GRAMMAR, CHOICE_GRAMMAR, SIGN_GRAMMAR, TIME_GRAMMAR } from "./patterns/grammars.mjs";
import { pointsFor } from "./points.mjs";
import { bareSign, namedSigns } from "./signs.mjs";
/** @import { AnswerKind } from "./answer_kind.mjs" */
/** @import { Estimate } from "./error_bars.mjs" */

/**
 * What the kinds share whose answer is a text, and is right if the key lists it.
 * @type {Omit<AnswerKind<string, string[]>, "grammar" | "readBare" | "namedIn">}
 */
const LISTED_KIND = {
  ...KIND_DEFAULTS,
  write: (value) => value,
  readKey: (accepted) => accepted,
  isRight: (value, key) => key.includes(value),
};

/**
 * A sign of the zodiac.
 * @type {AnswerKind<string, string[]>}
 */
const SIGN_KIND = {
  ...LISTED_KIND,
  grammar: SIGN_GRAMMAR,
  readBare: bareSign,
  namedIn: (text) => onlyOne(namedSigns(text)),
};

/**
 * A sign of the zodiac, or DEPENDS.
 * @type {AnswerKind<string, string[]>}
 */
const SIGN_OR_DEPENDS_KIND = {
  ...LISTED_KIND,
  grammar: SIGN_GRAMMAR,
  readBare: (line) => (line === "depends" ? "DEPENDS" : bareSign(line)),
  namedIn: (text) => onlyOne(namedWithDepends(text, namedSigns)),
};

/**
 * YES, NO or DEPENDS.
 * @type {AnswerKind<string, string[]>}
 */
const YES_NO_DEPENDS_KIND = {
  ...LISTED_KIND,
  grammar: CHOICE_GRAMMAR,
  readBare: (line) => (["yes", "no", "depends"].includes(line) ? line.toUpperCase() : null),
  respell: withPlainChoices,
  namedIn: (text) => onlyOne(namedWithDepends(text, namedYesOrNo)),
};

/**
 * A date, as YYYY-MM-DD.
 * @type {AnswerKind<string, string[]>}
 */
const DATE_KIND = {
  ...LISTED_KIND,
  grammar: TIME_GRAMMAR,
  readBare: (line) => (isRealDate(line) ? line : null),
  respell: (text, prompt) => withPlainDates(withPlainChoices(text), prompt),
  namedIn: namedDate,
};

/**
 * Return what the kinds share whose answer is an amount, and is right if it is within the question's tolerance of
 * the key. `difference` returns one value minus another.
 * @param {string} unit
 * @param {(line: string) => bigint | null} readBare
 * @param {(value: bigint, other: bigint) => bigint} difference
 * @returns {Omit<AnswerKind<bigint, bigint>, "grammar" | "namedIn" | "write">}
 */
function measuredKind(unit, readBare, difference) {
  return {
    ...KIND_DEFAULTS,
    aside: NUMERIC_ASIDE,
    lenientSeesTypesetting: true,
    hasRungs: true,
    unit,
    readBare,
    agree: (one, other) => measuresAgree(one, other, difference),
    readKey: (accepted) => (accepted.length === 1 ? readBare(KIND_DEFAULTS.bareLine(accepted[0])) : null),
    isRight: (value, key, question) => abs(difference(value, key)) <= amountOfNumber(question.tolerance ?? 0),
    rowFields: (final, key) => ({ error: final === null ? null : numberOf(difference(final, key)) }),
    familyFields: (rows) => ({ medianError: medianSize(rows, "error"), errorUnit: unit }),
  };
}

/**
 * A longitude.
 * @type {AnswerKind<bigint, bigint>}
 */
const DEGREES_KIND = {
  ...measuredKind("degrees", bareLongitude, angleBetween),
  grammar: ANGLE_GRAMMAR,
  hasPrimes: true,
  respell: withPlainAngles,
  namedIn: (text, prompt, isExpected) => oneMeasure(longitudesIn(text, prompt, isExpected), DEGREES_KIND.agree),
  write: longitudeText,
};

/**
 * An instant in UTC.
 * @type {AnswerKind<bigint, bigint>}
 */
const INSTANT_KIND = {
  ...measuredKind("seconds", bareInstant, (value, other) => value - other),
  grammar: TIME_GRAMMAR,
  spansClauses: true,
  respell: withPlainDates,
  namedIn: (text) => oneMeasure(instantsIn(text), INSTANT_KIND.agree),
  write: instantText,
};

/**
 * A longitude with an error bar. It earns points, and counts as right if its bar holds the key.
 * @type {AnswerKind<Estimate, bigint>}
 */
const ESTIMATE_KIND = {
  ...KIND_DEFAULTS,
  grammar: ANGLE_GRAMMAR,
  aside: NUMERIC_ASIDE,
  hasPrimes: true,
  lenientSeesTypesetting: true,
  unit: "degrees",

  // The longitude is found, and the key is read, just as where there is no bar.
  namedIn: DEGREES_KIND.namedIn,
  agree: DEGREES_KIND.agree,
  readKey: DEGREES_KIND.readKey,

  // The mark that ends `± 30"` is a unit, and must not be stripped as a quotation mark.
  bareLine: (text) => unwrapped(lastLine(withPrimes(text))),
  readBare: bareEstimate,
  respell: (text) => withPlainBars(withPlainAngles(text)),
  valueFrom: (mention, wholeReply) => ({ longitude: mention.value, bar: barFor(mention, wholeReply()) }),
  write: estimateText,
  isRight: (value, key) => value.bar !== null && abs(angleBetween(value.longitude, key)) <= scoredBar(value.bar),
  rowFields(final, key) {
    if (final === null) return { error: null, bar: null, points: 0 };
    const error = numberOf(angleBetween(final.longitude, key));
    if (final.bar === null) return { error, bar: null, points: 0 };
    const bar = numberOf(scoredBar(final.bar));
    return { error, bar, points: pointsFor(error, bar) };
  },
  familyFields: (rows) => ({ ...DEGREES_KIND.familyFields(rows), medianBar: medianSize(rows, "bar") }),
};

/**
 * Each kind, by the name that a question gives in its field `answer`.
 * @type {Record<string, AnswerKind<any, any>>}
 */
export const KINDS = {
  "sign": SIGN_KIND,
  "sign-or-depends": SIGN_OR_DEPENDS_KIND,
  "yes-no-depends": YES_NO_DEPENDS_KIND,
  "date": DATE_KIND,
  "degrees": DEGREES_KIND,
  "instant": INSTANT_KIND,
  "estimate": ESTIMATE_KIND,
};
