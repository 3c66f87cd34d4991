// Score replies to the skyfacts benchmark: node scorer.mjs replies.jsonl
//
// This is scorer 4. A reply file has one {"id": "lo-001", "reply": "..."} a line. The questions and their
// answers are read from items.json and key.json in this file's folder.
// It needs Node 18 or later, and nothing else. A browser can import it too.
//
// scorer.py and scorer.mjs print the same bytes. That is why every class of characters is spelled out: the
// languages, and their Unicode versions, disagree on what a letter, a digit, a space and a line are.
//
// This file is joined from the modules in skyfacts/scorer/, each after those that it uses. To follow a reply
// through it, start at the module "marking", near the end. MIT licence.

// ==================== errors ========================================================================
/* The one error that the scorer raises. */

/** A fault in the input, with a message for the person who supplied it. */
class ScorerError extends Error {
  name = "ScorerError";
}

// ==================== matching ======================================================================
/*
 * Regular expressions that carry their own examples, and that behave alike in both ports.
 *
 * They are compiled only when they are first used, since most files need only a few of them.
 */

/** @typedef {RegExpExecArray & {groups: Record<string, string>}} Match A group that took no part is undefined. */

// In a template that is tagged with this, a backslash is only a backslash.
const raw = String.raw;
// The end of the text.
const TEXT_END = "$";
// Within a class, either half of a character that JavaScript holds as two.
const BEYOND_16_BITS = raw`\ud800-\udfff`;
// In a pattern, this stands for the opening of a value of whatever kind was asked for. See `Pattern.forValue`.
const VALUE = "§";

/**
 * Return the place just after a match.
 * @type {(match: Match) => number}
 */
function endOf(match) {
  return match.index + match[0].length;
}

/**
 * Something to search for. Put in another pattern's source, it stands for its own.
 *
 * Each text in `takes` has its first match between « and », or is matched whole. No text in `leaves` has a match.
 */
class Pattern {
  /** @type {RegExp | undefined} */
  #expression;
  /** @type {Map<string, Pattern>} */
  #byOpening = new Map();

  /**
   * @param {string} source
   * @param {{takes: string[], leaves: string[]}} examples
   */
  constructor(source, { takes, leaves }) {
    this.source = source;
    this.takes = takes;
    this.leaves = leaves;
  }

  toString() {
    return this.source;
  }

  #compiled() {
    this.#expression ??= new RegExp(this.source, "g");
    return this.#expression;
  }

  /**
   * Return this pattern with the opening of one sort of value in the place of `VALUE`.
   * @type {(opening: string) => Pattern}
   */
  forValue(opening) {
    let fitted = this.#byOpening.get(opening);
    if (!fitted) {
      fitted = new Pattern(this.source.split(VALUE).join(opening), { takes: [], leaves: [] });
      this.#byOpening.set(opening, fitted);
    }
    return fitted;
  }

  /**
   * Return the first match, at or after a place.
   * @param {string} text
   */
  find(text, place = 0) {
    const expression = this.#compiled();
    expression.lastIndex = place;
    return /** @type {Match | null} */ (expression.exec(text));
  }

  /**
   * Return the matches, or only the first few. After an empty one, go on from the next character.
   * @param {string} text
   */
  findAll(text, most = Infinity) {
    const matches = [];
    let match = this.find(text);
    while (match && matches.length < most) {
      matches.push(match);
      match = this.find(text, Math.max(endOf(match), match.index + 1));
    }
    return matches;
  }

  /**
   * Return the text of the first match, or an empty text.
   * @type {(text: string) => string}
   */
  firstText(text) {
    return this.find(text)?.[0] ?? "";
  }

  /**
   * Return the text of each match, or of one of its groups.
   * @type {(text: string, group?: string) => string[]}
   */
  allTexts(text, group) {
    return this.findAll(text).map((match) => (group ? match.groups[group] : match[0]));
  }

  /**
   * Return the pieces between the matches. The pattern must have no group.
   * @type {(text: string) => string[]}
   */
  split(text) {
    return text.split(this.#compiled());
  }

  /**
   * Replace each match with what a function makes of it.
   * @type {(text: string, replacementFor: (match: Match) => string) => string}
   */
  replace(text, replacementFor) {
    let result = "";
    let resume = 0;
    for (const match of this.findAll(text)) {
      result += text.slice(resume, match.index) + replacementFor(match);
      resume = endOf(match);
    }
    return result + text.slice(resume);
  }
}

/**
 * A pattern, and what replaces each of its matches.
 *
 * `takes` has some texts, each with what it becomes. The texts in `leaves` stay as they are.
 */
class Rewrite {
  /** @type {RegExp | undefined} */
  #expression;

  /**
   * @param {string} source
   * @param {string} replacement
   * @param {{takes: Record<string, string>, leaves: string[]}} examples
   */
  constructor(source, replacement, { takes, leaves }) {
    this.source = source;
    this.replacement = replacement;
    this.takes = takes;
    this.leaves = leaves;
  }

  /** @type {(text: string) => string} */
  apply(text) {
    this.#expression ??= new RegExp(this.source, "g");
    return text.replace(this.#expression, this.replacement);
  }
}

/**
 * Apply each step to what the one before it left.
 * @type {(steps: Rewrite[], text: string) => string}
 */
function rewrite(steps, text) {
  for (const step of steps) text = step.apply(text);
  return text;
}

// ==================== patterns/files ================================================================
/* The patterns for reading and printing JSON. */

// These drop the strings from a text of JSON, so that its brackets can be counted.
const JSON_STRINGS = [
  // An escaped quotation mark does not end a string, and an escaped backslash escapes nothing.
  new Rewrite(raw`\\["\\]`, "", { takes: { "\"a\\\"b\"": "\"ab\"" }, leaves: [raw`"a\nb"`] }),
  // What is left of each string goes.
  new Rewrite("\"[^\"]*\"", "", { takes: { "[\"[\", 1]": "[, 1]" }, leaves: ["[1]"] }),
];

// A bracket that opens or closes a list or an object.
const JSON_BRACKET = new Pattern(raw`[\[\]{}]`, { takes: ["«[»1"], leaves: ["(1)"] });

// A character in the name of a file that could send a command to a terminal.
const CONTROL_CHARACTER = new Rewrite(raw`[\x00-\x1f\x7f-\x9f]`, "?", { takes: { "a\u001bb": "a?b" }, leaves: ["café"] });

// ==================== patterns/words ================================================================
/*
 * The parts that mark the edges of words and lines.
 *
 * Every pattern sees text in lower case. Most see it after cleaning, when "é" stands for any letter outside a to z.
 * Where speed matters, "(?:x|)" stands for "(?:x)?", which takes Python several times as long.
 */

// The characters that are spaces. Only CR and LF end a line, so U+0085, U+2028 and U+2029 are among them.
const SPACES =
  " \t\u000b\f\u0085\u00a0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
  + "\u2028\u2029\u202f\u205f\u3000\ufeff";
// The quotation marks and marks of emphasis that may be wrapped round an answer.
const WRAPPERS = "\"'“”‘’`*_";

// No letter or digit comes before this place.
const START = "(?<![a-zé0-9])";
// No letter or digit comes after this place.
const END = "(?![a-zé0-9])";
// No letter comes after this place, though a digit may, as in "27m24s".
const WORD_END = "(?![a-zé])";
// What stands between two words of a cleaned text.
const GAP = raw`[ \n]`;
// A comma, with any gaps beside it.
const COMMA = ` ?,${GAP}?`;
// The end of a line, or of the last line.
const LINE_END = raw`(?:\n|${TEXT_END})`;
// The start of a sentence, with any bullet or mark of a heading.
const SENTENCE_START = raw`(?:^|[.!?…\n])[ #>•–-]*`;

// A word or sign which says that a value is rough, or that it is not.
const ABOUT = raw`(?:(?:about|around|approximately|approx\.?|roughly|nearly|near|circa|ca?\.|exactly) |[≈~] ?)`;
// A word of doubt.
const MAYBE = "(?:maybe|perhaps|possibly)";
// The words that bring in a second guess.
const HEDGE = `(?:or(?: (?:${MAYBE}|even|else|rather))?|${MAYBE})`;

// ==================== printing ======================================================================
/* Writing JSON, in the same bytes in both ports. */

// The ports spell numbers alike only below this size, so no larger one is taken from a file.
const LARGEST_NUMBER = 1e15;

/** @type {(character: string) => string} */
function asEscape(character) {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/**
 * Spell JSON in printable ASCII, so that no id can send a command to a terminal.
 * @type {(value: unknown) => string}
 */
function jsonText(value) {
  return JSON.stringify(value ?? null, null, 2).replace(/[\x7f-\uffff]/g, asEscape);
}

/**
 * Return the text that the command prints for a result, with its final line end.
 * @type {(result: Result) => string}
 */
function render(result) {
  return jsonText(result) + "\n";
}

// ==================== strings =======================================================================
/* What Python's strings can do and JavaScript's cannot. Only this port needs the module. */

/**
 * Strip some characters from the start of a text.
 * @type {(text: string, characters: string) => string}
 */
function stripStart(text, characters) {
  let start = 0;
  while (start < text.length && characters.includes(text[start])) start += 1;
  return text.slice(start);
}

/**
 * Strip some characters from the end of a text. It is a loop, since a pattern would take quadratic time.
 * @type {(text: string, characters: string) => string}
 */
function stripEnd(text, characters) {
  let end = text.length;
  while (end > 0 && characters.includes(text[end - 1])) end -= 1;
  return text.slice(0, end);
}

/**
 * Strip some characters from both ends of a text.
 * @type {(text: string, characters: string) => string}
 */
function strip(text, characters) {
  return stripEnd(stripStart(text, characters), characters);
}

/**
 * Return what follows the last separator, or the whole text if it has none.
 * @type {(text: string, separator: string) => string}
 */
function afterLast(text, separator) {
  const found = text.lastIndexOf(separator);
  return found < 0 ? text : text.slice(found + separator.length);
}

/**
 * Return what comes before the first separator and what follows it. With no separator, nothing follows.
 * @type {(text: string, separator: string) => [string, string]}
 */
function splitAtFirst(text, separator) {
  const found = text.indexOf(separator);
  return found < 0 ? [text, ""] : [text.slice(0, found), text.slice(found + separator.length)];
}

// ==================== files =========================================================================
/* Turning the bytes of a file into text, JSON and replies. */

/**
 * A text, null for no reply, or a record that can say that the reply was cut off.
 * @typedef {string | null | {reply: string | null, cut_off?: boolean}} Reply
 */

// Python's parser gives up at a depth that varies, and JavaScript's never does.
const MAX_JSON_DEPTH = 200;

/** @type {(data: Uint8Array) => string} */
function encodingOf(data) {
  if (data[0] === 0xff && data[1] === 0xfe) return "utf-16le";
  if (data[0] === 0xfe && data[1] === 0xff) return "utf-16be";
  return "utf-8";
}

/**
 * Return the text of a file, which is UTF-8, or UTF-16 with a byte-order mark.
 * @type {(data: Uint8Array, name: string) => string}
 */
function decode(data, name) {
  const encoding = encodingOf(data);
  try {
    return stripStart(new TextDecoder(encoding, { fatal: true }).decode(data), "\ufeff");
  } catch {
    throw new ScorerError(`${name}: not valid ${encoding.toUpperCase()} text`);
  }
}

/**
 * Say whether a text of JSON is nested more deeply than is allowed, without parsing it.
 * @type {(text: string) => boolean}
 */
function isTooDeep(text) {
  let depth = 0;
  for (const bracket of JSON_BRACKET.allTexts(rewrite(JSON_STRINGS, text))) {
    depth += "[{".includes(bracket) ? 1 : -1;
    if (depth > MAX_JSON_DEPTH) return true;
  }
  return false;
}

/** @type {(text: string, where: string) => any} */
function parseJson(text, where) {
  if (isTooDeep(text)) throw new ScorerError(`${where}: JSON nested more than ${MAX_JSON_DEPTH} deep`);
  try {
    return JSON.parse(text);
  } catch {
    throw new ScorerError(`${where}: not valid JSON`);
  }
}

/**
 * Say whether a value is what JSON calls an object.
 * @param {unknown} value
 * @returns {value is Record<string, any>}
 */
function isObject(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/** @type {(record: Record<string, any>, where: string) => string | null} */
function replyText(record, where) {
  if (!("reply" in record)) throw new ScorerError(`${where}: "reply" is missing; write null for no reply`);
  const { reply } = record;
  if (reply === null || typeof reply === "string") return reply;
  if (typeof reply === "number" && Math.abs(reply) < LARGEST_NUMBER) return String(reply);
  throw new ScorerError(`${where}: "reply" must be text, a number or null`);
}

/**
 * Return the id and the reply of one line. A reply that was cut off is a record that says so.
 * @type {(line: string, where: string) => {id: string, reply: Reply}}
 */
function parseRecord(line, where) {
  const record = parseJson(line, where);
  if (!isObject(record)) throw new ScorerError(`${where}: expected an object with "id" and "reply"`);
  if (typeof record.id !== "string") throw new ScorerError(`${where}: "id" must be text`);
  const text = replyText(record, where);
  const cutOff = record.cut_off ?? false;
  if (typeof cutOff !== "boolean") throw new ScorerError(`${where}: "cut_off" must be true or false`);
  const reply = cutOff ? { reply: text, cut_off: true } : text;
  return { id: record.id, reply };
}

/**
 * Return a file's replies by id, in the file's order. The name is for error messages.
 * @type {(text: string, name: string) => Map<string, Reply>}
 */
function parseReplies(text, name) {
  const replies = new Map();
  const lineNumbers = new Map();
  for (const [index, padded] of text.split("\n").entries()) {
    const line = strip(padded, SPACES + "\r");
    if (!line) continue;
    const where = `${name}:${index + 1}`;
    const { id, reply } = parseRecord(line, where);
    if (replies.has(id)) {
      const first = lineNumbers.get(id);
      throw new ScorerError(`${where}: a second reply to ${jsonText(id)}; the first is on line ${first}`);
    }
    replies.set(id, reply);
    lineNumbers.set(id, index + 1);
  }
  return replies;
}

// ==================== patterns/cleaning =============================================================
/* The steps that make a text plain. The steps of each list are taken in order. */

// A space of any sort, a quotation mark or a mark of emphasis.
const BLANK = `[${SPACES}${WRAPPERS}]`;

// These leave one space or line end between words. That keeps later patterns short, and their time linear.
const SPACING = [
  // A run of blanks is one space. A lone plain space is passed over, which saves time.
  new Rewrite(`${BLANK}(?:${BLANK}+|(?<! ))`, " ", { takes: { "is **leo**": "is leo " }, leaves: ["is leo"] }),
  // Empty lines, indents and the marks of a block quotation go.
  new Rewrite(raw` ?\n[ \n>]*`, "\n", { takes: { "sign \n\n> leo": "sign\nleo" }, leaves: ["sign\nleo"] }),
];

// These leave one hyphen, one dash and one letter outside a to z.
const CHARACTERS = [
  // Typographic hyphens and minus signs are the plain hyphen.
  new Rewrite(raw`[\u2010\u2011\u2212\ufe63\uff0d]`, "-", { takes: { "−5": "-5" }, leaves: ["4–5"] }),
  // Every dash is the en dash.
  new Rewrite(raw`[\u2012\u2014\u2015]`, "–", { takes: { "no—never": "no–never" }, leaves: ["no-one"] }),
  // "é" stands for every other Latin, Greek or Cyrillic letter or accent. Scripts that put no spaces
  // between words are left out, so that an English answer in a Chinese sentence is still a whole word.
  new Rewrite(
    raw`[\xc0-\xd6\xd8-\xf6\xf8-\u02af\u0300-\u052f\u1e00-\u1fff\u212a\u212b\ufb00-\ufb06]`,
    "é",
    {
      takes: { "león": "leén" },
      leaves: ["是leo"],
    },
  ),
];

// These drop the symbols that say nothing, and give the others one spelling.
const SYMBOLS = [
  // Ticks and emoji are spaces. With them gone, the two ports count the same characters in a text.
  new Rewrite(`[✅✔✓☑⭐➡✨${BEYOND_16_BITS}]+`, " ", { takes: { "✅leo🦁": " leo " }, leaves: ["♌"] }),
  // Characters with no width go.
  new Rewrite(raw`[\xad\u200b-\u200f\u2060\ufe0e\ufe0f]+`, "", { takes: { "le\u200bo": "leo" }, leaves: ["le o"] }),
  // Look-alikes of the degree mark, and the Chinese word, are that mark.
  new Rewrite("[º˚∘度]", "°", { takes: { "12º": "12°" }, leaves: ["12o"] }),
  // Lambda means the longitude, and would be lost among the other Greek letters.
  new Rewrite("λ", "ℓ", { takes: { "λ = 12": "ℓ = 12" }, leaves: ["β = 12"] }),
  // An em dash parts clauses, so it gets spaces, which the dash of a range lacks.
  new Rewrite("—", " – ", { takes: { "12—roughly": "12 – roughly" }, leaves: ["12–13"] }),
  // A full-width colon is a colon.
  new Rewrite("：", ":", { takes: { "answer：leo": "answer:leo" }, leaves: ["answer; leo"] }),
  // A full-width comma is a comma.
  new Rewrite("，", ",", { takes: { "no，never": "no,never" }, leaves: ["no; never"] }),
  // A full-width opening bracket holds its own space.
  new Rewrite("（", " (", { takes: { "leo（": "leo (" }, leaves: ["leo("] }),
  // A full-width closing bracket is a bracket.
  new Rewrite("）", ")", { takes: { "leo）": "leo)" }, leaves: ["leo]"] }),
  // An ideographic full stop holds its own space.
  new Rewrite("。", ". ", { takes: { "leo。": "leo. " }, leaves: ["1.5"] }),
];

// The end of the name of a LaTeX command.
const NAME_END = "(?![a-z])";

// These turn each LaTeX command into what it prints, or drop it.
const LATEX_COMMANDS = [
  // Inside JSON, a command has two backslashes.
  new Rewrite(raw`\\(?=\\[a-z])`, "", { takes: { "\\\\pm": raw`\pm` }, leaves: [raw`1 \\ 2`] }),
  // Inside JSON, plus or minus may be an escape.
  new Rewrite(raw`\\u00b1`, "±", { takes: { "5 \\u00b1 1": "5 ± 1" }, leaves: [raw`\u00b0`] }),
  // The degree mark.
  new Rewrite(
    raw`\\u00b0|\\(?:circ|(?:text)?degree|deg)${NAME_END}`,
    "°",
    {
      takes: { "5^\\circ": "5^°" },
      leaves: [raw`\circle`],
    },
  ),
  // A colour goes, with its name.
  new Rewrite(raw`\\(?:text)?color\{[a-z]{1,20}\}`, "", { takes: { "\\color{red}leo": "leo" }, leaves: [raw`\text{leo}`] }),
  // Plus or minus.
  new Rewrite(raw`\\pm${NAME_END}`, "±", { takes: { "5 \\pm 1": "5 ± 1" }, leaves: [raw`\pmod`] }),
  // Nearly equal.
  new Rewrite(raw`\\(?:approx|simeq|cong)${NAME_END}`, "≈", { takes: { "\\approx 5": "≈ 5" }, leaves: [raw`\sim 5`] }),
  // Roughly.
  new Rewrite(raw`\\sim${NAME_END}`, "~", { takes: { "\\sim 5": "~ 5" }, leaves: [raw`\simeq 5`] }),
  // A product.
  new Rewrite(raw`\\(?:times|cdot)${NAME_END}`, "×", { takes: { "2 \\cdot 3": "2 × 3" }, leaves: [raw`\cdots`] }),
  // The mark of minutes.
  new Rewrite(raw`\\prime${NAME_END}`, "′", { takes: { "27^\\prime": "27^′" }, leaves: ["prime"] }),
  // A root or pi leaves a sign which shows that the number before it is not the whole value.
  new Rewrite(raw`\\(?:sqrt|pi)${NAME_END}`, "√", { takes: { "62\\sqrt{2}": "62√{2}" }, leaves: [raw`\pisces`] }),
  // The colon of a time.
  new Rewrite(raw`\\colon${NAME_END} ?`, ":", { takes: { "14\\colon 21": "14:21" }, leaves: [raw`\coloneq`] }),
  // The longitude's letter.
  new Rewrite(raw`\\lambda${NAME_END}`, "ℓ", { takes: { "\\lambda = 5": "ℓ = 5" }, leaves: [raw`\beta = 5`] }),
  // The arrow of a range.
  new Rewrite(raw`\\to${NAME_END}`, " to ", { takes: { "4\\to5": "4 to 5" }, leaves: [raw`\top`] }),
  // The arrow of a consequence.
  new Rewrite(
    raw`\\(?:(?:long)?rightarrow|implies)${NAME_END}`,
    "→",
    {
      takes: { "\\implies": "→" },
      leaves: [raw`\right)`],
    },
  ),
  // A font or a negative space may stand inside a number. It becomes a brace, which `GROUPING` drops.
  new Rewrite(
    raw`\\(?:(?:(?:text|math)[a-z]{0,6}|boldsymbol|bm|mbox|bf|rm)${NAME_END}|!)`,
    "{",
    {
      takes: { "\\mathbf{12}": "{{12}" },
      leaves: [raw`\boxed{12}`],
    },
  ),
  // Any other command, and any backslash that is left, is a space.
  new Rewrite(
    raw`\\(?:(?:begin|end|hspace)\{[a-z0-9.*]{1,20}\}|[a-z]+|[,;:()\[\]\\]|)`,
    " ",
    {
      takes: { "\\begin{align}5\\quad": " 5 ", "\\(5\\)": " 5 " },
      leaves: ["(5)"],
    },
  ),
];

// These undo LaTeX's braces, dollar signs, spacing and carets.
const GROUPING = [
  // The two halves of a fraction must not run together.
  new Rewrite(raw`\}(?<=[0-9]\})\{(?=[0-9])`, "/", { takes: { "{1}{2}": "{1/2}" }, leaves: ["{a}{2}"] }),
  // Braces between letters part words.
  new Rewrite("[{}$](?<=[a-z][{}$])[{}$]*(?=[a-z])", " ", { takes: { "in{leo": "in leo" }, leaves: ["12{.}5"] }),
  // Other braces may stand inside a number or a date.
  new Rewrite("[{}$]+", "", { takes: { "$12{.}5$": "12.5" }, leaves: ["(12.5)"] }),
  // LaTeX ignores the spaces round a date's first hyphen.
  new Rewrite(
    " - (?<=[0-9]{4} - )(?=[0-9]{2} - [0-9]{2})",
    "-",
    {
      takes: { "1987 - 05 - 03": "1987-05 - 03" },
      leaves: ["1987 - 05"],
    },
  ),
  // It ignores those round the second too.
  new Rewrite(
    " - (?<=[0-9]{4}-[0-9]{2} - )(?=[0-9]{2})",
    "-",
    {
      takes: { "1987-05 - 03": "1987-05-03" },
      leaves: ["05 - 03"],
    },
  ),
  // It sets two hyphens between digits as one dash.
  new Rewrite("--(?<=[0-9]--)(?=[0-9])", "-", { takes: { "05--03": "05-03" }, leaves: ["leo--03"] }),
  // A raised letter o is a degree mark.
  new Rewrite(raw`\^o(?![a-z])`, "°", { takes: { "12^o": "12°" }, leaves: ["12^or"] }),
  // A caret stays only before a power.
  new Rewrite(raw`\^(?!\(?[0-9-])`, "", { takes: { "12^°": "12°" }, leaves: ["10^-3"] }),
];

// A number, a date or a time in bold, at the very start of a reply.
const BOLD_OPENING_FIGURE = raw`^(?<figure>[ \n]*\*\*[0-9][0-9 .:°±tzuc-]{1,40}[0-9°zc]\*\*)`;

// These undo HTML, Markdown and JSON, and the ASCII spellings of symbols.
const MARKUP = [
  // A tag that makes a block ends a line.
  new Rewrite("<(?:/?(?:final_)?answer|br ?/?|/?p|/?li)>", "\n", { takes: { "<p>leo": "\nleo" }, leaves: ["<b>leo"] }),
  // A tag of emphasis is a space.
  new Rewrite(
    raw`<(?:/?(?:b|i|u|em|strong|code|mark)|\|(?:begin|end)_of_box\|)>`,
    " ",
    {
      takes: { "<b>leo</b>": " leo " },
      leaves: ["<leo>"],
    },
  ),
  // HTML's unbreakable space.
  new Rewrite("&nbsp;", " ", { takes: { "7&nbsp;may": "7 may" }, leaves: ["7 & 8"] }),
  // HTML's degree mark.
  new Rewrite("&deg;", "°", { takes: { "12&deg;": "12°" }, leaves: ["12 deg;"] }),
  // Plus or minus, in ASCII or in HTML.
  new Rewrite(raw`\+(?:/?[-−]|/–)|&plusmn;`, "±", { takes: { "+/-1": "±1", "&plusmn;1": "±1" }, leaves: ["+2/-1"] }),
  // An arrow.
  new Rewrite("[-=]>|⇒", "→", { takes: { "=> leo": "→ leo" }, leaves: [">= 5"] }),
  // A field of JSON is a label, on a line of its own.
  new Rewrite("\"(?=[a-z_ ]{1,30}\" ?:)", "\n", { takes: { "\"sign\": 5": "\nsign\": 5" }, leaves: ["\"leo\", i said"] }),
  // "Answer" in bold at the start of a line is a label, even with no colon.
  new Rewrite(
    raw`\n\*\*answer\*\* (?![(:]|is )`,
    "\nanswer: ",
    {
      takes: { "\n**answer** leo": "\nanswer: leo" },
      leaves: ["\n**answer** is leo"],
    },
  ),
  // A reply that opens with a figure in bold has given its answer, and only explains it after the dash.
  new Rewrite(
    raw`${BOLD_OPENING_FIGURE} +[–-] +(?![ *]|or |${MAYBE})[^\n]*`,
    "$<figure>",
    {
      takes: { "**270.59** – the meridian is at 202.6°": "**270.59**" },
      leaves: ["**270.59** – or 271"],
    },
  ),
];

// A quotation mark that opens a quotation follows a gap or opening punctuation.
const QUOTATION_START = raw`(?<![^ \t\n(\[{:=,*_>\x60])`;
// A quotation in double marks that ends in a digit. It may have several lines.
const DOUBLE_QUOTED = raw`["“](?![ \n])(?<double>[^"“”]*[0-9])["”]`;
// A quotation in single marks that ends in a digit. It may hold apostrophes.
const SINGLE_QUOTED = raw`['‘](?![ \n])(?<single>[^'‘’\n]*(?:(?<=[a-z])['’](?=[a-z])[^'‘’\n]*){0,9}[0-9])['’]`;
// The character that was just taken follows a digit. Looking behind only afterwards keeps a search quick.
const FOLLOWS_DIGIT = "(?<=[0-9].)";

// Any mark that the steps below look at. Most texts have none, and are spared those steps.
const QUOTATION_MARK = new Pattern("[\"“”'‘’′]", { takes: ["27«'»", "«“»leo”"], leaves: ["12.5°"] });

// Quotation marks are about to become spaces, so those that stand for minutes and seconds become primes first.
const PRIMES = [
  // A mark that closes a quotation is no prime.
  new Rewrite(
    `${QUOTATION_START}(?:${DOUBLE_QUOTED}|${SINGLE_QUOTED})(?!["”'’0-9])`,
    " $<double>$<single> ",
    {
      takes: { "\"12.5\"": " 12.5 ", "'12.5'": " 12.5 " },
      leaves: ["3°27'24\""],
    },
  ),
  // After a digit, a double mark or two single ones are seconds.
  new Rewrite(
    `['’′"”]${FOLLOWS_DIGIT}(?:(?<=["”])|['’′])`,
    "″",
    {
      takes: { "24\"": "24″", "24''": "24″" },
      leaves: ["27'", "leo\""],
    },
  ),
  // After a digit, a single mark is minutes.
  new Rewrite(`['’]${FOLLOWS_DIGIT}`, "′", { takes: { "27'": "27′" }, leaves: ["it's"] }),
];

// What was just taken is not a minus sign, which is a dash with a digit after it.
const NOT_A_MINUS_SIGN = "(?<![–-](?=[0-9]))";

// The marks of headings, bullets and rules go from the start of a line.
const LINE_START_MARKS = new Rewrite(
  raw`\n[\n #>•·|=→–-]+${NOT_A_MINUS_SIGN}`,
  "\n",
  {
    takes: { "\n## leo": "\nleo", "\n- -5": "\n-5" },
    leaves: ["\n-5"],
  },
);

// Where something has been cut out, the spaces on its two sides become one.
const DOUBLE_SPACES = new Rewrite("  +", " ", { takes: { "in  leo": "in leo" }, leaves: ["in leo"] });

// ==================== cleaning ======================================================================
/* Making a text plain: its case, its spacing, its typesetting, and any copy of the prompt. */

// Of a text that is far longer than any reply, this many characters at each end are enough.
const KEPT_AT_EACH_END = 50000;

/**
 * Lower-case A to Z alone. Unicode's rules would make answers of some other letters.
 * @type {(text: string) => string}
 */
function lower(text) {
  // Taking a capital with the run of ASCII after it needs far fewer calls than taking each letter.
  return text.replace(/[A-Z][ -~]*/g, (ascii) => ascii.toLowerCase());
}

/**
 * Return a reply in lower case and with one sort of line end. Each character keeps its place.
 * @type {(reply: string) => string}
 */
function searchable(reply) {
  return lower(reply).replaceAll("\r", "\n");
}

/**
 * Return the last line that is not blank.
 * @type {(text: string) => string}
 */
function lastLine(text) {
  return afterLast(stripEnd(text, SPACES + "\n"), "\n");
}

/**
 * Strip spaces, quotation marks and emphasis from both ends, and full stops and "!" from the last.
 * @type {(line: string) => string}
 */
function unwrapped(line) {
  return stripEnd(stripStart(line, SPACES + WRAPPERS), SPACES + WRAPPERS + ".!");
}

/**
 * Turn the quotation marks that stand for minutes and seconds of arc into primes.
 * @type {(text: string) => string}
 */
function withPrimes(text) {
  return QUOTATION_MARK.find(text) ? rewrite(PRIMES, text) : text;
}

/**
 * Leave one gap between words, no emphasis or quotation marks, one hyphen and one dash.
 * @type {(text: string) => string}
 */
function simplified(text) {
  return rewrite(CHARACTERS, rewrite(SPACING, text));
}

/**
 * Make the symbols plain, and leave out the middle of a flood, so that it can still be read quickly.
 * @type {(text: string) => string}
 */
function abridged(text) {
  text = rewrite(SYMBOLS, text);
  if (text.length <= 2 * KEPT_AT_EACH_END) return text;
  return `${text.slice(0, KEPT_AT_EACH_END)} … ${text.slice(-KEPT_AT_EACH_END)}`;
}

/**
 * Abridge a text, undo its LaTeX, HTML and Markdown, and simplify what is left.
 * @type {(text: string, hasPrimes: boolean) => string}
 */
function flattened(text, hasPrimes) {
  text = abridged(text);
  if (text.includes("\\")) text = rewrite(LATEX_COMMANDS, text);
  text = rewrite(GROUPING, text);
  text = rewrite(MARKUP, text);
  if (hasPrimes) text = withPrimes(text);
  return LINE_START_MARKS.apply(simplified(text));
}

/** @type {(text: string) => string} */
function withoutGaps(text) {
  return text.replaceAll(" ", "").replaceAll("\n", "");
}

/**
 * Put a line end in the place of each copy of the original. Gaps are ignored, as a copy may be wrapped anywhere.
 * @type {(text: string, original: string) => string}
 */
function withoutCopies(text, original) {
  const wanted = withoutGaps(original);
  const squeezed = withoutGaps(text);
  if (!wanted || !squeezed.includes(wanted)) return text;
  // For each character of the squeezed text, this has its place in the whole one.
  const places = [];
  for (let place = 0; place < text.length; place += 1) {
    if (!" \n".includes(text[place])) places.push(place);
  }
  const kept = [];
  let resume = 0;
  let found = squeezed.indexOf(wanted);
  while (found >= 0) {
    kept.push(text.slice(resume, places[found]));
    resume = places[found + wanted.length - 1] + 1;
    found = squeezed.indexOf(wanted, found + wanted.length);
  }
  kept.push(text.slice(resume));
  return kept.join("\n");
}

/**
 * Clean the text and the prompt alike, and cut each copy of the question or the instruction from the text.
 * @type {(text: string, prompt: string, instruction: string, clean: (text: string) => string) => string}
 */
function withoutPrompt(text, prompt, instruction, clean) {
  const question = prompt.endsWith(instruction) ? prompt.slice(0, prompt.length - instruction.length) : prompt;
  const whole = clean(text);
  let cut = withoutCopies(whole, clean(lower(question)));
  cut = withoutCopies(cut, clean(lower(instruction)));
  // A cut may leave gaps side by side.
  return cut === whole ? whole : rewrite(SPACING, cut);
}

// ==================== amounts =======================================================================
/*
 * Exact arithmetic on degrees and seconds.
 *
 * An *amount* is a whole number of 10^-40 degrees or seconds, so that no comparison is made in floating point.
 */

const DECIMALS = 40;
const ONE = 10n ** BigInt(DECIMALS);
const CIRCLE = 360n * ONE;
// Sixtieths and errors are rounded to nine decimals, which is two more than any key has.
const GRAIN = ONE / 10n ** 9n;

/** @type {(amount: bigint) => bigint} */
function abs(amount) {
  return amount < 0n ? -amount : amount;
}

/**
 * Return a remainder that is never negative, as that of the % operator may be.
 * @type {(amount: bigint, divisor: bigint) => bigint}
 */
function modulo(amount, divisor) {
  return ((amount % divisor) + divisor) % divisor;
}

/**
 * Return the amount of a number that has no sign, and may have a decimal point or comma.
 * @type {(written: string) => bigint}
 */
function amountOf(written) {
  const [whole, decimals] = splitAtFirst(written.replace(",", "."), ".");
  return BigInt(whole + decimals.slice(0, DECIMALS).padEnd(DECIMALS, "0"));
}

/**
 * Return what the last digit of a written number is worth.
 * @type {(written: string) => bigint}
 */
function stepOf(written) {
  const [, decimals] = splitAtFirst(written.replace(",", "."), ".");
  return 10n ** BigInt(Math.max(0, DECIMALS - decimals.length));
}

/**
 * Round to nine decimals, with halves away from zero.
 * @type {(amount: bigint) => bigint}
 */
function rounded(amount) {
  const size = ((abs(amount) + GRAIN / 2n) / GRAIN) * GRAIN;
  return amount < 0n ? -size : size;
}

/**
 * Write the point and what follows it, without final zeros. A whole number has neither.
 * @type {(amount: bigint) => string}
 */
function decimalsText(amount) {
  const decimals = stripEnd(String(modulo(amount, ONE)).padStart(DECIMALS, "0"), "0");
  return decimals ? `.${decimals}` : "";
}

/**
 * Write an amount that is not negative as a decimal.
 * @type {(amount: bigint) => string}
 */
function amountText(amount) {
  return `${amount / ONE}${decimalsText(amount)}`;
}

/**
 * Return the size of a number from JSON as the decimal that was written: 0.0001, not the float next to it.
 * @type {(number: number) => bigint}
 */
function amountOfNumber(number) {
  const [mantissa, exponent] = Math.abs(number).toExponential().split("e");
  const digits = mantissa.replace(".", "");
  const length = Number(exponent) + 1 + DECIMALS;
  return length > 0 ? BigInt(digits.padEnd(length, "0").slice(0, length)) : 0n;
}

/**
 * Return a number for JSON, to nine decimals.
 * @type {(amount: bigint) => number}
 */
function numberOf(amount) {
  return Number(`${rounded(amount) / GRAIN}e-9`);
}

/**
 * Return the median of one field without its sign, over the rows that have a number there.
 * @type {(rows: Record<string, any>[], field: string) => number | null}
 */
function medianSize(rows, field) {
  const numbers = rows.map((row) => row[field]).filter((each) => typeof each === "number");
  const sizes = numbers.map(Math.abs).sort((one, other) => one - other);
  if (sizes.length === 0) return null;
  const below = amountOfNumber(sizes[Math.floor((sizes.length - 1) / 2)]);
  const above = amountOfNumber(sizes[Math.floor(sizes.length / 2)]);
  return numberOf((below + above) / 2n);
}

// ==================== mentions ======================================================================
/* The places where a text names an answer, and whether several of them name the same one. */

// A text with more numbers to weigh than this names no one answer. It bounds the time that a flood takes.
const MAX_MENTIONS = 200;
// How many characters on each side of a number can change what it means.
const CONTEXT_LENGTH = 80;

/** An answer, as one place in a text gives it. Only an angle or an instant has more than a value. */
class Mention {
  /** @param {any} value */
  constructor(value, step = 0n, { isDecimal = false, isLinked = false } = {}) {
    // A word, a date or an amount, according to the kind.
    this.value = value;
    // What its last digit is worth.
    this.step = step;
    // Whether it is in decimal degrees, and not in sixtieths or within a sign.
    this.isDecimal = isDecimal;
    // Whether it is joined to another number, as in a range or a choice.
    this.isLinked = isLinked;
  }
}

// What a text names if it has a range, a choice or an impossible value. A text that names nothing gives null.
const UNCLEAR = new Mention(null);

/**
 * Say whether a text named exactly one answer.
 * @type {(mention: Mention | null) => boolean}
 */
function isClear(mention) {
  return mention !== null && mention !== UNCLEAR;
}

/**
 * Return what a text names, given the distinct answers in it.
 * @type {(answers: Set<string>) => Mention | null}
 */
function onlyOne(answers) {
  if (answers.size > 1) return UNCLEAR;
  const [answer] = answers;
  return answer ? new Mention(answer) : null;
}

/** @type {(match: Match) => string} */
function textBefore(match) {
  return match.input.slice(Math.max(0, match.index - CONTEXT_LENGTH), match.index);
}

/** @type {(match: Match) => string} */
function textAfter(match) {
  return match.input.slice(endOf(match), endOf(match) + CONTEXT_LENGTH);
}

/**
 * Say whether the coarser of two mentions is only the finer one said again.
 * @type {(one: Mention, other: Mention, difference: (value: bigint, other: bigint) => bigint) => boolean}
 */
function measuresAgree(one, other, difference) {
  const [fine, coarse] = one.step <= other.step ? [one, other] : [other, one];
  const gap = difference(fine.value, coarse.value);
  // Two in the same form are rivals if they are equally fine, or are joined as in "123° or 123.4°".
  const areRivals = one.step === other.step || one.isLinked || other.isLinked;
  if (one.isDecimal === other.isDecimal && areRivals) return gap === 0n;
  const isRounded = 2n * abs(gap) <= coarse.step;
  // People leave off minutes and seconds without rounding, so 14:21:50 is also "14:21".
  const isCutShort = !coarse.isDecimal && gap > 0n && gap < coarse.step;
  return isRounded || isCutShort;
}

/**
 * Return the best of some mentions of an angle or an instant, provided that they all agree.
 * @type {(mentions: Iterable<Mention>, agree: (one: Mention, other: Mention) => boolean) => Mention | null}
 */
function oneMeasure(mentions, agree) {
  /** @type {Mention[]} */
  const finestFirst = [];
  for (const mention of mentions) {
    if (mention === UNCLEAR || (finestFirst.length > 0 && !agree(finestFirst[0], mention))) return UNCLEAR;
    finestFirst.push(mention);
    finestFirst.sort((one, other) => Number(one.step - other.step));
  }
  // Decimal degrees are what is asked for, so another form only restates them.
  const decimal = finestFirst.find((mention) => mention.isDecimal && mention.step < ONE);
  return decimal ?? finestFirst[0] ?? null;
}

// ==================== patterns/examples =============================================================
/* The patterns that find an instruction's example, and copies of it. */

// The figures of an answer: a number, and any error bar.
const FIGURES = new Pattern(
  raw`(?<![0-9.])[0-9]+(?:\.[0-9]+)?(?:°? ?± ?[0-9]+(?:\.[0-9]+)?)?°?`,
  {
    takes: ["like «123.4567° ± 0.002°»."],
    leaves: ["leo"],
  },
);

// The example that ends an instruction.
const EXAMPLE = new Pattern(
  `(?<=example: )${FIGURES}${TEXT_END}`,
  {
    takes: ["like this example: «123.4567 ± 0.002»"],
    leaves: ["from 0 to 360"],
  },
);

// A copy may have other spaces than the example has, and degree marks.
const SPACES_AND_DEGREES = new Rewrite("[ °]", "", { takes: { "12° ± 1°": "12±1" }, leaves: ["12±1"] });

// The rest of a line that holds only an answer.
const ONLY_PUNCTUATION = new Pattern(`^[ .!]*${TEXT_END}`, { takes: [" ."], leaves: ["in the form "] });

// ==================== patterns/choices ==============================================================
/* The patterns that name YES, NO or DEPENDS. */

// Any of the three answers.
const CHOICE = `${START}(?:yes|no|it depends|depends)${END}`;
// What comes before the last of some choices: "or", "nor" or a slash.
const OR = `(?: ?,|)${GAP}?(?:/|n?or)${GAP}?`;
// This only saves time, by giving up early where no `OR` is near.
const OR_IS_NEAR = raw`(?=[ ,\n]{0,3}(?:/|n?or))`;

// A list of the choices names none of them.
const CHOICE_LIST = new Rewrite(
  `${CHOICE}(?:${COMMA}${CHOICE}(?:${COMMA}${CHOICE}|)|)${OR_IS_NEAR}(?:${OR}${CHOICE})+`,
  "choices",
  {
    takes: { "yes/no": "choices", "yes, no or depends": "choices" },
    leaves: ["yes and no"],
  },
);

// Either word, unless it ends a hyphenated one such as "no-no".
const YES_OR_NO = `${START}(?<![a-zé]-)(?<word>yes|no)${END}`;
// Some words in round brackets, which may hold one more pair, or in square ones.
const BRACKETED = raw`(?:\([^()\n]*(?:\([^()\n]*\)[^()\n]*)?\)|\[[^\[\]\n]*\])`;
// Punctuation that ends a clause. A hyphen that is joined to a letter, as in "no-one", does not.
const CLAUSE_END = raw`(?:${TEXT_END}|[\n.,;:!?…)\]}|–]|-(?![a-zé]))`;

// "Yes" or "no" as a word on its own.
const ON_ITS_OWN = new Pattern(
  `${YES_OR_NO}(?= ?(?:${BRACKETED} ?|)${CLAUSE_END})`,
  {
    takes: ["«no», it was direct", "so «yes» (just)."],
    leaves: ["no idea", "no-one", "a no-no", "i have no (direct) way"],
  },
);

// "Yes" or "no" where it opens a sentence and a bracket follows.
const OPENS_BEFORE_BRACKET = new Pattern(
  raw`${SENTENCE_START}(?<word>yes|no) ?[(\[]`,
  {
    takes: ["«no (»direct) all day"],
    leaves: ["i have no (direct) way"],
  },
);

// "Yes" or "no" with a condition. It counts only where the text also has one on its own.
const QUALIFIED = new Pattern(
  `${YES_OR_NO} (?:and|in|if|at|after|before)${END}`,
  {
    takes: ["«yes in» sydney, but in lima no"],
    leaves: ["no station"],
  },
);

// The answer DEPENDS.
const DEPENDS = new Pattern(`${START}depends${END}`, { takes: ["it «depends»"], leaves: ["depending on the zone"] });

// These respell an answer or a hedge so that the patterns of choices and of dates see it.
const WORD_SPELLINGS = [
  // "No because" is an answer, as "no, because" is.
  new Rewrite(
    `${START}(?<word>yes|no) (?=(?:because|since|as) )`,
    "$<word>, ",
    {
      takes: { "no because it": "no, because it" },
      leaves: ["no aspect"],
    },
  ),
  // Any hedge before a second choice or day is "or".
  new Rewrite(
    raw`[ ,.(\[]{1,3}${HEDGE} (?=${CHOICE}|(?:the )?[0-9])`,
    " or ",
    {
      takes: { "yes, or maybe no": "yes or no", "7 may (perhaps the 8th": "7 may or the 8th" },
      leaves: ["yes, or so i think"],
    },
  ),
];

// ==================== patterns/signs ================================================================
/* The patterns that name a sign of the zodiac. */

// The twelve names, as alternatives.
const SIGN_NAMES = "aries|taurus|gemini|cancer|leo|virgo|libra|scorpio|sagittarius|capricorn|aquarius|pisces";
// One of the twelve symbols.
const SIGN_SYMBOL = "[♈-♓]";

// A sign, by its whole word or its symbol.
const SIGN = new Pattern(
  `${START}(?:${SIGN_NAMES})${END}|${SIGN_SYMBOL}`,
  {
    takes: ["in «leo».", "♌"],
    leaves: ["leopard", "galileo"],
  },
);

// A sign that may touch a number, as it does inside an angle.
const ANY_SIGN = new Pattern(`(?:(?:${SIGN_NAMES})${WORD_END}|${SIGN_SYMBOL})`, { takes: ["3«leo»27"], leaves: ["leopard"] });

// A symbol may be followed by an invisible character that chooses how it is drawn.
const VARIATION_SELECTOR = new Rewrite(
  raw`(?<=^${SIGN_SYMBOL})(?:\ufe0e|\ufe0f)`,
  "",
  {
    takes: { "♌️": "♌" },
    leaves: ["leo️"],
  },
);

// A word that follows "Gemini" in the name of a product.
const PRODUCT = `(?:pro|flash|ultra|nano|advanced|app|model)${END}`;
// A version such as 2.5, unless it is a number of degrees.
const VERSION = raw`[0-9]\.[0-9](?![0-9]| ?(?:[°º˚]|deg(?:rees?)?${END}))`;

// "Gemini" is dropped where it is Google's assistant. An apostrophe is a space by now.
const ASSISTANT = new Rewrite(
  `${START}(?:i am|i m|google s|google) gemini${END}`
    + `|${START}gemini[ -](?:(?:[0-9][ -])?${PRODUCT}|${VERSION})`
    + `|${START}gemini[ ,(–-]{1,3}(?:a (?:large )?(?:language )?model|an ai)${END}`
    + `|${SENTENCE_START}as gemini ?, ?i${END}`,
  " assistant ",
  {
    takes: { "i m gemini": " assistant ", "gemini 2.5": " assistant ", "as gemini, i": " assistant " },
    leaves: ["in gemini", "gemini 2.5 degrees"],
  },
);

// ==================== patterns/reasoning ============================================================
/* The patterns of all that is not reply: reasoning, special tokens, code fences and invented turns. */

// The tags that hold reasoning, or a tool's call or result, which are no more the model's answer than reasoning is.
const THOUGHT = "(?:think|thinking|thought|reasoning|tool_(?:call|response|result)(?: [^<>]{1,200})?)";
// In the Harmony format, the rest of the header of the final channel, which holds the reply.
const HARMONY_FINAL = raw` ?final(?: ?<\|constrain\|> ?[a-z]{1,20})?`;
// In the Harmony format, all of any other channel, up to the token that closes it.
const HARMONY_OTHER = raw`[^<]*(?:<(?!\|(?:end|call|channel)\|)[^<]*)*<\|(?:end|call)\|>`;

// A mark that closes reasoning.
const REASONING_ENDS = new Pattern(
  raw`</${THOUGHT}>|\[/think\]|◁/think▷|<channel\|>`
    // This is what is left of Harmony's final header when a server drops the special tokens.
    + "|assistantfinal"
    + raw`|<\|channel\|>(?:${HARMONY_FINAL}|${HARMONY_OTHER})`,
  {
    takes: ["virgo?«</think>»leo", "«<|channel|>final»<|message|>leo", "<|channel|>analysis virgo?<|end|>"],
    leaves: ["<think>virgo?", "<|channel|>analysis virgo?"],
  },
);

// A mark that opens reasoning.
const REASONING_OPENS = new Pattern(
  raw`<${THOUGHT}>|\[think\]|◁think▷|<\|channel(?:>thought|\|>)`,
  {
    takes: ["«<thinking>»virgo?", "«<|channel|>»analysis"],
    leaves: ["i think so", "</think>"],
  },
);

// The token that opens a turn of a chat.
const TURN = raw`<(?:\|(?:im_)?start\|>|start_of_turn>|\|turn>)`;
// Three or more backticks or tildes.
const FENCE = raw`(?:\x60{3,}|~{3,})`;
// What follows a code fence on its line is the name of a language, unless it is the answer.
const LANGUAGE = `(?!${SIGN}|${CHOICE})[a-z][a-z0-9+-]*`;

// These drop the tokens of chat templates, and code fences.
const SPECIAL_TOKENS = [
  // The start of a user's turn is spelt so that `NEXT_TURN` finds it.
  new Rewrite(
    raw`${TURN}user|<\|user\|>|\[inst\]`,
    "\nuser:",
    {
      takes: { "leo<|im_start|>user": "leo\nuser:" },
      leaves: ["<|im_start|>assistant"],
    },
  ),
  // The start of the model's own turn, and the tokens that end or pad one, are spaces.
  new Rewrite(
    raw`${TURN}(?:assistant|model)?|<(?:/?s|[be]os|pad|end_of_turn|turn\|)>`,
    " ",
    {
      takes: { "<start_of_turn>model": " ", "leo</s>": "leo " },
      leaves: ["<answer>"],
    },
  ),
  // So is any other token between bars, but for the two that box an answer.
  new Rewrite(
    raw`<[|｜](?!(?:begin|end)_of_box\|)[a-z0-9_▁ :./-]{1,60}[|｜]>`,
    " ",
    {
      takes: { "leo<|im_end|>": "leo " },
      leaves: ["<|begin_of_box|>"],
    },
  ),
  // A line that is only a code fence goes.
  new Rewrite(
    raw`\n[ \t>]*${FENCE} ?(?:${LANGUAGE})?[ \t]*(?=${LINE_END})`,
    "\n",
    {
      takes: { "\n```text\nleo": "\n\nleo" },
      leaves: ["\n```leo\n"],
    },
  ),
];

// The start of a question or a turn that the model has invented after its reply.
const NEXT_TURN = new Pattern(
  raw`\n[ #*>]{0,9}(?:user|human|q|(?:follow[ -]up |next )?(?:question|problem))[ 0-9]{0,4}\**:`,
  {
    takes: ["leo«\nuser:» and mars?", "leo«\n**question 2**:»"],
    leaves: ["leo\nthe question: which sign?"],
  },
);

// ==================== reasoning =====================================================================
/* Setting aside all that is not reply: reasoning, special tokens, code fences and invented turns. */

/**
 * Return the text for the strict and lenient readings, to which only <think> marks reasoning.
 * @type {(reply: string) => string}
 */
function afterThinking(reply) {
  const text = afterLast(searchable(reply), "</think>");
  return text.includes("<think>") ? "" : text;
}

/**
 * Return the text for the final reading, with no reasoning, special tokens or code fences.
 *
 * It is in lower case, and follows a line end. Reasoning that opens and never closes leaves nothing.
 * @type {(reply: string) => string}
 */
function replyProper(reply) {
  const text = REASONING_ENDS.split(searchable(reply)).at(-1) ?? "";
  if (REASONING_OPENS.find(text)) return "";
  return rewrite(SPECIAL_TOKENS, `\n${text}`);
}

/**
 * Return the model's own turn, if it went on to invent another. A question that opens the text is only an echo.
 * @type {(text: string) => string | null}
 */
function beforeInventedTurn(text) {
  const turns = NEXT_TURN.split(stripStart(text, SPACES + "\n"));
  return turns.length > 1 ? `\n${turns[0]}` : null;
}

// ==================== examples ======================================================================
/* The example in a question's instruction, which weak models copy and refusals quote. */

/**
 * Rule out most texts quickly: any copy has the example's first number.
 * @type {(text: string, example: string) => boolean}
 */
function mayHoldCopy(text, example) {
  const [firstNumber] = splitAtFirst(SPACES_AND_DEGREES.apply(example), "±");
  return text.includes(firstNumber);
}

/** @type {(figures: string, example: string) => boolean} */
function isCopy(figures, example) {
  return SPACES_AND_DEGREES.apply(figures) === SPACES_AND_DEGREES.apply(example);
}

/** @type {(figures: Match) => boolean} */
function isAloneOnLine(figures) {
  const lineBefore = afterLast(textBefore(figures), "\n");
  const [lineAfter] = splitAtFirst(textAfter(figures), "\n");
  return Boolean(ONLY_PUNCTUATION.find(lineBefore + lineAfter));
}

/**
 * Put dots in the place of the example wherever it is within a sentence. Alone on its line, it is an answer.
 * @type {(plain: string, instruction: string) => string}
 */
function withoutQuotedExample(plain, instruction) {
  const example = EXAMPLE.firstText(instruction);
  if (!example || !mayHoldCopy(plain, example)) return plain;
  return FIGURES.replace(plain, (figures) => {
    const isQuoted = isCopy(figures[0], example) && !isAloneOnLine(figures);
    return isQuoted ? "…" : figures[0];
  });
}

/**
 * Return what a row says of the example, if there is one: whether the reply has it, and no other answer.
 * @type {(reply: string, final: string | null, instruction: string) => {example?: boolean}}
 */
function exampleFields(reply, final, instruction) {
  const example = EXAMPLE.firstText(instruction);
  if (!example) return {};
  const isWhole = final !== null && (final.includes("±") || !example.includes("±"));
  const given = isWhole ? final : flattened(replyProper(reply), false);
  return { example: FIGURES.allTexts(given).some((each) => isCopy(each, example)) };
}

// ==================== patterns/dates ================================================================
/* The patterns that name a date. */

// A date in the form that the prompt asks for, whether or not there is such a day.
const BARE_DATE = new Pattern(
  `^[0-9]{4}-[0-9]{2}-[0-9]{2}${TEXT_END}`,
  {
    takes: ["2023-03-07"],
    leaves: ["2023-3-7", "on 2023-03-07"],
  },
);

// The first three letters of each month, as alternatives.
const SHORT_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec";
// This only saves time: every month begins with one of these letters.
const MONTH_MAY_START = "(?=[adfjmnos])";
// This only saves time: every date and time begins with a digit or with one of those letters.
const DATE_MAY_START = "(?=[0-9adfjmnos])";

// The name of a month, whole or short.
const MONTH = new Pattern(
  `${MONTH_MAY_START}(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?`
    + raw`|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?)${END}\.?`,
  {
    takes: ["march", "sept."],
    leaves: ["mars", "decimal"],
  },
);

// A day of the month, as "7" or "21st".
const DAY = `[0-9][0-9]?(?:st|nd|rd|th|)${END}`;
// The word that may come before a day.
const THE = `(?:the${GAP}|)`;
// What comes between a day and its month.
const OF = `${GAP}(?:of${GAP}|)`;
// The year that ends a written date. It is never the start of a numeric one.
const YEAR = `(?:${COMMA}|${OF})[0-9]{4}(?![0-9]|[-–/][0-9]{1,2}[-–/][0-9])`;
// What follows is not the minutes of a time or the decimals of a number: not the 21 of "14:21" or "14.21".
const NOT_MINUTES_OR_DECIMALS = "(?<![0-9][:.])";
// What follows is not a later part of any number, date or range: not the 21 of "05-21" or "5/21" either.
const NOT_A_LATER_PART = "(?<![0-9][:./–-])";

// A date as "7 march 2023".
const DAY_FIRST = `${NOT_MINUTES_OR_DECIMALS}${DAY}${OF}${MONTH}${YEAR}`;
// A date as "march 7, 2023".
const MONTH_FIRST = `${MONTH}${GAP}${THE}${DAY}${YEAR}`;
// A date with its month in words.
const WRITTEN = `(?:${DAY_FIRST}|${MONTH_FIRST})`;
// A date as "2023-03-07".
const HYPHENATED = "[0-9]{4}[-–][0-9]{2}[-–][0-9]{2}(?![0-9])";
// A date as "2023/3/7".
const SLASHED = "[0-9]{4}/[0-9]{1,2}/[0-9]{1,2}(?![0-9])";
// A date in any of those forms.
const WHOLE_DATE = `${HYPHENATED}|${SLASHED}|${WRITTEN}`;

// A date. It takes one character and looks ahead for the rest, so that dates which overlap are all found.
const DATE_AHEAD = new Pattern(
  `${START}${DATE_MAY_START}(?=(?<date>${WHOLE_DATE}))[0-9a-z]`,
  {
    takes: ["on «7»th of march 2023", "«m»arch 7, 2023", "«2»023/3/7"],
    leaves: ["03/07/2023", "7 march"],
  },
);

// The year, the month or the day, within a date that has been found.
const DATE_FIELD = new Pattern(`[0-9]+|${SHORT_MONTHS}`, { takes: ["«21»st", "«mar»ch"], leaves: ["of the"] });

// What joins two days of a range or a choice.
const DAY_LINK = `(?: ?[-–/&] ?|(?: ?,|)${GAP}(?:or|and|to|through)${GAP})${THE}`;
// What follows is not the hours of an offset: not the 5 of "utc-5".
const NOT_AN_OFFSET = "(?<!utc[+–-])(?<!gmt[+–-])";
// The number before this place does not go on as a time, another date, an angle or a count.
const NOT_ANOTHER_QUANTITY =
  "(?![:.][0-9]|/[0-9]{1,2}/[0-9]{4}| ?[°%]"
  + raw`| (?:[ap]\.?m|utc?|gmt|h|hours?|minutes?|days?|degrees?)${END})`;
// This only saves time, in a flood of numbers: a day is never far from its month.
const MONTH_IS_NEAR = `(?![0-9][0-9]?${GAP}[0-9]|[0-9][0-9]?[ &/–-][0-9 &/–-]{18})`;
// A second day before a date, as "18 or 19 march 2041".
const DAY_BEFORE_DATE = `${NOT_A_LATER_PART}${NOT_AN_OFFSET}${DAY}(?:${OF}${MONTH}|[-–/]${DAY}|)${DAY_LINK}${WRITTEN}`;
// A second day inside a date, as "may 11–12, 2035".
const DAY_INSIDE_DATE = `${MONTH}${GAP}${THE}${DAY}(?:${COMMA}${DAY}|)${DAY_LINK}${DAY}(?:${DAY_LINK}${DAY}|)${YEAR}`;
// A second day after a date, as "1978-04-11/12".
const DAY_AFTER_DATE = `(?:${WHOLE_DATE})${DAY_LINK}(?!${WRITTEN})(?:${MONTH}${GAP}|)${DAY}${NOT_ANOTHER_QUANTITY}`;

// A date with a second day, which borrows its month or its year.
const TWO_DAYS = new Pattern(
  `${START}${DATE_MAY_START}${MONTH_IS_NEAR}(?:${DAY_BEFORE_DATE}|${DAY_INSIDE_DATE}|${DAY_AFTER_DATE})`,
  {
    takes: ["18 or 19 march 2041", "may 11–12, 2035", "1978-04-11/12"],
    leaves: ["19 march 2041", "1978-04-11 – 12:30", "utc-5 – 19 march 2041"],
  },
);

// ==================== patterns/measures =============================================================
/* The patterns that angles and instants share: ranges and margins. */

// What joins the ends of a range, or two guesses: a dash, a slash, dots, or a word such as "to" or "or".
const JOIN = raw`(?: ?(?:--|[–/~≈-]|\.\.\.?|…) ?|[ ,.;(\[\n]{1,3}(?:${HEDGE}|and|to|through|until|vs\.?) )`;
// The nouns for how far off a value may be.
const MARGIN_WORDS = "tolerance|accuracy|precision|uncertainty|error|margin";
// The small words between the name of a quantity and its number.
const FILLER =
  "(?:[ :=(≈~<]|of|is|was|the|an?|about|around|roughly|approximately|up to|at most|less than|under"
  + "|required|requested|stated|perhaps|maybe|likely|probably|may be|could be){0,12}";

// The text before a number makes it a margin, or the upper end of one.
const MARGIN_BEFORE = new Pattern(
  `(?:±|${START}(?:within|plus or minus|give or take|nearest|better than|(?:${MARGIN_WORDS})s?`
    + "|(?:off|uncertain) by|(?:accurate|precise|good|correct|reliable) to))"
    + `${FILLER}(?:[0-9.]{1,8}°?${JOIN})?${TEXT_END}`,
  {
    takes: ["an «error of about »", "«off by 1 to »"],
    leaves: ["within leo, at "],
  },
);

// ==================== patterns/angles ===============================================================
/*
 * The patterns that name an angle, and that tell the longitude from other numbers.
 *
 * A pattern whose name ends in BEFORE or AFTER is tried on the text on that side of a number.
 */

// ---- Numbers and units ----

// Any number, with a decimal point or comma.
const NUMBER = "[0-9]+(?:[.,][0-9]+)?(?![0-9])";
// A number of degrees in the form that the prompt asks for. Four digits would be a year.
const PLAIN_DEGREES = raw`[0-9]{1,3}(?:\.[0-9]+)?`;
// The same, with a decimal point or comma.
const LOOSE_DEGREES = "[0-9]{1,3}(?:[.,][0-9]+)?";
// A number of minutes or seconds.
const SIXTIETHS = "[0-9]{1,2}(?:[.,][0-9]{1,20})?(?![0-9])";
// What follows is not the rest of a number: not the 5 of "15" or "1.5".
const NUMBER_START = "(?<![0-9.])";
// The unit of degrees.
const DEGREE =
  "(?: ?°"
  // The word takes its full stop only if minutes follow, as in "3 deg. 27 min".
  + raw`|[ -]?(?:(?:in )?decimal )?deg(?:rees?|s)?${WORD_END}(?:\.(?= [0-9]+ ?min))?`
  // A lone "d" could be days, so it needs minutes after it, as in "123d 27m".
  + `| ?d(?= ?${SIXTIETHS} ?m${WORD_END}))`;
// The unit of minutes of arc.
const MINUTE = ` ?(?:′|(?:(?:arc[ -]?)?min(?:ute)?s?|m)${WORD_END})`;
// The unit of seconds of arc.
const SECOND = ` ?(?:″|(?:(?:arc[ -]?)?sec(?:ond)?s?|s)${WORD_END})`;
// What shows that the number before it is no angle: arithmetic, a fraction, another unit or a month.
const OTHER_UNIT =
  raw`(?: ?[%+×^=√π⅓⅔]|x| [0-9]{1,2}[ /][0-9]| ?(?:st|nd|rd|th|[ap]\.?m|utc?|gmt|h|hours?|min(?:ute)?s?`
  + "|sec(?:ond)?s?|days?|weeks?|months?|years?|rad(?:ians?)?|arc[a-z]*|au|km|decimals?|places|digits"
  + `|significant|dp|(?:of )?${MONTH})${WORD_END})`;

// A word that may follow a number, and is surely no unit. "As" alone could be arcseconds.
const PLAIN_WORD =
  "(?:or|to|and|but|is|was|if|in(?= (?:the|decimal|deg|ecliptic|longitude))|on|at|as(?= [a-z])|by|for|from|with|so"
  + "|which|when|because|since|after|though|although|given|give|plus|based|according|using|approx[a-z]*|roughly"
  + `|either|each|ci|confidence|interval|should|seems|here|then|the|this|that|it|i|${MAYBE}|${ANY_SIGN})${WORD_END}`;
// A word that names a unit, or a part of one.
const UNIT_WORD =
  raw`(?:arc|radian|milli|micro|tenth|hundredth|thousandth|percent|units? of|digit|[(\[](?:as|rad)[)\]])`;
// A character that the scorer gives no meaning to.
const STRANGE = raw`[^ -~\n±≈→–…°′″é♈-♓℞]`;
// What shows that a figure has not ended: more digits, a sum, a product, a power or a fraction.
const GOES_ON =
  raw`(?:(?:[ .,:]|${STRANGE})?[0-9]| ?\(?[+×x·⋅÷^] ?[(.]?[0-9]| ?/ ?[0-9]+(?![0-9.°])|\.\(|[⁺⁻⁰¹²³⁴-⁹]| ?[¼-¾⅐-⅞√‴]`
  + `| and (?:an?|one|two|three)[ -](?:half|third|quarter|[a-z]+th)s?${WORD_END})`;

// ---- The bare form ----

// A longitude as the prompt asks for it, though it may have a minus sign and a degree mark.
const BARE_LONGITUDE = `(?<minus>[-−]?)(?<degrees>${PLAIN_DEGREES})°?`;

// A text that is only a longitude.
const BARE_ANGLE = new Pattern(`^${BARE_LONGITUDE}${TEXT_END}`, { takes: ["123.4567", "-5°"], leaves: ["1987", "3° leo"] });

// ---- Other spellings ----

// These respell an angle as the patterns below would have it.
const ANGLE_SPELLINGS = [
  // Astronomers put the degree mark over the point.
  new Rewrite(raw`°\.(?<decimals>[0-9]+)`, ".$<decimals>°", { takes: { "123°.45": "123.45°" }, leaves: ["123°. 45"] }),
  // The whole circle is no longitude.
  new Rewrite(
    `(?:the|all|full|${NUMBER_START}0°? ?(?:to|and|[–-])) ?360(?![.,][0-9])°?`,
    "circle",
    {
      takes: { "from 0 to 360°": "from circle" },
      leaves: ["from 350 to 360°"],
    },
  ),
  // Decimals may be set in groups of three.
  new Rewrite(
    raw` (?<=\.[0-9]{3} )(?=(?:[0-9]{3} ){0,3}[0-9]{1,3} ?(?:[°±\n]|${TEXT_END}))`,
    "",
    {
      takes: { "123.456 78°": "123.45678°" },
      leaves: ["123.456 78 days"],
    },
  ),
  // A half.
  new Rewrite("(?<=[0-9])(?: ?½| 1/2(?![0-9]))", ".5", { takes: { "55½°": "55.5°" }, leaves: ["55 1/20"] }),
  // A quarter.
  new Rewrite("(?<=[0-9])(?: ?¼| 1/4(?![0-9]))", ".25", { takes: { "55 1/4°": "55.25°" }, leaves: ["a ¼"] }),
  // Three quarters.
  new Rewrite("(?<=[0-9])(?: ?¾| 3/4(?![0-9]))", ".75", { takes: { "55 ¾°": "55.75°" }, leaves: ["553/4"] }),
  // A unit may be in brackets, or follow "in".
  new Rewrite(
    raw`(?<=[0-9])(?: ?[(\[](?:in )?|,? in )(?<unit>°|deg[a-z]*|arc[ -]?(?:min|sec)[a-z]*)[)\]]?${WORD_END}`,
    " $<unit>",
    {
      takes: { "30 (arcsec)": "30 arcsec", "30 in degrees": "30 degrees" },
      leaves: ["30 (leo)"],
    },
  ),
  // Thousandths of a second of arc.
  new Rewrite(
    `(?<=[0-9]) ?(?:mas|milli.?arc.?sec[a-z]*)${WORD_END}`,
    "e-3″",
    {
      takes: { "50 mas": "50e-3″" },
      leaves: ["50 masses"],
    },
  ),
  // Thousandths of a degree.
  new Rewrite("(?<=[0-9]) ?m(?:illi.?)?deg[a-z]*", "e-3°", { takes: { "5 mdeg": "5e-3°" }, leaves: ["5 deg"] }),
  // A margin that is only a power of ten.
  new Rewrite(raw`± ?10\^`, "± 1e", { takes: { "± 10^-3": "± 1e-3" }, leaves: ["± 10"] }),
];

// A raised power of ten.
const RAISED_POWER = new Pattern("(?<=10)[⁺⁻]?[⁰¹²³⁴-⁹]{1,2}", { takes: ["10«⁻³»"], leaves: ["12²"] });

// A power that is small enough for an amount to hold.
const POWER = "[+-]?[0-2]?[0-9]";

// A number in scientific notation. Three digits after a comma could be decimals or thousands.
const SCIENTIFIC = new Pattern(
  raw`(?<![0-9.,])(?<digits>[0-9]{1,9}(?:\.[0-9]{1,12}|,(?![0-9]{3}[^0-9])[0-9]{1,12})?)`
    + raw`(?:e|(?: ?[×x·⋅] ?| )10\^)(?:(?<power>${POWER})(?![0-9]|[.,][0-9])|\((?<bracketed_power>${POWER})\))`,
  {
    takes: ["1.2345e2", "2 × 10^-3", "1e-10", "2·10^(-3)"],
    leaves: ["1e-40", "2 × 10", "1,000e-3"],
  },
);

// A sign by its first three letters, after an angle. "Can" before another word is the verb.
const SHORT_SIGN = new Pattern(
  `(?<=[°′″] )(?!can [a-z])(?:ari|tau|gem|can|leo|vir|lib|sco|sag|cap|aqu|pis)${WORD_END}`,
  {
    takes: ["3°27′ «vir»"],
    leaves: ["3° can be", "the cap"],
  },
);

// These drop a ± term, so that its number is not taken for the longitude.
const PLUS_OR_MINUS_TERMS = [
  // In "123.4 ± 0.1°" the degree mark is that of both numbers, so it stays.
  new Rewrite(
    raw`±(?:(?<=[0-9]±)|(?<=[0-9] ±)) ?${NUMBER} ?\)?(?=${DEGREE}(?! ?[0-9]))`,
    "",
    {
      takes: { "123.4 ± 0.1°": "123.4 °" },
      leaves: ["123.4° ± 0.1°"],
    },
  ),
  // Any other term goes with its unit.
  new Rewrite(
    raw`± ?\.?${NUMBER}(?:${DEGREE})?(?:(?: ?${SIXTIETHS})?${MINUTE})?(?:(?: ?${SIXTIETHS})?${SECOND})?`,
    "",
    {
      takes: { "123.4° ± 5′": "123.4° ", "123.4 ± 0°00′30″": "123.4 " },
      leaves: ["± a little"],
    },
  ),
  // So do the brackets that held it.
  new Rewrite(raw`\( ?\)`, "", { takes: { "123.4° ()": "123.4° " }, leaves: ["(leo)"] }),
  DOUBLE_SPACES,
];

// ---- An angle ----

// The next three look behind from after a number's first digit, which the dot in each stands for.
// The digit is not inside a word or a number: not the 2 of "j2000", nor the 0 after it.
const NOT_INSIDE_WORD = "(?<![a-zé0-9].)";
// It does not begin decimals, minutes, a divisor or a power: not the 5 of "1.5", "1:50", "1/5" or "10^5".
const NOT_INSIDE_FIGURE = "(?<![0-9][.,:/^].)";
// It does not follow a bare point: not the 5 of " .5".
const NOT_AFTER_BARE_POINT = raw`(?<![ \n]\..)`;
// The number does not go on as a longer one, a time or a fraction: not the 14 of "14:21" or "14/3".
const FIGURE_END = "(?![0-9]|[.,:/][0-9])";
// The degrees of an angle. It opens with a digit, and only then looks behind, so that a search is quick.
const LEADING_NUMBER =
  `(?<degrees>[0-9]${NOT_INSIDE_WORD}${NOT_INSIDE_FIGURE}${NOT_AFTER_BARE_POINT}`
  + `[0-9]{0,8}(?:[.,][0-9]+)?)${FIGURE_END}`;

// The words between an angle and its sign, as in "3° into the sign of leo" or "3° tropical leo".
const WORDS_BEFORE_SIGN = "(?:,? (?:of|in|into)(?: the sign(?: of)?)?)?(?: (?:tropical|retrograde|rx?|℞))? ?";
// The opening of a bracket that holds only a sign, as in "3° (in leo)".
const BRACKET_BEFORE_SIGN = raw` ?\((?=(?:in )?${ANY_SIGN}\))(?:in )?`;
// A sign's symbol may repeat its name, as in "leo ♌".
const REPEATED_AS_SYMBOL = `(?: ?${ANY_SIGN}(?<=${SIGN_SYMBOL}))?`;
// A sign that a small angle follows belongs to that angle, as in "123°, leo 3°".
const NO_SMALL_ANGLE_FOLLOWS = raw`(?! ?[12]?[0-9](?:\.[0-9]+)?${DEGREE})`;
// The sign that an angle is counted in.
const IN_SIGN =
  `(?:${WORDS_BEFORE_SIGN}|${BRACKET_BEFORE_SIGN})${ANY_SIGN}${REPEATED_AS_SYMBOL}${NO_SMALL_ANGLE_FOLLOWS}`;

// What may come between degrees, minutes and seconds.
const NEXT_PART = ",? ?(?:and )?";
// The place where minutes start.
const MINUTES_START =
  // They have their unit, as in "3° and 27′".
  `(?:${NEXT_PART}(?=${SIXTIETHS}${MINUTE})`
  // They touch the degree mark and have none of their own, as in "3°27".
  + "|(?<=°)(?![0-9.]{1,9}°)"
  // They are two digits that end the clause, as in "3 leo 27."
  + `|(?<=[a-z♈-♓°]) ?(?=[0-9]{2} ?(?:[.,)](?![0-9])|${LINE_END})))`;
// The place where seconds start: they have their unit, or they touch the mark of minutes.
const SECONDS_START = `(?:${NEXT_PART}(?=${SIXTIETHS}${SECOND})|(?<=′))`;
// All that may follow the degrees. The sign may come before the minutes or after them.
const REST_OF_ANGLE =
  `(?<unit>${DEGREE})?(?<sign_between>${IN_SIGN})?`
  + `(?:${MINUTES_START}(?<minutes>${SIXTIETHS})(?:${MINUTE})?`
  + `(?:${SECONDS_START}(?<seconds>${SIXTIETHS})(?:${SECOND})?)?)?`
  + `(?<sign_after>${IN_SIGN})?`;
// Nothing but punctuation or a bracket is left on the line.
const ENDS_LINE = raw`[′″]? ?(?:[(\[][^\n]{0,80}|[.,!|)\]]? ?)${LINE_END}`;

// An angle in prose, where it has a degree mark or ends its line.
const ANGLE_IN_PROSE = new Pattern(
  `${LEADING_NUMBER}(?=${DEGREE}|${ENDS_LINE})${REST_OF_ANGLE}`,
  {
    takes: ["at «123° 27′ 24″» then", "3.45 degrees of leo", "3° leo 27′", "longitude: «123.45»"],
    leaves: ["123.45 is near", "j2000", "14:21", "10^5", "off by .5°"],
  },
);

// An angle where the answer is expected, so that any number may be one.
const ANGLE_IN_MARK = new Pattern(
  `${LEADING_NUMBER}${REST_OF_ANGLE}`,
  {
    takes: ["«123.45» is near", "3 leo 27"],
    leaves: ["14:21", "1/5"],
  },
);

// ---- What changes an angle's value ----

// A minus sign, and not the hyphen of a word or a range.
const MINUS_BEFORE = new Pattern(
  raw`(?:(?<![a-zé0-9°′″)-])-|[ \n]–|(?:\n|is |: )(?:minus|negative) )${TEXT_END}`,
  {
    takes: ["at «-»", "at« –»", "it «is minus »"],
    leaves: ["120-", "mid-"],
  },
);

// The sign that the angle is counted in.
const SIGN_BEFORE = new Pattern(
  raw`(?<![a-zé])(?<sign>${ANY_SIGN})\)?[ ,:(]{0,3}(?:at )?${ABOUT}?${TEXT_END}`,
  {
    takes: ["in «leo, at about »"],
    leaves: ["leo starts at "],
  },
);

// A sign a few words on, which a small angle may or may not be counted in. In Aries it makes no difference.
const DISTANT_SIGN_AFTER = new Pattern(
  `^[a-z ,(]{0,30}(?!aries)${ANY_SIGN}`,
  {
    takes: [" or so into leo"],
    leaves: [" or so into aries", ". leo"],
  },
);

// The angle is only the last part of a figure: a term, a factor, a divisor, a power, or decimals after a strange point.
const PART_BEFORE = new Pattern(
  raw`(?:[0-9°] ?[+×x·⋅÷] ?|[0-9](?:[′″,·．٫]| / | over | point |\.?[a-z][+-])|(?<![0-9.])10 ?-|[\^√]\(?[+-]?|[a-z]\(`
    + raw`|(?<![0-9:/-])[0-9]{1,3}(?:\.[0-9]*)? )\.?${TEXT_END}`,
  {
    takes: ["120«° + »", "27«2·»", "at «272 »", "sqr«t(»"],
    leaves: ["at +", "in 1987 "],
  },
);

// The angle is only the first part of a figure.
const PART_AFTER = new Pattern(`^${GOES_ON}`, { takes: [" + 3", " 3", "²"], leaves: [" + nutation", ", 3° leo"] });

// Nothing follows the angle but its name, punctuation and one aside.
const NOTHING_MORE = new Pattern(
  raw`^(?: (?:of |in )?(?:ecliptic )?longitude)?[ ,.)\]|]{0,3}(?:\([^()]*\))?[ ,(\[|\n–]{0,4}${TEXT_END}`,
  {
    takes: [" ", " (in leo), (", ".\n"],
    leaves: [" on the day "],
  },
);

// ---- Ranges and choices ----

// A number with no unit starts a range that the angle ends.
const RANGE_BEFORE = new Pattern(
  `(?<![0-9:.,/-])${LOOSE_DEGREES}${JOIN}${ABOUT}?${TEXT_END}`,
  {
    takes: ["from «123 to »"],
    leaves: ["14:21 – ", "1987 – "],
  },
);

// A number with no unit ends a range that the angle starts.
const RANGE_AFTER = new Pattern(
  `^${JOIN}${ABOUT}?${LOOSE_DEGREES}(?![0-9]|[.,:][0-9]|${DEGREE}|${OTHER_UNIT})`,
  {
    takes: [" or 125"],
    leaves: [" or 125°", " and 3 days"],
  },
);

// The angle is joined to an earlier one. "≈" only restates it.
const LINKED_BEFORE = new Pattern(
  `(?:[0-9°′″]|deg|degrees|${ANY_SIGN})(?! ?≈)${JOIN}${TEXT_END}`,
  {
    takes: ["123«° or »"],
    leaves: ["123° ≈ ", "close to "],
  },
);

// The angle is joined to a later one.
const LINKED_AFTER = new Pattern(`^(?! ?≈)${JOIN}[0-9]`, { takes: ["« or 1»25°"], leaves: [" ≈ 123°", " or so"] });

// ---- Telling the longitude from other numbers ----

// The number opens its line, or has only a name for the longitude before it. Such a line is not prose.
const FIELD_BEFORE = new Pattern(
  raw`\n(?:[^\n]{0,50}(?:longitude|ℓ|ascendant|asc|answer|estimate|result|degrees)[^\n:=≈]{0,50}[:=≈])?`
    + raw`[ (\[]{0,2}${ABOUT}?[+–-]?${TEXT_END}`,
  {
    takes: ["\n", "\nlongitude of mars: about "],
    leaves: ["\nday of the year: "],
  },
);

// The number is put as a value: it follows punctuation, the start of a range, or a word that leads up to one.
const VALUE_BEFORE = new Pattern(
  raw`(?:[\n:=≈~(\[,;→|]|[0-9°′″]${JOIN}`
    + `|${START}(?:is|was|be|at|of|as|with|gets?|gives|yields|between|therefore|thus|so|likely|probably`
    + `|say|longitude|ℓ|${HEDGE}|${ANY_SIGN})|${ABOUT}) ?[+–-]?${TEXT_END}`,
  {
    takes: ["it «is »", "x «= -»"],
    leaves: ["in step "],
  },
);

// A whole number and nothing else, which may be a count.
const ONLY_DIGITS = new Pattern(`^[0-9]+${TEXT_END}`, { takes: ["12"], leaves: ["12.5", "12 leo"] });

// A word that makes a whole number a count of something.
const COUNTED_WORD_AFTER = new Pattern(
  `^ ?(?!(?:or|to|and|is|if|in the|give|plus|${MAYBE}|approx[a-z]*)${WORD_END})[a-zé]`,
  {
    takes: ["« o»rbits"],
    leaves: [" or so", "."],
  },
);

// A word or a mark that could be the unit of the number before it.
const UNKNOWN_UNIT_AFTER = new Pattern(
  raw`^(?:[a-zé]| (?!${PLAIN_WORD})[a-zé]| ?[′″]| ?${STRANGE}|[^0-9.\n]{0,20}${UNIT_WORD})`,
  {
    takes: ["« g»rads", "k", "′", "« (radian»s)"],
    leaves: [" based on", " (roughly)"],
  },
);

// The number is in another unit.
const OTHER_UNIT_AFTER = new Pattern(`^${OTHER_UNIT}`, { takes: [" days", "%", " of march"], leaves: [" degrees"] });

// A number that could be a margin, so that "to the required precision is 123.45°" gives none.
const ROUND_NUMBER = new Pattern(
  `^(?:0[.,][0-9]+|[0-4]?[0-9](?:[.,][0-9])?)${TEXT_END}`,
  {
    takes: ["0.001", "2.5"],
    leaves: ["123.45", "2.55"],
  },
);

// The number is called a margin, unless that word has a number of its own.
const MARGIN_AFTER = new Pattern(
  `^ ?(?:of )?(?:${MARGIN_WORDS})${END}(?!${FILLER}[0-9])`,
  {
    takes: [" of error"],
    leaves: [" error: 0.1°"],
  },
);

// The angle is another quantity, or the second of a place's coordinates.
const OTHER_ANGLE_BEFORE = new Pattern(
  `(?:${START}(?:latitude|obliquity|declination|mod|modulo|measured from)${FILLER}[+-]?`
    + `|[°′″] ?(?:[ns]|north|south)[ ,;/]{1,3}(?:and )?(?:longitude )?)${TEXT_END}`,
  {
    takes: ["the «obliquity is »", "51.5«° n, »"],
    leaves: ["the longitude is "],
  },
);

// The angle is a coordinate, a temperature, a speed or a distance from anything but the equinox.
const OTHER_ANGLE_AFTER = new Pattern(
  "^ ?(?:[nscf]|north|south|latitude|(?:per |/ ?|a )(?:day|hour|year)"
    + "|east of|w|west|(?:of|into) th[a-z]+ sign|larger|smaller|further|more|less|higher|lower"
    + "|past|short|ahead|behind|away|off|from(?! (?:the )?(?:vernal|equinox|march|spring|true|first|aries|0)))"
    + `${WORD_END}`,
  {
    takes: [" per day", "« from» regulus"],
    leaves: [" from the equinox", " now"],
  },
);

// A number in the prompt that a reply could repeat as an angle.
const GIVEN_NUMBER = new Pattern(
  raw`[0-9]+(?:\.[0-9]+|(?=${DEGREE}))`,
  {
    takes: ["within «10»°", "at «51.5» north"],
    leaves: ["1 may 2000"],
  },
);

// ==================== signs =========================================================================
/* Reading the signs of the zodiac. */

const SIGNS = SIGN_NAMES.split("|").map((name) => name[0].toUpperCase() + name.slice(1));
const SIGN_BY_NAME = new Map(SIGNS.map((sign) => [sign.toLowerCase(), sign]));
const SIGN_BY_SYMBOL = new Map(SIGNS.map((sign, place) => [String.fromCharCode("♈".charCodeAt(0) + place), sign]));
const SIGN_BY_SPELLING = new Map([...SIGN_BY_NAME, ...SIGN_BY_SYMBOL]);

/**
 * Return the sign of a name or a symbol that a pattern has found.
 * @param {string} spelling
 */
function signSpelt(spelling) {
  return /** @type {string} */ (SIGN_BY_SPELLING.get(spelling));
}

/**
 * Return the sign, if the line is only its name or its symbol.
 * @type {(line: string) => string | null}
 */
function bareSign(line) {
  return SIGN_BY_SPELLING.get(VARIATION_SELECTOR.apply(line)) ?? null;
}

/**
 * Return the signs that a plain text names.
 * @type {(text: string) => Set<string>}
 */
function namedSigns(text) {
  if (text.includes("gemini")) text = ASSISTANT.apply(text);
  return new Set(SIGN.allTexts(text).map(signSpelt));
}

// ==================== angles ========================================================================
/* Reading and writing longitudes. A longitude's value is an amount of degrees. */

const SIGN_WIDTH = 30n * ONE;
// A number this large is a year or a count of days, unless it has a degree mark.
const TOO_MANY_DEGREES = 1000n * ONE;
const NAME_BY_SHORT_SIGN = Object.fromEntries(Array.from(SIGN_BY_NAME.keys(), (name) => [name.slice(0, 3), name]));
const RAISED_FIGURES = "⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹";
const PLAIN_FIGURES = "+-0123456789";

/**
 * Write a longitude as a decimal from 0 up to but not including 360.
 * @type {(longitude: bigint) => string}
 */
function longitudeText(longitude) {
  return amountText(modulo(longitude, CIRCLE));
}

/**
 * Return one longitude minus another, the shortest way round: from -180° up to but not including 180°.
 * @type {(longitude: bigint, other: bigint) => bigint}
 */
function angleBetween(longitude, other) {
  return modulo(longitude - other + CIRCLE / 2n, CIRCLE) - CIRCLE / 2n;
}

/**
 * Return the longitude in a match of a bare form.
 * @type {(bare: Match) => bigint}
 */
function signedDegrees(bare) {
  const size = amountOf(bare.groups.degrees);
  return bare.groups.minus ? -size : size;
}

/**
 * Return the longitude, if the line is only that.
 * @type {(line: string) => bigint | null}
 */
function bareLongitude(line) {
  const bare = BARE_ANGLE.find(line);
  return bare ? signedDegrees(bare) : null;
}

/** @type {(power: Match) => string} */
function withCaret(power) {
  return `^${Array.from(power[0], (each) => PLAIN_FIGURES[RAISED_FIGURES.indexOf(each)]).join("")}`;
}

/** @type {(scientific: Match) => string} */
function writtenOut(scientific) {
  const amount = amountOf(scientific.groups.digits);
  const power = BigInt(Number(scientific.groups.power ?? scientific.groups.bracketed_power));
  return amountText(power >= 0n ? amount * 10n ** power : amount / 10n ** -power);
}

/**
 * Respell fractions, scientific notation, small units and the short names of signs.
 * @type {(text: string) => string}
 */
function withPlainAngles(text) {
  text = RAISED_POWER.replace(text, withCaret);
  text = rewrite(ANGLE_SPELLINGS, text);
  text = SCIENTIFIC.replace(text, writtenOut);
  return SHORT_SIGN.replace(text, (short) => NAME_BY_SHORT_SIGN[short[0]]);
}

/**
 * Add up an angle's degrees, minutes and seconds. Sixty or more of either make it no angle.
 * @type {(angle: Match) => {size: bigint, step: bigint} | null}
 */
function sizeAndStep({ groups }) {
  const degrees = amountOf(groups.degrees);
  const step = stepOf(groups.degrees);
  // Minutes mean nothing after degrees that have decimals.
  if (!groups.minutes || step < ONE) return { size: degrees, step };
  const minutes = amountOf(groups.minutes);
  const seconds = amountOf(groups.seconds ?? "0");
  if (minutes >= 60n * ONE || seconds >= 60n * ONE) return null;
  const size = degrees + rounded((minutes * 60n + seconds) / 3600n);
  if (groups.seconds) return { size, step: stepOf(groups.seconds) / 3600n };
  return { size, step: stepOf(groups.minutes) / 60n };
}

/**
 * Return the longitude at which the angle's sign starts, if it has a sign.
 * @type {(angle: Match, before: string) => bigint | null}
 */
function startOfSign(angle, before) {
  const ownSign = angle.groups.sign_between ?? angle.groups.sign_after;
  const spelling = ownSign ? ANY_SIGN.firstText(ownSign) : SIGN_BEFORE.find(before)?.groups.sign;
  if (!spelling) return null;
  return BigInt(SIGNS.indexOf(signSpelt(spelling))) * SIGN_WIDTH;
}

/**
 * Read an angle whole, with its sixtieths, its sign of the zodiac and any minus sign.
 * @type {(angle: Match, before: string, after: string) => Mention}
 */
function mentionOfAngle(angle, before, after) {
  const measured = sizeAndStep(angle);
  if (!measured || PART_BEFORE.find(before) || PART_AFTER.find(after)) return UNCLEAR;
  const { size, step } = measured;
  const signStart = startOfSign(angle, before);
  const hasSign = signStart !== null;
  const isLinked = Boolean(LINKED_AFTER.find(after) || LINKED_BEFORE.find(before));

  // Aries adds nothing. "123° in Leo" is a whole longitude already, and so is "30° Taurus".
  if (signStart && size <= SIGN_WIDTH && size !== signStart) {
    return new Mention(signStart + size, step, { isDecimal: false, isLinked });
  }

  const mayLackItsSign = !hasSign && size < SIGN_WIDTH && DISTANT_SIGN_AFTER.find(after);
  if (mayLackItsSign) return UNCLEAR;
  const longitude = MINUS_BEFORE.find(before) ? -size : size;
  // "3° Aries" names a degree of the sign, and so may be cut short rather than rounded.
  const isDegreeOfSign = hasSign && step === ONE && longitude < SIGN_WIDTH;
  const isDecimal = !angle.groups.minutes && !isDegreeOfSign;
  return new Mention(longitude, step, { isDecimal, isLinked });
}

/**
 * Say whether a number with no degree mark stands where only the answer would.
 * @type {(angle: Match, before: string, after: string, isExpected: boolean) => boolean}
 */
function needsNoUnit(angle, before, after, isExpected) {
  if (amountOf(angle.groups.degrees) >= TOO_MANY_DEGREES || OTHER_UNIT_AFTER.find(after)) return false;
  const isCount = ONLY_DIGITS.find(angle[0]) && COUNTED_WORD_AFTER.find(after);
  if (isCount && !LINKED_BEFORE.find(before)) return false;
  if (UNKNOWN_UNIT_AFTER.find(after) && startOfSign(angle, before) === null) return false;
  const setting = isExpected ? VALUE_BEFORE : FIELD_BEFORE;
  return Boolean(setting.find(before));
}

/**
 * Tell a longitude from a count, a margin, a coordinate, a speed or a distance.
 * @type {(angle: Match, before: string, after: string, isExpected: boolean) => boolean}
 */
function isLongitude(angle, before, after, isExpected) {
  if (!angle.groups.unit && !needsNoUnit(angle, before, after, isExpected)) return false;
  if (ROUND_NUMBER.find(angle.groups.degrees) && (MARGIN_AFTER.find(after) || MARGIN_BEFORE.find(before))) {
    return false;
  }
  return !OTHER_ANGLE_AFTER.find(after) && !OTHER_ANGLE_BEFORE.find(before);
}

/**
 * Return the angle that a short plain text ends with, whatever it is a measure of. One aside may follow it.
 * @type {(text: string) => Mention | null}
 */
function angleThatEnds(text) {
  for (const angle of ANGLE_IN_MARK.findAll(text)) {
    const after = textAfter(angle);
    if (amountOf(angle.groups.degrees) < TOO_MANY_DEGREES && NOTHING_MORE.find(after)) {
      return mentionOfAngle(angle, textBefore(angle), after);
    }
  }
  return null;
}

/**
 * Return each longitude that a plain text names. Where the answer is expected, it needs no degree mark.
 *
 * A number that the prompt gave is an echo. It counts only if it is put as a value, and the text has no other.
 * @type {(text: string, prompt: string, isExpected: boolean) => Mention[]}
 */
function longitudesIn(text, prompt, isExpected) {
  // The patterns know the start of a line by the line end before it.
  text = `\n${text}`;
  if (text.includes("±")) text = rewrite(PLUS_OR_MINUS_TERMS, text);
  const pattern = isExpected ? ANGLE_IN_MARK : ANGLE_IN_PROSE;
  const angles = pattern.findAll(text, MAX_MENTIONS + 1);
  if (angles.length > MAX_MENTIONS) return [UNCLEAR];

  const given = GIVEN_NUMBER.allTexts(prompt);
  const echoes = [];
  const others = [];
  for (const angle of angles) {
    const before = textBefore(angle);
    const after = textAfter(angle);
    if (!isLongitude(angle, before, after, isExpected)) continue;
    // Where the answer is expected, the other end of "123 to 125°" is a mention itself.
    const isRange = !isExpected && (RANGE_AFTER.find(after) || RANGE_BEFORE.find(before));
    const mention = isRange ? UNCLEAR : mentionOfAngle(angle, before, after);
    const isEcho = mention.isDecimal && !mention.isLinked && given.includes(angle.groups.degrees);
    if (!isEcho) {
      others.push(mention);
    } else if (VALUE_BEFORE.find(before)) {
      echoes.push(mention);
    }
  }
  return others.length > 0 ? others : echoes;
}

// ==================== patterns/clauses ==============================================================
/*
 * The patterns that part a line into sentences and clauses.
 *
 * Where one has `VALUE`, its examples are for a question that asks for degrees.
 */

// The words that may stand before a value, and change nothing.
const SOFT_WORDS =
  raw`(?:[ ,:(\[]|${ABOUT}|(?:(?:most |very )?likely|probably|then|therefore|thus|still|already|actually|located|at`
  + `|positioned|close to|somewhere|between|either|in|on|the|sign|range|of|tropical|sidereal)${WORD_END}){0,16}`;
// All that is left before a value opens.
const UP_TO_VALUE = `${SOFT_WORDS}(?=${VALUE})`;
// A verb or a sign that gives a value. The colon of a time and the dash of a range do not.
const IS =
  `(?:${START}(?:is|was|be|been|remains|lies|lay|f[ae]lls?|stood|equals|becomes`
  + `|(?:comes|works) (?:out|to|out to))${END}`
  + "|[=≈|→]|:(?![0-9])|(?<![0-9°′″])(?<![0-9°′″] )–)";
// As few words as will do, and no sign that gives a value.
const FEW_WORDS = "(?:[^:=≈|]|:(?=[0-9])){0,200}?";

// A second guess.
const GUESS = new Pattern(
  `${START}${HEDGE} ${SOFT_WORDS}${VALUE}`,
  {
    takes: ["12° «or maybe about 13»°"],
    leaves: ["12° or so"],
  },
);

// Some words that open by denying a value.
const DENIAL = new Pattern("^ ?not ", { takes: ["« not »leo"], leaves: ["leo, not virgo"] });

// What leads from one term of an equation to the next.
const EQUALS = new Pattern(
  raw`(?:[=≈→]|i\.e\.|${START}(?:that is|which is|giv(?:es|ing)|(?:corresponds|works out) to|equals))${UP_TO_VALUE}`,
  {
    takes: ["483° «= »123°", "483°, «which is about »123°"],
    leaves: ["123°, which is a guess"],
  },
);

// The end of the clause that gives a value.
const CLAUSE_BREAK = new Pattern(
  // Punctuation ends it, unless what follows is more of the value, its next term or a second guess.
  `(?:[,;]| [–-]) (?!${SOFT_WORDS}(?:${VALUE}|[0-9])|[a-z ]{0,15}${EQUALS}|${GUESS})`
    // So does a word that opens a reason, a contrast or another time.
    + "| (?:because|since|while|when|having|rather than|instead of"
    + "|which (?!is|gives|corr|works|equ)|(?<!shortly )(?<!just )(?:after|before)) ",
  {
    takes: ["12°«, »with the sun at 40°", "12°« because »it moved"],
    leaves: ["12°, or 13°", "483°, that is 123°", "just after 12°"],
  },
);

// The full stop before this space is not that of dots or of a common abbreviation.
const NOT_AFTER_ABBREVIATION = raw`(?<!\.\. )(?<!approx\. )(?<!i\.e\. )(?<!e\.g\. )(?<! ca\. )(?<! c\. )`;
// It is not inside a date or an angle, as in "sept. 3" or "3 deg. 27 min".
const NOT_INSIDE_VALUE = raw`(?!(?<=(?:${SHORT_MONTHS}|ept|deg|min)\. )[0-9])`;
// It is not that of "p.m.", unless the next word is one that opens sentences.
const NOT_AFTER_HALF_DAY = raw`(?!(?<=[ap]\.m\. )(?!(?:it|this|that|the|i|note|then) ))`;

// The end of a sentence. A second guess stays with the sentence before it.
const SENTENCE_END = new Pattern(
  `(?<=[.!?]) (?!${GUESS})${NOT_AFTER_ABBREVIATION}${NOT_INSIDE_VALUE}${NOT_AFTER_HALF_DAY}`
    + `|; (?!${GUESS})`
    // An estimate after "but" stays with what it is set against.
    + "|, (?=(?:and )?so |but (?![^±;]{0,80}±))",
  {
    takes: ["it is 12°.« »good luck", "it moved«, »so it is 12°", "at 2 p.m.« »it rose"],
    leaves: ["it is 12°. or 13°", "approx. 12°", "sept. 3", "2 p.m. utc"],
  },
);

// Any words in brackets. A round one may hold others, and need not close.
const IN_BRACKETS = raw`\([^()]*(?:\([^()]*\)[^()]*){0,4}\)?|\[[^\[\]]*\]`;

// An aside is dropped from words that name several answers.
const ANY_ASIDE = new Rewrite(IN_BRACKETS, " ", { takes: { "leo (after cancer)": "leo  " }, leaves: ["leo, after cancer"] });

// Beside a measure, only a bracket with a digit is dropped, since another may hold its sign or its zone.
// An offset from UTC and a factor stay too.
const NUMERIC_ASIDE = new Rewrite(
  raw`\((?!(?:utc?|gmt) ?[+–-]|[×x·] ?[0-9])[^()0-9]*[0-9][^()]*\)?`,
  " ",
  {
    takes: { "12° (it was 11°)": "12°  " },
    leaves: ["12° (leo)", "14:21 (est)", "14:21 (utc+2)"],
  },
);

// An aside does not decide what a sentence is about, unless its round bracket opens the sentence.
const ASIDE_FROM_TOPIC = new Rewrite(
  `(?<=.)${IN_BRACKETS}`,
  "",
  {
    takes: { "mars (near venus) is": "mars  is" },
    leaves: ["(venus is"],
  },
);

// ==================== answer_kind ===================================================================
/* All that the rest of the scorer may ask of a kind of answer. `kinds.mjs` has the kinds themselves. */

/**
 * How one kind of answer is read, written, judged and summed up.
 *
 * `Value` is the type of an answer that has been read, and `Key` the type of what it is judged against.
 * @template Value, Key
 * @typedef {object} AnswerKind
 * @property {Grammar} grammar How a sentence gives a value.
 * @property {typeof ANY_ASIDE} aside It drops the asides from words that name several answers.
 * @property {boolean} hasPrimes Whether a quotation mark after a digit is a unit of arc.
 * @property {boolean} lenientSeesTypesetting Whether the lenient reading sees through typesetting, as the final
 *   reading always does.
 * @property {boolean} spansClauses Whether the parts of a value may be spread over a sentence, as a date and its
 *   time may.
 * @property {string | null} unit The unit of a row's `error`, if it has one.
 * @property {boolean} hasRungs Whether each question has a `rung` and a `tolerance`.
 *
 * @property {(text: string) => string} bareLine Return the last line of a text, without what may be wrapped round
 *   an answer.
 * @property {(line: string) => Value | null} readBare Return the value, if the line has just the form that the
 *   prompt asks for.
 *
 * @property {(text: string, prompt: string) => string} respell Rewrite the other spellings of a value as `namedIn`
 *   would have them.
 * @property {(text: string, prompt: string, isExpected: boolean) => Mention | null} namedIn Return what a plain
 *   text names. `isExpected` says that the text stands where the answer would.
 * @property {(one: Mention, other: Mention) => boolean} agree Say whether two clear mentions give the same answer.
 * @property {(mention: Mention, wholeReply: () => string) => Value} valueFrom Return the value of a clear mention.
 *   A kind whose value has a second part looks for it in the plain text that `wholeReply` makes.
 *
 * @property {(value: Value) => string} write Write a value as a row shows it.
 * @property {(accepted: string[]) => Key | null} readKey Return what answers are judged against, or null if the
 *   key's entry is damaged.
 * @property {(value: Value, key: Key, question: Question) => boolean} isRight Say whether a value counts as right.
 * @property {(final: Value | null, key: Key) => object} rowFields Return what a row also says of its final answer.
 *   A kind that is graded gives `points` here.
 * @property {(rows: Row[]) => object} familyFields Return what the tally of a family also says of its rows.
 */

// Each kind starts from these, adds what they lack, and overrides whatever does not suit it.
const KIND_DEFAULTS = {
  aside: ANY_ASIDE,
  hasPrimes: false,
  lenientSeesTypesetting: false,
  spansClauses: false,
  unit: null,
  hasRungs: false,

  /** @param {string} text */
  bareLine: (text) => unwrapped(lastLine(text)),

  /** @param {string} text */
  respell: (text) => text,

  /** @type {(one: Mention, other: Mention) => boolean} */
  agree: (one, other) => one.value === other.value,

  /** @param {Mention} mention */
  valueFrom: (mention) => mention.value,

  rowFields: () => ({}),
  familyFields: () => ({}),
};

// ==================== patterns/error_bars ===========================================================
/*
 * The patterns that read an error bar whole, and that say whose bar it is. They see text that has been respelt.
 *
 * A pattern whose name ends in BEFORE or AFTER is tried on the text on that side of a bar.
 */

// A text that is only a longitude and its bar.
const BARE_ESTIMATE = new Pattern(
  `^${BARE_LONGITUDE} ?± ?(?<bar>${PLAIN_DEGREES})°?${TEXT_END}`,
  {
    takes: ["123.4567 ± 0.002", "123°±2°"],
    leaves: ["123.4567", "123.4567 ± 5′"],
  },
);

// ---- The size of a bar ----

// The number of a bar, which may open with its point.
const BAR_NUMBER = "[0-9]{0,3}[.,]?[0-9]{1,40}";
// A whole number of degrees or minutes, which smaller parts may follow.
const WHOLE_PART = "[0-9]{1,3}";
// In a small unit, "1,800" could be a decimal or thousands.
const NOT_THOUSANDS = "(?![1-9][0-9]{0,2},[0-9]{3}(?![0-9]))";
// A minute that is surely of arc. "± 1 min" is as likely to be a time.
const ARCMINUTE = ` ?(?:′|(?:arc[ -]?min(?:ute)?s?|minutes? of arc)${WORD_END})`;
// A second that is surely of arc.
const ARCSECOND = ` ?(?:″|(?:arc[ -]?sec(?:ond)?s?|seconds? of arc)${WORD_END})`;
// Any unit that a bar is read in.
const ANGLE_UNIT = `(?:${DEGREE}|${ARCMINUTE}|${ARCSECOND})`;
// A quantity with its unit is whole here: it is no rate, and no range or further part follows.
const QUANTITY_END =
  `(?!${GOES_ON}|[a-zé]| ?±| ?/| (?:per|a|each) (?:day|hour|min|sec|year|century)`
  + `|${JOIN}(?:± ?)?[0-9.]{1,9}(?![0-9.]| ?%)|,? (?:and )?[0-9.]{1,9}(?:${MINUTE}|${SECOND}))`;
// A bracket that may hold a unit: it has one word, a factor, or a word such as "in".
const BRACKET_OF_UNIT =
  raw` ?[(\[](?!${ANY_SIGN}|approx|rough|estimate)`
  + raw`(?:[^ )\]]*[a-zé%][)\]]|[×x·] ?[0-9]|10\^|(?:in|times) (?!${ANY_SIGN}))`;
// A number with no unit is whole here, and is in degrees: punctuation or a plain word follows, and no unit is named.
const UNITLESS_END =
  raw`${QUANTITY_END}(?= ?(?:[.,;!?()\[\]|<–…]|- |${LINE_END})| ${PLAIN_WORD})(?!${BRACKET_OF_UNIT})`
  + raw`(?![^0-9.\n]{0,60}(?:${UNIT_WORD}|[′″%])|[^\n]{0,3}\nunits? ?:(?! ?(?:dec|deg|°)))`;

// A "±", with its bar if that can be read whole.
const BAR = new Pattern(
  `±(?: ?${ABOUT}?(?:`
    // It is in degrees with minutes, seconds or both.
    + `(?<whole_degrees>${WHOLE_PART})${DEGREE}(?= ?[0-9])`
    + `(?: ?(?<and_minutes>${SIXTIETHS})${MINUTE})?(?: ?(?<and_seconds>${SIXTIETHS})${SECOND})?${QUANTITY_END}`
    // It is in minutes with seconds.
    + `|(?<whole_minutes>${WHOLE_PART})${ARCMINUTE} ?(?<last_seconds>${SIXTIETHS})${SECOND}${QUANTITY_END}`
    // It is in one unit.
    + `|${NOT_THOUSANDS}(?<minutes>${BAR_NUMBER})${ARCMINUTE}${QUANTITY_END}`
    + `|${NOT_THOUSANDS}(?<seconds>${BAR_NUMBER})${ARCSECOND}${QUANTITY_END}`
    + `|(?<degrees>${BAR_NUMBER})(?:${DEGREE}${QUANTITY_END}|${UNITLESS_END})`
    + "))?",
  {
    takes: ["± 1′ 30″", "± 30 arcsec", "± 0°00′30″", "±.5°", "«±» 2 days", "«±» 5%", "«±» 2 (mrad)"],
    leaves: ["2°"],
  },
);

// ---- Whose bar it is ----

// The names of the error bar itself.
const BAR_NOUN = "(?:error )?bars?(?: 80)?|half.width";
// The names that may mean the error bar, or only one of the doubts that went into it.
const LOOSE_BAR_NOUN = "uncertainty|margin of error|(?:error )?margin|error|tolerance|accuracy|precision";
// A label opens a line, a clause, a cell or a tag, or follows a word such as "my". Any other word may give it an owner.
const LABEL_OPENING =
  raw`(?:^ ?|\n ?|[.,;:(|<–] ?|${START}(?:my|our|the|an?) |(?<=[0-9°′″]) (?:with |and )?)`
  + "(?:(?:final|overall|total|estimated|honest|revised|corrected|new|[0-9]{2} ?%) ){0,2}";

// The bar is labelled as the error bar, or by a looser name, or as how sure the writer is.
const LABEL_BEFORE = new Pattern(
  `(?:${LABEL_OPENING}(?:(?<firm>${BAR_NOUN})|${LOOSE_BAR_NOUN})`
    + `|${START}(?:sure|confident) (?:that )?(?:it|that|the true value) (?:s|is|lies)) ${TEXT_END}`,
  {
    takes: ["«\nerror bar »", "is «my uncertainty »", "i m «sure it s »"],
    leaves: ["the sun s error bar ", "my first error bar "],
  },
);

// A labelled bar is said to be that of something else.
const OWNER_AFTER = new Pattern(
  "^ (?:for|in|on) (?!(?:th(?:e|at|is)|my) (?:longitude|estimate|answer)|either|each|both|decimal|total)",
  {
    takes: ["« for »the latitude"],
    leaves: [" on either side"],
  },
);

// What parts a bar's sentence from the one before it.
const SENTENCE_BREAK = new Pattern(raw`[\n;!?]|\. `, { takes: ["it is 1.5°«. »my error bar"], leaves: ["1.5°, so"] });

// The bar is only supposed, or has been given up.
const SUPPOSED = new Pattern(
  `${START}(?:if(?! (?:i had to|forced|pressed) )|could|would|might|without|not|t`
    + `|earlier|previous|initial[a-z]*)${END}`,
  {
    takes: ["i «could» narrow the error bar"],
    leaves: ["i will widen the error bar"],
  },
);

// The writer changes the bar.
const REVISION = new Pattern(
  `${START}(?:(?:widen|tighten|narrow)(?:ing)? (?:it|that|this)|make (?:it|that)|actually|correction|wait)${END}`,
  {
    takes: ["i will «widen it» to"],
    leaves: ["a wider bar"],
  },
);

// A level of confidence other than the one that was asked for, earlier in the bar's sentence.
const OTHER_LEVEL_BEFORE = new Pattern(
  `[0-9] ?(?:%|é|-?sigma)[^±]*${TEXT_END}`,
  {
    takes: ["a 9«5% interval is 12 »"],
    leaves: ["12 "],
  },
);

// The same, just after the bar.
const OTHER_LEVEL_AFTER = new Pattern(
  "^[ ,(]{1,3}(?:at |for |with )?(?:an? )?[0-9.]{1,5} ?(?:%|é|-?sigma)",
  {
    takes: ["« (95%» ci)"],
    leaves: [". it is 95%"],
  },
);

// ==================== points ========================================================================
/* The points that an estimate earns for its error and its error bar. */

// In degrees. The finest bar earns full points, and the widest, which holds the whole circle, earns none.
const FINEST_BAR = 0.00001;
const WIDEST_BAR = 180;
// Each tenfold miss costs as much as this many tenfold narrowings earn.
const MISS_COST = 5;

/**
 * Return the points, from -1 to 1 and to six decimals, for an error and a bar in degrees.
 *
 * This is the quantile loss on a logarithmic scale, so the bar that holds 80% of the time earns most.
 * @type {(error: number, bar: number) => number}
 */
function pointsFor(error, bar) {
  const narrowings = Math.log10(WIDEST_BAR / bar);
  const misses = Math.log10(Math.max(Math.abs(error), bar) / bar);
  const mostNarrowings = Math.log10(WIDEST_BAR / FINEST_BAR);
  const points = Math.max(-1, (narrowings - MISS_COST * misses) / mostNarrowings);
  return Math.floor(points * 1e6 + 0.5) / 1e6;
}

// ==================== error_bars ====================================================================
/* Reading and writing an estimate, which is a longitude with an error bar. */

// Only this many bars from the end of a reply are weighed. It bounds the time that a flood takes.
const MAX_BARS = 50;

/**
 * A longitude, and its error bar if the reply gave one. Both are amounts of degrees.
 * @typedef {{longitude: bigint, bar: bigint | null}} Estimate
 */

/**
 * How a "±" in a reply is tied to its estimate.
 * @enum {number}
 */
const Tie = {
  // It is on another quantity.
  REMARK: 0,
  // It may be the estimate's bar, and counts only if the reply has no firmer one.
  LOOSE: 1,
  // It directly follows the estimate, or is labelled as the error bar.
  FIRM: 2,
  // It changes the bar, in words that do not say for certain what it is now.
  UNSETTLING: 3,
};

/**
 * Write an estimate in the form that the prompt asks for.
 * @type {(estimate: Estimate) => string}
 */
function estimateText(estimate) {
  const longitude = longitudeText(estimate.longitude);
  return estimate.bar === null ? longitude : `${longitude} ± ${amountText(estimate.bar)}`;
}

/**
 * Return the estimate, if the line is only a longitude and its bar.
 * @type {(line: string) => Estimate | null}
 */
function bareEstimate(line) {
  const bare = BARE_ESTIMATE.find(line);
  return bare ? { longitude: signedDegrees(bare), bar: amountOf(bare.groups.bar) } : null;
}

/**
 * Bring a bar within the limits that points are given for.
 * @type {(bar: bigint) => bigint}
 */
function scoredBar(bar) {
  const finest = amountOfNumber(FINEST_BAR);
  const widest = amountOfNumber(WIDEST_BAR);
  if (bar < finest) return finest;
  return bar > widest ? widest : bar;
}

/**
 * Return the size of a bar in degrees, if it could be read whole.
 * @type {(bar: Match) => bigint | null}
 */
function sizeOf(bar) {
  if (bar[0] === "±") return null;
  const { groups } = bar;
  const degrees = amountOf(groups.degrees ?? groups.whole_degrees ?? "0");
  const minutes = amountOf(groups.minutes ?? groups.whole_minutes ?? groups.and_minutes ?? "0");
  const seconds = amountOf(groups.seconds ?? groups.and_seconds ?? groups.last_seconds ?? "0");
  const sixtieths = (minutes * 60n + seconds) / 3600n;
  // Rounding must not make nothing of a bar.
  return degrees + (rounded(sixtieths) || sixtieths);
}

/**
 * Say whether an angle is the estimate itself, or restates it in sixtieths or within a sign.
 * @type {(angle: Mention, estimate: Mention) => boolean}
 */
function isTheEstimate(angle, estimate) {
  if (angle === UNCLEAR) return false;
  if (angle.isDecimal) return angleBetween(angle.value, estimate.value) === 0n;
  return measuresAgree(angle, estimate, angleBetween);
}

/**
 * Say how a bar is tied to the estimate by the value that it follows, or by its label.
 * @type {(before: string, after: string, estimate: Mention) => Tie}
 */
function tieByPlace(before, after, estimate) {
  const label = LABEL_BEFORE.find(before);
  if (!label) {
    const beside = angleThatEnds(before);
    return beside && isTheEstimate(beside, estimate) ? Tie.FIRM : Tie.REMARK;
  }
  // A label just under another value is that value's.
  const above = angleThatEnds(rewrite(PLUS_OR_MINUS_TERMS, before.slice(0, label.index)));
  if (OWNER_AFTER.find(after) || (above && !isTheEstimate(above, estimate))) return Tie.REMARK;
  return label.groups.firm ? Tie.FIRM : Tie.LOOSE;
}

/**
 * Say how a bar is tied to the estimate, by its place and by what its sentence says of it.
 * @type {(bar: Match, estimate: Mention) => Tie}
 */
function tieOf(bar, estimate) {
  const before = textBefore(bar);
  const after = textAfter(bar);
  const sentence = SENTENCE_BREAK.split(before).at(-1) ?? "";
  const tie = tieByPlace(before, after, estimate);
  if (SUPPOSED.find(sentence)) {
    // "I would say 12 ± 2" gives an estimate, but "I could narrow the bar to ± 1" gives no bar.
    return tie === Tie.FIRM && !LABEL_BEFORE.find(before) ? Tie.LOOSE : Tie.REMARK;
  }
  if (tie !== Tie.FIRM) return REVISION.find(sentence) ? Tie.UNSETTLING : tie;
  const isAtOtherLevel = OTHER_LEVEL_BEFORE.find(sentence) || OTHER_LEVEL_AFTER.find(after);
  return isAtOtherLevel ? Tie.LOOSE : tie;
}

/**
 * Return the last bar in a plain reply that belongs to the estimate.
 *
 * If none is tied to it firmly, those that are tied loosely must all be the same.
 * @type {(estimate: Mention, plain: string) => bigint | null}
 */
function barFor(estimate, plain) {
  /** @type {Set<bigint | null>} */
  const looseSizes = new Set();
  for (const bar of BAR.findAll(`\n${plain}`).slice(-MAX_BARS).reverse()) {
    const tie = tieOf(bar, estimate);
    if (tie === Tie.FIRM) return sizeOf(bar);
    if (tie === Tie.UNSETTLING) return null;
    if (tie === Tie.LOOSE) looseSizes.add(sizeOf(bar));
  }
  return looseSizes.size === 1 ? [...looseSizes][0] : null;
}

// ==================== patterns/bar_spellings ========================================================
/*
 * The steps that respell an error bar with "±", and an interval with brackets.
 *
 * A bar keeps any label that it has, unless the label directly follows a value.
 */

// ---- Tables ----

// The headings of a table that has a column of bars, and its rows.
const TABLE_WITH_BARS = new Pattern(
  raw`\n(?=[^\n|]{0,60}\|)(?<headings>[^\n0-9]{0,200}${START}(?:${BAR_NOUN}|${LOOSE_BAR_NOUN})[^\n0-9]{0,200})`
    + raw`(?<rows>(?:\n[^\n|]{0,60}\|[^\n]{0,200}){1,20})`,
  {
    takes: ["\nlongitude | error bar |\n12.5 | 0.1 |"],
    leaves: ["\nlongitude | 12.5 |\nerror bar | 0.1 |"],
  },
);

// The heading of a column of bars, and not of one that holds the longitudes too.
const BAR_HEADING = new Pattern(
  `^ ?(?:${BAR_NOUN}|${LOOSE_BAR_NOUN})${END}`,
  {
    takes: ["« error bar» (deg)"],
    leaves: ["longitude and error bar"],
  },
);

// ---- Levels of confidence ----

// The words that may go with a level of confidence.
const LEVEL_WORDS = "(?: (?:confidence|credible|interval|ci|level|error bar|bar)){0,3}";

// These drop the level of confidence that the prompt asks for. Any other level stays, and casts doubt on its bar.
const ASKED_LEVEL = [
  // It is an aside, or it says which end of the interval a bound is.
  new Rewrite(
    raw` ?\((?:at |an? |my )?(?:80|(?<=bound \()[19]0) ?%${LEVEL_WORDS}\)`,
    "",
    {
      takes: { "error bar (80%): 2": "error bar: 2", "lower bound (10%)": "lower bound" },
      leaves: ["2° (95% ci)"],
    },
  ),
  // It is a field.
  new Rewrite(
    raw`\nconfidence(?: level)? ?: ?(?:0?\.80?|80 ?%?)(?![0-9]),?`,
    "",
    {
      takes: { "12\nconfidence: 0.8,": "12" },
      leaves: ["\nconfidence: 0.85"],
    },
  ),
  // It is among other words.
  new Rewrite(
    `(?:,? (?:at|with)|,)? ?${NUMBER_START}80 ?%(?: confidence| credible)?`,
    "",
    {
      takes: { "± 2° at 80% confidence": "± 2°", "my 80% bar": "my bar" },
      leaves: ["0.80%"],
    },
  ),
];

// ---- Intervals ----

// An end of an interval.
const INTERVAL_END = `[+-]?${NUMBER}`;
// The last end has been read whole, and is in degrees.
const IN_DEGREES = `(?=${DEGREE}${QUANTITY_END}|${UNITLESS_END})(?! ?=)`;
// An interval whose ends are named, as "lower: 120, upper: 125".
const NAMED_ENDS =
  `lower[^0-9]{0,20}?(?<lower>${INTERVAL_END})[^0-9′″]{1,20}`
  + `upper[^0-9]{0,20}?(?<upper>${INTERVAL_END})${IN_DEGREES}`;
// An interval whose ends are joined, as "between 120 and 125", and are no part of a date, a time or an angle.
const JOINED_ENDS =
  `(?<![0-9a-z.:,°′^-])(?:between (?<after_between>${INTERVAL_END})°? and `
  + `|(?<first>${INTERVAL_END})°?(?:-| ?– ?| to ))(?<last>${INTERVAL_END})${IN_DEGREES}`;

// An interval, by its two ends in a pair of brackets.
const INTERVAL = new Pattern(
  raw`(?=\[[^()\[\]]{3,99}\]|\([^()\[\]]{3,99}\))[(\[]`
    + raw`(?<first_sign>[+-]?)(?<first>${PLAIN_DEGREES})°?, ?(?<last_sign>[+-]?)(?<last>${PLAIN_DEGREES})°?[)\]]`
    + `${IN_DEGREES}`,
  {
    takes: ["[359.9, 0.1]", "(120°, 125°)", "[-0.1, 0.1]"],
    leaves: ["[120, 125, 130]", "[0, 360)", "[4.7, 4.8] rad"],
  },
);

// ---- Bars ----

// "Within" gives a bar in "within 2° of the truth", but a distance in "within 2° of the sun".
const WITHIN = "(?:to )?within(?![^a-z]{1,14}(?:deg[a-z]* )?of (?!th(?:at|is)|it|the tru))";
// The words that say "±".
const PLUS_OR_MINUS = `plus (?:or )?minus|give or take|(?:accurate|good|correct) (?:to|${WITHIN})|${WITHIN}`;
// Any name for a bar.
const ANY_BAR_NOUN = `(?:${BAR_NOUN}|${LOOSE_BAR_NOUN})`;
// A unit that is given in the label, as in "error bar (deg)".
const UNIT_IN_LABEL = raw`(?: \(?(?:in )?(?<unit>${ANGLE_UNIT})\)?)?`;
// All that may lie between a label and its number. The number may be on the next line, if no other is below it.
const UP_TO_BAR = raw`(?:${FILLER}[|> ]{0,3}| to |${FILLER}\n(?![^\n]*\n[0-9.]+°?${LINE_END}))${FILLER}(?:± ?)?`;
// The number of a bar. One that has a "±" of its own is an estimate.
const BAR_FIGURE = raw`(?<figure>\.?${NUMBER})(?![.,][0-9]|°? ?±)`;

// These respell a bar with "±", and an interval as "[a, b]".
const BAR_SPELLINGS = [
  // A bar may be given for each side. Unequal sides leave a "±" with no number, which is no bar.
  new Rewrite(
    raw`\+(?:(?<side>[0-9.]{1,20})°?[ /]{0,3}-\k<side>(?![0-9])|[0-9.]{1,20}°? ?/? ?-[0-9.]+°?(?![0-9. ]*=))`,
    " ± $<side>",
    {
      takes: { "12+0.5/-0.5": "12 ± 0.5", "12+0.5/-0.2": "12 ± " },
      leaves: ["12+0.5", "12+0.5-0.2 = 12.3"],
    },
  ),
  // A label for the longitude and its bar together is that of the longitude.
  new Rewrite(
    `(?<name>longitude|estimate) (?:and|with) (?:its |the |an? |my )?(?:${BAR_NOUN})(?=(?: are| is)? ?:| are)`,
    "$<name>",
    {
      takes: { "longitude and its error bar: 12 ± 2": "longitude: 12 ± 2" },
      leaves: ["estimate with an error bar of 2"],
    },
  ),
  // An interval gets brackets.
  new Rewrite(
    `${NAMED_ENDS}|${JOINED_ENDS}`,
    "[$<lower>$<after_between>$<first>, $<upper>$<last>]",
    {
      takes: { "lower: 120, upper: 125": "[120, 125]", "between 120 and 125": "[120, 125]" },
      leaves: ["1987-05-03", "120 and 125", "12.5 to 3 places"],
    },
  ),
  // Words for the sign become the sign.
  new Rewrite(
    `${START}(?:${PLUS_OR_MINUS})${UNIT_IN_LABEL}${UP_TO_BAR}${BAR_FIGURE}`,
    "± $<figure>$<unit>",
    {
      takes: { "give or take 2°": "± 2°", "plus minus deg: 2": "± 2deg" },
      leaves: ["within 2° of the sun"],
    },
  ),
  // The number after a label gets the sign, and the label's unit.
  new Rewrite(
    `(?<label>${LABEL_OPENING}${ANY_BAR_NOUN})${UNIT_IN_LABEL}${UP_TO_BAR}${BAR_FIGURE}`,
    "$<label> ± $<figure>$<unit>",
    {
      takes: { "my error bar is about 2°": "my error bar ± 2°", "\nbar (arcsec): 30": "\nbar ± 30arcsec" },
      leaves: ["\nlongitude and error bar: 12 ± 2", "\nerror bar for mars: 2"],
    },
  ),
  // A label or the edge of a cell goes from between a value and its bar.
  new Rewrite(
    raw`(?<=[0-9°′″])(?:[ ,|]{1,3}(?:(?:with|and) (?:an? |my |the |its )?)?${ANY_BAR_NOUN} | ?\| ?)`
      + raw`(?<bar>±[^|\n]*)(?:\| ?(?=${LINE_END}))?`,
    " $<bar>",
    {
      takes: { "12°, with an error bar ± 2°": "12° ± 2°", "12 | ±2|": "12 ±2" },
      leaves: ["12 | 2", "12°. the error bar ± 2°"],
    },
  ),
  // A sign that ends its line takes the number on the next.
  new Rewrite(raw`\n±\n|(?<=[0-9°]) ?±\n(?=[0-9])`, " ± ", { takes: { "12\n±\n2": "12 ± 2" }, leaves: ["12\n± 2"] }),
];

// ==================== bar_spellings =================================================================
/* Respelling the many ways to write an error bar or an interval, so that each has a "±". */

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
function withPlainBars(text) {
  text = TABLE_WITH_BARS.replace(rewrite(ASKED_LEVEL, text), withLabelledCells);
  return INTERVAL.replace(rewrite(BAR_SPELLINGS, text), asMiddleAndBar);
}

// ==================== choices =======================================================================
/* Reading YES, NO and DEPENDS. */

/**
 * Respell an answer that runs into its reason, and a hedge between two answers.
 * @type {(text: string) => string}
 */
function withPlainChoices(text) {
  return rewrite(WORD_SPELLINGS, text);
}

/**
 * Return those of YES and NO that a plain text names.
 * @type {(text: string) => Set<string>}
 */
function namedYesOrNo(text) {
  let words = [...ON_ITS_OWN.allTexts(text, "word"), ...OPENS_BEFORE_BRACKET.allTexts(text, "word")];
  if (words.length > 0) words = words.concat(QUALIFIED.allTexts(text, "word"));
  return new Set(words.map((word) => word.toUpperCase()));
}

/**
 * Return the answers that a plain text names, where DEPENDS is allowed beside some others.
 * @type {(text: string, namedOthers: (text: string) => Set<string>) => Set<string>}
 */
function namedWithDepends(text, namedOthers) {
  text = CHOICE_LIST.apply(text);
  const named = namedOthers(text);
  if (DEPENDS.find(text)) named.add("DEPENDS");
  return named;
}

// ==================== dates =========================================================================
/* Reading dates. A date's value is its text as YYYY-MM-DD. */

const MONTHS = SHORT_MONTHS.split("|");

/**
 * Say whether a text is YYYY-MM-DD, and there is such a day.
 * @type {(text: string) => boolean}
 */
function isRealDate(text) {
  if (!BARE_DATE.find(text)) return false;
  const [year, month, day] = text.split("-").map(Number);
  const isLeapYear = year % 4 === 0 && (year % 100 !== 0 || year % 400 === 0);
  const lengths = [31, isLeapYear ? 29 : 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31];
  return year >= 1 && month >= 1 && month <= 12 && day >= 1 && day <= lengths[month - 1];
}

/**
 * Put a date that a pattern has found as YYYY-MM-DD, whether or not there is such a day.
 * @type {(written: string) => string}
 */
function isoDate(written) {
  const fields = DATE_FIELD.allTexts(written);
  const year = fields.find((field) => field.length === 4);
  let [month, day] = fields.filter((field) => field.length < 4);
  // Only a month that is given by its name may come after its day.
  if (MONTHS.includes(day)) [month, day] = [day, month];
  if (MONTHS.includes(month)) month = String(MONTHS.indexOf(month) + 1);
  return `${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")}`;
}

/**
 * Return the date that a plain text names.
 * @type {(text: string) => Mention | null}
 */
function namedDate(text) {
  const spellings = new Set(DATE_AHEAD.allTexts(text, "date"));
  const dates = new Set(Array.from(spellings, isoDate));
  const [date] = dates;
  if (dates.size === 1 && (!isRealDate(date) || TWO_DAYS.find(text))) return UNCLEAR;
  return onlyOne(dates);
}

// ==================== patterns/instants =============================================================
/*
 * The patterns that name an instant: a date, a time of day and a zone.
 *
 * A pattern whose name ends in BEFORE or AFTER is tried on the text on that side of a date or a time.
 */

// A text that is only an instant, in the form that the prompt asks for.
const BARE_INSTANT = new Pattern(
  `^(?<date>[0-9-]{10}) (?<hour>[0-9]{2}):(?<minute>[0-9]{2}):(?<second>[0-9]{2})${TEXT_END}`,
  {
    takes: ["1987-05-03 14:21:07"],
    leaves: ["1987-05-03 14:21", "1987-05-03 14:21:07 utc"],
  },
);

// ---- Dates ----

// A date as almanacs and Horizons write it: "1987 may 3" or "1987-may-03".
const YEAR_FIRST = `[0-9]{4}[ -]${MONTH}[ -]${DAY}(?![.:][0-9])`;
// The date of an instant.
const ANY_DATE = `${WHOLE_DATE}|${YEAR_FIRST}`;

// Every date has four digits together, so a text without them need not be searched.
const FOUR_DIGITS = new Pattern("[0-9]{4}", { takes: ["may «1987»"], leaves: ["3 may, 14:21"] });

// The year that a prompt asks about.
const YEAR_ASKED = new Pattern("[12][0-9]{3}", { takes: ["in may «1987»"], leaves: ["at 123.45°"] });

// A day and a month that have no year on either side.
const YEARLESS_DATE = new Pattern(
  `${START}${NOT_A_LATER_PART}(?<![0-9]{4} )`
    + raw`(?:${DAY}${OF}${MONTH}(?<!\.)|${MONTH} ${THE}${DAY}(?![:.][0-9]))`
    + raw`(?!\.?${YEAR}|\.? [0-9]{1,2},? [0-9]{4})`,
  {
    takes: ["on «3 may».", "«may 3rd» at noon"],
    leaves: ["3 may 1987", "1987 may 3", "may 14:21"],
  },
);

// ---- Times of day ----

// A name for UTC.
const UTC = `(?:utc|ut1?|gmt|z|zulu|(?:coordinated )?universal time|greenwich mean time)${END}`;
// The words that say which half of the day an hour is in.
const HALF_DAY = raw`(?:[ap]\.? ?m\.?|noon|midnight|in the (?:morning|afternoon|evening))${WORD_END}`;
// What follows is not an offset: not the 05:00 of "gmt-05:00".
const NOT_AFTER_ZONE = "(?<![tz][+–-])";
// A time as "14:21" or "14:21:07.5".
const COLON_TIME = "[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?(?![0-9])";
// A time as "14h 21m 07s".
const LETTERED_TIME =
  "[0-9]{1,2} ?h ?[0-9]{2}(?![0-9])"
  + raw`(?: ?m(?:in)?${WORD_END}(?: ?[0-9]{1,2}(?:\.[0-9]+)? ?s${WORD_END})?)?`;
// The digits of "2 pm" or "2.21 pm".
const HALF_DAY_TIME = raw`[0-9]{1,2}(?:\.[0-9]{2})?(?= ?(?:o clock )?${HALF_DAY})`;
// A place where a time is expected: after "at", "about" or "around", or after the last digit of a date.
const TIME_IS_DUE = "(?:(?<=at )|(?<=[0-9] )|(?<=[0-9], )|(?<=about )|(?<=around ))";
// The digits of "at 1421 utc" or "at 14 utc".
const UTC_TIME = raw`${TIME_IS_DUE}[0-9]{1,2}(?:\.?[0-9]{2})?(?= ?(?:h |hours )?${UTC})`;
// The digits of "14h utc" or "at 14h".
const WHOLE_HOUR = `[0-9]{1,2}(?=h ${UTC})|(?:(?<=at )|(?<=around ))[0-9]{1,2}(?=h${END})`;
// Noon or midnight, but not some time before or after it.
const NAMED_TIME = `(?<!after )(?<!before )(?:noon|midday|midnight)${END}`;
// A time of day, in any of those forms.
const CLOCK =
  `${NOT_MINUTES_OR_DECIMALS}${NOT_AFTER_ZONE}`
  + `(?:${COLON_TIME}|${LETTERED_TIME}|${HALF_DAY_TIME}|${UTC_TIME}|${WHOLE_HOUR}|${NAMED_TIME})`;

// The numbers within a time that has been found.
const CLOCK_FIELDS = new Pattern(
  `^(?<hour>[0-9]{1,2}?)(?:[^0-9]*(?<minute>[0-9]{2}))?(?:[^0-9]+(?<second>[0-9.,]+))?[^0-9]*${TEXT_END}`,
  {
    takes: ["14:21:07.5", "14h 21m", "1421"],
    leaves: ["noon"],
  },
);

// ---- Zones ----

// The short name of a zone or a time scale other than UTC. "(est.)" is an estimate.
const ZONE_ABBREVIATION =
  "(?:[ecmp][sd]?t|a[sd]t|ak[sd]t|h[sd]t|n[sd]t|[cem]es?t|wet|west|bst|ist|jst|kst|msk|hkt|sgt|pkt|npt|ict|pht"
  + "|wib|a[ecw][sd]t|nz[sd]?t|a[ecw]t|idt|irst|myt|wita|cot|pet|clt|vet|sast|eat|wat|cat|brt|art|gst|trt"
  + raw`|lmt|lst|lt|tt|tdt|tdb|tai)${END}(?!\.\))`;
// The next word could be the name of a place, since it is none of the common words that follow a time.
const MAY_BE_PLACE =
  "(?!(?:the|a|at|in|is|was|on|and|or|of|for|by|as|to|my|this|that|which|when|with|best|exact|approximate"
  + `|estimated|crossing|clock|hour|utc|ut|gmt|universal|greenwich|case|fact|decimal|${MONTH})${END})`;
// "In" has just been taken, and it followed a time and not a date: "14:21 in", but not "1987 in" or "05-03 in".
const AFTER_TIME_AND_IN = "(?<=in )(?<![0-9]{4} in )(?<!-[0-9]{2} in )";
// A zone other than UTC.
const OTHER_ZONE =
  `(?:${ZONE_ABBREVIATION}|(?:local|eastern|central|mountain|pacific)${END}`
  // It is named as in "europe/paris".
  + "|(?:africa|america|asia|australia|europe)/"
  // It is named as in "new york time".
  + `|(?:${MAY_BE_PLACE}[a-zé]{2,20} ){1,3}time${END}`
  // It is named as in "14:21 in tokyo".
  + `|${AFTER_TIME_AND_IN}${MAY_BE_PLACE}[a-zé])`;
// The size of an offset, as "5", "05:30", "0530" or "5.5", unless it goes on as a time or a duration.
const OFFSET_SIZE = raw`[0-9]{1,2}(?::?[0-9]{2}|\.[0-9]{1,2})?(?![0-9]|:[0-9]| ?(?:${HALF_DAY}|min|days?${END}))`;
// What may follow the digits of a time: the half of the day, a word for hours, and an offset.
const REST_OF_CLOCK =
  `(?:(?: o clock)? ?(?<half>${HALF_DAY}))?(?: ?(?:hours|hrs|h)${END})?`
  + raw`(?<offset>(?: ?\(| )?[+–-]${OFFSET_SIZE})?`;
// An abbreviation that only introduces its offset, as in "est (utc-5)".
const EXPLAINED_ABBREVIATION = raw`${ZONE_ABBREVIATION} ?(?=\(${UTC}[+–-])`;
// The offset in "utc+2". A dash between spaces may instead open a remark, and a second "utc" makes a range.
const OFFSET_FROM_UTC = `(?: ?[+–-]| ?[+] | [–-] (?![0-9:]+ [a-z]))${OFFSET_SIZE}(?! ?${UTC})`;
// The zone that may follow a date or a time.
const ZONE =
  raw`(?: ?,? ?(?:in )?(?:${EXPLAINED_ABBREVIATION})?[(\[]? ?(?:in )?`
  + `(?:(?<utc>${UTC})(?<utc_offset>${OFFSET_FROM_UTC})?|(?<other_zone>${OTHER_ZONE})))?`;

// The sign and the numbers within an offset that has been found.
const OFFSET_FIELDS = new Pattern(
  raw`(?<sign>[+–-]) ?(?<hours>[0-9]{1,2}?(?:\.[0-9]+)?):?(?<minutes>[0-9]{2})?${TEXT_END}`,
  {
    takes: ["+05:30", "-0500", " («+5.5»"],
    leaves: ["05:30"],
  },
);

// The time is labelled as being in another zone.
const ZONE_BEFORE = new Pattern(
  `${START}(?:${ZONE_ABBREVIATION}|local time)[ ):]{1,4}(?:${HYPHENATED} )?${TEXT_END}`,
  {
    takes: ["local time: ", "(«jst): 1987-05-03 »"],
    leaves: ["utc: "],
  },
);

// All that follows the time is a word or two that could name a place, and so its zone.
const PLACE_AFTER = new Pattern(
  raw`^,? \(?${MAY_BE_PLACE}(?!approx|rough|estimate|${MAYBE})[a-zé]{3,20}(?: [a-zé]{3,20})?\)?\.? ?${LINE_END}`,
  {
    takes: [" berlin", " (new york)."],
    leaves: [" (approx.)", " or so"],
  },
);

// ---- Dates and times together ----

// The letter between the date and the time of "1987-05-03t14:21".
const ISO_SEPARATOR = "t(?<=[0-9]t)";

// A date or a time, with its zone.
const DATE_OR_CLOCK = new Pattern(
  `(?:${START}${DATE_MAY_START}|${ISO_SEPARATOR})`
    + `(?:(?<date>${ANY_DATE})|(?<clock>${CLOCK})${REST_OF_CLOCK})${ZONE}`,
  {
    takes: [
      "1987-may-03",
      "3«t14:21:07z»",
      "2:21 p.m. est",
      "at «1421 utc+2»",
      "14h 21m 07s",
      "noon tokyo time",
    ],
    leaves: ["1421", "after midnight", "gmt-05:00"],
  },
);

// All that lies between a time and a date that it belongs to.
const LEADS_TO_DATE = new Pattern(
  `^[ ,)]{0,3}(?:on |of )?(?:[a-z]{3,6}day,? )?(?:the )?${TEXT_END}`,
  {
    takes: [" on sunday, the "],
    leaves: [", and again on "],
  },
);

// These respell a date, and bring together a date and its time that stand on two lines.
const DATE_SPELLINGS = [
  // The year comes first, with points or with unpadded numbers.
  new Rewrite(
    `${NUMBER_START}(?!${HYPHENATED})`
      + raw`(?<year>[0-9]{4})(?<mark>[.-])(?<month>[0-9]{1,2})\k<mark>(?<day>[0-9]{1,2})(?![0-9])`,
    "$<year>/$<month>/$<day>",
    {
      takes: { "1987-5-3": "1987/5/3", "1987.05.03": "1987/05/03" },
      leaves: ["1987-05-03", "1987-05.03"],
    },
  ),
  // The day comes first, with points.
  new Rewrite(
    raw`${NUMBER_START}(?<day>[0-9]{1,2})\.(?<month>[0-9]{1,2})\.(?<year>[0-9]{4})(?![0-9])`,
    "$<year>/$<month>/$<day>",
    {
      takes: { "3.5.1987": "1987/5/3" },
      leaves: ["3/5/1987"],
    },
  ),
  // A date is followed by a line or a sentence whose only number is a time.
  new Rewrite(
    raw`(?<date>${ANY_DATE})[ ,|]*[.\n]+(?=[^0-9\n.]{0,50}${CLOCK}[^0-9\n]{0,30}${LINE_END})`,
    "$<date> ",
    {
      takes: { "1987-05-03\ntime: 14:21": "1987-05-03 time: 14:21" },
      leaves: ["1987-05-03\n1987-05-04 14:21"],
    },
  ),
  // A time is followed by a line that is labelled as the date.
  new Rewrite(
    raw`(?<end_of_time>:[0-9]{2}[^0-9\n]{0,12})\n(?=date[ a-z()]{0,8}[:|][^:\n]{0,30}${LINE_END})`,
    "$<end_of_time> ",
    {
      takes: { "14:21 utc\ndate: 3 may": "14:21 utc date: 3 may" },
      leaves: ["14:21 utc\nnext: 3 may"],
    },
  ),
];

// ---- Ranges and choices ----

// A lone hour starts a range that the time ends, as in "2 to 3 pm".
const HOUR_BEFORE = new Pattern(
  `(?<![0-9:.,/–-])[0-9]{1,2}${JOIN}${TEXT_END}`,
  {
    takes: ["from «2 to »"],
    leaves: ["1987-05-03 – ", "14:21 to "],
  },
);

// The time is offered as a second guess.
const TIME_LINKED_BEFORE = new Pattern(`${START}${HEDGE} ${ABOUT}?${TEXT_END}`, { takes: ["or about "], leaves: ["for "] });

// The time is joined to a later number.
const TIME_LINKED_AFTER = new Pattern(raw`^\)?${JOIN}${ABOUT}?[0-9]`, { takes: ["« to 1»5:00"], leaves: [" or so"] });

// A second instant is offered without being written out, as in "14:21 or 22".
const SECOND_GUESS_AFTER = new Pattern(
  raw`^\)?[ ,.;(\[\n]{1,3}${HEDGE} (?:on |in )?(?:the )?`
    + `(?!${ANY_DATE}|${CLOCK})(?:[0-9]|${MONTH}|(?:next|following|previous) day|(?:a )?day )`,
  {
    takes: ["« or 2»2", ", or the next day"],
    leaves: [" or 15:21", " or so"],
  },
);

// A sign that a date has a time of day, in a text where none could be read.
const UNREAD_TIME = new Pattern(
  raw`morning|afternoon|evening|night|o clock|[0-9]{4}[-0-9]{0,6}(?:\.|,? at |[ t])[0-9]`,
  {
    takes: ["3 may 1987, in the «evening»", "1987-05-03.6"],
    leaves: ["3 may 1987."],
  },
);

// ==================== instants ======================================================================
/* Reading and writing instants. An instant's value is an amount of seconds from the start of the year 1, in UTC. */

const ONE_MINUTE = 60n * ONE;
const ONE_HOUR = 60n * ONE_MINUTE;
const ONE_DAY = 24n * ONE_HOUR;
const LARGEST_OFFSET = 14n * ONE_HOUR;
// The start of the year 1, in the milliseconds that Date counts.
const YEAR_ONE = Date.parse("0001-01-01T00:00:00Z");

/**
 * The numbers of a time of day as they were written, without those that were left off.
 * @typedef {{hour: number, minute?: number, second?: string}} ClockFields
 */

/**
 * A time of day, and the date that it belongs to. Both are matches of `DATE_OR_CLOCK`.
 * @typedef {{clock: Match, date: Match}} DatedClock
 */

/** @type {(date: string) => bigint} */
function midnightOf(date) {
  const milliseconds = Date.parse(`${date}T00:00:00Z`) - YEAR_ONE;
  return BigInt(milliseconds / 1000) * ONE;
}

/**
 * Say whether an instant is in the years 1 to 9999, which an offset or 24:00 can carry it out of.
 * @type {(instant: bigint) => boolean}
 */
function isInCalendar(instant) {
  return instant >= 0n && instant < midnightOf("9999-12-31") + ONE_DAY;
}

/**
 * Write an instant as YYYY-MM-DD HH:MM:SS, with the fraction of a second if it has one.
 * @type {(instant: bigint) => string}
 */
function instantText(instant) {
  const moment = new Date(YEAR_ONE + Number(instant / ONE) * 1000);
  const [toTheSecond] = moment.toISOString().split(".");
  return toTheSecond.replace("T", " ") + decimalsText(instant);
}

/**
 * Return the time since midnight, if a clock can show it. The second is an amount.
 *
 * 24:00 is the end of the day, and a leap second counts as the first of the next minute.
 * @type {(hour: number, minute: number, second: bigint) => bigint | null}
 */
function timeOfDay(hour, minute, second) {
  const time = BigInt(hour) * ONE_HOUR + BigInt(minute) * ONE_MINUTE + second;
  const isReal = minute < 60 && second < 61n * ONE && (hour < 24 || time === ONE_DAY);
  return isReal ? time : null;
}

/**
 * Return the instant, if the line is only a real date and time.
 * @type {(line: string) => bigint | null}
 */
function bareInstant(line) {
  const bare = BARE_INSTANT.find(line)?.groups;
  if (!bare || !isRealDate(bare.date)) return null;
  const time = timeOfDay(Number(bare.hour), Number(bare.minute), amountOf(bare.second));
  if (time === null) return null;
  const instant = midnightOf(bare.date) + time;
  return isInCalendar(instant) ? instant : null;
}

/**
 * Respell dates, and put one that has no year in the year that was asked about.
 * @type {(text: string, prompt: string) => string}
 */
function withPlainDates(text, prompt) {
  const year = YEAR_ASKED.firstText(prompt);
  if (year) text = YEARLESS_DATE.replace(text, (day) => `${day[0]} ${year}`);
  return rewrite(DATE_SPELLINGS, text);
}

/** @type {(clock: Match) => ClockFields} */
function fieldsOf(clock) {
  const fields = CLOCK_FIELDS.find(clock.groups.clock)?.groups;
  if (!fields) return { hour: clock.groups.clock === "midnight" ? 0 : 12 };
  const minute = fields.minute ? Number(fields.minute) : undefined;
  return { hour: Number(fields.hour), minute, second: fields.second };
}

/** @type {(fields: ClockFields) => bigint} */
function stepOfClock(fields) {
  if (fields.second !== undefined) return stepOf(fields.second);
  return fields.minute === undefined ? ONE_HOUR : ONE_MINUTE;
}

/**
 * Put an hour on the 24-hour clock, given any words for its half of the day.
 * @type {(hour: number, half: string | undefined) => number | null}
 */
function hourOfDay(hour, half) {
  if (!half) return hour;
  if (half.startsWith("p") || half.endsWith("noon") || half.endsWith("evening")) {
    return hour < 12 ? hour + 12 : hour;
  }
  return hour <= 12 ? hour % 12 : null;
}

/**
 * Return how far the zone of a date or a time is ahead of UTC, or null if no zone could be.
 * @type {(zoned: Match) => bigint | null}
 */
function offsetOf(zoned) {
  const fields = OFFSET_FIELDS.find(zoned.groups.offset ?? zoned.groups.utc_offset ?? "+0")?.groups;
  if (!fields) return null;
  const minutes = BigInt(fields.minutes ?? 0);
  const size = amountOf(fields.hours) * 3600n + minutes * ONE_MINUTE;
  if (minutes >= 60n || size > LARGEST_OFFSET) return null;
  return fields.sign === "+" ? size : -size;
}

/**
 * Return the one of the two whose zone counts. A time with no zone of its own takes that of its date.
 * @type {(dated: DatedClock) => Match}
 */
function withTheZone({ clock, date }) {
  return clock.groups.offset || clock.groups.utc || clock.groups.other_zone ? clock : date;
}

/**
 * Say whether a time is in a zone that is only named, so that it cannot be put into UTC.
 * @type {(dated: DatedClock) => boolean}
 */
function isInOtherZone(dated) {
  const zone = withTheZone(dated).groups;
  if (zone.offset || zone.utc) return false;
  const isBesideAPlace = ZONE_BEFORE.find(textBefore(dated.clock)) || PLACE_AFTER.find(textAfter(dated.clock));
  return Boolean(zone.other_zone || isBesideAPlace);
}

/**
 * Say whether what looks like a time's offset is the end of a range.
 *
 * "09:00-11:00" and "09:00-05:00 UTC" are ranges. "09:00-05:00", "09:00:00-11:00" and "T09:00-11:00" are not.
 * @type {(clock: Match, fields: ClockFields, offset: bigint) => boolean}
 */
function offsetIsRange(clock, fields, offset) {
  const written = clock.groups.offset ?? "";
  if (!written.startsWith("-") && !written.startsWith("–")) return false;
  const couldBeLaterTime = -offset >= BigInt(fields.hour) * ONE_HOUR;
  const isIso = fields.second !== undefined || clock[0].startsWith("t");
  return Boolean(clock.groups.utc) || (couldBeLaterTime && !isIso);
}

/**
 * Read a time of day whole, with its date and its offset.
 * @type {(dated: DatedClock) => Mention}
 */
function mentionOfClock(dated) {
  const { clock, date } = dated;
  const before = textBefore(clock);
  const after = textAfter(clock);
  if (HOUR_BEFORE.find(before) || SECOND_GUESS_AFTER.find(after)) return UNCLEAR;

  const fields = fieldsOf(clock);
  const hour = hourOfDay(fields.hour, clock.groups.half);
  const offset = offsetOf(withTheZone(dated));
  if (hour === null || offset === null || offsetIsRange(clock, fields, offset)) return UNCLEAR;
  const time = timeOfDay(hour, fields.minute ?? 0, amountOf(fields.second ?? "0"));
  if (time === null) return UNCLEAR;

  const instant = midnightOf(isoDate(date.groups.date)) + time - offset;
  const isLinked = Boolean(TIME_LINKED_AFTER.find(after) || TIME_LINKED_BEFORE.find(before));
  return new Mention(instant, stepOfClock(fields), { isLinked });
}

/**
 * Say whether a time is a length of time, as in "give or take 1:30".
 * @type {(clock: Match) => boolean}
 */
function isMargin(clock) {
  return !clock.groups.utc && !clock.groups.half && Boolean(MARGIN_BEFORE.find(textBefore(clock)));
}

/** @type {(clock: Match, following: Match) => boolean} */
function leadsToDate(clock, following) {
  const between = clock.input.slice(endOf(clock), following.index);
  return Boolean(following.groups.date && LEADS_TO_DATE.find(between));
}

/**
 * Give each time the date that it leads to, or else the last before it, or else the first of all.
 * @type {(found: Match[], firstDate: Match) => DatedClock[]}
 */
function datedClocks(found, firstDate) {
  const dated = [];
  let lastDate = firstDate;
  for (const [place, each] of found.entries()) {
    if (each.groups.date) {
      lastDate = each;
    } else if (!isMargin(each)) {
      const isBeforeDate = place + 1 < found.length && leadsToDate(each, found[place + 1]);
      dated.push({ clock: each, date: isBeforeDate ? found[place + 1] : lastDate });
    }
  }
  return dated;
}

/**
 * Return the instants of some times. One in another zone may restate one in UTC, but cannot stand alone.
 * @type {(clocks: DatedClock[]) => Mention[]}
 */
function timedInstants(clocks) {
  /** @type {Mention[]} */
  const inUtc = [];
  const guessesElsewhere = [];
  for (const dated of clocks) {
    const mention = mentionOfClock(dated);
    if (mention === UNCLEAR) return [UNCLEAR];
    if (!isInOtherZone(dated)) {
      inUtc.push(mention);
    } else if (mention.isLinked) {
      guessesElsewhere.push(mention);
    }
  }
  if (inUtc.length === 0 || !inUtc.every((each) => isInCalendar(each.value))) return [UNCLEAR];
  // Zones are whole half hours apart, so a guess that differs by anything else is a second instant.
  if (guessesElsewhere.some((guess) => BigInt(guess.value - inUtc[0].value) % (30n * ONE_MINUTE))) return [UNCLEAR];
  return inUtc;
}

/**
 * Take a date that has no time as noon, unless it is in another zone or has a second guess.
 * @type {(date: Match) => Mention}
 */
function noonOf(date) {
  if (date.groups.other_zone || date.groups.utc_offset || SECOND_GUESS_AFTER.find(textAfter(date))) return UNCLEAR;
  return new Mention(midnightOf(isoDate(date.groups.date)) + ONE_DAY / 2n, ONE_DAY);
}

/**
 * Return each instant that a plain text names.
 * @type {(text: string) => Mention[]}
 */
function instantsIn(text) {
  if (!FOUR_DIGITS.find(text)) return [];
  const found = DATE_OR_CLOCK.findAll(text, MAX_MENTIONS + 1);
  const dates = found.filter((each) => each.groups.date);
  if (dates.length === 0) return [];
  const days = new Set(dates.map((date) => isoDate(date.groups.date)));
  if (found.length > MAX_MENTIONS || ![...days].every(isRealDate) || TWO_DAYS.find(text)) return [UNCLEAR];

  const clocks = datedClocks(found, dates[0]);
  if (clocks.length === 0) return UNREAD_TIME.find(text) ? [UNCLEAR] : dates.map(noonOf);
  // A date with no time may repeat the date of a time. Any other is a second answer.
  const timedDays = new Set(clocks.map((dated) => isoDate(dated.date.groups.date)));
  return timedDays.size === days.size ? timedInstants(clocks) : [UNCLEAR];
}

// ==================== grammar =======================================================================
/* What the search for statements needs to know about one sort of value. */

/** How a sentence gives one sort of value. `patterns/grammars.mjs` has one for each sort. */
class Grammar {
  /**
   * @param {{opening: string, lineWords: Rewrite, naming: Pattern, placing: Pattern, topics: Pattern[],
   *   decidingTopics?: Pattern[], topicMayFollow?: boolean}} fields
   */
  constructor(fields) {
    // The part that matches how a value opens. It takes the place of `VALUE` in other patterns.
    this.opening = fields.opening;
    // It drops every word that a line may have and still be only an answer.
    this.lineWords = fields.lineWords;
    // The words up to a value, where they name the very thing that was asked for.
    this.naming = fields.naming;
    // The words up to a value, where they only say where or when something is.
    this.placing = fields.placing;
    // A sentence is about something else if it names some of one of these, and none that the question names.
    this.topics = fields.topics;
    // A sentence that shares one of these with the question is about the question, whatever else it names.
    this.decidingTopics = fields.decidingTopics ?? [];
    // Whether the words after a value may say what it is about, as in "on 3 May Venus turns".
    this.topicMayFollow = fields.topicMayFollow ?? false;
  }
}

// ==================== patterns/topics ===============================================================
/* The patterns that say what a sentence is about. */

// The name of a body.
const BODY = "(?:sun|moon|mercury|venus|mars|jupiter|saturn|uranus|neptune|pluto|earth)";

// A body that a sentence or a question is about.
const BODY_TOPIC = new Pattern(`${START}${BODY}${END}`, { takes: ["the «sun» is"], leaves: ["on sunday"] });

// A year that it is about.
const YEAR_TOPIC = new Pattern(
  raw`${START}(?:1[89]|2[01])[0-9]{2}(?![0-9]|\.[0-9])`,
  {
    takes: ["in «1987»."],
    leaves: ["j2000", "1987.5", "2447000"],
  },
);

// An event or a zodiac that it is about.
const EVENT_TOPIC = new Pattern(
  `${START}(?:opposition|conjunction|sidereal|vedic|new moon|full moon|(?:first|last)(?=.quarter))(?! time)`,
  {
    takes: ["at «opposition»", "«first» quarter"],
    leaves: ["sidereal time", "first guess"],
  },
);

// An angle that it is about.
const ANGLE_TOPIC = new Pattern(
  raw`[0-9]{1,3}(?:\.[0-9]{1,9})?(?=${DEGREE})`,
  {
    takes: ["reaches «123.45»°"],
    leaves: ["in 12 days"],
  },
);

// A sign that it is about.
const SIGN_TOPIC = new Pattern(`${START}(?:${SIGN_NAMES})${END}`, { takes: ["enters «leo»"], leaves: ["leopard"] });

// A change of direction that it is about.
const STATION_TOPIC = new Pattern(
  `${START}(?:station|turn|direct|retrograde)`,
  {
    takes: ["it «turn»s"],
    leaves: ["saturn"],
  },
);

// A quantity that no question asks for, or a step on the way to the answer.
const OTHER_QUANTITY = new Pattern(
  `${START}(?:(?:mean|heliocentric|geographic|initial|starting|reference) (?:ecliptic )?(?:longitude|position)`
    + "|(?:first|initial|rough|preliminary) (?:answer|estimate|guess|pass)|(?:peri|ap)helion|anomaly|node|latitude"
    + "|midheaven|descendant|sidereal time|julian|confidence|uncertainty|error|change|motion|speed|rate|elongation"
    + `|(?:in|to|for|at) (?:the )?j2000|epoch|previous|next|start|stop|beg[aiu]ns?|until)${END}`,
  {
    takes: ["the «mean longitude» is", "my «first guess»"],
    leaves: ["the apparent longitude is", "my best guess"],
  },
);

// ==================== patterns/grammars =============================================================
/* How a sentence gives each sort of value: a sign, a yes or a no, an angle, and a date or an instant. */

// A place that is not between two letters.
const EDGE = "(?:(?<![a-z])|(?![a-z]))";
// The small words and the punctuation that a line may have and still be only an answer.
const IN_ANY_LINE = raw`${ABOUT}|${HEDGE}|and|to|between|at|on|in|of|the|it|tropical|[ ,.!?;()\[\]/±–-]`;

// How a sign opens, or DEPENDS in its place.
const SIGN_OPENING = `(?:${ANY_SIGN}|(?:it )?depends)`;
// The verbs of a body that has come into a sign.
const HAS_ENTERED = "ha(?:d|s|ve) (?:just |already )?(?:entered|(?:cross|mov)ed (?:on )?(?:in)?to)";

// The grammar of a sign.
const SIGN_GRAMMAR = new Grammar({
  opening: SIGN_OPENING,
  // A line of signs holds only signs and choices.
  lineWords: new Rewrite(
    `${EDGE}(?:${ANY_SIGN}|${CHOICE}|${IN_ANY_LINE})${EDGE}`,
    "",
    {
      takes: { "in leo.": "", "not leo": "not" },
      leaves: ["leopard"],
    },
  ),
  // The sign or the ascendant is said to be something.
  naming: new Pattern(
    `${START}(?:sign|ascendant)${FEW_WORDS}${IS}${SOFT_WORDS}(?=${SIGN_OPENING})`,
    {
      takes: ["its «sign then was probably »leo"],
      leaves: ["the sign after leo"],
    },
  ),
  // A body is said to be in a sign, perhaps at some degree of it.
  placing: new Pattern(
    `${START}(?:${BODY}(?: in|${FEW_WORDS}${IS})|${HAS_ENTERED})`
      + `(?:${SOFT_WORDS}[0-9.°′ ]{2,12})?${SOFT_WORDS}(?=${SIGN_OPENING})`,
    {
      takes: ["«mars was at 3° »leo", "it «had just entered »leo"],
      leaves: ["mars left leo"],
    },
  ),
  topics: [BODY_TOPIC, YEAR_TOPIC, EVENT_TOPIC, MONTH],
});

// The grammar of YES, NO and DEPENDS.
const CHOICE_GRAMMAR = new Grammar({
  opening: CHOICE,
  // A line of choices holds only those.
  lineWords: new Rewrite(
    `${EDGE}(?:${CHOICE}|${IN_ANY_LINE})${EDGE}`,
    "",
    {
      takes: { "yes!": "", "no idea": "idea" },
      leaves: ["nothing"],
    },
  ),
  // A sentence opens with the answer.
  naming: new Pattern(
    `^(?=${CHOICE}[,.!:–])${SOFT_WORDS}(?=${CHOICE})`,
    {
      takes: ["«»no, it was direct"],
      leaves: ["no station fell then"],
    },
  ),
  // The answer fills a field or a cell that is headed "retrograde".
  placing: new Pattern(
    `retrograde${FEW_WORDS}[:|–]${SOFT_WORDS}(?=${CHOICE})`,
    {
      takes: ["«retrograde that day: »yes"],
      leaves: ["retrograde for no reason"],
    },
  ),
  topics: [BODY_TOPIC, YEAR_TOPIC, EVENT_TOPIC, MONTH],
});

// How an angle opens: with a number that is no year, time or day, or with a sign and then its degrees.
const ANGLE_OPENING =
  `(?:[+-]?[0-9]{1,3}(?![0-9:]|(?:st|nd|rd|th| ${MONTH})${WORD_END})`
  + `|${ANY_SIGN}${SOFT_WORDS}[0-9]{1,2}(?![0-9:]))`;
// A name for the angle that is asked for.
const LONGITUDE_NAME = `(?:${START}(?:longitude|lon|lambda|ascendant|asc|rising degree|position)${END}|ℓ)`;
// As few terms of an equation as will do, within one clause.
const EARLIER_TERMS = "(?:(?:(?!, [a-z]|where|with| and )[^=≈]){0,120}[=≈]){0,4}?";

// The grammar of an angle.
const ANGLE_GRAMMAR = new Grammar({
  opening: ANGLE_OPENING,
  // A line of angles holds only digits, units, signs and a few labels.
  lineWords: new Rewrite(
    `${EDGE}(?:${ANY_SIGN}|${DEGREE}|${MINUTE}|${SECOND}|[0-9]|retrograde|rx|℞|ecliptic|longitude`
      + `|${IN_ANY_LINE})${EDGE}`,
    "",
    {
      takes: { "about 3°27′ leo": "", "12 days": "days" },
      leaves: ["latitude"],
    },
  ),
  // The longitude is said to be something.
  naming: new Pattern(
    `${LONGITUDE_NAME}(?: of |${FEW_WORDS}${IS}${EARLIER_TERMS})${SOFT_WORDS}(?=${ANGLE_OPENING})`,
    {
      takes: ["a «longitude of »123°", "«ℓ = l + c = »123°"],
      leaves: ["the longitude is for 3 may"],
    },
  ),
  // A body is said to be somewhere.
  placing: new Pattern(
    `${START}${BODY}(?: at| in|${FEW_WORDS}${IS}(?: retrograde| direct)?)${SOFT_WORDS}(?=${ANGLE_OPENING})`,
    {
      takes: ["«mars was retrograde at »123°"],
      leaves: ["mars moved 12°"],
    },
  ),
  topics: [BODY_TOPIC, YEAR_TOPIC, EVENT_TOPIC, MONTH],
});

// The name of a day of the week.
const WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day";
// How a date or an instant opens: with a number that is no angle, or with a word of the calendar or the clock.
const TIME_OPENING = `(?:[0-9](?![0-9.]*°)|${MONTH} [0-9]|${WEEKDAY}|noon|midnight)`;
// All that lies between a word for an event and its time.
const UP_TO_TIME = `${FEW_WORDS}(?:${IS}| on| at| around)${SOFT_WORDS}(?=${TIME_OPENING})`;
// A digit, unless it is in a long number with decimals, such as a Julian date.
const DIGIT_OF_TIME = raw`[0-9](?![0-9]{2}\.[0-9])`;

// The grammar of a date or an instant.
const TIME_GRAMMAR = new Grammar({
  opening: TIME_OPENING,
  // A line of times holds only digits, and the words of the calendar, the clock and zones.
  lineWords: new Rewrite(
    `${EDGE}(?:${MONTH}|${WEEKDAY}|${UTC}|${HALF_DAY}|${ZONE_ABBREVIATION}|${DIGIT_OF_TIME}`
      + `|st|nd|rd|th|days?|hours?|min[a-z]*|[:+thms]|${IN_ANY_LINE})${EDGE}`,
    "",
    {
      takes: { "sunday 3rd may 1987 at 14:21 utc": "", "2446919.1": "9" },
      leaves: ["julian"],
    },
  ),
  // The event is said to happen at some time.
  naming: new Pattern(
    `${START}(?:reach|cross|pass|occur|happen|equal|moment|instant)${UP_TO_TIME}`,
    {
      takes: ["it «reaches 123° on »3 may"],
      leaves: ["it crosses at 123°"],
    },
  ),
  // A body, an event or a field is given a time.
  placing: new Pattern(
    `${START}(?:${BODY}|it |event|ingress|station|quarter|time|date|utc|format)${UP_TO_TIME}`,
    {
      takes: ["«mars enters leo on »3 may", "«date: »1987-05-03"],
      leaves: ["born on 3 may"],
    },
  ),
  topics: [BODY_TOPIC, YEAR_TOPIC, EVENT_TOPIC, ANGLE_TOPIC, SIGN_TOPIC, STATION_TOPIC],
  decidingTopics: [ANGLE_TOPIC],
  topicMayFollow: true,
});

// ==================== kinds =========================================================================
/* The kinds of answer. No other module asks which kind a question has: it asks the kind what to do. */

/**
 * What the kinds share whose answer is a text, and is right if the key lists it.
 * @type {Omit<AnswerKind<string, string[]>, "grammar" | "readBare" | "namedIn">}
 */
const LISTED_KIND = {
  ...KIND_DEFAULTS,
  write: (value) => value,
  readKey: (accepted) => accepted,
  isRight: (value, key) => key.includes(value),
};

/**
 * A sign of the zodiac.
 * @type {AnswerKind<string, string[]>}
 */
const SIGN_KIND = {
  ...LISTED_KIND,
  grammar: SIGN_GRAMMAR,
  readBare: bareSign,
  namedIn: (text) => onlyOne(namedSigns(text)),
};

/**
 * A sign of the zodiac, or DEPENDS.
 * @type {AnswerKind<string, string[]>}
 */
const SIGN_OR_DEPENDS_KIND = {
  ...LISTED_KIND,
  grammar: SIGN_GRAMMAR,
  readBare: (line) => (line === "depends" ? "DEPENDS" : bareSign(line)),
  namedIn: (text) => onlyOne(namedWithDepends(text, namedSigns)),
};

/**
 * YES, NO or DEPENDS.
 * @type {AnswerKind<string, string[]>}
 */
const YES_NO_DEPENDS_KIND = {
  ...LISTED_KIND,
  grammar: CHOICE_GRAMMAR,
  readBare: (line) => (["yes", "no", "depends"].includes(line) ? line.toUpperCase() : null),
  respell: withPlainChoices,
  namedIn: (text) => onlyOne(namedWithDepends(text, namedYesOrNo)),
};

/**
 * A date, as YYYY-MM-DD.
 * @type {AnswerKind<string, string[]>}
 */
const DATE_KIND = {
  ...LISTED_KIND,
  grammar: TIME_GRAMMAR,
  readBare: (line) => (isRealDate(line) ? line : null),
  respell: (text, prompt) => withPlainDates(withPlainChoices(text), prompt),
  namedIn: namedDate,
};

/**
 * Return what the kinds share whose answer is an amount, and is right if it is within the question's tolerance of
 * the key. `difference` returns one value minus another.
 * @param {string} unit
 * @param {(line: string) => bigint | null} readBare
 * @param {(value: bigint, other: bigint) => bigint} difference
 * @returns {Omit<AnswerKind<bigint, bigint>, "grammar" | "namedIn" | "write">}
 */
function measuredKind(unit, readBare, difference) {
  return {
    ...KIND_DEFAULTS,
    aside: NUMERIC_ASIDE,
    lenientSeesTypesetting: true,
    hasRungs: true,
    unit,
    readBare,
    agree: (one, other) => measuresAgree(one, other, difference),
    readKey: (accepted) => (accepted.length === 1 ? readBare(KIND_DEFAULTS.bareLine(accepted[0])) : null),
    isRight: (value, key, question) => abs(difference(value, key)) <= amountOfNumber(question.tolerance ?? 0),
    rowFields: (final, key) => ({ error: final === null ? null : numberOf(difference(final, key)) }),
    familyFields: (rows) => ({ medianError: medianSize(rows, "error"), errorUnit: unit }),
  };
}

/**
 * A longitude.
 * @type {AnswerKind<bigint, bigint>}
 */
const DEGREES_KIND = {
  ...measuredKind("degrees", bareLongitude, angleBetween),
  grammar: ANGLE_GRAMMAR,
  hasPrimes: true,
  respell: withPlainAngles,
  namedIn: (text, prompt, isExpected) => oneMeasure(longitudesIn(text, prompt, isExpected), DEGREES_KIND.agree),
  write: longitudeText,
};

/**
 * An instant in UTC.
 * @type {AnswerKind<bigint, bigint>}
 */
const INSTANT_KIND = {
  ...measuredKind("seconds", bareInstant, (value, other) => value - other),
  grammar: TIME_GRAMMAR,
  spansClauses: true,
  respell: withPlainDates,
  namedIn: (text) => oneMeasure(instantsIn(text), INSTANT_KIND.agree),
  write: instantText,
};

/**
 * A longitude with an error bar. It earns points, and counts as right if its bar holds the key.
 * @type {AnswerKind<Estimate, bigint>}
 */
const ESTIMATE_KIND = {
  ...KIND_DEFAULTS,
  grammar: ANGLE_GRAMMAR,
  aside: NUMERIC_ASIDE,
  hasPrimes: true,
  lenientSeesTypesetting: true,
  unit: "degrees",

  // The longitude is found, and the key is read, just as where there is no bar.
  namedIn: DEGREES_KIND.namedIn,
  agree: DEGREES_KIND.agree,
  readKey: DEGREES_KIND.readKey,

  // The mark that ends `± 30"` is a unit, and must not be stripped as a quotation mark.
  bareLine: (text) => unwrapped(lastLine(withPrimes(text))),
  readBare: bareEstimate,
  respell: (text) => withPlainBars(withPlainAngles(text)),
  valueFrom: (mention, wholeReply) => ({ longitude: mention.value, bar: barFor(mention, wholeReply()) }),
  write: estimateText,
  isRight: (value, key) => value.bar !== null && abs(angleBetween(value.longitude, key)) <= scoredBar(value.bar),
  rowFields(final, key) {
    if (final === null) return { error: null, bar: null, points: 0 };
    const error = numberOf(angleBetween(final.longitude, key));
    if (final.bar === null) return { error, bar: null, points: 0 };
    const bar = numberOf(scoredBar(final.bar));
    return { error, bar, points: pointsFor(error, bar) };
  },
  familyFields: (rows) => ({ ...DEGREES_KIND.familyFields(rows), medianBar: medianSize(rows, "bar") }),
};

/**
 * Each kind, by the name that a question gives in its field `answer`.
 * @type {Record<string, AnswerKind<any, any>>}
 */
const KINDS = {
  "sign": SIGN_KIND,
  "sign-or-depends": SIGN_OR_DEPENDS_KIND,
  "yes-no-depends": YES_NO_DEPENDS_KIND,
  "date": DATE_KIND,
  "degrees": DEGREES_KIND,
  "instant": INSTANT_KIND,
  "estimate": ESTIMATE_KIND,
};

// ==================== query =========================================================================
/* A question as reading sees it, and the steps of reading that depend on the question. */

/** All that reading knows of a question. The key is no part of it. */
class Query {
  /**
   * @param {AnswerKind<any, any>} kind
   * @param {string} prompt
   * @param {string} instruction
   */
  constructor(kind, prompt, instruction) {
    this.kind = kind;
    this.prompt = prompt;
    this.instruction = instruction;
  }

  /**
   * Return a pattern that has `VALUE` in it, fitted to the kind that is asked for.
   * @type {(pattern: Pattern) => Pattern}
   */
  fitted(pattern) {
    return pattern.forValue(this.kind.grammar.opening);
  }

  /**
   * Return what a plain text names, where it may be about anything.
   * @type {(text: string) => Mention | null}
   */
  namedInProse(text) {
    return this.kind.namedIn(text, this.prompt, false);
  }

  /**
   * Return what a plain text names, where it stands in the place of the answer.
   * @type {(text: string) => Mention | null}
   */
  namedAsAnswer(text) {
    return this.kind.namedIn(text, this.prompt, true);
  }
}

/** @type {(kindName: string, prompt: string, instruction: string) => Query} */
function queryFor(kindName, prompt, instruction) {
  if (!Object.hasOwn(KINDS, kindName)) throw new ScorerError(`unknown answer kind ${jsonText(kindName)}`);
  return new Query(KINDS[kindName], prompt, instruction);
}

/**
 * Return a text with no typesetting and no copy of the prompt, and with one spelling of each value.
 * @type {(text: string, query: Query) => string}
 */
function plainText(text, query) {
  /** @param {string} each */
  const clean = (each) => flattened(each, query.kind.hasPrimes);
  const cleaned = withoutPrompt(text, query.prompt, query.instruction, clean);
  return withoutQuotedExample(query.kind.respell(cleaned, query.prompt), query.instruction);
}

// ==================== patterns/statements ===========================================================
/*
 * The patterns that find a statement of the answer, and that say how firm it is.
 *
 * Where one has `VALUE`, its examples are for a question that asks for degrees.
 */

// ---- Leads: the words that lead up to a value ----

// A noun for the answer.
const ANSWER_WORD = "(?:answer|estimate|guess|result|output|conclusion|verdict)";
// A label opens a sentence or an item of a list, or follows a colon, "the", "my" or "our". "Answer" may follow any word.
const LABEL_START = `(?:^|[0-9][.)] |: |${START}(?:(?:the|my|our) |(?=[a-z]+ answer)))`;
// The adjectives of a label.
const LABEL_ADJECTIVES = "(?:(?:final|best|short|right|likely|correct(?:ed)?|revised|updated) ){0,2}";
// The words that may qualify a label, as in "answer (utc)" or "answer in degrees".
const LABEL_QUALIFIER = raw`(?: ?\([^()]{0,60}\)| (?:in|for|of|to) ${FEW_WORDS})?`;
// The end of a label.
const LABEL_END =
  // It is a sign, though not the colon of a time, or a hyphen that stands alone.
  "(?: ?[:=≈|→–](?![0-9]{2}[ :])| -(?= )"
  // It is the end of the sentence, as in a heading.
  + `|(?: is)? ?${TEXT_END}`
  // It is a verb that a value follows. "Final answer" needs no verb.
  + `|(?:(?: would| will)? ${IS}[.…]*|(?<=final answer) )${UP_TO_VALUE})`;

// A label that marks what follows as the answer.
const LABEL = new Pattern(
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
const COMMITMENT = new Pattern(
  `${START}(?:go(?:ing)? with|settle on`
    + "|(?:i|we)(?: d| would| ll)? (?:say|estimate|guess|put|place|make|take|pick)"
    + `(?: it| ${FEW_WORDS}(?: as| at|${IS}))??)${UP_TO_VALUE}`,
  {
    takes: ["i ll «go with »123", "«i d put it at »123°"],
    leaves: ["some say 123"],
  },
);

// The working is said to put something at a value.
const PUTTING = new Pattern(
  `${START}(?:puts|places|putting|placing|makes) (?:it|(?:the )?[a-z]+)${UP_TO_VALUE}`,
  {
    takes: ["that «puts the moon near »123°"],
    leaves: ["to 4 places: 123.4567"],
  },
);

// Words that only hint that a value is the answer.
const HINT = new Pattern(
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
const CUE = new Pattern(
  `${START}(?:so|thus|hence|therefore|final(?:ly)?|in (?:conclusion|summary|short)|altogether)${END}`,
  {
    takes: ["«therefore» it is"],
    leaves: ["it is also"],
  },
);

// A conclusion gives a value to something, whatever that is.
const INFERENCE = new Pattern(
  `${CUE}${FEW_WORDS}(?:${IS}| at)${UP_TO_VALUE}`,
  {
    takes: ["«so the planet sits at »123°"],
    leaves: ["the planet sits at 123°"],
  },
);

// ---- What weakens a lead ----

// The value is only supposed. "If I had to guess" still commits to it.
const CONDITION = new Pattern(
  raw`${START}(?:if(?! (?:i|you|forced|pressed) )|whether|unless|suppose|e\.g|example)${END}`,
  {
    takes: ["«if» the orbit is round"],
    leaves: ["if i had to guess"],
  },
);

// The value is found by another convention or for another time, or is only what would be.
const VARIANT = new Pattern(
  "without|ignoring|neglecting|(?:geo|astro)metric|topocentric|j2000|sidereal zodiac|would|between|later|earlier",
  {
    takes: ["«ignoring» nutation, the longitude is"],
    leaves: ["the apparent longitude is"],
  },
);

// An opening phrase that sets the scene, and so says what the sentence is about.
const SCENE = new Pattern(
  raw`^\(?(?:in|on|at|by|referred) `,
  {
    takes: ["«in »1986, "],
    leaves: ["counting from the sun, "],
  },
);

// ---- Sentences and lines ----

// A sentence without this has no lead, so it need not be searched for one.
const VALUE_OR_ANSWER = new Pattern(`${VALUE}|answer`, { takes: ["at «123»°", "final «answer»"], leaves: ["good luck!"] });

// A sentence that opens with a value.
const OPENS_WITH_VALUE = new Pattern(`^${SOFT_WORDS}${VALUE}`, { takes: ["«about 123»°, i think"], leaves: ["step 1"] });

// The label "answer:", which says that there is none if no value follows it.
const ANSWER_LABEL = new Pattern("answer ?:", { takes: ["final «answer:»"], leaves: ["result:"] });

// A lead that is only the name of a field.
const FIELD_NAME = new Pattern(`^[a-z ()]{0,40}:[ ≈~]*${TEXT_END}`, { takes: ["longitude: ≈ "], leaves: ["longitude is "] });

// A line that stops where its value would come.
const UNFINISHED_LINE = new Pattern(`${IS} ?${TEXT_END}`, { takes: ["the longitude «is»"], leaves: ["it is 123°"] });

// The last clause of a line, where it leads in to a value on the next.
const LEAD_IN = new Pattern(
  `[^,.]*${IS}${SOFT_WORDS}${TEXT_END}`,
  {
    takes: ["next,« the latitude is:»"],
    leaves: ["the latitude is small."],
  },
);

// A line is still only an answer if it has other words in brackets after it.
const ASIDE_IN_LINE = new Rewrite(raw`(?<=.)\([^()]*\)`, "", { takes: { "123° (a guess)": "123° " }, leaves: ["(step 1)"] });

// The break before a line that goes on with a second guess.
const BREAK_BEFORE_GUESS = new Pattern(
  raw`\n(?=or ${SOFT_WORDS}${VALUE})`,
  {
    takes: ["123°«\n»or about 125°"],
    leaves: ["123°\nor so i think"],
  },
);

// A line that brings in a rival to the answer above it.
const OPENS_WITH_CONTRAST = new Pattern(
  `^(?:whereas|while|alternatively)${END}`,
  {
    takes: ["«whereas» the orbit gives"],
    leaves: ["a while later"],
  },
);

// A sentence that has two estimates, neither of which is an aside.
const TWO_ESTIMATES = new Pattern(
  "[0-9]°? ?±[^±(]*[0-9]°? ?±",
  {
    takes: ["1«2 ± 1, while the orbit gives 15 ±» 1"],
    leaves: ["12 ± 1 (the sun is at 15 ± 1)"],
  },
);

// The number of an item in a list is no value.
const ITEM_NUMBER = new Rewrite(raw`\n[0-9]{1,2}[.)] `, "\n", { takes: { "\n2. add it": "\nadd it" }, leaves: ["\n2.5"] });

// ---- Choosing among statements ----

// The writer takes back what came before.
const CORRECTION = new Pattern(
  `${START}(?:wait|wrong|mistake|oops|correction|actually|on (?:second thoughts?|reflection))${END}`,
  {
    takes: ["«wait», that is too far"],
    leaves: ["it is waiting"],
  },
);

// A heading under which an answer that has been given is explained or checked.
const EXPLANATION = new Pattern(
  "^(?:working|explanation|reasoning|derivation|(?:here s |here is )?how|[a-z -]{0,12}(?:check|details|notes?))"
    + `[a-z ]{0,30}(?::|${TEXT_END})`,
  {
    takes: ["«sanity check:» the sun is at 40°", "how i got there"],
    leaves: ["check that it is 123°"],
  },
);

// The writer declines to answer.
const DECLINING = new Pattern(
  `${START}(?:can t|cannot|unable|sorry|don t|no idea)${END}`,
  {
    takes: ["i «cannot» tell"],
    leaves: ["i can tell"],
  },
);

// A short reply that declines, denies, asks, or speaks of another quantity before any number.
const REFUSAL = new Pattern(
  raw`${DECLINING}|${START}not${END}|\?|^[^0-9]*${OTHER_QUANTITY}`,
  {
    takes: ["i «cannot» tell", "leo«?»", "«the speed» is 1°"],
    leaves: ["leo, i think"],
  },
);

// ==================== leads =========================================================================
/* Finding the words that lead up to a value in a sentence, and how firmly they give it as the answer. */

// Only this many leads of each sort are tried in one sentence. It bounds the time that a flood takes.
const MAX_LEADS = 3;

/**
 * How firmly some words give the answer, from the least firm to the most.
 * @enum {number}
 */
const Firmness = {
  HINTED: 0, // "We get 123°."
  PLACED: 1, // "Mars is at 123°."
  NAMED: 2, // "The longitude is 123°."
  CONCLUDED: 3, // "So the longitude is 123°."
  MARKED: 4, // "Answer: 123°", a box, or a line that has nothing else.
};

/**
 * The words that lead up to a value, with the rest of their sentence on each side.
 * @typedef {{before: string, words: string, after: string, firmness: Firmness}} Lead
 */

/** @type {(words: string, query: Query) => string} */
function firstClause(words, query) {
  return query.fitted(CLAUSE_BREAK).split(words)[0];
}

/**
 * Say whether some words are about another body, time or quantity than the question is.
 * @type {(words: string, query: Query) => boolean}
 */
function isOffTopic(words, query) {
  const { grammar } = query.kind;
  let namesAnother = false;
  // Without the prompt there is nothing to hold a topic against.
  for (const topic of query.prompt ? grammar.topics : []) {
    const named = topic.allTexts(words);
    if (named.length === 0) continue;
    const inPrompt = topic.allTexts(lower(query.prompt));
    if (!named.some((each) => inPrompt.includes(each))) {
      namesAnother = true;
    } else if (grammar.decidingTopics.includes(topic)) {
      return false;
    }
  }
  return namesAnother || Boolean(OTHER_QUANTITY.find(words));
}

/**
 * Return the words that say what a lead's value is a value of.
 * @type {(lead: Lead, query: Query) => string}
 */
function topicWords(lead, query) {
  // A label or a commitment speaks of the answer, whatever the rest of its sentence is about.
  if (lead.firmness >= Firmness.CONCLUDED) return lead.words;
  // An opening phrase, such as "Counting from the Sun,", matters only if it sets the scene.
  const before = SCENE.find(lead.before) ? lead.before : afterLast(lead.before, ", ");
  const after = query.kind.grammar.topicMayFollow ? firstClause(lead.after, query) : "";
  return before + lead.words + after;
}

/**
 * Raise a lead that follows a word such as "so", and lower one that names only a variant of the answer.
 * @type {(lead: Lead, pattern: Pattern) => Firmness}
 */
function firmnessInContext(lead, pattern) {
  const soFar = lead.before + lead.words;
  // An inference has such a word by definition, so it gains nothing by it.
  if (lead.firmness < Firmness.CONCLUDED && pattern !== INFERENCE && CUE.find(soFar)) {
    return lead.firmness === Firmness.HINTED ? Firmness.NAMED : Firmness.CONCLUDED;
  }
  if (lead.firmness === Firmness.NAMED && VARIANT.find(soFar)) return Firmness.PLACED;
  return lead.firmness;
}

/**
 * Give the leads of a sentence that bear on the question, starting with the firmest sort.
 * @type {(sentence: string, query: Query) => Generator<Lead>}
 */
function* leadsIn(sentence, query) {
  const { grammar } = query.kind;
  /** @type {[Pattern, Firmness][]} */
  const sorts = [
    [LABEL, Firmness.MARKED],
    [COMMITMENT, Firmness.CONCLUDED],
    [grammar.naming, Firmness.NAMED],
    [PUTTING, Firmness.NAMED],
    [grammar.placing, Firmness.PLACED],
    [HINT, Firmness.HINTED],
    [INFERENCE, Firmness.HINTED],
  ];
  for (const [pattern, firmness] of sorts) {
    for (const match of query.fitted(pattern).findAll(sentence, MAX_LEADS)) {
      const before = sentence.slice(0, match.index);
      const after = sentence.slice(endOf(match));
      const lead = { before, words: match[0], after, firmness };
      const topic = ASIDE_FROM_TOPIC.apply(topicWords(lead, query));
      if (!isOffTopic(topic, query) && !CONDITION.find(before)) {
        yield { ...lead, firmness: firmnessInContext(lead, pattern) };
      }
    }
  }
}

// ==================== choosing ======================================================================
/* Choosing which of a reply's statements is its final answer. */

// A hint counts only near the end of a reply, with no more remarks than this below it.
const MAX_REMARKS_BELOW_HINT = 2;

/**
 * Say whether an earlier statement is the answer, and a later one only a note on it.
 * @type {(earlier: Statement, later: Statement, laterIsExplanation: boolean) => boolean}
 */
function isFirmer(earlier, later, laterIsExplanation) {
  // Under a heading such as "Check:", whatever falls short of a conclusion explains an answer above it.
  if (laterIsExplanation) return later.firmness < Firmness.CONCLUDED;
  // Elsewhere the later one stands, unless it is weak and the earlier one is strong. One that is NAMED is neither.
  const laterIsWeak = later.firmness <= Firmness.PLACED;
  const earlierIsStrong = earlier.firmness >= Firmness.CONCLUDED;
  return laterIsWeak && earlierIsStrong;
}

/**
 * Say whether a firm measure is only said again by a later statement, and no more exactly.
 * @type {(earlier: Statement, later: Statement, query: Query) => boolean}
 */
function isRestated(earlier, later, query) {
  const isAsFine = earlier.mention.step > 0n && earlier.mention.step <= later.mention.step;
  const isFirm = earlier.firmness === Firmness.MARKED || earlier.firmness > later.firmness;
  return isFirm && isAsFine && query.kind.agree(earlier.mention, later.mention);
}

/**
 * Say whether a weak statement, which may be an aside, contradicts one that was fit to be the answer.
 * @type {(earlier: Statement, remarkOnIt: string, later: Statement, query: Query) => boolean}
 */
function isContested(earlier, remarkOnIt, later, query) {
  if (later.firmness > Firmness.PLACED || [earlier.mention, later.mention].includes(UNCLEAR)) return false;
  const hasMargin = (earlier.words + remarkOnIt).includes("±");
  const wasFit = hasMargin || earlier.firmness === Firmness.NAMED;
  return wasFit && !query.kind.agree(earlier.mention, later.mention);
}

/** @type {(statement: Statement) => Statement} */
function withoutAnswer(statement) {
  return { ...statement, mention: UNCLEAR };
}

/**
 * Take the first statement from the end, unless one above it is firmer or says the same more exactly.
 *
 * If it is weak and one above it says otherwise, there is no telling which is the answer.
 * @type {(upward: Iterable<Statement | Remark>, query: Query) => Statement | null}
 */
function chosen(upward, query) {
  /** @type {Statement | null} */
  let best = null;
  let remarksBelow = 0;
  let lastRemark = "";
  let bestIsExplanation = false;
  for (const each of upward) {
    if (!("mention" in each)) {
      remarksBelow += 1;
    } else if (best === null) {
      if (each.firmness > Firmness.HINTED || remarksBelow <= MAX_REMARKS_BELOW_HINT) best = each;
    } else if (isFirmer(each, best, bestIsExplanation) || isRestated(each, best, query)) {
      best = each;
    } else if (isContested(each, lastRemark, best, query)) {
      best = withoutAnswer(best);
    }
    lastRemark = "mention" in each ? "" : each.words;

    if (best === null) continue;
    // Nothing beats a marked statement, and whatever is above a correction has been taken back.
    if (best.firmness === Firmness.MARKED || CORRECTION.find(each.words)) break;
    if (EXPLANATION.find(each.words)) bestIsExplanation = true;
  }
  return best;
}

// ==================== patterns/enclosures ===========================================================
/*
 * The patterns of the boxes, tags and fields of JSON that enclose an answer.
 *
 * Where one has `VALUE`, its examples are for a question that asks for degrees.
 */

// What opens an enclosure. It is looked for before the text is cleaned.
const ENCLOSURE = new Pattern(
  raw`(?<box>\\(?:boxed|fbox|framebox) *\{)`
    + "|<(?<tag>(?:final_)?answer)>"
    + raw`|(?<token><\|begin_of_box\|>)`
    + raw`|(?<field>["'](?:final[_ ]?)?answer["'][ \t\n]*:[ \t\n]*)`,
  {
    takes: [raw`«\boxed{»leo}`, "«<answer>»leo", "<|begin_of_box|>", "{«\"final_answer\": »\"leo\"}"],
    leaves: ["answer: leo", "</answer>"],
  },
);

// A brace, which is counted to find the end of a box.
const BRACE = new Pattern("[{}]", { takes: ["leo«}»"], leaves: ["(leo)"] });

// The value of a field: an object, a list, a string in either sort of quotes, or anything up to a comma.
const JSON_VALUE = new Pattern(
  raw`^(?:\{[^}]*|\[[^\]]*|"(?:[^"\\]|\\[^\n])*|'[^']*|[^,}\n]+)`,
  {
    takes: ["«\"leo, i think»\", \"why\": 1}", "«123.4», 5"],
    leaves: ["}"],
  },
);

// An escape in a string of JSON. Those such as \t are left, since they may begin a LaTeX command.
const JSON_ESCAPE = new Pattern(
  raw`\\(?:u(?<code>[0-9a-f]{4})|(?<character>[n"/\\]))`,
  {
    takes: [raw`12«\u00b0»`, raw`\n`],
    leaves: [raw`\text`],
  },
);

// All that lies between two enclosures that are offered as a choice.
const ONLY_A_HEDGE = new Pattern(raw`^[ ,(\n]*${HEDGE}[ \n]*${TEXT_END}`, { takes: [", or maybe "], leaves: [" or rather, "] });

// A plain text whose last figure is an error bar.
const ENDS_IN_BAR = new Pattern(
  raw`± ?[0-9.,°′″]+[^0-9\n]*${TEXT_END}`,
  {
    takes: ["12 «± 0.5 degrees»"],
    leaves: ["± 0.5, so 12"],
  },
);

// What comes just after an enclosure and is still part of its answer.
const SEQUEL = new Pattern(
  // It may be the sign of an angle.
  `^(?:${DEGREE}?${IN_SIGN}`
    // It may be the time of a date, or the zone of a time.
    + `|(?:[ ,]{1,2}(?:at )?${ABOUT}?${CLOCK})?${REST_OF_CLOCK}${ZONE})`
    // A second guess may follow, and takes the rest of its line.
    + raw`(?:[ ,.(\[\n]*${GUESS}[^\n]*)?`
    // Each of those may be absent, but not all of them.
    + "(?!^)",
  {
    takes: ["«° leo».", "« at 14:21 utc».", " or maybe 125°."],
    leaves: [". good luck!"],
  },
);

// ==================== statements ====================================================================
/* Going through a plain text from its end, and telling the statements of the answer from the remarks. */

// These bound the time that a flood takes: the lines of a text, the sentences of a line, and their characters.
const MAX_LINES = 300;
const MAX_SENTENCES = 300;
const MAX_SENTENCE_LENGTH = 1000;
// How many of the lines or sentences below a statement may hold more of it.
const LINES_BELOW = 3;
// "Answer:" with fewer characters than this after it, and no value, says that there is none.
const SHORT_NON_ANSWER = 30;

/**
 * Some words that give the answer, or that hedge between answers.
 * @typedef {object} Statement
 * @property {Mention} mention
 * @property {"line" | "mark" | "sentence"} by The sort of statement, as a row's `finalBy` names it.
 * @property {Firmness} firmness
 * @property {string} words
 */

/**
 * A sentence that does not give the answer.
 * @typedef {{words: string}} Remark
 */

/**
 * Return the answer in some words that stand where it is expected.
 *
 * If they name several and do not hedge, drop asides, then later clauses, then all but an equation's last term.
 * @type {(words: string, query: Query) => Mention | null}
 */
function valueIn(words, query) {
  if (DENIAL.find(words)) return UNCLEAR;
  let named = query.namedAsAnswer(words);
  if (named !== UNCLEAR || query.fitted(GUESS).find(words)) return named;
  const withoutAsides = DOUBLE_SPACES.apply(query.kind.aside.apply(words));
  const clause = firstClause(withoutAsides, query);
  const lastTerm = query.fitted(EQUALS).split(clause).at(-1) ?? "";
  for (const fewerWords of [withoutAsides, clause, lastTerm]) {
    named = query.namedAsAnswer(fewerWords);
    if (isClear(named)) return named;
  }
  return UNCLEAR;
}

/**
 * Return the line that a heading introduces. One line that only leads in to it may come between.
 * @type {(below: string[]) => string}
 */
function underHeading(below) {
  return below.slice(0, 2).find((line) => !UNFINISHED_LINE.find(line)) ?? "";
}

/**
 * Return the statement that a lead begins, if an answer follows it.
 * @type {(lead: Lead, below: string[], query: Query) => Statement | null}
 */
function statementAfter(lead, below, query) {
  let words = lead.before + lead.words + lead.after;
  let rest = lead.after;
  const isLabel = lead.firmness === Firmness.MARKED;
  if (isLabel && !strip(rest, " :.…")) {
    rest = ` ${underHeading(below)}`;
    words += rest;
  } else if (!isLabel && !query.kind.spansClauses) {
    const clause = firstClause(rest, query);
    // A later clause matters only if it has a second guess at a value that the first one gives.
    if (!query.fitted(GUESS).find(rest) || !query.namedAsAnswer(clause)) rest = clause;
  }

  let named = query.kind.spansClauses ? query.namedInProse(words) : null;
  if (!isClear(named)) named = valueIn(rest, query);
  if (named && TWO_ESTIMATES.find(words)) named = UNCLEAR;
  const saysThereIsNone = rest.length < SHORT_NON_ANSWER && ANSWER_LABEL.find(lead.words);
  if (!named && !saysThereIsNone) return null;

  const by = isLabel || FIELD_NAME.find(lead.before + lead.words) ? "mark" : "sentence";
  return { mention: named ?? UNCLEAR, by, firmness: lead.firmness, words };
}

/** @type {(sentence: string, below: string[], query: Query) => Statement | null} */
function sentenceStatement(sentence, below, query) {
  if (!query.fitted(VALUE_OR_ANSWER).find(sentence)) return null;
  for (const lead of leadsIn(sentence, query)) {
    const statement = statementAfter(lead, below, query);
    if (statement) return statement;
  }
  return null;
}

/**
 * Return what a line names, if it has no other words outside an aside.
 * @type {(line: string, query: Query) => Mention | null}
 */
function lineValue(line, query) {
  const { lineWords } = query.kind.grammar;
  const start = line.slice(0, MAX_SENTENCE_LENGTH);
  if (!lineWords.apply(start)) return query.namedAsAnswer(line);
  if (start.includes("(") && !lineWords.apply(ASIDE_IN_LINE.apply(start))) return valueIn(line, query);
  return null;
}

/**
 * Say whether a line ends as "the latitude is" does, so that the value below it is not the answer.
 * @type {(line: string) => boolean}
 */
function introducesOtherQuantity(line) {
  const leadIn = LEAD_IN.firstText(line.slice(-CONTEXT_LENGTH));
  return Boolean(OTHER_QUANTITY.find(leadIn)) && !LABEL.find(leadIn);
}

/**
 * Return the statement of a line that is only an answer.
 * @type {(line: string, above: string, furtherUp: string, query: Query) => Statement | null}
 */
function lineStatement(line, above, furtherUp, query) {
  let named = lineValue(line, query);
  if (!named || introducesOtherQuantity(above)) return null;
  // Two such lines that differ are a list of candidates, if they are together or only a contrast parts them.
  const rival = lineValue(OPENS_WITH_CONTRAST.find(above) ? furtherUp : above, query) ?? UNCLEAR;
  if (isClear(named) && isClear(rival) && !query.kind.agree(rival, named)) named = UNCLEAR;
  return { mention: named, by: "line", firmness: Firmness.MARKED, words: line };
}

/** @type {(line: string, below: string[], query: Query) => Generator<Statement | Remark>} */
function* sentencesUpward(line, below, query) {
  const sentences = query.fitted(SENTENCE_END).split(line).slice(-MAX_SENTENCES);
  for (let place = sentences.length - 1; place >= 0; place -= 1) {
    const sentence = sentences[place].slice(-MAX_SENTENCE_LENGTH);
    const following = [...sentences.slice(place + 1), ...below].slice(0, LINES_BELOW);
    yield sentenceStatement(sentence, following, query) ?? { words: sentence };
  }
}

/** @type {(plain: string, query: Query) => string[]} */
function linesOf(plain, query) {
  const joined = query.fitted(BREAK_BEFORE_GUESS).split(plain).join(" ");
  const lines = strip(ITEM_NUMBER.apply(joined), " \n").split("\n");
  return lines.map((line) => strip(line, " "));
}

/**
 * Give each statement and each remark of a plain text, from its end upward.
 * @type {(plain: string, query: Query) => Generator<Statement | Remark>}
 */
function* statementsIn(plain, query) {
  const lines = linesOf(plain, query);
  const highest = Math.max(0, lines.length - MAX_LINES);
  for (let place = lines.length - 1; place >= highest; place -= 1) {
    const above = place > 0 ? lines[place - 1] : "";
    const furtherUp = place > 1 ? lines[place - 2] : "";
    const below = lines.slice(place + 1, place + 1 + LINES_BELOW);
    const statement = lineStatement(lines[place], above, furtherUp, query);
    if (statement) {
      yield statement;
    } else {
      yield* sentencesUpward(lines[place], below, query);
    }
  }

  // A reply that opens with a value has given its answer at once, so it is read as if a lead came first.
  const [first] = query.fitted(SENTENCE_END).split(lines[0].slice(0, MAX_SENTENCE_LENGTH));
  if (query.fitted(OPENS_WITH_VALUE).find(first) && !isOffTopic(first, query)) {
    const below = lines.slice(1, 1 + LINES_BELOW);
    yield sentenceStatement(`so it is ${first}`, below, query) ?? { words: first };
  }
}

// ==================== enclosures ====================================================================
/* Reading the boxes, tags and fields of JSON that enclose an answer. */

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
function* statementsOfReply(text, query) {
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

// ==================== reading =======================================================================
/* The three readings of a reply: strict, lenient and final. None of them sees the key. */

// A reply of up to this many characters needs no statement, if it names one answer.
const MAX_SHORT_REPLY = 200;
// A row shows this many characters from the end of the words that were read.
const MAX_WORDS_SHOWN = 200;

/** @typedef {"strict" | "lenient" | "unparsed"} Reading */

/**
 * The strict or lenient answer of a reply, or null, and its reading.
 * @typedef {{value: any, reading: Reading}} Answer
 */

/**
 * The final answer of a reply, the sort of statement that gave it, and the words that were read.
 *
 * Words that hedge are kept, though they give no answer.
 * @typedef {{value: any, by: string | null, words: string | null}} FinalAnswer
 */

/** @type {FinalAnswer} */
const NO_FINAL_ANSWER = { value: null, by: null, words: null };

/**
 * Read a reply strictly if it has the form that was asked for, and otherwise leniently.
 * @type {(reply: string | null | undefined, query: Query) => Answer}
 */
function strictOrLenient(reply, query) {
  const { kind } = query;
  const text = afterThinking(reply ?? "");
  const bare = kind.readBare(kind.bareLine(text));
  if (bare !== null) return { value: bare, reading: "strict" };

  const plain = kind.lenientSeesTypesetting
    ? plainText(`\n${text}`, query)
    : withoutPrompt(text, query.prompt, query.instruction, simplified);
  const named = query.namedInProse(plain);
  if (named === null || named === UNCLEAR) return { value: null, reading: "unparsed" };
  return { value: kind.valueFrom(named, () => plain), reading: "lenient" };
}

/** @type {(statement: Statement, text: string, query: Query) => FinalAnswer} */
function answerOf(statement, text, query) {
  const words = statement.words.slice(-MAX_WORDS_SHOWN);
  if (statement.mention === UNCLEAR) return { ...NO_FINAL_ANSWER, words };
  const value = query.kind.valueFrom(statement.mention, () => plainText(text, query));
  return { value, by: statement.by, words };
}

/**
 * Return the outcome of the statement that decides a text, if it has any statement.
 * @type {(text: string, query: Query) => FinalAnswer | null}
 */
function statedAnswer(text, query) {
  const line = query.kind.bareLine(text);
  const bare = query.kind.readBare(line);
  if (bare !== null) return { value: bare, by: "line", words: line.slice(-MAX_WORDS_SHOWN) };
  const statement = chosen(statementsOfReply(abridged(text), query), query);
  return statement ? answerOf(statement, text, query) : null;
}

/**
 * Return the one answer that a short reply names, unless the reply is a refusal.
 * @type {(text: string, query: Query) => FinalAnswer | null}
 */
function shortAnswer(text, query) {
  const plain = strip(plainText(text, query), " \n");
  if (plain.length > MAX_SHORT_REPLY || REFUSAL.find(plain)) return null;
  const named = query.namedInProse(plain);
  if (named === null || named === UNCLEAR) return null;
  /** @type {Statement} */
  const statement = { mention: named, by: "sentence", firmness: Firmness.HINTED, words: plain };
  return answerOf(statement, text, query);
}

/**
 * Return what a careful person would take as the final answer of a reply.
 * @type {(reply: string | null | undefined, query: Query) => FinalAnswer}
 */
function finalAnswer(reply, query) {
  const text = replyProper(reply ?? "");
  const ownTurn = beforeInventedTurn(text);
  if (ownTurn !== null) {
    const answer = statedAnswer(ownTurn, query);
    // If nothing is stated or declined before what looked like another turn, that was only the question restated.
    if (answer || DECLINING.find(plainText(ownTurn, query))) return answer ?? NO_FINAL_ANSWER;
  }
  return statedAnswer(text, query) ?? shortAnswer(text, query) ?? NO_FINAL_ANSWER;
}

/**
 * Write a value as a row shows it, if there is one.
 * @type {(value: any, query: Query) => string | null}
 */
function valueText(value, query) {
  return value === null ? null : query.kind.write(value);
}

// ---- For programs that import the scorer. These take the name of a kind, and give values as text. ----

/**
 * Return the strict or lenient answer of a reply, and the reading that found it.
 * @param {string | null | undefined} reply
 * @param {string} kind
 */
function readReply(reply, kind, prompt = "", instruction = "") {
  const query = queryFor(kind, prompt, instruction);
  const answer = strictOrLenient(reply, query);
  return { value: valueText(answer.value, query), reading: answer.reading };
}

/**
 * Return the final answer of a reply, the sort of statement that gave it, and the words that were read.
 * @param {string | null | undefined} reply
 * @param {string} kind
 */
function findFinal(reply, kind, prompt = "", instruction = "") {
  const query = queryFor(kind, prompt, instruction);
  const final = finalAnswer(reply, query);
  return [valueText(final.value, query), final.by, final.words];
}

/**
 * Return the final answer of a reply, if it has one.
 * @param {string | null | undefined} reply
 * @param {string} kind
 */
function readFinal(reply, kind, prompt = "", instruction = "") {
  const query = queryFor(kind, prompt, instruction);
  return valueText(finalAnswer(reply, query).value, query);
}

// ==================== sets ==========================================================================
/* Checking the contents of items.json and key.json. */

/**
 * @typedef {{id: string, family: string, answer: string, prompt: string, rung?: number, tolerance?: number}} Question
 * @typedef {{name: string, version: string, scorer?: number, instructions: Record<string, string>,
 *   items: Question[]}} Items
 * @typedef {{name: string, version: string, items: {id: string, accepted: string[]}[]}} Key
 */

/** @type {(value: unknown) => boolean} */
function isSize(value) {
  return typeof value === "number" && value > 0 && value < LARGEST_NUMBER;
}

/** @type {(entry: Record<string, any>) => boolean} */
function isQuestion(entry) {
  const hasTexts = ["family", "answer", "prompt"].every((field) => typeof entry[field] === "string");
  if (!hasTexts || !Object.hasOwn(KINDS, entry.answer)) return false;
  if (KINDS[entry.answer].hasRungs) return isSize(entry.rung) && isSize(entry.tolerance);
  return true;
}

/** @type {(entry: Record<string, any>) => boolean} */
function isKeyEntry({ accepted }) {
  return Array.isArray(accepted) && accepted.length > 0 && accepted.every((each) => typeof each === "string");
}

/** @type {(document: unknown, name: string, isEntry: (entry: Record<string, any>) => boolean) => Map<string, any>} */
function entriesById(document, name, isEntry) {
  if (!isObject(document) || !Array.isArray(document.items)) {
    throw new ScorerError(`${name}: expected an object with a list of "items"`);
  }
  const entries = new Map();
  for (const [index, entry] of document.items.entries()) {
    if (!(isObject(entry) && typeof entry.id === "string" && isEntry(entry))) {
      throw new ScorerError(`${name}: item ${index + 1} is malformed`);
    }
    if (entries.has(entry.id)) {
      throw new ScorerError(`${name}: item ${index + 1} repeats the id ${jsonText(entry.id)}`);
    }
    entries.set(entry.id, entry);
  }
  return entries;
}

/**
 * Return the questions and the key's entries, each by id, provided that the two files are sound and match.
 * @type {(items: Items, key: Key) => {questions: Map<string, Question>, keyEntries: Map<string, any>}}
 */
function checkedEntries(items, key) {
  const questions = entriesById(items, "items.json", isQuestion);
  const keyEntries = entriesById(key, "key.json", isKeyEntry);
  for (const field of /** @type {const} */ (["name", "version"])) {
    if (typeof items[field] !== "string") throw new ScorerError(`items.json: "${field}" must be text`);
    if (key[field] !== items[field]) throw new ScorerError(`key.json: "${field}" differs from that of items.json`);
  }
  if (questions.size !== keyEntries.size || ![...questions.keys()].every((id) => keyEntries.has(id))) {
    throw new ScorerError("key.json: its ids differ from those of items.json");
  }
  return { questions, keyEntries };
}

/**
 * Return the instruction that ends each prompt of one kind.
 * @type {(items: Items, kindName: string) => string}
 */
function instructionFor(items, kindName) {
  const instruction = items.instructions?.[kindName];
  if (typeof instruction !== "string") throw new ScorerError(`items.json: no instruction for the kind "${kindName}"`);
  return instruction;
}

// ==================== precision =====================================================================
/* How far down the ladder a contestant gets: in each family, and in its weakest. */

/**
 * @typedef {{family: string, rung: number, answered: boolean, share: number | null}} RungMark
 * @typedef {"none" | "not-measured" | "found" | "at-least"} PrecisionStatus
 * @typedef {{status: PrecisionStatus, stoppedAt: number | null}} PrecisionDetail
 * @typedef {{precision: number | null, precisionDetail: PrecisionDetail}} Finding
 * @typedef {PrecisionDetail & {weakest: string[], covers: string[], leftOut: string[]}} HeadlineDetail
 * @typedef {{precision: number | null, precisionDetail: HeadlineDetail}} HeadlineFinding
 */

// Shares such as thirds can add up to a hair under a half that they really reach.
const ROUNDING_SLACK = 1e-9;
// Of two families that reach one rung, that which failed the next is weaker than that which was not asked it.
const WEAKEST_FIRST = ["none", "not-measured", "found", "at-least"];

/**
 * Judge one rung of one family. Return null if the verdict turns on questions that were not asked.
 * @type {(shares: (number | null)[]) => boolean | null}
 */
function isHalfRight(shares) {
  if (shares.length === 0) return null;
  const half = shares.length / 2 - ROUNDING_SLACK;
  let right = 0;
  for (const share of shares) right += share ?? 0;
  if (right >= half) return true;
  const unasked = shares.filter((share) => share === null).length;
  return right + unasked >= half ? null : false;
}

/** @type {(precision: number | null, status: PrecisionStatus, stoppedAt: number | null) => Finding} */
function finding(precision, status, stoppedAt) {
  return { precision, precisionDetail: { status, stoppedAt } };
}

/**
 * Go down one family's rungs for as long as each is at least half right.
 * @type {(marks: RungMark[], rungs: number[]) => Finding}
 */
function descend(marks, rungs) {
  let reached = null;
  for (const rung of rungs) {
    const verdict = isHalfRight(marks.filter((each) => each.rung === rung).map((each) => each.share));
    if (verdict === null) return finding(reached, reached ? "at-least" : "not-measured", rung);
    if (!verdict) return finding(reached, reached ? "found" : "none", rung);
    reached = rung;
  }
  return finding(reached, "found", null);
}

/**
 * Order findings from the weakest.
 * @type {(one: Finding, other: Finding) => number}
 */
function byStrength(one, other) {
  if (one.precision !== other.precision) return (other.precision ?? Infinity) - (one.precision ?? Infinity);
  return WEAKEST_FIRST.indexOf(one.precisionDetail.status) - WEAKEST_FIRST.indexOf(other.precisionDetail.status);
}

/**
 * Return the precision of the weakest family that has any reply, with each family's own in `families`.
 *
 * A mark is one question's `family`, its `rung`, whether it was `answered`, and the `share` of its samples that
 * are right, which is null if it was not asked. `families` and `rungs` are the whole set's, the coarsest first.
 * @type {(marks: RungMark[], families: string[], rungs: number[]) =>
 *   HeadlineFinding & {families: Record<string, Finding>}}
 */
function findPrecision(marks, families, rungs) {
  const unanswered = finding(null, "not-measured", null);
  const findings = Object.fromEntries(families.map((family) => [family, unanswered]));
  /** @type {string[]} */
  const covered = [];
  for (const family of families) {
    const ownMarks = marks.filter((each) => each.family === family);
    if (ownMarks.some((each) => each.answered)) {
      findings[family] = descend(ownMarks, rungs);
      covered.push(family);
    }
  }

  const headline = covered.map((family) => findings[family]).sort(byStrength)[0] ?? unanswered;
  const weakest = covered.filter((family) => byStrength(findings[family], headline) === 0);
  const detail = {
    ...headline.precisionDetail,
    weakest: weakest.length < covered.length ? weakest : [],
    covers: covered,
    leftOut: families.filter((family) => !covered.includes(family)),
  };
  return { precision: headline.precision, precisionDetail: detail, families: findings };
}

// ==================== tallies =======================================================================
/* Summing up rows: for a whole set, for each family and for each rung. */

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
function fraction(correct, count) {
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
function tally(rows) {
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
function breakdown(rows, questions, answered) {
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

// ==================== marking =======================================================================
/* Marking one reply against the key, and scoring the replies to a whole set. */

/**
 * @typedef {{id: string, family: string, value: string | null, reading: Reading, strict: boolean, lenient: boolean,
 *   finalValue: string | null, final: boolean, finalBy: string | null, finalWords: string | null,
 *   error?: number | null, bar?: number | null, points?: number, example?: boolean}} Row
 * @typedef {"strict" | "final" | "points"} Headline
 * @typedef {{benchmark: {name: string, version: string}, scorer: number, answered: number, unknown: string[],
 *   headline: Headline, rows: Row[]} & Tally & Breakdown} Result
 */

// The number of this scorer. A released scorer never changes, so a correction has the next number.
const EDITION = 4;

/**
 * Return the row of one question. A reply that was cut off has no final answer.
 * @type {(question: Question, instruction: string, accepted: string[], reply?: string | null, cutOff?: boolean) => Row}
 */
function mark(question, instruction, accepted, reply, cutOff = false) {
  const query = queryFor(question.answer, question.prompt ?? "", instruction ?? "");
  const { kind } = query;
  const key = kind.readKey(accepted);
  if (key === null) {
    throw new ScorerError(`key.json: ${jsonText(question.id)} must accept one answer, in its bare form`);
  }

  const answer = strictOrLenient(reply, query);
  const final = finalAnswer(cutOff ? null : reply, query);
  const answerIsRight = answer.value !== null && kind.isRight(answer.value, key, question);
  const finalIsRight = final.value !== null && kind.isRight(final.value, key, question);
  const finalText = valueText(final.value, query);
  return {
    id: question.id,
    family: question.family,
    value: valueText(answer.value, query),
    reading: answer.reading,
    strict: answerIsRight && answer.reading === "strict",
    lenient: answerIsRight,
    finalValue: finalText,
    final: finalIsRight,
    finalBy: final.by,
    finalWords: final.words,
    ...kind.rowFields(final.value, key),
    ...exampleFields(reply ?? "", finalText, query.instruction),
  };
}

/** @type {(reply: Reply | undefined) => {text: string | null, cutOff: boolean}} */
function textAndCutOff(reply) {
  if (isObject(reply)) return { text: reply.reply ?? null, cutOff: Boolean(reply.cut_off) };
  return { text: reply ?? null, cutOff: false };
}

/**
 * Name the score that is the set's own. The final reading came with scorer 2.
 * @type {(items: Items, totals: Tally) => Headline}
 */
function headlineOf(items, totals) {
  if (totals.points) return "points";
  const named = items.scorer ?? 1;
  return Number.isInteger(named) && named >= 2 && named <= EDITION ? "final" : "strict";
}

/**
 * Score replies, by id, against the contents of items.json and key.json.
 * @type {(items: Items, key: Key, replies: ReadonlyMap<string, Reply>) => Result}
 */
function score(items, key, replies) {
  const { questions, keyEntries } = checkedEntries(items, key);
  const rows = [];
  const answered = new Set();
  for (const [id, question] of questions) {
    const { text, cutOff } = textAndCutOff(replies.get(id));
    const instruction = instructionFor(items, question.answer);
    rows.push(mark(question, instruction, keyEntries.get(id).accepted, text, cutOff));
    if (text !== null) answered.add(id);
  }
  const totals = tally(rows);
  return {
    benchmark: { name: items.name, version: items.version },
    scorer: EDITION,
    answered: answered.size,
    unknown: [...replies.keys()].filter((id) => !questions.has(id)),
    headline: headlineOf(items, totals),
    ...totals,
    ...breakdown(rows, questions, answered),
    rows,
  };
}

// ==================== command =======================================================================
/* The command, which scores a file against the items.json and key.json beside the scorer. */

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
// The options with which Node runs a text in the place of a file.
const EVAL_OPTIONS = ["-e", "-p", "-pe", "--eval", "--print"];

/** @type {(text: string) => Promise<void>} */
function printOutput(text) {
  return new Promise((resolve, reject) => {
    const fail = () => reject(new ScorerError("cannot write the output"));
    process.stdout.on("error", fail);
    process.stdout.write(text, (error) => (error ? fail() : resolve()));
  });
}

/** @type {(path: string | URL, name: string) => Promise<string>} */
async function readText(path, name) {
  // Node's own modules are imported only when they are needed, since a browser has none.
  const { readFile } = await import('node:fs/promises');
  const data = await readFile(path).catch((error) => {
    throw new ScorerError(`${name}: ${READ_FAULTS.get(error.code) ?? "cannot be read"}`);
  });
  return decode(data, name);
}

/** @type {(name: string) => Promise<any>} */
async function readBesideScorer(name) {
  const path = new URL(name, import.meta.url);
  return parseJson(await readText(path, name), name);
}

/** @type {(result: Result) => string[]} */
function warningsFor({ unknown, answered }) {
  const warnings = unknown.slice(0, MAX_UNKNOWN_SHOWN).map((id) => `unknown id ${jsonText(id)}`);
  if (unknown.length > MAX_UNKNOWN_SHOWN) warnings.push(`${unknown.length} unknown ids in all; the output lists them`);
  if (answered === 0) warnings.push("no reply to any question of this set");
  return warnings;
}

/** @type {(path: string) => Promise<void>} */
async function scoreFile(path) {
  const name = CONTROL_CHARACTER.apply(path);
  const items = await readBesideScorer("items.json");
  const key = await readBesideScorer("key.json");
  const replies = parseReplies(await readText(path, name), name);
  const result = score(items, key, replies);
  for (const warning of warningsFor(result)) process.stderr.write(`warning: ${name}: ${warning}\n`);
  await printOutput(render(result));
}

/**
 * Run the command, and return its exit status.
 * @type {(args: string[]) => Promise<number>}
 */
async function main(args) {
  // If standard error has failed, there is nowhere left to report it.
  process.stderr.on("error", () => {});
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

/** Say whether Node was started on this file, or on a link to it. */
async function isProgram() {
  if (typeof process === "undefined" || !process.versions?.node || !process.argv[1]) return false;
  // After --eval, argv[1] is an argument, which may well be the path of this file.
  if (process.execArgv.some((option) => EVAL_OPTIONS.includes(option.split("=")[0]))) return false;
  const { realpath } = await import('node:fs/promises');
  try {
    return (await realpath(process.argv[1])) === (await realpath(new URL(import.meta.url)));
  } catch {
    return false;
  }
}

isProgram().then(async (started) => {
  if (started) process.exitCode = await main(process.argv.slice(2));
});

// ==================== index =========================================================================
/* The names that a program or a page may import. */

export { ScorerError, decode, findFinal, findPrecision, fraction, mark, medianSize, parseReplies, readFinal, readReply, render, replyProper, score, tally };
