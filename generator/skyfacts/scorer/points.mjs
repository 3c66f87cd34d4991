/* The points that an estimate earns for its error and its error bar. */

// In degrees. The finest bar earns full points, and the widest, which holds the whole circle, earns none.
export const FINEST_BAR = 0.00001;
export const WIDEST_BAR = 180;
// Each tenfold miss costs as much as this many tenfold narrowings earn.
const MISS_COST = 5;

/**
 * Return the points, from -1 to 1 and to six decimals, for an error and a bar in degrees.
 *
 * This is the quantile loss on a logarithmic scale, so the bar that holds 80% of the time earns most.
 * @type {(error: number, bar: number) => number}
 */
export function pointsFor(error, bar) {
  const narrowings = Math.log10(WIDEST_BAR / bar);
  const misses = Math.log10(Math.max(Math.abs(error), bar) / bar);
  const mostNarrowings = Math.log10(WIDEST_BAR / FINEST_BAR);
  const points = Math.max(-1, (narrowings - MISS_COST * misses) / mostNarrowings);
  return Math.floor(points * 1e6 + 0.5) / 1e6;
}
