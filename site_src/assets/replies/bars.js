/** Error bars in a column or field of their own. Each is written into its reply, which is all that is scored. */

import * as notation from "./bar-notation.js";
import { isOurReport, namesAKey, replyCandidates, words } from "./columns.js";
import { hasBars, isKnown, splitId } from "./matching.js";
import { NeedsColumn } from "./refusals.js";
import { asText, quoted, strip, whole } from "./text.js";

/** @typedef {import("./matching.js").Reply} Reply */
/** @typedef {import("./matching.js").ReadOptions} ReadOptions */
/** @typedef {{heading: string, cells: unknown[]}} Column It has a value for each reply. */
/**
 * A table or some records. `others` has each column but the id's and the reply's.
 * @typedef {{where: string, replyHeading: string, replies: Reply[], others: Column[]}} ReplyTable
 */
/** @typedef {{text: string, hasBar: boolean}} Answer A reply's final answer, as the scorer writes it. */

const UNITS_READ = "degrees, arcmin or arcsec";
const ONLY_A_LONGITUDE = whole("[ *`]*[0-9][0-9.,]*°?[ *`]*");

/**
 * A heading's terms without those of the replies' own, so that `a_bar` is the bar of `a_estimate`.
 * @param {string} heading
 * @param {ReplyTable} table
 */
function nameIn(heading, { replyHeading }) {
  return notation.ownTerms(heading, words(replyHeading).split(" "));
}

/**
 * @param {Reply} reply
 * @param {ReadOptions} options
 * @returns {Answer | null} Null where a reply has no answer, or its question asks for no bar.
 */
function answerIn(reply, { questions }) {
  const question = questions.byId.get(splitId(reply.id, questions).id);
  if (!question?.kind.hasBar || reply.ending === "cut off") return null;
  const instruction = questions.items.instructions[question.answer];
  /** @param {string | null} said */
  const read = (said) => questions.scorer.readFinal(said, question.answer, question.prompt, instruction);
  let text = read(reply.text);
  if (text === null) {
    // After working that names other longitudes, the scorer takes a last line only once it has its bar.
    const lastLine = strip(questions.scorer.replyProper(reply.text ?? "")).split("\n").at(-1) ?? "";
    if (ONLY_A_LONGITUDE.test(lastLine)) text = read(lastLine);
  }
  return text === null ? null : { text, hasBar: text.includes("±") };
}

/**
 * Find the one column whose heading can only mean the bars of these replies.
 * @param {ReplyTable} table
 * @param {ReadOptions} options
 */
function clearColumn(table, options) {
  let columns = table.others.filter(({ heading }) => notation.namesABar(nameIn(heading, table)));
  const headings = table.others.map(({ heading }) => heading);
  if (replyCandidates(headings, { ...options, replyColumn: undefined }).length) {
    // A bar may be another model's, unless its heading repeats that of these replies.
    columns = columns.filter(({ heading }) => nameIn(heading, table).length < notation.ownTerms(heading).length);
  }
  return columns.length === 1 ? columns[0] : undefined;
}

/**
 * Zero is left out, since under `error` it says that nothing failed.
 * @param {unknown} cell
 */
function isASize(cell) {
  return ![null, "0"].includes(notation.barInDegrees(cell));
}

/**
 * Refuse a file in which most answers lack a bar, and have something beside them that may be one.
 * @param {ReplyTable} table
 * @param {ReadOptions} options
 */
function requireNoDoubtfulColumn({ where, replies, others }, options) {
  const suspects = others.filter(
    ({ heading, cells }) => notation.mayNameABar(heading) && !namesAKey(heading) && cells.some(isASize),
  );
  if (!suspects.length) return;
  const answers = replies.map((reply) => answerIn(reply, options));
  const lacking = [...answers.keys()].filter((row) => answers[row]?.hasBar === false);
  const doubtful = suspects.filter(({ cells }) => lacking.some((row) => isASize(cells[row])));
  if (!doubtful.length || 2 * lacking.length <= answers.filter(Boolean).length) return;
  const headings = doubtful.map(({ heading }) => heading);
  const names = headings.slice(0, 5).map(quoted).join(" or ");
  const message =
    `${where}: the replies lack error bars, and it is not clear whether ${names} holds them. ` +
    "If no column has each ±, write each reply as 123.45 ± 0.05 or as [123.4, 123.5], or remove the columns in doubt.";
  throw new NeedsColumn(message, "bar", headings);
}

/** @param {unknown} cell */
function isBlankOrDegrees(cell) {
  const units = notation.unitsIn(asText(cell));
  return notation.isBlank(cell) || (units.length === 1 && units[0] === notation.DEGREES);
}

/**
 * Return the unit that the bars' heading gives, if any, and refuse a column that cannot be read as bars.
 * @param {string} heading
 * @param {ReplyTable} table
 * @returns {number | undefined}
 */
function unitOf(heading, table) {
  const name = nameIn(heading, table);
  const units = notation.unitsIn(heading);
  if (notation.namesAnEnd(name)) {
    throw new Error(
      `${table.where}: ${quoted(heading)} seems to be one end of an interval, and not a ±. ` +
        "Give half of each interval's width in a column, or write each reply as [123.4, 123.5].",
    );
  }
  if (units.length > 1 || notation.namesAnotherUnit(name)) {
    throw new Error(
      `${table.where}: the unit of ${quoted(heading)} is not one that is read. ` +
        `Give the bars in ${UNITS_READ}, and say which in the heading.`,
    );
  }
  if (units.length) return units[0];
  for (const other of table.others) {
    const holdsUnits = ["unit", "units"].includes(nameIn(other.heading, table).at(-1) ?? "");
    if (holdsUnits && !other.cells.every(isBlankOrDegrees)) {
      throw new Error(
        `${table.where}: ${quoted(other.heading)} may give the bars a unit other than degrees. ` +
          `Put their unit (${UNITS_READ}) in the heading ${quoted(heading)}.`,
      );
    }
  }
  return undefined;
}

/**
 * Put the bar after the reply or, where that does not give it to the answer, put both on a last line.
 * @param {Reply} reply
 * @param {Answer} answer
 * @param {string} bar
 * @param {ReadOptions} options
 */
function withBar(reply, answer, bar, options) {
  const estimate = `${answer.text} ± ${bar}`;
  const said = strip(reply.text ?? "");
  for (const text of [`${said} ± ${bar}`, `${said}\nFinal answer: ${estimate}`]) {
    if (answerIn({ ...reply, text }, options)?.text === estimate) return { ...reply, text };
  }
  throw new Error(`${reply.where}: the bar cannot be joined to this reply. End the reply with ${estimate}`);
}

/**
 * @param {Reply[]} replies
 * @param {string} fault
 * @param {ReadOptions} options
 */
function warnOf(replies, fault, { warnings }) {
  if (replies.length) warnings.push(`${replies[0].where}: ${fault} (${replies.length} such replies).`);
}

/**
 * @param {ReplyTable} table
 * @param {Column} column
 * @param {ReadOptions} options
 */
function joined(table, { heading, cells }, options) {
  const unit = unitOf(heading, table);
  /** @type {Reply[]} */
  const withoutLongitude = [];
  /** @type {Reply[]} */
  const withoutBar = [];
  /** @type {Reply[]} */
  const contradicted = [];
  const replies = table.replies.map((reply, row) => {
    const answer = answerIn(reply, options);
    const bar = notation.barInDegrees(cells[row], unit);
    if (!answer) {
      if (bar && reply.ending === "complete" && isKnown(reply.id, options)) withoutLongitude.push(reply);
      return reply;
    }
    if (notation.isBlank(cells[row])) {
      if (!answer.hasBar) withoutBar.push(reply);
      return reply;
    }
    if (answer.hasBar) {
      if (!answer.text.endsWith(`± ${bar}`)) contradicted.push(reply);
      return reply;
    }
    if (bar !== null) return withBar(reply, answer, bar, options);
    throw new Error(
      `${reply.where}: ${quoted(cells[row])} under ${quoted(heading)} is not clearly an error bar. Give one ` +
        `number such as 0.05, in the heading's unit if it has one, or else in ${UNITS_READ}.`,
    );
  });
  warnOf(withoutLongitude, "there is a bar, but no longitude could be read", options);
  warnOf(withoutBar, `${quoted(heading)} is empty, and a longitude with no bar earns nothing`, options);
  warnOf(contradicted, `scored the reply's own bar, which differs from that under ${quoted(heading)}`, options);
  if (!unit && notation.hasUnknownTerm(nameIn(heading, table))) {
    options.warnings.push(
      `${table.where}: took plain numbers under ${quoted(heading)} for degrees. ` +
        `To be sure, put their unit (${UNITS_READ}) in the heading.`,
    );
  }
  return replies;
}

/**
 * Give each reply the bar that stands beside it. A bar in the reply itself comes first.
 * @param {ReplyTable} table
 * @param {ReadOptions} options
 * @returns {Reply[]}
 */
export function withBarsJoined(table, options) {
  const headings = [table.replyHeading, ...table.others.map(({ heading }) => heading)];
  // The `bar` and `error` of our own report were worked out from the replies.
  if (!hasBars(options) || isOurReport(headings)) return table.replies;
  // The visitor chooses among the headings themselves, so the name is exact.
  const chosen = table.others.filter(({ heading }) => heading === options.barColumn);
  if (chosen.length > 1) {
    throw new Error(`${table.where}: ${chosen.length} columns are named ${quoted(options.barColumn)}. Give each a name of its own.`);
  }
  const column = chosen.at(0) ?? clearColumn(table, options);
  if (column) return joined(table, column, options);
  requireNoDoubtfulColumn(table, options);
  return table.replies;
}

/**
 * Warn of a file that scores nothing because it has longitudes and not one bar.
 * @param {Reply[]} replies
 * @param {string} name
 * @param {ReadOptions} options
 */
export function checkForMissingBars(replies, name, options) {
  if (replies.some((reply) => answerIn(reply, options)?.hasBar)) return;
  if (!replies.some((reply) => answerIn(reply, options))) return;
  options.warnings.push(
    `${name}: the replies give longitudes but no error bars, so they earn nothing. End each as in ` +
      "123.4567 ± 0.002, or put the bars in a column or field named error_bar.",
  );
}
