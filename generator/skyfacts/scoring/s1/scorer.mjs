// Score replies to the skyfacts benchmark: node scorer.mjs replies.jsonl
//
// A reply file has one {"id": "si-001", "reply": "..."} a line. The questions and their answers are read
// from items.json and key.json in this file's folder. Needs Node 18 or later, and nothing else. A browser
// can import it too.
//
// scorer.py is this program in Python, and the two print the same bytes. That is why every character
// class is spelled out: the languages, and their Unicode versions, disagree on what a letter, a digit, a
// space and a line are. MIT licence.

/**
 * @typedef {{value: string | null, reading: "strict" | "lenient" | "unparsed"}} Reading
 * @typedef {{id: string, family: string, answer: string, prompt: string}} Question
 * @typedef {{name: string, version: string, instructions: Record<string, string>, items: Question[]}} Items
 * @typedef {{name: string, version: string, items: {id: string, accepted: string[]}[]}} Key
 * @typedef {{id: string, family: string} & Reading & {strict: boolean, lenient: boolean}} Row
 * @typedef {{correct: number, score: number}} Score
 * @typedef {{count: number, strict: Score, lenient: Score, readings: Record<Reading["reading"], number>}} Tally
 * @typedef {{benchmark: {name: string, version: string}, answered: number, unknown: string[]}
 *   & Tally & {families: Record<string, Tally>, rows: Row[]}} Result
 */

/** A fault in the input, with a message for the person who supplied it. */
export class ScorerError extends Error {
  name = "ScorerError";
}

// ---- Answers and characters ----

const SIGNS = [
  "Aries", "Taurus", "Gemini", "Cancer", "Leo", "Virgo",
  "Libra", "Scorpio", "Sagittarius", "Capricorn", "Aquarius", "Pisces",
];
const SIGN_BY_NAME = new Map(SIGNS.map((sign) => [lower(sign), sign]));
const SIGN_BY_SYMBOL = new Map(SIGNS.map((sign, index) => [String.fromCharCode(0x2648 + index), sign]));
const SIGN_BY_SPELLING = new Map([...SIGN_BY_NAME, ...SIGN_BY_SYMBOL]);
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

// The answers that each kind allows, by their lower-case spelling. Dates are checked, not listed.
/** @type {Map<string, Map<string, string>>} */
const ANSWERS_BY_KIND = new Map([
  ["sign", SIGN_BY_SPELLING],
  ["sign-or-depends", new Map([...SIGN_BY_SPELLING, ["depends", "DEPENDS"]])],
  ["yes-no-depends", new Map([["yes", "YES"], ["no", "NO"], ["depends", "DEPENDS"]])],
  ["date", new Map()],
]);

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
  return text.replace(/[A-Z]+/g, (capitals) => capitals.toLowerCase());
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

/** @param {string} text */
function isRealDate(text) {
  if (!/^[0-9]{4}-[0-9]{2}-[0-9]{2}$/.test(text)) return false;
  const [year, month, day] = text.split("-").map(Number);
  const leap = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const lengths = [31, leap ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
  return year >= 1 && month >= 1 && month <= 12 && day >= 1 && day <= lengths[month - 1];
}

// ---- Strict reading ----

/** @param {string} text */
function withoutReasoning(text) {
  const reply = afterLast(text, "</think>");
  return reply.includes("<think>") ? "" : reply;
}

/**
 * @param {string} text
 * @param {string} kind
 */
function readStrictly(text, kind) {
  const lastLine = afterLast(strip(text, "", SPACES + "\n"), "\n");
  const bare = strip(lastLine, SPACES + WRAPPERS, SPACES + WRAPPERS + ".!");
  if (kind === "date") return isRealDate(bare) ? bare : null;
  return ANSWERS_BY_KIND.get(kind)?.get(bare.replace(/^([♈-♓])(?:\ufe0e|\ufe0f)$/, "$1")) ?? null;
}

// ---- Lenient reading: plain text ----

const raw = String.raw;

// The patterns further down see only what these steps leave: one space or line end between words, no
// emphasis or quotes, one hyphen and one dash. That keeps them short, and their running time linear.
/** @type {[RegExp, string][]} */
const SIMPLIFICATIONS = [
  [new RegExp(`[${SPACES}${WRAPPERS}]+`, "g"), " "],
  [/ ?\n[ \n>]*/g, "\n"],
  [/[\u2010\u2011\u2212\ufe63\uff0d]/g, "-"],
  [/[\u2012\u2014\u2015]/g, "–"],
  // "é" stands for every other Latin, Greek or Cyrillic letter or accent. Scripts that put no spaces
  // between words are left out, so that an English answer in a Chinese sentence is still a whole word.
  [/[\u0300-\u052f\xc0-\xd6\xd8-\xf6\xf8-\u02af\u1e00-\u1fff\u212a\u212b\ufb00-\ufb06]/g, "é"],
];
const START = "(?<![a-zé0-9])";
const END = "(?![a-zé0-9])";
const GAP = raw`[ \n]`;
const SENTENCE_START = raw`(?:^|[.!?…\n])[ #>•–-]*`;

/** @param {string} text */
function simplify(text) {
  return SIMPLIFICATIONS.reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), text);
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
  const wanted = squeeze(simplify(lower(original)));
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
 * A whole prompt goes too, being its question and then its instruction.
 * @param {string} text
 * @param {string} prompt
 * @param {string} instruction
 */
function withoutPrompt(text, prompt, instruction) {
  const question = prompt.endsWith(instruction) ? prompt.slice(0, prompt.length - instruction.length) : prompt;
  return withoutCopies(withoutCopies(text, question), instruction);
}

// ---- Lenient reading: signs ----

const SIGN = new RegExp(`${START}(?:${[...SIGN_BY_NAME.keys()].join("|")})${END}|[♈-♓]`, "g");
const PRODUCT = `(?:pro|flash|ultra|nano|advanced|app|model)${END}`;
const VERSION = raw`[0-9]\.[0-9](?![0-9]| ?(?:[°º˚]|deg(?:rees?)?${END}))`;
const ASSISTANT = new RegExp(
  [
    `${START}(?:i am|i m|google s|google) gemini${END}`, // an apostrophe is a space by now
    `${START}gemini[ -](?:(?:[0-9][ -])?${PRODUCT}|${VERSION})`,
    `${START}gemini[ ,(–-]{1,3}(?:a (?:large )?(?:language )?model|an ai)${END}`,
    `${SENTENCE_START}as gemini ?, ?i${END}`,
  ].join("|"),
  "g",
);

/** @param {string} text */
function namedSigns(text) {
  const spellings = text.replace(ASSISTANT, " assistant ").match(SIGN) ?? [];
  return new Set(spellings.flatMap((spelling) => SIGN_BY_SPELLING.get(spelling) ?? []));
}

// ---- Lenient reading: YES, NO and DEPENDS ----

const CHOICE = `${START}(?:yes|no|(?:it )?depends)${END}`;
const COMMA = ` ?,${GAP}?`;
const OR = `(?: ?,)?${GAP}?(?:/|n?or)${GAP}?`;
const CHOICE_LIST = new RegExp(`${CHOICE}(?:${COMMA}${CHOICE}){0,2}(?:${OR}${CHOICE})+`, "g");

const YES_OR_NO = `${START}(?<![a-zé]-)(yes|no)${END}`;
const ASIDE = raw`(?:\([^()\n]*(?:\([^()\n]*\)[^()\n]*)?\)|\[[^\[\]\n]*\])`;
const CLAUSE_END = raw`(?:$|[\n.,;:!?…)\]}|–]|-(?![a-zé]))`;
const ON_ITS_OWN = new RegExp(`${YES_OR_NO}(?= ?(?:${ASIDE} ?)?${CLAUSE_END})`, "g");
const OPENS_BEFORE_BRACKET = new RegExp(raw`${SENTENCE_START}(yes|no) ?[(\[]`, "g");
const QUALIFIED = new RegExp(`${YES_OR_NO} (?:and|in|if|at|after|before)${END}`, "g");
const DEPENDS = new RegExp(`${START}depends${END}`);

/** @param {string} text */
function namedYesOrNo(text) {
  /** @param {RegExp} pattern */
  const find = (pattern) => Array.from(text.matchAll(pattern), (match) => match[1].toUpperCase());
  const words = [...find(ON_ITS_OWN), ...find(OPENS_BEFORE_BRACKET)];
  return new Set(words.length > 0 ? [...words, ...find(QUALIFIED)] : []);
}

/**
 * @param {string} text
 * @param {string} kind
 */
function namedWords(text, kind) {
  if (kind === "sign") return namedSigns(text);
  const unlisted = text.replace(CHOICE_LIST, "choices");
  const named = kind === "yes-no-depends" ? namedYesOrNo(unlisted) : namedSigns(unlisted);
  if (DEPENDS.test(unlisted)) named.add("DEPENDS");
  return named;
}

// ---- Lenient reading: dates ----

const MONTH =
  "(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?" +
  raw`|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)${END}\.?`;
const DAY = `([0-9]{1,2})(?:st|nd|rd|th)?${END}`;
const THE = `(?:the${GAP})?`;
const OF = `${GAP}(?:of${GAP})?`;
// The year of a written date is never the start of a numeric one.
const YEAR = `(?:${COMMA}|${OF})([0-9]{4})(?![0-9]|[-–/][0-9]{1,2}[-–/][0-9])`;
const DAY_FIRST = `(?<![0-9][:.])${DAY}${OF}${MONTH}${YEAR}`;
const MONTH_FIRST = `${MONTH}${GAP}${THE}${DAY}${YEAR}`;
const HYPHENATED = "([0-9]{4})[-–]([0-9]{2})[-–]([0-9]{2})(?![0-9])";
const SLASHED = "([0-9]{4})/([0-9]{1,2})/([0-9]{1,2})(?![0-9])";
// Each form, with the numbers of the groups that hold its year, month and day.
/** @type {[RegExp, number[]][]} */
const DATE_FORMS = [
  [new RegExp(START + HYPHENATED, "g"), [1, 2, 3]],
  [new RegExp(START + SLASHED, "g"), [1, 2, 3]],
  [new RegExp(START + DAY_FIRST, "g"), [3, 2, 1]],
  [new RegExp(START + MONTH_FIRST, "g"), [3, 1, 2]],
];

// A second day may borrow its month and year from the date that it is linked to.
const LINK = `(?: ?[-–/&] ?|(?: ?,)?${GAP}(?:or|and|to|through)${GAP})${THE}`;
const WRITTEN = `(?:${DAY_FIRST}|${MONTH_FIRST})`;
const NOT_AFTER_OTHER_NUMBER = "(?<![0-9][:./–-])(?<!utc[+–-])(?<!gmt[+–-])";
const NOT_BEFORE_UNIT =
  "(?![:.][0-9]|/[0-9]{1,2}/[0-9]{4}| ?[°%]" +
  raw`| (?:[ap]\.?m|utc?|gmt|h|hours?|minutes?|days?|degrees?)${END})`;
const TWO_DAYS = new RegExp(
  [
    `${START}${NOT_AFTER_OTHER_NUMBER}${DAY}(?:${OF}${MONTH})?(?:${LINK}${DAY})?${LINK}${WRITTEN}`,
    `${START}${MONTH}${GAP}${THE}${DAY}(?:${COMMA}${DAY})?(?:${LINK}${DAY}){1,2}${YEAR}`,
    `${START}(?:${HYPHENATED}|${SLASHED}|${WRITTEN})${LINK}` +
      `(?!${WRITTEN})(?:${MONTH}${GAP})?${DAY}${NOT_BEFORE_UNIT}`,
  ].join("|"),
);

/**
 * @param {string} year
 * @param {string} month
 * @param {string} day
 */
function isoDate(year, month, day) {
  const index = MONTHS.indexOf(month.slice(0, 3));
  const number = index < 0 ? month : String(index + 1);
  return `${year}-${number.padStart(2, "0")}-${day.padStart(2, "0")}`;
}

/** @param {string} text */
function onlyDate(text) {
  const dates = DATE_FORMS.flatMap(([form, [year, month, day]]) =>
    Array.from(text.matchAll(form), (match) => isoDate(match[year], match[month], match[day])),
  );
  const date = only(new Set(dates));
  return date && isRealDate(date) && !TWO_DAYS.test(text) ? date : null;
}

// ---- Reading a reply ----

/** @param {Set<string>} answers */
function only(answers) {
  return answers.size === 1 ? [...answers][0] : null;
}

/**
 * @param {string} text
 * @param {string} kind
 * @param {string} prompt
 * @param {string} instruction
 */
function readLeniently(text, kind, prompt, instruction) {
  const cut = withoutPrompt(simplify(text), prompt, instruction);
  const plain = simplify(cut); // a cut may leave gaps side by side
  return kind === "date" ? onlyDate(plain) : only(namedWords(plain, kind));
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
  if (!ANSWERS_BY_KIND.has(kind)) throw new ScorerError(`unknown answer kind ${renderValue(kind)}`);
  if (reply === null || reply === undefined) return { value: null, reading: "unparsed" };
  const text = withoutReasoning(lower(reply).replaceAll("\r", "\n"));
  const exact = readStrictly(text, kind);
  if (exact !== null) return { value: exact, reading: "strict" };
  const value = readLeniently(text, kind, prompt, instruction);
  return { value, reading: value === null ? "unparsed" : "lenient" };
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
 * @returns {[string, string | null]}
 */
function parseRecord(line, where) {
  const record = parseJson(line, where);
  if (!isObject(record)) throw new ScorerError(`${where}: expected an object with "id" and "reply"`);
  if (!isText(record.id)) throw new ScorerError(`${where}: "id" must be text`);
  if (!("reply" in record)) throw new ScorerError(`${where}: "reply" is missing; write null for no reply`);
  if (record.reply !== null && !isText(record.reply)) {
    throw new ScorerError(`${where}: "reply" must be text or null`);
  }
  return [record.id, record.reply];
}

/**
 * The replies of a reply file by id, in the file's order. The name is for error messages.
 * @param {string} text
 * @param {string} name
 * @returns {Map<string, string | null>}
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

/** @param {Record<string, any>} entry */
function isQuestion(entry) {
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

// ---- Scoring ----

/**
 * @param {Question} question
 * @param {string} instruction
 * @param {string[]} accepted
 * @param {string | null | undefined} reply
 * @returns {Row}
 */
function mark(question, instruction, accepted, reply) {
  const { value, reading } = readReply(reply, question.answer, question.prompt, instruction);
  const right = value !== null && accepted.includes(value);
  const { id, family } = question;
  return { id, family, value, reading, strict: right && reading === "strict", lenient: right };
}

/**
 * To four decimals, halves up.
 * @param {number} correct
 * @param {number} count
 */
function fraction(correct, count) {
  return count ? Math.floor((correct * 20000 + count) / (2 * count)) / 10000 : 0;
}

/**
 * @param {Row[]} rows
 * @returns {Tally}
 */
function tally(rows) {
  /** @param {"strict" | "lenient"} rule */
  const result = (rule) => {
    const correct = rows.filter((row) => row[rule]).length;
    return { correct, score: fraction(correct, rows.length) };
  };
  const readings = { strict: 0, lenient: 0, unparsed: 0 };
  for (const row of rows) readings[row.reading] += 1;
  return { count: rows.length, strict: result("strict"), lenient: result("lenient"), readings };
}

/**
 * @param {Row[]} rows
 * @returns {Record<string, Tally>}
 */
function tallyFamilies(rows) {
  const families = new Map();
  for (const row of rows) {
    if (!families.has(row.family)) families.set(row.family, []);
    families.get(row.family).push(row);
  }
  return Object.fromEntries(Array.from(families, ([family, members]) => [family, tally(members)]));
}

/**
 * Score replies, by id, against the contents of items.json and key.json.
 * @param {Items} items
 * @param {Key} key
 * @param {ReadonlyMap<string, string | null>} replies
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
  const rows = Array.from(questions, ([id, question]) =>
    mark(question, instructionFor(items, question.answer), answers.get(id).accepted, replies.get(id)),
  );
  return {
    benchmark,
    answered: ids.filter((id) => isText(replies.get(id))).length,
    unknown: [...replies.keys()].filter((id) => !questions.has(id)),
    ...tally(rows),
    families: tallyFamilies(rows),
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

Scores a file with one {"id": "si-001", "reply": "..."} a line against the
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
