/** Answering a search for a question's id, such as si-017, with links to that question. */

import { find, make } from "./dom.js";

// An id as it may be typed: "si-017", "AS 7" or "v2 lo-001".
const ID = /^\W*(?:v(?:ersion)?\s*(?<version>\d+)[\W_]*)?(?<letters>[a-z]{2})[\p{Pd}\s]?(?<number>\d{1,3})\W*$/iu;

/** @type {Promise<Record<string, Record<string, string>>> | undefined} Each id's question, by version. */
let index;

/**
 * Find each version's question with an id. The index is fetched when someone first asks for one.
 * @param {string} id
 */
async function questionsWith(id) {
  index ??= fetch(new URL("questions.json", import.meta.url)).then((response) => response.json());
  return Object.entries((await index)[id] ?? {});
}

/**
 * Make a link to a question, in the theme's own markup so that its arrow keys work.
 * @param {string} id
 * @param {[string, string]} found The version and the question.
 */
function result(id, [version, question]) {
  const article = make(
    "article",
    { class: "md-search-result__article md-typeset" },
    make("h1", {}, `${id} in version ${version.slice(1)}`),
    question,
  );
  const href = new URL(`../questions/${version}/#${id}`, import.meta.url).href;
  const link = make("a", { class: "md-search-result__link", href, tabindex: "-1" }, article);
  return make("li", { class: "md-search-result__item" }, link);
}

/**
 * Make a link to each question that some typed text names.
 * @param {string} typed
 */
async function resultsFor(typed) {
  const named = ID.exec(typed)?.groups;
  if (!named) return [];
  const id = `${named.letters.toLowerCase()}-${named.number.padStart(3, "0")}`;
  const found = await questionsWith(id);
  const wanted = found.filter(([version]) => !named.version || version === `v${named.version}`);
  return wanted.map((each) => result(id, each));
}

/** @param {HTMLElement} search */
export function findQuestionsById(search) {
  const input = find(search, "input", HTMLInputElement);
  const list = make("ol", { class: "found-by-id", role: "presentation" });
  find(search, ".md-search-result", HTMLElement).prepend(list);

  async function update() {
    const typed = input.value;
    const results = await resultsFor(typed);
    if (input.value === typed) list.replaceChildren(...results);
  }

  /**
   * Go to the question when Enter follows an id. The theme would go to its own best result at once, even while the
   * ids are still on their way.
   * @param {KeyboardEvent} event
   */
  async function followOnEnter(event) {
    if (event.key !== "Enter" || event.target !== input || !ID.test(input.value)) return;
    event.preventDefault();
    event.stopPropagation();
    await update();
    list.querySelector("a")?.click();
  }

  addEventListener("keydown", followOnEnter, { capture: true });
  // A link to the page that is already open loads nothing, so the search would stay in the way.
  list.addEventListener("click", () => {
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
