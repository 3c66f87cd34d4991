/** How a request ended, from the fields or columns that stand beside its reply. */

import { words } from "./columns.js";
import { children, textsWithin } from "./nesting.js";
import { NeedsCommand } from "./refusals.js";
import { asText, quoted, strip, whole } from "./text.js";

const REASON_NAME = whole("(finish|stop|done|completion|end) ?reason|finish|status|outcome");
const FINISH_REASON_NAME = whole("finish ?reason");
const CUT_OFF_NAME = whole("cut ?off|truncated|(hit )?max ?tokens( (hit|reached))?");
const REFUSED_NAME = whole("refused|refusal|block reason");
const ERROR_NAME = whole("(error(s|ed)?|exception)( ?(message|msg|code|type))?");
// Words that do not change what a field is about: `is_truncated`, `response_metadata.finish_reason`.
const FILLERS = ["is", "was", "has", "api", "model", "native", "response", "meta", "metadata", "details"];

const LENGTH_LIMIT = whole(
  "(model )?length|max( output| new| completion)? ?tokens|model context window exceeded" +
    "|(token )?limit|incomplete|truncated|cut off",
);
const BREAKDOWN = whole(
  "error(ed)?|abort(ed)?|cancell?ed|expired|time ?out|insufficient system resource" +
    "|(function call filter )?malformed function call|tool use failed",
);
const REFUSAL = whole(
  "content filter.*|refusal|refused|safety|prohibited content|blocklist|recitation|guardrail intervened" +
    "|spii|invalid prompt|(content|misalignment) policy violation|(bio|cyber) policy",
);
const TOOL_CALL = whole("tool calls|tool use|function call");
const NATURAL_END = whole("stop( sequence)?|end turn|eos( token)?|finish(ed)?|completed?");
const YES = ["true", "yes", "y", "1", "1.0"];
const NOTHING = ["", "false", "no", "n", "0", "0.0", "none", "null", "nan", "na", "n/a", "-", "ok", "[]", "{}"];

/** @param {string | null} reason */
export function isLengthLimit(reason) {
  return LENGTH_LIMIT.test(words(reason ?? ""));
}

/** @param {string | null} reason */
export function isBreakdown(reason) {
  return BREAKDOWN.test(words(reason ?? ""));
}

/** @param {string | null} reason */
export function isRefusal(reason) {
  return REFUSAL.test(words(reason ?? ""));
}

/** @param {string | null} reason */
export function wantsATool(reason) {
  return TOOL_CALL.test(words(reason ?? ""));
}

/**
 * Leave a finish reason that we do not know to the command, whose report says which replies ended so.
 * @param {string | null} reason
 */
export function requireKnown(reason) {
  const isKnown = [NATURAL_END, LENGTH_LIMIT, BREAKDOWN, REFUSAL, TOOL_CALL].some((kind) => kind.test(words(reason ?? "")));
  if (!isKnown && !NOTHING.includes(strip(reason ?? "").toLowerCase())) {
    throw new NeedsCommand(`A reply has the finish reason ${quoted(reason)}, which this page does not know.`);
  }
}

/**
 * List a record's fields, by their names without the ignored words. A field with no name left is on the way to the
 * reply, and is looked into.
 * @param {unknown} value
 * @param {string[]} ignored
 * @returns {{name: string, value: unknown}[]}
 */
function fieldsOf(value, ignored) {
  return children(value).flatMap(([name, inner]) => {
    const rest = words(name).split(" ").filter((word) => !ignored.includes(word)).join(" ");
    return rest && rest !== "prompt feedback" ? { name: rest, value: inner } : fieldsOf(inner, ignored);
  });
}

/**
 * Find how a record says that its reply ended, or null. `b_finish_reason` is about `b_reply`, and not `a_reply`.
 * @param {unknown} record
 * @param {string} replyColumn
 * @param {string | null} text
 * @returns {import("./matching.js").Ending | null}
 */
export function statedEnding(record, replyColumn, text) {
  const fields = fieldsOf(record, [...FILLERS, ...words(replyColumn).split(" ")]);
  /** @param {RegExp} name */
  const valuesOf = (name) => fields.filter((field) => name.test(field.name)).map((field) => field.value);
  /** @param {RegExp} name */
  const spelt = (name) => valuesOf(name).map((value) => strip(asText(value)).toLowerCase());
  /** @param {RegExp} name */
  const isSet = (name) => spelt(name).some((value) => !NOTHING.includes(value));
  // A reason may be wrapped in an object, as in {"reason": "length"}.
  const reasons = valuesOf(REASON_NAME).flatMap((value) => textsWithin([value])).map(words);
  const finish = textsWithin(valuesOf(FINISH_REASON_NAME))[0] ?? null;
  requireKnown(finish);
  if (wantsATool(finish)) throw new NeedsCommand("A reply ended in a call to a tool.");
  // Harnesses also note a wrong answer as an error, so beside a reply an error says nothing.
  if ((!text && isSet(ERROR_NAME)) || reasons.some(isBreakdown)) return "errored";
  if (isSet(REFUSED_NAME) || reasons.some(isRefusal)) return "refused";
  if (spelt(CUT_OFF_NAME).some((value) => YES.includes(value)) || reasons.some(isLengthLimit)) return "cut off";
  return reasons.some((reason) => NATURAL_END.test(reason)) ? "complete" : null;
}
