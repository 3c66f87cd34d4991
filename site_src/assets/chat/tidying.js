/** A paste without what is no part of any answer: our own message, reasoning, and the marks of quotations. */

const THOUGHT = "(?:think|thinking|thought|reasoning)";
const OPENS = `[<[◁]${THOUGHT}[>\\]▷]`;
const CLOSES = `[<[◁]/${THOUGHT}[>\\]▷]`;
// Reasoning that was cut off never closes.
const REASONING = new RegExp(`${OPENS}.*?(?:${CLOSES}|$)`, "gis");
// Some chat templates write the opening tag themselves, so that only the closing one is in the reply.
const UNOPENED_REASONING = new RegExp(`^.*${CLOSES}`, "is");
const SENTENCE_END = /(?<=[.?])\s+|\n+/;
const ID_AT_START = /^[a-z]{2}-\d+: /;
const QUOTATION_MARKS = ['""', "''", "“”", "‘’", "«»"];
// One quotation may open inside another.
const BEFORE_A_QUOTATION = "(?<=(?:^|[\\s([{,:|>])['“‘«]?)";

/** @param {string} text */
export function withoutReasoning(text) {
  return text.replace(REASONING, "\n").replace(UNOPENED_REASONING, "");
}

/**
 * Drop each sentence of our own message, whose dates and numbers would be read as answers. The ids stay.
 * @param {string} text
 * @param {string} message
 */
export function withoutEcho(text, message) {
  const sentences = message.split(SENTENCE_END).map((sentence) => sentence.replace(ID_AT_START, ""));
  sentences.sort((a, b) => b.length - a.length);
  return sentences.reduce((rest, sentence) => rest.replaceAll(sentence, ""), text);
}

/**
 * Drop the closing mark from all that follows an opening one. It is the last in its paragraph: any before it are units.
 * @param {string} quotation
 * @param {string} closing
 */
function withoutClosingMark(quotation, closing) {
  const paragraphs = quotation.split(/(?<=\n\n)/);
  const marksIn = (/** @type {string} */ text) => [...text.matchAll(new RegExp(`${closing}(?!\\p{L})`, "gu"))];
  const place = paragraphs.findIndex((paragraph) => marksIn(paragraph).length);
  if (place < 0) return quotation;
  const paragraph = paragraphs[place];
  const end = marksIn(paragraph).at(-1)?.index ?? 0;
  paragraphs[place] = paragraph.slice(0, end) + paragraph.slice(end + 1);
  return paragraphs.join("");
}

/**
 * Drop the marks around each quotation, of one line or many. The scorer would read `± 0.05"` as seconds of arc.
 * @param {string} text
 */
export function withoutQuotationMarks(text) {
  let rest = text.replace(/(?<=\d)\\"/g, "″");
  for (const [opening, closing] of QUOTATION_MARKS) {
    const [before, ...quotations] = rest.split(new RegExp(`${BEFORE_A_QUOTATION}${opening}(?=\\n?[^\\s,])`));
    rest = before + quotations.map((quotation) => withoutClosingMark(quotation, closing)).join("");
  }
  return rest;
}
