// `make scorer` writes this file from statements.py, which is the one to edit.
/*
 * The patterns that find a statement of the answer, and that say how firm it is.
 *
 * Where one has `VALUE`, its examples are for a question that asks for degrees.
 */

import { TEXT_END, VALUE, Pattern, Rewrite, raw } from "../matching.mjs";
import { NUMBER_START } from "./angles.mjs";
import { FEW_WORDS, IS, SOFT_WORDS, UP_TO_VALUE } from "./clauses.mjs";
import { OTHER_QUANTITY } from "./topics.mjs";
import { END, START } from "./words.mjs";

// ---- Leads: the words that lead up to a value ----

// A noun for the answer.
export const ANSWER_WORD = "(?:answer|estimate|guess|result|output|conclusion|verdict)";
// A label opens a sentence or an item of a list, or follows a colon, "the", "my" or "our". "Answer" may follow any word.
export const LABEL_START = `(?:^|[0-9][.)] |: |${START}(?:(?:the|my|our) |(?=[a-z]+ answer)))`;
// The adjectives of a label.
export const LABEL_ADJECTIVES = "(?:(?:final|best|short|right|likely|correct(?:ed)?|revised|updated) ){0,2}";
// The words that may qualify a label, as in "answer (utc)" or "answer in degrees".
export const LABEL_QUALIFIER = raw`(?: ?\([^()]{0,60}\)| (?:in|for|of|to) ${FEW_WORDS})?`;
// The end of a label.
export const LABEL_END =
  // It is a sign, though not the colon of a time, or a hyphen that stands alone.
  "(?: ?[:=≈|→–](?![0-9]{2}[ :])| -(?= )"
  // It is the end of the sentence, as in a heading.
  + `|(?: is)? ?${TEXT_END}`
  // It is a verb that a value follows. "Final answer" needs no verb.
  + `|(?:(?: would| will)? ${IS}[.…]*|(?<=final answer) )${UP_TO_VALUE})`;

// A label that marks what follows as the answer.
export const LABEL = new Pattern(
  `${LABEL_START}${LABEL_ADJECTIVES}${ANSWER_WORD}${LABEL_QUALIFIER}${LABEL_END}`
    + "|^(?:final|revised|corrected|correction):",
  {
    takes: [
      "«best estimate (degrees):» 123",
      "so «the answer is about »123",
      "final answer",
      "«revised:» 123",
    ],
    leaves: ["the answer is hard to find", "a rough estimate: 123"],
  },
);

// The writer commits to a value.
export const COMMITMENT = new Pattern(
  `${START}(?:go(?:ing)? with|settle on`
    + "|(?:i|we)(?: d| would| ll)? (?:say|estimate|guess|put|place|make|take|pick)"
    + `(?: it| ${FEW_WORDS}(?: as| at|${IS}))??)${UP_TO_VALUE}`,
  {
    takes: ["i ll «go with »123", "«i d put it at »123°"],
    leaves: ["some say 123"],
  },
);

// The working is said to put something at a value.
export const PUTTING = new Pattern(
  `${START}(?:puts|places|putting|placing|makes) (?:it|(?:the )?[a-z]+)${UP_TO_VALUE}`,
  {
    takes: ["that «puts the moon near »123°"],
    leaves: ["to 4 places: 123.4567"],
  },
);

// Words that only hint that a value is the answer.
export const HINT = new Pattern(
  // A pronoun or a verb gives it.
  `(?:${START}(?:(?:it|this|that|mine)(?: [a-z]+)? ${IS}|it s|giv(?:es|ing)|yields|(?:i|we) [a-z]+`
    + "|prints?|marks?|it(?= depends))"
    // An equation with no words gives it.
    + "|^(?:[^a-zé]|rad|mod|deg)*[=≈]"
    // It has an error bar.
    + `|${NUMBER_START}(?=[0-9.]+°? ±)`
    // The sentence opens with "so", and does not go on to say something about the value.
    + "|^(?:so|thus|hence|therefore)(?![a-z ]{0,20} (?:doesn|does|is not|was|begins|starts))"
    // The sentence opens with the value, and then calls it the answer.
    + `|^(?=.{0,60}(?:${START}is (?:the|my) [a-z ]{0,30}(?:${ANSWER_WORD}|longitude|ascendant|sign)|final answer))`
    + `)${UP_TO_VALUE}`,
  {
    takes: ["«we get »123", "«483 - 360 = »123", "say «»123 ± 2", "«so »123°", "«»123° is my best guess"],
    leaves: ["add 123°", "x = 123"],
  },
);

// A word that announces a conclusion.
export const CUE = new Pattern(
  `${START}(?:so|thus|hence|therefore|final(?:ly)?|in (?:conclusion|summary|short)|altogether)${END}`,
  {
    takes: ["«therefore» it is"],
    leaves: ["it is also"],
  },
);

// A conclusion gives a value to something, whatever that is.
export const INFERENCE = new Pattern(
  `${CUE}${FEW_WORDS}(?:${IS}| at)${UP_TO_VALUE}`,
  {
    takes: ["«so the planet sits at »123°"],
    leaves: ["the planet sits at 123°"],
  },
);

// ---- What weakens a lead ----

// The value is only supposed. "If I had to guess" still commits to it.
export const CONDITION = new Pattern(
  raw`${START}(?:if(?! (?:i|you|forced|pressed) )|whether|unless|suppose|e\.g|example)${END}`,
  {
    takes: ["«if» the orbit is round"],
    leaves: ["if i had to guess"],
  },
);

// The value is found by another convention or for another time, or is only what would be.
export const VARIANT = new Pattern(
  "without|ignoring|neglecting|(?:geo|astro)metric|topocentric|j2000|sidereal zodiac|would|between|later|earlier",
  {
    takes: ["«ignoring» nutation, the longitude is"],
    leaves: ["the apparent longitude is"],
  },
);

// An opening phrase that sets the scene, and so says what the sentence is about.
export const SCENE = new Pattern(
  raw`^\(?(?:in|on|at|by|referred) `,
  {
    takes: ["«in »1986, "],
    leaves: ["counting from the sun, "],
  },
);

// ---- Sentences and lines ----

// A sentence without this has no lead, so it need not be searched for one.
export const VALUE_OR_ANSWER = new Pattern(`${VALUE}|answer`, { takes: ["at «123»°", "final «answer»"], leaves: ["good luck!"] });

// A sentence that opens with a value.
export const OPENS_WITH_VALUE = new Pattern(`^${SOFT_WORDS}${VALUE}`, { takes: ["«about 123»°, i think"], leaves: ["step 1"] });

// The label "answer:", which says that there is none if no value follows it.
export const ANSWER_LABEL = new Pattern("answer ?:", { takes: ["final «answer:»"], leaves: ["result:"] });

// A lead that is only the name of a field.
export const FIELD_NAME = new Pattern(`^[a-z ()]{0,40}:[ ≈~]*${TEXT_END}`, { takes: ["longitude: ≈ "], leaves: ["longitude is "] });

// A line that stops where its value would come.
export const UNFINISHED_LINE = new Pattern(`${IS} ?${TEXT_END}`, { takes: ["the longitude «is»"], leaves: ["it is 123°"] });

// The last clause of a line, where it leads in to a value on the next.
export const LEAD_IN = new Pattern(
  `[^,.]*${IS}${SOFT_WORDS}${TEXT_END}`,
  {
    takes: ["next,« the latitude is:»"],
    leaves: ["the latitude is small."],
  },
);

// A line is still only an answer if it has other words in brackets after it.
export const ASIDE_IN_LINE = new Rewrite(raw`(?<=.)\([^()]*\)`, "", { takes: { "123° (a guess)": "123° " }, leaves: ["(step 1)"] });

// The break before a line that goes on with a second guess.
export const BREAK_BEFORE_GUESS = new Pattern(
  raw`\n(?=or ${SOFT_WORDS}${VALUE})`,
  {
    takes: ["123°«\n»or about 125°"],
    leaves: ["123°\nor so i think"],
  },
);

// A line that brings in a rival to the answer above it.
export const OPENS_WITH_CONTRAST = new Pattern(
  `^(?:whereas|while|alternatively)${END}`,
  {
    takes: ["«whereas» the orbit gives"],
    leaves: ["a while later"],
  },
);

// A sentence that has two estimates, neither of which is an aside.
export const TWO_ESTIMATES = new Pattern(
  "[0-9]°? ?±[^±(]*[0-9]°? ?±",
  {
    takes: ["1«2 ± 1, while the orbit gives 15 ±» 1"],
    leaves: ["12 ± 1 (the sun is at 15 ± 1)"],
  },
);

// The number of an item in a list is no value.
export const ITEM_NUMBER = new Rewrite(raw`\n[0-9]{1,2}[.)] `, "\n", { takes: { "\n2. add it": "\nadd it" }, leaves: ["\n2.5"] });

// ---- Choosing among statements ----

// The writer takes back what came before.
export const CORRECTION = new Pattern(
  `${START}(?:wait|wrong|mistake|oops|correction|actually|on (?:second thoughts?|reflection))${END}`,
  {
    takes: ["«wait», that is too far"],
    leaves: ["it is waiting"],
  },
);

// A heading under which an answer that has been given is explained or checked.
export const EXPLANATION = new Pattern(
  "^(?:working|explanation|reasoning|derivation|(?:here s |here is )?how|[a-z -]{0,12}(?:check|details|notes?))"
    + `[a-z ]{0,30}(?::|${TEXT_END})`,
  {
    takes: ["«sanity check:» the sun is at 40°", "how i got there"],
    leaves: ["check that it is 123°"],
  },
);

// The writer declines to answer.
export const DECLINING = new Pattern(
  `${START}(?:can t|cannot|unable|sorry|don t|no idea)${END}`,
  {
    takes: ["i «cannot» tell"],
    leaves: ["i can tell"],
  },
);

// A short reply that declines, denies, asks, or speaks of another quantity before any number.
export const REFUSAL = new Pattern(
  raw`${DECLINING}|${START}not${END}|\?|^[^0-9]*${OTHER_QUANTITY}`,
  {
    takes: ["i «cannot» tell", "leo«?»", "«the speed» is 1°"],
    leaves: ["leo, i think"],
  },
);
