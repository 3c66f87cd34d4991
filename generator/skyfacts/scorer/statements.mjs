/* Going through a plain text from its end, and telling the statements of the answer from the remarks. */

import { Firmness, firstClause, isOffTopic, leadsIn } from "./leads.mjs";
import { CONTEXT_LENGTH, UNCLEAR, isClear } from "./mentions.mjs";
import { DENIAL, EQUALS, GUESS, SENTENCE_END } from "./patterns/clauses.mjs";
import { DOUBLE_SPACES } from "./patterns/cleaning.mjs";
import {
  ANSWER_LABEL,
  ASIDE_IN_LINE,
  BREAK_BEFORE_GUESS,
  FIELD_NAME,
  ITEM_NUMBER,
  LABEL,
  LEAD_IN,
  OPENS_WITH_CONTRAST,
  OPENS_WITH_VALUE,
  TWO_ESTIMATES,
  UNFINISHED_LINE,
  VALUE_OR_ANSWER,
} from "./patterns/statements.mjs";
import { OTHER_QUANTITY } from "./patterns/topics.mjs";
import { strip } from "./strings.mjs";
/** @import { Lead } from "./leads.mjs" */
/** @import { Mention } from "./mentions.mjs" */
/** @import { Query } from "./query.mjs" */

// These bound the time that a flood takes: the lines of a text, the sentences of a line, and their characters.
const MAX_LINES = 300;
const MAX_SENTENCES = 300;
const MAX_SENTENCE_LENGTH = 1000;
// How many of the lines or sentences below a statement may hold more of it.
const LINES_BELOW = 3;
// "Answer:" with fewer characters than this after it, and no value, says that there is none.
const SHORT_NON_ANSWER = 30;

/**
 * Some words that give the answer, or that hedge between answers.
 * @typedef {object} Statement
 * @property {Mention} mention
 * @property {"line" | "mark" | "sentence"} by The sort of statement, as a row's `finalBy` names it.
 * @property {Firmness} firmness
 * @property {string} words
 */

/**
 * A sentence that does not give the answer.
 * @typedef {{words: string}} Remark
 */

/**
 * Return the answer in some words that stand where it is expected.
 *
 * If they name several and do not hedge, drop asides, then later clauses, then all but an equation's last term.
 * @type {(words: string, query: Query) => Mention | null}
 */
export function valueIn(words, query) {
  if (DENIAL.find(words)) return UNCLEAR;
  let named = query.namedAsAnswer(words);
  if (named !== UNCLEAR || query.fitted(GUESS).find(words)) return named;
  const withoutAsides = DOUBLE_SPACES.apply(query.kind.aside.apply(words));
  const clause = firstClause(withoutAsides, query);
  const lastTerm = query.fitted(EQUALS).split(clause).at(-1) ?? "";
  for (const fewerWords of [withoutAsides, clause, lastTerm]) {
    named = query.namedAsAnswer(fewerWords);
    if (isClear(named)) return named;
  }
  return UNCLEAR;
}

/**
 * Return the line that a heading introduces. One line that only leads in to it may come between.
 * @type {(below: string[]) => string}
 */
function underHeading(below) {
  return below.slice(0, 2).find((line) => !UNFINISHED_LINE.find(line)) ?? "";
}

/**
 * Return the statement that a lead begins, if an answer follows it.
 * @type {(lead: Lead, below: string[], query: Query) => Statement | null}
 */
function statementAfter(lead, below, query) {
  let words = lead.before + lead.words + lead.after;
  let rest = lead.after;
  const isLabel = lead.firmness === Firmness.MARKED;
  if (isLabel && !strip(rest, " :.…")) {
    rest = ` ${underHeading(below)}`;
    words += rest;
  } else if (!isLabel && !query.kind.spansClauses) {
    const clause = firstClause(rest, query);
    // A later clause matters only if it has a second guess at a value that the first one gives.
    if (!query.fitted(GUESS).find(rest) || !query.namedAsAnswer(clause)) rest = clause;
  }

  let named = query.kind.spansClauses ? query.namedInProse(words) : null;
  if (!isClear(named)) named = valueIn(rest, query);
  if (named && TWO_ESTIMATES.find(words)) named = UNCLEAR;
  const saysThereIsNone = rest.length < SHORT_NON_ANSWER && ANSWER_LABEL.find(lead.words);
  if (!named && !saysThereIsNone) return null;

  const by = isLabel || FIELD_NAME.find(lead.before + lead.words) ? "mark" : "sentence";
  return { mention: named ?? UNCLEAR, by, firmness: lead.firmness, words };
}

/** @type {(sentence: string, below: string[], query: Query) => Statement | null} */
function sentenceStatement(sentence, below, query) {
  if (!query.fitted(VALUE_OR_ANSWER).find(sentence)) return null;
  for (const lead of leadsIn(sentence, query)) {
    const statement = statementAfter(lead, below, query);
    if (statement) return statement;
  }
  return null;
}

/**
 * Return what a line names, if it has no other words outside an aside.
 * @type {(line: string, query: Query) => Mention | null}
 */
function lineValue(line, query) {
  const { lineWords } = query.kind.grammar;
  const start = line.slice(0, MAX_SENTENCE_LENGTH);
  if (!lineWords.apply(start)) return query.namedAsAnswer(line);
  if (start.includes("(") && !lineWords.apply(ASIDE_IN_LINE.apply(start))) return valueIn(line, query);
  return null;
}

/**
 * Say whether a line ends as "the latitude is" does, so that the value below it is not the answer.
 * @type {(line: string) => boolean}
 */
function introducesOtherQuantity(line) {
  const leadIn = LEAD_IN.firstText(line.slice(-CONTEXT_LENGTH));
  return Boolean(OTHER_QUANTITY.find(leadIn)) && !LABEL.find(leadIn);
}

/**
 * Return the statement of a line that is only an answer.
 * @type {(line: string, above: string, furtherUp: string, query: Query) => Statement | null}
 */
function lineStatement(line, above, furtherUp, query) {
  let named = lineValue(line, query);
  if (!named || introducesOtherQuantity(above)) return null;
  // Two such lines that differ are a list of candidates, if they are together or only a contrast parts them.
  const rival = lineValue(OPENS_WITH_CONTRAST.find(above) ? furtherUp : above, query) ?? UNCLEAR;
  if (isClear(named) && isClear(rival) && !query.kind.agree(rival, named)) named = UNCLEAR;
  return { mention: named, by: "line", firmness: Firmness.MARKED, words: line };
}

/** @type {(line: string, below: string[], query: Query) => Generator<Statement | Remark>} */
function* sentencesUpward(line, below, query) {
  const sentences = query.fitted(SENTENCE_END).split(line).slice(-MAX_SENTENCES);
  for (let place = sentences.length - 1; place >= 0; place -= 1) {
    const sentence = sentences[place].slice(-MAX_SENTENCE_LENGTH);
    const following = [...sentences.slice(place + 1), ...below].slice(0, LINES_BELOW);
    yield sentenceStatement(sentence, following, query) ?? { words: sentence };
  }
}

/** @type {(plain: string, query: Query) => string[]} */
function linesOf(plain, query) {
  const joined = query.fitted(BREAK_BEFORE_GUESS).split(plain).join(" ");
  const lines = strip(ITEM_NUMBER.apply(joined), " \n").split("\n");
  return lines.map((line) => strip(line, " "));
}

/**
 * Give each statement and each remark of a plain text, from its end upward.
 * @type {(plain: string, query: Query) => Generator<Statement | Remark>}
 */
export function* statementsIn(plain, query) {
  const lines = linesOf(plain, query);
  const highest = Math.max(0, lines.length - MAX_LINES);
  for (let place = lines.length - 1; place >= highest; place -= 1) {
    const above = place > 0 ? lines[place - 1] : "";
    const furtherUp = place > 1 ? lines[place - 2] : "";
    const below = lines.slice(place + 1, place + 1 + LINES_BELOW);
    const statement = lineStatement(lines[place], above, furtherUp, query);
    if (statement) {
      yield statement;
    } else {
      yield* sentencesUpward(lines[place], below, query);
    }
  }

  // A reply that opens with a value has given its answer at once, so it is read as if a lead came first.
  const [first] = query.fitted(SENTENCE_END).split(lines[0].slice(0, MAX_SENTENCE_LENGTH));
  if (query.fitted(OPENS_WITH_VALUE).find(first) && !isOffTopic(first, query)) {
    const below = lines.slice(1, 1 + LINES_BELOW);
    yield sentenceStatement(`so it is ${first}`, below, query) ?? { words: first };
  }
}
