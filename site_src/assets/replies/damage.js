/** Signs that a spreadsheet has rewritten replies, which would otherwise score zero in silence. */

import { splitId } from "./matching.js";
import { lengthOf, quoted, raw, strip, whole } from "./text.js";

/** @typedef {import("./matching.js").Reply} Reply */
/** @typedef {import("./matching.js").ReadOptions} ReadOptions */

// What spreadsheets make of YYYY-MM-DD. No reading can recover the first forms; the others read leniently.
const LOST_DATE = whole(raw`\d{1,2}[./\-](\d{1,2}|\p{L}{3,4})[./\-](\d\d){1,2}( \d+:\d\d[^\n]*)?|\d{5}([.,]0+)?`);
const RESPELT_DATE = whole(raw`\d{4}[./]\d\d?[./]\d\d?|\d{4}-\d\d-\d\d[ T]00:00(:00)?|\d\d? \p{L}{3,9} \d{4}`);
/**
 * The same of an instant, whose serial number has a fraction, and of a longitude whose point was taken for a separator.
 * @type {Record<string, RegExp | undefined>}
 */
const LOST_BY_KIND = {
  date: LOST_DATE,
  instant: whole(raw`${LOST_DATE.source}|\d{1,5}[.,]\d+`),
  degrees: whole(raw`\d{1,3}([.,]\d{3}){2,}|\d{4,}`),
};
const WITHOUT_SECONDS = whole(raw`\d{4}[./\-]\d\d?[./\-]\d\d? \d\d?:\d\d`);
const FORMULA_ERROR = whole(raw`#(NAME\?|VALUE!|REF!|ERROR!)|Err:\d{3}`);
const EXCEL_CELL_LIMIT = 32_767;
const REMEDY = "Import the replies into a column formatted as text, or score the original file or a JSONL.";

/**
 * @param {Reply} reply
 * @param {ReadOptions} options
 */
function withKind(reply, { questions }) {
  return { where: reply.where, text: strip(reply.text ?? ""), kind: questions.byId.get(splitId(reply.id, questions).id)?.answer ?? "" };
}

/** @param {ReturnType<typeof withKind>} cell */
function requireWhole({ where, text, kind }) {
  if (FORMULA_ERROR.test(text)) {
    throw new Error(`${where}: a spreadsheet took the reply for a formula, and left ${text}. ${REMEDY}`);
  }
  if (LOST_BY_KIND[kind]?.test(text)) {
    const what = kind === "degrees" ? "number" : "date";
    throw new Error(`${where}: ${quoted(text)} looks like a ${what} that a spreadsheet rewrote. ${REMEDY}`);
  }
}

/**
 * JSON is only warned about: the model may have written it so, and every scorer must give one score.
 * @param {Reply[]} replies
 * @param {ReadOptions} options
 * @param {boolean} fromTable
 */
export function checkForRewriting(replies, options, fromTable) {
  const all = replies.map((reply) => withKind(reply, options));
  const cells = fromTable ? all : [];
  cells.forEach(requireWhole);
  /** @type {(suspects: typeof all, fault: string, cause: string) => void} */
  const warn = ([first, ...others], fault, cause) => {
    const remedy = `If a spreadsheet ${cause}, score the original file.`;
    if (first) options.warnings.push(`${first.where}: ${quoted(first.text)} ${fault} (${others.length + 1} such replies). ${remedy}`);
  };
  const respelt = all.filter(
    ({ kind, text }) => (kind === "date" && RESPELT_DATE.test(text)) || (["date", "instant"].includes(kind) && LOST_DATE.test(text)),
  );
  warn(respelt, "is not YYYY-MM-DD, so it cannot be strictly right", "rewrote the dates");
  warn(cells.filter(({ kind, text }) => kind === "instant" && WITHOUT_SECONDS.test(text)), "has no seconds", "dropped them");
}

/**
 * Excel counts UTF-16 units, scripts count characters, and saving as CSV may lengthen line ends.
 * @param {string} text
 */
function fillsACell(text) {
  return [text, text.replaceAll("\r\n", "\n")].some((form) => [form.length, lengthOf(form)].includes(EXCEL_CELL_LIMIT));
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
