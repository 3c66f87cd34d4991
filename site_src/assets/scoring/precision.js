/** The precision that the scorer found, in the command's words. */

/** @typedef {import("../../../generator/skyfacts/scorer/precision.mjs").PrecisionDetail} PrecisionDetail */
/** @typedef {import("../../../generator/skyfacts/scorer/precision.mjs").HeadlineDetail} HeadlineDetail */

/**
 * The rung that was reached, or the words that stand in its place.
 * @param {number | null | undefined} precision
 * @param {PrecisionDetail | undefined} detail
 */
export function precisionFigure(precision, detail) {
  if (!precision) return detail?.status === "none" ? "none" : "not measured";
  return detail?.status === "at-least" ? `${precision}° or finer` : `${precision}°`;
}

/**
 * Words to put after a precision that rests on only some of the families, and otherwise nothing.
 * @param {HeadlineDetail} detail
 */
function familiesCovered({ covers, leftOut }) {
  if (!covers.length || !leftOut.length) return "";
  return ` in ${covers.length} of ${covers.length + leftOut.length} families`;
}

/**
 * Say what the figure alone does not: why it is no finer, in which families, and which it leaves out.
 * @param {HeadlineDetail} detail
 */
function precisionGrounds({ status, stoppedAt, weakest, covers, leftOut }) {
  if (!covers.length) return "no question has a reply";
  const grounds = [];
  const where = weakest.length ? ` in ${weakest.join(", ")}` : "";
  if (status === "none") grounds.push(`under half right at ${stoppedAt}°${where}`);
  else if (status !== "found") grounds.push(`too little was asked at ${stoppedAt}°${where}`);
  else if (where) grounds.push(`weakest${where}`);
  if (leftOut.length) grounds.push(`without ${leftOut.join(", ")}`);
  return grounds.join("; ");
}

/**
 * @param {number | null | undefined} precision
 * @param {HeadlineDetail} detail
 */
export function precisionInWords(precision, detail) {
  const figure = precisionFigure(precision, detail) + familiesCovered(detail);
  const words = detail.status === "none" ? "no precision" : `precision ${figure}`;
  const grounds = precisionGrounds(detail);
  return grounds ? `${words} (${grounds})` : words;
}
