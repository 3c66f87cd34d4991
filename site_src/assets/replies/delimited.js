/** CSV and TSV, split into cells as Python's csv module splits them. */

import { anyKnown, isKnown, splitId } from "./matching.js";
import { HEADING_WITHIN_ROWS, fitness, isBetterFit, rowOf, tableReplies } from "./rows.js";
import { LINE_END } from "./text.js";

/** @typedef {import("./matching.js").ReadOptions} ReadOptions */
/** @typedef {import("./rows.js").Row} Row */
/** @typedef {{delimiter: string, strict?: boolean, unquoted?: boolean}} Dialect */

const DELIMITERS = [",", ";", "\t", "|"];
const SAMPLE_CHARACTERS = 1_000_000;
// A first line such as "sep=;".
const EXCEL_HINT = /^"?sep=[^\n]"?(?=[\r\n])/;

/**
 * @param {string} text
 * @param {number} start Of the opening quote.
 * @returns {number} -1 if the quote is never closed.
 */
function closingQuote(text, start) {
  let place = text.indexOf('"', start + 1);
  while (place >= 0 && text[place + 1] === '"') place = text.indexOf('"', place + 2);
  return place;
}

/**
 * Find the next delimiter or line end, or else the end of the text.
 * @param {string} text
 * @param {number} start
 * @param {string} delimiter
 */
function endOfCell(text, start, delimiter) {
  let end = start;
  while (end < text.length && text[end] !== delimiter && text[end] !== "\n" && text[end] !== "\r") end += 1;
  return end;
}

/**
 * Read one cell. It is unsound if its quote is never closed, or if more text follows the closing quote.
 * @param {string} text
 * @param {number} from
 * @param {Dialect} dialect
 */
function cellFrom(text, from, { delimiter, unquoted }) {
  let start = from;
  while (text[start] === " ") start += 1;
  if (unquoted || text[start] !== '"') {
    const end = endOfCell(text, start, delimiter);
    return { cell: text.slice(start, end), end, isSound: true };
  }
  const close = closingQuote(text, start);
  if (close < 0) return { cell: text.slice(start + 1).replaceAll('""', '"'), end: text.length, isSound: false };
  const inQuotes = text.slice(start + 1, close).replaceAll('""', '"');
  const end = endOfCell(text, close + 1, delimiter);
  const afterQuotes = text.slice(close + 1, end);
  return { cell: inQuotes + afterQuotes, end, isSound: afterQuotes === "" };
}

/**
 * Yield the rows that are not blank.
 * @param {string} written
 * @param {string} name
 * @param {Dialect} dialect
 */
function* csvRows(written, name, dialect) {
  const text = written.replace(EXCEL_HINT, "");
  let start = 0;
  let line = 1;
  while (start < text.length) {
    const cells = [];
    let end = start - 1;
    do {
      const found = cellFrom(text, end + 1, dialect);
      if (dialect.strict && !found.isSound) {
        throw new Error(`${name}:${line}: a quoted cell is not closed, or has a lone quote in it.`);
      }
      cells.push(found.cell);
      end = found.end;
    } while (text[end] === dialect.delimiter);
    const row = rowOf(`${name}:${line}`, cells);
    if (row.width) yield row;
    line += text.slice(start, end).split(LINE_END).length;
    start = end + (text.startsWith("\r\n", end) ? 2 : 1);
  }
}

/**
 * Refuse a cell that has taken in other rows. A reply that opens with a quote, and a later one that ends with one,
 * look like a single quoted cell.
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
 * Find the delimiter with which the text looks most like a table of replies.
 * @param {string} text
 * @param {string} name
 * @param {ReadOptions} options
 */
export function bestLayout(text, name, options) {
  const layouts = DELIMITERS.map((delimiter) => {
    const top = [];
    for (const row of csvRows(text.slice(0, SAMPLE_CHARACTERS), name, { delimiter })) {
      top.push(row);
      if (top.length === HEADING_WITHIN_ROWS) break;
    }
    return { delimiter, ...fitness(top, options) };
  });
  return layouts.reduce((best, each) => (isBetterFit(each, best) ? each : best));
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
