"""The patterns that say what a sentence is about."""

from skyfacts.scorer.matching import Pattern
from skyfacts.scorer.patterns.angles import DEGREE
from skyfacts.scorer.patterns.signs import SIGN_NAMES
from skyfacts.scorer.patterns.words import END, START

# The name of a body.
BODY = "(?:sun|moon|mercury|venus|mars|jupiter|saturn|uranus|neptune|pluto|earth)"

# A body that a sentence or a question is about.
BODY_TOPIC = Pattern(f"{START}{BODY}{END}", takes=["the «sun» is"], leaves=["on sunday"])

# A year that it is about.
YEAR_TOPIC = Pattern(
    rf"{START}(?:1[89]|2[01])[0-9]{{2}}(?![0-9]|\.[0-9])",
    takes=["in «1987»."],
    leaves=["j2000", "1987.5", "2447000"],
)

# An event or a zodiac that it is about.
EVENT_TOPIC = Pattern(
    f"{START}(?:opposition|conjunction|sidereal|vedic|new moon|full moon|(?:first|last)(?=.quarter))(?! time)",
    takes=["at «opposition»", "«first» quarter"],
    leaves=["sidereal time", "first guess"],
)

# An angle that it is about.
ANGLE_TOPIC = Pattern(
    rf"[0-9]{{1,3}}(?:\.[0-9]{{1,9}})?(?={DEGREE})",
    takes=["reaches «123.45»°"],
    leaves=["in 12 days"],
)

# A sign that it is about.
SIGN_TOPIC = Pattern(f"{START}(?:{SIGN_NAMES}){END}", takes=["enters «leo»"], leaves=["leopard"])

# A change of direction that it is about.
STATION_TOPIC = Pattern(
    f"{START}(?:station|turn|direct|retrograde)",
    takes=["it «turn»s"],
    leaves=["saturn"],
)

# A quantity that no question asks for, or a step on the way to the answer.
OTHER_QUANTITY = Pattern(
    f"{START}(?:(?:mean|heliocentric|geographic|initial|starting|reference) (?:ecliptic )?(?:longitude|position)"
    "|(?:first|initial|rough|preliminary) (?:answer|estimate|guess|pass)|(?:peri|ap)helion|anomaly|node|latitude"
    "|midheaven|descendant|sidereal time|julian|confidence|uncertainty|error|change|motion|speed|rate|elongation"
    f"|(?:in|to|for|at) (?:the )?j2000|epoch|previous|next|start|stop|beg[aiu]ns?|until){END}",
    takes=["the «mean longitude» is", "my «first guess»"],
    leaves=["the apparent longitude is", "my best guess"],
)
