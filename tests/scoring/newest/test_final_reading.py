"""Both ports read replies as the manual says. The expected values are model-labelled, not the code's."""

from collections import Counter, defaultdict

import pytest

from skyfacts import scorer
from skyfacts.base.files import project_root
from tests.scoring.newest.ports import (
    CASES,
    ESTIMATES,
    NATURAL,
    UNSEEN,
    call_node,
    read_in_node,
    read_in_python,
)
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
    ("1 ± 1, ", "estimate", "", "\nAnswer: 12.5\nError bar: 2", "12.5 ± 2"),
    ("| error bar |\n", "estimate", "", "Answer: 12.5 ± 2", "12.5 ± 2"),
    ('"a ', "estimate", "", "\n12.5° ± 36″", "12.5 ± 0.01"),
    ("0", "instant", "1987-08-09 17:42:31.", "Z", "1987-08-09 17:42:31"),
    ("a😀\n", "instant", "9 August 1987\n", "Good luck!", "1987-08-09 12:00:00"),
]

# By sample, each natural reply whose answer is not found: its question and its last words.
LOST = {
    "tuned": [
        # The time is on "the same day" as a date in the working.
        ("cr-027", "UTC** the same day."),
        # The crossing is given in degrees of a sign, and a Julian date follows.
        ("cr-001", "it as an estimate."),
        # The conclusion is in German.
        ("as-073", "also bei etwa 190,35°."),
        # DEPENDS is followed by the two signs that it depends between.
        ("sd-041", "the ingress, Scorpio after."),
    ],
}
# Each unseen reply that is given a wrong answer: its question and its last words.
UNSEEN_WRONG = [
    # It breaks off in the middle of taking back an estimate, and nothing says that it was cut off.
    ("es-064", "September it would have"),
    # The date in UTC is taken, since no word that the scorer knows leads up to the local one.
    ("st-022", "of **18 April 1991**."),
]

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


@pytest.fixture
def with_question(v0, v1, v2, v3):
    """Give a case the prompt of its question, and the instruction of its kind."""
    versions = (v0, v1, v2, v3)
    items = {item["id"]: item for each in versions for item in each.items}
    instructions = {kind: text for each in versions for kind, text in each.document["instructions"].items()}

    def completed(case):
        item = items[case["id"]]
        kind = case.get("kind", item["answer"])
        return case | {"kind": kind, "prompt": item["prompt"], "instruction": instructions[kind]}

    return completed


@both_readers
@pytest.mark.parametrize("sample", ["reported", "tuned"])
def test_no_natural_reply_is_read_wrongly_and_few_are_lost(read, sample, with_question):
    cases = [with_question(case) for case in NATURAL if case["sample"] == sample]
    misread = [
        (case["id"], last_words(case["reply"]), final)
        for case, (*_, final) in zip(cases, read(cases), strict=True)
        if final != case["value"]
    ]
    assert [each for each in misread if each[-1] is not None] == []
    assert [(id_, ending) for id_, ending, final in misread if final is None] == LOST.get(sample, [])


def outcome(case, final):
    """Whether a reply is read as labelled, is lost, or is given a wrong answer. An estimate needs its bar."""
    if case["kind"] != "estimate":
        return "right" if final == case["value"] else "lost" if final is None else "wrong"
    longitude, _, bar = (final or "").partition(" ± ")
    if not bar:
        return "right" if case["value"] is None else "lost"
    if case["value"] is None:
        return "wrong"
    is_right = (float(longitude), float(bar)) == pytest.approx((case["value"], case["bar"]), rel=1e-4)
    return "right" if is_right else "wrong"


@both_readers
def test_no_estimate_is_read_wrongly_and_none_in_a_plain_form_is_lost(read, with_question):
    cases = [with_question(case) for case in ESTIMATES]
    for case, (*_, final) in zip(cases, read(cases), strict=True):
        assert outcome(case, final) in (["right", "lost"] if case["mayBeLost"] else ["right"]), case


@both_readers
def test_the_manual_has_the_figures_of_the_unseen_replies(read, with_question):
    cases = [with_question(case) for case in UNSEEN]
    outcomes = [(case, outcome(case, final)) for case, (*_, final) in zip(cases, read(cases), strict=True)]
    assert [
        (case["id"], last_words(case["reply"])) for case, each in outcomes if each == "wrong"
    ] == UNSEEN_WRONG
    assert {each for case, each in outcomes if case["endsAsAsked"]} == {"right"}

    by_kind = defaultdict(Counter)
    for case, each in outcomes:
        by_kind[case["kind"]][each] += 1
    manual = (project_root() / "docs/scoring.md").read_text(encoding="utf-8")
    for kind, counts in by_kind.items():
        assert (
            f"| `{kind}` | {counts.total()} | {counts['right']} | {counts['lost']} | {counts['wrong']} |"
            in manual
        )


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
