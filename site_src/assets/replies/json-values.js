/** The JSON values in a text, however they follow one another. */

import { SPACE, quoted, raw } from "./text.js";

// Between records: space, a mark left by joining files, a comma, a comment or a Markdown fence.
const FILLER = new RegExp(raw`(?:[${SPACE}\ufeff,]+|(?:#|//|\x60{3})[^\r\n]*)*`, "uy");
const OPENING = new RegExp(raw`\{|\[[${SPACE}]*(?:[\[\]{"]|\p{Nd}+[${SPACE}]*,)`, "uy");
const TOKEN = /["[\]{}]|NaN|-?Infinity/g;
const BEFORE_VALUE = /[ \t\n]*:/y;
const MOST_DEPTH = 200;

/**
 * @param {RegExp} pattern Sticky or global.
 * @param {string} text
 * @param {number} start
 */
function matchFrom(pattern, text, start) {
  pattern.lastIndex = start;
  return pattern.exec(text);
}

/**
 * @param {string} text
 * @param {number} start
 */
function afterFiller(text, start) {
  return start + (matchFrom(FILLER, text, start)?.[0].length ?? 0);
}

/** @param {string} text */
export function looksLikeJson(text) {
  return matchFrom(OPENING, text, afterFiller(text, 0)) !== null;
}

/**
 * Find the place after a string's closing quote. A pattern would overflow on a reply of megabytes.
 * @param {string} text
 * @param {number} start Of the opening quote.
 */
function endOfString(text, start) {
  for (let end = text.indexOf('"', start + 1); end >= 0; end = text.indexOf('"', end + 1)) {
    let slashes = 0;
    while (text[end - 1 - slashes] === "\\") slashes += 1;
    if (slashes % 2 === 0) return end + 1;
  }
  throw new SyntaxError();
}

/**
 * Note a name of an object, and refuse one that it has already. JSON.parse would keep the second in silence.
 * @param {string} name
 * @param {Set<string>} names
 */
function addName(name, names) {
  if (names.has(name)) throw new Error(`${quoted(name)} is given a second time in one object`);
  names.add(name);
}

/**
 * The object or list that opens at `start`, with null for the NaN that pandas writes for a missing reply.
 * @param {string} text
 * @param {number} start
 */
function valueFrom(text, start) {
  if (!"[{".includes(text[start])) throw new SyntaxError();
  /** @type {Set<string>[]} The names so far in each object or list that is still open. */
  const open = [];
  // `mended` is the text up to `mendedTo`, with null in place of each number that JSON does not have.
  let mended = "";
  let mendedTo = start;
  let end = start;
  do {
    const match = matchFrom(TOKEN, text, end);
    if (!match) throw new SyntaxError();
    const token = match[0];
    end = match.index + token.length;
    if (token === '"') {
      end = endOfString(text, match.index);
      const string = text.slice(match.index, end);
      // A record that was cut short must not take in the next line's, and be blamed for its names.
      if (string.includes("\n")) throw new SyntaxError();
      if (matchFrom(BEFORE_VALUE, text, end)) addName(JSON.parse(string), open[open.length - 1]);
    } else if ("[{".includes(token)) {
      open.push(new Set());
      if (open.length > MOST_DEPTH) throw new Error(`JSON nested more than the limit of ${MOST_DEPTH} deep`);
    } else if ("]}".includes(token)) {
      open.pop();
    } else {
      mended += `${text.slice(mendedTo, match.index)}null`;
      mendedTo = end;
    }
  } while (open.length);
  return { value: JSON.parse(mended + text.slice(mendedTo, end)), end };
}

/**
 * Each top-level value, and the line that it starts on.
 * @param {string} written
 * @param {string} name
 * @returns {import("./nesting.js").Placed[]}
 */
export function jsonValues(written, name) {
  const text = written.replace(/\r\n?/g, "\n");
  const values = [];
  let line = 1;
  let countedTo = 0;
  let start = afterFiller(text, 0);
  while (start < text.length) {
    line += text.slice(countedTo, start).split("\n").length - 1;
    countedTo = start;
    try {
      const { value, end } = valueFrom(text, start);
      values.push({ where: `${name}:${line}`, value });
      start = afterFiller(text, end);
    } catch (error) {
      const cause = error instanceof Error && !(error instanceof SyntaxError) ? error.message : "not valid JSON";
      throw new Error(`${name}:${line}: ${cause}`);
    }
  }
  return values;
}
