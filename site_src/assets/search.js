/**
 * Answering the searches that the theme's own cannot. It reads a question's id, such as si-017, as two words, and the
 * dashes of an option, such as --html, as an order to leave the word out.
 */

import { find, make } from "./dom.js";

/** @typedef {{location: string, title: string, text: string}} Section A part of a page, in the theme's index. */

// An id as it may be typed: "si-017", "AS 7" or "v2 lo-001". "DE440" and "UT1" have that shape too.
const ID = /^\W*(?:v(?:ersion)?\s*(?<version>\d+)[\W_]*)?(?<letters>[a-z]{2})[\p{Pd}\s]?(?<number>\d{1,3})\W*$/iu;
const ID_IN_FULL = /[a-z]{2}-\d{3}/i;
// A phone's keyboard turns two hyphens into one long dash.
const OPTION = /(?<![\w-])(?<dashes>--?|[–—])(?<name>[a-z][a-z0-9-]*)/gi;
const EXCERPT_LENGTH = 160;
const SITE = new URL("../", import.meta.url);

/** @type {Map<string, Promise<unknown>>} */
const indexes = new Map();

/**
 * Fetch an index when someone first needs it. A failure is not kept, so the next search tries again.
 * @param {string} path
 */
async function load(path) {
  if (!indexes.has(path)) indexes.set(path, fetch(new URL(path, SITE)).then((response) => response.json()));
  try {
    return await indexes.get(path);
  } catch (error) {
    indexes.delete(path);
    throw error;
  }
}

/**
 * Make a link in the theme's own markup, so that its arrow keys work.
 * @param {string} path
 * @param {string} title
 * @param {string} text
 */
function result(path, title, text) {
  const article = make("article", { class: "md-search-result__article md-typeset" }, make("h1", {}, title), text);
  const href = new URL(path, SITE).href;
  const link = make("a", { class: "md-search-result__link", href, tabindex: "-1" }, article);
  return make("li", { class: "md-search-result__item" }, link);
}

/** @param {string} text */
function message(text) {
  return make("li", { class: "md-search-result__meta", role: "status" }, text);
}

/**
 * Link to each question that some typed text names. Text that only looks like an id gets nothing.
 * @param {string} typed
 */
async function questionsNamed(typed) {
  const named = ID.exec(typed)?.groups;
  if (!named) return [];
  const index = /** @type {Record<string, Record<string, string>>} */ (await load("assets/questions.json"));
  const prefix = `${named.letters.toLowerCase()}-`;
  const isId = ID_IN_FULL.test(typed) || Object.keys(index).some((id) => id.startsWith(prefix));
  if (!isId) return [];
  const id = prefix + named.number.padStart(3, "0");
  const found = Object.entries(index[id] ?? {}).filter(([version]) => !named.version || version === `v${named.version}`);
  if (!found.length) return [message(`No question ${named.version ? `of version ${named.version} ` : ""}has the id ${id}.`)];
  return found.map(([version, question]) =>
    result(`questions/${version}/#${id}`, `${id} in version ${version.slice(1)}`, question),
  );
}

/** @param {string} html */
function plainText(html) {
  return new DOMParser().parseFromString(html, "text/html").body.textContent;
}

/**
 * List the options that a text names.
 * @param {string} text
 */
function optionsIn(text) {
  return [...text.matchAll(OPTION)].map(([, dashes, name]) => (dashes === "-" ? "-" : "--") + name.toLowerCase());
}

/**
 * Link to a section, with its page's name and the words around an option.
 * @param {Section} section
 * @param {string} option
 * @param {Section[]} sections
 */
function sectionResult({ location, title, text }, option, sections) {
  const page = sections.find((each) => each.location === location.split("#")[0]);
  const titles = new Set([page?.title ?? title, title]);
  const words = plainText(text);
  const start = Math.max(0, words.indexOf(option) - EXCERPT_LENGTH / 4);
  return result(location, plainText([...titles].join(": ")), `…${words.slice(start, start + EXCERPT_LENGTH)}…`);
}

/**
 * Link to the sections that name every typed option. Those with more of the other typed words come first, and then
 * those that name the options most often.
 * @param {string} typed
 */
async function sectionsWithOptions(typed) {
  const wanted = optionsIn(typed);
  if (!wanted.length) return [];
  const { docs } = /** @type {{docs: Section[]}} */ (await load("search/search_index.json"));
  const otherWords = typed.replace(OPTION, "").toLowerCase().match(/\w+/g) ?? [];
  const sections = docs.map((section) => {
    const text = `${section.title} ${section.text}`.toLowerCase();
    return { section, options: optionsIn(text), words: otherWords.filter((word) => text.includes(word)).length };
  });
  const known = new Set(sections.flatMap(({ options }) => options));
  /**
   * An option that no page has whole may be half typed.
   * @param {string} option
   * @param {string[]} options
   */
  const mentions = (option, options) =>
    options.filter((each) => (known.has(option) ? each === option : each.startsWith(option))).length;
  const found = sections.filter(({ options }) => wanted.every((option) => mentions(option, options)));
  if (!found.length) return [message(`No page names ${wanted.join(" with ")}.`)];
  found.sort((a, b) => b.words - a.words || mentions(wanted[0], b.options) - mentions(wanted[0], a.options));
  return found.map(({ section }) => sectionResult(section, wanted[0], docs));
}

/**
 * Make our results for some typed text. With none, the theme's are shown.
 * @param {string} typed
 */
async function resultsFor(typed) {
  try {
    return ID.test(typed) ? await questionsNamed(typed) : await sectionsWithOptions(typed);
  } catch {
    const mayBeAWord = ID.test(typed) && !ID_IN_FULL.test(typed);
    return mayBeAWord ? [] : [message("The index could not be loaded. Press Enter to try again.")];
  }
}

/** @param {HTMLElement} search */
export function extendSearch(search) {
  const input = find(search, "input", HTMLInputElement);
  const list = make("ol", { class: "found-exactly", role: "presentation" });
  find(search, ".md-search-result", HTMLElement).prepend(list);

  async function update() {
    const typed = input.value;
    const results = await resultsFor(typed);
    if (input.value === typed) list.replaceChildren(...results);
  }

  /**
   * Hold Enter back until our results have come, since the theme would go to its own best result at once. If we have
   * none, the theme gets the key after all.
   * @param {KeyboardEvent} event
   */
  async function followOnEnter(event) {
    if (event.key !== "Enter" || event.target !== input || !event.isTrusted) return;
    event.preventDefault();
    event.stopPropagation();
    await update();
    if (list.hasChildNodes()) list.querySelector("a")?.click();
    else input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
  }

  addEventListener("keydown", followOnEnter, { capture: true });
  // A link to the page that is already open loads nothing, so the search would stay in the way.
  list.addEventListener("click", (event) => {
    if (!(event.target instanceof Element && event.target.closest("a"))) return;
    const toggle = find(document, "#__search", HTMLInputElement);
    if (toggle.checked) toggle.click();
    input.blur();
  });
  input.addEventListener("input", update);
  // The theme fills the box from ?q= and then focuses it, with no input event.
  input.addEventListener("focus", update);
  search.addEventListener("reset", () => list.replaceChildren());
  update();
}
