/** The places in a paste that name an id. A fence or a table gives a place no more weight than any other has. */

import { cellsOf } from "../replies/chat-layout.js";
import { DASHES, LINE_END, raw } from "../replies/text.js";

/**
 * @typedef {object} Place One mention of an id, and what is said from there to the next.
 * @property {string} id It may be that of a question outside the sample.
 * @property {string} line The whole line that names the id.
 * @property {string} before The words between the start of that line and its first id.
 * @property {{text: string, heading: string}[]} cells The words after the id, in one piece unless they are a table's row.
 * @property {string[]} below The lines down to the next id. One with no words, such as a fence, is "".
 * @property {string} above The last words between the id before and this one.
 * @property {boolean} isShared Whether its line names another id too.
 */

// "si-044", "SI‑44", "v0_si-044", "si\-044" or "si 044", but not the start of "as 110.1°".
const ID_LIKE = new RegExp(
  raw`(?<![a-z0-9])(?:v\d+_)?(?<family>[a-z]{2})(?<joint>\\?[\-_ ${DASHES}]?)(?<number>\d{1,3})(?![a-z0-9°]|[.:]\d)`,
  "giu",
);
const HYPHEN = new RegExp(raw`[\-${DASHES}]`, "u");
const FENCE = /^[\s>]*(?:```|~~~)(?:[\w+-]*|[\w+-]+ .*=.*)\s*$/;
const HAS_WORDS = /[\p{L}\p{N}♈-♓]/u;
// What stands between an id and its answer: the id's own emphasis, and a separator. A minus sign or a decimal point is neither.
const SEPARATOR = /^[*_`)\]]*(?:[\s:：=→⇒>–—,;]|[-.](?!\d))*(?:[*_`]+(?=\s))?/u;
const NUMBERING = /^[^\p{L}\p{N}]*(?:q?\d{1,2}(?![\d°]|[.:]\d))?/iu;

/**
 * Find the ids in a line. Those of other questions count too, lest their answers be taken for the one before.
 * @param {string} line
 * @param {Set<string>} asked
 */
function idsIn(line, asked) {
  return [...line.matchAll(ID_LIKE)].flatMap((match) => {
    const { family, joint, number } = match.groups ?? {};
    const id = `${family.toLowerCase()}-${number.padStart(3, "0")}`;
    const hasHyphen = HYPHEN.test(joint);
    const hasAllDigits = number.length === 3;
    const isId = asked.has(id) ? hasHyphen || hasAllDigits : hasHyphen && hasAllDigits;
    const start = match.index ?? 0;
    return isId ? [{ id, start, end: start + match[0].length }] : [];
  });
}

/**
 * Split a row of a table, as Markdown writes it or as a browser copies it. Any other line is one cell.
 * @param {string} line
 */
function cellsIn(line) {
  return line.includes("\t") ? line.split("\t") : cellsOf(line);
}

/**
 * @param {string} words What follows an id on its line.
 * @param {string[]} headings Of the table, if the line is a row of one.
 */
function cellsAfterId(words, headings) {
  // A hyphen straight after the id is a separator, whatever follows it.
  const texts = cellsIn(words.replace(/^ ?-/, ""));
  // The id may be in any column, so the headings are counted from the right.
  const cells = texts.map((text, place) => ({
    text: text.replace(SEPARATOR, "").trim().replace(/[,;]$/, ""),
    heading: headings.at(place - texts.length) ?? "",
  }));
  return cells.filter(({ text }) => HAS_WORDS.test(text));
}

/**
 * List every place that names an id, in order.
 * @param {string} text
 * @param {Set<string>} asked The ids of the sample.
 */
export function placesIn(text, asked) {
  /** @type {Place[]} */
  const places = [];
  let lastWords = "";
  for (const written of text.split(LINE_END)) {
    const line = written.replace(/^[ >]+/, "");
    const ids = idsIn(line, asked);
    if (!ids.length) {
      const words = HAS_WORDS.test(line) && !FENCE.test(line) ? line : "";
      places.at(-1)?.below.push(words);
      lastWords = words || lastWords;
      continue;
    }
    const headings = cellsIn(lastWords);
    const isRow = headings.length > 1 && headings.length === cellsIn(line).length;
    const lead = line.slice(0, ids[0].start).replace(NUMBERING, "");
    const before = HAS_WORDS.test(lead) ? lead : "";
    const isShared = ids.some(({ id }) => id !== ids[0].id);
    const isBelowAnId = places.at(-1)?.below.every((words) => !words);
    const above = isBelowAnId ? "" : lastWords;
    for (const [number, { id, end }] of ids.entries()) {
      const cells = cellsAfterId(line.slice(end, ids[number + 1]?.start), isRow ? headings : []);
      places.push({ id, line, before, cells, below: [], above, isShared });
    }
  }
  return places;
}
