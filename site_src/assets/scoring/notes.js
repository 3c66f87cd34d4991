/** Sentences that say what a report's figures alone would hide. */

import { counted, oneDecimal, sum } from "./figures.js";
import { answerBy } from "./marks.js";

/** @typedef {import("./marks.js").Report} Report */

// Points between the strict and the final score, beyond which the gap is explained.
const NOTABLE_GAP = 5;
const EXAMPLE_CHARACTERS = 70;

/**
 * The last few words of a reply, on one line.
 * @param {string} text
 */
function ending(text) {
  const words = text.slice(-10 * EXAMPLE_CHARACTERS).trim().replace(/\s+/g, " ");
  return words.length > EXAMPLE_CHARACTERS ? `…${words.slice(-EXAMPLE_CHARACTERS)}` : words;
}

/**
 * Explain a wide gap between the strict and the final score, with an example.
 * @param {Report} report
 */
function formGap({ strict, final, count, rows, grading }) {
  if (!grading.countsRightAnswers) return "";
  const lead = final.correct - strict.correct;
  if (100 * Math.abs(lead) <= NOTABLE_GAP * count) return "";
  const example = rows.find((row) => (lead > 0 ? row.final && !row.strict : row.strict && !row.final));
  if (!example) return "";
  const why =
    lead > 0
      ? `gives ${example.finalValue}, which is right, but not alone on its last line`
      : "is right by its last line, but was cut off or is still reasoning, so it has no final answer";
  return (
    `The ${oneDecimal((100 * Math.abs(lead)) / count)} percentage points between the strict and the final score ` +
    `are the form of the replies. For example, ${example.id} ${why}: “${ending(example.reply?.text ?? "")}”`
  );
}

/** @param {Report} report */
function copiesOfExample({ rows }) {
  const given = rows.filter((row) => row.reply);
  const copies = given.filter((row) => row.example);
  if (!copies.length) return "";
  const scored = copies.filter((row) => row.bar !== null).length;
  return (
    `${copies.length} of ${counted(given.length, "reply", "replies")} copied the prompt's example, and gave no other ` +
    `answer. Alone on its line it is scored as an answer (${scored}), and within a sentence it is none ` +
    `(${copies.length - scored}).`
  );
}

/** @param {Report} report */
function empties({ empty, rows }) {
  const cutOff = empty - rows.filter((row) => row.status === "empty").length;
  const aside = cutOff ? ` (${cutOff} counted as cut off)` : "";
  const remedy = "Usually the token limit went on reasoning, so raise it.";
  return empty ? `${counted(empty, "reply is", "replies are")} empty${aside}. ${remedy}` : "";
}

/** @param {Report} report */
function nothingRead({ answered, empty, reading, rows }) {
  const hasText = answered > empty + rows.filter((row) => row.status === "refused").length;
  const isUnread = hasText && !rows.some((row) => answerBy(row, reading));
  return isUnread ? `The ${reading} reading finds an answer in no reply. The misses below show them as they were read.` : "";
}

/**
 * Say how many final answers were found in each way.
 * @param {Report} report
 */
export function finalAnswers({ scorer, rows }) {
  const given = rows.filter(({ reply }) => typeof reply?.text === "string");
  /** @param {string | null} way */
  const foundBy = (way) => given.filter((row) => row.finalBy === way).length;
  return (
    `Final answers, by scorer ${scorer}: ${foundBy("line")} on a line of their own, ` +
    `${foundBy("mark")} with a label, box or tag, and ${foundBy("sentence")} inferred from a sentence. ` +
    `Replies with no final answer: ${foundBy(null)}.`
  );
}

/** @param {Report} report */
export function notesOn(report) {
  const lacking = report.count - report.answered;
  const unanswered = lacking ? `No reply to ${lacking} of the ${report.count} questions; each scores zero.` : "";
  return [unanswered, copiesOfExample(report), formGap(report), empties(report), nothingRead(report)].filter(Boolean);
}

/** @param {import("../replies/matching.js").Usage[]} counts */
function tokensSpent(counts) {
  const totalIn = sum(counts.map((each) => each.prompt));
  const totalOut = sum(counts.map((each) => each.completion));
  const means = `${oneDecimal(totalIn / counts.length)} in and ${oneDecimal(totalOut / counts.length)} out a question`;
  const totals = `${totalIn.toLocaleString("en")} and ${totalOut.toLocaleString("en")} in all`;
  return `Tokens: ${means}; ${totals}, in the ${counted(counts.length, "reply that has", "replies that have")} counts.`;
}

/**
 * Say what the replies cost in tokens and time. Means are over the replies that say, so that one which does not is
 * never taken to be free.
 * @param {Report} report
 */
export function spending({ rows }) {
  const counts = rows.flatMap(({ reply }) => reply?.usage ?? []);
  const times = rows.flatMap(({ reply }) => reply?.seconds ?? []);
  const lines = [];
  if (counts.length) lines.push(tokensSpent(counts));
  if (times.length) lines.push(`Time: ${(sum(times) / times.length).toFixed(2)} s a question.`);
  return lines;
}
