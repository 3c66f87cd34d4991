"""How a heading says that its column holds error bars, and how a heading or a cell gives their unit and size."""

import re
from collections.abc import Collection
from math import floor

# How many of each unit make a degree.
DEGREES = 1
_UNITS = {
    "°": DEGREES,
    "deg": DEGREES,
    "degree": DEGREES,
    "′": 60,
    "arcmin": 60,
    "arcminute": 60,
    "″": 3600,
    "arcsec": 3600,
    "arcsecond": 3600,
}
# Units that no bar is read in. Plain minutes and seconds may be of time.
_OTHER_UNIT = re.compile(
    r"%|percent|pct|rel(ative)?|log[0-9]*|[mµμun]?as|m?rad(ian)?s?|(milli|micro|nano).*|[mµμu](deg|arc).*"
    r"|m?s|secs?|seconds?|mins?|minutes?|h|hours?|days?|km|au"
)
# Each is applied in turn to a text in lower case.
_SPELLINGS = [
    (r"\+ ?/? ?[-−]|plus[ _/-]?(or[ _-])?minus", "±"),
    (r"""["”]|''|’’|′′""", "″"),
    (r"(?<![a-z])['’]|['’](?![a-z])", "′"),
    (r"[º˚]", "°"),
    (r"(min|minute|sec|second)s?[ _-]of[ _-]arc", r"arc\1"),
    (r"arc[ _-](?=min|sec)", "arc"),
]
# The questions ask for a bar that holds 80% of the time, so saying that adds nothing.
_ASKED_LEVEL = re.compile(r"(?<![a-z0-9])80(?![0-9]) ?%?")
# A level such as "95%" is one term, so that it is not taken for a unit.
_TERM = re.compile(r"[0-9]+ ?%|[a-zµμσ0-9]+|[±°′″%]")
_FILLERS = ("in", "of")
_BAR_NAME = re.compile(r"(± )?((err(or)? ?)?bars?|uncertainty|half ?width|margin error)( ±)?|±")
# These may name a bar, but also a failure, a distance from the key, a standard deviation or an interval's end.
_DOUBTFUL_TERM = re.compile(
    r"±|σ|.*bars?|err(ors?)?|unc(ertaint(y|ies))?|[0-9]?sigma|std(dev|err|ev)?|sd|se|deviation|margin|(half)?width"
    r"|pm|tolerance|delta|spread|ci[0-9]*|interval|range|lower|upper|low|high|lo|hi"
)
_INTERVAL_END = re.compile(r"lower|upper|low|high|lo|hi")
_NO_BAR = re.compile(r"|[-–—?]|n/?a|nan|none|null")
_BAR = re.compile(
    r"±? ?(?P<number>([0-9]+([.,][0-9]*)?|[.,][0-9]+)(e[-+]?[0-9]{1,3})?) ?(?P<unit>[a-z]+|[°′″])?"
)
_MAY_BE_THOUSANDS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")
_WIDEST_BAR = 180
# The scorer keeps nine decimals of a degree.
_STEPS_IN_A_DEGREE = 1e9
_LONGEST_TEXT = 200


def _respelt(text: str) -> str:
    text = re.sub(r"\s+", " ", text).lower()
    for pattern, plain in _SPELLINGS:
        text = re.sub(pattern, plain, text)
    return text


def _terms(heading: str) -> list[str]:
    """Split a heading into its words and signs, with those in brackets, where a unit often stands."""
    spaced = re.sub("(?<=[a-z])(?=[A-Z])", " ", heading[:_LONGEST_TEXT])
    found = _TERM.findall(_ASKED_LEVEL.sub(" ", _respelt(spaced)))
    return [term for term in found if term not in _FILLERS]


def _unit_named(term: str) -> int | None:
    return _UNITS.get(term.removesuffix("s"))


def units_in(heading: str) -> set[int]:
    return {unit for term in _terms(heading) if (unit := _unit_named(term))}


def own_terms(heading: str, ignored: Collection[str] = ()) -> list[str]:
    """Return what a heading says apart from a unit that is read, and from the `ignored` terms."""
    return [term for term in _terms(heading) if term not in ignored and not _unit_named(term)]


def names_a_bar(name: list[str]) -> bool:
    """Say whether these terms can only mean the error bar that was asked for."""
    return bool(_BAR_NAME.fullmatch(" ".join(name)))


def may_name_a_bar(heading: str) -> bool:
    return any(map(_DOUBTFUL_TERM.fullmatch, _terms(heading)))


def has_unknown_term(name: list[str]) -> bool:
    """Say whether any of these terms could be a unit that is not known."""
    return not (names_a_bar(name) or all(map(_DOUBTFUL_TERM.fullmatch, name)))


def names_another_unit(name: list[str]) -> bool:
    return any(map(_OTHER_UNIT.fullmatch, name))


def names_an_end(name: list[str]) -> bool:
    return any(map(_INTERVAL_END.fullmatch, name))


def _plain(cell: object) -> str:
    """Return a cell or a field as text, without Markdown's emphasis."""
    return _respelt(str(cell)).strip(" *`")


def is_blank(cell: object) -> bool:
    return bool(_NO_BAR.fullmatch(_plain(cell)))


def bar_in_degrees(cell: object, heading_unit: int | None = None) -> str | None:
    """Write a cell's bar as a plain number of degrees. Return None unless the cell is surely one bar and no more."""
    bar = _BAR.fullmatch(_plain(cell))
    if not bar:
        return None
    unit = _unit_named(bar["unit"]) if bar["unit"] else heading_unit or DEGREES
    if unit is None or heading_unit not in (None, unit):
        return None
    # "1,200" cannot be 1200 degrees, but it can be 1200 arcseconds.
    if unit != DEGREES and _MAY_BE_THOUSANDS.fullmatch(bar["number"]):
        return None
    degrees = min(float(bar["number"].replace(",", ".")) / unit, _WIDEST_BAR)
    # Halves go up, as they do in the browser.
    steps = floor(degrees * _STEPS_IN_A_DEGREE + 0.5)
    return f"{steps / _STEPS_IN_A_DEGREE:.9f}".rstrip("0").removesuffix(".")
