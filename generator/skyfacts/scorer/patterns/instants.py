"""The patterns that name an instant: a date, a time of day and a zone.

A pattern whose name ends in BEFORE or AFTER is tried on the text on that side of a date or a time.
"""

from skyfacts.scorer.matching import TEXT_END, Pattern, Rewrite
from skyfacts.scorer.patterns.angles import NUMBER_START
from skyfacts.scorer.patterns.dates import (
    DATE_MAY_START,
    DAY,
    HYPHENATED,
    MONTH,
    NOT_A_LATER_PART,
    NOT_MINUTES_OR_DECIMALS,
    OF,
    THE,
    WHOLE_DATE,
    YEAR,
)
from skyfacts.scorer.patterns.measures import JOIN
from skyfacts.scorer.patterns.words import ABOUT, END, HEDGE, LINE_END, MAYBE, START, WORD_END

# A text that is only an instant, in the form that the prompt asks for.
BARE_INSTANT = Pattern(
    f"^(?P<date>[0-9-]{{10}}) (?P<hour>[0-9]{{2}}):(?P<minute>[0-9]{{2}}):(?P<second>[0-9]{{2}}){TEXT_END}",
    takes=["1987-05-03 14:21:07"],
    leaves=["1987-05-03 14:21", "1987-05-03 14:21:07 utc"],
)

# ---- Dates ----

# A date as almanacs and Horizons write it: "1987 may 3" or "1987-may-03".
YEAR_FIRST = f"[0-9]{{4}}[ -]{MONTH}[ -]{DAY}(?![.:][0-9])"
# The date of an instant.
ANY_DATE = f"{WHOLE_DATE}|{YEAR_FIRST}"

# Every date has four digits together, so a text without them need not be searched.
FOUR_DIGITS = Pattern("[0-9]{4}", takes=["may «1987»"], leaves=["3 may, 14:21"])

# The year that a prompt asks about.
YEAR_ASKED = Pattern("[12][0-9]{3}", takes=["in may «1987»"], leaves=["at 123.45°"])

# A day and a month that have no year on either side.
YEARLESS_DATE = Pattern(
    f"{START}{NOT_A_LATER_PART}(?<![0-9]{{4}} )"
    rf"(?:{DAY}{OF}{MONTH}(?<!\.)|{MONTH} {THE}{DAY}(?![:.][0-9]))"
    rf"(?!\.?{YEAR}|\.? [0-9]{{1,2}},? [0-9]{{4}})",
    takes=["on «3 may».", "«may 3rd» at noon"],
    leaves=["3 may 1987", "1987 may 3", "may 14:21"],
)

# ---- Times of day ----

# A name for UTC.
UTC = f"(?:utc|ut1?|gmt|z|zulu|(?:coordinated )?universal time|greenwich mean time){END}"
# The words that say which half of the day an hour is in.
HALF_DAY = rf"(?:[ap]\.? ?m\.?|noon|midnight|in the (?:morning|afternoon|evening)){WORD_END}"
# What follows is not an offset: not the 05:00 of "gmt-05:00".
NOT_AFTER_ZONE = "(?<![tz][+–-])"
# A time as "14:21" or "14:21:07.5".
COLON_TIME = "[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]+)?)?(?![0-9])"
# A time as "14h 21m 07s".
LETTERED_TIME = (
    "[0-9]{1,2} ?h ?[0-9]{2}(?![0-9])"
    rf"(?: ?m(?:in)?{WORD_END}(?: ?[0-9]{{1,2}}(?:\.[0-9]+)? ?s{WORD_END})?)?"
)
# The digits of "2 pm" or "2.21 pm".
HALF_DAY_TIME = rf"[0-9]{{1,2}}(?:\.[0-9]{{2}})?(?= ?(?:o clock )?{HALF_DAY})"
# A place where a time is expected: after "at", "about" or "around", or after the last digit of a date.
TIME_IS_DUE = "(?:(?<=at )|(?<=[0-9] )|(?<=[0-9], )|(?<=about )|(?<=around ))"
# The digits of "at 1421 utc" or "at 14 utc".
UTC_TIME = rf"{TIME_IS_DUE}[0-9]{{1,2}}(?:\.?[0-9]{{2}})?(?= ?(?:h |hours )?{UTC})"
# The digits of "14h utc" or "at 14h".
WHOLE_HOUR = f"[0-9]{{1,2}}(?=h {UTC})|(?:(?<=at )|(?<=around ))[0-9]{{1,2}}(?=h{END})"
# Noon or midnight, but not some time before or after it.
NAMED_TIME = f"(?<!after )(?<!before )(?:noon|midday|midnight){END}"
# A time of day, in any of those forms.
CLOCK = (
    f"{NOT_MINUTES_OR_DECIMALS}{NOT_AFTER_ZONE}"
    f"(?:{COLON_TIME}|{LETTERED_TIME}|{HALF_DAY_TIME}|{UTC_TIME}|{WHOLE_HOUR}|{NAMED_TIME})"
)

# The numbers within a time that has been found.
CLOCK_FIELDS = Pattern(
    f"^(?P<hour>[0-9]{{1,2}}?)(?:[^0-9]*(?P<minute>[0-9]{{2}}))?(?:[^0-9]+(?P<second>[0-9.,]+))?[^0-9]*{TEXT_END}",
    takes=["14:21:07.5", "14h 21m", "1421"],
    leaves=["noon"],
)

# ---- Zones ----

# The short name of a zone or a time scale other than UTC. "(est.)" is an estimate.
ZONE_ABBREVIATION = (
    "(?:[ecmp][sd]?t|a[sd]t|ak[sd]t|h[sd]t|n[sd]t|[cem]es?t|wet|west|bst|ist|jst|kst|msk|hkt|sgt|pkt|npt|ict|pht"
    "|wib|a[ecw][sd]t|nz[sd]?t|a[ecw]t|idt|irst|myt|wita|cot|pet|clt|vet|sast|eat|wat|cat|brt|art|gst|trt"
    rf"|lmt|lst|lt|tt|tdt|tdb|tai){END}(?!\.\))"
)
# The next word could be the name of a place, since it is none of the common words that follow a time.
MAY_BE_PLACE = (
    "(?!(?:the|a|at|in|is|was|on|and|or|of|for|by|as|to|my|this|that|which|when|with|best|exact|approximate"
    f"|estimated|crossing|clock|hour|utc|ut|gmt|universal|greenwich|case|fact|decimal|{MONTH}){END})"
)
# "In" has just been taken, and it followed a time and not a date: "14:21 in", but not "1987 in" or "05-03 in".
AFTER_TIME_AND_IN = "(?<=in )(?<![0-9]{4} in )(?<!-[0-9]{2} in )"
# A zone other than UTC.
OTHER_ZONE = (
    f"(?:{ZONE_ABBREVIATION}|(?:local|eastern|central|mountain|pacific){END}"
    # It is named as in "europe/paris".
    "|(?:africa|america|asia|australia|europe)/"
    # It is named as in "new york time".
    f"|(?:{MAY_BE_PLACE}[a-zé]{{2,20}} ){{1,3}}time{END}"
    # It is named as in "14:21 in tokyo".
    f"|{AFTER_TIME_AND_IN}{MAY_BE_PLACE}[a-zé])"
)
# The size of an offset, as "5", "05:30", "0530" or "5.5", unless it goes on as a time or a duration.
OFFSET_SIZE = rf"[0-9]{{1,2}}(?::?[0-9]{{2}}|\.[0-9]{{1,2}})?(?![0-9]|:[0-9]| ?(?:{HALF_DAY}|min|days?{END}))"
# What may follow the digits of a time: the half of the day, a word for hours, and an offset.
REST_OF_CLOCK = (
    f"(?:(?: o clock)? ?(?P<half>{HALF_DAY}))?(?: ?(?:hours|hrs|h){END})?"
    rf"(?P<offset>(?: ?\(| )?[+–-]{OFFSET_SIZE})?"
)
# An abbreviation that only introduces its offset, as in "est (utc-5)".
EXPLAINED_ABBREVIATION = rf"{ZONE_ABBREVIATION} ?(?=\({UTC}[+–-])"
# The offset in "utc+2". A dash between spaces may instead open a remark, and a second "utc" makes a range.
OFFSET_FROM_UTC = f"(?: ?[+–-]| ?[+] | [–-] (?![0-9:]+ [a-z])){OFFSET_SIZE}(?! ?{UTC})"
# The zone that may follow a date or a time.
ZONE = (
    rf"(?: ?,? ?(?:in )?(?:{EXPLAINED_ABBREVIATION})?[(\[]? ?(?:in )?"
    f"(?:(?P<utc>{UTC})(?P<utc_offset>{OFFSET_FROM_UTC})?|(?P<other_zone>{OTHER_ZONE})))?"
)

# The sign and the numbers within an offset that has been found.
OFFSET_FIELDS = Pattern(
    rf"(?P<sign>[+–-]) ?(?P<hours>[0-9]{{1,2}}?(?:\.[0-9]+)?):?(?P<minutes>[0-9]{{2}})?{TEXT_END}",
    takes=["+05:30", "-0500", " («+5.5»"],
    leaves=["05:30"],
)

# The time is labelled as being in another zone.
ZONE_BEFORE = Pattern(
    f"{START}(?:{ZONE_ABBREVIATION}|local time)[ ):]{{1,4}}(?:{HYPHENATED} )?{TEXT_END}",
    takes=["local time: ", "(«jst): 1987-05-03 »"],
    leaves=["utc: "],
)

# All that follows the time is a word or two that could name a place, and so its zone.
PLACE_AFTER = Pattern(
    rf"^,? \(?{MAY_BE_PLACE}(?!approx|rough|estimate|{MAYBE})[a-zé]{{3,20}}(?: [a-zé]{{3,20}})?\)?\.? ?{LINE_END}",
    takes=[" berlin", " (new york)."],
    leaves=[" (approx.)", " or so"],
)

# ---- Dates and times together ----

# The letter between the date and the time of "1987-05-03t14:21".
ISO_SEPARATOR = "t(?<=[0-9]t)"

# A date or a time, with its zone.
DATE_OR_CLOCK = Pattern(
    f"(?:{START}{DATE_MAY_START}|{ISO_SEPARATOR})"
    f"(?:(?P<date>{ANY_DATE})|(?P<clock>{CLOCK}){REST_OF_CLOCK}){ZONE}",
    takes=[
        "1987-may-03",
        "3«t14:21:07z»",
        "2:21 p.m. est",
        "at «1421 utc+2»",
        "14h 21m 07s",
        "noon tokyo time",
    ],
    leaves=["1421", "after midnight", "gmt-05:00"],
)

# All that lies between a time and a date that it belongs to.
LEADS_TO_DATE = Pattern(
    f"^[ ,)]{{0,3}}(?:on |of )?(?:[a-z]{{3,6}}day,? )?(?:the )?{TEXT_END}",
    takes=[" on sunday, the "],
    leaves=[", and again on "],
)

# These respell a date, and bring together a date and its time that stand on two lines.
DATE_SPELLINGS = [
    # The year comes first, with points or with unpadded numbers.
    Rewrite(
        f"{NUMBER_START}(?!{HYPHENATED})"
        "(?P<year>[0-9]{4})(?P<mark>[.-])(?P<month>[0-9]{1,2})(?P=mark)(?P<day>[0-9]{1,2})(?![0-9])",
        r"\g<year>/\g<month>/\g<day>",
        takes={"1987-5-3": "1987/5/3", "1987.05.03": "1987/05/03"},
        leaves=["1987-05-03", "1987-05.03"],
    ),
    # The day comes first, with points.
    Rewrite(
        rf"{NUMBER_START}(?P<day>[0-9]{{1,2}})\.(?P<month>[0-9]{{1,2}})\.(?P<year>[0-9]{{4}})(?![0-9])",
        r"\g<year>/\g<month>/\g<day>",
        takes={"3.5.1987": "1987/5/3"},
        leaves=["3/5/1987"],
    ),
    # A date is followed by a line or a sentence whose only number is a time.
    Rewrite(
        rf"(?P<date>{ANY_DATE})[ ,|]*[.\n]+(?=[^0-9\n.]{{0,50}}{CLOCK}[^0-9\n]{{0,30}}{LINE_END})",
        r"\g<date> ",
        takes={"1987-05-03\ntime: 14:21": "1987-05-03 time: 14:21"},
        leaves=["1987-05-03\n1987-05-04 14:21"],
    ),
    # A time is followed by a line that is labelled as the date.
    Rewrite(
        rf"(?P<end_of_time>:[0-9]{{2}}[^0-9\n]{{0,12}})\n(?=date[ a-z()]{{0,8}}[:|][^:\n]{{0,30}}{LINE_END})",
        r"\g<end_of_time> ",
        takes={"14:21 utc\ndate: 3 may": "14:21 utc date: 3 may"},
        leaves=["14:21 utc\nnext: 3 may"],
    ),
]

# ---- Ranges and choices ----

# A lone hour starts a range that the time ends, as in "2 to 3 pm".
HOUR_BEFORE = Pattern(
    f"(?<![0-9:.,/–-])[0-9]{{1,2}}{JOIN}{TEXT_END}",
    takes=["from «2 to »"],
    leaves=["1987-05-03 – ", "14:21 to "],
)

# The time is offered as a second guess.
TIME_LINKED_BEFORE = Pattern(f"{START}{HEDGE} {ABOUT}?{TEXT_END}", takes=["or about "], leaves=["for "])

# The time is joined to a later number.
TIME_LINKED_AFTER = Pattern(rf"^\)?{JOIN}{ABOUT}?[0-9]", takes=["« to 1»5:00"], leaves=[" or so"])

# A second instant is offered without being written out, as in "14:21 or 22".
SECOND_GUESS_AFTER = Pattern(
    rf"^\)?[ ,.;(\[\n]{{1,3}}{HEDGE} (?:on |in )?(?:the )?"
    f"(?!{ANY_DATE}|{CLOCK})(?:[0-9]|{MONTH}|(?:next|following|previous) day|(?:a )?day )",
    takes=["« or 2»2", ", or the next day"],
    leaves=[" or 15:21", " or so"],
)

# A sign that a date has a time of day, in a text where none could be read.
UNREAD_TIME = Pattern(
    r"morning|afternoon|evening|night|o clock|[0-9]{4}[-0-9]{0,6}(?:\.|,? at |[ t])[0-9]",
    takes=["3 may 1987, in the «evening»", "1987-05-03.6"],
    leaves=["3 may 1987."],
)
