/** Rows of cells, split as Python's csv module splits them. */

import { rowOf } from "./rows.js";
import { LINE_END } from "./text.js";

/** @typedef {{delimiter: string, strict?: boolean, unquoted?: boolean}} Dialect */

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
 * @param {string} text
 * @param {number} from
 * @param {Dialect} dialect
 */
function cellFrom(text, from, { delimiter, unquoted }) {
  let [start, inQuotes] = [from, ""];
  while (text[start] === " ") start += 1;
  const isQuoted = text[start] === '"' && !unquoted;
  const close = isQuoted ? closingQuote(text, start) : start;
  if (isQuoted) {
    inQuotes = text.slice(start + 1, close < 0 ? undefined : close).replaceAll('""', '"');
    start = close < 0 ? text.length : close + 1;
  }
  let end = start;
  while (end < text.length && text[end] !== delimiter && text[end] !== "\n" && text[end] !== "\r") end += 1;
  return { cell: inQuotes + text.slice(start, end), end, isSound: !isQuoted || (close >= 0 && end === start) };
}

/**
 * The rows that are not blank.
 * @param {string} written
 * @param {string} name
 * @param {Dialect} dialect
 */
export function* csvRows(written, name, dialect) {
  const text = written.replace(EXCEL_HINT, "");
  for (let [start, line] = [0, 1]; start < text.length; ) {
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
