/** Scores, intervals and errors in the command's words and to its last digit. */

const Z = 1.959963984540054;
/** @type {[string, number][]} */
const TIME_UNITS = [["days", 86_400], ["h", 3_600], ["min", 60]];

/**
 * An exact half goes to the even digit, as in Python.
 * @param {number} number
 */
export function oneDecimal(number) {
  return (Math.abs(number % 1) === 0.25 ? number - Math.sign(number) / 20 : number).toFixed(1);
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
export function wilsonEnds(correct, count) {
  const half = Z * Math.sqrt((correct * (count - correct)) / count + Z ** 2 / 4);
  return [-half, half].map((end) => Math.max(0, (100 * (correct + Z ** 2 / 2 + end)) / (count + Z ** 2)));
}

/**
 * @param {number} correct
 * @param {number} count
 */
export function interval(correct, count) {
  return wilsonEnds(correct, count).map(oneDecimal);
}

/**
 * The ends of the 95% interval of a mean of graded points, as the command works it out.
 * @param {number[]} points
 */
export function gradedInterval(points) {
  const [count, freedom] = [points.length + 1, points.length];
  const terms = [(Z ** 3 + Z) / 4, (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / 96, (3 * Z ** 7 + 19 * Z ** 5 + 17 * Z ** 3 - 15 * Z) / 384];
  const t = Z + sum(terms.map((term, place) => term / freedom ** (place + 1)));
  return [-1, 1].map((extreme) => {
    const mean = (sum(points) + extreme) / count;
    const squares = sum([...points, extreme].map((each) => (each - mean) ** 2));
    return oneDecimal(100 * Math.max(-1, Math.min(1, mean + extreme * t * Math.sqrt(squares / freedom / count))));
  });
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, each) => total + each, 0);
}

/**
 * @param {number} size
 * @param {number} figures
 */
function toFigures(size, figures) {
  return Number(size.toPrecision(figures)).toLocaleString("en", { maximumSignificantDigits: figures, useGrouping: false });
}

/**
 * @param {number | null | undefined} size
 * @param {string | undefined} unit Degrees, or else seconds.
 */
export function errorInWords(size, unit, figures = 3) {
  if (size === null || size === undefined) return "no answers";
  if (unit === "degrees") return `${toFigures(size, figures)}°`;
  const [name, seconds] = TIME_UNITS.find(([, length]) => size >= 2 * length) ?? ["s", 1];
  return `${toFigures(size / seconds, figures)} ${name}`;
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} several
 */
export function counted(count, one, several) {
  return `${count} ${count === 1 ? one : several}`;
}
