/** JSON records in no provider's known form: an id and a reply, side by side. */

import { withBarsJoined } from "./bars.js";
import { chooseColumns } from "./columns.js";
import { statedEnding } from "./endings.js";
import { anyKnown, statedUsage } from "./matching.js";
import { has, textOfParts, textsWithin } from "./nesting.js";
import { NeedsColumn, NeedsCommand } from "./refusals.js";
import { quoted } from "./text.js";

/** @typedef {import("./matching.js").Reply} Reply */
/** @typedef {import("./matching.js").ReadOptions} ReadOptions */
/** @typedef {import("./nesting.js").Placed} Placed */

const PATH = /[.[\]]/;
const NESTED = "the id or the reply seems to lie deeper in each record. The command lists the paths that would fit.";

/**
 * @param {import("./nesting.js").Json} record
 * @param {string | undefined} name
 */
function field(record, name = "") {
  return has(record, name) ? record[name] : undefined;
}

/**
 * Whether a value is a number that Python writes as JavaScript does. One that needs an exponent is not.
 * @param {unknown} value
 */
function isPlainNumber(value) {
  return typeof value === "number" && /^-?[0-9.]{1,20}$/.test(String(value)) && Math.abs(value) < 1e15;
}

/**
 * @param {Placed} record
 * @param {string} name
 * @returns {Pick<Reply, "text" | "ending">}
 */
function said({ where, value: record }, name) {
  const given = textOfParts(name, field(record, name)) ?? field(record, name);
  // An engine's natural reply is a number. Any but a plain one is left to the command.
  const value = isPlainNumber(given) ? String(given) : given;
  const text = typeof value === "string" ? value : null;
  const ending = statedEnding(record, name, text);
  if (value === null && ending === "refused") return { text: "", ending };
  if (value === null || text !== null) return { text, ending: ending ?? "complete" };
  // Providers leave out a message that failed, or that the token limit left empty.
  if (value === undefined && ending) return { text: ending === "errored" ? null : "", ending };
  throw new NeedsCommand(`${where}: ${quoted(name)} must be text, a number, or null for no reply.`);
}

/**
 * Read the details that a run writes beside a reply, where a record has them under the same names.
 * @param {import("./nesting.js").Json} record
 * @param {Reply["ending"]} ending
 */
function details({ usage, refusal, seconds }, ending) {
  return {
    refusal: typeof refusal === "string" && ending === "refused" ? refusal : "",
    usage: statedUsage(usage?.prompt_tokens, usage?.completion_tokens),
    seconds: typeof seconds === "number" && seconds >= 0 && seconds < 1e9 ? seconds : undefined,
  };
}

/**
 * @param {Placed[]} records
 * @param {string} name
 * @param {ReadOptions} options
 */
function chooseFields(records, name, options) {
  const heading = [...new Set(records.flatMap(({ value }) => Object.keys(value)))];
  /** @param {number} place */
  const values = (place) => records.map(({ value }) => field(value, heading[place]) ?? null);
  try {
    const isOurs = heading.includes("id") && heading.includes("reply");
    const { id, reply, set, prompt } = chooseColumns({ heading, values, where: name }, options, isOurs);
    const others = heading.filter((_, place) => place !== id && place !== reply);
    return { id: heading[id], reply: heading[reply], set: heading[set] ?? "set", prompt: heading[prompt], others };
  } catch (error) {
    const hasNothingToOffer = error instanceof NeedsColumn && !error.choices.length;
    const firstFew = records.slice(0, 10).map(({ value }) => value);
    const hasNestedText = firstFew.some((record) => Object.values(record).flatMap(textsWithin).length > 0);
    const hasIds = anyKnown(firstFew.flatMap(textsWithin), options);
    if (hasNothingToOffer && hasIds && hasNestedText) throw new NeedsCommand(`${name}: ${NESTED}`);
    throw error;
  }
}

/**
 * @param {Placed[]} records
 * @param {string} name
 * @param {ReadOptions} options
 * @returns {Reply[]}
 */
export function plainReplies(records, name, options) {
  if (records.some(({ value }) => value.sample > 1)) {
    throw new NeedsCommand(`${name} has several samples of a question. Give the command the folder of the run.`);
  }
  const names = chooseFields(records, name, options);
  if (PATH.test(names.id + names.reply)) throw new NeedsCommand(`${name}: ${NESTED}`);
  const replies = records.map((record) => {
    const { where, value } = record;
    const id = field(value, names.id);
    if (typeof id !== "string") throw new Error(`${where}: ${quoted(names.id)} is missing, or is not text.`);
    const { text, ending } = said(record, names.reply);
    const asked = { set: field(value, names.set), prompt: field(value, names.prompt) };
    return { id, text, where, ending, ...asked, ...details(value, ending) };
  });
  const others = names.others.map((heading) => ({ heading, cells: records.map(({ value }) => field(value, heading)) }));
  const joined = withBarsJoined({ where: name, replyHeading: names.reply, replies, others }, options);
  const isOurs = names.id === "id" && names.reply === "reply";
  if (isOurs && joined.some((reply, place) => reply !== replies[place])) {
    options.warnings.push(`${name}: took error bars from a field of their own, which the standalone scorers do not read.`);
  }
  return joined;
}
