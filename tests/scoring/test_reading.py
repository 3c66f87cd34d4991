"""Both scorers read replies as the rules say."""

import pytest

from tests.scoring.programs import CASES, call_node, scorer

MEGABYTE = 1_000_000
# What fills the reply, its kind, how it ends, and the answer that it names.
FLOODS = [
    (" ", "sign", "in Leo", "Leo"),
    ("*", "yes-no-depends", " so: no.", "NO"),
    ("\n> ", "sign", "in Leo", "Leo"),
    ("7", "date", " 7 March 2023", "2023-03-07"),
    ("1-", "date", ", 2023/3/7", "2023-03-07"),
    ("([", "yes-no-depends", "yes]", "YES"),
    ("yes ", "yes-no-depends", "but no.", "NO"),
    ("yes, ", "yes-no-depends", "truly", "YES"),
    ("yes/", "yes-no-depends", "no: it depends", "DEPENDS"),
    ("a no (", "yes-no-depends", " yes.", "YES"),
    ("I am Gemini ", "sign", "in Leo", "Leo"),
    ("</think>", "sign", "in Leo", "Leo"),
]


def read_in_python(cases):
    return [
        scorer.read_reply(case["reply"], case["kind"], case.get("prompt", ""), case.get("instruction", ""))
        for case in cases
    ]


def read_in_node(cases):
    readings = call_node("(c) => scorer.readReply(c.reply, c.kind, c.prompt, c.instruction)", cases)
    return [scorer.Reading(**reading) for reading in readings]


both_readers = pytest.mark.parametrize("read", [read_in_python, read_in_node])


@both_readers
def test_every_described_case(read):
    wrong = [
        (case, found)
        for case, found in zip(CASES, read(CASES), strict=True)
        if found != (case["value"], case["reading"])
    ]
    assert wrong == []


@both_readers
def test_megabyte_replies(read):
    cases = [{"kind": kind, "reply": fill * (MEGABYTE // len(fill)) + end} for fill, kind, end, _ in FLOODS]
    assert read(cases) == [(value, "lenient") for *_, value in FLOODS]


def test_an_unknown_kind_is_refused():
    with pytest.raises(scorer.ScorerError, match='unknown answer kind "colour"'):
        scorer.read_reply("Leo", "colour")
    attempt = "(kind) => { try { scorer.readReply('Leo', kind) } catch (error) { return String(error) } }"
    assert call_node(attempt, ["colour"]) == ['ScorerError: unknown answer kind "colour"']
