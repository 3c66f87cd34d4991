/** The figures of replies that give an error bar, in the command's words. */

import { errorInWords, gradedInterval, percent, sum, wilsonEnds } from "./figures.js";

/** @typedef {import("./marks.js").Row} Row */

const HONEST_PERCENT = 80;

/** @param {number[]} sizes */
function median(sizes) {
  const sorted = sizes.map(Math.abs).sort((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** @param {Row[]} rows */
export function pointsOf(rows) {
  const points = rows.map((row) => row.points ?? 0);
  return { score: percent(sum(points) / points.length), range: gradedInterval(points) };
}

/** @param {Row[]} rows */
export function barsOf(rows) {
  const barred = rows.filter((row) => row.bar);
  if (!barred.length) return null;
  const held = barred.filter((row) => row.final).length;
  return {
    error: median(barred.map((row) => row.error ?? 0)),
    bar: median(barred.map((row) => row.bar ?? 0)),
    held: `${Math.round((100 * held) / barred.length)}%`,
    range: wilsonEnds(held, barred.length),
  };
}

/** @param {Row[]} rows */
export function barsInWords(rows) {
  const bars = barsOf(rows);
  if (!bars) return "No reply gave an estimate with an error bar.";
  const [[low, high], [error, bar]] = [bars.range, [bars.error, bars.bar].map((size) => errorInWords(size, "degrees"))];
  const verdict = high < HONEST_PERCENT ? "overconfident" : low > HONEST_PERCENT ? "underconfident" : "not surely over- or underconfident";
  return `Typically ${error} off, claims ±${bar}, and its bars held the truth ${bars.held} of the time (95% CI ${Math.round(low)} to ${Math.round(high)}): ${verdict}.`;
}
