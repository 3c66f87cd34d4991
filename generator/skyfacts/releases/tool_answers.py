"""`tool-answers.json`: the fact checker's reply to each question, and holding the checker to the key."""

from collections.abc import Iterator

from skyfacts.facts.claims import judge
from skyfacts.facts.replies import check
from skyfacts.files import Json
from skyfacts.releases.tool_claims import claims_of
from skyfacts.sets import QuestionSet

TOOL_ANSWERS = "tool-answers.json"


def tool_answers(questions: QuestionSet) -> Json:
    claims = claims_of(questions)
    return {
        "name": questions.name,
        "version": questions.version,
        "tool": "check_sky_fact",
        "checks": sum(map(len, claims.values())),
        "answers": [
            {"id": name, "request": own.request, "reply": check(own.request)}
            for name, (own, *_) in claims.items()
        ],
    }


def without_receipts(document: Json) -> Json:
    """Receipts name library versions, which may change."""
    answers = [answer | {"reply": answer["reply"]["result"]} for answer in document["answers"]]
    return document | {"answers": answers}


def contradictions(questions: QuestionSet) -> Iterator[str]:
    for name, claims in claims_of(questions).items():
        for claim in claims:
            if (answer := judge(claim.request).answer) != claim.expected:
                yield f"{name}: the fact checker says {answer}, not {claim.expected}, to {claim.request}"
