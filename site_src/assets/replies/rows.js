/** Replies in rows and columns. */

import { chooseColumns, idCandidates, namesAKey, replyCandidates } from "./columns.js";
import { checkForRewriting, withFullCellsCutOff } from "./damage.js";
import { statedEnding } from "./endings.js";
import { anyKnown, isKnown } from "./matching.js";
import { strip } from "./text.js";

/** @typedef {import("./matching.js").Reply} Reply */
/** @typedef {import("./matching.js").ReadOptions} ReadOptions */
/** @typedef {{where: string, cells: string[], width: number}} Row Its width runs to the last filled cell. */

// Titles and notes may stand above the heading.
export const HEADING_WITHIN_ROWS = 50;

/**
 * @param {string} where
 * @param {string[]} cells
 * @returns {Row}
 */
export function rowOf(where, cells) {
  return { where, cells, width: cells.map((cell) => strip(cell) !== "").lastIndexOf(true) + 1 };
}

/**
 * @param {Row[]} rows
 * @param {ReadOptions} options
 */
function aboveTheData(rows, options) {
  const top = rows.slice(0, HEADING_WITHIN_ROWS);
  const first = top.findIndex((row) => anyKnown(row.cells, options));
  return first < 0 ? top : top.slice(0, first);
}

/**
 * How many of the two columns the row names, if it is wide enough to be a heading.
 * @param {Row} row
 * @param {ReadOptions} options
 */
function likeness({ cells, width }, options) {
  return width > 1 ? [idCandidates, replyCandidates].filter((find) => find(cells, options).length).length : 0;
}

/**
 * How much the first rows of a file look like a table of replies, for choosing among delimiters.
 * @param {Row[]} top
 * @param {ReadOptions} options
 */
export function fitness(top, options) {
  const named = Math.max(0, ...aboveTheData(top, options).map((row) => likeness(row, options)));
  const hasIds = top.some((row) => row.width > 1 && anyKnown(row.cells, options));
  // Ids outweigh a heading, which outweighs a wide first row.
  return { rank: 100 * Number(hasIds) + 10 * named + Number(top[0]?.width > 1), isTable: hasIds || named === 2 };
}

/**
 * A title or a sentence, though a comma may have split it.
 * @param {Row} row
 * @param {ReadOptions} options
 */
function isRemark(row, options) {
  const isSentence = /[:.!]$/.test(strip(row.cells[row.width - 1]));
  return (row.width === 1 || isSentence) && likeness(row, options) < 2 && !row.cells.some(namesAKey);
}

/**
 * @param {Row[]} rows
 * @param {ReadOptions} options
 * @param {string} name
 * @returns {[Row, Row[]]}
 */
function headingAndBody(rows, options, name) {
  const above = aboveTheData(rows, options);
  const hasIds = above.length < Math.min(rows.length, HEADING_WITHIN_ROWS);
  if (!hasIds || !above.every((row) => isRemark(row, options))) {
    // Where no row names a column, the one just above the first id is the heading, and failing that the first.
    const scores = above.map((row) => likeness(row, options));
    const place = hasIds ? scores.lastIndexOf(Math.max(...scores)) : scores.indexOf(Math.max(...scores));
    return [rows[place], rows.slice(place + 1)];
  }
  const body = rows.slice(above.length);
  if (body.reduce((most, row) => (anyKnown(row.cells, options) ? Math.max(most, row.width) : most), 0) !== 2) {
    throw new Error(`${name} has no heading. Add a first row that names an id and a reply column.`);
  }
  return [rowOf(name, ["id", "reply"]), body];
}

/**
 * @param {Row} row
 * @param {string[]} heading
 * @param {import("./columns.js").Columns} columns
 * @returns {Reply[]} None for a blank row, or a heading that is repeated.
 */
function replyIn({ where, cells }, heading, columns) {
  const [id, text] = [cells[columns.id] ?? "", cells[columns.reply] ?? ""];
  const isHeading = cells.length === heading.length && cells.every((cell, place) => cell === heading[place]);
  if (isHeading || !(strip(id) || strip(text))) return [];
  if (!strip(id)) throw new Error(`${where}: there is a reply but no id.`);
  const record = Object.fromEntries(heading.flatMap((title, place) => (cells[place] ? [[title, cells[place]]] : [])));
  // A sheet has no null, so an empty cell is a failure unless another says how the reply ended.
  const ending = statedEnding(record, heading[columns.reply], strip(text)) ?? (strip(text) ? "complete" : "errored");
  const said = ending === "errored" && !strip(text) ? null : text;
  return [{ id, text: said, where, ending, set: cells[columns.set], prompt: cells[columns.prompt] }];
}

/**
 * @param {Row[]} rows With no blank ones.
 * @param {string} name
 * @param {ReadOptions} options
 */
export function tableReplies(rows, name, options) {
  if (!rows.length) return [];
  const [{ cells: heading, where }, body] = headingAndBody(rows, options, name);
  const columns = chooseColumns({ heading, where, values: (place) => body.map((row) => row.cells[place] ?? "") }, options);
  const wide = body.find((row) => row.width > heading.length && isKnown(row.cells[columns.id], options));
  if (wide) throw new Error(`${wide.where}: more cells than the heading has. A reply that holds the separator needs quotes.`);
  const replies = body.flatMap((row) => replyIn(row, heading, columns));
  checkForRewriting(replies, options, true);
  return withFullCellsCutOff(replies, options);
}
