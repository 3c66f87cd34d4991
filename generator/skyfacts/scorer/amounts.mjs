/*
 * Exact arithmetic on degrees and seconds.
 *
 * An *amount* is a whole number of 10^-40 degrees or seconds, so that no comparison is made in floating point.
 */

import { splitAtFirst, stripEnd } from "./strings.mjs";

const DECIMALS = 40;
export const ONE = 10n ** BigInt(DECIMALS);
export const CIRCLE = 360n * ONE;
// Sixtieths and errors are rounded to nine decimals, which is two more than any key has.
const GRAIN = ONE / 10n ** 9n;

/** @type {(amount: bigint) => bigint} */
export function abs(amount) {
  return amount < 0n ? -amount : amount;
}

/**
 * Return a remainder that is never negative, as that of the % operator may be.
 * @type {(amount: bigint, divisor: bigint) => bigint}
 */
export function modulo(amount, divisor) {
  return ((amount % divisor) + divisor) % divisor;
}

/**
 * Return the amount of a number that has no sign, and may have a decimal point or comma.
 * @type {(written: string) => bigint}
 */
export function amountOf(written) {
  const [whole, decimals] = splitAtFirst(written.replace(",", "."), ".");
  return BigInt(whole + decimals.slice(0, DECIMALS).padEnd(DECIMALS, "0"));
}

/**
 * Return what the last digit of a written number is worth.
 * @type {(written: string) => bigint}
 */
export function stepOf(written) {
  const [, decimals] = splitAtFirst(written.replace(",", "."), ".");
  return 10n ** BigInt(Math.max(0, DECIMALS - decimals.length));
}

/**
 * Round to nine decimals, with halves away from zero.
 * @type {(amount: bigint) => bigint}
 */
export function rounded(amount) {
  const size = ((abs(amount) + GRAIN / 2n) / GRAIN) * GRAIN;
  return amount < 0n ? -size : size;
}

/**
 * Write the point and what follows it, without final zeros. A whole number has neither.
 * @type {(amount: bigint) => string}
 */
export function decimalsText(amount) {
  const decimals = stripEnd(String(modulo(amount, ONE)).padStart(DECIMALS, "0"), "0");
  return decimals ? `.${decimals}` : "";
}

/**
 * Write an amount that is not negative as a decimal.
 * @type {(amount: bigint) => string}
 */
export function amountText(amount) {
  return `${amount / ONE}${decimalsText(amount)}`;
}

/**
 * Return the size of a number from JSON as the decimal that was written: 0.0001, not the float next to it.
 * @type {(number: number) => bigint}
 */
export function amountOfNumber(number) {
  const [mantissa, exponent] = Math.abs(number).toExponential().split("e");
  const digits = mantissa.replace(".", "");
  const length = Number(exponent) + 1 + DECIMALS;
  return length > 0 ? BigInt(digits.padEnd(length, "0").slice(0, length)) : 0n;
}

/**
 * Return a number for JSON, to nine decimals.
 * @type {(amount: bigint) => number}
 */
export function numberOf(amount) {
  return Number(`${rounded(amount) / GRAIN}e-9`);
}

/**
 * Return the median of one field without its sign, over the rows that have a number there.
 * @type {(rows: Record<string, any>[], field: string) => number | null}
 */
export function medianSize(rows, field) {
  const numbers = rows.map((row) => row[field]).filter((each) => typeof each === "number");
  const sizes = numbers.map(Math.abs).sort((one, other) => one - other);
  if (sizes.length === 0) return null;
  const below = amountOfNumber(sizes[Math.floor((sizes.length - 1) / 2)]);
  const above = amountOfNumber(sizes[Math.floor(sizes.length / 2)]);
  return numberOf((below + above) / 2n);
}
