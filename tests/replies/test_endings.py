"""A reply that was cut off or failed is seen as such, in whatever file."""

import json
import shutil

import pytest

from skyfacts import score_replies
from tests.helpers import REPOSITORY, jsonl, read_json, run
from tests.replies.test_reading import table, workbook

WRITERS = {
    "csv": table,
    "tsv": lambda rows: table(rows, delimiter="\t"),
    "xlsx": workbook,
    "jsonl": lambda rows: jsonl(dict(zip(rows[0], row, strict=True)) for row in rows[1:]),
}
ENDINGS = [
    ("finish_reason", "length", "Le", "cut off"),
    ("finish_reason", "length", "", "cut off"),
    ("finish_reason", "stop", "", "complete"),
    ("finish_reason", "error", "Le", "errored"),
    ("Stop Reason", "max_tokens", "Le", "cut off"),
    ("finishReason", "MAX_TOKENS", "Le", "cut off"),
    ("status", "incomplete", "Le", "cut off"),
    ("cut_off", True, "Le", "cut off"),
    ("is_truncated", "yes", "Le", "cut off"),
    ("cut_off", False, "Leo", "complete"),
    ("max_tokens", 1024, "Leo", "complete"),
    ("error", "timeout", "", "errored"),
    ("error_message", "HTTP 500", "", "errored"),
    ("error", "Expected Virgo", "Leo", "complete"),
    ("judge_finish_reason", "length", "Leo", "complete"),
]


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
@pytest.mark.parametrize(("column", "value", "text", "ending"), ENDINGS)
def test_a_column_says_how_the_reply_ended(read, write, column, value, text, ending):
    reply = read(write([["id", "reply", column], ["si-001", text, value]])).by_id["si-001"]
    assert reply.ending == ending
    assert reply.text == text or (reply.text, text, ending) == (None, "", "errored")


def test_each_model_in_a_sheet_has_its_own_ending(read):
    sheet = "id,a,a_finish_reason,b,b_finish_reason\nsi-001,Le,length,Leo,stop\n"
    assert [read(sheet, reply_column=name).by_id["si-001"].ending for name in "ab"] == ["cut off", "complete"]


@pytest.mark.parametrize("write", [workbook, table])
def test_a_full_cell_was_cut_off_by_excel(read, write):
    texts = ["x" * 32_767, "🌕" + "x" * 32_765, "x" * 32_766]
    replies = read(write([["id", "reply"], *([f"si-00{n}", text] for n, text in enumerate(texts, start=1))]))
    assert [reply.ending for reply in replies.by_id.values()] == ["cut off", "cut off", "complete"]
    assert "Excel cut this reply off at 32,767 characters" in replies.warnings[0]


HUGE = "x" * 2_000_000 + "\nAquarius"


def test_a_reply_over_the_limit_fails_alone(read):
    given = {"si-001": HUGE, "lu-060": "1969-07-29"}
    for content in (json.dumps(given), table([["id", "reply"], *given.items()])):
        replies = read(content)
        assert (replies.texts, replies.by_id["si-001"].ending) == (given | {"si-001": None}, "errored")
        assert "over the limit of 2,000,000 characters" in replies.warnings[0]
    with pytest.warns(UserWarning, match="over the limit"):
        report = score_replies(given)
    assert (report["strict"]["correct"], report["outcomes"]["errored"]) == (1, 1)


def test_a_reply_over_the_limit_fails_alone_in_a_run(tmp_path):
    stored = REPOSITORY / "tests/compatibility/09f5f07/stored"
    folder = shutil.copytree(stored / "finished-run", tmp_path / "run")
    first, *rest = map(json.loads, (folder / "replies.jsonl").read_text().splitlines())
    (folder / "replies.jsonl").write_text(jsonl([first | {"reply": HUGE}, *rest]))
    done = run("score", folder, "--set", stored / "private-v1", "--json")
    assert "over the limit" in done.stderr
    assert json.loads(done.stdout)["answered"] == read_json(stored / "private-v1/items.json")["count"] - 1
