/* Checking the contents of items.json and key.json. */

import { ScorerError } from "./errors.mjs";
import { isObject } from "./files.mjs";
import { KINDS } from "./kinds.mjs";
import { LARGEST_NUMBER, jsonText } from "./printing.mjs";

/**
 * @typedef {{id: string, family: string, answer: string, prompt: string, rung?: number, tolerance?: number}} Question
 * @typedef {{name: string, version: string, scorer?: number, instructions: Record<string, string>,
 *   items: Question[]}} Items
 * @typedef {{name: string, version: string, items: {id: string, accepted: string[]}[]}} Key
 */

/** @type {(value: unknown) => boolean} */
function isSize(value) {
  return typeof value === "number" && value > 0 && value < LARGEST_NUMBER;
}

/** @type {(entry: Record<string, any>) => boolean} */
function isQuestion(entry) {
  const hasTexts = ["family", "answer", "prompt"].every((field) => typeof entry[field] === "string");
  if (!hasTexts || !Object.hasOwn(KINDS, entry.answer)) return false;
  if (KINDS[entry.answer].hasRungs) return isSize(entry.rung) && isSize(entry.tolerance);
  return true;
}

/** @type {(entry: Record<string, any>) => boolean} */
function isKeyEntry({ accepted }) {
  return Array.isArray(accepted) && accepted.length > 0 && accepted.every((each) => typeof each === "string");
}

/** @type {(document: unknown, name: string, isEntry: (entry: Record<string, any>) => boolean) => Map<string, any>} */
function entriesById(document, name, isEntry) {
  if (!isObject(document) || !Array.isArray(document.items)) {
    throw new ScorerError(`${name}: expected an object with a list of "items"`);
  }
  const entries = new Map();
  for (const [index, entry] of document.items.entries()) {
    if (!(isObject(entry) && typeof entry.id === "string" && isEntry(entry))) {
      throw new ScorerError(`${name}: item ${index + 1} is malformed`);
    }
    if (entries.has(entry.id)) {
      throw new ScorerError(`${name}: item ${index + 1} repeats the id ${jsonText(entry.id)}`);
    }
    entries.set(entry.id, entry);
  }
  return entries;
}

/**
 * Return the questions and the key's entries, each by id, provided that the two files are sound and match.
 * @type {(items: Items, key: Key) => {questions: Map<string, Question>, keyEntries: Map<string, any>}}
 */
export function checkedEntries(items, key) {
  const questions = entriesById(items, "items.json", isQuestion);
  const keyEntries = entriesById(key, "key.json", isKeyEntry);
  for (const field of /** @type {const} */ (["name", "version"])) {
    if (typeof items[field] !== "string") throw new ScorerError(`items.json: "${field}" must be text`);
    if (key[field] !== items[field]) throw new ScorerError(`key.json: "${field}" differs from that of items.json`);
  }
  if (questions.size !== keyEntries.size || ![...questions.keys()].every((id) => keyEntries.has(id))) {
    throw new ScorerError("key.json: its ids differ from those of items.json");
  }
  return { questions, keyEntries };
}

/**
 * Return the instruction that ends each prompt of one kind.
 * @type {(items: Items, kindName: string) => string}
 */
export function instructionFor(items, kindName) {
  const instruction = items.instructions?.[kindName];
  if (typeof instruction !== "string") throw new ScorerError(`items.json: no instruction for the kind "${kindName}"`);
  return instruction;
}
