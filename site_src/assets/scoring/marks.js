/** Replies marked and counted, as `skyfacts score` does it. */

/** @typedef {import("./sets.js").QuestionSet} QuestionSet */
/** @typedef {import("../replies/matching.js").Reply} Reply */
/** @typedef {import("../../../generator/skyfacts/scoring/scorer.mjs").Row} Marked */
/** @typedef {import("../../../generator/skyfacts/scoring/scorer.mjs").Tally} Tally */
/** @typedef {keyof typeof import("./terms.js").STATUSES} Status */
/** @typedef {Marked & {status: Status, question: import("./sets.js").Question, reply?: Reply}} Row */
/** @typedef {ReturnType<typeof markAll>} Report */

const BODIES = ["Sun", "Moon", "Mercury", "Venus", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune", "Pluto", "Ascendant"];

/**
 * Whether nothing is left once reasoning is set aside.
 * @param {string} text
 * @param {QuestionSet} questions
 */
function isEmpty(text, { scorer }) {
  return !scorer.replyProper(text).trim();
}

/**
 * @param {Marked} row
 * @param {"strict" | "final"} reading
 */
export function answerBy(row, reading) {
  if (reading === "final") return row.finalValue;
  return row.reading === "strict" ? row.value : null;
}

/**
 * @param {Marked} row
 * @param {Reply | undefined} reply
 * @param {"strict" | "final"} reading
 * @param {QuestionSet} questions
 * @returns {Status}
 */
export function statusOf(row, reply, reading, questions) {
  if (row[reading]) return "right";
  if (reply && reply.ending !== "complete") return reply.ending;
  if (!reply || reply.text === null) return "missing";
  if (answerBy(row, reading) !== null && row.bar !== null) return "wrong";
  if (row.finalValue !== null) return "off-form";
  return isEmpty(reply.text, questions) ? "empty" : "no answer";
}

/**
 * The set's own scorer gives its score. Where that is scorer 1, the newest only adds the final answer beside it.
 * @param {QuestionSet} questions
 * @param {Map<string, Reply>} replies
 */
function scored({ items, key, scorer, first }, replies) {
  const given = [...replies];
  const endings = given.map(([id, { text, ending }]) => [id, { reply: text, cut_off: ending === "cut off" }]);
  const result = scorer.score(items, key, new Map(/** @type {[string, {reply: string | null}][]} */ (endings)));
  const own = first?.score(items, key, new Map(given.map(([id, { text }]) => [id, text]))).rows ?? [];
  return { ...result, rows: result.rows.map((row, place) => ({ ...row, ...own[place] })) };
}

/**
 * @param {Row[]} rows
 * @param {string[]} names
 * @param {(row: Row) => string} nameOf
 * @param {QuestionSet} questions
 * @returns {Record<string, Tally>}
 */
function tallies(rows, names, nameOf, { scorer }) {
  const groups = names.map((name) => ({ name, members: rows.filter((row) => nameOf(row) === name) }));
  return Object.fromEntries(groups.flatMap(({ name, members }) => (members.length ? [[name, scorer.tally(members)]] : [])));
}

/**
 * The body that a report files the question under.
 * @param {Row} row
 */
export function topicOf({ question: { entry } }) {
  return entry.facts.body ?? ("phase" in entry.facts ? "Moon" : "Ascendant");
}

/**
 * @param {Row} row
 * @param {QuestionSet} questions
 */
function tenseOf({ question: { entry } }, { items }) {
  return (entry.facts.date ?? entry.facts.instant ?? entry.facts.at).slice(0, 10) < items.reference ? "past" : "future";
}

/**
 * @param {Row[]} rows
 * @param {"strict" | "final"} reading
 */
function depends(rows, reading) {
  const said = rows.filter((row) => (reading === "final" ? row.finalValue : row.value) === "DEPENDS");
  const right = said.filter((row) => (reading === "final" ? row.final : row.lenient));
  return { said: said.length, right: right.length, inKey: rows.filter((row) => row.question.entry.answer === "DEPENDS").length };
}

/**
 * @param {QuestionSet} questions
 * @param {Map<string, Reply>} replies
 */
export function markAll(questions, replies) {
  const result = scored(questions, replies);
  /** @type {"strict" | "final"} */
  const reading = result.headline === "strict" ? "strict" : "final";
  /** @type {Row[]} */
  const rows = [...questions.byId.values()].map((question, place) => {
    const [row, reply] = [result.rows[place], replies.get(question.id)];
    return { ...row, question, reply, status: statusOf(row, reply, reading, questions) };
  });
  const byFamily = tallies(rows, Object.keys(result.families), (row) => row.family, questions);
  const families = Object.entries(result.families).map(([name, family]) => ({ name, ...family, ...byFamily[name] }));
  const unread = rows.flatMap(({ value, reply }) => (value || !reply || reply.ending === "refused" ? [] : (reply.text ?? [])));
  return {
    ...result,
    ...questions.scorer.tally(rows),
    reading,
    rows,
    families,
    bodies: tallies(rows, BODIES, topicOf, questions),
    tenses: tallies(rows, ["past", "future"], (row) => tenseOf(row, questions), questions),
    depends: depends(rows, reading),
    empty: unread.filter((text) => isEmpty(text, questions)).length,
  };
}
