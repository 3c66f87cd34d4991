/* A question as reading sees it, and the steps of reading that depend on the question. */

import { flattened, withoutPrompt } from "./cleaning.mjs";
import { ScorerError } from "./errors.mjs";
import { withoutQuotedExample } from "./examples.mjs";
import { KINDS } from "./kinds.mjs";
import { jsonText } from "./printing.mjs";
/** @import { AnswerKind } from "./answer_kind.mjs" */
/** @import { Pattern } from "./matching.mjs" */
/** @import { Mention } from "./mentions.mjs" */

/** All that reading knows of a question. The key is no part of it. */
export class Query {
  /**
   * @param {AnswerKind<any, any>} kind
   * @param {string} prompt
   * @param {string} instruction
   */
  constructor(kind, prompt, instruction) {
    this.kind = kind;
    this.prompt = prompt;
    this.instruction = instruction;
  }

  /**
   * Return a pattern that has `VALUE` in it, fitted to the kind that is asked for.
   * @type {(pattern: Pattern) => Pattern}
   */
  fitted(pattern) {
    return pattern.forValue(this.kind.grammar.opening);
  }

  /**
   * Return what a plain text names, where it may be about anything.
   * @type {(text: string) => Mention | null}
   */
  namedInProse(text) {
    return this.kind.namedIn(text, this.prompt, false);
  }

  /**
   * Return what a plain text names, where it stands in the place of the answer.
   * @type {(text: string) => Mention | null}
   */
  namedAsAnswer(text) {
    return this.kind.namedIn(text, this.prompt, true);
  }
}

/** @type {(kindName: string, prompt: string, instruction: string) => Query} */
export function queryFor(kindName, prompt, instruction) {
  if (!Object.hasOwn(KINDS, kindName)) throw new ScorerError(`unknown answer kind ${jsonText(kindName)}`);
  return new Query(KINDS[kindName], prompt, instruction);
}

/**
 * Return a text with no typesetting and no copy of the prompt, and with one spelling of each value.
 * @type {(text: string, query: Query) => string}
 */
export function plainText(text, query) {
  /** @param {string} each */
  const clean = (each) => flattened(each, query.kind.hasPrimes);
  const cleaned = withoutPrompt(text, query.prompt, query.instruction, clean);
  return withoutQuotedExample(query.kind.respell(cleaned, query.prompt), query.instruction);
}
