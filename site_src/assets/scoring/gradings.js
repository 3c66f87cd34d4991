/** The two ways to sum up a set's marks: the share that is right, or the mean of the points. */

import { make } from "../dom.js";
import { gradedInterval, oneDecimal, percent, sum, wilsonInterval } from "./figures.js";
import { precisionInWords } from "./precision.js";
import { INTERVAL, PRECISION, READINGS, STATUSES } from "./terms.js";

/** @typedef {import("./marks.js").Marks} Marks */
/** @typedef {import("./marks.js").Report} Report */
/** @typedef {import("./marks.js").Row} Row */
/** @typedef {import("./marks.js").Status} Status */
/** @typedef {import("./sets.js").Question} Question */
/** @typedef {import("./terms.js").Terms} Terms */
/** @typedef {{heading: string, cell: (marks: Marks) => string | Node}} Column */
/** @typedef {{name: string, meaning: string}} StatusWords */

/**
 * How the marks of many questions are summed up and shown.
 * @typedef {object} Grading
 * @property {import("./report.js").Section[]} sections The tables of a file's report, in order.
 * @property {boolean} countsRightAnswers Whether the score is the share that is right under one of the readings.
 * @property {(report: Report) => string} headline A file's score, with its name.
 * @property {(marks: Marks) => string} sampleScore The score of a chat's few questions, with its name.
 * @property {(marks: Marks) => string[]} interval The ends of the score's 95% interval, in percent.
 * @property {(marks: Marks, source: string) => string} summary The paragraph under a file's headline.
 * @property {(marks: Marks) => HTMLElement[]} remarks What the score alone does not tell, such as a verdict or a plot.
 * @property {(report: Report) => Terms} headlineTerms What the words of the headline mean.
 * @property {(reading: Marks["reading"]) => Column[]} columns The figures of each row in a table.
 * @property {Terms} columnTerms What the words of those columns mean.
 * @property {(status: Status) => StatusWords} statusInWords
 * @property {(row: import("./marks.js").Marked) => boolean} isComplete Whether an answer has every part asked for.
 * @property {(value: string) => string} doubtAbout What an answer that is not yet marked lacks, or "".
 * @property {(row: Row) => number | null | undefined} allowedError The largest error that would have been right.
 * @property {(row: Row) => string[]} earnings Sentences on what one reply earned.
 * @property {(a: Question, b: Question) => number} compareForSampling Orders questions by what a sample evens out.
 */

/** @param {string[]} ends */
function intervalSentence([low, high]) {
  return `The 95% interval is ${low}% to ${high}%.`;
}

/** @type {("strict" | "lenient" | "final")[]} */
const EVERY_READING = ["strict", "lenient", "final"];

/**
 * @param {Marks} marks
 * @param {"strict" | "lenient" | "final"} reading
 */
function countRight({ rows }, reading) {
  return rows.filter((row) => row[reading]).length;
}

/** What a grading says unless its kind of answer has more to tell. */
class PlainGrading {
  /** @type {Grading["remarks"]} */
  remarks() {
    return [];
  }

  /** @type {Grading["statusInWords"]} */
  statusInWords(status) {
    return { name: status, meaning: STATUSES[status] };
  }

  /** @type {Grading["isComplete"]} */
  isComplete() {
    return true;
  }

  /** @type {Grading["doubtAbout"]} */
  doubtAbout() {
    return "";
  }

  /** @type {Grading["allowedError"]} */
  allowedError(row) {
    return row.question.tolerance;
  }
}

/**
 * Each answer is right or wrong, and the score is the share that is right.
 * @implements {Grading}
 */
export class RightOrWrong extends PlainGrading {
  /** @type {Grading["sections"]} */
  sections = ["ladder", "families", "bodiesAndTimes"];
  countsRightAnswers = true;
  columnTerms = { ...READINGS, ...INTERVAL };

  /**
   * @param {Marks} marks
   * @param {"strict" | "lenient" | "final"} reading
   */
  score(marks, reading = marks.reading) {
    return percent(countRight(marks, reading) / marks.rows.length);
  }

  /**
   * @param {Marks} marks
   * @param {"strict" | "lenient" | "final"} reading
   */
  interval(marks, reading = marks.reading) {
    return wilsonInterval(countRight(marks, reading), marks.rows.length).map(oneDecimal);
  }

  /** @param {Report} report */
  headline({ marks, benchmark, precision, precisionDetail }) {
    const score = `${this.score(marks)} ${marks.reading} on ${benchmark.version}`;
    return precisionDetail ? `${score}, ${precisionInWords(precision, precisionDetail)}` : score;
  }

  /** @param {Report} report */
  headlineTerms({ reading, rungs }) {
    const terms = { [reading]: READINGS[reading] };
    if (rungs) terms.precision = PRECISION.precision;
    return terms;
  }

  /** @param {Marks} marks */
  sampleScore(marks) {
    return `${countRight(marks, marks.reading)} of ${marks.rows.length} right (${this.score(marks)})`;
  }

  /**
   * @param {Marks} marks
   * @param {string} source
   */
  summary(marks, source) {
    const right = countRight(marks, marks.reading);
    return `${right} of ${marks.rows.length} right in ${source}. ${intervalSentence(this.interval(marks))}`;
  }

  /**
   * There is a column for each reading. The set's own comes first, so that a phone shows it without scrolling.
   * @param {Marks["reading"]} own
   * @returns {Column[]}
   */
  columns(own) {
    const others = EVERY_READING.filter((reading) => reading !== own);
    return [own, ...others].map((reading) => ({
      heading: reading,
      cell: (marks) => {
        const score = make(reading === own ? "strong" : "span", {}, this.score(marks, reading));
        return make("span", {}, score, ` (${this.interval(marks, reading).join("–")})`);
      },
    }));
  }

  earnings() {
    return [];
  }

  /**
   * Order questions by their rungs, or where they have none by their answers.
   * @param {Question} a
   * @param {Question} b
   */
  compareForSampling(a, b) {
    if (a.rung && b.rung) return a.rung - b.rung;
    if (a.entry.answer === b.entry.answer) return 0;
    return a.entry.answer < b.entry.answer ? -1 : 1;
  }
}

/** @param {Marks} marks */
function pointsOf({ rows }) {
  return rows.map((row) => row.points ?? 0);
}

/**
 * Each answer earns from −1 to 1 points, and the score is their mean.
 * @implements {Grading}
 */
export class Graded extends PlainGrading {
  /** @type {Grading["sections"]} */
  sections = ["bodies"];
  countsRightAnswers = false;
  /** @type {Terms} */
  columnTerms = {};

  /** @param {string} howPointsAreEarned */
  constructor(howPointsAreEarned) {
    super();
    this.howPointsAreEarned = howPointsAreEarned;
  }

  /** @param {Marks} marks */
  score(marks) {
    return percent(sum(pointsOf(marks)) / marks.rows.length);
  }

  /** @param {Marks} marks */
  interval(marks) {
    return gradedInterval(pointsOf(marks)).map(oneDecimal);
  }

  /** @param {Report} report */
  headline({ marks, benchmark }) {
    return `${this.sampleScore(marks)} on ${benchmark.version}`;
  }

  headlineTerms() {
    return { points: this.howPointsAreEarned };
  }

  /** @param {Marks} marks */
  sampleScore(marks) {
    return `${this.score(marks)} of the points`;
  }

  /** @param {Marks} marks */
  summary(marks) {
    return intervalSentence(this.interval(marks));
  }

  /**
   * There is no interval: a body has so few questions that it would span most of the scale.
   * @returns {Column[]}
   */
  columns() {
    return [{ heading: "score", cell: (marks) => this.score(marks) }];
  }

  /** @param {Row} row */
  earnings({ points = 0 }) {
    return [`Points: ${points.toFixed(3)}.`];
  }

  /**
   * Order questions by their bodies, which is what makes one harder than another.
   * @param {Question} a
   * @param {Question} b
   */
  compareForSampling(a, b) {
    return (a.topic ?? "").localeCompare(b.topic ?? "", "en");
  }
}
