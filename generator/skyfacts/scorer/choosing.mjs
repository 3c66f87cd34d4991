/* Choosing which of a reply's statements is its final answer. */

import { Firmness } from "./leads.mjs";
import { UNCLEAR } from "./mentions.mjs";
import { CORRECTION, EXPLANATION } from "./patterns/statements.mjs";
/** @import { Query } from "./query.mjs" */
/** @import { Remark, Statement } from "./statements.mjs" */

// A hint counts only near the end of a reply, with no more remarks than this below it.
const MAX_REMARKS_BELOW_HINT = 2;

/**
 * Say whether an earlier statement is the answer, and a later one only a note on it.
 * @type {(earlier: Statement, later: Statement, laterIsExplanation: boolean) => boolean}
 */
function isFirmer(earlier, later, laterIsExplanation) {
  // Under a heading such as "Check:", whatever falls short of a conclusion explains an answer above it.
  if (laterIsExplanation) return later.firmness < Firmness.CONCLUDED;
  // Elsewhere the later one stands, unless it is weak and the earlier one is strong. One that is NAMED is neither.
  const laterIsWeak = later.firmness <= Firmness.PLACED;
  const earlierIsStrong = earlier.firmness >= Firmness.CONCLUDED;
  return laterIsWeak && earlierIsStrong;
}

/**
 * Say whether a firm measure is only said again by a later statement, and no more exactly.
 * @type {(earlier: Statement, later: Statement, query: Query) => boolean}
 */
function isRestated(earlier, later, query) {
  const isAsFine = earlier.mention.step > 0n && earlier.mention.step <= later.mention.step;
  const isFirm = earlier.firmness === Firmness.MARKED || earlier.firmness > later.firmness;
  return isFirm && isAsFine && query.kind.agree(earlier.mention, later.mention);
}

/**
 * Say whether a weak statement, which may be an aside, contradicts one that was fit to be the answer.
 * @type {(earlier: Statement, remarkOnIt: string, later: Statement, query: Query) => boolean}
 */
function isContested(earlier, remarkOnIt, later, query) {
  if (later.firmness > Firmness.PLACED || [earlier.mention, later.mention].includes(UNCLEAR)) return false;
  const hasMargin = (earlier.words + remarkOnIt).includes("±");
  const wasFit = hasMargin || earlier.firmness === Firmness.NAMED;
  return wasFit && !query.kind.agree(earlier.mention, later.mention);
}

/** @type {(statement: Statement) => Statement} */
function withoutAnswer(statement) {
  return { ...statement, mention: UNCLEAR };
}

/**
 * Take the first statement from the end, unless one above it is firmer or says the same more exactly.
 *
 * If it is weak and one above it says otherwise, there is no telling which is the answer.
 * @type {(upward: Iterable<Statement | Remark>, query: Query) => Statement | null}
 */
export function chosen(upward, query) {
  /** @type {Statement | null} */
  let best = null;
  let remarksBelow = 0;
  let lastRemark = "";
  let bestIsExplanation = false;
  for (const each of upward) {
    if (!("mention" in each)) {
      remarksBelow += 1;
    } else if (best === null) {
      if (each.firmness > Firmness.HINTED || remarksBelow <= MAX_REMARKS_BELOW_HINT) best = each;
    } else if (isFirmer(each, best, bestIsExplanation) || isRestated(each, best, query)) {
      best = each;
    } else if (isContested(each, lastRemark, best, query)) {
      best = withoutAnswer(best);
    }
    lastRemark = "mention" in each ? "" : each.words;

    if (best === null) continue;
    // Nothing beats a marked statement, and whatever is above a correction has been taken back.
    if (best.firmness === Firmness.MARKED || CORRECTION.find(each.words)) break;
    if (EXPLANATION.find(each.words)) bestIsExplanation = true;
  }
  return best;
}
