/** The page that scores a file of replies. */

import { find } from "./dom.js";
import { decode } from "./replies/decoding.js";
import { readReplies } from "./replies/reading.js";
import { NeedsCommand } from "./replies/refusals.js";
import { markAll } from "./scoring/marks.js";
import { messageOf, outletIn } from "./scoring/outlet.js";
import { remedyFor } from "./scoring/remedies.js";
import { fileReport } from "./scoring/report.js";
import { download, likeliestVersion, privateSet, publishedSet, siteOf } from "./scoring/sets.js";

/** @typedef {import("./scoring/remedies.js").Columns} Columns */
/**
 * Replies as they were given. `name` is for messages, and `file` for a command.
 * @typedef {{name: string, file: string, load: () => Promise<Blob>}} Source
 */

const MOST_MEGABYTES = 100;
const PRIVATE = "private";

/** @param {Source} source */
async function textOf({ name, load }) {
  const blob = await load();
  if (blob.size > MOST_MEGABYTES * 1e6) throw new NeedsCommand(`${name} is over this page's limit of ${MOST_MEGABYTES} MB.`);
  return decode(new Uint8Array(await blob.arrayBuffer()), name);
}

class ScoringPage {
  /** @type {Source | null} */
  source = null;

  /** @param {HTMLElement} page */
  constructor(page) {
    this.site = siteOf(page);
    this.outlet = outletIn(page);
    this.set = find(page, "[name=set]", HTMLSelectElement);
    this.setFiles = find(page, ".set-files", HTMLElement);
    this.items = find(page, "[name=items]", HTMLInputElement);
    this.key = find(page, "[name=key]", HTMLInputElement);
  }

  chosenPrivateSet() {
    return privateSet(this.items.files?.[0], this.key.files?.[0]);
  }

  /**
   * Make the report of a file, or else the reason for none, with what can be done about it.
   * @param {Source} source
   * @param {Columns} columns
   */
  async attempt(source, columns) {
    const isPrivate = this.set.value === PRIVATE;
    const wasChosen = Boolean(this.set.value);
    let set = isPrivate ? "FOLDER" : this.set.value || undefined;
    try {
      const text = await textOf(source);
      set ??= likeliestVersion(this.site, text);
      const questions = await (isPrivate ? this.chosenPrivateSet() : publishedSet(this.site, set));
      const replies = readReplies(text, source.name, { questions, ...columns });
      const report = markAll(questions, replies.byId);
      const name = columns.replyColumn ? `the column “${columns.replyColumn}” of ${source.name}` : source.name;
      return fileReport(report, questions, replies, name, wasChosen);
    } catch (error) {
      /** @param {Columns} chosen */
      const retry = (chosen) => this.score(source, { ...columns, ...chosen });
      return { problem: messageOf(error), details: remedyFor(error, { file: source.file, set, root: this.site.root, retry }) };
    }
  }

  /**
   * @param {Source} source
   * @param {Columns} columns
   */
  score(source, columns = {}) {
    this.source = source;
    return this.outlet.show(() => this.attempt(source, columns));
  }

  /** Score the file again or clear the report, since a score must never stay beside the choice of another set. */
  setChanged() {
    const isPrivate = this.set.value === PRIVATE;
    this.setFiles.hidden = !isPrivate;
    const isReady = !isPrivate || (this.items.files?.length && this.key.files?.length);
    if (this.source && isReady) this.score(this.source);
    else this.outlet.clear();
  }

  /**
   * Score the files that were chosen or dropped. A private set's two files are known by their names when they come
   * together, with or without the replies.
   * @param {File[]} files
   */
  take(files) {
    const items = files.find((file) => file.name === "items.json");
    const key = files.find((file) => file.name === "key.json");
    const others = items && key ? files.filter((file) => file !== items && file !== key) : files;
    if (others.length > 1) {
      this.outlet.show(async () => ({ problem: "Give one file of replies at a time." }));
      return;
    }
    if (items && key) {
      this.items.files = listOf(items);
      this.key.files = listOf(key);
      this.set.value = PRIVATE;
    }
    const [file] = others;
    if (file) this.source = { name: file.name, file: file.name, load: async () => file };
    this.setFiles.hidden = this.set.value !== PRIVATE;
    if (this.source) this.score(this.source);
  }
}

/** @param {File} file */
function listOf(file) {
  const transfer = new DataTransfer();
  transfer.items.add(file);
  return transfer.files;
}

/**
 * @param {HTMLElement} page
 * @param {ScoringPage} scoring
 */
function listenForFiles(page, scoring) {
  const picker = find(page, "[name=replies]", HTMLInputElement);
  const takePicked = () => {
    if (picker.files?.length) scoring.take([...picker.files]);
    picker.value = ""; // so that choosing the same file again, once mended, is a change
  };
  picker.addEventListener("change", takePicked);
  takePicked(); // on a slow connection, a file may have been chosen before this ran
  // Anywhere on the page: a file dropped beside the box would otherwise replace the page.
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (!event.dataTransfer?.files.length || event.target === scoring.items || event.target === scoring.key) return;
    event.preventDefault();
    scoring.take([...event.dataTransfer.files]);
  });
}

/** @param {HTMLElement} page */
function startScoring(page) {
  const scoring = new ScoringPage(page);
  for (const input of [scoring.set, scoring.items, scoring.key]) input.addEventListener("change", () => scoring.setChanged());
  // A browser may have restored the choice from before a reload.
  scoring.setChanged();
  listenForFiles(page, scoring);
  find(page, "[name=pasted]", HTMLElement).addEventListener("click", () => {
    const blob = new Blob([find(page, "textarea", HTMLTextAreaElement).value]);
    scoring.score({ name: "pasted text", file: "replies.txt", load: async () => blob });
  });
  const sample = page.querySelector("[name=sample]");
  sample?.addEventListener("click", () => {
    const load = async () => (await download(`${scoring.site.root}${sample.getAttribute("value")}`)).blob();
    scoring.source = { name: "the sample run", file: "replies.jsonl", load };
    scoring.set.value = "";
    scoring.setChanged();
  });
}

startScoring(find(document, ".scoring", HTMLElement));
