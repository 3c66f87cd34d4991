"""How a sentence gives each sort of value: a sign, a yes or a no, an angle, and a date or an instant."""

from skyfacts.scorer.grammar import Grammar
from skyfacts.scorer.matching import Pattern, Rewrite
from skyfacts.scorer.patterns.angles import DEGREE, MINUTE, SECOND
from skyfacts.scorer.patterns.choices import CHOICE
from skyfacts.scorer.patterns.clauses import FEW_WORDS, IS, SOFT_WORDS
from skyfacts.scorer.patterns.dates import MONTH
from skyfacts.scorer.patterns.instants import HALF_DAY, UTC, ZONE_ABBREVIATION
from skyfacts.scorer.patterns.signs import ANY_SIGN
from skyfacts.scorer.patterns.topics import (
    ANGLE_TOPIC,
    BODY,
    BODY_TOPIC,
    EVENT_TOPIC,
    SIGN_TOPIC,
    STATION_TOPIC,
    YEAR_TOPIC,
)
from skyfacts.scorer.patterns.words import ABOUT, END, HEDGE, START, WORD_END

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
