/** What an assistant said to each question of a sample, as the reader of pasted text finds it. The key plays no part. */

import { fencedBlocks, idsNamed } from "../replies/chat-layout.js";
import { splitId } from "../replies/matching.js";
import { repliesIn } from "../replies/reading.js";
import { LINE_END } from "../replies/text.js";
import { withoutMessage } from "./sample.js";

/** @typedef {import("../scoring/sets.js").Question} Question */
/** @typedef {import("../scoring/sets.js").QuestionSet} QuestionSet */
/** @typedef {{id: string, text: string}} Entry */
/** @typedef {{question: Question, text: string, value: string, doubt: string}} Answer `doubt` says why to look twice. */

const ASK_AGAIN = "Ask the assistant for all of its answers in one code block, as lines of “id: answer”, and paste that.";

/**
 * The last code block that names at least half of the questions, or else the whole text.
 * @param {string} text
 * @param {Question[]} sample
 * @param {import("../replies/matching.js").ReadOptions} options
 */
function partToRead(text, sample, options) {
  const lines = text.split(LINE_END);
  const blocks = fencedBlocks(lines).map(({ start, end }) => lines.slice(start, end).join("\n"));
  return blocks.filter((block) => 2 * new Set(idsNamed(block, options)).size >= sample.length).at(-1) ?? text;
}

/**
 * @param {string} text
 * @param {Question[]} sample
 * @param {QuestionSet} questions
 * @returns {Entry[]}
 */
function entriesIn(text, sample, questions) {
  const options = { questions, fromAChat: true, warnings: [] };
  if (!idsNamed(text, options).length) throw new Error(`No answers to these questions were found. ${ASK_AGAIN}`);
  try {
    const replies = repliesIn(partToRead(text, sample, options), "The answer", options);
    return replies.map((reply) => ({ id: splitId(reply.id, questions).id, text: reply.text ?? "" }));
  } catch (error) {
    throw new Error(`It is not clear which words are the answers. ${ASK_AGAIN}`, { cause: error });
  }
}

/**
 * Find the list of answers, even where copying has lost a block's fences. The longest list counts, and of two such
 * the later: not the working before it, nor a few notes after it.
 * @param {Entry[]} entries
 */
function fullestList(entries) {
  const lists = [new Map()];
  for (const { id, text } of entries) {
    if (lists[0].has(id)) lists.unshift(new Map());
    lists[0].set(id, text);
  }
  return /** @type {Map<string, string>} */ (lists.reduce((best, list) => (list.size > best.size ? list : best)));
}

/**
 * @param {Question} question
 * @param {string | undefined} text What the list says.
 * @param {string[]} mentions All that is said under the question's id.
 * @param {QuestionSet} questions
 * @returns {Answer}
 */
function answerTo(question, text, mentions, { scorer, items }) {
  /** @param {string} said */
  const read = (said) => scorer.findFinal(said, question.answer, question.prompt, items.instructions[question.answer]);
  const [value, finalBy] = read(text ?? "");
  const other = mentions.map((each) => read(each)[0]).find((each) => each && each !== value);

  /** The first reason to look twice, or "". */
  function doubt() {
    if (text === undefined) return "The list has no answer to this question.";
    if (!value) return "No single answer could be read.";
    if (other) return `Elsewhere it says ${other}.`;
    const lack = question.kind.grading.doubtAbout(value);
    if (lack) return lack;
    return finalBy === "sentence" ? "This was taken from a sentence." : "";
  }

  return { question, text: mentions.join("\n\n"), value: value ?? "", doubt: doubt() };
}

/**
 * @param {string} pasted
 * @param {Question[]} sample
 * @param {QuestionSet} questions
 */
export function answersIn(pasted, sample, questions) {
  if (!pasted.trim()) throw new Error("Paste the assistant's answer first.");
  const text = withoutMessage(pasted).split(/<\/think(?:ing)?>/i).at(-1) ?? "";
  if (!text.trim()) throw new Error("This has no answers. Send the message to an assistant, and paste what it says.");
  const entries = entriesIn(text, sample, questions);
  const strays = entries.filter(({ id }) => !sample.some((question) => question.id === id));
  if (2 * strays.length > entries.length) {
    throw new Error(`These are answers to other questions, such as ${strays[0].id}. Go back to those, or send the message above.`);
  }
  const list = fullestList(entries);
  return sample.map((question) => {
    const mentions = entries.filter(({ id }) => id === question.id).map((entry) => entry.text);
    return answerTo(question, list.get(question.id), mentions, questions);
  });
}
