/** Filtering a list of questions or replies, and opening the one that the address names. */

import { find } from "./dom.js";

/** Letters that have no accent to drop, and the minus sign, as a plain keyboard types them. */
const PLAIN = new Map(Object.entries({ ø: "o", ł: "l", đ: "d", ı: "i", ß: "ss", "−": "-", "’": "'" }));

/** @param {string} text */
function folded(text) {
  const bare = text.toLowerCase().normalize("NFD").replace(/\p{M}/gu, "");
  return bare.replace(/\P{ASCII}/gu, (letter) => PLAIN.get(letter) ?? letter);
}

/**
 * The text of an entry that a search looks through. Its answer is left out, or a search would give it away.
 * @param {HTMLElement} entry
 */
function searchedText(entry) {
  const parts = [...entry.querySelectorAll("summary, .reply")].map((part) => part.textContent);
  return folded([...parts, entry.dataset.family].join(" "));
}

/**
 * Choose how to look for a typed word: whole if any entry has it whole, so that "moon" does not find "moons".
 * Failing that it may be half typed, or in a script that has no spaces.
 * @param {string} word
 * @param {string[]} texts
 */
function patternFor(word, texts) {
  const literal = folded(word).replace(/[$()*+.?[\\\]^{|}]/g, "\\$&");
  const whole = new RegExp(`(?<![a-z0-9])${literal}(?![a-z0-9])`);
  const beginning = new RegExp(`(?<![a-z0-9])${literal}`);
  return [whole, beginning].find((pattern) => texts.some((text) => pattern.test(text))) ?? new RegExp(literal);
}

/**
 * @param {HTMLElement} entry Its data holds a value for each choice, or several with "|" between them.
 * @param {[string, string]} filter
 */
function passes(entry, [name, value]) {
  if (name === "from") return Number(entry.dataset.year) >= Number(value);
  if (name === "to") return Number(entry.dataset.year) <= Number(value);
  return entry.dataset[name]?.split("|").includes(value) ?? false;
}

/** @param {HTMLFormElement} form */
function controls(form) {
  return [...form.querySelectorAll("select"), ...form.querySelectorAll("input")];
}

/**
 * @param {HTMLFormElement} form
 * @returns {[string, string][]} The name and value of each filter that is set.
 */
function chosen(form) {
  const set = controls(form).filter((control) => control.value);
  return set.map((control) => [control.name, control.value]);
}

/**
 * @param {HTMLFormElement} form
 * @param {URLSearchParams} query
 */
function choose(form, query) {
  for (const control of controls(form)) {
    const value = query.get(control.name) ?? "";
    control.value = value;
    if (control.value === value) continue;
    // A range may end on a year that no question has. Any other choice that is not offered means all.
    const isYear = ["from", "to"].includes(control.name) && /^\d{4}$/.test(value);
    if (isYear) control.append(new Option(value));
    control.value = value;
    // A list that is given a value which it lacks shows no choice at all.
    if (!control.value) control.value = "";
  }
}

/**
 * Put the filters in the address. It is replaced, so that Back leaves the page and does not undo one keystroke.
 * @param {HTMLFormElement} form
 * @param {string} hash
 */
function remember(form, hash) {
  const address = new URL(location.href);
  address.search = new URLSearchParams(chosen(form)).toString();
  address.hash = hash;
  history.replaceState(history.state, "", address);
}

/**
 * Scroll as soon as the page can. On a narrow screen the theme locks it while the search is open, and then puts it
 * back where it was.
 * @param {() => void} scroll
 */
function whenScrollable(scroll) {
  if (!document.body.hasAttribute("data-md-scrolllock")) return scroll();
  const observer = new MutationObserver(() => {
    observer.disconnect();
    scroll();
  });
  observer.observe(document.body, { attributeFilter: ["data-md-scrolllock"] });
}

/** @param {HTMLElement} browser */
export function startBrowser(browser) {
  const form = find(browser, "form", HTMLFormElement);
  const clear = find(form, "button", HTMLButtonElement);
  const search = find(form, "[name=search]", HTMLInputElement);
  const entries = [.../** @type {NodeListOf<HTMLDetailsElement>} */ (browser.querySelectorAll("details.entry"))];
  const texts = new Map(entries.map((entry) => [entry, searchedText(entry)]));

  function filter() {
    const filters = chosen(form);
    const choices = filters.filter(([name]) => name !== "search");
    const words = search.value.match(/\S+/g) ?? [];
    const patterns = words.map((word) => patternFor(word, [...texts.values()]));
    for (const [entry, text] of texts) {
      const isFound = patterns.every((pattern) => pattern.test(text));
      entry.hidden = !(isFound && choices.every((choice) => passes(entry, choice)));
    }
    const shown = entries.filter((entry) => !entry.hidden).length;
    find(form, "[role=status]", HTMLElement).textContent = `Showing ${shown} of ${entries.length}`;
    clear.hidden = filters.length === 0;
  }

  /** @param {string} hash */
  function showAll(hash) {
    form.reset();
    filter();
    remember(form, hash);
  }

  function followAddress() {
    choose(form, new URLSearchParams(location.search));
    filter();
    const entry = entries.find((each) => `#${each.id}` === location.hash);
    if (!entry) return;
    if (entry.hidden) showAll(location.hash);
    entry.toggleAttribute("open", true);
    whenScrollable(() => entry.scrollIntoView({ block: "center" }));
  }

  /**
   * Keep the entry that was opened last in the address, so that it can be shared.
   * @param {HTMLDetailsElement} entry
   */
  function noteToggle(entry) {
    if (entry.open) remember(form, entry.id);
    else if (location.hash === `#${entry.id}`) remember(form, "");
  }

  form.hidden = false;
  form.addEventListener("input", () => {
    filter();
    remember(form, "");
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  clear.addEventListener("click", () => {
    showAll("");
    controls(form)[0]?.focus();
  });
  for (const entry of entries) entry.addEventListener("toggle", () => noteToggle(entry));
  addEventListener("popstate", followAddress);
  followAddress();
}
