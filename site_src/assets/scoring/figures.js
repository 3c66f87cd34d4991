/** Scores, intervals and errors in the command's words and to its last digit. */

const Z = 1.959963984540054;
/** @type {[string, number][]} */
const TIME_UNITS = [["days", 86_400], ["h", 3_600], ["min", 60]];

/**
 * An exact half goes to the even digit, as in Python.
 * @param {number} number
 */
export function oneDecimal(number) {
  return (number % 1 === 0.25 ? number - 0.05 : number).toFixed(1);
}

/** @param {number} fraction */
export function percent(fraction) {
  return `${oneDecimal(100 * fraction)}%`;
}

/**
 * The ends of the 95% Wilson interval, in points.
 * @param {number} correct
 * @param {number} count
 */
export function interval(correct, count) {
  const half = Z * Math.sqrt((correct * (count - correct)) / count + Z ** 2 / 4);
  return [-half, half].map((end) => oneDecimal(Math.max(0, (100 * (correct + Z ** 2 / 2 + end)) / (count + Z ** 2))));
}

/** @param {number} size */
function threeFigures(size) {
  const options = { maximumSignificantDigits: 3, useGrouping: false };
  return Number(size.toPrecision(3)).toLocaleString("en", options);
}

/**
 * @param {number | null | undefined} size
 * @param {string | undefined} unit Degrees, or else seconds.
 */
export function errorInWords(size, unit) {
  if (size === null || size === undefined) return "no answers";
  if (unit === "degrees") return `${threeFigures(size)}°`;
  const [name, seconds] = TIME_UNITS.find(([, length]) => size >= 2 * length) ?? ["s", 1];
  return `${threeFigures(size / seconds)} ${name}`;
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} several
 */
export function counted(count, one, several) {
  return `${count} ${count === 1 ? one : several}`;
}
