/* What Python's strings can do and JavaScript's cannot. Only this port needs the module. */

/**
 * Strip some characters from the start of a text.
 * @type {(text: string, characters: string) => string}
 */
export function stripStart(text, characters) {
  let start = 0;
  while (start < text.length && characters.includes(text[start])) start += 1;
  return text.slice(start);
}

/**
 * Strip some characters from the end of a text. It is a loop, since a pattern would take quadratic time.
 * @type {(text: string, characters: string) => string}
 */
export function stripEnd(text, characters) {
  let end = text.length;
  while (end > 0 && characters.includes(text[end - 1])) end -= 1;
  return text.slice(0, end);
}

/**
 * Strip some characters from both ends of a text.
 * @type {(text: string, characters: string) => string}
 */
export function strip(text, characters) {
  return stripEnd(stripStart(text, characters), characters);
}

/**
 * Return what follows the last separator, or the whole text if it has none.
 * @type {(text: string, separator: string) => string}
 */
export function afterLast(text, separator) {
  const found = text.lastIndexOf(separator);
  return found < 0 ? text : text.slice(found + separator.length);
}

/**
 * Return what comes before the first separator and what follows it. With no separator, nothing follows.
 * @type {(text: string, separator: string) => [string, string]}
 */
export function splitAtFirst(text, separator) {
  const found = text.indexOf(separator);
  return found < 0 ? [text, ""] : [text.slice(0, found), text.slice(found + separator.length)];
}
