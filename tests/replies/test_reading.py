"""The same replies, saved in every way that people save them, must score the same."""

import csv
import io
import json
import zipfile
from datetime import date

import pytest
from openpyxl import Workbook

from skyfacts import SkyfactsError
from skyfacts.base import user_files
from skyfacts.replies.files import ReplyFile
from skyfacts.replies.found import ReadOptions
from tests.helpers import jsonl, run

REPLIES = {"si-001": "Leo", "rd-002": 'It’s "close"; café, then.\n\nYES', "lu-003": "2041-03-07"}
RECORDS = [{"id": name, "reply": text} for name, text in REPLIES.items()]
ROWS = [list(pair) for pair in REPLIES.items()]


def table(rows, **dialect):
    buffer = io.StringIO()
    csv.writer(buffer, **dialect).writerows(rows)
    return buffer.getvalue()


def workbook(*sheets):
    book, buffer = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


def archive(name, content=""):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as zipped:
        zipped.writestr(name, content)
    return buffer.getvalue()


CSV = table([["id", "reply"], *ROWS])
FORMS = {
    "jsonl": jsonl(RECORDS),
    "jsonl with extra fields": jsonl(record | {"answer": "x", "run_id": 1} for record in RECORDS),
    "jsonl with other names": jsonl(
        {"Question ID": name.upper(), "modelResponse": text} for name, text in ROWS
    ),
    "pretty objects in a row": "".join(json.dumps(record, indent=2) for record in RECORDS),
    "array": json.dumps(RECORDS, indent=1),
    "array in an object": json.dumps({"model": "m", "results": RECORDS}),
    "by id in an object": json.dumps({"model": "m", "set": "v0", "replies": REPLIES}),
    "lists by column": json.dumps({"id": list(REPLIES), "reply": list(REPLIES.values())}),
    "pandas by column": json.dumps(
        {"id": dict(enumerate(REPLIES)), "reply": dict(enumerate(REPLIES.values()))}
    ),
    "object by id": json.dumps(REPLIES),
    "records by id": json.dumps({name: {"reply": text} for name, text in ROWS}),
    "utf-16 json": json.dumps(REPLIES, ensure_ascii=False).encode("utf-16"),
    "csv": CSV,
    **{
        name: CSV.encode(name)
        for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252")
    },
    "semicolons under a hint": "sep=;\r\n" + table([["id", "reply"], *ROWS], delimiter=";"),
    "tabs": table([["ID", "Output"], *ROWS], delimiter="\t"),
    "titles and empty rows": table([["Model answers, by id"], [], ["id", "Response"], ["", ""], *ROWS, []]),
    "spaced ids": table(
        [[" Id ", " Reply"], *([f" {n.upper().replace('-', ' ‑ ')}\xa0", t] for n, t in ROWS)]
    ),
    "no heading": table(ROWS),
    "row numbers and kinds": table(
        [["id", "item_id", "answer", "output"], *([n, a, "sign", b] for n, (a, b) in enumerate(ROWS))]
    ),
    "a key beside the replies": table(
        [["id", "Correct answer", "Model answer"], *([a, "?", b] for a, b in ROWS)]
    ),
    "no heading, under a sentence": "Sure, here they are:\n" + table(ROWS),
    "ids under another name": table([["Frage", "reply"], *ROWS]),
    "xlsx with a date cell": workbook(
        [["Notes"]], [["Title"], [], ["id", "reply"], *ROWS[:2], ["lu-003", date(2041, 3, 7)]]
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_every_form_reads_the_same(read, form):
    replies = read(FORMS[form])
    assert (replies.texts, replies.warnings) == (REPLIES, [])


def test_columns_can_be_named(read):
    assert (
        read(table([["Frage", "Antwort"], *ROWS]), id_column="frage", reply_column="Antwort").texts == REPLIES
    )
    both = table([["id", "reply", "response"], *([a, "", b] for a, b in ROWS)])
    assert read(both, reply_column="response").texts == REPLIES


def test_unquoted_tsv_and_a_single_record(read):
    assert read('id\treply\nsi-001\t"Leo" it is\n').texts == {"si-001": '"Leo" it is'}
    assert read('{"id": "si-001", "reply": "Leo", "calls": [{"name": "x"}]}').texts == {"si-001": "Leo"}


def test_an_empty_cell_is_an_error_and_doubts_are_warned_about(read):
    replies = read("id,reply\nsi-001,\nsi-999,Leo\nlu-001,2041/3/7\n")
    assert replies.by_id["si-001"].ending == "errored"
    assert "'2041/3/7' is not YYYY-MM-DD" in replies.warnings[0]
    assert "si-999" in replies.warnings[1]
    assert "not YYYY-MM-DD" in read('{"lu-001": "3/7/2041"}').warnings[0]


def test_a_column_that_may_be_the_key_is_warned_about(read):
    assert "If that is the key" in read("id,answer,gpt\nsi-001,Leo,Virgo\n").warnings[0]


def test_failures_are_seen_in_plain_records_and_a_formula_that_is_really_text_is_read(read):
    records = [
        {"id": "si-001", "reply": "", "error": "timeout"},
        {"id": "si-002", "reply": "Le", "finish_reason": "length"},
    ]
    assert [reply.ending for reply in read(jsonl(records)).by_id.values()] == ["errored", "cut off"]
    assert read(workbook([["id", "reply"], ["si-001", "=== Answer ===\nLeo"]])).texts == {
        "si-001": "=== Answer ===\nLeo"
    }


REFUSED = {
    "is empty": " \n",
    "holds no replies": "id,reply\n",
    r":2: '3/7/2041' looks like a date that a spreadsheet rewrote": "id,reply\nlu-001,3/7/2041\n",
    "'51567' looks like a date": workbook([["id", "reply"], ["lu-001", 51567]]),
    "took the reply for a formula": "id,reply\nsi-001,#NAME?\n",
    "'reply' and 'answer' could each be the reply column": "id,reply,answer\nsi-001,Leo,Virgo\n",
    "no column looks like the reply; there are 'id', 'Antwort'": "id,Antwort\nsi-001,Leo\n",
    r":3: a second reply to 'si-001'; the first is at .*:2": "id,reply\nsi-001,Leo\nSI-001,Leo\n",
    "'si-001' is given a second time": '{"si-001": "Leo", "si-001": "Virgo"}',
    "'answer' and 'prediction' could each be": "id,answer,prediction\nsi-001,Leo,Virgo\n",
    "recorded for the set v1": json.dumps({"set": "v1", "replies": RECORDS}),
    "no id matches a question of v0": "id,reply\n1,Leo\n",
    "recorded for the set private-0123abcd": "id,set,reply\nsi-001,private-0123abcd,Leo\n",
    "the prompt is not si-001 of v0": "id,prompt,reply\nsi-001,Which sign was Ceres in?,Leo\n",
    ":2: a quoted cell is not closed": 'id,reply\nsi-001,"Leo\nsi-002,Virgo\n',
    ":2: more cells than the heading": "id,reply\nsi-001,Well, Leo\n",
    ":2: not valid JSON": '{"id": "si-001", "reply": "Leo"}\n{"id": "si-002"\n{"id": "si-003", "reply": ""}',
    ":1: 'reply' must be text": '{"id": "si-001", "reply": true}',
    "expected an object": "[1, 2]",
    "nested more than the limit": '{"id": "si-001", "reply": "", "x": ' + "[" * 100_000,
    "each hold replies": workbook([["id", "reply"], *ROWS], [["id", "reply"], *ROWS]),
    "damaged workbook": workbook([["id", "reply"], *ROWS])[:900],
    "not an Excel workbook": archive("content.xml"),
    "compressed with gzip": b"\x1f\x8b\x08",
    "is not text": b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(128, 256)),
}


@pytest.mark.parametrize("message", REFUSED)
def test_an_ambiguous_or_broken_file_names_the_cause(read, message):
    with pytest.raises(SkyfactsError, match=message):
        read(REFUSED[message])


def test_an_oversized_file_is_refused_unread(tmp_path, v0):
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(user_files.MOST_FILE_BYTES + 1)
    with pytest.raises(SkyfactsError, match="larger than the limit of 500 MB"):
        ReplyFile(tmp_path / "huge").replies(ReadOptions(v0.stored))


@pytest.mark.parametrize("quoted", [('"Leo', 'Virgo"'), ('"Leo', "Libra", 'Virgo"')])
def test_stray_quotes_never_swallow_a_row(read, quoted):
    replies = {f"si-00{number}": text for number, text in enumerate(quoted, start=1)}
    assert read("id\treply\n" + "".join(f"{a}\t{b}\n" for a, b in replies.items())).texts == replies
    assert read("reply\tid\n" + "".join(f"{b}\t{a}\n" for a, b in replies.items())).texts == replies
    for separator in ",;":
        with pytest.raises(
            SkyfactsError, match=":2: a quote opens a cell here that takes in the row of si-002"
        ):
            read("".join(f"{a}{separator}{b}\r\n" for a, b in [("id", "reply"), *replies.items()]))


@pytest.mark.parametrize("delimiter", ",\t")
def test_a_quoted_reply_may_name_other_questions(read, delimiter):
    replies = {
        "si-001": f"As in\nsi-002{delimiter}Virgo\nsi-003: not asked\n```\nLeo\n```",
        "si-002": "Virgo",
    }
    assert read(table([["id", "reply"], *replies.items()], delimiter=delimiter)).texts == replies


def test_half_of_a_surrogate_pair_and_a_huge_number_are_scored_in_every_format(tmp_path):
    (tmp_path / "replies").write_text(
        '{"id": "si-001", "reply": "\\ud83d\\nLeo", "cost": 1e999}\n{"id": "\\udc00", "reply": "", "\\ud800": 1}'
    )
    for form in ("table", "json", "csv", "replies"):
        done = run("score", tmp_path / "replies", "--misses", "--format", form)
        assert done.returncode == 0, done.stderr
