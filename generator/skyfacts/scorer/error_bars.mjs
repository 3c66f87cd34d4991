/* Reading and writing an estimate, which is a longitude with an error bar. */

import { CIRCLE, amountOf, amountOfNumber, amountText, modulo, rounded } from "./amounts.mjs";
import { longitudeText, signedDegrees } from "./angles.mjs";
import { rewrite } from "./matching.mjs";
import { BAR, BARE_ESTIMATE, BAR_SPELLINGS, INTERVAL, LONGITUDE_WITH_BAR } from "./patterns/error_bars.mjs";
import { FINEST_BAR, WIDEST_BAR } from "./points.mjs";
/** @import { Match } from "./matching.mjs" */

/**
 * A longitude, and its error bar if the reply gave one. Both are amounts of degrees.
 * @typedef {{longitude: bigint, bar: bigint | null}} Estimate
 */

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
 * Respell an interval, which runs eastward from its first end and so may pass through 0°.
 * @type {(interval: Match) => string}
 */
function asMiddleAndBar(interval) {
  const first = amountOf(interval.groups.first);
  const width = modulo(amountOf(interval.groups.last) - first, CIRCLE);
  const half = width / 2n;
  // Ends that are over half the circle apart may be meant the other way round, so they are left unread.
  if (half > CIRCLE / 4n) return interval[0];
  return estimateText({ longitude: first + half, bar: half });
}

/**
 * Respell each error bar and each interval with "±".
 * @type {(text: string) => string}
 */
export function withPlainBars(text) {
  return INTERVAL.replace(rewrite(BAR_SPELLINGS, text), asMiddleAndBar);
}

/** @type {(text: string) => bigint | null} */
function firstBar(text) {
  const bar = BAR.find(text)?.groups;
  if (!bar) return null;
  const sixtieths = amountOf(bar.and_minutes ?? bar.and_seconds ?? "0");
  const size = amountOf(bar.number) + sixtieths / 60n;
  if (bar.in_minutes) return rounded(size / 60n);
  if (bar.in_seconds) return rounded(size / 3600n);
  return rounded(size);
}

/**
 * Return the bar of a longitude: the first in the words that run on from it.
 *
 * If they have no "±", the longitude keeps the last bar that it had anywhere in the reply.
 * @type {(longitude: bigint, onward: string, wholeReply: () => string) => bigint | null}
 */
export function barFor(longitude, onward, wholeReply) {
  if (onward.includes("±")) return firstBar(onward);
  let lastBar = "";
  for (const { groups } of LONGITUDE_WITH_BAR.findAll(wholeReply())) {
    if (amountOf(groups.degrees) === longitude) lastBar = groups.bar;
  }
  return firstBar(lastBar);
}
