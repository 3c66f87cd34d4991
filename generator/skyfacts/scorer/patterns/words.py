"""The parts that mark the edges of words and lines.

Every pattern sees text in lower case. Most see it after cleaning, when "é" stands for any letter outside a to z.
Where speed matters, "(?:x|)" stands for "(?:x)?", which takes Python several times as long.
"""

from skyfacts.scorer.matching import TEXT_END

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
