/** A file's bytes as text. */

import { NeedsCommand } from "./refusals.js";

/** @type {[string, string, ErrorConstructor | typeof NeedsCommand][]} */
const NOT_TEXT = [
  ["PK\x03\x04", "is a workbook, an Inspect log or another archive, which this page does not read", NeedsCommand],
  ["\x1f\x8b", "is compressed with gzip. Unpack it first", Error],
  ["\xd0\xcf\x11\xe0", "is an old or password-protected Excel file. Save it as CSV", Error],
  ["PAR1", "is a Parquet file. Save it as JSONL or CSV", Error],
  ["%PDF", "is a PDF, not a file of replies", Error],
];
const BYTE_ORDER_MARKS = [
  { mark: "\xef\xbb\xbf", encoding: "utf-8" },
  { mark: "\xff\xfe", encoding: "utf-16le" },
  { mark: "\xfe\xff", encoding: "utf-16be" },
];
// Browsers let these bytes through as Windows-1252, which has no characters for them.
const UNASSIGNED = /[\x81\x8d\x8f\x90\x9d]/;
const PADDING = "\x1a\0";

/**
 * @param {Uint8Array} bytes
 * @param {string} encoding
 */
function decodeAs(bytes, encoding) {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch {
    return null;
  }
}

/** @param {Uint8Array} bytes */
function unmarkedText(bytes) {
  const text = decodeAs(bytes, "utf-8");
  if (text !== null) return text;
  const western = new TextDecoder("windows-1252").decode(bytes);
  return UNASSIGNED.test(western) ? null : western;
}

/**
 * Drop any zeros at the end of a file, and the Ctrl-Z with which old DOS tools end one.
 * @param {string} text
 */
function withoutPadding(text) {
  let end = text.length;
  while (end && PADDING.includes(text[end - 1])) end -= 1;
  return text.slice(0, end);
}

/**
 * @param {Uint8Array} bytes
 * @param {string} name
 */
export function decode(bytes, name) {
  const opening = String.fromCharCode(...bytes.subarray(0, 4));
  for (const [signature, problem, Refusal] of NOT_TEXT) {
    if (opening.startsWith(signature)) throw new Refusal(`${name} ${problem}.`);
  }
  const marked = BYTE_ORDER_MARKS.find(({ mark }) => opening.startsWith(mark));
  const text = marked ? decodeAs(bytes, marked.encoding) : unmarkedText(bytes);
  // Zeros mean UTF-32, UTF-16 with no mark, or no text at all, and the command tells those apart by statistics.
  if (text === null || withoutPadding(text).includes("\0")) {
    throw new NeedsCommand(`${name} is not text in UTF-8, Windows-1252, or UTF-16 with a byte-order mark.`);
  }
  return withoutPadding(text);
}
