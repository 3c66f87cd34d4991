// `make scorer` writes this file from signs.py, which is the one to edit.
/* The patterns that name a sign of the zodiac. */

import { Pattern, Rewrite, raw } from "../matching.mjs";
import { END, SENTENCE_START, START, WORD_END } from "./words.mjs";

// The twelve names, as alternatives.
export const SIGN_NAMES = "aries|taurus|gemini|cancer|leo|virgo|libra|scorpio|sagittarius|capricorn|aquarius|pisces";
// One of the twelve symbols.
export const SIGN_SYMBOL = "[♈-♓]";

// A sign, by its whole word or its symbol.
export const SIGN = new Pattern(
  `${START}(?:${SIGN_NAMES})${END}|${SIGN_SYMBOL}`,
  {
    takes: ["in «leo».", "♌"],
    leaves: ["leopard", "galileo"],
  },
);

// A sign that may touch a number, as it does inside an angle.
export const ANY_SIGN = new Pattern(`(?:(?:${SIGN_NAMES})${WORD_END}|${SIGN_SYMBOL})`, { takes: ["3«leo»27"], leaves: ["leopard"] });

// A symbol may be followed by an invisible character that chooses how it is drawn.
export const VARIATION_SELECTOR = new Rewrite(
  raw`(?<=^${SIGN_SYMBOL})(?:\ufe0e|\ufe0f)`,
  "",
  {
    takes: { "♌️": "♌" },
    leaves: ["leo️"],
  },
);

// A word that follows "Gemini" in the name of a product.
export const PRODUCT = `(?:pro|flash|ultra|nano|advanced|app|model)${END}`;
// A version such as 2.5, unless it is a number of degrees.
export const VERSION = raw`[0-9]\.[0-9](?![0-9]| ?(?:[°º˚]|deg(?:rees?)?${END}))`;

// "Gemini" is dropped where it is Google's assistant. An apostrophe is a space by now.
export const ASSISTANT = new Rewrite(
  `${START}(?:i am|i m|google s|google) gemini${END}`
    + `|${START}gemini[ -](?:(?:[0-9][ -])?${PRODUCT}|${VERSION})`
    + `|${START}gemini[ ,(–-]{1,3}(?:a (?:large )?(?:language )?model|an ai)${END}`
    + `|${SENTENCE_START}as gemini ?, ?i${END}`,
  " assistant ",
  {
    takes: { "i m gemini": " assistant ", "gemini 2.5": " assistant ", "as gemini, i": " assistant " },
    leaves: ["in gemini", "gemini 2.5 degrees"],
  },
);
