"""An answer key is never scored as a model's replies."""

import io
import json

import pytest
from openpyxl import Workbook

from skyfacts import SkyfactsError
from skyfacts.publication.dataset import flat_jsonl
from tests.helpers import REPOSITORY, jsonl, run
from tests.replies.test_reading import table, workbook

KEY = {"si-001": "Aquarius", "lu-060": "1969-07-29"}
MODEL = {"si-001": "Leo", "lu-060": "I cannot say"}
WRITERS = {
    "csv": table,
    "xlsx": workbook,
    "jsonl": lambda rows: jsonl(dict(zip(rows[0], row, strict=True)) for row in rows[1:]),
    "by column": lambda rows: json.dumps({name: cells for name, *cells in zip(*rows, strict=True)}),
    "markdown": lambda rows: "".join(f"| {' | '.join(row)} |\n" for row in [rows[0], ["-", "-"], *rows[1:]]),
}
KEY_NAMES = ["ground_truth_answer", "target_output", "ideal_response", "goldenAnswer", "Answer (expected)"]
every_form = pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)


def rows(**columns):
    return [["id", *columns], *([name, *(column[name] for column in columns.values())] for name in KEY)]


@every_form
@pytest.mark.parametrize("name", [*KEY_NAMES, "answer", "output", "response"])
def test_a_key_beside_a_model_is_asked_about_and_the_option_is_obeyed(read, write, name):
    content = write(rows(**{name: KEY, "gpt5": MODEL}))
    with pytest.raises(SkyfactsError, match=r"'gpt5'.*--reply-column"):
        read(content)
    assert read(content, reply_column="gpt5").texts == MODEL
    assert read(content, reply_column=name).texts == KEY


@every_form
@pytest.mark.parametrize("name", KEY_NAMES)
def test_a_column_named_as_a_key_is_passed_over(read, write, name):
    assert read(write(rows(**{name: KEY, "output": MODEL}))).texts == MODEL
    with pytest.raises(SkyfactsError, match="no column looks like the reply"):
        read(write(rows(**{name: KEY})))


@every_form
def test_a_perfect_model_is_scored(read, write):
    notes = dict.fromkeys(KEY, "7")
    assert read(write(rows(answer=KEY))).texts == KEY
    assert read(write(rows(answer=KEY, expected=KEY, model=notes, latency_ms=notes))).texts == KEY


@every_form
def test_our_own_name_for_the_replies_is_scored_with_a_warning(read, write):
    replies = read(write(rows(reply=KEY, gpt5=MODEL)))
    assert replies.texts == KEY
    assert "If that is the key" in replies.warnings[0]


def test_our_own_keys_are_refused(read, v0, v1):
    files = [
        v0.folder / "key.json",
        v1.folder / "key.json",
        *REPOSITORY.glob("downloads/**/tool-answers.json"),
    ]
    assert len(files) > 2
    for content in [*(file.read_bytes() for file in files), flat_jsonl(v0.stored), json.dumps(v0.key)]:
        with pytest.raises(SkyfactsError, match="is an answer key"):
            read(content)
    with pytest.raises(SkyfactsError, match="repeats the answer key"):
        read(table(rows(answer=KEY, accepted=KEY)))


def test_replies_added_to_the_published_dataset_are_scored(read, v0):
    records = [json.loads(line) | {"response": "Leo"} for line in flat_jsonl(v0.stored).splitlines()]
    assert set(read(jsonl(records)).texts.values()) == {"Leo"}


def test_a_key_in_another_part_of_the_json_is_passed_over(read):
    assert read(json.dumps({"ground_truth": KEY, "replies": MODEL})).texts == MODEL
    assert read(json.dumps({"answers": KEY, "gpt5": MODEL}), reply_column="gpt5").texts == MODEL
    listed = [{"id": name, "answer": text} for name, text in KEY.items()]
    for value in ({"key": KEY}, {"key": listed}, {"answers": KEY, "gpt5": MODEL}):
        with pytest.raises(SkyfactsError):
            read(json.dumps(value))


def titled(**sheets):
    book, buffer = Workbook(), io.BytesIO()
    for title, content in sheets.items():
        sheet = book.create_sheet(title)
        for row in content:
            sheet.append(row)
    book.save(buffer)
    return buffer.getvalue()


def test_a_key_on_another_sheet_is_passed_over(read):
    assert read(titled(Key=rows(answer=KEY), Run=rows(answer=MODEL))).texts == MODEL
    untitled = titled(A=rows(answer=KEY), B=rows(gpt5=MODEL))
    assert read(untitled, reply_column="gpt5").texts == MODEL
    for content in (untitled, titled(Key=rows(answer=KEY))):
        with pytest.raises(SkyfactsError, match="answer key"):
            read(content)


@pytest.mark.parametrize("replies", [KEY, MODEL])
def test_the_csv_that_score_prints_scores_its_replies(read, tmp_path, replies):
    (tmp_path / "first").write_text(json.dumps(replies))
    again = read(run("score", tmp_path / "first", "--format", "csv").stdout)
    assert ({name: text for name, text in again.texts.items() if text}, again.warnings) == (replies, [])
