"""One spelling for all the ways in which a place's name is written. The table of towns is made with it."""

import re
import unicodedata

_ACCENTS = re.compile("[\u0300-\u036f]")
# Unicode does not take these letters apart into a plain one and an accent.
_PLAIN_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ħ": "h", "ı": "i", "ə": "a", "æ": "ae", "œ": "oe", "þ": "th"}
)
# Apostrophes, and the stops of initials such as D.C.
_SILENT = re.compile(r"['’‘`ʻʼʾʿ]|\.(?!\w\w)")
_IN_FULL = {"st": "saint", "ste": "sainte", "ft": "fort", "mt": "mount", "&": "and"}


def _parts_words(character: str) -> bool:
    # `\w` would also part the words of Indian scripts at each vowel sign.
    return unicodedata.category(character)[0] not in "LMN" and character != "&"


def plain(name: str) -> str:
    """Return a name without its case, accents, punctuation, abbreviations or leading "the"."""
    letters = _ACCENTS.sub("", unicodedata.normalize("NFKD", name).casefold()).translate(_PLAIN_LETTERS)
    spaced = "".join(" " if _parts_words(each) else each for each in _SILENT.sub("", letters))
    return " ".join(_IN_FULL.get(word, word) for word in spaced.split()).removeprefix("the ")
