/** What was read for each question, for the visitor to correct before anything is marked. It shows no key. */

import { make } from "../dom.js";
import { counted } from "../scoring/figures.js";
import { read } from "./reading.js";
import { formatOf } from "./sample.js";

/** @typedef {import("../scoring/sets.js").QuestionSet} QuestionSet */
/** @typedef {import("./answers.js").Answer} Answer */
/** @typedef {Record<string, string>} Corrections What the visitor typed in place of some answers, by id. */

/**
 * Say how the scorer will read a field's text.
 * @param {string} text
 * @param {Answer["question"]} question
 * @param {QuestionSet} questions
 */
function readingInWords(text, question, questions) {
  if (!text.trim()) return "Empty: it counts as no answer.";
  const { value } = read(text, question, questions);
  if (!value) return "No single answer can be read in this.";
  return `Read as ${value}. ${question.kind.grading.doubtAbout(value)}`.trim();
}

/**
 * Show some words of the paste, with a button that takes their answer if there is a choice to make.
 * @param {import("./answers.js").Passage} passage
 * @param {HTMLInputElement | null} field
 */
function passageShown({ text, value }, field) {
  const shown = make("div", { class: "passage" }, make("div", { class: "reply" }, text));
  if (!field || !value) return shown;
  const button = make("button", { type: "button", class: "md-button" }, `Use ${value}`);
  button.addEventListener("click", () => {
    field.value = value;
    field.dispatchEvent(new Event("input"));
  });
  shown.append(button);
  return shown;
}

/**
 * @param {Answer} answer
 * @param {HTMLInputElement} field
 * @param {QuestionSet} questions
 */
function entry({ question, value, doubt, passages }, field, questions) {
  const wording = make("span", {}, make("span", { class: "entry-id" }, question.id), question.question);
  const format = make("p", { class: "format", id: `format-${question.id}` }, `Give ${formatOf(question, questions)}`);
  const reading = make("p", { class: "reading", "aria-live": "polite", id: `reading-${question.id}` });
  field.setAttribute("aria-describedby", `${format.id} ${reading.id}`);
  const showReading = () => reading.replaceChildren(readingInWords(field.value, question, questions));
  field.addEventListener("input", showReading);
  showReading();

  const box = make("div", { class: "drop" }, make("label", {}, wording, field), reading, format);
  const hasChoice = passages.some((passage) => passage.value && passage.value !== value);
  if (doubt) box.append(make("p", { class: "caution" }, make("span", {}, make("strong", {}, "Check this. "), doubt)));
  const shown = doubt ? passages : passages.slice(-1);
  box.append(...shown.map((passage) => passageShown(passage, hasChoice ? field : null)));
  return make("li", { class: doubt ? "doubtful" : "" }, box);
}

/**
 * @param {import("./answers.js").Found} found
 * @param {Corrections} corrections Those made so far.
 * @param {QuestionSet} questions
 * @param {{keep: (corrections: Corrections) => void, mark: () => void}} actions `keep` is called at each change.
 */
export function review({ answers, notes, closing }, corrections, questions, { keep, mark }) {
  const corrected = { ...corrections };
  const fields = answers.map(({ question: { id }, value }) => {
    const attributes = { name: id, value: corrected[id] ?? value, spellcheck: "false", autocomplete: "off", enterkeyhint: "next" };
    return /** @type {HTMLInputElement} */ (make("input", attributes));
  });
  for (const [place, field] of fields.entries()) {
    field.addEventListener("input", () => {
      corrected[field.name] = field.value;
      keep(corrected);
    });
    // Enter stops at the last field. On the button, one press too many would show the key.
    field.addEventListener("keydown", (event) => {
      if (event.key === "Enter" && !event.isComposing) fields[place + 1]?.focus();
    });
  }
  const button = make("button", { type: "button", class: "md-button md-button--primary", name: "mark" }, "Mark these answers");
  button.addEventListener("click", mark);

  const list = make("ol", { class: "marks" }, ...answers.map((answer, place) => entry(answer, fields[place], questions)));
  // No rule finds every correction in words that name no id, so the visitor always sees the last of them.
  const closingShown = closing ? [make("p", {}, "After its last answer it says:"), make("div", { class: "reply" }, closing)] : [];
  const doubtful = answers.filter(({ doubt }) => doubt).length;
  const toCheck = doubtful ? `: ${counted(doubtful, "answer needs", "answers need")} a look` : "";
  return {
    headline: `3. Check what was read${toCheck}`,
    details: [
      ...notes.map((note) => make("p", { class: "caution" }, note)),
      make("p", {}, "Correct any that is not what the assistant meant. Leave it empty if the assistant gave no answer."),
      ...closingShown,
      make("div", { class: "review" }, list, make("div", { class: "drop" }, make("p", {}, button))),
    ],
  };
}
