"""Making a text plain: its case, its spacing, its typesetting, and any copy of the prompt."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache

from skyfacts.scorer.matching import rewrite
from skyfacts.scorer.patterns.cleaning import (
    CHARACTERS,
    GROUPING,
    LATEX_COMMANDS,
    LINE_START_MARKS,
    MARKUP,
    PRIMES,
    QUOTATION_MARK,
    SPACING,
    SYMBOLS,
)
from skyfacts.scorer.patterns.words import SPACES, WRAPPERS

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
