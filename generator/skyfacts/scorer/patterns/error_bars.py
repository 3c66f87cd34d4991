"""The patterns that read an error bar whole, and that say whose bar it is. They see text that has been respelt.

A pattern whose name ends in BEFORE or AFTER is tried on the text on that side of a bar.
"""

from skyfacts.scorer.matching import TEXT_END, Pattern
from skyfacts.scorer.patterns.angles import (
    BARE_LONGITUDE,
    DEGREE,
    GOES_ON,
    MINUTE,
    PLAIN_DEGREES,
    PLAIN_WORD,
    SECOND,
    SIXTIETHS,
    UNIT_WORD,
)
from skyfacts.scorer.patterns.measures import JOIN
from skyfacts.scorer.patterns.signs import ANY_SIGN
from skyfacts.scorer.patterns.words import ABOUT, END, LINE_END, START, WORD_END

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
