"""`tool-answers.json`: the fact checker's reply to each question, and holding the checker to the key."""

import json
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache

from pydantic_core import to_json

from skyfacts.base.differences import NOISE_ARCSEC, NOISE_SECONDS, within_noise
from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import Json
from skyfacts.base.zodiac import ARCSEC_PER_DEGREE
from skyfacts.facts.tools import call_tool
from skyfacts.formats.evidence import ToolAnswer, ToolAnswers
from skyfacts.kinds.measures import Measure
from skyfacts.questions.claims import Expectation
from skyfacts.sets import Questions
from skyfacts.versions import FAMILIES

TOOL_ANSWERS = "tool-answers.json"


def claims_of(questions: Questions) -> dict[str, list[Expectation]]:
    claims = {
        name: list(FAMILIES[entry.facts.family].claims(entry, entry.facts))
        for name, entry in questions.key.items()
    }
    if unchecked := [questions.by_id[name].family for name in claims if not claims[name]]:
        raise SkyfactsError(
            f"the family {unchecked[0]} has no claims. Its `claims` must give at least the key's own answer, "
            "as a request to one of the fact checker's tools."
        )
    return claims


@lru_cache(maxsize=1000)
def _reply(tool: str, request: str) -> Json:
    """Call a tool, and remember its reply. A search for an event is slow, and a check needs each one twice."""
    return call_tool(tool, json.loads(request))


def _reply_to(claim: Expectation) -> Json:
    return _reply(claim.tool, to_json(claim.request).decode())


def tool_answers(questions: Questions) -> ToolAnswers:
    claims = claims_of(questions)
    answers = [
        ToolAnswer(id=name, tool=own.tool, request=own.request, reply=_reply_to(own))
        for name, (own, *_) in claims.items()
    ]
    tools = ", ".join(dict.fromkeys(each.tool for each in answers))
    checks = sum(map(len, claims.values()))
    return ToolAnswers(
        name=questions.name, version=questions.version, tool=tools, checks=checks, answers=answers
    )


def _said(reply: Json) -> tuple[object, float]:
    """Return the answer in a tool's reply, and how far noise may move it."""
    if "events" in reply:
        times = [datetime.fromisoformat(event["at"]).timestamp() for event in reply["events"]]
        answer = times[0] if len(times) == 1 else f"{len(times)} events"
        return answer, NOISE_SECONDS
    if "positions" in reply:
        position = reply.get("ascendant") or reply["positions"][0]
        return position["lon"], NOISE_ARCSEC / ARCSEC_PER_DEGREE
    return reply["result"]["answer"], 0.0


def contradictions(questions: Questions) -> Iterator[str]:
    for entry, claims in zip(questions.key.values(), claims_of(questions).values(), strict=True):
        kind = FAMILIES[entry.facts.family].kind
        for claim in claims:
            said, noise = _said(_reply_to(claim))
            expected = kind.amount(claim.answer) if noise and isinstance(kind, Measure) else claim.answer
            if not within_noise(expected, said, noise):
                asked = ", ".join(map(str, claim.request.values()))
                yield f"{entry.id}: the fact checker says {said}, not {claim.answer}, to {asked}"
