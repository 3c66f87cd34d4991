"""Files, output, messages and exit codes. Every run also checks that the two scorers agree."""

import json
import os
import subprocess

import pytest

from tests.scoring.programs import documents, jsonl, question, run_both, score_both, scorer, write_set
from tests.tools import require

QUESTIONS = [
    question("si-0001"),
    question("si-0002"),
    question("si-0003"),
    question("in-0001", "date", ["2041-03-19", "2041-03-20"], "dates"),
    question("in-0002", "date", ["2041-03-19"], "dates"),
    question("in-0003", "date", ["2041-03-19"], "dates"),
]
LEO = '{"id": "si-0001", "reply": "Leo"}'


@pytest.fixture
def folder(tmp_path):
    return write_set(tmp_path / "a set #1 é", QUESTIONS)


def tally(count, strict, lenient, readings):
    return {
        "count": count,
        "strict": dict(zip(("correct", "score"), strict, strict=True)),
        "lenient": dict(zip(("correct", "score"), lenient, strict=True)),
        "readings": dict(zip(("strict", "lenient", "unparsed"), readings, strict=True)),
    }


def test_the_whole_output(folder):
    echo = QUESTIONS[1]["prompt"] + " It was Leo."
    replies = {"in-0001": "2041-03-20", "si-0001": "Leo", "si-0002": echo, "si-0003": "♍", "in-0002": None}
    fields = ("id", "family", "value", "reading", "strict", "lenient")
    rows = [
        ("si-0001", "signs", "Leo", "strict", True, True),
        ("si-0002", "signs", "Leo", "lenient", False, True),
        ("si-0003", "signs", "Virgo", "strict", False, False),
        ("in-0001", "dates", "2041-03-20", "strict", True, True),
        ("in-0002", "dates", None, "unparsed", False, False),
        ("in-0003", "dates", None, "unparsed", False, False),
    ]
    expected = {
        "benchmark": {"name": "sample", "version": "v0"},
        "answered": 4,
        "unknown": [],
        **tally(6, (2, 0.3333), (3, 0.5), (3, 1, 2)),
        "families": {
            "signs": tally(3, (1, 0.3333), (2, 0.6667), (2, 1, 0)),
            "dates": tally(3, (1, 0.3333), (1, 0.3333), (1, 0, 2)),
        },
        "rows": [dict(zip(fields, row, strict=True)) for row in rows],
    }
    printed = json.dumps(expected, indent=2) + "\n"
    assert score_both(folder, jsonl(replies)) == (0, printed, "")
    assert scorer.render(scorer.score(*documents(QUESTIONS), replies)) == printed


def test_halves_round_up_and_whole_scores_have_no_point(tmp_path):
    folder = write_set(tmp_path, [question(str(number)) for number in range(32)])
    _, stdout, _ = score_both(folder, jsonl({str(number): "in Leo" for number in range(32)} | {"0": "Leo"}))
    assert '"score": 0.0313\n' in stdout
    assert '"score": 1\n' in stdout


def test_ids_and_families_may_have_any_name(tmp_path):
    names = ["__proto__", "10", "constructor", "4294967295", "4294967294", "2", "02", ""]
    folder = write_set(tmp_path, [question(name, family=name) for name in names])
    result = json.loads(score_both(folder, jsonl({"__proto__": "Leo"}))[1])
    assert set(result["families"]) == set(names)
    assert result["answered"] == result["families"]["__proto__"]["strict"]["correct"] == 1


@pytest.mark.parametrize(
    "content",
    [
        pytest.param(f"\ufeff\r\n \r\n\ufeff{LEO}\r\n\r\n", id="marks, CRLF and blank lines"),
        pytest.param(f"\ufeff{LEO}\r\n".encode("utf-16le"), id="UTF-16LE"),
        pytest.param(f"\ufeff{LEO}\r\n".encode("utf-16be"), id="UTF-16BE"),
        pytest.param('{"id": "si-0001", "reply": "a\u2028b\\nLeo", "n": ' + "9" * 5000 + "}", id="extras"),
        pytest.param('{"id": "si-0001", "reply": 1, "reply": "Leo"}', id="a repeated field"),
        pytest.param(jsonl({"si-0001": '\\"' + "[" * 999 + "\nLeo"}), id="brackets in a reply"),
    ],
)
def test_accepted_files(folder, content):
    code, stdout, stderr = score_both(folder, content)
    assert (code, json.loads(stdout)["strict"]["correct"], stderr) == (0, 1, "")


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ('{"id": "a", "reply": "Leo"', "not valid JSON"),
        ('{"id": "a", "reply": "Leo", "n": NaN}', "not valid JSON"),
        pytest.param("[" * 50_000 + "]" * 50_000, "JSON nested more than 200 deep", id="deep"),
        ("[]", 'expected an object with "id" and "reply"'),
        ('{"id": 1, "reply": "Leo"}', '"id" must be text'),
        ('{"id": "a", "response": "Leo"}', '"reply" is missing; write null for no reply'),
        ('{"id": "a", "reply": false}', '"reply" must be text or null'),
        ('{"id": "si-0001", "reply": null}', 'a second reply to "si-0001"; the first is on line 1'),
    ],
)
def test_a_bad_line_stops_the_run(folder, line, message):
    assert score_both(folder, f"{LEO}\n\n{line}\n") == (1, "", f"error: replies.jsonl:3: {message}\n")


def test_invalid_text_stops_the_run(folder):
    assert score_both(folder, b"caf\xe9") == (1, "", "error: replies.jsonl: not valid UTF-8 text\n")


def test_an_empty_file_scores_zero_with_a_warning(folder):
    code, stdout, stderr = score_both(folder, "")
    assert (code, json.loads(stdout)["strict"]) == (0, {"correct": 0, "score": 0})
    assert stderr == "warning: replies.jsonl: no reply to any question of this set\n"


def test_unknown_ids_are_listed_and_escaped(folder):
    unknown = ["\x1b[2J\x9b\u202e\ud800", "SI-0001", "si-0001 ", "si-001", *"87654321"]
    code, stdout, stderr = score_both(folder, jsonl(dict.fromkeys(["si-0001", *unknown], "Leo")))
    assert (code, json.loads(stdout)["unknown"]) == (0, unknown)
    warnings = stderr.splitlines()
    assert warnings[0] == r'warning: replies.jsonl: unknown id "\u001b[2J\u009b\u202e\ud800"'
    assert warnings[10:] == ["warning: replies.jsonl: 12 unknown ids in all; the output lists them"]


@pytest.mark.parametrize(
    ("path", "message"), [("né\x1b.jsonl", "né?.jsonl: no such file"), (".", ".: is a folder, not a file")]
)
def test_an_unreadable_file_in_an_ascii_locale(folder, path, message):
    locale = {**os.environ, "LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    assert run_both(folder, path, env=locale) == (1, "", f"error: {message}\n")


@pytest.mark.parametrize(
    ("name", "old", "new", "message"),
    [
        ("items.json", "{", "", "not valid JSON"),
        ("items.json", '"items"', '"other"', 'expected an object with a list of "items"'),
        ("items.json", '"answer": "sign"', '"answer": ["sign"]', "item 1 is malformed"),
        ("items.json", "si-0002", "si-0001", 'item 2 repeats the id "si-0001"'),
        ("items.json", '"instructions"', '"other"', 'no instruction for the kind "sign"'),
        ("items.json", '"v0"', "1.0", '"version" must be text'),
        ("key.json", '["Leo"]', '"Leo"', "item 1 is malformed"),
        ("key.json", '"v0"', '"v1"', '"version" differs from that of items.json'),
        ("key.json", "si-0002", "si-0009", "its ids differ from those of items.json"),
    ],
)
def test_a_damaged_set(folder, name, old, new, message):
    (folder / name).write_text((folder / name).read_text().replace(old, new, 1))
    assert score_both(folder, LEO) == (1, "", f"error: {name}: {message}\n")


@pytest.mark.parametrize("name", ["items.json", "key.json"])
def test_a_missing_set_file(folder, name):
    (folder / name).unlink()
    assert score_both(folder, LEO) == (1, "", f"error: {name}: no such file\n")


@pytest.mark.parametrize("arguments", [[], ["a", "b"], ["--json"]])
def test_wrong_usage(folder, arguments):
    assert run_both(folder, *arguments) == (2, "", scorer.USAGE)


def test_help(folder):
    assert run_both(folder, "--help") == (0, scorer.USAGE, "")


def test_links_find_the_set_from_another_folder(folder, tmp_path):
    for name in ("scorer.mjs", "scorer.py"):
        (tmp_path / name).symlink_to(folder / name)
    code, stdout, _ = score_both(tmp_path, LEO)
    assert (code, json.loads(stdout)["answered"]) == (0, 1)


def test_a_closed_pipe(folder):
    (folder / "replies.jsonl").write_text(LEO)
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as pipe:
        assert run_both(folder, "replies.jsonl", stdout=pipe) == (1, "", "error: cannot write the output\n")


@pytest.mark.parametrize("setup", ["", "delete globalThis.process;"], ids=["in Node", "without process"])
def test_importing_runs_nothing(folder, setup):
    script = f"{setup} import('./scorer.mjs').then((scorer) => console.log(Object.keys(scorer).join()))"
    command = [require("node"), "--eval", script, "scorer.mjs"]
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=True)
    assert (done.stdout, done.stderr) == ("ScorerError,decode,parseReplies,readReply,render,score\n", "")
