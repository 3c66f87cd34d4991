/** Starts whatever the page has. It can all be read without scripts. The pages that score load their own. */

import { startBrowser } from "./browser.js";
import { copyOnlyCommands, fillInAddress } from "./commands.js";
import { extendSearch } from "./search.js";
import { improveTable } from "./tables.js";
import { startTrying } from "./try.js";

/** @type {[string, (element: HTMLElement) => void][]} */
const WIDGETS = [
  [".browser", startBrowser],
  [".try", startTrying],
  [".md-typeset table", improveTable],
  [".md-search", extendSearch],
  [".from-site", fillInAddress],
  ["pre > code", copyOnlyCommands],
];

for (const [selector, start] of WIDGETS) {
  for (const element of document.querySelectorAll(selector)) {
    if (element instanceof HTMLElement) start(element);
  }
}

// The theme leaves its search dialog without a name, and wide code out of the keyboard's reach.
document.querySelector(".md-search")?.setAttribute("aria-label", "Search");
for (const code of document.querySelectorAll("pre > code")) code.setAttribute("tabindex", "0");
