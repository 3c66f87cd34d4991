"""The patterns that name a sign of the zodiac."""

from skyfacts.scorer.matching import Pattern, Rewrite
from skyfacts.scorer.patterns.words import END, SENTENCE_START, START, WORD_END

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
