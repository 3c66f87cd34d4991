/* All that the rest of the scorer may ask of a kind of answer. `kinds.mjs` has the kinds themselves. */

import { lastLine, unwrapped } from "./cleaning.mjs";
import { ANY_ASIDE } from "./patterns/clauses.mjs";
/** @import { Grammar } from "./grammar.mjs" */
/** @import { Row } from "./marking.mjs" */
/** @import { Mention } from "./mentions.mjs" */
/** @import { Question } from "./sets.mjs" */

/**
 * How one kind of answer is read, written, judged and summed up.
 *
 * `Value` is the type of an answer that has been read, and `Key` the type of what it is judged against.
 * @template Value, Key
 * @typedef {object} AnswerKind
 * @property {Grammar} grammar How a sentence gives a value.
 * @property {typeof ANY_ASIDE} aside It drops the asides from words that name several answers.
 * @property {boolean} hasPrimes Whether a quotation mark after a digit is a unit of arc.
 * @property {boolean} lenientSeesTypesetting Whether the lenient reading sees through typesetting, as the final
 *   reading always does.
 * @property {boolean} spansClauses Whether the parts of a value may be spread over a sentence, as a date and its
 *   time may.
 * @property {string | null} unit The unit of a row's `error`, if it has one.
 * @property {boolean} hasRungs Whether each question has a `rung` and a `tolerance`.
 *
 * @property {(text: string) => string} bareLine Return the last line of a text, without what may be wrapped round
 *   an answer.
 * @property {(line: string) => Value | null} readBare Return the value, if the line has just the form that the
 *   prompt asks for.
 *
 * @property {(text: string, prompt: string) => string} respell Rewrite the other spellings of a value as `namedIn`
 *   would have them.
 * @property {(text: string, prompt: string, isExpected: boolean) => Mention | null} namedIn Return what a plain
 *   text names. `isExpected` says that the text stands where the answer would.
 * @property {(one: Mention, other: Mention) => boolean} agree Say whether two clear mentions give the same answer.
 * @property {(mention: Mention, wholeReply: () => string) => Value} valueFrom Return the value of a clear mention.
 *   A kind whose value has a second part looks for it in the plain text that `wholeReply` makes.
 *
 * @property {(value: Value) => string} write Write a value as a row shows it.
 * @property {(accepted: string[]) => Key | null} readKey Return what answers are judged against, or null if the
 *   key's entry is damaged.
 * @property {(value: Value, key: Key, question: Question) => boolean} isRight Say whether a value counts as right.
 * @property {(final: Value | null, key: Key) => object} rowFields Return what a row also says of its final answer.
 *   A kind that is graded gives `points` here.
 * @property {(rows: Row[]) => object} familyFields Return what the tally of a family also says of its rows.
 */

// Each kind starts from these, adds what they lack, and overrides whatever does not suit it.
export const KIND_DEFAULTS = {
  aside: ANY_ASIDE,
  hasPrimes: false,
  lenientSeesTypesetting: false,
  spansClauses: false,
  unit: null,
  hasRungs: false,

  /** @param {string} text */
  bareLine: (text) => unwrapped(lastLine(text)),

  /** @param {string} text */
  respell: (text) => text,

  /** @type {(one: Mention, other: Mention) => boolean} */
  agree: (one, other) => one.value === other.value,

  /** @param {Mention} mention */
  valueFrom: (mention) => mention.value,

  rowFields: () => ({}),
  familyFields: () => ({}),
};
