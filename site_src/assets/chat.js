/** The page that makes one message of a few questions, and marks an assistant's answer to it. */

import { answersIn } from "./chat/answers.js";
import { progressAt, saveProgress } from "./chat/progress.js";
import { sampleReport } from "./chat/report.js";
import { review } from "./chat/review.js";
import { drawSample, messageFor } from "./chat/sample.js";
import { find } from "./dom.js";
import { outletIn } from "./scoring/outlet.js";
import { publishedSet, siteOf } from "./scoring/sets.js";

const DRAWS = 1_000_000;
const ADDRESS = /^#(?<set>v\d+)-(?<size>\d+)-(?<draw>\d{1,9})$/;

function newDraw() {
  return Math.floor(Math.random() * DRAWS);
}

/**
 * @param {HTMLSelectElement} select
 * @param {string} value
 */
function chooseIfOffered(select, value) {
  if ([...select.options].some((option) => option.value === value)) select.value = value;
}

class ChatPage {
  draw = newDraw();

  /** @param {HTMLElement} page */
  constructor(page) {
    this.site = siteOf(page);
    this.outlet = outletIn(page);
    this.set = find(page, "[name=set]", HTMLSelectElement);
    this.size = find(page, "[name=size]", HTMLSelectElement);
    this.message = find(page, "[name=message]", HTMLTextAreaElement);
    this.answer = find(page, "[name=answer]", HTMLTextAreaElement);
    this.copied = find(page, ".copied", HTMLElement);
  }

  /** The address that names these questions, which a phone needs if it reloads the page during the chat. */
  address() {
    return `#${this.set.value}-${this.size.value}-${this.draw}`;
  }

  /**
   * Choose the questions that the address names.
   * @returns {boolean} Whether it names questions, and not a heading.
   */
  readAddress() {
    const named = ADDRESS.exec(location.hash)?.groups;
    if (!named) return false;
    chooseIfOffered(this.set, named.set);
    chooseIfOffered(this.size, named.size);
    this.draw = Number(named.draw);
    return true;
  }

  async asked() {
    // The visitor may choose others while the set is on its way.
    const size = Number(this.size.value);
    const draw = this.draw;
    const questions = await publishedSet(this.site, this.set.value);
    return { questions, sample: drawSample(questions, size, draw) };
  }

  /** Ask the questions now chosen as a new entry in the history, so that Back returns to the last ones. */
  askOthers() {
    history.pushState(null, "", this.address());
    this.ask();
  }

  async ask() {
    const address = this.address();
    this.outlet.clear();
    this.message.value = "";
    this.copied.textContent = "";
    this.answer.value = progressAt(address).paste;
    try {
      const { questions, sample } = await this.asked();
      if (address !== this.address()) return;
      this.message.value = messageFor(sample, questions);
      this.showStep();
    } catch (error) {
      this.outlet.show(() => Promise.reject(error));
    }
  }

  async copy() {
    try {
      await navigator.clipboard.writeText(this.message.value);
      this.copied.textContent = "Copied. Paste it into a new chat.";
    } catch {
      // There is no clipboard over plain HTTP, and a browser may withhold it.
      this.message.select();
      this.copied.textContent = "The message is selected: copy it yourself.";
    }
  }

  /** Keep a new paste. The corrections were to the old one, so they go. */
  keepPaste() {
    saveProgress(this.address(), { paste: this.answer.value, corrections: {}, step: "paste" });
    this.outlet.clear();
  }

  /** @param {import("./chat/progress.js").Progress["step"]} step */
  goTo(step) {
    saveProgress(this.address(), { step });
    this.showStep();
  }

  /** Show the review or the report, if the visitor has come so far with these questions. */
  showStep() {
    const address = this.address();
    const { paste, corrections, step } = progressAt(address);
    if (step === "paste") return;
    this.outlet.show(async () => {
      const { questions, sample } = await this.asked();
      const found = answersIn(paste, sample, questions);
      if (step === "report") return sampleReport(found.answers, corrections, questions, () => this.goTo("review"));
      return review(found, corrections, questions, {
        keep: (corrected) => saveProgress(address, { corrections: corrected }),
        mark: () => this.goTo("report"),
      });
    });
  }
}

/** @param {HTMLElement} page */
function startChat(page) {
  const chat = new ChatPage(page);
  for (const select of [chat.set, chat.size]) select.addEventListener("change", () => chat.askOthers());
  chat.answer.addEventListener("input", () => chat.keepPaste());
  find(page, "[name=copy]", HTMLElement).addEventListener("click", () => chat.copy());
  find(page, "[name=read]", HTMLElement).addEventListener("click", () => chat.goTo("review"));
  find(page, "[name=redraw]", HTMLElement).addEventListener("click", () => {
    chat.draw = newDraw();
    chat.askOthers();
  });
  addEventListener("hashchange", () => {
    if (chat.readAddress()) chat.ask();
  });
  if (!chat.readAddress()) history.replaceState(null, "", chat.address());
  chat.ask();
}

startChat(find(document, ".chat", HTMLElement));
