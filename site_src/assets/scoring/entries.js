/** The parts that a file's report and a chat's share: the count of each status, and a question with its reply. */

import { make } from "../dom.js";
import { STATUSES, explained } from "./terms.js";

/** @typedef {import("./marks.js").Row} Row */

const MOST_SHOWN_CHARACTERS = 5000;

/**
 * List how many replies have each status. The count of right ones is shown even when it is zero.
 * @param {Row[]} rows
 * @param {import("./gradings.js").Grading} grading
 */
export function statusCounts(rows, grading) {
  /** @type {import("./terms.js").Terms} */
  const terms = {};
  for (const status of /** @type {Row["status"][]} */ (Object.keys(STATUSES))) {
    const count = rows.filter((row) => row.status === status).length;
    const { name, meaning } = grading.statusInWords(status);
    if (count || status === "right") terms[`${count} ${name}`] = meaning;
  }
  const list = explained(terms);
  list.classList.add("statuses");
  return list;
}

/**
 * Say what was read, what is accepted, and what the reply earned.
 * @param {Row} row
 */
export function verdict(row) {
  const { kind } = row.question;
  const sentences = [];
  if (row.finalValue) sentences.push(`Read as ${kind.answerInWords(row)}.`);
  sentences.push(`Accepted: ${kind.acceptedInWords(row.question)}.`);
  sentences.push(...kind.grading.earnings(row));
  if (row.finalWords && row.finalBy !== "line") sentences.push(`Words read: “${row.finalWords}”`);
  return sentences.join(" ");
}

/** @param {Row} row */
export function label(row) {
  const { name } = row.question.kind.grading.statusInWords(row.status);
  const outcome = make("strong", { class: row.status === "right" ? "pass" : "fail" }, name);
  return [make("span", { class: "entry-id" }, row.id), " ", outcome, " "];
}

/** @param {Row} row */
export function replyShown({ reply }) {
  const text = reply?.refusal || (reply?.text ?? "(no reply)");
  const isLong = text.length > MOST_SHOWN_CHARACTERS;
  return make("div", { class: "reply" }, isLong ? `…${text.slice(-MOST_SHOWN_CHARACTERS)}` : text);
}
