"""Score replies to the skyfacts benchmark: python scorer.py replies.jsonl

A reply file has one {"id": "si-001", "reply": "..."} a line. The questions and their answers are read
from items.json and key.json in this file's folder. Needs Python 3.9 or later, and nothing else.

scorer.mjs is this program in JavaScript, and the two print the same bytes. That is why every character
class is spelled out: the languages, and their Unicode versions, disagree on what a letter, a digit, a
space and a line are. MIT licence.
"""

from __future__ import annotations

import contextlib
import errno
import json
import os
import re
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, Literal, NamedTuple, NoReturn


class ScorerError(Exception):
    """A fault in the input, with a message for the person who supplied it."""


class Reading(NamedTuple):
    """The answer that a reply gives, and the rule that found it."""

    value: str | None
    reading: Literal["strict", "lenient", "unparsed"]


# ---- Answers and characters ----

SIGNS = (
    *("Aries", "Taurus", "Gemini", "Cancer", "Leo", "Virgo"),
    *("Libra", "Scorpio", "Sagittarius", "Capricorn", "Aquarius", "Pisces"),
)
SIGN_BY_NAME = {sign.lower(): sign for sign in SIGNS}
SIGN_BY_SYMBOL = {chr(0x2648 + index): sign for index, sign in enumerate(SIGNS)}
SIGN_BY_SPELLING = {**SIGN_BY_NAME, **SIGN_BY_SYMBOL}
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")

# The answers that each kind allows, by their lower-case spelling. Dates are checked, not listed.
ANSWERS_BY_KIND: dict[str, dict[str, str]] = {
    "sign": SIGN_BY_SPELLING,
    "sign-or-depends": {**SIGN_BY_SPELLING, "depends": "DEPENDS"},
    "yes-no-depends": {"yes": "YES", "no": "NO", "depends": "DEPENDS"},
    "date": {},
}

# Only CR and LF end a line, so U+0085, U+2028 and U+2029 are spaces.
SPACES = (
    " \t\v\f\x85\xa0\u1680\u2000\u2001\u2002\u2003\u2004\u2005\u2006\u2007\u2008\u2009\u200a"
    "\u2028\u2029\u202f\u205f\u3000\ufeff"
)
WRAPPERS = "\"'“”‘’`*_"
LOWER_CASE = {code: code + 32 for code in range(ord("A"), ord("Z") + 1)}


def lower(text: str) -> str:
    """Lower-case A to Z alone: Unicode's rules would make answers of some other letters."""
    return text.translate(LOWER_CASE)


def is_real_date(text: str) -> bool:
    if not re.fullmatch("[0-9]{4}-[0-9]{2}-[0-9]{2}", text):
        return False
    year, month, day = map(int, text.split("-"))
    leap = year % 4 == 0 and (year % 100 != 0 or year % 400 == 0)
    lengths = (31, 29 if leap else 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31)
    return year >= 1 and 1 <= month <= 12 and 1 <= day <= lengths[month - 1]


# ---- Strict reading ----


def without_reasoning(text: str) -> str:
    reply = text.rpartition("</think>")[2]
    return "" if "<think>" in reply else reply


def read_strictly(text: str, kind: str) -> str | None:
    last_line = text.rstrip(SPACES + "\n").rpartition("\n")[2]
    bare = last_line.lstrip(SPACES + WRAPPERS).rstrip(SPACES + WRAPPERS + ".!")
    if kind == "date":
        return bare if is_real_date(bare) else None
    if bare[:1] in SIGN_BY_SYMBOL and bare[1:] in ("\ufe0e", "\ufe0f"):
        bare = bare[0]
    return ANSWERS_BY_KIND[kind].get(bare)


# ---- Lenient reading: plain text ----

# The patterns further down see only what these steps leave: one space or line end between words, no
# emphasis or quotes, one hyphen and one dash. That keeps them short, and their running time linear.
SIMPLIFICATIONS = (
    (re.compile(f"[{SPACES}{WRAPPERS}]+"), " "),
    (re.compile(r" ?\n[ \n>]*"), "\n"),
    (re.compile(r"[\u2010\u2011\u2212\ufe63\uff0d]"), "-"),
    (re.compile(r"[\u2012\u2014\u2015]"), "–"),
    # "é" stands for every other Latin, Greek or Cyrillic letter or accent. Scripts that put no spaces
    # between words are left out, so that an English answer in a Chinese sentence is still a whole word.
    (re.compile(r"[\xc0-\xd6\xd8-\xf6\xf8-\u02af\u0300-\u052f\u1e00-\u1fff\u212a\u212b\ufb00-\ufb06]"), "é"),
)
START = "(?<![a-zé0-9])"
END = "(?![a-zé0-9])"
GAP = r"[ \n]"
SENTENCE_START = r"(?:^|[.!?…\n])[ #>•–-]*"


def simplify(text: str) -> str:
    for pattern, replacement in SIMPLIFICATIONS:
        text = pattern.sub(replacement, text)
    return text


def squeeze(text: str) -> str:
    return text.replace(" ", "").replace("\n", "")


def without_copies(text: str, original: str) -> str:
    """Cut out each copy of the original. Gaps are ignored, as a copy may be wrapped anywhere."""
    wanted, squeezed = squeeze(simplify(lower(original))), squeeze(text)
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


def without_prompt(text: str, prompt: str, instruction: str) -> str:
    """A whole prompt goes too, being its question and then its instruction."""
    question = prompt.removesuffix(instruction)
    return without_copies(without_copies(text, question), instruction)


# ---- Lenient reading: signs ----

SIGN = re.compile(f"{START}(?:{'|'.join(SIGN_BY_NAME)}){END}|[♈-♓]")
PRODUCT = f"(?:pro|flash|ultra|nano|advanced|app|model){END}"
VERSION = rf"[0-9]\.[0-9](?![0-9]| ?(?:[°º˚]|deg(?:rees?)?{END}))"
ASSISTANT = re.compile(
    "|".join(
        (
            f"{START}(?:i am|i m|google s|google) gemini{END}",  # an apostrophe is a space by now
            f"{START}gemini[ -](?:(?:[0-9][ -])?{PRODUCT}|{VERSION})",
            f"{START}gemini[ ,(–-]{{1,3}}(?:a (?:large )?(?:language )?model|an ai){END}",
            f"{SENTENCE_START}as gemini ?, ?i{END}",
        )
    )
)


def named_signs(text: str) -> set[str]:
    if "gemini" in text:
        text = ASSISTANT.sub(" assistant ", text)
    return {SIGN_BY_SPELLING[spelling] for spelling in SIGN.findall(text)}


# ---- Lenient reading: YES, NO and DEPENDS ----

CHOICE = f"{START}(?:yes|no|(?:it )?depends){END}"
COMMA = f" ?,{GAP}?"
OR = f"(?: ?,)?{GAP}?(?:/|n?or){GAP}?"
CHOICE_LIST = re.compile(f"{CHOICE}(?:{COMMA}{CHOICE}){{0,2}}(?:{OR}{CHOICE})+")

YES_OR_NO = f"{START}(?<![a-zé]-)(yes|no){END}"
ASIDE = r"(?:\([^()\n]*(?:\([^()\n]*\)[^()\n]*)?\)|\[[^\[\]\n]*\])"
CLAUSE_END = r"(?:$|[\n.,;:!?…)\]}|–]|-(?![a-zé]))"
ON_ITS_OWN = re.compile(f"{YES_OR_NO}(?= ?(?:{ASIDE} ?)?{CLAUSE_END})")
OPENS_BEFORE_BRACKET = re.compile(rf"{SENTENCE_START}(yes|no) ?[(\[]")
QUALIFIED = re.compile(f"{YES_OR_NO} (?:and|in|if|at|after|before){END}")
DEPENDS = re.compile(f"{START}depends{END}")


def named_yes_or_no(text: str) -> set[str]:
    words = {*ON_ITS_OWN.findall(text), *OPENS_BEFORE_BRACKET.findall(text)}
    if words:
        words.update(QUALIFIED.findall(text))
    return {word.upper() for word in words}


def named_words(text: str, kind: str) -> set[str]:
    if kind == "sign":
        return named_signs(text)
    text = CHOICE_LIST.sub("choices", text)
    named = named_yes_or_no(text) if kind == "yes-no-depends" else named_signs(text)
    if DEPENDS.search(text):
        named.add("DEPENDS")
    return named


# ---- Lenient reading: dates ----

MONTH = (
    "(jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
    rf"|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?){END}\.?"
)
DAY = f"([0-9]{{1,2}})(?:st|nd|rd|th)?{END}"
THE = f"(?:the{GAP})?"
OF = f"{GAP}(?:of{GAP})?"
# The year of a written date is never the start of a numeric one.
YEAR = f"(?:{COMMA}|{OF})([0-9]{{4}})(?![0-9]|[-–/][0-9]{{1,2}}[-–/][0-9])"
DAY_FIRST = f"(?<![0-9][:.]){DAY}{OF}{MONTH}{YEAR}"
MONTH_FIRST = f"{MONTH}{GAP}{THE}{DAY}{YEAR}"
HYPHENATED = "([0-9]{4})[-–]([0-9]{2})[-–]([0-9]{2})(?![0-9])"
SLASHED = "([0-9]{4})/([0-9]{1,2})/([0-9]{1,2})(?![0-9])"
# Each form, with the numbers of the groups that hold its year, month and day.
DATE_FORMS = (
    (re.compile(START + HYPHENATED), (1, 2, 3)),
    (re.compile(START + SLASHED), (1, 2, 3)),
    (re.compile(START + DAY_FIRST), (3, 2, 1)),
    (re.compile(START + MONTH_FIRST), (3, 1, 2)),
)

# A second day may borrow its month and year from the date that it is linked to.
LINK = f"(?: ?[-–/&] ?|(?: ?,)?{GAP}(?:or|and|to|through){GAP}){THE}"
WRITTEN = f"(?:{DAY_FIRST}|{MONTH_FIRST})"
NOT_AFTER_OTHER_NUMBER = "(?<![0-9][:./–-])(?<!utc[+–-])(?<!gmt[+–-])"
NOT_BEFORE_UNIT = (
    "(?![:.][0-9]|/[0-9]{1,2}/[0-9]{4}| ?[°%]"
    rf"| (?:[ap]\.?m|utc?|gmt|h|hours?|minutes?|days?|degrees?){END})"
)
TWO_DAYS = re.compile(
    "|".join(
        (
            f"{START}{NOT_AFTER_OTHER_NUMBER}{DAY}(?:{OF}{MONTH})?(?:{LINK}{DAY})?{LINK}{WRITTEN}",
            f"{START}{MONTH}{GAP}{THE}{DAY}(?:{COMMA}{DAY})?(?:{LINK}{DAY}){{1,2}}{YEAR}",
            f"{START}(?:{HYPHENATED}|{SLASHED}|{WRITTEN}){LINK}"
            f"(?!{WRITTEN})(?:{MONTH}{GAP})?{DAY}{NOT_BEFORE_UNIT}",
        )
    )
)


def iso_date(year: str, month: str, day: str) -> str:
    if month[:3] in MONTHS:
        month = str(MONTHS.index(month[:3]) + 1)
    return f"{year}-{month.zfill(2)}-{day.zfill(2)}"


def only_date(text: str) -> str | None:
    dates = {iso_date(*match.group(*groups)) for form, groups in DATE_FORMS for match in form.finditer(text)}
    date = only(dates)
    return date if date and is_real_date(date) and not TWO_DAYS.search(text) else None


# ---- Reading a reply ----


def only(answers: set[str]) -> str | None:
    return next(iter(answers)) if len(answers) == 1 else None


def read_leniently(text: str, kind: str, prompt: str, instruction: str) -> str | None:
    text = without_prompt(simplify(text), prompt, instruction)
    text = simplify(text)  # a cut may leave gaps side by side
    return only_date(text) if kind == "date" else only(named_words(text, kind))


def read_reply(reply: str | None, kind: str, prompt: str = "", instruction: str = "") -> Reading:
    """Find the answer in a reply: strictly if it has the form asked for, and otherwise leniently."""
    if kind not in ANSWERS_BY_KIND:
        raise ScorerError(f"unknown answer kind {render_value(kind)}")
    if reply is None:
        return Reading(None, "unparsed")
    text = without_reasoning(lower(reply).replace("\r", "\n"))
    value = read_strictly(text, kind)
    if value is not None:
        return Reading(value, "strict")
    value = read_leniently(text, kind, prompt, instruction)
    return Reading(value, "unparsed" if value is None else "lenient")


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


def parse_record(line: str, where: str) -> tuple[str, str | None]:
    record = parse_json(line, where)
    if not isinstance(record, dict):
        raise ScorerError(f'{where}: expected an object with "id" and "reply"')
    if not isinstance(record.get("id"), str):
        raise ScorerError(f'{where}: "id" must be text')
    if "reply" not in record:
        raise ScorerError(f'{where}: "reply" is missing; write null for no reply')
    if record["reply"] is not None and not isinstance(record["reply"], str):
        raise ScorerError(f'{where}: "reply" must be text or null')
    return record["id"], record["reply"]


def parse_replies(text: str, name: str) -> dict[str, str | None]:
    """The replies of a reply file by id, in the file's order. The name is for error messages."""
    replies: dict[str, str | None] = {}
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


def is_question(entry: dict[str, Any]) -> bool:
    has_fields = all(isinstance(entry.get(field), str) for field in ("family", "answer", "prompt"))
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


# ---- Scoring ----


def mark(
    question: dict[str, Any], instruction: str, accepted: list[str], reply: str | None
) -> dict[str, Any]:
    value, reading = read_reply(reply, question["answer"], question["prompt"], instruction)
    return {
        "id": question["id"],
        "family": question["family"],
        "value": value,
        "reading": reading,
        "strict": value in accepted and reading == "strict",
        "lenient": value in accepted,
    }


def fraction(correct: int, count: int) -> float:
    """To four decimals, halves up. 0 and 1 are integers, which is how JavaScript prints them."""
    parts = (correct * 20000 + count) // (2 * count) if count else 0
    return parts / 10000 if parts % 10000 else parts // 10000


def tally(rows: list[dict[str, Any]]) -> dict[str, Any]:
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
        "readings": readings,
    }


def javascript_key_order(name: str) -> int:
    """A JavaScript object lists keys that are array indices first, by value, and then the rest as added."""
    not_an_index = 2**32 - 1
    return min(int(name), not_an_index) if re.fullmatch("0|[1-9][0-9]{0,9}", name) else not_an_index


def tally_families(rows: list[dict[str, Any]]) -> dict[str, Any]:
    families: dict[str, list[dict[str, Any]]] = {}
    for row in rows:
        families.setdefault(row["family"], []).append(row)
    return {family: tally(families[family]) for family in sorted(families, key=javascript_key_order)}


def score(items: dict[str, Any], key: dict[str, Any], replies: Mapping[str, str | None]) -> dict[str, Any]:
    """Score replies, by id, against the contents of items.json and key.json."""
    questions = entries_by_id(items, "items.json", is_question)
    answers = entries_by_id(key, "key.json", is_answer)
    benchmark = {field: benchmark_label(items, key, field) for field in ("name", "version")}
    if questions.keys() != answers.keys():
        raise ScorerError("key.json: its ids differ from those of items.json")
    rows = [
        mark(question, instruction_for(items, question["answer"]), answers[id_]["accepted"], replies.get(id_))
        for id_, question in questions.items()
    ]
    return {
        "benchmark": benchmark,
        "answered": sum(replies.get(id_) is not None for id_ in questions),
        "unknown": [id_ for id_ in replies if id_ not in questions],
        **tally(rows),
        "families": tally_families(rows),
        "rows": rows,
    }


def render_value(value: object) -> str:
    """JSON in printable ASCII, so that no id can send a command to a terminal."""
    return json.dumps(value, indent=2, ensure_ascii=True)


def render(result: dict[str, Any]) -> str:
    """The text that the program prints for a result, with its final line end."""
    return render_value(result) + "\n"


# ---- The program ----

USAGE = """\
usage: node scorer.mjs REPLIES.jsonl
       python scorer.py REPLIES.jsonl

Scores a file with one {"id": "si-001", "reply": "..."} a line against the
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
