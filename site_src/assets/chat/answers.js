/** What an assistant said to each question of a sample, out of its one message. The key plays no part in it. */

import { endOfInnerReply, endOfLastReply, styleOf, namesAnAnswer, withoutHeadings } from "../replies/remarks.js";
import { LINE_END } from "../replies/text.js";
import { labelsIn } from "./labels.js";
import { withoutMessage } from "./sample.js";

/** @typedef {import("../scoring/sets.js").Question} Question */
/** @typedef {import("../scoring/sets.js").QuestionSet} QuestionSet */
/** @typedef {import("./labels.js").Label} Label */
/** @typedef {{text: string, value: string | null}} Answer */

const LONGEST_LISTED = 60;
const HEDGE = /\b(?:or|maybe|perhaps|possibly|not)\b/i;
const BETWEEN_PIECES = /\*\*|[—→⇒(]|[-=]+>| [–-] |[:?;=] /;

/**
 * Each stretch of labels in one style whose numbers rise.
 * @param {Label[]} labels
 */
function listsOf(labels) {
  /** @type {Label[][]} */
  const lists = [];
  for (const label of labels) {
    const last = lists.at(-1)?.at(-1);
    const goesOn = last?.style === label.style && last.indent === label.indent && !(label.number <= last.number);
    if (goesOn && !lists.at(-1)?.some(({ id }) => id && id === label.id)) lists.at(-1)?.push(label);
    else lists.push([label]);
  }
  return lists;
}

/**
 * Numbered steps inside a question's working go back into it. A list of answers is told from them by its length.
 * @param {Label[]} labels
 * @param {number} count Of the questions.
 */
function withoutSteps(labels, count) {
  /** @type {Label[]} */
  const kept = [];
  for (const list of listsOf(labels)) {
    const [{ style, indent, number }, above] = [list[0], kept.at(-1)];
    const isInside = above && above.style !== "table" && (above.style !== "number" || indent > above.indent);
    const startsAgain = above && number === 1 && style === above.style && above.number < count;
    const areSteps = !list[0].id && style !== "table" && list.length < count && 2 * list.length <= count + 1;
    if (above && areSteps && ((style === "number" && isInside) || startsAgain)) {
      for (const step of list) above.lines = above.lines.concat(step.lines);
    } else {
      kept.push(...list);
    }
  }
  return kept;
}

/**
 * Without the headings and remarks that stand between and after the answers.
 * @param {Label[]} list
 */
function trimmed(list) {
  const all = list.map(({ lines }) => withoutHeadings(lines));
  const style = styleOf(all.slice(0, -1));
  return list.map((label, place) => {
    const isLastOfSeveral = place > 0 && place === list.length - 1;
    const end = isLastOfSeveral ? endOfLastReply(all[place], style) : endOfInnerReply(all[place], style);
    return { ...label, lines: all[place].slice(0, end) };
  });
}

/**
 * The final answer or, failing that, the one that stands apart in the line: "**Leo** — it had just left Cancer".
 * @param {string[]} lines
 * @param {Question} question
 * @param {QuestionSet} questions
 * @returns {Answer}
 */
function answerIn(lines, { answer: kind, prompt }, { scorer, items }) {
  const text = lines.join("\n");
  const value = scorer.readFinal(text, kind, prompt, items.instructions[kind]);
  if (value !== null) return { text, value };
  const pieces = [lines[0], lines.at(-1)].flatMap((line = "") => (HEDGE.test(line) ? [] : line.split(BETWEEN_PIECES)));
  const readings = pieces.map((piece) => scorer.readReply(piece.replace(/^[\s≈~]+|[,)]\s*$/g, ""), kind));
  const apart = new Set(readings.flatMap((each) => (each.reading === "strict" ? each.value : [])));
  return { text, value: apart.size === 1 ? [...apart][0] : null };
}

/**
 * A question may come up in the working, in the list of answers and in a closing note. The last listing counts.
 * @param {Answer[]} mentions
 */
function lastWord(mentions) {
  const naming = mentions.filter(({ text, value }) => value !== null || namesAnAnswer([text]));
  const listed = naming.filter(({ text }) => text.length <= LONGEST_LISTED && !/\p{L}+ \p{L}+ \p{L}+ \p{L}+ /u.test(text));
  return listed.at(-1) ?? naming.at(-1) ?? mentions.at(-1);
}

/**
 * A list copied as it is shown can lose its numbers. Only one line for each question leaves no doubt.
 * @param {string} text
 * @param {Question[]} sample
 * @returns {Label[]}
 */
function inOrder(text, sample) {
  const lines = text.split(LINE_END).filter((line) => namesAnAnswer([line]));
  if (lines.length !== sample.length) return [];
  return lines.map((line, place) => ({ id: "", number: place + 1, style: "table", indent: 0, lines: [line.trim()] }));
}

/**
 * @param {Label[]} labels
 * @param {Question[]} sample
 */
function requireThisSample(labels, sample) {
  const ids = [...new Set(labels.flatMap(({ id }) => id || []))];
  const strays = ids.filter((id) => !sample.some((question) => question.id === id));
  if (2 * strays.length > ids.length) {
    throw new Error(
      `These are answers to other questions, such as ${strays[0]}. Go back to the address that you copied the ` +
        "message from, or send the message above.",
    );
  }
}

/**
 * By id, for the questions that the message turns to.
 * @param {string} pasted
 * @param {Question[]} sample
 * @param {QuestionSet} questions
 * @returns {Map<string, Answer>}
 */
export function answersIn(pasted, sample, questions) {
  if (!pasted.trim()) throw new Error("Paste the assistant's answer first.");
  const text = withoutMessage(pasted, sample).split(/<\/think(?:ing)?>/i).at(-1) ?? "";
  if (!text.trim()) throw new Error("This has no answers. Send the message to an assistant, and paste what it says.");
  const found = labelsIn(text);
  requireThisSample(found, sample);
  const labels = found.length ? listsOf(withoutSteps(found, sample.length)).flatMap(trimmed) : inOrder(text, sample);
  const answers = new Map();
  for (const [place, question] of sample.entries()) {
    const own = labels.filter(({ id, number }) => (id ? id === question.id : number === place + 1));
    if (own.length) answers.set(question.id, lastWord(own.map(({ lines }) => answerIn(lines, question, questions))));
  }
  if (answers.size) return answers;
  throw new Error(`No answers were found. Ask for a list with one a line, like “1. ${sample[0].id}: your answer”.`);
}
