/** What was read for each question, for the visitor to correct before anything is marked. It shows no key. */

import { make } from "../dom.js";
import { counted } from "../scoring/figures.js";

/** @typedef {import("./answers.js").Answer} Answer */

/**
 * @param {Answer} answer
 * @param {HTMLElement} field
 */
function entry({ question, text, value, doubt }, field) {
  const said = text && text !== value ? [make("div", { class: "reply" }, text)] : [];
  const flag = doubt ? [make("p", { class: "caution" }, make("strong", {}, "Check this. "), doubt)] : [];
  const asked = make("label", {}, make("span", {}, make("span", { class: "entry-id" }, question.id), question.question), field);
  return make("li", { class: doubt ? "doubtful" : "" }, make("div", { class: "drop" }, asked, ...flag, ...said));
}

/**
 * @param {Answer[]} answers
 * @param {(values: string[]) => void} mark Is given the answers as the visitor left them.
 */
export function review(answers, mark) {
  const fields = answers.map(({ question, value }) => make("input", { name: question.id, value, spellcheck: "false" }));
  const button = make("button", { class: "md-button md-button--primary", name: "mark" }, "Mark these answers");
  const list = make("ol", { class: "marks" }, ...answers.map((answer, place) => entry(answer, fields[place])));
  const form = make("form", { class: "review", autocomplete: "off" }, list, make("div", { class: "drop" }, make("p", {}, button)));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    mark(fields.map((field) => /** @type {HTMLInputElement} */ (field).value.trim()));
  });
  const doubtful = answers.filter(({ doubt }) => doubt).length;
  return {
    headline: `3. Check what was read${doubtful ? `: ${counted(doubtful, "answer needs", "answers need")} a look` : ""}`,
    details: [make("p", {}, "Correct any that is not what the assistant meant. Leave it empty if the assistant gave no answer."), form],
  };
}
