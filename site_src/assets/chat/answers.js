/**
 * What an assistant said to each question of a sample. Of all the places that name a question's id, the last answer is
 * proposed, and whatever speaks against it is a doubt for the visitor to settle. The key plays no part.
 */

import { counted } from "../scoring/figures.js";
import { placesIn } from "./places.js";
import { agree, read, saidAt, takesBack } from "./reading.js";
import { remarksAgainst, remarksIn } from "./remarks.js";
import { messageFor } from "./sample.js";
import { withoutEcho, withoutQuotationMarks, withoutReasoning } from "./tidying.js";

/** @typedef {import("../scoring/sets.js").Question} Question */
/** @typedef {import("../scoring/sets.js").QuestionSet} QuestionSet */
/** @typedef {import("./places.js").Place} Place */
/**
 * @typedef {object} Context
 * @property {Question} question
 * @property {number} order Its number among the paste's places.
 * @property {string} earlier The last answer stated to its question before it, or "".
 * @property {string[]} afterAnswer The lines below it that are no part of its answer.
 */
/** @typedef {Place & import("./reading.js").Said & Context} Mention A place that names one of the sample's ids. */
/** @typedef {{text: string, value: string}} Passage Words of the paste, and the answer that they give or "". */
/** @typedef {{question: Question, value: string, doubt: string, passages: Passage[]}} Answer `doubt` says why to look twice. */
/** @typedef {{answers: Answer[], notes: string[], closing: string}} Found `closing` is what follows the last answer. */

const MARK_AFTER_DIGIT = /\d["'”’]\W*$/;

/**
 * @param {Place[]} places
 * @param {Question[]} sample
 * @param {QuestionSet} questions
 */
function mentionsIn(places, sample, questions) {
  /** @type {Mention[]} */
  const mentions = [];
  const lastStated = new Map();
  for (const [order, place] of places.entries()) {
    const question = sample.find(({ id }) => id === place.id);
    if (!question) continue;
    const said = saidAt(place, question, questions);
    const earlier = lastStated.get(place.id) ?? "";
    // Below a note on a question that has its answer, the lines may be about any question.
    const isNote = earlier && (place.cells.length > 0 || place.before);
    mentions.push({ ...place, ...said, question, order, earlier, afterAnswer: place.below.slice(isNote ? 0 : said.length) });
    if (said.answer.isStated) lastStated.set(place.id, said.answer.value);
  }
  return mentions;
}

/**
 * Whether a mention is more than a bare id, such as an echo of our message leaves.
 * @param {Mention} mention
 */
function hasWords({ cells, before, answer, isShared }) {
  return Boolean(cells.length || before || answer.value || isShared);
}

/**
 * Choose the last mention that gives an answer. A passing word, such as "near the Gemini cusp", replaces none.
 * @param {Mention[]} mentions
 */
function lastAnswer(mentions) {
  const withValues = mentions.filter(({ answer }) => answer.value);
  const meant = withValues.filter(({ answer, line }) => answer.isStated || takesBack(line));
  return meant.at(-1) ?? withValues.at(-1);
}

/**
 * The line that names the id, and as many of those below as the answer was sought in.
 * @param {Mention} mention
 * @returns {Passage}
 */
function passageOf({ line, below, answer, earlier }) {
  const isBelow = answer.value ? answer.words.includes("\n") : !earlier;
  const lines = !answer.isStated && isBelow ? below : below.slice(0, below.lastIndexOf(answer.words || "\n") + 1);
  return { text: [line, ...lines].join("\n").trim(), value: answer.value };
}

class Paste {
  /**
   * @param {string} text
   * @param {Question[]} sample
   * @param {QuestionSet} questions
   */
  constructor(text, sample, questions) {
    this.sample = sample;
    this.questions = questions;
    this.places = placesIn(text, new Set(sample.map(({ id }) => id)));
    this.mentions = mentionsIn(this.places, sample, questions);
    this.remarks = remarksIn(this.places, this.mentions, questions);
    // A line may name several ids, and leave no doubt, if each has a bare answer after it.
    const tangled = this.mentions.filter(({ isShared, answer }) => isShared && !answer.isBare);
    this.tangledLines = new Set(tangled.map(({ line }) => line));
    // A list of answers above their ids has one above its first id, and none below its last.
    const ends = this.mentions.filter(({ cells, order, answer }) => !cells.length && (order === 0 || !answer.isStated));
    this.hasAnswersAbove = ends.some(({ above, question }) => read(above, question, questions).isStated);
  }

  /**
   * Whether a mention is in an unbroken run of answers to most of the questions. Such a list has the last word on any
   * working above it, which a lone repeat of one answer has not.
   * @param {Mention} mention
   */
  isInFullList(mention) {
    const place = this.mentions.indexOf(mention);
    const breaks = [...this.mentions.keys()].filter((each) => this.mentions[each].afterAnswer.some(Boolean));
    const start = (breaks.filter((each) => each < place).at(-1) ?? -1) + 1;
    const end = (breaks.find((each) => each >= place) ?? Infinity) + 1;
    const stated = this.mentions.slice(start, end).filter(({ answer }) => answer.isStated);
    return 2 * new Set(stated.map(({ id }) => id)).size > this.sample.length;
  }

  /**
   * Give the first reason to doubt the reading of one place, or "".
   * @param {Mention} mention
   */
  doubtAt({ question, answer, line, before, cells }) {
    if ([answer.words, ...cells.map(({ text }) => text)].some(takesBack)) return "It seems to change its mind.";
    if (this.tangledLines.has(line)) return "One line names this question and another.";
    if (read(before, question, this.questions).value) return "An answer stands before its id.";
    if (this.hasAnswersAbove) return "The answers may stand above their ids.";
    if (MARK_AFTER_DIGIT.test(answer.words)) return "A mark that may close a quotation was read as a unit.";
    return answer.isStated ? "" : "Some words about it give no plain answer.";
  }

  /**
   * @param {Question} question
   * @returns {Answer}
   */
  answerTo(question) {
    const mentions = this.mentions.filter((mention) => mention.id === question.id && hasWords(mention));
    const passages = mentions.map(passageOf);
    const chosen = lastAnswer(mentions);
    if (!chosen) {
      const doubt = mentions.length ? "No single answer could be read." : "No answer was found under this id.";
      return { question, value: "", doubt, passages };
    }

    const { value } = chosen.answer;
    const others = new Set(mentions.flatMap(({ values }) => values).filter((each) => !agree(each, value)));
    const since = this.isInFullList(chosen) ? chosen : mentions[0];
    const standing = mentions.slice(mentions.indexOf(since));
    const remarks = remarksAgainst(chosen, this.remarks.filter(({ order }) => order >= since.order), this.questions);
    const doubts = [
      others.size > 0 && `It also says ${[...others].join(", and ")}.`,
      chosen !== mentions.at(-1) && "It says more about this question after answering it.",
      ...standing.map((mention) => this.doubtAt(mention)),
      question.kind.grading.doubtAbout(value),
      remarks.length > 0 && "A later remark names no id, and may be about this question.",
    ];
    return { question, value, doubt: doubts.find(Boolean) || "", passages: [...passages, ...remarks] };
  }
}

/**
 * Propose an answer to each question. No paste is refused: what was not found is empty, and has a doubt.
 * @param {string} pasted
 * @param {Question[]} sample
 * @param {QuestionSet} questions
 * @returns {Found}
 */
export function answersIn(pasted, sample, questions) {
  const reply = withoutReasoning(pasted);
  const text = withoutQuotationMarks(withoutEcho(reply, messageFor(sample, questions)));
  const paste = new Paste(text, sample, questions);
  const answers = sample.map((question) => paste.answerTo(question));

  const notes = [];
  const strays = [...new Set(paste.places.map(({ id }) => id))].filter((name) => !sample.some(({ id }) => id === name));
  if (strays.length) {
    const others = counted(strays.length, "question that is", "questions that are");
    notes.push(`The paste names ${others} not in the message above, such as ${strays[0]}. To return to an earlier draw, use Back.`);
  }
  if (answers.every(({ value }) => !value)) {
    notes.push("No answers were found. Type them in below, or ask the assistant for lines of “id: answer” and paste those.");
  }
  if (reply !== pasted) notes.push("Reasoning in tags such as <think> was set aside.");
  const closing = paste.mentions.at(-1)?.afterAnswer.join("\n").trim() ?? "";
  return { answers, notes, closing };
}
