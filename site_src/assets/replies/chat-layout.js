/** What a chat puts around its answers: code fences and Markdown tables. */

import { anyKnown } from "./matching.js";
import { rowOf } from "./rows.js";
import { DASHES, LETTER_OR_DIGIT, LINE_END, SPACE, raw, strip, whole } from "./text.js";

/** @typedef {import("./matching.js").ReadOptions} ReadOptions */
/** @typedef {{start: number, end: number}} Span Some lines, from the first to the one after the last. */

export const FENCE = whole(raw`[${SPACE}]*(\x60{3}|~~~)[${LETTER_OR_DIGIT}_+\-]*[${SPACE}]*`);
export const HEADING_RULE = whole(raw`(?=.*\|)(?=.*-)[ \t|:\-]+`);
// "si-001", "SI 001" or "si001", but not the end of a longer word.
const ID_LIKE = new RegExp(raw`(?<![a-z0-9])(?<family>[a-z]{2})[\-_ ${DASHES}]?(?<number>[0-9]{3,9})(?![0-9])`, "giu");

/**
 * The set's ids in a text, also where the hyphen is missing or is something else.
 * @param {string} text
 * @param {ReadOptions} options
 */
export function idsNamed(text, { questions }) {
  const ids = Array.from(text.matchAll(ID_LIKE), ({ groups }) => `${groups?.family.toLowerCase()}-${groups?.number}`);
  return ids.flatMap((id) => [id, `${questions.version}_${id}`]).filter((id) => questions.byId.has(id));
}

/**
 * Keep only some spans of lines. The others stay as blank ones, so that messages name the right line.
 * @param {string[]} lines
 * @param {Span[]} spans
 */
function only(lines, spans) {
  const kept = lines.map(() => "");
  for (const { start, end } of spans) {
    for (let place = start; place < end; place += 1) kept[place] = lines[place];
  }
  return kept.join("\n");
}

/**
 * Find what lies between each pair of code fences. A block that is never closed runs to the end.
 * @param {string[]} lines
 * @returns {Span[]}
 */
function fencedBlocks(lines) {
  const fences = [...lines.keys()].filter((place) => FENCE.test(lines[place]));
  const blocks = [];
  for (let number = 0; number < fences.length; number += 2) {
    blocks.push({ start: fences[number] + 1, end: fences[number + 1] ?? lines.length });
  }
  return blocks;
}

/**
 * A file that a chat printed, in code fences or as bare JSON, without the sentences around it.
 * @param {string} text
 * @param {ReadOptions} options
 */
export function quotedFile(text, options) {
  if (!/```|~~~|\{/.test(text)) return text;
  const lines = text.split(LINE_END);
  const hasId = lines.map((line) => idsNamed(line, options).length > 0);
  const first = hasId.indexOf(true);
  if (first < 0) return text;
  const blocks = fencedBlocks(lines).filter(({ start, end }) => hasId.slice(start, end).includes(true));
  if (blocks.length && first >= blocks[0].start) return only(lines, blocks);
  const opening = lines.slice(0, first + 1).findIndex((line) => /^[[{]/.test(strip(line)));
  const closing = lines.map((line) => /[\]}]$/.test(strip(line))).lastIndexOf(true);
  const inQuotes = Array.from(lines[first].matchAll(/"([^"]+)"/g), (match) => match[1]);
  if (opening < 0 || closing < 0 || !anyKnown(inQuotes, options)) return text;
  const last = Math.max(closing, hasId.lastIndexOf(true));
  return only(lines, [{ start: opening, end: last + 1 }]);
}

/** @param {string} line Of a Markdown table. */
export function cellsOf(line) {
  const cells = strip(line).replace(/^\||(?<!\\)\|$/g, "").split(/(?<!\\)\|/);
  return cells.map((cell) => strip(cell).replaceAll("\\|", "|").replace(/<br ?\/?>/g, "\n"));
}

/**
 * Each run of lines with a `|`, from the heading above its rule.
 * @param {string} text
 * @param {string} name
 */
export function markdownTables(text, name) {
  /** @type {{line: string, where: string}[][]} */
  const runs = [[]];
  for (const [place, line] of text.split(LINE_END).entries()) {
    if (line.includes("|")) runs[runs.length - 1].push({ line, where: `${name}:${place + 1}` });
    else if (runs[runs.length - 1].length) runs.push([]);
  }
  const tables = [];
  for (const run of runs) {
    const rule = run.findIndex(({ line }) => HEADING_RULE.test(line));
    if (rule < 1) continue;
    const kept = run.slice(rule - 1).filter(({ line }) => !HEADING_RULE.test(line));
    const rows = kept.map(({ line, where }) => rowOf(where, cellsOf(line))).filter((row) => row.width);
    if (rows.length) tables.push(rows);
  }
  return tables;
}
