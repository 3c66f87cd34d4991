/**
 * The kinds of answer, each with its grading.
 *
 * The scorer reads and judges a reply. All that a page then says about a kind comes from here, so a new kind needs
 * only an entry in `KINDS`, and a subclass of `Graded` if it has figures of its own to show.
 */

import { make } from "../dom.js";
import { barsInWords, barsOf, verdictOn } from "./calibration.js";
import { toFigures } from "./figures.js";
import { Graded, RightOrWrong } from "./gradings.js";
import { errorsAgainstBars } from "./plot.js";
import { MEDIAN_ERROR } from "./terms.js";

/** @typedef {import("./gradings.js").Column} Column */
/** @typedef {import("./gradings.js").Grading} Grading */
/** @typedef {import("./gradings.js").StatusWords} StatusWords */
/** @typedef {import("./marks.js").Marks} Marks */
/** @typedef {import("./marks.js").Row} Row */
/** @typedef {import("./marks.js").Status} Status */
/** @typedef {import("./sets.js").Question} Question */
/** @typedef {(size: number, figures?: number) => string} SizeInWords */
/** @typedef {"text" | "number" | "date" | "date and time"} CellType What a spreadsheet takes an answer for. */
/** @typedef {{cellType?: CellType, hasBar?: boolean}} Traits A file may keep an error bar in a column of its own. */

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
