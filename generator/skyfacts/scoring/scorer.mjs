// Score replies to the skyfacts benchmark: node scorer.mjs replies.jsonl
//
// This is scorer 2. A reply file has one {"id": "lo-001", "reply": "..."} a line. The questions and their
// answers are read from items.json and key.json in this file's folder. Needs Node 18 or later, and nothing
// else. A browser can import it too.
//
// scorer.py is this program in Python, and the two print the same bytes. That is why every character
// class is spelled out: the languages, and their Unicode versions, disagree on what a letter, a digit, a
// space and a line are. MIT licence.

/**
 * @typedef {{value: string | null, reading: "strict" | "lenient" | "unparsed"}} Reading
 * @typedef {string | null | {reply: string | null, cut_off?: boolean}} Reply
 * @typedef {{id: string, family: string, answer: string, prompt: string, rung?: number, tolerance?: number}} Question
 * @typedef {{name: string, version: string, scorer?: number, instructions: Record<string, string>,
 *   items: Question[]}} Items
 * @typedef {{name: string, version: string, items: {id: string, accepted: string[]}[]}} Key
 * @typedef {{id: string, family: string} & Reading
 *   & {strict: boolean, lenient: boolean, finalValue: string | null, final: boolean, error?: number | null}} Row
 * @typedef {{correct: number, score: number}} Score
 * @typedef {{count: number, strict: Score, lenient: Score, final: Score,
 *   readings: Record<Reading["reading"], number>}} Tally
 * @typedef {Tally & {medianError?: number | null, errorUnit?: string}} Family
 * @typedef {{rung: number} & Tally} Rung
 * @typedef {{rungs?: Rung[], precision?: number | null}} Ladder
 * @typedef {{benchmark: {name: string, version: string}, answered: number, unknown: string[],
 *   headline: "strict" | "final"} & Tally & {families: Record<string, Family>} & Ladder & {rows: Row[]}} Result
 */

/**
 * All that reading knows of a question. The key is no part of it.
 * @typedef {{kind: string, prompt: string, instruction: string}} Asked
 */

/**
 * An angle or an instant, as one place in a text gives it.
 * @typedef {object} Mention
 * @property {bigint} amount
 * @property {bigint} step What its last digit is worth.
 * @property {"decimal" | "other"} form
 * @property {boolean} linked Joined to another number, as in a range or a choice.
 */

/** @typedef {RegExpExecArray & {groups: Record<string, string>}} Match A group that took no part is undefined. */

/** A fault in the input, with a message for the person who supplied it. */
export class ScorerError extends Error {
  name = "ScorerError";
}

// ---- Patterns ----

const raw = String.raw;
// "(?:x|)" in a pattern means "(?:x)?". The patterns are those of scorer.py, where it is quicker.
const TEXT_END = "$";
const BEYOND_16_BITS = raw`\ud800-\udfff`;

/** @type {Record<string, Map<string, RegExp>>} */
const COMPILED = { g: new Map(), y: new Map() };

/**
 * Patterns stay text until they are used, as most files need only a few of them.
 * @param {string} pattern
 * @param {"g" | "y"} flag
 */
function compiled(pattern, flag) {
  const expression = COMPILED[flag].get(pattern) ?? new RegExp(pattern, flag);
  COMPILED[flag].set(pattern, expression);
  expression.lastIndex = 0;
  return expression;
}

/**
 * @param {string} pattern
 * @param {string} text
 */
function find(pattern, text) {
  return compiled(pattern, "g").exec(text);
}

/**
 * @param {string} pattern
 * @param {string} text
 * @returns {Generator<Match>}
 */
function* findAll(pattern, text) {
  const expression = compiled(pattern, "g");
  for (let match = expression.exec(text); match; match = expression.exec(text)) {
    const resume = expression.lastIndex; // the caller may use the same pattern in between
    yield /** @type {Match} */ (match);
    expression.lastIndex = resume;
  }
}

/**
 * @param {string} pattern
 * @param {string} text
 * @param {number} count
 */
function findFirst(pattern, text, count) {
  const matches = [];
  for (const match of findAll(pattern, text)) {
    if (matches.push(match) === count) break;
  }
  return matches;
}

/**
 * @param {string} pattern
 * @param {string} text
 */
function findLast(pattern, text, count = 1) {
  const matches = [];
  for (const match of findAll(pattern, text)) {
    if (matches.push(match) > count) matches.shift();
  }
  return matches;
}

/** @param {RegExpExecArray} match */
function endOf(match) {
  return match.index + match[0].length;
}

/**
 * As much of the start of the text as the pattern matches.
 * @param {string} pattern
 * @param {string} text
 */
function opening(pattern, text) {
  return compiled(pattern, "y").exec(text)?.[0] ?? "";
}

/**
 * @param {string[][]} steps
 * @param {string} text
 */
function rewrite(steps, text) {
  return steps.reduce((result, [pattern, replacement]) => result.replace(compiled(pattern, "g"), replacement), text);
}

// ---- Answers and characters ----

const SIGNS = [
  "Aries", "Taurus", "Gemini", "Cancer", "Leo", "Virgo",
  "Libra", "Scorpio", "Sagittarius", "Capricorn", "Aquarius", "Pisces",
];
const SIGN_BY_NAME = new Map(SIGNS.map((sign) => [lower(sign), sign]));
const SIGN_BY_SYMBOL = new Map(SIGNS.map((sign, index) => [String.fromCharCode(0x2648 + index), sign]));
const SIGN_BY_SPELLING = new Map([...SIGN_BY_NAME, ...SIGN_BY_SYMBOL]);
const SIGN_NAMES = [...SIGN_BY_NAME.keys()].join("|");
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];
const SHORT_MONTHS = MONTHS.join("|");

// The answers that each kind allows, by their lower-case spelling. The last three are checked, not listed.
/** @type {Map<string, Map<string, string>>} */
const ANSWERS_BY_KIND = new Map([
  ["sign", SIGN_BY_SPELLING],
  ["sign-or-depends", new Map([...SIGN_BY_SPELLING, ["depends", "DEPENDS"]])],
  ["yes-no-depends", new Map([["yes", "YES"], ["no", "NO"], ["depends", "DEPENDS"]])],
  ["date", new Map()],
  ["degrees", new Map()],
  ["instant", new Map()],
]);
// The measured kinds, which are right within a tolerance, and the unit of each.
const UNIT_BY_KIND = new Map([["degrees", "degrees"], ["instant", "seconds"]]);

// Stands among the answers that a text names for a range, a choice or an impossible value.
const UNCLEAR = "?";

// Only CR and LF end a line, so U+0085, U+2028 and U+2029 are spaces.
const SPACES =
  " \t\v\f\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a" +
  "\u2028\u2029\u202f\u205f\u3000\ufeff";
const WRAPPERS = "\"'“”‘’`*_";

/**
 * Lower-case A to Z alone: Unicode's rules would make answers of some other letters.
 * @param {string} text
 */
function lower(text) {
  return text.replace(/[A-Z][ -~]*/g, (ascii) => ascii.toLowerCase());
}

/**
 * A loop, because a pattern anchored at the end takes quadratic time.
 * @param {string} text
 * @param {string} leading
 * @param {string} trailing
 */
function strip(text, leading, trailing) {
  let start = 0;
  let end = text.length;
  while (start < end && leading.includes(text[start])) start += 1;
  while (start < end && trailing.includes(text[end - 1])) end -= 1;
  return text.slice(start, end);
}

/**
 * @param {string} text
 * @param {string} separator
 */
function afterLast(text, separator) {
  const found = text.lastIndexOf(separator);
  return found < 0 ? text : text.slice(found + separator.length);
}

/**
 * @param {string} separator
 * @param {string} text
 */
function splitAt(separator, text) {
  const found = text.indexOf(separator);
  return found < 0 ? [text, ""] : [text.slice(0, found), text.slice(found + separator.length)];
}

/** @param {Set<string>} answers */
function only(answers) {
  return answers.size === 1 && !answers.has(UNCLEAR) ? [...answers][0] : null;
}

/** @param {string} text */
function isRealDate(text) {
  if (!/^[0-9]{4}-[0-9]{2}-[0-9]{2}$/.test(text)) return false;
  const [year, month, day] = text.split("-").map(Number);
  const leap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const lengths = [31, leap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
  return year >= 1 && month >= 1 && month <= 12 && day >= 1 && day <= lengths[month - 1];
}

// ---- Exact amounts ----

// An amount is a whole number of 10^-40 degrees or seconds, so that no comparison is in floating point.
const DECIMALS = 40;
const ONE = 10n ** BigInt(DECIMALS);
const CIRCLE = 360n * ONE;
const WHOLE_DAY = 86400n * ONE;
// Sixtieths and errors are rounded to nine decimals, which is two more than any key has.
const GRAIN = ONE / 10n ** 9n;
// Instants are counted from here. It is in milliseconds, as Date has it.
const YEAR_ONE = Date.parse("0001-01-01T00:00:00Z");

/** @param {bigint} amount */
function abs(amount) {
  return amount < 0n ? -amount : amount;
}

/**
 * Never negative, unlike the % operator.
 * @param {bigint} amount
 * @param {bigint} divisor
 */
function modulo(amount, divisor) {
  return ((amount % divisor) + divisor) % divisor;
}

/**
 * Of digits with a decimal point or comma, or with neither.
 * @param {string} number
 */
function amountOf(number) {
  const [whole, decimals] = splitAt(".", number.replace(",", "."));
  return BigInt(whole + decimals.slice(0, DECIMALS).padEnd(DECIMALS, "0"));
}

/** @param {string} number */
function stepOf(number) {
  const [, decimals] = splitAt(".", number.replace(",", "."));
  return BigInt("1".padEnd(DECIMALS + 1 - decimals.length, "0"));
}

/**
 * To the grain, halves away from zero.
 * @param {bigint} amount
 */
function rounded(amount) {
  const size = ((abs(amount) + GRAIN / 2n) / GRAIN) * GRAIN;
  return amount < 0n ? -size : size;
}

/**
 * The point and what follows it, without final zeros.
 * @param {bigint} amount
 */
function decimalsText(amount) {
  return strip(`.${String(modulo(amount, ONE)).padStart(DECIMALS, "0")}`, "", ".0");
}

/** @param {bigint} amount */
function degreesText(amount) {
  return `${modulo(amount, CIRCLE) / ONE}${decimalsText(amount)}`;
}

/** @param {string} date */
function midnightOf(date) {
  return BigInt((Date.parse(`${date}T00:00:00Z`) - YEAR_ONE) / 1000) * ONE;
}

/** @param {bigint} amount */
function instantText(amount) {
  if (amount < 0n || amount >= midnightOf("9999-12-31") + WHOLE_DAY) return UNCLEAR;
  const moment = new Date(YEAR_ONE + Number(amount / ONE) * 1000);
  return moment.toISOString().slice(0, 19).replace("T", " ") + decimalsText(amount);
}

/**
 * 24:00 is the end of the day, and a leap second counts as the first of the next minute.
 * @param {string} hour
 * @param {string} minute
 * @param {string} second
 */
function timeOfDay(hour, minute, second) {
  const time = (BigInt(hour) * 60n + BigInt(minute)) * 60n * ONE + amountOf(second);
  const isReal = Number(minute) < 60 && amountOf(second) < 61n * ONE && (Number(hour) < 24 || time === WHOLE_DAY);
  return isReal ? time : null;
}

/**
 * Of a value as a reading gives it.
 * @param {string} value
 * @param {string} kind
 */
function amountOfValue(value, kind) {
  if (kind === "degrees") return amountOf(value);
  const [hour, minute, second] = value.slice(11).split(":");
  return midnightOf(value.slice(0, 10)) + (timeOfDay(hour, minute, second) ?? 0n);
}

/**
 * For degrees it is the shortest way round, from -180 up to but not including 180.
 * @param {bigint} amount
 * @param {bigint} other
 * @param {string} kind
 */
function difference(amount, other, kind) {
  if (kind === "instant") return amount - other;
  return modulo(amount - other + CIRCLE / 2n, CIRCLE) - CIRCLE / 2n;
}

// ---- Strict reading ----

// Four digits are a year, not a longitude.
const BARE_DEGREES = raw`^([-−]?)([0-9]{1,3}(?:\.[0-9]+)?)°?${TEXT_END}`;
const BARE_INSTANT = `^([0-9-]{10}) ([0-9]{2}):([0-9]{2}):([0-9]{2})${TEXT_END}`;

/** @param {string} text */
function withoutThink(text) {
  const reply = afterLast(text, "</think>");
  return reply.includes("<think>") ? "" : reply;
}

/** @param {string} text */
function lastLine(text) {
  return afterLast(strip(text, "", SPACES + "\n"), "\n");
}

/** @param {string} text */
function firstLine(text) {
  return splitAt("\n", strip(text, SPACES + "\n", ""))[0];
}

/** @param {string} text */
function bareDegrees(text) {
  const match = find(BARE_DEGREES, text);
  return match ? degreesText(amountOf(match[2]) * (match[1] ? -1n : 1n)) : null;
}

/** @param {string} text */
function bareInstant(text) {
  const match = find(BARE_INSTANT, text);
  if (!match || !isRealDate(match[1])) return null;
  const time = timeOfDay(match[2], match[3], match[4]);
  return time === null ? null : only(new Set([instantText(midnightOf(match[1]) + time)]));
}

/**
 * @param {string} line
 * @param {string} kind
 */
function bareAnswer(line, kind) {
  const bare = strip(line, SPACES + WRAPPERS, SPACES + WRAPPERS + ".!");
  if (kind === "degrees") return bareDegrees(bare);
  if (kind === "instant") return bareInstant(bare);
  if (kind === "date") return isRealDate(bare) ? bare : null;
  return ANSWERS_BY_KIND.get(kind)?.get(bare.replace(/^([♈-♓])(?:\ufe0e|\ufe0f)$/, "$1")) ?? null;
}

// ---- Plain text ----

// Of a text that is far longer than any reply, this many characters at each end are enough.
const KEPT_AT_EACH_END = 50000;

// The patterns further down see only what these steps leave: one space or line end between words, no
// emphasis or quotes, one hyphen and one dash. That keeps them short, and their running time linear.
const SPACING = [
  [`[${SPACES}${WRAPPERS}](?:[${SPACES}${WRAPPERS}]+|(?<! ))`, " "],
  [raw` ?\n[ \n>]*`, "\n"],
];
const CHARACTERS = [
  [raw`[\u2010\u2011\u2212\ufe63\uff0d]`, "-"],
  [raw`[\u2012\u2014\u2015]`, "–"],
  // "é" stands for every other Latin, Greek or Cyrillic letter or accent. Scripts that put no spaces
  // between words are left out, so that an English answer in a Chinese sentence is still a whole word.
  [raw`[\xc0-\xd6\xd8-\xf6\xf8-\u02af\u0300-\u052f\u1e00-\u1fff\u212a\u212b\ufb00-\ufb06]`, "é"],
];
const START = "(?<![a-zé0-9])";
const END = "(?![a-zé0-9])";
const WORD_END = "(?![a-zé])";
const GAP = raw`[ \n]`;
const LINE_END = raw`(?:\n|${TEXT_END})`;
const SENTENCE_START = raw`(?:^|[.!?…\n])[ #>•–-]*`;

// The final reading, and the lenient one of the measured kinds, also see through typesetting.
const LATEX_COMMANDS = [
  // Inside JSON, a command has two backslashes.
  [raw`\\(?=\\[a-z])`, ""],
  [raw`\\(?:circ|(?:text)?degree|deg)(?![a-z])`, "°"],
  [raw`\\(?:text)?color\{[a-z]{1,20}\}`, ""],
  [raw`\\pm(?![a-z])`, "±"],
  [raw`\\(?:approx|simeq|sim|cong)(?![a-z])`, "≈"],
  [raw`\\(?:times|cdot)(?![a-z])`, "×"],
  [raw`\\prime(?![a-z])`, "′"],
  [raw`\\colon(?![a-z]) ?`, ":"],
  [raw`\\lambda(?![a-z])`, "ℓ"],
  [raw`\\(?:to|rightarrow)(?![a-z])`, " to "],
  [raw`\\(?:(?:(?:text|math)[a-z]{0,6}|boldsymbol|bm|mbox|bf|rm)(?![a-z])|!)`, "{"],
  [raw`\\(?:(?:begin|end|hspace)\{[a-z0-9.*]{1,20}\}|[a-z]+|[,;:()\[\]\\]|)`, " "],
];
const GROUPING = [
  [raw`\}(?<=[0-9]\})\{(?=[0-9])`, "/"],
  // Braces may stand inside a number or a date, but they do part words.
  ["[{}$](?<=[a-z][{}$])[{}$]*(?=[a-z])", " "],
  ["[{}$]+", ""],
  // LaTeX ignores the spaces in "1987 - 05 - 03", and sets two hyphens as one dash.
  [" - (?<=[0-9]{4} - )(?=[0-9]{2} - [0-9]{2})", "-"],
  [" - (?<=[0-9]{4}-[0-9]{2} - )(?=[0-9]{2})", "-"],
  ["--(?<=[0-9]--)(?=[0-9])", "-"],
  [raw`\^o(?![a-z])`, "°"],
  [raw`\^(?![0-9-])`, ""],
];
const MARKUP = [
  ["<(?:/?(?:final_)?answer|br ?/?|/?p|/?li)>", "\n"],
  [raw`<(?:/?(?:b|i|u|em|strong|code|mark)|\|(?:begin|end)_of_box\|)>`, " "],
  ["&nbsp;", " "],
  ["&deg;", "°"],
  [raw`\+(?:/?[-−]|/–)`, "±"],
  [raw`\n\*\*answer\*\* (?![(:]|is )`, "\nanswer: "],
];
// With emoji gone, the two languages count the same characters in a text.
const EMOJI = [[`[✅✔✓☑⭐➡${BEYOND_16_BITS}]+`, " "]];
const SYMBOLS = [
  [raw`[\xad\u200b-\u200f\u2060\ufe0e\ufe0f]+`, ""],
  ["[º˚∘度]", "°"],
  // Lambda means the longitude, and would be lost among the other Greek letters.
  ["λ", "ℓ"],
  ["：", ":"],
  ["，", ","],
  ["（", " ("],
  ["）", ")"],
  ["。", ". "],
];
// Quotes are about to become spaces, so those that stand for minutes and seconds become primes first.
const PRIMES = [
  ["['’′\"”](?<=[0-9].)(?:(?<=[\"”])|['’′])", "″"],
  ["['’](?<=[0-9].)", "′"],
];
// Headings, bullets and rules, but not a minus sign.
const LINE_STARTS = [[raw`\n[\n #>•·|=–-]+(?<![–-](?=[0-9]))`, "\n"]];
// A time in a field of its own belongs with the date before it.
const TIME_FIELDS = [[raw`[.\n] ?(?=(?:utc |approximate |estimated )?time ?(?:\([a-z]{1,4}\) ?)?:)`, ", "]];

/** @param {string} text */
function simplify(text) {
  return rewrite(CHARACTERS, rewrite(SPACING, text));
}

/**
 * Simplify, and undo LaTeX, HTML and Markdown.
 * @param {string} text
 * @param {string} kind
 */
function flatten(text, kind) {
  const unset = rewrite([...EMOJI, ...SYMBOLS, ...LATEX_COMMANDS, ...GROUPING, ...MARKUP], text);
  const flat = rewrite(LINE_STARTS, simplify(kind === "degrees" ? rewrite(PRIMES, unset) : unset));
  return kind === "instant" ? rewrite(TIME_FIELDS, flat) : flat;
}

/** @param {string} text */
function squeeze(text) {
  return text.replace(/[ \n]/g, "");
}

/**
 * Cut out each copy of the original. Gaps are ignored, as a copy may be wrapped anywhere.
 * @param {string} text
 * @param {string} original
 */
function withoutCopies(text, original) {
  const wanted = squeeze(original);
  const squeezed = squeeze(text);
  let found = wanted ? squeezed.indexOf(wanted) : -1;
  if (found < 0) return text;
  const places = [];
  for (let place = 0; place < text.length; place += 1) {
    if (!" \n".includes(text[place])) places.push(place);
  }
  const kept = [];
  let resume = 0;
  while (found >= 0) {
    kept.push(text.slice(resume, places[found]));
    resume = places[found + wanted.length - 1] + 1;
    found = squeezed.indexOf(wanted, found + wanted.length);
  }
  return [...kept, text.slice(resume)].join("\n");
}

/**
 * Tidy the text and the prompt alike, and cut out the question and the instruction.
 * @param {string} text
 * @param {Asked} asked
 * @param {(text: string) => string} tidy
 */
function withoutPrompt(text, { prompt, instruction }, tidy) {
  const question = prompt.endsWith(instruction) ? prompt.slice(0, prompt.length - instruction.length) : prompt;
  const whole = tidy(text);
  const cut = withoutCopies(withoutCopies(whole, tidy(lower(question))), tidy(lower(instruction)));
  return cut === whole ? whole : rewrite(SPACING, cut); // a cut may leave gaps side by side
}

/**
 * Leave out the middle of a flood, so that it can be read in several ways and still quickly.
 * @param {string} text
 */
function abridged(text) {
  if (text.length <= 2 * KEPT_AT_EACH_END) return text;
  return `${text.slice(0, KEPT_AT_EACH_END)} … ${text.slice(-KEPT_AT_EACH_END)}`;
}

/**
 * @param {string} text
 * @param {Asked} asked
 */
function plainText(text, asked) {
  return withoutPrompt(abridged(rewrite(EMOJI, text)), asked, (each) => flatten(each, asked.kind));
}

// ---- Naming signs ----

const SIGN = `${START}(?:${SIGN_NAMES})${END}|[♈-♓]`;
const PRODUCT = `(?:pro|flash|ultra|nano|advanced|app|model)${END}`;
const VERSION = raw`[0-9]\.[0-9](?![0-9]| ?(?:[°º˚]|deg(?:rees?)?${END}))`;
// An apostrophe is a space by now.
const ASSISTANT =
  `${START}(?:i am|i m|google s|google) gemini${END}` +
  `|${START}gemini[ -](?:(?:[0-9][ -])?${PRODUCT}|${VERSION})` +
  `|${START}gemini[ ,(–-]{1,3}(?:a (?:large )?(?:language )?model|an ai)${END}` +
  `|${SENTENCE_START}as gemini ?, ?i${END}`;

/** @param {string} text */
function namedSigns(text) {
  const spellings = rewrite([[ASSISTANT, " assistant "]], text).match(compiled(SIGN, "g")) ?? [];
  return new Set([...new Set(spellings)].flatMap((spelling) => SIGN_BY_SPELLING.get(spelling) ?? []));
}

// ---- Naming YES, NO and DEPENDS ----

const CHOICE = `${START}(?:yes|no|it depends|depends)${END}`;
const COMMA = ` ?,${GAP}?`;
const OR = `(?: ?,|)${GAP}?(?:/|n?or)${GAP}?`;
const CHOICE_LIST = raw`${CHOICE}(?:${COMMA}${CHOICE}(?:${COMMA}${CHOICE}|)|)(?=[ ,\n]{0,3}(?:/|n?or))(?:${OR}${CHOICE})+`;

const YES_OR_NO = `${START}(?<![a-zé]-)(yes|no)${END}`;
const ASIDE = raw`(?:\([^()\n]*(?:\([^()\n]*\)[^()\n]*)?\)|\[[^\[\]\n]*\])`;
const CLAUSE_END = raw`(?:$|[\n.,;:!?…)\]}|–]|-(?![a-zé]))`;
const ON_ITS_OWN = `${YES_OR_NO}(?= ?(?:${ASIDE} ?|)${CLAUSE_END})`;
const OPENS_BEFORE_BRACKET = raw`${SENTENCE_START}(yes|no) ?[(\[]`;
const QUALIFIED = `${YES_OR_NO} (?:and|in|if|at|after|before)${END}`;
const DEPENDS = `${START}depends${END}`;

/** @param {string} text */
function namedYesOrNo(text) {
  /** @param {string} pattern */
  const found = (pattern) => Array.from(findAll(pattern, text), (match) => match[1].toUpperCase());
  const words = [...found(ON_ITS_OWN), ...found(OPENS_BEFORE_BRACKET)];
  return new Set(words.length > 0 ? [...words, ...found(QUALIFIED)] : []);
}

/**
 * @param {string} text
 * @param {string} kind
 */
function namedWords(text, kind) {
  if (kind === "sign") return namedSigns(text);
  const unlisted = rewrite([[CHOICE_LIST, "choices"]], text);
  const named = kind === "yes-no-depends" ? namedYesOrNo(unlisted) : namedSigns(unlisted);
  if (find(DEPENDS, unlisted)) named.add("DEPENDS");
  return named;
}

// ---- Naming dates ----

const MONTH =
  "(?=[adfjmnos])(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?" +
  raw`|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)${END}\.?`;
const DAY = `[0-9][0-9]?(?:st|nd|rd|th|)${END}`;
const THE = `(?:the${GAP}|)`;
const OF = `${GAP}(?:of${GAP}|)`;
// The year of a written date is never the start of a numeric one.
const YEAR = `(?:${COMMA}|${OF})[0-9]{4}(?![0-9]|[-–/][0-9]{1,2}[-–/][0-9])`;
const DAY_FIRST = `(?<![0-9][:.])${DAY}${OF}${MONTH}${YEAR}`;
const MONTH_FIRST = `${MONTH}${GAP}${THE}${DAY}${YEAR}`;
const HYPHENATED = "[0-9]{4}[-–][0-9]{2}[-–][0-9]{2}(?![0-9])";
const SLASHED = "[0-9]{4}/[0-9]{1,2}/[0-9]{1,2}(?![0-9])";
const WRITTEN = `(?:${DAY_FIRST}|${MONTH_FIRST})`;
// It takes one character and looks ahead for the rest, so that dates which overlap are all found.
const DATE_AHEAD = `${START}(?=[0-9adfjmnos])(?=(${HYPHENATED}|${SLASHED}|${WRITTEN}))[0-9a-z]`;

// A second day may borrow its month and year from the date that it is linked to.
const LINK = `(?: ?[-–/&] ?|(?: ?,|)${GAP}(?:or|and|to|through)${GAP})${THE}`;
const NOT_AFTER_OTHER_NUMBER = "(?<![0-9][:./–-])(?<!utc[+–-])(?<!gmt[+–-])";
const NOT_BEFORE_UNIT =
  "(?![:.][0-9]|/[0-9]{1,2}/[0-9]{4}| ?[°%]" +
  raw`| (?:[ap]\.?m|utc?|gmt|h|hours?|minutes?|days?|degrees?)${END})`;
// The lookaheads in front only save time: a day is never far from its month.
const TWO_DAYS =
  `${START}(?=[0-9adfjmnos])(?![0-9][0-9]?${GAP}[0-9]|[0-9][0-9]?[ &/–-][0-9 &/–-]{18})` +
  `(?:${NOT_AFTER_OTHER_NUMBER}${DAY}(?:${OF}${MONTH}|[-–/]${DAY}|)${LINK}${WRITTEN}` +
  `|${MONTH}${GAP}${THE}${DAY}(?:${COMMA}${DAY}|)${LINK}${DAY}(?:${LINK}${DAY}|)${YEAR}` +
  `|(?:${HYPHENATED}|${SLASHED}|${WRITTEN})${LINK}(?!${WRITTEN})(?:${MONTH}${GAP}|)${DAY}${NOT_BEFORE_UNIT})`;

/** @param {string} written */
function isoDate(written) {
  const parts = Array.from(findAll(`[0-9]+|${SHORT_MONTHS}`, written), (match) => match[0]);
  const [year] = parts.filter((part) => part.length === 4);
  const [first, second] = parts.filter((part) => part.length < 4);
  const [month, day] = MONTHS.includes(second) ? [second, first] : [first, second];
  const number = MONTHS.includes(month) ? String(MONTHS.indexOf(month) + 1) : month;
  return `${year}-${number.padStart(2, "0")}-${day.padStart(2, "0")}`;
}

/** @param {string} text */
function namedDates(text) {
  const spellings = new Set(Array.from(findAll(DATE_AHEAD, text), (match) => match[1]));
  const dates = new Set(Array.from(spellings, isoDate));
  const date = only(dates);
  return date && (!isRealDate(date) || find(TWO_DAYS, text)) ? new Set([UNCLEAR]) : dates;
}

// ---- Naming a measure: what angles and instants share ----

// A text with more numbers to weigh than this names no one answer. It bounds the time that a flood takes.
const MAX_MENTIONS = 200;
// How many characters on each side of a number can change what it means.
const CONTEXT = 80;

const ABOUT = raw`(?:(?:about|around|approximately|approx\.?|roughly|nearly|near|circa|ca?\.|exactly) |[≈~] ?)`;
const MAYBE = "(?:maybe|perhaps|possibly)";
const HEDGE = `(?:or(?: (?:${MAYBE}|even|else|rather))?|${MAYBE})`;
// What joins the ends of a range, or two guesses.
const JOIN = raw`(?: ?(?:--|[–/~≈-]|\.\.\.?|…) ?|[ ,.;(\[\n]{1,3}(?:${HEDGE}|and|to|through|until|vs\.?) )`;
const MARGIN_WORDS = "tolerance|accuracy|precision|uncertainty|error|margin";
const FILLER =
  "(?:[ :=(≈~<]|of|is|was|the|an?|about|around|roughly|approximately|up to|at most|less than|under" +
  "|required|requested|stated|perhaps|maybe|likely|probably|may be|could be){0,12}";
const MARGIN_BEFORE =
  `(?:±|${START}(?:within|plus or minus|give or take|nearest|better than|(?:${MARGIN_WORDS})s?` +
  "|(?:off|uncertain) by|(?:accurate|precise|good|correct|reliable) to))" +
  `${FILLER}(?:[0-9.]{1,8}°?${JOIN})?${TEXT_END}`;

/** @param {Match} match */
function context(match) {
  const { input, index } = match;
  return [input.slice(Math.max(0, index - CONTEXT), index), input.slice(endOf(match), endOf(match) + CONTEXT)];
}

/**
 * Whether the coarser mention is the finer again: rounded, or with its minutes or seconds left off.
 * @param {Mention} one
 * @param {Mention} other
 * @param {string} kind
 */
function agree(one, other, kind) {
  const [fine, coarse] = one.step <= other.step ? [one, other] : [other, one];
  const gap = difference(fine.amount, coarse.amount, kind);
  if (fine.form === coarse.form && (fine.linked || coarse.linked || fine.step === coarse.step)) return gap === 0n;
  return 2n * abs(gap) <= coarse.step || (coarse.form !== "decimal" && gap > 0n && gap < coarse.step);
}

/**
 * The one value that all the mentions give. Null among them is a mention that is unclear.
 * @param {Iterable<Mention | null>} mentions
 * @param {string} kind
 * @returns {Set<string>}
 */
function namedMeasure(mentions, kind) {
  const agreed = []; // the finest comes first
  for (const mention of mentions) {
    if (mention === null || (agreed.length > 0 && !agree(agreed[0], mention, kind))) return new Set([UNCLEAR]);
    agreed.push(mention);
    agreed.sort((one, other) => Number(one.step - other.step));
  }
  if (agreed.length === 0) return new Set();
  // Decimal degrees are what is asked for, so another form only restates them.
  const best = agreed.find((each) => each.form === "decimal" && each.step < ONE) ?? agreed[0];
  return new Set([kind === "degrees" ? degreesText(best.amount) : instantText(best.amount)]);
}

// ---- Naming degrees ----

const NUMBER = "[0-9]+(?:[.,][0-9]+)?(?![0-9])";
const SIXTIETHS = "[0-9]{1,2}(?:[.,][0-9]{1,20})?(?![0-9])";
const DEGREE =
  raw`(?: ?°(?!\.[0-9])|[ -]?(?:(?:in )?decimal )?deg(?:rees?|s)?${WORD_END}(?:\.(?= [0-9]+ ?min))?` +
  `| ?d(?= ?${SIXTIETHS} ?m${WORD_END}))`;
const MINUTE = ` ?(?:′|(?:(?:arc[ -]?)?min(?:ute)?s?|m)${WORD_END})`;
const SECOND = ` ?(?:″|(?:(?:arc[ -]?)?sec(?:ond)?s?|s)${WORD_END})`;
const NEXT_PART = ",? ?(?:and )?";
const ANY_SIGN = `(?:(?:${SIGN_NAMES})${WORD_END}|[♈-♓])`;
// A sign that a small angle follows belongs to that angle.
const IN_SIGN =
  raw`(?:,? (?:of|in|into) (?:the sign (?:of )?|tropical )?| ?\((?=(?:in )?${ANY_SIGN}\))(?:in )?| ?)` +
  raw`${ANY_SIGN}(?: ?${ANY_SIGN}(?<=[♈-♓]))?(?! ?[12]?[0-9](?:\.[0-9]+)?${DEGREE})`;
// It opens with a digit, and only then looks behind, so that a search skips all other text quickly.
const LEADING_NUMBER =
  raw`(?<degrees>[0-9](?<![a-zé0-9].)(?<![0-9][.,:/^].)(?<![ \n]\..)[0-9]{0,8}(?:[.,][0-9]+)?)` +
  "(?![0-9]|[.,:/][0-9])";
// Minutes need no mark in "3°27" and "3 Leo 27".
const BEFORE_MINUTES =
  `(?:${NEXT_PART}(?=${SIXTIETHS}${MINUTE})|(?<=°)(?![0-9.]{1,9}°)` +
  `|(?<=[a-z♈-♓°]) ?(?=[0-9]{2} ?(?:[.,)](?![0-9])|${LINE_END})))`;
const BEFORE_SECONDS = `(?:${NEXT_PART}(?=${SIXTIETHS}${SECOND})|(?<=′))`;
const ANGLE_PARTS =
  `(?<unit>${DEGREE})?(?<middle>${IN_SIGN})?(?:${BEFORE_MINUTES}(?<minutes>${SIXTIETHS})(?:${MINUTE})?` +
  `(?:${BEFORE_SECONDS}(?<seconds>${SIXTIETHS})(?:${SECOND})?)?)?(?<after>${IN_SIGN})?`;
const ENDS_LINE = raw`[′″]? ?(?:[(\[][^\n]{0,80}|[.,!|)\]]? ?)${LINE_END}`;
const ANGLE_IN_PROSE = `${LEADING_NUMBER}(?=${DEGREE}|${ENDS_LINE})${ANGLE_PARTS}`;
const ANGLE_IN_MARK = `${LEADING_NUMBER}${ANGLE_PARTS}`;

// In "123.4 ± 0.1°" the degree mark is that of both numbers.
const PLUS_OR_MINUS = [
  [raw`±(?:(?<=[0-9]±)|(?<=[0-9] ±)) ?${NUMBER} ?\)?(?=${DEGREE})`, ""],
  [`± ?${NUMBER}(?:${DEGREE}(?: ?${SIXTIETHS}${MINUTE})?|${MINUTE}|${SECOND})?`, ""],
  [raw`\( ?\)`, ""],
  ["  +", " "],
];
const MINUS_BEFORE = raw`(?:(?<![a-zé0-9°′″)-])-|[ \n]–)${TEXT_END}`;
const SIGN_BEFORE = raw`(?<![a-zé])(${ANY_SIGN})\)?[ ,:(]{0,3}(?:at )?${ABOUT}?${TEXT_END}`;
// A line that is only a number, or only a name for the longitude and a number, is not prose.
const FIELD_BEFORE =
  raw`\n(?:[^\n]{0,50}(?:longitude|ℓ|ascendant|asc|answer|estimate|result|degrees)[^\n:=≈]{0,50}[:=≈])?` +
  raw`[ (\[]{0,2}${ABOUT}?[+–-]?${TEXT_END}`;
const VALUE_BEFORE =
  raw`(?:[\n:=≈~(\[,;→]|[0-9°′″]${JOIN}|${START}(?:is|was|be|at|of|between|therefore|thus|so|likely|probably` +
  `|say|longitude|ℓ|${HEDGE}|${ANY_SIGN})|${ABOUT}) ?[+–-]?${TEXT_END}`;
const OTHER_UNIT =
  raw`(?: ?[%+×^=]|[eé][+-]?[0-9]| ?(?:st|nd|rd|th|[ap]\.?m|utc?|gmt|h|hours?|min(?:ute)?s?|sec(?:ond)?s?|days?` +
  "|weeks?|months?|years?|rad(?:ians?)?|arc[a-z]*|au|km|decimals?|places|digits|significant|dp" +
  `|(?:of )?${MONTH})${WORD_END})`;
const WORD_AFTER = ` ?(?!(?:or|to|and|is|if|in the|give|plus|${MAYBE}|approx[a-z]*)${WORD_END})[a-zé]`;
// A margin is a round number, so "to the required precision is 123.45°" gives none.
const ROUND_NUMBER = `(?:0[.,][0-9]+|[0-4]?[0-9](?:[.,][0-9])?)${TEXT_END}`;
const MARGIN_AFTER = ` ?(?:of )?(?:${MARGIN_WORDS})${END}(?!${FILLER}[0-9])`;
// Coordinates, speeds and distances are angles too, but not the longitude.
const OTHER_ANGLE_BEFORE =
  `(?:${START}(?:latitude|obliquity|declination|mod|modulo|measured from)${FILLER}[+-]?` +
  `|[°′″] ?(?:[ns]|north|south)[ ,;/]{1,3}(?:and )?(?:longitude )?)${TEXT_END}`;
const OTHER_ANGLE_AFTER =
  " ?(?:[nscf]|north|south|latitude|(?:per |/ ?|a )(?:day|hour|year)" +
  "|past|short|ahead|behind|away|off|from(?! (?:the )?(?:vernal|equinox|march|spring|true|first|aries|0)))" +
  `${WORD_END}`;
const NUMBER_BEFORE = `(?<![0-9:.,/-])[0-9]{1,3}(?:[.,][0-9]+)?${JOIN}${ABOUT}?${TEXT_END}`;
const NUMBER_AFTER = `${JOIN}${ABOUT}?[0-9]{1,3}(?:[.,][0-9]+)?(?![0-9]|[.,:][0-9]|${DEGREE}|${OTHER_UNIT})`;
const LINKED_BEFORE = `(?:[0-9°′″]|deg|degrees|${ANY_SIGN})(?! ?≈)${JOIN}${TEXT_END}`;
const LINKED_AFTER = `(?! ?≈)${JOIN}[0-9]`;
const GIVEN_NUMBER = raw`[0-9]+(?:\.[0-9]+|(?=${DEGREE}))`;

/**
 * Where the sign that goes with an angle begins, if one does.
 * @param {Match} match
 * @param {string} before
 */
function signStart({ groups }, before) {
  const spelling = find(ANY_SIGN, groups.middle || groups.after || "")?.[0] ?? find(SIGN_BEFORE, before)?.[1];
  const sign = SIGN_BY_SPELLING.get(spelling ?? "");
  return sign ? BigInt(SIGNS.indexOf(sign)) * 30n * ONE : null;
}

/** @param {Match} match */
function sizeAndStep({ groups: { degrees, minutes, seconds } }) {
  if (!minutes || stepOf(degrees) < ONE) return [amountOf(degrees), stepOf(degrees)];
  const parts = [amountOf(minutes), amountOf(seconds || "0")];
  if (parts.some((part) => part >= 60n * ONE)) return null;
  const step = seconds ? stepOf(seconds) / 3600n : stepOf(minutes) / 60n;
  return [amountOf(degrees) + rounded((parts[0] * 60n + parts[1]) / 3600n), step];
}

/**
 * @param {Match} match
 * @param {string} before
 * @param {string} after
 * @returns {Mention | null}
 */
function angleOf(match, before, after) {
  const measured = sizeAndStep(match);
  if (measured === null) return null;
  const [size, step] = measured;
  const start = signStart(match, before);
  const linked = Boolean(opening(LINKED_AFTER, after) || find(LINKED_BEFORE, before));
  // "123° in Leo" is a whole longitude already, and so is "30° Taurus".
  if (start && size <= 30n * ONE && size !== start) return { amount: start + size, step, form: "other", linked };
  const amount = find(MINUS_BEFORE, before) ? -size : size;
  const isDecimal = !match.groups.minutes && (start === null || step < ONE || amount >= 30n * ONE);
  return { amount, step, form: isDecimal ? "decimal" : "other", linked };
}

/**
 * Whether a number with no degree mark stands where only the answer would.
 * @param {Match} match
 * @param {string} before
 * @param {string} after
 * @param {boolean} marked
 */
function needsNoUnit(match, before, after, marked) {
  if (amountOf(match.groups.degrees) >= 1000n * ONE) return false;
  if (!marked) return Boolean(find(FIELD_BEFORE, before));
  const isCount = /^[0-9]+$/.test(match[0]) && opening(WORD_AFTER, after) && !find(LINKED_BEFORE, before);
  return !isCount && !opening(OTHER_UNIT, after) && Boolean(find(VALUE_BEFORE, before));
}

/**
 * @param {Match} match
 * @param {string} before
 * @param {string} after
 * @param {boolean} marked
 */
function isLongitude(match, before, after, marked) {
  const { degrees, unit } = match.groups;
  if (!unit && !needsNoUnit(match, before, after, marked)) return false;
  if (opening(ROUND_NUMBER, degrees) && (opening(MARGIN_AFTER, after) || find(MARGIN_BEFORE, before))) return false;
  return !opening(OTHER_ANGLE_AFTER, after) && !find(OTHER_ANGLE_BEFORE, before);
}

/**
 * A number that the prompt gave counts only if it is put as a value, and the text has no other.
 * @param {string} text
 * @param {string} prompt
 * @param {boolean} marked
 * @returns {Generator<Mention | null>}
 */
function* anglesIn(text, prompt, marked) {
  const given = Array.from(findAll(GIVEN_NUMBER, prompt), (match) => match[0]);
  const echoes = [];
  let hasOther = false;
  for (const [count, match] of findFirst(marked ? ANGLE_IN_MARK : ANGLE_IN_PROSE, text, MAX_MENTIONS + 1).entries()) {
    if (count === MAX_MENTIONS) yield null;
    const [before, after] = context(match);
    if (!isLongitude(match, before, after, marked)) continue;
    // In a mark the other end of "123 to 125°" is a mention itself.
    const isRange = !marked && (opening(NUMBER_AFTER, after) || find(NUMBER_BEFORE, before));
    const angle = isRange ? null : angleOf(match, before, after);
    if (!(angle && angle.form === "decimal" && !angle.linked && given.includes(match.groups.degrees))) {
      hasOther = true;
      yield angle;
    } else if (find(VALUE_BEFORE, before)) {
      echoes.push(angle);
    }
  }
  if (!hasOther) yield* echoes;
}

/**
 * @param {string} text
 * @param {string} prompt
 * @param {boolean} marked
 */
function namedDegrees(text, prompt, marked) {
  return namedMeasure(anglesIn(text.includes("±") ? rewrite(PLUS_OR_MINUS, text) : text, prompt, marked), "degrees");
}

// ---- Naming instants ----

// As almanacs and Horizons write it: "1987 May 3", "1987-May-03".
const YEAR_FIRST = `[0-9]{4}[ -]${MONTH}[ -]${DAY}(?![.:][0-9])`;
const ANY_DATE = `${HYPHENATED}|${SLASHED}|${WRITTEN}|${YEAR_FIRST}`;
const UTC = `(?:utc|ut1?|gmt|z|zulu|(?:coordinated )?universal time|greenwich mean time)${END}`;
const HALF_DAY = raw`(?:[ap]\.? ?m\.?|noon|midnight|in the (?:morning|afternoon|evening))${WORD_END}`;
// Digits with no colon are a time only before am, pm or UTC.
const CLOCK =
  "(?<![0-9][:.])(?:[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?(?![0-9])" +
  "|[0-9]{1,2} ?h ?[0-9]{2}(?![0-9])" +
  raw`(?: ?m(?:in)?${WORD_END}(?: ?[0-9]{1,2}(?:\.[0-9]+)? ?s${WORD_END})?)?` +
  raw`|[0-9]{1,2}(?:\.[0-9]{2})?(?= ?(?:o clock )?${HALF_DAY})` +
  "|(?:(?<=at )|(?<=[0-9] )|(?<=[0-9], )|(?<=about )|(?<=around ))" +
  raw`[0-9]{1,2}(?:\.?[0-9]{2})?(?= ?(?:h |hours )?${UTC})` +
  `|[0-9]{1,2}(?=h ${UTC})|(?:(?<=at )|(?<=around ))[0-9]{1,2}(?=h${END})` +
  `|(?<!after )(?<!before )(?:noon|midday|midnight)${END})`;
const ZONE_ABBREVIATION =
  "(?:[ecmp][sd]?t|a[sd]t|ak[sd]t|h[sd]t|n[sd]t|[cem]es?t|wet|west|bst|ist|jst|kst|msk|hkt|sgt|pkt|npt|ict|pht" +
  "|wib|a[ecw][sd]t|nz[sd]?t|a[ecw]t|idt|irst|myt|wita|cot|pet|clt|vet|sast|eat|wat|cat|brt|art|gst|trt" +
  raw`|lmt|lst|lt|tt|tdt|tdb|tai)${END}(?!\.\))`;
const NO_PLACE =
  "(?!(?:the|a|at|in|is|was|on|and|or|of|for|by|as|to|my|this|that|which|when|with|best|exact|approximate" +
  "|estimated|crossing|clock|hour|utc|ut|gmt|universal) )";
const OTHER_ZONE =
  `(?:${ZONE_ABBREVIATION}|(?:local|eastern|central|mountain|pacific)${END}` +
  `|(?:africa|america|asia|australia|europe)/|(?:${NO_PLACE}[a-zé]{2,20} ){1,3}time${END})`;
const OFFSET = raw`[0-9]{1,2}(?::?[0-9]{2}|\.[0-9]{1,2})?(?![0-9]|:[0-9]| ?(?:${HALF_DAY}|min|days?${END}))`;
const AFTER_CLOCK =
  `(?:(?: o clock)? ?(?<half>${HALF_DAY}))?(?: ?(?:hours|hrs|h)${END})?` +
  raw`(?<offset>(?: ?\(| )?[+–-]${OFFSET})?`;
const ZONE =
  raw`(?: ?,? ?(?:in )?[(\[]? ?(?:in )?(?:(?<utc>${UTC})` +
  `(?<shift>(?: ?[+–-]| ?[+] | [–-] (?![0-9:]+ [a-z]))${OFFSET}(?! ?${UTC}))?|(?<foreign>${OTHER_ZONE})))?`;
const DATE_OR_CLOCK =
  `(?:${START}(?=[0-9adfjmnos])|t(?<=[0-9]t))(?:(?<date>${ANY_DATE})|(?<clock>${CLOCK})${AFTER_CLOCK})${ZONE}`;
const ZONE_BEFORE = `${START}(?:${ZONE_ABBREVIATION}|local time)[ ):]{1,4}${TEXT_END}`;
const LEADS_TO_DATE = `^[ ,)]{0,3}(?:on |of )?(?:[a-z]{3,6}day,? )?(?:the )?${TEXT_END}`;
const HOUR_BEFORE = `(?<![0-9:.,/–-])[0-9]{1,2}${JOIN}${TEXT_END}`;
const TIME_LINKED_AFTER = raw`\)?${JOIN}${ABOUT}?[0-9]`;
const TIME_LINKED_BEFORE = `${START}${HEDGE} ${ABOUT}?${TEXT_END}`;
const CLOCK_PARTS = `^([0-9]{1,2}?)(?:[^0-9]*([0-9]{2}))?(?:[^0-9]+([0-9.,]+))?[^0-9]*${TEXT_END}`;
const OFFSET_PARTS = raw`([+–-]) ?([0-9]{1,2}?(?:\.[0-9]+)?):?([0-9]{2})?${TEXT_END}`;
// "14:21 or 22" and "14:21 or on 4 May" offer a second instant without writing it out.
const SECOND_GUESS =
  raw`\)?[ ,.;(\[\n]{1,3}${HEDGE} (?:on |in )?(?:the )?` +
  `(?!${ANY_DATE}|${CLOCK})(?:[0-9]|${MONTH}|(?:next|following|previous) day|(?:a )?day )`;

/**
 * The date that a token gives, if it is real and no second day leans on it.
 * @param {Match} token
 */
function dateOf(token) {
  const date = isoDate(token.groups.date);
  const [before, after] = context(token);
  return isRealDate(date) && !find(TWO_DAYS, before + token[0] + after) ? date : null;
}

/**
 * The hour, and the minute and second if they are given.
 * @param {string} clock
 */
function clockParts(clock) {
  if (!/^[0-9]/.test(clock)) return [clock === "midnight" ? "0" : "12"];
  return find(CLOCK_PARTS, clock)?.slice(1).filter(Boolean) ?? [];
}

/**
 * @param {number} hour
 * @param {string | undefined} half
 */
function hourOfDay(hour, half) {
  if (!half) return hour;
  if (half[0] === "p" || half.endsWith("noon") || half.endsWith("evening")) return hour < 12 ? hour + 12 : hour;
  return hour <= 12 ? hour % 12 : null;
}

/**
 * How far a zone is ahead of UTC, or null if no zone could be.
 * @param {string | undefined} written
 */
function offsetOf(written) {
  const match = find(OFFSET_PARTS, written || "+0");
  if (!match || Number(match[3] ?? 0) >= 60) return null;
  const size = amountOf(match[2]) * 3600n + amountOf(match[3] ?? "0") * 60n;
  if (size > 14n * 3600n * ONE) return null;
  return match[1] === "+" ? size : -size;
}

/**
 * 09:00-11:00 is a range, where 09:00-05:00 and T09:00-11:00 end in an offset.
 * @param {Match} token
 * @param {string[]} parts
 */
function isTimeRange(token, parts) {
  const { offset, utc } = token.groups;
  if (!/^[–-]/.test(offset ?? "")) return false;
  const isLater = -(offsetOf(offset) ?? 0n) >= BigInt(parts[0]) * 3600n * ONE;
  return Boolean(utc) || (isLater && parts.length < 3 && !token[0].startsWith("t"));
}

/**
 * A time with no zone of its own takes that of its date.
 * @param {Match} clock
 * @param {Match} date
 */
function zoneToken(clock, date) {
  return clock.groups.offset || clock.groups.utc || clock.groups.foreign ? clock : date;
}

/**
 * @param {Match} clock
 * @param {Match} date
 */
function isForeign(clock, date) {
  const zone = zoneToken(clock, date).groups;
  if (zone.offset || zone.utc) return false;
  return Boolean(zone.foreign || find(ZONE_BEFORE, context(clock)[0]));
}

/** @param {Match} clock */
function isLinked(clock) {
  const [before, after] = context(clock);
  return Boolean(opening(TIME_LINKED_AFTER, after) || find(TIME_LINKED_BEFORE, before));
}

/**
 * @param {Match} clock
 * @param {Match} date
 * @param {string} day
 * @returns {Mention | null}
 */
function instantOf(clock, date, day) {
  const parts = clockParts(clock.groups.clock);
  const zone = zoneToken(clock, date).groups;
  const [before, after] = context(clock);
  if (isTimeRange(clock, parts) || find(HOUR_BEFORE, before) || opening(SECOND_GUESS, after)) return null;
  const [hour, minute = "0", second = "0"] = parts;
  const fullHour = hourOfDay(Number(hour), clock.groups.half);
  const time = fullHour === null ? null : timeOfDay(String(fullHour), minute, second);
  const offset = offsetOf(zone.offset || zone.shift);
  if (time === null || offset === null) return null;
  const step = [3600n * ONE, 60n * ONE, stepOf(second)][parts.length - 1];
  return { amount: midnightOf(day) + time - offset, step, form: "other", linked: isLinked(clock) };
}

/**
 * A time goes with the date that it leads to, or else with the last before it, or else with the first.
 * @param {Match[]} tokens
 */
function* clocksWithDates(tokens) {
  let [date] = tokens.filter((token) => token.groups.date);
  for (const [index, token] of tokens.entries()) {
    const following = tokens[index + 1] ?? token;
    if (token.groups.date) {
      date = token;
    } else if (token.groups.utc || token.groups.half || !find(MARGIN_BEFORE, context(token)[0])) {
      const leads = following.groups.date && find(LEADS_TO_DATE, token.input.slice(endOf(token), following.index));
      yield [token, leads ? following : date];
    }
  }
}

/**
 * A date with no time is noon, unless it only repeats the date of a time.
 * @param {Match[]} tokens
 * @param {Map<Match, string>} days
 * @returns {Generator<Mention | null>}
 */
function* instantsIn(tokens, days) {
  const pairs = [...clocksWithDates(tokens)];
  const usable = pairs.filter(([clock, date]) => !isForeign(clock, date));
  // A time in another zone may restate one in UTC. It cannot stand alone, or as a second guess.
  if (usable.length < pairs.length && (usable.length === 0 || pairs.some(([clock]) => isLinked(clock)))) yield null;
  for (const [clock, date] of usable) yield instantOf(clock, date, /** @type {string} */ (days.get(date)));
  const timed = new Set(pairs.map(([, date]) => days.get(date)));
  for (const [date, day] of days) {
    if (timed.has(day)) continue;
    const isUnclear = pairs.length > 0 || date.groups.foreign || opening(SECOND_GUESS, context(date)[1]);
    const noon = midnightOf(day) + WHOLE_DAY / 2n;
    yield isUnclear ? null : { amount: noon, step: WHOLE_DAY, form: "other", linked: false };
  }
}

/**
 * @param {string} text
 * @returns {Set<string>}
 */
function namedInstants(text) {
  if (!/[0-9]{4}/.test(text)) return new Set();
  const tokens = findFirst(DATE_OR_CLOCK, text, MAX_MENTIONS + 1);
  if (tokens.length > MAX_MENTIONS) return new Set([UNCLEAR]);
  const days = new Map(tokens.filter((token) => token.groups.date).map((token) => [token, dateOf(token) ?? UNCLEAR]));
  if ([...days.values()].includes(UNCLEAR)) return new Set([UNCLEAR]);
  return days.size > 0 ? namedMeasure(instantsIn(tokens, days), "instant") : new Set();
}

// ---- Strict and lenient reading ----

/**
 * The answers that a plain text names. Inside a mark, a number needs no degree mark.
 * @param {string} text
 * @param {Asked} asked
 */
function namedAnswers(text, { kind, prompt }, marked = false) {
  if (kind === "degrees") return namedDegrees(`\n${text}`, prompt, marked);
  if (kind === "instant") return namedInstants(text);
  return kind === "date" ? namedDates(text) : namedWords(text, kind);
}

/**
 * @param {string} text
 * @param {Asked} asked
 */
function readLeniently(text, asked) {
  const plain = UNIT_BY_KIND.has(asked.kind) ? plainText(`\n${text}`, asked) : withoutPrompt(text, asked, simplify);
  return only(namedAnswers(plain, asked));
}

/** @param {string} kind */
function checkKind(kind) {
  if (!ANSWERS_BY_KIND.has(kind)) throw new ScorerError(`unknown answer kind ${renderValue(kind)}`);
}

/**
 * Find the answer in a reply: strictly if it has the form asked for, and otherwise leniently.
 * @param {string | null | undefined} reply
 * @param {string} kind
 * @param {string} [prompt]
 * @param {string} [instruction]
 * @returns {Reading}
 */
export function readReply(reply, kind, prompt = "", instruction = "") {
  checkKind(kind);
  if (reply === null || reply === undefined) return { value: null, reading: "unparsed" };
  const text = withoutThink(lower(reply).replaceAll("\r", "\n"));
  const exact = bareAnswer(lastLine(text), kind);
  if (exact !== null) return { value: exact, reading: "strict" };
  const value = readLeniently(text, { kind, prompt, instruction });
  return { value, reading: value === null ? "unparsed" : "lenient" };
}

// ---- The final answer: what is not reply ----

const REASONING_OPENERS = [
  "<think>",
  "<thinking>",
  "<thought>",
  "<reasoning>",
  "[think]",
  "◁think▷",
  "<|channel>thought",
];
// "assistantfinal" is what is left of Harmony's final header when a server drops the special tokens.
const REASONING_CLOSERS = [
  "</think>",
  "</thinking>",
  "</thought>",
  "</reasoning>",
  "[/think]",
  "◁/think▷",
  "<channel|>",
  "assistantfinal",
];
const HARMONY_CHANNEL = "<|channel|>";
const HARMONY_FINAL = raw` ?final(?: ?<\|constrain\|> ?[a-z]{1,20})?`;
const HARMONY_END = raw`<\|(?:end|call|return)\|>`;
const SPECIAL_TOKENS = [
  [raw`<(?:\|(?:im_)?start\|>|start_of_turn>|\|turn>)(?:assistant|model)?`, " "],
  [
    raw`<(?:[|｜](?!(?:begin|end)_of_box\|)[a-z0-9_▁ :./-]{1,60}[|｜]|/?s|[be]os|pad|end_of_turn|turn\|)>`,
    " ",
  ],
];
// What follows a fence on its line is the name of a language, unless it is the answer.
const FENCES = [
  [
    raw`\n[ \t>]*(?:\x60{3,}|~{3,})[ \t]*` +
    raw`(?:(?!(?:${SIGN_NAMES}|yes|no|depends)${END})[a-z][a-z0-9+-]*[ \t]*)?(?=${LINE_END})`,
    "\n",
  ],
];

/**
 * Only the last channel matters: it is the reply, or reasoning that has to end before a reply starts.
 * @param {string} text
 */
function harmonyReplyStart(text) {
  if (!text.includes(HARMONY_CHANNEL)) return 0;
  const rest = afterLast(text, HARMONY_CHANNEL);
  const end = find(`^${HARMONY_FINAL}|${HARMONY_END}`, rest);
  return end ? text.length - rest.length + endOf(end) : text.length;
}

/** @param {string} text */
function withoutReasoning(text) {
  const ends = REASONING_CLOSERS.map((closer) => text.length - afterLast(text, closer).length);
  const reply = text.slice(Math.max(harmonyReplyStart(text), ...ends));
  return REASONING_OPENERS.some((opener) => reply.includes(opener)) ? "" : reply;
}

/**
 * In lower case, after a line end, and with no reasoning, special tokens or code fences.
 * @param {string} reply
 */
function replyProper(reply) {
  return rewrite([...SPECIAL_TOKENS, ...FENCES], `\n${withoutReasoning(lower(reply).replaceAll("\r", "\n"))}`);
}

// ---- The final answer: what a mark names ----

// A choice between words or days is known by its "or", so other hedges are put that way.
const HEDGES_AS_OR = [[raw`[ ,.(\[\n]{1,3}${HEDGE} (?=${CHOICE}|(?:the )?[0-9])`, " or "]];
const BRACKETS = raw`\([^()\n]*(?:\([^()\n]*\)[^()\n]*){0,4}\)|\[[^\[\]\n]*\]`;
const NO_HEDGE = raw`(?![(\[] ?(?:or|${MAYBE})${END})`;
// Some brackets hold a part of the answer: the sign of an angle, the time of a date, the zone of a time.
/** @type {Record<string, string>} */
const ASIDE_BY_KIND = {
  degrees: raw`(?=[(\[])${NO_HEDGE}(?!\((?:in )?${ANY_SIGN}\))(?:${BRACKETS})`,
  instant:
    raw`(?=[(\[])${NO_HEDGE}(?![(\[] ?(?:in )?(?:${UTC}|${OTHER_ZONE}|[+–-]${OFFSET}[)\]]))` +
    raw`(?!(?:(?<=[0-9]{4} )|(?<=-[0-9]{2} ))\((?:at )?${ABOUT}?${CLOCK})(?:${BRACKETS})`,
};
const OTHER_ASIDE = raw`(?=[(\[])${NO_HEDGE}(?:${BRACKETS})`;
const MAX_ASIDES_BEFORE_ANSWER = 10;
// A second guess belongs to the sentence, even after a full stop or on the next line.
const OR_ELSE = "or (?!in |if |for |to |more |equivalently)";
const SENTENCE_END =
  raw`[.!?](?= |${LINE_END})(?! ?\n?${OR_ELSE})` +
  raw`(?<!\.\.)(?<!approx\.)(?<!i\.e\.)(?<!e\.g\.)(?<![ \n]ca\.)(?<![ \n]c\.)` +
  raw`(?!(?<=(?:${SHORT_MONTHS}|ept|deg|min|mon|tue|wed|thu|fri|sat)\.) [0-9])` +
  raw`(?!(?<=[ap]\.m\.) (?!(?:it|this|that|the|i|note|then) ))`;
const LINE = raw`\n?[^\n]*(?:\n${OR_ELSE}[^\n]*)?`;
const DENIAL = raw`[ \n]*not `;
// In a mark, "no because ..." is an answer, as "no, because ..." is anywhere.
const REASON = raw`(?:(?<=yes)|(?<= no)|(?<=\nno)) (?=(?:because|since|as) )`;

/**
 * As in the lenient reading, but "yes or maybe no" names neither.
 * @param {string} text
 * @param {Asked} asked
 */
function namedFinally(text, asked, marked = false) {
  const hasChoices = asked.kind === "yes-no-depends" || asked.kind === "date";
  return namedAnswers(hasChoices ? rewrite(HEDGES_AS_OR, text) : text, asked, marked);
}

/**
 * Drop the bracketed asides that come after an answer.
 * @param {string} text
 * @param {Asked} asked
 */
function withoutAsides(text, asked) {
  const aside = ASIDE_BY_KIND[asked.kind] ?? OTHER_ASIDE;
  let start = 0;
  for (const match of findFirst(aside, text, MAX_ASIDES_BEFORE_ANSWER)) {
    if (namedAnswers(text.slice(start, match.index), asked, true).size > 0) {
      const rest = rewrite([[aside, " "], ["  +", " "]], text.slice(endOf(match)));
      return `${strip(text.slice(0, match.index), "", " ")} ${strip(rest, " ", "")}`;
    }
    start = match.index;
  }
  return text;
}

/** @param {string} text */
function firstSentence(text) {
  const end = find(SENTENCE_END, text);
  return end ? text.slice(0, endOf(end)) : text;
}

/**
 * @param {string} text
 * @param {Asked} asked
 */
function namedInMark(text, asked) {
  const said = asked.kind === "yes-no-depends" ? rewrite([[REASON, ", "]], ` ${text}`) : text;
  return opening(DENIAL, said) ? new Set([UNCLEAR]) : namedFinally(said, asked, true);
}

// ---- The final answer: labels ----

// Each part looks back from the end of the word "answer", so that a search can skip to that word.
const OPENS_LINE = raw`(?:(?<=\nanswer)|(?<=[0-9][.):] answer)|(?<=\nthe answer)|(?<=\nmy answer))`;
const DEFINITE =
  raw`(?:(?<=\nanswer)|(?<=(?:the|our) answer)|(?<=my answer)|(?<=(?:final|right|short) answer)` +
  "|(?<=best answer)|(?<=likely answer)|(?<=correct answer))(?<!if the answer)(?<!whether the answer)";
// "Let me find the answer:" opens the working.
const OPENS_WORKING =
  "(?:(?<=to answer)|(?<=(?:find| out|heck|rify|rive) the answer)|(?<=(?:determine|calculate| estimate) the answer)" +
  raw`|(?<=compute the answer)) ?: ?\n`;
const QUALIFIER = raw`(?: ?\([^()\n]{0,60}\)| in (?:decimal )?degrees| in utc| to (?:the|this|your) question)?`;
// "The answer is based on ..." says something about the answer, and does not give it.
const REMARK =
  " (?:(?:likely|probably|only) )?(?:based|derived|accurate|correct|right|rounded|expressed|given in|within" +
  `|good to|off by|approximate|sensitive|an estimate|an approximation|in decimal|in utc)${END}` +
  raw`(?![^\n.:]{0,60}:[ \n])`;
const DASH = "(?: ?(?:–|→|=>|->)| -(?= ))";
const FINAL =
  raw`(?<=final answer)(?:(?<=\nthe final answer)(?= ?\n)|(?<=\nmy final answer)(?= ?\n)` +
  `|${DASH}| (?:would|will|must) be(?!${REMARK})| remains` +
  "|(?<!(?:the|our) final answer)(?<!my final answer)(?<! a final answer)" +
  raw`(?! is | ?[.!?]| ?\n?${TEXT_END}))`;
const LABEL =
  `answer(?<![a-zé0-9]answer)${END}(?!${OPENS_WORKING})` +
  `(?:${QUALIFIER} ?[:=≈]|${DEFINITE}${QUALIFIER} is${END}(?!${REMARK})` +
  raw`|${OPENS_LINE}${QUALIFIER}(?:${DASH}|(?= ?\n))|${FINAL})`;
const AFTER_LABEL = raw`[ :>,.…#]*(?<! \.(?=[0-9]))(?:[–-] )?(?:(?:as follows|the following|therefore|thus)[ :,]*)?`;
// A line that breaks off before its answer, as "The longitude is approximately:" does.
const LEAD_IN = `(?:[:=≈]| (?:is|was|in|at|on|about|approximately)) ?${TEXT_END}`;
const MAX_LABELLED_LINES = 3;

/**
 * What the rest of a label's sentence names, or the next line if nothing follows the label.
 * @param {string} following
 * @param {Asked} asked
 * @returns {Set<string>}
 */
function namedByLabel(following, asked) {
  let rest = following.slice(opening(AFTER_LABEL, following).length);
  for (let count = 0; count < MAX_LABELLED_LINES; count += 1) {
    const line = opening(LINE, rest);
    const whole = withoutAsides(line, asked);
    const text = line.startsWith("\n") ? whole : firstSentence(whole);
    const named = namedInMark(text, asked);
    if (named.size > 0 || !find(LEAD_IN, text.slice(-CONTEXT))) return named;
    rest = rest.slice(line.length);
  }
  return new Set();
}

/**
 * @param {string} plain
 * @param {Asked} asked
 */
function namedByLastLabel(plain, asked) {
  const [label] = findLast(LABEL, plain);
  return label ? namedByLabel(plain.slice(endOf(label)), asked) : null;
}

// ---- The final answer: boxes, tags and JSON fields ----

const ENCLOSURE =
  raw`\\(?:boxed|fbox|framebox) *\{|<(?:final_)?answer>|<\|begin_of_box\|>` +
  raw`|["'](?:final[_ ]?)?answer["'][ \t\n]*:[ \t\n]*`;
const JSON_ESCAPE = raw`\\(?:u[0-9a-f]{4}|[n"'/\\])`;
const HEDGE_AFTER = raw`[ ,]*[(\[]? ?(?:or|${MAYBE}) |[ .]*\n?${OR_ELSE}`;
const ONLY_OR = raw`[ ,(\n]*${HEDGE}[ \n]*${TEXT_END}`;
// A sign, a time or a zone just outside a box is still part of its answer.
/** @type {Record<string, string>} */
const SEQUEL_BY_KIND = {
  degrees: `${DEGREE}?${IN_SIGN}`,
  instant: `(?:[ ,]{1,2}(?:at )?${ABOUT}?${CLOCK})?${AFTER_CLOCK}${ZONE}`,
};

/** @param {string} text */
function splitAtClosingBrace(text) {
  let depth = 1;
  for (let place = 0; place < text.length; place += 1) {
    if (text[place] === "{") depth += 1;
    if (text[place] === "}") depth -= 1;
    if (depth === 0) return [text.slice(0, place), text.slice(place + 1)];
  }
  return [text, ""];
}

/** @param {string} escape */
function unescaped(escape) {
  const code = escape.slice(1);
  return code.length > 1 ? String.fromCharCode(parseInt(code.slice(1), 16)) : code.replace("n", "\n");
}

/** @param {string} text */
function splitJsonValue(text) {
  const [first, rest] = [text.slice(0, 1), text.slice(1)];
  if (first === "{") return splitAtClosingBrace(rest);
  if (first === "[") return splitAt("]", rest);
  if (first !== '"' && first !== "'") {
    const value = opening(raw`[^,}\n]*`, text);
    return [value, text.slice(value.length)];
  }
  const end = splitAt(first, rest.replace(/\\["'\\]/g, "  "))[0].length;
  return [lower(rest.slice(0, end).replace(compiled(JSON_ESCAPE, "g"), unescaped)), rest.slice(end + 1)];
}

/**
 * What a mark holds, and what follows it. One that never closes holds all the rest.
 * @param {string} opener
 * @param {string} text
 */
function splitEnclosure(opener, text) {
  if (opener[0] === "\\") return splitAtClosingBrace(text);
  if (opener[0] === "<") return splitAt(opener.includes("|") ? "<|end_of_box|>" : `</${opener.slice(1)}`, text);
  return splitJsonValue(text);
}

/**
 * The mark before the last, if nothing but "or" parts the two: together they are one hedge.
 * @param {Match[]} openers
 * @param {Asked} asked
 */
function rival(openers, asked) {
  const [first, last = first] = openers;
  const [inside, between] = splitEnclosure(first[0], first.input.slice(endOf(first), last.index));
  return between.includes("or") && opening(ONLY_OR, flatten(between, asked.kind)) ? `${inside} or ` : "";
}

/**
 * The part of the plain text after a mark that completes its answer, or hedges it.
 * @param {string} after
 * @param {Asked} asked
 */
function sequel(after, asked) {
  const part = opening(SEQUEL_BY_KIND[asked.kind] ?? "", after);
  const rest = after.slice(part.length);
  return part + (opening(HEDGE_AFTER, rest) ? firstSentence(opening(LINE, rest)) : "");
}

/**
 * What the last enclosure names, unless a label opens later.
 * @param {Match[]} openers
 * @param {Asked} asked
 */
function namedByLastMark(openers, asked) {
  const last = openers[openers.length - 1];
  const [inside, rest] = splitEnclosure(last[0], last.input.slice(endOf(last)));
  const held = plainText(`\n${rival(openers, asked)}${inside}`, asked);
  // The other fields of a JSON object only explain its answer.
  const after = plainText(`"'`.includes(last[0][0]) ? afterLast(rest, "}") : rest, asked);
  const named = namedByLastLabel(`${strip(held, "", " \n")}\n${strip(after, " \n", "")}`, asked);
  return named ?? namedInMark(withoutAsides(strip(held, "", " \n") + sequel(after, asked), asked), asked);
}

// ---- The final answer ----

/**
 * @param {string} text
 * @param {Asked} asked
 */
function readUnenclosed(text, asked) {
  const plain = plainText(text, asked);
  const labelled = namedByLastLabel(plain, asked);
  if (labelled !== null) return only(labelled);
  const first = bareAnswer(firstLine(text), asked.kind);
  if (first !== null) return first;
  const lines = strip(plain, " \n", " \n");
  const last = afterLast(lines, "\n");
  // "Or Virgo" goes on from the line before it.
  const closing = last !== lines && opening(OR_ELSE, last) ? null : only(namedFinally(last, asked));
  return closing ?? only(namedFinally(plain, asked));
}

/**
 * What a careful person would take as the final answer of a reply, if it has one.
 * @param {string | null | undefined} reply
 * @param {string} kind
 * @param {string} [prompt]
 * @param {string} [instruction]
 * @returns {string | null}
 */
export function readFinal(reply, kind, prompt = "", instruction = "") {
  checkKind(kind);
  const text = replyProper(reply ?? "");
  const bare = bareAnswer(lastLine(text), kind);
  if (bare !== null) return bare;
  const asked = { kind, prompt, instruction };
  const openers = findLast(ENCLOSURE, text, 2);
  return openers.length > 0 ? only(namedByLastMark(openers, asked)) : readUnenclosed(text, asked);
}

// ---- Files ----

// Python's parser gives up at a depth that varies, and JavaScript's never does.
const MAX_JSON_DEPTH = 200;

/** @param {Uint8Array} data */
function encodingOf(data) {
  if (data[0] === 0xff && data[1] === 0xfe) return "utf-16le";
  if (data[0] === 0xfe && data[1] === 0xff) return "utf-16be";
  return "utf-8";
}

/**
 * The text of a file: UTF-8, or UTF-16 with a byte-order mark.
 * @param {Uint8Array} data
 * @param {string} name
 * @returns {string}
 */
export function decode(data, name) {
  const encoding = encodingOf(data);
  try {
    return strip(new TextDecoder(encoding, { fatal: true }).decode(data), "\ufeff", "");
  } catch {
    throw new ScorerError(`${name}: not valid ${encoding.toUpperCase()} text`);
  }
}

/** @param {string} text */
function isTooDeep(text) {
  const withoutEscapes = text.replace(/\\["\\]/g, "");
  const outsideStrings = withoutEscapes.replace(/"[^"]*"/g, "");
  let depth = 0;
  for (const bracket of outsideStrings.match(/[[\]{}]/g) ?? []) {
    depth += "[{".includes(bracket) ? 1 : -1;
    if (depth > MAX_JSON_DEPTH) return true;
  }
  return false;
}

/**
 * @param {string} text
 * @param {string} where
 * @returns {any}
 */
function parseJson(text, where) {
  if (isTooDeep(text)) throw new ScorerError(`${where}: JSON nested more than ${MAX_JSON_DEPTH} deep`);
  try {
    return JSON.parse(text);
  } catch {
    throw new ScorerError(`${where}: not valid JSON`);
  }
}

/**
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @param {unknown} value */
function isText(value) {
  return typeof value === "string";
}

/**
 * @param {string} line
 * @param {string} where
 * @returns {[string, Reply]}
 */
function parseRecord(line, where) {
  const record = parseJson(line, where);
  if (!isObject(record)) throw new ScorerError(`${where}: expected an object with "id" and "reply"`);
  if (!isText(record.id)) throw new ScorerError(`${where}: "id" must be text`);
  if (!("reply" in record)) throw new ScorerError(`${where}: "reply" is missing; write null for no reply`);
  if (record.reply !== null && !isText(record.reply)) {
    throw new ScorerError(`${where}: "reply" must be text or null`);
  }
  if (typeof (record.cut_off ?? false) !== "boolean") {
    throw new ScorerError(`${where}: "cut_off" must be true or false`);
  }
  return [record.id, record.cut_off ? { reply: record.reply, cut_off: true } : record.reply];
}

/**
 * The replies of a reply file by id, in the file's order. The name is for error messages.
 * @param {string} text
 * @param {string} name
 * @returns {Map<string, Reply>}
 */
export function parseReplies(text, name) {
  const replies = new Map();
  const lineNumbers = new Map();
  for (const [index, padded] of text.split("\n").entries()) {
    const number = index + 1;
    const line = strip(padded, SPACES + "\r", SPACES + "\r");
    if (!line) continue;
    const [id, reply] = parseRecord(line, `${name}:${number}`);
    if (replies.has(id)) {
      throw new ScorerError(
        `${name}:${number}: a second reply to ${renderValue(id)}; the first is on line ${lineNumbers.get(id)}`,
      );
    }
    replies.set(id, reply);
    lineNumbers.set(id, number);
  }
  return replies;
}

// ---- Checking the set ----

/** @param {unknown} value */
function isSize(value) {
  return typeof value === "number" && value > 0 && value < 1e15;
}

/** @param {Record<string, any>} entry */
function isQuestion(entry) {
  if (UNIT_BY_KIND.has(entry.answer) && !(isSize(entry.rung) && isSize(entry.tolerance))) return false;
  return isText(entry.family) && isText(entry.prompt) && ANSWERS_BY_KIND.has(entry.answer);
}

/** @param {Record<string, any>} entry */
function isAnswer(entry) {
  return Array.isArray(entry.accepted) && entry.accepted.length > 0 && entry.accepted.every(isText);
}

/**
 * @param {unknown} document
 * @param {string} name
 * @param {(entry: Record<string, any>) => boolean} isEntry
 * @returns {Map<string, any>}
 */
function entriesById(document, name, isEntry) {
  if (!isObject(document) || !Array.isArray(document.items)) {
    throw new ScorerError(`${name}: expected an object with a list of "items"`);
  }
  const entries = new Map();
  for (const [index, entry] of document.items.entries()) {
    if (!(isObject(entry) && isText(entry.id) && isEntry(entry))) {
      throw new ScorerError(`${name}: item ${index + 1} is malformed`);
    }
    if (entries.has(entry.id)) {
      throw new ScorerError(`${name}: item ${index + 1} repeats the id ${renderValue(entry.id)}`);
    }
    entries.set(entry.id, entry);
  }
  return entries;
}

/**
 * @param {Items} items
 * @param {Key} key
 * @param {"name" | "version"} field
 */
function benchmarkLabel(items, key, field) {
  if (!isText(items[field])) throw new ScorerError(`items.json: "${field}" must be text`);
  if (key[field] !== items[field]) throw new ScorerError(`key.json: "${field}" differs from that of items.json`);
  return items[field];
}

/**
 * @param {Items} items
 * @param {string} kind
 */
function instructionFor(items, kind) {
  const instruction = items.instructions?.[kind];
  if (!isText(instruction)) throw new ScorerError(`items.json: no instruction for the kind "${kind}"`);
  return instruction;
}

// ---- Numbers in JSON ----

/**
 * Of the size of a number, as the decimal that was written: 0.0001, not the float next to it.
 * @param {number} number
 */
function amountOfNumber(number) {
  const [mantissa, exponent] = Math.abs(number).toExponential().split("e");
  const length = Math.max(0, Number(exponent) + 1 + DECIMALS);
  return BigInt(`0${mantissa.replace(".", "").padEnd(length, "0").slice(0, length)}`);
}

/**
 * To nine decimals.
 * @param {bigint} amount
 */
function numberOf(amount) {
  return Number(`${rounded(amount) / GRAIN}e-9`);
}

// ---- Scoring ----

/**
 * @param {Question} question
 * @param {string[]} accepted
 */
function keyAmount({ id, answer }, accepted) {
  const value = accepted.length === 1 ? bareAnswer(accepted[0], answer) : null;
  if (value === null) throw new ScorerError(`key.json: ${renderValue(id)} must accept one answer, in its bare form`);
  return amountOfValue(value, answer);
}

/**
 * @param {string} value
 * @param {Question} question
 * @param {string[]} accepted
 */
function errorOf(value, question, accepted) {
  return difference(amountOfValue(value, question.answer), keyAmount(question, accepted), question.answer);
}

/**
 * @param {string | null} value
 * @param {Question} question
 * @param {string[]} accepted
 */
function isRight(value, question, accepted) {
  if (value === null) return false;
  if (!UNIT_BY_KIND.has(question.answer)) return accepted.includes(value);
  return abs(errorOf(value, question, accepted)) <= amountOfNumber(/** @type {number} */ (question.tolerance));
}

/**
 * The row of one question. A reply that was cut off has no final answer.
 * @param {Question} question
 * @param {string} instruction
 * @param {string[]} accepted
 * @param {string | null | undefined} reply
 * @param {boolean} [cutOff]
 * @returns {Row}
 */
export function mark(question, instruction, accepted, reply, cutOff = false) {
  const { id, family, answer: kind, prompt } = question;
  const { value, reading } = readReply(reply, kind, prompt, instruction);
  const finalValue = cutOff ? null : readFinal(reply, kind, prompt, instruction);
  const lenient = isRight(value, question, accepted);
  const final = isRight(finalValue, question, accepted);
  const row = { id, family, value, reading, strict: lenient && reading === "strict", lenient, finalValue, final };
  if (!UNIT_BY_KIND.has(kind)) return row;
  const key = keyAmount(question, accepted); // a damaged key is refused even where there is no reply
  const error = finalValue === null ? null : numberOf(difference(amountOfValue(finalValue, kind), key, kind));
  return { ...row, error };
}

/**
 * To four decimals, halves up.
 * @param {number} correct
 * @param {number} count
 */
export function fraction(correct, count) {
  return count ? Math.floor((correct * 20000 + count) / (2 * count)) / 10000 : 0;
}

/**
 * The counts and scores of some rows, under each reading.
 * @param {Row[]} rows
 * @returns {Tally}
 */
export function tally(rows) {
  /** @param {"strict" | "lenient" | "final"} rule */
  const result = (rule) => {
    const correct = rows.filter((row) => row[rule]).length;
    return { correct, score: fraction(correct, rows.length) };
  };
  const readings = { strict: 0, lenient: 0, unparsed: 0 };
  for (const row of rows) readings[row.reading] += 1;
  return { count: rows.length, strict: result("strict"), lenient: result("lenient"), final: result("final"), readings };
}

/**
 * @template Name
 * @param {Row[]} rows
 * @param {(row: Row) => Name} nameOf
 * @returns {[Name, Row[]][]}
 */
function grouped(rows, nameOf) {
  const groups = new Map();
  for (const row of rows) {
    if (!groups.has(nameOf(row))) groups.set(nameOf(row), []);
    groups.get(nameOf(row)).push(row);
  }
  return [...groups];
}

/** @param {Row[]} rows */
function medianError(rows) {
  const sizes = rows.flatMap((row) => row.error ?? []).map(Math.abs).sort((one, other) => one - other);
  if (sizes.length === 0) return null;
  const [low, high] = [sizes[Math.floor((sizes.length - 1) / 2)], sizes[Math.floor(sizes.length / 2)]];
  return numberOf((amountOfNumber(low) + amountOfNumber(high)) / 2n);
}

/**
 * @param {Row[]} rows
 * @param {Map<string, any>} questions
 * @returns {Family}
 */
function tallyFamily(rows, questions) {
  const units = [...new Set(rows.flatMap((row) => UNIT_BY_KIND.get(questions.get(row.id).answer) ?? []))];
  if (units.length > 1) throw new ScorerError("items.json: a family mixes degrees and instants");
  return units.length > 0 ? { ...tally(rows), medianError: medianError(rows), errorUnit: units[0] } : tally(rows);
}

/**
 * @param {Row[]} rows
 * @param {Map<string, any>} questions
 */
function tallyFamilies(rows, questions) {
  const families = grouped(rows, (row) => row.family);
  return Object.fromEntries(families.map(([name, members]) => [name, tallyFamily(members, questions)]));
}

/**
 * The finest rung down to which every rung is at least half right.
 * @param {Rung[]} rungs
 */
function precisionOf(rungs) {
  let precision = null;
  for (const { rung, count, final } of rungs) {
    if (2 * final.correct < count) break;
    precision = rung;
  }
  return precision;
}

/**
 * The fields that only a set with measured kinds has.
 * @param {Row[]} rows
 * @param {Map<string, any>} questions
 * @returns {Ladder}
 */
function ladder(rows, questions) {
  const measured = rows.filter((row) => "error" in row);
  const rungs = grouped(measured, (row) => questions.get(row.id).rung)
    .map(([rung, members]) => ({ rung, ...tally(members) }))
    .sort((one, other) => other.rung - one.rung);
  return rungs.length > 0 ? { rungs, precision: precisionOf(rungs) } : {};
}

/** @param {Reply | undefined} reply */
function textAndCutOff(reply) {
  if (reply === undefined || reply === null || typeof reply === "string") return { text: reply, cutOff: false };
  return { text: reply.reply, cutOff: Boolean(reply.cut_off) };
}

/**
 * Score replies, by id, against the contents of items.json and key.json.
 * @param {Items} items
 * @param {Key} key
 * @param {ReadonlyMap<string, Reply>} replies
 * @returns {Result}
 */
export function score(items, key, replies) {
  const questions = entriesById(items, "items.json", isQuestion);
  const answers = entriesById(key, "key.json", isAnswer);
  const benchmark = { name: benchmarkLabel(items, key, "name"), version: benchmarkLabel(items, key, "version") };
  const ids = [...questions.keys()];
  if (answers.size !== ids.length || !ids.every((id) => answers.has(id))) {
    throw new ScorerError("key.json: its ids differ from those of items.json");
  }
  const rows = Array.from(questions, ([id, question]) => {
    const { text, cutOff } = textAndCutOff(replies.get(id));
    return mark(question, instructionFor(items, question.answer), answers.get(id).accepted, text, cutOff);
  });
  return {
    benchmark,
    answered: ids.filter((id) => isText(textAndCutOff(replies.get(id)).text)).length,
    unknown: [...replies.keys()].filter((id) => !questions.has(id)),
    headline: items.scorer === 2 ? "final" : "strict",
    ...tally(rows),
    families: tallyFamilies(rows, questions),
    ...ladder(rows, questions),
    rows,
  };
}

/**
 * JSON in printable ASCII, so that no id can send a command to a terminal.
 * @param {unknown} value
 */
function renderValue(value) {
  /** @param {string} unit */
  const escape = (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return JSON.stringify(value ?? null, null, 2).replace(/[\x7f-\uffff]/g, escape);
}

/**
 * The text that the program prints for a result, with its final line end.
 * @param {Result} result
 * @returns {string}
 */
export function render(result) {
  return renderValue(result) + "\n";
}

// ---- The program ----

const USAGE = `\
usage: node scorer.mjs REPLIES.jsonl
       python scorer.py REPLIES.jsonl

Scores a file with one {"id": "lo-001", "reply": "..."} a line against the
items.json and key.json beside the scorer, and prints the result as JSON.
`;
const MAX_UNKNOWN_SHOWN = 10;
const READ_FAULTS = new Map([
  ["ENOENT", "no such file"],
  ["EISDIR", "is a folder, not a file"],
  ["EACCES", "permission denied"],
]);

/**
 * @param {string} text
 * @returns {Promise<void>}
 */
function printOutput(text) {
  return new Promise((resolve, reject) => {
    const fail = () => reject(new ScorerError("cannot write the output"));
    process.stdout.on("error", fail).write(text, (error) => (error ? fail() : resolve()));
  });
}

/**
 * @param {string | URL} path
 * @param {string} name
 */
async function readText(path, name) {
  const { readFile } = await import("node:fs/promises");
  const data = await readFile(path).catch((error) => {
    throw new ScorerError(`${name}: ${READ_FAULTS.get(error.code) ?? "cannot be read"}`);
  });
  return decode(data, name);
}

/** @param {string} name */
async function readBesideScorer(name) {
  return parseJson(await readText(new URL(name, import.meta.url), name), name);
}

/**
 * @param {Result} result
 * @param {string} name
 */
function warningsFor({ unknown, answered }, name) {
  const warnings = unknown.slice(0, MAX_UNKNOWN_SHOWN).map((id) => `${name}: unknown id ${renderValue(id)}`);
  if (unknown.length > MAX_UNKNOWN_SHOWN) {
    warnings.push(`${name}: ${unknown.length} unknown ids in all; the output lists them`);
  }
  if (answered === 0) warnings.push(`${name}: no reply to any question of this set`);
  return warnings;
}

/** @param {string} path */
async function scoreFile(path) {
  const name = path.replace(/[^ -~\xa0-\uffff]/g, "?");
  const items = await readBesideScorer("items.json");
  const key = await readBesideScorer("key.json");
  const result = score(items, key, parseReplies(await readText(path, name), name));
  for (const warning of warningsFor(result, name)) process.stderr.write(`warning: ${warning}\n`);
  await printOutput(render(result));
}

/** @param {string[]} args */
async function main(args) {
  process.stderr.on("error", () => {}); // there is nowhere left to report it
  try {
    if (args.length === 1 && ["-h", "--help"].includes(args[0])) {
      await printOutput(USAGE);
    } else if (args.length !== 1 || args[0] === "" || args[0].startsWith("-")) {
      process.stderr.write(USAGE);
      return 2;
    } else {
      await scoreFile(args[0]);
    }
  } catch (error) {
    if (!(error instanceof ScorerError)) throw error;
    process.stderr.write(`error: ${error.message}\n`);
    return 1;
  }
  return 0;
}

/** Whether Node was started on this file, or on a link to it. */
async function isProgram() {
  if (typeof process === "undefined" || !process.versions?.node || !process.argv[1]) return false;
  // After --eval, argv[1] is an argument, which may well be the path of this file.
  if (process.execArgv.some((option) => /^(?:-e|-p|-pe|--eval|--print)(?:=|$)/.test(option))) return false;
  const { realpath } = await import("node:fs/promises");
  try {
    return (await realpath(process.argv[1])) === (await realpath(new URL(import.meta.url)));
  } catch {
    return false;
  }
}

isProgram().then(async (started) => {
  if (started) process.exitCode = await main(process.argv.slice(2));
});
