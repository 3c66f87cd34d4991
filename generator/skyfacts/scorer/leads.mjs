/* Finding the words that lead up to a value in a sentence, and how firmly they give it as the answer. */

import { lower } from "./cleaning.mjs";
import { endOf } from "./matching.mjs";
import { ASIDE_FROM_TOPIC, CLAUSE_BREAK } from "./patterns/clauses.mjs";
import { COMMITMENT, CONDITION, CUE, HINT, INFERENCE, LABEL, PUTTING, SCENE, VARIANT } from "./patterns/statements.mjs";
import { OTHER_QUANTITY } from "./patterns/topics.mjs";
import { afterLast } from "./strings.mjs";
/** @import { Pattern } from "./matching.mjs" */
/** @import { Query } from "./query.mjs" */

// Only this many leads of each sort are tried in one sentence. It bounds the time that a flood takes.
const MAX_LEADS = 3;

/**
 * How firmly some words give the answer, from the least firm to the most.
 * @enum {number}
 */
export const Firmness = {
  HINTED: 0, // "We get 123°."
  PLACED: 1, // "Mars is at 123°."
  NAMED: 2, // "The longitude is 123°."
  CONCLUDED: 3, // "So the longitude is 123°."
  MARKED: 4, // "Answer: 123°", a box, or a line that has nothing else.
};

/**
 * The words that lead up to a value, with the rest of their sentence on each side.
 * @typedef {{before: string, words: string, after: string, firmness: Firmness}} Lead
 */

/** @type {(words: string, query: Query) => string} */
export function firstClause(words, query) {
  return query.fitted(CLAUSE_BREAK).split(words)[0];
}

/**
 * Say whether some words are about another body, time or quantity than the question is.
 * @type {(words: string, query: Query) => boolean}
 */
export function isOffTopic(words, query) {
  const { grammar } = query.kind;
  let namesAnother = false;
  // Without the prompt there is nothing to hold a topic against.
  for (const topic of query.prompt ? grammar.topics : []) {
    const named = topic.allTexts(words);
    if (named.length === 0) continue;
    const inPrompt = topic.allTexts(lower(query.prompt));
    if (!named.some((each) => inPrompt.includes(each))) {
      namesAnother = true;
    } else if (grammar.decidingTopics.includes(topic)) {
      return false;
    }
  }
  return namesAnother || Boolean(OTHER_QUANTITY.find(words));
}

/**
 * Return the words that say what a lead's value is a value of.
 * @type {(lead: Lead, query: Query) => string}
 */
function topicWords(lead, query) {
  // A label or a commitment speaks of the answer, whatever the rest of its sentence is about.
  if (lead.firmness >= Firmness.CONCLUDED) return lead.words;
  // An opening phrase, such as "Counting from the Sun,", matters only if it sets the scene.
  const before = SCENE.find(lead.before) ? lead.before : afterLast(lead.before, ", ");
  const after = query.kind.grammar.topicMayFollow ? firstClause(lead.after, query) : "";
  return before + lead.words + after;
}

/**
 * Raise a lead that follows a word such as "so", and lower one that names only a variant of the answer.
 * @type {(lead: Lead, pattern: Pattern) => Firmness}
 */
function firmnessInContext(lead, pattern) {
  const soFar = lead.before + lead.words;
  // An inference has such a word by definition, so it gains nothing by it.
  if (lead.firmness < Firmness.CONCLUDED && pattern !== INFERENCE && CUE.find(soFar)) {
    return lead.firmness === Firmness.HINTED ? Firmness.NAMED : Firmness.CONCLUDED;
  }
  if (lead.firmness === Firmness.NAMED && VARIANT.find(soFar)) return Firmness.PLACED;
  return lead.firmness;
}

/**
 * Give the leads of a sentence that bear on the question, starting with the firmest sort.
 * @type {(sentence: string, query: Query) => Generator<Lead>}
 */
export function* leadsIn(sentence, query) {
  const { grammar } = query.kind;
  /** @type {[Pattern, Firmness][]} */
  const sorts = [
    [LABEL, Firmness.MARKED],
    [COMMITMENT, Firmness.CONCLUDED],
    [grammar.naming, Firmness.NAMED],
    [PUTTING, Firmness.NAMED],
    [grammar.placing, Firmness.PLACED],
    [HINT, Firmness.HINTED],
    [INFERENCE, Firmness.HINTED],
  ];
  for (const [pattern, firmness] of sorts) {
    for (const match of query.fitted(pattern).findAll(sentence, MAX_LEADS)) {
      const before = sentence.slice(0, match.index);
      const after = sentence.slice(endOf(match));
      const lead = { before, words: match[0], after, firmness };
      const topic = ASIDE_FROM_TOPIC.apply(topicWords(lead, query));
      if (!isOffTopic(topic, query) && !CONDITION.find(before)) {
        yield { ...lead, firmness: firmnessInContext(lead, pattern) };
      }
    }
  }
}
