/* Reading and writing an estimate, which is a longitude with an error bar. */

import { amountOf, amountOfNumber, amountText, rounded } from "./amounts.mjs";
import { angleBetween, angleThatEnds, longitudeText, signedDegrees } from "./angles.mjs";
import { rewrite } from "./matching.mjs";
import { UNCLEAR, measuresAgree, textAfter, textBefore } from "./mentions.mjs";
import { PLUS_OR_MINUS_TERMS } from "./patterns/angles.mjs";
import {
  BAR,
  BARE_ESTIMATE,
  LABEL_BEFORE,
  OTHER_LEVEL_AFTER,
  OTHER_LEVEL_BEFORE,
  OWNER_AFTER,
  REVISION,
  SENTENCE_BREAK,
  SUPPOSED,
} from "./patterns/error_bars.mjs";
import { FINEST_BAR, WIDEST_BAR } from "./points.mjs";
/** @import { Match } from "./matching.mjs" */
/** @import { Mention } from "./mentions.mjs" */

// Only this many bars from the end of a reply are weighed. It bounds the time that a flood takes.
const MAX_BARS = 50;

/**
 * A longitude, and its error bar if the reply gave one. Both are amounts of degrees.
 * @typedef {{longitude: bigint, bar: bigint | null}} Estimate
 */

/**
 * How a "±" in a reply is tied to its estimate.
 * @enum {number}
 */
const Tie = {
  // It is on another quantity.
  REMARK: 0,
  // It may be the estimate's bar, and counts only if the reply has no firmer one.
  LOOSE: 1,
  // It directly follows the estimate, or is labelled as the error bar.
  FIRM: 2,
  // It changes the bar, in words that do not say for certain what it is now.
  UNSETTLING: 3,
};

/**
 * Write an estimate in the form that the prompt asks for.
 * @type {(estimate: Estimate) => string}
 */
export function estimateText(estimate) {
  const longitude = longitudeText(estimate.longitude);
  return estimate.bar === null ? longitude : `${longitude} ± ${amountText(estimate.bar)}`;
}

/**
 * Return the estimate, if the line is only a longitude and its bar.
 * @type {(line: string) => Estimate | null}
 */
export function bareEstimate(line) {
  const bare = BARE_ESTIMATE.find(line);
  return bare ? { longitude: signedDegrees(bare), bar: amountOf(bare.groups.bar) } : null;
}

/**
 * Bring a bar within the limits that points are given for.
 * @type {(bar: bigint) => bigint}
 */
export function scoredBar(bar) {
  const finest = amountOfNumber(FINEST_BAR);
  const widest = amountOfNumber(WIDEST_BAR);
  if (bar < finest) return finest;
  return bar > widest ? widest : bar;
}

/**
 * Return the size of a bar in degrees, if it could be read whole.
 * @type {(bar: Match) => bigint | null}
 */
function sizeOf(bar) {
  if (bar[0] === "±") return null;
  const { groups } = bar;
  const degrees = amountOf(groups.degrees ?? groups.whole_degrees ?? "0");
  const minutes = amountOf(groups.minutes ?? groups.whole_minutes ?? groups.and_minutes ?? "0");
  const seconds = amountOf(groups.seconds ?? groups.and_seconds ?? groups.last_seconds ?? "0");
  const sixtieths = (minutes * 60n + seconds) / 3600n;
  // Rounding must not make nothing of a bar.
  return degrees + (rounded(sixtieths) || sixtieths);
}

/**
 * Say whether an angle is the estimate itself, or restates it in sixtieths or within a sign.
 * @type {(angle: Mention, estimate: Mention) => boolean}
 */
function isTheEstimate(angle, estimate) {
  if (angle === UNCLEAR) return false;
  if (angle.isDecimal) return angleBetween(angle.value, estimate.value) === 0n;
  return measuresAgree(angle, estimate, angleBetween);
}

/**
 * Say how a bar is tied to the estimate by the value that it follows, or by its label.
 * @type {(before: string, after: string, estimate: Mention) => Tie}
 */
function tieByPlace(before, after, estimate) {
  const label = LABEL_BEFORE.find(before);
  if (!label) {
    const beside = angleThatEnds(before);
    return beside && isTheEstimate(beside, estimate) ? Tie.FIRM : Tie.REMARK;
  }
  // A label just under another value is that value's.
  const above = angleThatEnds(rewrite(PLUS_OR_MINUS_TERMS, before.slice(0, label.index)));
  if (OWNER_AFTER.find(after) || (above && !isTheEstimate(above, estimate))) return Tie.REMARK;
  return label.groups.firm ? Tie.FIRM : Tie.LOOSE;
}

/**
 * Say how a bar is tied to the estimate, by its place and by what its sentence says of it.
 * @type {(bar: Match, estimate: Mention) => Tie}
 */
function tieOf(bar, estimate) {
  const before = textBefore(bar);
  const after = textAfter(bar);
  const sentence = SENTENCE_BREAK.split(before).at(-1) ?? "";
  const tie = tieByPlace(before, after, estimate);
  if (SUPPOSED.find(sentence)) {
    // "I would say 12 ± 2" gives an estimate, but "I could narrow the bar to ± 1" gives no bar.
    return tie === Tie.FIRM && !LABEL_BEFORE.find(before) ? Tie.LOOSE : Tie.REMARK;
  }
  if (tie !== Tie.FIRM) return REVISION.find(sentence) ? Tie.UNSETTLING : tie;
  const isAtOtherLevel = OTHER_LEVEL_BEFORE.find(sentence) || OTHER_LEVEL_AFTER.find(after);
  return isAtOtherLevel ? Tie.LOOSE : tie;
}

/**
 * Return the last bar in a plain reply that belongs to the estimate.
 *
 * If none is tied to it firmly, those that are tied loosely must all be the same.
 * @type {(estimate: Mention, plain: string) => bigint | null}
 */
export function barFor(estimate, plain) {
  /** @type {Set<bigint | null>} */
  const looseSizes = new Set();
  for (const bar of BAR.findAll(`\n${plain}`).slice(-MAX_BARS).reverse()) {
    const tie = tieOf(bar, estimate);
    if (tie === Tie.FIRM) return sizeOf(bar);
    if (tie === Tie.UNSETTLING) return null;
    if (tie === Tie.LOOSE) looseSizes.add(sizeOf(bar));
  }
  return looseSizes.size === 1 ? [...looseSizes][0] : null;
}
