/** Scores and intervals, worked out and written as the command does, to its last digit. */

// 95% of a normal distribution lies within this many standard deviations of its mean.
const Z = 1.959963984540054;

/**
 * Round to one decimal. An exact half goes to the even digit, as in Python.
 * @param {number} number
 */
export function oneDecimal(number) {
  // A float holds only two such halves exactly, .25 and .75, and toFixed rounds only the first to an odd digit.
  const wouldRoundToOdd = Math.abs(number % 1) === 0.25;
  if (wouldRoundToOdd) return (Math.trunc(10 * number) / 10).toFixed(1);
  return number.toFixed(1);
}

/**
 * Round a number that is not negative. An exact half goes to the even number, as in Python.
 * @param {number} number
 */
export function wholeNumber(number) {
  return number % 2 === 0.5 ? Math.floor(number) : Math.round(number);
}

/** @param {number} fraction */
export function percent(fraction) {
  return `${oneDecimal(100 * fraction)}%`;
}

/**
 * Write a number to some significant figures, with no exponent and no zeros after its last decimal.
 * @param {number} size
 * @param {number} figures
 */
export function toFigures(size, figures) {
  // An exact half goes to the even digit, as in Python. toPrecision would round it up.
  const [digits] = size.toExponential(60).replace(".", "").split("e");
  const wouldRoundToOdd = /^[02468]50*$/.test(digits.slice(figures - 1));
  const nudged = wouldRoundToOdd ? size * (1 - Number.EPSILON) : size;
  const rounded = Number(nudged.toPrecision(figures));
  return rounded.toLocaleString("en", { maximumSignificantDigits: figures, useGrouping: false });
}

/**
 * @param {number} count
 * @param {string} one
 * @param {string} several
 */
export function counted(count, one, several) {
  return `${count} ${count === 1 ? one : several}`;
}

/** @param {number[]} numbers */
export function sum(numbers) {
  return numbers.reduce((total, each) => total + each, 0);
}

/**
 * The ends of the 95% Wilson interval of a share, in percent.
 * @param {number} correct
 * @param {number} count
 */
export function wilsonInterval(correct, count) {
  const centre = correct + Z ** 2 / 2;
  const halfWidth = Z * Math.sqrt((correct * (count - correct)) / count + Z ** 2 / 4);
  const low = (100 * (centre - halfWidth)) / (count + Z ** 2);
  const high = (100 * (centre + halfWidth)) / (count + Z ** 2);
  return [Math.max(0, low), high];
}

/**
 * What Z becomes in Student's t distribution, by the first three terms of its series.
 * @param {number} freedom The degrees of freedom.
 */
function studentsT(freedom) {
  const first = (Z ** 3 + Z) / 4;
  const second = (5 * Z ** 5 + 16 * Z ** 3 + 3 * Z) / 96;
  const third = (3 * Z ** 7 + 19 * Z ** 5 + 17 * Z ** 3 - 15 * Z) / 384;
  return Z + (first / freedom + second / freedom ** 2 + third / freedom ** 3);
}

/**
 * One end of the t interval of a mean, in percent. It counts one more question with the extreme points on that
 * side, so that a few like marks do not give an interval of no width.
 * @param {number[]} points
 * @param {-1 | 1} extreme
 */
function gradedEnd(points, extreme) {
  const padded = [...points, extreme];
  const freedom = padded.length - 1;
  const mean = sum(padded) / padded.length;
  const variance = sum(padded.map((each) => (each - mean) ** 2)) / freedom;
  const end = mean + extreme * studentsT(freedom) * Math.sqrt(variance / padded.length);
  return 100 * Math.max(-1, Math.min(1, end));
}

/**
 * The ends of the 95% interval of a mean of graded points, in percent.
 * @param {number[]} points
 */
export function gradedInterval(points) {
  return [gradedEnd(points, -1), gradedEnd(points, 1)];
}
