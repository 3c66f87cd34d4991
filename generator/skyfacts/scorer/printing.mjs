/* Writing JSON, in the same bytes in both ports. */

/** @import { Result } from "./marking.mjs" */

// The ports spell numbers alike only below this size, so no larger one is taken from a file.
export const LARGEST_NUMBER = 1e15;

/** @type {(character: string) => string} */
function asEscape(character) {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/**
 * Spell JSON in printable ASCII, so that no id can send a command to a terminal.
 * @type {(value: unknown) => string}
 */
export function jsonText(value) {
  return JSON.stringify(value ?? null, null, 2).replace(/[\x7f-\uffff]/g, asEscape);
}

/**
 * Return the text that the command prints for a result, with its final line end.
 * @type {(result: Result) => string}
 */
export function render(result) {
  return jsonText(result) + "\n";
}
