"""The patterns that find an instruction's example, and copies of it."""

from skyfacts.scorer.matching import TEXT_END, Pattern, Rewrite

# The figures of an answer: a number, and any error bar.
FIGURES = Pattern(
    r"(?<![0-9.])[0-9]+(?:\.[0-9]+)?(?:°? ?± ?[0-9]+(?:\.[0-9]+)?)?°?",
    takes=["like «123.4567° ± 0.002°»."],
    leaves=["leo"],
)

# The example that ends an instruction.
EXAMPLE = Pattern(
    f"(?<=example: ){FIGURES}{TEXT_END}",
    takes=["like this example: «123.4567 ± 0.002»"],
    leaves=["from 0 to 360"],
)

# A copy may have other spaces than the example has, and degree marks.
SPACES_AND_DEGREES = Rewrite("[ °]", "", takes={"12° ± 1°": "12±1"}, leaves=["12±1"])

# The rest of a line that holds only an answer.
ONLY_PUNCTUATION = Pattern(f"^[ .!]*{TEXT_END}", takes=[" ."], leaves=["in the form "])
