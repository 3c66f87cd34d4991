/** How an assistant did on a sample, as elements of the page. */

import { make } from "../dom.js";
import { label, replyShown, statusCounts, verdict } from "../scoring/entries.js";
import { counted, percent } from "../scoring/figures.js";
import { statusOf } from "../scoring/marks.js";

/** @typedef {import("../scoring/marks.js").Row} Row */
/** @typedef {import("../scoring/sets.js").QuestionSet} QuestionSet */
/** @typedef {import("./answers.js").Answer} Answer */

/**
 * @param {Answer} answer
 * @param {string} value As the visitor left it.
 * @param {QuestionSet} questions
 * @returns {Row}
 */
function rowFor({ question, passages }, value, questions) {
  const instruction = questions.items.instructions[question.answer];
  const marked = questions.scorer.mark(question, instruction, question.accepted, value);
  const said = passages.map(({ text }) => text).join("\n\n") || value;
  /** @type {Row["reply"]} */
  const reply = said ? { id: question.id, text: said, where: "", ending: "complete" } : undefined;
  const row = { ...marked, question, reply };
  return { ...row, status: statusOf(row, "final", questions) };
}

/** @param {Row} row */
function entry(row) {
  const asked = make("p", {}, ...label(row), row.question.question);
  const item = make("li", {}, asked, make("p", { class: "marked" }, verdict(row)));
  if (row.reply) item.append(make("details", { class: "entry" }, make("summary", {}, "What it said"), replyShown(row)));
  return item;
}

/**
 * @param {string[]} range The ends of the score's interval.
 * @param {number} count
 * @param {QuestionSet} questions
 */
function caveats(range, count, { version, byId, baselines }) {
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
      `Its 95% interval is ${range.join("% to ")}%: on other questions asked this way, the score could well be anywhere in that range. `,
      `Over the whole set, guessing at random gets ${percent(chance.score)} and rules of thumb get ${percent(almanac.score)}.`,
    ),
  ];
}

/**
 * @param {Answer[]} answers
 * @param {Record<string, string>} corrections What the visitor put in place of some answers, by id.
 * @param {QuestionSet} questions
 * @param {() => void} goBack Returns to the review.
 */
export function sampleReport(answers, corrections, questions, goBack) {
  const values = answers.map(({ question, value }) => corrections[question.id]?.trim() ?? value);
  const rows = answers.map((answer, place) => rowFor(answer, values[place], questions));
  const { grading, scorer } = questions;
  /** @type {import("../scoring/marks.js").Marks} */
  const marks = { rows, reading: "final", scorer };
  const remarks = grading.remarks(marks);
  const changed = answers.filter((answer, place) => answer.value !== values[place]).length;
  if (changed) remarks.push(make("p", {}, `You corrected ${counted(changed, "answer", "answers")}.`));
  const back = make("button", { type: "button", class: "md-button", name: "back" }, "Back to what was read");
  back.addEventListener("click", goBack);
  return {
    headline: `${grading.sampleScore(marks)} on a sample of ${questions.version}`,
    details: [
      ...remarks,
      ...caveats(grading.interval(marks), rows.length, questions),
      statusCounts(rows, grading),
      make("p", { class: "actions" }, back),
      make("h2", {}, "Question by question"),
      make("ol", { class: "marks" }, ...rows.map(entry)),
    ],
  };
}
