/** Starts whatever the page has. Everything but scoring can be read without scripts. */

import { startBrowser } from "./browser.js";
import { startScoring } from "./scoring.js";
import { improveTable } from "./tables.js";
import { startTrying } from "./try.js";

/** @type {[string, (element: HTMLElement) => void][]} */
const WIDGETS = [
  [".browser", startBrowser],
  [".scoring", startScoring],
  [".try", startTrying],
  [".md-typeset table", improveTable],
];

for (const [selector, start] of WIDGETS) {
  for (const element of document.querySelectorAll(selector)) {
    if (element instanceof HTMLElement) start(element);
  }
}

// The theme leaves its search dialog without a name, and wide code out of the keyboard's reach.
document.querySelector(".md-search")?.setAttribute("aria-label", "Search");
for (const code of document.querySelectorAll("pre > code")) code.setAttribute("tabindex", "0");
