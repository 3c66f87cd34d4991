/** The question on the home page. */

import { find } from "./dom.js";

/**
 * @param {Element} question
 * @param {string | null} choice Null clears the answer.
 */
function mark(question, choice) {
  const answer = question.getAttribute("data-answer");
  const verdict = choice === answer ? "Right." : `The answer is ${answer}.`;
  find(question, ".verdict", HTMLElement).textContent = choice ? verdict : "";
  find(question, ".why", HTMLElement).hidden = !choice;
}

/** @param {HTMLElement} card */
export function startTrying(card) {
  const questions = [...card.querySelectorAll(".try-question")];
  questions.forEach((question, index) => {
    for (const button of question.querySelectorAll(".choices button")) {
      button.addEventListener("click", () => mark(question, button.getAttribute("value")));
    }
    find(question, ".another", HTMLElement).addEventListener("click", () => {
      const next = questions[(index + 1) % questions.length] ?? question;
      mark(question, null);
      question.toggleAttribute("hidden", true);
      next.toggleAttribute("hidden", false);
      find(next, ".choices button", HTMLElement).focus();
    });
  });
}
