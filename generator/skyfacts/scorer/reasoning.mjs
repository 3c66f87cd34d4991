/* Setting aside all that is not reply: reasoning, special tokens, code fences and invented turns. */

import { searchable } from "./cleaning.mjs";
import { rewrite } from "./matching.mjs";
import { NEXT_TURN, REASONING_ENDS, REASONING_OPENS, SPECIAL_TOKENS } from "./patterns/reasoning.mjs";
import { SPACES } from "./patterns/words.mjs";
import { afterLast, stripStart } from "./strings.mjs";

/**
 * Return the text for the strict and lenient readings, to which only <think> marks reasoning.
 * @type {(reply: string) => string}
 */
export function afterThinking(reply) {
  const text = afterLast(searchable(reply), "</think>");
  return text.includes("<think>") ? "" : text;
}

/**
 * Return the text for the final reading, with no reasoning, special tokens or code fences.
 *
 * It is in lower case, and follows a line end. Reasoning that opens and never closes leaves nothing.
 * @type {(reply: string) => string}
 */
export function replyProper(reply) {
  const text = REASONING_ENDS.split(searchable(reply)).at(-1) ?? "";
  if (REASONING_OPENS.find(text)) return "";
  return rewrite(SPECIAL_TOKENS, `\n${text}`);
}

/**
 * Return the model's own turn, if it went on to invent another. A question that opens the text is only an echo.
 * @type {(text: string) => string | null}
 */
export function beforeInventedTurn(text) {
  const turns = NEXT_TURN.split(stripStart(text, SPACES + "\n"));
  return turns.length > 1 ? `\n${turns[0]}` : null;
}
