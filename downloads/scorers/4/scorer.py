"""Score replies to the skyfacts benchmark: python scorer.py replies.jsonl

This is scorer 4. A reply file has one {"id": "lo-001", "reply": "..."} a line. The questions and their
answers are read from items.json and key.json in this file's folder.
It needs Python 3.9 or later, and nothing else.

scorer.py and scorer.mjs print the same bytes. That is why every class of characters is spelled out: the
languages, and their Unicode versions, disagree on what a letter, a digit, a space and a line are.

This file is joined from the modules in skyfacts/scorer/, each after those that it uses. To follow a reply
through it, start at the module "marking", near the end. MIT licence.
"""

from __future__ import annotations

import datetime
import errno
import json
import math
import os
import re
import sys
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from decimal import Decimal
from enum import Enum, IntEnum
from functools import cached_property, lru_cache
from itertools import islice
from pathlib import Path
from typing import Any, Generic, NamedTuple, TypeVar

__all__ = [
    "ScorerError",
    "decode",
    "find_final",
    "find_precision",
    "fraction",
    "mark",
    "median_size",
    "parse_replies",
    "read_final",
    "read_reply",
    "render",
    "reply_proper",
    "score",
    "tally",
]


# ==================== errors ========================================================================
# The one error that the scorer raises.

class ScorerError(Exception):
    """A fault in the input, with a message for the person who supplied it."""


# ==================== matching ======================================================================
# Regular expressions that carry their own examples, and that behave alike in both ports.
#
# They are compiled only when they are first used, since compiling them all takes longer than scoring most files.

# The end of the text. Python's "$" would also match before a last line end.
TEXT_END = r"\Z"
# Within a class, the characters that JavaScript holds as two, and either half of such a pair.
BEYOND_16_BITS = r"\ud800-\udfff\U00010000-\U0010ffff"
# In a pattern, this stands for the opening of a value of whatever kind was asked for. See `Pattern.for_value`.
VALUE = "§"


class Pattern:
    """Something to search for. Put in another pattern's source, it stands for its own.

    Each text in `takes` has its first match between « and », or is matched whole. No text in `leaves` has a match.
    """

    def __init__(self, source: str, *, takes: list[str], leaves: list[str]) -> None:
        self.source = source
        self.takes = takes
        self.leaves = leaves
        self._by_opening: dict[str, Pattern] = {}

    def __str__(self) -> str:
        return self.source

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.source)

    def for_value(self, opening: str) -> Pattern:
        """Return this pattern with the opening of one sort of value in the place of `VALUE`."""
        if opening not in self._by_opening:
            self._by_opening[opening] = Pattern(self.source.replace(VALUE, opening), takes=[], leaves=[])
        return self._by_opening[opening]

    def find(self, text: str) -> re.Match[str] | None:
        """Return the first match."""
        return self._compiled.search(text)

    def find_all(self, text: str) -> Iterator[re.Match[str]]:
        """Give each match in turn. After an empty one, go on from the next character, as JavaScript does."""
        place = 0
        while place <= len(text) and (match := self._compiled.search(text, place)):
            yield match
            place = max(match.end(), match.start() + 1)

    def first_text(self, text: str) -> str:
        """Return the text of the first match, or an empty text."""
        match = self.find(text)
        return match[0] if match else ""

    def all_texts(self, text: str, group: str | int = 0) -> list[str]:
        """Return the text of each match, or of one of its groups."""
        return [match[group] for match in self._compiled.finditer(text)]

    def split(self, text: str) -> list[str]:
        """Return the pieces between the matches. The pattern must have no group."""
        return self._compiled.split(text)

    def replace(self, text: str, replacement_for: Callable[[re.Match[str]], str]) -> str:
        """Replace each match with what a function makes of it."""
        return self._compiled.sub(replacement_for, text)


class Rewrite:
    """A pattern, and what replaces each of its matches.

    `takes` has some texts, each with what it becomes. The texts in `leaves` stay as they are.
    """

    def __init__(self, source: str, replacement: str, *, takes: dict[str, str], leaves: list[str]) -> None:
        self.source = source
        self.replacement = replacement
        self.takes = takes
        self.leaves = leaves

    @cached_property
    def _compiled(self) -> re.Pattern[str]:
        return re.compile(self.source)

    def apply(self, text: str) -> str:
        return self._compiled.sub(self.replacement, text)


def rewrite(steps: Iterable[Rewrite], text: str) -> str:
    """Apply each step to what the one before it left."""
    for step in steps:
        text = step.apply(text)
    return text


# ==================== patterns/files ================================================================
# The patterns for reading and printing JSON.

# These drop the strings from a text of JSON, so that its brackets can be counted.
JSON_STRINGS = [
    # An escaped quotation mark does not end a string, and an escaped backslash escapes nothing.
    Rewrite(r'\\["\\]', "", takes={r'"a\"b"': '"ab"'}, leaves=[r'"a\nb"']),
    # What is left of each string goes.
    Rewrite('"[^"]*"', "", takes={'["[", 1]': "[, 1]"}, leaves=["[1]"]),
]

# A bracket that opens or closes a list or an object.
JSON_BRACKET = Pattern(r"[\[\]{}]", takes=["«[»1"], leaves=["(1)"])

# A character in the name of a file that could send a command to a terminal.
CONTROL_CHARACTER = Rewrite(r"[\x00-\x1f\x7f-\x9f]", "?", takes={"a\x1bb": "a?b"}, leaves=["café"])


# ==================== patterns/words ================================================================
# The parts that mark the edges of words and lines.
#
# Every pattern sees text in lower case. Most see it after cleaning, when "é" stands for any letter outside a to z.
# Where speed matters, "(?:x|)" stands for "(?:x)?", which takes Python several times as long.

# The characters that are spaces. Only CR and LF end a line, so U+0085, U+2028 and U+2029 are among them.
SPACES = (
    " \t\v\f\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000\ufeff"
)
# The quotation marks and marks of emphasis that may be wrapped round an answer.
WRAPPERS = "\"'“”‘’`*_"

# No letter or digit comes before this place.
START = "(?<![a-zé0-9])"
# No letter or digit comes after this place.
END = "(?![a-zé0-9])"
# No letter comes after this place, though a digit may, as in "27m24s".
WORD_END = "(?![a-zé])"
# What stands between two words of a cleaned text.
GAP = r"[ \n]"
# A comma, with any gaps beside it.
COMMA = f" ?,{GAP}?"
# The end of a line, or of the last line.
LINE_END = rf"(?:\n|{TEXT_END})"
# The start of a sentence, with any bullet or mark of a heading.
SENTENCE_START = r"(?:^|[.!?…\n])[ #>•–-]*"

# A word or sign which says that a value is rough, or that it is not.
ABOUT = r"(?:(?:about|around|approximately|approx\.?|roughly|nearly|near|circa|ca?\.|exactly) |[≈~] ?)"
# A word of doubt.
MAYBE = "(?:maybe|perhaps|possibly)"
# The words that bring in a second guess.
HEDGE = f"(?:or(?: (?:{MAYBE}|even|else|rather))?|{MAYBE})"


# ==================== printing ======================================================================
# Writing JSON, in the same bytes in both ports.

# The ports spell numbers alike only below this size, so no larger one is taken from a file.
LARGEST_NUMBER = 1e15


def number_text(number: float) -> str:
    """Spell a number as JavaScript does: 0.00001 and 1e-7, where Python has 1e-05 and 1e-07."""
    if number == int(number):
        return str(int(number))
    notation = "f" if abs(number) >= 1e-6 else "e"
    return format(Decimal(repr(number)), notation)


def json_text(value: object, line_start: str = "\n") -> str:
    """Spell JSON in printable ASCII, so that no id can send a command to a terminal."""
    indented = line_start + "  "
    if isinstance(value, float):
        return number_text(value)
    if isinstance(value, dict) and value:
        fields = (
            f"{indented}{json.dumps(name)}: {json_text(each, indented)}" for name, each in value.items()
        )
        return "{" + ",".join(fields) + line_start + "}"
    if isinstance(value, list) and value:
        members = (indented + json_text(each, indented) for each in value)
        return "[" + ",".join(members) + line_start + "]"
    return json.dumps(value)


def render(result: dict[str, Any]) -> str:
    """Return the text that the command prints for a result, with its final line end."""
    return json_text(result) + "\n"


# ==================== files =========================================================================
# Turning the bytes of a file into text, JSON and replies.

# Python's parser gives up at a depth that varies, and JavaScript's never does.
MAX_JSON_DEPTH = 200
ENCODING_BY_MARK = {b"\xff\xfe": "utf-16le", b"\xfe\xff": "utf-16be"}


def decode(data: bytes, name: str) -> str:
    """Return the text of a file, which is UTF-8, or UTF-16 with a byte-order mark."""
    encoding = ENCODING_BY_MARK.get(data[:2], "utf-8")
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError:
        raise ScorerError(f"{name}: not valid {encoding.upper()} text") from None


def is_too_deep(text: str) -> bool:
    """Say whether a text of JSON is nested more deeply than is allowed, without parsing it."""
    depth = 0
    for bracket in JSON_BRACKET.all_texts(rewrite(JSON_STRINGS, text)):
        depth += 1 if bracket in "[{" else -1
        if depth > MAX_JSON_DEPTH:
            return True
    return False


def parse_json(text: str, where: str) -> Any:
    """Parse JSON as JavaScript does: every number is a float, and NaN and Infinity are errors."""
    if is_too_deep(text):
        raise ScorerError(f"{where}: JSON nested more than {MAX_JSON_DEPTH} deep")
    try:
        # `int` is what refuses those constants.
        return json.loads(text, parse_int=float, parse_constant=int)
    except ValueError:
        raise ScorerError(f"{where}: not valid JSON") from None


def _reply_text(record: dict[str, Any], where: str) -> str | None:
    if "reply" not in record:
        raise ScorerError(f'{where}: "reply" is missing; write null for no reply')
    reply = record["reply"]
    if reply is None or isinstance(reply, str):
        return reply
    if isinstance(reply, float) and abs(reply) < LARGEST_NUMBER:
        return number_text(reply)
    raise ScorerError(f'{where}: "reply" must be text, a number or null')


def _parse_record(line: str, where: str) -> tuple[str, Any]:
    """Return the id and the reply of one line. A reply that was cut off is a record that says so."""
    record = parse_json(line, where)
    if not isinstance(record, dict):
        raise ScorerError(f'{where}: expected an object with "id" and "reply"')
    if not isinstance(record.get("id"), str):
        raise ScorerError(f'{where}: "id" must be text')
    text = _reply_text(record, where)
    cut_off = record.get("cut_off")
    if cut_off is not None and not isinstance(cut_off, bool):
        raise ScorerError(f'{where}: "cut_off" must be true or false')
    reply = {"reply": text, "cut_off": True} if cut_off else text
    return record["id"], reply


def parse_replies(text: str, name: str) -> dict[str, Any]:
    """Return a file's replies by id, in the file's order. The name is for error messages."""
    replies: dict[str, Any] = {}
    line_numbers: dict[str, int] = {}
    for number, padded in enumerate(text.split("\n"), start=1):
        line = padded.strip(SPACES + "\r")
        if not line:
            continue
        where = f"{name}:{number}"
        reply_id, reply = _parse_record(line, where)
        if reply_id in replies:
            first = line_numbers[reply_id]
            raise ScorerError(
                f"{where}: a second reply to {json_text(reply_id)}; the first is on line {first}"
            )
        replies[reply_id] = reply
        line_numbers[reply_id] = number
    return replies


# ==================== patterns/cleaning =============================================================
# The steps that make a text plain. The steps of each list are taken in order.

# A space of any sort, a quotation mark or a mark of emphasis.
BLANK = f"[{SPACES}{WRAPPERS}]"

# These leave one space or line end between words. That keeps later patterns short, and their time linear.
SPACING = [
    # A run of blanks is one space. A lone plain space is passed over, which saves time.
    Rewrite(f"{BLANK}(?:{BLANK}+|(?<! ))", " ", takes={"is **leo**": "is leo "}, leaves=["is leo"]),
    # Empty lines, indents and the marks of a block quotation go.
    Rewrite(r" ?\n[ \n>]*", "\n", takes={"sign \n\n> leo": "sign\nleo"}, leaves=["sign\nleo"]),
]

# These leave one hyphen, one dash and one letter outside a to z.
CHARACTERS = [
    # Typographic hyphens and minus signs are the plain hyphen.
    Rewrite(r"[\u2010\u2011\u2212\ufe63\uff0d]", "-", takes={"−5": "-5"}, leaves=["4–5"]),
    # Every dash is the en dash.
    Rewrite(r"[\u2012\u2014\u2015]", "–", takes={"no—never": "no–never"}, leaves=["no-one"]),
    # "é" stands for every other Latin, Greek or Cyrillic letter or accent. Scripts that put no spaces
    # between words are left out, so that an English answer in a Chinese sentence is still a whole word.
    Rewrite(
        r"[\xc0-\xd6\xd8-\xf6\xf8-\u02af\u0300-\u052f\u1e00-\u1fff\u212a\u212b\ufb00-\ufb06]",
        "é",
        takes={"león": "leén"},
        leaves=["是leo"],
    ),
]

# These drop the symbols that say nothing, and give the others one spelling.
SYMBOLS = [
    # Ticks and emoji are spaces. With them gone, the two ports count the same characters in a text.
    Rewrite(f"[✅✔✓☑⭐➡✨{BEYOND_16_BITS}]+", " ", takes={"✅leo🦁": " leo "}, leaves=["♌"]),
    # Characters with no width go.
    Rewrite(r"[\xad\u200b-\u200f\u2060\ufe0e\ufe0f]+", "", takes={"le\u200bo": "leo"}, leaves=["le o"]),
    # Look-alikes of the degree mark, and the Chinese word, are that mark.
    Rewrite("[º˚∘度]", "°", takes={"12º": "12°"}, leaves=["12o"]),
    # Lambda means the longitude, and would be lost among the other Greek letters.
    Rewrite("λ", "ℓ", takes={"λ = 12": "ℓ = 12"}, leaves=["β = 12"]),
    # An em dash parts clauses, so it gets spaces, which the dash of a range lacks.
    Rewrite("—", " – ", takes={"12—roughly": "12 – roughly"}, leaves=["12–13"]),
    # A full-width colon is a colon.
    Rewrite("：", ":", takes={"answer：leo": "answer:leo"}, leaves=["answer; leo"]),
    # A full-width comma is a comma.
    Rewrite("，", ",", takes={"no，never": "no,never"}, leaves=["no; never"]),
    # A full-width opening bracket holds its own space.
    Rewrite("（", " (", takes={"leo（": "leo ("}, leaves=["leo("]),
    # A full-width closing bracket is a bracket.
    Rewrite("）", ")", takes={"leo）": "leo)"}, leaves=["leo]"]),
    # An ideographic full stop holds its own space.
    Rewrite("。", ". ", takes={"leo。": "leo. "}, leaves=["1.5"]),
]

# The end of the name of a LaTeX command.
NAME_END = "(?![a-z])"

# These turn each LaTeX command into what it prints, or drop it.
LATEX_COMMANDS = [
    # Inside JSON, a command has two backslashes.
    Rewrite(r"\\(?=\\[a-z])", "", takes={r"\\pm": r"\pm"}, leaves=[r"1 \\ 2"]),
    # Inside JSON, plus or minus may be an escape.
    Rewrite(r"\\u00b1", "±", takes={r"5 \u00b1 1": "5 ± 1"}, leaves=[r"\u00b0"]),
    # The degree mark.
    Rewrite(
        rf"\\u00b0|\\(?:circ|(?:text)?degree|deg){NAME_END}",
        "°",
        takes={r"5^\circ": "5^°"},
        leaves=[r"\circle"],
    ),
    # A colour goes, with its name.
    Rewrite(r"\\(?:text)?color\{[a-z]{1,20}\}", "", takes={r"\color{red}leo": "leo"}, leaves=[r"\text{leo}"]),
    # Plus or minus.
    Rewrite(rf"\\pm{NAME_END}", "±", takes={r"5 \pm 1": "5 ± 1"}, leaves=[r"\pmod"]),
    # Nearly equal.
    Rewrite(rf"\\(?:approx|simeq|cong){NAME_END}", "≈", takes={r"\approx 5": "≈ 5"}, leaves=[r"\sim 5"]),
    # Roughly.
    Rewrite(rf"\\sim{NAME_END}", "~", takes={r"\sim 5": "~ 5"}, leaves=[r"\simeq 5"]),
    # A product.
    Rewrite(rf"\\(?:times|cdot){NAME_END}", "×", takes={r"2 \cdot 3": "2 × 3"}, leaves=[r"\cdots"]),
    # The mark of minutes.
    Rewrite(rf"\\prime{NAME_END}", "′", takes={r"27^\prime": "27^′"}, leaves=["prime"]),
    # A root or pi leaves a sign which shows that the number before it is not the whole value.
    Rewrite(rf"\\(?:sqrt|pi){NAME_END}", "√", takes={r"62\sqrt{2}": "62√{2}"}, leaves=[r"\pisces"]),
    # The colon of a time.
    Rewrite(rf"\\colon{NAME_END} ?", ":", takes={r"14\colon 21": "14:21"}, leaves=[r"\coloneq"]),
    # The longitude's letter.
    Rewrite(rf"\\lambda{NAME_END}", "ℓ", takes={r"\lambda = 5": "ℓ = 5"}, leaves=[r"\beta = 5"]),
    # The arrow of a range.
    Rewrite(rf"\\to{NAME_END}", " to ", takes={r"4\to5": "4 to 5"}, leaves=[r"\top"]),
    # The arrow of a consequence.
    Rewrite(
        rf"\\(?:(?:long)?rightarrow|implies){NAME_END}", "→", takes={r"\implies": "→"}, leaves=[r"\right)"]
    ),
    # A font or a negative space may stand inside a number. It becomes a brace, which `GROUPING` drops.
    Rewrite(
        rf"\\(?:(?:(?:text|math)[a-z]{{0,6}}|boldsymbol|bm|mbox|bf|rm){NAME_END}|!)",
        "{",
        takes={r"\mathbf{12}": "{{12}"},
        leaves=[r"\boxed{12}"],
    ),
    # Any other command, and any backslash that is left, is a space.
    Rewrite(
        r"\\(?:(?:begin|end|hspace)\{[a-z0-9.*]{1,20}\}|[a-z]+|[,;:()\[\]\\]|)",
        " ",
        takes={r"\begin{align}5\quad": " 5 ", r"\(5\)": " 5 "},
        leaves=["(5)"],
    ),
]

# These undo LaTeX's braces, dollar signs, spacing and carets.
GROUPING = [
    # The two halves of a fraction must not run together.
    Rewrite(r"\}(?<=[0-9]\})\{(?=[0-9])", "/", takes={"{1}{2}": "{1/2}"}, leaves=["{a}{2}"]),
    # Braces between letters part words.
    Rewrite("[{}$](?<=[a-z][{}$])[{}$]*(?=[a-z])", " ", takes={"in{leo": "in leo"}, leaves=["12{.}5"]),
    # Other braces may stand inside a number or a date.
    Rewrite("[{}$]+", "", takes={"$12{.}5$": "12.5"}, leaves=["(12.5)"]),
    # LaTeX ignores the spaces round a date's first hyphen.
    Rewrite(
        " - (?<=[0-9]{4} - )(?=[0-9]{2} - [0-9]{2})",
        "-",
        takes={"1987 - 05 - 03": "1987-05 - 03"},
        leaves=["1987 - 05"],
    ),
    # It ignores those round the second too.
    Rewrite(
        " - (?<=[0-9]{4}-[0-9]{2} - )(?=[0-9]{2})",
        "-",
        takes={"1987-05 - 03": "1987-05-03"},
        leaves=["05 - 03"],
    ),
    # It sets two hyphens between digits as one dash.
    Rewrite("--(?<=[0-9]--)(?=[0-9])", "-", takes={"05--03": "05-03"}, leaves=["leo--03"]),
    # A raised letter o is a degree mark.
    Rewrite(r"\^o(?![a-z])", "°", takes={"12^o": "12°"}, leaves=["12^or"]),
    # A caret stays only before a power.
    Rewrite(r"\^(?!\(?[0-9-])", "", takes={"12^°": "12°"}, leaves=["10^-3"]),
]

# A number, a date or a time in bold, at the very start of a reply.
BOLD_OPENING_FIGURE = r"^(?P<figure>[ \n]*\*\*[0-9][0-9 .:°±tzuc-]{1,40}[0-9°zc]\*\*)"

# These undo HTML, Markdown and JSON, and the ASCII spellings of symbols.
MARKUP = [
    # A tag that makes a block ends a line.
    Rewrite("<(?:/?(?:final_)?answer|br ?/?|/?p|/?li)>", "\n", takes={"<p>leo": "\nleo"}, leaves=["<b>leo"]),
    # A tag of emphasis is a space.
    Rewrite(
        r"<(?:/?(?:b|i|u|em|strong|code|mark)|\|(?:begin|end)_of_box\|)>",
        " ",
        takes={"<b>leo</b>": " leo "},
        leaves=["<leo>"],
    ),
    # HTML's unbreakable space.
    Rewrite("&nbsp;", " ", takes={"7&nbsp;may": "7 may"}, leaves=["7 & 8"]),
    # HTML's degree mark.
    Rewrite("&deg;", "°", takes={"12&deg;": "12°"}, leaves=["12 deg;"]),
    # Plus or minus, in ASCII or in HTML.
    Rewrite(r"\+(?:/?[-−]|/–)|&plusmn;", "±", takes={"+/-1": "±1", "&plusmn;1": "±1"}, leaves=["+2/-1"]),
    # An arrow.
    Rewrite("[-=]>|⇒", "→", takes={"=> leo": "→ leo"}, leaves=[">= 5"]),
    # A field of JSON is a label, on a line of its own.
    Rewrite('"(?=[a-z_ ]{1,30}" ?:)', "\n", takes={'"sign": 5': '\nsign": 5'}, leaves=['"leo", i said']),
    # "Answer" in bold at the start of a line is a label, even with no colon.
    Rewrite(
        r"\n\*\*answer\*\* (?![(:]|is )",
        "\nanswer: ",
        takes={"\n**answer** leo": "\nanswer: leo"},
        leaves=["\n**answer** is leo"],
    ),
    # A reply that opens with a figure in bold has given its answer, and only explains it after the dash.
    Rewrite(
        rf"{BOLD_OPENING_FIGURE} +[–-] +(?![ *]|or |{MAYBE})[^\n]*",
        r"\g<figure>",
        takes={"**270.59** – the meridian is at 202.6°": "**270.59**"},
        leaves=["**270.59** – or 271"],
    ),
]

# A quotation mark that opens a quotation follows a gap or opening punctuation.
QUOTATION_START = r"(?<![^ \t\n(\[{:=,*_>\x60])"
# A quotation in double marks that ends in a digit. It may have several lines.
DOUBLE_QUOTED = r'["“](?![ \n])(?P<double>[^"“”]*[0-9])["”]'
# A quotation in single marks that ends in a digit. It may hold apostrophes.
SINGLE_QUOTED = r"['‘](?![ \n])(?P<single>[^'‘’\n]*(?:(?<=[a-z])['’](?=[a-z])[^'‘’\n]*){0,9}[0-9])['’]"
# The character that was just taken follows a digit. Looking behind only afterwards keeps a search quick.
FOLLOWS_DIGIT = "(?<=[0-9].)"

# Any mark that the steps below look at. Most texts have none, and are spared those steps.
QUOTATION_MARK = Pattern("""["“”'‘’′]""", takes=["27«'»", "«“»leo”"], leaves=["12.5°"])

# Quotation marks are about to become spaces, so those that stand for minutes and seconds become primes first.
PRIMES = [
    # A mark that closes a quotation is no prime.
    Rewrite(
        f"""{QUOTATION_START}(?:{DOUBLE_QUOTED}|{SINGLE_QUOTED})(?!["”'’0-9])""",
        r" \g<double>\g<single> ",
        takes={'"12.5"': " 12.5 ", "'12.5'": " 12.5 "},
        leaves=["3°27'24\""],
    ),
    # After a digit, a double mark or two single ones are seconds.
    Rewrite(
        f"""['’′"”]{FOLLOWS_DIGIT}(?:(?<=["”])|['’′])""",
        "″",
        takes={'24"': "24″", "24''": "24″"},
        leaves=["27'", 'leo"'],
    ),
    # After a digit, a single mark is minutes.
    Rewrite(f"['’]{FOLLOWS_DIGIT}", "′", takes={"27'": "27′"}, leaves=["it's"]),
]

# What was just taken is not a minus sign, which is a dash with a digit after it.
NOT_A_MINUS_SIGN = "(?<![–-](?=[0-9]))"

# The marks of headings, bullets and rules go from the start of a line.
LINE_START_MARKS = Rewrite(
    rf"\n[\n #>•·|=→–-]+{NOT_A_MINUS_SIGN}",
    "\n",
    takes={"\n## leo": "\nleo", "\n- -5": "\n-5"},
    leaves=["\n-5"],
)

# Where something has been cut out, the spaces on its two sides become one.
DOUBLE_SPACES = Rewrite("  +", " ", takes={"in  leo": "in leo"}, leaves=["in leo"])


# ==================== cleaning ======================================================================
# Making a text plain: its case, its spacing, its typesetting, and any copy of the prompt.

# Of a text that is far longer than any reply, this many characters at each end are enough.
KEPT_AT_EACH_END = 50000


def lower(text: str) -> str:
    """Lower-case A to Z alone. Unicode's rules would make answers of some other letters."""
    return text.encode(errors="surrogatepass").lower().decode(errors="surrogatepass")


def searchable(reply: str) -> str:
    """Return a reply in lower case and with one sort of line end. Each character keeps its place."""
    return lower(reply).replace("\r", "\n")


def last_line(text: str) -> str:
    """Return the last line that is not blank."""
    return text.rstrip(SPACES + "\n").rpartition("\n")[2]


def unwrapped(line: str) -> str:
    """Strip spaces, quotation marks and emphasis from both ends, and full stops and "!" from the last."""
    return line.lstrip(SPACES + WRAPPERS).rstrip(SPACES + WRAPPERS + ".!")


def with_primes(text: str) -> str:
    """Turn the quotation marks that stand for minutes and seconds of arc into primes."""
    return rewrite(PRIMES, text) if QUOTATION_MARK.find(text) else text


def simplified(text: str) -> str:
    """Leave one gap between words, no emphasis or quotation marks, one hyphen and one dash."""
    text = rewrite(SPACING, text)
    return text if text.isascii() else rewrite(CHARACTERS, text)


def abridged(text: str) -> str:
    """Make the symbols plain, and leave out the middle of a flood, so that it can still be read quickly."""
    if not text.isascii():
        text = rewrite(SYMBOLS, text)
    if len(text) <= 2 * KEPT_AT_EACH_END:
        return text
    return f"{text[:KEPT_AT_EACH_END]} … {text[-KEPT_AT_EACH_END:]}"


@lru_cache(maxsize=8)  # A question and its instruction are flattened again for each part of a reply.
def flattened(text: str, has_primes: bool) -> str:
    """Abridge a text, undo its LaTeX, HTML and Markdown, and simplify what is left."""
    text = abridged(text)
    if "\\" in text:
        text = rewrite(LATEX_COMMANDS, text)
    text = rewrite(GROUPING, text)
    text = rewrite(MARKUP, text)
    if has_primes:
        text = with_primes(text)
    return LINE_START_MARKS.apply(simplified(text))


def _without_gaps(text: str) -> str:
    return text.replace(" ", "").replace("\n", "")


def _without_copies(text: str, original: str) -> str:
    """Put a line end in the place of each copy of the original. Gaps are ignored, as a copy may be wrapped anywhere."""
    wanted = _without_gaps(original)
    squeezed = _without_gaps(text)
    if not wanted or wanted not in squeezed:
        return text
    # For each character of the squeezed text, this has its place in the whole one.
    places = [place for place, character in enumerate(text) if character not in " \n"]
    kept = []
    resume = 0
    found = squeezed.find(wanted)
    while found >= 0:
        kept.append(text[resume : places[found]])
        resume = places[found + len(wanted) - 1] + 1
        found = squeezed.find(wanted, found + len(wanted))
    kept.append(text[resume:])
    return "\n".join(kept)


def without_prompt(text: str, prompt: str, instruction: str, clean: Callable[[str], str]) -> str:
    """Clean the text and the prompt alike, and cut each copy of the question or the instruction from the text."""
    question = prompt.removesuffix(instruction)
    whole = clean(text)
    cut = _without_copies(whole, clean(lower(question)))
    cut = _without_copies(cut, clean(lower(instruction)))
    # A cut may leave gaps side by side.
    return whole if cut == whole else rewrite(SPACING, cut)


# ==================== amounts =======================================================================
# Exact arithmetic on degrees and seconds.
#
# An *amount* is a whole number of 10^-40 degrees or seconds, so that no comparison is made in floating point.

DECIMALS = 40
ONE: int = 10**DECIMALS
CIRCLE = 360 * ONE
# Sixtieths and errors are rounded to nine decimals, which is two more than any key has.
GRAIN = ONE // 10**9


def amount_of(written: str) -> int:
    """Return the amount of a number that has no sign, and may have a decimal point or comma."""
    whole, _, decimals = written.replace(",", ".").partition(".")
    return int(whole + decimals[:DECIMALS].ljust(DECIMALS, "0"))


def step_of(written: str) -> int:
    """Return what the last digit of a written number is worth."""
    _, _, decimals = written.replace(",", ".").partition(".")
    step: int = 10 ** max(0, DECIMALS - len(decimals))
    return step


def rounded(amount: int) -> int:
    """Round to nine decimals, with halves away from zero."""
    size = (abs(amount) + GRAIN // 2) // GRAIN * GRAIN
    return -size if amount < 0 else size


def decimals_text(amount: int) -> str:
    """Write the point and what follows it, without final zeros. A whole number has neither."""
    decimals = str(amount % ONE).zfill(DECIMALS).rstrip("0")
    return f".{decimals}" if decimals else ""


def amount_text(amount: int) -> str:
    """Write an amount that is not negative as a decimal."""
    return f"{amount // ONE}{decimals_text(amount)}"


def amount_of_number(number: float) -> int:
    """Return the size of a number from JSON as the decimal that was written: 0.0001, not the float next to it."""
    return int(Decimal(repr(abs(number))).scaleb(DECIMALS))


def number_of(amount: int) -> float:
    """Return a number for JSON, to nine decimals. A whole one is an integer, which is how JavaScript prints it."""
    amount = rounded(amount)
    return amount / ONE if amount % ONE else amount // ONE


def median_size(rows: list[dict[str, Any]], field: str) -> float | None:
    """Return the median of one field without its sign, over the rows that have a number there."""
    sizes = sorted(abs(row[field]) for row in rows if row.get(field) is not None)
    if not sizes:
        return None
    below = amount_of_number(sizes[(len(sizes) - 1) // 2])
    above = amount_of_number(sizes[len(sizes) // 2])
    return number_of((below + above) // 2)


# ==================== mentions ======================================================================
# The places where a text names an answer, and whether several of them name the same one.

# A text with more numbers to weigh than this names no one answer. It bounds the time that a flood takes.
MAX_MENTIONS = 200
# How many characters on each side of a number can change what it means.
CONTEXT_LENGTH = 80


class Mention(NamedTuple):
    """An answer, as one place in a text gives it. Only an angle or an instant has more than a value."""

    # A word, a date or an amount, according to the kind.
    value: Any
    # What its last digit is worth.
    step: int = 0
    # Whether it is in decimal degrees, and not in sixtieths or within a sign.
    is_decimal: bool = False
    # Whether it is joined to another number, as in a range or a choice.
    is_linked: bool = False


# What a text names if it has a range, a choice or an impossible value. A text that names nothing gives None.
UNCLEAR = Mention(None)


def is_clear(mention: Mention | None) -> bool:
    """Say whether a text named exactly one answer."""
    return mention is not None and mention is not UNCLEAR


def only_one(answers: set[str]) -> Mention | None:
    """Return what a text names, given the distinct answers in it."""
    if len(answers) > 1:
        return UNCLEAR
    return Mention(min(answers)) if answers else None


def text_before(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - CONTEXT_LENGTH) : match.start()]


def text_after(match: re.Match[str]) -> str:
    return match.string[match.end() : match.end() + CONTEXT_LENGTH]


def measures_agree(one: Mention, other: Mention, difference: Callable[[int, int], int]) -> bool:
    """Say whether the coarser of two mentions is only the finer one said again."""
    fine, coarse = (one, other) if one.step <= other.step else (other, one)
    gap = difference(fine.value, coarse.value)
    # Two in the same form are rivals if they are equally fine, or are joined as in "123° or 123.4°".
    are_rivals = one.step == other.step or one.is_linked or other.is_linked
    if one.is_decimal == other.is_decimal and are_rivals:
        return gap == 0
    is_rounded = 2 * abs(gap) <= coarse.step
    # People leave off minutes and seconds without rounding, so 14:21:50 is also "14:21".
    is_cut_short = not coarse.is_decimal and 0 < gap < coarse.step
    return is_rounded or is_cut_short


def one_measure(mentions: Iterable[Mention], agree: Callable[[Mention, Mention], bool]) -> Mention | None:
    """Return the best of some mentions of an angle or an instant, provided that they all agree."""
    finest_first: list[Mention] = []
    for mention in mentions:
        if mention is UNCLEAR or (finest_first and not agree(finest_first[0], mention)):
            return UNCLEAR
        finest_first.append(mention)
        finest_first.sort(key=lambda each: each.step)
    # Decimal degrees are what is asked for, so another form only restates them.
    for mention in finest_first:
        if mention.is_decimal and mention.step < ONE:
            return mention
    return finest_first[0] if finest_first else None


# ==================== patterns/examples =============================================================
# The patterns that find an instruction's example, and copies of it.

# The figures of an answer: a number, and any error bar.
FIGURES = Pattern(
    r"(?<![0-9.])[0-9]+(?:\.[0-9]+)?(?:°? ?± ?[0-9]+(?:\.[0-9]+)?)?°?",
    takes=["like «123.4567° ± 0.002°»."],
    leaves=["leo"],
)

# The example that ends an instruction.
EXAMPLE = Pattern(
    f"(?<=example: ){FIGURES}{TEXT_END}",
    takes=["like this example: «123.4567 ± 0.002»"],
    leaves=["from 0 to 360"],
)

# A copy may have other spaces than the example has, and degree marks.
SPACES_AND_DEGREES = Rewrite("[ °]", "", takes={"12° ± 1°": "12±1"}, leaves=["12±1"])

# The rest of a line that holds only an answer.
ONLY_PUNCTUATION = Pattern(f"^[ .!]*{TEXT_END}", takes=[" ."], leaves=["in the form "])


# ==================== patterns/choices ==============================================================
# The patterns that name YES, NO or DEPENDS.

# Any of the three answers.
CHOICE = f"{START}(?:yes|no|it depends|depends){END}"
# What comes before the last of some choices: "or", "nor" or a slash.
OR = f"(?: ?,|){GAP}?(?:/|n?or){GAP}?"
# This only saves time, by giving up early where no `OR` is near.
OR_IS_NEAR = r"(?=[ ,\n]{0,3}(?:/|n?or))"

# A list of the choices names none of them.
CHOICE_LIST = Rewrite(
    f"{CHOICE}(?:{COMMA}{CHOICE}(?:{COMMA}{CHOICE}|)|){OR_IS_NEAR}(?:{OR}{CHOICE})+",
    "choices",
    takes={"yes/no": "choices", "yes, no or depends": "choices"},
    leaves=["yes and no"],
)

# Either word, unless it ends a hyphenated one such as "no-no".
YES_OR_NO = f"{START}(?<![a-zé]-)(?P<word>yes|no){END}"
# Some words in round brackets, which may hold one more pair, or in square ones.
BRACKETED = r"(?:\([^()\n]*(?:\([^()\n]*\)[^()\n]*)?\)|\[[^\[\]\n]*\])"
# Punctuation that ends a clause. A hyphen that is joined to a letter, as in "no-one", does not.
CLAUSE_END = rf"(?:{TEXT_END}|[\n.,;:!?…)\]}}|–]|-(?![a-zé]))"

# "Yes" or "no" as a word on its own.
ON_ITS_OWN = Pattern(
    f"{YES_OR_NO}(?= ?(?:{BRACKETED} ?|){CLAUSE_END})",
    takes=["«no», it was direct", "so «yes» (just)."],
    leaves=["no idea", "no-one", "a no-no", "i have no (direct) way"],
)

# "Yes" or "no" where it opens a sentence and a bracket follows.
OPENS_BEFORE_BRACKET = Pattern(
    rf"{SENTENCE_START}(?P<word>yes|no) ?[(\[]",
    takes=["«no (»direct) all day"],
    leaves=["i have no (direct) way"],
)

# "Yes" or "no" with a condition. It counts only where the text also has one on its own.
QUALIFIED = Pattern(
    f"{YES_OR_NO} (?:and|in|if|at|after|before){END}",
    takes=["«yes in» sydney, but in lima no"],
    leaves=["no station"],
)

# The answer DEPENDS.
DEPENDS = Pattern(f"{START}depends{END}", takes=["it «depends»"], leaves=["depending on the zone"])

# These respell an answer or a hedge so that the patterns of choices and of dates see it.
WORD_SPELLINGS = [
    # "No because" is an answer, as "no, because" is.
    Rewrite(
        f"{START}(?P<word>yes|no) (?=(?:because|since|as) )",
        r"\g<word>, ",
        takes={"no because it": "no, because it"},
        leaves=["no aspect"],
    ),
    # Any hedge before a second choice or day is "or".
    Rewrite(
        rf"[ ,.(\[]{{1,3}}{HEDGE} (?={CHOICE}|(?:the )?[0-9])",
        " or ",
        takes={"yes, or maybe no": "yes or no", "7 may (perhaps the 8th": "7 may or the 8th"},
        leaves=["yes, or so i think"],
    ),
]


# ==================== patterns/signs ================================================================
# The patterns that name a sign of the zodiac.

# The twelve names, as alternatives.
SIGN_NAMES = "aries|taurus|gemini|cancer|leo|virgo|libra|scorpio|sagittarius|capricorn|aquarius|pisces"
# One of the twelve symbols.
SIGN_SYMBOL = "[♈-♓]"

# A sign, by its whole word or its symbol.
SIGN = Pattern(
    f"{START}(?:{SIGN_NAMES}){END}|{SIGN_SYMBOL}",
    takes=["in «leo».", "♌"],
    leaves=["leopard", "galileo"],
)

# A sign that may touch a number, as it does inside an angle.
ANY_SIGN = Pattern(f"(?:(?:{SIGN_NAMES}){WORD_END}|{SIGN_SYMBOL})", takes=["3«leo»27"], leaves=["leopard"])

# A symbol may be followed by an invisible character that chooses how it is drawn.
VARIATION_SELECTOR = Rewrite(
    rf"(?<=^{SIGN_SYMBOL})(?:\ufe0e|\ufe0f)",
    "",
    takes={"♌\ufe0f": "♌"},
    leaves=["leo\ufe0f"],
)

# A word that follows "Gemini" in the name of a product.
PRODUCT = f"(?:pro|flash|ultra|nano|advanced|app|model){END}"
# A version such as 2.5, unless it is a number of degrees.
VERSION = rf"[0-9]\.[0-9](?![0-9]| ?(?:[°º˚]|deg(?:rees?)?{END}))"

# "Gemini" is dropped where it is Google's assistant. An apostrophe is a space by now.
ASSISTANT = Rewrite(
    f"{START}(?:i am|i m|google s|google) gemini{END}"
    f"|{START}gemini[ -](?:(?:[0-9][ -])?{PRODUCT}|{VERSION})"
    f"|{START}gemini[ ,(–-]{{1,3}}(?:a (?:large )?(?:language )?model|an ai){END}"
    f"|{SENTENCE_START}as gemini ?, ?i{END}",
    " assistant ",
    takes={"i m gemini": " assistant ", "gemini 2.5": " assistant ", "as gemini, i": " assistant "},
    leaves=["in gemini", "gemini 2.5 degrees"],
)


# ==================== patterns/reasoning ============================================================
# The patterns of all that is not reply: reasoning, special tokens, code fences and invented turns.

# The tags that hold reasoning, or a tool's call or result, which are no more the model's answer than reasoning is.
THOUGHT = "(?:think|thinking|thought|reasoning|tool_(?:call|response|result)(?: [^<>]{1,200})?)"
# In the Harmony format, the rest of the header of the final channel, which holds the reply.
HARMONY_FINAL = r" ?final(?: ?<\|constrain\|> ?[a-z]{1,20})?"
# In the Harmony format, all of any other channel, up to the token that closes it.
HARMONY_OTHER = r"[^<]*(?:<(?!\|(?:end|call|channel)\|)[^<]*)*<\|(?:end|call)\|>"

# A mark that closes reasoning.
REASONING_ENDS = Pattern(
    rf"</{THOUGHT}>|\[/think\]|◁/think▷|<channel\|>"
    # This is what is left of Harmony's final header when a server drops the special tokens.
    "|assistantfinal"
    rf"|<\|channel\|>(?:{HARMONY_FINAL}|{HARMONY_OTHER})",
    takes=["virgo?«</think>»leo", "«<|channel|>final»<|message|>leo", "<|channel|>analysis virgo?<|end|>"],
    leaves=["<think>virgo?", "<|channel|>analysis virgo?"],
)

# A mark that opens reasoning.
REASONING_OPENS = Pattern(
    rf"<{THOUGHT}>|\[think\]|◁think▷|<\|channel(?:>thought|\|>)",
    takes=["«<thinking>»virgo?", "«<|channel|>»analysis"],
    leaves=["i think so", "</think>"],
)

# The token that opens a turn of a chat.
TURN = r"<(?:\|(?:im_)?start\|>|start_of_turn>|\|turn>)"
# Three or more backticks or tildes.
FENCE = r"(?:\x60{3,}|~{3,})"
# What follows a code fence on its line is the name of a language, unless it is the answer.
LANGUAGE = f"(?!{SIGN}|{CHOICE})[a-z][a-z0-9+-]*"

# These drop the tokens of chat templates, and code fences.
SPECIAL_TOKENS = [
    # The start of a user's turn is spelt so that `NEXT_TURN` finds it.
    Rewrite(
        rf"{TURN}user|<\|user\|>|\[inst\]",
        "\nuser:",
        takes={"leo<|im_start|>user": "leo\nuser:"},
        leaves=["<|im_start|>assistant"],
    ),
    # The start of the model's own turn, and the tokens that end or pad one, are spaces.
    Rewrite(
        rf"{TURN}(?:assistant|model)?|<(?:/?s|[be]os|pad|end_of_turn|turn\|)>",
        " ",
        takes={"<start_of_turn>model": " ", "leo</s>": "leo "},
        leaves=["<answer>"],
    ),
    # So is any other token between bars, but for the two that box an answer.
    Rewrite(
        r"<[|｜](?!(?:begin|end)_of_box\|)[a-z0-9_▁ :./-]{1,60}[|｜]>",
        " ",
        takes={"leo<|im_end|>": "leo "},
        leaves=["<|begin_of_box|>"],
    ),
    # A line that is only a code fence goes.
    Rewrite(
        rf"\n[ \t>]*{FENCE} ?(?:{LANGUAGE})?[ \t]*(?={LINE_END})",
        "\n",
        takes={"\n```text\nleo": "\n\nleo"},
        leaves=["\n```leo\n"],
    ),
]

# The start of a question or a turn that the model has invented after its reply.
NEXT_TURN = Pattern(
    r"\n[ #*>]{0,9}(?:user|human|q|(?:follow[ -]up |next )?(?:question|problem))[ 0-9]{0,4}\**:",
    takes=["leo«\nuser:» and mars?", "leo«\n**question 2**:»"],
    leaves=["leo\nthe question: which sign?"],
)


# ==================== reasoning =====================================================================
# Setting aside all that is not reply: reasoning, special tokens, code fences and invented turns.

def after_thinking(reply: str) -> str:
    """Return the text for the strict and lenient readings, to which only <think> marks reasoning."""
    text = searchable(reply).rpartition("</think>")[2]
    return "" if "<think>" in text else text


def reply_proper(reply: str) -> str:
    """Return the text for the final reading, with no reasoning, special tokens or code fences.

    It is in lower case, and follows a line end. Reasoning that opens and never closes leaves nothing.
    """
    text = REASONING_ENDS.split(searchable(reply))[-1]
    if REASONING_OPENS.find(text):
        return ""
    return rewrite(SPECIAL_TOKENS, f"\n{text}")


def before_invented_turn(text: str) -> str | None:
    """Return the model's own turn, if it went on to invent another. A question that opens the text is only an echo."""
    turns = NEXT_TURN.split(text.lstrip(SPACES + "\n"))
    return f"\n{turns[0]}" if len(turns) > 1 else None


# ==================== examples ======================================================================
# The example in a question's instruction, which weak models copy and refusals quote.

@lru_cache(maxsize=8)  # Every question of a kind has the same instruction.
def _example_in(instruction: str) -> str:
    return EXAMPLE.first_text(instruction)


def _may_hold_copy(text: str, example: str) -> bool:
    """Rule out most texts quickly: any copy has the example's first number."""
    return SPACES_AND_DEGREES.apply(example).partition("±")[0] in text


def _is_copy(figures: str, example: str) -> bool:
    return SPACES_AND_DEGREES.apply(figures) == SPACES_AND_DEGREES.apply(example)


def _is_alone_on_line(figures: re.Match[str]) -> bool:
    line_before = text_before(figures).rpartition("\n")[2]
    line_after = text_after(figures).partition("\n")[0]
    return bool(ONLY_PUNCTUATION.find(line_before + line_after))


def without_quoted_example(plain: str, instruction: str) -> str:
    """Put dots in the place of the example wherever it is within a sentence. Alone on its line, it is an answer."""
    example = _example_in(instruction)
    if not example or not _may_hold_copy(plain, example):
        return plain

    def kept(figures: re.Match[str]) -> str:
        is_quoted = _is_copy(figures[0], example) and not _is_alone_on_line(figures)
        return "…" if is_quoted else figures[0]

    return FIGURES.replace(plain, kept)


def example_fields(reply: str, final: str | None, instruction: str) -> dict[str, bool]:
    """Return what a row says of the example, if there is one: whether the reply has it, and no other answer."""
    example = _example_in(instruction)
    if not example:
        return {}
    is_whole = final is not None and ("±" in final or "±" not in example)
    given = str(final) if is_whole else flattened(reply_proper(reply), has_primes=False)
    return {"example": any(_is_copy(each, example) for each in FIGURES.all_texts(given))}


# ==================== grammar =======================================================================
# What the search for statements needs to know about one sort of value.

class Grammar(NamedTuple):
    """How a sentence gives one sort of value. `patterns/grammars.py` has one for each sort."""

    # The part that matches how a value opens. It takes the place of `VALUE` in other patterns.
    opening: str
    # It drops every word that a line may have and still be only an answer.
    line_words: Rewrite
    # The words up to a value, where they name the very thing that was asked for.
    naming: Pattern
    # The words up to a value, where they only say where or when something is.
    placing: Pattern
    # A sentence is about something else if it names some of one of these, and none that the question names.
    topics: Sequence[Pattern]
    # A sentence that shares one of these with the question is about the question, whatever else it names.
    deciding_topics: Sequence[Pattern] = ()
    # Whether the words after a value may say what it is about, as in "on 3 May Venus turns".
    topic_may_follow: bool = False


# ==================== patterns/dates ================================================================
# The patterns that name a date.

# A date in the form that the prompt asks for, whether or not there is such a day.
BARE_DATE = Pattern(
    f"^[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}{TEXT_END}",
    takes=["2023-03-07"],
    leaves=["2023-3-7", "on 2023-03-07"],
)

# The first three letters of each month, as alternatives.
SHORT_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec"
# This only saves time: every month begins with one of these letters.
MONTH_MAY_START = "(?=[adfjmnos])"
# This only saves time: every date and time begins with a digit or with one of those letters.
DATE_MAY_START = "(?=[0-9adfjmnos])"

# The name of a month, whole or short.
MONTH = Pattern(
    f"{MONTH_MAY_START}(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    rf"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?){END}\.?",
    takes=["march", "sept."],
    leaves=["mars", "decimal"],
)

# A day of the month, as "7" or "21st".
DAY = f"[0-9][0-9]?(?:st|nd|rd|th|){END}"
# The word that may come before a day.
THE = f"(?:the{GAP}|)"
# What comes between a day and its month.
OF = f"{GAP}(?:of{GAP}|)"
# The year that ends a written date. It is never the start of a numeric one.
YEAR = f"(?:{COMMA}|{OF})[0-9]{{4}}(?![0-9]|[-–/][0-9]{{1,2}}[-–/][0-9])"
# What follows is not the minutes of a time or the decimals of a number: not the 21 of "14:21" or "14.21".
NOT_MINUTES_OR_DECIMALS = "(?<![0-9][:.])"
# What follows is not a later part of any number, date or range: not the 21 of "05-21" or "5/21" either.
NOT_A_LATER_PART = "(?<![0-9][:./–-])"

# A date as "7 march 2023".
DAY_FIRST = f"{NOT_MINUTES_OR_DECIMALS}{DAY}{OF}{MONTH}{YEAR}"
# A date as "march 7, 2023".
MONTH_FIRST = f"{MONTH}{GAP}{THE}{DAY}{YEAR}"
# A date with its month in words.
WRITTEN = f"(?:{DAY_FIRST}|{MONTH_FIRST})"
# A date as "2023-03-07".
HYPHENATED = "[0-9]{4}[-–][0-9]{2}[-–][0-9]{2}(?![0-9])"
# A date as "2023/3/7".
SLASHED = "[0-9]{4}/[0-9]{1,2}/[0-9]{1,2}(?![0-9])"
# A date in any of those forms.
WHOLE_DATE = f"{HYPHENATED}|{SLASHED}|{WRITTEN}"

# A date. It takes one character and looks ahead for the rest, so that dates which overlap are all found.
DATE_AHEAD = Pattern(
    f"{START}{DATE_MAY_START}(?=(?P<date>{WHOLE_DATE}))[0-9a-z]",
    takes=["on «7»th of march 2023", "«m»arch 7, 2023", "«2»023/3/7"],
    leaves=["03/07/2023", "7 march"],
)

# The year, the month or the day, within a date that has been found.
DATE_FIELD = Pattern(f"[0-9]+|{SHORT_MONTHS}", takes=["«21»st", "«mar»ch"], leaves=["of the"])

# What joins two days of a range or a choice.
DAY_LINK = f"(?: ?[-–/&] ?|(?: ?,|){GAP}(?:or|and|to|through){GAP}){THE}"
# What follows is not the hours of an offset: not the 5 of "utc-5".
NOT_AN_OFFSET = "(?<!utc[+–-])(?<!gmt[+–-])"
# The number before this place does not go on as a time, another date, an angle or a count.
NOT_ANOTHER_QUANTITY = (
    "(?![:.][0-9]|/[0-9]{1,2}/[0-9]{4}| ?[°%]"
    rf"| (?:[ap]\.?m|utc?|gmt|h|hours?|minutes?|days?|degrees?){END})"
)
# This only saves time, in a flood of numbers: a day is never far from its month.
MONTH_IS_NEAR = f"(?![0-9][0-9]?{GAP}[0-9]|[0-9][0-9]?[ &/–-][0-9 &/–-]{{18}})"
# A second day before a date, as "18 or 19 march 2041".
DAY_BEFORE_DATE = f"{NOT_A_LATER_PART}{NOT_AN_OFFSET}{DAY}(?:{OF}{MONTH}|[-–/]{DAY}|){DAY_LINK}{WRITTEN}"
# A second day inside a date, as "may 11–12, 2035".
DAY_INSIDE_DATE = f"{MONTH}{GAP}{THE}{DAY}(?:{COMMA}{DAY}|){DAY_LINK}{DAY}(?:{DAY_LINK}{DAY}|){YEAR}"
# A second day after a date, as "1978-04-11/12".
DAY_AFTER_DATE = f"(?:{WHOLE_DATE}){DAY_LINK}(?!{WRITTEN})(?:{MONTH}{GAP}|){DAY}{NOT_ANOTHER_QUANTITY}"

# A date with a second day, which borrows its month or its year.
TWO_DAYS = Pattern(
    f"{START}{DATE_MAY_START}{MONTH_IS_NEAR}(?:{DAY_BEFORE_DATE}|{DAY_INSIDE_DATE}|{DAY_AFTER_DATE})",
    takes=["18 or 19 march 2041", "may 11–12, 2035", "1978-04-11/12"],
    leaves=["19 march 2041", "1978-04-11 – 12:30", "utc-5 – 19 march 2041"],
)


# ==================== patterns/clauses ==============================================================
# The patterns that part a line into sentences and clauses.
#
# Where one has `VALUE`, its examples are for a question that asks for degrees.

# The words that may stand before a value, and change nothing.
SOFT_WORDS = (
    rf"(?:[ ,:(\[]|{ABOUT}|(?:(?:most |very )?likely|probably|then|therefore|thus|still|already|actually|located|at"
    f"|positioned|close to|somewhere|between|either|in|on|the|sign|range|of|tropical|sidereal){WORD_END}){{0,16}}"
)
# All that is left before a value opens.
UP_TO_VALUE = f"{SOFT_WORDS}(?={VALUE})"
# A verb or a sign that gives a value. The colon of a time and the dash of a range do not.
IS = (
    f"(?:{START}(?:is|was|be|been|remains|lies|lay|f[ae]lls?|stood|equals|becomes"
    f"|(?:comes|works) (?:out|to|out to)){END}"
    "|[=≈|→]|:(?![0-9])|(?<![0-9°′″])(?<![0-9°′″] )–)"
)
# As few words as will do, and no sign that gives a value.
FEW_WORDS = "(?:[^:=≈|]|:(?=[0-9])){0,200}?"

# A second guess.
GUESS = Pattern(
    f"{START}{HEDGE} {SOFT_WORDS}{VALUE}", takes=["12° «or maybe about 13»°"], leaves=["12° or so"]
)

# Some words that open by denying a value.
DENIAL = Pattern("^ ?not ", takes=["« not »leo"], leaves=["leo, not virgo"])

# What leads from one term of an equation to the next.
EQUALS = Pattern(
    rf"(?:[=≈→]|i\.e\.|{START}(?:that is|which is|giv(?:es|ing)|(?:corresponds|works out) to|equals)){UP_TO_VALUE}",
    takes=["483° «= »123°", "483°, «which is about »123°"],
    leaves=["123°, which is a guess"],
)

# The end of the clause that gives a value.
CLAUSE_BREAK = Pattern(
    # Punctuation ends it, unless what follows is more of the value, its next term or a second guess.
    f"(?:[,;]| [–-]) (?!{SOFT_WORDS}(?:{VALUE}|[0-9])|[a-z ]{{0,15}}{EQUALS}|{GUESS})"
    # So does a word that opens a reason, a contrast or another time.
    "| (?:because|since|while|when|having|rather than|instead of"
    "|which (?!is|gives|corr|works|equ)|(?<!shortly )(?<!just )(?:after|before)) ",
    takes=["12°«, »with the sun at 40°", "12°« because »it moved"],
    leaves=["12°, or 13°", "483°, that is 123°", "just after 12°"],
)

# The full stop before this space is not that of dots or of a common abbreviation.
NOT_AFTER_ABBREVIATION = r"(?<!\.\. )(?<!approx\. )(?<!i\.e\. )(?<!e\.g\. )(?<! ca\. )(?<! c\. )"
# It is not inside a date or an angle, as in "sept. 3" or "3 deg. 27 min".
NOT_INSIDE_VALUE = rf"(?!(?<=(?:{SHORT_MONTHS}|ept|deg|min)\. )[0-9])"
# It is not that of "p.m.", unless the next word is one that opens sentences.
NOT_AFTER_HALF_DAY = r"(?!(?<=[ap]\.m\. )(?!(?:it|this|that|the|i|note|then) ))"

# The end of a sentence. A second guess stays with the sentence before it.
SENTENCE_END = Pattern(
    f"(?<=[.!?]) (?!{GUESS}){NOT_AFTER_ABBREVIATION}{NOT_INSIDE_VALUE}{NOT_AFTER_HALF_DAY}"
    f"|; (?!{GUESS})"
    # An estimate after "but" stays with what it is set against.
    "|, (?=(?:and )?so |but (?![^±;]{0,80}±))",
    takes=["it is 12°.« »good luck", "it moved«, »so it is 12°", "at 2 p.m.« »it rose"],
    leaves=["it is 12°. or 13°", "approx. 12°", "sept. 3", "2 p.m. utc"],
)

# Any words in brackets. A round one may hold others, and need not close.
IN_BRACKETS = r"\([^()]*(?:\([^()]*\)[^()]*){0,4}\)?|\[[^\[\]]*\]"

# An aside is dropped from words that name several answers.
ANY_ASIDE = Rewrite(IN_BRACKETS, " ", takes={"leo (after cancer)": "leo  "}, leaves=["leo, after cancer"])

# Beside a measure, only a bracket with a digit is dropped, since another may hold its sign or its zone.
# An offset from UTC and a factor stay too.
NUMERIC_ASIDE = Rewrite(
    r"\((?!(?:utc?|gmt) ?[+–-]|[×x·] ?[0-9])[^()0-9]*[0-9][^()]*\)?",
    " ",
    takes={"12° (it was 11°)": "12°  "},
    leaves=["12° (leo)", "14:21 (est)", "14:21 (utc+2)"],
)

# An aside does not decide what a sentence is about, unless its round bracket opens the sentence.
ASIDE_FROM_TOPIC = Rewrite(
    f"(?<=.){IN_BRACKETS}",
    "",
    takes={"mars (near venus) is": "mars  is"},
    leaves=["(venus is"],
)


# ==================== answer_kind ===================================================================
# All that the rest of the scorer may ask of a kind of answer. `kinds.py` has the kinds themselves.

Value = TypeVar("Value")
Key = TypeVar("Key")


class AnswerKind(ABC, Generic[Value, Key]):
    """How one kind of answer is read, written, judged and summed up.

    `Value` is the type of an answer that has been read, and `Key` the type of what it is judged against.
    A kind gives the abstract methods and its grammar, and overrides whatever else does not suit it.
    """

    # How a sentence gives a value.
    grammar: Grammar
    # It drops the asides from words that name several answers.
    aside = ANY_ASIDE
    # Whether a quotation mark after a digit is a unit of arc.
    has_primes = False
    # Whether the lenient reading sees through typesetting, as the final reading always does.
    lenient_sees_typesetting = False
    # Whether the parts of a value may be spread over a sentence, as a date and its time may.
    spans_clauses = False
    # The unit of a row's `error`, if it has one.
    unit: str | None = None
    # Whether each question has a `rung` and a `tolerance`.
    has_rungs = False

    # ---- Reading a line that is only the answer ----

    def bare_line(self, text: str) -> str:
        """Return the last line of a text, without what may be wrapped round an answer."""
        return unwrapped(last_line(text))

    @abstractmethod
    def read_bare(self, line: str) -> Value | None:
        """Return the value, if the line has just the form that the prompt asks for."""

    # ---- Reading an answer among other words ----

    def respell(self, text: str, prompt: str) -> str:
        """Rewrite the other spellings of a value as `named_in` would have them."""
        return text

    @abstractmethod
    def named_in(self, text: str, prompt: str, is_expected: bool) -> Mention | None:
        """Return what a plain text names. `is_expected` says that the text stands where the answer would."""

    def agree(self, one: Mention, other: Mention) -> bool:
        """Say whether two clear mentions give the same answer."""
        return bool(one.value == other.value)

    def value_from(self, mention: Mention, whole_reply: Callable[[], str]) -> Value:
        """Return the value of a clear mention.

        A kind whose value has a second part looks for it in the plain text that `whole_reply` makes.
        """
        value: Value = mention.value
        return value

    # ---- Writing, judging and summing up ----

    @abstractmethod
    def write(self, value: Value) -> str:
        """Write a value as a row shows it."""

    @abstractmethod
    def read_key(self, accepted: list[str]) -> Key | None:
        """Return what answers are judged against, or None if the key's entry is damaged."""

    @abstractmethod
    def is_right(self, value: Value, key: Key, question: dict[str, Any]) -> bool:
        """Say whether a value counts as right."""

    def row_fields(self, final: Value | None, key: Key) -> dict[str, Any]:
        """Return what a row also says of its final answer. A kind that is graded gives `points` here."""
        return {}

    def family_fields(self, rows: list[dict[str, Any]]) -> dict[str, Any]:
        """Return what the tally of a family also says of its rows."""
        return {}


# ==================== patterns/measures =============================================================
# The patterns that angles and instants share: ranges and margins.

# What joins the ends of a range, or two guesses: a dash, a slash, dots, or a word such as "to" or "or".
JOIN = rf"(?: ?(?:--|[–/~≈-]|\.\.\.?|…) ?|[ ,.;(\[\n]{{1,3}}(?:{HEDGE}|and|to|through|until|vs\.?) )"
# The nouns for how far off a value may be.
MARGIN_WORDS = "tolerance|accuracy|precision|uncertainty|error|margin"
# The small words between the name of a quantity and its number.
FILLER = (
    "(?:[ :=(≈~<]|of|is|was|the|an?|about|around|roughly|approximately|up to|at most|less than|under"
    "|required|requested|stated|perhaps|maybe|likely|probably|may be|could be){0,12}"
)

# The text before a number makes it a margin, or the upper end of one.
MARGIN_BEFORE = Pattern(
    f"(?:±|{START}(?:within|plus or minus|give or take|nearest|better than|(?:{MARGIN_WORDS})s?"
    "|(?:off|uncertain) by|(?:accurate|precise|good|correct|reliable) to))"
    f"{FILLER}(?:[0-9.]{{1,8}}°?{JOIN})?{TEXT_END}",
    takes=["an «error of about »", "«off by 1 to »"],
    leaves=["within leo, at "],
)


# ==================== patterns/angles ===============================================================
# The patterns that name an angle, and that tell the longitude from other numbers.
#
# A pattern whose name ends in BEFORE or AFTER is tried on the text on that side of a number.

# ---- Numbers and units ----

# Any number, with a decimal point or comma.
NUMBER = "[0-9]+(?:[.,][0-9]+)?(?![0-9])"
# A number of degrees in the form that the prompt asks for. Four digits would be a year.
PLAIN_DEGREES = r"[0-9]{1,3}(?:\.[0-9]+)?"
# The same, with a decimal point or comma.
LOOSE_DEGREES = "[0-9]{1,3}(?:[.,][0-9]+)?"
# A number of minutes or seconds.
SIXTIETHS = "[0-9]{1,2}(?:[.,][0-9]{1,20})?(?![0-9])"
# What follows is not the rest of a number: not the 5 of "15" or "1.5".
NUMBER_START = "(?<![0-9.])"
# The unit of degrees.
DEGREE = (
    "(?: ?°"
    # The word takes its full stop only if minutes follow, as in "3 deg. 27 min".
    rf"|[ -]?(?:(?:in )?decimal )?deg(?:rees?|s)?{WORD_END}(?:\.(?= [0-9]+ ?min))?"
    # A lone "d" could be days, so it needs minutes after it, as in "123d 27m".
    f"| ?d(?= ?{SIXTIETHS} ?m{WORD_END}))"
)
# The unit of minutes of arc.
MINUTE = f" ?(?:′|(?:(?:arc[ -]?)?min(?:ute)?s?|m){WORD_END})"
# The unit of seconds of arc.
SECOND = f" ?(?:″|(?:(?:arc[ -]?)?sec(?:ond)?s?|s){WORD_END})"
# What shows that the number before it is no angle: arithmetic, a fraction, another unit or a month.
OTHER_UNIT = (
    r"(?: ?[%+×^=√π⅓⅔]|x| [0-9]{1,2}[ /][0-9]| ?(?:st|nd|rd|th|[ap]\.?m|utc?|gmt|h|hours?|min(?:ute)?s?"
    "|sec(?:ond)?s?|days?|weeks?|months?|years?|rad(?:ians?)?|arc[a-z]*|au|km|decimals?|places|digits"
    f"|significant|dp|(?:of )?{MONTH}){WORD_END})"
)

# A word that may follow a number, and is surely no unit. "As" alone could be arcseconds.
PLAIN_WORD = (
    "(?:or|to|and|but|is|was|if|in(?= (?:the|decimal|deg|ecliptic|longitude))|on|at|as(?= [a-z])|by|for|from|with|so"
    "|which|when|because|since|after|though|although|given|give|plus|based|according|using|approx[a-z]*|roughly"
    f"|either|each|ci|confidence|interval|should|seems|here|then|the|this|that|it|i|{MAYBE}|{ANY_SIGN}){WORD_END}"
)
# A word that names a unit, or a part of one.
UNIT_WORD = (
    r"(?:arc|radian|milli|micro|tenth|hundredth|thousandth|percent|units? of|digit|[(\[](?:as|rad)[)\]])"
)
# A character that the scorer gives no meaning to.
STRANGE = r"[^ -~\n±≈→–…°′″é♈-♓℞]"
# What shows that a figure has not ended: more digits, a sum, a product, a power or a fraction.
GOES_ON = (
    rf"(?:(?:[ .,:]|{STRANGE})?[0-9]| ?\(?[+×x·⋅÷^] ?[(.]?[0-9]| ?/ ?[0-9]+(?![0-9.°])|\.\(|[⁺⁻⁰¹²³⁴-⁹]| ?[¼-¾⅐-⅞√‴]"
    f"| and (?:an?|one|two|three)[ -](?:half|third|quarter|[a-z]+th)s?{WORD_END})"
)

# ---- The bare form ----

# A longitude as the prompt asks for it, though it may have a minus sign and a degree mark.
BARE_LONGITUDE = f"(?P<minus>[-−]?)(?P<degrees>{PLAIN_DEGREES})°?"

# A text that is only a longitude.
BARE_ANGLE = Pattern(f"^{BARE_LONGITUDE}{TEXT_END}", takes=["123.4567", "-5°"], leaves=["1987", "3° leo"])

# ---- Other spellings ----

# These respell an angle as the patterns below would have it.
ANGLE_SPELLINGS = [
    # Astronomers put the degree mark over the point.
    Rewrite(r"°\.(?P<decimals>[0-9]+)", r".\g<decimals>°", takes={"123°.45": "123.45°"}, leaves=["123°. 45"]),
    # The whole circle is no longitude.
    Rewrite(
        f"(?:the|all|full|{NUMBER_START}0°? ?(?:to|and|[–-])) ?360(?![.,][0-9])°?",
        "circle",
        takes={"from 0 to 360°": "from circle"},
        leaves=["from 350 to 360°"],
    ),
    # Decimals may be set in groups of three.
    Rewrite(
        rf" (?<=\.[0-9]{{3}} )(?=(?:[0-9]{{3}} ){{0,3}}[0-9]{{1,3}} ?(?:[°±\n]|{TEXT_END}))",
        "",
        takes={"123.456 78°": "123.45678°"},
        leaves=["123.456 78 days"],
    ),
    # A half.
    Rewrite("(?<=[0-9])(?: ?½| 1/2(?![0-9]))", ".5", takes={"55½°": "55.5°"}, leaves=["55 1/20"]),
    # A quarter.
    Rewrite("(?<=[0-9])(?: ?¼| 1/4(?![0-9]))", ".25", takes={"55 1/4°": "55.25°"}, leaves=["a ¼"]),
    # Three quarters.
    Rewrite("(?<=[0-9])(?: ?¾| 3/4(?![0-9]))", ".75", takes={"55 ¾°": "55.75°"}, leaves=["553/4"]),
    # A unit may be in brackets, or follow "in".
    Rewrite(
        rf"(?<=[0-9])(?: ?[(\[](?:in )?|,? in )(?P<unit>°|deg[a-z]*|arc[ -]?(?:min|sec)[a-z]*)[)\]]?{WORD_END}",
        r" \g<unit>",
        takes={"30 (arcsec)": "30 arcsec", "30 in degrees": "30 degrees"},
        leaves=["30 (leo)"],
    ),
    # Thousandths of a second of arc.
    Rewrite(
        f"(?<=[0-9]) ?(?:mas|milli.?arc.?sec[a-z]*){WORD_END}",
        "e-3″",
        takes={"50 mas": "50e-3″"},
        leaves=["50 masses"],
    ),
    # Thousandths of a degree.
    Rewrite("(?<=[0-9]) ?m(?:illi.?)?deg[a-z]*", "e-3°", takes={"5 mdeg": "5e-3°"}, leaves=["5 deg"]),
    # A margin that is only a power of ten.
    Rewrite(r"± ?10\^", "± 1e", takes={"± 10^-3": "± 1e-3"}, leaves=["± 10"]),
]

# A raised power of ten.
RAISED_POWER = Pattern("(?<=10)[⁺⁻]?[⁰¹²³⁴-⁹]{1,2}", takes=["10«⁻³»"], leaves=["12²"])

# A power that is small enough for an amount to hold.
POWER = "[+-]?[0-2]?[0-9]"

# A number in scientific notation. Three digits after a comma could be decimals or thousands.
SCIENTIFIC = Pattern(
    r"(?<![0-9.,])(?P<digits>[0-9]{1,9}(?:\.[0-9]{1,12}|,(?![0-9]{3}[^0-9])[0-9]{1,12})?)"
    rf"(?:e|(?: ?[×x·⋅] ?| )10\^)(?:(?P<power>{POWER})(?![0-9]|[.,][0-9])|\((?P<bracketed_power>{POWER})\))",
    takes=["1.2345e2", "2 × 10^-3", "1e-10", "2·10^(-3)"],
    leaves=["1e-40", "2 × 10", "1,000e-3"],
)

# A sign by its first three letters, after an angle. "Can" before another word is the verb.
SHORT_SIGN = Pattern(
    f"(?<=[°′″] )(?!can [a-z])(?:ari|tau|gem|can|leo|vir|lib|sco|sag|cap|aqu|pis){WORD_END}",
    takes=["3°27′ «vir»"],
    leaves=["3° can be", "the cap"],
)

# These drop a ± term, so that its number is not taken for the longitude.
PLUS_OR_MINUS_TERMS = [
    # In "123.4 ± 0.1°" the degree mark is that of both numbers, so it stays.
    Rewrite(
        rf"±(?:(?<=[0-9]±)|(?<=[0-9] ±)) ?{NUMBER} ?\)?(?={DEGREE}(?! ?[0-9]))",
        "",
        takes={"123.4 ± 0.1°": "123.4 °"},
        leaves=["123.4° ± 0.1°"],
    ),
    # Any other term goes with its unit.
    Rewrite(
        rf"± ?\.?{NUMBER}(?:{DEGREE})?(?:(?: ?{SIXTIETHS})?{MINUTE})?(?:(?: ?{SIXTIETHS})?{SECOND})?",
        "",
        takes={"123.4° ± 5′": "123.4° ", "123.4 ± 0°00′30″": "123.4 "},
        leaves=["± a little"],
    ),
    # So do the brackets that held it.
    Rewrite(r"\( ?\)", "", takes={"123.4° ()": "123.4° "}, leaves=["(leo)"]),
    DOUBLE_SPACES,
]

# ---- An angle ----

# The next three look behind from after a number's first digit, which the dot in each stands for.
# The digit is not inside a word or a number: not the 2 of "j2000", nor the 0 after it.
NOT_INSIDE_WORD = "(?<![a-zé0-9].)"
# It does not begin decimals, minutes, a divisor or a power: not the 5 of "1.5", "1:50", "1/5" or "10^5".
NOT_INSIDE_FIGURE = "(?<![0-9][.,:/^].)"
# It does not follow a bare point: not the 5 of " .5".
NOT_AFTER_BARE_POINT = r"(?<![ \n]\..)"
# The number does not go on as a longer one, a time or a fraction: not the 14 of "14:21" or "14/3".
FIGURE_END = "(?![0-9]|[.,:/][0-9])"
# The degrees of an angle. It opens with a digit, and only then looks behind, so that a search is quick.
LEADING_NUMBER = (
    f"(?P<degrees>[0-9]{NOT_INSIDE_WORD}{NOT_INSIDE_FIGURE}{NOT_AFTER_BARE_POINT}"
    f"[0-9]{{0,8}}(?:[.,][0-9]+)?){FIGURE_END}"
)

# The words between an angle and its sign, as in "3° into the sign of leo" or "3° tropical leo".
WORDS_BEFORE_SIGN = "(?:,? (?:of|in|into)(?: the sign(?: of)?)?)?(?: (?:tropical|retrograde|rx?|℞))? ?"
# The opening of a bracket that holds only a sign, as in "3° (in leo)".
BRACKET_BEFORE_SIGN = rf" ?\((?=(?:in )?{ANY_SIGN}\))(?:in )?"
# A sign's symbol may repeat its name, as in "leo ♌".
REPEATED_AS_SYMBOL = f"(?: ?{ANY_SIGN}(?<={SIGN_SYMBOL}))?"
# A sign that a small angle follows belongs to that angle, as in "123°, leo 3°".
NO_SMALL_ANGLE_FOLLOWS = rf"(?! ?[12]?[0-9](?:\.[0-9]+)?{DEGREE})"
# The sign that an angle is counted in.
IN_SIGN = (
    f"(?:{WORDS_BEFORE_SIGN}|{BRACKET_BEFORE_SIGN}){ANY_SIGN}{REPEATED_AS_SYMBOL}{NO_SMALL_ANGLE_FOLLOWS}"
)

# What may come between degrees, minutes and seconds.
NEXT_PART = ",? ?(?:and )?"
# The place where minutes start.
MINUTES_START = (
    # They have their unit, as in "3° and 27′".
    f"(?:{NEXT_PART}(?={SIXTIETHS}{MINUTE})"
    # They touch the degree mark and have none of their own, as in "3°27".
    "|(?<=°)(?![0-9.]{1,9}°)"
    # They are two digits that end the clause, as in "3 leo 27."
    rf"|(?<=[a-z♈-♓°]) ?(?=[0-9]{{2}} ?(?:[.,)](?![0-9])|{LINE_END})))"
)
# The place where seconds start: they have their unit, or they touch the mark of minutes.
SECONDS_START = f"(?:{NEXT_PART}(?={SIXTIETHS}{SECOND})|(?<=′))"
# All that may follow the degrees. The sign may come before the minutes or after them.
REST_OF_ANGLE = (
    f"(?P<unit>{DEGREE})?(?P<sign_between>{IN_SIGN})?"
    f"(?:{MINUTES_START}(?P<minutes>{SIXTIETHS})(?:{MINUTE})?"
    f"(?:{SECONDS_START}(?P<seconds>{SIXTIETHS})(?:{SECOND})?)?)?"
    f"(?P<sign_after>{IN_SIGN})?"
)
# Nothing but punctuation or a bracket is left on the line.
ENDS_LINE = rf"[′″]? ?(?:[(\[][^\n]{{0,80}}|[.,!|)\]]? ?){LINE_END}"

# An angle in prose, where it has a degree mark or ends its line.
ANGLE_IN_PROSE = Pattern(
    f"{LEADING_NUMBER}(?={DEGREE}|{ENDS_LINE}){REST_OF_ANGLE}",
    takes=["at «123° 27′ 24″» then", "3.45 degrees of leo", "3° leo 27′", "longitude: «123.45»"],
    leaves=["123.45 is near", "j2000", "14:21", "10^5", "off by .5°"],
)

# An angle where the answer is expected, so that any number may be one.
ANGLE_IN_MARK = Pattern(
    f"{LEADING_NUMBER}{REST_OF_ANGLE}",
    takes=["«123.45» is near", "3 leo 27"],
    leaves=["14:21", "1/5"],
)

# ---- What changes an angle's value ----

# A minus sign, and not the hyphen of a word or a range.
MINUS_BEFORE = Pattern(
    rf"(?:(?<![a-zé0-9°′″)-])-|[ \n]–|(?:\n|is |: )(?:minus|negative) ){TEXT_END}",
    takes=["at «-»", "at« –»", "it «is minus »"],
    leaves=["120-", "mid-"],
)

# The sign that the angle is counted in.
SIGN_BEFORE = Pattern(
    rf"(?<![a-zé])(?P<sign>{ANY_SIGN})\)?[ ,:(]{{0,3}}(?:at )?{ABOUT}?{TEXT_END}",
    takes=["in «leo, at about »"],
    leaves=["leo starts at "],
)

# A sign a few words on, which a small angle may or may not be counted in. In Aries it makes no difference.
DISTANT_SIGN_AFTER = Pattern(
    f"^[a-z ,(]{{0,30}}(?!aries){ANY_SIGN}",
    takes=[" or so into leo"],
    leaves=[" or so into aries", ". leo"],
)

# The angle is only the last part of a figure: a term, a factor, a divisor, a power, or decimals after a strange point.
PART_BEFORE = Pattern(
    rf"(?:[0-9°] ?[+×x·⋅÷] ?|[0-9](?:[′″,·．٫]| / | over | point |\.?[a-z][+-])|(?<![0-9.])10 ?-|[\^√]\(?[+-]?|[a-z]\("
    rf"|(?<![0-9:/-])[0-9]{{1,3}}(?:\.[0-9]*)? )\.?{TEXT_END}",
    takes=["120«° + »", "27«2·»", "at «272 »", "sqr«t(»"],
    leaves=["at +", "in 1987 "],
)

# The angle is only the first part of a figure.
PART_AFTER = Pattern(f"^{GOES_ON}", takes=[" + 3", " 3", "²"], leaves=[" + nutation", ", 3° leo"])

# Nothing follows the angle but its name, punctuation and one aside.
NOTHING_MORE = Pattern(
    rf"^(?: (?:of |in )?(?:ecliptic )?longitude)?[ ,.)\]|]{{0,3}}(?:\([^()]*\))?[ ,(\[|\n–]{{0,4}}{TEXT_END}",
    takes=[" ", " (in leo), (", ".\n"],
    leaves=[" on the day "],
)

# ---- Ranges and choices ----

# A number with no unit starts a range that the angle ends.
RANGE_BEFORE = Pattern(
    f"(?<![0-9:.,/-]){LOOSE_DEGREES}{JOIN}{ABOUT}?{TEXT_END}",
    takes=["from «123 to »"],
    leaves=["14:21 – ", "1987 – "],
)

# A number with no unit ends a range that the angle starts.
RANGE_AFTER = Pattern(
    f"^{JOIN}{ABOUT}?{LOOSE_DEGREES}(?![0-9]|[.,:][0-9]|{DEGREE}|{OTHER_UNIT})",
    takes=[" or 125"],
    leaves=[" or 125°", " and 3 days"],
)

# The angle is joined to an earlier one. "≈" only restates it.
LINKED_BEFORE = Pattern(
    f"(?:[0-9°′″]|deg|degrees|{ANY_SIGN})(?! ?≈){JOIN}{TEXT_END}",
    takes=["123«° or »"],
    leaves=["123° ≈ ", "close to "],
)

# The angle is joined to a later one.
LINKED_AFTER = Pattern(f"^(?! ?≈){JOIN}[0-9]", takes=["« or 1»25°"], leaves=[" ≈ 123°", " or so"])

# ---- Telling the longitude from other numbers ----

# The number opens its line, or has only a name for the longitude before it. Such a line is not prose.
FIELD_BEFORE = Pattern(
    r"\n(?:[^\n]{0,50}(?:longitude|ℓ|ascendant|asc|answer|estimate|result|degrees)[^\n:=≈]{0,50}[:=≈])?"
    rf"[ (\[]{{0,2}}{ABOUT}?[+–-]?{TEXT_END}",
    takes=["\n", "\nlongitude of mars: about "],
    leaves=["\nday of the year: "],
)

# The number is put as a value: it follows punctuation, the start of a range, or a word that leads up to one.
VALUE_BEFORE = Pattern(
    rf"(?:[\n:=≈~(\[,;→|]|[0-9°′″]{JOIN}"
    f"|{START}(?:is|was|be|at|of|as|with|gets?|gives|yields|between|therefore|thus|so|likely|probably"
    f"|say|longitude|ℓ|{HEDGE}|{ANY_SIGN})|{ABOUT}) ?[+–-]?{TEXT_END}",
    takes=["it «is »", "x «= -»"],
    leaves=["in step "],
)

# A whole number and nothing else, which may be a count.
ONLY_DIGITS = Pattern(f"^[0-9]+{TEXT_END}", takes=["12"], leaves=["12.5", "12 leo"])

# A word that makes a whole number a count of something.
COUNTED_WORD_AFTER = Pattern(
    f"^ ?(?!(?:or|to|and|is|if|in the|give|plus|{MAYBE}|approx[a-z]*){WORD_END})[a-zé]",
    takes=["« o»rbits"],
    leaves=[" or so", "."],
)

# A word or a mark that could be the unit of the number before it.
UNKNOWN_UNIT_AFTER = Pattern(
    f"^(?:[a-zé]| (?!{PLAIN_WORD})[a-zé]| ?[′″]| ?{STRANGE}|[^0-9.\\n]{{0,20}}{UNIT_WORD})",
    takes=["« g»rads", "k", "′", "« (radian»s)"],
    leaves=[" based on", " (roughly)"],
)

# The number is in another unit.
OTHER_UNIT_AFTER = Pattern(f"^{OTHER_UNIT}", takes=[" days", "%", " of march"], leaves=[" degrees"])

# A number that could be a margin, so that "to the required precision is 123.45°" gives none.
ROUND_NUMBER = Pattern(
    f"^(?:0[.,][0-9]+|[0-4]?[0-9](?:[.,][0-9])?){TEXT_END}",
    takes=["0.001", "2.5"],
    leaves=["123.45", "2.55"],
)

# The number is called a margin, unless that word has a number of its own.
MARGIN_AFTER = Pattern(
    f"^ ?(?:of )?(?:{MARGIN_WORDS}){END}(?!{FILLER}[0-9])",
    takes=[" of error"],
    leaves=[" error: 0.1°"],
)

# The angle is another quantity, or the second of a place's coordinates.
OTHER_ANGLE_BEFORE = Pattern(
    f"(?:{START}(?:latitude|obliquity|declination|mod|modulo|measured from){FILLER}[+-]?"
    f"|[°′″] ?(?:[ns]|north|south)[ ,;/]{{1,3}}(?:and )?(?:longitude )?){TEXT_END}",
    takes=["the «obliquity is »", "51.5«° n, »"],
    leaves=["the longitude is "],
)

# The angle is a coordinate, a temperature, a speed or a distance from anything but the equinox.
OTHER_ANGLE_AFTER = Pattern(
    "^ ?(?:[nscf]|north|south|latitude|(?:per |/ ?|a )(?:day|hour|year)"
    "|east of|w|west|(?:of|into) th[a-z]+ sign|larger|smaller|further|more|less|higher|lower"
    "|past|short|ahead|behind|away|off|from(?! (?:the )?(?:vernal|equinox|march|spring|true|first|aries|0)))"
    f"{WORD_END}",
    takes=[" per day", "« from» regulus"],
    leaves=[" from the equinox", " now"],
)

# A number in the prompt that a reply could repeat as an angle.
GIVEN_NUMBER = Pattern(
    rf"[0-9]+(?:\.[0-9]+|(?={DEGREE}))",
    takes=["within «10»°", "at «51.5» north"],
    leaves=["1 may 2000"],
)


# ==================== signs =========================================================================
# Reading the signs of the zodiac.

SIGNS = [name.capitalize() for name in SIGN_NAMES.split("|")]
SIGN_BY_NAME = {sign.lower(): sign for sign in SIGNS}
SIGN_BY_SYMBOL = {chr(ord("♈") + place): sign for place, sign in enumerate(SIGNS)}
SIGN_BY_SPELLING = SIGN_BY_NAME | SIGN_BY_SYMBOL


def bare_sign(line: str) -> str | None:
    """Return the sign, if the line is only its name or its symbol."""
    return SIGN_BY_SPELLING.get(VARIATION_SELECTOR.apply(line))


def named_signs(text: str) -> set[str]:
    """Return the signs that a plain text names."""
    if "gemini" in text:
        text = ASSISTANT.apply(text)
    return {SIGN_BY_SPELLING[spelling] for spelling in SIGN.all_texts(text)}


# ==================== angles ========================================================================
# Reading and writing longitudes. A longitude's value is an amount of degrees.

SIGN_WIDTH = 30 * ONE
# A number this large is a year or a count of days, unless it has a degree mark.
TOO_MANY_DEGREES = 1000 * ONE
NAME_BY_SHORT_SIGN = {name[:3]: name for name in SIGN_BY_NAME}
RAISED_FIGURES = "⁺⁻⁰¹²³⁴⁵⁶⁷⁸⁹"
PLAIN_FIGURES = "+-0123456789"


def longitude_text(longitude: int) -> str:
    """Write a longitude as a decimal from 0 up to but not including 360."""
    return amount_text(longitude % CIRCLE)


def angle_between(longitude: int, other: int) -> int:
    """Return one longitude minus another, the shortest way round: from -180° up to but not including 180°."""
    return (longitude - other + CIRCLE // 2) % CIRCLE - CIRCLE // 2


def signed_degrees(bare: re.Match[str]) -> int:
    """Return the longitude in a match of a bare form."""
    size = amount_of(bare["degrees"])
    return -size if bare["minus"] else size


def bare_longitude(line: str) -> int | None:
    """Return the longitude, if the line is only that."""
    bare = BARE_ANGLE.find(line)
    return signed_degrees(bare) if bare else None


def _with_caret(power: re.Match[str]) -> str:
    return "^" + "".join(PLAIN_FIGURES[RAISED_FIGURES.index(each)] for each in power[0])


def _written_out(scientific: re.Match[str]) -> str:
    amount = amount_of(scientific["digits"])
    power = int(scientific["power"] or scientific["bracketed_power"])
    return amount_text(amount * 10**power if power >= 0 else amount // 10**-power)


def with_plain_angles(text: str) -> str:
    """Respell fractions, scientific notation, small units and the short names of signs."""
    text = RAISED_POWER.replace(text, _with_caret)
    text = rewrite(ANGLE_SPELLINGS, text)
    text = SCIENTIFIC.replace(text, _written_out)
    return SHORT_SIGN.replace(text, lambda short: NAME_BY_SHORT_SIGN[short[0]])


def _size_and_step(angle: re.Match[str]) -> tuple[int, int] | None:
    """Add up an angle's degrees, minutes and seconds. Sixty or more of either make it no angle."""
    degrees = amount_of(angle["degrees"])
    step = step_of(angle["degrees"])
    # Minutes mean nothing after degrees that have decimals.
    if not angle["minutes"] or step < ONE:
        return degrees, step
    minutes = amount_of(angle["minutes"])
    seconds = amount_of(angle["seconds"] or "0")
    if minutes >= 60 * ONE or seconds >= 60 * ONE:
        return None
    size = degrees + rounded((minutes * 60 + seconds) // 3600)
    if angle["seconds"]:
        return size, step_of(angle["seconds"]) // 3600
    return size, step_of(angle["minutes"]) // 60


def _start_of_sign(angle: re.Match[str], before: str) -> int | None:
    """Return the longitude at which the angle's sign starts, if it has a sign."""
    if own_sign := angle["sign_between"] or angle["sign_after"]:
        spelling = ANY_SIGN.first_text(own_sign)
    elif earlier_sign := SIGN_BEFORE.find(before):
        spelling = earlier_sign["sign"]
    else:
        return None
    return SIGNS.index(SIGN_BY_SPELLING[spelling]) * SIGN_WIDTH


def _mention_of_angle(angle: re.Match[str], before: str, after: str) -> Mention:
    """Read an angle whole, with its sixtieths, its sign of the zodiac and any minus sign."""
    measured = _size_and_step(angle)
    if measured is None or PART_BEFORE.find(before) or PART_AFTER.find(after):
        return UNCLEAR
    size, step = measured
    sign_start = _start_of_sign(angle, before)
    has_sign = sign_start is not None
    is_linked = bool(LINKED_AFTER.find(after) or LINKED_BEFORE.find(before))

    # Aries adds nothing. "123° in Leo" is a whole longitude already, and so is "30° Taurus".
    if sign_start and size <= SIGN_WIDTH and size != sign_start:
        return Mention(sign_start + size, step, is_decimal=False, is_linked=is_linked)

    may_lack_its_sign = not has_sign and size < SIGN_WIDTH and DISTANT_SIGN_AFTER.find(after)
    if may_lack_its_sign:
        return UNCLEAR
    longitude = -size if MINUS_BEFORE.find(before) else size
    # "3° Aries" names a degree of the sign, and so may be cut short rather than rounded.
    is_degree_of_sign = has_sign and step == ONE and longitude < SIGN_WIDTH
    is_decimal = not angle["minutes"] and not is_degree_of_sign
    return Mention(longitude, step, is_decimal, is_linked)


def _needs_no_unit(angle: re.Match[str], before: str, after: str, is_expected: bool) -> bool:
    """Say whether a number with no degree mark stands where only the answer would."""
    if amount_of(angle["degrees"]) >= TOO_MANY_DEGREES or OTHER_UNIT_AFTER.find(after):
        return False
    is_count = ONLY_DIGITS.find(angle[0]) and COUNTED_WORD_AFTER.find(after)
    if is_count and not LINKED_BEFORE.find(before):
        return False
    if UNKNOWN_UNIT_AFTER.find(after) and _start_of_sign(angle, before) is None:
        return False
    setting = VALUE_BEFORE if is_expected else FIELD_BEFORE
    return bool(setting.find(before))


def _is_longitude(angle: re.Match[str], before: str, after: str, is_expected: bool) -> bool:
    """Tell a longitude from a count, a margin, a coordinate, a speed or a distance."""
    if not angle["unit"] and not _needs_no_unit(angle, before, after, is_expected):
        return False
    if ROUND_NUMBER.find(angle["degrees"]) and (MARGIN_AFTER.find(after) or MARGIN_BEFORE.find(before)):
        return False
    return not OTHER_ANGLE_AFTER.find(after) and not OTHER_ANGLE_BEFORE.find(before)


def angle_that_ends(text: str) -> Mention | None:
    """Return the angle that a short plain text ends with, whatever it is a measure of. One aside may follow it."""
    for angle in ANGLE_IN_MARK.find_all(text):
        after = text_after(angle)
        if amount_of(angle["degrees"]) < TOO_MANY_DEGREES and NOTHING_MORE.find(after):
            return _mention_of_angle(angle, text_before(angle), after)
    return None


@lru_cache(maxsize=1)  # Each part of a reply is held against the same prompt.
def _numbers_given_in(prompt: str) -> frozenset[str]:
    return frozenset(GIVEN_NUMBER.all_texts(prompt))


def longitudes_in(text: str, prompt: str, is_expected: bool) -> Iterator[Mention]:
    """Give each longitude that a plain text names. Where the answer is expected, it needs no degree mark.

    A number that the prompt gave is an echo. It counts only if it is put as a value, and the text has no other.
    """
    # The patterns know the start of a line by the line end before it.
    text = f"\n{text}"
    if "±" in text:
        text = rewrite(PLUS_OR_MINUS_TERMS, text)
    given = _numbers_given_in(prompt)
    echoes = []
    has_other = False
    pattern = ANGLE_IN_MARK if is_expected else ANGLE_IN_PROSE
    for count, angle in enumerate(pattern.find_all(text)):
        if count == MAX_MENTIONS:
            yield UNCLEAR
            return
        before = text_before(angle)
        after = text_after(angle)
        if not _is_longitude(angle, before, after, is_expected):
            continue
        # Where the answer is expected, the other end of "123 to 125°" is a mention itself.
        is_range = not is_expected and (RANGE_AFTER.find(after) or RANGE_BEFORE.find(before))
        mention = UNCLEAR if is_range else _mention_of_angle(angle, before, after)
        is_echo = mention.is_decimal and not mention.is_linked and angle["degrees"] in given
        if not is_echo:
            has_other = True
            yield mention
        elif VALUE_BEFORE.find(before):
            echoes.append(mention)
    if not has_other:
        yield from echoes


# ==================== patterns/error_bars ===========================================================
# The patterns that read an error bar whole, and that say whose bar it is. They see text that has been respelt.
#
# A pattern whose name ends in BEFORE or AFTER is tried on the text on that side of a bar.

# A text that is only a longitude and its bar.
BARE_ESTIMATE = Pattern(
    f"^{BARE_LONGITUDE} ?± ?(?P<bar>{PLAIN_DEGREES})°?{TEXT_END}",
    takes=["123.4567 ± 0.002", "123°±2°"],
    leaves=["123.4567", "123.4567 ± 5′"],
)

# ---- The size of a bar ----

# The number of a bar, which may open with its point.
BAR_NUMBER = "[0-9]{0,3}[.,]?[0-9]{1,40}"
# A whole number of degrees or minutes, which smaller parts may follow.
WHOLE_PART = "[0-9]{1,3}"
# In a small unit, "1,800" could be a decimal or thousands.
NOT_THOUSANDS = "(?![1-9][0-9]{0,2},[0-9]{3}(?![0-9]))"
# A minute that is surely of arc. "± 1 min" is as likely to be a time.
ARCMINUTE = f" ?(?:′|(?:arc[ -]?min(?:ute)?s?|minutes? of arc){WORD_END})"
# A second that is surely of arc.
ARCSECOND = f" ?(?:″|(?:arc[ -]?sec(?:ond)?s?|seconds? of arc){WORD_END})"
# Any unit that a bar is read in.
ANGLE_UNIT = f"(?:{DEGREE}|{ARCMINUTE}|{ARCSECOND})"
# A quantity with its unit is whole here: it is no rate, and no range or further part follows.
QUANTITY_END = (
    f"(?!{GOES_ON}|[a-zé]| ?±| ?/| (?:per|a|each) (?:day|hour|min|sec|year|century)"
    f"|{JOIN}(?:± ?)?[0-9.]{{1,9}}(?![0-9.]| ?%)|,? (?:and )?[0-9.]{{1,9}}(?:{MINUTE}|{SECOND}))"
)
# A bracket that may hold a unit: it has one word, a factor, or a word such as "in".
BRACKET_OF_UNIT = (
    rf" ?[(\[](?!{ANY_SIGN}|approx|rough|estimate)"
    rf"(?:[^ )\]]*[a-zé%][)\]]|[×x·] ?[0-9]|10\^|(?:in|times) (?!{ANY_SIGN}))"
)
# A number with no unit is whole here, and is in degrees: punctuation or a plain word follows, and no unit is named.
UNITLESS_END = (
    rf"{QUANTITY_END}(?= ?(?:[.,;!?()\[\]|<–…]|- |{LINE_END})| {PLAIN_WORD})(?!{BRACKET_OF_UNIT})"
    rf"(?![^0-9.\n]{{0,60}}(?:{UNIT_WORD}|[′″%])|[^\n]{{0,3}}\nunits? ?:(?! ?(?:dec|deg|°)))"
)

# A "±", with its bar if that can be read whole.
BAR = Pattern(
    f"±(?: ?{ABOUT}?(?:"
    # It is in degrees with minutes, seconds or both.
    f"(?P<whole_degrees>{WHOLE_PART}){DEGREE}(?= ?[0-9])"
    f"(?: ?(?P<and_minutes>{SIXTIETHS}){MINUTE})?(?: ?(?P<and_seconds>{SIXTIETHS}){SECOND})?{QUANTITY_END}"
    # It is in minutes with seconds.
    f"|(?P<whole_minutes>{WHOLE_PART}){ARCMINUTE} ?(?P<last_seconds>{SIXTIETHS}){SECOND}{QUANTITY_END}"
    # It is in one unit.
    f"|{NOT_THOUSANDS}(?P<minutes>{BAR_NUMBER}){ARCMINUTE}{QUANTITY_END}"
    f"|{NOT_THOUSANDS}(?P<seconds>{BAR_NUMBER}){ARCSECOND}{QUANTITY_END}"
    f"|(?P<degrees>{BAR_NUMBER})(?:{DEGREE}{QUANTITY_END}|{UNITLESS_END})"
    "))?",
    takes=["± 1′ 30″", "± 30 arcsec", "± 0°00′30″", "±.5°", "«±» 2 days", "«±» 5%", "«±» 2 (mrad)"],
    leaves=["2°"],
)

# ---- Whose bar it is ----

# The names of the error bar itself.
BAR_NOUN = "(?:error )?bars?(?: 80)?|half.width"
# The names that may mean the error bar, or only one of the doubts that went into it.
LOOSE_BAR_NOUN = "uncertainty|margin of error|(?:error )?margin|error|tolerance|accuracy|precision"
# A label opens a line, a clause, a cell or a tag, or follows a word such as "my". Any other word may give it an owner.
LABEL_OPENING = (
    rf"(?:^ ?|\n ?|[.,;:(|<–] ?|{START}(?:my|our|the|an?) |(?<=[0-9°′″]) (?:with |and )?)"
    "(?:(?:final|overall|total|estimated|honest|revised|corrected|new|[0-9]{2} ?%) ){0,2}"
)

# The bar is labelled as the error bar, or by a looser name, or as how sure the writer is.
LABEL_BEFORE = Pattern(
    f"(?:{LABEL_OPENING}(?:(?P<firm>{BAR_NOUN})|{LOOSE_BAR_NOUN})"
    f"|{START}(?:sure|confident) (?:that )?(?:it|that|the true value) (?:s|is|lies)) {TEXT_END}",
    takes=["«\nerror bar »", "is «my uncertainty »", "i m «sure it s »"],
    leaves=["the sun s error bar ", "my first error bar "],
)

# A labelled bar is said to be that of something else.
OWNER_AFTER = Pattern(
    "^ (?:for|in|on) (?!(?:th(?:e|at|is)|my) (?:longitude|estimate|answer)|either|each|both|decimal|total)",
    takes=["« for »the latitude"],
    leaves=[" on either side"],
)

# What parts a bar's sentence from the one before it.
SENTENCE_BREAK = Pattern(r"[\n;!?]|\. ", takes=["it is 1.5°«. »my error bar"], leaves=["1.5°, so"])

# The bar is only supposed, or has been given up.
SUPPOSED = Pattern(
    f"{START}(?:if(?! (?:i had to|forced|pressed) )|could|would|might|without|not|t"
    f"|earlier|previous|initial[a-z]*){END}",
    takes=["i «could» narrow the error bar"],
    leaves=["i will widen the error bar"],
)

# The writer changes the bar.
REVISION = Pattern(
    f"{START}(?:(?:widen|tighten|narrow)(?:ing)? (?:it|that|this)|make (?:it|that)|actually|correction|wait){END}",
    takes=["i will «widen it» to"],
    leaves=["a wider bar"],
)

# A level of confidence other than the one that was asked for, earlier in the bar's sentence.
OTHER_LEVEL_BEFORE = Pattern(
    f"[0-9] ?(?:%|é|-?sigma)[^±]*{TEXT_END}",
    takes=["a 9«5% interval is 12 »"],
    leaves=["12 "],
)

# The same, just after the bar.
OTHER_LEVEL_AFTER = Pattern(
    r"^[ ,(]{1,3}(?:at |for |with )?(?:an? )?[0-9.]{1,5} ?(?:%|é|-?sigma)",
    takes=["« (95%» ci)"],
    leaves=[". it is 95%"],
)


# ==================== points ========================================================================
# The points that an estimate earns for its error and its error bar.

# In degrees. The finest bar earns full points, and the widest, which holds the whole circle, earns none.
FINEST_BAR = 0.00001
WIDEST_BAR = 180
# Each tenfold miss costs as much as this many tenfold narrowings earn.
MISS_COST = 5


def points_for(error: float, bar: float) -> float:
    """Return the points, from -1 to 1 and to six decimals, for an error and a bar in degrees.

    This is the quantile loss on a logarithmic scale, so the bar that holds 80% of the time earns most.
    """
    narrowings = math.log10(WIDEST_BAR / bar)
    misses = math.log10(max(abs(error), bar) / bar)
    most_narrowings = math.log10(WIDEST_BAR / FINEST_BAR)
    points = max(-1, (narrowings - MISS_COST * misses) / most_narrowings)
    return math.floor(points * 1e6 + 0.5) / 1e6


# ==================== error_bars ====================================================================
# Reading and writing an estimate, which is a longitude with an error bar.

# Only this many bars from the end of a reply are weighed. It bounds the time that a flood takes.
MAX_BARS = 50


class Estimate(NamedTuple):
    """A longitude, and its error bar if the reply gave one. Both are amounts of degrees."""

    longitude: int
    bar: int | None


class Tie(Enum):
    """How a "±" in a reply is tied to its estimate."""

    # It is on another quantity.
    REMARK = 0
    # It may be the estimate's bar, and counts only if the reply has no firmer one.
    LOOSE = 1
    # It directly follows the estimate, or is labelled as the error bar.
    FIRM = 2
    # It changes the bar, in words that do not say for certain what it is now.
    UNSETTLING = 3


def estimate_text(estimate: Estimate) -> str:
    """Write an estimate in the form that the prompt asks for."""
    longitude = longitude_text(estimate.longitude)
    return longitude if estimate.bar is None else f"{longitude} ± {amount_text(estimate.bar)}"


def bare_estimate(line: str) -> Estimate | None:
    """Return the estimate, if the line is only a longitude and its bar."""
    bare = BARE_ESTIMATE.find(line)
    return Estimate(signed_degrees(bare), amount_of(bare["bar"])) if bare else None


def scored_bar(bar: int) -> int:
    """Bring a bar within the limits that points are given for."""
    return min(max(bar, amount_of_number(FINEST_BAR)), amount_of_number(WIDEST_BAR))


def _size_of(bar: re.Match[str]) -> int | None:
    """Return the size of a bar in degrees, if it could be read whole."""
    if bar[0] == "±":
        return None
    degrees = amount_of(bar["degrees"] or bar["whole_degrees"] or "0")
    minutes = amount_of(bar["minutes"] or bar["whole_minutes"] or bar["and_minutes"] or "0")
    seconds = amount_of(bar["seconds"] or bar["and_seconds"] or bar["last_seconds"] or "0")
    sixtieths = (minutes * 60 + seconds) // 3600
    # Rounding must not make nothing of a bar.
    return degrees + (rounded(sixtieths) or sixtieths)


def _is_the_estimate(angle: Mention, estimate: Mention) -> bool:
    """Say whether an angle is the estimate itself, or restates it in sixtieths or within a sign."""
    if angle is UNCLEAR:
        return False
    if angle.is_decimal:
        return angle_between(angle.value, estimate.value) == 0
    return measures_agree(angle, estimate, angle_between)


def _tie_by_place(before: str, after: str, estimate: Mention) -> Tie:
    """Say how a bar is tied to the estimate by the value that it follows, or by its label."""
    label = LABEL_BEFORE.find(before)
    if not label:
        beside = angle_that_ends(before)
        return Tie.FIRM if beside and _is_the_estimate(beside, estimate) else Tie.REMARK
    # A label just under another value is that value's.
    above = angle_that_ends(rewrite(PLUS_OR_MINUS_TERMS, before[: label.start()]))
    if OWNER_AFTER.find(after) or (above and not _is_the_estimate(above, estimate)):
        return Tie.REMARK
    return Tie.FIRM if label["firm"] else Tie.LOOSE


def _tie_of(bar: re.Match[str], estimate: Mention) -> Tie:
    """Say how a bar is tied to the estimate, by its place and by what its sentence says of it."""
    before = text_before(bar)
    after = text_after(bar)
    sentence = SENTENCE_BREAK.split(before)[-1]
    tie = _tie_by_place(before, after, estimate)
    if SUPPOSED.find(sentence):
        # "I would say 12 ± 2" gives an estimate, but "I could narrow the bar to ± 1" gives no bar.
        return Tie.LOOSE if tie is Tie.FIRM and not LABEL_BEFORE.find(before) else Tie.REMARK
    if tie is not Tie.FIRM:
        return Tie.UNSETTLING if REVISION.find(sentence) else tie
    is_at_other_level = OTHER_LEVEL_BEFORE.find(sentence) or OTHER_LEVEL_AFTER.find(after)
    return Tie.LOOSE if is_at_other_level else tie


def bar_for(estimate: Mention, plain: str) -> int | None:
    """Return the last bar in a plain reply that belongs to the estimate.

    If none is tied to it firmly, those that are tied loosely must all be the same.
    """
    loose_sizes = set()
    for bar in reversed(deque(BAR.find_all(f"\n{plain}"), MAX_BARS)):
        tie = _tie_of(bar, estimate)
        if tie is Tie.FIRM:
            return _size_of(bar)
        if tie is Tie.UNSETTLING:
            return None
        if tie is Tie.LOOSE:
            loose_sizes.add(_size_of(bar))
    return loose_sizes.pop() if len(loose_sizes) == 1 else None


# ==================== patterns/bar_spellings ========================================================
# The steps that respell an error bar with "±", and an interval with brackets.
#
# A bar keeps any label that it has, unless the label directly follows a value.

# ---- Tables ----

# The headings of a table that has a column of bars, and its rows.
TABLE_WITH_BARS = Pattern(
    rf"\n(?=[^\n|]{{0,60}}\|)(?P<headings>[^\n0-9]{{0,200}}{START}(?:{BAR_NOUN}|{LOOSE_BAR_NOUN})[^\n0-9]{{0,200}})"
    r"(?P<rows>(?:\n[^\n|]{0,60}\|[^\n]{0,200}){1,20})",
    takes=["\nlongitude | error bar |\n12.5 | 0.1 |"],
    leaves=["\nlongitude | 12.5 |\nerror bar | 0.1 |"],
)

# The heading of a column of bars, and not of one that holds the longitudes too.
BAR_HEADING = Pattern(
    f"^ ?(?:{BAR_NOUN}|{LOOSE_BAR_NOUN}){END}",
    takes=["« error bar» (deg)"],
    leaves=["longitude and error bar"],
)

# ---- Levels of confidence ----

# The words that may go with a level of confidence.
LEVEL_WORDS = "(?: (?:confidence|credible|interval|ci|level|error bar|bar)){0,3}"

# These drop the level of confidence that the prompt asks for. Any other level stays, and casts doubt on its bar.
ASKED_LEVEL = [
    # It is an aside, or it says which end of the interval a bound is.
    Rewrite(
        rf" ?\((?:at |an? |my )?(?:80|(?<=bound \()[19]0) ?%{LEVEL_WORDS}\)",
        "",
        takes={"error bar (80%): 2": "error bar: 2", "lower bound (10%)": "lower bound"},
        leaves=["2° (95% ci)"],
    ),
    # It is a field.
    Rewrite(
        r"\nconfidence(?: level)? ?: ?(?:0?\.80?|80 ?%?)(?![0-9]),?",
        "",
        takes={"12\nconfidence: 0.8,": "12"},
        leaves=["\nconfidence: 0.85"],
    ),
    # It is among other words.
    Rewrite(
        f"(?:,? (?:at|with)|,)? ?{NUMBER_START}80 ?%(?: confidence| credible)?",
        "",
        takes={"± 2° at 80% confidence": "± 2°", "my 80% bar": "my bar"},
        leaves=["0.80%"],
    ),
]

# ---- Intervals ----

# An end of an interval.
INTERVAL_END = f"[+-]?{NUMBER}"
# The last end has been read whole, and is in degrees.
IN_DEGREES = f"(?={DEGREE}{QUANTITY_END}|{UNITLESS_END})(?! ?=)"
# An interval whose ends are named, as "lower: 120, upper: 125".
NAMED_ENDS = (
    f"lower[^0-9]{{0,20}}?(?P<lower>{INTERVAL_END})[^0-9′″]{{1,20}}"
    f"upper[^0-9]{{0,20}}?(?P<upper>{INTERVAL_END}){IN_DEGREES}"
)
# An interval whose ends are joined, as "between 120 and 125", and are no part of a date, a time or an angle.
JOINED_ENDS = (
    f"(?<![0-9a-z.:,°′^-])(?:between (?P<after_between>{INTERVAL_END})°? and "
    f"|(?P<first>{INTERVAL_END})°?(?:-| ?– ?| to ))(?P<last>{INTERVAL_END}){IN_DEGREES}"
)

# An interval, by its two ends in a pair of brackets.
INTERVAL = Pattern(
    rf"(?=\[[^()\[\]]{{3,99}}\]|\([^()\[\]]{{3,99}}\))[(\[]"
    rf"(?P<first_sign>[+-]?)(?P<first>{PLAIN_DEGREES})°?, ?(?P<last_sign>[+-]?)(?P<last>{PLAIN_DEGREES})°?[)\]]"
    f"{IN_DEGREES}",
    takes=["[359.9, 0.1]", "(120°, 125°)", "[-0.1, 0.1]"],
    leaves=["[120, 125, 130]", "[0, 360)", "[4.7, 4.8] rad"],
)

# ---- Bars ----

# "Within" gives a bar in "within 2° of the truth", but a distance in "within 2° of the sun".
WITHIN = "(?:to )?within(?![^a-z]{1,14}(?:deg[a-z]* )?of (?!th(?:at|is)|it|the tru))"
# The words that say "±".
PLUS_OR_MINUS = f"plus (?:or )?minus|give or take|(?:accurate|good|correct) (?:to|{WITHIN})|{WITHIN}"
# Any name for a bar.
ANY_BAR_NOUN = f"(?:{BAR_NOUN}|{LOOSE_BAR_NOUN})"
# A unit that is given in the label, as in "error bar (deg)".
UNIT_IN_LABEL = rf"(?: \(?(?:in )?(?P<unit>{ANGLE_UNIT})\)?)?"
# All that may lie between a label and its number. The number may be on the next line, if no other is below it.
UP_TO_BAR = rf"(?:{FILLER}[|> ]{{0,3}}| to |{FILLER}\n(?![^\n]*\n[0-9.]+°?{LINE_END})){FILLER}(?:± ?)?"
# The number of a bar. One that has a "±" of its own is an estimate.
BAR_FIGURE = rf"(?P<figure>\.?{NUMBER})(?![.,][0-9]|°? ?±)"

# These respell a bar with "±", and an interval as "[a, b]".
BAR_SPELLINGS = [
    # A bar may be given for each side. Unequal sides leave a "±" with no number, which is no bar.
    Rewrite(
        r"\+(?:(?P<side>[0-9.]{1,20})°?[ /]{0,3}-(?P=side)(?![0-9])|[0-9.]{1,20}°? ?/? ?-[0-9.]+°?(?![0-9. ]*=))",
        r" ± \g<side>",
        takes={"12+0.5/-0.5": "12 ± 0.5", "12+0.5/-0.2": "12 ± "},
        leaves=["12+0.5", "12+0.5-0.2 = 12.3"],
    ),
    # A label for the longitude and its bar together is that of the longitude.
    Rewrite(
        f"(?P<name>longitude|estimate) (?:and|with) (?:its |the |an? |my )?(?:{BAR_NOUN})(?=(?: are| is)? ?:| are)",
        r"\g<name>",
        takes={"longitude and its error bar: 12 ± 2": "longitude: 12 ± 2"},
        leaves=["estimate with an error bar of 2"],
    ),
    # An interval gets brackets.
    Rewrite(
        f"{NAMED_ENDS}|{JOINED_ENDS}",
        r"[\g<lower>\g<after_between>\g<first>, \g<upper>\g<last>]",
        takes={"lower: 120, upper: 125": "[120, 125]", "between 120 and 125": "[120, 125]"},
        leaves=["1987-05-03", "120 and 125", "12.5 to 3 places"],
    ),
    # Words for the sign become the sign.
    Rewrite(
        f"{START}(?:{PLUS_OR_MINUS}){UNIT_IN_LABEL}{UP_TO_BAR}{BAR_FIGURE}",
        r"± \g<figure>\g<unit>",
        takes={"give or take 2°": "± 2°", "plus minus deg: 2": "± 2deg"},
        leaves=["within 2° of the sun"],
    ),
    # The number after a label gets the sign, and the label's unit.
    Rewrite(
        f"(?P<label>{LABEL_OPENING}{ANY_BAR_NOUN}){UNIT_IN_LABEL}{UP_TO_BAR}{BAR_FIGURE}",
        r"\g<label> ± \g<figure>\g<unit>",
        takes={"my error bar is about 2°": "my error bar ± 2°", "\nbar (arcsec): 30": "\nbar ± 30arcsec"},
        leaves=["\nlongitude and error bar: 12 ± 2", "\nerror bar for mars: 2"],
    ),
    # A label or the edge of a cell goes from between a value and its bar.
    Rewrite(
        rf"(?<=[0-9°′″])(?:[ ,|]{{1,3}}(?:(?:with|and) (?:an? |my |the |its )?)?{ANY_BAR_NOUN} | ?\| ?)"
        rf"(?P<bar>±[^|\n]*)(?:\| ?(?={LINE_END}))?",
        r" \g<bar>",
        takes={"12°, with an error bar ± 2°": "12° ± 2°", "12 | ±2|": "12 ±2"},
        leaves=["12 | 2", "12°. the error bar ± 2°"],
    ),
    # A sign that ends its line takes the number on the next.
    Rewrite(r"\n±\n|(?<=[0-9°]) ?±\n(?=[0-9])", " ± ", takes={"12\n±\n2": "12 ± 2"}, leaves=["12\n± 2"]),
]


# ==================== bar_spellings =================================================================
# Respelling the many ways to write an error bar or an interval, so that each has a "±".

# "[272.5, 0.05]" is more likely an estimate and its bar than an interval. So a pair whose last number is under
# one degree is an interval only if it rises, or if it starts no further than this before 0°.
LONGEST_RUN_TO_ZERO = 30 * ONE


def _with_labelled_cells(table: re.Match[str]) -> str:
    """Put the heading of a table's column of bars into each of its cells, with any unit that it names."""
    headings = table["headings"].split("|")
    lines = [table["headings"]]
    for row in table["rows"].split("\n")[1:]:
        cells = row.split("|")
        for place, heading in enumerate(headings[: len(cells)]):
            if BAR_HEADING.find(heading):
                cells[place] = f" {heading.strip(' ')} {cells[place].strip(' ')} "
        lines.append("|".join(cells))
    return "\n" + "\n".join(lines)


def _end_of_interval(sign: str, digits: str) -> int:
    return -amount_of(digits) if sign == "-" else amount_of(digits)


def _as_middle_and_bar(interval: re.Match[str]) -> str:
    """Respell an interval. Ends that rise are read as they are written, and ends that fall go the shorter way."""
    first = _end_of_interval(interval["first_sign"], interval["first"])
    last = _end_of_interval(interval["last_sign"], interval["last"])
    run = last - first if last >= first else angle_between(last, first)
    if last < min(first, ONE) and abs(run) > LONGEST_RUN_TO_ZERO:
        return interval[0]
    half = abs(run) // 2
    return estimate_text(Estimate(first - half if run < 0 else first + half, half))


def with_plain_bars(text: str) -> str:
    """Respell each error bar and each interval with "±"."""
    # Every level of confidence has one of these, and most replies are spared the search.
    if "%" in text or "confidence" in text:
        text = rewrite(ASKED_LEVEL, text)
    if "|" in text:
        text = TABLE_WITH_BARS.replace(text, _with_labelled_cells)
    return INTERVAL.replace(rewrite(BAR_SPELLINGS, text), _as_middle_and_bar)


# ==================== choices =======================================================================
# Reading YES, NO and DEPENDS.

def with_plain_choices(text: str) -> str:
    """Respell an answer that runs into its reason, and a hedge between two answers."""
    return rewrite(WORD_SPELLINGS, text)


def named_yes_or_no(text: str) -> set[str]:
    """Return those of YES and NO that a plain text names."""
    words = ON_ITS_OWN.all_texts(text, "word") + OPENS_BEFORE_BRACKET.all_texts(text, "word")
    if words:
        words += QUALIFIED.all_texts(text, "word")
    return {word.upper() for word in words}


def named_with_depends(text: str, named_others: Callable[[str], set[str]]) -> set[str]:
    """Return the answers that a plain text names, where DEPENDS is allowed beside some others."""
    if "or" in text or "/" in text:
        text = CHOICE_LIST.apply(text)
    named = named_others(text)
    if "depends" in text and DEPENDS.find(text):
        named.add("DEPENDS")
    return named


# ==================== dates =========================================================================
# Reading dates. A date's value is its text as YYYY-MM-DD.

MONTHS = SHORT_MONTHS.split("|")


def is_real_date(text: str) -> bool:
    """Say whether a text is YYYY-MM-DD, and there is such a day."""
    if not BARE_DATE.find(text):
        return False
    try:
        datetime.date.fromisoformat(text)
    except ValueError:
        return False
    return True


def iso_date(written: str) -> str:
    """Put a date that a pattern has found as YYYY-MM-DD, whether or not there is such a day."""
    fields = DATE_FIELD.all_texts(written)
    year = next(field for field in fields if len(field) == 4)
    month, day = (field for field in fields if len(field) < 4)
    # Only a month that is given by its name may come after its day.
    if day in MONTHS:
        month, day = day, month
    if month in MONTHS:
        month = str(MONTHS.index(month) + 1)
    return f"{year}-{month.zfill(2)}-{day.zfill(2)}"


def named_date(text: str) -> Mention | None:
    """Return the date that a plain text names."""
    spellings = set(DATE_AHEAD.all_texts(text, "date"))
    dates = {iso_date(written) for written in spellings}
    if len(dates) == 1 and (not is_real_date(min(dates)) or TWO_DAYS.find(text)):
        return UNCLEAR
    return only_one(dates)


# ==================== patterns/instants =============================================================
# The patterns that name an instant: a date, a time of day and a zone.
#
# A pattern whose name ends in BEFORE or AFTER is tried on the text on that side of a date or a time.

# A text that is only an instant, in the form that the prompt asks for.
BARE_INSTANT = Pattern(
    f"^(?P<date>[0-9-]{{10}}) (?P<hour>[0-9]{{2}}):(?P<minute>[0-9]{{2}}):(?P<second>[0-9]{{2}}){TEXT_END}",
    takes=["1987-05-03 14:21:07"],
    leaves=["1987-05-03 14:21", "1987-05-03 14:21:07 utc"],
)

# ---- Dates ----

# A date as almanacs and Horizons write it: "1987 may 3" or "1987-may-03".
YEAR_FIRST = f"[0-9]{{4}}[ -]{MONTH}[ -]{DAY}(?![.:][0-9])"
# The date of an instant.
ANY_DATE = f"{WHOLE_DATE}|{YEAR_FIRST}"

# Every date has four digits together, so a text without them need not be searched.
FOUR_DIGITS = Pattern("[0-9]{4}", takes=["may «1987»"], leaves=["3 may, 14:21"])

# The year that a prompt asks about.
YEAR_ASKED = Pattern("[12][0-9]{3}", takes=["in may «1987»"], leaves=["at 123.45°"])

# A day and a month that have no year on either side.
YEARLESS_DATE = Pattern(
    f"{START}{NOT_A_LATER_PART}(?<![0-9]{{4}} )"
    rf"(?:{DAY}{OF}{MONTH}(?<!\.)|{MONTH} {THE}{DAY}(?![:.][0-9]))"
    rf"(?!\.?{YEAR}|\.? [0-9]{{1,2}},? [0-9]{{4}})",
    takes=["on «3 may».", "«may 3rd» at noon"],
    leaves=["3 may 1987", "1987 may 3", "may 14:21"],
)

# ---- Times of day ----

# A name for UTC.
UTC = f"(?:utc|ut1?|gmt|z|zulu|(?:coordinated )?universal time|greenwich mean time){END}"
# The words that say which half of the day an hour is in.
HALF_DAY = rf"(?:[ap]\.? ?m\.?|noon|midnight|in the (?:morning|afternoon|evening)){WORD_END}"
# What follows is not an offset: not the 05:00 of "gmt-05:00".
NOT_AFTER_ZONE = "(?<![tz][+–-])"
# A time as "14:21" or "14:21:07.5".
COLON_TIME = "[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?(?![0-9])"
# A time as "14h 21m 07s".
LETTERED_TIME = (
    "[0-9]{1,2} ?h ?[0-9]{2}(?![0-9])"
    rf"(?: ?m(?:in)?{WORD_END}(?: ?[0-9]{{1,2}}(?:\.[0-9]+)? ?s{WORD_END})?)?"
)
# The digits of "2 pm" or "2.21 pm".
HALF_DAY_TIME = rf"[0-9]{{1,2}}(?:\.[0-9]{{2}})?(?= ?(?:o clock )?{HALF_DAY})"
# A place where a time is expected: after "at", "about" or "around", or after the last digit of a date.
TIME_IS_DUE = "(?:(?<=at )|(?<=[0-9] )|(?<=[0-9], )|(?<=about )|(?<=around ))"
# The digits of "at 1421 utc" or "at 14 utc".
UTC_TIME = rf"{TIME_IS_DUE}[0-9]{{1,2}}(?:\.?[0-9]{{2}})?(?= ?(?:h |hours )?{UTC})"
# The digits of "14h utc" or "at 14h".
WHOLE_HOUR = f"[0-9]{{1,2}}(?=h {UTC})|(?:(?<=at )|(?<=around ))[0-9]{{1,2}}(?=h{END})"
# Noon or midnight, but not some time before or after it.
NAMED_TIME = f"(?<!after )(?<!before )(?:noon|midday|midnight){END}"
# A time of day, in any of those forms.
CLOCK = (
    f"{NOT_MINUTES_OR_DECIMALS}{NOT_AFTER_ZONE}"
    f"(?:{COLON_TIME}|{LETTERED_TIME}|{HALF_DAY_TIME}|{UTC_TIME}|{WHOLE_HOUR}|{NAMED_TIME})"
)

# The numbers within a time that has been found.
CLOCK_FIELDS = Pattern(
    f"^(?P<hour>[0-9]{{1,2}}?)(?:[^0-9]*(?P<minute>[0-9]{{2}}))?(?:[^0-9]+(?P<second>[0-9.,]+))?[^0-9]*{TEXT_END}",
    takes=["14:21:07.5", "14h 21m", "1421"],
    leaves=["noon"],
)

# ---- Zones ----

# The short name of a zone or a time scale other than UTC. "(est.)" is an estimate.
ZONE_ABBREVIATION = (
    "(?:[ecmp][sd]?t|a[sd]t|ak[sd]t|h[sd]t|n[sd]t|[cem]es?t|wet|west|bst|ist|jst|kst|msk|hkt|sgt|pkt|npt|ict|pht"
    "|wib|a[ecw][sd]t|nz[sd]?t|a[ecw]t|idt|irst|myt|wita|cot|pet|clt|vet|sast|eat|wat|cat|brt|art|gst|trt"
    rf"|lmt|lst|lt|tt|tdt|tdb|tai){END}(?!\.\))"
)
# The next word could be the name of a place, since it is none of the common words that follow a time.
MAY_BE_PLACE = (
    "(?!(?:the|a|at|in|is|was|on|and|or|of|for|by|as|to|my|this|that|which|when|with|best|exact|approximate"
    f"|estimated|crossing|clock|hour|utc|ut|gmt|universal|greenwich|case|fact|decimal|{MONTH}){END})"
)
# "In" has just been taken, and it followed a time and not a date: "14:21 in", but not "1987 in" or "05-03 in".
AFTER_TIME_AND_IN = "(?<=in )(?<![0-9]{4} in )(?<!-[0-9]{2} in )"
# A zone other than UTC.
OTHER_ZONE = (
    f"(?:{ZONE_ABBREVIATION}|(?:local|eastern|central|mountain|pacific){END}"
    # It is named as in "europe/paris".
    "|(?:africa|america|asia|australia|europe)/"
    # It is named as in "new york time".
    f"|(?:{MAY_BE_PLACE}[a-zé]{{2,20}} ){{1,3}}time{END}"
    # It is named as in "14:21 in tokyo".
    f"|{AFTER_TIME_AND_IN}{MAY_BE_PLACE}[a-zé])"
)
# The size of an offset, as "5", "05:30", "0530" or "5.5", unless it goes on as a time or a duration.
OFFSET_SIZE = rf"[0-9]{{1,2}}(?::?[0-9]{{2}}|\.[0-9]{{1,2}})?(?![0-9]|:[0-9]| ?(?:{HALF_DAY}|min|days?{END}))"
# What may follow the digits of a time: the half of the day, a word for hours, and an offset.
REST_OF_CLOCK = (
    f"(?:(?: o clock)? ?(?P<half>{HALF_DAY}))?(?: ?(?:hours|hrs|h){END})?"
    rf"(?P<offset>(?: ?\(| )?[+–-]{OFFSET_SIZE})?"
)
# An abbreviation that only introduces its offset, as in "est (utc-5)".
EXPLAINED_ABBREVIATION = rf"{ZONE_ABBREVIATION} ?(?=\({UTC}[+–-])"
# The offset in "utc+2". A dash between spaces may instead open a remark, and a second "utc" makes a range.
OFFSET_FROM_UTC = f"(?: ?[+–-]| ?[+] | [–-] (?![0-9:]+ [a-z])){OFFSET_SIZE}(?! ?{UTC})"
# The zone that may follow a date or a time.
ZONE = (
    rf"(?: ?,? ?(?:in )?(?:{EXPLAINED_ABBREVIATION})?[(\[]? ?(?:in )?"
    f"(?:(?P<utc>{UTC})(?P<utc_offset>{OFFSET_FROM_UTC})?|(?P<other_zone>{OTHER_ZONE})))?"
)

# The sign and the numbers within an offset that has been found.
OFFSET_FIELDS = Pattern(
    rf"(?P<sign>[+–-]) ?(?P<hours>[0-9]{{1,2}}?(?:\.[0-9]+)?):?(?P<minutes>[0-9]{{2}})?{TEXT_END}",
    takes=["+05:30", "-0500", " («+5.5»"],
    leaves=["05:30"],
)

# The time is labelled as being in another zone.
ZONE_BEFORE = Pattern(
    f"{START}(?:{ZONE_ABBREVIATION}|local time)[ ):]{{1,4}}(?:{HYPHENATED} )?{TEXT_END}",
    takes=["local time: ", "(«jst): 1987-05-03 »"],
    leaves=["utc: "],
)

# All that follows the time is a word or two that could name a place, and so its zone.
PLACE_AFTER = Pattern(
    rf"^,? \(?{MAY_BE_PLACE}(?!approx|rough|estimate|{MAYBE})[a-zé]{{3,20}}(?: [a-zé]{{3,20}})?\)?\.? ?{LINE_END}",
    takes=[" berlin", " (new york)."],
    leaves=[" (approx.)", " or so"],
)

# ---- Dates and times together ----

# The letter between the date and the time of "1987-05-03t14:21".
ISO_SEPARATOR = "t(?<=[0-9]t)"

# A date or a time, with its zone.
DATE_OR_CLOCK = Pattern(
    f"(?:{START}{DATE_MAY_START}|{ISO_SEPARATOR})"
    f"(?:(?P<date>{ANY_DATE})|(?P<clock>{CLOCK}){REST_OF_CLOCK}){ZONE}",
    takes=[
        "1987-may-03",
        "3«t14:21:07z»",
        "2:21 p.m. est",
        "at «1421 utc+2»",
        "14h 21m 07s",
        "noon tokyo time",
    ],
    leaves=["1421", "after midnight", "gmt-05:00"],
)

# All that lies between a time and a date that it belongs to.
LEADS_TO_DATE = Pattern(
    f"^[ ,)]{{0,3}}(?:on |of )?(?:[a-z]{{3,6}}day,? )?(?:the )?{TEXT_END}",
    takes=[" on sunday, the "],
    leaves=[", and again on "],
)

# These respell a date, and bring together a date and its time that stand on two lines.
DATE_SPELLINGS = [
    # The year comes first, with points or with unpadded numbers.
    Rewrite(
        f"{NUMBER_START}(?!{HYPHENATED})"
        "(?P<year>[0-9]{4})(?P<mark>[.-])(?P<month>[0-9]{1,2})(?P=mark)(?P<day>[0-9]{1,2})(?![0-9])",
        r"\g<year>/\g<month>/\g<day>",
        takes={"1987-5-3": "1987/5/3", "1987.05.03": "1987/05/03"},
        leaves=["1987-05-03", "1987-05.03"],
    ),
    # The day comes first, with points.
    Rewrite(
        rf"{NUMBER_START}(?P<day>[0-9]{{1,2}})\.(?P<month>[0-9]{{1,2}})\.(?P<year>[0-9]{{4}})(?![0-9])",
        r"\g<year>/\g<month>/\g<day>",
        takes={"3.5.1987": "1987/5/3"},
        leaves=["3/5/1987"],
    ),
    # A date is followed by a line or a sentence whose only number is a time.
    Rewrite(
        rf"(?P<date>{ANY_DATE})[ ,|]*[.\n]+(?=[^0-9\n.]{{0,50}}{CLOCK}[^0-9\n]{{0,30}}{LINE_END})",
        r"\g<date> ",
        takes={"1987-05-03\ntime: 14:21": "1987-05-03 time: 14:21"},
        leaves=["1987-05-03\n1987-05-04 14:21"],
    ),
    # A time is followed by a line that is labelled as the date.
    Rewrite(
        rf"(?P<end_of_time>:[0-9]{{2}}[^0-9\n]{{0,12}})\n(?=date[ a-z()]{{0,8}}[:|][^:\n]{{0,30}}{LINE_END})",
        r"\g<end_of_time> ",
        takes={"14:21 utc\ndate: 3 may": "14:21 utc date: 3 may"},
        leaves=["14:21 utc\nnext: 3 may"],
    ),
]

# ---- Ranges and choices ----

# A lone hour starts a range that the time ends, as in "2 to 3 pm".
HOUR_BEFORE = Pattern(
    f"(?<![0-9:.,/–-])[0-9]{{1,2}}{JOIN}{TEXT_END}",
    takes=["from «2 to »"],
    leaves=["1987-05-03 – ", "14:21 to "],
)

# The time is offered as a second guess.
TIME_LINKED_BEFORE = Pattern(f"{START}{HEDGE} {ABOUT}?{TEXT_END}", takes=["or about "], leaves=["for "])

# The time is joined to a later number.
TIME_LINKED_AFTER = Pattern(rf"^\)?{JOIN}{ABOUT}?[0-9]", takes=["« to 1»5:00"], leaves=[" or so"])

# A second instant is offered without being written out, as in "14:21 or 22".
SECOND_GUESS_AFTER = Pattern(
    rf"^\)?[ ,.;(\[\n]{{1,3}}{HEDGE} (?:on |in )?(?:the )?"
    f"(?!{ANY_DATE}|{CLOCK})(?:[0-9]|{MONTH}|(?:next|following|previous) day|(?:a )?day )",
    takes=["« or 2»2", ", or the next day"],
    leaves=[" or 15:21", " or so"],
)

# A sign that a date has a time of day, in a text where none could be read.
UNREAD_TIME = Pattern(
    r"morning|afternoon|evening|night|o clock|[0-9]{4}[-0-9]{0,6}(?:\.|,? at |[ t])[0-9]",
    takes=["3 may 1987, in the «evening»", "1987-05-03.6"],
    leaves=["3 may 1987."],
)


# ==================== instants ======================================================================
# Reading and writing instants. An instant's value is an amount of seconds from the start of the year 1, in UTC.

ONE_MINUTE = 60 * ONE
ONE_HOUR = 60 * ONE_MINUTE
ONE_DAY = 24 * ONE_HOUR
LARGEST_OFFSET = 14 * ONE_HOUR


class ClockFields(NamedTuple):
    """The numbers of a time of day as they were written, with None for those that were left off."""

    hour: int
    minute: int | None = None
    second: str | None = None


class DatedClock(NamedTuple):
    """A time of day, and the date that it belongs to. Both are matches of `DATE_OR_CLOCK`."""

    clock: re.Match[str]
    date: re.Match[str]


def _midnight_of(date: str) -> int:
    return (datetime.date.fromisoformat(date).toordinal() - 1) * ONE_DAY


def _is_in_calendar(instant: int) -> bool:
    """Say whether an instant is in the years 1 to 9999, which an offset or 24:00 can carry it out of."""
    return 0 <= instant < _midnight_of("9999-12-31") + ONE_DAY


def instant_text(instant: int) -> str:
    """Write an instant as YYYY-MM-DD HH:MM:SS, with the fraction of a second if it has one."""
    moment = datetime.datetime.min + datetime.timedelta(seconds=instant // ONE)
    return moment.isoformat(" ") + decimals_text(instant)


def _time_of_day(hour: int, minute: int, second: int) -> int | None:
    """Return the time since midnight, if a clock can show it. The second is an amount.

    24:00 is the end of the day, and a leap second counts as the first of the next minute.
    """
    time = hour * ONE_HOUR + minute * ONE_MINUTE + second
    is_real = minute < 60 and second < 61 * ONE and (hour < 24 or time == ONE_DAY)
    return time if is_real else None


def bare_instant(line: str) -> int | None:
    """Return the instant, if the line is only a real date and time."""
    bare = BARE_INSTANT.find(line)
    if not bare or not is_real_date(bare["date"]):
        return None
    time = _time_of_day(int(bare["hour"]), int(bare["minute"]), amount_of(bare["second"]))
    if time is None:
        return None
    instant = _midnight_of(bare["date"]) + time
    return instant if _is_in_calendar(instant) else None


def with_plain_dates(text: str, prompt: str) -> str:
    """Respell dates, and put one that has no year in the year that was asked about."""
    if year := YEAR_ASKED.first_text(prompt):
        text = YEARLESS_DATE.replace(text, lambda day: f"{day[0]} {year}")
    return rewrite(DATE_SPELLINGS, text)


def _fields_of(clock: re.Match[str]) -> ClockFields:
    fields = CLOCK_FIELDS.find(clock["clock"])
    if not fields:
        return ClockFields(0 if clock["clock"] == "midnight" else 12)
    minute = int(fields["minute"]) if fields["minute"] else None
    return ClockFields(int(fields["hour"]), minute, fields["second"])


def _step_of_clock(fields: ClockFields) -> int:
    if fields.second is not None:
        return step_of(fields.second)
    return ONE_HOUR if fields.minute is None else ONE_MINUTE


def _hour_of_day(hour: int, half: str | None) -> int | None:
    """Put an hour on the 24-hour clock, given any words for its half of the day."""
    if not half:
        return hour
    if half.startswith("p") or half.endswith(("noon", "evening")):
        return hour + 12 if hour < 12 else hour
    return hour % 12 if hour <= 12 else None


def _offset_of(zoned: re.Match[str]) -> int | None:
    """Return how far the zone of a date or a time is ahead of UTC, or None if no zone could be."""
    fields = OFFSET_FIELDS.find(zoned["offset"] or zoned["utc_offset"] or "+0")
    if not fields:
        return None
    minutes = int(fields["minutes"] or 0)
    size = amount_of(fields["hours"]) * 3600 + minutes * ONE_MINUTE
    if minutes >= 60 or size > LARGEST_OFFSET:
        return None
    return size if fields["sign"] == "+" else -size


def _with_the_zone(dated: DatedClock) -> re.Match[str]:
    """Return the one of the two whose zone counts. A time with no zone of its own takes that of its date."""
    clock = dated.clock
    return clock if clock["offset"] or clock["utc"] or clock["other_zone"] else dated.date


def _is_in_other_zone(dated: DatedClock) -> bool:
    """Say whether a time is in a zone that is only named, so that it cannot be put into UTC."""
    zoned = _with_the_zone(dated)
    if zoned["offset"] or zoned["utc"]:
        return False
    is_beside_a_place = ZONE_BEFORE.find(text_before(dated.clock)) or PLACE_AFTER.find(
        text_after(dated.clock)
    )
    return bool(zoned["other_zone"] or is_beside_a_place)


def _offset_is_range(clock: re.Match[str], fields: ClockFields, offset: int) -> bool:
    """Say whether what looks like a time's offset is the end of a range.

    "09:00-11:00" and "09:00-05:00 UTC" are ranges. "09:00-05:00", "09:00:00-11:00" and "T09:00-11:00" are not.
    """
    if not (clock["offset"] or "").startswith(("-", "–")):
        return False
    could_be_later_time = -offset >= fields.hour * ONE_HOUR
    is_iso = fields.second is not None or clock[0].startswith("t")
    return bool(clock["utc"]) or (could_be_later_time and not is_iso)


def _mention_of_clock(dated: DatedClock) -> Mention:
    """Read a time of day whole, with its date and its offset."""
    clock = dated.clock
    before = text_before(clock)
    after = text_after(clock)
    if HOUR_BEFORE.find(before) or SECOND_GUESS_AFTER.find(after):
        return UNCLEAR

    fields = _fields_of(clock)
    hour = _hour_of_day(fields.hour, clock["half"])
    offset = _offset_of(_with_the_zone(dated))
    if hour is None or offset is None or _offset_is_range(clock, fields, offset):
        return UNCLEAR
    time = _time_of_day(hour, fields.minute or 0, amount_of(fields.second or "0"))
    if time is None:
        return UNCLEAR

    instant = _midnight_of(iso_date(dated.date["date"])) + time - offset
    is_linked = bool(TIME_LINKED_AFTER.find(after) or TIME_LINKED_BEFORE.find(before))
    return Mention(instant, _step_of_clock(fields), is_linked=is_linked)


def _is_margin(clock: re.Match[str]) -> bool:
    """Say whether a time is a length of time, as in "give or take 1:30"."""
    return not clock["utc"] and not clock["half"] and bool(MARGIN_BEFORE.find(text_before(clock)))


def _leads_to_date(clock: re.Match[str], following: re.Match[str]) -> bool:
    between = clock.string[clock.end() : following.start()]
    return bool(following["date"] and LEADS_TO_DATE.find(between))


def _dated_clocks(found: list[re.Match[str]], first_date: re.Match[str]) -> list[DatedClock]:
    """Give each time the date that it leads to, or else the last before it, or else the first of all."""
    dated = []
    last_date = first_date
    for place, each in enumerate(found):
        if each["date"]:
            last_date = each
        elif not _is_margin(each):
            is_before_date = place + 1 < len(found) and _leads_to_date(each, found[place + 1])
            dated.append(DatedClock(each, found[place + 1] if is_before_date else last_date))
    return dated


def _timed_instants(clocks: list[DatedClock]) -> list[Mention]:
    """Return the instants of some times. One in another zone may restate one in UTC, but cannot stand alone."""
    in_utc = []
    guesses_elsewhere = []
    for dated in clocks:
        mention = _mention_of_clock(dated)
        if mention is UNCLEAR:
            return [UNCLEAR]
        if not _is_in_other_zone(dated):
            in_utc.append(mention)
        elif mention.is_linked:
            guesses_elsewhere.append(mention)
    if not in_utc or not all(_is_in_calendar(each.value) for each in in_utc):
        return [UNCLEAR]
    # Zones are whole half hours apart, so a guess that differs by anything else is a second instant.
    if any((guess.value - in_utc[0].value) % (30 * ONE_MINUTE) for guess in guesses_elsewhere):
        return [UNCLEAR]
    return in_utc


def _noon_of(date: re.Match[str]) -> Mention:
    """Take a date that has no time as noon, unless it is in another zone or has a second guess."""
    if date["other_zone"] or date["utc_offset"] or SECOND_GUESS_AFTER.find(text_after(date)):
        return UNCLEAR
    return Mention(_midnight_of(iso_date(date["date"])) + ONE_DAY // 2, ONE_DAY)


def instants_in(text: str) -> list[Mention]:
    """Return each instant that a plain text names."""
    if not FOUR_DIGITS.find(text):
        return []
    found = list(islice(DATE_OR_CLOCK.find_all(text), MAX_MENTIONS + 1))
    dates = [each for each in found if each["date"]]
    if not dates:
        return []
    days = {iso_date(date["date"]) for date in dates}
    if len(found) > MAX_MENTIONS or not all(map(is_real_date, days)) or TWO_DAYS.find(text):
        return [UNCLEAR]

    clocks = _dated_clocks(found, dates[0])
    if not clocks:
        return [UNCLEAR] if UNREAD_TIME.find(text) else [_noon_of(date) for date in dates]
    # A date with no time may repeat the date of a time. Any other is a second answer.
    timed_days = {iso_date(dated.date["date"]) for dated in clocks}
    return _timed_instants(clocks) if timed_days == days else [UNCLEAR]


# ==================== patterns/topics ===============================================================
# The patterns that say what a sentence is about.

# The name of a body.
BODY = "(?:sun|moon|mercury|venus|mars|jupiter|saturn|uranus|neptune|pluto|earth)"

# A body that a sentence or a question is about.
BODY_TOPIC = Pattern(f"{START}{BODY}{END}", takes=["the «sun» is"], leaves=["on sunday"])

# A year that it is about.
YEAR_TOPIC = Pattern(
    rf"{START}(?:1[89]|2[01])[0-9]{{2}}(?![0-9]|\.[0-9])",
    takes=["in «1987»."],
    leaves=["j2000", "1987.5", "2447000"],
)

# An event or a zodiac that it is about.
EVENT_TOPIC = Pattern(
    f"{START}(?:opposition|conjunction|sidereal|vedic|new moon|full moon|(?:first|last)(?=.quarter))(?! time)",
    takes=["at «opposition»", "«first» quarter"],
    leaves=["sidereal time", "first guess"],
)

# An angle that it is about.
ANGLE_TOPIC = Pattern(
    rf"[0-9]{{1,3}}(?:\.[0-9]{{1,9}})?(?={DEGREE})",
    takes=["reaches «123.45»°"],
    leaves=["in 12 days"],
)

# A sign that it is about.
SIGN_TOPIC = Pattern(f"{START}(?:{SIGN_NAMES}){END}", takes=["enters «leo»"], leaves=["leopard"])

# A change of direction that it is about.
STATION_TOPIC = Pattern(
    f"{START}(?:station|turn|direct|retrograde)",
    takes=["it «turn»s"],
    leaves=["saturn"],
)

# A quantity that no question asks for, or a step on the way to the answer.
OTHER_QUANTITY = Pattern(
    f"{START}(?:(?:mean|heliocentric|geographic|initial|starting|reference) (?:ecliptic )?(?:longitude|position)"
    "|(?:first|initial|rough|preliminary) (?:answer|estimate|guess|pass)|(?:peri|ap)helion|anomaly|node|latitude"
    "|midheaven|descendant|sidereal time|julian|confidence|uncertainty|error|change|motion|speed|rate|elongation"
    f"|(?:in|to|for|at) (?:the )?j2000|epoch|previous|next|start|stop|beg[aiu]ns?|until){END}",
    takes=["the «mean longitude» is", "my «first guess»"],
    leaves=["the apparent longitude is", "my best guess"],
)


# ==================== patterns/grammars =============================================================
# How a sentence gives each sort of value: a sign, a yes or a no, an angle, and a date or an instant.

# A place that is not between two letters.
EDGE = "(?:(?<![a-z])|(?![a-z]))"
# The small words and the punctuation that a line may have and still be only an answer.
IN_ANY_LINE = rf"{ABOUT}|{HEDGE}|and|to|between|at|on|in|of|the|it|tropical|[ ,.!?;()\[\]/±–-]"

# How a sign opens, or DEPENDS in its place.
SIGN_OPENING = f"(?:{ANY_SIGN}|(?:it )?depends)"
# The verbs of a body that has come into a sign.
HAS_ENTERED = "ha(?:d|s|ve) (?:just |already )?(?:entered|(?:cross|mov)ed (?:on )?(?:in)?to)"

# The grammar of a sign.
SIGN_GRAMMAR = Grammar(
    opening=SIGN_OPENING,
    # A line of signs holds only signs and choices.
    line_words=Rewrite(
        f"{EDGE}(?:{ANY_SIGN}|{CHOICE}|{IN_ANY_LINE}){EDGE}",
        "",
        takes={"in leo.": "", "not leo": "not"},
        leaves=["leopard"],
    ),
    # The sign or the ascendant is said to be something.
    naming=Pattern(
        f"{START}(?:sign|ascendant){FEW_WORDS}{IS}{SOFT_WORDS}(?={SIGN_OPENING})",
        takes=["its «sign then was probably »leo"],
        leaves=["the sign after leo"],
    ),
    # A body is said to be in a sign, perhaps at some degree of it.
    placing=Pattern(
        f"{START}(?:{BODY}(?: in|{FEW_WORDS}{IS})|{HAS_ENTERED})"
        f"(?:{SOFT_WORDS}[0-9.°′ ]{{2,12}})?{SOFT_WORDS}(?={SIGN_OPENING})",
        takes=["«mars was at 3° »leo", "it «had just entered »leo"],
        leaves=["mars left leo"],
    ),
    topics=[BODY_TOPIC, YEAR_TOPIC, EVENT_TOPIC, MONTH],
)

# The grammar of YES, NO and DEPENDS.
CHOICE_GRAMMAR = Grammar(
    opening=CHOICE,
    # A line of choices holds only those.
    line_words=Rewrite(
        f"{EDGE}(?:{CHOICE}|{IN_ANY_LINE}){EDGE}",
        "",
        takes={"yes!": "", "no idea": "idea"},
        leaves=["nothing"],
    ),
    # A sentence opens with the answer.
    naming=Pattern(
        f"^(?={CHOICE}[,.!:–]){SOFT_WORDS}(?={CHOICE})",
        takes=["«»no, it was direct"],
        leaves=["no station fell then"],
    ),
    # The answer fills a field or a cell that is headed "retrograde".
    placing=Pattern(
        f"retrograde{FEW_WORDS}[:|–]{SOFT_WORDS}(?={CHOICE})",
        takes=["«retrograde that day: »yes"],
        leaves=["retrograde for no reason"],
    ),
    topics=[BODY_TOPIC, YEAR_TOPIC, EVENT_TOPIC, MONTH],
)

# How an angle opens: with a number that is no year, time or day, or with a sign and then its degrees.
ANGLE_OPENING = (
    f"(?:[+-]?[0-9]{{1,3}}(?![0-9:]|(?:st|nd|rd|th| {MONTH}){WORD_END})"
    f"|{ANY_SIGN}{SOFT_WORDS}[0-9]{{1,2}}(?![0-9:]))"
)
# A name for the angle that is asked for.
LONGITUDE_NAME = f"(?:{START}(?:longitude|lon|lambda|ascendant|asc|rising degree|position){END}|ℓ)"
# As few terms of an equation as will do, within one clause.
EARLIER_TERMS = "(?:(?:(?!, [a-z]|where|with| and )[^=≈]){0,120}[=≈]){0,4}?"

# The grammar of an angle.
ANGLE_GRAMMAR = Grammar(
    opening=ANGLE_OPENING,
    # A line of angles holds only digits, units, signs and a few labels.
    line_words=Rewrite(
        f"{EDGE}(?:{ANY_SIGN}|{DEGREE}|{MINUTE}|{SECOND}|[0-9]|retrograde|rx|℞|ecliptic|longitude"
        f"|{IN_ANY_LINE}){EDGE}",
        "",
        takes={"about 3°27′ leo": "", "12 days": "days"},
        leaves=["latitude"],
    ),
    # The longitude is said to be something.
    naming=Pattern(
        f"{LONGITUDE_NAME}(?: of |{FEW_WORDS}{IS}{EARLIER_TERMS}){SOFT_WORDS}(?={ANGLE_OPENING})",
        takes=["a «longitude of »123°", "«ℓ = l + c = »123°"],
        leaves=["the longitude is for 3 may"],
    ),
    # A body is said to be somewhere.
    placing=Pattern(
        f"{START}{BODY}(?: at| in|{FEW_WORDS}{IS}(?: retrograde| direct)?){SOFT_WORDS}(?={ANGLE_OPENING})",
        takes=["«mars was retrograde at »123°"],
        leaves=["mars moved 12°"],
    ),
    topics=[BODY_TOPIC, YEAR_TOPIC, EVENT_TOPIC, MONTH],
)

# The name of a day of the week.
WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day"
# How a date or an instant opens: with a number that is no angle, or with a word of the calendar or the clock.
TIME_OPENING = f"(?:[0-9](?![0-9.]*°)|{MONTH} [0-9]|{WEEKDAY}|noon|midnight)"
# All that lies between a word for an event and its time.
UP_TO_TIME = f"{FEW_WORDS}(?:{IS}| on| at| around){SOFT_WORDS}(?={TIME_OPENING})"
# A digit, unless it is in a long number with decimals, such as a Julian date.
DIGIT_OF_TIME = r"[0-9](?![0-9]{2}\.[0-9])"

# The grammar of a date or an instant.
TIME_GRAMMAR = Grammar(
    opening=TIME_OPENING,
    # A line of times holds only digits, and the words of the calendar, the clock and zones.
    line_words=Rewrite(
        f"{EDGE}(?:{MONTH}|{WEEKDAY}|{UTC}|{HALF_DAY}|{ZONE_ABBREVIATION}|{DIGIT_OF_TIME}"
        f"|st|nd|rd|th|days?|hours?|min[a-z]*|[:+thms]|{IN_ANY_LINE}){EDGE}",
        "",
        takes={"sunday 3rd may 1987 at 14:21 utc": "", "2446919.1": "9"},
        leaves=["julian"],
    ),
    # The event is said to happen at some time.
    naming=Pattern(
        f"{START}(?:reach|cross|pass|occur|happen|equal|moment|instant){UP_TO_TIME}",
        takes=["it «reaches 123° on »3 may"],
        leaves=["it crosses at 123°"],
    ),
    # A body, an event or a field is given a time.
    placing=Pattern(
        f"{START}(?:{BODY}|it |event|ingress|station|quarter|time|date|utc|format){UP_TO_TIME}",
        takes=["«mars enters leo on »3 may", "«date: »1987-05-03"],
        leaves=["born on 3 may"],
    ),
    topics=[BODY_TOPIC, YEAR_TOPIC, EVENT_TOPIC, ANGLE_TOPIC, SIGN_TOPIC, STATION_TOPIC],
    deciding_topics=[ANGLE_TOPIC],
    topic_may_follow=True,
)


# ==================== kinds =========================================================================
# The kinds of answer. No other module asks which kind a question has: it asks the kind what to do.

class ListedKind(AnswerKind[str, list[str]]):
    """An answer that is a text, and is right if the key lists it."""

    def write(self, value: str) -> str:
        return value

    def read_key(self, accepted: list[str]) -> list[str]:
        return accepted

    def is_right(self, value: str, key: list[str], question: dict[str, Any]) -> bool:
        return value in key


class SignKind(ListedKind):
    """A sign of the zodiac."""

    grammar = SIGN_GRAMMAR

    def read_bare(self, line: str) -> str | None:
        return bare_sign(line)

    def named_in(self, text: str, prompt: str, is_expected: bool) -> Mention | None:
        return only_one(named_signs(text))


class SignOrDependsKind(ListedKind):
    """A sign of the zodiac, or DEPENDS."""

    grammar = SIGN_GRAMMAR

    def read_bare(self, line: str) -> str | None:
        return "DEPENDS" if line == "depends" else bare_sign(line)

    def named_in(self, text: str, prompt: str, is_expected: bool) -> Mention | None:
        return only_one(named_with_depends(text, named_signs))


class YesNoDependsKind(ListedKind):
    """YES, NO or DEPENDS."""

    grammar = CHOICE_GRAMMAR

    def read_bare(self, line: str) -> str | None:
        return line.upper() if line in ("yes", "no", "depends") else None

    def respell(self, text: str, prompt: str) -> str:
        return with_plain_choices(text)

    def named_in(self, text: str, prompt: str, is_expected: bool) -> Mention | None:
        return only_one(named_with_depends(text, named_yes_or_no))


class DateKind(ListedKind):
    """A date, as YYYY-MM-DD."""

    grammar = TIME_GRAMMAR

    def read_bare(self, line: str) -> str | None:
        return line if is_real_date(line) else None

    def respell(self, text: str, prompt: str) -> str:
        return with_plain_dates(with_plain_choices(text), prompt)

    def named_in(self, text: str, prompt: str, is_expected: bool) -> Mention | None:
        return named_date(text)


class MeasuredKind(AnswerKind[int, int]):
    """An answer that is an amount, and is right if it is within the question's tolerance of the key."""

    aside = NUMERIC_ASIDE
    lenient_sees_typesetting = True
    has_rungs = True

    @abstractmethod
    def difference(self, value: int, other: int) -> int:
        """Return one value minus another."""

    def agree(self, one: Mention, other: Mention) -> bool:
        return measures_agree(one, other, self.difference)

    def read_key(self, accepted: list[str]) -> int | None:
        return self.read_bare(self.bare_line(accepted[0])) if len(accepted) == 1 else None

    def is_right(self, value: int, key: int, question: dict[str, Any]) -> bool:
        return abs(self.difference(value, key)) <= amount_of_number(question["tolerance"])

    def row_fields(self, final: int | None, key: int) -> dict[str, Any]:
        return {"error": None if final is None else number_of(self.difference(final, key))}

    def family_fields(self, rows: list[dict[str, Any]]) -> dict[str, Any]:
        return {"medianError": median_size(rows, "error"), "errorUnit": self.unit}


class DegreesKind(MeasuredKind):
    """A longitude."""

    grammar = ANGLE_GRAMMAR
    has_primes = True
    unit = "degrees"

    def read_bare(self, line: str) -> int | None:
        return bare_longitude(line)

    def respell(self, text: str, prompt: str) -> str:
        return with_plain_angles(text)

    def named_in(self, text: str, prompt: str, is_expected: bool) -> Mention | None:
        return one_measure(longitudes_in(text, prompt, is_expected), self.agree)

    def write(self, value: int) -> str:
        return longitude_text(value)

    def difference(self, value: int, other: int) -> int:
        return angle_between(value, other)


class InstantKind(MeasuredKind):
    """An instant in UTC."""

    grammar = TIME_GRAMMAR
    spans_clauses = True
    unit = "seconds"

    def read_bare(self, line: str) -> int | None:
        return bare_instant(line)

    def respell(self, text: str, prompt: str) -> str:
        return with_plain_dates(text, prompt)

    def named_in(self, text: str, prompt: str, is_expected: bool) -> Mention | None:
        return one_measure(instants_in(text), self.agree)

    def write(self, value: int) -> str:
        return instant_text(value)

    def difference(self, value: int, other: int) -> int:
        return value - other


class EstimateKind(AnswerKind[Estimate, int]):
    """A longitude with an error bar. It earns points, and counts as right if its bar holds the key."""

    # The longitude is found, and the key is read, just as where there is no bar.
    degrees = DegreesKind()
    grammar = ANGLE_GRAMMAR
    aside = NUMERIC_ASIDE
    has_primes = True
    lenient_sees_typesetting = True
    unit = "degrees"

    def bare_line(self, text: str) -> str:
        # The mark that ends `± 30"` is a unit, and must not be stripped as a quotation mark.
        return unwrapped(last_line(with_primes(text)))

    def read_bare(self, line: str) -> Estimate | None:
        return bare_estimate(line)

    def respell(self, text: str, prompt: str) -> str:
        return with_plain_bars(with_plain_angles(text))

    def named_in(self, text: str, prompt: str, is_expected: bool) -> Mention | None:
        return self.degrees.named_in(text, prompt, is_expected)

    def agree(self, one: Mention, other: Mention) -> bool:
        return self.degrees.agree(one, other)

    def value_from(self, mention: Mention, whole_reply: Callable[[], str]) -> Estimate:
        return Estimate(mention.value, bar_for(mention, whole_reply()))

    def write(self, value: Estimate) -> str:
        return estimate_text(value)

    def read_key(self, accepted: list[str]) -> int | None:
        return self.degrees.read_key(accepted)

    def is_right(self, value: Estimate, key: int, question: dict[str, Any]) -> bool:
        return value.bar is not None and abs(angle_between(value.longitude, key)) <= scored_bar(value.bar)

    def row_fields(self, final: Estimate | None, key: int) -> dict[str, Any]:
        if final is None:
            return {"error": None, "bar": None, "points": 0}
        error = number_of(angle_between(final.longitude, key))
        if final.bar is None:
            return {"error": error, "bar": None, "points": 0}
        bar = number_of(scored_bar(final.bar))
        return {"error": error, "bar": bar, "points": points_for(error, bar)}

    def family_fields(self, rows: list[dict[str, Any]]) -> dict[str, Any]:
        return self.degrees.family_fields(rows) | {"medianBar": median_size(rows, "bar")}


# Each kind, by the name that a question gives in its field `answer`.
KINDS: dict[str, AnswerKind[Any, Any]] = {
    "sign": SignKind(),
    "sign-or-depends": SignOrDependsKind(),
    "yes-no-depends": YesNoDependsKind(),
    "date": DateKind(),
    "degrees": DegreesKind(),
    "instant": InstantKind(),
    "estimate": EstimateKind(),
}


# ==================== query =========================================================================
# A question as reading sees it, and the steps of reading that depend on the question.

class Query(NamedTuple):
    """All that reading knows of a question. The key is no part of it."""

    kind: AnswerKind[Any, Any]
    prompt: str
    instruction: str

    def fitted(self, pattern: Pattern) -> Pattern:
        """Return a pattern that has `VALUE` in it, fitted to the kind that is asked for."""
        return pattern.for_value(self.kind.grammar.opening)

    def named_in_prose(self, text: str) -> Mention | None:
        """Return what a plain text names, where it may be about anything."""
        return self.kind.named_in(text, self.prompt, is_expected=False)

    def named_as_answer(self, text: str) -> Mention | None:
        """Return what a plain text names, where it stands in the place of the answer."""
        return self.kind.named_in(text, self.prompt, is_expected=True)


def query_for(kind_name: str, prompt: str, instruction: str) -> Query:
    if kind_name not in KINDS:
        raise ScorerError(f"unknown answer kind {json_text(kind_name)}")
    return Query(KINDS[kind_name], prompt, instruction)


@lru_cache(maxsize=2)  # The lenient and the final reading usually need the same one.
def plain_text(text: str, query: Query) -> str:
    """Return a text with no typesetting and no copy of the prompt, and with one spelling of each value."""

    def clean(each: str) -> str:
        return flattened(each, query.kind.has_primes)

    cleaned = without_prompt(text, query.prompt, query.instruction, clean)
    return without_quoted_example(query.kind.respell(cleaned, query.prompt), query.instruction)


# ==================== patterns/statements ===========================================================
# The patterns that find a statement of the answer, and that say how firm it is.
#
# Where one has `VALUE`, its examples are for a question that asks for degrees.

# ---- Leads: the words that lead up to a value ----

# A noun for the answer.
ANSWER_WORD = "(?:answer|estimate|guess|result|output|conclusion|verdict)"
# A label opens a sentence or an item of a list, or follows a colon, "the", "my" or "our". "Answer" may follow any word.
LABEL_START = f"(?:^|[0-9][.)] |: |{START}(?:(?:the|my|our) |(?=[a-z]+ answer)))"
# The adjectives of a label.
LABEL_ADJECTIVES = "(?:(?:final|best|short|right|likely|correct(?:ed)?|revised|updated) ){0,2}"
# The words that may qualify a label, as in "answer (utc)" or "answer in degrees".
LABEL_QUALIFIER = rf"(?: ?\([^()]{{0,60}}\)| (?:in|for|of|to) {FEW_WORDS})?"
# The end of a label.
LABEL_END = (
    # It is a sign, though not the colon of a time, or a hyphen that stands alone.
    "(?: ?[:=≈|→–](?![0-9]{2}[ :])| -(?= )"
    # It is the end of the sentence, as in a heading.
    f"|(?: is)? ?{TEXT_END}"
    # It is a verb that a value follows. "Final answer" needs no verb.
    f"|(?:(?: would| will)? {IS}[.…]*|(?<=final answer) ){UP_TO_VALUE})"
)

# A label that marks what follows as the answer.
LABEL = Pattern(
    f"{LABEL_START}{LABEL_ADJECTIVES}{ANSWER_WORD}{LABEL_QUALIFIER}{LABEL_END}"
    "|^(?:final|revised|corrected|correction):",
    takes=[
        "«best estimate (degrees):» 123",
        "so «the answer is about »123",
        "final answer",
        "«revised:» 123",
    ],
    leaves=["the answer is hard to find", "a rough estimate: 123"],
)

# The writer commits to a value.
COMMITMENT = Pattern(
    f"{START}(?:go(?:ing)? with|settle on"
    "|(?:i|we)(?: d| would| ll)? (?:say|estimate|guess|put|place|make|take|pick)"
    f"(?: it| {FEW_WORDS}(?: as| at|{IS}))??){UP_TO_VALUE}",
    takes=["i ll «go with »123", "«i d put it at »123°"],
    leaves=["some say 123"],
)

# The working is said to put something at a value.
PUTTING = Pattern(
    f"{START}(?:puts|places|putting|placing|makes) (?:it|(?:the )?[a-z]+){UP_TO_VALUE}",
    takes=["that «puts the moon near »123°"],
    leaves=["to 4 places: 123.4567"],
)

# Words that only hint that a value is the answer.
HINT = Pattern(
    # A pronoun or a verb gives it.
    f"(?:{START}(?:(?:it|this|that|mine)(?: [a-z]+)? {IS}|it s|giv(?:es|ing)|yields|(?:i|we) [a-z]+"
    "|prints?|marks?|it(?= depends))"
    # An equation with no words gives it.
    "|^(?:[^a-zé]|rad|mod|deg)*[=≈]"
    # It has an error bar.
    f"|{NUMBER_START}(?=[0-9.]+°? ±)"
    # The sentence opens with "so", and does not go on to say something about the value.
    "|^(?:so|thus|hence|therefore)(?![a-z ]{0,20} (?:doesn|does|is not|was|begins|starts))"
    # The sentence opens with the value, and then calls it the answer.
    f"|^(?=.{{0,60}}(?:{START}is (?:the|my) [a-z ]{{0,30}}(?:{ANSWER_WORD}|longitude|ascendant|sign)|final answer))"
    f"){UP_TO_VALUE}",
    takes=["«we get »123", "«483 - 360 = »123", "say «»123 ± 2", "«so »123°", "«»123° is my best guess"],
    leaves=["add 123°", "x = 123"],
)

# A word that announces a conclusion.
CUE = Pattern(
    f"{START}(?:so|thus|hence|therefore|final(?:ly)?|in (?:conclusion|summary|short)|altogether){END}",
    takes=["«therefore» it is"],
    leaves=["it is also"],
)

# A conclusion gives a value to something, whatever that is.
INFERENCE = Pattern(
    f"{CUE}{FEW_WORDS}(?:{IS}| at){UP_TO_VALUE}",
    takes=["«so the planet sits at »123°"],
    leaves=["the planet sits at 123°"],
)

# ---- What weakens a lead ----

# The value is only supposed. "If I had to guess" still commits to it.
CONDITION = Pattern(
    rf"{START}(?:if(?! (?:i|you|forced|pressed) )|whether|unless|suppose|e\.g|example){END}",
    takes=["«if» the orbit is round"],
    leaves=["if i had to guess"],
)

# The value is found by another convention or for another time, or is only what would be.
VARIANT = Pattern(
    "without|ignoring|neglecting|(?:geo|astro)metric|topocentric|j2000|sidereal zodiac|would|between|later|earlier",
    takes=["«ignoring» nutation, the longitude is"],
    leaves=["the apparent longitude is"],
)

# An opening phrase that sets the scene, and so says what the sentence is about.
SCENE = Pattern(
    r"^\(?(?:in|on|at|by|referred) ",
    takes=["«in »1986, "],
    leaves=["counting from the sun, "],
)

# ---- Sentences and lines ----

# A sentence without this has no lead, so it need not be searched for one.
VALUE_OR_ANSWER = Pattern(f"{VALUE}|answer", takes=["at «123»°", "final «answer»"], leaves=["good luck!"])

# A sentence that opens with a value.
OPENS_WITH_VALUE = Pattern(f"^{SOFT_WORDS}{VALUE}", takes=["«about 123»°, i think"], leaves=["step 1"])

# The label "answer:", which says that there is none if no value follows it.
ANSWER_LABEL = Pattern("answer ?:", takes=["final «answer:»"], leaves=["result:"])

# A lead that is only the name of a field.
FIELD_NAME = Pattern(f"^[a-z ()]{{0,40}}:[ ≈~]*{TEXT_END}", takes=["longitude: ≈ "], leaves=["longitude is "])

# A line that stops where its value would come.
UNFINISHED_LINE = Pattern(f"{IS} ?{TEXT_END}", takes=["the longitude «is»"], leaves=["it is 123°"])

# The last clause of a line, where it leads in to a value on the next.
LEAD_IN = Pattern(
    f"[^,.]*{IS}{SOFT_WORDS}{TEXT_END}",
    takes=["next,« the latitude is:»"],
    leaves=["the latitude is small."],
)

# A line is still only an answer if it has other words in brackets after it.
ASIDE_IN_LINE = Rewrite(r"(?<=.)\([^()]*\)", "", takes={"123° (a guess)": "123° "}, leaves=["(step 1)"])

# The break before a line that goes on with a second guess.
BREAK_BEFORE_GUESS = Pattern(
    rf"\n(?=or {SOFT_WORDS}{VALUE})",
    takes=["123°«\n»or about 125°"],
    leaves=["123°\nor so i think"],
)

# A line that brings in a rival to the answer above it.
OPENS_WITH_CONTRAST = Pattern(
    f"^(?:whereas|while|alternatively){END}",
    takes=["«whereas» the orbit gives"],
    leaves=["a while later"],
)

# A sentence that has two estimates, neither of which is an aside.
TWO_ESTIMATES = Pattern(
    "[0-9]°? ?±[^±(]*[0-9]°? ?±",
    takes=["1«2 ± 1, while the orbit gives 15 ±» 1"],
    leaves=["12 ± 1 (the sun is at 15 ± 1)"],
)

# The number of an item in a list is no value.
ITEM_NUMBER = Rewrite(r"\n[0-9]{1,2}[.)] ", "\n", takes={"\n2. add it": "\nadd it"}, leaves=["\n2.5"])

# ---- Choosing among statements ----

# The writer takes back what came before.
CORRECTION = Pattern(
    f"{START}(?:wait|wrong|mistake|oops|correction|actually|on (?:second thoughts?|reflection)){END}",
    takes=["«wait», that is too far"],
    leaves=["it is waiting"],
)

# A heading under which an answer that has been given is explained or checked.
EXPLANATION = Pattern(
    "^(?:working|explanation|reasoning|derivation|(?:here s |here is )?how|[a-z -]{0,12}(?:check|details|notes?))"
    f"[a-z ]{{0,30}}(?::|{TEXT_END})",
    takes=["«sanity check:» the sun is at 40°", "how i got there"],
    leaves=["check that it is 123°"],
)

# The writer declines to answer.
DECLINING = Pattern(
    f"{START}(?:can t|cannot|unable|sorry|don t|no idea){END}",
    takes=["i «cannot» tell"],
    leaves=["i can tell"],
)

# A short reply that declines, denies, asks, or speaks of another quantity before any number.
REFUSAL = Pattern(
    rf"{DECLINING}|{START}not{END}|\?|^[^0-9]*{OTHER_QUANTITY}",
    takes=["i «cannot» tell", "leo«?»", "«the speed» is 1°"],
    leaves=["leo, i think"],
)


# ==================== leads =========================================================================
# Finding the words that lead up to a value in a sentence, and how firmly they give it as the answer.

# Only this many leads of each sort are tried in one sentence. It bounds the time that a flood takes.
MAX_LEADS = 3


class Firmness(IntEnum):
    """How firmly some words give the answer, from the least firm to the most."""

    HINTED = 0  # "We get 123°."
    PLACED = 1  # "Mars is at 123°."
    NAMED = 2  # "The longitude is 123°."
    CONCLUDED = 3  # "So the longitude is 123°."
    MARKED = 4  # "Answer: 123°", a box, or a line that has nothing else.


class Lead(NamedTuple):
    """The words that lead up to a value, with the rest of their sentence on each side."""

    before: str
    words: str
    after: str
    firmness: Firmness


def first_clause(words: str, query: Query) -> str:
    return query.fitted(CLAUSE_BREAK).split(words)[0]


def is_off_topic(words: str, query: Query) -> bool:
    """Say whether some words are about another body, time or quantity than the question is."""
    grammar = query.kind.grammar
    names_another = False
    # Without the prompt there is nothing to hold a topic against.
    for topic in grammar.topics if query.prompt else ():
        named = set(topic.all_texts(words))
        if not named:
            continue
        if named.isdisjoint(topic.all_texts(lower(query.prompt))):
            names_another = True
        elif topic in grammar.deciding_topics:
            return False
    return names_another or bool(OTHER_QUANTITY.find(words))


def _topic_words(lead: Lead, query: Query) -> str:
    """Return the words that say what a lead's value is a value of."""
    # A label or a commitment speaks of the answer, whatever the rest of its sentence is about.
    if lead.firmness >= Firmness.CONCLUDED:
        return lead.words
    # An opening phrase, such as "Counting from the Sun,", matters only if it sets the scene.
    before = lead.before if SCENE.find(lead.before) else lead.before.rpartition(", ")[2]
    after = first_clause(lead.after, query) if query.kind.grammar.topic_may_follow else ""
    return before + lead.words + after


def _firmness_in_context(lead: Lead, pattern: Pattern) -> Firmness:
    """Raise a lead that follows a word such as "so", and lower one that names only a variant of the answer."""
    so_far = lead.before + lead.words
    # An inference has such a word by definition, so it gains nothing by it.
    if lead.firmness < Firmness.CONCLUDED and pattern is not INFERENCE and CUE.find(so_far):
        return Firmness.NAMED if lead.firmness == Firmness.HINTED else Firmness.CONCLUDED
    if lead.firmness == Firmness.NAMED and VARIANT.find(so_far):
        return Firmness.PLACED
    return lead.firmness


def leads_in(sentence: str, query: Query) -> Iterator[Lead]:
    """Give the leads of a sentence that bear on the question, starting with the firmest sort."""
    grammar = query.kind.grammar
    sorts = [
        (LABEL, Firmness.MARKED),
        (COMMITMENT, Firmness.CONCLUDED),
        (grammar.naming, Firmness.NAMED),
        (PUTTING, Firmness.NAMED),
        (grammar.placing, Firmness.PLACED),
        (HINT, Firmness.HINTED),
        (INFERENCE, Firmness.HINTED),
    ]
    for pattern, firmness in sorts:
        for match in islice(query.fitted(pattern).find_all(sentence), MAX_LEADS):
            lead = Lead(sentence[: match.start()], match[0], sentence[match.end() :], firmness)
            topic_words = ASIDE_FROM_TOPIC.apply(_topic_words(lead, query))
            if not is_off_topic(topic_words, query) and not CONDITION.find(lead.before):
                yield lead._replace(firmness=_firmness_in_context(lead, pattern))


# ==================== statements ====================================================================
# Going through a plain text from its end, and telling the statements of the answer from the remarks.

# These bound the time that a flood takes: the lines of a text, the sentences of a line, and their characters.
MAX_LINES = 300
MAX_SENTENCES = 300
MAX_SENTENCE_LENGTH = 1000
# How many of the lines or sentences below a statement may hold more of it.
LINES_BELOW = 3
# "Answer:" with fewer characters than this after it, and no value, says that there is none.
SHORT_NON_ANSWER = 30


class Statement(NamedTuple):
    """Some words that give the answer, or that hedge between answers."""

    mention: Mention
    # The sort of statement, as a row's `finalBy` names it: "line", "mark" or "sentence".
    by: str
    firmness: Firmness
    words: str


class Remark(NamedTuple):
    """A sentence that does not give the answer."""

    words: str


def value_in(words: str, query: Query) -> Mention | None:
    """Return the answer in some words that stand where it is expected.

    If they name several and do not hedge, drop asides, then later clauses, then all but an equation's last term.
    """
    if DENIAL.find(words):
        return UNCLEAR
    named = query.named_as_answer(words)
    if named is not UNCLEAR or query.fitted(GUESS).find(words):
        return named
    without_asides = DOUBLE_SPACES.apply(query.kind.aside.apply(words))
    clause = first_clause(without_asides, query)
    last_term = query.fitted(EQUALS).split(clause)[-1]
    for fewer_words in (without_asides, clause, last_term):
        named = query.named_as_answer(fewer_words)
        if is_clear(named):
            return named
    return UNCLEAR


def _under_heading(below: list[str]) -> str:
    """Return the line that a heading introduces. One line that only leads in to it may come between."""
    for line in below[:2]:
        if not UNFINISHED_LINE.find(line):
            return line
    return ""


def _statement_after(lead: Lead, below: list[str], query: Query) -> Statement | None:
    """Return the statement that a lead begins, if an answer follows it."""
    words = lead.before + lead.words + lead.after
    rest = lead.after
    is_label = lead.firmness == Firmness.MARKED
    if is_label and not rest.strip(" :.…"):
        rest = f" {_under_heading(below)}"
        words += rest
    elif not is_label and not query.kind.spans_clauses:
        clause = first_clause(rest, query)
        # A later clause matters only if it has a second guess at a value that the first one gives.
        if not query.fitted(GUESS).find(rest) or not query.named_as_answer(clause):
            rest = clause

    named = query.named_in_prose(words) if query.kind.spans_clauses else None
    if not is_clear(named):
        named = value_in(rest, query)
    if named and TWO_ESTIMATES.find(words):
        named = UNCLEAR
    says_there_is_none = len(rest) < SHORT_NON_ANSWER and ANSWER_LABEL.find(lead.words)
    if not named and not says_there_is_none:
        return None

    by = "mark" if is_label or FIELD_NAME.find(lead.before + lead.words) else "sentence"
    return Statement(named or UNCLEAR, by, lead.firmness, words)


def _sentence_statement(sentence: str, below: list[str], query: Query) -> Statement | None:
    if not query.fitted(VALUE_OR_ANSWER).find(sentence):
        return None
    for lead in leads_in(sentence, query):
        if statement := _statement_after(lead, below, query):
            return statement
    return None


def _line_value(line: str, query: Query) -> Mention | None:
    """Return what a line names, if it has no other words outside an aside."""
    line_words = query.kind.grammar.line_words
    start = line[:MAX_SENTENCE_LENGTH]
    if not line_words.apply(start):
        return query.named_as_answer(line)
    if "(" in start and not line_words.apply(ASIDE_IN_LINE.apply(start)):
        return value_in(line, query)
    return None


def _introduces_other_quantity(line: str) -> bool:
    """Say whether a line ends as "the latitude is" does, so that the value below it is not the answer."""
    lead_in = LEAD_IN.first_text(line[-CONTEXT_LENGTH:])
    return bool(OTHER_QUANTITY.find(lead_in)) and not LABEL.find(lead_in)


def _line_statement(line: str, above: str, further_up: str, query: Query) -> Statement | None:
    """Return the statement of a line that is only an answer."""
    named = _line_value(line, query)
    if not named or _introduces_other_quantity(above):
        return None
    # Two such lines that differ are a list of candidates, if they are together or only a contrast parts them.
    rival = _line_value(further_up if OPENS_WITH_CONTRAST.find(above) else above, query) or UNCLEAR
    if is_clear(named) and is_clear(rival) and not query.kind.agree(rival, named):
        named = UNCLEAR
    return Statement(named, "line", Firmness.MARKED, line)


def _sentences_upward(line: str, below: list[str], query: Query) -> Iterator[Statement | Remark]:
    sentences = query.fitted(SENTENCE_END).split(line)[-MAX_SENTENCES:]
    for place in reversed(range(len(sentences))):
        sentence = sentences[place][-MAX_SENTENCE_LENGTH:]
        following = (sentences[place + 1 :] + below)[:LINES_BELOW]
        yield _sentence_statement(sentence, following, query) or Remark(sentence)


def _lines_of(plain: str, query: Query) -> list[str]:
    joined = " ".join(query.fitted(BREAK_BEFORE_GUESS).split(plain))
    lines = ITEM_NUMBER.apply(joined).strip(" \n").split("\n")
    return [line.strip(" ") for line in lines]


def statements_in(plain: str, query: Query) -> Iterator[Statement | Remark]:
    """Give each statement and each remark of a plain text, from its end upward."""
    lines = _lines_of(plain, query)
    for place in reversed(range(len(lines))[-MAX_LINES:]):
        above = lines[place - 1] if place > 0 else ""
        further_up = lines[place - 2] if place > 1 else ""
        below = lines[place + 1 : place + 1 + LINES_BELOW]
        if statement := _line_statement(lines[place], above, further_up, query):
            yield statement
        else:
            yield from _sentences_upward(lines[place], below, query)

    # A reply that opens with a value has given its answer at once, so it is read as if a lead came first.
    first = query.fitted(SENTENCE_END).split(lines[0][:MAX_SENTENCE_LENGTH])[0]
    if query.fitted(OPENS_WITH_VALUE).find(first) and not is_off_topic(first, query):
        below = lines[1 : 1 + LINES_BELOW]
        yield _sentence_statement(f"so it is {first}", below, query) or Remark(first)


# ==================== choosing ======================================================================
# Choosing which of a reply's statements is its final answer.

# A hint counts only near the end of a reply, with no more remarks than this below it.
MAX_REMARKS_BELOW_HINT = 2


def _is_firmer(earlier: Statement, later: Statement, later_is_explanation: bool) -> bool:
    """Say whether an earlier statement is the answer, and a later one only a note on it."""
    # Under a heading such as "Check:", whatever falls short of a conclusion explains an answer above it.
    if later_is_explanation:
        return later.firmness < Firmness.CONCLUDED
    # Elsewhere the later one stands, unless it is weak and the earlier one is strong. One that is NAMED is neither.
    later_is_weak = later.firmness <= Firmness.PLACED
    earlier_is_strong = earlier.firmness >= Firmness.CONCLUDED
    return later_is_weak and earlier_is_strong


def _is_restated(earlier: Statement, later: Statement, query: Query) -> bool:
    """Say whether a firm measure is only said again by a later statement, and no more exactly."""
    is_as_fine = 0 < earlier.mention.step <= later.mention.step
    is_firm = earlier.firmness == Firmness.MARKED or earlier.firmness > later.firmness
    return is_firm and is_as_fine and query.kind.agree(earlier.mention, later.mention)


def _is_contested(earlier: Statement, remark_on_it: str, later: Statement, query: Query) -> bool:
    """Say whether a weak statement, which may be an aside, contradicts one that was fit to be the answer."""
    if later.firmness > Firmness.PLACED or UNCLEAR in (earlier.mention, later.mention):
        return False
    has_margin = "±" in earlier.words + remark_on_it
    was_fit = has_margin or earlier.firmness == Firmness.NAMED
    return was_fit and not query.kind.agree(earlier.mention, later.mention)


def chosen(upward: Iterable[Statement | Remark], query: Query) -> Statement | None:
    """Take the first statement from the end, unless one above it is firmer or says the same more exactly.

    If it is weak and one above it says otherwise, there is no telling which is the answer.
    """
    best = None
    remarks_below = 0
    last_remark = ""
    best_is_explanation = False
    for each in upward:
        if isinstance(each, Remark):
            remarks_below += 1
        elif best is None:
            if each.firmness > Firmness.HINTED or remarks_below <= MAX_REMARKS_BELOW_HINT:
                best = each
        elif _is_firmer(each, best, best_is_explanation) or _is_restated(each, best, query):
            best = each
        elif _is_contested(each, last_remark, best, query):
            best = best._replace(mention=UNCLEAR)
        last_remark = each.words if isinstance(each, Remark) else ""

        if best is None:
            continue
        # Nothing beats a marked statement, and whatever is above a correction has been taken back.
        if best.firmness == Firmness.MARKED or CORRECTION.find(each.words):
            break
        if EXPLANATION.find(each.words):
            best_is_explanation = True
    return best


# ==================== patterns/enclosures ===========================================================
# The patterns of the boxes, tags and fields of JSON that enclose an answer.
#
# Where one has `VALUE`, its examples are for a question that asks for degrees.

# What opens an enclosure. It is looked for before the text is cleaned.
ENCLOSURE = Pattern(
    r"(?P<box>\\(?:boxed|fbox|framebox) *\{)"
    "|<(?P<tag>(?:final_)?answer)>"
    r"|(?P<token><\|begin_of_box\|>)"
    r"""|(?P<field>["'](?:final[_ ]?)?answer["'][ \t\n]*:[ \t\n]*)""",
    takes=[r"«\boxed{»leo}", "«<answer>»leo", "<|begin_of_box|>", '{«"final_answer": »"leo"}'],
    leaves=["answer: leo", "</answer>"],
)

# A brace, which is counted to find the end of a box.
BRACE = Pattern("[{}]", takes=["leo«}»"], leaves=["(leo)"])

# The value of a field: an object, a list, a string in either sort of quotes, or anything up to a comma.
JSON_VALUE = Pattern(
    r"""^(?:\{[^}]*|\[[^\]]*|"(?:[^"\\]|\\[^\n])*|'[^']*|[^,}\n]+)""",
    takes=['«"leo, i think»", "why": 1}', "«123.4», 5"],
    leaves=["}"],
)

# An escape in a string of JSON. Those such as \t are left, since they may begin a LaTeX command.
JSON_ESCAPE = Pattern(
    r'\\(?:u(?P<code>[0-9a-f]{4})|(?P<character>[n"/\\]))',
    takes=[r"12«\u00b0»", r"\n"],
    leaves=[r"\text"],
)

# All that lies between two enclosures that are offered as a choice.
ONLY_A_HEDGE = Pattern(rf"^[ ,(\n]*{HEDGE}[ \n]*{TEXT_END}", takes=[", or maybe "], leaves=[" or rather, "])

# A plain text whose last figure is an error bar.
ENDS_IN_BAR = Pattern(
    rf"± ?[0-9.,°′″]+[^0-9\n]*{TEXT_END}", takes=["12 «± 0.5 degrees»"], leaves=["± 0.5, so 12"]
)

# What comes just after an enclosure and is still part of its answer.
SEQUEL = Pattern(
    # It may be the sign of an angle.
    f"^(?:{DEGREE}?{IN_SIGN}"
    # It may be the time of a date, or the zone of a time.
    f"|(?:[ ,]{{1,2}}(?:at )?{ABOUT}?{CLOCK})?{REST_OF_CLOCK}{ZONE})"
    # A second guess may follow, and takes the rest of its line.
    rf"(?:[ ,.(\[\n]*{GUESS}[^\n]*)?"
    # Each of those may be absent, but not all of them.
    "(?!^)",
    takes=["«° leo».", "« at 14:21 utc».", " or maybe 125°."],
    leaves=[". good luck!"],
)


# ==================== enclosures ====================================================================
# Reading the boxes, tags and fields of JSON that enclose an answer.

class Enclosed(NamedTuple):
    """What an enclosure holds, and what follows it. One that never closes holds all the rest."""

    inside: str
    rest: str


def _unescaped(escape: re.Match[str]) -> str:
    if escape["code"]:
        return chr(int(escape["code"], 16))
    return "\n" if escape["character"] == "n" else escape["character"]


def _in_field(text: str) -> Enclosed:
    value = JSON_VALUE.first_text(text)
    inside = lower(JSON_ESCAPE.replace(value, _unescaped))
    # The object's other fields only explain its answer, so they are passed over.
    rest = text[len(value) :].rpartition("}")[2]
    return Enclosed(inside, rest)


def _in_box(text: str) -> Enclosed:
    depth = 1
    for brace in BRACE.find_all(text):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return Enclosed(text[: brace.start()], text[brace.end() :])
    return Enclosed(text, "")


def _enclosed_by(opener: re.Match[str], text: str) -> Enclosed:
    """Part the text that follows an opener at the place where the enclosure closes."""
    if opener["box"]:
        return _in_box(text)
    if opener["field"]:
        return _in_field(text)
    closer = f"</{opener['tag']}>" if opener["tag"] else "<|end_of_box|>"
    inside, _, rest = text.partition(closer)
    return Enclosed(inside, rest)


def _last_enclosed(openers: list[re.Match[str]], text: str, query: Query) -> Enclosed:
    """Return the last enclosure. If only "or" parts it from the one before, it holds both, as a choice."""
    last = _enclosed_by(openers[-1], text[openers[-1].end() :])
    if len(openers) == 1:
        return last
    previous = _enclosed_by(openers[-2], text[openers[-2].end() : openers[-1].start()])
    if ONLY_A_HEDGE.find(flattened(previous.rest, query.kind.has_primes)):
        return Enclosed(f"{previous.inside} or {last.inside}", last.rest)
    return last


def _holds_a_bar(opener: re.Match[str], query: Query) -> bool:
    """Say whether an enclosure holds only the error bar of an answer, as the second of two boxes may."""
    inside = _enclosed_by(opener, text_after(opener)).inside
    if "±" in plain_text(inside, query):
        return False
    return bool(ENDS_IN_BAR.find(plain_text(f"\n{text_before(opener)} {inside}", query)))


def _enclosed_statement(inside: str, sequel: str, query: Query) -> Statement:
    """Return the statement that an enclosure makes. Both texts are plain."""
    # One that has several lines or a label is read as a reply of its own.
    is_a_reply = "\n" in inside or LABEL.find(inside)
    own = chosen(statements_in(inside, query), query) if is_a_reply else None
    if own:
        return Statement(own.mention, "mark", Firmness.MARKED, own.words)
    words = inside + sequel
    return Statement(value_in(words, query) or UNCLEAR, "mark", Firmness.MARKED, words)


def statements_of_reply(text: str, query: Query) -> Iterator[Statement | Remark]:
    """Give each statement and each remark of a text that has not been cleaned, from its end upward.

    The last enclosure is a statement whatever it holds, so nothing above it matters.
    """
    openers = list(ENCLOSURE.find_all(text))
    if openers and _holds_a_bar(openers[-1], query):
        openers.pop()
    if not openers:
        yield from statements_in(plain_text(text, query), query)
        return
    enclosed = _last_enclosed(openers, text, query)
    inside = plain_text(f"\n{enclosed.inside}", query).strip(" \n")
    after = plain_text(enclosed.rest, query)
    sequel = query.fitted(SEQUEL).first_text(after)
    # The dots stand for the enclosure, so that the rest of its line is not taken for a line of its own.
    yield from statements_in(f"…{after[len(sequel) :]}", query)
    yield _enclosed_statement(inside, sequel, query)


# ==================== reading =======================================================================
# The three readings of a reply: strict, lenient and final. None of them sees the key.

# A reply of up to this many characters needs no statement, if it names one answer.
MAX_SHORT_REPLY = 200
# A row shows this many characters from the end of the words that were read.
MAX_WORDS_SHOWN = 200


class Answer(NamedTuple):
    """The strict or lenient answer of a reply, or None, and its reading: "strict", "lenient" or "unparsed"."""

    value: Any
    reading: str


class FinalAnswer(NamedTuple):
    """The final answer of a reply, the sort of statement that gave it, and the words that were read.

    Words that hedge are kept, though they give no answer.
    """

    value: Any = None
    by: str | None = None
    words: str | None = None


def strict_or_lenient(reply: str | None, query: Query) -> Answer:
    """Read a reply strictly if it has the form that was asked for, and otherwise leniently."""
    kind = query.kind
    text = after_thinking(reply or "")
    bare = kind.read_bare(kind.bare_line(text))
    if bare is not None:
        return Answer(bare, "strict")

    if kind.lenient_sees_typesetting:
        plain = plain_text(f"\n{text}", query)
    else:
        plain = without_prompt(text, query.prompt, query.instruction, simplified)
    named = query.named_in_prose(plain)
    if named is None or named is UNCLEAR:
        return Answer(None, "unparsed")
    return Answer(kind.value_from(named, lambda: plain), "lenient")


def _answer_of(statement: Statement, text: str, query: Query) -> FinalAnswer:
    words = statement.words[-MAX_WORDS_SHOWN:]
    if statement.mention is UNCLEAR:
        return FinalAnswer(words=words)
    value = query.kind.value_from(statement.mention, lambda: plain_text(text, query))
    return FinalAnswer(value, statement.by, words)


def _stated_answer(text: str, query: Query) -> FinalAnswer | None:
    """Return the outcome of the statement that decides a text, if it has any statement."""
    line = query.kind.bare_line(text)
    bare = query.kind.read_bare(line)
    if bare is not None:
        return FinalAnswer(bare, "line", line[-MAX_WORDS_SHOWN:])
    statement = chosen(statements_of_reply(abridged(text), query), query)
    return _answer_of(statement, text, query) if statement else None


def _short_answer(text: str, query: Query) -> FinalAnswer | None:
    """Return the one answer that a short reply names, unless the reply is a refusal."""
    plain = plain_text(text, query).strip(" \n")
    if len(plain) > MAX_SHORT_REPLY or REFUSAL.find(plain):
        return None
    named = query.named_in_prose(plain)
    if named is None or named is UNCLEAR:
        return None
    return _answer_of(Statement(named, "sentence", Firmness.HINTED, plain), text, query)


def final_answer(reply: str | None, query: Query) -> FinalAnswer:
    """Return what a careful person would take as the final answer of a reply."""
    text = reply_proper(reply or "")
    own_turn = before_invented_turn(text)
    if own_turn is not None:
        answer = _stated_answer(own_turn, query)
        # If nothing is stated or declined before what looked like another turn, that was only the question restated.
        if answer or DECLINING.find(plain_text(own_turn, query)):
            return answer or FinalAnswer()
    return _stated_answer(text, query) or _short_answer(text, query) or FinalAnswer()


def value_text(value: Any, query: Query) -> str | None:
    """Write a value as a row shows it, if there is one."""
    return None if value is None else query.kind.write(value)


# ---- For programs that import the scorer. These take the name of a kind, and give values as text. ----


def read_reply(reply: str | None, kind: str, prompt: str = "", instruction: str = "") -> Answer:
    """Return the strict or lenient answer of a reply, and the reading that found it."""
    query = query_for(kind, prompt, instruction)
    answer = strict_or_lenient(reply, query)
    return Answer(value_text(answer.value, query), answer.reading)


def find_final(reply: str | None, kind: str, prompt: str = "", instruction: str = "") -> FinalAnswer:
    """Return the final answer of a reply, the sort of statement that gave it, and the words that were read."""
    query = query_for(kind, prompt, instruction)
    final = final_answer(reply, query)
    return FinalAnswer(value_text(final.value, query), final.by, final.words)


def read_final(reply: str | None, kind: str, prompt: str = "", instruction: str = "") -> str | None:
    """Return the final answer of a reply, if it has one."""
    query = query_for(kind, prompt, instruction)
    return value_text(final_answer(reply, query).value, query)


# ==================== sets ==========================================================================
# Checking the contents of items.json and key.json.

def _is_size(value: object) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool) and 0 < value < LARGEST_NUMBER


def _is_question(entry: dict[str, Any]) -> bool:
    has_texts = all(isinstance(entry.get(field), str) for field in ("family", "answer", "prompt"))
    if not has_texts or entry["answer"] not in KINDS:
        return False
    if KINDS[entry["answer"]].has_rungs:
        return _is_size(entry.get("rung")) and _is_size(entry.get("tolerance"))
    return True


def _is_key_entry(entry: dict[str, Any]) -> bool:
    accepted = entry.get("accepted")
    return isinstance(accepted, list) and bool(accepted) and all(isinstance(each, str) for each in accepted)


def _entries_by_id(document: Any, name: str, is_entry: Callable[[dict[str, Any]], bool]) -> dict[str, Any]:
    if not isinstance(document, dict) or not isinstance(document.get("items"), list):
        raise ScorerError(f'{name}: expected an object with a list of "items"')
    entries: dict[str, Any] = {}
    for number, entry in enumerate(document["items"], start=1):
        if not (isinstance(entry, dict) and isinstance(entry.get("id"), str) and is_entry(entry)):
            raise ScorerError(f"{name}: item {number} is malformed")
        if entry["id"] in entries:
            raise ScorerError(f"{name}: item {number} repeats the id {json_text(entry['id'])}")
        entries[entry["id"]] = entry
    return entries


def checked_entries(items: dict[str, Any], key: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return the questions and the key's entries, each by id, provided that the two files are sound and match."""
    questions = _entries_by_id(items, "items.json", _is_question)
    key_entries = _entries_by_id(key, "key.json", _is_key_entry)
    for field in ("name", "version"):
        if not isinstance(items.get(field), str):
            raise ScorerError(f'items.json: "{field}" must be text')
        if key.get(field) != items[field]:
            raise ScorerError(f'key.json: "{field}" differs from that of items.json')
    if questions.keys() != key_entries.keys():
        raise ScorerError("key.json: its ids differ from those of items.json")
    return questions, key_entries


def instruction_for(items: dict[str, Any], kind_name: str) -> str:
    """Return the instruction that ends each prompt of one kind."""
    instructions = items.get("instructions")
    instruction = instructions.get(kind_name) if isinstance(instructions, dict) else None
    if not isinstance(instruction, str):
        raise ScorerError(f'items.json: no instruction for the kind "{kind_name}"')
    return instruction


# ==================== precision =====================================================================
# How far down the ladder a contestant gets: in each family, and in its weakest.

# Shares such as thirds can add up to a hair under a half that they really reach.
ROUNDING_SLACK = 1e-9
# Of two families that reach one rung, that which failed the next is weaker than that which was not asked it.
WEAKEST_FIRST = ("none", "not-measured", "found", "at-least")


def _is_half_right(shares: list[float | None]) -> bool | None:
    """Judge one rung of one family. Return None if the verdict turns on questions that were not asked."""
    if not shares:
        return None
    half = len(shares) / 2 - ROUNDING_SLACK
    right = sum(share for share in shares if share is not None)
    if right >= half:
        return True
    return None if right + shares.count(None) >= half else False


def _finding(precision: float | None, status: str, stopped_at: float | None) -> dict[str, Any]:
    return {"precision": precision, "precisionDetail": {"status": status, "stoppedAt": stopped_at}}


def _descend(marks: list[dict[str, Any]], rungs: list[float]) -> dict[str, Any]:
    """Go down one family's rungs for as long as each is at least half right."""
    reached = None
    for rung in rungs:
        is_half_right = _is_half_right([each["share"] for each in marks if each["rung"] == rung])
        if is_half_right is None:
            return _finding(reached, "at-least" if reached else "not-measured", rung)
        if not is_half_right:
            return _finding(reached, "found" if reached else "none", rung)
        reached = rung
    return _finding(reached, "found", None)


def _strength(finding: dict[str, Any]) -> tuple[float, int]:
    """Order findings from the weakest."""
    return -(finding["precision"] or math.inf), WEAKEST_FIRST.index(finding["precisionDetail"]["status"])


def find_precision(marks: list[dict[str, Any]], families: list[str], rungs: list[float]) -> dict[str, Any]:
    """Return the precision of the weakest family that has any reply, with each family's own in `families`.

    A mark is one question's `family`, its `rung`, whether it was `answered`, and the `share` of its samples that
    are right, which is None if it was not asked. `families` and `rungs` are the whole set's, the coarsest first.
    """
    unanswered = _finding(None, "not-measured", None)
    findings = dict.fromkeys(families, unanswered)
    covered = []
    for family in families:
        own_marks = [each for each in marks if each["family"] == family]
        if any(each["answered"] for each in own_marks):
            findings[family] = _descend(own_marks, rungs)
            covered.append(family)

    headline = min((findings[family] for family in covered), key=_strength, default=unanswered)
    weakest = [family for family in covered if _strength(findings[family]) == _strength(headline)]
    detail = {
        **headline["precisionDetail"],
        "weakest": weakest if weakest != covered else [],
        "covers": covered,
        "leftOut": [family for family in families if family not in covered],
    }
    return {"precision": headline["precision"], "precisionDetail": detail, "families": findings}


# ==================== tallies =======================================================================
# Summing up rows: for a whole set, for each family and for each rung.

# Points have six decimals, so they are added up as whole millionths.
MILLION = 10**6
# No array in JavaScript has an index as large as this.
NOT_AN_INDEX = 2**32 - 1


def fraction(correct: int, count: int) -> float:
    """Return a score to four decimals, with halves up. 0 and 1 are integers, which is how JavaScript prints them."""
    if not count:
        return 0
    ten_thousandths = (correct * 20000 + count) // (2 * count)
    return ten_thousandths / 10000 if ten_thousandths % 10000 else ten_thousandths // 10000


def _points_of(rows: list[dict[str, Any]]) -> dict[str, float]:
    """Add up points. A row of a kind that is not graded earns one for a right final answer."""
    millionths = sum(round(row.get("points", row["final"]) * MILLION) for row in rows)
    return {"total": millionths / MILLION, "score": fraction(millionths, len(rows) * MILLION)}


def tally(rows: list[dict[str, Any]]) -> dict[str, Any]:
    """Count and score some rows, under each reading and by any points that they have."""
    result: dict[str, Any] = {"count": len(rows)}
    for reading in ("strict", "lenient", "final"):
        correct = sum(row[reading] for row in rows)
        result[reading] = {"correct": correct, "score": fraction(correct, len(rows))}
    if any("points" in row for row in rows):
        result["points"] = _points_of(rows)
    readings = [row["reading"] for row in rows]
    result["readings"] = {name: readings.count(name) for name in ("strict", "lenient", "unparsed")}
    return result


def _grouped(rows: list[dict[str, Any]], group_of: Callable[[dict[str, Any]], Any]) -> dict[Any, Any]:
    groups: dict[Any, list[dict[str, Any]]] = {}
    for row in rows:
        groups.setdefault(group_of(row), []).append(row)
    return groups


def _family_tally(rows: list[dict[str, Any]], questions: dict[str, Any]) -> dict[str, Any]:
    """Tally one family, with whatever the kinds of its questions add."""
    kinds = dict.fromkeys(KINDS[questions[row["id"]]["answer"]] for row in rows)
    units = {kind.unit for kind in kinds if kind.unit}
    if len(units) > 1:
        raise ScorerError("items.json: a family mixes degrees and instants")
    result = tally(rows)
    for kind in kinds:
        result |= kind.family_fields(rows)
    return result


def _javascript_order(name: str) -> int:
    """Sort keys as a JavaScript object lists them: array indices first, by value, and then the rest as added."""
    is_short_number = name.isascii() and name.isdigit() and len(name) <= len(str(NOT_AN_INDEX))
    is_index = is_short_number and str(int(name)) == name
    return min(int(name), NOT_AN_INDEX) if is_index else NOT_AN_INDEX


def _family_tallies(rows: list[dict[str, Any]], questions: dict[str, Any]) -> dict[str, Any]:
    """Return the tally of each family, by its name. The questions are by id."""
    families = _grouped(rows, lambda row: row["family"])
    return {
        name: _family_tally(families[name], questions) for name in sorted(families, key=_javascript_order)
    }


def breakdown(rows: list[dict[str, Any]], questions: dict[str, Any], answered: set[str]) -> dict[str, Any]:
    """Return the tally of each family and, if any question is on a rung, those of the rungs and the precisions.

    The questions are by id, and `answered` has the ids of those with a reply.
    """
    families = _family_tallies(rows, questions)
    on_rungs = [row for row in rows if KINDS[questions[row["id"]]["answer"]].has_rungs]
    if not on_rungs:
        return {"families": families}
    by_rung = _grouped(on_rungs, lambda row: questions[row["id"]]["rung"])
    rungs = sorted(by_rung, reverse=True)
    marks = [
        {
            "family": row["family"],
            "rung": questions[row["id"]]["rung"],
            "answered": row["id"] in answered,
            "share": int(row["final"]),
        }
        for row in on_rungs
    ]
    found = find_precision(marks, list(dict.fromkeys(row["family"] for row in on_rungs)), rungs)
    for name, finding in found["families"].items():
        families[name] |= finding
    return {
        "families": families,
        "rungs": [{"rung": rung, **tally(by_rung[rung])} for rung in rungs],
        "precision": found["precision"],
        "precisionDetail": found["precisionDetail"],
    }


# ==================== marking =======================================================================
# Marking one reply against the key, and scoring the replies to a whole set.

# The number of this scorer. A released scorer never changes, so a correction has the next number.
EDITION = 4


def mark(
    question: dict[str, Any], instruction: str, accepted: list[str], reply: str | None, cut_off: bool = False
) -> dict[str, Any]:
    """Return the row of one question. A reply that was cut off has no final answer."""
    query = query_for(question["answer"], question["prompt"], instruction)
    kind = query.kind
    key = kind.read_key(accepted)
    if key is None:
        raise ScorerError(f"key.json: {json_text(question['id'])} must accept one answer, in its bare form")

    answer = strict_or_lenient(reply, query)
    final = final_answer(None if cut_off else reply, query)
    answer_is_right = answer.value is not None and kind.is_right(answer.value, key, question)
    final_is_right = final.value is not None and kind.is_right(final.value, key, question)
    final_text = value_text(final.value, query)
    return {
        "id": question["id"],
        "family": question["family"],
        "value": value_text(answer.value, query),
        "reading": answer.reading,
        "strict": answer_is_right and answer.reading == "strict",
        "lenient": answer_is_right,
        "finalValue": final_text,
        "final": final_is_right,
        "finalBy": final.by,
        "finalWords": final.words,
        **kind.row_fields(final.value, key),
        **example_fields(reply or "", final_text, instruction),
    }


def _text_and_cut_off(reply: Any) -> tuple[str | None, bool]:
    if isinstance(reply, Mapping):
        return reply.get("reply"), bool(reply.get("cut_off"))
    return reply, False


def _headline_of(items: dict[str, Any], totals: dict[str, Any]) -> str:
    """Name the score that is the set's own. The final reading came with scorer 2."""
    if "points" in totals:
        return "points"
    return "final" if items.get("scorer") in range(2, EDITION + 1) else "strict"


def score(items: dict[str, Any], key: dict[str, Any], replies: Mapping[str, Any]) -> dict[str, Any]:
    """Score replies, by id, against the contents of items.json and key.json.

    Each is a text, None for no reply, or a record {"reply": text or None, "cut_off": bool}.
    """
    questions, key_entries = checked_entries(items, key)
    rows = []
    answered = set()
    for question_id, question in questions.items():
        text, cut_off = _text_and_cut_off(replies.get(question_id))
        instruction = instruction_for(items, question["answer"])
        rows.append(mark(question, instruction, key_entries[question_id]["accepted"], text, cut_off))
        if text is not None:
            answered.add(question_id)
    totals = tally(rows)
    return {
        "benchmark": {"name": items["name"], "version": items["version"]},
        "scorer": EDITION,
        "answered": len(answered),
        "unknown": [reply_id for reply_id in replies if reply_id not in questions],
        "headline": _headline_of(items, totals),
        **totals,
        **breakdown(rows, questions, answered),
        "rows": rows,
    }


# ==================== command =======================================================================
# The command, which scores a file against the items.json and key.json beside the scorer.

USAGE = """\
usage: node scorer.mjs REPLIES.jsonl
       python scorer.py REPLIES.jsonl

Scores a file with one {"id": "lo-001", "reply": "..."} a line against the
items.json and key.json beside the scorer, and prints the result as JSON.
"""
MAX_UNKNOWN_SHOWN = 10
READ_FAULTS: dict[int | None, str] = {
    errno.ENOENT: "no such file",
    errno.EISDIR: "is a folder, not a file",
    errno.EACCES: "permission denied",
}
STDOUT = 1
STDERR = 2


def _write(descriptor: int, text: str) -> None:
    """Write UTF-8 to a descriptor. The encoding and the line ends of sys.stdout would depend on the machine."""
    data = memoryview(text.encode())
    try:
        while data:
            data = data[os.write(descriptor, data) :]
    except OSError:
        # If standard error has failed, there is nowhere left to report it.
        if descriptor == STDOUT:
            raise ScorerError("cannot write the output") from None


def _read_text(path: bytes, name: str) -> str:
    try:
        with open(path, "rb") as file:  # noqa: PTH123 (Path would drop a final slash, and Node does not)
            return decode(file.read(), name)
    except OSError as error:
        raise ScorerError(f"{name}: {READ_FAULTS.get(error.errno, 'cannot be read')}") from None


def _read_beside_scorer(name: str) -> Any:
    path = Path(__file__).resolve().with_name(name)
    return parse_json(_read_text(os.fsencode(path), name), name)


def _warnings_for(result: dict[str, Any]) -> list[str]:
    unknown = result["unknown"]
    warnings = [f"unknown id {json_text(reply_id)}" for reply_id in unknown[:MAX_UNKNOWN_SHOWN]]
    if len(unknown) > MAX_UNKNOWN_SHOWN:
        warnings.append(f"{len(unknown)} unknown ids in all; the output lists them")
    if result["answered"] == 0:
        warnings.append("no reply to any question of this set")
    return warnings


def _score_file(argument: str) -> None:
    # Node takes an argument as UTF-8 in any locale.
    path = os.fsencode(argument).decode(errors="replace")
    name = CONTROL_CHARACTER.apply(path)
    items = _read_beside_scorer("items.json")
    key = _read_beside_scorer("key.json")
    replies = parse_replies(_read_text(path.encode(), name), name)
    result = score(items, key, replies)
    for warning in _warnings_for(result):
        _write(STDERR, f"warning: {name}: {warning}\n")
    _write(STDOUT, render(result))


def main(arguments: list[str]) -> int:
    """Run the command, and return its exit status."""
    try:
        if arguments in (["-h"], ["--help"]):
            _write(STDOUT, USAGE)
        elif len(arguments) != 1 or arguments[0] == "" or arguments[0].startswith("-"):
            _write(STDERR, USAGE)
            return 2
        else:
            _score_file(arguments[0])
    except ScorerError as error:
        _write(STDERR, f"error: {error}\n")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
