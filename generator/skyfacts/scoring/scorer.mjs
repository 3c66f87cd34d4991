// Score replies to the skyfacts benchmark: node scorer.mjs replies.jsonl
//
// This is scorer 3. A reply file has one {"id": "lo-001", "reply": "..."} a line. The questions and their
// answers are read from items.json and key.json in this file's folder. Needs Node 18 or later, and nothing
// else. A browser can import it too.
//
// scorer.py is this program in Python, and the two print the same bytes. That is why every character
// class is spelled out: the languages, and their Unicode versions, disagree on what a letter, a digit, a
// space and a line are. MIT licence.

/**
 * @typedef {{value: string | null, reading: "strict" | "lenient" | "unparsed"}} Answer
 * @typedef {string | null | {reply: string | null, cut_off?: boolean}} Reply
 * @typedef {{id: string, family: string, answer: string, prompt: string, rung?: number, tolerance?: number}} Question
 * @typedef {{name: string, version: string, scorer?: number, instructions: Record<string, string>,
 *   items: Question[]}} Items
 * @typedef {{name: string, version: string, items: {id: string, accepted: string[]}[]}} Key
 * @typedef {{id: string, family: string} & Answer & {strict: boolean, lenient: boolean, finalValue: string | null,
 *   final: boolean, finalBy: string | null, finalWords: string | null, error?: number | null, bar?: number | null,
 *   points?: number}} Row
 * @typedef {{correct: number, score: number}} Score
 * @typedef {{count: number, strict: Score, lenient: Score, final: Score, points?: {total: number, score: number},
 *   readings: Record<Answer["reading"], number>}} Tally
 * @typedef {Tally & {medianError?: number | null, errorUnit?: string, medianBar?: number | null}} Family
 * @typedef {{rung: number} & Tally} Rung
 * @typedef {{rungs?: Rung[], precision?: number | null}} Ladder
 * @typedef {{benchmark: {name: string, version: string}, scorer: number, answered: number, unknown: string[],
 *   headline: "strict" | "final" | "points", families: Record<string, Family>, rows: Row[]} & Tally & Ladder} Result
 * @typedef {{kind: string, prompt: string, instruction: string}} Asked All that reading knows. It has no key.
 * @typedef {ReturnType<typeof mention>} Mention
 * @typedef {{mention: Mention, by: string, rank: number, words: string, onward: string}} Statement Some words that
 *   give the answer, and the words from there on. `rank` says how firmly.
 * @typedef {RegExpExecArray & {groups: Record<string, string>}} Match A group that took no part is undefined.
 */

/** A fault in the input, with a message for the person who supplied it. */
export class ScorerError extends Error {
  name = "ScorerError";
}

/**
 * An answer, as one place in a text gives it. `step` is what its last digit is worth, and one that `isLinked` is
 * joined to another number, as in a range or a choice.
 * @param {string} value
 */
function mention(value, amount = 0n, step = 0n, isDecimal = false, isLinked = false) {
  return { value, amount, step, isDecimal, isLinked };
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
  return /** @type {Match | null} */ (compiled(pattern, "g").exec(text));
}

/**
 * @param {string} pattern
 * @param {string} text
 */
function findAll(pattern, text, most = Infinity) {
  const matches = [];
  for (const match of text.matchAll(compiled(pattern, "g"))) {
    if (matches.push(/** @type {Match} */ (match)) === most) break;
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

// The answers that each kind allows, by their lower-case spelling. The last four are checked, not listed.
/** @type {Map<string, Map<string, string>>} */
const ANSWERS_BY_KIND = new Map([
  ["sign", SIGN_BY_SPELLING],
  ["sign-or-depends", new Map([...SIGN_BY_SPELLING, ["depends", "DEPENDS"]])],
  ["yes-no-depends", new Map([["yes", "YES"], ["no", "NO"], ["depends", "DEPENDS"]])],
  ["date", new Map()],
  ["degrees", new Map()],
  ["instant", new Map()],
  ["estimate", new Map()],
]);
const UNIT_BY_KIND = new Map([["degrees", "degrees"], ["instant", "seconds"], ["estimate", "degrees"]]);

// What a text names if it has a range, a choice or an impossible value.
const UNCLEAR = mention("?");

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
  return answers.size === 0 ? null : answers.size === 1 ? mention([...answers][0]) : UNCLEAR;
}

/** @param {Mention | null} named */
function valueOf(named) {
  return named === null || named.value === UNCLEAR.value ? null : named.value;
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

/** @param {string} number */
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
 * Round to the grain, with halves away from zero.
 * @param {bigint} amount
 */
function rounded(amount) {
  const size = ((abs(amount) + GRAIN / 2n) / GRAIN) * GRAIN;
  return amount < 0n ? -size : size;
}

/**
 * Return the point and what follows it, without final zeros.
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
  if (amount < 0n || amount >= midnightOf("9999-12-31") + WHOLE_DAY) return UNCLEAR.value;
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
 * @param {string} value
 * @param {string} kind
 */
function amountOfValue(value, kind) {
  if (kind !== "instant") return amountOf(splitAt(" ", value)[0]);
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
const BARE_ANGLE = raw`([-−]?)([0-9]{1,3}(?:\.[0-9]+)?)°?`;
/** @type {Record<string, string>} */
const BARE_BY_KIND = {
  "degrees": `^${BARE_ANGLE}${TEXT_END}`,
  "estimate": raw`^${BARE_ANGLE} ?± ?([0-9]{1,3}(?:\.[0-9]+)?)°?${TEXT_END}`,
  "instant": `^([0-9-]{10}) ([0-9]{2}):([0-9]{2}):([0-9]{2})${TEXT_END}`,
};

/**
 * Return the last line that is not blank, without quotes, emphasis or a full stop.
 * @type {(text: string, kind: string) => string}
 */
function lastLine(text, kind) {
  const line = afterLast(strip(text, "", SPACES + "\n"), "\n");
  return strip(kind === "estimate" ? rewrite(PRIMES, line) : line, SPACES + WRAPPERS, SPACES + WRAPPERS + ".!");
}

/** @param {bigint} bar */
function barText(bar) {
  return ` ± ${bar / ONE}${decimalsText(bar)}`;
}

/** @type {(bare: string, kind: string) => string | null} */
function bareAnswer(bare, kind) {
  if (kind === "date") return isRealDate(bare) ? bare : null;
  if (!UNIT_BY_KIND.has(kind)) return ANSWERS_BY_KIND.get(kind)?.get(bare.replace(/(?<=^[♈-♓])(?:\ufe0e|\ufe0f)/, "")) ?? null;
  const match = find(BARE_BY_KIND[kind], bare);
  if (match && kind !== "instant") {
    return degreesText(amountOf(match[2]) * (match[1] ? -1n : 1n)) + (match[3] ? barText(amountOf(match[3])) : "");
  }
  if (!match || !isRealDate(match[1])) return null;
  const time = timeOfDay(match[2], match[3], match[4]);
  return time === null ? null : valueOf(mention(instantText(midnightOf(match[1]) + time)));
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
  [raw`\\(?:approx|simeq|cong)(?![a-z])`, "≈"],
  [raw`\\sim(?![a-z])`, "~"],
  [raw`\\(?:times|cdot)(?![a-z])`, "×"],
  [raw`\\prime(?![a-z])`, "′"],
  [raw`\\(?:sqrt|pi)(?![a-z])`, "√"],
  [raw`\\colon(?![a-z]) ?`, ":"],
  [raw`\\lambda(?![a-z])`, "ℓ"],
  [raw`\\to(?![a-z])`, " to "],
  [raw`\\(?:(?:long)?rightarrow|implies)(?![a-z])`, "→"],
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
  [raw`\+(?:/?[-−]|/–)|&plusmn;`, "±"],
  ["[-=]>|⇒", "→"],
  // A field of JSON is a label, on a line of its own.
  ["\"(?=[a-z_ ]{1,30}\" ?:)", "\n"],
  [raw`\n\*\*answer\*\* (?![(:]|is )`, "\nanswer: "],
  // A reply that opens with a figure in bold has given its answer, and only explains it after the dash.
  [raw`^([ \n]*\*\*[0-9][0-9 .:°±tzuc-]{1,40}[0-9°zc]\*\*) +[–-] +(?![ *]|or |maybe|perhaps|possibly)[^\n]*`, "$1"],
];
// With emoji gone, the two languages count the same characters in a text.
const SYMBOLS = [
  [`[✅✔✓☑⭐➡✨${BEYOND_16_BITS}]+`, " "],
  [raw`[\xad\u200b-\u200f\u2060\ufe0e\ufe0f]+`, ""],
  ["[º˚∘度]", "°"],
  // Lambda means the longitude, and would be lost among the other Greek letters.
  ["λ", "ℓ"],
  ["—", " – "],
  ["：", ":"],
  ["，", ","],
  ["（", " ("],
  ["）", ")"],
  ["。", ". "],
  ...Array.from("¹²³⁴⁵⁶", (digit, place) => [`⁻${digit}`, `^-${place + 1}`]),
];
// Quotes are about to become spaces, so one that follows a digit, and closes no quotation, becomes a prime first.
const QUOTED = raw`(?<![0-9a-z°′″"'])(?:["“]([^"“”\n]{0,80}[0-9])["”]|['‘]([^'‘’\n]{0,80}[0-9])['’])(?!["”'’0-9])`;
const PRIMES = [[QUOTED, " $1$2 "], ["['’′\"”](?<=[0-9].)(?:(?<=[\"”])|['’′])", "″"], ["['’](?<=[0-9].)", "′"]];
// Headings, bullets and rules, but not a minus sign.
const LINE_STARTS = [[raw`\n[\n #>•·|=→–-]+(?<![–-](?=[0-9]))`, "\n"]];

/** @param {string} text */
function simplify(text) {
  return rewrite(CHARACTERS, rewrite(SPACING, text));
}

/**
 * Simplify, and undo LaTeX, HTML and Markdown.
 * @type {(text: string, kind: string) => string}
 */
function flatten(text, kind) {
  const unset = rewrite([...LATEX_COMMANDS, ...GROUPING, ...MARKUP], text);
  return rewrite(LINE_STARTS, simplify(UNIT_BY_KIND.get(kind) === "degrees" ? rewrite(PRIMES, unset) : unset));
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
 * Make the symbols plain, and leave out the middle of a flood, so that it can still be read quickly.
 * @param {string} whole
 */
function abridged(whole) {
  const text = rewrite(SYMBOLS, whole);
  if (text.length <= 2 * KEPT_AT_EACH_END) return text;
  return `${text.slice(0, KEPT_AT_EACH_END)} … ${text.slice(-KEPT_AT_EACH_END)}`;
}

/** @type {(text: string, asked: Asked) => string} */
function plainText(text, asked) {
  const flat = withoutPrompt(abridged(text), asked, (each) => flatten(abridged(each), asked.kind));
  const plain = ["yes-no-depends", "date"].includes(asked.kind) ? rewrite(WORD_SPELLINGS, flat) : flat;
  if (["date", "instant"].includes(asked.kind)) return withWholeDates(plain, asked.prompt);
  return UNIT_BY_KIND.has(asked.kind) ? withWholeAngles(plain, asked.kind) : plain;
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
  const [date] = dates;
  return dates.size === 1 && (!isRealDate(date) || find(TWO_DAYS, text)) ? UNCLEAR : only(dates);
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
 * Say whether the coarser mention is the finer again: rounded, or with its minutes or seconds left off.
 * @type {(one: Mention, other: Mention, kind: string) => boolean}
 */
function agree(one, other, kind) {
  const [fine, coarse] = one.step <= other.step ? [one, other] : [other, one];
  const gap = difference(fine.amount, coarse.amount, kind);
  if (one.isDecimal === other.isDecimal && (one.isLinked || other.isLinked || one.step === other.step)) return gap === 0n;
  return 2n * abs(gap) <= coarse.step || (!coarse.isDecimal && gap > 0n && gap < coarse.step);
}

/**
 * Return the one value that all the mentions give.
 * @type {(mentions: Iterable<Mention>, kind: string) => Mention | null}
 */
function namedMeasure(mentions, kind) {
  const agreed = []; // the finest comes first
  for (const each of mentions) {
    if (!valueOf(each) || (agreed.length > 0 && !agree(agreed[0], each, kind))) return UNCLEAR;
    agreed.push(each);
    agreed.sort((one, other) => Number(one.step - other.step));
  }
  // Decimal degrees are what is asked for, so another form only restates them.
  return agreed.find((each) => each.isDecimal && each.step < ONE) ?? agreed[0] ?? null;
}

// ---- Naming degrees ----

const NUMBER = "[0-9]+(?:[.,][0-9]+)?(?![0-9])";
const SIXTIETHS = "[0-9]{1,2}(?:[.,][0-9]{1,20})?(?![0-9])";
const DEGREE =
  raw`(?: ?°|[ -]?(?:(?:in )?decimal )?deg(?:rees?|s)?${WORD_END}(?:\.(?= [0-9]+ ?min))?` +
  `| ?d(?= ?${SIXTIETHS} ?m${WORD_END}))`;
const MINUTE = ` ?(?:′|(?:(?:arc[ -]?)?min(?:ute)?s?|m)${WORD_END})`;
const SECOND = ` ?(?:″|(?:(?:arc[ -]?)?sec(?:ond)?s?|s)${WORD_END})`;
const NEXT_PART = ",? ?(?:and )?";
const ANY_SIGN = `(?:(?:${SIGN_NAMES})${WORD_END}|[♈-♓])`;
// A sign that a small angle follows belongs to that angle.
const IN_SIGN =
  "(?:(?:,? (?:of|in|into)(?: the sign(?: of)?)?)?(?: (?:tropical|retrograde|rx?|℞))? ?" +
  raw`| ?\((?=(?:in )?${ANY_SIGN}\))(?:in )?)` +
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
  raw`(?:[\n:=≈~(\[,;→|]|[0-9°′″]${JOIN}|${START}(?:is|was|be|at|of|as|with|gets?|gives|yields|between|therefore|thus|so|likely|probably` +
  `|say|longitude|ℓ|${HEDGE}|${ANY_SIGN})|${ABOUT}) ?[+–-]?${TEXT_END}`;
const OTHER_UNIT =
  raw`(?: ?[%+×^=√π⅓⅔]|x| [0-9]{1,2}[ /][0-9]| ?(?:st|nd|rd|th|[ap]\.?m|utc?|gmt|h|hours?|min(?:ute)?s?` +
  "|sec(?:ond)?s?|days?|weeks?|months?|years?|rad(?:ians?)?|arc[a-z]*|au|km|decimals?|places|digits" +
  `|significant|dp|(?:of )?${MONTH})${WORD_END})`;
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
  "|east of|w|west|(?:of|into) th[a-z]+ sign|larger|smaller|further|more|less|higher|lower" +
  "|past|short|ahead|behind|away|off|from(?! (?:the )?(?:vernal|equinox|march|spring|true|first|aries|0)))" +
  `${WORD_END}`;
const NUMBER_BEFORE = `(?<![0-9:.,/-])[0-9]{1,3}(?:[.,][0-9]+)?${JOIN}${ABOUT}?${TEXT_END}`;
const NUMBER_AFTER = `${JOIN}${ABOUT}?[0-9]{1,3}(?:[.,][0-9]+)?(?![0-9]|[.,:][0-9]|${DEGREE}|${OTHER_UNIT})`;
const LINKED_BEFORE = `(?:[0-9°′″]|deg|degrees|${ANY_SIGN})(?! ?≈)${JOIN}${TEXT_END}`;
const LINKED_AFTER = `(?! ?≈)${JOIN}[0-9]`;
const GIVEN_NUMBER = raw`[0-9]+(?:\.[0-9]+|(?=${DEGREE}))`;

// Other ways of writing an angle, as the patterns above would have them.
const ANGLE_SPELLINGS = [
  [raw`°\.([0-9]+)`, ".$1°"],
  ["(?:the|all|full|(?<![0-9.])0°? ?(?:to|and|[–-])) ?360(?![.,][0-9])°?", "circle"],
  [raw` (?<=\.[0-9]{3} )(?=(?:[0-9]{3} ){0,3}[0-9]{1,3} ?(?:[°±\n]|$))`, ""],
  ["(?<=[0-9])(?: ?½| 1/2(?![0-9]))", ".5"],
  ["(?<=[0-9])(?: ?¼| 1/4(?![0-9]))", ".25"],
  ["(?<=[0-9])(?: ?¾| 3/4(?![0-9]))", ".75"],
  [`(?<=[0-9]) ?(?:mas|milli.?arc.?sec[a-z]*)${WORD_END}`, "e-3″"],
  ["(?<=[0-9]) ?m(?:illi.?)?deg[a-z]*", "e-3°"],
  [raw`± ?10\^`, "± 1e"],
];
const SIGN_BY_OPENING = new Map([...SIGN_BY_NAME.keys()].map((name) => [name.slice(0, 3), name]));
const SHORT_SIGN = `(?<=[°′″] )(?!can [a-z])(${[...SIGN_BY_OPENING.keys()].join("|")})${WORD_END}`;
const SCIENTIFIC = raw`(?<![0-9.])([0-9]{1,3}(?:\.[0-9]{1,20})?)(?:e| ?[×x] ?10\^)([+-]?0?[0-9])(?![0-9])`;
// Other ways of writing an error bar. An interval is first put as "[a, b]".
const ENDS = `(?<![0-9.:,-])(?:between )?(${NUMBER})°?(?:-| ?– ?| to | and )(${NUMBER})(?![:-][0-9])`;
const WITHIN = "within(?![^a-z]{1,14}(?:deg[a-z]* )?of (?!th(?:at|is)|it|the tru))";
const BAR_WORDS = `${START}(?:plus (?:or )?minus|give or take|(?:error )?bar|half.width|${WITHIN}|${MARGIN_WORDS})`;
const BAR_SPELLINGS = [
  [raw` ?\(?(?<![0-9.])[0-9]{2} ?%\)?`, ""],
  [raw`\+(?:([0-9.]{1,20})°?[ /]{0,3}-\1(?![0-9])|[0-9.]{1,20}°? ?/ ?-[0-9.]+°?)`, " ± $1"],
  [raw` ?\| ?(±[^|\n]{0,30})\|?`, " $1"],
  [`lower[^0-9]{0,20}(${NUMBER})[^0-9]{1,20}upper[^0-9]{0,20}(${NUMBER})|${ENDS}`, "[$1$3, $2$4]"],
  [`${BAR_WORDS}(?: deg[a-z]*)?${FILLER}[|± ]{0,4}(?=[0-9])`, "± "],
];
const NO_ANGLE = `${OTHER_UNIT}| ?(?:milli|micro|nano|percent|[µéu](?:as|deg|rad)|mrad)`;
const EARLIER_BAR = raw`(?<![0-9.])([0-9]{1,3}(?:\.[0-9]+)?)[°, \n]{0,4}(?=(±[^\n]{0,60}))`;
const INTERVAL = raw`[(\[]([0-9]{1,3}(?:\.[0-9]+)?)°?, ?([0-9]{1,3}(?:\.[0-9]+)?)°?[)\]]`;
const BAR =
  raw`± ?${ABOUT}?([0-9]{0,3}[.,]?[0-9]{1,40})(?![0-9]|[.,][0-9])` +
  `(?:(${MINUTE})(?: ?(${SIXTIETHS})${SECOND})?|(${SECOND})|${DEGREE} ?(${SIXTIETHS})${MINUTE}|(?!${NO_ANGLE}))`;

/** @type {(written: string, digits: string, power: string) => string} */
function writtenOut(_, digits, power) {
  const amount = (amountOf(digits) * 10n ** BigInt(Number(power) + 9)) / 10n ** 9n;
  return `${amount / ONE}${decimalsText(amount)}`;
}

/**
 * An interval runs eastward from its first end, and so may pass through 0°.
 * @type {(written: string, first: string, last: string) => string}
 */
function middleAndBar(written, first, last) {
  const half = modulo(amountOf(last) - amountOf(first), CIRCLE) / 2n;
  return 4n * half > CIRCLE ? written : degreesText(amountOf(first) + half) + barText(half);
}

/** @type {(text: string, kind: string) => string} */
function withWholeAngles(text, kind) {
  const whole = rewrite(ANGLE_SPELLINGS, text)
    .replace(compiled(SCIENTIFIC, "g"), writtenOut)
    .replace(compiled(SHORT_SIGN, "g"), (short) => SIGN_BY_OPENING.get(short) ?? short);
  return kind === "degrees" ? whole : rewrite(BAR_SPELLINGS, whole).replace(compiled(INTERVAL, "g"), middleAndBar);
}

/**
 * Add to an estimate the first error bar in the text, if it has one.
 * @type {(value: string | null, text: string, kind: string) => string | null}
 */
function withBar(value, text, kind) {
  const bar = value && kind === "estimate" ? find(BAR, text) : null;
  if (!bar) return value;
  const size = amountOf(bar[1]) + amountOf(bar[3] ?? bar[5] ?? "0") / 60n;
  return `${value}${barText(rounded(size / (bar[2] ? 60n : bar[4] ? 3600n : 1n)))}`;
}

/** @type {(match: Match, before: string, after: string) => Mention} */
function angleOf({ groups }, before, after) {
  const { degrees, minutes, seconds } = groups;
  let [size, step] = [amountOf(degrees), stepOf(degrees)];
  if (minutes && step === ONE) {
    if ([minutes, seconds ?? "0"].some((part) => amountOf(part) >= 60n * ONE)) return UNCLEAR;
    size += rounded((amountOf(minutes) * 60n + amountOf(seconds ?? "0")) / 3600n);
    step = seconds ? stepOf(seconds) / 3600n : stepOf(minutes) / 60n;
  }
  const sign = find(`(${ANY_SIGN})`, groups.middle || groups.after || "") ?? find(SIGN_BEFORE, before);
  const start = sign ? BigInt(SIGNS.indexOf(SIGN_BY_SPELLING.get(sign[1]) ?? "")) * 30n * ONE : 0n;
  const isLinked = Boolean(opening(LINKED_AFTER, after) || find(LINKED_BEFORE, before));
  // "123° in Leo" is a whole longitude already, and so is "30° Taurus".
  if (start && size <= 30n * ONE && size !== start) return mention(degreesText(start + size), start + size, step, false, isLinked);
  const lacksSign = !sign && size < 30n * ONE && opening(`[a-z ,(]{0,30}(?!aries)${ANY_SIGN}`, after);
  if (lacksSign || opening(" ?[+×] ?[0-9]", after) || find(`[0-9°] ?[+×] ?${TEXT_END}`, before)) return UNCLEAR;
  const amount = find(MINUS_BEFORE, before) ? -size : size;
  return mention(degreesText(amount), amount, step, !minutes && (!sign || step < ONE || amount >= 30n * ONE), isLinked);
}

/**
 * A number with no degree mark counts where only the answer would stand, which a mark makes likelier.
 * @type {(match: Match, before: string, after: string, marked: boolean) => boolean}
 */
function isLongitude(match, before, after, marked) {
  const { degrees, unit } = match.groups;
  if (!unit) {
    const isCount = /^[0-9]+$/.test(match[0]) && opening(WORD_AFTER, after) && !find(LINKED_BEFORE, before);
    const isOther = amountOf(degrees) >= 1000n * ONE || isCount || opening(OTHER_UNIT, after);
    if (isOther || !find(marked ? VALUE_BEFORE : FIELD_BEFORE, before)) return false;
  }
  if (opening(ROUND_NUMBER, degrees) && (opening(MARGIN_AFTER, after) || find(MARGIN_BEFORE, before))) return false;
  return !opening(OTHER_ANGLE_AFTER, after) && !find(OTHER_ANGLE_BEFORE, before);
}

/**
 * A number that the prompt gave counts only if it is put as a value, and the text has no other.
 * @type {(text: string, prompt: string, marked: boolean) => Mention[]}
 */
function anglesIn(text, prompt, marked) {
  const given = findAll(GIVEN_NUMBER, prompt).map((match) => match[0]);
  const plain = text.includes("±") ? rewrite(PLUS_OR_MINUS, text) : text;
  const matches = findAll(marked ? ANGLE_IN_MARK : ANGLE_IN_PROSE, plain, MAX_MENTIONS + 1);
  const [echoes, others] = /** @type {Mention[][]} */ ([[], []]);
  for (const match of matches) {
    const [before, after] = context(match);
    if (!isLongitude(match, before, after, marked)) continue;
    // In a mark the other end of "123 to 125°" is a mention itself.
    const isRange = !marked && (opening(NUMBER_AFTER, after) || find(NUMBER_BEFORE, before));
    const angle = isRange ? UNCLEAR : angleOf(match, before, after);
    if (!(angle.isDecimal && !angle.isLinked && given.includes(match.groups.degrees))) others.push(angle);
    else if (find(VALUE_BEFORE, before)) echoes.push(angle);
  }
  return matches.length > MAX_MENTIONS ? [UNCLEAR] : others.length > 0 ? others : echoes;
}

// ---- Naming instants ----

// As almanacs and Horizons write it: "1987 May 3", "1987-May-03".
const YEAR_FIRST = `[0-9]{4}[ -]${MONTH}[ -]${DAY}(?![.:][0-9])`;
const ANY_DATE = `${HYPHENATED}|${SLASHED}|${WRITTEN}|${YEAR_FIRST}`;
const UTC = `(?:utc|ut1?|gmt|z|zulu|(?:coordinated )?universal time|greenwich mean time)${END}`;
const HALF_DAY = raw`(?:[ap]\.? ?m\.?|noon|midnight|in the (?:morning|afternoon|evening))${WORD_END}`;
// Digits with no colon are a time only before am, pm or UTC.
const CLOCK =
  "(?<![0-9][:.])(?<![tz][+–-])(?:[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?(?![0-9])" +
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
  `|estimated|crossing|clock|hour|utc|ut|gmt|universal|greenwich|case|fact|decimal|${MONTH})${END})`;
const OTHER_ZONE =
  `(?:${ZONE_ABBREVIATION}|(?:local|eastern|central|mountain|pacific)${END}` +
  `|(?:africa|america|asia|australia|europe)/|(?:${NO_PLACE}[a-zé]{2,20} ){1,3}time${END}` +
  `|(?<=in )(?<![0-9]{4} in )(?<!-[0-9]{2} in )${NO_PLACE}[a-zé])`;
const OFFSET = raw`[0-9]{1,2}(?::?[0-9]{2}|\.[0-9]{1,2})?(?![0-9]|:[0-9]| ?(?:${HALF_DAY}|min|days?${END}))`;
const AFTER_CLOCK =
  `(?:(?: o clock)? ?(?<half>${HALF_DAY}))?(?: ?(?:hours|hrs|h)${END})?` +
  raw`(?<offset>(?: ?\(| )?[+–-]${OFFSET})?`;
const ZONE =
  raw`(?: ?,? ?(?:in )?(?:${ZONE_ABBREVIATION} ?(?=\(${UTC}[+–-]))?[(\[]? ?(?:in )?(?:(?<utc>${UTC})` +
  `(?<shift>(?: ?[+–-]| ?[+] | [–-] (?![0-9:]+ [a-z]))${OFFSET}(?! ?${UTC}))?|(?<foreign>${OTHER_ZONE})))?`;
const DATE_OR_CLOCK =
  `(?:${START}(?=[0-9adfjmnos])|t(?<=[0-9]t))(?:(?<date>${ANY_DATE})|(?<clock>${CLOCK})${AFTER_CLOCK})${ZONE}`;
const ZONE_BEFORE = `${START}(?:${ZONE_ABBREVIATION}|local time)[ ):]{1,4}(?:${HYPHENATED} )?${TEXT_END}`;
const LEADS_TO_DATE = `^[ ,)]{0,3}(?:on |of )?(?:[a-z]{3,6}day,? )?(?:the )?${TEXT_END}`;
const HOUR_BEFORE = `(?<![0-9:.,/–-])[0-9]{1,2}${JOIN}${TEXT_END}`;
const TIME_LINKED_AFTER = raw`\)?${JOIN}${ABOUT}?[0-9]`;
const TIME_LINKED_BEFORE = `${START}${HEDGE} ${ABOUT}?${TEXT_END}`;
const CLOCK_PARTS = `^([0-9]{1,2}?)(?:[^0-9]*([0-9]{2}))?(?:[^0-9]+([0-9.,]+))?[^0-9]*${TEXT_END}`;
const OFFSET_PARTS = raw`([+–-]) ?([0-9]{1,2}?(?:\.[0-9]+)?):?([0-9]{2})?${TEXT_END}`;
// "14:21 or 22" and "14:21 or the next day" offer a second instant without writing it out.
const SECOND_GUESS =
  raw`\)?[ ,.;(\[\n]{1,3}${HEDGE} (?:on |in )?(?:the )?` +
  `(?!${ANY_DATE}|${CLOCK})(?:[0-9]|${MONTH}|(?:next|following|previous) day|(?:a )?day )`;
const UNREAD_TIME = raw`morning|afternoon|evening|night|o clock|[0-9]{4}[-0-9]{0,6}(?:\.|,? at |[ t])[0-9]`;
// Other ways of writing a date, and a date and its time that stand apart.
const DATE_SPELLINGS = [
  [raw`(?<![0-9.])(?!${HYPHENATED})([0-9]{4})([.-])([0-9]{1,2})\2([0-9]{1,2})(?![0-9])`, "$1/$3/$4"],
  [raw`(?<![0-9.])([0-9]{1,2})\.([0-9]{1,2})\.([0-9]{4})(?![0-9])`, "$3/$2/$1"],
  [raw`(${ANY_DATE})[ ,|]*[.\n]+(?=[^0-9\n.]{0,50}${CLOCK}[^0-9\n]{0,30}${LINE_END})`, "$1 "],
  [raw`(:[0-9]{2}[^0-9\n]{0,12})\n(?=date[ a-z()]{0,8}[:|][^:\n]{0,30}${LINE_END})`, "$1 "],
];
const YEARLESS =
  raw`${START}(?<![0-9][:./–-])(?<![0-9]{4} )(?:${DAY}${OF}${MONTH}(?<!\.)|${MONTH} ${THE}${DAY}(?![:.][0-9]))` +
  raw`(?!\.?${YEAR}|\.? [0-9]{1,2},? [0-9]{4})`;

/**
 * A date with no year is in the year that was asked about.
 * @type {(text: string, prompt: string) => string}
 */
function withWholeDates(text, prompt) {
  const year = find("[12][0-9]{3}", prompt);
  return rewrite(DATE_SPELLINGS, year ? rewrite([[YEARLESS, `$& ${year[0]}`]], text) : text);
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
 * Also say whether the time is in another zone. One with no zone of its own takes that of its date.
 * @type {(pair: Match[]) => {time: Mention, isForeign: boolean}}
 */
function instantOf([clock, date]) {
  const [own, [before, after]] = [clock.groups, context(clock)];
  const parts = find(CLOCK_PARTS, own.clock)?.slice(1).filter(Boolean) ?? [own.clock === "midnight" ? "0" : "12"];
  const zone = own.offset || own.utc || own.foreign ? own : date.groups;
  const [hour, minute = "0", second = "0"] = parts;
  const [fullHour, offset] = [hourOfDay(Number(hour), own.half), offsetOf(zone.offset || zone.shift)];
  const time = fullHour === null ? null : timeOfDay(String(fullHour), minute, second);
  const unclear = { time: UNCLEAR, isForeign: false };
  if (time === null || offset === null || find(HOUR_BEFORE, before) || opening(SECOND_GUESS, after)) return unclear;
  // 09:00-11:00 is a range, where 09:00-05:00 and T09:00-11:00 end in an offset.
  const isLater = -offset >= BigInt(hour) * 3600n * ONE && parts.length < 3 && clock[0][0] !== "t";
  if (opening("[–-]", own.offset ?? "") && (own.utc || isLater)) return unclear;
  const amount = midnightOf(isoDate(date.groups.date)) + time - offset;
  const step = [3600n * ONE, 60n * ONE, stepOf(second)][parts.length - 1];
  const isLinked = Boolean(opening(TIME_LINKED_AFTER, after) || find(TIME_LINKED_BEFORE, before));
  const isForeign = !(zone.offset || zone.utc) && Boolean(zone.foreign || find(ZONE_BEFORE, before));
  return { time: mention(instantText(amount), amount, step, false, isLinked), isForeign };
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
 * A date with no time is noon, unless it only repeats the date of a time, or its time was not read.
 * @param {string} text
 */
function instantsIn(text) {
  const tokens = /[0-9]{4}/.test(text) ? findAll(DATE_OR_CLOCK, text, MAX_MENTIONS + 1) : [];
  const days = new Map(tokens.filter((token) => token.groups.date).map((token) => [token, isoDate(token.groups.date)]));
  if (days.size === 0) return [];
  if (tokens.length > MAX_MENTIONS || ![...days.values()].every(isRealDate)) return [UNCLEAR];
  const pairs = [...clocksWithDates(tokens)];
  const times = pairs.map(instantOf);
  const found = times.flatMap(({ time, isForeign }) => (isForeign ? [] : time));
  // A time in another zone may restate one in UTC. It cannot stand alone, or as a second guess.
  const guesses = times.flatMap(({ time, isForeign }) => (isForeign && time.isLinked ? time.amount : []));
  if (times.length > 0 && (!found[0] || guesses.some((each) => (each - found[0].amount) % (1800n * ONE)))) return [UNCLEAR];
  const timed = new Set(pairs.map(([, date]) => days.get(date)));
  for (const [date, day] of [...days].filter(([, each]) => !timed.has(each))) {
    const isUnclear = date.groups.foreign || opening(SECOND_GUESS, context(date)[1]) || find(UNREAD_TIME, text);
    if (pairs.length > 0 || isUnclear) return [UNCLEAR];
    found.push(mention(`${day} 12:00:00`, midnightOf(day) + WHOLE_DAY / 2n, WHOLE_DAY));
  }
  return find(TWO_DAYS, text) ? [UNCLEAR] : found;
}

// ---- Strict and lenient reading ----

/**
 * Return the answer that a plain text names. Inside a mark, a number needs no degree mark.
 * @type {(text: string, asked: Asked, marked?: boolean) => Mention | null}
 */
function namedIn(text, { kind, prompt }, marked = false) {
  if (kind === "instant") return namedMeasure(instantsIn(text), "instant");
  if (UNIT_BY_KIND.has(kind)) return namedMeasure(anglesIn(`\n${text}`, prompt, marked), "degrees");
  return kind === "date" ? namedDates(text) : only(namedWords(text, kind));
}

/** @type {(kind: string, prompt: string, instruction: string) => Asked} */
function askedOf(kind, prompt, instruction) {
  if (!ANSWERS_BY_KIND.has(kind)) throw new ScorerError(`unknown answer kind ${renderValue(kind)}`);
  return { kind, prompt, instruction };
}

/**
 * Find the answer in a reply: strictly if it has the form asked for, and otherwise leniently.
 * @type {(reply: string | null | undefined, kind: string, prompt?: string, instruction?: string) => Answer}
 */
export function readReply(reply, kind, prompt = "", instruction = "") {
  const asked = askedOf(kind, prompt, instruction);
  const afterThinking = afterLast(lower(reply ?? "").replaceAll("\r", "\n"), "</think>");
  const text = afterThinking.includes("<think>") ? "" : afterThinking;
  const exact = bareAnswer(lastLine(text, kind), kind);
  if (exact !== null) return { value: exact, reading: "strict" };
  const plain = UNIT_BY_KIND.has(kind) ? plainText(`\n${text}`, asked) : withoutPrompt(text, asked, simplify);
  const value = withBar(valueOf(namedIn(plain, asked)), plain, kind);
  return { value, reading: value === null ? "unparsed" : "lenient" };
}

// ---- The final answer: what is not reply ----

const THOUGHT = "(?:think|thinking|thought|reasoning)";
// "assistantfinal" is what is left of Harmony's final header when a server drops the special tokens.
const REASONING_ENDS =
  raw`</${THOUGHT}>|\[/think\]|◁/think▷|<channel\|>|assistantfinal|<\|channel\|>(?: ?final` +
  raw`(?: ?<\|constrain\|> ?[a-z]{1,20})?|[^<]*(?:<(?!\|(?:end|call|channel)\|)[^<]*)*<\|(?:end|call)\|>)`;
const REASONING_OPENS = raw`<${THOUGHT}>|\[think\]|◁think▷|<\|channel(?:>thought|\|>)`;
const TURN = raw`<(?:\|(?:im_)?start\|>|start_of_turn>|\|turn>)`;
const SPECIAL_TOKENS = [
  [raw`${TURN}user|<\|user\|>|\[inst\]`, "\nuser:"],
  [raw`${TURN}(?:assistant|model)?|<(?:/?s|[be]os|pad|end_of_turn|turn\|)>`, " "],
  [raw`<[|｜](?!(?:begin|end)_of_box\|)[a-z0-9_▁ :./-]{1,60}[|｜]>`, " "],
  // What follows a code fence on its line is the name of a language, unless it is the answer.
  [raw`\n[ \t>]*(?:\x60{3,}|~{3,}) ?(?:(?!${SIGN}|${CHOICE})[a-z][a-z0-9+-]*)?[ \t]*(?=${LINE_END})`, "\n"],
];
const NEXT_TURN = raw`\n[ #*>]{0,9}(?:user|human|q|(?:follow[ -]up |next )?(?:question|problem))[ 0-9]{0,4}\**:`;

/**
 * Return it in lower case, after a line end, and with no reasoning, special tokens or code fences.
 * @param {string} reply
 */
export function replyProper(reply) {
  const text = lower(reply).replaceAll("\r", "\n").split(compiled(REASONING_ENDS, "g")).pop() ?? "";
  return find(REASONING_OPENS, text) ? "" : rewrite(SPECIAL_TOKENS, `\n${text}`);
}

// ---- The final answer: the value that some words give ----

const WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day";
// Words that may stand before a value, and change nothing.
const SOFT =
  raw`(?:[ ,:(\[]|${ABOUT}|(?:(?:most |very )?likely|probably|then|therefore|thus|still|already|actually|located|at` +
  `|positioned|close to|somewhere|between|either|in|on|the|sign|range|of|tropical|sidereal)${WORD_END}){0,16}`;
const GUESS = `${START}${HEDGE} ${SOFT}§`;
// These are by whether the kind is measured. There a bracket with no digit may hold a sign or a zone.
const ASIDES = [raw`\([^()]*(?:\([^()]*\)[^()]*){0,4}\)?|\[[^\[\]]*\]`, raw`\([^()0-9]*[0-9][^()]*\)?`];
const EQUALS = raw`(?:[=≈→]|i\.e\.|${START}(?:that is|which is|giv(?:es|ing)|(?:corresponds|works out) to|equals))${SOFT}(?=§)`;
const CLAUSE_BREAK =
  `(?:[,;]| [–-]) (?!${SOFT}(?:§|[0-9])|[a-z ]{0,15}${EQUALS}|${GUESS})` +
  "| (?:because|since|while|when|having|rather than|instead of" +
  "|which (?!is|gives|corr|works|equ)|(?<!shortly )(?<!just )(?:after|before)) ";
// "No because" is an answer, as "no, because" is, and "yes or maybe no" is a choice.
const WORD_SPELLINGS = [
  [`${START}(yes|no) (?=(?:because|since|as) )`, "$1, "],
  [raw`[ ,.(\[]{1,3}${HEDGE} (?=${CHOICE}|(?:the )?[0-9])`, " or "],
];

const BODY = "(?:sun|moon|mercury|venus|mars|jupiter|saturn|uranus|neptune|pluto|earth)";
const IS =
  `(?:${START}(?:is|was|be|been|remains|lies|lay|f[ae]lls?|stood|equals|becomes|(?:comes|works) (?:out|to|out to))` +
  `${END}|[=≈|→]|:(?![0-9])|(?<![0-9°′″])(?<![0-9°′″] )–)`;
// As few words as will do, up to the next verb or sign that gives a value.
const WORDS = "(?:[^:=≈|]|:(?=[0-9])){0,200}?";
// Each grammar says how a value of one sort opens, what a line of it holds, and the words that name or only place it.
const ANGLES = [
  `(?:[+-]?[0-9]{1,3}(?![0-9:]|(?:st|nd|rd|th| ${MONTH})${WORD_END})|${ANY_SIGN}${SOFT}[0-9]{1,2}(?![0-9:]))`,
  `${ANY_SIGN}|${DEGREE}|${MINUTE}|${SECOND}|[0-9]|retrograde|rx|℞|ecliptic|longitude`,
  `(?:${START}(?:longitude|lon|lambda|ascendant|asc|rising degree|position)${END}|ℓ)` +
  `(?: of |${WORDS}${IS}(?:(?:(?!, [a-z]|where|with| and )[^=≈]){0,120}[=≈]){0,4}?)`,
  `${START}${BODY}(?: at| in|${WORDS}${IS}(?: retrograde| direct)?)`,
];
const TIMES = [
  `(?:[0-9](?![0-9.]*°)|${MONTH} [0-9]|${WEEKDAY}|noon|midnight)`,
  raw`${MONTH}|${WEEKDAY}|${UTC}|${HALF_DAY}|${ZONE_ABBREVIATION}|[0-9](?![0-9]{2}\.[0-9])` +
  "|st|nd|rd|th|days?|hours?|min[a-z]*|[:+thms]",
  `${START}(?:reach|cross|pass|occur|happen|equal|moment|instant)${WORDS}(?:${IS}| on| at| around)`,
  `${START}(?:${BODY}|it |event|ingress|station|quarter|time|date|utc|format)${WORDS}(?:${IS}| on| at| around)`,
];
const SIGN_WORDS = [
  `(?:${ANY_SIGN}|(?:it )?depends)`,
  `${ANY_SIGN}|${CHOICE}`,
  `${START}(?:sign|ascendant)${WORDS}${IS}`,
  `${START}(?:${BODY}(?: in|${WORDS}${IS})|ha(?:d|s|ve) (?:just |already )?` +
  `(?:entered|(?:cross|mov)ed (?:on )?(?:in)?to))(?:${SOFT}[0-9.°′ ]{2,12})?`,
];
const YES_NO = [CHOICE, CHOICE, `^(?=${CHOICE}[,.!:–])`, `retrograde${WORDS}[:|–]`];
/** @type {Record<string, string[]>} */
const GRAMMARS = { degrees: ANGLES, estimate: ANGLES, date: TIMES, instant: TIMES, "yes-no-depends": YES_NO };

/**
 * From here on, § in a pattern stands for the opening of a value of the kind that was asked for.
 * @type {(pattern: string, kind: string) => string}
 */
function ofKind(pattern, kind) {
  return pattern.split("§").join((GRAMMARS[kind] ?? SIGN_WORDS)[0]);
}

/** @type {(pattern: string, text: string, kind: string) => string[]} */
function split(pattern, text, kind) {
  return text.split(compiled(ofKind(pattern, kind), "g"));
}

/**
 * If the words name several, drop asides, then later clauses, then all but an equation's last term.
 * @type {(words: string, asked: Asked) => Mention | null}
 */
function valueIn(words, asked) {
  if (opening(" ?not ", words)) return UNCLEAR;
  const named = namedIn(words, asked, true);
  if (named !== UNCLEAR || find(ofKind(GUESS, asked.kind), words)) return named;
  const plain = rewrite([[ASIDES[Number(UNIT_BY_KIND.has(asked.kind))], " "], ["  +", " "]], words);
  const [clause] = split(CLAUSE_BREAK, plain, asked.kind);
  const parts = [plain, clause, split(EQUALS, clause, asked.kind).pop() ?? ""];
  return parts.map((part) => namedIn(part, asked, true)).find(valueOf) ?? UNCLEAR;
}

// ---- The final answer: statements ----

// How firmly some words give the answer. A hint counts only near the end of a reply.
const [HINTED, PLACED, NAMED, CONCLUDED, MARKED] = [0, 1, 2, 3, 4];
const ANSWER_WORD = "(?:answer|estimate|guess|result|output|conclusion)";
const LABEL =
  `(?:^|[0-9][.)] |: |${START}(?:(?:the|my|our) |(?=[a-z]+ answer)))` +
  `(?:(?:final|best|short|right|likely|correct(?:ed)?|revised|updated) ){0,2}${ANSWER_WORD}` +
  raw`(?: ?\([^()]{0,60}\)| (?:in|for|of|to) ${WORDS})?(?: ?[:=≈|→–](?![0-9]{2}[ :])| -(?= )|(?: is)? ?${TEXT_END}` +
  `|(?:(?: would| will)? ${IS}[.…]*|(?<=final answer) )${SOFT}(?=§))|^(?:final|revised|corrected|correction):`;
const COMMITMENT =
  `${START}(?:go(?:ing)? with|settle on|(?:i|we)(?: d| would| ll)? (?:say|estimate|guess|put|place|make|take|pick)` +
  `(?: it| ${WORDS}(?: as| at|${IS}))??)`;
const PUTTING = `${START}(?:puts|places|putting|placing|makes) (?:it|(?:the )?[a-z]+)`;
const HINT =
  `${START}(?:(?:it|this|that|mine)(?: [a-z]+)? ${IS}|it s|giv(?:es|ing)|yields|(?:i|we) [a-z]+` +
  "|prints?|it(?= depends))|^(?:[^a-zé]|rad|mod|deg)*[=≈]|(?<![0-9.])(?=[0-9.]+°? ±)" +
  "|^(?:so|thus|hence|therefore)(?![a-z ]{0,20} (?:doesn|does|is not|was|begins|starts))" +
  `|^(?=.{0,60}(?:${START}is (?:the|my) [a-z ]{0,30}(?:${ANSWER_WORD}|longitude|ascendant|sign)|final answer))`;
const CUE = `${START}(?:so|thus|hence|therefore|final(?:ly)?|in (?:conclusion|summary|short)|altogether)${END}`;
const INFERENCE = `${CUE}${WORDS}(?:${IS}| at)`;
const CORRECTION = `${START}(?:wait|wrong|mistake|oops|correction|actually|on (?:second thoughts?|reflection))${END}`;
const EXPLANATION =
  "^(?:working|explanation|reasoning|derivation|(?:here s |here is )?how|[a-z -]{0,12}(?:check|details|notes?))" +
  `[a-z ]{0,30}(?::|${TEXT_END})`;
const CONDITION = raw`${START}(?:if(?! (?:i|you|forced|pressed) )|whether|unless|suppose|e\.g|example)${END}`;
const VARIANT = "without|ignoring|neglecting|(?:geo|astro)metric|topocentric|j2000|sidereal zodiac|would|between";
const OTHER_QUANTITY =
  `${START}(?:(?:mean|heliocentric|geographic|initial|starting|reference) (?:ecliptic )?(?:longitude|position)` +
  "|(?:first|initial|rough|preliminary) (?:answer|estimate|guess|pass)|(?:peri|ap)helion|anomaly|node|latitude" +
  "|midheaven|descendant|sidereal time|julian|confidence|uncertainty|error|change|motion|speed|rate|elongation" +
  `|(?:in|to|for|at) (?:the )?j2000|epoch|previous|next|start|stop|beg[aiu]ns?|until)${END}`;
// A sentence is about something else if it names some of one of these, and none that the question does.
const TOPICS = [
  `${START}${BODY}${END}`,
  raw`${START}(?:1[89]|2[01])[0-9]{2}(?![0-9]|\.[0-9])`,
  `${START}(?:opposition|conjunction|sidereal|vedic|new moon|full moon|(?:first|last)(?=.quarter))(?! time)`,
];
const ANGLE_GIVEN = raw`[0-9]{1,3}(?:\.[0-9]{1,9})?(?=${DEGREE})`;
const TIME_TOPICS = [ANGLE_GIVEN, `${START}(?:${SIGN_NAMES})${END}`, `${START}(?:station|turn|direct|retrograde)`];
const SENTENCE_END =
  raw`(?<=[.!?]) (?!${GUESS})(?<!\.\. )(?<!approx\. )(?<!i\.e\. )(?<!e\.g\. )(?<! ca\. )(?<! c\. )` +
  raw`(?!(?<=(?:${SHORT_MONTHS}|ept|deg|min)\. )[0-9])(?!(?<=[ap]\.m\. )(?!(?:it|this|that|the|i|note|then) ))` +
  `|; (?!${GUESS})|, (?=(?:and )?so |but )`;
const EDGE = "(?:(?<![a-z])|(?![a-z]))";
const IN_ANY_LINE = raw`${ABOUT}|${HEDGE}|and|to|between|at|on|in|of|the|it|tropical|[ ,.!?;()\[\]/±–-]`;
const [MAX_LINES, MAX_SENTENCE] = [300, 1000];

/**
 * A time is on the topic if the angle that was asked about is named with it.
 * @type {(words: string, asked: Asked) => boolean}
 */
function isOffTopic(words, { kind, prompt }) {
  const topics = prompt ? [...TOPICS, ...(GRAMMARS[kind] === TIMES ? TIME_TOPICS : [MONTH])] : [];
  const found = topics.filter((each) => find(each, words));
  const others = found.filter((each) => {
    const given = findAll(each, lower(prompt)).map((match) => match[0]);
    return !findAll(each, words).some((match) => given.includes(match[0]));
  });
  const hasAngle = found.includes(ANGLE_GIVEN) && !others.includes(ANGLE_GIVEN);
  return !hasAngle && (others.length > 0 || Boolean(find(OTHER_QUANTITY, words)));
}

/**
 * Find the ways in which a sentence leads up to a value, the firmest first.
 * @type {(sentence: string, asked: Asked) => Generator<[Match, number]>}
 */
function* leadsIn(sentence, asked) {
  const grammar = GRAMMARS[asked.kind] ?? SIGN_WORDS;
  const [, , subject, placing] = grammar;
  const ways = { [LABEL]: MARKED, [COMMITMENT]: CONCLUDED, [subject]: NAMED, [PUTTING]: NAMED };
  for (const [way, rank] of Object.entries({ ...ways, [placing]: PLACED, [HINT]: HINTED, [INFERENCE]: HINTED })) {
    for (const lead of findAll(ofKind(way === LABEL ? way : `(?:${way})${SOFT}(?=§)`, asked.kind), sentence, 3)) {
      const [before, after] = [sentence.slice(0, lead.index), sentence.slice(endOf(lead))];
      // An opening phrase, such as "Counting from the Sun,", matters only if it sets the scene.
      const intro = opening(raw`\(?(?:in|on|at|by|referred) `, before) ? before : afterLast(before, ", ");
      const rest = grammar === TIMES ? split(CLAUSE_BREAK, after, asked.kind)[0] : "";
      const words = rank < CONCLUDED ? intro + lead[0] + rest : lead[0];
      if (isOffTopic(rewrite([[`(?<=.)${ASIDES[0]}`, ""]], words), asked) || find(CONDITION, before)) continue;
      if (rank < CONCLUDED && way !== INFERENCE && find(CUE, before + lead[0])) yield [lead, Math.min(rank + 2, CONCLUDED)];
      else yield [lead, rank === NAMED && find(VARIANT, before + lead[0]) ? PLACED : rank];
    }
  }
}

/** @type {(sentence: string, below: string[], asked: Asked) => Statement | null} */
function inSentence(sentence, below, asked) {
  for (const [lead, rank] of find(ofKind("§|answer", asked.kind), sentence) ? leadsIn(sentence, asked) : []) {
    let [words, rest] = [sentence, sentence.slice(endOf(lead))];
    // A heading, perhaps with a lead-in below it.
    if (rank === MARKED && !strip(rest, " :.…", "")) {
      rest = ` ${below.slice(0, 2).find((line) => !find(`${IS} ?${TEXT_END}`, line)) ?? ""}`;
      words += rest;
    } else if (rank < MARKED && asked.kind !== "instant" && !find(ofKind(GUESS, asked.kind), rest)) {
      [rest] = split(CLAUSE_BREAK, rest, asked.kind);
    }
    const whole = asked.kind === "instant" ? namedIn(words, asked) : null;
    const named = valueOf(whole) ? whole : valueIn(rest, asked);
    // "Answer: unknown" says that there is none.
    if (named || (rest.length < 30 && find("answer ?:", lead[0]))) {
      const isLabel = rank === MARKED || find(`^[a-z ()]{0,40}:[ ≈~]*${TEXT_END}`, sentence.slice(0, endOf(lead)));
      const onward = [sentence.slice(endOf(lead)), ...below].join("\n");
      return { mention: named ?? UNCLEAR, by: isLabel ? "mark" : "sentence", rank, words, onward };
    }
  }
  return null;
}

/**
 * Return what a line names, if it has no other words outside an aside.
 * @type {(line: string, asked: Asked) => Mention | null}
 */
function lineValue(line, asked) {
  const vocabulary = [`${EDGE}(?:${(GRAMMARS[asked.kind] ?? SIGN_WORDS)[1]}|${IN_ANY_LINE})${EDGE}`, ""];
  if (!rewrite([vocabulary], line.slice(0, MAX_SENTENCE))) return namedIn(line, asked, true);
  return rewrite([[raw`(?<=.)\([^()]*\)`, ""], vocabulary], line.slice(0, MAX_SENTENCE)) ? null : valueIn(line, asked);
}

/** @type {(line: string, above: string, below: string[], asked: Asked) => Statement | null} */
function inLine(line, above, below, asked) {
  const named = lineValue(line, asked);
  const leadIn = named && find(`[^,.]*${IS}${SOFT}${TEXT_END}`, above.slice(-CONTEXT));
  if (!named || (leadIn && find(OTHER_QUANTITY, leadIn[0]) && !find(LABEL, leadIn[0]))) return null;
  // Two such lines together are a list of candidates.
  const rival = lineValue(above, asked) ?? UNCLEAR;
  const isListed = valueOf(rival) && !(named.step ? agree(rival, named, asked.kind) : rival.value === named.value);
  return { mention: isListed ? UNCLEAR : named, by: "line", rank: MARKED, words: line, onward: [line, ...below].join("\n") };
}

/**
 * Go up from the end, giving each statement, and the text of each remark.
 * @type {(plain: string, asked: Asked) => Generator<Statement | string>}
 */
function* statementsIn(plain, asked) {
  const joined = rewrite([[ofKind(raw`\n(?=or ${SOFT}§)`, asked.kind), " "], [raw`\n[0-9]{1,2}[.)] `, "\n"]], plain);
  const lines = strip(joined, " \n", " \n").split("\n").map((each) => strip(each, " ", " "));
  for (const place of [...lines.keys()].slice(-MAX_LINES).reverse()) {
    const below = lines.slice(place + 1, place + 4);
    const statement = inLine(lines[place], lines[place - 1] ?? "", below, asked);
    if (statement) yield statement;
    const sentences = statement ? [] : split(SENTENCE_END, lines[place], asked.kind).slice(-MAX_LINES);
    for (const number of [...sentences.keys()].reverse()) {
      const sentence = sentences[number].slice(-MAX_SENTENCE);
      yield inSentence(sentence, [...sentences.slice(number + 1), ...below].slice(0, 3), asked) ?? sentence;
    }
  }
  // A reply may also open with its answer.
  const [first] = split(SENTENCE_END, lines[0].slice(0, MAX_SENTENCE), asked.kind);
  if (opening(ofKind(`${SOFT}§`, asked.kind), first) && !isOffTopic(first, asked)) {
    yield inSentence(`so it is ${first}`, lines.slice(1, 4), asked) ?? first;
  }
}

// ---- The final answer: boxes, tags and fields of JSON ----

const ENCLOSURE =
  raw`\\(?:boxed|fbox|framebox) *\{|<(?:final_)?answer>|<\|begin_of_box\|>` +
  raw`|["'](?:final[_ ]?)?answer["'][ \t\n]*:[ \t\n]*`;
const JSON_VALUE = raw`\{[^}]*|\[[^\]]*|"(?:[^"\\]|\\[^\n])*|'[^']*|[^,}\n]*`;
const JSON_ESCAPE = raw`\\(?:u[0-9a-f]{4}|[n"/\\])`;
// A sign, a time, a zone, an error bar or a second guess just outside a box is still part of its answer.
const SEQUEL =
  `(?:${DEGREE}?${IN_SIGN}|(?:[ ,]{1,2}(?:at )?${ABOUT}?${CLOCK})?${AFTER_CLOCK}${ZONE})` +
  raw`(?:[ ,.(\[\n]*${GUESS}[^\n]*)?`;

/** @param {string} escape */
function unescaped(escape) {
  return escape.length > 2 ? String.fromCharCode(parseInt(escape.slice(2), 16)) : escape[1].replace("n", "\n");
}

/**
 * Return what a mark holds, and what follows it. One that never closes holds all the rest.
 * @type {(opener: string, text: string) => string[]}
 */
function splitEnclosure(opener, text) {
  if (opener[0] === "<") return splitAt(opener.includes("|") ? "<|end_of_box|>" : `</${opener.slice(1)}`, text);
  if (opener[0] !== "\\") {
    // The other fields of a JSON object only explain its answer.
    const value = opening(JSON_VALUE, text);
    return [lower(value.replace(compiled(JSON_ESCAPE, "g"), unescaped)), afterLast(text.slice(value.length), "}")];
  }
  let depth = 1;
  for (const brace of findAll("[{}]", text)) {
    depth += brace[0] === "{" ? 1 : -1;
    if (depth === 0) return [text.slice(0, brace.index), text.slice(endOf(brace))];
  }
  return [text, ""];
}

/**
 * The last box, tag or field is a statement whatever it holds, so nothing above it matters.
 * @type {(text: string, asked: Asked) => Generator<Statement | string>}
 */
function* statements(text, asked) {
  const [first, last = first] = findAll(ENCLOSURE, text).slice(-2);
  if (!first) return yield* statementsIn(plainText(text, asked), asked);
  const [inside, rest] = splitEnclosure(last[0], text.slice(endOf(last)));
  const [rival, between] = splitEnclosure(first[0], text.slice(endOf(first), last.index));
  const isChoice = opening(raw`[ ,(\n]*${HEDGE}[ \n]*${TEXT_END}`, flatten(between, asked.kind));
  const held = strip(plainText(isChoice ? `\n${rival} or ${inside}` : `\n${inside}`, asked), " \n", " \n");
  const after = plainText(rest, asked);
  const sequel = opening(ofKind(SEQUEL, asked.kind), after);
  yield* statementsIn(`…${after.slice(sequel.length)}`, asked);
  const own = held.includes("\n") || find(LABEL, held) ? chosen(statementsIn(held, asked), asked) : null;
  const said = own ?? { mention: valueIn(held + sequel, asked) ?? UNCLEAR, words: held + sequel, onward: held };
  yield { ...said, by: "mark", rank: MARKED, onward: said.onward + after };
}

// ---- The final answer ----

const REFUSAL = raw`${START}(?:can t|cannot|unable|sorry|not|don t|no idea)${END}|\?|^[^0-9]*${OTHER_QUANTITY}`;
const [MAX_SHORT_REPLY, MAX_WORDS_SHOWN] = [200, 200];

/**
 * Take the first statement from the end, unless one above it is firmer or says the same more exactly.
 * @type {(upward: Iterable<Statement | string>, asked: Asked) => Statement | null}
 */
function chosen(upward, asked) {
  let [best, remarks, isExplanation] = [/** @type {Statement | null} */ (null), 0, false];
  for (const each of upward) {
    if (typeof each === "string") {
      remarks += 1;
    } else if (!best) {
      best = each.rank > HINTED || remarks < 3 ? each : null;
    } else {
      const [earlier, later] = [each.mention, best.mention];
      const isFiner = earlier.step > 0n && earlier.step <= later.step && agree(earlier, later, asked.kind);
      const isFirmer = isExplanation ? best.rank < CONCLUDED : best.rank < NAMED && NAMED < each.rank;
      if (isFirmer || (isFiner && each.rank === MARKED)) best = each;
    }
    const words = typeof each === "string" ? each : each.words;
    if (best && (best.rank === MARKED || find(CORRECTION, words))) break;
    isExplanation ||= Boolean(best && find(EXPLANATION, words));
  }
  return best;
}

/** @type {(text: string, asked: Asked) => Statement | null} */
function finalStatement(text, asked) {
  const line = lastLine(text, asked.kind);
  const bare = bareAnswer(line, asked.kind);
  if (bare === null) return chosen(statements(abridged(text), asked), asked);
  return { mention: mention(splitAt(" ±", bare)[0]), by: "line", rank: MARKED, words: line, onward: bare };
}

/**
 * Return the final answer, the kind of statement that gave it, and the words that were read.
 * @type {(reply: string | null | undefined, kind: string, prompt?: string, instruction?: string) => (string | null)[]}
 */
export function findFinal(reply, kind, prompt = "", instruction = "") {
  const [text, asked] = [replyProper(reply ?? ""), askedOf(kind, prompt, instruction)];
  const [own, invented] = strip(text, SPACES + "\n", "").split(compiled(NEXT_TURN, "g"));
  let found = (invented === undefined ? null : finalStatement(`\n${own}`, asked)) ?? finalStatement(text, asked);
  if (!found) {
    const plain = strip(plainText(text, asked), " \n", " \n");
    const named = plain.length > MAX_SHORT_REPLY || find(REFUSAL, plain) ? null : namedIn(plain, asked);
    if (!named || !valueOf(named)) return [null, null, null];
    found = { mention: named, by: "sentence", rank: HINTED, words: plain, onward: plain };
  }
  // An estimate that is repeated without its bar keeps the last one that it had.
  const { mention, onward } = found;
  const pairs = findAll(EARLIER_BAR, kind === "estimate" && !onward.includes("±") ? plainText(text, asked) : "");
  const earlier = pairs.filter((each) => amountOf(each[1]) === mention.amount).map((each) => each[2]);
  const value = withBar(valueOf(mention), [onward, ...earlier.slice(-1)].join("\n"), kind);
  return [value, value && found.by, found.words.slice(-MAX_WORDS_SHOWN)];
}

/**
 * Return what a careful person would take as the final answer of a reply, if it has one.
 * @type {(reply: string | null | undefined, kind: string, prompt?: string, instruction?: string) => string | null}
 */
export function readFinal(reply, kind, prompt = "", instruction = "") {
  return findFinal(reply, kind, prompt, instruction)[0];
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
  if (typeof record.reply === "number" && Math.abs(record.reply) < 1e15) record.reply = String(record.reply);
  if (record.reply !== null && !isText(record.reply)) {
    throw new ScorerError(`${where}: "reply" must be text, a number or null`);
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
  if (["degrees", "instant"].includes(entry.answer) && !(isSize(entry.rung) && isSize(entry.tolerance))) return false;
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
 * Return the size of a number as the decimal that was written: 0.0001, not the float next to it.
 * @param {number} number
 */
function amountOfNumber(number) {
  const [mantissa, exponent] = Math.abs(number).toExponential().split("e");
  const length = Math.max(0, Number(exponent) + 1 + DECIMALS);
  return BigInt(`0${mantissa.replace(".", "").padEnd(length, "0").slice(0, length)}`);
}

/**
 * Round to nine decimals.
 * @param {bigint} amount
 */
function numberOf(amount) {
  return Number(`${rounded(amount) / GRAIN}e-9`);
}

// ---- Scoring ----

// An error bar earns its full points at this width, and each tenfold miss costs this many tenfold narrowings.
const [FINEST_BAR, MISS_COST] = [0.00001, 5];

/**
 * A damaged key is refused even where there is no reply.
 * @type {(value: string | null, question: Question, accepted: string[]) => bigint | null}
 */
function errorOf(value, { id, answer }, accepted) {
  const kind = answer === "instant" ? "instant" : "degrees";
  const key = accepted.length === 1 ? bareAnswer(lastLine(accepted[0], kind), kind) : null;
  if (key === null) throw new ScorerError(`key.json: ${renderValue(id)} must accept one answer, in its bare form`);
  return value ? difference(amountOfValue(value, kind), amountOfValue(key, kind), kind) : null;
}

/** @param {string | null} value */
function barOf(value) {
  const [, written] = splitAt(" ± ", value ?? "");
  const [bar, finest] = [amountOf(written), amountOfNumber(FINEST_BAR)];
  return !written ? null : bar < finest ? finest : bar > CIRCLE / 2n ? CIRCLE / 2n : bar;
}

/**
 * An estimate is right if its error bar holds the key.
 * @type {(value: string | null, question: Question, accepted: string[]) => boolean}
 */
function isRight(value, question, accepted) {
  if (!UNIT_BY_KIND.has(question.answer)) return value !== null && accepted.includes(value);
  const error = errorOf(value, question, accepted);
  const allowed = question.answer === "estimate" ? barOf(value) : amountOfNumber(question.tolerance ?? 0);
  return error !== null && allowed !== null && abs(error) <= allowed;
}

/**
 * This is the quantile loss on a logarithmic scale, so the bar that holds 80% of the time earns most.
 * @type {(error: number, bar: number) => number}
 */
function pointsFor(error, bar) {
  const digits = Math.log10(180 / bar) - MISS_COST * Math.log10(Math.max(Math.abs(error), bar) / bar);
  return Math.floor(Math.max(-1, digits / Math.log10(180 / FINEST_BAR)) * 1e6 + 0.5) / 1e6;
}

/**
 * Return the row of one question. A reply that was cut off has no final answer.
 * @type {(question: Question, instruction: string, accepted: string[], reply?: string | null, cutOff?: boolean) => Row}
 */
export function mark(question, instruction, accepted, reply, cutOff = false) {
  const { id, family, answer: kind, prompt } = question;
  const { value, reading } = readReply(reply, kind, prompt, instruction);
  const [finalValue, finalBy, finalWords] = findFinal(cutOff ? null : reply, kind, prompt, instruction);
  const [lenient, final] = [value, finalValue].map((each) => isRight(each, question, accepted));
  const strict = lenient && reading === "strict";
  const row = { id, family, value, reading, strict, lenient, finalValue, final, finalBy, finalWords };
  if (!UNIT_BY_KIND.has(kind)) return row;
  const amounts = [errorOf(finalValue, question, accepted), barOf(finalValue)];
  const [error, bar] = amounts.map((each) => (each === null ? null : numberOf(each)));
  return kind === "estimate" ? { ...row, error, bar, points: bar ? pointsFor(error ?? 0, bar) : 0 } : { ...row, error };
}

/**
 * Round to four decimals, with halves up.
 * @param {number} correct
 * @param {number} count
 */
export function fraction(correct, count) {
  return count ? Math.floor((correct * 20000 + count) / (2 * count)) / 10000 : 0;
}

/**
 * Count and score some rows, under each reading and by any points that they have.
 * @type {(rows: Row[]) => Tally}
 */
export function tally(rows) {
  const [strict, lenient, final] = /** @type {const} */ (["strict", "lenient", "final"]).map((rule) => {
    const correct = rows.filter((row) => row[rule]).length;
    return { correct, score: fraction(correct, rows.length) };
  });
  const millionths = rows.reduce((sum, row) => sum + Math.round((row.points ?? Number(row.final)) * 1e6), 0);
  const points = { total: millionths / 1e6, score: fraction(millionths, rows.length * 1e6) };
  const readings = { strict: 0, lenient: 0, unparsed: 0 };
  for (const row of rows) readings[row.reading] += 1;
  return { count: rows.length, strict, lenient, final, ...(rows.some((row) => "points" in row) && { points }), readings };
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

/** @type {(rows: Row[], field: "error" | "bar") => number | null} */
function medianSize(rows, field) {
  const sizes = rows.flatMap((row) => row[field] ?? []).map(Math.abs).sort((one, other) => one - other);
  if (sizes.length === 0) return null;
  const [low, high] = [sizes[Math.floor((sizes.length - 1) / 2)], sizes[Math.floor(sizes.length / 2)]];
  return numberOf((amountOfNumber(low) + amountOfNumber(high)) / 2n);
}

/** @type {(rows: Row[], questions: Map<string, any>) => Family} */
function tallyFamily(rows, questions) {
  const units = [...new Set(rows.flatMap((row) => UNIT_BY_KIND.get(questions.get(row.id).answer) ?? []))];
  if (units.length > 1) throw new ScorerError("items.json: a family mixes degrees and instants");
  const errors = units.length > 0 && { medianError: medianSize(rows, "error"), errorUnit: units[0] };
  return { ...tally(rows), ...errors, ...(rows.some((row) => "bar" in row) && { medianBar: medianSize(rows, "bar") }) };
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
  const measured = rows.filter((row) => "error" in row && !("bar" in row));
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
    scorer: 3,
    answered: ids.filter((id) => isText(textAndCutOff(replies.get(id)).text)).length,
    unknown: [...replies.keys()].filter((id) => !questions.has(id)),
    headline: rows.some((row) => "points" in row) ? "points" : [2, 3].includes(items.scorer ?? 1) ? "final" : "strict",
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
