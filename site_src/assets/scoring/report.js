/** A file's score as elements of the page. */

import { make } from "../dom.js";
import { label, replyShown, statusCounts, verdict } from "./entries.js";
import { percent } from "./figures.js";
import { finalAnswers, notesOn, spending } from "./notes.js";
import { precisionFigure } from "./precision.js";
import { BASELINES, LADDER, MEDIAN_ERROR, PRECISION, TENSES, explained } from "./terms.js";

/** @typedef {import("./marks.js").Group} Group */
/** @typedef {import("./marks.js").Report} Report */
/** @typedef {import("./sets.js").QuestionSet} QuestionSet */
/** @typedef {import("./terms.js").Terms} Terms */
/** @typedef {import("../replies/reading.js").Replies} Replies */
/** @typedef {"ladder" | "families" | "bodiesAndTimes" | "bodies"} Section */

// A private set can have 50,000 questions.
const MOST_MISSES = 2000;

/**
 * @param {"th" | "td"} tag
 * @param {(string | Node)[]} cells
 */
function tableRow(tag, cells) {
  return make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
}

/**
 * @param {string} name
 * @param {string[]} headings
 * @param {(string | Node)[][]} rows
 */
function table(name, headings, rows) {
  const head = make("thead", {}, tableRow("th", headings));
  const body = make("tbody", {}, ...rows.map((cells) => tableRow("td", cells)));
  const whole = make("table", { class: `data scores ${name}` }, head, body);
  return make("div", { class: "table-frame", tabindex: "0" }, whole);
}

/**
 * The headings of a table of scores.
 * @param {Report} report
 * @param {string} first What the rows are.
 */
function headings({ grading, reading }, first) {
  return [first, ...grading.columns(reading).map((column) => column.heading), "count"];
}

/**
 * The cells of one row in a table of scores.
 * @param {Report} report
 * @param {Group} group
 */
function scores({ grading, reading }, { name, marks }) {
  return [name, ...grading.columns(reading).map((column) => column.cell(marks)), String(marks.rows.length)];
}

/** @param {Report} report */
function ladder(report) {
  if (!report.rungs) return [];
  const errors = report.byFamily.map(({ name, marks }) => {
    const { kind } = marks.rows[0].question;
    const { medianError, precision, precisionDetail } = report.families[name];
    return [name, kind.medianErrorInWords(medianError), precisionFigure(precision, precisionDetail)];
  });
  return [
    make("h2", {}, "The ladder"),
    table("rungs", headings(report, "rung"), report.byRung.map((group) => scores(report, group))),
    explained({ ...LADDER, ...report.grading.columnTerms }),
    table("errors", ["family", "median error", "precision"], errors),
    explained({ ...MEDIAN_ERROR, ...PRECISION }),
  ];
}

/**
 * @param {Report} report
 * @param {QuestionSet} questions
 */
function families(report, { baselines }) {
  const rows = [...report.byFamily, { name: "all", marks: report.marks }].map((group) => {
    const beside = Object.values(baselines ?? {}).map((each) => percent(each.families[group.name] ?? each.score));
    return [...scores(report, group), ...beside];
  });
  /** @type {Terms} */
  const terms = {};
  // Under a ladder, the columns have been explained already.
  if (!report.rungs) Object.assign(terms, report.grading.columnTerms);
  if (baselines) Object.assign(terms, BASELINES);
  const parts = [
    make("h2", {}, "By family of question"),
    table("families", [...headings(report, "family"), ...Object.keys(baselines ?? {})], rows),
    explained(terms),
  ];
  if (!baselines) parts.push(make("p", {}, "For a private set's baselines, run skyfacts score."));
  return parts;
}

/** @param {Report} report */
function bodiesAndTimes(report) {
  const rows = [...report.byBody, ...report.byTense].map((group) => scores(report, group));
  const parts = [];
  /** @type {Terms} */
  const terms = {};
  if (rows.length) {
    parts.push(make("h2", {}, "By body and time"), table("bodies", headings(report, "body or time"), rows));
    Object.assign(terms, TENSES);
  }
  const { said, right, inKey } = report.depends;
  if (said || inKey) {
    const counts = `said ${said}, right ${right}, in the key ${inKey}`;
    terms.DEPENDS = `The answer when it varies with the time zone or the hour: ${counts}.`;
  }
  return [...parts, explained(terms)];
}

/**
 * @param {Report} report
 * @param {QuestionSet} questions
 */
function bodies(report, { baselines }) {
  const rows = [...report.byBody, { name: "all", marks: report.marks }].map((group) => scores(report, group));
  const parts = [make("h2", {}, "By body"), table("bodies", headings(report, "body"), rows)];
  const terms = { ...report.grading.columnTerms };
  if (baselines) {
    const beside = Object.entries(baselines).map(([name, { score }]) => `${name} ${percent(score)}`);
    parts.push(make("p", {}, `Baselines: ${beside.join(", ")}.`));
    Object.assign(terms, BASELINES);
  }
  return [...parts, explained(terms)];
}

/**
 * The tables that a grading can ask for.
 * @type {Record<Section, (report: Report, questions: QuestionSet) => HTMLElement[]>}
 */
const SECTIONS = { ladder, families, bodiesAndTimes, bodies };

/** @param {Report} report */
function misses({ rows }) {
  // Questions with no reply come last, or a short file's few misses would be lost among them.
  const replied = rows.filter((row) => row.status !== "right" && row.status !== "missing");
  const missed = [...replied, ...rows.filter((row) => row.status === "missing")];
  const entries = missed.slice(0, MOST_MISSES).map((row) => {
    const summary = make("summary", {}, ...label(row), row.question.question);
    return make("details", { class: "entry" }, summary, make("p", {}, verdict(row)), replyShown(row));
  });
  const shown = missed.length > MOST_MISSES ? `, of which these are the first ${MOST_MISSES}` : "";
  return [make("h2", {}, `Misses: ${missed.length}${shown}`), make("div", { class: "entries" }, ...entries)];
}

/**
 * Say which set the file was scored on, and why. Ids alone prove nothing, since another set may have the same.
 * @param {QuestionSet} questions
 * @param {Replies} replies
 * @param {boolean} wasChosen Whether the visitor chose the set.
 */
function whichSet({ version, baselines }, { namesTheSet }, wasChosen) {
  const set = `Scored on the ${baselines ? "published" : "private"} set ${version}`;
  if (namesTheSet) return make("p", { class: "which-set" }, `${set}, which the file names or quotes.`);
  const why = wasChosen
    ? "as you chose. The file does not say which set it answers."
    : "going by the form of the ids alone. If these replies are to a private set, choose it above.";
  return make("p", { class: "which-set" }, `${set}, ${why}`);
}

/**
 * @param {Report} report
 * @param {QuestionSet} questions
 * @param {Replies} replies
 * @param {string} source What to call the file, or the column of it that was read.
 * @param {boolean} wasChosen Whether the visitor chose the set.
 */
export function fileReport(report, questions, replies, source, wasChosen) {
  const { grading } = report;
  const cautions = [...replies.warnings, ...notesOn(report)];
  return {
    headline: grading.headline(report),
    details: [
      make("p", {}, grading.summary(report.marks, source)),
      ...grading.remarks(report.marks),
      whichSet(questions, replies, wasChosen),
      explained(grading.headlineTerms(report)),
      statusCounts(report.rows, grading),
      make("p", {}, finalAnswers(report)),
      ...cautions.map((text) => make("p", { class: "caution" }, text)),
      ...grading.sections.flatMap((section) => SECTIONS[section](report, questions)),
      ...spending(report).map((line) => make("p", { class: "spending" }, line)),
      ...misses(report),
    ],
  };
}
