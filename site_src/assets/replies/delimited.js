/** CSV and TSV. */

import { csvRows } from "./csv.js";
import { anyKnown, isKnown, splitId } from "./matching.js";
import { HEADING_WITHIN_ROWS, fitness, tableReplies } from "./rows.js";
import { LINE_END } from "./text.js";

/** @typedef {import("./matching.js").ReadOptions} ReadOptions */
/** @typedef {import("./rows.js").Row} Row */

const DELIMITERS = [",", ";", "\t", "|"];
const SAMPLE_CHARACTERS = 1_000_000;

/**
 * A reply that opens with a quote, and a later one that ends with one, look like a single quoted cell.
 * @param {Row[]} rows
 * @param {string} delimiter
 * @param {ReadOptions} options
 */
function requireNoSwallowedRow(rows, delimiter, options) {
  /** @param {string[]} cells */
  const idsAmong = (cells) => cells.filter((cell) => isKnown(cell, options)).map((cell) => splitId(cell, options.questions).id);
  const own = new Set(rows.flatMap((row) => idsAmong(row.cells)));
  for (const { where, cells } of rows) {
    const lines = cells.filter((cell) => LINE_END.test(cell)).flatMap((cell) => cell.split(LINE_END));
    const pieces = lines.filter((line) => line.includes(delimiter)).flatMap((line) => line.split(delimiter));
    const swallowed = idsAmong(pieces).find((id) => !own.has(id));
    if (swallowed) {
      throw new Error(
        `${where}: a quote opens a cell here that takes in the row of ${swallowed}. If the quote is part of the ` +
          "reply, double it and put the reply in quotes; if not, give that id a row.",
      );
    }
  }
}

/**
 * @param {string} text
 * @param {string} name
 * @param {string} delimiter
 * @param {ReadOptions} options
 */
function allRows(text, name, delimiter, options) {
  try {
    const rows = [...csvRows(text, name, { delimiter, strict: true })];
    requireNoSwallowedRow(rows, delimiter, options);
    return rows;
  } catch (error) {
    if (delimiter !== "\t") throw error;
    // TSV is often written with no quoting at all, and then every line is a row with an id.
    const rows = [...csvRows(text, name, { delimiter, unquoted: true })];
    if (!rows.slice(1).every((row) => anyKnown(row.cells, options))) throw error;
    return rows;
  }
}

/**
 * @param {string} text
 * @param {string} name
 * @param {ReadOptions} options
 */
export function bestLayout(text, name, options) {
  const layouts = DELIMITERS.map((delimiter) => {
    const top = [];
    for (const row of csvRows(text.slice(0, SAMPLE_CHARACTERS), name, { delimiter })) {
      if (top.push(row) === HEADING_WITHIN_ROWS) break;
    }
    return { delimiter, ...fitness(top, options) };
  });
  return layouts.reduce((best, each) => (each.rank > best.rank ? each : best));
}

/**
 * @param {string} text
 * @param {string} name
 * @param {string} delimiter
 * @param {ReadOptions} options
 */
export function delimitedReplies(text, name, delimiter, options) {
  const rows = allRows(text, name, delimiter, options);
  // A spreadsheet writes a separator for each formatted column, which can be thousands.
  const width = rows.reduce((most, row) => Math.max(most, row.width), 0);
  return tableReplies(rows.map((row) => ({ ...row, cells: row.cells.slice(0, width) })), name, options);
}
