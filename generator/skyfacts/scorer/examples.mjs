/* The example in a question's instruction, which weak models copy and refusals quote. */

import { flattened } from "./cleaning.mjs";
import { textAfter, textBefore } from "./mentions.mjs";
import { EXAMPLE, FIGURES, ONLY_PUNCTUATION, SPACES_AND_DEGREES } from "./patterns/examples.mjs";
import { replyProper } from "./reasoning.mjs";
import { afterLast, splitAtFirst } from "./strings.mjs";
/** @import { Match } from "./matching.mjs" */

/**
 * Rule out most texts quickly: any copy has the example's first number.
 * @type {(text: string, example: string) => boolean}
 */
function mayHoldCopy(text, example) {
  const [firstNumber] = splitAtFirst(SPACES_AND_DEGREES.apply(example), "±");
  return text.includes(firstNumber);
}

/** @type {(figures: string, example: string) => boolean} */
function isCopy(figures, example) {
  return SPACES_AND_DEGREES.apply(figures) === SPACES_AND_DEGREES.apply(example);
}

/** @type {(figures: Match) => boolean} */
function isAloneOnLine(figures) {
  const lineBefore = afterLast(textBefore(figures), "\n");
  const [lineAfter] = splitAtFirst(textAfter(figures), "\n");
  return Boolean(ONLY_PUNCTUATION.find(lineBefore + lineAfter));
}

/**
 * Put dots in the place of the example wherever it is within a sentence. Alone on its line, it is an answer.
 * @type {(plain: string, instruction: string) => string}
 */
export function withoutQuotedExample(plain, instruction) {
  const example = EXAMPLE.firstText(instruction);
  if (!example || !mayHoldCopy(plain, example)) return plain;
  return FIGURES.replace(plain, (figures) => {
    const isQuoted = isCopy(figures[0], example) && !isAloneOnLine(figures);
    return isQuoted ? "…" : figures[0];
  });
}

/**
 * Return what a row says of the example, if there is one: whether the reply has it, and no other answer.
 * @type {(reply: string, final: string | null, instruction: string) => {example?: boolean}}
 */
export function exampleFields(reply, final, instruction) {
  const example = EXAMPLE.firstText(instruction);
  if (!example) return {};
  const isWhole = final !== null && (final.includes("±") || !example.includes("±"));
  const given = isWhole ? final : flattened(replyProper(reply), false);
  return { example: FIGURES.allTexts(given).some((each) => isCopy(each, example)) };
}
