"""What spreadsheets do to longitudes and instants."""

from datetime import date, datetime

import pytest
from openpyxl import Workbook

from skyfacts import SkyfactsError
from skyfacts.replies.files import ReplyFile
from skyfacts.replies.found import ReadOptions


def read_csv(tmp_path, questions, name, cell):
    (path := tmp_path / "replies.csv").write_text(f"id;reply\n{name};{cell}\n")
    return ReplyFile(path).replies(ReadOptions(questions.stored))


@pytest.mark.parametrize(
    ("name", "cell"),
    [
        ("cr-001", "5/3/1987 14:21"),
        ("cr-001", "03.05.1987 14:21:07"),
        ("ap-001", "31900,598"),
        ("lo-001", "1.234.567"),
        ("as-001", "1234567"),
    ],
)
def test_a_rewritten_answer_is_refused(tmp_path, v2, name, cell):
    with pytest.raises(SkyfactsError, match="that a spreadsheet rewrote"):
        read_csv(tmp_path, v2, name, cell)


def test_lost_seconds_are_warned_about_and_a_decimal_comma_is_not(tmp_path, v2):
    assert "has no seconds" in read_csv(tmp_path, v2, "cr-001", "1987-05-03 14:21").warnings[0]
    assert read_csv(tmp_path, v2, "lo-001", "123,4567").warnings == []


def test_a_cell_at_midnight_keeps_its_time_only_as_an_instant(tmp_path, v0, v2):
    def texts(questions, cells):
        book = Workbook()
        for row in [("id", "reply"), *cells.items()]:
            book.active.append(row)
        book.save(tmp_path / "replies.xlsx")
        return list(
            ReplyFile(tmp_path / "replies.xlsx").replies(ReadOptions(questions.stored)).texts.values()
        )

    midnight = datetime.fromisoformat("1987-05-03")
    cells = {
        "cr-001": midnight,
        "cr-002": date(1987, 5, 3),
        "cr-003": midnight.replace(second=7),
        "lo-001": 12.5,
    }
    assert texts(v2, cells) == ["1987-05-03 00:00:00", "1987-05-03", "1987-05-03 00:00:07", "12.5"]
    assert texts(v0, {"lu-001": midnight}) == ["1987-05-03"]
