/** Scoring a reply file in the page, with a version's own frozen scorer, and scorer 2 for the final answer. */

import { find } from "./dom.js";
import { headline, report } from "./scoring-report.js";

/** @typedef {typeof import("../../generator/skyfacts/scoring/s2/scorer.mjs")} Scorer */
/** @typedef {import("./scoring-report.js").Scored} Scored */
/** @typedef {Record<string, import("./scoring-report.js").Baselines>} BaselinesByVersion */

const MOST_MEGABYTES = 100;

/** @param {string} address */
async function download(address) {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`Cannot load ${address}: HTTP ${response.status}`);
  return response;
}

/**
 * @param {string} root
 * @param {string} version
 * @param {Uint8Array} bytes
 * @param {string} name
 * @returns {Promise<Scored>}
 */
async function scoreOn(root, version, bytes, name) {
  /** @type {Scorer[]} */
  const [own, scorer] = await Promise.all([version, 2].map((name) => import(`./scorer-${name}.js`)));
  const text = scorer.decode(bytes, name);
  const replies = scorer.parseReplies(text, name);
  if (/(?<!\\)"set": ?"private-/.test(text)) {
    throw new Error(`${name} holds replies to a private set. Use the scorer in that set's folder.`);
  }
  /** @param {string} file */
  const load = async (file) => (await download(`${root}downloads/${version}/${file}`)).json();
  const [items, key] = await Promise.all([load("items.json"), load("key.json")]);
  const result = { ...scorer.score(items, key, replies) };
  const { strict, lenient } = own.score(items, key, own.parseReplies(text, name));
  return { result: { ...result, strict, lenient }, items, key, replies };
}

/**
 * Published versions share no ids, so the file itself says which one it answers.
 * @param {string} root
 * @param {string[]} versions
 * @param {Blob} file
 * @param {string} name
 */
async function scoreFile(root, versions, file, name) {
  if (file.size > MOST_MEGABYTES * 1e6) {
    throw new Error(`${name} is over this page's limit of ${MOST_MEGABYTES} MB. Use the command.`);
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  const scored = await Promise.all(versions.map((version) => scoreOn(root, version, bytes, name)));
  const [best] = scored.sort((a, b) => b.result.answered - a.result.answered);
  if (!best?.result.answered) throw new Error(`${name}: no reply to any question of ${versions.join(" or ")}`);
  return best;
}

/**
 * @param {HTMLElement} page
 * @returns {(name: string, file: Blob | Promise<Blob>) => Promise<void>}
 */
function presenter(page) {
  /** @type {BaselinesByVersion} */
  const baselines = JSON.parse(page.dataset.baselines ?? "{}");
  const [problem, status, output] = [".problem", ".headline", ".report"].map((s) => find(page, s, HTMLElement));
  let latest = 0;
  return async (name, file) => {
    const turn = ++latest;
    for (const part of [problem, status, output]) part?.replaceChildren();
    try {
      const scored = await scoreFile(page.dataset.root ?? "", Object.keys(baselines), await file, name);
      if (turn !== latest) return;
      status?.append(headline(scored, name));
      output?.append(...report(scored, baselines[scored.result.benchmark.version] ?? {}));
    } catch (error) {
      if (turn === latest) problem?.append(error instanceof Error ? error.message : String(error));
    }
  };
}

/** @param {HTMLElement} page */
export function startScoring(page) {
  const present = presenter(page);
  const picker = find(page, "input", HTMLInputElement);
  /** @param {FileList | null | undefined} files */
  const presentFirst = (files) => files?.[0] && present(files[0].name, files[0]);

  picker.addEventListener("change", async () => {
    await presentFirst(picker.files);
    picker.value = ""; // so that choosing the same file again, once mended, is a change
  });
  // Anywhere on the page: a file dropped beside the box would otherwise replace the page.
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    if (presentFirst(event.dataTransfer?.files)) event.preventDefault();
  });
  find(page, "[name=pasted]", HTMLElement).addEventListener("click", () => {
    present("pasted text", new Blob([find(page, "textarea", HTMLTextAreaElement).value]));
  });
  const sample = page.querySelector("[name=sample]");
  sample?.addEventListener("click", () => {
    const response = download(`${page.dataset.root}${sample.getAttribute("value")}`);
    present("the sample run", response.then((found) => found.blob()));
  });
}
