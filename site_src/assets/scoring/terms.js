/** What the words that reports share mean. Those of one grading alone are kept with that grading. */

import { make } from "../dom.js";

/** @typedef {Record<string, string>} Terms Each word, with its meaning. */

export const STATUSES = {
  right: "The answer is accepted.",
  wrong: "It is another answer.",
  "off-form":
    "The reply has a final answer, but not in the form that the reading needs. " +
    "The strict reading needs it alone on the last line.",
  "no answer": "The reply names no answer, or hedges between several.",
  empty: "The reply has no text but reasoning.",
  "cut off": "The reply hit a length limit.",
  refused: "The model or its provider's filter declined.",
  errored: "The request failed.",
  missing: "Nothing was found for the question.",
};

/** @type {Terms} */
export const READINGS = {
  strict: "The last line must be the answer alone, as the question asks.",
  lenient: "Also right if the reply names just one answer anywhere.",
  final: "What a careful person would take as the reply's final answer.",
};

export const INTERVAL = {
  "(in brackets)": "The 95% interval: where the score could lie on other questions of the same kind.",
};

export const LADDER = {
  rung: "How near an answer must be: within that angle, or within the time that the sky takes to move by it.",
};

export const PRECISION = {
  precision:
    "For a family, the finest rung down to which each of its rungs is at least half right. " +
    "Overall, that of the weakest family that has any reply.",
};

export const MEDIAN_ERROR = { "median error": "Half of the answers given are at least this near to the key." };

export const BASELINES = {
  chance: "What answering at random would score.",
  constant: "The best single answer, given to every question of a family.",
  almanac: "Rules of thumb alone, such as a fixed date for each Sun sign.",
};

export const TENSES = { "past, future": "Whether the date asked about was before or after the day the set was drawn for." };

/**
 * List some terms with their meanings.
 * @param {Terms} terms
 */
export function explained(terms) {
  const list = make("dl", { class: "terms" });
  for (const [term, meaning] of Object.entries(terms)) list.append(make("dt", {}, term), make("dd", {}, meaning));
  return list;
}
