/** Telling which column, or field, holds the ids and which the replies, and never taking an answer key for those. */

import { mayNameABar } from "./bar-notation.js";
import { anyKnown, hasBars, splitId } from "./matching.js";
import { NeedsColumn } from "./refusals.js";
import { LETTER_OR_DIGIT, SPACE, asText, quoted, raw, strip, whole } from "./text.js";

/** @typedef {import("./matching.js").ReadOptions} ReadOptions */
/** @typedef {{heading: string[], values: (place: number) => unknown[], where: string}} Table */
/** @typedef {{id: number, reply: number, set: number, prompt: number}} Columns Places in the heading, or -1. */

const ID_NAME = whole("(.* )?(q|question|item|custom)?ids?");
const REPLY_WORD = "repl(y|ies)|(response|answer|output|completion|prediction|estimate|generation)s?|generated";
const REPLY_NAME = whole(raw`(.* )?(model)?(${REPLY_WORD})( text| content| \p{Nd}+| [a-z])?`);
// Columns that cannot be a model's replies.
const BOOKKEEPING = whole(
  raw`|set|family|kind|prompt|question|input|n|no|index|row|unnamed \p{Nd}+|model( name)?|provider|served by|at` +
    "|temperature|seed|epoch|sample|usage|tool calls|status|cut off|truncated|refused|refusal" +
    "|(reasoning|thinking|thoughts?|chain of thought)( content| text| trace)?" +
    "|(.* )?(ids?|tokens|latency|duration|seconds|ms|time(stamp)?|cost|reason|error)",
);
const WORD = new RegExp(`[${LETTER_OR_DIGIT}]+`, "gu");
const NO_NUMBER = new RegExp(raw`[^\p{Nd}${SPACE}]`, "u");
const LONGEST_HEADING = 200;

export const KEY_NOT_REPLIES = "is an answer key, not a model's replies.";
const KEY_WORD = new RegExp(
  "(^| )(expected|correct|accepted|gold(en)?|ref(erence)?|true|right|(ground)?truth|gt|target|ideal|key" +
    "|label|official|desired|canonical)s?( |$)",
);
const TOKEN = new RegExp(`[${LETTER_OR_DIGIT}_-]+`, "gu");
const LONGEST_ANSWER = 200;
// Not all of them, since a copy of a key picks up slips.
const SHARE_OF_A_KEY = 0.9;

/** @param {string} heading */
function allWords(heading) {
  const spaced = heading.slice(0, LONGEST_HEADING).normalize("NFKC").replace(/([a-z])(?=[A-Z])/g, "$1 ");
  return (spaced.toLowerCase().match(WORD) ?? []).join(" ");
}

/**
 * A heading as lower-case words: "modelReply", "Model_Reply " and "Model reply (raw)" are all alike.
 * @param {string} heading
 */
export function words(heading) {
  return allWords(heading.slice(0, LONGEST_HEADING).replace(/\([^\n]*\)/g, " "));
}

/**
 * Whether a heading says that its column is a key, even in brackets as "Answer (expected)" does.
 * @param {string} heading
 */
export function namesAKey(heading) {
  return KEY_WORD.test(allWords(heading));
}

/**
 * Whether these are the fields of key.json or of the published dataset, whichever set's they are.
 * @param {string[]} names
 */
function isOurKey(names) {
  return names.includes("answer") && names.includes("accepted") && names.some((name) => name.startsWith("facts"));
}

/**
 * Whether these are the columns that the command's `score --format csv` prints.
 * @param {string[]} heading
 */
export function isOurReport(heading) {
  const names = heading.map(words);
  return ["outcome", "accepted", "reply"].every((name) => names.includes(name));
}

/**
 * @param {string} heading
 * @param {ReadOptions} options
 */
export function mayHoldBars(heading, options) {
  return mayNameABar(heading) && hasBars(options);
}

/**
 * @param {unknown} value
 * @returns {string[]}
 */
function tokens(value) {
  const opening = asText(value || "").slice(0, LONGEST_ANSWER);
  return opening.toLowerCase().match(TOKEN) ?? [];
}

/**
 * Whether the filled cells hold the accepted answers, and not a word more.
 * @param {unknown[]} ids
 * @param {unknown[]} values
 * @param {ReadOptions["questions"]} questions
 */
function repeatsTheKey(ids, values, questions) {
  let filled = 0;
  let same = 0;
  for (const [place, value] of values.entries()) {
    const question = questions.byId.get(splitId(asText(ids[place]), questions).id);
    const said = tokens(value);
    if (!question || !said.length) continue;
    filled += 1;
    const accepted = tokens(question.accepted.join(" "));
    if (said.every((token) => accepted.includes(token))) same += 1;
  }
  return filled > 0 && same >= SHARE_OF_A_KEY * filled;
}

/**
 * @param {string[]} heading
 * @param {(name: string, place: number) => unknown} fits
 */
export function placesOf(heading, fits) {
  return [...heading.keys()].filter((place) => fits(heading[place], place));
}

/**
 * @param {string[]} heading
 * @param {string} wanted
 */
function named(heading, wanted) {
  const exact = placesOf(heading, (name) => strip(name) === strip(wanted));
  return exact.length ? exact : placesOf(heading, (name) => words(name) && words(name) === words(wanted));
}

/**
 * @param {string[]} heading
 * @param {ReadOptions} options
 */
export function idCandidates(heading, { idColumn }) {
  return idColumn ? named(heading, idColumn) : placesOf(heading, (name) => ID_NAME.test(words(name)));
}

/**
 * @param {string[]} heading
 * @param {ReadOptions} options
 */
export function replyCandidates(heading, { replyColumn }) {
  if (replyColumn) return named(heading, replyColumn);
  const key = isOurKey(heading.map(words)) ? "answer" : null;
  return placesOf(heading, (name) => REPLY_NAME.test(words(name)) && !namesAKey(name) && words(name) !== key);
}

/**
 * Return the one place that fits, or ask the visitor to choose.
 * @param {number[]} places
 * @param {Table} table
 * @param {"id" | "reply"} role
 * @param {string[]} others What to offer if there are no places.
 */
function only(places, { heading, where }, role, others) {
  if (places.length === 1) return places[0];
  const names = places.map((place) => heading[place]);
  if (!names.length) throw new NeedsColumn(`${where}: no column looks like the ${role}.`, role, others);
  if (new Set(names.map((name) => strip(name))).size === 1) {
    throw new Error(`${where}: ${names.length} columns are named ${quoted(names[0])}. Give each a name of its own.`);
  }
  const listed = names.slice(0, 5).map(quoted).join(" and ");
  throw new NeedsColumn(`${where}: ${listed} could each be the ${role} column.`, role, names);
}

/**
 * Find the column of ids by its name or, where that finds none of the set's ids, by its contents.
 * @param {Table} table
 * @param {ReadOptions} options
 */
function idPlace(table, options) {
  /** @param {number[]} places */
  const holdingIds = (places) => {
    const holding = places.filter((place) => anyKnown(table.values(place), options));
    // Columns that say the same are no choice to make.
    const byContents = new Map(holding.map((place) => [JSON.stringify(table.values(place)), place]));
    return [...byContents.values()];
  };
  const byName = idCandidates(table.heading, options);
  let places = holdingIds(byName);
  if (!places.length && !options.idColumn) places = holdingIds([...table.heading.keys()]);
  return only(places.length ? places : byName, table, "id", []);
}

/**
 * @param {Table} table
 * @param {ReadOptions} options
 */
function replyPlace(table, options) {
  let places = replyCandidates(table.heading, options);
  if (!options.replyColumn) {
    // In items.json, which people copy their tables from, `answer` is the kind of answer.
    /** @type {unknown[]} */
    const kinds = Object.keys(options.questions.items.instructions);
    /** @param {unknown[]} values */
    const areKinds = (values) => values.length > 0 && values.every((value) => kinds.includes(value));
    places = places.filter((place) => !areKinds(table.values(place)));
    if (!places.length && isOurKey(table.heading.map(words))) {
      throw new Error(`${table.where}: this ${KEY_NOT_REPLIES} If you added replies to it, name their column “reply”.`);
    }
  }
  /** @type {(name: string, place: number) => boolean} */
  const isOffered = (name, place) =>
    !namesAKey(name) &&
    !BOOKKEEPING.test(words(name)) &&
    !REPLY_NAME.test(words(name)) &&
    !anyKnown(table.values(place), options) &&
    table.values(place).some((value) => typeof value === "string");
  return only(places, table, "reply", places.length ? [] : table.heading.filter(isOffered));
}

/**
 * The other columns that could hold the replies, under a name that nobody could guess.
 * @param {Table} table
 * @param {Columns} columns
 * @param {ReadOptions} options
 */
function rivalsOf({ heading, values }, columns, options) {
  const names = heading.map(words);
  if (isOurReport(heading)) return [];
  return heading.filter((name, place) => {
    if (place === columns.id || place === columns.reply || mayHoldBars(name, options)) return false;
    if (!names[place]) return values(place).some((value) => NO_NUMBER.test(asText(value || "")));
    // `accepted` is our own key's word, so the `answer` beside it is no model's.
    const besideOurAnswer = names[place] === "accepted" && names[columns.reply] === "answer";
    return besideOurAnswer || !(BOOKKEEPING.test(names[place]) || namesAKey(name));
  });
}

/**
 * Refuse, or warn of, a chosen column that may be the key, which evaluation files often give an innocent name.
 * @param {Table} table
 * @param {Columns} columns
 * @param {ReadOptions} options
 */
function doubtTheChoice(table, columns, options) {
  const chosen = table.heading[columns.reply];
  const rivals = rivalsOf(table, columns, options);
  if (!rivals.length) return;
  const isKey = repeatsTheKey(table.values(columns.id), table.values(columns.reply), options.questions);
  const others = rivals.slice(0, 5).map(quoted).join(" or ");
  // `reply` is our own format's name, which every scorer must read alike.
  if (isKey && chosen !== "reply") {
    const message = `${table.where}: the column ${quoted(chosen)} repeats the answer key, so the replies may be in ${others}.`;
    throw new NeedsColumn(message, "reply", [...rivals.filter((name) => !namesAKey(name)), chosen]);
  }
  if (isKey || words(chosen) === "answer") {
    options.warnings.push(
      `${table.where}: scored the column ${quoted(chosen)}. If that is the key and the replies are in another, ` +
        `such as ${others}, remove it and name theirs “reply”.`,
    );
  }
}

/**
 * @param {Table} table
 * @param {ReadOptions} options
 * @param {boolean} isOurs Our own format allows any extra fields, so there `id` and `reply` settle the matter.
 * @returns {Columns}
 */
export function chooseColumns(table, options, isOurs = false) {
  const ours = { idColumn: options.idColumn ?? "id", replyColumn: options.replyColumn ?? "reply" };
  const asked = isOurs ? { ...options, ...ours } : options;
  const id = idPlace(table, asked);
  const reply = replyPlace(table, asked);
  const others = table.heading.map((name, place) => (place === id || place === reply ? "" : words(name)));
  const prompt = others.lastIndexOf(others.includes("prompt") ? "prompt" : "question");
  const columns = { id, reply, set: others.lastIndexOf("set"), prompt };
  // A chat never saw the key, so a column that equals it is simply right.
  if (!options.replyColumn) doubtTheChoice(table, columns, options);
  return columns;
}
