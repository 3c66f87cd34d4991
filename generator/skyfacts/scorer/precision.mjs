/* How far down the ladder a contestant gets: in each family, and in its weakest. */

/**
 * @typedef {{family: string, rung: number, answered: boolean, share: number | null}} RungMark
 * @typedef {"none" | "not-measured" | "found" | "at-least"} PrecisionStatus
 * @typedef {{status: PrecisionStatus, stoppedAt: number | null}} PrecisionDetail
 * @typedef {{precision: number | null, precisionDetail: PrecisionDetail}} Finding
 * @typedef {PrecisionDetail & {weakest: string[], covers: string[], leftOut: string[]}} HeadlineDetail
 * @typedef {{precision: number | null, precisionDetail: HeadlineDetail}} HeadlineFinding
 */

// Shares such as thirds can add up to a hair under a half that they really reach.
const ROUNDING_SLACK = 1e-9;
// Of two families that reach one rung, that which failed the next is weaker than that which was not asked it.
const WEAKEST_FIRST = ["none", "not-measured", "found", "at-least"];

/**
 * Judge one rung of one family. Return null if the verdict turns on questions that were not asked.
 * @type {(shares: (number | null)[]) => boolean | null}
 */
function isHalfRight(shares) {
  if (shares.length === 0) return null;
  const half = shares.length / 2 - ROUNDING_SLACK;
  let right = 0;
  for (const share of shares) right += share ?? 0;
  if (right >= half) return true;
  const unasked = shares.filter((share) => share === null).length;
  return right + unasked >= half ? null : false;
}

/** @type {(precision: number | null, status: PrecisionStatus, stoppedAt: number | null) => Finding} */
function finding(precision, status, stoppedAt) {
  return { precision, precisionDetail: { status, stoppedAt } };
}

/**
 * Go down one family's rungs for as long as each is at least half right.
 * @type {(marks: RungMark[], rungs: number[]) => Finding}
 */
function descend(marks, rungs) {
  let reached = null;
  for (const rung of rungs) {
    const verdict = isHalfRight(marks.filter((each) => each.rung === rung).map((each) => each.share));
    if (verdict === null) return finding(reached, reached ? "at-least" : "not-measured", rung);
    if (!verdict) return finding(reached, reached ? "found" : "none", rung);
    reached = rung;
  }
  return finding(reached, "found", null);
}

/**
 * Order findings from the weakest.
 * @type {(one: Finding, other: Finding) => number}
 */
function byStrength(one, other) {
  if (one.precision !== other.precision) return (other.precision ?? Infinity) - (one.precision ?? Infinity);
  return WEAKEST_FIRST.indexOf(one.precisionDetail.status) - WEAKEST_FIRST.indexOf(other.precisionDetail.status);
}

/**
 * Return the precision of the weakest family that has any reply, with each family's own in `families`.
 *
 * A mark is one question's `family`, its `rung`, whether it was `answered`, and the `share` of its samples that
 * are right, which is null if it was not asked. `families` and `rungs` are the whole set's, the coarsest first.
 * @type {(marks: RungMark[], families: string[], rungs: number[]) =>
 *   HeadlineFinding & {families: Record<string, Finding>}}
 */
export function findPrecision(marks, families, rungs) {
  const unanswered = finding(null, "not-measured", null);
  const findings = Object.fromEntries(families.map((family) => [family, unanswered]));
  /** @type {string[]} */
  const covered = [];
  for (const family of families) {
    const ownMarks = marks.filter((each) => each.family === family);
    if (ownMarks.some((each) => each.answered)) {
      findings[family] = descend(ownMarks, rungs);
      covered.push(family);
    }
  }

  const headline = covered.map((family) => findings[family]).sort(byStrength)[0] ?? unanswered;
  const weakest = covered.filter((family) => byStrength(findings[family], headline) === 0);
  const detail = {
    ...headline.precisionDetail,
    weakest: weakest.length < covered.length ? weakest : [],
    covers: covered,
    leftOut: families.filter((family) => !covered.includes(family)),
  };
  return { precision: headline.precision, precisionDetail: detail, families: findings };
}
