// `make scorer` writes this file from measures.py, which is the one to edit.
/* The patterns that angles and instants share: ranges and margins. */

import { TEXT_END, Pattern, raw } from "../matching.mjs";
import { HEDGE, START } from "./words.mjs";

// What joins the ends of a range, or two guesses: a dash, a slash, dots, or a word such as "to" or "or".
export const JOIN = raw`(?: ?(?:--|[–/~≈-]|\.\.\.?|…) ?|[ ,.;(\[\n]{1,3}(?:${HEDGE}|and|to|through|until|vs\.?) )`;
// The nouns for how far off a value may be.
export const MARGIN_WORDS = "tolerance|accuracy|precision|uncertainty|error|margin";
// The small words between the name of a quantity and its number.
export const FILLER =
  "(?:[ :=(≈~<]|of|is|was|the|an?|about|around|roughly|approximately|up to|at most|less than|under"
  + "|required|requested|stated|perhaps|maybe|likely|probably|may be|could be){0,12}";

// The text before a number makes it a margin, or the upper end of one.
export const MARGIN_BEFORE = new Pattern(
  `(?:±|${START}(?:within|plus or minus|give or take|nearest|better than|(?:${MARGIN_WORDS})s?`
    + "|(?:off|uncertain) by|(?:accurate|precise|good|correct|reliable) to))"
    + `${FILLER}(?:[0-9.]{1,8}°?${JOIN})?${TEXT_END}`,
  {
    takes: ["an «error of about »", "«off by 1 to »"],
    leaves: ["within leo, at "],
  },
);
