/** A balanced handful of a set's questions, and the one message that asks them. */

/** @typedef {import("../scoring/sets.js").Question} Question */
/** @typedef {import("../scoring/sets.js").QuestionSet} QuestionSet */

const OPENING = "questions about the sky. Do not look them up.";
const ON_ITS_OWN_LINE = "End your reply with a line that holds only";

/**
 * Mulberry32: the address names a draw, so it must give the same questions in every browser.
 * @param {number} seed
 */
function randomStream(seed) {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let mixed = Math.imul(state ^ (state >>> 15), state | 1);
    mixed ^= mixed + Math.imul(mixed ^ (mixed >>> 7), mixed | 61);
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/**
 * @param {Question[]} questions
 * @param {() => number} random
 */
function shuffled(questions, random) {
  const drawn = questions.map((question) => ({ question, order: random() }));
  return drawn.sort((a, b) => a.order - b.order).map(({ question }) => question);
}

/**
 * @param {Question} a
 * @param {Question} b
 */
function byRungOrAnswer(a, b) {
  return a.rung && b.rung ? a.rung - b.rung : Number(a.entry.answer > b.entry.answer) - Number(a.entry.answer < b.entry.answer);
}

/**
 * As many from each family, at even steps through its rungs or its answers, so that every question is as likely as
 * any other and one guess repeated does not pay. The families start at staggered steps, to even out the rungs.
 * @param {QuestionSet} questions
 * @param {number} least The sample is this many, or the next number that the families share equally.
 * @param {number} seed
 */
export function drawSample(questions, least, seed) {
  const random = randomStream(seed);
  const all = shuffled([...questions.byId.values()], random);
  const families = [...new Set(all.map(({ family }) => family))];
  const [each, start] = [Math.ceil(least / families.length), random()];
  const sample = families.flatMap((family, number) => {
    const members = all.filter((question) => question.family === family).sort(byRungOrAnswer);
    const offset = (start + number) / families.length;
    return Array.from({ length: each }, (_, step) => members[Math.floor(((step + offset) * members.length) / each)]);
  });
  return shuffled(sample, random);
}

/**
 * @param {Question[]} sample
 */
export function messageFor(sample) {
  const request =
    `Here are ${sample.length} ${OPENING} Work as you like, then end your reply with a list of all the answers, ` +
    `one a line, each with its number and its id, like this:\n\n1. ${sample[0].id}: your answer`;
  const lines = sample.map(({ id, prompt }, place) => `${place + 1}. ${id}: ${prompt.replace(ON_ITS_OWN_LINE, "Answer with only")}`);
  return [request, "The questions:", ...lines].join("\n\n");
}

/**
 * People copy the whole conversation, and the questions in it would be read as answers.
 * @param {string} text
 * @param {Question[]} sample
 */
export function withoutMessage(text, sample) {
  const last = messageFor(sample).split("\n").at(-1)?.replace(/^\d+\. /, "") ?? "";
  const end = text.includes(OPENING) ? text.indexOf(last) : -1;
  return end < 0 ? text : text.slice(end + last.length);
}
