/* The places where a text names an answer, and whether several of them name the same one. */

import { ONE, abs } from "./amounts.mjs";
import { endOf } from "./matching.mjs";
/** @import { Match } from "./matching.mjs" */

// A text with more numbers to weigh than this names no one answer. It bounds the time that a flood takes.
export const MAX_MENTIONS = 200;
// How many characters on each side of a number can change what it means.
export const CONTEXT_LENGTH = 80;

/** An answer, as one place in a text gives it. Only an angle or an instant has more than a value. */
export class Mention {
  /** @param {any} value */
  constructor(value, step = 0n, { isDecimal = false, isLinked = false } = {}) {
    // A word, a date or an amount, according to the kind.
    this.value = value;
    // What its last digit is worth.
    this.step = step;
    // Whether it is in decimal degrees, and not in sixtieths or within a sign.
    this.isDecimal = isDecimal;
    // Whether it is joined to another number, as in a range or a choice.
    this.isLinked = isLinked;
  }
}

// What a text names if it has a range, a choice or an impossible value. A text that names nothing gives null.
export const UNCLEAR = new Mention(null);

/**
 * Say whether a text named exactly one answer.
 * @type {(mention: Mention | null) => boolean}
 */
export function isClear(mention) {
  return mention !== null && mention !== UNCLEAR;
}

/**
 * Return what a text names, given the distinct answers in it.
 * @type {(answers: Set<string>) => Mention | null}
 */
export function onlyOne(answers) {
  if (answers.size > 1) return UNCLEAR;
  const [answer] = answers;
  return answer ? new Mention(answer) : null;
}

/** @type {(match: Match) => string} */
export function textBefore(match) {
  return match.input.slice(Math.max(0, match.index - CONTEXT_LENGTH), match.index);
}

/** @type {(match: Match) => string} */
export function textAfter(match) {
  return match.input.slice(endOf(match), endOf(match) + CONTEXT_LENGTH);
}

/**
 * Say whether the coarser of two mentions is only the finer one said again.
 * @type {(one: Mention, other: Mention, difference: (value: bigint, other: bigint) => bigint) => boolean}
 */
export function measuresAgree(one, other, difference) {
  const [fine, coarse] = one.step <= other.step ? [one, other] : [other, one];
  const gap = difference(fine.value, coarse.value);
  // Two in the same form are rivals if they are equally fine, or are joined as in "123° or 123.4°".
  const areRivals = one.step === other.step || one.isLinked || other.isLinked;
  if (one.isDecimal === other.isDecimal && areRivals) return gap === 0n;
  const isRounded = 2n * abs(gap) <= coarse.step;
  // People leave off minutes and seconds without rounding, so 14:21:50 is also "14:21".
  const isCutShort = !coarse.isDecimal && gap > 0n && gap < coarse.step;
  return isRounded || isCutShort;
}

/**
 * Return the best of some mentions of an angle or an instant, provided that they all agree.
 * @type {(mentions: Iterable<Mention>, agree: (one: Mention, other: Mention) => boolean) => Mention | null}
 */
export function oneMeasure(mentions, agree) {
  /** @type {Mention[]} */
  const finestFirst = [];
  for (const mention of mentions) {
    if (mention === UNCLEAR || (finestFirst.length > 0 && !agree(finestFirst[0], mention))) return UNCLEAR;
    finestFirst.push(mention);
    finestFirst.sort((one, other) => Number(one.step - other.step));
  }
  // Decimal degrees are what is asked for, so another form only restates them.
  const decimal = finestFirst.find((mention) => mention.isDecimal && mention.step < ONE);
  return decimal ?? finestFirst[0] ?? null;
}
