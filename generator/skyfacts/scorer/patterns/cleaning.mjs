// `make scorer` writes this file from cleaning.py, which is the one to edit.
/* The steps that make a text plain. The steps of each list are taken in order. */

import { BEYOND_16_BITS, Pattern, Rewrite, raw } from "../matching.mjs";
import { MAYBE, SPACES, WRAPPERS } from "./words.mjs";

// A space of any sort, a quotation mark or a mark of emphasis.
export const BLANK = `[${SPACES}${WRAPPERS}]`;

// These leave one space or line end between words. That keeps later patterns short, and their time linear.
export const SPACING = [
  // A run of blanks is one space. A lone plain space is passed over, which saves time.
  new Rewrite(`${BLANK}(?:${BLANK}+|(?<! ))`, " ", { takes: { "is **leo**": "is leo " }, leaves: ["is leo"] }),
  // Empty lines, indents and the marks of a block quotation go.
  new Rewrite(raw` ?\n[ \n>]*`, "\n", { takes: { "sign \n\n> leo": "sign\nleo" }, leaves: ["sign\nleo"] }),
];

// These leave one hyphen, one dash and one letter outside a to z.
export const CHARACTERS = [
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
export const SYMBOLS = [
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
export const NAME_END = "(?![a-z])";

// These turn each LaTeX command into what it prints, or drop it.
export const LATEX_COMMANDS = [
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
export const GROUPING = [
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
export const BOLD_OPENING_FIGURE = raw`^(?<figure>[ \n]*\*\*[0-9][0-9 .:°±tzuc-]{1,40}[0-9°zc]\*\*)`;

// These undo HTML, Markdown and JSON, and the ASCII spellings of symbols.
export const MARKUP = [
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
export const QUOTATION_START = raw`(?<![^ \t\n(\[{:=,*_>\x60])`;
// A quotation in double marks that ends in a digit. It may have several lines.
export const DOUBLE_QUOTED = raw`["“](?![ \n])(?<double>[^"“”]*[0-9])["”]`;
// A quotation in single marks that ends in a digit. It may hold apostrophes.
export const SINGLE_QUOTED = raw`['‘](?![ \n])(?<single>[^'‘’\n]*(?:(?<=[a-z])['’](?=[a-z])[^'‘’\n]*){0,9}[0-9])['’]`;
// The character that was just taken follows a digit. Looking behind only afterwards keeps a search quick.
export const FOLLOWS_DIGIT = "(?<=[0-9].)";

// Any mark that the steps below look at. Most texts have none, and are spared those steps.
export const QUOTATION_MARK = new Pattern("[\"“”'‘’′]", { takes: ["27«'»", "«“»leo”"], leaves: ["12.5°"] });

// Quotation marks are about to become spaces, so those that stand for minutes and seconds become primes first.
export const PRIMES = [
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
export const NOT_A_MINUS_SIGN = "(?<![–-](?=[0-9]))";

// The marks of headings, bullets and rules go from the start of a line.
export const LINE_START_MARKS = new Rewrite(
  raw`\n[\n #>•·|=→–-]+${NOT_A_MINUS_SIGN}`,
  "\n",
  {
    takes: { "\n## leo": "\nleo", "\n- -5": "\n-5" },
    leaves: ["\n-5"],
  },
);

// Where something has been cut out, the spaces on its two sides become one.
export const DOUBLE_SPACES = new Rewrite("  +", " ", { takes: { "in  leo": "in leo" }, leaves: ["in leo"] });
