// `make scorer` writes this file from choices.py, which is the one to edit.
/* The patterns that name YES, NO or DEPENDS. */

import { TEXT_END, Pattern, Rewrite, raw } from "../matching.mjs";
import { COMMA, END, GAP, HEDGE, SENTENCE_START, START } from "./words.mjs";

// Any of the three answers.
export const CHOICE = `${START}(?:yes|no|it depends|depends)${END}`;
// What comes before the last of some choices: "or", "nor" or a slash.
export const OR = `(?: ?,|)${GAP}?(?:/|n?or)${GAP}?`;
// This only saves time, by giving up early where no `OR` is near.
export const OR_IS_NEAR = raw`(?=[ ,\n]{0,3}(?:/|n?or))`;

// A list of the choices names none of them.
export const CHOICE_LIST = new Rewrite(
  `${CHOICE}(?:${COMMA}${CHOICE}(?:${COMMA}${CHOICE}|)|)${OR_IS_NEAR}(?:${OR}${CHOICE})+`,
  "choices",
  {
    takes: { "yes/no": "choices", "yes, no or depends": "choices" },
    leaves: ["yes and no"],
  },
);

// Either word, unless it ends a hyphenated one such as "no-no".
export const YES_OR_NO = `${START}(?<![a-zé]-)(?<word>yes|no)${END}`;
// Some words in round brackets, which may hold one more pair, or in square ones.
export const BRACKETED = raw`(?:\([^()\n]*(?:\([^()\n]*\)[^()\n]*)?\)|\[[^\[\]\n]*\])`;
// Punctuation that ends a clause. A hyphen that is joined to a letter, as in "no-one", does not.
export const CLAUSE_END = raw`(?:${TEXT_END}|[\n.,;:!?…)\]}|–]|-(?![a-zé]))`;

// "Yes" or "no" as a word on its own.
export const ON_ITS_OWN = new Pattern(
  `${YES_OR_NO}(?= ?(?:${BRACKETED} ?|)${CLAUSE_END})`,
  {
    takes: ["«no», it was direct", "so «yes» (just)."],
    leaves: ["no idea", "no-one", "a no-no", "i have no (direct) way"],
  },
);

// "Yes" or "no" where it opens a sentence and a bracket follows.
export const OPENS_BEFORE_BRACKET = new Pattern(
  raw`${SENTENCE_START}(?<word>yes|no) ?[(\[]`,
  {
    takes: ["«no (»direct) all day"],
    leaves: ["i have no (direct) way"],
  },
);

// "Yes" or "no" with a condition. It counts only where the text also has one on its own.
export const QUALIFIED = new Pattern(
  `${YES_OR_NO} (?:and|in|if|at|after|before)${END}`,
  {
    takes: ["«yes in» sydney, but in lima no"],
    leaves: ["no station"],
  },
);

// The answer DEPENDS.
export const DEPENDS = new Pattern(`${START}depends${END}`, { takes: ["it «depends»"], leaves: ["depending on the zone"] });

// These respell an answer or a hedge so that the patterns of choices and of dates see it.
export const WORD_SPELLINGS = [
  // "No because" is an answer, as "no, because" is.
  new Rewrite(
    `${START}(?<word>yes|no) (?=(?:because|since|as) )`,
    "$<word>, ",
    {
      takes: { "no because it": "no, because it" },
      leaves: ["no aspect"],
    },
  ),
  // Any hedge before a second choice or day is "or".
  new Rewrite(
    raw`[ ,.(\[]{1,3}${HEDGE} (?=${CHOICE}|(?:the )?[0-9])`,
    " or ",
    {
      takes: { "yes, or maybe no": "yes or no", "7 may (perhaps the 8th": "7 may or the 8th" },
      leaves: ["yes, or so i think"],
    },
  ),
];
