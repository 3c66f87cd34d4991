/* Reading YES, NO and DEPENDS. */

import { rewrite } from "./matching.mjs";
import {
  CHOICE_LIST,
  DEPENDS,
  ON_ITS_OWN,
  OPENS_BEFORE_BRACKET,
  QUALIFIED,
  WORD_SPELLINGS,
} from "./patterns/choices.mjs";

/**
 * Respell an answer that runs into its reason, and a hedge between two answers.
 * @type {(text: string) => string}
 */
export function withPlainChoices(text) {
  return rewrite(WORD_SPELLINGS, text);
}

/**
 * Return those of YES and NO that a plain text names.
 * @type {(text: string) => Set<string>}
 */
export function namedYesOrNo(text) {
  let words = [...ON_ITS_OWN.allTexts(text, "word"), ...OPENS_BEFORE_BRACKET.allTexts(text, "word")];
  if (words.length > 0) words = words.concat(QUALIFIED.allTexts(text, "word"));
  return new Set(words.map((word) => word.toUpperCase()));
}

/**
 * Return the answers that a plain text names, where DEPENDS is allowed beside some others.
 * @type {(text: string, namedOthers: (text: string) => Set<string>) => Set<string>}
 */
export function namedWithDepends(text, namedOthers) {
  text = CHOICE_LIST.apply(text);
  const named = namedOthers(text);
  if (DEPENDS.find(text)) named.add("DEPENDS");
  return named;
}
