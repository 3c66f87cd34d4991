"""What a set gives away to somebody who does not calculate."""

from collections import Counter
from collections.abc import Callable

from skyfacts.base.times import DAY, Span
from skyfacts.formats.scores import Baseline
from skyfacts.formats.sets import AnswerKind, Entry
from skyfacts.questions.family import AnyFamily
from skyfacts.sets import SetFolder
from skyfacts.versions import FAMILIES

_CHOICES = {AnswerKind.SIGN: 12, AnswerKind.SIGN_OR_DEPENDS: 13, AnswerKind.YES_NO_DEPENDS: 3}


def _days_named(family: AnyFamily, entry: Entry) -> int:
    period: Span = vars(entry.facts)["period"]
    # To the nearest day for a local period; one in any time zone is 26 hours longer than its dates.
    return max(1, round((period.end - period.start) / DAY) - (not family.names_zones))


def _chance(family: AnyFamily, entries: list[Entry]) -> float:
    """Any allowed answer, or any date of the month or year named, at random."""
    return sum(len(e.accepted) / (_CHOICES.get(family.answer) or _days_named(family, e)) for e in entries)


def _constant(_: AnyFamily, entries: list[Entry]) -> float:
    return max(Counter(answer for entry in entries for answer in entry.accepted).values())


def _almanac(family: AnyFamily, entries: list[Entry]) -> float:
    return sum(family.baseline(entry.facts) in entry.accepted for entry in entries)


# The points that each expects on the entries of one family.
_BASELINES: dict[str, Callable[[AnyFamily, list[Entry]], float]] = {
    "chance": _chance,
    "constant": _constant,
    "almanac": _almanac,
}


def baselines(questions: SetFolder) -> dict[str, Baseline]:
    entries: dict[str, list[Entry]] = {}
    for entry in questions.key.values():
        entries.setdefault(entry.facts.family, []).append(entry)
    found = {}
    for name, expected_points in _BASELINES.items():
        points = {family: expected_points(FAMILIES[family], entries[family]) for family in entries}
        found[name] = Baseline(
            score=round(sum(points.values()) / len(questions.items), 4),
            families={family: round(points[family] / len(entries[family]), 4) for family in entries},
        )
    return found
