/* Reading the boxes, tags and fields of JSON that enclose an answer. */

import { chosen } from "./choosing.mjs";
import { flattened, lower } from "./cleaning.mjs";
import { Firmness } from "./leads.mjs";
import { endOf } from "./matching.mjs";
import { UNCLEAR, textAfter, textBefore } from "./mentions.mjs";
import {
  BRACE,
  ENCLOSURE,
  ENDS_IN_BAR,
  JSON_ESCAPE,
  JSON_VALUE,
  ONLY_A_HEDGE,
  SEQUEL,
} from "./patterns/enclosures.mjs";
import { LABEL } from "./patterns/statements.mjs";
import { plainText } from "./query.mjs";
import { statementsIn, valueIn } from "./statements.mjs";
import { afterLast, splitAtFirst, strip } from "./strings.mjs";
/** @import { Match } from "./matching.mjs" */
/** @import { Query } from "./query.mjs" */
/** @import { Remark, Statement } from "./statements.mjs" */

/**
 * What an enclosure holds, and what follows it. One that never closes holds all the rest.
 * @typedef {{inside: string, rest: string}} Enclosed
 */

/** @type {(escape: Match) => string} */
function unescaped({ groups }) {
  if (groups.code) return String.fromCharCode(parseInt(groups.code, 16));
  return groups.character === "n" ? "\n" : groups.character;
}

/** @type {(text: string) => Enclosed} */
function inField(text) {
  const value = JSON_VALUE.firstText(text);
  const inside = lower(JSON_ESCAPE.replace(value, unescaped));
  // The object's other fields only explain its answer, so they are passed over.
  const rest = afterLast(text.slice(value.length), "}");
  return { inside, rest };
}

/** @type {(text: string) => Enclosed} */
function inBox(text) {
  let depth = 1;
  for (const brace of BRACE.findAll(text)) {
    depth += brace[0] === "{" ? 1 : -1;
    if (depth === 0) return { inside: text.slice(0, brace.index), rest: text.slice(endOf(brace)) };
  }
  return { inside: text, rest: "" };
}

/**
 * Part the text that follows an opener at the place where the enclosure closes.
 * @type {(opener: Match, text: string) => Enclosed}
 */
function enclosedBy(opener, text) {
  if (opener.groups.box) return inBox(text);
  if (opener.groups.field) return inField(text);
  const closer = opener.groups.tag ? `</${opener.groups.tag}>` : "<|end_of_box|>";
  const [inside, rest] = splitAtFirst(text, closer);
  return { inside, rest };
}

/**
 * Return the last enclosure. If only "or" parts it from the one before, it holds both, as a choice.
 * @type {(openers: Match[], text: string, query: Query) => Enclosed}
 */
function lastEnclosed(openers, text, query) {
  const lastOpener = openers[openers.length - 1];
  const last = enclosedBy(lastOpener, text.slice(endOf(lastOpener)));
  if (openers.length === 1) return last;
  const previousOpener = openers[openers.length - 2];
  const previous = enclosedBy(previousOpener, text.slice(endOf(previousOpener), lastOpener.index));
  if (ONLY_A_HEDGE.find(flattened(previous.rest, query.kind.hasPrimes))) {
    return { inside: `${previous.inside} or ${last.inside}`, rest: last.rest };
  }
  return last;
}

/**
 * Say whether an enclosure holds only the error bar of an answer, as the second of two boxes may.
 * @type {(opener: Match, query: Query) => boolean}
 */
function holdsABar(opener, query) {
  const { inside } = enclosedBy(opener, textAfter(opener));
  if (plainText(inside, query).includes("±")) return false;
  return Boolean(ENDS_IN_BAR.find(plainText(`\n${textBefore(opener)} ${inside}`, query)));
}

/**
 * Return the statement that an enclosure makes. Both texts are plain.
 * @type {(inside: string, sequel: string, query: Query) => Statement}
 */
function enclosedStatement(inside, sequel, query) {
  // One that has several lines or a label is read as a reply of its own.
  const isAReply = inside.includes("\n") || LABEL.find(inside);
  const own = isAReply ? chosen(statementsIn(inside, query), query) : null;
  if (own) return { ...own, by: "mark", firmness: Firmness.MARKED };
  const words = inside + sequel;
  const mention = valueIn(words, query) ?? UNCLEAR;
  return { mention, by: "mark", firmness: Firmness.MARKED, words };
}

/**
 * Give each statement and each remark of a text that has not been cleaned, from its end upward.
 *
 * The last enclosure is a statement whatever it holds, so nothing above it matters.
 * @type {(text: string, query: Query) => Generator<Statement | Remark>}
 */
export function* statementsOfReply(text, query) {
  const openers = ENCLOSURE.findAll(text);
  if (openers.length > 0 && holdsABar(openers[openers.length - 1], query)) openers.pop();
  if (openers.length === 0) {
    yield* statementsIn(plainText(text, query), query);
    return;
  }
  const enclosed = lastEnclosed(openers, text, query);
  const inside = strip(plainText(`\n${enclosed.inside}`, query), " \n");
  const after = plainText(enclosed.rest, query);
  const sequel = query.fitted(SEQUEL).firstText(after);
  // The dots stand for the enclosure, so that the rest of its line is not taken for a line of its own.
  yield* statementsIn(`…${after.slice(sequel.length)}`, query);
  yield enclosedStatement(inside, sequel, query);
}
