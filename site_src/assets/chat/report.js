/** How an assistant did on a sample, as elements of the page. */

import { make } from "../dom.js";
import { label, replyShown, statusCounts, verdict } from "../scoring/entries.js";
import { interval, percent } from "../scoring/figures.js";

/** @typedef {import("../scoring/marks.js").Row} Row */
/** @typedef {import("../scoring/sets.js").Question} Question */
/** @typedef {import("../scoring/sets.js").QuestionSet} QuestionSet */
/** @typedef {import("./answers.js").Answer} Answer */

/**
 * @param {Question} question
 * @param {Answer | undefined} answer
 * @param {QuestionSet} questions
 * @returns {Row}
 */
function rowFor(question, answer, { scorer, items }) {
  const row = scorer.mark(question, items.instructions[question.answer], question.accepted, answer?.value);
  if (!answer) return { ...row, question, status: "missing" };
  const status = row.final ? "right" : answer.value === null ? "no answer" : "wrong";
  return { ...row, question, status, reply: { id: question.id, text: answer.text, where: "", ending: "complete" } };
}

/** @param {Row} row */
function entry(row) {
  const said = make("details", { class: "entry" }, make("summary", {}, "What it said"), replyShown(row));
  const parts = [make("p", {}, ...label(row), row.question.question), make("p", { class: "marked" }, verdict(row))];
  return make("li", {}, ...parts, ...(row.reply ? [said] : []));
}

/**
 * @param {number} right
 * @param {number} count
 * @param {QuestionSet} questions
 */
function caveats(right, count, { version, byId, baselines }) {
  const range = interval(right, count).join("% to ");
  const { chance, almanac } = baselines ?? {};
  return [
    make(
      "p",
      { class: "caution" },
      make("strong", {}, "This is a sample, and is not comparable with a full run. "),
      `It is ${count} of the ${byId.size} questions of ${version}, asked all at once. A run asks every question, each alone.`,
    ),
    make(
      "p",
      {},
      `Its 95% interval is ${range}%: on other questions asked this way, the score could well be anywhere in that range. `,
      `Over the whole set, guessing at random gets ${percent(chance.score)} and rules of thumb get ${percent(almanac.score)}.`,
    ),
  ];
}

/**
 * @param {Question[]} sample
 * @param {Map<string, Answer>} answers
 * @param {QuestionSet} questions
 */
export function sampleReport(sample, answers, questions) {
  const rows = sample.map((question) => rowFor(question, answers.get(question.id), questions));
  const right = rows.filter((row) => row.final).length;
  return {
    headline: `${right} of ${rows.length} right (${percent(right / rows.length)}) on a sample of ${questions.version}`,
    details: [
      ...caveats(right, rows.length, questions),
      statusCounts(rows),
      make("h2", {}, "Question by question"),
      make("ol", { class: "marks" }, ...rows.map(entry)),
    ],
  };
}
