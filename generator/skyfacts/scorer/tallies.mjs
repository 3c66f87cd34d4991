/* Summing up rows: for a whole set, for each family and for each rung. */

import { ScorerError } from "./errors.mjs";
import { KINDS } from "./kinds.mjs";
import { findPrecision } from "./precision.mjs";
/** @import { Row } from "./marking.mjs" */
/** @import { Finding, HeadlineFinding } from "./precision.mjs" */
/** @import { Reading } from "./reading.mjs" */

/**
 * @typedef {{correct: number, score: number}} Score
 * @typedef {{total: number, score: number}} Points
 * @typedef {{count: number, strict: Score, lenient: Score, final: Score, points?: Points,
 *   readings: Record<Reading, number>}} Tally
 * @typedef {Tally & Partial<Finding> &
 *   {medianError?: number | null, errorUnit?: string, medianBar?: number | null}} Family
 * @typedef {{rung: number} & Tally} Rung
 * @typedef {{families: Record<string, Family>, rungs?: Rung[]} & Partial<HeadlineFinding>} Breakdown
 */

// Points have six decimals, so they are added up as whole millionths.
const MILLION = 10 ** 6;

/**
 * Return a score to four decimals, with halves up.
 * @type {(correct: number, count: number) => number}
 */
export function fraction(correct, count) {
  if (!count) return 0;
  const tenThousandths = Math.floor((correct * 20000 + count) / (2 * count));
  return tenThousandths / 10000;
}

/**
 * Add up points. A row of a kind that is not graded earns one for a right final answer.
 * @type {(rows: Row[]) => Points}
 */
function pointsOf(rows) {
  let millionths = 0;
  for (const row of rows) millionths += Math.round((row.points ?? Number(row.final)) * MILLION);
  return { total: millionths / MILLION, score: fraction(millionths, rows.length * MILLION) };
}

/** @type {(rows: Row[], reading: "strict" | "lenient" | "final") => Score} */
function scoreBy(rows, reading) {
  const correct = rows.filter((row) => row[reading]).length;
  return { correct, score: fraction(correct, rows.length) };
}

/**
 * Count and score some rows, under each reading and by any points that they have.
 * @type {(rows: Row[]) => Tally}
 */
export function tally(rows) {
  const points = rows.some((row) => "points" in row) ? { points: pointsOf(rows) } : {};
  const readings = { strict: 0, lenient: 0, unparsed: 0 };
  for (const row of rows) readings[row.reading] += 1;
  return {
    count: rows.length,
    strict: scoreBy(rows, "strict"),
    lenient: scoreBy(rows, "lenient"),
    final: scoreBy(rows, "final"),
    ...points,
    readings,
  };
}

/** @type {<Group>(rows: Row[], groupOf: (row: Row) => Group) => [Group, Row[]][]} */
function grouped(rows, groupOf) {
  const groups = new Map();
  for (const row of rows) {
    const group = groupOf(row);
    if (!groups.has(group)) groups.set(group, []);
    groups.get(group).push(row);
  }
  return [...groups];
}

/**
 * Tally one family, with whatever the kinds of its questions add.
 * @type {(rows: Row[], questions: Map<string, any>) => Family}
 */
function familyTally(rows, questions) {
  const kinds = [...new Set(rows.map((row) => KINDS[questions.get(row.id).answer]))];
  const units = new Set(kinds.map((kind) => kind.unit).filter(Boolean));
  if (units.size > 1) throw new ScorerError("items.json: a family mixes degrees and instants");
  const result = tally(rows);
  for (const kind of kinds) Object.assign(result, kind.familyFields(rows));
  return result;
}

/**
 * Return the tally of each family, by its name. The questions are by id.
 * @type {(rows: Row[], questions: Map<string, any>) => Record<string, Family>}
 */
function familyTallies(rows, questions) {
  const families = grouped(rows, (row) => row.family);
  return Object.fromEntries(families.map(([name, members]) => [name, familyTally(members, questions)]));
}

/**
 * Return the tally of each family and, if any question is on a rung, those of the rungs and the precisions.
 *
 * The questions are by id, and `answered` has the ids of those with a reply.
 * @type {(rows: Row[], questions: Map<string, any>, answered: Set<string>) => Breakdown}
 */
export function breakdown(rows, questions, answered) {
  const families = familyTallies(rows, questions);
  const onRungs = rows.filter((row) => KINDS[questions.get(row.id).answer].hasRungs);
  if (onRungs.length === 0) return { families };
  const byRung = grouped(onRungs, (row) => questions.get(row.id).rung);
  byRung.sort(([one], [other]) => other - one);
  const rungs = byRung.map(([rung]) => rung);
  const marks = onRungs.map((row) => ({
    family: row.family,
    rung: questions.get(row.id).rung,
    answered: answered.has(row.id),
    share: Number(row.final),
  }));
  const found = findPrecision(marks, [...new Set(onRungs.map((row) => row.family))], rungs);
  for (const [name, own] of Object.entries(found.families)) Object.assign(families[name], own);
  return {
    families,
    rungs: byRung.map(([rung, members]) => ({ rung, ...tally(members) })),
    precision: found.precision,
    precisionDetail: found.precisionDetail,
  };
}
