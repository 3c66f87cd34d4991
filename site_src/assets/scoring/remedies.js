/** What the page offers when it turns a file down. */

import { make } from "../dom.js";
import { NeedsColumn, NeedsCommand, OtherSet } from "../replies/refusals.js";

/** @typedef {{idColumn?: string, replyColumn?: string, barColumn?: string}} Columns */

const MOST_CHOICES = 30;
const CONTENTS = { id: "ids", reply: "replies", bar: "error bars" };

/** @param {string} word */
function forShell(word) {
  const path = word.startsWith("-") ? `./${word}` : word;
  return /^[\w./+-]+$/.test(path) ? path : `'${path.replaceAll("'", "'\\''")}'`;
}

/**
 * @param {string} file
 * @param {string | undefined} set None if the page could not tell.
 * @param {string} root
 */
function commandToRun(file, set, root) {
  const install = make("a", { href: `${root}install/` }, "Install skyfacts");
  const command = `skyfacts score ${forShell(file)} --set ${set ?? "v0"}`;
  const parts = [make("p", {}, install, ", then run:"), make("pre", {}, make("code", { class: "command" }, command))];
  if (!set) parts.push(make("p", {}, "For another version or a private set's folder, change --set."));
  return parts;
}

/**
 * @param {NeedsColumn} question
 * @param {(columns: Columns) => void} retry
 */
function columnButtons({ role, choices }, retry) {
  const buttons = choices.slice(0, MOST_CHOICES).map((name) => {
    const button = make("button", { type: "button", class: "md-button" }, name);
    button.addEventListener("click", () => retry({ [`${role}Column`]: name }));
    return button;
  });
  return [make("p", {}, `Which holds the ${CONTENTS[role]}?`), make("p", { class: "actions columns" }, ...buttons)];
}

/**
 * @param {unknown} error
 * @param {{file: string, set?: string, root: string, retry: (columns: Columns) => void}} attempt
 * @returns {Node[]}
 */
export function remedyFor(error, { file, set, root, retry }) {
  if (error instanceof NeedsColumn && error.choices.length) return columnButtons(error, retry);
  if (error instanceof NeedsColumn || error instanceof NeedsCommand) return commandToRun(file, set, root);
  if (!(error instanceof OtherSet)) return [];
  return [make("p", {}, "Choose the set under “Questions” above. A private set needs its items.json and key.json.")];
}
