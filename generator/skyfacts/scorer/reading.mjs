/* The three readings of a reply: strict, lenient and final. None of them sees the key. */

import { chosen } from "./choosing.mjs";
import { abridged, simplified, withoutPrompt } from "./cleaning.mjs";
import { statementsOfReply } from "./enclosures.mjs";
import { Firmness } from "./leads.mjs";
import { UNCLEAR } from "./mentions.mjs";
import { DECLINING, REFUSAL } from "./patterns/statements.mjs";
import { plainText, queryFor } from "./query.mjs";
import { afterThinking, beforeInventedTurn, replyProper } from "./reasoning.mjs";
import { strip } from "./strings.mjs";
/** @import { Query } from "./query.mjs" */
/** @import { Statement } from "./statements.mjs" */

// A reply of up to this many characters needs no statement, if it names one answer.
const MAX_SHORT_REPLY = 200;
// A row shows this many characters from the end of the words that were read.
const MAX_WORDS_SHOWN = 200;

/** @typedef {"strict" | "lenient" | "unparsed"} Reading */

/**
 * The strict or lenient answer of a reply, or null, and its reading.
 * @typedef {{value: any, reading: Reading}} Answer
 */

/**
 * The final answer of a reply, the sort of statement that gave it, and the words that were read.
 *
 * Words that hedge are kept, though they give no answer.
 * @typedef {{value: any, by: string | null, words: string | null}} FinalAnswer
 */

/** @type {FinalAnswer} */
const NO_FINAL_ANSWER = { value: null, by: null, words: null };

/**
 * Read a reply strictly if it has the form that was asked for, and otherwise leniently.
 * @type {(reply: string | null | undefined, query: Query) => Answer}
 */
export function strictOrLenient(reply, query) {
  const { kind } = query;
  const text = afterThinking(reply ?? "");
  const bare = kind.readBare(kind.bareLine(text));
  if (bare !== null) return { value: bare, reading: "strict" };

  const plain = kind.lenientSeesTypesetting
    ? plainText(`\n${text}`, query)
    : withoutPrompt(text, query.prompt, query.instruction, simplified);
  const named = query.namedInProse(plain);
  if (named === null || named === UNCLEAR) return { value: null, reading: "unparsed" };
  return { value: kind.valueFrom(named, () => plain), reading: "lenient" };
}

/** @type {(statement: Statement, text: string, query: Query) => FinalAnswer} */
function answerOf(statement, text, query) {
  const words = statement.words.slice(-MAX_WORDS_SHOWN);
  if (statement.mention === UNCLEAR) return { ...NO_FINAL_ANSWER, words };
  const value = query.kind.valueFrom(statement.mention, () => plainText(text, query));
  return { value, by: statement.by, words };
}

/**
 * Return the outcome of the statement that decides a text, if it has any statement.
 * @type {(text: string, query: Query) => FinalAnswer | null}
 */
function statedAnswer(text, query) {
  const line = query.kind.bareLine(text);
  const bare = query.kind.readBare(line);
  if (bare !== null) return { value: bare, by: "line", words: line.slice(-MAX_WORDS_SHOWN) };
  const statement = chosen(statementsOfReply(abridged(text), query), query);
  return statement ? answerOf(statement, text, query) : null;
}

/**
 * Return the one answer that a short reply names, unless the reply is a refusal.
 * @type {(text: string, query: Query) => FinalAnswer | null}
 */
function shortAnswer(text, query) {
  const plain = strip(plainText(text, query), " \n");
  if (plain.length > MAX_SHORT_REPLY || REFUSAL.find(plain)) return null;
  const named = query.namedInProse(plain);
  if (named === null || named === UNCLEAR) return null;
  /** @type {Statement} */
  const statement = { mention: named, by: "sentence", firmness: Firmness.HINTED, words: plain };
  return answerOf(statement, text, query);
}

/**
 * Return what a careful person would take as the final answer of a reply.
 * @type {(reply: string | null | undefined, query: Query) => FinalAnswer}
 */
export function finalAnswer(reply, query) {
  const text = replyProper(reply ?? "");
  const ownTurn = beforeInventedTurn(text);
  if (ownTurn !== null) {
    const answer = statedAnswer(ownTurn, query);
    // If nothing is stated or declined before what looked like another turn, that was only the question restated.
    if (answer || DECLINING.find(plainText(ownTurn, query))) return answer ?? NO_FINAL_ANSWER;
  }
  return statedAnswer(text, query) ?? shortAnswer(text, query) ?? NO_FINAL_ANSWER;
}

/**
 * Write a value as a row shows it, if there is one.
 * @type {(value: any, query: Query) => string | null}
 */
export function valueText(value, query) {
  return value === null ? null : query.kind.write(value);
}

// ---- For programs that import the scorer. These take the name of a kind, and give values as text. ----

/**
 * Return the strict or lenient answer of a reply, and the reading that found it.
 * @param {string | null | undefined} reply
 * @param {string} kind
 */
export function readReply(reply, kind, prompt = "", instruction = "") {
  const query = queryFor(kind, prompt, instruction);
  const answer = strictOrLenient(reply, query);
  return { value: valueText(answer.value, query), reading: answer.reading };
}

/**
 * Return the final answer of a reply, the sort of statement that gave it, and the words that were read.
 * @param {string | null | undefined} reply
 * @param {string} kind
 */
export function findFinal(reply, kind, prompt = "", instruction = "") {
  const query = queryFor(kind, prompt, instruction);
  const final = finalAnswer(reply, query);
  return [valueText(final.value, query), final.by, final.words];
}

/**
 * Return the final answer of a reply, if it has one.
 * @param {string | null | undefined} reply
 * @param {string} kind
 */
export function readFinal(reply, kind, prompt = "", instruction = "") {
  const query = queryFor(kind, prompt, instruction);
  return valueText(finalAnswer(reply, query).value, query);
}
