// `make scorer` writes this file from words.py, which is the one to edit.
/*
 * The parts that mark the edges of words and lines.
 *
 * Every pattern sees text in lower case. Most see it after cleaning, when "é" stands for any letter outside a to z.
 * Where speed matters, "(?:x|)" stands for "(?:x)?", which takes Python several times as long.
 */

import { TEXT_END, raw } from "../matching.mjs";

// The characters that are spaces. Only CR and LF end a line, so U+0085, U+2028 and U+2029 are among them.
export const SPACES =
  " \t\u000b\f\u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
  + "\u2028\u2029\u202f\u205f\u3000\ufeff";
// The quotation marks and marks of emphasis that may be wrapped round an answer.
export const WRAPPERS = "\"'“”‘’`*_";

// No letter or digit comes before this place.
export const START = "(?<![a-zé0-9])";
// No letter or digit comes after this place.
export const END = "(?![a-zé0-9])";
// No letter comes after this place, though a digit may, as in "27m24s".
export const WORD_END = "(?![a-zé])";
// What stands between two words of a cleaned text.
export const GAP = raw`[ \n]`;
// A comma, with any gaps beside it.
export const COMMA = ` ?,${GAP}?`;
// The end of a line, or of the last line.
export const LINE_END = raw`(?:\n|${TEXT_END})`;
// The start of a sentence, with any bullet or mark of a heading.
export const SENTENCE_START = raw`(?:^|[.!?…\n])[ #>•–-]*`;

// A word or sign which says that a value is rough, or that it is not.
export const ABOUT = raw`(?:(?:about|around|approximately|approx\.?|roughly|nearly|near|circa|ca?\.|exactly) |[≈~] ?)`;
// A word of doubt.
export const MAYBE = "(?:maybe|perhaps|possibly)";
// The words that bring in a second guess.
export const HEDGE = `(?:or(?: (?:${MAYBE}|even|else|rather))?|${MAYBE})`;
