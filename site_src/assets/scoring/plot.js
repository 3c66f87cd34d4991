/** The plot of each estimate's error against its error bar, as on the command's page. */

import { make } from "../dom.js";

// In degrees: the scorer's limits for a bar. A smaller error is drawn as the first of them.
const FINEST = 0.00001;
const WIDEST = 180;
const TICKS = [0.0001, 0.01, 1, 100];
// The picture, and the edges of the axes within it. It is narrow so that a phone need not shrink its labels.
const WIDTH = 390;
const HEIGHT = 335;
const LEFT = 76;
const RIGHT = 380;
const TOP = 8;
const BOTTOM = 258;
const LEGEND = 324;

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
function shape(tag, attributes, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * How far along an axis a size lies, from 0 to 1. The scale is logarithmic, with a margin at each end.
 * @param {number} size
 */
function along(size) {
  const start = FINEST / 2;
  const end = WIDEST * 2;
  return Math.log(Math.max(size, FINEST) / start) / Math.log(end / start);
}

/** @param {number} bar */
function xOf(bar) {
  return LEFT + along(bar) * (RIGHT - LEFT);
}

/** @param {number} error */
function yOf(error) {
  return BOTTOM - along(Math.abs(error)) * (BOTTOM - TOP);
}

/**
 * A dot for a bar that held and a cross for one that missed, so that colour is not all that tells them apart.
 * @param {boolean} held
 * @param {number} x
 * @param {number} y
 */
function mark(held, x, y) {
  if (held) return shape("circle", { class: "held", cx: x, cy: y, r: 3 });
  return shape("path", { class: "missed", d: `M${x - 3},${y - 3} l6,6 m0,-6 l-6,6` });
}

function axes() {
  const ticks = TICKS.flatMap((size) => [
    shape("path", { class: "grid", d: `M${xOf(size)},${TOP} V${BOTTOM} M${LEFT},${yOf(size)} H${RIGHT}` }),
    shape("text", { x: xOf(size), y: BOTTOM + 17, "text-anchor": "middle" }, `${size}°`),
    shape("text", { x: LEFT - 6, y: yOf(size) + 4, "text-anchor": "end" }, `${size}°`),
  ]);
  return [
    ...ticks,
    shape("path", { d: `M${LEFT},${TOP} V${BOTTOM} H${RIGHT}` }),
    shape("path", { d: `M${xOf(FINEST)},${yOf(FINEST)} L${xOf(WIDEST)},${yOf(WIDEST)}` }),
    shape("text", { x: (LEFT + RIGHT) / 2, y: BOTTOM + 37, "text-anchor": "middle" }, "Error bar"),
    shape("text", { transform: `translate(14,${(TOP + BOTTOM) / 2}) rotate(-90)`, "text-anchor": "middle" }, "Error"),
  ];
}

/**
 * @param {number} held
 * @param {number} missed
 */
function legend(held, missed) {
  const baseline = LEGEND + 4;
  return [
    shape("path", { d: `M40,${LEGEND} h20` }),
    shape("text", { x: 66, y: baseline }, "error = bar"),
    mark(true, 170, LEGEND),
    shape("text", { x: 180, y: baseline }, `held: ${held}`),
    mark(false, 275, LEGEND),
    shape("text", { x: 285, y: baseline }, `missed: ${missed}`),
  ];
}

/** @param {import("./marks.js").Row[]} rows */
export function errorsAgainstBars(rows) {
  const withBars = rows.filter((row) => row.bar);
  const held = withBars.filter((row) => row.final).length;
  const missed = withBars.length - held;
  const marks = shape("g", { class: "estimates" });
  for (const row of withBars) marks.append(mark(row.final, xOf(row.bar ?? 0), yOf(row.error ?? 0)));
  const label = `Error against error bar: ${held} held and ${missed} missed.`;
  const attributes = { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": label };
  const picture = shape("svg", attributes, ...axes(), marks, ...legend(held, missed));
  const caption = "Each mark is an answer. Below the diagonal, its bar held the truth. Further left, it claimed more.";
  return make("figure", { class: "chart plot" }, picture, make("figcaption", {}, caption));
}
