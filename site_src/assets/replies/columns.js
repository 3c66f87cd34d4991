/** Telling which column, or field, holds the ids and which the replies. */

import { KEY_NOT_REPLIES, isKeyName, isOurKey, repeatsTheKey } from "./keys.js";
import { anyKnown } from "./matching.js";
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
    "|temperature|seed|epoch|sample|usage|reasoning|tool calls|status|cut off|truncated|refused|refusal" +
    "|(.* )?(ids?|tokens|latency|duration|seconds|ms|time(stamp)?|cost|reason|error)",
);
const WORD = new RegExp(`[${LETTER_OR_DIGIT}]+`, "gu");
const NO_NUMBER = new RegExp(raw`[^\p{Nd}${SPACE}]`, "u");
const LONGEST_HEADING = 200;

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
 * Even in brackets, as "Answer (expected)" does.
 * @param {string} heading
 */
export function namesAKey(heading) {
  return isKeyName(allWords(heading));
}

/**
 * @param {string[]} heading
 * @param {(name: string, place: number) => unknown} fits
 */
export function placesOf(heading, fits) {
  return heading.flatMap((name, place) => (fits(name, place) ? [place] : []));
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
 * By its name or, where that finds none of the set's ids, by its contents.
 * @param {Table} table
 * @param {ReadOptions} options
 */
function idPlace(table, options) {
  /** @param {number[]} places */
  const holdingIds = (places) => {
    const holding = places.filter((place) => anyKnown(table.values(place), options));
    // Columns that say the same are no choice to make.
    return [...new Map(holding.map((place) => [JSON.stringify(table.values(place)), place])).values()];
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
    places = places.filter((place) => !table.values(place).length || table.values(place).some((v) => !kinds.includes(v)));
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
 */
function rivalsOf({ heading, values }, columns) {
  const names = heading.map(words);
  if (["outcome", "accepted", "reply"].every((name) => names.includes(name))) return []; // the command's own CSV
  return heading.filter((name, place) => {
    if (place === columns.id || place === columns.reply) return false;
    if (!names[place]) return values(place).some((value) => NO_NUMBER.test(asText(value || "")));
    // `accepted` is our own key's word, so the `answer` beside it is no model's.
    const besideOurAnswer = names[place] === "accepted" && names[columns.reply] === "answer";
    return besideOurAnswer || !(BOOKKEEPING.test(names[place]) || namesAKey(name));
  });
}

/**
 * Evaluation files often keep the key under an innocent name.
 * @param {Table} table
 * @param {Columns} columns
 * @param {ReadOptions} options
 */
function doubtTheChoice(table, columns, options) {
  const [chosen, rivals] = [table.heading[columns.reply], rivalsOf(table, columns)];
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
  const [id, reply] = [idPlace(table, asked), replyPlace(table, asked)];
  const others = table.heading.map((name, place) => (place === id || place === reply ? "" : words(name)));
  const prompt = others.lastIndexOf(others.includes("prompt") ? "prompt" : "question");
  const columns = { id, reply, set: others.lastIndexOf("set"), prompt };
  // A chat never saw the key, so a column that equals it is simply right.
  if (!options.replyColumn && !options.fromAChat) doubtTheChoice(table, columns, options);
  return columns;
}
