/* Marking one reply against the key, and scoring the replies to a whole set. */

import { ScorerError } from "./errors.mjs";
import { exampleFields } from "./examples.mjs";
import { isObject } from "./files.mjs";
import { jsonText } from "./printing.mjs";
import { queryFor } from "./query.mjs";
import { finalAnswer, strictOrLenient, valueText } from "./reading.mjs";
import { checkedEntries, instructionFor } from "./sets.mjs";
import { breakdown, tally } from "./tallies.mjs";
/** @import { Reply } from "./files.mjs" */
/** @import { Reading } from "./reading.mjs" */
/** @import { Items, Key, Question } from "./sets.mjs" */
/** @import { Breakdown, Tally } from "./tallies.mjs" */

/**
 * @typedef {{id: string, family: string, value: string | null, reading: Reading, strict: boolean, lenient: boolean,
 *   finalValue: string | null, final: boolean, finalBy: string | null, finalWords: string | null,
 *   error?: number | null, bar?: number | null, points?: number, example?: boolean}} Row
 * @typedef {"strict" | "final" | "points"} Headline
 * @typedef {{benchmark: {name: string, version: string}, scorer: number, answered: number, unknown: string[],
 *   headline: Headline, rows: Row[]} & Tally & Breakdown} Result
 */

// The number of this scorer. A released scorer never changes, so a correction has the next number.
const EDITION = 4;

/**
 * Return the row of one question. A reply that was cut off has no final answer.
 * @type {(question: Question, instruction: string, accepted: string[], reply?: string | null, cutOff?: boolean) => Row}
 */
export function mark(question, instruction, accepted, reply, cutOff = false) {
  const query = queryFor(question.answer, question.prompt ?? "", instruction ?? "");
  const { kind } = query;
  const key = kind.readKey(accepted);
  if (key === null) {
    throw new ScorerError(`key.json: ${jsonText(question.id)} must accept one answer, in its bare form`);
  }

  const answer = strictOrLenient(reply, query);
  const final = finalAnswer(cutOff ? null : reply, query);
  const answerIsRight = answer.value !== null && kind.isRight(answer.value, key, question);
  const finalIsRight = final.value !== null && kind.isRight(final.value, key, question);
  const finalText = valueText(final.value, query);
  return {
    id: question.id,
    family: question.family,
    value: valueText(answer.value, query),
    reading: answer.reading,
    strict: answerIsRight && answer.reading === "strict",
    lenient: answerIsRight,
    finalValue: finalText,
    final: finalIsRight,
    finalBy: final.by,
    finalWords: final.words,
    ...kind.rowFields(final.value, key),
    ...exampleFields(reply ?? "", finalText, query.instruction),
  };
}

/** @type {(reply: Reply | undefined) => {text: string | null, cutOff: boolean}} */
function textAndCutOff(reply) {
  if (isObject(reply)) return { text: reply.reply ?? null, cutOff: Boolean(reply.cut_off) };
  return { text: reply ?? null, cutOff: false };
}

/**
 * Name the score that is the set's own. The final reading came with scorer 2.
 * @type {(items: Items, totals: Tally) => Headline}
 */
function headlineOf(items, totals) {
  if (totals.points) return "points";
  const named = items.scorer ?? 1;
  return Number.isInteger(named) && named >= 2 && named <= EDITION ? "final" : "strict";
}

/**
 * Score replies, by id, against the contents of items.json and key.json.
 * @type {(items: Items, key: Key, replies: ReadonlyMap<string, Reply>) => Result}
 */
export function score(items, key, replies) {
  const { questions, keyEntries } = checkedEntries(items, key);
  const rows = [];
  const answered = new Set();
  for (const [id, question] of questions) {
    const { text, cutOff } = textAndCutOff(replies.get(id));
    const instruction = instructionFor(items, question.answer);
    rows.push(mark(question, instruction, keyEntries.get(id).accepted, text, cutOff));
    if (text !== null) answered.add(id);
  }
  const totals = tally(rows);
  return {
    benchmark: { name: items.name, version: items.version },
    scorer: EDITION,
    answered: answered.size,
    unknown: [...replies.keys()].filter((id) => !questions.has(id)),
    headline: headlineOf(items, totals),
    ...totals,
    ...breakdown(rows, questions, answered),
    rows,
  };
}
