/**
 * The kinds of answer, and the gradings that sum them up.
 *
 * The scorer reads and judges a reply. All that a page then says about a kind comes from here, so a new kind needs
 * only an entry in `KINDS`, and a subclass of `Graded` if it has figures of its own to show.
 */

import { make } from "../dom.js";
import { barsInWords, barsOf, verdictOn } from "./calibration.js";
import { gradedInterval, oneDecimal, percent, sum, toFigures, wilsonInterval } from "./figures.js";
import { errorsAgainstBars } from "./plot.js";
import { precisionInWords } from "./precision.js";
import { INTERVAL, MEDIAN_ERROR, PRECISION, READINGS, STATUSES } from "./terms.js";

/** @typedef {import("./marks.js").Marks} Marks */
/** @typedef {import("./marks.js").Report} Report */
/** @typedef {import("./marks.js").Row} Row */
/** @typedef {import("./marks.js").Status} Status */
/** @typedef {import("./sets.js").Question} Question */
/** @typedef {import("./terms.js").Terms} Terms */
/** @typedef {{heading: string, cell: (marks: Marks) => string | Node}} Column */
/** @typedef {{name: string, meaning: string}} StatusWords */
/** @typedef {(size: number, figures?: number) => string} SizeInWords */
/** @typedef {"text" | "number" | "date" | "date and time"} CellType What a spreadsheet takes an answer for. */
/** @typedef {{cellType?: CellType, hasBar?: boolean}} Traits A file may keep an error bar in a column of its own. */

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

const USUAL_FIGURES = 3;
const MORE_FIGURES = [6, 9, 12];
const TIME_UNITS = [
  { name: "days", seconds: 86_400 },
  { name: "h", seconds: 3_600 },
  { name: "min", seconds: 60 },
];
const SECOND = { name: "s", seconds: 1 };

/** @type {SizeInWords} */
function degreesInWords(size, figures = USUAL_FIGURES) {
  return `${toFigures(size, figures)}°`;
}

/**
 * Write a time in the largest unit of which it has at least two.
 * @type {SizeInWords}
 */
function secondsInWords(size, figures = USUAL_FIGURES) {
  const unit = TIME_UNITS.find(({ seconds }) => size >= 2 * seconds) ?? SECOND;
  return `${toFigures(size / unit.seconds, figures)} ${unit.name}`;
}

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

/**
 * Each answer is right or wrong, and the score is the share that is right.
 * @implements {Grading}
 */
class RightOrWrong {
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

  remarks() {
    return [];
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

  /** @param {Status} status */
  statusInWords(status) {
    return { name: status, meaning: STATUSES[status] };
  }

  isComplete() {
    return true;
  }

  doubtAbout() {
    return "";
  }

  /** @param {Row} row */
  allowedError(row) {
    return row.question.tolerance;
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
class Graded {
  /** @type {Grading["sections"]} */
  sections = ["bodies"];
  countsRightAnswers = false;
  /** @type {Terms} */
  columnTerms = {};

  /** @param {string} howPointsAreEarned */
  constructor(howPointsAreEarned) {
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

  /** @type {Grading["remarks"]} */
  remarks() {
    return [];
  }

  /**
   * There is no interval: a body has so few questions that it would span most of the scale.
   * @returns {Column[]}
   */
  columns() {
    return [{ heading: "score", cell: (marks) => this.score(marks) }];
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

const SCALE =
  "0% is what knowing nothing earns, and below 0% is worse than silence. 100% needs every answer right to ±0.00001°.";

/**
 * An estimate is right if its bar holds the truth, which a wide one easily does, so its statuses have other names.
 * @type {Partial<Record<Status, StatusWords>>}
 */
const BAR_STATUSES = {
  right: { name: "held", meaning: "The error bar holds the true value." },
  wrong: { name: "missed", meaning: "The true value is outside the error bar." },
  "off-form": { name: "with no bar", meaning: "The reply gives a longitude but no error bar, which earns nothing." },
};

/** Each answer is a longitude with an error bar, which earns more the narrower it is, so long as it holds. */
class ErrorBars extends Graded {
  columnTerms = MEDIAN_ERROR;

  constructor() {
    super(
      "Each tenfold narrowing of an error bar earns one digit, and each tenfold miss costs five. " +
        "The score runs from −100% to 100%.",
    );
  }

  /** @param {Marks} marks */
  remarks(marks) {
    const bars = barsOf(marks);
    const { finding, advice } = verdictOn(bars);
    const verdict = make("div", { class: "finding" }, make("p", {}, make("strong", {}, finding)));
    if (bars) verdict.append(make("p", {}, barsInWords(bars)));
    verdict.append(make("p", {}, `Next: ${advice}`));
    const plots = bars ? [errorsAgainstBars(marks.rows)] : [];
    return [make("p", {}, SCALE), verdict, ...plots];
  }

  /** @returns {Column[]} */
  columns() {
    return [
      ...super.columns(),
      { heading: "bars held", cell: (marks) => barsOf(marks)?.held ?? "-" },
      { heading: "median error", cell: (marks) => barsOf(marks)?.error ?? "-" },
      { heading: "median bar", cell: (marks) => barsOf(marks)?.bar ?? "-" },
    ];
  }

  /** @param {Status} status */
  statusInWords(status) {
    return BAR_STATUSES[status] ?? super.statusInWords(status);
  }

  /** @type {Grading["isComplete"]} */
  isComplete(row) {
    return row.bar !== null;
  }

  /** @param {string} value */
  doubtAbout(value) {
    return value.includes("±") ? "" : "It has no error bar.";
  }

  /** @param {Row} row */
  allowedError(row) {
    return row.bar;
  }
}

/** A kind of answer that is one of a list of accepted values, such as a sign or a date. */
export class Kind {
  /**
   * @param {Grading} grading
   * @param {Traits} traits
   */
  constructor(grading, { cellType = "text", hasBar = false } = {}) {
    this.grading = grading;
    this.cellType = cellType;
    this.hasBar = hasBar;
  }

  /**
   * Whether a key's answer is written as the scorer writes that value, without which no reply could match it.
   * @param {string} answer
   * @param {(text: string) => string | null} read
   */
  isWellWritten(answer, read) {
    return read(answer) === answer;
  }

  /** @param {Row} row */
  answerInWords(row) {
    return row.finalValue ?? "";
  }

  /** @param {Question} question */
  acceptedInWords(question) {
    return question.accepted.join(" or ");
  }

  /** @type {(size: number | null | undefined) => string} */
  medianErrorInWords() {
    return "no answers";
  }
}

/** A kind of answer that is some distance from the key, such as an angle or an instant. */
class MeasuredKind extends Kind {
  /**
   * @param {Grading} grading
   * @param {SizeInWords} errorInWords
   * @param {Traits} traits
   */
  constructor(grading, errorInWords, traits) {
    super(grading, traits);
    this.errorInWords = errorInWords;
  }

  /** The scorer itself refuses a key that it cannot measure from. */
  isWellWritten() {
    return true;
  }

  /**
   * Write the answer and its error, which gets as many figures as tell it from the error that was allowed.
   * @param {Row} row
   */
  answerInWords(row) {
    const answer = super.answerInWords(row);
    if (typeof row.error !== "number") return answer;
    const size = Math.abs(row.error);
    const allowed = this.grading.allowedError(row);
    /** @param {number} figures */
    const differs = (figures) => !allowed || this.errorInWords(size, figures) !== this.errorInWords(allowed, figures);
    const figures = [USUAL_FIGURES, ...MORE_FIGURES].find(differs) ?? USUAL_FIGURES;
    return `${answer}, which is ${this.errorInWords(size, figures)} off`;
  }

  /** @param {Question} question */
  acceptedInWords(question) {
    const accepted = super.acceptedInWords(question);
    return question.tolerance ? `${accepted}, within ${this.errorInWords(question.tolerance)}` : accepted;
  }

  /** @param {number | null | undefined} size */
  medianErrorInWords(size) {
    return typeof size === "number" ? this.errorInWords(size) : super.medianErrorInWords(size);
  }
}

const RIGHT_OR_WRONG = new RightOrWrong();

/**
 * Each kind, by the name that a question's `answer` gives it.
 * @type {Record<string, Kind>}
 */
export const KINDS = {
  sign: new Kind(RIGHT_OR_WRONG),
  "sign-or-depends": new Kind(RIGHT_OR_WRONG),
  "yes-no-depends": new Kind(RIGHT_OR_WRONG),
  date: new Kind(RIGHT_OR_WRONG, { cellType: "date" }),
  degrees: new MeasuredKind(RIGHT_OR_WRONG, degreesInWords, { cellType: "number" }),
  instant: new MeasuredKind(RIGHT_OR_WRONG, secondsInWords, { cellType: "date and time" }),
  estimate: new MeasuredKind(new ErrorBars(), degreesInWords, { cellType: "number", hasBar: true }),
};

/**
 * Choose the grading of a whole set. As in the scorer, one graded question makes the score one of points.
 * @param {Question[]} questions
 * @returns {Grading}
 */
export function gradingOf(questions) {
  const gradings = questions.map((question) => question.kind.grading);
  return gradings.find((grading) => grading !== RIGHT_OR_WRONG) ?? RIGHT_OR_WRONG;
}
