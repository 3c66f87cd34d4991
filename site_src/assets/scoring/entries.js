/** The parts that a file's report and a chat's share: the count of each status, and a question with its reply. */

import { make } from "../dom.js";
import { errorInWords } from "./figures.js";
import { BAR_STATUSES, STATUSES, explained } from "./terms.js";

/** @typedef {import("./marks.js").Row} Row */

const MOST_SHOWN_CHARACTERS = 5000;

/**
 * An estimate is right if its bar holds the truth, which a wide one easily does, so its statuses have other names.
 * @param {Row["status"]} status
 * @param {Row} row
 * @returns {string[]} The name and its meaning.
 */
function statusInWords(status, row) {
  return ("bar" in row && BAR_STATUSES[status]) || [status, STATUSES[status]];
}

/** @param {Row[]} rows */
export function statusCounts(rows) {
  const counts = /** @type {Row["status"][]} */ (Object.keys(STATUSES)).flatMap((status) => {
    const [count, [name, meaning]] = [rows.filter((row) => row.status === status).length, statusInWords(status, rows[0])];
    return count || status === "right" ? [[`${count} ${name}`, meaning]] : [];
  });
  const list = explained(Object.fromEntries(counts));
  list.classList.add("statuses");
  return list;
}

/**
 * What was read and what is accepted. An error has as many figures as tell it from what was allowed.
 * @param {Row} row
 */
export function verdict({ finalValue, finalBy, finalWords, error, bar, points, question: { accepted, answer, tolerance } }) {
  const [unit, size] = [answer === "instant" ? "seconds" : "degrees", Math.abs(error ?? 0)];
  const differs = (/** @type {number} */ figures) => errorInWords(size, unit, figures) !== errorInWords(tolerance ?? bar, unit, figures);
  const within = tolerance ? `, within ${errorInWords(tolerance, unit)}` : "";
  const off = typeof error === "number" ? `, which is ${errorInWords(size, unit, [3, 6, 9, 12].find(differs))} off` : "";
  const earned = points === undefined ? "" : ` Points: ${points.toFixed(3)}.`;
  const words = finalWords && finalBy !== "line" ? ` Words read: “${finalWords}”` : "";
  return `${finalValue ? `Read as ${finalValue}${off}. ` : ""}Accepted: ${accepted.join(" or ")}${within}.${earned}${words}`;
}

/** @param {Row} row */
export function label(row) {
  const outcome = make("strong", { class: row.status === "right" ? "pass" : "fail" }, statusInWords(row.status, row)[0]);
  return [make("span", { class: "entry-id" }, row.id), " ", outcome, " "];
}

/** @param {Row} row */
export function replyShown({ reply }) {
  const text = reply?.refusal || (reply?.text ?? "(no reply)");
  const isLong = text.length > MOST_SHOWN_CHARACTERS;
  return make("div", { class: "reply" }, isLong ? `…${text.slice(-MOST_SHOWN_CHARACTERS)}` : text);
}
