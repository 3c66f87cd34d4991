/**
 * How often a model's error bars hold the truth, and what that makes it.
 * This is the twin of the package's `kinds/calibration.py`, which gives the reason for each limit.
 */

import { counted, sum, toFigures, wholeNumber, wilsonInterval } from "./figures.js";

/** @typedef {{finding: string, advice: string}} Verdict */
/** @typedef {NonNullable<ReturnType<typeof barsOf>>} Bars */

const HONEST_PERCENT = 80;
const FEWEST_TO_JUDGE = 10;
const NEAR_HONEST = { least: 60, most: 95 };
const FEWEST_TO_PASS = 20;
const NEXT_TO_NOTHING = 0.05;
const NEARLY_FULL = 0.99;

const WELL_CALIBRATED = {
  finding: "Well calibrated: the model knows how far off it is.",
  advice: "To score more it needs smaller errors, as from a tool that computes positions.",
};
const OVERCONFIDENT = {
  finding: "Overconfident: the model's error bars miss the truth too often.",
  advice: "Do not rely on its bars. Ask it for wider ones, or give it a tool that computes positions.",
};
const UNDERCONFIDENT = {
  finding: "Underconfident: the model's error bars are wider than they need be.",
  advice: "Ask it for narrower bars, which earn more.",
};
const UNINFORMATIVE = {
  finding: "Uninformative: the bars hold often enough, but are too wide, or miss by too much, to earn much.",
  advice: "Give the model a tool that computes positions, and ask for the narrowest bars that it can keep to.",
};
const AT_THE_LIMIT = {
  finding: "At the limit: the model is as precise as these questions can measure.",
  advice: "Its bars need no change, since narrower ones would earn next to nothing more.",
};
const TOO_FEW_QUESTIONS = {
  finding: "No verdict: these are too few questions to tell whether the bars are honest.",
  advice: "Ask more questions.",
};
const TOO_FEW_BARS = {
  finding: "No verdict: too few of the questions have an answer with an error bar.",
  advice: "Get a longitude with a bar, as in 123.4 ± 0.5, for every question.",
};
const NO_BARS = { finding: "No verdict: no reply gave an estimate with an error bar.", advice: TOO_FEW_BARS.advice };

/**
 * Sum up the replies that give a bar. Return null if none does.
 * @param {import("./marks.js").Marks} marks
 */
export function barsOf({ rows, scorer }) {
  const withBars = rows.filter((row) => row.bar);
  const count = withBars.length;
  if (!count) return null;
  const held = withBars.filter((row) => row.final).length;
  // The command keeps four places of the share, and rounds that.
  const coverage = Number((held / count).toFixed(4));
  const [low, high] = wilsonInterval(held, count);
  return {
    count,
    due: rows.length,
    error: `${toFigures(scorer.medianSize(withBars, "error") ?? 0, 3)}°`,
    bar: `${toFigures(scorer.medianSize(withBars, "bar") ?? 0, 3)}°`,
    held: `${wholeNumber(100 * coverage)}%`,
    low,
    high,
    points: sum(withBars.map((row) => row.points ?? 0)) / count,
  };
}

/**
 * @param {Bars | null} bars
 * @returns {Verdict}
 */
export function verdictOn(bars) {
  if (!bars) return NO_BARS;
  const { count, due, low, high, points } = bars;
  const mostHaveBars = 2 * count >= due;
  const tooFew = mostHaveBars ? TOO_FEW_QUESTIONS : TOO_FEW_BARS;
  if (count < FEWEST_TO_JUDGE) return tooFew;
  if (high < HONEST_PERCENT) return OVERCONFIDENT;
  if (points > NEARLY_FULL) return mostHaveBars ? AT_THE_LIMIT : tooFew;
  const holdsTooOften = low > HONEST_PERCENT;
  const isSurelyNearHonest = count >= FEWEST_TO_PASS && NEAR_HONEST.least < low && high < NEAR_HONEST.most;
  if (!holdsTooOften && !(mostHaveBars && isSurelyNearHonest)) return tooFew;
  if (points < NEXT_TO_NOTHING) return UNINFORMATIVE;
  return holdsTooOften ? UNDERCONFIDENT : WELL_CALIBRATED;
}

/**
 * Give the grounds of the verdict.
 * @param {Bars} bars
 */
export function barsInWords({ count, due, error, bar, held, low, high }) {
  const questions = counted(count, "question", "questions");
  const sentences = [
    `Error bars should hold the truth ${HONEST_PERCENT}% of the time.`,
    `These held it ${held} of the time, on ${questions} (95% CI ${wholeNumber(low)} to ${wholeNumber(high)}).`,
    `The model is typically ${error} off, and claims ±${bar}.`,
  ];
  if (count < due) sentences.push(`A bar came with ${count} of the ${due} answers due, and the rest earn nothing.`);
  return sentences.join(" ");
}
