"""A score with all that is needed to read it: the standalone scorers' fields, and more beside them."""

from collections import Counter
from collections.abc import Callable
from enum import StrEnum

from skyfacts.errors import SkyfactsError
from skyfacts.files import Json, well_formed
from skyfacts.reports.baselines import baselines
from skyfacts.reports.replies import Ending, Replies, Reply
from skyfacts.reports.statistics import mcnemar_exact, paired_interval, wilson_interval
from skyfacts.scoring import scorer
from skyfacts.sets import QuestionSet
from skyfacts.zodiac import Body

SIGNIFICANCE = 0.05


class Outcome(StrEnum):
    """By the strict reading. Each question has exactly one."""

    RIGHT = "right"
    WRONG = "wrong"
    UNPARSED = "unparsed"
    CUT_OFF = "cutOff"
    ERRORED = "errored"
    MISSING = "missing"

    @property
    def in_prose(self) -> str:
        return self.name.lower().replace("_", " ")


def _outcome(row: Json, reply: Reply | None) -> Outcome:
    if row["strict"]:
        return Outcome.RIGHT
    if reply and reply.ending is not Ending.COMPLETE:
        return Outcome.CUT_OFF if reply.ending is Ending.CUT_OFF else Outcome.ERRORED
    if not reply or reply.text is None:
        return Outcome.MISSING
    return Outcome.WRONG if row["reading"] == "strict" else Outcome.UNPARSED


def _tally(rows: list[Json]) -> Json:
    tally, outcomes = scorer.tally(rows), Counter(row["outcome"] for row in rows)
    return tally | {
        "intervals": {
            rule: list(wilson_interval(tally[rule]["correct"], len(rows))) for rule in ("strict", "lenient")
        },
        "outcomes": {outcome.value: outcomes[outcome] for outcome in Outcome},
    }


def _tallies(rows: list[Json], label: Callable[[Json], str], order: list[str]) -> Json:
    groups: dict[str, list[Json]] = {name: [] for name in order}
    for row in rows:
        groups.setdefault(label(row), []).append(row)
    return {name: _tally(members) for name, members in groups.items() if members}


def body_of(facts: Json) -> str:
    return str(facts.get("body") or (Body.MOON if "phase" in facts else "Ascendant"))


def date_of(facts: Json) -> str:
    return str(facts.get("date") or facts.get("instant") or facts["at"])[:10]


def _depends(rows: list[Json], questions: QuestionSet) -> Json:
    said = [row for row in rows if row["value"] == "DEPENDS"]
    due = sum(entry["answer"] == "DEPENDS" for entry in questions.key.values())
    return {"said": len(said), "right": sum(row["lenient"] for row in said), "inKey": due}


def build_report(questions: QuestionSet, replies: Replies) -> Json:
    try:
        result = scorer.score(questions.document, questions.key_document, replies.texts)
    except scorer.ScorerError as error:
        raise SkyfactsError(f"{questions.folder}: {error}") from error
    rows = [
        row | {"outcome": _outcome(row, replies.by_id.get(row["id"])).value} for row in result.pop("rows")
    ]

    def tense(row: Json) -> str:
        return (
            "past"
            if date_of(questions.key[row["id"]]["facts"]) < questions.document["reference"]
            else "future"
        )

    with well_formed(questions.folder / "key.json"):
        return (
            result
            | _tally(rows)
            | {
                "families": _tallies(rows, lambda row: row["family"], []),
                "bodies": _tallies(
                    rows, lambda row: body_of(questions.key[row["id"]]["facts"]), list(map(str, Body))
                ),
                "tenses": _tallies(rows, tense, ["past", "future"]),
                "depends": _depends(rows, questions),
                "baselines": baselines(questions),
                "rows": rows,
            }
        )


def with_question_and_reply(row: Json, questions: QuestionSet, replies: Replies) -> Json:
    reply = replies.by_id.get(row["id"])
    question, accepted = questions.question(questions.by_id[row["id"]]), questions.key[row["id"]]["accepted"]
    return row | {"question": question, "accepted": accepted, "reply": reply.text if reply else None}


def comparison(first: Json, second: Json) -> Json:
    """The strict scores of two reports on one set, question by question."""
    pairs = Counter((a["strict"], b["strict"]) for a, b in zip(first["rows"], second["rows"], strict=True))
    only_first, only_second, count = pairs[True, False], pairs[False, True], first["count"]
    p_value = mcnemar_exact(only_first, only_second)
    return {
        "benchmark": first["benchmark"],
        "count": count,
        **{
            name: {key: r[key] for key in ("strict", "intervals", "outcomes")}
            for name, r in (("a", first), ("b", second))
        },
        "onlyA": only_first,
        "onlyB": only_second,
        "difference": round((only_first - only_second) / count, 4),
        "interval": list(paired_interval(only_first, only_second, count)),
        "pValue": p_value,
        "couldBeChance": p_value >= SIGNIFICANCE,
        "baselines": first["baselines"],
    }
