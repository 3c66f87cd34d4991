/** What a provider's response says. One in any but its usual shape is left to the command. */

import { isBreakdown, isLengthLimit, isRefusal, requireKnown, wantsATool } from "./endings.js";
import { statedUsage } from "./matching.js";
import { has, isFilled, isObject, replyText } from "./nesting.js";
import { asText, strip } from "./text.js";

/** @typedef {import("./nesting.js").Json} Json */
/** @typedef {Pick<import("./matching.js").Reply, "text" | "ending" | "refusal" | "usage">} Said */
/** @typedef {string | {type?: string, text?: string | null, refusal?: string | boolean | null}[]} Content */

/** @type {Said} */
export const FAILED = { text: null, ending: "errored" };

export class OddShape extends Error {}

/**
 * @param {unknown} holds
 * @returns {asserts holds}
 */
export function insist(holds) {
  if (!holds) throw new OddShape();
}

/** @param {unknown} value */
function textOrNull(value = null) {
  insist(value === null || typeof value === "string");
  return value;
}

/**
 * @param {unknown} value
 * @returns {Content}
 */
function contentOf(value) {
  if (!Array.isArray(value)) return textOrNull(value) ?? "";
  for (const part of value) {
    insist(isObject(part) && (!has(part, "type") || typeof part.type === "string"));
    textOrNull(part.text);
    if (typeof part.refusal !== "boolean") textOrNull(part.refusal);
  }
  return value;
}

/**
 * The reply in a message's content, which is text or a list of parts.
 * @param {Content} content
 */
function textOf(content) {
  return typeof content === "string" ? content : replyText(content);
}

/** @param {Content} content */
function refusalsIn(content) {
  const parts = typeof content === "string" ? [] : content.filter((part) => part.refusal);
  return parts.map((part) => (typeof part.refusal === "string" ? part.refusal : ""));
}

/**
 * Make a reply of a message's text and its finish reason. A refusal may name a sign, and a filter may leave half an
 * answer, so neither is given to the scorer.
 * @param {string} text
 * @param {string | null} reason
 * @param {string[]} refusals
 * @returns {Said}
 */
function saidBy(text, reason, refusals) {
  requireKnown(reason);
  if (refusals.length || isRefusal(reason)) {
    return { text: "", ending: "refused", refusal: [text, ...refusals].filter(Boolean).join("\n") };
  }
  return { text, ending: isLengthLimit(reason) ? "cut off" : "complete" };
}

/**
 * Add up a response's tokens. Some providers count cached input apart, and some count reasoning only in `total_tokens`.
 * @param {any} counts
 * @param {string[]} inputs
 * @param {string} output
 */
function usageIn(counts, inputs, output) {
  /** @type {(name: string) => number} */
  const count = (name) => (Number.isInteger(counts?.[name]) ? counts[name] : 0);
  const prompt = inputs.reduce((sum, name) => sum + count(name), 0);
  const restOfTotal = prompt ? count("total_tokens") - prompt : 0;
  return statedUsage(prompt, Math.max(count(output), restOfTotal));
}

/** @param {unknown} body */
function innerError(body) {
  if (Array.isArray(body)) return body[0];
  if (!isObject(body)) return null;
  const choice = Array.isArray(body.choices) ? body.choices.find(isObject) : null;
  return [body.error, choice?.error, body.message, body.detail, body.msg].find(isFilled);
}

/**
 * Read an error as a refusal if it is one, as when Azure's filter stops a prompt. Otherwise return null.
 * @param {unknown} body
 * @returns {Said | null}
 */
export function filtered(body) {
  insist(!(has(body, "promptFeedback") || has(body, "prompt_feedback")));
  const layers = [body];
  for (let inner = innerError(body); isFilled(inner); inner = innerError(inner)) layers.unshift(inner);
  // The cause of an error that a router passes on is for the command.
  insist(!layers.filter(isObject).some((layer) => has(layer, "message") && has(layer.metadata, "raw")));
  const code = layers.filter(isObject).find((layer) => isFilled(layer.code))?.code;
  return code && isRefusal(asText(code)) ? saidBy("", null, [asText(layers[0])]) : null;
}

/**
 * @param {Json} body
 * @returns {Said}
 */
export function chatCompletion(body) {
  const choice = Array.isArray(body.choices) && body.choices[0];
  // The command would also take these fields from the body itself.
  insist(isObject(choice) && !["message", "content", "refusal", "tool_calls", "finish_reason"].some((n) => has(body, n)));
  const message = choice.message ?? null;
  insist(message === null ? !has(choice, "text") : isObject(message));
  const content = contentOf(message?.content);
  const refusal = textOrNull(message?.refusal);
  const calls = message?.tool_calls ?? [];
  insist(Array.isArray(calls) && calls.every(isObject));
  const reason = textOrNull(choice.finish_reason);
  const usage = usageIn(body.usage, ["prompt_tokens"], "completion_tokens");
  const said = saidBy(textOf(content), reason, refusal ? [refusal] : refusalsIn(content));
  const isBlank = said.ending === "complete" && !strip(said.text ?? "") && !calls.length;
  // A blank reply counts as one only where a message came and the provider says that it ended.
  const isLost = isBlank && !(message && reason);
  if (isFilled(choice.error) || isBreakdown(reason) || isLost) return { ...FAILED, usage };
  if (said.ending === "complete" && wantsATool(reason)) return { ...said, ending: "cut off", usage };
  return { ...said, usage };
}

/**
 * Read a response of the Responses API.
 * @param {Json} body
 * @returns {Said}
 */
export function openAiResponse(body) {
  insist(Array.isArray(body.output) && body.output.every((item) => typeof item?.type === "string"));
  // A tool call, a model's commentary and a response that is still under way are for the command.
  insist(body.output.every((item) => item.type !== "function_call" && item.phase !== "commentary"));
  insist([null, "completed", "incomplete"].includes(body.status ?? null));
  for (const item of body.output) contentOf(item.summary);
  const items = body.output.map((item) => ({ type: item.type, content: contentOf(item.content) }));
  const contents = items.filter((item) => item.type === "message").map((item) => item.content);
  const status = textOrNull(body.status);
  const why = textOrNull(body.incomplete_details?.reason);
  const said = saidBy(contents.map(textOf).join("\n"), why || status, contents.flatMap(refusalsIn));
  const ending = said.ending === "complete" && status === "incomplete" ? "cut off" : said.ending;
  return { ...said, ending, usage: usageIn(body.usage, ["input_tokens"], "output_tokens") };
}

/**
 * @param {any} message
 * @returns {Said}
 */
export function anthropicMessage(message) {
  insist(has(message, "content"));
  const inputs = ["input_tokens", "cache_creation_input_tokens", "cache_read_input_tokens"];
  const said = saidBy(textOf(contentOf(message.content)), textOrNull(message.stop_reason), []);
  return { ...said, usage: usageIn(message.usage, inputs, "output_tokens") };
}
