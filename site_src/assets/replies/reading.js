/** Reading replies from the text that people have, each kind recognised by its content. */

import { markdownTables, quotedFile } from "./chat-layout.js";
import { bestLayout, delimitedReplies } from "./delimited.js";
import { jsonReplies } from "./json-records.js";
import { looksLikeJson } from "./json-values.js";
import { matchToSet } from "./matching.js";
import { pastedReplies } from "./pasted.js";
import { strip } from "./text.js";

/** @typedef {import("./matching.js").Wishes} Wishes */
/** @typedef {ReturnType<typeof matchToSet>} Replies */

/**
 * @param {string} text
 * @param {string} name
 * @param {Wishes} wishes
 */
function repliesIn(text, name, wishes) {
  if (!strip(text)) throw new Error(`${name} is empty.`);
  const body = looksLikeJson(text) ? text : quotedFile(text, wishes);
  if (looksLikeJson(body)) return jsonReplies(body, name, wishes);
  const { delimiter, isTable } = bestLayout(body, name, wishes);
  const isMarkdown = delimiter === "|" && markdownTables(body, name).length > 0;
  const pasted = isTable && !isMarkdown ? [] : pastedReplies(text, name, wishes);
  return pasted.length ? pasted : delimitedReplies(body, name, delimiter, wishes);
}

/**
 * @param {string} text
 * @param {string} name
 * @param {Omit<Wishes, "warnings">} asked
 */
export function readReplies(text, name, asked) {
  const wishes = { ...asked, warnings: [] };
  return matchToSet(repliesIn(text, name, wishes), wishes, name);
}
