/** Remarks that name no id, such as "Sorry, the fourth is Taurus", and the answers that they put in doubt. */

import { agree, takesBack, valuesNamed } from "./reading.js";

/** @typedef {import("../scoring/sets.js").QuestionSet} QuestionSet */
/** @typedef {import("./answers.js").Mention} Mention */
/**
 * @typedef {object} Remark
 * @property {string} text
 * @property {number} order That of the place above it.
 * @property {boolean} isWorking Whether it only explains the answer above it.
 */

const ORDINAL = "(?:first|second|third|(?:four|fif|six|seven|eigh|nin|ten)th|last|previous)";
// "The first is", "the last one", "number 4", "#4" and "all bars", but not "the first quarter".
const POINTS_AT_ANSWERS = new RegExp(
  `\\b${ORDINAL} (?:one|two|answers?|question|is|was|should)\\b|(?:\\bnumber |\\bquestion |#|\\bq)\\d|\\bbars?\\b`,
  "i",
);

/**
 * Whether a remark only leads up to the changed answer below it, as "Correction: Venus was in Taurus" does.
 * @param {string} text
 * @param {Mention | undefined} next
 * @param {QuestionSet} questions
 */
function introduces(text, next, questions) {
  if (!next?.earlier || !next.answer.isStated || agree(next.earlier, next.answer.value)) return false;
  const named = valuesNamed(text, next.question, questions);
  return named.length ? named.includes(next.answer.value) : /:\W*$/.test(text);
}

/**
 * List the lines that follow an answer and name none of the sample's ids.
 * @param {import("./places.js").Place[]} places
 * @param {Mention[]} mentions
 * @param {QuestionSet} questions
 * @returns {Remark[]}
 */
export function remarksIn(places, mentions, questions) {
  const mentionAt = new Map(mentions.map((mention) => [mention.order, mention]));
  return places.flatMap((place, order) => {
    const mention = mentionAt.get(order);
    // A correction under another question's id may have mistyped one of ours.
    const lines = mention?.afterAnswer ?? [takesBack(place.line) ? place.line : "", ...place.below];

    // Where working follows each answer, this one is taken to have as many lines of it as the one before.
    const previous = mention && !mention.earlier ? mentionAt.get(order - 1) : undefined;
    const linesOfWorking = previous?.afterAnswer.filter(Boolean).length ?? 0;
    const firstParagraph = lines.join("\n").trim().split("\n\n")[0].split("\n");
    const endOfWorking = Math.min(linesOfWorking, firstParagraph.length);
    const remarks = lines.filter(Boolean).map((text, number) => ({ text, order, isWorking: number < endOfWorking }));

    const last = remarks.at(-1);
    if (last && introduces(last.text, mentionAt.get(order + 1), questions)) remarks.pop();
    return remarks;
  });
}

/**
 * Pick the remarks that take something back, point at some answer, or name another answer of the same kind.
 * @param {Mention} chosen
 * @param {Remark[]} remarks Those that come after it.
 * @param {QuestionSet} questions
 * @returns {import("./answers.js").Passage[]}
 */
export function remarksAgainst(chosen, remarks, questions) {
  return remarks.flatMap(({ text, order, isWorking }) => {
    const isOwn = order === chosen.order;
    if (isOwn && text === chosen.answer.words) return [];
    if (isWorking && !isOwn && !takesBack(text)) return [];
    const other = valuesNamed(text, chosen.question, questions).find((value) => !agree(value, chosen.answer.value));
    const pointsAtAnswers = !isWorking && POINTS_AT_ANSWERS.test(text);
    return other || takesBack(text) || pointsAtAnswers ? [{ text, value: other ?? "" }] : [];
  });
}
