/* Turning the bytes of a file into text, JSON and replies. */

import { ScorerError } from "./errors.mjs";
import { rewrite } from "./matching.mjs";
import { JSON_BRACKET, JSON_STRINGS } from "./patterns/files.mjs";
import { SPACES } from "./patterns/words.mjs";
import { LARGEST_NUMBER, jsonText } from "./printing.mjs";
import { strip, stripStart } from "./strings.mjs";

/**
 * A text, null for no reply, or a record that can say that the reply was cut off.
 * @typedef {string | null | {reply: string | null, cut_off?: boolean}} Reply
 */

// Python's parser gives up at a depth that varies, and JavaScript's never does.
const MAX_JSON_DEPTH = 200;

/** @type {(data: Uint8Array) => string} */
function encodingOf(data) {
  if (data[0] === 0xff && data[1] === 0xfe) return "utf-16le";
  if (data[0] === 0xfe && data[1] === 0xff) return "utf-16be";
  return "utf-8";
}

/**
 * Return the text of a file, which is UTF-8, or UTF-16 with a byte-order mark.
 * @type {(data: Uint8Array, name: string) => string}
 */
export function decode(data, name) {
  const encoding = encodingOf(data);
  try {
    return stripStart(new TextDecoder(encoding, { fatal: true }).decode(data), "\ufeff");
  } catch {
    throw new ScorerError(`${name}: not valid ${encoding.toUpperCase()} text`);
  }
}

/**
 * Say whether a text of JSON is nested more deeply than is allowed, without parsing it.
 * @type {(text: string) => boolean}
 */
function isTooDeep(text) {
  let depth = 0;
  for (const bracket of JSON_BRACKET.allTexts(rewrite(JSON_STRINGS, text))) {
    depth += "[{".includes(bracket) ? 1 : -1;
    if (depth > MAX_JSON_DEPTH) return true;
  }
  return false;
}

/** @type {(text: string, where: string) => any} */
export function parseJson(text, where) {
  if (isTooDeep(text)) throw new ScorerError(`${where}: JSON nested more than ${MAX_JSON_DEPTH} deep`);
  try {
    return JSON.parse(text);
  } catch {
    throw new ScorerError(`${where}: not valid JSON`);
  }
}

/**
 * Say whether a value is what JSON calls an object.
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @type {(record: Record<string, any>, where: string) => string | null} */
function replyText(record, where) {
  if (!("reply" in record)) throw new ScorerError(`${where}: "reply" is missing; write null for no reply`);
  const { reply } = record;
  if (reply === null || typeof reply === "string") return reply;
  if (typeof reply === "number" && Math.abs(reply) < LARGEST_NUMBER) return String(reply);
  throw new ScorerError(`${where}: "reply" must be text, a number or null`);
}

/**
 * Return the id and the reply of one line. A reply that was cut off is a record that says so.
 * @type {(line: string, where: string) => {id: string, reply: Reply}}
 */
function parseRecord(line, where) {
  const record = parseJson(line, where);
  if (!isObject(record)) throw new ScorerError(`${where}: expected an object with "id" and "reply"`);
  if (typeof record.id !== "string") throw new ScorerError(`${where}: "id" must be text`);
  const text = replyText(record, where);
  const cutOff = record.cut_off ?? false;
  if (typeof cutOff !== "boolean") throw new ScorerError(`${where}: "cut_off" must be true or false`);
  const reply = cutOff ? { reply: text, cut_off: true } : text;
  return { id: record.id, reply };
}

/**
 * Return a file's replies by id, in the file's order. The name is for error messages.
 * @type {(text: string, name: string) => Map<string, Reply>}
 */
export function parseReplies(text, name) {
  const replies = new Map();
  const lineNumbers = new Map();
  for (const [index, padded] of text.split("\n").entries()) {
    const line = strip(padded, SPACES + "\r");
    if (!line) continue;
    const where = `${name}:${index + 1}`;
    const { id, reply } = parseRecord(line, where);
    if (replies.has(id)) {
      const first = lineNumbers.get(id);
      throw new ScorerError(`${where}: a second reply to ${jsonText(id)}; the first is on line ${first}`);
    }
    replies.set(id, reply);
    lineNumbers.set(id, index + 1);
  }
  return replies;
}
