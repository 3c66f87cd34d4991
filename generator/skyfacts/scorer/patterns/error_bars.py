"""The patterns that give an estimate its error bar."""

from skyfacts.scorer.matching import TEXT_END, Pattern, Rewrite
from skyfacts.scorer.patterns.angles import (
    BARE_LONGITUDE,
    DEGREE,
    MINUTE,
    NUMBER,
    NUMBER_START,
    OTHER_UNIT,
    PLAIN_DEGREES,
    SECOND,
    SIXTIETHS,
)
from skyfacts.scorer.patterns.measures import FILLER, MARGIN_WORDS
from skyfacts.scorer.patterns.words import ABOUT, START

# A text that is only a longitude and its bar.
BARE_ESTIMATE = Pattern(
    f"^{BARE_LONGITUDE} ?± ?(?P<bar>{PLAIN_DEGREES})°?{TEXT_END}",
    takes=["123.4567 ± 0.002", "123°±2°"],
    leaves=["123.4567", "123.4567 ± 5′"],
)

# An interval whose ends are named, as "lower: 120, upper: 125".
NAMED_ENDS = f"lower[^0-9]{{0,20}}(?P<lower>{NUMBER})[^0-9]{{1,20}}upper[^0-9]{{0,20}}(?P<upper>{NUMBER})"
# An interval whose ends are joined, as "between 120 and 125", and are no part of a date or a time.
JOINED_ENDS = (
    f"(?<![0-9.:,-])(?:between )?(?P<first>{NUMBER})°?(?:-| ?– ?| to | and )(?P<last>{NUMBER})(?![:-][0-9])"
)
# "Within" gives a bar in "within 2° of the truth", but a distance in "within 2° of the sun".
WITHIN = "within(?![^a-z]{1,14}(?:deg[a-z]* )?of (?!th(?:at|is)|it|the tru))"
# The words that stand for "±".
BAR_WORDS = f"{START}(?:plus (?:or )?minus|give or take|(?:error )?bar|half.width|{WITHIN}|{MARGIN_WORDS})"

# These respell a bar with "±", and an interval as "[a, b]".
BAR_SPELLINGS = [
    # A level of confidence goes, so that it is not taken for the bar.
    Rewrite(
        rf" ?\(?{NUMBER_START}[0-9]{{2}} ?%\)?",
        "",
        takes={"error bar (80%): 2": "error bar: 2"},
        leaves=["0.25%"],
    ),
    # A bar may be given for each side. Unequal sides leave a "±" with no number, which is no bar.
    Rewrite(
        r"\+(?:(?P<side>[0-9.]{1,20})°?[ /]{0,3}-(?P=side)(?![0-9])|[0-9.]{1,20}°? ?/ ?-[0-9.]+°?)",
        r" ± \g<side>",
        takes={"12+0.5/-0.5": "12 ± 0.5", "12+0.5/-0.2": "12 ± "},
        leaves=["12+0.5"],
    ),
    # A bar in the next cell of a table joins its estimate.
    Rewrite(r" ?\| ?(?P<bar>±[^|\n]{0,30})\|?", r" \g<bar>", takes={"12 | ±2|": "12 ±2"}, leaves=["12 | 2"]),
    # An interval gets brackets.
    Rewrite(
        f"{NAMED_ENDS}|{JOINED_ENDS}",
        r"[\g<lower>\g<first>, \g<upper>\g<last>]",
        takes={"lower: 120, upper: 125": "[120, 125]", "between 120 and 125": "[120, 125]"},
        leaves=["1987-05-03"],
    ),
    # Words for a bar become the sign.
    Rewrite(
        f"{BAR_WORDS}(?: deg[a-z]*)?{FILLER}[|± ]{{0,4}}(?=[0-9])",
        "± ",
        takes={"give or take 2°": "± 2°", "error bar: about 2°": "± 2°"},
        leaves=["within 2° of the sun"],
    ),
]

# An interval, by its two ends in brackets.
INTERVAL = Pattern(
    rf"[(\[](?P<first>{PLAIN_DEGREES})°?, ?(?P<last>{PLAIN_DEGREES})°?[)\]]",
    takes=["[359.9, 0.1]", "(120°, 125°)"],
    leaves=["[120, 125, 130]"],
)

# The number of a bar, which may open with its point.
BAR_NUMBER = "[0-9]{0,3}[.,]?[0-9]{1,40}(?![0-9]|[.,][0-9])"
# A unit that no bar is read in.
UNREAD_UNIT = f"{OTHER_UNIT}| ?(?:milli|micro|nano|percent|[µéu](?:as|deg|rad)|mrad)"

# An error bar.
BAR = Pattern(
    f"± ?{ABOUT}?(?P<number>{BAR_NUMBER})"
    # It is in minutes, perhaps with seconds.
    f"(?:(?P<in_minutes>{MINUTE})(?: ?(?P<and_seconds>{SIXTIETHS}){SECOND})?"
    # It is in seconds.
    f"|(?P<in_seconds>{SECOND})"
    # It is in degrees and minutes.
    f"|{DEGREE} ?(?P<and_minutes>{SIXTIETHS}){MINUTE}"
    # It is in degrees, whether or not it says so.
    f"|(?!{UNREAD_UNIT}))",
    takes=["± 1′ 30″", "± 30 arcsec", "± 1° 30′", "«±.5»°"],
    leaves=["± 2 days", "± 5%"],
)

# A longitude that a "±" follows, with the rest of that line.
LONGITUDE_WITH_BAR = Pattern(
    rf"{NUMBER_START}(?P<degrees>{PLAIN_DEGREES})[°, \n]{{0,4}}(?=(?P<bar>±[^\n]{{0,60}}))",
    takes=["«123.4° »± 0.1°"],
    leaves=["123.4° in leo ± 0.1°"],
)
