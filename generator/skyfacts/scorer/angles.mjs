/* Reading and writing longitudes. A longitude's value is an amount of degrees. */

import { CIRCLE, ONE, amountOf, amountText, modulo, rounded, stepOf } from "./amounts.mjs";
import { rewrite } from "./matching.mjs";
import { MAX_MENTIONS, Mention, UNCLEAR, textAfter, textBefore } from "./mentions.mjs";
import {
  ANGLE_IN_MARK,
  ANGLE_IN_PROSE,
  ANGLE_SPELLINGS,
  BARE_ANGLE,
  COUNTED_WORD_AFTER,
  DISTANT_SIGN_AFTER,
  FIELD_BEFORE,
  GIVEN_NUMBER,
  LINKED_AFTER,
  LINKED_BEFORE,
  MARGIN_AFTER,
  MINUS_BEFORE,
  NOTHING_MORE,
  ONLY_DIGITS,
  OTHER_ANGLE_AFTER,
  OTHER_ANGLE_BEFORE,
  OTHER_UNIT_AFTER,
  PART_AFTER,
  PART_BEFORE,
  PLUS_OR_MINUS_TERMS,
  RAISED_POWER,
  RANGE_AFTER,
  RANGE_BEFORE,
  ROUND_NUMBER,
  SCIENTIFIC,
  SHORT_SIGN,
  SIGN_BEFORE,
  UNKNOWN_UNIT_AFTER,
  VALUE_BEFORE,
} from "./patterns/angles.mjs";
import { MARGIN_BEFORE } from "./patterns/measures.mjs";
import { ANY_SIGN } from "./patterns/signs.mjs";
import { SIGNS, SIGN_BY_NAME, signSpelt } from "./signs.mjs";
/** @import { Match } from "./matching.mjs" */

const SIGN_WIDTH = 30n * ONE;
// A number this large is a year or a count of days, unless it has a degree mark.
const TOO_MANY_DEGREES = 1000n * ONE;
const NAME_BY_SHORT_SIGN = Object.fromEntries(Array.from(SIGN_BY_NAME.keys(), (name) => [name.slice(0, 3), name]));
const RAISED_FIGURES = "⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹";
const PLAIN_FIGURES = "+-0123456789";

/**
 * Write a longitude as a decimal from 0 up to but not including 360.
 * @type {(longitude: bigint) => string}
 */
export function longitudeText(longitude) {
  return amountText(modulo(longitude, CIRCLE));
}

/**
 * Return one longitude minus another, the shortest way round: from -180° up to but not including 180°.
 * @type {(longitude: bigint, other: bigint) => bigint}
 */
export function angleBetween(longitude, other) {
  return modulo(longitude - other + CIRCLE / 2n, CIRCLE) - CIRCLE / 2n;
}

/**
 * Return the longitude in a match of a bare form.
 * @type {(bare: Match) => bigint}
 */
export function signedDegrees(bare) {
  const size = amountOf(bare.groups.degrees);
  return bare.groups.minus ? -size : size;
}

/**
 * Return the longitude, if the line is only that.
 * @type {(line: string) => bigint | null}
 */
export function bareLongitude(line) {
  const bare = BARE_ANGLE.find(line);
  return bare ? signedDegrees(bare) : null;
}

/** @type {(power: Match) => string} */
function withCaret(power) {
  return `^${Array.from(power[0], (each) => PLAIN_FIGURES[RAISED_FIGURES.indexOf(each)]).join("")}`;
}

/** @type {(scientific: Match) => string} */
function writtenOut(scientific) {
  const amount = amountOf(scientific.groups.digits);
  const power = BigInt(Number(scientific.groups.power ?? scientific.groups.bracketed_power));
  return amountText(power >= 0n ? amount * 10n ** power : amount / 10n ** -power);
}

/**
 * Respell fractions, scientific notation, small units and the short names of signs.
 * @type {(text: string) => string}
 */
export function withPlainAngles(text) {
  text = RAISED_POWER.replace(text, withCaret);
  text = rewrite(ANGLE_SPELLINGS, text);
  text = SCIENTIFIC.replace(text, writtenOut);
  return SHORT_SIGN.replace(text, (short) => NAME_BY_SHORT_SIGN[short[0]]);
}

/**
 * Add up an angle's degrees, minutes and seconds. Sixty or more of either make it no angle.
 * @type {(angle: Match) => {size: bigint, step: bigint} | null}
 */
function sizeAndStep({ groups }) {
  const degrees = amountOf(groups.degrees);
  const step = stepOf(groups.degrees);
  // Minutes mean nothing after degrees that have decimals.
  if (!groups.minutes || step < ONE) return { size: degrees, step };
  const minutes = amountOf(groups.minutes);
  const seconds = amountOf(groups.seconds ?? "0");
  if (minutes >= 60n * ONE || seconds >= 60n * ONE) return null;
  const size = degrees + rounded((minutes * 60n + seconds) / 3600n);
  if (groups.seconds) return { size, step: stepOf(groups.seconds) / 3600n };
  return { size, step: stepOf(groups.minutes) / 60n };
}

/**
 * Return the longitude at which the angle's sign starts, if it has a sign.
 * @type {(angle: Match, before: string) => bigint | null}
 */
function startOfSign(angle, before) {
  const ownSign = angle.groups.sign_between ?? angle.groups.sign_after;
  const spelling = ownSign ? ANY_SIGN.firstText(ownSign) : SIGN_BEFORE.find(before)?.groups.sign;
  if (!spelling) return null;
  return BigInt(SIGNS.indexOf(signSpelt(spelling))) * SIGN_WIDTH;
}

/**
 * Read an angle whole, with its sixtieths, its sign of the zodiac and any minus sign.
 * @type {(angle: Match, before: string, after: string) => Mention}
 */
function mentionOfAngle(angle, before, after) {
  const measured = sizeAndStep(angle);
  if (!measured || PART_BEFORE.find(before) || PART_AFTER.find(after)) return UNCLEAR;
  const { size, step } = measured;
  const signStart = startOfSign(angle, before);
  const hasSign = signStart !== null;
  const isLinked = Boolean(LINKED_AFTER.find(after) || LINKED_BEFORE.find(before));

  // Aries adds nothing. "123° in Leo" is a whole longitude already, and so is "30° Taurus".
  if (signStart && size <= SIGN_WIDTH && size !== signStart) {
    return new Mention(signStart + size, step, { isDecimal: false, isLinked });
  }

  const mayLackItsSign = !hasSign && size < SIGN_WIDTH && DISTANT_SIGN_AFTER.find(after);
  if (mayLackItsSign) return UNCLEAR;
  const longitude = MINUS_BEFORE.find(before) ? -size : size;
  // "3° Aries" names a degree of the sign, and so may be cut short rather than rounded.
  const isDegreeOfSign = hasSign && step === ONE && longitude < SIGN_WIDTH;
  const isDecimal = !angle.groups.minutes && !isDegreeOfSign;
  return new Mention(longitude, step, { isDecimal, isLinked });
}

/**
 * Say whether a number with no degree mark stands where only the answer would.
 * @type {(angle: Match, before: string, after: string, isExpected: boolean) => boolean}
 */
function needsNoUnit(angle, before, after, isExpected) {
  if (amountOf(angle.groups.degrees) >= TOO_MANY_DEGREES || OTHER_UNIT_AFTER.find(after)) return false;
  const isCount = ONLY_DIGITS.find(angle[0]) && COUNTED_WORD_AFTER.find(after);
  if (isCount && !LINKED_BEFORE.find(before)) return false;
  if (UNKNOWN_UNIT_AFTER.find(after) && startOfSign(angle, before) === null) return false;
  const setting = isExpected ? VALUE_BEFORE : FIELD_BEFORE;
  return Boolean(setting.find(before));
}

/**
 * Tell a longitude from a count, a margin, a coordinate, a speed or a distance.
 * @type {(angle: Match, before: string, after: string, isExpected: boolean) => boolean}
 */
function isLongitude(angle, before, after, isExpected) {
  if (!angle.groups.unit && !needsNoUnit(angle, before, after, isExpected)) return false;
  if (ROUND_NUMBER.find(angle.groups.degrees) && (MARGIN_AFTER.find(after) || MARGIN_BEFORE.find(before))) {
    return false;
  }
  return !OTHER_ANGLE_AFTER.find(after) && !OTHER_ANGLE_BEFORE.find(before);
}

/**
 * Return the angle that a short plain text ends with, whatever it is a measure of. One aside may follow it.
 * @type {(text: string) => Mention | null}
 */
export function angleThatEnds(text) {
  for (const angle of ANGLE_IN_MARK.findAll(text)) {
    const after = textAfter(angle);
    if (amountOf(angle.groups.degrees) < TOO_MANY_DEGREES && NOTHING_MORE.find(after)) {
      return mentionOfAngle(angle, textBefore(angle), after);
    }
  }
  return null;
}

/**
 * Return each longitude that a plain text names. Where the answer is expected, it needs no degree mark.
 *
 * A number that the prompt gave is an echo. It counts only if it is put as a value, and the text has no other.
 * @type {(text: string, prompt: string, isExpected: boolean) => Mention[]}
 */
export function longitudesIn(text, prompt, isExpected) {
  // The patterns know the start of a line by the line end before it.
  text = `\n${text}`;
  if (text.includes("±")) text = rewrite(PLUS_OR_MINUS_TERMS, text);
  const pattern = isExpected ? ANGLE_IN_MARK : ANGLE_IN_PROSE;
  const angles = pattern.findAll(text, MAX_MENTIONS + 1);
  if (angles.length > MAX_MENTIONS) return [UNCLEAR];

  const given = GIVEN_NUMBER.allTexts(prompt);
  const echoes = [];
  const others = [];
  for (const angle of angles) {
    const before = textBefore(angle);
    const after = textAfter(angle);
    if (!isLongitude(angle, before, after, isExpected)) continue;
    // Where the answer is expected, the other end of "123 to 125°" is a mention itself.
    const isRange = !isExpected && (RANGE_AFTER.find(after) || RANGE_BEFORE.find(before));
    const mention = isRange ? UNCLEAR : mentionOfAngle(angle, before, after);
    const isEcho = mention.isDecimal && !mention.isLinked && given.includes(angle.groups.degrees);
    if (!isEcho) {
      others.push(mention);
    } else if (VALUE_BEFORE.find(before)) {
      echoes.push(mention);
    }
  }
  return others.length > 0 ? others : echoes;
}
