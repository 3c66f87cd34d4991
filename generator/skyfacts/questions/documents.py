"""A draw as the contents of `items.json` and `key.json`."""

import uuid
from collections.abc import Callable, Sequence
from datetime import date
from pathlib import Path

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import sha256
from skyfacts.formats.sets import (
    Conventions,
    Dates,
    DrawRecord,
    Entry,
    FamilySummary,
    Item,
    ItemsFile,
    KeyFile,
)
from skyfacts.questions.draw import Drawn, draw
from skyfacts.questions.margins import widening
from skyfacts.questions.plan import Plan
from skyfacts.sets import Questions, SetFiles
from skyfacts.sky import engine
from skyfacts.sky.civil import TZDB_VERSION


def _numbered(plan: Plan, drawn: Sequence[Drawn]) -> tuple[list[Item], list[Entry]]:
    items = []
    entries = []
    prefix = plan.id_prefix
    digits = max(3, *(len(str(len(each.questions))) for each in drawn))
    for family, questions, *_ in drawn:
        for number, (wording, question) in enumerate(questions, start=1):
            name = f"{prefix}{family.prefix}-{number:0{digits}}"
            prompt = f"{wording} {plan.rules.instructions[family.kind]}"
            accepted = sorted(map(str, question.accepted or [question.answer]))
            items.append(
                Item(
                    id=name,
                    family=family.id,
                    answer=family.kind.name,
                    prompt=prompt,
                    rung=question.rung,
                    tolerance=question.tolerance,
                )
            )
            entries.append(Entry(id=name, answer=question.answer, accepted=accepted, facts=question.facts))
    return items, entries


def _draw_record(plan: Plan, drawn: Sequence[Drawn]) -> DrawRecord:
    margin = plan.rules.clock_margin
    return DrawRecord(
        rules=plan.rules.version,
        avoids=list(plan.avoids) if plan.private else None,
        widest_margin_factor=round(widening(plan.last_year, margin), 2) if plan.private and margin else None,
        dropped={each.family.id: {str(d): n for d, n in sorted(each.dropped.items())} for each in drawn},
        gave_way=[f"{each.family.id}: {line}" for each in drawn for line in each.shortfalls],
    )


def draw_documents(plan: Plan, advance: Callable[[], object] = lambda: None) -> tuple[ItemsFile, KeyFile]:
    rules = plan.rules
    if not plan.private and rules.engine != engine.VERSION:
        raise SkyfactsError(
            f"{rules.version} belongs to engine {rules.engine}, and this is engine {engine.VERSION}. "
            "Restore its files from git; a new engine needs a new version."
        )
    drawn = draw(plan, advance)
    items, entries = _numbered(plan, drawn)
    canary = uuid.UUID(sha256(f"{plan.seed}\ncanary".encode())[:32], version=4)
    questions = ItemsFile(
        name=plan.name,
        version=plan.version,
        reference=rules.reference,
        scorer=rules.scorer,
        seed_sha256=sha256(plan.seed.encode()),
        dates=Dates(first=date(plan.first_year, 1, 1), to=date(plan.last_year, 12, 31)),
        count=plan.count,
        canary=f"This is benchmark data: keep it out of training corpora. skyfacts canary {canary}",
        families=[
            FamilySummary(id=f.id, count=plan.share(f), answer=f.kind.name, description=f.description)
            for f in plan.families
        ],
        instructions={family.kind.name: rules.instructions[family.kind] for family in plan.families},
        items=items,
    )
    key = KeyFile(
        **questions.model_dump(include={"name", "version", "reference", "dates", "canary"}),
        seed=plan.seed,
        engine=engine.description(TZDB_VERSION if any(f.names_zones for f in plan.families) else ""),
        conventions=Conventions.model_validate({**rules.conventions, "draw": _draw_record(plan, drawn)}),
        items=entries,
    )
    return questions, key


def drawn_set(plan: Plan, advance: Callable[[], object] = lambda: None) -> Questions:
    items, key = draw_documents(plan, advance)
    return Questions(SetFiles(items.as_bytes(), key.as_bytes(), Path(plan.version)))
