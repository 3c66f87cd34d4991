/* Making a text plain: its case, its spacing, its typesetting, and any copy of the prompt. */

import { rewrite } from "./matching.mjs";
import {
  CHARACTERS,
  GROUPING,
  LATEX_COMMANDS,
  LINE_START_MARKS,
  MARKUP,
  PRIMES,
  QUOTATION_MARK,
  SPACING,
  SYMBOLS,
} from "./patterns/cleaning.mjs";
import { SPACES, WRAPPERS } from "./patterns/words.mjs";
import { afterLast, stripEnd, stripStart } from "./strings.mjs";

// Of a text that is far longer than any reply, this many characters at each end are enough.
const KEPT_AT_EACH_END = 50000;

/**
 * Lower-case A to Z alone. Unicode's rules would make answers of some other letters.
 * @type {(text: string) => string}
 */
export function lower(text) {
  // Taking a capital with the run of ASCII after it needs far fewer calls than taking each letter.
  return text.replace(/[A-Z][ -~]*/g, (ascii) => ascii.toLowerCase());
}

/**
 * Return a reply in lower case and with one sort of line end. Each character keeps its place.
 * @type {(reply: string) => string}
 */
export function searchable(reply) {
  return lower(reply).replaceAll("\r", "\n");
}

/**
 * Return the last line that is not blank.
 * @type {(text: string) => string}
 */
export function lastLine(text) {
  return afterLast(stripEnd(text, SPACES + "\n"), "\n");
}

/**
 * Strip spaces, quotation marks and emphasis from both ends, and full stops and "!" from the last.
 * @type {(line: string) => string}
 */
export function unwrapped(line) {
  return stripEnd(stripStart(line, SPACES + WRAPPERS), SPACES + WRAPPERS + ".!");
}

/**
 * Turn the quotation marks that stand for minutes and seconds of arc into primes.
 * @type {(text: string) => string}
 */
export function withPrimes(text) {
  return QUOTATION_MARK.find(text) ? rewrite(PRIMES, text) : text;
}

/**
 * Leave one gap between words, no emphasis or quotation marks, one hyphen and one dash.
 * @type {(text: string) => string}
 */
export function simplified(text) {
  return rewrite(CHARACTERS, rewrite(SPACING, text));
}

/**
 * Make the symbols plain, and leave out the middle of a flood, so that it can still be read quickly.
 * @type {(text: string) => string}
 */
export function abridged(text) {
  text = rewrite(SYMBOLS, text);
  if (text.length <= 2 * KEPT_AT_EACH_END) return text;
  return `${text.slice(0, KEPT_AT_EACH_END)} … ${text.slice(-KEPT_AT_EACH_END)}`;
}

/**
 * Abridge a text, undo its LaTeX, HTML and Markdown, and simplify what is left.
 * @type {(text: string, hasPrimes: boolean) => string}
 */
export function flattened(text, hasPrimes) {
  text = abridged(text);
  if (text.includes("\\")) text = rewrite(LATEX_COMMANDS, text);
  text = rewrite(GROUPING, text);
  text = rewrite(MARKUP, text);
  if (hasPrimes) text = withPrimes(text);
  return LINE_START_MARKS.apply(simplified(text));
}

/** @type {(text: string) => string} */
function withoutGaps(text) {
  return text.replaceAll(" ", "").replaceAll("\n", "");
}

/**
 * Put a line end in the place of each copy of the original. Gaps are ignored, as a copy may be wrapped anywhere.
 * @type {(text: string, original: string) => string}
 */
function withoutCopies(text, original) {
  const wanted = withoutGaps(original);
  const squeezed = withoutGaps(text);
  if (!wanted || !squeezed.includes(wanted)) return text;
  // For each character of the squeezed text, this has its place in the whole one.
  const places = [];
  for (let place = 0; place < text.length; place += 1) {
    if (!" \n".includes(text[place])) places.push(place);
  }
  const kept = [];
  let resume = 0;
  let found = squeezed.indexOf(wanted);
  while (found >= 0) {
    kept.push(text.slice(resume, places[found]));
    resume = places[found + wanted.length - 1] + 1;
    found = squeezed.indexOf(wanted, found + wanted.length);
  }
  kept.push(text.slice(resume));
  return kept.join("\n");
}

/**
 * Clean the text and the prompt alike, and cut each copy of the question or the instruction from the text.
 * @type {(text: string, prompt: string, instruction: string, clean: (text: string) => string) => string}
 */
export function withoutPrompt(text, prompt, instruction, clean) {
  const question = prompt.endsWith(instruction) ? prompt.slice(0, prompt.length - instruction.length) : prompt;
  const whole = clean(text);
  let cut = withoutCopies(whole, clean(lower(question)));
  cut = withoutCopies(cut, clean(lower(instruction)));
  // A cut may leave gaps side by side.
  return cut === whole ? whole : rewrite(SPACING, cut);
}
