/** A score as elements of the page. */

import { make } from "./dom.js";
import { improveTable } from "./tables.js";

/** @typedef {ReturnType<import("./scoring.js").Scorer["score"]>} Result */
/** @typedef {Record<string, {score: number, families: Record<string, number>}>} Baselines */
/**
 * @typedef {object} Scored
 * @property {Result} result
 * @property {{instructions: Record<string, string>, items: {answer: string, prompt: string}[]}} items
 * @property {{items: {accepted: string[]}[]}} key
 * @property {Map<string, string | null>} replies
 */

const Z = 1.959963984540054;
const MOST_SHOWN_CHARACTERS = 5000;

/** @param {number} fraction */
function percent(fraction) {
  return `${(100 * fraction).toFixed(1)}%`;
}

/**
 * A score with its 95% Wilson interval.
 * @param {number} correct
 * @param {number} count
 */
function withInterval(correct, count) {
  const half = Z * Math.sqrt((correct * (count - correct)) / count + Z ** 2 / 4);
  const ends = [-half, half].map((end) => Math.max(0, (100 * (correct + Z ** 2 / 2 + end)) / (count + Z ** 2)));
  return `${percent(correct / count)} (${ends.map((end) => end.toFixed(1)).join("–")})`;
}

/**
 * @param {Scored} scored
 * @param {string} name
 */
export function headline({ result }, name) {
  const { benchmark, strict, count } = result;
  return `${percent(strict.correct / count)} on ${benchmark.version}: ${strict.correct} of ${count} right in ${name}.`;
}

/**
 * @param {Result} result
 * @param {Baselines} baselines
 */
function scoreTable(result, baselines) {
  const headings = ["family", "strict (95% interval)", "lenient", ...Object.keys(baselines)];
  const rows = Object.entries({ ...result.families, all: result }).map(([family, tally]) => [
    family,
    withInterval(tally.strict.correct, tally.count),
    withInterval(tally.lenient.correct, tally.count),
    ...Object.values(baselines).map((each) => percent(each.families[family] ?? each.score)),
  ]);
  /** @type {(tag: string, cells: string[]) => HTMLElement} */
  const row = (tag, cells) => make("tr", {}, ...cells.map((cell) => make(tag, {}, cell)));
  const head = make("thead", {}, row("th", headings));
  const table = make("table", { class: "scores" }, head, make("tbody", {}, ...rows.map((cells) => row("td", cells))));
  const holder = make("div", {}, table);
  improveTable(table);
  return holder;
}

/**
 * @param {Scored} scored
 * @param {Result["rows"][number]} row
 * @param {number} place
 */
function miss({ items, key, replies }, row, place) {
  const item = items.items[place];
  const question = item?.prompt.replace(items.instructions[item.answer] ?? "", "") ?? "";
  const reply = replies.get(row.id);
  const outcome = typeof reply !== "string" ? "missing" : row.reading === "strict" ? "wrong" : "unparsed";
  const text = reply ?? "(no reply)";
  const shown = text.length > MOST_SHOWN_CHARACTERS ? `…${text.slice(-MOST_SHOWN_CHARACTERS)}` : text;
  const read = row.value ? ` Read as ${row.value} (${row.reading}).` : "";
  const label = [make("span", { class: "entry-id" }, row.id), " ", make("strong", { class: "fail" }, outcome), " "];
  return make(
    "details",
    { class: "entry" },
    make("summary", {}, ...label, question),
    make("p", {}, `Accepted: ${key.items[place]?.accepted.join(" or ")}.${read}`),
    make("div", { class: "reply" }, shown),
  );
}

/** @param {Result} result */
function warnings({ answered, count, unknown }) {
  const found = [
    answered < count ? `${count - answered} questions have no reply, and each scores zero.` : "",
    unknown.length ? `${unknown.length} ids are not in this version, such as ${unknown[0]?.slice(0, 60)}.` : "",
  ];
  return found.filter(Boolean).map((text) => make("p", { class: "caution" }, text));
}

/**
 * @param {Scored} scored
 * @param {Baselines} baselines
 */
export function report(scored, baselines) {
  const { result } = scored;
  const misses = result.rows.flatMap((row, place) => (row.strict ? [] : [miss(scored, row, place)]));
  const heading = make("h2", {}, `Misses: ${misses.length}`);
  return [...warnings(result), scoreTable(result, baselines), heading, make("div", { class: "entries" }, ...misses)];
}
