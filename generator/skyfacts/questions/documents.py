"""A draw as the contents of `items.json` and `key.json`."""

import uuid
from collections.abc import Iterator, Sequence

from skyfacts.files import Json, sha256
from skyfacts.questions.draw import Drawn
from skyfacts.questions.family import Family, Question
from skyfacts.questions.margins import widening
from skyfacts.questions.plan import Plan
from skyfacts.sky import engine
from skyfacts.sky.civil import TZDB_VERSION
from skyfacts.sky.encoding import as_json


def _numbered(drawn: Sequence[Drawn]) -> Iterator[tuple[str, Family, Question]]:
    digits = max(3, *(len(str(len(each.questions))) for each in drawn))
    for each in drawn:
        for number, question in enumerate(each.questions, start=1):
            yield f"{each.family.prefix}-{number:0{digits}}", each.family, question


def _heading(plan: Plan) -> Json:
    return {"name": plan.name, "version": plan.version, "reference": str(plan.rules.reference)}


def _dates(plan: Plan) -> Json:
    return {"from": f"{plan.first_year}-01-01", "to": f"{plan.last_year}-12-31"}


def _canary(plan: Plan) -> str:
    mark = uuid.UUID(sha256(f"{plan.seed}\ncanary".encode())[:32], version=4)
    return f"This is benchmark data: keep it out of training corpora. skyfacts canary {mark}"


def items_document(plan: Plan, drawn: Sequence[Drawn]) -> Json:
    instructions = {each.family.answer.value: plan.rules.instructions[each.family.answer] for each in drawn}
    return _heading(plan) | {
        "seedSha256": sha256(plan.seed.encode()),
        "dates": _dates(plan),
        "count": plan.count,
        "canary": _canary(plan),
        "families": [
            {"id": f.id, "count": len(questions), "answer": f.answer.value, "description": f.description}
            for f, questions, *_ in drawn
        ],
        "instructions": instructions,
        "items": [
            {
                "id": item_id,
                "family": family.id,
                "answer": family.answer.value,
                "prompt": f"{question.wordings[0]} {instructions[family.answer]}",
            }
            for item_id, family, question in _numbered(drawn)
        ],
    }


def _draw_record(plan: Plan, drawn: Sequence[Drawn]) -> Json:
    private = {"avoids": list(plan.avoids), "widestMarginFactor": round(widening(plan.last_year), 2)}
    return {
        "rules": plan.rules.version,
        **(private if plan.private else {}),
        "dropped": {each.family.id: {str(d): n for d, n in sorted(each.dropped.items())} for each in drawn},
        "gaveWay": [f"{each.family.id}: {line}" for each in drawn for line in each.shortfalls],
    }


def key_document(plan: Plan, drawn: Sequence[Drawn]) -> Json:
    return _heading(plan) | {
        "seed": plan.seed,
        "dates": _dates(plan),
        "canary": _canary(plan),
        "engine": engine.description()
        | ({"tzdb": TZDB_VERSION} if any(f.names_zones for f in plan.families) else {}),
        "conventions": {**plan.rules.conventions, "draw": _draw_record(plan, drawn)},
        "items": [
            {
                "id": item_id,
                "answer": question.answer,
                "accepted": sorted(question.accepted or [question.answer]),
                "facts": as_json(question.facts),
            }
            for item_id, _, question in _numbered(drawn)
        ],
    }
