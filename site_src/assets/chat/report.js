/** How an assistant did on a sample, as elements of the page. */

import { make } from "../dom.js";
import { barsInWords, pointsOf } from "../scoring/bars.js";
import { label, replyShown, statusCounts, verdict } from "../scoring/entries.js";
import { counted, interval, percent } from "../scoring/figures.js";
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
function rowFor({ question, text }, value, questions) {
  const row = questions.scorer.mark(question, questions.items.instructions[question.answer], question.accepted, value);
  /** @type {Row["reply"]} */
  const reply = text || value ? { id: question.id, text: text || value, where: "", ending: "complete" } : undefined;
  return { ...row, question, reply, status: statusOf(row, reply, "final", questions) };
}

/** @param {Row} row */
function entry(row) {
  const said = make("details", { class: "entry" }, make("summary", {}, "What it said"), replyShown(row));
  const parts = [make("p", {}, ...label(row), row.question.question), make("p", { class: "marked" }, verdict(row))];
  return make("li", {}, ...parts, ...(row.reply ? [said] : []));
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
 * @param {string[]} values
 * @param {QuestionSet} questions
 */
export function sampleReport(answers, values, questions) {
  const rows = answers.map((answer, place) => rowFor(answer, values[place], questions));
  const [right, points] = [rows.filter((row) => row.final).length, "points" in rows[0] && pointsOf(rows)];
  const score = points ? `${points.score} of the points` : `${right} of ${rows.length} right (${percent(right / rows.length)})`;
  const changed = answers.filter((answer, place) => answer.value !== values[place]).length;
  return {
    headline: `${score} on a sample of ${questions.version}`,
    details: [
      ...(points ? [make("p", {}, barsInWords(rows))] : []),
      ...(changed ? [make("p", {}, `You corrected ${counted(changed, "answer", "answers")}.`)] : []),
      ...caveats(points ? points.range : interval(right, rows.length), rows.length, questions),
      statusCounts(rows),
      make("h2", {}, "Question by question"),
      make("ol", { class: "marks" }, ...rows.map(entry)),
    ],
  };
}
