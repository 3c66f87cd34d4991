/** What one place in a paste gives as the answer to its question. All reading is the scorer's, and none sees the key. */

/** @typedef {import("../scoring/sets.js").Question} Question */
/** @typedef {import("../scoring/sets.js").QuestionSet} QuestionSet */
/** @typedef {import("./places.js").Place} Place */
/**
 * An answer as the scorer writes it, or "". One that is not stated was only picked out of a sentence.
 * @typedef {{value: string, isStated: boolean, isBare: boolean, words: string}} Reading
 */
/**
 * @typedef {object} Said
 * @property {Reading} answer
 * @property {string[]} values Every answer that the place states or seems to.
 * @property {number} length How many of the lines below the id it takes to reach an answer. The rest are remarks.
 */

const BAR_HEADING = /±|\+\/?-|\b(?:bars?|errors?|uncertainty|margin)\b|error_bar/i;
const UNIT_OF_ARC = /arc[ -]?(?:min|sec)[a-z]*|\b(?:minutes|seconds)\b|[′″'"]/i;
const PLUS_OR_MINUS = /^[*_`$ ]*(?:±|\+\/?-|\\pm)/;
const ONE_AMOUNT = /^[*_`$~ ]*[\d.,]+\D{0,12}$/;
const CLAUSE_END = /[,;:.!?]\s|[()—–→]|\s(?:-|not|or|but|than|to)\s/;
const TAKING_BACK = new RegExp(
  "\\b(?:correct(?:ion|ed|ing)|actually|wait|oops|sorry|mistake[ns]?|typo|wrong|instead|rather|revis(?:e|ed|ing|ion)|" +
    "refined|updated?|edit|swap(?:ped)?|scratch|ignore|disregard|should (?:be|read|have)|meant|make (?:it|that)|" +
    "second thoughts?|reflection|change (?:my|the|that|it))\\b|~~",
  "i",
);

/**
 * Whether some words seem to take an answer back.
 * @param {string} words
 */
export function takesBack(words) {
  return TAKING_BACK.test(words);
}

/**
 * Whether two answers are the same. An estimate is also the same as its longitude alone.
 * @param {string} one
 * @param {string} other
 */
export function agree(one, other) {
  return one === other || one.startsWith(`${other} ±`) || other.startsWith(`${one} ±`);
}

/**
 * @param {string} words
 * @param {Question} question
 * @param {QuestionSet} questions
 * @returns {Reading}
 */
export function read(words, question, { scorer, items }) {
  if (!words) return { value: "", isStated: false, isBare: false, words };
  const [value, by] = scorer.findFinal(words, question.answer, question.prompt, items.instructions[question.answer]);
  return { value: value ?? "", isStated: Boolean(value) && by !== "sentence", isBare: by === "line", words };
}

/**
 * List the answers that a remark names. It is read by clauses, since the scorer finds none in words that name two.
 * @param {string} remark
 * @param {Question} question
 * @param {QuestionSet} questions
 */
export function valuesNamed(remark, question, questions) {
  const pieces = [...new Set([remark, ...remark.split(CLAUSE_END)])];
  return pieces.map((piece) => read(piece, question, questions).value).filter(Boolean);
}

/**
 * The words of each cell. An error bar in a column of its own joins the cell before it, or is left out if none is asked.
 * @param {Place["cells"]} cells
 * @param {Question} question
 */
function withBarsJoined(cells, question) {
  /** @type {string[]} */
  const texts = [];
  for (const { text, heading } of cells) {
    const amount = text.replace(PLUS_OR_MINUS, "").trim();
    const isBar = ONE_AMOUNT.test(amount) && (PLUS_OR_MINUS.test(text) || BAR_HEADING.test(heading));
    if (!isBar || !texts.length) {
      texts.push(text);
    } else if (question.kind.hasBar) {
      const unit = /\d[*_`$]*$/.test(amount) ? UNIT_OF_ARC.exec(heading)?.[0] : "";
      texts.push(`${texts.pop()} ± ${amount}${unit ?? ""}`.replace(/[*_`$]/g, ""));
    }
  }
  return texts;
}

/**
 * Read a place: the words after its id, or else the lines below, or else all of it as prose.
 * @param {Place} place
 * @param {Question} question
 * @param {QuestionSet} questions
 * @returns {Said}
 */
export function saidAt({ before, cells, below }, question, questions) {
  const reading = (/** @type {string} */ words) => read(words, question, questions);
  const texts = withBarsJoined(cells, question);
  const beside = texts.map(reading).filter(({ isStated }) => isStated);
  if (beside.length) {
    // A cell of working names other dates and signs. It is a rival only if it opens with one, as "Leo, I think" does.
    const bare = beside.filter(({ isBare }) => isBare);
    const stated = bare.length ? bare : beside;
    const openings = texts.length > 1 ? texts.map((text) => reading(text.split(CLAUSE_END)[0])) : [];
    const rivals = [...stated, ...openings.filter(({ isBare }) => isBare)];
    return { answer: stated[stated.length - 1], values: rivals.map(({ value }) => value), length: 0 };
  }

  const lines = below.map(reading);
  const stated = lines.filter(({ isStated }) => isStated);
  if (stated.length) {
    // Words beside the id may have been the answer, and those below a remark, unless they are the question again.
    const beforeThem = texts.filter((text) => !text.includes("?")).map(reading);
    const values = [...beforeThem, ...stated].map(({ value }) => value).filter(Boolean);
    return { answer: stated[stated.length - 1], values, length: lines.indexOf(stated[0]) + 1 };
  }

  const prose = [texts.join("\n"), [...texts, ...below].join("\n"), before].map(reading);
  const answer = { ...(prose.find(({ value }) => value) ?? prose[0]), isStated: false };
  return { answer, values: answer.value ? [answer.value] : [], length: 0 };
}
