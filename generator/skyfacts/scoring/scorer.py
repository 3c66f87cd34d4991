"""Score replies to the skyfacts benchmark: python scorer.py replies.jsonl

This is scorer 2. A reply file has one {"id": "lo-001", "reply": "..."} a line. The questions and their
answers are read from items.json and key.json in this file's folder. Needs Python 3.9 or later, and
nothing else.

scorer.mjs is this program in JavaScript, and the two print the same bytes. That is why every character
class is spelled out: the languages, and their Unicode versions, disagree on what a letter, a digit, a
space and a line are. MIT licence.
"""

from __future__ import annotations

import contextlib
import datetime
import errno
import json
import os
import re
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache, lru_cache
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, NoReturn

if TYPE_CHECKING:
    # Text, None for no reply, or a record {"reply": text or None, "cut_off": bool}.
    Reply = str | None | Mapping[str, Any]


class ScorerError(Exception):
    """A fault in the input, with a message for the person who supplied it."""


class Reading(NamedTuple):
    """The answer that a reply gives, and the rule that found it."""

    value: str | None
    reading: Literal["strict", "lenient", "unparsed"]


class Asked(NamedTuple):
    """All that reading knows of a question. The key is no part of it."""

    kind: str
    prompt: str
    instruction: str


class Mention(NamedTuple):
    """An angle or an instant, as one place in a text gives it."""

    amount: int
    step: int  # what its last digit is worth
    form: Literal["decimal", "other"]
    linked: bool  # joined to another number, as in a range or a choice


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
    return compiled(pattern).finditer(text)


def find_last(pattern: str, text: str, count: int = 1) -> list[re.Match[str]]:
    return list(deque(find_all(pattern, text), count))


def opening(pattern: str, text: str) -> str:
    """As much of the start of the text as the pattern matches."""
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

# The answers that each kind allows, by their lower-case spelling. The last three are checked, not listed.
ANSWERS_BY_KIND: dict[str, dict[str, str]] = {
    "sign": SIGN_BY_SPELLING,
    "sign-or-depends": {**SIGN_BY_SPELLING, "depends": "DEPENDS"},
    "yes-no-depends": {"yes": "YES", "no": "NO", "depends": "DEPENDS"},
    "date": {},
    "degrees": {},
    "instant": {},
}
# The measured kinds, which are right within a tolerance, and the unit of each.
UNIT_BY_KIND = {"degrees": "degrees", "instant": "seconds"}

# Stands among the answers that a text names for a range, a choice or an impossible value.
UNCLEAR = "?"

# Only CR and LF end a line, so U+0085, U+2028 and U+2029 are spaces.
SPACES = (
    " \t\v\f\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000\ufeff"
)
WRAPPERS = "\"'“”‘’`*_"


def lower(text: str) -> str:
    """Lower-case A to Z alone, as bytes do: Unicode's rules would make answers of some other letters."""
    return text.encode(errors="surrogatepass").lower().decode(errors="surrogatepass")


def only(answers: set[str]) -> str | None:
    return next(iter(answers)) if len(answers) == 1 and UNCLEAR not in answers else None


def is_real_date(text: str) -> bool:
    if not find(f"^[0-9]{{4}}-[0-9]{{2}}-[0-9]{{2}}{TEXT_END}", text):
        return False
    year, month, day = map(int, text.split("-"))
    leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    lengths = (31, 29 if leap else 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
    return year >= 1 and 1 <= month <= 12 and 1 <= day <= lengths[month - 1]


# ---- Exact amounts ----

# An amount is a whole number of 10^-40 degrees or seconds, so that no comparison is in floating point.
DECIMALS = 40
ONE: int = 10**DECIMALS
CIRCLE = 360 * ONE
WHOLE_DAY = 86400 * ONE
# Sixtieths and errors are rounded to nine decimals, which is two more than any key has.
GRAIN = ONE // 10**9


def amount_of(number: str) -> int:
    """Of digits with a decimal point or comma, or with neither."""
    whole, _, decimals = number.replace(",", ".").partition(".")
    return int(whole + decimals[:DECIMALS].ljust(DECIMALS, "0"))


def step_of(number: str) -> int:
    decimals = number.replace(",", ".").partition(".")[2]
    return int("1".ljust(DECIMALS + 1 - len(decimals), "0"))


def rounded(amount: int) -> int:
    """To the grain, halves away from zero."""
    size = (abs(amount) + GRAIN // 2) // GRAIN * GRAIN
    return -size if amount < 0 else size


def decimals_text(amount: int) -> str:
    """The point and what follows it, without final zeros."""
    return f".{amount % ONE:0{DECIMALS}}".rstrip(".0") if amount % ONE else ""


def degrees_text(amount: int) -> str:
    return f"{amount % CIRCLE // ONE}{decimals_text(amount)}"


def midnight_of(date: str) -> int:
    return (datetime.date.fromisoformat(date).toordinal() - 1) * WHOLE_DAY


def instant_text(amount: int) -> str:
    if not 0 <= amount < midnight_of("9999-12-31") + WHOLE_DAY:
        return UNCLEAR
    moment = datetime.datetime.min + datetime.timedelta(seconds=amount // ONE)
    return moment.isoformat(" ") + decimals_text(amount)


def time_of_day(hour: str, minute: str, second: str) -> int | None:
    """24:00 is the end of the day, and a leap second counts as the first of the next minute."""
    time = (int(hour) * 60 + int(minute)) * 60 * ONE + amount_of(second)
    is_real = int(minute) < 60 and amount_of(second) < 61 * ONE and (int(hour) < 24 or time == WHOLE_DAY)
    return time if is_real else None


def amount_of_value(value: str, kind: str) -> int:
    """Of a value as a reading gives it."""
    if kind == "degrees":
        return amount_of(value)
    return midnight_of(value[:10]) + (time_of_day(*value[11:].split(":")) or 0)


def difference(amount: int, other: int, kind: str) -> int:
    """For degrees it is the shortest way round, from -180 up to but not including 180."""
    if kind == "instant":
        return amount - other
    return (amount - other + CIRCLE // 2) % CIRCLE - CIRCLE // 2


# ---- Strict reading ----

# Four digits are a year, not a longitude.
BARE_DEGREES = rf"^([-−]?)([0-9]{{1,3}}(?:\.[0-9]+)?)°?{TEXT_END}"
BARE_INSTANT = f"^([0-9-]{{10}}) ([0-9]{{2}}):([0-9]{{2}}):([0-9]{{2}}){TEXT_END}"


def without_think(text: str) -> str:
    reply = text.rpartition("</think>")[2]
    return "" if "<think>" in reply else reply


def last_line(text: str) -> str:
    return text.rstrip(SPACES + "\n").rpartition("\n")[2]


def first_line(text: str) -> str:
    return text.lstrip(SPACES + "\n").partition("\n")[0]


def bare_degrees(text: str) -> str | None:
    match = find(BARE_DEGREES, text)
    return degrees_text(amount_of(match[2]) * (-1 if match[1] else 1)) if match else None


def bare_instant(text: str) -> str | None:
    match = find(BARE_INSTANT, text)
    if not match or not is_real_date(match[1]):
        return None
    time = time_of_day(match[2], match[3], match[4])
    return None if time is None else only({instant_text(midnight_of(match[1]) + time)})


def bare_answer(line: str, kind: str) -> str | None:
    bare = line.lstrip(SPACES + WRAPPERS).rstrip(SPACES + WRAPPERS + ".!")
    if kind == "degrees":
        return bare_degrees(bare)
    if kind == "instant":
        return bare_instant(bare)
    if kind == "date":
        return bare if is_real_date(bare) else None
    if bare[:1] in SIGN_BY_SYMBOL and bare[1:] in ("\ufe0e", "\ufe0f"):
        bare = bare[0]
    return ANSWERS_BY_KIND[kind].get(bare)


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
    (r"\\(?:approx|simeq|sim|cong)(?![a-z])", "≈"),
    (r"\\(?:times|cdot)(?![a-z])", "×"),
    (r"\\prime(?![a-z])", "′"),
    (r"\\colon(?![a-z]) ?", ":"),
    (r"\\lambda(?![a-z])", "ℓ"),
    (r"\\(?:to|rightarrow)(?![a-z])", " to "),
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
    (r"&nbsp;", " "),
    (r"&deg;", "°"),
    (r"\+(?:/?[-−]|/–)", "±"),
    (r"\n\*\*answer\*\* (?![(:]|is )", "\nanswer: "),
)
# With emoji gone, the two languages count the same characters in a text.
EMOJI = ((f"[✅✔✓☑⭐➡{BEYOND_16_BITS}]+", " "),)
SYMBOLS = (
    (r"[\xad\u200b-\u200f\u2060\ufe0e\ufe0f]+", ""),
    (r"[º˚∘度]", "°"),
    # Lambda means the longitude, and would be lost among the other Greek letters.
    (r"λ", "ℓ"),
    (r"：", ":"),
    (r"，", ","),
    (r"（", " ("),
    (r"）", ")"),
    (r"。", ". "),
)
# Quotes are about to become spaces, so those that stand for minutes and seconds become primes first.
PRIMES = (
    (r"""['’′"”](?<=[0-9].)(?:(?<=["”])|['’′])""", "″"),
    (r"['’](?<=[0-9].)", "′"),
)
# Headings, bullets and rules, but not a minus sign.
LINE_STARTS = ((r"\n[\n #>•·|=–-]+(?<![–-](?=[0-9]))", "\n"),)
# A time in a field of its own belongs with the date before it.
TIME_FIELDS = ((r"[.\n] ?(?=(?:utc |approximate |estimated )?time ?(?:\([a-z]{1,4}\) ?)?:)", ", "),)


def simplify(text: str) -> str:
    text = rewrite(SPACING, text)
    return text if text.isascii() else rewrite(CHARACTERS, text)


@lru_cache(maxsize=8)  # two readings flatten the same reply, question and instruction
def flatten(text: str, kind: str) -> str:
    """Simplify, and undo LaTeX, HTML and Markdown. The tests before the steps only save time."""
    if not text.isascii():
        text = rewrite(EMOJI + SYMBOLS, text)
    if "\\" in text:
        text = rewrite(LATEX_COMMANDS, text)
    text = rewrite(GROUPING + MARKUP, text)
    if kind == "degrees":
        text = rewrite(PRIMES, text)
    text = rewrite(LINE_STARTS, simplify(text))
    return rewrite(TIME_FIELDS, text) if kind == "instant" and "time" in text else text


def squeeze(text: str) -> str:
    return text.replace(" ", "").replace("\n", "")


def without_copies(text: str, original: str) -> str:
    """Cut out each copy of the original. Gaps are ignored, as a copy may be wrapped anywhere."""
    wanted, squeezed = squeeze(original), squeeze(text)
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
    """Leave out the middle of a flood, so that it can be read in several ways and still quickly."""
    if len(text) <= 2 * KEPT_AT_EACH_END:
        return text
    return f"{text[:KEPT_AT_EACH_END]} … {text[-KEPT_AT_EACH_END:]}"


def plain_text(text: str, asked: Asked) -> str:
    kept = abridged(text if text.isascii() else rewrite(EMOJI, text))
    return without_prompt(kept, asked, lambda each: flatten(each, asked.kind))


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


def named_dates(text: str) -> set[str]:
    dates = set()
    for written in set(compiled(DATE_AHEAD).findall(text)):
        dates.add(iso_date(written))
        if len(dates) > 1:
            return dates
    date = only(dates)
    return {UNCLEAR} if date and (not is_real_date(date) or find(TWO_DAYS, text)) else dates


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
    """Whether the coarser mention is the finer again: rounded, or with its minutes or seconds left off."""
    fine, coarse = (one, other) if one.step <= other.step else (other, one)
    gap = difference(fine.amount, coarse.amount, kind)
    if fine.form == coarse.form and (fine.linked or coarse.linked or fine.step == coarse.step):
        return gap == 0
    return 2 * abs(gap) <= coarse.step or (coarse.form != "decimal" and 0 < gap < coarse.step)


def named_measure(mentions: Iterable[Mention | None], kind: str) -> set[str]:
    """The one value that all the mentions give. None among them is a mention that is unclear."""
    agreed: list[Mention] = []  # the finest comes first
    for mention in mentions:
        if mention is None:
            return {UNCLEAR}
        if agreed and not agree(agreed[0], mention, kind):
            return {UNCLEAR}
        agreed = sorted([*agreed, mention], key=lambda each: each.step)
    if not agreed:
        return set()
    # Decimal degrees are what is asked for, so another form only restates them.
    best = next((each for each in agreed if each.form == "decimal" and each.step < ONE), agreed[0])
    return {degrees_text(best.amount) if kind == "degrees" else instant_text(best.amount)}


# ---- Naming degrees ----

NUMBER = "[0-9]+(?:[.,][0-9]+)?(?![0-9])"
SIXTIETHS = "[0-9]{1,2}(?:[.,][0-9]{1,20})?(?![0-9])"
DEGREE = (
    rf"(?: ?°(?!\.[0-9])|[ -]?(?:(?:in )?decimal )?deg(?:rees?|s)?{WORD_END}(?:\.(?= [0-9]+ ?min))?"
    f"| ?d(?= ?{SIXTIETHS} ?m{WORD_END}))"
)
MINUTE = f" ?(?:′|(?:(?:arc[ -]?)?min(?:ute)?s?|m){WORD_END})"
SECOND = f" ?(?:″|(?:(?:arc[ -]?)?sec(?:ond)?s?|s){WORD_END})"
NEXT_PART = ",? ?(?:and )?"
ANY_SIGN = f"(?:(?:{SIGN_NAMES}){WORD_END}|[♈-♓])"
# A sign that a small angle follows belongs to that angle.
IN_SIGN = (
    rf"(?:,? (?:of|in|into) (?:the sign (?:of )?|tropical )?| ?\((?=(?:in )?{ANY_SIGN}\))(?:in )?| ?)"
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
    rf"(?:[\n:=≈~(\[,;→]|[0-9°′″]{JOIN}|{START}(?:is|was|be|at|of|between|therefore|thus|so|likely|probably"
    rf"|say|longitude|ℓ|{HEDGE}|{ANY_SIGN})|{ABOUT}) ?[+–-]?{TEXT_END}"
)
OTHER_UNIT = (
    r"(?: ?[%+×^=]|[eé][+-]?[0-9]| ?(?:st|nd|rd|th|[ap]\.?m|utc?|gmt|h|hours?|min(?:ute)?s?|sec(?:ond)?s?|days?"
    f"|weeks?|months?|years?|rad(?:ians?)?|arc[a-z]*|au|km|decimals?|places|digits|significant|dp"
    f"|(?:of )?{MONTH}){WORD_END})"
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
    "|past|short|ahead|behind|away|off|from(?! (?:the )?(?:vernal|equinox|march|spring|true|first|aries|0)))"
    f"{WORD_END}"
)
NUMBER_BEFORE = f"(?<![0-9:.,/-])[0-9]{{1,3}}(?:[.,][0-9]+)?{JOIN}{ABOUT}?{TEXT_END}"
NUMBER_AFTER = f"{JOIN}{ABOUT}?[0-9]{{1,3}}(?:[.,][0-9]+)?(?![0-9]|[.,:][0-9]|{DEGREE}|{OTHER_UNIT})"
LINKED_BEFORE = f"(?:[0-9°′″]|deg|degrees|{ANY_SIGN})(?! ?≈){JOIN}{TEXT_END}"
LINKED_AFTER = f"(?! ?≈){JOIN}[0-9]"
GIVEN_NUMBER = rf"[0-9]+(?:\.[0-9]+|(?={DEGREE}))"


def sign_start(match: re.Match[str], before: str) -> int | None:
    """Where the sign that goes with an angle begins, if one does."""
    beside = find(ANY_SIGN, match["middle"] or match["after"] or "")
    earlier = None if beside else find(SIGN_BEFORE, before)
    spelling = beside[0] if beside else earlier[1] if earlier else None
    return None if spelling is None else SIGNS.index(SIGN_BY_SPELLING[spelling]) * 30 * ONE


def size_and_step(match: re.Match[str]) -> tuple[int, int] | None:
    degrees, minutes, seconds = match.group("degrees", "minutes", "seconds")
    if not minutes or step_of(degrees) < ONE:
        return amount_of(degrees), step_of(degrees)
    parts = amount_of(minutes), amount_of(seconds or "0")
    if max(parts) >= 60 * ONE:
        return None
    step = step_of(seconds) // 3600 if seconds else step_of(minutes) // 60
    return amount_of(degrees) + rounded((parts[0] * 60 + parts[1]) // 3600), step


def angle_of(match: re.Match[str], before: str, after: str) -> Mention | None:
    measured = size_and_step(match)
    if measured is None:
        return None
    (size, step), start = measured, sign_start(match, before)
    linked = bool(opening(LINKED_AFTER, after) or find(LINKED_BEFORE, before))
    # "123° in Leo" is a whole longitude already, and so is "30° Taurus".
    if start and size <= 30 * ONE and size != start:
        return Mention(start + size, step, "other", linked)
    if before.endswith(("-", "–")) and find(MINUS_BEFORE, before):
        size = -size
    is_decimal = not match["minutes"] and (start is None or step < ONE or size >= 30 * ONE)
    return Mention(size, step, "decimal" if is_decimal else "other", linked)


def needs_no_unit(match: re.Match[str], before: str, after: str, marked: bool) -> bool:
    """Whether a number with no degree mark stands where only the answer would."""
    if amount_of(match["degrees"]) >= 1000 * ONE:
        return False
    if not marked:
        return bool(find(FIELD_BEFORE, before))
    is_count = match[0].isdigit() and opening(WORD_AFTER, after) and not find(LINKED_BEFORE, before)
    return not is_count and not opening(OTHER_UNIT, after) and bool(find(VALUE_BEFORE, before))


def is_longitude(match: re.Match[str], before: str, after: str, marked: bool) -> bool:
    if not match["unit"] and not needs_no_unit(match, before, after, marked):
        return False
    if opening(ROUND_NUMBER, match["degrees"]) and (
        opening(MARGIN_AFTER, after) or find(MARGIN_BEFORE, before)
    ):
        return False
    return not opening(OTHER_ANGLE_AFTER, after) and not find(OTHER_ANGLE_BEFORE, before)


def angles_in(text: str, prompt: str, marked: bool) -> Iterator[Mention | None]:
    """A number that the prompt gave counts only if it is put as a value, and the text has no other."""
    given = compiled(GIVEN_NUMBER).findall(prompt)
    echoes, has_other = [], False
    for count, match in enumerate(find_all(ANGLE_IN_MARK if marked else ANGLE_IN_PROSE, text)):
        if count == MAX_MENTIONS:
            yield None
        before, after = context(match)
        if not is_longitude(match, before, after, marked):
            continue
        # In a mark the other end of "123 to 125°" is a mention itself.
        is_range = not marked and (opening(NUMBER_AFTER, after) or find(NUMBER_BEFORE, before))
        angle = None if is_range else angle_of(match, before, after)
        if not (angle and angle.form == "decimal" and not angle.linked and match["degrees"] in given):
            has_other = True
            yield angle
        elif find(VALUE_BEFORE, before):
            echoes.append(angle)
    if not has_other:
        yield from echoes


def named_degrees(text: str, prompt: str, marked: bool) -> set[str]:
    if "±" in text:
        text = rewrite(PLUS_OR_MINUS, text)
    return named_measure(angles_in(text, prompt, marked), "degrees")


# ---- Naming instants ----

# As almanacs and Horizons write it: "1987 May 3", "1987-May-03".
YEAR_FIRST = rf"[0-9]{{4}}[ -]{MONTH}[ -]{DAY}(?![.:][0-9])"
ANY_DATE = f"{HYPHENATED}|{SLASHED}|{WRITTEN}|{YEAR_FIRST}"
UTC = f"(?:utc|ut1?|gmt|z|zulu|(?:coordinated )?universal time|greenwich mean time){END}"
HALF_DAY = rf"(?:[ap]\.? ?m\.?|noon|midnight|in the (?:morning|afternoon|evening)){WORD_END}"
# Digits with no colon are a time only before am, pm or UTC.
CLOCK = (
    r"(?<![0-9][:.])(?:[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?(?![0-9])"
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
    "|estimated|crossing|clock|hour|utc|ut|gmt|universal) )"
)
OTHER_ZONE = (
    f"(?:{ZONE_ABBREVIATION}|(?:local|eastern|central|mountain|pacific){END}"
    f"|(?:africa|america|asia|australia|europe)/|(?:{NO_PLACE}[a-zé]{{2,20}} ){{1,3}}time{END})"
)
OFFSET = rf"[0-9]{{1,2}}(?::?[0-9]{{2}}|\.[0-9]{{1,2}})?(?![0-9]|:[0-9]| ?(?:{HALF_DAY}|min|days?{END}))"
AFTER_CLOCK = (
    f"(?:(?: o clock)? ?(?P<half>{HALF_DAY}))?(?: ?(?:hours|hrs|h){END})?"
    rf"(?P<offset>(?: ?\(| )?[+–-]{OFFSET})?"
)
ZONE = (
    rf"(?: ?,? ?(?:in )?[(\[]? ?(?:in )?(?:(?P<utc>{UTC})"
    f"(?P<shift>(?: ?[+–-]| ?[+] | [–-] (?![0-9:]+ [a-z])){OFFSET}(?! ?{UTC}))?|(?P<foreign>{OTHER_ZONE})))?"
)
DATE_OR_CLOCK = (
    f"(?:{START}(?=[0-9adfjmnos])|t(?<=[0-9]t))(?:(?P<date>{ANY_DATE})|(?P<clock>{CLOCK}){AFTER_CLOCK}){ZONE}"
)
ZONE_BEFORE = rf"{START}(?:{ZONE_ABBREVIATION}|local time)[ ):]{{1,4}}{TEXT_END}"
LEADS_TO_DATE = rf"^[ ,)]{{0,3}}(?:on |of )?(?:[a-z]{{3,6}}day,? )?(?:the )?{TEXT_END}"
HOUR_BEFORE = f"(?<![0-9:.,/–-])[0-9]{{1,2}}{JOIN}{TEXT_END}"
TIME_LINKED_AFTER = rf"\)?{JOIN}{ABOUT}?[0-9]"
TIME_LINKED_BEFORE = f"{START}{HEDGE} {ABOUT}?{TEXT_END}"
CLOCK_PARTS = f"^([0-9]{{1,2}}?)(?:[^0-9]*([0-9]{{2}}))?(?:[^0-9]+([0-9.,]+))?[^0-9]*{TEXT_END}"
OFFSET_PARTS = rf"([+–-]) ?([0-9]{{1,2}}?(?:\.[0-9]+)?):?([0-9]{{2}})?{TEXT_END}"
# "14:21 or 22" and "14:21 or on 4 May" offer a second instant without writing it out.
SECOND_GUESS = (
    rf"\)?[ ,.;(\[\n]{{1,3}}{HEDGE} (?:on |in )?(?:the )?"
    f"(?!{ANY_DATE}|{CLOCK})(?:[0-9]|{MONTH}|(?:next|following|previous) day|(?:a )?day )"
)


def date_of(token: re.Match[str]) -> str | None:
    """The date that a token gives, if it is real and no second day leans on it."""
    date = iso_date(token["date"])
    before, after = context(token)
    return date if is_real_date(date) and not find(TWO_DAYS, before + token[0] + after) else None


def clock_parts(clock: str) -> list[str]:
    """The hour, and the minute and second if they are given."""
    if not clock[0].isdigit():
        return ["0" if clock == "midnight" else "12"]
    match = find(CLOCK_PARTS, clock)
    return [part for part in match.groups() if part] if match else []


def hour_of_day(hour: int, half: str | None) -> int | None:
    if not half:
        return hour
    if half[0] == "p" or half.endswith(("noon", "evening")):
        return hour + 12 if hour < 12 else hour
    return hour % 12 if hour <= 12 else None


def offset_of(written: str | None) -> int | None:
    """How far a zone is ahead of UTC, or None if no zone could be."""
    match = find(OFFSET_PARTS, written or "+0")
    if not match or int(match[3] or 0) >= 60:
        return None
    size = amount_of(match[2]) * 3600 + amount_of(match[3] or "0") * 60
    return None if size > 14 * 3600 * ONE else size if match[1] == "+" else -size


def is_time_range(token: re.Match[str], parts: list[str]) -> bool:
    """09:00-11:00 is a range, where 09:00-05:00 and T09:00-11:00 end in an offset."""
    if not (token["offset"] or "").startswith(("-", "–")):
        return False
    is_later = -(offset_of(token["offset"]) or 0) >= int(parts[0]) * 3600 * ONE
    return bool(token["utc"]) or (is_later and len(parts) < 3 and not token[0].startswith("t"))


def zone_token(clock: re.Match[str], date: re.Match[str]) -> re.Match[str]:
    """A time with no zone of its own takes that of its date."""
    return clock if clock["offset"] or clock["utc"] or clock["foreign"] else date


def is_foreign(clock: re.Match[str], date: re.Match[str]) -> bool:
    zone = zone_token(clock, date)
    if zone["offset"] or zone["utc"]:
        return False
    return bool(zone["foreign"] or find(ZONE_BEFORE, context(clock)[0]))


def is_linked(clock: re.Match[str]) -> bool:
    before, after = context(clock)
    return bool(opening(TIME_LINKED_AFTER, after) or find(TIME_LINKED_BEFORE, before))


def instant_of(clock: re.Match[str], date: re.Match[str], day: str) -> Mention | None:
    parts, zone = clock_parts(clock["clock"]), zone_token(clock, date)
    before, after = context(clock)
    if is_time_range(clock, parts) or find(HOUR_BEFORE, before) or opening(SECOND_GUESS, after):
        return None
    hour, minute, second = [*parts, "0", "0"][:3]
    full_hour = hour_of_day(int(hour), clock["half"])
    time = None if full_hour is None else time_of_day(str(full_hour), minute, second)
    offset = offset_of(zone["offset"] or zone["shift"])
    if time is None or offset is None:
        return None
    step = (3600 * ONE, 60 * ONE, step_of(second))[len(parts) - 1]
    return Mention(midnight_of(day) + time - offset, step, "other", is_linked(clock))


def clocks_with_dates(tokens: list[re.Match[str]]) -> Iterator[tuple[re.Match[str], re.Match[str]]]:
    """A time goes with the date that it leads to, or else with the last before it, or else with the first."""
    date = next(token for token in tokens if token["date"])
    for token, following in zip(tokens, [*tokens[1:], tokens[-1]]):  # noqa: B905 (Python 3.9 has no strict)
        if token["date"]:
            date = token
        elif token["utc"] or token["half"] or not find(MARGIN_BEFORE, context(token)[0]):
            leads = following["date"] and find(LEADS_TO_DATE, token.string[token.end() : following.start()])
            yield token, following if leads else date


def instants_in(tokens: list[re.Match[str]], days: dict[re.Match[str], str]) -> Iterator[Mention | None]:
    """A date with no time is noon, unless it only repeats the date of a time."""
    pairs = list(clocks_with_dates(tokens))
    usable = [(clock, date) for clock, date in pairs if not is_foreign(clock, date)]
    # A time in another zone may restate one in UTC. It cannot stand alone, or as a second guess.
    if len(usable) < len(pairs) and (not usable or any(is_linked(clock) for clock, _ in pairs)):
        yield None
    for clock, date in usable:
        yield instant_of(clock, date, days[date])
    timed = {days[date] for _, date in pairs}
    for date, day in days.items():
        if day not in timed:
            is_unclear = pairs or date["foreign"] or opening(SECOND_GUESS, context(date)[1])
            yield (
                None if is_unclear else Mention(midnight_of(day) + WHOLE_DAY // 2, WHOLE_DAY, "other", False)
            )


def named_instants(text: str) -> set[str]:
    if not find("[0-9]{4}", text):
        return set()
    tokens = list(islice(find_all(DATE_OR_CLOCK, text), MAX_MENTIONS + 1))
    if len(tokens) > MAX_MENTIONS:
        return {UNCLEAR}
    days = {token: date_of(token) or UNCLEAR for token in tokens if token["date"]}
    if UNCLEAR in days.values():
        return {UNCLEAR}
    return named_measure(instants_in(tokens, days), "instant") if days else set()


# ---- Strict and lenient reading ----


def named_answers(text: str, asked: Asked, marked: bool = False) -> set[str]:
    """The answers that a plain text names. Inside a mark, a number needs no degree mark."""
    if asked.kind == "degrees":
        return named_degrees(f"\n{text}", asked.prompt, marked)
    if asked.kind == "instant":
        return named_instants(text)
    return named_dates(text) if asked.kind == "date" else named_words(text, asked.kind)


def read_leniently(text: str, asked: Asked) -> str | None:
    is_measured = asked.kind in UNIT_BY_KIND
    plain = plain_text(f"\n{text}", asked) if is_measured else without_prompt(text, asked, simplify)
    return only(named_answers(plain, asked))


def check_kind(kind: str) -> None:
    if kind not in ANSWERS_BY_KIND:
        raise ScorerError(f"unknown answer kind {render_value(kind)}")


def read_reply(reply: str | None, kind: str, prompt: str = "", instruction: str = "") -> Reading:
    """Find the answer in a reply: strictly if it has the form asked for, and otherwise leniently."""
    check_kind(kind)
    if reply is None:
        return Reading(None, "unparsed")
    text = without_think(lower(reply).replace("\r", "\n"))
    value = bare_answer(last_line(text), kind)
    if value is not None:
        return Reading(value, "strict")
    value = read_leniently(text, Asked(kind, prompt, instruction))
    return Reading(value, "unparsed" if value is None else "lenient")


# ---- The final answer: what is not reply ----

REASONING_OPENERS = (
    "<think>",
    "<thinking>",
    "<thought>",
    "<reasoning>",
    "[think]",
    "◁think▷",
    "<|channel>thought",
)
# "assistantfinal" is what is left of Harmony's final header when a server drops the special tokens.
REASONING_CLOSERS = (
    "</think>",
    "</thinking>",
    "</thought>",
    "</reasoning>",
    "[/think]",
    "◁/think▷",
    "<channel|>",
    "assistantfinal",
)
HARMONY_CHANNEL = "<|channel|>"
HARMONY_FINAL = r" ?final(?: ?<\|constrain\|> ?[a-z]{1,20})?"
HARMONY_END = r"<\|(?:end|call|return)\|>"
SPECIAL_TOKENS = (
    (r"<(?:\|(?:im_)?start\|>|start_of_turn>|\|turn>)(?:assistant|model)?", " "),
    (
        r"<(?:[|｜](?!(?:begin|end)_of_box\|)[a-z0-9_▁ :./-]{1,60}[|｜]|/?s|[be]os|pad|end_of_turn|turn\|)>",
        " ",
    ),
)
# What follows a fence on its line is the name of a language, unless it is the answer.
FENCES = (
    (
        r"\n[ \t>]*(?:\x60{3,}|~{3,})[ \t]*"
        rf"(?:(?!(?:{SIGN_NAMES}|yes|no|depends){END})[a-z][a-z0-9+-]*[ \t]*)?(?={LINE_END})",
        "\n",
    ),
)


def harmony_reply_start(text: str) -> int:
    """Only the last channel matters: it is the reply, or reasoning that has to end before a reply starts."""
    head, channel, rest = text.rpartition(HARMONY_CHANNEL)
    if not channel:
        return 0
    end = find(f"^{HARMONY_FINAL}|{HARMONY_END}", rest)
    return len(head) + len(channel) + end.end() if end else len(text)


def without_reasoning(text: str) -> str:
    ends = [text.rfind(closer) + len(closer) for closer in REASONING_CLOSERS if closer in text]
    reply = text[max([harmony_reply_start(text), *ends]) :]
    return "" if any(opener in reply for opener in REASONING_OPENERS) else reply


def reply_proper(reply: str) -> str:
    """In lower case, after a line end, and with no reasoning, special tokens or code fences."""
    text = "\n" + without_reasoning(lower(reply).replace("\r", "\n"))
    if "<" in text:
        text = rewrite(SPECIAL_TOKENS, text)
    return rewrite(FENCES, text) if "```" in text or "~~~" in text else text


# ---- The final answer: what a mark names ----

# A choice between words or days is known by its "or", so other hedges are put that way.
HEDGES_AS_OR = ((rf"[ ,.(\[\n]{{1,3}}{HEDGE} (?={CHOICE}|(?:the )?[0-9])", " or "),)
BRACKETS = r"\([^()\n]*(?:\([^()\n]*\)[^()\n]*){0,4}\)|\[[^\[\]\n]*\]"
NO_HEDGE = rf"(?![(\[] ?(?:or|{MAYBE}){END})"
# Some brackets hold a part of the answer: the sign of an angle, the time of a date, the zone of a time.
ASIDE_BY_KIND = {
    "degrees": rf"(?=[(\[]){NO_HEDGE}(?!\((?:in )?{ANY_SIGN}\))(?:{BRACKETS})",
    "instant": (
        rf"(?=[(\[]){NO_HEDGE}(?![(\[] ?(?:in )?(?:{UTC}|{OTHER_ZONE}|[+–-]{OFFSET}[)\]]))"
        rf"(?!(?:(?<=[0-9]{{4}} )|(?<=-[0-9]{{2}} ))\((?:at )?{ABOUT}?{CLOCK})(?:{BRACKETS})"
    ),
}
OTHER_ASIDE = rf"(?=[(\[]){NO_HEDGE}(?:{BRACKETS})"
MAX_ASIDES_BEFORE_ANSWER = 10
# A second guess belongs to the sentence, even after a full stop or on the next line.
OR_ELSE = "or (?!in |if |for |to |more |equivalently)"
SENTENCE_END = (
    rf"[.!?](?= |{LINE_END})(?! ?\n?{OR_ELSE})"
    r"(?<!\.\.)(?<!approx\.)(?<!i\.e\.)(?<!e\.g\.)(?<![ \n]ca\.)(?<![ \n]c\.)"
    rf"(?!(?<=(?:{SHORT_MONTHS}|ept|deg|min|mon|tue|wed|thu|fri|sat)\.) [0-9])"
    rf"(?!(?<=[ap]\.m\.) (?!(?:it|this|that|the|i|note|then) ))"
)
LINE = rf"\n?[^\n]*(?:\n{OR_ELSE}[^\n]*)?"
DENIAL = r"[ \n]*not "
# In a mark, "no because ..." is an answer, as "no, because ..." is anywhere.
REASON = "(?:(?<=yes)|(?<= no)|(?<=\nno)) (?=(?:because|since|as) )"


def named_finally(text: str, asked: Asked, marked: bool = False) -> set[str]:
    """As in the lenient reading, but "yes or maybe no" names neither."""
    if asked.kind in ("yes-no-depends", "date") and find(f"or |{MAYBE}", text):
        text = rewrite(HEDGES_AS_OR, text)
    return named_answers(text, asked, marked)


def without_asides(text: str, asked: Asked) -> str:
    """Drop the bracketed asides that come after an answer."""
    if "(" not in text and "[" not in text:
        return text
    aside, start = ASIDE_BY_KIND.get(asked.kind, OTHER_ASIDE), 0
    for match in islice(find_all(aside, text), MAX_ASIDES_BEFORE_ANSWER):
        if named_answers(text[start : match.start()], asked, marked=True):
            rest = rewrite([(aside, " "), ("  +", " ")], text[match.end() :])
            return text[: match.start()].rstrip(" ") + " " + rest.lstrip(" ")
        start = match.start()
    return text


def first_sentence(text: str) -> str:
    end = find(SENTENCE_END, text)
    return text[: end.end()] if end else text


def named_in_mark(text: str, asked: Asked) -> set[str]:
    if asked.kind == "yes-no-depends":
        text = rewrite([(REASON, ", ")], f" {text}")
    return {UNCLEAR} if opening(DENIAL, text) else named_finally(text, asked, marked=True)


# ---- The final answer: labels ----

# Each part looks back from the end of the word "answer", so that a search can skip to that word.
OPENS_LINE = r"(?:(?<=\nanswer)|(?<=[0-9][.):] answer)|(?<=\nthe answer)|(?<=\nmy answer))"
DEFINITE = (
    r"(?:(?<=\nanswer)|(?<=(?:the|our) answer)|(?<=my answer)|(?<=(?:final|right|short) answer)"
    "|(?<=best answer)|(?<=likely answer)|(?<=correct answer))(?<!if the answer)(?<!whether the answer)"
)
# "Let me find the answer:" opens the working.
OPENS_WORKING = (
    "(?:(?<=to answer)|(?<=(?:find| out|heck|rify|rive) the answer)|(?<=(?:determine|calculate| estimate) the answer)"
    r"|(?<=compute the answer)) ?: ?\n"
)
QUALIFIER = r"(?: ?\([^()\n]{0,60}\)| in (?:decimal )?degrees| in utc| to (?:the|this|your) question)?"
# "The answer is based on ..." says something about the answer, and does not give it.
REMARK = (
    " (?:(?:likely|probably|only) )?(?:based|derived|accurate|correct|right|rounded|expressed|given in|within"
    f"|good to|off by|approximate|sensitive|an estimate|an approximation|in decimal|in utc){END}"
    r"(?![^\n.:]{0,60}:[ \n])"
)
DASH = "(?: ?(?:–|→|=>|->)| -(?= ))"
FINAL = (
    r"(?<=final answer)(?:(?<=\nthe final answer)(?= ?\n)|(?<=\nmy final answer)(?= ?\n)"
    f"|{DASH}| (?:would|will|must) be(?!{REMARK})| remains"
    "|(?<!(?:the|our) final answer)(?<!my final answer)(?<! a final answer)"
    rf"(?! is | ?[.!?]| ?\n?{TEXT_END}))"
)
LABEL = (
    f"answer(?<![a-zé0-9]answer){END}(?!{OPENS_WORKING})"
    f"(?:{QUALIFIER} ?[:=≈]|{DEFINITE}{QUALIFIER} is{END}(?!{REMARK})"
    rf"|{OPENS_LINE}{QUALIFIER}(?:{DASH}|(?= ?\n))|{FINAL})"
)
AFTER_LABEL = r"[ :>,.…#]*(?<! \.(?=[0-9]))(?:[–-] )?(?:(?:as follows|the following|therefore|thus)[ :,]*)?"
# A line that breaks off before its answer, as "The longitude is approximately:" does.
LEAD_IN = f"(?:[:=≈]| (?:is|was|in|at|on|about|approximately)) ?{TEXT_END}"
MAX_LABELLED_LINES = 3


def named_by_label(rest: str, asked: Asked) -> set[str]:
    """What the rest of a label's sentence names, or the next line if nothing follows the label."""
    rest = rest[len(opening(AFTER_LABEL, rest)) :]
    named: set[str] = set()
    for _ in range(MAX_LABELLED_LINES):
        line = opening(LINE, rest)
        text = without_asides(line, asked)
        text = text if line.startswith("\n") else first_sentence(text)
        named, rest = named_in_mark(text, asked), rest[len(line) :]
        if named or not find(LEAD_IN, text[-CONTEXT:]):
            break
    return named


def named_by_last_label(plain: str, asked: Asked) -> set[str] | None:
    labels = find_last(LABEL, plain) if "answer" in plain else []
    return named_by_label(plain[labels[0].end() :], asked) if labels else None


# ---- The final answer: boxes, tags and JSON fields ----

ENCLOSURE = (
    r"\\(?:boxed|fbox|framebox) *\{|<(?:final_)?answer>|<\|begin_of_box\|>"
    r"""|["'](?:final[_ ]?)?answer["'][ \t\n]*:[ \t\n]*"""
)
JSON_ESCAPE = r"""\\(?:u[0-9a-f]{4}|[n"'/\\])"""
HEDGE_AFTER = rf"[ ,]*[(\[]? ?(?:or|{MAYBE}) |[ .]*\n?{OR_ELSE}"
ONLY_OR = rf"[ ,(\n]*{HEDGE}[ \n]*{TEXT_END}"
# A sign, a time or a zone just outside a box is still part of its answer.
SEQUEL_BY_KIND = {
    "degrees": f"{DEGREE}?{IN_SIGN}",
    "instant": f"(?:[ ,]{{1,2}}(?:at )?{ABOUT}?{CLOCK})?{AFTER_CLOCK}{ZONE}",
}


def split_at_closing_brace(text: str) -> tuple[str, str]:
    depth = 1
    for place, character in enumerate(text):
        if character == "{":
            depth += 1
        elif character == "}":
            depth -= 1
            if depth == 0:
                return text[:place], text[place + 1 :]
    return text, ""


def split_at(closer: str, text: str) -> tuple[str, str]:
    inside, _, rest = text.partition(closer)
    return inside, rest


def unescaped(escape: re.Match[str]) -> str:
    code = escape[0][1:]
    return chr(int(code[1:], 16)) if len(code) > 1 else code.replace("n", "\n")


def split_json_value(text: str) -> tuple[str, str]:
    first, rest = text[:1], text[1:]
    if first == "{":
        return split_at_closing_brace(rest)
    if first == "[":
        return split_at("]", rest)
    if first not in ('"', "'"):
        value = opening(r"[^,}\n]*", text)
        return value, text[len(value) :]
    end = len(split_at(first, rewrite([(r"""\\["'\\]""", "  ")], rest))[0])
    return lower(compiled(JSON_ESCAPE).sub(unescaped, rest[:end])), rest[end + 1 :]


def split_enclosure(opener: str, text: str) -> tuple[str, str]:
    """What a mark holds, and what follows it. One that never closes holds all the rest."""
    if opener[0] == "\\":
        return split_at_closing_brace(text)
    if opener[0] == "<":
        return split_at("<|end_of_box|>" if "|" in opener else f"</{opener[1:]}", text)
    return split_json_value(text)


def rival(openers: list[re.Match[str]], asked: Asked) -> str:
    """The mark before the last, if nothing but "or" parts the two: together they are one hedge."""
    first, last = openers[0], openers[-1]
    inside, between = split_enclosure(first[0], first.string[first.end() : last.start()])
    is_choice = "or" in between and opening(ONLY_OR, flatten(between, asked.kind))
    return f"{inside} or " if is_choice else ""


def sequel(after: str, asked: Asked) -> str:
    """The part of the plain text after a mark that completes its answer, or hedges it."""
    part = opening(SEQUEL_BY_KIND.get(asked.kind, ""), after)
    rest = after[len(part) :]
    return part + (first_sentence(opening(LINE, rest)) if opening(HEDGE_AFTER, rest) else "")


def named_by_last_mark(openers: list[re.Match[str]], asked: Asked) -> set[str]:
    """What the last enclosure names, unless a label opens later."""
    last = openers[-1]
    inside, rest = split_enclosure(last[0], last.string[last.end() :])
    if last[0][0] in "\"'":  # the other fields of a JSON object only explain its answer
        rest = rest.rpartition("}")[2]
    held, after = plain_text(f"\n{rival(openers, asked)}{inside}", asked), plain_text(rest, asked)
    named = named_by_last_label(held.rstrip(" \n") + "\n" + after.lstrip(" \n"), asked)
    if named is not None:
        return named
    return named_in_mark(without_asides(held.rstrip(" \n") + sequel(after, asked), asked), asked)


# ---- The final answer ----


def read_unenclosed(text: str, asked: Asked) -> str | None:
    plain = plain_text(text, asked)
    labelled = named_by_last_label(plain, asked)
    if labelled is not None:
        return only(labelled)
    first = bare_answer(first_line(text), asked.kind)
    if first is not None:
        return first
    earlier, _, last = plain.strip(" \n").rpartition("\n")
    # "Or Virgo" goes on from the line before it.
    closing = None if earlier and opening(OR_ELSE, last) else only(named_finally(last, asked))
    return closing or only(named_finally(plain, asked))


def read_final(reply: str | None, kind: str, prompt: str = "", instruction: str = "") -> str | None:
    """What a careful person would take as the final answer of a reply, if it has one."""
    check_kind(kind)
    text = reply_proper(reply or "")
    bare = bare_answer(last_line(text), kind)
    if bare is not None:
        return bare
    asked, openers = Asked(kind, prompt, instruction), find_last(ENCLOSURE, text, 2)
    return only(named_by_last_mark(openers, asked)) if openers else read_unenclosed(text, asked)


# ---- Files ----

# Python's parser gives up at a depth that varies, and JavaScript's never does.
MAX_JSON_DEPTH = 200


def decode(data: bytes, name: str) -> str:
    """The text of a file: UTF-8, or UTF-16 with a byte-order mark."""
    encoding = {b"\xff\xfe": "utf-16le", b"\xfe\xff": "utf-16be"}.get(data[:2], "utf-8")
    try:
        return data.decode(encoding).lstrip("\ufeff")
    except UnicodeDecodeError:
        raise ScorerError(f"{name}: not valid {encoding.upper()} text") from None


def is_too_deep(text: str) -> bool:
    without_escapes = re.sub(r'\\["\\]', "", text)
    outside_strings = re.sub('"[^"]*"', "", without_escapes)
    depth = 0
    for bracket in re.findall(r"[\[\]{}]", outside_strings):
        depth += 1 if bracket in "[{" else -1
        if depth > MAX_JSON_DEPTH:
            return True
    return False


def refuse_constant(name: str) -> NoReturn:
    raise ValueError(f"{name} is not JSON")


# As in JavaScript, every number is a float, and NaN and Infinity are errors.
JSON_DECODER = json.JSONDecoder(parse_int=float, parse_constant=refuse_constant)


def parse_json(text: str, where: str) -> Any:
    if is_too_deep(text):
        raise ScorerError(f"{where}: JSON nested more than {MAX_JSON_DEPTH} deep")
    try:
        return JSON_DECODER.decode(text)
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
    if record["reply"] is not None and not isinstance(record["reply"], str):
        raise ScorerError(f'{where}: "reply" must be text or null')
    cut_off = record.get("cut_off")
    if cut_off is not None and not isinstance(cut_off, bool):
        raise ScorerError(f'{where}: "cut_off" must be true or false')
    return record["id"], {"reply": record["reply"], "cut_off": True} if cut_off else record["reply"]


def parse_replies(text: str, name: str) -> dict[str, Reply]:
    """The replies of a reply file by id, in the file's order. The name is for error messages."""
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
    if has_fields and entry["answer"] in UNIT_BY_KIND:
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


def benchmark_label(items: dict[str, Any], key: dict[str, Any], field: str) -> str:
    label = items.get(field)
    if not isinstance(label, str):
        raise ScorerError(f'items.json: "{field}" must be text')
    if key.get(field) != label:
        raise ScorerError(f'key.json: "{field}" differs from that of items.json')
    return label


def instruction_for(items: dict[str, Any], kind: str) -> str:
    instructions = items.get("instructions")
    instruction = instructions.get(kind) if isinstance(instructions, dict) else None
    if not isinstance(instruction, str):
        raise ScorerError(f'items.json: no instruction for the kind "{kind}"')
    return instruction


# ---- Numbers in JSON ----


def digits_and_point(number: float) -> tuple[str, int]:
    """The shortest digits that give a positive number, and how many of them come before the point."""
    mantissa, _, exponent = repr(float(number)).partition("e")
    whole, _, decimals = mantissa.partition(".")
    digits = (whole + decimals).lstrip("0")
    return digits.rstrip("0"), len(digits) - len(decimals) + int(exponent or 0)


def amount_of_number(number: float) -> int:
    """Of the size of a number, as the decimal that was written: 0.0001, not the float next to it."""
    digits, point = digits_and_point(abs(number))
    length = max(0, point + DECIMALS)
    return int("0" + digits.ljust(length, "0")[:length])


def number_of(amount: int) -> float:
    """To nine decimals. A whole number is an integer, which is how JavaScript prints it."""
    amount = rounded(amount)
    return amount / ONE if amount % ONE else amount // ONE


def number_text(number: float) -> str:
    """As JavaScript prints it: 0.00001 and 1e-7, where Python has 1e-05 and 1e-07."""
    if number == int(number):
        return str(int(number))
    if abs(number) >= 1:
        return repr(number)
    digits, point = digits_and_point(abs(number))
    size = (
        f"0.{'0' * -point}{digits}"
        if point > -6
        else f"{digits[0]}.{digits[1:]}".rstrip(".") + f"e{point - 1}"
    )
    return f"-{size}" if number < 0 else size


# ---- Scoring ----


def key_amount(question: dict[str, Any], accepted: list[str]) -> int:
    kind = question["answer"]
    value = bare_answer(accepted[0], kind) if len(accepted) == 1 else None
    if value is None:
        raise ScorerError(
            f"key.json: {render_value(question['id'])} must accept one answer, in its bare form"
        )
    return amount_of_value(value, kind)


def error_of(value: str, question: dict[str, Any], accepted: list[str]) -> int:
    kind = question["answer"]
    return difference(amount_of_value(value, kind), key_amount(question, accepted), kind)


def is_right(value: str | None, question: dict[str, Any], accepted: list[str]) -> bool:
    if value is None or question["answer"] not in UNIT_BY_KIND:
        return value in accepted
    return abs(error_of(value, question, accepted)) <= amount_of_number(question["tolerance"])


def mark(
    question: dict[str, Any], instruction: str, accepted: list[str], reply: str | None, cut_off: bool = False
) -> dict[str, Any]:
    """The row of one question. A reply that was cut off has no final answer."""
    kind, prompt = question["answer"], question["prompt"]
    value, reading = read_reply(reply, kind, prompt, instruction)
    final = None if cut_off else read_final(reply, kind, prompt, instruction)
    right = is_right(value, question, accepted)
    row = {
        "id": question["id"],
        "family": question["family"],
        "value": value,
        "reading": reading,
        "strict": right and reading == "strict",
        "lenient": right,
        "finalValue": final,
        "final": right if final == value else is_right(final, question, accepted),
    }
    if kind in UNIT_BY_KIND:
        key = key_amount(question, accepted)  # a damaged key is refused even where there is no reply
        row["error"] = (
            None if final is None else number_of(difference(amount_of_value(final, kind), key, kind))
        )
    return row


def fraction(correct: int, count: int) -> float:
    """To four decimals, halves up. 0 and 1 are integers, which is how JavaScript prints them."""
    parts = (correct * 20000 + count) // (2 * count) if count else 0
    return parts / 10000 if parts % 10000 else parts // 10000


def tally(rows: list[dict[str, Any]]) -> dict[str, Any]:
    """The counts and scores of some rows, under each reading."""

    def result(rule: str) -> dict[str, float]:
        correct = sum(row[rule] for row in rows)
        return {"correct": correct, "score": fraction(correct, len(rows))}

    readings = {"strict": 0, "lenient": 0, "unparsed": 0}
    for row in rows:
        readings[row["reading"]] += 1
    return {
        "count": len(rows),
        "strict": result("strict"),
        "lenient": result("lenient"),
        "final": result("final"),
        "readings": readings,
    }


def javascript_key_order(name: str) -> int:
    """A JavaScript object lists keys that are array indices first, by value, and then the rest as added."""
    not_an_index = 2**32 - 1
    return min(int(name), not_an_index) if re.fullmatch("0|[1-9][0-9]{0,9}", name) else not_an_index


def median_error(rows: list[dict[str, Any]]) -> float | None:
    sizes = sorted(abs(row["error"]) for row in rows if row.get("error") is not None)
    if not sizes:
        return None
    low, high = sizes[(len(sizes) - 1) // 2], sizes[len(sizes) // 2]
    return number_of((amount_of_number(low) + amount_of_number(high)) // 2)


def tally_family(rows: list[dict[str, Any]], questions: dict[str, Any]) -> dict[str, Any]:
    kinds = {questions[row["id"]]["answer"] for row in rows}
    units = [unit for kind, unit in UNIT_BY_KIND.items() if kind in kinds]
    if len(units) > 1:
        raise ScorerError("items.json: a family mixes degrees and instants")
    return {**tally(rows), "medianError": median_error(rows), "errorUnit": units[0]} if units else tally(rows)


def tally_families(rows: list[dict[str, Any]], questions: dict[str, Any]) -> dict[str, Any]:
    families: dict[str, list[dict[str, Any]]] = {}
    for row in rows:
        families.setdefault(row["family"], []).append(row)
    return {
        name: tally_family(families[name], questions) for name in sorted(families, key=javascript_key_order)
    }


def precision_of(rungs: list[dict[str, Any]]) -> float | None:
    """The finest rung down to which every rung is at least half right."""
    precision = None
    for rung in rungs:
        if 2 * rung["final"]["correct"] < rung["count"]:
            break
        precision = rung["rung"]
    return precision


def ladder(rows: list[dict[str, Any]], questions: dict[str, Any]) -> dict[str, Any]:
    """The fields that only a set with measured kinds has."""
    members: dict[float, list[dict[str, Any]]] = {}
    for row in rows:
        if "error" in row:
            rung = questions[row["id"]]["rung"]
            members.setdefault(int(rung) if rung == int(rung) else rung, []).append(row)
    rungs = [{"rung": rung, **tally(members[rung])} for rung in sorted(members, reverse=True)]
    return {"rungs": rungs, "precision": precision_of(rungs)} if rungs else {}


def text_and_cut_off(reply: Reply) -> tuple[str | None, bool]:
    if reply is None or isinstance(reply, str):
        return reply, False
    return reply.get("reply"), bool(reply.get("cut_off"))


def score(items: dict[str, Any], key: dict[str, Any], replies: Mapping[str, Reply]) -> dict[str, Any]:
    """Score replies, by id, against the contents of items.json and key.json."""
    questions = entries_by_id(items, "items.json", is_question)
    answers = entries_by_id(key, "key.json", is_answer)
    benchmark = {field: benchmark_label(items, key, field) for field in ("name", "version")}
    if questions.keys() != answers.keys():
        raise ScorerError("key.json: its ids differ from those of items.json")
    given = {id_: text_and_cut_off(replies.get(id_)) for id_ in questions}
    rows = [
        mark(question, instruction_for(items, question["answer"]), answers[id_]["accepted"], *given[id_])
        for id_, question in questions.items()
    ]
    return {
        "benchmark": benchmark,
        "answered": sum(text is not None for text, _ in given.values()),
        "unknown": [id_ for id_ in replies if id_ not in questions],
        "headline": "final" if items.get("scorer") == 2 else "strict",
        **tally(rows),
        "families": tally_families(rows, questions),
        **ladder(rows, questions),
        "rows": rows,
    }


def render_value(value: object, indent: str = "\n") -> str:
    """JSON in printable ASCII, so that no id can send a command to a terminal."""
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
    """The text that the program prints for a result, with its final line end."""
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
    while data:
        data = data[os.write(descriptor, data) :]


def print_output(text: str) -> None:
    try:
        write(STDOUT, text)
    except OSError:
        raise ScorerError("cannot write the output") from None


def print_message(text: str) -> None:
    with contextlib.suppress(OSError):  # there is nowhere left to report it
        write(STDERR, text)


def read_text(path: bytes, name: str) -> str:
    try:
        with open(path, "rb") as file:  # noqa: PTH123 (Path would drop a final slash, and Node does not)
            return decode(file.read(), name)
    except OSError as error:
        raise ScorerError(f"{name}: {READ_FAULTS.get(error.errno, 'cannot be read')}") from None


def read_beside_scorer(name: str) -> Any:
    path = Path(__file__).resolve().with_name(name)
    return parse_json(read_text(os.fsencode(path), name), name)


def warnings_for(result: dict[str, Any], name: str) -> list[str]:
    unknown = result["unknown"]
    warnings = [f"{name}: unknown id {render_value(id_)}" for id_ in unknown[:MAX_UNKNOWN_SHOWN]]
    if len(unknown) > MAX_UNKNOWN_SHOWN:
        warnings.append(f"{name}: {len(unknown)} unknown ids in all; the output lists them")
    if result["answered"] == 0:
        warnings.append(f"{name}: no reply to any question of this set")
    return warnings


def score_file(argument: str) -> None:
    path = os.fsencode(argument).decode(errors="replace")  # as Node reads it, in any locale
    name = re.sub(r"[\x00-\x1f\x7f-\x9f]", "?", path)
    items, key = read_beside_scorer("items.json"), read_beside_scorer("key.json")
    result = score(items, key, parse_replies(read_text(path.encode(), name), name))
    for warning in warnings_for(result, name):
        print_message(f"warning: {warning}\n")
    print_output(render(result))


def main(arguments: list[str]) -> int:
    try:
        if arguments in (["-h"], ["--help"]):
            print_output(USAGE)
        elif len(arguments) != 1 or arguments[0][:1] in ("", "-"):
            print_message(USAGE)
            return 2
        else:
            score_file(arguments[0])
    except ScorerError as error:
        print_message(f"error: {error}\n")
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
