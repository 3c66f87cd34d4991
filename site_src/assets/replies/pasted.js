/** Text pasted from a chat: `si-001: Leo` lines, or Markdown tables. */

import { FENCE, idsNamed, markdownTables } from "./chat-layout.js";
import { mayHoldBars, namesAKey, placesOf, replyCandidates, words } from "./columns.js";
import { checkForRewriting } from "./damage.js";
import { anyKnown, isKnown, splitId } from "./matching.js";
import { endOfInnerReply, endOfLastReply, styleOf, namesAnAnswer, withoutHeadings } from "./remarks.js";
import { tableReplies } from "./rows.js";
import { DASHES, LETTER_OR_DIGIT, LINE_END, SPACE, every, quoted, raw, strip } from "./text.js";

/** @typedef {import("./matching.js").Reply} Reply */
/** @typedef {import("./matching.js").ReadOptions} ReadOptions */
/** @typedef {{id: string, where: string, lines: string[]}} Entry */

const MARK = `[^${LETTER_OR_DIGIT}]`;
const SPACES = every(`[${SPACE}]`);
const EMPHASIS = raw`[*_\x60]`;
// What opens a reply: "si-001:", "1. **si-001** –" or "Answer to si-001 (Venus):".
const OPENING = new RegExp(
  [
    `^${every(MARK)}(?:q?[0-9]{1,4}${every(MARK, 1)})?`, // bullets, emphasis, numbering
    `(?:(?:question|q|id|item|answer(?: to| for)?)${every(MARK, 1)})?`,
    raw`(?<id>(?:v[0-9]+_|private-[0-9a-f]{8}_)?[a-z]{2}[\-${DASHES}][0-9]+)(?![${LETTER_OR_DIGIT}])`,
    every(raw`[*_\x60"'”\]]`),
    raw`(?:${SPACES}\([^()]*\)${every(EMPHASIS)}(?=${SPACES}[:=–—\-]))?`, // an aside
    raw`${SPACES}(?<separator>[\-=]+>|${every(raw`[:：=→⇒–—|,;.)\-]`, 1)})?`,
    `(?:${every(EMPHASIS, 1)}(?=[${SPACE}]|$))?`,
  ].join(""),
  "iu",
);
/** @type {Record<string, string>} */
const CLOSING_MARKS = { '"': '"', "'": "'", "“": "”", "‘": "’", "„": "“", "«": "»" };

/**
 * The rest of a line. A quotation that opens before the id loses its closing mark, which is no ″ or ′.
 * @param {string} line
 * @param {string} opening The line up to the reply.
 * @param {string} id
 */
function afterTheId(line, opening, id) {
  const rest = line.slice(opening.length);
  const mark = [...opening.slice(0, opening.indexOf(id))].find((each) => each in CLOSING_MARKS);
  if (!mark) return rest;
  const closing = CLOSING_MARKS[mark];
  const end = rest.lastIndexOf(closing);
  if (end < 0 || opening.includes(closing, opening.indexOf(mark) + 1)) return rest;
  return rest.slice(0, end) + rest.slice(end + 1);
}

/**
 * @param {string} line
 * @param {number} place
 */
function openingOf(line, place) {
  const match = OPENING.exec(line);
  if (!match?.groups) return [];
  const rest = strip(afterTheId(line, match[0], match.groups.id));
  // An id that ends its line needs no separator. Emphasis after a space is neither.
  const isMarked = match.groups.separator !== undefined || (match[0] === line && !/\s[*_`]+$/.test(match[0]));
  return [{ id: match.groups.id, place, rest, isMarked }];
}

/**
 * Each line that opens with an id, and the lines up to the next.
 * @param {string[]} lines
 * @param {string} name
 * @returns {Entry[]}
 */
function entriesIn(lines, name) {
  const all = lines.flatMap(openingOf);
  // Where most ids have a separator, one without it only begins a sentence: "si-001 was hard".
  const marked = all.filter(({ isMarked }) => isMarked);
  const openings = 2 * marked.length >= all.length ? marked : all;
  return openings.map(({ id, place, rest }, number) => ({
    id,
    where: `${name}:${place + 1}`,
    lines: withoutHeadings([rest, ...lines.slice(place + 1, openings[number + 1]?.place)]),
  }));
}

/**
 * @param {Reply[]} replies
 * @param {ReadOptions} options
 */
function requireNoBuriedReply(replies, options) {
  const answered = new Set(replies.map(({ id }) => splitId(id, options.questions).id));
  for (const { id, text, where } of replies) {
    const buried = idsNamed(text ?? "", options).find((name) => !answered.has(name));
    if (buried) {
      throw new Error(
        `${where}: the reply to ${id} seems to hold the one to ${buried}. ` +
          `Begin each reply on a line of its own, as in “${buried}: …”.`,
      );
    }
  }
}

/**
 * The lines of the last reply, without any closing remark. There is a warning where its end is in doubt.
 * @param {Entry} entry
 * @param {import("./remarks.js").ReplyStyle} style
 * @param {ReadOptions} options
 */
function lastReply({ id, where, lines }, style, { warnings }) {
  const kept = lines.slice(0, endOfLastReply(lines, style));
  const endsPlainly = style.answerLast || style.oneParagraph || kept.every(Boolean);
  if (namesAnAnswer(lines.slice(kept.length)) || !endsPlainly) {
    const remedy = "If a closing remark begins elsewhere, remove it.";
    warnings.push(`${where}: took the reply to ${id} to end with ${quoted(kept.at(-1))}. ${remedy}`);
  }
  return kept;
}

/**
 * @param {string} text
 * @param {string} name
 * @param {ReadOptions} options
 */
function lineReplies(text, name, options) {
  const allLines = text.split(LINE_END).map((line) => (FENCE.test(line) ? "" : strip(line)));
  const entries = entriesIn(allLines, name);
  if (!entries.length) return [];
  const inner = entries.slice(0, -1).map(({ lines }) => lines);
  const style = styleOf(inner);
  const kept = inner.map((lines) => lines.slice(0, endOfInnerReply(lines, style)));
  kept.push(lastReply(entries[inner.length], styleOf(kept), options));
  /** @type {Reply[]} */
  const replies = entries.map(({ id, where }, place) => {
    const said = kept[place].join("\n") || null;
    return { id, where, text: said, ending: said ? "complete" : "errored" };
  });
  requireNoBuriedReply(replies, options);
  checkForRewriting(replies, options, false);
  return replies;
}

/**
 * Name a table's only column beside the ids and any bars "reply". A chat heads it as it likes: "Sign", "Date".
 * @param {import("./rows.js").Row[]} rows
 * @param {ReadOptions} options
 */
function withReplyNamed(rows, options) {
  const [heading, ...body] = rows;
  let others = placesOf(heading.cells, (title, place) => words(title) && !isKnown(body[0].cells[place], options));
  if (others.length > 1) others = others.filter((place) => !mayHoldBars(heading.cells[place], options));
  if (options.replyColumn || replyCandidates(heading.cells, options).length || others.length !== 1) return rows;
  const cells = heading.cells.map((title, place) => (place === others[0] && !namesAKey(title) ? "reply" : title));
  return [{ ...heading, cells }, ...body];
}

/**
 * Warn of lines outside the tables that open with an id. They may be the final answers, or corrections.
 * @param {string} text
 * @param {string} name
 * @param {ReadOptions} options
 */
function warnOfLinesLeftOut(text, name, options) {
  const outside = text.split(LINE_END).map((line) => (line.includes("|") ? "" : strip(line)));
  const openings = outside.flatMap(openingOf).filter(({ id }) => isKnown(id, options));
  if (!openings.length) return;
  options.warnings.push(
    `${name}:${openings[0].place + 1}: read the table, and left out the lines that open with an id (${openings.length}). ` +
      "If those are the answers, remove the table.",
  );
}

/**
 * @param {string} text
 * @param {string} name
 * @param {ReadOptions} options
 * @returns {Reply[]} None if the text is neither.
 */
export function pastedReplies(text, name, options) {
  const tables = markdownTables(text, name).filter((rows) => rows.slice(1).some((row) => anyKnown(row.cells, options)));
  const found = tables.flatMap((rows) => tableReplies(withReplyNamed(rows, options), name, options));
  if (!found.length) return lineReplies(text, name, options);
  warnOfLinesLeftOut(text, name, options);
  // A chat shortens the questions that it repeats, so they cannot show the set.
  return found.map((reply) => ({ ...reply, prompt: null }));
}
