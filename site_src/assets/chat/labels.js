/** Finding the places where an assistant's message turns to one of the questions. */

import { FENCE, HEADING_RULE, cellsOf } from "../replies/chat-layout.js";
import { plainId } from "../replies/matching.js";
import { DASHES, LINE_END, raw } from "../replies/text.js";

/**
 * `style` tells one list from another: a bare number may only be a step in the working.
 * @typedef {object} Label
 * @property {string} id Empty if the label gives only a number.
 * @property {number} number
 * @property {"id" | "heading" | "number" | "table"} style
 * @property {number} indent
 * @property {string[]} lines What follows, up to the next label.
 */

const ID = raw`[a-z]{2}[\-${DASHES}][0-9]{3}(?![0-9])`;
const CLOSERS = raw`[*_\x60"”\])]*`;
const SEPARATOR = raw`(?:[\-=]+>|[:：=→⇒–—|,.)]|-(?![0-9]))`;
const LABEL = new RegExp(
  raw`^(?<lead>[^\p{L}\p{N}]*)(?:(?<word>question|answer(?: to| for)?|q|id)[ #.:"*]*)?` +
    raw`(?:(?<number>[0-9]{1,2})(?![0-9°]|[.,:][0-9])(?<mark>${CLOSERS}\ufe0f?\u20e3?\s*${SEPARATOR}?))?` +
    raw`(?:[\s*_\x60"“\[(]*(?<id>${ID})(?<idMark>${CLOSERS}\s*${SEPARATOR}?))?(?:[*_\x60]+(?=\s|$))?`,
  "iu",
);
const HAS_MARK = /[^\s*_`"”]/;
const ANOTHER_ID = new RegExp(raw`[,;]?\s+(?=(?:[0-9]{1,2}[.)] )?[*"]*${ID}[*"]*:)`, "iu");
const IS_ID = new RegExp(`^${ID}$`, "u");
const ANSWER_HEADINGS = [/final/i, /answer|result|reply|response/i];
const NO_ANSWER_HEADING = /question|note|confiden|reason|working|comment|explanation|why|method|uncertain|tolerance/i;

/**
 * @param {string} line
 * @returns {Label | null}
 */
function lineLabel(line) {
  const match = LABEL.exec(line);
  const { lead = "", word, number, mark = "", id, idMark = "" } = match?.groups ?? {};
  const rest = line.slice(match?.[0].length).trim();
  // With nothing to set it off, a number or an id only begins a sentence: "si-001 was hard", "12 March".
  const isMarked = HAS_MARK.test(mark + idMark) || (id && (number || !rest || /[*`]/.test(lead + idMark))) || (word && !rest);
  // "Answer: 12." is an answer, and "Answer 12:" a label.
  if (!(number || id) || !isMarked || (!id && /^\W*answer\W*:/i.test(line))) return null;
  const style = id ? "id" : word || /[#*]{2}|#/.test(lead) ? "heading" : "number";
  return { id: id ? plainId(id) : "", number: Number(number), style, indent: line.search(/\S/), lines: [rest] };
}

/**
 * A table that was copied as it is shown has tabs between its cells.
 * @param {string} line
 */
function tableCells(line) {
  const cells = line.trim().includes("\t") ? line.trim().split("\t") : cellsOf(line);
  return cells.length > 1 ? cells.map((cell) => cell.trim()) : null;
}

/**
 * @param {string[]} heading
 * @param {number} width
 */
function answerPlace(heading, width) {
  if (heading.length !== width) return width - 1;
  const tests = [...ANSWER_HEADINGS.map((word) => heading.map((name) => word.test(name))), heading.map((name) => !NO_ANSWER_HEADING.test(name))];
  return tests.map((fits) => fits.lastIndexOf(true)).find((place) => place > 0) ?? width - 1;
}

/**
 * @param {string[]} cells
 * @param {string[]} heading
 * @returns {Label | null}
 */
function rowLabel(cells, heading) {
  const first = lineLabel(`${cells[0].replace(/[.:)]$/, "")}:`);
  const id = cells.map(plainId).find((cell) => IS_ID.test(cell)) ?? first?.id ?? "";
  if (!id && !first) return null;
  const lines = cells[answerPlace(heading, cells.length)].split("\n");
  return { id, number: first?.number ?? NaN, style: "table", indent: 0, lines };
}

/**
 * Some chats lose their line ends when copied: "1. Leo 2. Virgo 3. NO".
 * @param {string} line
 */
function unjoined(line) {
  if (/^\s*1[.)] .* 2[.)] .* 3[.)] /.test(line)) return line.split(/[,;]?\s+(?=[0-9]{1,2}[.)] )/);
  const pieces = line.split(ANOTHER_ID);
  return pieces.length > 3 ? pieces : [line];
}

/**
 * @param {string} text
 * @returns {Label[]}
 */
export function labelsIn(text) {
  /** @type {Label[]} */
  const labels = [];
  /** @type {string[]} */
  let heading = [];
  for (const line of text.split(LINE_END).filter((each) => !HEADING_RULE.test(each)).flatMap(unjoined)) {
    const cells = tableCells(line);
    const label = (cells && rowLabel(cells, heading)) ?? lineLabel(line);
    if (label) labels.push(label);
    else if (cells) heading = cells;
    const last = labels.at(-1);
    if (!label && last?.style !== "table") last?.lines.push(FENCE.test(line) ? "" : line.trim());
  }
  return labels;
}
