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
 * Found without a pattern, which a reply of megabytes would overflow.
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
 * JSON.parse would keep the second of two in silence.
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
  /** @type {Set<string>[]} */
  const open = [];
  let [source, copied, end] = ["", start, start];
  do {
    const token = matchFrom(TOKEN, text, end);
    if (!token) throw new SyntaxError();
    end = token[0] === '"' ? endOfString(text, token.index) : token.index + token[0].length;
    if (token[0] === '"') {
      if (matchFrom(BEFORE_VALUE, text, end)) addName(JSON.parse(text.slice(token.index, end)), open[open.length - 1]);
    } else if ("[{".includes(token[0])) {
      if (open.push(new Set()) > MOST_DEPTH) throw new Error(`JSON nested more than the limit of ${MOST_DEPTH} deep`);
    } else if ("]}".includes(token[0])) {
      open.pop();
    } else {
      [source, copied] = [`${source}${text.slice(copied, token.index)}null`, end];
    }
    // A record that was cut short must not take in the next line's, and be blamed for its names.
    if (token[0] === '"' && text.slice(token.index, end).includes("\n")) throw new SyntaxError();
  } while (open.length);
  return { value: JSON.parse(source + text.slice(copied, end)), end };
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
  let [line, counted] = [1, 0];
  for (let start = afterFiller(text, 0); start < text.length; ) {
    [line, counted] = [line + text.slice(counted, start).split("\n").length - 1, start];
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
