"""The precision of each family and of the weakest, in both ports."""

import random

import pytest

from skyfacts import scorer
from tests.scoring.newest.ports import call_node, question, scores

RUNGS = (10, 1, 0.1)
# One letter stands for one rung of a family: right, wrong, declined or without a reply. At a dash it has no question.
REPLIES = {"r": "100", "w": "200", "d": "I cannot tell.", "n": None}


def scored(folder, a, b):
    questions = []
    replies = []
    for family, letters in {"a": a, "b": b}.items():
        for rung, letter in zip(RUNGS, letters, strict=True):
            if letter != "-":
                questions.append(question(f"{family}{rung}", family=family, rung=rung, tolerance=rung))
                replies.append(REPLIES[letter])
    return scores(folder, questions, replies)


@pytest.mark.parametrize(
    ("a", "b", "each", "precision", "status", "stopped_at", "weakest", "left_out"),
    [
        ("rrr", "rrr", [0.1, 0.1], 0.1, "found", None, [], []),
        ("rrr", "rwr", [0.1, 10], 10, "found", 1, ["b"], []),
        ("wrr", "rrr", [None, 0.1], None, "none", 10, ["a"], []),
        ("rrr", "nnn", [0.1, None], 0.1, "found", None, [], ["b"]),
        ("rrr", "nnd", [0.1, None], None, "none", 10, ["b"], []),
        ("nnn", "nnn", [None, None], None, "not-measured", None, [], ["a", "b"]),
        ("rrr", "-rr", [0.1, None], None, "not-measured", 10, ["b"], []),
        ("-rr", "wrr", [None, None], None, "none", 10, ["b"], []),
        ("rrr", "r-r", [0.1, 10], 10, "at-least", 1, ["b"], []),
        ("r-r", "rwr", [10, 10], 10, "found", 1, ["b"], []),
    ],
)
def test_the_headline_is_the_weakest_family_with_a_reply(
    tmp_path, a, b, each, precision, status, stopped_at, weakest, left_out
):
    result = scored(tmp_path, a, b)
    assert [family["precision"] for family in result["families"].values()] == each
    assert result["precision"] == precision
    assert result["precisionDetail"] == {
        "status": status,
        "stoppedAt": stopped_at,
        "weakest": weakest,
        "covers": [name for name in "ab" if name not in left_out],
        "leftOut": left_out,
    }


@pytest.mark.parametrize(
    ("shares", "status"),
    [
        ([1, None], "found"),
        ([0, None], "not-measured"),
        ([0, 0, None], "none"),
        # In floating point these add up to 1.9999999999999998.
        ([1, 1 / 3, 1 / 3, 1 / 3], "found"),
    ],
)
def test_a_rung_is_judged_unless_the_unasked_could_turn_it(shares, status):
    marks = [{"family": "a", "rung": 1, "answered": True, "share": share} for share in shares]
    assert scorer.find_precision(marks, ["a"], [1])["precisionDetail"]["status"] == status


def test_the_ports_agree_on_samples_and_on_what_was_not_asked():
    stream = random.Random(4)
    families = ["a", "b", "__proto__"]

    def mark():
        return {
            "family": stream.choice(families),
            "rung": stream.choice(RUNGS),
            "answered": stream.random() < 0.5,
            "share": stream.choice([None, 0, 1 / 3, 2 / 3, 1, 1]),
        }

    cases = [[[mark() for _ in range(stream.randrange(40))], families, RUNGS] for _ in range(300)]
    in_node = call_node("(given) => scorer.findPrecision(...given)", cases)
    assert in_node == [scorer.find_precision(*given) for given in cases]
    assert len({each["precisionDetail"]["status"] for each in in_node}) == 4
