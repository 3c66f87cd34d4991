// `make scorer` writes this file from enclosures.py, which is the one to edit.
/*
 * The patterns of the boxes, tags and fields of JSON that enclose an answer.
 *
 * Where one has `VALUE`, its examples are for a question that asks for degrees.
 */

import { TEXT_END, Pattern, raw } from "../matching.mjs";
import { DEGREE, IN_SIGN } from "./angles.mjs";
import { GUESS } from "./clauses.mjs";
import { CLOCK, REST_OF_CLOCK, ZONE } from "./instants.mjs";
import { ABOUT, HEDGE } from "./words.mjs";

// What opens an enclosure. It is looked for before the text is cleaned.
export const ENCLOSURE = new Pattern(
  raw`(?<box>\\(?:boxed|fbox|framebox) *\{)`
    + "|<(?<tag>(?:final_)?answer)>"
    + raw`|(?<token><\|begin_of_box\|>)`
    + raw`|(?<field>["'](?:final[_ ]?)?answer["'][ \t\n]*:[ \t\n]*)`,
  {
    takes: [raw`«\boxed{»leo}`, "«<answer>»leo", "<|begin_of_box|>", "{«\"final_answer\": »\"leo\"}"],
    leaves: ["answer: leo", "</answer>"],
  },
);

// A brace, which is counted to find the end of a box.
export const BRACE = new Pattern("[{}]", { takes: ["leo«}»"], leaves: ["(leo)"] });

// The value of a field: an object, a list, a string in either sort of quotes, or anything up to a comma.
export const JSON_VALUE = new Pattern(
  raw`^(?:\{[^}]*|\[[^\]]*|"(?:[^"\\]|\\[^\n])*|'[^']*|[^,}\n]+)`,
  {
    takes: ["«\"leo, i think»\", \"why\": 1}", "«123.4», 5"],
    leaves: ["}"],
  },
);

// An escape in a string of JSON. Those such as \t are left, since they may begin a LaTeX command.
export const JSON_ESCAPE = new Pattern(
  raw`\\(?:u(?<code>[0-9a-f]{4})|(?<character>[n"/\\]))`,
  {
    takes: [raw`12«\u00b0»`, raw`\n`],
    leaves: [raw`\text`],
  },
);

// All that lies between two enclosures that are offered as a choice.
export const ONLY_A_HEDGE = new Pattern(raw`^[ ,(\n]*${HEDGE}[ \n]*${TEXT_END}`, { takes: [", or maybe "], leaves: [" or rather, "] });

// A plain text whose last figure is an error bar.
export const ENDS_IN_BAR = new Pattern(
  raw`± ?[0-9.,°′″]+[^0-9\n]*${TEXT_END}`,
  {
    takes: ["12 «± 0.5 degrees»"],
    leaves: ["± 0.5, so 12"],
  },
);

// What comes just after an enclosure and is still part of its answer.
export const SEQUEL = new Pattern(
  // It may be the sign of an angle.
  `^(?:${DEGREE}?${IN_SIGN}`
    // It may be the time of a date, or the zone of a time.
    + `|(?:[ ,]{1,2}(?:at )?${ABOUT}?${CLOCK})?${REST_OF_CLOCK}${ZONE})`
    // A second guess may follow, and takes the rest of its line.
    + raw`(?:[ ,.(\[\n]*${GUESS}[^\n]*)?`
    // Each of those may be absent, but not all of them.
    + "(?!^)",
  {
    takes: ["«° leo».", "« at 14:21 utc».", " or maybe 125°."],
    leaves: [". good luck!"],
  },
);
