/** Looking inside JSON values. */

/** @typedef {Record<string, any>} Json */
/** @typedef {{where: string, value: any}} Placed */

// Longer lists hold tokens or probabilities, and nothing that anyone names.
const MOST_LISTED = 10;

/**
 * @param {unknown} value
 * @returns {value is Json}
 */
export function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * Whether it is an object with every one of the fields.
 * @param {unknown} value
 * @param {string[]} names
 */
export function has(value, ...names) {
  return isObject(value) && names.every((name) => Object.hasOwn(value, name));
}

/**
 * Truth as Python has it, in which an empty list or object is false.
 * @param {unknown} value
 */
export function isFilled(value) {
  return typeof value === "object" && value !== null ? Object.keys(value).length > 0 : Boolean(value);
}

/**
 * @param {unknown} value
 * @returns {[string, unknown][]}
 */
export function children(value) {
  if (Array.isArray(value)) return Object.entries(value.slice(0, MOST_LISTED));
  return isObject(value) ? Object.entries(value) : [];
}

/**
 * Joins those parts of a message that are reply, and not reasoning, a refusal or a call.
 * @param {Json[]} parts
 */
export function replyText(parts) {
  const said = parts.filter((part) => !isFilled(part.thought) && [undefined, "text", "output_text"].includes(part.type));
  return said.map((part) => (typeof part.text === "string" ? part.text : "")).join("");
}

/**
 * Of a message in several parts, the text that is not reasoning. Null for any other value.
 * @param {string} name
 * @param {unknown} value
 */
export function textOfParts(name, value) {
  if (!(["content", "parts"].includes(name) && Array.isArray(value) && value.every(isObject))) return null;
  return replyText(value);
}

/**
 * @param {unknown} value
 * @returns {string[]}
 */
export function textsWithin(value) {
  return children(value).flatMap(([name, inner]) => {
    if (typeof inner === "string") return inner;
    return textOfParts(name, inner) || textsWithin(inner);
  });
}
