/** What was read for each question, for the visitor to correct before anything is marked. It shows no key. */

import { make } from "../dom.js";
import { counted } from "../scoring/figures.js";

/** @typedef {import("./answers.js").Answer} Answer */

/**
 * @param {Answer} answer
 * @param {HTMLElement} field
 */
function entry({ question, text, value, doubt }, field) {
  const wording = make("span", {}, make("span", { class: "entry-id" }, question.id), question.question);
  const box = make("div", { class: "drop" }, make("label", {}, wording, field));
  if (doubt) box.append(make("p", { class: "caution" }, make("strong", {}, "Check this. "), doubt));
  if (text && text !== value) box.append(make("div", { class: "reply" }, text));
  return make("li", { class: doubt ? "doubtful" : "" }, box);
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
  const toCheck = doubtful ? `: ${counted(doubtful, "answer needs", "answers need")} a look` : "";
  return {
    headline: `3. Check what was read${toCheck}`,
    details: [make("p", {}, "Correct any that is not what the assistant meant. Leave it empty if the assistant gave no answer."), form],
  };
}
