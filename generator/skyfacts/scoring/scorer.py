"""Score replies to the skyfacts benchmark: python scorer.py replies.jsonl

This is scorer 3. A reply file has one {"id": "lo-001", "reply": "..."} a line. The questions and their
answers are read from items.json and key.json in this file's folder. Needs Python 3.9 or later, and
nothing else.

scorer.mjs is this program in JavaScript, and the two print the same bytes. That is why every character
class is spelled out: the languages, and their Unicode versions, disagree on what a letter, a digit, a
space and a line are. MIT licence.
"""

from __future__ import annotations

import datetime
import errno
import json
import math
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Mapping
from decimal import Decimal
from functools import cache, lru_cache
from itertools import islice, takewhile
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

if TYPE_CHECKING:
    # Text, None for no reply, or a record {"reply": text or None, "cut_off": bool}.
    Reply = str | None | Mapping[str, Any]


class ScorerError(Exception):
    """A fault in the input, with a message for the person who supplied it."""


class Answer(NamedTuple):
    """The answer that a reply gives, and the rule that found it."""

    value: str | None
    reading: Literal["strict", "lenient", "unparsed"]


class Asked(NamedTuple):
    """All that reading knows of a question. The key is no part of it."""

    kind: str
    prompt: str
    instruction: str


class Mention(NamedTuple):
    """An answer, as one place in a text gives it. Only an angle or an instant has more than a value."""

    value: str
    amount: int = 0
    step: int = 0  # what its last digit is worth
    is_decimal: bool = False
    is_linked: bool = False  # joined to another number, as in a range or a choice


class Statement(NamedTuple):
    """Some words that give the answer, and the words from there on. `rank` says how firmly."""

    mention: Mention
    by: str
    rank: int
    words: str
    onward: str


# ---- Patterns ----

# Where speed matters, "(?:x|)" stands for "(?:x)?", which takes Python several times as long.
TEXT_END = r"\Z"
BEYOND_16_BITS = r"\ud800-\udfff\U00010000-\U0010ffff"


@cache
def compiled(pattern: str) -> re.Pattern[str]:
    """Patterns stay text until they are used: compiling them all takes longer than scoring most files."""
    return re.compile(pattern)


def find(pattern: str, text: str) -> re.Match[str] | None:
    return compiled(pattern).search(text)


def find_all(pattern: str, text: str) -> Iterator[re.Match[str]]:
    """Go on from the next character after an empty match, as JavaScript does."""
    place = 0
    while place <= len(text) and (match := compiled(pattern).search(text, place)):
        yield match
        place = max(match.end(), match.start() + 1)


def opening(pattern: str, text: str) -> str:
    """Return as much of the start of the text as the pattern matches."""
    match = compiled(pattern).match(text)
    return match[0] if match else ""


def rewrite(steps: Iterable[tuple[str, str]], text: str) -> str:
    for pattern, replacement in steps:
        text = compiled(pattern).sub(replacement, text)
    return text


# ---- Answers and characters ----

SIGNS = (
    *("Aries", "Taurus", "Gemini", "Cancer", "Leo", "Virgo"),
    *("Libra", "Scorpio", "Sagittarius", "Capricorn", "Aquarius", "Pisces"),
)
SIGN_BY_NAME = {sign.lower(): sign for sign in SIGNS}
SIGN_BY_SYMBOL = {chr(0x2648 + index): sign for index, sign in enumerate(SIGNS)}
SIGN_BY_SPELLING = {**SIGN_BY_NAME, **SIGN_BY_SYMBOL}
SIGN_NAMES = "|".join(SIGN_BY_NAME)
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
SHORT_MONTHS = "|".join(MONTHS)

# The answers that each kind allows, by their lower-case spelling. The last four are checked, not listed.
ANSWERS_BY_KIND: dict[str, dict[str, str]] = {
    "sign": SIGN_BY_SPELLING,
    "sign-or-depends": {**SIGN_BY_SPELLING, "depends": "DEPENDS"},
    "yes-no-depends": {"yes": "YES", "no": "NO", "depends": "DEPENDS"},
    **{kind: {} for kind in ("date", "degrees", "instant", "estimate")},
}
UNIT_BY_KIND = {"degrees": "degrees", "instant": "seconds", "estimate": "degrees"}

# What a text names if it has a range, a choice or an impossible value.
UNCLEAR = Mention("?")

# Only CR and LF end a line, so U+0085, U+2028 and U+2029 are spaces.
SPACES = (
    " \t\v\f\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000\ufeff"
)
WRAPPERS = "\"'“”‘’`*_"


def lower(text: str) -> str:
    """Lower-case A to Z alone, as bytes do: Unicode's rules would make answers of some other letters."""
    return text.encode(errors="surrogatepass").lower().decode(errors="surrogatepass")


def only(answers: set[str]) -> Mention | None:
    return None if not answers else Mention(answers.pop()) if len(answers) == 1 else UNCLEAR


def value_of(mention: Mention | None) -> str | None:
    return None if mention is None or mention.value == UNCLEAR.value else mention.value


def is_real_date(text: str) -> bool:
    try:
        return datetime.date.fromisoformat(text).isoformat() == text
    except ValueError:
        return False


# ---- Exact amounts ----

# An amount is a whole number of 10^-40 degrees or seconds, so that no comparison is in floating point.
DECIMALS = 40
ONE: int = 10**DECIMALS
CIRCLE = 360 * ONE
WHOLE_DAY = 86400 * ONE
# Sixtieths and errors are rounded to nine decimals, which is two more than any key has.
GRAIN = ONE // 10**9


def amount_of(number: str) -> int:
    whole, _, decimals = number.replace(",", ".").partition(".")
    return int(whole + decimals[:DECIMALS].ljust(DECIMALS, "0"))


def step_of(number: str) -> int:
    decimals = number.replace(",", ".").partition(".")[2]
    return int("1".ljust(DECIMALS + 1 - len(decimals), "0"))


def rounded(amount: int) -> int:
    """Round to the grain, with halves away from zero."""
    size = (abs(amount) + GRAIN // 2) // GRAIN * GRAIN
    return -size if amount < 0 else size


def decimals_text(amount: int) -> str:
    """Return the point and what follows it, without final zeros."""
    return f".{amount % ONE:0{DECIMALS}}".rstrip(".0") if amount % ONE else ""


def degrees_text(amount: int) -> str:
    return f"{amount % CIRCLE // ONE}{decimals_text(amount)}"


def midnight_of(date: str) -> int:
    return (datetime.date.fromisoformat(date).toordinal() - 1) * WHOLE_DAY


def instant_text(amount: int) -> str:
    if not 0 <= amount < midnight_of("9999-12-31") + WHOLE_DAY:
        return UNCLEAR.value
    moment = datetime.datetime.min + datetime.timedelta(seconds=amount // ONE)
    return moment.isoformat(" ") + decimals_text(amount)


def time_of_day(hour: str, minute: str, second: str) -> int | None:
    """24:00 is the end of the day, and a leap second counts as the first of the next minute."""
    time = (int(hour) * 60 + int(minute)) * 60 * ONE + amount_of(second)
    is_real = int(minute) < 60 and amount_of(second) < 61 * ONE and (int(hour) < 24 or time == WHOLE_DAY)
    return time if is_real else None


def amount_of_value(value: str, kind: str) -> int:
    if kind != "instant":
        return amount_of(value.partition(" ")[0])
    return midnight_of(value[:10]) + (time_of_day(*value[11:].split(":")) or 0)


def difference(amount: int, other: int, kind: str) -> int:
    """For degrees it is the shortest way round, from -180 up to but not including 180."""
    if kind == "instant":
        return amount - other
    return (amount - other + CIRCLE // 2) % CIRCLE - CIRCLE // 2


# ---- Strict reading ----

# Four digits are a year, not a longitude.
BARE_ANGLE = r"([-−]?)([0-9]{1,3}(?:\.[0-9]+)?)°?"
BARE_BY_KIND = {
    "degrees": f"^{BARE_ANGLE}{TEXT_END}",
    "estimate": rf"^{BARE_ANGLE} ?± ?([0-9]{{1,3}}(?:\.[0-9]+)?)°?{TEXT_END}",
    "instant": f"^([0-9-]{{10}}) ([0-9]{{2}}):([0-9]{{2}}):([0-9]{{2}}){TEXT_END}",
}


def last_line(text: str, kind: str) -> str:
    """Return the last line that is not blank, without quotes, emphasis or a full stop."""
    line = text.rstrip(SPACES + "\n").rpartition("\n")[2]
    line = rewrite(PRIMES, line) if kind == "estimate" else line
    return line.lstrip(SPACES + WRAPPERS).rstrip(SPACES + WRAPPERS + ".!")


def bar_text(bar: int) -> str:
    return f" ± {bar // ONE}{decimals_text(bar)}"


def bare_answer(bare: str, kind: str) -> str | None:
    if kind == "date":
        return bare if is_real_date(bare) else None
    if kind not in BARE_BY_KIND:
        return ANSWERS_BY_KIND[kind].get(rewrite([(r"(?<=^[♈-♓])[\ufe0e\ufe0f]", "")], bare))
    match = find(BARE_BY_KIND[kind], bare)
    if match and kind != "instant":
        bar = bar_text(amount_of(match[3])) if kind == "estimate" else ""
        return degrees_text(amount_of(match[2]) * (-1 if match[1] else 1)) + bar
    if not match or not is_real_date(match[1]):
        return None
    time = time_of_day(match[2], match[3], match[4])
    return None if time is None else value_of(Mention(instant_text(midnight_of(match[1]) + time)))


# ---- Plain text ----

# Of a text that is far longer than any reply, this many characters at each end are enough.
KEPT_AT_EACH_END = 50000

# The patterns further down see only what these steps leave: one space or line end between words, no
# emphasis or quotes, one hyphen and one dash. That keeps them short, and their running time linear.
SPACING = (
    (f"[{SPACES}{WRAPPERS}](?:[{SPACES}{WRAPPERS}]+|(?<! ))", " "),
    (r" ?\n[ \n>]*", "\n"),
)
CHARACTERS = (
    (r"[\u2010\u2011\u2212\ufe63\uff0d]", "-"),
    (r"[\u2012\u2014\u2015]", "–"),
    # "é" stands for every other Latin, Greek or Cyrillic letter or accent. Scripts that put no spaces
    # between words are left out, so that an English answer in a Chinese sentence is still a whole word.
    (r"[\xc0-\xd6\xd8-\xf6\xf8-\u02af\u0300-\u052f\u1e00-\u1fff\u212a\u212b\ufb00-\ufb06]", "é"),
)
START = "(?<![a-zé0-9])"
END = "(?![a-zé0-9])"
WORD_END = "(?![a-zé])"
GAP = r"[ \n]"
LINE_END = rf"(?:\n|{TEXT_END})"
SENTENCE_START = r"(?:^|[.!?…\n])[ #>•–-]*"

# The final reading, and the lenient one of the measured kinds, also see through typesetting.
LATEX_COMMANDS = (
    # Inside JSON, a command has two backslashes.
    (r"\\(?=\\[a-z])", ""),
    (r"\\(?:circ|(?:text)?degree|deg)(?![a-z])", "°"),
    (r"\\(?:text)?color\{[a-z]{1,20}\}", ""),
    (r"\\pm(?![a-z])", "±"),
    (r"\\(?:approx|simeq|cong)(?![a-z])", "≈"),
    (r"\\sim(?![a-z])", "~"),
    (r"\\(?:times|cdot)(?![a-z])", "×"),
    (r"\\prime(?![a-z])", "′"),
    (r"\\(?:sqrt|pi)(?![a-z])", "√"),
    (r"\\colon(?![a-z]) ?", ":"),
    (r"\\lambda(?![a-z])", "ℓ"),
    (r"\\to(?![a-z])", " to "),
    (r"\\(?:(?:long)?rightarrow|implies)(?![a-z])", "→"),
    (r"\\(?:(?:(?:text|math)[a-z]{0,6}|boldsymbol|bm|mbox|bf|rm)(?![a-z])|!)", "{"),
    (r"\\(?:(?:begin|end|hspace)\{[a-z0-9.*]{1,20}\}|[a-z]+|[,;:()\[\]\\]|)", " "),
)
GROUPING = (
    (r"\}(?<=[0-9]\})\{(?=[0-9])", "/"),
    # Braces may stand inside a number or a date, but they do part words.
    (r"[{}$](?<=[a-z][{}$])[{}$]*(?=[a-z])", " "),
    (r"[{}$]+", ""),
    # LaTeX ignores the spaces in "1987 - 05 - 03", and sets two hyphens as one dash.
    (r" - (?<=[0-9]{4} - )(?=[0-9]{2} - [0-9]{2})", "-"),
    (r" - (?<=[0-9]{4}-[0-9]{2} - )(?=[0-9]{2})", "-"),
    (r"--(?<=[0-9]--)(?=[0-9])", "-"),
    (r"\^o(?![a-z])", "°"),
    (r"\^(?![0-9-])", ""),
)
MARKUP = (
    (r"<(?:/?(?:final_)?answer|br ?/?|/?p|/?li)>", "\n"),
    (r"<(?:/?(?:b|i|u|em|strong|code|mark)|\|(?:begin|end)_of_box\|)>", " "),
    *{"&nbsp;": " ", "&deg;": "°", "&plusmn;": "±"}.items(),
    (r"\+(?:/?[-−]|/–)", "±"),
    (r"[-=]>|⇒", "→"),
    # A field of JSON is a label, on a line of its own.
    (r'"(?=[a-z_ ]{1,30}" ?:)', "\n"),
    (r"\n\*\*answer\*\* (?![(:]|is )", "\nanswer: "),
    # A reply that opens with a figure in bold has given its answer, and only explains it after the dash.
    (
        r"^([ \n]*\*\*[0-9][0-9 .:°±tzuc-]{1,40}[0-9°zc]\*\*) +[–-] +(?![ *]|or |maybe|perhaps|possibly)[^\n]*",
        r"\1",
    ),
)
# With emoji gone, the two languages count the same characters in a text.
SYMBOLS = (
    (rf"[✅✔✓☑⭐➡✨{BEYOND_16_BITS}]+", " "),
    (r"[\xad\u200b-\u200f\u2060\ufe0e\ufe0f]+", ""),
    (r"[º˚∘度]", "°"),
    # Lambda means the longitude, and would be lost among the other Greek letters.
    (r"λ", "ℓ"),
    *{"—": " – ", "：": ":", "，": ",", "（": " (", "）": ")", "。": ". "}.items(),
    *((f"⁻{digit}", f"^-{power}") for power, digit in enumerate("¹²³⁴⁵⁶", start=1)),
)
# Quotes are about to become spaces, so one that follows a digit, and closes no quotation, becomes a prime first.
QUOTED = r"""(?<![0-9a-z°′″"'])(?:["“]([^"“”\n]{0,80}[0-9])["”]|['‘]([^'‘’\n]{0,80}[0-9])['’])(?!["”'’0-9])"""
PRIMES = ((QUOTED, r" \1\2 "), (r"""['’′"”](?<=[0-9].)(?:(?<=["”])|['’′])""", "″"), (r"['’](?<=[0-9].)", "′"))
# Headings, bullets and rules, but not a minus sign.
LINE_STARTS = ((r"\n[\n #>•·|=→–-]+(?<![–-](?=[0-9]))", "\n"),)


def simplify(text: str) -> str:
    text = rewrite(SPACING, text)
    return text if text.isascii() else rewrite(CHARACTERS, text)


@lru_cache(maxsize=8)  # a question and its instruction are flattened for each part of a reply
def flatten(text: str, kind: str) -> str:
    """Simplify, and undo LaTeX, HTML and Markdown. The test before the first steps only saves time."""
    text = rewrite(GROUPING + MARKUP, rewrite(LATEX_COMMANDS, text) if "\\" in text else text)
    return rewrite(LINE_STARTS, simplify(rewrite(PRIMES, text) if kind in ("degrees", "estimate") else text))


def without_copies(text: str, original: str) -> str:
    """Cut out each copy of the original. Gaps are ignored, as a copy may be wrapped anywhere."""
    wanted, squeezed = (each.replace(" ", "").replace("\n", "") for each in (original, text))
    found = squeezed.find(wanted) if wanted else -1
    if found < 0:
        return text
    places = [place for place, character in enumerate(text) if character not in " \n"]
    kept, resume = [], 0
    while found >= 0:
        kept.append(text[resume : places[found]])
        resume = places[found + len(wanted) - 1] + 1
        found = squeezed.find(wanted, found + len(wanted))
    return "\n".join([*kept, text[resume:]])


def without_prompt(text: str, asked: Asked, tidy: Callable[[str], str]) -> str:
    """Tidy the text and the prompt alike, and cut out the question and the instruction."""
    cut = text = tidy(text)
    for original in (asked.prompt.removesuffix(asked.instruction), asked.instruction):
        cut = without_copies(cut, tidy(lower(original)))
    return text if cut is text else rewrite(SPACING, cut)  # a cut may leave gaps side by side


def abridged(text: str) -> str:
    """Make the symbols plain, and leave out the middle of a flood, so that it can still be read quickly."""
    text = text if text.isascii() else rewrite(SYMBOLS, text)
    is_short = len(text) <= 2 * KEPT_AT_EACH_END
    return text if is_short else f"{text[:KEPT_AT_EACH_END]} … {text[-KEPT_AT_EACH_END:]}"


@lru_cache(maxsize=2)  # the lenient and the final reading usually need the same one
def plain_text(text: str, asked: Asked) -> str:
    plain = without_prompt(abridged(text), asked, lambda each: flatten(abridged(each), asked.kind))
    plain = rewrite(WORD_SPELLINGS, plain) if asked.kind in ("yes-no-depends", "date") else plain
    if asked.kind in ("date", "instant"):
        return with_whole_dates(plain, asked.prompt)
    return with_whole_angles(plain, asked.kind) if asked.kind in UNIT_BY_KIND else plain


# ---- Naming signs ----

SIGN = f"{START}(?:{SIGN_NAMES}){END}|[♈-♓]"
PRODUCT = f"(?:pro|flash|ultra|nano|advanced|app|model){END}"
VERSION = rf"[0-9]\.[0-9](?![0-9]| ?(?:[°º˚]|deg(?:rees?)?{END}))"
# An apostrophe is a space by now.
ASSISTANT = (
    f"{START}(?:i am|i m|google s|google) gemini{END}"
    f"|{START}gemini[ -](?:(?:[0-9][ -])?{PRODUCT}|{VERSION})"
    f"|{START}gemini[ ,(–-]{{1,3}}(?:a (?:large )?(?:language )?model|an ai){END}"
    f"|{SENTENCE_START}as gemini ?, ?i{END}"
)


def named_signs(text: str) -> set[str]:
    if "gemini" in text:
        text = rewrite([(ASSISTANT, " assistant ")], text)
    return {SIGN_BY_SPELLING[spelling] for spelling in set(compiled(SIGN).findall(text))}


# ---- Naming YES, NO and DEPENDS ----

CHOICE = f"{START}(?:yes|no|it depends|depends){END}"
COMMA = f" ?,{GAP}?"
OR = f"(?: ?,|){GAP}?(?:/|n?or){GAP}?"
CHOICE_LIST = rf"{CHOICE}(?:{COMMA}{CHOICE}(?:{COMMA}{CHOICE}|)|)(?=[ ,\n]{{0,3}}(?:/|n?or))(?:{OR}{CHOICE})+"

YES_OR_NO = f"{START}(?<![a-zé]-)(yes|no){END}"
ASIDE = r"(?:\([^()\n]*(?:\([^()\n]*\)[^()\n]*)?\)|\[[^\[\]\n]*\])"
CLAUSE_END = r"(?:$|[\n.,;:!?…)\]}|–]|-(?![a-zé]))"
ON_ITS_OWN = f"{YES_OR_NO}(?= ?(?:{ASIDE} ?|){CLAUSE_END})"
OPENS_BEFORE_BRACKET = rf"{SENTENCE_START}(yes|no) ?[(\[]"
QUALIFIED = f"{YES_OR_NO} (?:and|in|if|at|after|before){END}"
DEPENDS = f"{START}depends{END}"


def named_yes_or_no(text: str) -> set[str]:
    words = {*compiled(ON_ITS_OWN).findall(text), *compiled(OPENS_BEFORE_BRACKET).findall(text)}
    if words:
        words.update(compiled(QUALIFIED).findall(text))
    return {word.upper() for word in words}


def named_words(text: str, kind: str) -> set[str]:
    if kind == "sign":
        return named_signs(text)
    if "or" in text or "/" in text:
        text = rewrite([(CHOICE_LIST, "choices")], text)
    named = named_yes_or_no(text) if kind == "yes-no-depends" else named_signs(text)
    if "depends" in text and find(DEPENDS, text):
        named.add("DEPENDS")
    return named


# ---- Naming dates ----

MONTH = (
    "(?=[adfjmnos])(?:jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    rf"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?){END}\.?"
)
DAY = f"[0-9][0-9]?(?:st|nd|rd|th|){END}"
THE = f"(?:the{GAP}|)"
OF = f"{GAP}(?:of{GAP}|)"
# The year of a written date is never the start of a numeric one.
YEAR = f"(?:{COMMA}|{OF})[0-9]{{4}}(?![0-9]|[-–/][0-9]{{1,2}}[-–/][0-9])"
DAY_FIRST = f"(?<![0-9][:.]){DAY}{OF}{MONTH}{YEAR}"
MONTH_FIRST = f"{MONTH}{GAP}{THE}{DAY}{YEAR}"
HYPHENATED = "[0-9]{4}[-–][0-9]{2}[-–][0-9]{2}(?![0-9])"
SLASHED = "[0-9]{4}/[0-9]{1,2}/[0-9]{1,2}(?![0-9])"
WRITTEN = f"(?:{DAY_FIRST}|{MONTH_FIRST})"
# It takes one character and looks ahead for the rest, so that dates which overlap are all found.
DATE_AHEAD = f"{START}(?=[0-9adfjmnos])(?=({HYPHENATED}|{SLASHED}|{WRITTEN}))[0-9a-z]"

# A second day may borrow its month and year from the date that it is linked to.
LINK = f"(?: ?[-–/&] ?|(?: ?,|){GAP}(?:or|and|to|through){GAP}){THE}"
NOT_AFTER_OTHER_NUMBER = "(?<![0-9][:./–-])(?<!utc[+–-])(?<!gmt[+–-])"
NOT_BEFORE_UNIT = (
    "(?![:.][0-9]|/[0-9]{1,2}/[0-9]{4}| ?[°%]"
    rf"| (?:[ap]\.?m|utc?|gmt|h|hours?|minutes?|days?|degrees?){END})"
)
# The lookaheads in front only save time: a day is never far from its month.
TWO_DAYS = (
    f"{START}(?=[0-9adfjmnos])(?![0-9][0-9]?{GAP}[0-9]|[0-9][0-9]?[ &/–-][0-9 &/–-]{{18}})"
    f"(?:{NOT_AFTER_OTHER_NUMBER}{DAY}(?:{OF}{MONTH}|[-–/]{DAY}|){LINK}{WRITTEN}"
    f"|{MONTH}{GAP}{THE}{DAY}(?:{COMMA}{DAY}|){LINK}{DAY}(?:{LINK}{DAY}|){YEAR}"
    f"|(?:{HYPHENATED}|{SLASHED}|{WRITTEN}){LINK}(?!{WRITTEN})(?:{MONTH}{GAP}|){DAY}{NOT_BEFORE_UNIT})"
)


def iso_date(written: str) -> str:
    parts = compiled(f"[0-9]+|{SHORT_MONTHS}").findall(written)
    year = next(part for part in parts if len(part) == 4)
    month, day = sorted((part for part in parts if len(part) < 4), key=str.isdigit)
    number = str(MONTHS.index(month) + 1) if month in MONTHS else month
    return f"{year}-{number.zfill(2)}-{day.zfill(2)}"


def named_dates(text: str) -> Mention | None:
    dates = {iso_date(written) for written in set(compiled(DATE_AHEAD).findall(text))}
    is_unclear = len(dates) == 1 and (not is_real_date(min(dates)) or find(TWO_DAYS, text))
    return UNCLEAR if is_unclear else only(dates)


# ---- Naming a measure: what angles and instants share ----

# A text with more numbers to weigh than this names no one answer. It bounds the time that a flood takes.
MAX_MENTIONS = 200
# How many characters on each side of a number can change what it means.
CONTEXT = 80

ABOUT = r"(?:(?:about|around|approximately|approx\.?|roughly|nearly|near|circa|ca?\.|exactly) |[≈~] ?)"
MAYBE = "(?:maybe|perhaps|possibly)"
HEDGE = f"(?:or(?: (?:{MAYBE}|even|else|rather))?|{MAYBE})"
# What joins the ends of a range, or two guesses.
JOIN = rf"(?: ?(?:--|[–/~≈-]|\.\.\.?|…) ?|[ ,.;(\[\n]{{1,3}}(?:{HEDGE}|and|to|through|until|vs\.?) )"
MARGIN_WORDS = "tolerance|accuracy|precision|uncertainty|error|margin"
FILLER = (
    "(?:[ :=(≈~<]|of|is|was|the|an?|about|around|roughly|approximately|up to|at most|less than|under"
    "|required|requested|stated|perhaps|maybe|likely|probably|may be|could be){0,12}"
)
MARGIN_BEFORE = (
    f"(?:±|{START}(?:within|plus or minus|give or take|nearest|better than|(?:{MARGIN_WORDS})s?"
    "|(?:off|uncertain) by|(?:accurate|precise|good|correct|reliable) to))"
    f"{FILLER}(?:[0-9.]{{1,8}}°?{JOIN})?{TEXT_END}"
)


def context(match: re.Match[str]) -> tuple[str, str]:
    text, start, end = match.string, match.start(), match.end()
    return text[max(0, start - CONTEXT) : start], text[end : end + CONTEXT]


def agree(one: Mention, other: Mention, kind: str) -> bool:
    """Say whether the coarser mention is the finer again: rounded, or with its minutes or seconds left off."""
    fine, coarse = (one, other) if one.step <= other.step else (other, one)
    gap = difference(fine.amount, coarse.amount, kind)
    if one.is_decimal == other.is_decimal and (one.is_linked or other.is_linked or one.step == other.step):
        return gap == 0
    return 2 * abs(gap) <= coarse.step or (not coarse.is_decimal and 0 < gap < coarse.step)


def named_measure(mentions: Iterable[Mention], kind: str) -> Mention | None:
    """Return the one value that all the mentions give."""
    agreed: list[Mention] = []  # the finest comes first
    for mention in mentions:
        if not value_of(mention) or (agreed and not agree(agreed[0], mention, kind)):
            return UNCLEAR
        agreed = sorted([*agreed, mention], key=lambda each: each.step)
    # Decimal degrees are what is asked for, so another form only restates them.
    return min(agreed, key=lambda each: not (each.is_decimal and each.step < ONE), default=None)


# ---- Naming degrees ----

NUMBER = "[0-9]+(?:[.,][0-9]+)?(?![0-9])"
SIXTIETHS = "[0-9]{1,2}(?:[.,][0-9]{1,20})?(?![0-9])"
DEGREE = (
    rf"(?: ?°|[ -]?(?:(?:in )?decimal )?deg(?:rees?|s)?{WORD_END}(?:\.(?= [0-9]+ ?min))?"
    f"| ?d(?= ?{SIXTIETHS} ?m{WORD_END}))"
)
MINUTE = f" ?(?:′|(?:(?:arc[ -]?)?min(?:ute)?s?|m){WORD_END})"
SECOND = f" ?(?:″|(?:(?:arc[ -]?)?sec(?:ond)?s?|s){WORD_END})"
NEXT_PART = ",? ?(?:and )?"
ANY_SIGN = f"(?:(?:{SIGN_NAMES}){WORD_END}|[♈-♓])"
# A sign that a small angle follows belongs to that angle.
IN_SIGN = (
    rf"(?:(?:,? (?:of|in|into)(?: the sign(?: of)?)?)?(?: (?:tropical|retrograde|rx?|℞))? ?"
    rf"| ?\((?=(?:in )?{ANY_SIGN}\))(?:in )?)"
    rf"{ANY_SIGN}(?: ?{ANY_SIGN}(?<=[♈-♓]))?(?! ?[12]?[0-9](?:\.[0-9]+)?{DEGREE})"
)
# It opens with a digit, and only then looks behind, so that a search skips all other text quickly.
LEADING_NUMBER = (
    r"(?P<degrees>[0-9](?<![a-zé0-9].)(?<![0-9][.,:/^].)(?<![ \n]\..)[0-9]{0,8}(?:[.,][0-9]+)?)"
    r"(?![0-9]|[.,:/][0-9])"
)
# Minutes need no mark in "3°27" and "3 Leo 27".
BEFORE_MINUTES = (
    f"(?:{NEXT_PART}(?={SIXTIETHS}{MINUTE})|(?<=°)(?![0-9.]{{1,9}}°)"
    rf"|(?<=[a-z♈-♓°]) ?(?=[0-9]{{2}} ?(?:[.,)](?![0-9])|{LINE_END})))"
)
BEFORE_SECONDS = f"(?:{NEXT_PART}(?={SIXTIETHS}{SECOND})|(?<=′))"
ANGLE_PARTS = (
    f"(?P<unit>{DEGREE})?(?P<middle>{IN_SIGN})?(?:{BEFORE_MINUTES}(?P<minutes>{SIXTIETHS})(?:{MINUTE})?"
    f"(?:{BEFORE_SECONDS}(?P<seconds>{SIXTIETHS})(?:{SECOND})?)?)?(?P<after>{IN_SIGN})?"
)
ENDS_LINE = rf"[′″]? ?(?:[(\[][^\n]{{0,80}}|[.,!|)\]]? ?){LINE_END}"
ANGLE_IN_PROSE = f"{LEADING_NUMBER}(?={DEGREE}|{ENDS_LINE}){ANGLE_PARTS}"
ANGLE_IN_MARK = f"{LEADING_NUMBER}{ANGLE_PARTS}"

# In "123.4 ± 0.1°" the degree mark is that of both numbers.
PLUS_OR_MINUS = (
    (rf"±(?:(?<=[0-9]±)|(?<=[0-9] ±)) ?{NUMBER} ?\)?(?={DEGREE})", ""),
    (f"± ?{NUMBER}(?:{DEGREE}(?: ?{SIXTIETHS}{MINUTE})?|{MINUTE}|{SECOND})?", ""),
    (r"\( ?\)", ""),
    ("  +", " "),
)
MINUS_BEFORE = rf"(?:(?<![a-zé0-9°′″)-])-|[ \n]–){TEXT_END}"
SIGN_BEFORE = rf"(?<![a-zé])({ANY_SIGN})\)?[ ,:(]{{0,3}}(?:at )?{ABOUT}?{TEXT_END}"
# A line that is only a number, or only a name for the longitude and a number, is not prose.
FIELD_BEFORE = (
    r"\n(?:[^\n]{0,50}(?:longitude|ℓ|ascendant|asc|answer|estimate|result|degrees)[^\n:=≈]{0,50}[:=≈])?"
    rf"[ (\[]{{0,2}}{ABOUT}?[+–-]?{TEXT_END}"
)
VALUE_BEFORE = (
    rf"(?:[\n:=≈~(\[,;→|]|[0-9°′″]{JOIN}|{START}(?:is|was|be|at|of|as|with|gets?|gives|yields|between|therefore|thus|so|likely|probably"
    rf"|say|longitude|ℓ|{HEDGE}|{ANY_SIGN})|{ABOUT}) ?[+–-]?{TEXT_END}"
)
OTHER_UNIT = (
    r"(?: ?[%+×^=√π⅓⅔]|x| [0-9]{1,2}[ /][0-9]| ?(?:st|nd|rd|th|[ap]\.?m|utc?|gmt|h|hours?|min(?:ute)?s?"
    "|sec(?:ond)?s?|days?|weeks?|months?|years?|rad(?:ians?)?|arc[a-z]*|au|km|decimals?|places|digits"
    f"|significant|dp|(?:of )?{MONTH}){WORD_END})"
)
WORD_AFTER = f" ?(?!(?:or|to|and|is|if|in the|give|plus|{MAYBE}|approx[a-z]*){WORD_END})[a-zé]"
# A margin is a round number, so "to the required precision is 123.45°" gives none.
ROUND_NUMBER = rf"(?:0[.,][0-9]+|[0-4]?[0-9](?:[.,][0-9])?){TEXT_END}"
MARGIN_AFTER = f" ?(?:of )?(?:{MARGIN_WORDS}){END}(?!{FILLER}[0-9])"
# Coordinates, speeds and distances are angles too, but not the longitude.
OTHER_ANGLE_BEFORE = (
    f"(?:{START}(?:latitude|obliquity|declination|mod|modulo|measured from){FILLER}[+-]?"
    f"|[°′″] ?(?:[ns]|north|south)[ ,;/]{{1,3}}(?:and )?(?:longitude )?){TEXT_END}"
)
OTHER_ANGLE_AFTER = (
    " ?(?:[nscf]|north|south|latitude|(?:per |/ ?|a )(?:day|hour|year)"
    "|east of|w|west|(?:of|into) th[a-z]+ sign|larger|smaller|further|more|less|higher|lower"
    "|past|short|ahead|behind|away|off|from(?! (?:the )?(?:vernal|equinox|march|spring|true|first|aries|0)))"
    f"{WORD_END}"
)
NUMBER_BEFORE = f"(?<![0-9:.,/-])[0-9]{{1,3}}(?:[.,][0-9]+)?{JOIN}{ABOUT}?{TEXT_END}"
NUMBER_AFTER = f"{JOIN}{ABOUT}?[0-9]{{1,3}}(?:[.,][0-9]+)?(?![0-9]|[.,:][0-9]|{DEGREE}|{OTHER_UNIT})"
LINKED_BEFORE = f"(?:[0-9°′″]|deg|degrees|{ANY_SIGN})(?! ?≈){JOIN}{TEXT_END}"
LINKED_AFTER = f"(?! ?≈){JOIN}[0-9]"
GIVEN_NUMBER = rf"[0-9]+(?:\.[0-9]+|(?={DEGREE}))"


# Other ways of writing an angle, as the patterns above would have them.
ANGLE_SPELLINGS = (
    (r"°\.([0-9]+)", r".\1°"),
    (r"(?:the|all|full|(?<![0-9.])0°? ?(?:to|and|[–-])) ?360(?![.,][0-9])°?", "circle"),
    (r" (?<=\.[0-9]{3} )(?=(?:[0-9]{3} ){0,3}[0-9]{1,3} ?(?:[°±\n]|$))", ""),
    (r"(?<=[0-9])(?: ?½| 1/2(?![0-9]))", ".5"),
    (r"(?<=[0-9])(?: ?¼| 1/4(?![0-9]))", ".25"),
    (r"(?<=[0-9])(?: ?¾| 3/4(?![0-9]))", ".75"),
    (f"(?<=[0-9]) ?(?:mas|milli.?arc.?sec[a-z]*){WORD_END}", "e-3″"),
    ("(?<=[0-9]) ?m(?:illi.?)?deg[a-z]*", "e-3°"),
    (r"± ?10\^", "± 1e"),
)
SHORT_SIGN = f"(?<=[°′″] )(?!can [a-z])({'|'.join(name[:3] for name in SIGN_BY_NAME)}){WORD_END}"
SCIENTIFIC = r"(?<![0-9.])([0-9]{1,3}(?:\.[0-9]{1,20})?)(?:e| ?[×x] ?10\^)([+-]?0?[0-9])(?![0-9])"
# Other ways of writing an error bar. An interval is first put as "[a, b]".
ENDS = rf"(?<![0-9.:,-])(?:between )?({NUMBER})°?(?:-| ?– ?| to | and )({NUMBER})(?![:-][0-9])"
WITHIN = "within(?![^a-z]{1,14}(?:deg[a-z]* )?of (?!th(?:at|is)|it|the tru))"
BAR_WORDS = f"{START}(?:plus (?:or )?minus|give or take|(?:error )?bar|half.width|{WITHIN}|{MARGIN_WORDS})"
BAR_SPELLINGS = (
    (r" ?\(?(?<![0-9.])[0-9]{2} ?%\)?", ""),
    (r"\+(?:([0-9.]{1,20})°?[ /]{0,3}-\1(?![0-9])|[0-9.]{1,20}°? ?/ ?-[0-9.]+°?)", r" ± \1"),
    (r" ?\| ?(±[^|\n]{0,30})\|?", r" \1"),
    (f"lower[^0-9]{{0,20}}({NUMBER})[^0-9]{{1,20}}upper[^0-9]{{0,20}}({NUMBER})|{ENDS}", r"[\1\3, \2\4]"),
    (f"{BAR_WORDS}(?: deg[a-z]*)?{FILLER}[|± ]{{0,4}}(?=[0-9])", "± "),
)
NO_ANGLE = f"{OTHER_UNIT}| ?(?:milli|micro|nano|percent|[µéu](?:as|deg|rad)|mrad)"
EARLIER_BAR = r"(?<![0-9.])([0-9]{1,3}(?:\.[0-9]+)?)[°, \n]{0,4}(?=(±[^\n]{0,60}))"
INTERVAL = r"[(\[]([0-9]{1,3}(?:\.[0-9]+)?)°?, ?([0-9]{1,3}(?:\.[0-9]+)?)°?[)\]]"
BAR = (
    rf"± ?{ABOUT}?([0-9]{{0,3}}[.,]?[0-9]{{1,40}})(?![0-9]|[.,][0-9])"
    f"(?:({MINUTE})(?: ?({SIXTIETHS}){SECOND})?|({SECOND})|{DEGREE} ?({SIXTIETHS}){MINUTE}|(?!{NO_ANGLE}))"
)


def written_out(match: re.Match[str]) -> str:
    amount: int = amount_of(match[1]) * 10 ** (int(match[2]) + 9) // 10**9
    return f"{amount // ONE}{decimals_text(amount)}"


def middle_and_bar(match: re.Match[str]) -> str:
    """An interval runs eastward from its first end, and so may pass through 0°."""
    half = (amount_of(match[2]) - amount_of(match[1])) % CIRCLE // 2
    return match[0] if 4 * half > CIRCLE else degrees_text(amount_of(match[1]) + half) + bar_text(half)


def with_whole_angles(text: str, kind: str) -> str:
    text = compiled(SCIENTIFIC).sub(written_out, rewrite(ANGLE_SPELLINGS, text))
    text = compiled(SHORT_SIGN).sub(lambda short: min(n for n in SIGN_BY_NAME if n[:3] == short[0]), text)
    return text if kind == "degrees" else compiled(INTERVAL).sub(middle_and_bar, rewrite(BAR_SPELLINGS, text))


def with_bar(value: str | None, text: str, kind: str) -> str | None:
    """Add to an estimate the first error bar in the text, if it has one."""
    bar = find(BAR, text) if value and kind == "estimate" else None
    if not bar:
        return value
    size = amount_of(bar[1]) + amount_of(bar[3] or bar[5] or "0") // 60
    return f"{value}{bar_text(rounded(size // (60 if bar[2] else 3600 if bar[4] else 1)))}"


def angle_of(match: re.Match[str], before: str, after: str) -> Mention:
    degrees, minutes, seconds = match.group("degrees", "minutes", "seconds")
    size, step = amount_of(degrees), step_of(degrees)
    if minutes and step == ONE:
        if max(amount_of(minutes), amount_of(seconds or "0")) >= 60 * ONE:
            return UNCLEAR
        size += rounded((amount_of(minutes) * 60 + amount_of(seconds or "0")) // 3600)
        step = step_of(seconds) // 3600 if seconds else step_of(minutes) // 60
    sign = find(f"({ANY_SIGN})", match["middle"] or match["after"] or "") or find(SIGN_BEFORE, before)
    start = SIGNS.index(SIGN_BY_SPELLING[sign[1]]) * 30 * ONE if sign else 0
    is_linked = bool(opening(LINKED_AFTER, after) or find(LINKED_BEFORE, before))
    # "123° in Leo" is a whole longitude already, and so is "30° Taurus".
    if start and size <= 30 * ONE and size != start:
        return Mention(degrees_text(start + size), start + size, step, False, is_linked)
    lacks_sign = not sign and size < 30 * ONE and opening(f"[a-z ,(]{{0,30}}(?!aries){ANY_SIGN}", after)
    if lacks_sign or opening(" ?[+×] ?[0-9]", after) or find(f"[0-9°] ?[+×] ?{TEXT_END}", before):
        return UNCLEAR
    size = -size if find(MINUS_BEFORE, before) else size
    is_decimal = not minutes and (not sign or step < ONE or size >= 30 * ONE)
    return Mention(degrees_text(size), size, step, is_decimal, is_linked)


def is_longitude(match: re.Match[str], before: str, after: str, marked: bool) -> bool:
    """A number with no degree mark counts where only the answer would stand, which a mark makes likelier."""
    if not match["unit"]:
        is_count = match[0].isdigit() and opening(WORD_AFTER, after) and not find(LINKED_BEFORE, before)
        is_other = amount_of(match["degrees"]) >= 1000 * ONE or is_count or opening(OTHER_UNIT, after)
        if is_other or not find(VALUE_BEFORE if marked else FIELD_BEFORE, before):
            return False
    if opening(ROUND_NUMBER, match["degrees"]) and (
        opening(MARGIN_AFTER, after) or find(MARGIN_BEFORE, before)
    ):
        return False
    return not opening(OTHER_ANGLE_AFTER, after) and not find(OTHER_ANGLE_BEFORE, before)


def angles_in(text: str, prompt: str, marked: bool) -> Iterator[Mention]:
    """A number that the prompt gave counts only if it is put as a value, and the text has no other."""
    given, echoes, has_other = compiled(GIVEN_NUMBER).findall(prompt), [], False
    text = rewrite(PLUS_OR_MINUS, text) if "±" in text else text
    for count, match in enumerate(find_all(ANGLE_IN_MARK if marked else ANGLE_IN_PROSE, text)):
        if count == MAX_MENTIONS:
            yield UNCLEAR
        before, after = context(match)
        if not is_longitude(match, before, after, marked):
            continue
        # In a mark the other end of "123 to 125°" is a mention itself.
        is_range = not marked and (opening(NUMBER_AFTER, after) or find(NUMBER_BEFORE, before))
        angle = UNCLEAR if is_range else angle_of(match, before, after)
        if not (angle.is_decimal and not angle.is_linked and match["degrees"] in given):
            has_other = True
            yield angle
        elif find(VALUE_BEFORE, before):
            echoes.append(angle)
    if not has_other:
        yield from echoes


# ---- Naming instants ----

# As almanacs and Horizons write it: "1987 May 3", "1987-May-03".
YEAR_FIRST = rf"[0-9]{{4}}[ -]{MONTH}[ -]{DAY}(?![.:][0-9])"
ANY_DATE = f"{HYPHENATED}|{SLASHED}|{WRITTEN}|{YEAR_FIRST}"
UTC = f"(?:utc|ut1?|gmt|z|zulu|(?:coordinated )?universal time|greenwich mean time){END}"
HALF_DAY = rf"(?:[ap]\.? ?m\.?|noon|midnight|in the (?:morning|afternoon|evening)){WORD_END}"
# Digits with no colon are a time only before am, pm or UTC.
CLOCK = (
    r"(?<![0-9][:.])(?<![tz][+–-])(?:[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?(?![0-9])"
    rf"|[0-9]{{1,2}} ?h ?[0-9]{{2}}(?![0-9])"
    rf"(?: ?m(?:in)?{WORD_END}(?: ?[0-9]{{1,2}}(?:\.[0-9]+)? ?s{WORD_END})?)?"
    rf"|[0-9]{{1,2}}(?:\.[0-9]{{2}})?(?= ?(?:o clock )?{HALF_DAY})"
    rf"|(?:(?<=at )|(?<=[0-9] )|(?<=[0-9], )|(?<=about )|(?<=around ))"
    rf"[0-9]{{1,2}}(?:\.?[0-9]{{2}})?(?= ?(?:h |hours )?{UTC})"
    f"|[0-9]{{1,2}}(?=h {UTC})|(?:(?<=at )|(?<=around ))[0-9]{{1,2}}(?=h{END})"
    f"|(?<!after )(?<!before )(?:noon|midday|midnight){END})"
)
ZONE_ABBREVIATION = (
    r"(?:[ecmp][sd]?t|a[sd]t|ak[sd]t|h[sd]t|n[sd]t|[cem]es?t|wet|west|bst|ist|jst|kst|msk|hkt|sgt|pkt|npt|ict|pht"
    rf"|wib|a[ecw][sd]t|nz[sd]?t|a[ecw]t|idt|irst|myt|wita|cot|pet|clt|vet|sast|eat|wat|cat|brt|art|gst|trt"
    rf"|lmt|lst|lt|tt|tdt|tdb|tai){END}(?!\.\))"
)
NO_PLACE = (
    "(?!(?:the|a|at|in|is|was|on|and|or|of|for|by|as|to|my|this|that|which|when|with|best|exact|approximate"
    f"|estimated|crossing|clock|hour|utc|ut|gmt|universal|greenwich|case|fact|decimal|{MONTH}){END})"
)
OTHER_ZONE = (
    f"(?:{ZONE_ABBREVIATION}|(?:local|eastern|central|mountain|pacific){END}"
    f"|(?:africa|america|asia|australia|europe)/|(?:{NO_PLACE}[a-zé]{{2,20}} ){{1,3}}time{END}"
    f"|(?<=in )(?<![0-9]{{4}} in )(?<!-[0-9]{{2}} in ){NO_PLACE}[a-zé])"
)
OFFSET = rf"[0-9]{{1,2}}(?::?[0-9]{{2}}|\.[0-9]{{1,2}})?(?![0-9]|:[0-9]| ?(?:{HALF_DAY}|min|days?{END}))"
AFTER_CLOCK = (
    f"(?:(?: o clock)? ?(?P<half>{HALF_DAY}))?(?: ?(?:hours|hrs|h){END})?"
    rf"(?P<offset>(?: ?\(| )?[+–-]{OFFSET})?"
)
ZONE = (
    rf"(?: ?,? ?(?:in )?(?:{ZONE_ABBREVIATION} ?(?=\({UTC}[+–-]))?[(\[]? ?(?:in )?(?:(?P<utc>{UTC})"
    f"(?P<shift>(?: ?[+–-]| ?[+] | [–-] (?![0-9:]+ [a-z])){OFFSET}(?! ?{UTC}))?|(?P<foreign>{OTHER_ZONE})))?"
)
DATE_OR_CLOCK = (
    f"(?:{START}(?=[0-9adfjmnos])|t(?<=[0-9]t))(?:(?P<date>{ANY_DATE})|(?P<clock>{CLOCK}){AFTER_CLOCK}){ZONE}"
)
ZONE_BEFORE = f"{START}(?:{ZONE_ABBREVIATION}|local time)[ ):]{{1,4}}(?:{HYPHENATED} )?{TEXT_END}"
LEADS_TO_DATE = rf"^[ ,)]{{0,3}}(?:on |of )?(?:[a-z]{{3,6}}day,? )?(?:the )?{TEXT_END}"
HOUR_BEFORE = f"(?<![0-9:.,/–-])[0-9]{{1,2}}{JOIN}{TEXT_END}"
TIME_LINKED_AFTER = rf"\)?{JOIN}{ABOUT}?[0-9]"
TIME_LINKED_BEFORE = f"{START}{HEDGE} {ABOUT}?{TEXT_END}"
CLOCK_PARTS = f"^([0-9]{{1,2}}?)(?:[^0-9]*([0-9]{{2}}))?(?:[^0-9]+([0-9.,]+))?[^0-9]*{TEXT_END}"
OFFSET_PARTS = rf"([+–-]) ?([0-9]{{1,2}}?(?:\.[0-9]+)?):?([0-9]{{2}})?{TEXT_END}"
# "14:21 or 22" and "14:21 or the next day" offer a second instant without writing it out.
SECOND_GUESS = (
    rf"\)?[ ,.;(\[\n]{{1,3}}{HEDGE} (?:on |in )?(?:the )?"
    f"(?!{ANY_DATE}|{CLOCK})(?:[0-9]|{MONTH}|(?:next|following|previous) day|(?:a )?day )"
)
UNREAD_TIME = r"morning|afternoon|evening|night|o clock|[0-9]{4}[-0-9]{0,6}(?:\.|,? at |[ t])[0-9]"
# Other ways of writing a date, and a date and its time that stand apart.
DATE_SPELLINGS = (
    (rf"(?<![0-9.])(?!{HYPHENATED})([0-9]{{4}})([.-])([0-9]{{1,2}})\2([0-9]{{1,2}})(?![0-9])", r"\1/\3/\4"),
    (r"(?<![0-9.])([0-9]{1,2})\.([0-9]{1,2})\.([0-9]{4})(?![0-9])", r"\3/\2/\1"),
    (rf"({ANY_DATE})[ ,|]*[.\n]+(?=[^0-9\n.]{{0,50}}{CLOCK}[^0-9\n]{{0,30}}{LINE_END})", r"\1 "),
    (rf"(:[0-9]{{2}}[^0-9\n]{{0,12}})\n(?=date[ a-z()]{{0,8}}[:|][^:\n]{{0,30}}{LINE_END})", r"\1 "),
)
YEARLESS = (
    rf"{START}(?<![0-9][:./–-])(?<![0-9]{{4}} )(?:{DAY}{OF}{MONTH}(?<!\.)|{MONTH} {THE}{DAY}(?![:.][0-9]))"
    rf"(?!\.?{YEAR}|\.? [0-9]{{1,2}},? [0-9]{{4}})"
)


def with_whole_dates(text: str, prompt: str) -> str:
    """A date with no year is in the year that was asked about."""
    year = find("[12][0-9]{3}", prompt)
    text = compiled(YEARLESS).sub(lambda day: f"{day[0]} {year[0]}", text) if year else text
    return rewrite(DATE_SPELLINGS, text)


def hour_of_day(hour: int, half: str | None) -> int | None:
    if not half:
        return hour
    if half[0] == "p" or half.endswith(("noon", "evening")):
        return hour + 12 if hour < 12 else hour
    return hour % 12 if hour <= 12 else None


def offset_of(written: str | None) -> int | None:
    """Return how far a zone is ahead of UTC, or None if no zone could be."""
    match = find(OFFSET_PARTS, written or "+0")
    if not match or int(match[3] or 0) >= 60:
        return None
    size = amount_of(match[2]) * 3600 + amount_of(match[3] or "0") * 60
    return None if size > 14 * 3600 * ONE else size if match[1] == "+" else -size


def instant_of(clock: re.Match[str], date: re.Match[str]) -> tuple[Mention, bool]:
    """Also say whether the time is in another zone. One with no zone of its own takes that of its date."""
    written, (before, after) = find(CLOCK_PARTS, clock["clock"]), context(clock)
    parts = list(filter(None, written.groups())) if written else ["0" if "night" in clock["clock"] else "12"]
    zone = clock if clock["offset"] or clock["utc"] or clock["foreign"] else date
    hour, minute, second = [*parts, "0", "0"][:3]
    full_hour, offset = hour_of_day(int(hour), clock["half"]), offset_of(zone["offset"] or zone["shift"])
    time = None if full_hour is None else time_of_day(str(full_hour), minute, second)
    if time is None or offset is None or find(HOUR_BEFORE, before) or opening(SECOND_GUESS, after):
        return UNCLEAR, False
    # 09:00-11:00 is a range, where 09:00-05:00 and T09:00-11:00 end in an offset.
    is_later = -offset >= int(hour) * 3600 * ONE and len(parts) < 3 and clock[0][0] != "t"
    if opening("[–-]", clock["offset"] or "") and (clock["utc"] or is_later):
        return UNCLEAR, False
    amount = midnight_of(iso_date(date["date"])) + time - offset
    step = (3600 * ONE, 60 * ONE, step_of(second))[len(parts) - 1]
    is_linked = bool(opening(TIME_LINKED_AFTER, after) or find(TIME_LINKED_BEFORE, before))
    is_foreign = not (zone["offset"] or zone["utc"]) and bool(zone["foreign"] or find(ZONE_BEFORE, before))
    return Mention(instant_text(amount), amount, step, False, is_linked), is_foreign


def clocks_with_dates(tokens: list[re.Match[str]]) -> Iterator[tuple[re.Match[str], re.Match[str]]]:
    """A time goes with the date that it leads to, or else with the last before it, or else with the first."""
    date = next(token for token in tokens if token["date"])
    for token, following in zip(tokens, [*tokens[1:], tokens[-1]]):  # noqa: B905 (Python 3.9 has no strict)
        if token["date"]:
            date = token
        elif token["utc"] or token["half"] or not find(MARGIN_BEFORE, context(token)[0]):
            leads = following["date"] and find(LEADS_TO_DATE, token.string[token.end() : following.start()])
            yield token, following if leads else date


def instants_in(text: str) -> list[Mention]:
    """A date with no time is noon, unless it only repeats the date of a time, or its time was not read."""
    tokens = list(islice(find_all(DATE_OR_CLOCK, text), MAX_MENTIONS + 1)) if find("[0-9]{4}", text) else []
    days = {token: iso_date(token["date"]) for token in tokens if token["date"]}
    if not days or len(tokens) > MAX_MENTIONS or not all(map(is_real_date, days.values())):
        return [UNCLEAR] if days else []
    pairs = list(clocks_with_dates(tokens))
    times = [instant_of(*pair) for pair in pairs]
    found = [each for each, is_foreign in times if not is_foreign]
    # A time in another zone may restate one in UTC. It cannot stand alone, or as a second guess.
    guesses = (each for each, is_foreign in times if is_foreign and each.is_linked)
    if times and (not found or any((each.amount - found[0].amount) % (1800 * ONE) for each in guesses)):
        return [UNCLEAR]
    timed = {days[date] for _, date in pairs}
    for date in (date for date in days if days[date] not in timed):
        if pairs or date["foreign"] or opening(SECOND_GUESS, context(date)[1]) or find(UNREAD_TIME, text):
            return [UNCLEAR]
        found.append(Mention(f"{days[date]} 12:00:00", midnight_of(days[date]) + WHOLE_DAY // 2, WHOLE_DAY))
    return [UNCLEAR] if find(TWO_DAYS, text) else found


# ---- Strict and lenient reading ----


def named_in(text: str, asked: Asked, marked: bool = False) -> Mention | None:
    """Return the answer that a plain text names. Inside a mark, a number needs no degree mark."""
    if asked.kind == "instant":
        return named_measure(instants_in(text), "instant")
    if asked.kind in UNIT_BY_KIND:
        return named_measure(angles_in(f"\n{text}", asked.prompt, marked), "degrees")
    return named_dates(text) if asked.kind == "date" else only(named_words(text, asked.kind))


def asked_of(kind: str, prompt: str, instruction: str) -> Asked:
    if kind not in ANSWERS_BY_KIND:
        raise ScorerError(f"unknown answer kind {render_value(kind)}")
    return Asked(kind, prompt, instruction)


def read_reply(reply: str | None, kind: str, prompt: str = "", instruction: str = "") -> Answer:
    """Find the answer in a reply: strictly if it has the form asked for, and otherwise leniently."""
    asked = asked_of(kind, prompt, instruction)
    text = lower(reply or "").replace("\r", "\n").rpartition("</think>")[2]
    text = "" if "<think>" in text else text
    value = bare_answer(last_line(text, kind), kind)
    if value is not None:
        return Answer(value, "strict")
    plain = plain_text(f"\n{text}", asked) if kind in UNIT_BY_KIND else without_prompt(text, asked, simplify)
    value = with_bar(value_of(named_in(plain, asked)), plain, kind)
    return Answer(value, "unparsed" if value is None else "lenient")


# ---- The final answer: what is not reply ----

THOUGHT = "(?:think|thinking|thought|reasoning)"
# "assistantfinal" is what is left of Harmony's final header when a server drops the special tokens.
REASONING_ENDS = (
    rf"</{THOUGHT}>|\[/think\]|◁/think▷|<channel\|>|assistantfinal|<\|channel\|>(?: ?final"
    r"(?: ?<\|constrain\|> ?[a-z]{1,20})?|[^<]*(?:<(?!\|(?:end|call|channel)\|)[^<]*)*<\|(?:end|call)\|>)"
)
REASONING_OPENS = rf"<{THOUGHT}>|\[think\]|◁think▷|<\|channel(?:>thought|\|>)"
TURN = r"<(?:\|(?:im_)?start\|>|start_of_turn>|\|turn>)"
SPECIAL_TOKENS = (
    (rf"{TURN}user|<\|user\|>|\[inst\]", "\nuser:"),
    (rf"{TURN}(?:assistant|model)?|<(?:/?s|[be]os|pad|end_of_turn|turn\|)>", " "),
    (r"<[|｜](?!(?:begin|end)_of_box\|)[a-z0-9_▁ :./-]{1,60}[|｜]>", " "),
    # What follows a code fence on its line is the name of a language, unless it is the answer.
    (rf"\n[ \t>]*(?:\x60{{3,}}|~{{3,}}) ?(?:(?!{SIGN}|{CHOICE})[a-z][a-z0-9+-]*)?[ \t]*(?={LINE_END})", "\n"),
)
NEXT_TURN = r"\n[ #*>]{0,9}(?:user|human|q|(?:follow[ -]up |next )?(?:question|problem))[ 0-9]{0,4}\**:"


def reply_proper(reply: str) -> str:
    """Return it in lower case, after a line end, and with no reasoning, special tokens or code fences."""
    text = compiled(REASONING_ENDS).split(lower(reply).replace("\r", "\n"))[-1]
    return "" if find(REASONING_OPENS, text) else rewrite(SPECIAL_TOKENS, f"\n{text}")


# ---- The final answer: the value that some words give ----

WEEKDAY = "(?:mon|tues|wednes|thurs|fri|satur|sun)day"
# Words that may stand before a value, and change nothing.
SOFT = (
    rf"(?:[ ,:(\[]|{ABOUT}|(?:(?:most |very )?likely|probably|then|therefore|thus|still|already|actually|located|at"
    f"|positioned|close to|somewhere|between|either|in|on|the|sign|range|of|tropical|sidereal){WORD_END}){{0,16}}"
)
GUESS = f"{START}{HEDGE} {SOFT}§"
# These are by whether the kind is measured. There a bracket with no digit may hold a sign or a zone.
ASIDES = (r"\([^()]*(?:\([^()]*\)[^()]*){0,4}\)?|\[[^\[\]]*\]", r"\([^()0-9]*[0-9][^()]*\)?")
EQUALS = rf"(?:[=≈→]|i\.e\.|{START}(?:that is|which is|giv(?:es|ing)|(?:corresponds|works out) to|equals)){SOFT}(?=§)"
CLAUSE_BREAK = (
    f"(?:[,;]| [–-]) (?!{SOFT}(?:§|[0-9])|[a-z ]{{0,15}}{EQUALS}|{GUESS})"
    "| (?:because|since|while|when|having|rather than|instead of"
    "|which (?!is|gives|corr|works|equ)|(?<!shortly )(?<!just )(?:after|before)) "
)
# "No because" is an answer, as "no, because" is, and "yes or maybe no" is a choice.
WORD_SPELLINGS = (
    (f"{START}(yes|no) (?=(?:because|since|as) )", r"\1, "),
    (rf"[ ,.(\[]{{1,3}}{HEDGE} (?={CHOICE}|(?:the )?[0-9])", " or "),
)


class Grammar(NamedTuple):
    """How a value of one sort opens, what a line of it holds, and the words that name or only place it."""

    value: str
    vocabulary: str
    subject: str
    placing: str


BODY = "(?:sun|moon|mercury|venus|mars|jupiter|saturn|uranus|neptune|pluto|earth)"
IS = (
    f"(?:{START}(?:is|was|be|been|remains|lies|lay|f[ae]lls?|stood|equals|becomes|(?:comes|works) (?:out|to|out to))"
    f"{END}|[=≈|→]|:(?![0-9])|(?<![0-9°′″])(?<![0-9°′″] )–)"
)
# As few words as will do, up to the next verb or sign that gives a value.
WORDS = "(?:[^:=≈|]|:(?=[0-9])){0,200}?"
ANGLES = Grammar(
    f"(?:[+-]?[0-9]{{1,3}}(?![0-9:]|(?:st|nd|rd|th| {MONTH}){WORD_END})|{ANY_SIGN}{SOFT}[0-9]{{1,2}}(?![0-9:]))",
    f"{ANY_SIGN}|{DEGREE}|{MINUTE}|{SECOND}|[0-9]|retrograde|rx|℞|ecliptic|longitude",
    f"(?:{START}(?:longitude|lon|lambda|ascendant|asc|rising degree|position){END}|ℓ)"
    f"(?: of |{WORDS}{IS}(?:(?:(?!, [a-z]|where|with| and )[^=≈]){{0,120}}[=≈]){{0,4}}?)",
    f"{START}{BODY}(?: at| in|{WORDS}{IS}(?: retrograde| direct)?)",
)
TIMES = Grammar(
    f"(?:[0-9](?![0-9.]*°)|{MONTH} [0-9]|{WEEKDAY}|noon|midnight)",
    rf"{MONTH}|{WEEKDAY}|{UTC}|{HALF_DAY}|{ZONE_ABBREVIATION}|[0-9](?![0-9]{{2}}\.[0-9])"
    "|st|nd|rd|th|days?|hours?|min[a-z]*|[:+thms]",
    f"{START}(?:reach|cross|pass|occur|happen|equal|moment|instant){WORDS}(?:{IS}| on| at| around)",
    f"{START}(?:{BODY}|it |event|ingress|station|quarter|time|date|utc|format){WORDS}(?:{IS}| on| at| around)",
)
SIGN_WORDS = Grammar(
    f"(?:{ANY_SIGN}|(?:it )?depends)",
    f"{ANY_SIGN}|{CHOICE}",
    f"{START}(?:sign|ascendant){WORDS}{IS}",
    f"{START}(?:{BODY}(?: in|{WORDS}{IS})|ha(?:d|s|ve) (?:just |already )?"
    f"(?:entered|(?:cross|mov)ed (?:on )?(?:in)?to))(?:{SOFT}[0-9.°′ ]{{2,12}})?",
)
YES_NO = Grammar(CHOICE, CHOICE, f"^(?={CHOICE}[,.!:–])", f"retrograde{WORDS}[:|–]")
GRAMMARS = {"degrees": ANGLES, "estimate": ANGLES, "date": TIMES, "instant": TIMES, "yes-no-depends": YES_NO}


@cache
def of_kind(pattern: str, kind: str) -> str:
    """From here on, § in a pattern stands for the opening of a value of the kind that was asked for."""
    return pattern.replace("§", GRAMMARS.get(kind, SIGN_WORDS).value)


def split(pattern: str, text: str, kind: str) -> list[str]:
    return compiled(of_kind(pattern, kind)).split(text)


def value_in(words: str, asked: Asked) -> Mention | None:
    """If the words name several, drop asides, then later clauses, then all but an equation's last term."""
    if opening(" ?not ", words):
        return UNCLEAR
    named = named_in(words, asked, marked=True)
    if named is not UNCLEAR or find(of_kind(GUESS, asked.kind), words):
        return named
    plain = rewrite([(ASIDES[asked.kind in UNIT_BY_KIND], " "), ("  +", " ")], words)
    clause = split(CLAUSE_BREAK, plain, asked.kind)[0]
    parts = (plain, clause, split(EQUALS, clause, asked.kind)[-1])
    return next(filter(value_of, (named_in(part, asked, marked=True) for part in parts)), UNCLEAR)


# ---- The final answer: statements ----

# How firmly some words give the answer. A hint counts only near the end of a reply.
HINTED, PLACED, NAMED, CONCLUDED, MARKED = range(5)
ANSWER_WORD = "(?:answer|estimate|guess|result|output|conclusion)"
LABEL = (
    f"(?:^|[0-9][.)] |: |{START}(?:(?:the|my|our) |(?=[a-z]+ answer)))"
    f"(?:(?:final|best|short|right|likely|correct(?:ed)?|revised|updated) ){{0,2}}{ANSWER_WORD}"
    rf"(?: ?\([^()]{{0,60}}\)| (?:in|for|of|to) {WORDS})?(?: ?[:=≈|→–](?![0-9]{{2}}[ :])| -(?= )|(?: is)? ?{TEXT_END}"
    f"|(?:(?: would| will)? {IS}[.…]*|(?<=final answer) ){SOFT}(?=§))|^(?:final|revised|corrected|correction):"
)
COMMITMENT = (
    f"{START}(?:go(?:ing)? with|settle on|(?:i|we)(?: d| would| ll)? (?:say|estimate|guess|put|place|make|take|pick)"
    f"(?: it| {WORDS}(?: as| at|{IS}))??)"
)
PUTTING = f"{START}(?:puts|places|putting|placing|makes) (?:it|(?:the )?[a-z]+)"
HINT = (
    f"{START}(?:(?:it|this|that|mine)(?: [a-z]+)? {IS}|it s|giv(?:es|ing)|yields|(?:i|we) [a-z]+"
    r"|prints?|it(?= depends))|^(?:[^a-zé]|rad|mod|deg)*[=≈]|(?<![0-9.])(?=[0-9.]+°? ±)"
    "|^(?:so|thus|hence|therefore)(?![a-z ]{0,20} (?:doesn|does|is not|was|begins|starts))"
    f"|^(?=.{{0,60}}(?:{START}is (?:the|my) [a-z ]{{0,30}}(?:{ANSWER_WORD}|longitude|ascendant|sign)|final answer))"
)
CUE = f"{START}(?:so|thus|hence|therefore|final(?:ly)?|in (?:conclusion|summary|short)|altogether){END}"
INFERENCE = f"{CUE}{WORDS}(?:{IS}| at)"
CORRECTION = f"{START}(?:wait|wrong|mistake|oops|correction|actually|on (?:second thoughts?|reflection)){END}"
EXPLANATION = (
    "^(?:working|explanation|reasoning|derivation|(?:here s |here is )?how|[a-z -]{0,12}(?:check|details|notes?))"
    f"[a-z ]{{0,30}}(?::|{TEXT_END})"
)
CONDITION = rf"{START}(?:if(?! (?:i|you|forced|pressed) )|whether|unless|suppose|e\.g|example){END}"
VARIANT = "without|ignoring|neglecting|(?:geo|astro)metric|topocentric|j2000|sidereal zodiac|would|between"
OTHER_QUANTITY = (
    f"{START}(?:(?:mean|heliocentric|geographic|initial|starting|reference) (?:ecliptic )?(?:longitude|position)"
    "|(?:first|initial|rough|preliminary) (?:answer|estimate|guess|pass)|(?:peri|ap)helion|anomaly|node|latitude"
    "|midheaven|descendant|sidereal time|julian|confidence|uncertainty|error|change|motion|speed|rate|elongation"
    f"|(?:in|to|for|at) (?:the )?j2000|epoch|previous|next|start|stop|beg[aiu]ns?|until){END}"
)
# A sentence is about something else if it names some of one of these, and none that the question does.
TOPICS = (
    f"{START}{BODY}{END}",
    rf"{START}(?:1[89]|2[01])[0-9]{{2}}(?![0-9]|\.[0-9])",
    f"{START}(?:opposition|conjunction|sidereal|vedic|new moon|full moon|(?:first|last)(?=.quarter))(?! time)",
)
ANGLE_GIVEN = rf"[0-9]{{1,3}}(?:\.[0-9]{{1,9}})?(?={DEGREE})"
TIME_TOPICS = (ANGLE_GIVEN, f"{START}(?:{SIGN_NAMES}){END}", f"{START}(?:station|turn|direct|retrograde)")
SENTENCE_END = (
    rf"(?<=[.!?]) (?!{GUESS})(?<!\.\. )(?<!approx\. )(?<!i\.e\. )(?<!e\.g\. )(?<! ca\. )(?<! c\. )"
    rf"(?!(?<=(?:{SHORT_MONTHS}|ept|deg|min)\. )[0-9])(?!(?<=[ap]\.m\. )(?!(?:it|this|that|the|i|note|then) ))"
    rf"|; (?!{GUESS})|, (?=(?:and )?so |but )"
)
EDGE = "(?:(?<![a-z])|(?![a-z]))"
IN_ANY_LINE = rf"{ABOUT}|{HEDGE}|and|to|between|at|on|in|of|the|it|tropical|[ ,.!?;()\[\]/±–-]"
MAX_LINES, MAX_SENTENCE = 300, 1000


def is_off_topic(words: str, asked: Asked) -> bool:
    """A time is on the topic if the angle that was asked about is named with it."""
    question, is_time = lower(asked.prompt), GRAMMARS.get(asked.kind) is TIMES
    topics = (*TOPICS, *(TIME_TOPICS if is_time else [MONTH])) if question else ()
    found = {each: {*compiled(each).findall(words)} for each in topics if find(each, words)}
    others = [each for each in found if found[each].isdisjoint(compiled(each).findall(question))]
    return (ANGLE_GIVEN not in found or ANGLE_GIVEN in others) and bool(others or find(OTHER_QUANTITY, words))


def leads_in(sentence: str, asked: Asked) -> Iterator[tuple[re.Match[str], int]]:
    """Find the ways in which a sentence leads up to a value, the firmest first."""
    grammar = GRAMMARS.get(asked.kind, SIGN_WORDS)
    ways = {LABEL: MARKED, COMMITMENT: CONCLUDED, grammar.subject: NAMED, PUTTING: NAMED}
    for way, rank in (ways | {grammar.placing: PLACED, HINT: HINTED, INFERENCE: HINTED}).items():
        pattern = of_kind(way if way is LABEL else f"(?:{way}){SOFT}(?=§)", asked.kind)
        for lead in islice(find_all(pattern, sentence), 3):
            before, after = sentence[: lead.start()], sentence[lead.end() :]
            # An opening phrase, such as "Counting from the Sun,", matters only if it sets the scene.
            intro = before if opening(r"\(?(?:in|on|at|by|referred) ", before) else before.rpartition(", ")[2]
            rest = split(CLAUSE_BREAK, after, asked.kind)[0] if grammar is TIMES else ""
            words = intro + lead[0] + rest if rank < CONCLUDED else lead[0]
            if is_off_topic(rewrite([(f"(?<=.){ASIDES[0]}", "")], words), asked) or find(CONDITION, before):
                continue
            if rank < CONCLUDED and way is not INFERENCE and find(CUE, before + lead[0]):
                yield lead, min(rank + 2, CONCLUDED)
            else:
                yield lead, PLACED if rank == NAMED and find(VARIANT, before + lead[0]) else rank


def in_sentence(sentence: str, below: list[str], asked: Asked) -> Statement | None:
    for lead, rank in leads_in(sentence, asked) if find(of_kind("§|answer", asked.kind), sentence) else ():
        words, rest = sentence, sentence[lead.end() :]
        if rank == MARKED and not rest.strip(" :.…"):  # a heading, perhaps with a lead-in below it
            rest = " " + next((line for line in below[:2] if not find(f"{IS} ?{TEXT_END}", line)), "")
            words += rest
        elif rank < MARKED and not find(of_kind(GUESS, asked.kind), rest):
            rest = split(CLAUSE_BREAK, rest, asked.kind)[0] if asked.kind != "instant" else rest
        whole = named_in(words, asked) if asked.kind == "instant" else None
        named = whole if value_of(whole) else value_in(rest, asked)
        # "Answer: unknown" says that there is none.
        if named or (len(rest) < 30 and find("answer ?:", lead[0])):
            is_label = rank == MARKED or find(f"^[a-z ()]{{0,40}}:[ ≈~]*{TEXT_END}", sentence[: lead.end()])
            onward = "\n".join([sentence[lead.end() :], *below])
            return Statement(named or UNCLEAR, "mark" if is_label else "sentence", rank, words, onward)
    return None


def line_value(line: str, asked: Asked) -> Mention | None:
    """Return what a line names, if it has no other words outside an aside."""
    vocabulary = (f"{EDGE}(?:{GRAMMARS.get(asked.kind, SIGN_WORDS).vocabulary}|{IN_ANY_LINE}){EDGE}", "")
    if not rewrite([vocabulary], line[:MAX_SENTENCE]):
        return named_in(line, asked, marked=True)
    has_more = rewrite([(r"(?<=.)\([^()]*\)", ""), vocabulary], line[:MAX_SENTENCE])
    return None if has_more else value_in(line, asked)


def in_line(line: str, above: str, below: list[str], asked: Asked) -> Statement | None:
    named = line_value(line, asked)
    lead_in = named and find(f"[^,.]*{IS}{SOFT}{TEXT_END}", above[-CONTEXT:])
    if not named or (lead_in and find(OTHER_QUANTITY, lead_in[0]) and not find(LABEL, lead_in[0])):
        return None
    # Two such lines together are a list of candidates.
    rival = line_value(above, asked) or UNCLEAR
    is_listed = value_of(rival) and not (agree(rival, named, asked.kind) if named.step else rival == named)
    return Statement(UNCLEAR if is_listed else named, "line", MARKED, line, "\n".join([line, *below]))


def statements_in(plain: str, asked: Asked) -> Iterator[Statement | str]:
    """Go up from the end, giving each statement, and the text of each remark."""
    joined = rewrite([(of_kind(rf"\n(?=or {SOFT}§)", asked.kind), " "), (r"\n[0-9]{1,2}[.)] ", "\n")], plain)
    lines = [each.strip(" ") for each in joined.strip(" \n").split("\n")]
    for place in range(len(lines))[: -MAX_LINES - 1 : -1]:
        below = lines[place + 1 : place + 4]
        statement = in_line(lines[place], lines[place - 1] if place else "", below, asked)
        yield from [statement] if statement else []
        sentences = [] if statement else split(SENTENCE_END, lines[place], asked.kind)[-MAX_LINES:]
        for number in reversed(range(len(sentences))):
            sentence = sentences[number][-MAX_SENTENCE:]
            yield in_sentence(sentence, [*sentences[number + 1 :], *below][:3], asked) or sentence
    # A reply may also open with its answer.
    first = split(SENTENCE_END, lines[0][:MAX_SENTENCE], asked.kind)[0]
    if opening(of_kind(f"{SOFT}§", asked.kind), first) and not is_off_topic(first, asked):
        yield in_sentence(f"so it is {first}", lines[1:4], asked) or first


# ---- The final answer: boxes, tags and fields of JSON ----

ENCLOSURE = (
    r"\\(?:boxed|fbox|framebox) *\{|<(?:final_)?answer>|<\|begin_of_box\|>"
    r"""|["'](?:final[_ ]?)?answer["'][ \t\n]*:[ \t\n]*"""
)
JSON_VALUE = r"""\{[^}]*|\[[^\]]*|"(?:[^"\\]|\\[^\n])*|'[^']*|[^,}\n]*"""
JSON_ESCAPE = r"""\\(?:u[0-9a-f]{4}|[n"/\\])"""
# A sign, a time, a zone, an error bar or a second guess just outside a box is still part of its answer.
SEQUEL = (
    f"(?:{DEGREE}?{IN_SIGN}|(?:[ ,]{{1,2}}(?:at )?{ABOUT}?{CLOCK})?{AFTER_CLOCK}{ZONE})"
    rf"(?:[ ,.(\[\n]*{GUESS}[^\n]*)?"
)


def unescaped(escape: re.Match[str]) -> str:
    return chr(int(escape[0][2:], 16)) if len(escape[0]) > 2 else escape[0][1].replace("n", "\n")


def split_enclosure(opener: str, text: str) -> tuple[str, str]:
    """Return what a mark holds, and what follows it. One that never closes holds all the rest."""
    if opener[0] == "<":
        inside, _, rest = text.partition("<|end_of_box|>" if "|" in opener else f"</{opener[1:]}")
        return inside, rest
    if opener[0] != "\\":  # the other fields of a JSON object only explain its answer
        value = opening(JSON_VALUE, text)
        return lower(compiled(JSON_ESCAPE).sub(unescaped, value)), text[len(value) :].rpartition("}")[2]
    depth = 1
    for brace in find_all("[{}]", text):
        depth += 1 if brace[0] == "{" else -1
        if depth == 0:
            return text[: brace.start()], text[brace.end() :]
    return text, ""


def statements(text: str, asked: Asked) -> Iterator[Statement | str]:
    """The last box, tag or field is a statement whatever it holds, so nothing above it matters."""
    openers = list(find_all(ENCLOSURE, text))
    if not openers:
        yield from statements_in(plain_text(text, asked), asked)
        return
    first, last = openers[-2:][0], openers[-1]
    inside, rest = split_enclosure(last[0], text[last.end() :])
    rival, between = split_enclosure(first[0], text[first.end() : last.start()])
    is_choice = opening(rf"[ ,(\n]*{HEDGE}[ \n]*{TEXT_END}", flatten(between, asked.kind))
    held = plain_text(f"\n{rival} or {inside}" if is_choice else f"\n{inside}", asked).strip(" \n")
    after = plain_text(rest, asked)
    sequel = opening(of_kind(SEQUEL, asked.kind), after)
    yield from statements_in(f"…{after[len(sequel) :]}", asked)
    own = chosen(statements_in(held, asked), asked) if "\n" in held or find(LABEL, held) else None
    own = own or Statement(value_in(held + sequel, asked) or UNCLEAR, "mark", MARKED, held + sequel, held)
    yield Statement(own.mention, "mark", MARKED, own.words, own.onward + after)


# ---- The final answer ----

REFUSAL = f"{START}(?:can t|cannot|unable|sorry|not|don t|no idea){END}|\\?|^[^0-9]*{OTHER_QUANTITY}"
MAX_SHORT_REPLY, MAX_WORDS_SHOWN = 200, 200


def chosen(upward: Iterator[Statement | str], asked: Asked) -> Statement | None:
    """Take the first statement from the end, unless one above it is firmer or says the same more exactly."""
    best, remarks, is_explanation = None, 0, False
    for each in upward:
        if isinstance(each, str):
            remarks += 1
        elif not best:
            best = each if each.rank > HINTED or remarks < 3 else None
        else:
            earlier, later = each.mention, best.mention
            is_finer = 0 < earlier.step <= later.step and agree(earlier, later, asked.kind)
            is_firmer = best.rank < CONCLUDED if is_explanation else best.rank < NAMED < each.rank
            best = each if is_firmer or (is_finer and each.rank == MARKED) else best
        words = each if isinstance(each, str) else each.words
        if best and (best.rank == MARKED or find(CORRECTION, words)):
            break
        is_explanation = is_explanation or bool(best and find(EXPLANATION, words))
    return best


def final_statement(text: str, asked: Asked) -> Statement | None:
    line = last_line(text, asked.kind)
    bare = bare_answer(line, asked.kind)
    if bare is not None:
        return Statement(Mention(bare.partition(" ±")[0]), "line", MARKED, line, bare)
    return chosen(statements(abridged(text), asked), asked)


def find_final(
    reply: str | None, kind: str, prompt: str = "", instruction: str = ""
) -> tuple[str | None, str | None, str | None]:
    """Return the final answer, the kind of statement that gave it, and the words that were read."""
    text, asked = reply_proper(reply or ""), asked_of(kind, prompt, instruction)
    own, *invented = compiled(NEXT_TURN).split(text.lstrip(SPACES + "\n"))
    found = (invented and final_statement(f"\n{own}", asked)) or final_statement(text, asked)
    if not found:
        plain = plain_text(text, asked).strip(" \n")
        named = None if len(plain) > MAX_SHORT_REPLY or find(REFUSAL, plain) else named_in(plain, asked)
        found = Statement(named, "sentence", HINTED, plain, plain) if named and value_of(named) else None
    if not found:
        return None, None, None
    # An estimate that is repeated without its bar keeps the last one that it had.
    plain = plain_text(text, asked) if kind == "estimate" and "±" not in found.onward else ""
    earlier = [each[2] for each in find_all(EARLIER_BAR, plain) if amount_of(each[1]) == found.mention.amount]
    value = with_bar(value_of(found.mention), "\n".join([found.onward, *earlier[-1:]]), kind)
    return value, value and found.by, found.words[-MAX_WORDS_SHOWN:]


def read_final(reply: str | None, kind: str, prompt: str = "", instruction: str = "") -> str | None:
    """Return what a careful person would take as the final answer of a reply, if it has one."""
    return find_final(reply, kind, prompt, instruction)[0]


# ---- Files ----

# Python's parser gives up at a depth that varies, and JavaScript's never does.
MAX_JSON_DEPTH = 200


def decode(data: bytes, name: str) -> str:
    """Return the text of a file, which is UTF-8, or UTF-16 with a byte-order mark."""
    encoding = {b"\xff\xfe": "utf-16le", b"\xfe\xff": "utf-16be"}.get(data[:2], "utf-8")
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError:
        raise ScorerError(f"{name}: not valid {encoding.upper()} text") from None


def is_too_deep(text: str) -> bool:
    outside_strings = re.sub('"[^"]*"', "", re.sub(r'\\["\\]', "", text))
    depth = 0
    for bracket in re.findall(r"[\[\]{}]", outside_strings):
        depth += 1 if bracket in "[{" else -1
        if depth > MAX_JSON_DEPTH:
            return True
    return False


def parse_json(text: str, where: str) -> Any:
    if is_too_deep(text):
        raise ScorerError(f"{where}: JSON nested more than {MAX_JSON_DEPTH} deep")
    try:  # As in JavaScript, every number is a float, and NaN and Infinity are errors: `int` refuses them.
        return json.loads(text, parse_int=float, parse_constant=int)
    except ValueError:
        raise ScorerError(f"{where}: not valid JSON") from None


def parse_record(line: str, where: str) -> tuple[str, Reply]:
    record = parse_json(line, where)
    if not isinstance(record, dict):
        raise ScorerError(f'{where}: expected an object with "id" and "reply"')
    if not isinstance(record.get("id"), str):
        raise ScorerError(f'{where}: "id" must be text')
    if "reply" not in record:
        raise ScorerError(f'{where}: "reply" is missing; write null for no reply')
    if isinstance(record["reply"], float) and abs(record["reply"]) < 1e15:
        record["reply"] = number_text(record["reply"])
    if record["reply"] is not None and not isinstance(record["reply"], str):
        raise ScorerError(f'{where}: "reply" must be text, a number or null')
    cut_off = record.get("cut_off")
    if cut_off is not None and not isinstance(cut_off, bool):
        raise ScorerError(f'{where}: "cut_off" must be true or false')
    return record["id"], {"reply": record["reply"], "cut_off": True} if cut_off else record["reply"]


def parse_replies(text: str, name: str) -> dict[str, Reply]:
    """Return a file's replies by id, in the file's order. The name is for error messages."""
    replies: dict[str, Reply] = {}
    line_numbers: dict[str, int] = {}
    for number, padded in enumerate(text.split("\n"), start=1):
        line = padded.strip(SPACES + "\r")
        if not line:
            continue
        reply_id, reply = parse_record(line, f"{name}:{number}")
        if reply_id in replies:
            raise ScorerError(
                f"{name}:{number}: a second reply to {render_value(reply_id)};"
                f" the first is on line {line_numbers[reply_id]}"
            )
        replies[reply_id], line_numbers[reply_id] = reply, number
    return replies


# ---- Checking the set ----


def is_size(value: object) -> bool:
    return isinstance(value, (int, float)) and not isinstance(value, bool) and 0 < value < 1e15


def is_question(entry: dict[str, Any]) -> bool:
    has_fields = all(isinstance(entry.get(field), str) for field in ("family", "answer", "prompt"))
    if has_fields and entry["answer"] in ("degrees", "instant"):
        return is_size(entry.get("rung")) and is_size(entry.get("tolerance"))
    return has_fields and entry["answer"] in ANSWERS_BY_KIND


def is_answer(entry: dict[str, Any]) -> bool:
    accepted = entry.get("accepted")
    return isinstance(accepted, list) and bool(accepted) and all(isinstance(one, str) for one in accepted)


def entries_by_id(document: Any, name: str, is_entry: Callable[[dict[str, Any]], bool]) -> dict[str, Any]:
    if not isinstance(document, dict) or not isinstance(document.get("items"), list):
        raise ScorerError(f'{name}: expected an object with a list of "items"')
    entries: dict[str, Any] = {}
    for number, entry in enumerate(document["items"], start=1):
        if not (isinstance(entry, dict) and isinstance(entry.get("id"), str) and is_entry(entry)):
            raise ScorerError(f"{name}: item {number} is malformed")
        if entry["id"] in entries:
            raise ScorerError(f"{name}: item {number} repeats the id {render_value(entry['id'])}")
        entries[entry["id"]] = entry
    return entries


def instruction_for(items: dict[str, Any], kind: str) -> str:
    instructions = items.get("instructions")
    instruction = instructions.get(kind) if isinstance(instructions, dict) else None
    if not isinstance(instruction, str):
        raise ScorerError(f'items.json: no instruction for the kind "{kind}"')
    return instruction


# ---- Numbers in JSON ----


def amount_of_number(number: float) -> int:
    """Return the size of a number as the decimal that was written: 0.0001, not the float next to it."""
    return int(Decimal(repr(abs(number))).scaleb(DECIMALS))


def number_of(amount: int) -> float:
    """Round to nine decimals. A whole number is an integer, which is how JavaScript prints it."""
    amount = rounded(amount)
    return amount / ONE if amount % ONE else amount // ONE


def number_text(number: float) -> str:
    """Spell it as JavaScript does: 0.00001 and 1e-7, where Python has 1e-05 and 1e-07."""
    form = "f" if abs(number) >= 1e-6 else "e"
    return str(int(number)) if number == int(number) else format(Decimal(repr(number)), form)


# ---- Scoring ----

# An error bar earns its full points at this width, and each tenfold miss costs this many tenfold narrowings.
FINEST_BAR, MISS_COST = 0.00001, 5


def error_of(value: str | None, question: dict[str, Any], accepted: list[str]) -> int | None:
    """A damaged key is refused even where there is no reply."""
    kind = "instant" if question["answer"] == "instant" else "degrees"
    key = bare_answer(last_line(accepted[0], kind), kind) if len(accepted) == 1 else None
    if key is None:
        name = render_value(question["id"])
        raise ScorerError(f"key.json: {name} must accept one answer, in its bare form")
    return difference(amount_of_value(value, kind), amount_of_value(key, kind), kind) if value else None


def bar_of(value: str | None) -> int | None:
    bar = (value or "").partition(" ± ")[2]
    return min(max(amount_of(bar), amount_of_number(FINEST_BAR)), CIRCLE // 2) if bar else None


def is_right(value: str | None, question: dict[str, Any], accepted: list[str]) -> bool:
    """An estimate is right if its error bar holds the key."""
    if question["answer"] not in UNIT_BY_KIND:
        return value in accepted
    error = error_of(value, question, accepted)
    allowed = bar_of(value) if question["answer"] == "estimate" else amount_of_number(question["tolerance"])
    return error is not None and allowed is not None and abs(error) <= allowed


def points_for(error: float, bar: float) -> float:
    """This is the quantile loss on a logarithmic scale, so the bar that holds 80% of the time earns most."""
    digits = math.log10(180 / bar) - MISS_COST * math.log10(max(abs(error), bar) / bar)
    return math.floor(max(-1, digits / math.log10(180 / FINEST_BAR)) * 1e6 + 0.5) / 1e6


def mark(
    question: dict[str, Any], instruction: str, accepted: list[str], reply: str | None, cut_off: bool = False
) -> dict[str, Any]:
    """Return the row of one question. A reply that was cut off has no final answer."""
    kind, prompt = question["answer"], question["prompt"]
    value, reading = read_reply(reply, kind, prompt, instruction)
    final, by, words = find_final(None if cut_off else reply, kind, prompt, instruction)
    right = is_right(value, question, accepted)
    row = {"id": question["id"], "family": question["family"], "value": value, "reading": reading}
    row |= {"strict": right and reading == "strict", "lenient": right, "finalValue": final}
    row |= {"final": is_right(final, question, accepted), "finalBy": by, "finalWords": words}
    if kind in UNIT_BY_KIND:
        error = error_of(final, question, accepted)
        row["error"] = None if error is None else number_of(error)
    if kind == "estimate":
        bar = bar_of(final)
        row["bar"] = bar and number_of(bar)
        row["points"] = points_for(row["error"], row["bar"]) if bar else 0
    return row


def fraction(correct: int, count: int) -> float:
    """Round to four decimals, with halves up. 0 and 1 are integers, which is how JavaScript prints them."""
    parts = (correct * 20000 + count) // (2 * count) if count else 0
    return parts / 10000 if parts % 10000 else parts // 10000


def tally(rows: list[dict[str, Any]]) -> dict[str, Any]:
    """Count and score some rows, under each reading and by any points that they have."""
    result: dict[str, Any] = {"count": len(rows)}
    for rule in ("strict", "lenient", "final"):
        correct = sum(row[rule] for row in rows)
        result[rule] = {"correct": correct, "score": fraction(correct, len(rows))}
    if any("points" in row for row in rows):
        millionths = sum(round(row.get("points", row["final"]) * 1e6) for row in rows)
        result["points"] = {"total": millionths / 1e6, "score": fraction(millionths, len(rows) * 10**6)}
    readings = [row["reading"] for row in rows]
    return {**result, "readings": {name: readings.count(name) for name in ("strict", "lenient", "unparsed")}}


def key_order(name: str) -> int:
    """A JavaScript object lists keys that are array indices first, by value, and then the rest as added."""
    not_an_index = 2**32 - 1
    return min(int(name), not_an_index) if re.fullmatch("0|[1-9][0-9]{0,9}", name) else not_an_index


def median_size(rows: list[dict[str, Any]], field: str) -> float | None:
    sizes = sorted(abs(row[field]) for row in rows if row.get(field) is not None)
    middle = sizes[(len(sizes) - 1) // 2 : len(sizes) // 2 + 1]
    return number_of(sum(map(amount_of_number, middle)) // len(middle)) if sizes else None


def tally_family(rows: list[dict[str, Any]], questions: dict[str, Any]) -> dict[str, Any]:
    units = {UNIT_BY_KIND[questions[row["id"]]["answer"]] for row in rows if "error" in row}
    if len(units) > 1:
        raise ScorerError("items.json: a family mixes degrees and instants")
    errors = {"medianError": median_size(rows, "error"), "errorUnit": units.pop()} if units else {}
    bars = {"medianBar": median_size(rows, "bar")} if any("bar" in row for row in rows) else {}
    return {**tally(rows), **errors, **bars}


def grouped(rows: Iterable[dict[str, Any]], name_of: Callable[[dict[str, Any]], Any]) -> dict[Any, Any]:
    groups: dict[Any, list[dict[str, Any]]] = {}
    for row in rows:
        groups.setdefault(name_of(row), []).append(row)
    return groups


def ladder(rows: list[dict[str, Any]], questions: dict[str, Any]) -> dict[str, Any]:
    """The precision is the finest rung down to which every rung is at least half right."""
    on_rungs = (row for row in rows if "error" in row and "bar" not in row)
    members = grouped(on_rungs, lambda row: questions[row["id"]]["rung"])
    rungs = [{"rung": rung, **tally(members[rung])} for rung in sorted(members, reverse=True)]
    passed = takewhile(lambda each: 2 * each["final"]["correct"] >= each["count"], rungs)
    return {"rungs": rungs, "precision": min((r["rung"] for r in passed), default=None)} if rungs else {}


def score(items: dict[str, Any], key: dict[str, Any], replies: Mapping[str, Reply]) -> dict[str, Any]:
    """Score replies, by id, against the contents of items.json and key.json."""
    questions = entries_by_id(items, "items.json", is_question)
    answers = entries_by_id(key, "key.json", is_answer)
    for field in ("name", "version"):
        if not isinstance(items.get(field), str):
            raise ScorerError(f'items.json: "{field}" must be text')
        if key.get(field) != items[field]:
            raise ScorerError(f'key.json: "{field}" differs from that of items.json')
    if questions.keys() != answers.keys():
        raise ScorerError("key.json: its ids differ from those of items.json")
    records = {id_: each if isinstance(each, Mapping) else {"reply": each} for id_, each in replies.items()}
    given: dict[str, Any] = {id_: [*map(records.get(id_, {}).get, ("reply", "cut_off"))] for id_ in questions}
    rows = [
        mark(question, instruction_for(items, question["answer"]), answers[id_]["accepted"], *given[id_])
        for id_, question in questions.items()
    ]
    families = grouped(rows, lambda row: row["family"])
    names = sorted(families, key=key_order)
    reading = "final" if items.get("scorer") in (2, 3) else "strict"
    return {
        "benchmark": {"name": items["name"], "version": items["version"]},
        "scorer": 3,
        "answered": sum(text is not None for text, _ in given.values()),
        "unknown": [id_ for id_ in replies if id_ not in questions],
        "headline": "points" if any("points" in row for row in rows) else reading,
        **tally(rows),
        "families": {name: tally_family(families[name], questions) for name in names},
        **ladder(rows, questions),
        "rows": rows,
    }


def render_value(value: object, indent: str = "\n") -> str:
    """Spell JSON in printable ASCII, so that no id can send a command to a terminal."""
    inner = indent + "  "
    if isinstance(value, float):
        return number_text(value)
    if isinstance(value, dict) and value:
        fields = (f"{inner}{json.dumps(name)}: {render_value(each, inner)}" for name, each in value.items())
        return "{" + ",".join(fields) + indent + "}"
    if isinstance(value, list) and value:
        return "[" + ",".join(inner + render_value(each, inner) for each in value) + indent + "]"
    return json.dumps(value)


def render(result: dict[str, Any]) -> str:
    """Return the text that the program prints for a result, with its final line end."""
    return render_value(result) + "\n"


# ---- The program ----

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
STDOUT, STDERR = 1, 2


def write(descriptor: int, text: str) -> None:
    """Bypass sys.stdout, whose encoding and line ends depend on the machine."""
    data = memoryview(text.encode())
    try:
        while data:
            data = data[os.write(descriptor, data) :]
    except OSError:
        if descriptor == STDOUT:  # otherwise there is nowhere left to report it
            raise ScorerError("cannot write the output") from None


def read_text(path: bytes, name: str) -> str:
    try:
        with open(path, "rb") as file:  # noqa: PTH123 (Path would drop a final slash, and Node does not)
            return decode(file.read(), name)
    except OSError as error:
        raise ScorerError(f"{name}: {READ_FAULTS.get(error.errno, 'cannot be read')}") from None


def score_file(argument: str) -> None:
    path = os.fsencode(argument).decode(errors="replace")  # as Node reads it, in any locale
    name = re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", path)
    files = [Path(__file__).resolve().with_name(each) for each in ("items.json", "key.json")]
    items, key = (parse_json(read_text(os.fsencode(each), each.name), each.name) for each in files)
    result = score(items, key, parse_replies(read_text(path.encode(), name), name))
    warnings = [f"unknown id {render_value(id_)}" for id_ in result["unknown"][:MAX_UNKNOWN_SHOWN]]
    if len(result["unknown"]) > MAX_UNKNOWN_SHOWN:
        warnings.append(f"{len(result['unknown'])} unknown ids in all; the output lists them")
    if result["answered"] == 0:
        warnings.append("no reply to any question of this set")
    write(STDERR, "".join(f"warning: {name}: {warning}\n" for warning in warnings))
    write(STDOUT, render(result))


def main(arguments: list[str]) -> int:
    try:
        if arguments in (["-h"], ["--help"]):
            write(STDOUT, USAGE)
        elif len(arguments) != 1 or arguments[0][:1] in ("", "-"):
            write(STDERR, USAGE)
            return 2
        else:
            score_file(arguments[0])
    except ScorerError as error:
        write(STDERR, f"error: {error}\n")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
