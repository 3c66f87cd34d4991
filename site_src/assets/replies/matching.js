/** Replies as they come out of any kind of file, and matching them to a set's questions. */

import { OtherSet } from "./refusals.js";
import { DASHES, SPACE, asText, lengthOf, quoted, raw, strip, whole } from "./text.js";

/** @typedef {import("../scoring/sets.js").QuestionSet} QuestionSet */
/** @typedef {"complete" | "cut off" | "refused" | "errored"} Ending */
/** @typedef {{prompt: number, completion: number}} Usage */
/**
 * @typedef {object} Reply
 * @property {string} id
 * @property {string | null} text
 * @property {string} where For messages.
 * @property {Ending} ending
 * @property {unknown} [set] What the file says of what was asked, as is `prompt`.
 * @property {unknown} [prompt]
 * @property {string} [refusal] Shown, and never scored.
 * @property {Usage} [usage]
 * @property {number} [seconds]
 */
/**
 * What the user said about a file, and what there is to tell them about it.
 * @typedef {{questions: QuestionSet, idColumn?: string, replyColumn?: string, barColumn?: string,
 *   warnings: string[]}} ReadOptions
 */

const MOST_REPLY_CHARACTERS = 2_000_000;
const SEVERAL = " If the file has several models, the command chooses one with --where.";
const LONGEST_ID = 200;
const SET_NAME = "v[0-9]+|private-[0-9a-f]{8}";
const IS_SET_NAME = whole(SET_NAME);
const TAGGED_ID = whole(`(?<tag>${SET_NAME})_(?<id>.+)`);
const INVISIBLE = new RegExp(raw`[${SPACE}\u200b-\u200f\u2060\ufeff]`, "gu");
const SPACES = new RegExp(`[${SPACE}]+`, "u");
const ANY_DASH = new RegExp(`[${DASHES}]`, "gu");

/** @param {string} written */
export function plainId(written) {
  const visible = written.normalize("NFKC").replace(INVISIBLE, "");
  return strip(visible.replace(ANY_DASH, "-").toLowerCase(), /['*_`]/);
}

/**
 * The set that an id names, if any, and the id without what typing, spreadsheets and Markdown add.
 * @param {string} written
 * @param {QuestionSet} questions
 */
export function splitId(written, questions) {
  const plain = plainId(written);
  const tagged = questions.byId.has(plain) ? null : TAGGED_ID.exec(plain)?.groups;
  return tagged ? { tag: tagged.tag, id: tagged.id } : { tag: "", id: plain };
}

/**
 * @param {unknown} value
 * @param {ReadOptions} options
 */
export function isKnown(value, { questions }) {
  return typeof value === "string" && value.length < LONGEST_ID && questions.byId.has(splitId(value, questions).id);
}

/**
 * @param {unknown[]} values
 * @param {ReadOptions} options
 */
export function anyKnown(values, options) {
  return values.some((value) => isKnown(value, options));
}

/** @param {ReadOptions} options */
export function hasBars({ questions }) {
  return [...questions.byId.values()].some(({ kind }) => kind.hasBar);
}

/**
 * Take a count of tokens that makes no sense as zero, since it is no reason to lose a reply.
 * @param {unknown} count
 */
function tokenCount(count) {
  return Number.isSafeInteger(count) ? Math.max(0, Number(count)) : 0;
}

/**
 * The tokens that a file says a reply took. Two zeros mean that nobody counted.
 * @param {unknown} promptTokens
 * @param {unknown} completionTokens
 * @returns {Usage | undefined}
 */
export function statedUsage(promptTokens, completionTokens) {
  const prompt = tokenCount(promptTokens);
  const completion = tokenCount(completionTokens);
  return prompt || completion ? { prompt, completion } : undefined;
}

/** @param {string} text */
function letters(text) {
  return text.toLowerCase().replace(/[^a-z0-9]/g, "");
}

/**
 * @param {Reply} reply
 * @param {QuestionSet} questions
 * @returns {boolean} Whether the reply shows that it is to this set. One that shows another is refused.
 */
function showsTheSet(reply, questions) {
  const { tag, id } = splitId(reply.id, questions);
  const named = tag || strip(asText(reply.set)).toLowerCase().replace(/^skyfacts[ -]/, "");
  if (IS_SET_NAME.test(named) && named !== questions.version) {
    throw new OtherSet(`${reply.where}: this reply was recorded for the set ${named}, not ${questions.version}.`);
  }
  const question = questions.byId.get(id)?.question;
  // A column named Question may hold only a number or a label.
  const isPrompt = typeof reply.prompt === "string" && strip(reply.prompt).split(SPACES).length > 2;
  if (!isPrompt || question === undefined) return named === questions.version || id.startsWith(questions.version);
  const asked = letters(asText(reply.prompt));
  const ours = letters(question);
  if (!asked.includes(ours) && !ours.includes(asked)) {
    throw new OtherSet(
      `${reply.where}: the prompt is not ${id} of ${questions.version}, so these replies seem to be for another ` +
        "set. If you reworded the prompts, remove them.",
    );
  }
  return named === questions.version || asked.includes(ours);
}

/**
 * @param {string[]} ids
 * @param {ReadOptions} options
 * @param {string} name
 */
function requireKnownIds(ids, { questions, warnings }, name) {
  const unknown = ids.filter((id) => !questions.byId.has(id));
  if (!ids.length) throw new Error(`${name} holds no replies.`);
  if (unknown.length === ids.length) {
    throw new OtherSet(
      `${name}: no id matches a question of ${questions.version}. The first is ${quoted(unknown[0])}, and the ` +
        `set's is ${quoted(questions.items.items[0].id)}.`,
    );
  }
  const examples = unknown.slice(0, 5).map(quoted).join(", ");
  if (examples) warnings.push(`${name}: ids that ${questions.version} does not have (${unknown.length}): ${examples}`);
}

/**
 * @param {Reply} reply
 * @param {string[]} warnings
 * @returns {Reply}
 */
function withinTheLimit(reply, warnings) {
  if (lengthOf(reply.text ?? "") <= MOST_REPLY_CHARACTERS) return reply;
  const limit = `the limit of ${MOST_REPLY_CHARACTERS.toLocaleString("en")} characters`;
  warnings.push(`${reply.where}: the reply to ${quoted(reply.id)} is over ${limit}, so it counts as errored.`);
  return { ...reply, text: null, ending: "errored" };
}

/**
 * File the replies under the set's own ids. One to a question that the set does not have keeps its id as written.
 * @param {Reply[]} found
 * @param {ReadOptions} options
 * @param {string} name
 */
export function matchToSet(found, options, name) {
  /** @type {Map<string, Reply>} */
  const byId = new Map();
  let namesTheSet = false;
  for (const reply of found) {
    if (showsTheSet(reply, options.questions)) namesTheSet = true;
    const { id } = splitId(reply.id, options.questions);
    const key = options.questions.byId.has(id) ? id : reply.id;
    const first = byId.get(key);
    if (first) {
      const stray = options.questions.byId.has(key) ? SEVERAL : " That is no id: does a reply of several lines lack quotes?";
      throw new Error(`${reply.where}: a second reply to ${quoted(key)}; the first is at ${first.where}.${stray}`);
    }
    byId.set(key, withinTheLimit(reply, options.warnings));
  }
  requireKnownIds([...byId.keys()], options, name);
  return { byId, namesTheSet, warnings: options.warnings };
}
