/** The parts that a file's report and a chat's share: the count of each status, and a question with its reply. */

import { make } from "../dom.js";
import { errorInWords } from "./figures.js";
import { STATUSES, explained } from "./terms.js";

/** @typedef {import("./marks.js").Row} Row */

const MOST_SHOWN_CHARACTERS = 5000;

/** @param {Row[]} rows */
export function statusCounts(rows) {
  const counts = Object.entries(STATUSES).flatMap(([status, meaning]) => {
    const count = rows.filter((row) => row.status === status).length;
    return count || status === "right" ? [[`${count} ${status}`, meaning]] : [];
  });
  const list = explained(Object.fromEntries(counts));
  list.classList.add("statuses");
  return list;
}

/**
 * What was read and what is accepted, with the error where the answer is a measurement.
 * @param {Row} row
 */
export function verdict({ finalValue, finalBy, finalWords, error, question: { accepted, answer, tolerance } }) {
  const within = tolerance ? `, within ${errorInWords(tolerance, answer)}` : "";
  const off = typeof error === "number" ? `, which is ${errorInWords(Math.abs(error), answer)} off` : "";
  const words = finalWords && finalBy !== "line" ? ` Words read: “${finalWords}”` : "";
  return `${finalValue ? `Read as ${finalValue}${off}. ` : ""}Accepted: ${accepted.join(" or ")}${within}.${words}`;
}

/** @param {Row} row */
export function label({ id, status }) {
  const outcome = make("strong", { class: status === "right" ? "pass" : "fail" }, status);
  return [make("span", { class: "entry-id" }, id), " ", outcome, " "];
}

/** @param {Row} row */
export function replyShown({ reply }) {
  const text = reply?.refusal || (reply?.text ?? "(no reply)");
  const isLong = text.length > MOST_SHOWN_CHARACTERS;
  return make("div", { class: "reply" }, isLong ? `…${text.slice(-MOST_SHOWN_CHARACTERS)}` : text);
}
