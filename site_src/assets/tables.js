/** Sorting long tables by a column, and keeping wide ones usable on a phone and from the keyboard. */

import { make } from "./dom.js";
import { compareCells } from "./quantities.js";

const SORTABLE_FROM_ROWS = 13;
const PHRASE_LENGTH = 24;
const SENTENCE_LENGTH = 55;
const MOST_LINES_OF_A_CARD = 4;

/**
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} heading
 */
function sortBy(table, heading) {
  const direction = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of table.querySelectorAll("th")) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  /** @param {HTMLTableRowElement} row */
  const text = (row) => row.cells[heading.cellIndex]?.textContent ?? "";
  for (const body of table.tBodies) {
    body.append(...[...body.rows].sort((a, b) => direction * compareCells(text(a), text(b))));
  }
}

/**
 * Lets a phone show each row of a table of sentences as a card, where columns would be a word wide.
 * @param {HTMLTableElement} table
 * @returns {boolean} Whether it is such a table.
 */
function labelIfWordy(table) {
  const headings = [...table.querySelectorAll("th")];
  const cells = [...table.querySelectorAll("td")];
  if (headings.length > MOST_LINES_OF_A_CARD) return false;
  if (!cells.some((cell) => cell.textContent.length > SENTENCE_LENGTH)) return false;
  table.classList.add("wordy");
  for (const cell of cells) cell.dataset.label = headings[cell.cellIndex]?.textContent ?? "";
  return true;
}

/**
 * Let the cells that hold a phrase wrap, which a figure must not. A remark in small type does not count.
 * @param {HTMLTableElement} table
 */
function markPhrases(table) {
  for (const cell of table.querySelectorAll("td")) {
    const remark = cell.querySelector("small")?.textContent ?? "";
    if (cell.textContent.length - remark.length > PHRASE_LENGTH) cell.classList.add("words");
  }
}

/**
 * Give a table from Markdown the frame that the templates give theirs.
 * @param {HTMLTableElement} table
 */
function putInFrame(table) {
  const frame = make("div", { class: "table-frame", tabindex: "0" });
  // With a class of its own, the theme neither styles the table nor wraps it a second time.
  table.classList.add("data");
  const outermost = table.closest(".md-typeset__scrollwrap") ?? table;
  outermost.replaceWith(frame);
  frame.append(table);
}

/** @param {HTMLElement} table */
export function improveTable(table) {
  if (!(table instanceof HTMLTableElement)) return;
  if (!table.closest(".table-frame")) {
    putInFrame(table);
    if (labelIfWordy(table)) return;
    markPhrases(table);
  }
  if (table.rows.length < SORTABLE_FROM_ROWS) return;
  table.classList.add("long");
  for (const heading of table.querySelectorAll("th")) {
    const button = make("button", { type: "button" }, ...heading.childNodes);
    button.addEventListener("click", () => sortBy(table, heading));
    heading.append(button);
  }
}
