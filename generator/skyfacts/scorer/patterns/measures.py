"""The patterns that angles and instants share: ranges and margins."""

from skyfacts.scorer.matching import TEXT_END, Pattern
from skyfacts.scorer.patterns.words import HEDGE, START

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
