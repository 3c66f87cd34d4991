import pytest

from skyfacts import SkyfactsError
from skyfacts.releases.set_drift import tool_drift
from skyfacts.releases.tool_answers import claims_of, contradictions
from skyfacts.sets import published_set
from skyfacts.versions import FAMILIES
from tests.helpers import edit_json


def test_the_fact_checker_agrees_with_the_key_on_every_claim(v0):
    assert 1950 < sum(map(len, claims_of(v0.stored).values())) < 2100
    assert list(contradictions(v0.stored)) == []


def test_a_changed_result_is_drift_but_a_changed_receipt_is_not(downloads):
    def change(document):
        document["answers"][0]["reply"]["receipt"]["engine"]["skyfield"] = "0.1"
        document["answers"][1]["reply"]["result"]["facts"]["lon"] += 0.001

    edit_json(downloads / "v0/tool-answers.json", change)
    (found,) = tool_drift(published_set("v0"))
    assert found.problem.startswith("si-002: reply.result.facts.lon")


def test_a_key_that_the_fact_checker_contradicts_is_named():
    questions = published_set("v0")
    entry = questions.key["rd-007"]
    entry.answer = "NO" if entry.answer == "YES" else "YES"
    (problem,) = contradictions(questions)
    assert problem.startswith("rd-007: the fact checker says")


def test_a_family_with_no_claims_is_told_what_it_lacks(v0, monkeypatch):
    monkeypatch.setattr(type(FAMILIES["lunation-date"]), "claims", lambda *_: [])
    with pytest.raises(SkyfactsError, match="the family lunation-date has no claims"):
        claims_of(v0.stored)
