"""`tool-answers.json`: the fact checker's reply to each question, and holding the checker to the key."""

from collections.abc import Iterator

from skyfacts.facts.claims import judge
from skyfacts.facts.replies import check
from skyfacts.formats.evidence import ToolAnswer, ToolAnswers
from skyfacts.formats.requests import Claim
from skyfacts.formats.sets import KeyFile
from skyfacts.questions.claims import Expectation
from skyfacts.versions import FAMILIES

TOOL_ANSWERS = "tool-answers.json"


def claims_of(key: KeyFile) -> dict[str, list[Expectation]]:
    return {entry.id: list(FAMILIES[entry.facts.family].claims(entry, entry.facts)) for entry in key.items}


def tool_answers(key: KeyFile) -> ToolAnswers:
    claims = claims_of(key)
    answers = [
        ToolAnswer(id=name, request=own.request, reply=check(Claim.of(own.request)))
        for name, (own, *_) in claims.items()
    ]
    checks = sum(map(len, claims.values()))
    return ToolAnswers(
        name=key.name, version=key.version, tool="check_sky_fact", checks=checks, answers=answers
    )


def contradictions(key: KeyFile) -> Iterator[str]:
    for name, claims in claims_of(key).items():
        for _, request, expected in claims:
            if (answer := judge(Claim.of(request)).answer) != expected:
                asked = ", ".join(map(str, request.values()))
                yield f"{name}: the fact checker says {answer}, not {expected}, to {asked}"
