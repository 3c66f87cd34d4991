import pytest

from skyfacts.facts.claims import judge
from skyfacts.facts.replies import sentence
from skyfacts.facts.tools import call_tool
from skyfacts.formats.requests import Claim
from tests.facts.model_calls import CALLS


@pytest.mark.parametrize(("tool", "sent", "meant"), CALLS)
def test_a_call_is_read_as_it_was_meant(tool, sent, meant):
    assert call_tool(tool, sent) == call_tool(tool, meant)


# The equinox of March 2024 was at 03:06 UTC, and the full moon of April at 23:49.
@pytest.mark.parametrize(
    ("claim", "nearest", "words"),
    [
        (
            {"kind": "ingress", "body": "sun", "sign": "aries", "date": "2024-06-01"},
            "2024-03-20T03:06",
            "into Aries is at 03:06",
        ),
        (
            {"kind": "phase", "phase": "full", "date": "2024-04-20", "zone": "Asia/Tokyo"},
            "2024-04-23T23:4",
            "on 24 April 2024",
        ),
        # The entry of 1799 was nearer.
        (
            {"kind": "ingress", "body": "sun", "sign": "capricorn", "date": "1800-01-01"},
            "1800-12-2",
            "in the years 1800 to 2199",
        ),
    ],
)
def test_a_false_claim_gives_the_nearest_real_event(claim, nearest, words):
    result = call_tool("check_sky_fact", claim)["result"]
    assert result["answer"] == "false"
    assert result["facts"]["nearest"]["at"].startswith(nearest)
    assert words in sentence(judge(Claim.of(claim)))
