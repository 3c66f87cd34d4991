/* The names that a program or a page may import. */

import "./command.mjs";

export { medianSize } from "./amounts.mjs";
export { ScorerError } from "./errors.mjs";
export { decode, parseReplies } from "./files.mjs";
export { mark, score } from "./marking.mjs";
export { findPrecision } from "./precision.mjs";
export { render } from "./printing.mjs";
export { findFinal, readFinal, readReply } from "./reading.mjs";
export { replyProper } from "./reasoning.mjs";
export { fraction, tally } from "./tallies.mjs";
