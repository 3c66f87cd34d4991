"""Inspect's logs, and workbooks that are mostly empty."""

import io
import json
import struct
import sys
import tracemalloc
import zipfile
import zlib

import pytest
import zstandard
from openpyxl.utils import get_column_letter

from skyfacts import SkyfactsError
from tests.helpers import jsonl, spawn
from tests.replies.test_reading import table, workbook


def sample(name, text, stop="stop", epoch=1):
    output = {"completion": text, "choices": [{"stop_reason": stop}]}
    return f"samples/{name}_epoch_{epoch}.json", json.dumps({"id": name, "epoch": epoch, "output": output})


def eval_log(*members, declared=None):
    """Written by the zip format's own layout, since `zipfile` cannot compress with Zstandard."""
    body = directory = b""
    for name, text in members:
        data = text.encode()
        packed = zstandard.compress(data[:9]) + zstandard.compress(data[9:])
        sizes = zlib.crc32(data), len(packed), declared or len(data)
        fields = struct.pack("<5H3L2H", 63, 0, 93, 0, 33, *sizes, len(name), 0)
        directory += b"PK\1\2?\0" + fields + struct.pack("<3H2L", 0, 0, 0, 0, len(body)) + name.encode()
        body += b"PK\3\4" + fields + name.encode() + packed
    end = struct.pack("<4H2LH", 0, 0, len(members), len(members), len(directory), len(body), 0)
    return body + directory + b"PK\5\6" + end


def test_an_eval_log_is_read_and_a_sample_tried_again_counts_once(read):
    log = eval_log(sample("si-001", "Virgo"), sample("si-002", "Le", "max_tokens"), sample("si-001", "Leo"))
    assert [(r.text, r.ending) for r in read(log).by_id.values()] == [("Leo", "complete"), ("Le", "cut off")]


def test_an_older_eval_log_is_deflated_and_may_have_epochs(read):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as log:
        log.writestr(*sample("si-001", "Virgo"))
        log.writestr(*sample("si-001", "Leo", epoch=2))
    assert read(buffer.getvalue(), epoch=2).texts == {"si-001": "Leo"}


REFUSED = {
    "unpacks to more than the limit of 500 MB": eval_log(sample("si-001", "Leo"), declared=500_000_001),
    "fails its checksum": eval_log(sample("si-001", "x" * 10**6), declared=100),
    "damaged workbook or Inspect log": eval_log(sample("si-001", "Leo"))[:-30],
    "holds no replies": eval_log(("header.json", "{}")),
    "epoch_1.json is not valid JSON": eval_log(("samples/si-001_epoch_1.json", "{")),
}


@pytest.mark.parametrize("message", REFUSED)
def test_a_broken_eval_log_names_the_cause(read, message):
    with pytest.raises(SkyfactsError, match=message):
        read(REFUSED[message])


def with_cells(book, cells):
    """`cells(row)` is XML to end each row with."""
    buffer = io.BytesIO()
    with (
        zipfile.ZipFile(io.BytesIO(book)) as source,
        zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as new,
    ):
        for name in source.namelist():
            *rows, rest = source.read(name).decode().split("</row>")
            new.writestr(
                name, "".join(f"{row}{cells(n)}</row>" for n, row in enumerate(rows, start=1)) + rest
            )
    return buffer.getvalue()


LETTERS = [get_column_letter(number) for number in range(3, 3000)]
EMPTY_CELLS = {
    "formatted throughout": lambda row: "".join(f'<c r="{letters}{row}" s="0"/>' for letters in LETTERS),
    "formatted at the far edge": lambda row: f'<c r="XFD{row}" s="0"></c>',
    "a note at the far edge": lambda row: f'<c r="XFD{row}"><v>1</v></c>',
}


@pytest.mark.parametrize("cells", EMPTY_CELLS.values(), ids=EMPTY_CELLS)
def test_empty_columns_take_no_memory(read, v0, cells):
    replies = dict.fromkeys(list(v0.by_id)[:150], "Leo")
    book = with_cells(workbook([["id", "reply"], *replies.items()]), cells)
    read(workbook([["id", "reply"], ["si-001", "Leo"]]))  # the imports
    tracemalloc.start()
    try:
        assert read(book).texts == replies
        assert tracemalloc.get_traced_memory()[1] < 15 * 10**6
    finally:
        tracemalloc.stop()


def test_an_empty_cell_keeps_the_place_of_one_without_an_address(read):
    def cells(row):
        return f'<c r="C{row}"/><c t="inlineStr"><is><t>Leo</t></is></c>' * (row == 2)

    assert read(with_cells(workbook([["id", "n", "row", "reply"], ["si-001"]]), cells)).texts == {
        "si-001": "Leo"
    }


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
@pytest.mark.parametrize("form", ["jsonl", "csv", "xlsx", "eval"])
def test_an_ordinary_file_scores_in_400_mb_of_address_space(tmp_path, v0, form):
    import resource

    rows = [[name, "Let me see. " * 200 + f"\n{entry['answer']}"] for name, entry in v0.key.items()]
    content = {
        "jsonl": lambda: jsonl({"id": name, "reply": text} for name, text in rows).encode(),
        "csv": lambda: table([["id", "reply"], *rows]).encode(),
        "xlsx": lambda: workbook([["id", "reply"], *rows]),
        "eval": lambda: eval_log(*(sample(*row) for row in rows)),
    }
    (tmp_path / "replies").write_bytes(content[form]())
    limit = (400 * 10**6,) * 2
    done = spawn(
        "score",
        tmp_path / "replies",
        "--json",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, limit),
    )
    assert done.returncode == 0, done.stderr
    assert json.loads(done.stdout)["strict"]["score"] == 1
