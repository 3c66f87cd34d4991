/** Replies in rows and columns. */

import { withBarsJoined } from "./bars.js";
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
  const isFilled = cells.map((cell) => strip(cell) !== "");
  return { where, cells, width: isFilled.lastIndexOf(true) + 1 };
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
  if (width < 2) return 0;
  const candidates = [idCandidates(cells, options), replyCandidates(cells, options)];
  return candidates.filter((places) => places.length).length;
}

/**
 * How much the first rows of a file look like a table of replies, for choosing among delimiters.
 * @param {Row[]} top
 * @param {ReadOptions} options
 */
export function fitness(top, options) {
  const named = Math.max(0, ...aboveTheData(top, options).map((row) => likeness(row, options)));
  const hasIds = top.some((row) => row.width > 1 && anyKnown(row.cells, options));
  return { hasIds, named, opensWide: top[0]?.width > 1, isTable: hasIds || named === 2 };
}

/**
 * Whether one fitness is above another. Ids outweigh a heading, which outweighs a wide first row.
 * @param {ReturnType<typeof fitness>} one
 * @param {ReturnType<typeof fitness>} other
 */
export function isBetterFit(one, other) {
  if (one.hasIds !== other.hasIds) return one.hasIds;
  if (one.named !== other.named) return one.named > other.named;
  return one.opensWide && !other.opensWide;
}

/**
 * Whether a row is a title or a sentence, though a comma may have split it.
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
 * @returns {{heading: Row, body: Row[]}}
 */
function headingAndBody(rows, options, name) {
  const above = aboveTheData(rows, options);
  const hasIds = above.length < Math.min(rows.length, HEADING_WITHIN_ROWS);
  if (!hasIds || !above.every((row) => isRemark(row, options))) {
    // Where no row names a column, the one just above the first id is the heading, and failing that the first.
    const scores = above.map((row) => likeness(row, options));
    const best = Math.max(...scores);
    const place = hasIds ? scores.lastIndexOf(best) : scores.indexOf(best);
    return { heading: rows[place], body: rows.slice(place + 1) };
  }
  const body = rows.slice(above.length);
  const rowsWithIds = body.filter((row) => anyKnown(row.cells, options));
  const widest = rowsWithIds.reduce((most, row) => Math.max(most, row.width), 0);
  if (widest !== 2) {
    throw new Error(`${name} has no heading. Add a first row that names an id and a reply column.`);
  }
  return { heading: rowOf(name, ["id", "reply"]), body };
}

/**
 * @param {Row} row
 * @param {string[]} heading
 * @param {import("./columns.js").Columns} columns
 */
function holdsAReply({ cells }, heading, columns) {
  const isHeading = cells.length === heading.length && cells.every((cell, place) => cell === heading[place]);
  return !isHeading && Boolean(strip(cells[columns.id] ?? "") || strip(cells[columns.reply] ?? ""));
}

/**
 * @param {Row} row
 * @param {string[]} heading
 * @param {import("./columns.js").Columns} columns
 * @returns {Reply}
 */
function replyIn({ where, cells }, heading, columns) {
  const id = cells[columns.id] ?? "";
  const text = cells[columns.reply] ?? "";
  if (!strip(id)) throw new Error(`${where}: there is a reply but no id.`);
  const fields = heading.map((title, place) => [title, cells[place]]);
  const record = Object.fromEntries(fields.filter(([, cell]) => cell));
  // A sheet has no null, so an empty cell is a failure unless another says how the reply ended.
  const ending = statedEnding(record, heading[columns.reply], strip(text)) ?? (strip(text) ? "complete" : "errored");
  const said = ending === "errored" && !strip(text) ? null : text;
  return { id, text: said, where, ending, set: cells[columns.set], prompt: cells[columns.prompt] };
}

/**
 * @param {Row[]} rows With no blank ones.
 * @param {string} name
 * @param {ReadOptions} options
 */
export function tableReplies(rows, name, options) {
  if (!rows.length) return [];
  const { heading, body } = headingAndBody(rows, options, name);
  /** @param {number} place */
  const values = (place) => body.map((row) => row.cells[place] ?? "");
  const columns = chooseColumns({ heading: heading.cells, where: heading.where, values }, options);
  const wide = body.find((row) => row.width > heading.cells.length && isKnown(row.cells[columns.id], options));
  if (wide) throw new Error(`${wide.where}: more cells than the heading has. A reply that holds the separator needs quotes.`);
  const filled = body.filter((row) => holdsAReply(row, heading.cells, columns));
  const found = filled.map((row) => replyIn(row, heading.cells, columns));
  checkForRewriting(found, options, true);
  const replies = withFullCellsCutOff(found, options);
  const others = heading.cells
    .map((title, place) => ({ heading: title, cells: filled.map((row) => row.cells[place] ?? "") }))
    .filter((_, place) => place !== columns.id && place !== columns.reply);
  return withBarsJoined({ where: heading.where, replyHeading: heading.cells[columns.reply], replies, others }, options);
}
