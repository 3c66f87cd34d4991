/** Filtering a list of questions or replies, and opening the one that the address names. */

import { find } from "./dom.js";

/**
 * @param {HTMLFormElement} form
 * @param {HTMLDetailsElement[]} entries
 */
function filter(form, entries) {
  const choices = [...form.querySelectorAll("select")].filter((select) => select.value);
  const words = find(form, "input", HTMLInputElement).value.toLowerCase().split(/\s+/);
  for (const entry of entries) {
    // The answer is not searched, or a search would give it away.
    const text = [...entry.querySelectorAll("summary, .reply")].map((part) => part.textContent).join(" ");
    const chosen = choices.every((select) => entry.dataset[select.name] === select.value);
    entry.hidden = !(chosen && words.every((word) => text.toLowerCase().includes(word)));
  }
  const shown = entries.filter((entry) => !entry.hidden).length;
  find(form, "[role=status]", HTMLElement).textContent = `Showing ${shown} of ${entries.length}`;
}

/** @param {HTMLElement} browser */
export function startBrowser(browser) {
  const form = find(browser, "form", HTMLFormElement);
  const entries = [...browser.querySelectorAll("details")];

  function openLinkedEntry() {
    const entry = entries.find((each) => `#${each.id}` === location.hash);
    if (entry?.hidden) form.reset();
    filter(form, entries);
    entry?.toggleAttribute("open", true);
    entry?.scrollIntoView({ block: "center" });
  }

  form.hidden = false;
  form.addEventListener("input", () => filter(form, entries));
  form.addEventListener("submit", (event) => event.preventDefault());
  addEventListener("hashchange", openLinkedEntry);
  openLinkedEntry();
}
