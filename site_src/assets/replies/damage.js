/** Signs that a spreadsheet has rewritten replies, which would otherwise score zero in silence. */

import { splitId } from "./matching.js";
import { lengthOf, quoted, raw, strip, whole } from "./text.js";

/** @typedef {import("./matching.js").Reply} Reply */
/** @typedef {import("./matching.js").ReadOptions} ReadOptions */
/** @typedef {import("../scoring/kinds.js").CellType} CellType */
/** @typedef {{where: string, text: string, type: CellType}} Cell A reply, and what a spreadsheet takes its answer for. */

// What spreadsheets make of YYYY-MM-DD. No reading can recover the first forms; the others read leniently.
const LOST_DATE = whole(raw`\d{1,2}[./\-](\d{1,2}|\p{L}{3,4})[./\-](\d\d){1,2}( \d+:\d\d[^\n]*)?|\d{5}([.,]0+)?`);
const RESPELT_DATE = whole(raw`\d{4}[./]\d\d?[./]\d\d?|\d{4}-\d\d-\d\d[ T]00:00(:00)?|\d\d? \p{L}{3,9} \d{4}`);
/**
 * What no reading can recover of each type of cell. An instant's serial number has a fraction, and a longitude's
 * point may be taken for a separator of thousands.
 * @type {Partial<Record<CellType, {pattern: RegExp, noun: string}>>}
 */
const LOST = {
  date: { pattern: LOST_DATE, noun: "date" },
  "date and time": { pattern: whole(raw`${LOST_DATE.source}|\d{1,5}[.,]\d+`), noun: "date" },
  number: { pattern: whole(raw`\d{1,3}([.,]\d{3}){2,}|\d{4,}`), noun: "number" },
};
const WITHOUT_SECONDS = whole(raw`\d{4}[./\-]\d\d?[./\-]\d\d? \d\d?:\d\d`);
const FORMULA_ERROR = whole(raw`#(NAME\?|VALUE!|REF!|ERROR!)|Err:\d{3}`);
const EXCEL_CELL_LIMIT = 32_767;
const REMEDY = "Import the replies into a column formatted as text, or score the original file or a JSONL.";

/**
 * @param {Reply} reply
 * @param {ReadOptions} options
 * @returns {Cell}
 */
function cellOf(reply, { questions }) {
  const question = questions.byId.get(splitId(reply.id, questions).id);
  return { where: reply.where, text: strip(reply.text ?? ""), type: question?.kind.cellType ?? "text" };
}

/** @param {Cell} cell */
function requireWhole({ where, text, type }) {
  if (FORMULA_ERROR.test(text)) {
    throw new Error(`${where}: a spreadsheet took the reply for a formula, and left ${text}. ${REMEDY}`);
  }
  const lost = LOST[type];
  if (lost?.pattern.test(text)) {
    throw new Error(`${where}: ${quoted(text)} looks like a ${lost.noun} that a spreadsheet rewrote. ${REMEDY}`);
  }
}

/** @param {Cell} cell */
function isRespeltDate({ type, text }) {
  if (type === "date" && RESPELT_DATE.test(text)) return true;
  return ["date", "date and time"].includes(type) && LOST_DATE.test(text);
}

/** @param {Cell} cell */
function lacksSeconds({ type, text }) {
  return type === "date and time" && WITHOUT_SECONDS.test(text);
}

/**
 * @param {Cell[]} suspects At least one.
 * @param {string} fault
 * @param {string} cause
 */
function warningOf(suspects, fault, cause) {
  const { where, text } = suspects[0];
  const remedy = `If a spreadsheet ${cause}, score the original file.`;
  return `${where}: ${quoted(text)} ${fault} (${suspects.length} such replies). ${remedy}`;
}

/**
 * Refuse a table that has lost an answer, and warn of lesser changes. JSON is only warned about: the model may have
 * written it so, and every scorer must give one score.
 * @param {Reply[]} replies
 * @param {ReadOptions} options
 * @param {boolean} fromTable
 */
export function checkForRewriting(replies, options, fromTable) {
  const cells = replies.map((reply) => cellOf(reply, options));
  if (fromTable) cells.forEach(requireWhole);
  const respelt = cells.filter(isRespeltDate);
  if (respelt.length) {
    options.warnings.push(warningOf(respelt, "is not YYYY-MM-DD, so it cannot be strictly right", "rewrote the dates"));
  }
  const shortened = cells.filter(lacksSeconds);
  if (fromTable && shortened.length) options.warnings.push(warningOf(shortened, "has no seconds", "dropped them"));
}

/**
 * Whether a text is just as long as a cell can be. Excel counts UTF-16 units, scripts count characters, and saving as
 * CSV may lengthen line ends.
 * @param {string} text
 */
function fillsACell(text) {
  const forms = [text, text.replaceAll("\r\n", "\n")];
  return forms.some((form) => form.length === EXCEL_CELL_LIMIT || lengthOf(form) === EXCEL_CELL_LIMIT);
}

/**
 * @param {Reply[]} replies
 * @param {ReadOptions} options
 * @returns {Reply[]}
 */
export function withFullCellsCutOff(replies, { warnings }) {
  const full = replies.filter((reply) => fillsACell(reply.text ?? ""));
  if (full.length) {
    warnings.push(
      `${full[0].where}: Excel cut this reply off at ${EXCEL_CELL_LIMIT.toLocaleString("en")} characters, the most ` +
        `that a cell holds (${full.length} such replies). Score the original file or a JSONL.`,
    );
  }
  return replies.map((reply) => (full.includes(reply) ? { ...reply, ending: "cut off" } : reply));
}
