// `make scorer` writes this file from examples.py, which is the one to edit.
/* The patterns that find an instruction's example, and copies of it. */

import { TEXT_END, Pattern, Rewrite, raw } from "../matching.mjs";

// The figures of an answer: a number, and any error bar.
export const FIGURES = new Pattern(
  raw`(?<![0-9.])[0-9]+(?:\.[0-9]+)?(?:°? ?± ?[0-9]+(?:\.[0-9]+)?)?°?`,
  {
    takes: ["like «123.4567° ± 0.002°»."],
    leaves: ["leo"],
  },
);

// The example that ends an instruction.
export const EXAMPLE = new Pattern(
  `(?<=example: )${FIGURES}${TEXT_END}`,
  {
    takes: ["like this example: «123.4567 ± 0.002»"],
    leaves: ["from 0 to 360"],
  },
);

// A copy may have other spaces than the example has, and degree marks.
export const SPACES_AND_DEGREES = new Rewrite("[ °]", "", { takes: { "12° ± 1°": "12±1" }, leaves: ["12±1"] });

// The rest of a line that holds only an answer.
export const ONLY_PUNCTUATION = new Pattern(`^[ .!]*${TEXT_END}`, { takes: [" ."], leaves: ["in the form "] });
