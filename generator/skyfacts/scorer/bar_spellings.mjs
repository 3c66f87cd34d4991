/* Respelling the many ways to write an error bar or an interval, so that each has a "±". */

import { ONE, abs, amountOf } from "./amounts.mjs";
import { angleBetween } from "./angles.mjs";
import { estimateText } from "./error_bars.mjs";
import { rewrite } from "./matching.mjs";
import { ASKED_LEVEL, BAR_HEADING, BAR_SPELLINGS, INTERVAL, TABLE_WITH_BARS } from "./patterns/bar_spellings.mjs";
import { strip } from "./strings.mjs";
/** @import { Match } from "./matching.mjs" */

// "[272.5, 0.05]" is more likely an estimate and its bar than an interval. So a pair whose last number is under
// one degree is an interval only if it rises, or if it starts no further than this before 0°.
const LONGEST_RUN_TO_ZERO = 30n * ONE;

/**
 * Put the heading of a table's column of bars into each of its cells, with any unit that it names.
 * @type {(table: Match) => string}
 */
function withLabelledCells({ groups }) {
  const headings = groups.headings.split("|");
  const lines = [groups.headings];
  for (const row of groups.rows.split("\n").slice(1)) {
    const cells = row.split("|");
    headings.slice(0, cells.length).forEach((heading, place) => {
      if (BAR_HEADING.find(heading)) cells[place] = ` ${strip(heading, " ")} ${strip(cells[place], " ")} `;
    });
    lines.push(cells.join("|"));
  }
  return `\n${lines.join("\n")}`;
}

/** @type {(sign: string, digits: string) => bigint} */
function endOfInterval(sign, digits) {
  return sign === "-" ? -amountOf(digits) : amountOf(digits);
}

/**
 * Respell an interval. Ends that rise are read as they are written, and ends that fall go the shorter way.
 * @type {(interval: Match) => string}
 */
function asMiddleAndBar(interval) {
  const first = endOfInterval(interval.groups.first_sign, interval.groups.first);
  const last = endOfInterval(interval.groups.last_sign, interval.groups.last);
  const run = last >= first ? last - first : angleBetween(last, first);
  if (last < first && last < ONE && abs(run) > LONGEST_RUN_TO_ZERO) return interval[0];
  const half = abs(run) / 2n;
  return estimateText({ longitude: run < 0n ? first - half : first + half, bar: half });
}

/**
 * Respell each error bar and each interval with "±".
 * @type {(text: string) => string}
 */
export function withPlainBars(text) {
  text = TABLE_WITH_BARS.replace(rewrite(ASKED_LEVEL, text), withLabelledCells);
  return INTERVAL.replace(rewrite(BAR_SPELLINGS, text), asMiddleAndBar);
}
