/** A set of questions with its key and its scorer: a published version, or a private set's two files. */

import { decode } from "../replies/decoding.js";
import { DASHES, raw } from "../replies/text.js";
import { KINDS, gradingOf } from "./kinds.js";

/** @typedef {typeof import("../../../downloads/v0/scorer.mjs")} Scorer1 */
/** @typedef {typeof import("../../../generator/skyfacts/scorer/index.mjs")} Scorer */
/** @typedef {import("../../../generator/skyfacts/scorer/sets.mjs").Items & {reference: string}} Items */
/** @typedef {{id: string, answer: string, accepted: string[], facts?: Record<string, unknown> | null}} Entry */
/** @typedef {{name: string, version: string, items: Entry[]}} Key */
/**
 * A question, with its entry in the key. `question` is its prompt without the instruction.
 * @typedef {Items["items"][number] & {question: string, accepted: string[], entry: Entry,
 *   kind: import("./kinds.js").Kind, topic: string | null, tense: "past" | "future" | null}} Question
 */
/** @typedef {Record<string, {score: number, families: Record<string, number>}>} Baselines */
/** @typedef {{root: string, versions: Record<string, {prefixes: string[], baselines: Baselines}>}} Site */
/**
 * @typedef {object} QuestionSet
 * @property {string} version
 * @property {Items} items
 * @property {Key} key
 * @property {Map<string, Question>} byId
 * @property {import("./gradings.js").Grading} grading
 * @property {Scorer} scorer The newest scorer, which gives every set's final answers.
 * @property {Scorer1 | null} first Scorer 1, if that is the one that the set names.
 * @property {Baselines | null} baselines Only the command can work out a private set's.
 */

const SCORERS = [1, 2, 3, 4];
// An id such as "si-001". Its hyphen may be any dash, also one that JSON has escaped, and may have spaces around it.
const ID_LIKE = new RegExp(raw`(?<![a-z0-9])(?<prefix>[a-z]{2}) ?(?:[\-${DASHES}]|\\u2[0-9]{3}) ?[0-9]{3,}`, "giu");
const LEADING_DATE = /^\d{4}-\d\d-\d\d/;

/**
 * @param {HTMLElement} page
 * @returns {Site}
 */
export function siteOf(page) {
  return { root: page.dataset.root ?? "", versions: JSON.parse(page.dataset.versions ?? "{}") };
}

/** @param {string} address */
export async function download(address) {
  const response = await fetch(address).catch(() => null);
  if (!response?.ok) throw new Error(`Cannot load ${address}: ${response ? `HTTP ${response.status}` : "no connection"}.`);
  return response;
}

/**
 * Load the site's own copy of a scorer. A set only names its scorer by number, and never supplies code.
 * @param {string} name
 */
function loadScorer(name) {
  return import(`../${name}.js`);
}

/**
 * @param {Items} items
 * @param {Key} key
 * @param {Scorer} scorer
 */
function requireSoundKey(items, key, scorer) {
  if (key?.version !== items?.version) throw new Error("key.json is not the key to this items.json.");
  scorer.score(items, key, new Map());
  for (const [place, item] of items.items.entries()) {
    const entry = key.items[place];
    /** @param {string} text */
    const read = (text) => scorer.readReply(text, item.answer).value;
    const isWellWritten = entry.accepted.every((answer) => KINDS[item.answer].isWellWritten(answer, read));
    if (entry.id !== item.id || !isWellWritten) {
      throw new Error(`key.json: the entry for ${item.id} is malformed or out of place.`);
    }
  }
}

/**
 * The body that a report files a question under, or null if its facts are laid out in no way that we know.
 * @param {Entry} entry
 */
function topicOf({ facts }) {
  if (typeof facts?.body === "string") return facts.body;
  if (facts?.phase) return "Moon";
  const isAboutTheHorizon = facts?.place && facts.local && typeof facts.lon === "number";
  return isAboutTheHorizon ? "Ascendant" : null;
}

/**
 * Whether a question is about a day before the one that its set was drawn for. Null if its facts give no day.
 * @param {Entry} entry
 * @param {Items} items
 */
function tenseOf({ facts }, { reference }) {
  const when = facts?.date ?? facts?.instant ?? facts?.at;
  const day = LEADING_DATE.exec(String(when))?.[0];
  if (!day) return null;
  return day < reference ? "past" : "future";
}

/**
 * @param {Items["items"][number]} item
 * @param {Entry} entry
 * @param {Items} items
 * @returns {Question}
 */
function questionOf(item, entry, items) {
  const instruction = items.instructions[item.answer];
  const question = item.prompt.endsWith(instruction) ? item.prompt.slice(0, -instruction.length) : item.prompt;
  return {
    ...item,
    question: question.trim(),
    accepted: entry.accepted,
    entry,
    kind: KINDS[item.answer],
    topic: topicOf(entry),
    tense: tenseOf(entry, items),
  };
}

/**
 * @param {Items} items
 * @param {Key} key
 * @param {Baselines | null} baselines
 * @returns {Promise<QuestionSet>}
 */
async function openSet(items, key, baselines) {
  const number = items.scorer ?? 1;
  if (!SCORERS.includes(number)) throw new Error(`items.json names scorer ${number}, which needs a newer skyfacts.`);
  const [scorer, first] = await Promise.all([loadScorer("scorer"), number === 1 ? loadScorer("scorer-v0") : null]);
  if (!baselines) requireSoundKey(items, key, scorer);
  const questions = items.items.map((item, place) => questionOf(item, key.items[place], items));
  const byId = new Map(questions.map((question) => [question.id, question]));
  return { version: items.version, items, key, byId, grading: gradingOf(questions), scorer, first, baselines };
}

/**
 * @param {Site} site
 * @param {string} version
 */
export async function publishedSet({ root, versions }, version) {
  /** @param {string} file */
  const load = async (file) => (await download(`${root}downloads/${version}/${file}`)).json();
  const [items, key] = await Promise.all([load("items.json"), load("key.json")]);
  return openSet(items, key, versions[version].baselines);
}

/**
 * @param {File | undefined} file
 * @param {string} role
 * @param {string} mark A field that the set's other file lacks.
 */
async function setFile(file, role, mark) {
  if (!file) throw new Error(`Choose the private set's ${role}.`);
  const bytes = new Uint8Array(await file.arrayBuffer());
  try {
    const document = JSON.parse(decode(bytes, file.name));
    if (mark in document) return document;
  } catch {
    // One message covers a file that is not JSON and one that is other JSON.
  }
  throw new Error(`${file.name} is not a set's ${role}.`);
}

/**
 * @param {File | undefined} items
 * @param {File | undefined} key
 */
export async function privateSet(items, key) {
  return openSet(await setFile(items, "items.json", "instructions"), await setFile(key, "key.json", "engine"), null);
}

/**
 * Find the published version that a text answers. Versions share no ids, so it is the one with most ids in the text.
 * @param {Site} site
 * @param {string} text
 */
export function likeliestVersion({ versions }, text) {
  const prefixById = new Map();
  for (const match of text.matchAll(ID_LIKE)) prefixById.set(match[0], match.groups?.prefix.toLowerCase());
  const prefixes = [...prefixById.values()];
  /** @param {string} version */
  const count = (version) => prefixes.filter((prefix) => versions[version].prefixes.includes(prefix)).length;
  return Object.keys(versions).reduce((best, version) => (count(version) > count(best) ? version : best));
}
