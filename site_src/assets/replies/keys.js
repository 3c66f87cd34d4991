/** Recognising an answer key, which would otherwise get full marks as a model's replies. */

import { splitId } from "./matching.js";
import { LETTER_OR_DIGIT, asText } from "./text.js";

export const KEY_NOT_REPLIES = "is an answer key, not a model's replies.";
const KEY_WORD = new RegExp(
  "(^| )(expected|correct|accepted|gold(en)?|ref(erence)?|true|right|(ground)?truth|gt|target|ideal|key" +
    "|label|official|desired|canonical)s?( |$)",
);
const TOKEN = new RegExp(`[${LETTER_OR_DIGIT}_-]+`, "gu");
// Not all of them, since a copy of a key picks up slips.
const SHARE_OF_A_KEY = 0.9;

/** @param {string} name In lower-case words. */
export function isKeyName(name) {
  return KEY_WORD.test(name);
}

/**
 * The fields of key.json and of the published dataset, whichever set's they are.
 * @param {string[]} names
 */
export function isOurKey(names) {
  return names.includes("answer") && names.includes("accepted") && names.some((name) => name.startsWith("facts"));
}

/**
 * @param {unknown} value
 * @returns {string[]}
 */
function tokens(value) {
  return asText(value || "").slice(0, 200).toLowerCase().match(TOKEN) ?? [];
}

/**
 * Whether the filled cells hold the accepted answers, and not a word more.
 * @param {unknown[]} ids
 * @param {unknown[]} values
 * @param {import("./matching.js").QuestionSet} questions
 */
export function repeatsTheKey(ids, values, questions) {
  const same = values.flatMap((value, place) => {
    const [question, said] = [questions.byId.get(splitId(asText(ids[place]), questions).id), tokens(value)];
    if (!question || !said.length) return [];
    const accepted = tokens(question.accepted.join(" "));
    return [said.every((token) => accepted.includes(token))];
  });
  return same.length > 0 && same.filter(Boolean).length >= SHARE_OF_A_KEY * same.length;
}
