/** Ordering the text of table cells by what it means: 90 s comes before 2 min, and 30″ before 1′. */

/** The size of each unit in the smallest common one of its kind, with the unit's spellings as a pattern. */
const KINDS = [
  { "[µμ]s": 1e-6, ms: 1e-3, "s|seconds?": 1, "min|minutes?": 60, "h|hours?": 3600, "d|days?": 86400, "years?": 31557600 },
  { mas: 1e-3, "″|arcsec": 1, "′|arcmin": 60, "°|degrees?": 3600 },
  { "B|bytes?": 1, kB: 1e3, MB: 1e6, GB: 1e9 },
  { "%": 1 },
];
const UNITS = KINDS.flatMap((units, kind) =>
  Object.entries(units).map(([names, size]) => ({ pattern: new RegExp(`^\\s*(?:${names})(?![A-Za-z])`), size, kind })),
);
// The kinds that have no unit come after those that do.
const PLAIN_NUMBER = KINDS.length;
const DATE = PLAIN_NUMBER + 1;
const WORDS = DATE + 1;
// What may stand before a number, as in "<0.01" or "≈ −2".
const OPENING = /^\s*[<>≤≥≈~±+$]?\s*(?<minus>[−-]?)/;
// What follows keeps out the start of a date or a time of day.
const NUMBER = /^\s*(?:\d[\d,]*(?:\.\d+)?|\.\d+)(?:e[+−-]?\d+)?(?![\d:-]|[.,]\d)/;
const DATE_IN_PROSE = /^\d{1,2} [A-Z][a-z]+ \d{4}/;
const collator = new Intl.Collator("en", { numeric: true });

/**
 * The number that the text starts with and its unit, added to any more of the kind, as in "1 h 30 min".
 * @param {string} text
 * @returns {{kind: number, value: number} | undefined}
 */
function amount(text) {
  const digits = NUMBER.exec(text)?.[0];
  if (!digits) return undefined;
  const number = Number(digits.replace("−", "-").replaceAll(",", ""));
  const rest = text.slice(digits.length);
  const unit = UNITS.find(({ pattern }) => pattern.test(rest));
  if (!unit) return { kind: PLAIN_NUMBER, value: number };
  const more = amount(rest.replace(unit.pattern, ""));
  const smallerParts = more?.kind === unit.kind ? more.value : 0;
  return { kind: unit.kind, value: number * unit.size + smallerParts };
}

/** @param {string} text */
function meaning(text) {
  const day = Date.parse(DATE_IN_PROSE.exec(text)?.[0] ?? "");
  if (!Number.isNaN(day)) return { kind: DATE, value: day };
  const found = amount(text.replace(OPENING, "")) ?? { kind: WORDS, value: 0 };
  const isNegative = Boolean(OPENING.exec(text)?.groups?.minus);
  return { kind: found.kind, value: isNegative ? -found.value : found.value };
}

/**
 * Compare two cells for sorting. Where a column mixes kinds, such as angles and times, each kind stays together, and
 * words come last.
 * @param {string} a
 * @param {string} b
 */
export function compareCells(a, b) {
  const first = meaning(a);
  const second = meaning(b);
  return first.kind - second.kind || first.value - second.value || collator.compare(a, b);
}
