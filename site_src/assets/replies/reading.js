/** Reading replies from the text that people have, each kind recognised by its content. */

import { checkForMissingBars } from "./bars.js";
import { markdownTables, quotedFile } from "./chat-layout.js";
import { bestLayout, delimitedReplies } from "./delimited.js";
import { jsonReplies } from "./json-records.js";
import { looksLikeJson } from "./json-values.js";
import { matchToSet } from "./matching.js";
import { pastedReplies } from "./pasted.js";
import { strip } from "./text.js";

/** @typedef {import("./matching.js").ReadOptions} ReadOptions */
/** @typedef {ReturnType<typeof matchToSet>} Replies */

/**
 * @param {string} text
 * @param {string} name
 * @param {ReadOptions} options
 */
export function repliesIn(text, name, options) {
  if (!strip(text)) throw new Error(`${name} is empty.`);
  const body = looksLikeJson(text) ? text : quotedFile(text, options);
  if (looksLikeJson(body)) return jsonReplies(body, name, options);
  const { delimiter, isTable } = bestLayout(body, name, options);
  const isMarkdown = delimiter === "|" && markdownTables(body, name).length > 0;
  const pasted = isTable && !isMarkdown ? [] : pastedReplies(text, name, options);
  return pasted.length ? pasted : delimitedReplies(body, name, delimiter, options);
}

/**
 * @param {string} text
 * @param {string} name
 * @param {Omit<ReadOptions, "warnings">} asked
 */
export function readReplies(text, name, asked) {
  const options = { ...asked, warnings: [] };
  const replies = repliesIn(text, name, options);
  checkForMissingBars(replies, name, options);
  return matchToSet(replies, options, name);
}
