from skyfacts.releases import drift
from skyfacts.releases.tool_answers import contradictions
from skyfacts.releases.tool_claims import claims_of
from skyfacts.sets import load_set
from tests.helpers import edit_json


def test_the_fact_checker_agrees_with_the_key_on_every_claim(v0):
    assert 1950 < sum(map(len, claims_of(v0).values())) < 2100
    assert list(contradictions(v0)) == []


def test_a_changed_result_or_a_contradiction_is_drift_but_a_changed_receipt_is_not(downloads):
    def change(document):
        document["answers"][0]["reply"]["receipt"]["engine"]["skyfield"] = "0.1"
        document["answers"][1]["reply"]["result"]["facts"]["lon"] += 0.001

    edit_json(downloads / "v0/tool-answers.json", change)
    questions = load_set("v0")
    questions.key["rd-007"]["answer"] = "NO" if questions.key["rd-007"]["answer"] == "YES" else "YES"
    first, second = (found.problem for found in drift.tool_drift(questions))
    assert first.startswith("si-002: reply.facts.lon")
    assert second.startswith("rd-007: the fact checker says")
