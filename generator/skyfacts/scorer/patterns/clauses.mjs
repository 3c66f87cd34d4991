// `make scorer` writes this file from clauses.py, which is the one to edit.
/*
 * The patterns that part a line into sentences and clauses.
 *
 * Where one has `VALUE`, its examples are for a question that asks for degrees.
 */

import { VALUE, Pattern, Rewrite, raw } from "../matching.mjs";
import { SHORT_MONTHS } from "./dates.mjs";
import { ABOUT, END, HEDGE, START, WORD_END } from "./words.mjs";

// The words that may stand before a value, and change nothing.
export const SOFT_WORDS =
  raw`(?:[ ,:(\[]|${ABOUT}|(?:(?:most |very )?likely|probably|then|therefore|thus|still|already|actually|located|at`
  + `|positioned|close to|somewhere|between|either|in|on|the|sign|range|of|tropical|sidereal)${WORD_END}){0,16}`;
// All that is left before a value opens.
export const UP_TO_VALUE = `${SOFT_WORDS}(?=${VALUE})`;
// A verb or a sign that gives a value. The colon of a time and the dash of a range do not.
export const IS =
  `(?:${START}(?:is|was|be|been|remains|lies|lay|f[ae]lls?|stood|equals|becomes`
  + `|(?:comes|works) (?:out|to|out to))${END}`
  + "|[=≈|→]|:(?![0-9])|(?<![0-9°′″])(?<![0-9°′″] )–)";
// As few words as will do, and no sign that gives a value.
export const FEW_WORDS = "(?:[^:=≈|]|:(?=[0-9])){0,200}?";

// A second guess.
export const GUESS = new Pattern(
  `${START}${HEDGE} ${SOFT_WORDS}${VALUE}`,
  {
    takes: ["12° «or maybe about 13»°"],
    leaves: ["12° or so"],
  },
);

// Some words that open by denying a value.
export const DENIAL = new Pattern("^ ?not ", { takes: ["« not »leo"], leaves: ["leo, not virgo"] });

// What leads from one term of an equation to the next.
export const EQUALS = new Pattern(
  raw`(?:[=≈→]|i\.e\.|${START}(?:that is|which is|giv(?:es|ing)|(?:corresponds|works out) to|equals))${UP_TO_VALUE}`,
  {
    takes: ["483° «= »123°", "483°, «which is about »123°"],
    leaves: ["123°, which is a guess"],
  },
);

// The end of the clause that gives a value.
export const CLAUSE_BREAK = new Pattern(
  // Punctuation ends it, unless what follows is more of the value, its next term or a second guess.
  `(?:[,;]| [–-]) (?!${SOFT_WORDS}(?:${VALUE}|[0-9])|[a-z ]{0,15}${EQUALS}|${GUESS})`
    // So does a word that opens a reason, a contrast or another time.
    + "| (?:because|since|while|when|having|rather than|instead of"
    + "|which (?!is|gives|corr|works|equ)|(?<!shortly )(?<!just )(?:after|before)) ",
  {
    takes: ["12°«, »with the sun at 40°", "12°« because »it moved"],
    leaves: ["12°, or 13°", "483°, that is 123°", "just after 12°"],
  },
);

// The full stop before this space is not that of dots or of a common abbreviation.
export const NOT_AFTER_ABBREVIATION = raw`(?<!\.\. )(?<!approx\. )(?<!i\.e\. )(?<!e\.g\. )(?<! ca\. )(?<! c\. )`;
// It is not inside a date or an angle, as in "sept. 3" or "3 deg. 27 min".
export const NOT_INSIDE_VALUE = raw`(?!(?<=(?:${SHORT_MONTHS}|ept|deg|min)\. )[0-9])`;
// It is not that of "p.m.", unless the next word is one that opens sentences.
export const NOT_AFTER_HALF_DAY = raw`(?!(?<=[ap]\.m\. )(?!(?:it|this|that|the|i|note|then) ))`;

// The end of a sentence. A second guess stays with the sentence before it.
export const SENTENCE_END = new Pattern(
  `(?<=[.!?]) (?!${GUESS})${NOT_AFTER_ABBREVIATION}${NOT_INSIDE_VALUE}${NOT_AFTER_HALF_DAY}`
    + `|; (?!${GUESS})`
    // An estimate after "but" stays with what it is set against.
    + "|, (?=(?:and )?so |but (?![^±;]{0,80}±))",
  {
    takes: ["it is 12°.« »good luck", "it moved«, »so it is 12°", "at 2 p.m.« »it rose"],
    leaves: ["it is 12°. or 13°", "approx. 12°", "sept. 3", "2 p.m. utc"],
  },
);

// Any words in brackets. A round one may hold others, and need not close.
export const IN_BRACKETS = raw`\([^()]*(?:\([^()]*\)[^()]*){0,4}\)?|\[[^\[\]]*\]`;

// An aside is dropped from words that name several answers.
export const ANY_ASIDE = new Rewrite(IN_BRACKETS, " ", { takes: { "leo (after cancer)": "leo  " }, leaves: ["leo, after cancer"] });

// Beside a measure, only a bracket with a digit is dropped, since another may hold its sign or its zone.
// An offset from UTC and a factor stay too.
export const NUMERIC_ASIDE = new Rewrite(
  raw`\((?!(?:utc?|gmt) ?[+–-]|[×x·] ?[0-9])[^()0-9]*[0-9][^()]*\)?`,
  " ",
  {
    takes: { "12° (it was 11°)": "12°  " },
    leaves: ["12° (leo)", "14:21 (est)", "14:21 (utc+2)"],
  },
);

// An aside does not decide what a sentence is about, unless its round bracket opens the sentence.
export const ASIDE_FROM_TOPIC = new Rewrite(
  `(?<=.)${IN_BRACKETS}`,
  "",
  {
    takes: { "mars (near venus) is": "mars  is" },
    leaves: ["(venus is"],
  },
);
