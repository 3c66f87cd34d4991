"""The patterns of the boxes, tags and fields of JSON that enclose an answer.

Where one has `VALUE`, its examples are for a question that asks for degrees.
"""

from skyfacts.scorer.matching import TEXT_END, Pattern
from skyfacts.scorer.patterns.angles import DEGREE, IN_SIGN
from skyfacts.scorer.patterns.clauses import GUESS
from skyfacts.scorer.patterns.instants import CLOCK, REST_OF_CLOCK, ZONE
from skyfacts.scorer.patterns.words import ABOUT, HEDGE

# What opens an enclosure. It is looked for before the text is cleaned.
ENCLOSURE = Pattern(
    r"(?P<box>\\(?:boxed|fbox|framebox) *\{)"
    "|<(?P<tag>(?:final_)?answer)>"
    r"|(?P<token><\|begin_of_box\|>)"
    r"""|(?P<field>["'](?:final[_ ]?)?answer["'][ \t\n]*:[ \t\n]*)""",
    takes=[r"«\boxed{»leo}", "«<answer>»leo", "<|begin_of_box|>", '{«"final_answer": »"leo"}'],
    leaves=["answer: leo", "</answer>"],
)

# A brace, which is counted to find the end of a box.
BRACE = Pattern("[{}]", takes=["leo«}»"], leaves=["(leo)"])

# The value of a field: an object, a list, a string in either sort of quotes, or anything up to a comma.
JSON_VALUE = Pattern(
    r"""^(?:\{[^}]*|\[[^\]]*|"(?:[^"\\]|\\[^\n])*|'[^']*|[^,}\n]+)""",
    takes=['«"leo, i think»", "why": 1}', "«123.4», 5"],
    leaves=["}"],
)

# An escape in a string of JSON. Those such as \t are left, since they may begin a LaTeX command.
JSON_ESCAPE = Pattern(
    r'\\(?:u(?P<code>[0-9a-f]{4})|(?P<character>[n"/\\]))',
    takes=[r"12«\u00b0»", r"\n"],
    leaves=[r"\text"],
)

# All that lies between two enclosures that are offered as a choice.
ONLY_A_HEDGE = Pattern(rf"^[ ,(\n]*{HEDGE}[ \n]*{TEXT_END}", takes=[", or maybe "], leaves=[" or rather, "])

# A plain text whose last figure is an error bar.
ENDS_IN_BAR = Pattern(
    rf"± ?[0-9.,°′″]+[^0-9\n]*{TEXT_END}", takes=["12 «± 0.5 degrees»"], leaves=["± 0.5, so 12"]
)

# What comes just after an enclosure and is still part of its answer.
SEQUEL = Pattern(
    # It may be the sign of an angle.
    f"^(?:{DEGREE}?{IN_SIGN}"
    # It may be the time of a date, or the zone of a time.
    f"|(?:[ ,]{{1,2}}(?:at )?{ABOUT}?{CLOCK})?{REST_OF_CLOCK}{ZONE})"
    # A second guess may follow, and takes the rest of its line.
    rf"(?:[ ,.(\[\n]*{GUESS}[^\n]*)?"
    # Each of those may be absent, but not all of them.
    "(?!^)",
    takes=["«° leo».", "« at 14:21 utc».", " or maybe 125°."],
    leaves=[". good luck!"],
)
