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
 * @property {ReturnType<import("./scoring.js").Scorer["parseReplies"]>} replies
 */

const Z = 1.959963984540054;
const MOST_SHOWN_CHARACTERS = 5000;
const EXAMPLE_CHARACTERS = 70;
const NOTABLE_GAP = 5;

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
  const { correct } = result[result.headline];
  const where = `${result.headline} on ${result.benchmark.version}`;
  return `${percent(correct / result.count)} ${where}: ${correct} of ${result.count} right in ${name}.`;
}

/**
 * @param {Result} result
 * @param {Baselines} baselines
 */
function scoreTable(result, baselines) {
  const headings = ["family", "strict (95% interval)", "lenient", "final", ...Object.keys(baselines)];
  const rows = Object.entries({ ...result.families, all: result }).map(([family, tally]) => [
    family,
    withInterval(tally.strict.correct, tally.count),
    withInterval(tally.lenient.correct, tally.count),
    withInterval(tally.final.correct, tally.count),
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
 * @param {string} id
 */
function replyTo({ replies }, id) {
  const given = replies.get(id) ?? null;
  return given === null || typeof given === "string" ? { reply: given, cut_off: false } : given;
}

/**
 * Why a question was missed, in the command's words.
 * @param {Scored} scored
 * @param {Result["rows"][number]} row
 */
function status(scored, row) {
  const { reply, cut_off } = replyTo(scored, row.id);
  if (cut_off) return "cut off";
  if (reply === null) return "missing";
  if (scored.result.headline === "final" ? row.finalValue : row.reading === "strict") return "wrong";
  return row.finalValue ? "off-form" : reply.trim() ? "no answer" : "empty";
}

/**
 * @param {Scored} scored
 * @param {Result["rows"][number]} row
 * @param {number} place
 */
function miss(scored, row, place) {
  const { items, key } = scored;
  const item = items.items[place];
  const question = item?.prompt.replace(items.instructions[item.answer] ?? "", "") ?? "";
  const outcome = status(scored, row);
  const text = replyTo(scored, row.id).reply ?? "(no reply)";
  const shown = text.length > MOST_SHOWN_CHARACTERS ? `…${text.slice(-MOST_SHOWN_CHARACTERS)}` : text;
  const read = row.finalValue ? ` Final answer: ${row.finalValue}.` : "";
  const label = [make("span", { class: "entry-id" }, row.id), " ", make("strong", { class: "fail" }, outcome), " "];
  return make(
    "details",
    { class: "entry" },
    make("summary", {}, ...label, question),
    make("p", {}, `Accepted: ${key.items[place]?.accepted.join(" or ")}.${read}`),
    make("div", { class: "reply" }, shown),
  );
}

/** @param {Scored} scored */
function formGap(scored) {
  const { strict, final, count, rows } = scored.result;
  const points = (100 * (final.correct - strict.correct)) / count;
  const example = rows.find((row) => row.final !== row.strict && row.final === points > 0);
  if (Math.abs(points) <= NOTABLE_GAP || !example) return "";
  const ending = replyTo(scored, example.id).reply?.trim().slice(-EXAMPLE_CHARACTERS);
  const gap = `The ${Math.abs(points).toFixed(1)} points between the strict and the final score are the form of the replies.`;
  return `${gap} For example, ${example.id} ends “${ending}”`;
}

/** @param {Scored} scored */
function warnings(scored) {
  const { answered, count, unknown, rows } = scored.result;
  const empty = rows.filter((row) => replyTo(scored, row.id).reply?.trim() === "").length;
  const found = [
    formGap(scored),
    empty ? `${empty} replies are empty. Usually the token limit went on reasoning, so raise it.` : "",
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
  const misses = result.rows.flatMap((row, place) => (row[result.headline] ? [] : [miss(scored, row, place)]));
  const heading = make("h2", {}, `Misses: ${misses.length}`);
  return [...warnings(scored), scoreTable(result, baselines), heading, make("div", { class: "entries" }, ...misses)];
}
