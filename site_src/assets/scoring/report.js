/** A file's score as elements of the page. */

import { make } from "../dom.js";
import { barsInWords, barsOf, pointsOf } from "./bars.js";
import { label, replyShown, statusCounts, verdict } from "./entries.js";
import { errorInWords, interval, percent } from "./figures.js";
import { topicOf } from "./marks.js";
import { finalAnswers, notesOn, spending } from "./notes.js";
import { BASELINES, INTERVAL, LADDER, MEDIAN_ERROR, POINTS, READINGS, TENSES, explained } from "./terms.js";

/** @typedef {import("./marks.js").Report} Report */
/** @typedef {import("./marks.js").Tally} Tally */
/** @typedef {import("./sets.js").QuestionSet} QuestionSet */
/** @typedef {import("../replies/reading.js").Replies} Replies */

/** @type {("strict" | "lenient" | "final")[]} */
const EVERY_READING = ["strict", "lenient", "final"];
// A private set can have 50,000 questions.
const MOST_MISSES = 2000;

/**
 * @param {string} name
 * @param {string[]} headings
 * @param {(string | Node)[][]} rows
 */
function table(name, headings, rows) {
  /** @type {(tag: string, cells: (string | Node)[]) => HTMLElement} */
  const row = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
  const parts = [make("thead", {}, row("th", headings)), make("tbody", {}, ...rows.map((cells) => row("td", cells)))];
  return make("div", { class: "table-frame", tabindex: "0" }, make("table", { class: `data scores ${name}` }, ...parts));
}

/**
 * The set's own reading comes first, so that a phone shows it without scrolling.
 * @param {Report} report
 */
function readingsOf({ reading }) {
  return [reading, ...EVERY_READING.filter((other) => other !== reading)];
}

/**
 * @param {Report} report
 * @param {string} name
 * @param {Tally} tally
 */
function scores(report, name, tally) {
  const cells = readingsOf(report).map((reading) => {
    const [{ correct }, { count }] = [tally[reading], tally];
    const score = make(reading === report.reading ? "strong" : "span", {}, percent(correct / count));
    return make("span", {}, score, ` (${interval(correct, count).join("–")})`);
  });
  return [name, String(tally.count), ...cells];
}

/**
 * @param {Report} report
 * @param {string} first
 */
function headings(report, first) {
  return [first, "count", ...readingsOf(report)];
}

/** @param {Report} report */
function ladder(report) {
  if (!report.rungs) return [];
  const errors = report.families.map(({ name, medianError, errorUnit }) => [name, errorInWords(medianError, errorUnit)]);
  return [
    make("h2", {}, "The ladder"),
    table("rungs", headings(report, "rung"), report.rungs.map((each) => scores(report, `${each.rung}°`, each))),
    explained(LADDER, READINGS, INTERVAL),
    table("errors", ["family", "median error"], errors),
    explained(MEDIAN_ERROR),
  ];
}

/**
 * @param {Report} report
 * @param {QuestionSet} questions
 */
function byFamily(report, { baselines }) {
  const [names, figures] = [Object.keys(baselines ?? {}), Object.values(baselines ?? {})];
  const rows = [...report.families, { ...report, name: "all" }].map((tally) => [
    ...scores(report, tally.name, tally),
    ...figures.map((each) => percent(each.families[tally.name] ?? each.score)),
  ]);
  return [
    make("h2", {}, "By family of question"),
    table("families", [...headings(report, "family"), ...names], rows),
    explained(...(report.rungs ? [] : [READINGS, INTERVAL]), baselines ? BASELINES : {}),
    ...(baselines ? [] : [make("p", {}, "For a private set's baselines, run skyfacts score.")]),
  ];
}

/** @param {Report} report */
function byBody(report) {
  const rows = Object.entries({ ...report.bodies, ...report.tenses }).map(([name, tally]) => scores(report, name, tally));
  const { said, right, inKey } = report.depends;
  const depends = `The answer when it varies with the time zone or the hour: said ${said}, right ${right}, in the key ${inKey}.`;
  return [
    make("h2", {}, "By body and time"),
    table("bodies", headings(report, "body or time"), rows),
    explained(TENSES, said || inKey ? { DEPENDS: depends } : {}),
    ...spending(report).map((line) => make("p", { class: "spending" }, line)),
  ];
}

/**
 * @param {Report} report
 * @param {QuestionSet} questions
 */
function barsByBody(report, { baselines }) {
  const rows = [...Object.keys(report.bodies), "all"].map((name) => {
    const members = report.rows.filter((row) => name === "all" || topicOf(row) === name);
    const [{ score, range }, bars] = [pointsOf(members), barsOf(members)];
    const sizes = bars ? [errorInWords(bars.error, "degrees"), errorInWords(bars.bar, "degrees"), bars.held] : ["-", "-", "-"];
    return [name, String(members.length), `${score} (${range.join(" to ")})`, ...sizes];
  });
  const beside = Object.entries(baselines ?? {}).map(([name, { score }]) => `${name} ${percent(score)}`);
  return [
    make("h2", {}, "By body"),
    table("bodies", ["body", "count", "score", "median error", "median bar", "bars held"], rows),
    ...(baselines ? [make("p", {}, `Baselines: ${beside.join(", ")}.`)] : []),
    explained(INTERVAL, MEDIAN_ERROR, baselines ? BASELINES : {}),
    ...spending(report).map((line) => make("p", { class: "spending" }, line)),
  ];
}

/** @param {Report} report */
function misses({ rows }) {
  const missed = rows.filter((row) => row.status !== "right");
  // Questions with no reply come last, or a short file's few misses would be lost among them.
  missed.sort((a, b) => Number(a.status === "missing") - Number(b.status === "missing"));
  const entries = missed.slice(0, MOST_MISSES).map((row) => {
    const summary = make("summary", {}, ...label(row), row.question.question);
    return make("details", { class: "entry" }, summary, make("p", {}, verdict(row)), replyShown(row));
  });
  const shown = missed.length > MOST_MISSES ? `, of which these are the first ${MOST_MISSES}` : "";
  return [make("h2", {}, `Misses: ${missed.length}${shown}`), make("div", { class: "entries" }, ...entries)];
}

/** @param {Report} report */
export function headline(report) {
  const { reading, count, rungs, precision } = report;
  if (report.points) return `${pointsOf(report.rows).score} of the points on ${report.benchmark.version}`;
  const score = `${percent(report[reading].correct / count)} ${reading} on ${report.benchmark.version}`;
  if (!rungs) return score;
  return `${score}, ${precision ? `precision ${precision}°` : `no precision (under half right at ${rungs[0].rung}°)`}`;
}

/**
 * The private sets that skyfacts 2 drew repeat a version's ids, so a file of bare ids could be scored on the wrong
 * set unnoticed. None of those sets is graded.
 * @param {Report} report
 * @param {QuestionSet} questions
 * @param {Replies} replies
 */
function whichSet({ points }, { version, baselines }, { namesTheSet }) {
  const set = `Scored on the ${baselines ? "published" : "private"} set ${version}`;
  if (namesTheSet || points) return make("p", { class: "which-set" }, `${set}, which the file shows that it answers.`);
  const doubt = baselines
    ? "A private set that skyfacts 2 drew has the same ids: if these replies are to one, choose it above, or this score means nothing."
    : "This set has a version's ids, so make sure that this is the one that was asked.";
  return make("p", { class: "which-set caution" }, make("strong", {}, `${set}.`), ` The file does not say which set it answers. ${doubt}`);
}

/**
 * @param {Report} report
 * @param {QuestionSet} questions
 * @param {Replies} replies
 * @param {string} name
 */
export function details(report, questions, replies, name) {
  const [{ correct }, { count }] = [report[report.reading], report];
  const range = interval(correct, count).join("% to ");
  const graded = report.points ? `The 95% interval is ${pointsOf(report.rows).range.join("% to ")}%. ${barsInWords(report.rows)}` : "";
  const meanings = { [report.reading]: READINGS[report.reading], ...(report.rungs && { precision: LADDER.precision }) };
  return [
    make("p", {}, report.points ? graded : `${correct} of ${count} right in ${name}. The 95% interval is ${range}%.`),
    whichSet(report, questions, replies),
    explained(report.points ? POINTS : meanings),
    statusCounts(report.rows),
    make("p", {}, finalAnswers(report)),
    ...[...replies.warnings, ...notesOn(report)].map((text) => make("p", { class: "caution" }, text)),
    ...(report.points ? barsByBody(report, questions) : [...ladder(report), ...byFamily(report, questions), ...byBody(report)]),
    ...misses(report),
  ];
}
