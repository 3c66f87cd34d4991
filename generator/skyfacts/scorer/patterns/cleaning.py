"""The steps that make a text plain. The steps of each list are taken in order."""

from skyfacts.scorer.matching import BEYOND_16_BITS, Pattern, Rewrite
from skyfacts.scorer.patterns.words import MAYBE, SPACES, WRAPPERS

# A space of any sort, a quotation mark or a mark of emphasis.
BLANK = f"[{SPACES}{WRAPPERS}]"

# These leave one space or line end between words. That keeps later patterns short, and their time linear.
SPACING = [
    # A run of blanks is one space. A lone plain space is passed over, which saves time.
    Rewrite(f"{BLANK}(?:{BLANK}+|(?<! ))", " ", takes={"is **leo**": "is leo "}, leaves=["is leo"]),
    # Empty lines, indents and the marks of a block quotation go.
    Rewrite(r" ?\n[ \n>]*", "\n", takes={"sign \n\n> leo": "sign\nleo"}, leaves=["sign\nleo"]),
]

# These leave one hyphen, one dash and one letter outside a to z.
CHARACTERS = [
    # Typographic hyphens and minus signs are the plain hyphen.
    Rewrite(r"[\u2010\u2011\u2212\ufe63\uff0d]", "-", takes={"−5": "-5"}, leaves=["4–5"]),
    # Every dash is the en dash.
    Rewrite(r"[\u2012\u2014\u2015]", "–", takes={"no—never": "no–never"}, leaves=["no-one"]),
    # "é" stands for every other Latin, Greek or Cyrillic letter or accent. Scripts that put no spaces
    # between words are left out, so that an English answer in a Chinese sentence is still a whole word.
    Rewrite(
        r"[\xc0-\xd6\xd8-\xf6\xf8-\u02af\u0300-\u052f\u1e00-\u1fff\u212a\u212b\ufb00-\ufb06]",
        "é",
        takes={"león": "leén"},
        leaves=["是leo"],
    ),
]

# These drop the symbols that say nothing, and give the others one spelling.
SYMBOLS = [
    # Ticks and emoji are spaces. With them gone, the two ports count the same characters in a text.
    Rewrite(f"[✅✔✓☑⭐➡✨{BEYOND_16_BITS}]+", " ", takes={"✅leo🦁": " leo "}, leaves=["♌"]),
    # Characters with no width go.
    Rewrite(r"[\xad\u200b-\u200f\u2060\ufe0e\ufe0f]+", "", takes={"le\u200bo": "leo"}, leaves=["le o"]),
    # Look-alikes of the degree mark, and the Chinese word, are that mark.
    Rewrite("[º˚∘度]", "°", takes={"12º": "12°"}, leaves=["12o"]),
    # Lambda means the longitude, and would be lost among the other Greek letters.
    Rewrite("λ", "ℓ", takes={"λ = 12": "ℓ = 12"}, leaves=["β = 12"]),
    # An em dash parts clauses, so it gets spaces, which the dash of a range lacks.
    Rewrite("—", " – ", takes={"12—roughly": "12 – roughly"}, leaves=["12–13"]),
    # A full-width colon is a colon.
    Rewrite("：", ":", takes={"answer：leo": "answer:leo"}, leaves=["answer; leo"]),
    # A full-width comma is a comma.
    Rewrite("，", ",", takes={"no，never": "no,never"}, leaves=["no; never"]),
    # A full-width opening bracket holds its own space.
    Rewrite("（", " (", takes={"leo（": "leo ("}, leaves=["leo("]),
    # A full-width closing bracket is a bracket.
    Rewrite("）", ")", takes={"leo）": "leo)"}, leaves=["leo]"]),
    # An ideographic full stop holds its own space.
    Rewrite("。", ". ", takes={"leo。": "leo. "}, leaves=["1.5"]),
]

# The end of the name of a LaTeX command.
NAME_END = "(?![a-z])"

# These turn each LaTeX command into what it prints, or drop it.
LATEX_COMMANDS = [
    # Inside JSON, a command has two backslashes.
    Rewrite(r"\\(?=\\[a-z])", "", takes={r"\\pm": r"\pm"}, leaves=[r"1 \\ 2"]),
    # Inside JSON, plus or minus may be an escape.
    Rewrite(r"\\u00b1", "±", takes={r"5 \u00b1 1": "5 ± 1"}, leaves=[r"\u00b0"]),
    # The degree mark.
    Rewrite(
        rf"\\u00b0|\\(?:circ|(?:text)?degree|deg){NAME_END}",
        "°",
        takes={r"5^\circ": "5^°"},
        leaves=[r"\circle"],
    ),
    # A colour goes, with its name.
    Rewrite(r"\\(?:text)?color\{[a-z]{1,20}\}", "", takes={r"\color{red}leo": "leo"}, leaves=[r"\text{leo}"]),
    # Plus or minus.
    Rewrite(rf"\\pm{NAME_END}", "±", takes={r"5 \pm 1": "5 ± 1"}, leaves=[r"\pmod"]),
    # Nearly equal.
    Rewrite(rf"\\(?:approx|simeq|cong){NAME_END}", "≈", takes={r"\approx 5": "≈ 5"}, leaves=[r"\sim 5"]),
    # Roughly.
    Rewrite(rf"\\sim{NAME_END}", "~", takes={r"\sim 5": "~ 5"}, leaves=[r"\simeq 5"]),
    # A product.
    Rewrite(rf"\\(?:times|cdot){NAME_END}", "×", takes={r"2 \cdot 3": "2 × 3"}, leaves=[r"\cdots"]),
    # The mark of minutes.
    Rewrite(rf"\\prime{NAME_END}", "′", takes={r"27^\prime": "27^′"}, leaves=["prime"]),
    # A root or pi leaves a sign which shows that the number before it is not the whole value.
    Rewrite(rf"\\(?:sqrt|pi){NAME_END}", "√", takes={r"62\sqrt{2}": "62√{2}"}, leaves=[r"\pisces"]),
    # The colon of a time.
    Rewrite(rf"\\colon{NAME_END} ?", ":", takes={r"14\colon 21": "14:21"}, leaves=[r"\coloneq"]),
    # The longitude's letter.
    Rewrite(rf"\\lambda{NAME_END}", "ℓ", takes={r"\lambda = 5": "ℓ = 5"}, leaves=[r"\beta = 5"]),
    # The arrow of a range.
    Rewrite(rf"\\to{NAME_END}", " to ", takes={r"4\to5": "4 to 5"}, leaves=[r"\top"]),
    # The arrow of a consequence.
    Rewrite(
        rf"\\(?:(?:long)?rightarrow|implies){NAME_END}", "→", takes={r"\implies": "→"}, leaves=[r"\right)"]
    ),
    # A font or a negative space may stand inside a number. It becomes a brace, which `GROUPING` drops.
    Rewrite(
        rf"\\(?:(?:(?:text|math)[a-z]{{0,6}}|boldsymbol|bm|mbox|bf|rm){NAME_END}|!)",
        "{",
        takes={r"\mathbf{12}": "{{12}"},
        leaves=[r"\boxed{12}"],
    ),
    # Any other command, and any backslash that is left, is a space.
    Rewrite(
        r"\\(?:(?:begin|end|hspace)\{[a-z0-9.*]{1,20}\}|[a-z]+|[,;:()\[\]\\]|)",
        " ",
        takes={r"\begin{align}5\quad": " 5 ", r"\(5\)": " 5 "},
        leaves=["(5)"],
    ),
]

# These undo LaTeX's braces, dollar signs, spacing and carets.
GROUPING = [
    # The two halves of a fraction must not run together.
    Rewrite(r"\}(?<=[0-9]\})\{(?=[0-9])", "/", takes={"{1}{2}": "{1/2}"}, leaves=["{a}{2}"]),
    # Braces between letters part words.
    Rewrite("[{}$](?<=[a-z][{}$])[{}$]*(?=[a-z])", " ", takes={"in{leo": "in leo"}, leaves=["12{.}5"]),
    # Other braces may stand inside a number or a date.
    Rewrite("[{}$]+", "", takes={"$12{.}5$": "12.5"}, leaves=["(12.5)"]),
    # LaTeX ignores the spaces round a date's first hyphen.
    Rewrite(
        " - (?<=[0-9]{4} - )(?=[0-9]{2} - [0-9]{2})",
        "-",
        takes={"1987 - 05 - 03": "1987-05 - 03"},
        leaves=["1987 - 05"],
    ),
    # It ignores those round the second too.
    Rewrite(
        " - (?<=[0-9]{4}-[0-9]{2} - )(?=[0-9]{2})",
        "-",
        takes={"1987-05 - 03": "1987-05-03"},
        leaves=["05 - 03"],
    ),
    # It sets two hyphens between digits as one dash.
    Rewrite("--(?<=[0-9]--)(?=[0-9])", "-", takes={"05--03": "05-03"}, leaves=["leo--03"]),
    # A raised letter o is a degree mark.
    Rewrite(r"\^o(?![a-z])", "°", takes={"12^o": "12°"}, leaves=["12^or"]),
    # A caret stays only before a power.
    Rewrite(r"\^(?!\(?[0-9-])", "", takes={"12^°": "12°"}, leaves=["10^-3"]),
]

# A number, a date or a time in bold, at the very start of a reply.
BOLD_OPENING_FIGURE = r"^(?P<figure>[ \n]*\*\*[0-9][0-9 .:°±tzuc-]{1,40}[0-9°zc]\*\*)"

# These undo HTML, Markdown and JSON, and the ASCII spellings of symbols.
MARKUP = [
    # A tag that makes a block ends a line.
    Rewrite("<(?:/?(?:final_)?answer|br ?/?|/?p|/?li)>", "\n", takes={"<p>leo": "\nleo"}, leaves=["<b>leo"]),
    # A tag of emphasis is a space.
    Rewrite(
        r"<(?:/?(?:b|i|u|em|strong|code|mark)|\|(?:begin|end)_of_box\|)>",
        " ",
        takes={"<b>leo</b>": " leo "},
        leaves=["<leo>"],
    ),
    # HTML's unbreakable space.
    Rewrite("&nbsp;", " ", takes={"7&nbsp;may": "7 may"}, leaves=["7 & 8"]),
    # HTML's degree mark.
    Rewrite("&deg;", "°", takes={"12&deg;": "12°"}, leaves=["12 deg;"]),
    # Plus or minus, in ASCII or in HTML.
    Rewrite(r"\+(?:/?[-−]|/–)|&plusmn;", "±", takes={"+/-1": "±1", "&plusmn;1": "±1"}, leaves=["+2/-1"]),
    # An arrow.
    Rewrite("[-=]>|⇒", "→", takes={"=> leo": "→ leo"}, leaves=[">= 5"]),
    # A field of JSON is a label, on a line of its own.
    Rewrite('"(?=[a-z_ ]{1,30}" ?:)', "\n", takes={'"sign": 5': '\nsign": 5'}, leaves=['"leo", i said']),
    # "Answer" in bold at the start of a line is a label, even with no colon.
    Rewrite(
        r"\n\*\*answer\*\* (?![(:]|is )",
        "\nanswer: ",
        takes={"\n**answer** leo": "\nanswer: leo"},
        leaves=["\n**answer** is leo"],
    ),
    # A reply that opens with a figure in bold has given its answer, and only explains it after the dash.
    Rewrite(
        rf"{BOLD_OPENING_FIGURE} +[–-] +(?![ *]|or |{MAYBE})[^\n]*",
        r"\g<figure>",
        takes={"**270.59** – the meridian is at 202.6°": "**270.59**"},
        leaves=["**270.59** – or 271"],
    ),
]

# A quotation mark that opens a quotation follows a gap or opening punctuation.
QUOTATION_START = r"(?<![^ \t\n(\[{:=,*_>\x60])"
# A quotation in double marks that ends in a digit. It may have several lines.
DOUBLE_QUOTED = r'["“](?![ \n])(?P<double>[^"“”]*[0-9])["”]'
# A quotation in single marks that ends in a digit. It may hold apostrophes.
SINGLE_QUOTED = r"['‘](?![ \n])(?P<single>[^'‘’\n]*(?:(?<=[a-z])['’](?=[a-z])[^'‘’\n]*){0,9}[0-9])['’]"
# The character that was just taken follows a digit. Looking behind only afterwards keeps a search quick.
FOLLOWS_DIGIT = "(?<=[0-9].)"

# Any mark that the steps below look at. Most texts have none, and are spared those steps.
QUOTATION_MARK = Pattern("""["“”'‘’′]""", takes=["27«'»", "«“»leo”"], leaves=["12.5°"])

# Quotation marks are about to become spaces, so those that stand for minutes and seconds become primes first.
PRIMES = [
    # A mark that closes a quotation is no prime.
    Rewrite(
        f"""{QUOTATION_START}(?:{DOUBLE_QUOTED}|{SINGLE_QUOTED})(?!["”'’0-9])""",
        r" \g<double>\g<single> ",
        takes={'"12.5"': " 12.5 ", "'12.5'": " 12.5 "},
        leaves=["3°27'24\""],
    ),
    # After a digit, a double mark or two single ones are seconds.
    Rewrite(
        f"""['’′"”]{FOLLOWS_DIGIT}(?:(?<=["”])|['’′])""",
        "″",
        takes={'24"': "24″", "24''": "24″"},
        leaves=["27'", 'leo"'],
    ),
    # After a digit, a single mark is minutes.
    Rewrite(f"['’]{FOLLOWS_DIGIT}", "′", takes={"27'": "27′"}, leaves=["it's"]),
]

# What was just taken is not a minus sign, which is a dash with a digit after it.
NOT_A_MINUS_SIGN = "(?<![–-](?=[0-9]))"

# The marks of headings, bullets and rules go from the start of a line.
LINE_START_MARKS = Rewrite(
    rf"\n[\n #>•·|=→–-]+{NOT_A_MINUS_SIGN}",
    "\n",
    takes={"\n## leo": "\nleo", "\n- -5": "\n-5"},
    leaves=["\n-5"],
)

# Where something has been cut out, the spaces on its two sides become one.
DOUBLE_SPACES = Rewrite("  +", " ", takes={"in  leo": "in leo"}, leaves=["in leo"])
