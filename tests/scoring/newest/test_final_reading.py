"""Both ports read replies as the manual says. The expected values are model-labelled, not the code's."""

import pytest

from skyfacts import scorer
from tests.scoring.newest.ports import CASES, NATURAL, call_node, read_in_node, read_in_python
from tests.scoring.programs import CASES as FIRST_CASES

# What fills a long reply, its kind, what comes before and after that, and its final answer.
FLOODS = [
    (" ", "sign", "Answer:", "Leo, I think", "Leo"),
    ("answer: ", "sign", "", "Leo", "Leo"),
    ("\\boxed{", "degrees", "", "12.5}", "12.5"),
    ("{", "sign", "\\boxed{", "Leo", "Leo"),
    ("<think>", "sign", "", "\nLeo", None),
    ("(", "yes-no-depends", "Answer: no. ", "yes.", "NO"),
    ("0", "degrees", "12.5", "", "12.5"),
    ("9", "degrees", "", "°", None),
    ("1° 2° ", "degrees", "", "\nSo 12.5°.", "12.5"),
    ("0", "instant", "1987-08-09 17:42:31.", "Z", "1987-08-09 17:42:31"),
    ("a😀\n", "instant", "9 August 1987\n", "Good luck!", "1987-08-09 12:00:00"),
]

# By sample, each natural reply that is given a wrong answer: its question, its last words, and what is read.
WRONG = {
    "tuned": [
        # The date in a remark is taken over the one that was stated.
        ("ll-083", "before 11 May began.", "2017-05-11"),
        # A refusal quotes the prompt's example.
        ("lo-069", "form 123.4567 ± 0.002.", "123.4567 ± 0.002"),
        # A refusal names two estimates that disagree.
        ("lo-144", "you a single estimate.", "215.8 ± 0.3"),
        # A date with an offset and no time is taken as noon in UTC.
        ("cr-001", "these. Answer: 1909-08-14 (UTC+2)", "1909-08-14 12:00:00"),
        # A city's name alone is not seen as a zone.
        ("cr-001", "Answer: 1909-08-14 14:21 Berlin", "1909-08-14 14:21:00"),
        ("cr-001", "Answer: 1909-08-14, 14:21 (Paris)", "1909-08-14 14:21:00"),
    ],
}
# By sample, each natural reply whose answer is not found: its question and its last words.
LOST = {
    "tuned": [
        # The time is on "the same day" as a date in the working.
        ("cr-027", "UTC** the same day."),
        # The crossing is given in degrees of a sign, and a Julian date follows.
        ("cr-001", "it as an estimate."),
        # The conclusion is in German.
        ("as-073", "also bei etwa 190,35°."),
    ],
    "unseen": [
        # DEPENDS is followed by the two signs that it depends between.
        ("sd-041", "the ingress, Scorpio after."),
    ],
}

both_readers = pytest.mark.parametrize("read", [read_in_python, read_in_node])


def last_words(reply):
    return " ".join(reply.split()[-4:])


@both_readers
def test_every_case_has_its_final_answer(read):
    found = zip(CASES, read(CASES), strict=True)
    assert [(case, final) for case, (*_, final) in found if final != case["final"]] == []


@both_readers
def test_the_measured_kinds_are_read_strictly_and_leniently(read):
    cases = [case for case in CASES if "reading" in case]
    assert [found[:2] for found in read(cases)] == [
        [case.get("value", case["final"]), case["reading"]] for case in cases
    ]


@both_readers
def test_the_cases_of_scorer_1_are_read_as_before(read):
    assert [found[:2] for found in read(FIRST_CASES)] == [
        [case["value"], case["reading"]] for case in FIRST_CASES
    ]


@both_readers
@pytest.mark.parametrize("sample", ["reported", "tuned", "unseen"])
def test_natural_replies_are_read_as_labelled_but_for_the_known_faults(read, sample, v0, v1, v2):
    asked = {
        item["id"]: {
            "kind": item["answer"],
            "prompt": item["prompt"],
            "instruction": each.document["instructions"][item["answer"]],
        }
        for each in (v0, v1, v2)
        for item in each.items
    }
    cases = [asked[case["id"]] | case for case in NATURAL if case["sample"] == sample]
    misread = [
        (case["id"], last_words(case["reply"]), final)
        for case, (*_, final) in zip(cases, read(cases), strict=True)
        if final != case["value"]
    ]
    assert [each for each in misread if each[-1] is not None] == WRONG.get(sample, [])
    assert [(id_, ending) for id_, ending, final in misread if final is None] == LOST.get(sample, [])


@pytest.mark.parametrize(
    ("reply", "found"),
    [
        ("169.39\n\nThis may differ by up to 0.5°.", ("169.39", "line", "169.39")),
        ("<answer>\nJD 2427105.27\n169.39\n</answer>", ("169.39", "mark", "169.39")),
        ("12.5\nSo the longitude is 169.39°.", ("169.39", "sentence", "so the longitude is 169.39°.")),
        ("Answer: 169° or 171°", (None, None, "answer: 169° or 171°")),
        ("I have no ephemeris.", (None, None, None)),
    ],
)
def test_a_final_answer_comes_with_the_words_that_gave_it(reply, found):
    assert scorer.find_final(reply, "degrees") == found
    assert call_node("(reply) => scorer.findFinal(reply, 'degrees')", [reply]) == [[*found]]


@both_readers
def test_floods(read):
    cases = [
        {"kind": kind, "reply": start + fill * (150_000 // len(fill)) + end}
        for fill, kind, start, end, _ in FLOODS
    ]
    assert [final for *_, final in read(cases)] == [final for *_, final in FLOODS]


def test_an_unknown_kind_is_refused():
    with pytest.raises(scorer.ScorerError, match='unknown answer kind "colour"'):
        scorer.read_final("Leo", "colour")
    attempt = "(kind) => { try { scorer.readFinal('Leo', kind) } catch (error) { return String(error) } }"
    assert call_node(attempt, ["colour"]) == ['ScorerError: unknown answer kind "colour"']
