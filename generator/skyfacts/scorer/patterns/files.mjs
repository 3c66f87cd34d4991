// `make scorer` writes this file from files.py, which is the one to edit.
/* The patterns for reading and printing JSON. */

import { Pattern, Rewrite, raw } from "../matching.mjs";

// These drop the strings from a text of JSON, so that its brackets can be counted.
export const JSON_STRINGS = [
  // An escaped quotation mark does not end a string, and an escaped backslash escapes nothing.
  new Rewrite(raw`\\["\\]`, "", { takes: { "\"a\\\"b\"": "\"ab\"" }, leaves: [raw`"a\nb"`] }),
  // What is left of each string goes.
  new Rewrite("\"[^\"]*\"", "", { takes: { "[\"[\", 1]": "[, 1]" }, leaves: ["[1]"] }),
];

// A bracket that opens or closes a list or an object.
export const JSON_BRACKET = new Pattern(raw`[\[\]{}]`, { takes: ["«[»1"], leaves: ["(1)"] });

// A character in the name of a file that could send a command to a terminal.
export const CONTROL_CHARACTER = new Rewrite(raw`[\x00-\x1f\x7f-\x9f]`, "?", { takes: { "a\u001bb": "a?b" }, leaves: ["café"] });
