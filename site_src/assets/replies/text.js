/** Text as Python sees it. The files in this folder mirror the package's readers, and must agree with them. */

export const raw = String.raw;
// The insides of character classes, for patterns with the u flag. JavaScript's own \s, \w and \d differ.
export const SPACE = raw`\t-\r\x1c-\x20\x85\xa0\u1680\u2000-\u200a\u2028\u2029\u202f\u205f\u3000`;
export const LETTER_OR_DIGIT = raw`\p{L}\p{N}`;
export const DASHES = raw`\u2010-\u2015\u2212`;
export const LINE_END = /\r\n|\r|\n/;

const IS_SPACE = new RegExp(`[${SPACE}]`, "u");
const LONGEST_QUOTE = 60;

/**
 * Python's `x*+`, or with a least of 1 `x++`: it gives nothing back.
 * @param {string} characters A character class.
 * @param {number} least
 */
export function every(characters, least = 0) {
  return `${characters}{${least},}(?!${characters})`;
}

/**
 * A pattern that has to match all of a text.
 * @param {string} source
 * @param {string} flags
 */
export function whole(source, flags = "") {
  return new RegExp(`^(?:${source})$`, `su${flags}`);
}

/**
 * @param {string} text
 * @param {RegExp} unwanted Matches one character.
 */
export function strip(text, unwanted = IS_SPACE) {
  let start = 0;
  let end = text.length;
  while (start < end && unwanted.test(text[start])) start += 1;
  while (end > start && unwanted.test(text[end - 1])) end -= 1;
  return text.slice(start, end);
}

/**
 * Count a text's characters. Its `length` counts an emoji twice.
 * @param {string} text
 */
export function lengthOf(text) {
  return text.length - (text.match(/[\u{10000}-\u{10ffff}]/gu)?.length ?? 0);
}

/** @param {unknown} value */
export function asText(value) {
  return typeof value === "string" ? value : JSON.stringify(value ?? null);
}

/**
 * A user's value, short enough for a message.
 * @param {unknown} value
 */
export function quoted(value) {
  const text = asText(value);
  const shown = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}…` : text;
  return `“${shown}”`;
}
