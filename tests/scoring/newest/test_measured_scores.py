"""What both programs print: tolerances, errors, rungs, medians, and faults in the files."""

import json

import pytest

from skyfacts import scorer
from skyfacts.scorer.printing import json_text
from tests.scoring.newest.ports import INSTRUCTION, call_node, documents, question, run_set, scores

# The kind, key, tolerance and reply; then whether it is right, and its error.
EDGES = [
    ("degrees", "123.4567", 0.0001, "123.4568", True, 0.0001),
    ("degrees", "123.4567", 0.0001, "123.4566", True, -0.0001),
    ("degrees", "123.4567", 0.0001, "123.45680000000000000001", False, 0.0001),
    ("degrees", "0.7", 0.1, "0.8", True, 0.1),
    ("degrees", "1", 0.3, "1.3", True, 0.3),  # the float 0.3 is a little less than 0.3
    ("degrees", "1", 0.1, "1.100000000000000001", False, 0.1),  # and the float 0.1 a little more
    ("degrees", "10.0000001", 1e-7, "10", True, -1e-7),
    ("degrees", "359.995", 0.01, "0.005", True, 0.01),
    ("degrees", "0.005", 0.01, "359.9949999", False, -0.0100001),
    ("degrees", "0", 1, "360", True, 0),
    ("degrees", "359.5", 1, "-0.25", True, 0.25),
    ("degrees", "10", 10, "190", False, -180),
    ("degrees", "120", 0.01, "Answer: 0°00′36″ Leo", True, 0.01),
    ("degrees", "120", 0.01, "Answer: 0°00′37″ Leo", False, 0.010277778),
    ("degrees", "120", 10, "I cannot say.", False, None),
    ("instant", "1999-12-31 23:55:00", 600, "2000-01-01 00:05:00", True, 600),
    ("instant", "1999-12-31 23:55:00", 600, "2000-01-01 00:05:00.001", False, 600.001),
    ("instant", "1999-12-31 23:55:00", 600, "1999-12-31 23:44:59", False, -601),
    ("instant", "1900-03-01 12:00:00", 86400, "1900-02-28", True, -86400),
    ("instant", "2000-03-01 12:00:00", 86400, "2000-02-28", False, -172800),
    ("instant", "0001-01-01 00:00:00", 5, "9999-12-31 23:59:59", False, 315537897599),
]


def test_a_tolerance_is_met_exactly(tmp_path):
    questions = [question(str(n), kind, key, tolerance=size) for n, (kind, key, size, *_) in enumerate(EDGES)]
    rows = scores(tmp_path, questions, [edge[3] for edge in EDGES])["rows"]
    assert [(row["final"], row["error"]) for row in rows] == [edge[4:] for edge in EDGES]
    assert [row["lenient"] for row in rows] == [row["final"] for row in rows]


@pytest.mark.parametrize(
    ("right", "precision"), [((2, 1, 1), 0.01), ((2, 1, 0), 1), ((1, 0, 2), 10), ((0, 2, 2), None)]
)
def test_precision_ends_at_the_first_rung_under_half(tmp_path, right, precision):
    correct = dict(zip((10, 1, 0.01), right, strict=True))
    cells = [(rung, place) for place in range(2) for rung in (1, 0.01, 10)]
    questions = [question(f"{rung}-{place}", rung=rung, tolerance=rung) for rung, place in cells]
    replies = ["Answer: 100" if place < correct[rung] else "200" for rung, place in cells]
    result = scores(tmp_path, questions, replies)
    assert [(rung["rung"], rung["final"]["correct"]) for rung in result["rungs"]] == list(correct.items())
    assert list(result["rungs"][0]) == ["rung", "count", "strict", "lenient", "final", "readings"]
    assert result["precision"] == precision


def test_medians_are_of_the_replies_that_have_a_final_value(tmp_path):
    replies = {"odd": ["99", "103", "150", None], "even": ["100.1", "99.8", "100", "7", "?"], "none": ["?"]}
    questions = [question(f"{name}{n}", family=name) for name in replies for n in range(len(replies[name]))]
    questions += [question("t", "instant", "1987-08-09 12:01:00"), question("s", "sign", "Leo")]
    texts = [reply for family in replies.values() for reply in family]
    families = scores(tmp_path, questions, [*texts, "1987-08-09", "Leo"])["families"]
    assert "medianError" not in families.pop("sign")
    assert {name: (each["medianError"], each["errorUnit"]) for name, each in families.items()} == {
        "odd": (3, "degrees"),
        "even": (0.15, "degrees"),
        "none": (None, "degrees"),
        "instant": (60, "seconds"),
    }


@pytest.mark.parametrize(("fields", "headline"), [({}, "strict"), ({"scorer": 2}, "final")])
def test_a_set_of_the_old_kinds_has_no_ladder(tmp_path, fields, headline):
    result = scores(tmp_path, [question("a", "sign", "Leo")], ["Not Virgo.\nAnswer: Leo"], **fields)
    assert (result["headline"], result["final"]) == (headline, {"correct": 1, "score": 1})
    assert not {"rungs", "precision"} & result.keys()
    unread = {"value": None, "reading": "unparsed", "strict": False, "lenient": False}
    final = {"finalValue": "Leo", "final": True, "finalBy": "mark", "finalWords": "answer: leo"}
    assert result["rows"] == [{"id": "a", "family": "sign", **unread, **final}]


def test_a_reply_may_be_a_number(tmp_path):
    rows = scores(tmp_path, [question(id_) for id_ in "abc"], [100, 99.25, 1e-5])["rows"]
    assert [row["value"] for row in rows] == ["100", "99.25", "0.00001"]


def test_a_reply_that_was_cut_off_has_no_final_answer(tmp_path):
    flags = {"a": True, "b": False, "c": None}
    records = [{"id": id_, "reply": "100", "cut_off": flag} for id_, flag in flags.items()]
    result = json.loads(run_set(tmp_path, [question(id_) for id_ in flags], records)[1])
    assert result["answered"] == 3
    assert [(row["strict"], row["finalValue"], row["error"]) for row in result["rows"]] == [
        (True, None, None),
        (True, "100", 0),
        (True, "100", 0),
    ]


def test_the_libraries_take_text_none_or_a_record():
    items, key = documents([question(id_) for id_ in "abcd"], scorer=2)
    replies = {"a": "100", "b": None, "c": {"reply": "100", "cut_off": True}, "d": {"reply": "100.5"}}
    result = scorer.score(items, key, replies)
    assert (result["answered"], [row["final"] for row in result["rows"]]) == (3, [True, False, False, True])
    assert scorer.mark(items["items"][2], INSTRUCTION, ["100"], "100", cut_off=True) == result["rows"][2]
    assert scorer.tally(result["rows"]).items() <= result.items()
    score = (
        "([items, key, replies]) => scorer.render(scorer.score(items, key, new Map(Object.entries(replies))))"
    )
    assert call_node(score, [[items, key, replies]]) == [scorer.render(result)]


def test_numbers_print_as_in_javascript():
    numbers = [
        sign * digits * 10.0**power for sign in (1, -1) for digits in (0, 1, 1.25) for power in range(-12, 15)
    ]
    assert [json_text(number) for number in numbers] == call_node("(n) => JSON.stringify(n)", numbers)


NOT_BARE = 'key.json: "a" must accept one answer, in its bare form'


@pytest.mark.parametrize(
    ("questions", "records", "message"),
    [
        ([question("a", tolerance="1")], [], "items.json: item 1 is malformed"),
        ([question("a", tolerance=True)], [], "items.json: item 1 is malformed"),
        ([question("a", rung=0)], [], "items.json: item 1 is malformed"),
        ([question("a", key="10° Leo")], [], NOT_BARE),
        ([question("a", accepted=["1", "2"])], [], NOT_BARE),
        ([question("a", "instant", "1987-02-30 00:00:00")], [], NOT_BARE),
        (
            [question("a"), question("b", "instant", "1987-08-09 12:00:00", family="degrees")],
            [],
            "items.json: a family mixes degrees and instants",
        ),
        (
            [question("a")],
            [{"id": "a", "reply": [100]}],
            'replies.jsonl:1: "reply" must be text, a number or null',
        ),
        (
            [question("a")],
            [{"id": "a", "reply": "1", "cut_off": "yes"}],
            'replies.jsonl:1: "cut_off" must be true or false',
        ),
        (
            [question("a")],
            [{"id": "a", "reply": "1"}] * 2,
            'replies.jsonl:2: a second reply to "a"; the first is on line 1',
        ),
    ],
)
def test_a_fault_in_a_file_stops_the_run(tmp_path, questions, records, message):
    assert run_set(tmp_path, questions, records) == (1, "", f"error: {message}\n")
