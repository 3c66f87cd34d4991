/* Reading the signs of the zodiac. */

import { ASSISTANT, SIGN, SIGN_NAMES, VARIATION_SELECTOR } from "./patterns/signs.mjs";

export const SIGNS = SIGN_NAMES.split("|").map((name) => name[0].toUpperCase() + name.slice(1));
export const SIGN_BY_NAME = new Map(SIGNS.map((sign) => [sign.toLowerCase(), sign]));
const SIGN_BY_SYMBOL = new Map(SIGNS.map((sign, place) => [String.fromCharCode("♈".charCodeAt(0) + place), sign]));
const SIGN_BY_SPELLING = new Map([...SIGN_BY_NAME, ...SIGN_BY_SYMBOL]);

/**
 * Return the sign of a name or a symbol that a pattern has found.
 * @param {string} spelling
 */
export function signSpelt(spelling) {
  return /** @type {string} */ (SIGN_BY_SPELLING.get(spelling));
}

/**
 * Return the sign, if the line is only its name or its symbol.
 * @type {(line: string) => string | null}
 */
export function bareSign(line) {
  return SIGN_BY_SPELLING.get(VARIATION_SELECTOR.apply(line)) ?? null;
}

/**
 * Return the signs that a plain text names.
 * @type {(text: string) => Set<string>}
 */
export function namedSigns(text) {
  if (text.includes("gemini")) text = ASSISTANT.apply(text);
  return new Set(SIGN.allTexts(text).map(signSpelt));
}
