"""What a set gives away to somebody who does not calculate."""

from collections import Counter
from collections.abc import Callable

from skyfacts.files import Json, well_formed
from skyfacts.reports import almanac
from skyfacts.sets import QuestionSet
from skyfacts.times import DAY, Span

_CHOICES = {"sign": 12, "sign-or-depends": 13, "yes-no-depends": 3}
# The points that a baseline expects on the items and key entries of one family.
_Baseline = Callable[[list[tuple[Json, Json]]], float]


def _days_named(facts: Json) -> int:
    period = Span.from_json(facts["period"])
    # To the nearest day for a local period; one in any time zone is 26 hours longer than its dates.
    return round((period.end - period.start) / DAY) - ("place" not in facts)


def _chance(family: list[tuple[Json, Json]]) -> float:
    """Any allowed answer, or any date of the month or year named, at random."""
    return sum(
        len(e["accepted"]) / (_CHOICES.get(item["answer"]) or _days_named(e["facts"])) for item, e in family
    )


def _constant(family: list[tuple[Json, Json]]) -> float:
    return max(Counter(answer for _, entry in family for answer in entry["accepted"]).values())


def _almanac(family: list[tuple[Json, Json]]) -> float:
    return sum(almanac.guess(item["family"], entry["facts"]) in entry["accepted"] for item, entry in family)


BASELINES: dict[str, _Baseline] = {"chance": _chance, "constant": _constant, "almanac": _almanac}


def baselines(questions: QuestionSet) -> Json:
    """For each baseline, its `score` and that in each of the `families`."""
    families: dict[str, list[tuple[Json, Json]]] = {}
    for item in questions.items:
        families.setdefault(item["family"], []).append((item, questions.key[item["id"]]))
    found = {}
    with well_formed(questions.folder / "key.json"):
        for name, expected_points in BASELINES.items():
            points = {family: expected_points(members) for family, members in families.items()}
            found[name] = {
                "score": round(sum(points.values()) / len(questions.items), 4),
                "families": {family: round(points[family] / len(families[family]), 4) for family in families},
            }
    return found
