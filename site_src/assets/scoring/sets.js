/** A set of questions with its key and its scorer: a published version, or a private set's two files. */

import { decode } from "../replies/decoding.js";
import { DASHES, raw } from "../replies/text.js";

/** @typedef {typeof import("../../../downloads/v0/scorer.mjs")} Scorer1 */
/** @typedef {typeof import("../../../generator/skyfacts/scoring/scorer.mjs")} Scorer */
/** @typedef {import("../../../generator/skyfacts/scoring/scorer.mjs").Items & {reference: string}} Items */
/** @typedef {{id: string, answer: string, accepted: string[], facts: Record<string, any>}} Entry */
/** @typedef {{name: string, version: string, items: Entry[]}} Key */
/** @typedef {Items["items"][number] & {question: string, accepted: string[], entry: Entry}} Question */
/** @typedef {Record<string, {score: number, families: Record<string, number>}>} Baselines */
/** @typedef {{root: string, versions: Record<string, {prefixes: string[], baselines: Baselines}>}} Site */
/**
 * @typedef {object} QuestionSet
 * @property {string} version
 * @property {Items} items
 * @property {Key} key
 * @property {Map<string, Question>} byId
 * @property {Scorer} scorer The newest scorer, which gives every set's final answers.
 * @property {Scorer1 | null} first Scorer 1, if that is the one that the set names.
 * @property {Baselines | null} baselines Only the command can work out a private set's.
 */

const SCORERS = [1, 2, 3];
const ID_LIKE = new RegExp(raw`(?<![a-z0-9])([a-z]{2}) ?(?:[\-${DASHES}]|\\u2[0-9]{3}) ?[0-9]{3,}`, "giu");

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
 * Always the site's own copy: a set only names its scorer by number.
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
  for (const [place, { id, answer: kind, rung }] of items.items.entries()) {
    const { id: own, accepted, facts } = key.items[place];
    const isAllowed = rung || kind === "estimate" || accepted.every((answer) => scorer.readReply(answer, kind).value === answer);
    if (own !== id || !isAllowed || typeof (facts?.date ?? facts?.instant ?? facts?.at) !== "string") {
      throw new Error(`key.json: the entry for ${id} is malformed or out of place.`);
    }
  }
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
  const questions = items.items.map((item, place) => {
    const [entry, instruction] = [key.items[place], items.instructions[item.answer]];
    const question = item.prompt.endsWith(instruction) ? item.prompt.slice(0, -instruction.length) : item.prompt;
    return { ...item, question: question.trim(), accepted: entry.accepted, entry };
  });
  const byId = new Map(questions.map((question) => [question.id, question]));
  return { version: items.version, items, key, byId, scorer, first, baselines };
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
 * Published versions share no ids, so the one with most ids in a text is the one that it answers.
 * @param {Site} site
 * @param {string} text
 */
export function likeliestVersion({ versions }, text) {
  const ids = new Map(Array.from(text.matchAll(ID_LIKE), ([id, prefix]) => [id, prefix.toLowerCase()]));
  /** @param {string} version */
  const count = (version) => [...ids.values()].filter((prefix) => versions[version].prefixes.includes(prefix)).length;
  return Object.keys(versions).reduce((best, version) => (count(version) > count(best) ? version : best));
}
