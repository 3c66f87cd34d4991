/** Finding the records in JSON: a list, an object by id, a table by column, or a wrapper around one. */

import { KEY_NOT_REPLIES, idCandidates, namesAKey } from "./columns.js";
import { checkForRewriting } from "./damage.js";
import { jsonValues } from "./json-values.js";
import { anyKnown } from "./matching.js";
import { has, isObject, textsWithin } from "./nesting.js";
import { plainReplies } from "./plain-records.js";
import { isInspectLog, readerFor } from "./providers.js";
import { NeedsCommand } from "./refusals.js";
import { quoted } from "./text.js";

/** @typedef {import("./matching.js").ReadOptions} ReadOptions */
/** @typedef {import("./nesting.js").Json} Json */
/** @typedef {import("./nesting.js").Placed} Placed */

/**
 * The rows of a table that is stored a column at a time, as pandas does by default.
 * @param {Json} value
 * @param {ReadOptions} options
 */
function byColumn(value, options) {
  const columns = Object.entries(value).map(([name, column]) => ({
    name,
    cells: new Map(typeof column === "object" ? Object.entries(column ?? {}) : []),
  }));
  const ids = columns.find(({ cells }) => anyKnown([...cells.values()], options));
  if (!ids) return [];
  const rows = [...ids.cells.keys()];
  const alike = columns.filter(({ cells }) => cells.size === rows.length && rows.every((row) => cells.has(row)));
  if (alike.length < 2) return [];
  return rows.map((row) => {
    const filled = columns.filter(({ cells }) => cells.has(row));
    return Object.fromEntries(filled.map(({ name, cells }) => [name, cells.get(row)]));
  });
}

/**
 * @param {unknown} value
 * @param {ReadOptions} options
 */
function isById(value, options) {
  return isObject(value) && anyKnown(Object.keys(value), options);
}

/** @param {unknown} value */
function isListOfRecords(value) {
  return Array.isArray(value) && isObject(value[0]);
}

/**
 * @param {Json} record
 * @param {ReadOptions} options
 */
function hasIdField(record, options) {
  return idCandidates(Object.keys(record), options).length > 0;
}

/**
 * Whether an object is itself one record, and not a collection of them.
 * @param {Json} value
 * @param {ReadOptions} options
 */
function isOneRecord(value, options) {
  const hasReply = ["string", "number"].includes(typeof value.reply);
  return hasReply || readerFor(value) !== null || anyKnown(Object.values(value), options);
}

/**
 * The lists and objects, however deep, that hold records with the set's ids.
 * @param {Json} value
 * @param {ReadOptions} options
 * @returns {{path: string, held: any}[]}
 */
function collections(value, options) {
  return Object.entries(value).flatMap(([name, held]) => {
    if (isById(held, options)) return { path: name, held };
    if (isObject(held)) return collections(held, options).map((each) => ({ ...each, path: `${name}.${each.path}` }));
    return isListOfRecords(held) && anyKnown(held.flatMap(textsWithin), options) ? { path: name, held } : [];
  });
}

/**
 * What holds the records, if `value` is only a wrapper around them.
 * @param {Json} value
 * @param {string} name
 * @param {ReadOptions} options
 */
function wrapped(value, name, options) {
  const found = collections(value, options);
  if (found.length > 1) {
    throw new NeedsCommand(`${name}: ${found.map(({ path }) => quoted(path)).join(" and ")} could each hold the replies.`);
  }
  if (found.length) {
    if (namesAKey(found[0].path)) throw new Error(`${name}: by its name, ${quoted(found[0].path)} ${KEY_NOT_REPLIES}`);
    return found[0].held;
  }
  // Records with other ids, so that the message can say so.
  const lists = Object.values(value).filter((each) => isListOfRecords(each) && hasIdField(each[0], options));
  return lists.length === 1 && !hasIdField(value, options) ? lists[0] : null;
}

/**
 * The records in one top-level value.
 * @param {Placed} placed
 * @param {string} name
 * @param {ReadOptions} options
 * @returns {Placed[]}
 */
function recordsIn({ where, value }, name, options) {
  if (Array.isArray(value)) return value.map((each, place) => ({ where: `${name}, record ${place + 1}`, value: each }));
  if (isOneRecord(value, options)) return [{ where, value }];
  if (has(value, "tool", "checks", "answers")) throw new Error(`${name} ${KEY_NOT_REPLIES}`);
  if (isInspectLog(value)) throw new NeedsCommand(`${name} is an Inspect log, which this page does not read.`);
  if (isById(value, options)) {
    return Object.entries(value).map(([id, each]) => {
      const fields = isObject(each) ? each : { reply: each };
      return { where: `${name}, ${quoted(id)}`, value: { id, ...fields } };
    });
  }
  const rows = byColumn(value, options);
  if (rows.length) return recordsIn({ where, value: rows }, name, options);
  const inner = wrapped(value, name, options);
  if (!inner) return [{ where, value }];
  const shared = has(value, "set") ? { set: value.set } : {};
  const records = recordsIn({ where, value: inner }, name, options);
  return records.map((each) => (isObject(each.value) ? { ...each, value: { ...shared, ...each.value } } : each));
}

/** @param {Placed} placed */
function isOurs({ value }) {
  return has(value, "id", "reply") && (value.reply === null || typeof value.reply === "string");
}

/**
 * @param {Placed[]} records
 * @param {string} name
 * @param {ReadOptions} options
 */
function recordReplies(records, name, options) {
  const stray = records.find(({ value }) => !isObject(value));
  if (stray) throw new Error(`${stray.where}: expected an object with an id and a reply, not ${quoted(stray.value)}`);
  if (!records.length) return [];
  const reader = options.replyColumn ? null : readerFor(records[0].value);
  return reader ? reader(records, options) : plainReplies(records, name, options);
}

/**
 * @param {string} text
 * @param {string} name
 * @param {ReadOptions} options
 */
export function jsonReplies(text, name, options) {
  const values = jsonValues(text, name);
  const records = values.every(isOurs) ? values : values.flatMap((each) => recordsIn(each, name, options));
  const replies = recordReplies(records, name, options);
  checkForRewriting(replies, options, false);
  return replies;
}
