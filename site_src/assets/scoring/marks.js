/** Replies marked and counted, as `skyfacts score` does it. */

/** @typedef {import("./sets.js").QuestionSet} QuestionSet */
/** @typedef {import("../replies/matching.js").Reply} Reply */
/** @typedef {import("../../../generator/skyfacts/scorer/marking.mjs").Row} Marked */
/** @typedef {keyof typeof import("./terms.js").STATUSES} Status */
/** @typedef {Marked & {status: Status, question: import("./sets.js").Question, reply?: Reply}} Row */
/**
 * Some marked questions, for a grading to sum up. `reading` is the one that gives the set's score.
 * @typedef {{rows: Row[], reading: "strict" | "final", scorer: QuestionSet["scorer"]}} Marks
 */
/** @typedef {{name: string, marks: Marks}} Group A row of a table. */
/** @typedef {ReturnType<typeof markAll>} Report */

const BODIES = ["Sun", "Moon", "Mercury", "Venus", "Mars", "Jupiter", "Saturn", "Uranus", "Neptune", "Pluto", "Ascendant"];
const TENSES = ["past", "future"];

/**
 * Whether nothing is left once reasoning is set aside.
 * @param {string} text
 * @param {QuestionSet} questions
 */
function isEmpty(text, { scorer }) {
  return !scorer.replyProper(text).trim();
}

/**
 * The answer that one reading finds in a reply, or null.
 * @param {Marked} row
 * @param {"strict" | "final"} reading
 */
export function answerBy(row, reading) {
  if (reading === "final") return row.finalValue;
  return row.reading === "strict" ? row.value : null;
}

/**
 * @param {Omit<Row, "status">} row
 * @param {"strict" | "final"} reading
 * @param {QuestionSet} questions
 * @returns {Status}
 */
export function statusOf(row, reading, questions) {
  const { question, reply } = row;
  if (row[reading]) return "right";
  if (reply && reply.ending !== "complete") return reply.ending;
  if (!reply || reply.text === null) return "missing";
  if (answerBy(row, reading) !== null && question.kind.grading.isComplete(row)) return "wrong";
  if (row.finalValue !== null) return "off-form";
  return isEmpty(reply.text, questions) ? "empty" : "no answer";
}

/**
 * Score the replies with the set's own scorer. Where that is scorer 1, the newest adds the final answer beside it.
 * @param {QuestionSet} questions
 * @param {Map<string, Reply>} replies
 */
function scored({ items, key, scorer, first }, replies) {
  const texts = new Map();
  const textsWithEndings = new Map();
  for (const [id, { text, ending }] of replies) {
    texts.set(id, text);
    textsWithEndings.set(id, { reply: text, cut_off: ending === "cut off" });
  }
  const result = scorer.score(items, key, textsWithEndings);
  if (!first) return result;
  const ownRows = first.score(items, key, texts).rows;
  return { ...result, rows: result.rows.map((row, place) => ({ ...row, ...ownRows[place] })) };
}

/**
 * Sort marks into the named groups. A group with no questions is left out, and so is a question with no group.
 * @param {Marks} marks
 * @param {string[]} names
 * @param {(question: Row["question"]) => string | null} nameOf
 * @returns {Group[]}
 */
function grouped(marks, names, nameOf) {
  const groups = [];
  for (const name of names) {
    const rows = marks.rows.filter((row) => nameOf(row.question) === name);
    if (rows.length) groups.push({ name, marks: { ...marks, rows } });
  }
  return groups;
}

/**
 * Count how often DEPENDS was said, how often rightly, and how often it is the key's answer.
 * @param {Marks} marks
 */
function depends({ rows, reading }) {
  const said = rows.filter((row) => (reading === "final" ? row.finalValue : row.value) === "DEPENDS");
  const right = said.filter((row) => (reading === "final" ? row.final : row.lenient));
  const inKey = rows.filter((row) => row.question.entry.answer === "DEPENDS");
  return { said: said.length, right: right.length, inKey: inKey.length };
}

/**
 * Whether a reply came, and has nothing in it but reasoning. That includes one that was cut off.
 * @param {Row} row
 * @param {QuestionSet} questions
 */
function hasEmptyReply({ value, reply }, questions) {
  if (value || !reply || reply.text === null || reply.ending === "refused") return false;
  return isEmpty(reply.text, questions);
}

/**
 * @param {QuestionSet} questions
 * @param {Map<string, Reply>} replies
 */
export function markAll(questions, replies) {
  const { scorer, grading } = questions;
  const result = scored(questions, replies);
  /** @type {"strict" | "final"} */
  const reading = result.headline === "strict" ? "strict" : "final";
  /** @type {Row[]} */
  const rows = [...questions.byId.values()].map((question, place) => {
    const row = { ...result.rows[place], question, reply: replies.get(question.id) };
    return { ...row, status: statusOf(row, reading, questions) };
  });
  const marks = { rows, reading, scorer };
  const rungNames = (result.rungs ?? []).map(({ rung }) => `${rung}°`);
  return {
    ...result,
    ...scorer.tally(rows),
    grading,
    reading,
    rows,
    marks,
    byRung: grouped(marks, rungNames, (question) => `${question.rung}°`),
    byFamily: grouped(marks, Object.keys(result.families), (question) => question.family),
    byBody: grouped(marks, BODIES, (question) => question.topic),
    byTense: grouped(marks, TENSES, (question) => question.tense),
    depends: depends(marks),
    empty: rows.filter((row) => hasEmptyReply(row, questions)).length,
  };
}
