/** Where a pasted reply ends, and the chat's own headings and remarks begin. The key plays no part in it. */

import { LETTER_OR_DIGIT, every, raw, whole } from "./text.js";

/** @typedef {{oneLine: boolean, oneParagraph: boolean, answerLast: boolean}} ReplyStyle */

const SIGNS = "aries|taurus|gemini|cancer|leo|virgo|libra|scorpio|sagittarius|capricorn|aquarius|pisces";
const WORD = `${SIGNS}|[♈-♓]|depends`;
const IN_WORD = `[${LETTER_OR_DIGIT}_]`;
const PUNCTUATION = every(`[^${LETTER_OR_DIGIT}_]`);
const NAMES_AN_ANSWER = new RegExp(
  raw`(?<!${IN_WORD})(?:${WORD}|(?:yes|no)(?![ /\-]?${IN_WORD})|[0-9]{4})(?!${IN_WORD})|[0-9](?:[.,][0-9]|°)`,
  "iu",
);
// An answer with at most a label, a box and punctuation around it.
const ANSWER_LINE = whole(
  `${PUNCTUATION}(?:(?:the )?(?:final )?answer(?: is)?${PUNCTUATION})?(?:(?:boxed|text)${PUNCTUATION})*` +
    `(?:${WORD}|yes|no|[0-9]${every(raw`[0-9 :.,/T°\-]`, 3)})${PUNCTUATION}`,
  "i",
);
const HEADING_OR_RULE = whole(raw`#+ .*|\*\*.*\*\*|.*:\**|[\-*_= ]*`);

/** @param {string[]} lines */
export function namesAnAnswer(lines) {
  return lines.some((line) => NAMES_AN_ANSWER.test(line));
}

/** @param {string} line */
function isAnswer(line) {
  return ANSWER_LINE.test(line.replaceAll("_", ""));
}

/** @param {string[]} lines */
function afterLastAnswer(lines) {
  return lines.map(isAnswer).lastIndexOf(true) + 1;
}

/**
 * What at least half of the replies do. All three hold where there is none to judge by.
 * @param {string[][]} replies
 * @returns {ReplyStyle}
 */
export function styleOf(replies) {
  /** @param {(lines: string[]) => boolean} test */
  const most = (test) => 2 * replies.filter(test).length >= replies.length;
  return {
    oneLine: most((lines) => lines.length <= 1),
    oneParagraph: most((lines) => lines.every(Boolean)),
    answerLast: most((lines) => isAnswer(lines.at(-1) ?? "")),
  };
}

/**
 * Drop blank lines at the start, and at the end rules and headings that name no answer.
 * @param {string[]} lines
 */
export function withoutHeadings(lines) {
  const start = lines.findIndex(Boolean);
  if (start < 0) return [];
  let end = lines.length;
  while (end > start + 1 && HEADING_OR_RULE.test(lines[end - 1]) && !namesAnAnswer([lines[end - 1]])) end -= 1;
  return lines.slice(start, end);
}

/**
 * Find where a reply other than the last ends. It runs up to the next id, unless short replies have a remark between
 * them that names no answer.
 * @param {string[]} lines
 * @param {ReplyStyle} style
 */
export function endOfInnerReply(lines, style) {
  const end = afterLastAnswer(lines);
  const standsOut = style.oneLine || (style.oneParagraph && lines[end] === "");
  return end && standsOut && !namesAnAnswer(lines.slice(end)) ? end : lines.length;
}

/**
 * Find where the last reply ends. Nothing marks that, so it is taken to end as the others do.
 * @param {string[]} lines
 * @param {ReplyStyle} style
 */
export function endOfLastReply(lines, style) {
  if (style.answerLast && afterLastAnswer(lines)) return afterLastAnswer(lines);
  // It may end after any line where replies have one line, and otherwise after any paragraph.
  const lastLines = [...lines.keys()].filter((place) => lines[place] && (style.oneLine || !lines[place + 1]));
  const ends = lastLines.map((place) => place + 1);
  const afterAnAnswer = ends.filter((end, number) => namesAnAnswer(lines.slice(ends[number - 1] ?? 0, end)));
  const likely = afterAnAnswer.length ? afterAnAnswer : ends;
  if (!likely.length) return 0;
  return style.oneParagraph ? likely[0] : likely[likely.length - 1];
}
