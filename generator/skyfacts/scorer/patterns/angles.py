"""The patterns that name an angle, and that tell the longitude from other numbers.

A pattern whose name ends in BEFORE or AFTER is tried on the text on that side of a number.
"""

from skyfacts.scorer.matching import TEXT_END, Pattern, Rewrite
from skyfacts.scorer.patterns.cleaning import DOUBLE_SPACES
from skyfacts.scorer.patterns.dates import MONTH
from skyfacts.scorer.patterns.measures import FILLER, JOIN, MARGIN_WORDS
from skyfacts.scorer.patterns.signs import ANY_SIGN, SIGN_SYMBOL
from skyfacts.scorer.patterns.words import ABOUT, END, HEDGE, LINE_END, MAYBE, START, WORD_END

# ---- Numbers and units ----

# Any number, with a decimal point or comma.
NUMBER = "[0-9]+(?:[.,][0-9]+)?(?![0-9])"
# A number of degrees in the form that the prompt asks for. Four digits would be a year.
PLAIN_DEGREES = r"[0-9]{1,3}(?:\.[0-9]+)?"
# The same, with a decimal point or comma.
LOOSE_DEGREES = "[0-9]{1,3}(?:[.,][0-9]+)?"
# A number of minutes or seconds.
SIXTIETHS = "[0-9]{1,2}(?:[.,][0-9]{1,20})?(?![0-9])"
# What follows is not the rest of a number: not the 5 of "15" or "1.5".
NUMBER_START = "(?<![0-9.])"
# The unit of degrees.
DEGREE = (
    "(?: ?°"
    # The word takes its full stop only if minutes follow, as in "3 deg. 27 min".
    rf"|[ -]?(?:(?:in )?decimal )?deg(?:rees?|s)?{WORD_END}(?:\.(?= [0-9]+ ?min))?"
    # A lone "d" could be days, so it needs minutes after it, as in "123d 27m".
    f"| ?d(?= ?{SIXTIETHS} ?m{WORD_END}))"
)
# The unit of minutes of arc.
MINUTE = f" ?(?:′|(?:(?:arc[ -]?)?min(?:ute)?s?|m){WORD_END})"
# The unit of seconds of arc.
SECOND = f" ?(?:″|(?:(?:arc[ -]?)?sec(?:ond)?s?|s){WORD_END})"
# What shows that the number before it is no angle: arithmetic, a fraction, another unit or a month.
OTHER_UNIT = (
    r"(?: ?[%+×^=√π⅓⅔]|x| [0-9]{1,2}[ /][0-9]| ?(?:st|nd|rd|th|[ap]\.?m|utc?|gmt|h|hours?|min(?:ute)?s?"
    "|sec(?:ond)?s?|days?|weeks?|months?|years?|rad(?:ians?)?|arc[a-z]*|au|km|decimals?|places|digits"
    f"|significant|dp|(?:of )?{MONTH}){WORD_END})"
)

# A word that may follow a number, and is surely no unit. "As" alone could be arcseconds.
PLAIN_WORD = (
    "(?:or|to|and|but|is|was|if|in(?= (?:the|decimal|deg|ecliptic|longitude))|on|at|as(?= [a-z])|by|for|from|with|so"
    "|which|when|because|since|after|though|although|given|give|plus|based|according|using|approx[a-z]*|roughly"
    f"|either|each|ci|confidence|interval|should|seems|here|then|the|this|that|it|i|{MAYBE}|{ANY_SIGN}){WORD_END}"
)
# A word that names a unit, or a part of one.
UNIT_WORD = (
    r"(?:arc|radian|milli|micro|tenth|hundredth|thousandth|percent|units? of|digit|[(\[](?:as|rad)[)\]])"
)
# A character that the scorer gives no meaning to.
STRANGE = r"[^ -~\n±≈→–…°′″é♈-♓℞]"
# What shows that a figure has not ended: more digits, a sum, a product, a power or a fraction.
GOES_ON = (
    rf"(?:(?:[ .,:]|{STRANGE})?[0-9]| ?\(?[+×x·⋅÷^] ?[(.]?[0-9]| ?/ ?[0-9]+(?![0-9.°])|\.\(|[⁺⁻⁰¹²³⁴-⁹]| ?[¼-¾⅐-⅞√‴]"
    f"| and (?:an?|one|two|three)[ -](?:half|third|quarter|[a-z]+th)s?{WORD_END})"
)

# ---- The bare form ----

# A longitude as the prompt asks for it, though it may have a minus sign and a degree mark.
BARE_LONGITUDE = f"(?P<minus>[-−]?)(?P<degrees>{PLAIN_DEGREES})°?"

# A text that is only a longitude.
BARE_ANGLE = Pattern(f"^{BARE_LONGITUDE}{TEXT_END}", takes=["123.4567", "-5°"], leaves=["1987", "3° leo"])

# ---- Other spellings ----

# These respell an angle as the patterns below would have it.
ANGLE_SPELLINGS = [
    # Astronomers put the degree mark over the point.
    Rewrite(r"°\.(?P<decimals>[0-9]+)", r".\g<decimals>°", takes={"123°.45": "123.45°"}, leaves=["123°. 45"]),
    # The whole circle is no longitude.
    Rewrite(
        f"(?:the|all|full|{NUMBER_START}0°? ?(?:to|and|[–-])) ?360(?![.,][0-9])°?",
        "circle",
        takes={"from 0 to 360°": "from circle"},
        leaves=["from 350 to 360°"],
    ),
    # Decimals may be set in groups of three.
    Rewrite(
        rf" (?<=\.[0-9]{{3}} )(?=(?:[0-9]{{3}} ){{0,3}}[0-9]{{1,3}} ?(?:[°±\n]|{TEXT_END}))",
        "",
        takes={"123.456 78°": "123.45678°"},
        leaves=["123.456 78 days"],
    ),
    # A half.
    Rewrite("(?<=[0-9])(?: ?½| 1/2(?![0-9]))", ".5", takes={"55½°": "55.5°"}, leaves=["55 1/20"]),
    # A quarter.
    Rewrite("(?<=[0-9])(?: ?¼| 1/4(?![0-9]))", ".25", takes={"55 1/4°": "55.25°"}, leaves=["a ¼"]),
    # Three quarters.
    Rewrite("(?<=[0-9])(?: ?¾| 3/4(?![0-9]))", ".75", takes={"55 ¾°": "55.75°"}, leaves=["553/4"]),
    # A unit may be in brackets, or follow "in".
    Rewrite(
        rf"(?<=[0-9])(?: ?[(\[](?:in )?|,? in )(?P<unit>°|deg[a-z]*|arc[ -]?(?:min|sec)[a-z]*)[)\]]?{WORD_END}",
        r" \g<unit>",
        takes={"30 (arcsec)": "30 arcsec", "30 in degrees": "30 degrees"},
        leaves=["30 (leo)"],
    ),
    # Thousandths of a second of arc.
    Rewrite(
        f"(?<=[0-9]) ?(?:mas|milli.?arc.?sec[a-z]*){WORD_END}",
        "e-3″",
        takes={"50 mas": "50e-3″"},
        leaves=["50 masses"],
    ),
    # Thousandths of a degree.
    Rewrite("(?<=[0-9]) ?m(?:illi.?)?deg[a-z]*", "e-3°", takes={"5 mdeg": "5e-3°"}, leaves=["5 deg"]),
    # A margin that is only a power of ten.
    Rewrite(r"± ?10\^", "± 1e", takes={"± 10^-3": "± 1e-3"}, leaves=["± 10"]),
]

# A raised power of ten.
RAISED_POWER = Pattern("(?<=10)[⁺⁻]?[⁰¹²³⁴-⁹]{1,2}", takes=["10«⁻³»"], leaves=["12²"])

# A power that is small enough for an amount to hold.
POWER = "[+-]?[0-2]?[0-9]"

# A number in scientific notation. Three digits after a comma could be decimals or thousands.
SCIENTIFIC = Pattern(
    r"(?<![0-9.,])(?P<digits>[0-9]{1,9}(?:\.[0-9]{1,12}|,(?![0-9]{3}[^0-9])[0-9]{1,12})?)"
    rf"(?:e|(?: ?[×x·⋅] ?| )10\^)(?:(?P<power>{POWER})(?![0-9]|[.,][0-9])|\((?P<bracketed_power>{POWER})\))",
    takes=["1.2345e2", "2 × 10^-3", "1e-10", "2·10^(-3)"],
    leaves=["1e-40", "2 × 10", "1,000e-3"],
)

# A sign by its first three letters, after an angle. "Can" before another word is the verb.
SHORT_SIGN = Pattern(
    f"(?<=[°′″] )(?!can [a-z])(?:ari|tau|gem|can|leo|vir|lib|sco|sag|cap|aqu|pis){WORD_END}",
    takes=["3°27′ «vir»"],
    leaves=["3° can be", "the cap"],
)

# These drop a ± term, so that its number is not taken for the longitude.
PLUS_OR_MINUS_TERMS = [
    # In "123.4 ± 0.1°" the degree mark is that of both numbers, so it stays.
    Rewrite(
        rf"±(?:(?<=[0-9]±)|(?<=[0-9] ±)) ?{NUMBER} ?\)?(?={DEGREE}(?! ?[0-9]))",
        "",
        takes={"123.4 ± 0.1°": "123.4 °"},
        leaves=["123.4° ± 0.1°"],
    ),
    # Any other term goes with its unit.
    Rewrite(
        rf"± ?\.?{NUMBER}(?:{DEGREE})?(?:(?: ?{SIXTIETHS})?{MINUTE})?(?:(?: ?{SIXTIETHS})?{SECOND})?",
        "",
        takes={"123.4° ± 5′": "123.4° ", "123.4 ± 0°00′30″": "123.4 "},
        leaves=["± a little"],
    ),
    # So do the brackets that held it.
    Rewrite(r"\( ?\)", "", takes={"123.4° ()": "123.4° "}, leaves=["(leo)"]),
    DOUBLE_SPACES,
]

# ---- An angle ----

# The next three look behind from after a number's first digit, which the dot in each stands for.
# The digit is not inside a word or a number: not the 2 of "j2000", nor the 0 after it.
NOT_INSIDE_WORD = "(?<![a-zé0-9].)"
# It does not begin decimals, minutes, a divisor or a power: not the 5 of "1.5", "1:50", "1/5" or "10^5".
NOT_INSIDE_FIGURE = "(?<![0-9][.,:/^].)"
# It does not follow a bare point: not the 5 of " .5".
NOT_AFTER_BARE_POINT = r"(?<![ \n]\..)"
# The number does not go on as a longer one, a time or a fraction: not the 14 of "14:21" or "14/3".
FIGURE_END = "(?![0-9]|[.,:/][0-9])"
# The degrees of an angle. It opens with a digit, and only then looks behind, so that a search is quick.
LEADING_NUMBER = (
    f"(?P<degrees>[0-9]{NOT_INSIDE_WORD}{NOT_INSIDE_FIGURE}{NOT_AFTER_BARE_POINT}"
    f"[0-9]{{0,8}}(?:[.,][0-9]+)?){FIGURE_END}"
)

# The words between an angle and its sign, as in "3° into the sign of leo" or "3° tropical leo".
WORDS_BEFORE_SIGN = "(?:,? (?:of|in|into)(?: the sign(?: of)?)?)?(?: (?:tropical|retrograde|rx?|℞))? ?"
# The opening of a bracket that holds only a sign, as in "3° (in leo)".
BRACKET_BEFORE_SIGN = rf" ?\((?=(?:in )?{ANY_SIGN}\))(?:in )?"
# A sign's symbol may repeat its name, as in "leo ♌".
REPEATED_AS_SYMBOL = f"(?: ?{ANY_SIGN}(?<={SIGN_SYMBOL}))?"
# A sign that a small angle follows belongs to that angle, as in "123°, leo 3°".
NO_SMALL_ANGLE_FOLLOWS = rf"(?! ?[12]?[0-9](?:\.[0-9]+)?{DEGREE})"
# The sign that an angle is counted in.
IN_SIGN = (
    f"(?:{WORDS_BEFORE_SIGN}|{BRACKET_BEFORE_SIGN}){ANY_SIGN}{REPEATED_AS_SYMBOL}{NO_SMALL_ANGLE_FOLLOWS}"
)

# What may come between degrees, minutes and seconds.
NEXT_PART = ",? ?(?:and )?"
# The place where minutes start.
MINUTES_START = (
    # They have their unit, as in "3° and 27′".
    f"(?:{NEXT_PART}(?={SIXTIETHS}{MINUTE})"
    # They touch the degree mark and have none of their own, as in "3°27".
    "|(?<=°)(?![0-9.]{1,9}°)"
    # They are two digits that end the clause, as in "3 leo 27."
    rf"|(?<=[a-z♈-♓°]) ?(?=[0-9]{{2}} ?(?:[.,)](?![0-9])|{LINE_END})))"
)
# The place where seconds start: they have their unit, or they touch the mark of minutes.
SECONDS_START = f"(?:{NEXT_PART}(?={SIXTIETHS}{SECOND})|(?<=′))"
# All that may follow the degrees. The sign may come before the minutes or after them.
REST_OF_ANGLE = (
    f"(?P<unit>{DEGREE})?(?P<sign_between>{IN_SIGN})?"
    f"(?:{MINUTES_START}(?P<minutes>{SIXTIETHS})(?:{MINUTE})?"
    f"(?:{SECONDS_START}(?P<seconds>{SIXTIETHS})(?:{SECOND})?)?)?"
    f"(?P<sign_after>{IN_SIGN})?"
)
# Nothing but punctuation or a bracket is left on the line.
ENDS_LINE = rf"[′″]? ?(?:[(\[][^\n]{{0,80}}|[.,!|)\]]? ?){LINE_END}"

# An angle in prose, where it has a degree mark or ends its line.
ANGLE_IN_PROSE = Pattern(
    f"{LEADING_NUMBER}(?={DEGREE}|{ENDS_LINE}){REST_OF_ANGLE}",
    takes=["at «123° 27′ 24″» then", "3.45 degrees of leo", "3° leo 27′", "longitude: «123.45»"],
    leaves=["123.45 is near", "j2000", "14:21", "10^5", "off by .5°"],
)

# An angle where the answer is expected, so that any number may be one.
ANGLE_IN_MARK = Pattern(
    f"{LEADING_NUMBER}{REST_OF_ANGLE}",
    takes=["«123.45» is near", "3 leo 27"],
    leaves=["14:21", "1/5"],
)

# ---- What changes an angle's value ----

# A minus sign, and not the hyphen of a word or a range.
MINUS_BEFORE = Pattern(
    rf"(?:(?<![a-zé0-9°′″)-])-|[ \n]–|(?:\n|is |: )(?:minus|negative) ){TEXT_END}",
    takes=["at «-»", "at« –»", "it «is minus »"],
    leaves=["120-", "mid-"],
)

# The sign that the angle is counted in.
SIGN_BEFORE = Pattern(
    rf"(?<![a-zé])(?P<sign>{ANY_SIGN})\)?[ ,:(]{{0,3}}(?:at )?{ABOUT}?{TEXT_END}",
    takes=["in «leo, at about »"],
    leaves=["leo starts at "],
)

# A sign a few words on, which a small angle may or may not be counted in. In Aries it makes no difference.
DISTANT_SIGN_AFTER = Pattern(
    f"^[a-z ,(]{{0,30}}(?!aries){ANY_SIGN}",
    takes=[" or so into leo"],
    leaves=[" or so into aries", ". leo"],
)

# The angle is only the last part of a figure: a term, a factor, a divisor, a power, or decimals after a strange point.
PART_BEFORE = Pattern(
    rf"(?:[0-9°] ?[+×x·⋅÷] ?|[0-9](?:[′″,·．٫]| / | over | point |\.?[a-z][+-])|(?<![0-9.])10 ?-|[\^√]\(?[+-]?|[a-z]\("
    rf"|(?<![0-9:/-])[0-9]{{1,3}}(?:\.[0-9]*)? )\.?{TEXT_END}",
    takes=["120«° + »", "27«2·»", "at «272 »", "sqr«t(»"],
    leaves=["at +", "in 1987 "],
)

# The angle is only the first part of a figure.
PART_AFTER = Pattern(f"^{GOES_ON}", takes=[" + 3", " 3", "²"], leaves=[" + nutation", ", 3° leo"])

# Nothing follows the angle but its name, punctuation and one aside.
NOTHING_MORE = Pattern(
    rf"^(?: (?:of |in )?(?:ecliptic )?longitude)?[ ,.)\]|]{{0,3}}(?:\([^()]*\))?[ ,(\[|\n–]{{0,4}}{TEXT_END}",
    takes=[" ", " (in leo), (", ".\n"],
    leaves=[" on the day "],
)

# ---- Ranges and choices ----

# A number with no unit starts a range that the angle ends.
RANGE_BEFORE = Pattern(
    f"(?<![0-9:.,/-]){LOOSE_DEGREES}{JOIN}{ABOUT}?{TEXT_END}",
    takes=["from «123 to »"],
    leaves=["14:21 – ", "1987 – "],
)

# A number with no unit ends a range that the angle starts.
RANGE_AFTER = Pattern(
    f"^{JOIN}{ABOUT}?{LOOSE_DEGREES}(?![0-9]|[.,:][0-9]|{DEGREE}|{OTHER_UNIT})",
    takes=[" or 125"],
    leaves=[" or 125°", " and 3 days"],
)

# The angle is joined to an earlier one. "≈" only restates it.
LINKED_BEFORE = Pattern(
    f"(?:[0-9°′″]|deg|degrees|{ANY_SIGN})(?! ?≈){JOIN}{TEXT_END}",
    takes=["123«° or »"],
    leaves=["123° ≈ ", "close to "],
)

# The angle is joined to a later one.
LINKED_AFTER = Pattern(f"^(?! ?≈){JOIN}[0-9]", takes=["« or 1»25°"], leaves=[" ≈ 123°", " or so"])

# ---- Telling the longitude from other numbers ----

# The number opens its line, or has only a name for the longitude before it. Such a line is not prose.
FIELD_BEFORE = Pattern(
    r"\n(?:[^\n]{0,50}(?:longitude|ℓ|ascendant|asc|answer|estimate|result|degrees)[^\n:=≈]{0,50}[:=≈])?"
    rf"[ (\[]{{0,2}}{ABOUT}?[+–-]?{TEXT_END}",
    takes=["\n", "\nlongitude of mars: about "],
    leaves=["\nday of the year: "],
)

# The number is put as a value: it follows punctuation, the start of a range, or a word that leads up to one.
VALUE_BEFORE = Pattern(
    rf"(?:[\n:=≈~(\[,;→|]|[0-9°′″]{JOIN}"
    f"|{START}(?:is|was|be|at|of|as|with|gets?|gives|yields|between|therefore|thus|so|likely|probably"
    f"|say|longitude|ℓ|{HEDGE}|{ANY_SIGN})|{ABOUT}) ?[+–-]?{TEXT_END}",
    takes=["it «is »", "x «= -»"],
    leaves=["in step "],
)

# A whole number and nothing else, which may be a count.
ONLY_DIGITS = Pattern(f"^[0-9]+{TEXT_END}", takes=["12"], leaves=["12.5", "12 leo"])

# A word that makes a whole number a count of something.
COUNTED_WORD_AFTER = Pattern(
    f"^ ?(?!(?:or|to|and|is|if|in the|give|plus|{MAYBE}|approx[a-z]*){WORD_END})[a-zé]",
    takes=["« o»rbits"],
    leaves=[" or so", "."],
)

# A word or a mark that could be the unit of the number before it.
UNKNOWN_UNIT_AFTER = Pattern(
    f"^(?:[a-zé]| (?!{PLAIN_WORD})[a-zé]| ?[′″]| ?{STRANGE}|[^0-9.\\n]{{0,20}}{UNIT_WORD})",
    takes=["« g»rads", "k", "′", "« (radian»s)"],
    leaves=[" based on", " (roughly)"],
)

# The number is in another unit.
OTHER_UNIT_AFTER = Pattern(f"^{OTHER_UNIT}", takes=[" days", "%", " of march"], leaves=[" degrees"])

# A number that could be a margin, so that "to the required precision is 123.45°" gives none.
ROUND_NUMBER = Pattern(
    f"^(?:0[.,][0-9]+|[0-4]?[0-9](?:[.,][0-9])?){TEXT_END}",
    takes=["0.001", "2.5"],
    leaves=["123.45", "2.55"],
)

# The number is called a margin, unless that word has a number of its own.
MARGIN_AFTER = Pattern(
    f"^ ?(?:of )?(?:{MARGIN_WORDS}){END}(?!{FILLER}[0-9])",
    takes=[" of error"],
    leaves=[" error: 0.1°"],
)

# The angle is another quantity, or the second of a place's coordinates.
OTHER_ANGLE_BEFORE = Pattern(
    f"(?:{START}(?:latitude|obliquity|declination|mod|modulo|measured from){FILLER}[+-]?"
    f"|[°′″] ?(?:[ns]|north|south)[ ,;/]{{1,3}}(?:and )?(?:longitude )?){TEXT_END}",
    takes=["the «obliquity is »", "51.5«° n, »"],
    leaves=["the longitude is "],
)

# The angle is a coordinate, a temperature, a speed or a distance from anything but the equinox.
OTHER_ANGLE_AFTER = Pattern(
    "^ ?(?:[nscf]|north|south|latitude|(?:per |/ ?|a )(?:day|hour|year)"
    "|east of|w|west|(?:of|into) th[a-z]+ sign|larger|smaller|further|more|less|higher|lower"
    "|past|short|ahead|behind|away|off|from(?! (?:the )?(?:vernal|equinox|march|spring|true|first|aries|0)))"
    f"{WORD_END}",
    takes=[" per day", "« from» regulus"],
    leaves=[" from the equinox", " now"],
)

# A number in the prompt that a reply could repeat as an angle.
GIVEN_NUMBER = Pattern(
    rf"[0-9]+(?:\.[0-9]+|(?={DEGREE}))",
    takes=["within «10»°", "at «51.5» north"],
    leaves=["1 may 2000"],
)
