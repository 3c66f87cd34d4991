/** A balanced handful of a set's questions, and the one message that asks them. */

/** @typedef {import("../scoring/sets.js").Question} Question */
/** @typedef {import("../scoring/sets.js").QuestionSet} QuestionSet */

const CLOSING =
  "Work as you like. Then end your reply with all of the answers in one code block, with one line for each question, " +
  'in the form "id: answer". Put nothing else in that block.';
const ON_ITS_OWN_LINE = "End your reply with a line that holds only";

/**
 * Make a stream of numbers from 0 to 1 by Mulberry32, so that an address gives the same questions in every browser.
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
 * Draw as many questions from each family, at even steps through its rungs, bodies or answers. So every question is as
 * likely as any other, and one guess repeated does not pay. The families start at staggered steps, to even out the rungs.
 * @param {QuestionSet} questions
 * @param {number} least The sample is this many, or the next number that the families share equally.
 * @param {number} seed
 */
export function drawSample(questions, least, seed) {
  const random = randomStream(seed);
  const all = shuffled([...questions.byId.values()], random);
  const families = [...new Set(all.map(({ family }) => family))];
  const perFamily = Math.ceil(least / families.length);
  const start = random();
  const sample = families.flatMap((family, number) => {
    const members = all.filter((question) => question.family === family);
    members.sort((a, b) => questions.grading.compareForSampling(a, b));
    const offset = (start + number) / families.length;
    const positions = Array.from({ length: perFamily }, (_, step) => ((step + offset) * members.length) / perFamily);
    return positions.map((position) => members[Math.floor(position)]);
  });
  return shuffled(sample, random);
}

/**
 * Write the message that asks a sample. Where the questions are all of one kind, its instruction is given only once.
 * @param {Question[]} sample
 * @param {QuestionSet} questions
 */
export function messageFor(sample, { items }) {
  const isOneKind = sample.every(({ answer }) => answer === sample[0].answer);
  const lines = sample.map(({ id, prompt, question }) => `${id}: ${isOneKind ? question : prompt}`);
  const parts = [`Here are ${sample.length} questions about the sky. Do not look them up.`, ...lines];
  if (isOneKind) parts.push(`For every question: ${items.instructions[sample[0].answer]}`);
  parts.push(CLOSING);
  return parts.join("\n\n").replaceAll(ON_ITS_OWN_LINE, "Answer with only");
}

/**
 * Say what form an answer takes, in the words of the question's own instruction.
 * @param {Question} question
 * @param {QuestionSet} questions
 */
export function formatOf(question, { items }) {
  return items.instructions[question.answer].split(ON_ITS_OWN_LINE).at(-1)?.trim() ?? "";
}
