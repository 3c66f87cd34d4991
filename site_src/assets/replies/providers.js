/** The records that providers' batch APIs write, and recognising those of evaluation harnesses. */

import { splitId } from "./matching.js";
import { has, isFilled, isObject } from "./nesting.js";
import { NeedsCommand } from "./refusals.js";
import { FAILED, OddShape, anthropicMessage, chatCompletion, filtered, insist, openAiResponse } from "./responses.js";

/** @typedef {import("./nesting.js").Json} Json */
/** @typedef {import("./nesting.js").Placed} Placed */
/** @typedef {import("./responses.js").Said} Said */
/** @typedef {(records: Placed[], options: import("./matching.js").ReadOptions) => import("./matching.js").Reply[]} Reader */

// The one set whose batch ids do not begin with its name.
const UNTAGGED_SET = "v0";

/** @param {Json} line */
function openAiLine(line) {
  const response = isObject(line.response) ? line.response : {};
  const { status_code: status = line.status ?? 200, body = null } = response;
  insist(Number.isInteger(status) && !has(line, "body"));
  const refusal = filtered(isFilled(line.error) ? line.error : body);
  if (refusal) return refusal;
  if (isFilled(line.error) || !isObject(body) || status !== 200) return FAILED;
  if (isFilled(body.error) || ["failed", "cancelled"].includes(body.status)) return FAILED;
  return has(body, "output") ? openAiResponse(body) : chatCompletion(body);
}

/** @param {Json} line */
function anthropicLine({ result }) {
  insist(typeof result?.type === "string");
  return result.type === "succeeded" ? anthropicMessage(result.message) : FAILED;
}

/**
 * @param {Placed} record
 * @param {(line: Json) => Said} read
 */
function batchReply({ where, value }, read) {
  try {
    insist(typeof value.custom_id === "string");
    return { id: value.custom_id, where, ...read(value) };
  } catch (error) {
    throw error instanceof OddShape ? new NeedsCommand(`${where} is not a batch result in its usual shape.`) : error;
  }
}

/**
 * @param {(line: Json) => Said} read
 * @returns {Reader}
 */
function batch(read) {
  return (records, { questions, warnings }) => {
    const replies = records.map((record) => batchReply(record, read));
    const { tag, id } = splitId(replies[replies.length - 1].id, questions);
    if (!tag && !id.startsWith(questions.version) && questions.version !== UNTAGGED_SET) {
      warnings.push(`The batch's ids do not name ${questions.version}: was it made for this set?`);
    }
    return replies;
  };
}

/** @type {Reader} */
function unanswered([{ where }]) {
  throw new Error(`${where}: this is a batch of requests. Score the results that the provider sends back.`);
}

/** @type {Reader} */
function harnessLog([{ where }]) {
  throw new NeedsCommand(`${where}: this is a log of Inspect or lm-eval, which this page does not read.`);
}

/** @param {Json} value */
export function isInspectLog(value) {
  return isObject(value.eval) || (Array.isArray(value.samples) && !has(value, "id"));
}

/**
 * Choose the reader for a provider's or a harness's record, or null for a plain one. Records that only share a name
 * with a provider's would all be read as failures, so more than one field must fit.
 * @param {Json} record
 * @returns {Reader | null}
 */
export function readerFor(record) {
  const { result, response = null, output, error } = record;
  if (has(record, "reply")) return null;
  if (has(record, "custom_id")) {
    if (has(result, "type")) return batch(anthropicLine);
    if (has(record, "body") || has(record, "params")) return unanswered;
    const failed = response === null && isObject(error);
    if (failed || has(response, "body") || has(response, "status_code")) return batch(openAiLine);
  }
  const isFailedSample = has(record, "epoch") && isFilled(error) && !isFilled(output);
  const isSample = has(record, "id") && (has(output, "choices") || has(output, "completion") || isFailedSample);
  return isSample || has(record, "doc", "resps") ? harnessLog : null;
}
