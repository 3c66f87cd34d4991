"""An error bar in a column or field of its own is read at its true size, or the file is refused."""

import json
from functools import partial

import pytest

from skyfacts import SkyfactsError
from skyfacts.scoring import mark
from tests.helpers import assert_refused, jsonl, run
from tests.replies.test_endings import WRITERS
from tests.replies.test_reading import table

# By the published key, es-001 is 272.5240441 and es-002 is 85.7017185.
ROWS = [["es-001", 272.52, 0.01], ["es-002", 85.9, 0.00005]]
WRITTEN_OUT = {"es-001": "272.52 ± 0.01", "es-002": "85.9 ± 0.00005"}


def markdown(rows):
    heading, *body = ("| " + " | ".join(map(str, row)) + " |" for row in rows)
    return "\n".join(["Here you are:", "", heading, "|--|--|--|", *body])


@pytest.fixture
def read(read, v3):
    return partial(read, questions=v3)


def one_row(heading, cell, reply="272.52"):
    return table([["id", "estimate", heading], ["es-001", reply, cell]])


@pytest.mark.parametrize("write", [*WRITERS.values(), markdown], ids=[*WRITERS, "markdown"])
def test_every_sort_of_file_gives_its_bars(read, write):
    replies = read(write([["id", "estimate", "error_bar"], *ROWS]))
    assert (replies.texts, replies.warnings) == (WRITTEN_OUT, [])


@pytest.mark.parametrize(
    ("heading", "cell", "degrees"),
    [
        ("Error bar (80%)", "± 0.5", 0.5),
        ("errorBar", "5E-03", 0.005),
        ("+/-", "0,25", 0.25),
        ("Uncertainty [deg]", "1,500", 1.5),
        ("estimate_bar", "**.5°**", 0.5),
        ("bar", "36 arcsec", 0.01),
        ("bar", "3'", 0.05),
        ("error_bar_arcsec", "1800", 0.5),
        ("± (″)", "36", 0.01),
        ('± (")', '36"', 0.01),
        ("half-width in minutes of arc", "30", 0.5),
        ("barArcSeconds", "3,6e1", 0.01),
    ],
)
def test_a_bar_has_its_true_size(read, v3, heading, cell, degrees):
    replies = read(one_row(heading, cell))
    assert mark(v3.stored, "es-001", replies.texts["es-001"]).bar == degrees
    assert replies.warnings == []


@pytest.mark.parametrize("heading", ["error", "sigma", "std", "error bar (95%)", "uncertainty (1σ)", "b_bar"])
def test_an_unclear_heading_is_read_only_when_it_is_named(read, heading):
    with pytest.raises(SkyfactsError, match=r"not clear whether.*--bar-column"):
        read(one_row(heading, "0.01"))
    assert read(one_row(heading, "0.01"), bar_column=heading).texts == {"es-001": "272.52 ± 0.01"}


@pytest.mark.parametrize(
    "heading", ["error_bar_mas", "bar (rad)", "± (%)", "bar_sec", "bar (° or ″)", "upper"]
)
def test_another_unit_or_an_end_is_never_taken_for_degrees(read, heading):
    for options in ({}, {"bar_column": heading}):
        with pytest.raises(SkyfactsError):
            read(one_row(heading, "5"), **options)


def test_a_unit_that_may_be_elsewhere_is_not_passed_over(read):
    with pytest.raises(SkyfactsError, match="unit other than degrees"):
        read("id,estimate,bar,unit\nes-001,272.52,36,arcsec")
    assert read("id,estimate,bar,unit\nes-001,272.52,1,deg").texts == {"es-001": "272.52 ± 1"}
    [warning] = read(one_row("bar (Bogensekunden)", "36"), bar_column="bar").warnings
    assert "for degrees" in warning


@pytest.mark.parametrize("cell", ["-0.1", "1-2", "5%", "2 days", "wide", "#NAME?", "1,200", "2°", "1.2.3"])
def test_a_cell_that_is_not_one_bar_is_refused(read, cell):
    with pytest.raises(SkyfactsError, match=r"replies:2: .* not clearly an error bar"):
        read(one_row("bar_arcsec", cell))


def test_an_empty_cell_is_no_bar_and_a_bar_alone_is_no_reply(read):
    replies = read("id,estimate,bar\nes-001,272.52,\nes-002,85.9,1\nes-003,,1\nes-004,No idea.,wide")
    assert list(replies.texts.values()) == ["272.52", "85.9 ± 1", None, "No idea."]
    [warning] = replies.warnings
    assert "replies:2: 'bar' is empty" in warning


def test_a_bar_beside_no_longitude_is_warned_of(read):
    [warning] = read(one_row("bar", "0.01", "#N/A")).warnings
    assert "no longitude could be read" in warning


def test_a_reply_keeps_its_own_bar(read):
    assert read(one_row("bar", "0.010", "272.52 ± 0.01")).warnings == []
    replies = read(one_row("bar", "5", "272.52 ± 0.01"))
    assert replies.texts == {"es-001": "272.52 ± 0.01"}
    assert "own bar" in replies.warnings[0]


@pytest.mark.parametrize(
    "reply",
    [
        "Near 270°.\n272.52",
        "The answer is 272.52°.\nHope that helps!",
        r"So \boxed{272.52}",
        "272,52",
        "2.7252e2",
    ],
)
def test_a_whole_reply_takes_the_bar_beside_it(read, v3, reply):
    text = read(one_row("bar", "0.01", reply)).texts["es-001"]
    assert text.startswith(reply)
    assert mark(v3.stored, "es-001", text).final_value == "272.52 ± 0.01"


def test_a_failure_or_a_measured_error_is_no_bar(read):
    failed = [{"id": "es-001", "reply": "272.52", "error": 0}, {"id": "es-002", "reply": None, "error": 500}]
    [warning] = read(jsonl(failed)).warnings
    assert "no error bars" in warning
    assert "--bar-column" in warning
    assert read("id,reply,error\nes-001,272.52 ± 1,0.004\nes-002,85.9,0.2").warnings == []


def test_each_model_has_its_own_bars(read):
    sheet = "id,a_estimate,a_bar,b_estimate,b_bar\nes-001,272,1,273,2"
    assert read(sheet, reply_column="b_estimate").texts == {"es-001": "273 ± 2"}
    with pytest.raises(SkyfactsError, match="--bar-column"):
        read("id,estimate,bar,b_estimate\nes-001,272,1,273", reply_column="b_estimate")


def test_a_nested_reply_has_its_bar_beside_it_or_at_a_path(read):
    record = jsonl([{"id": "es-001", "output": {"value": 272.52, "bar": 1e-7}, "fit": [{"sigma": 2}]}])
    assert read(record, reply_column="output.value").texts == {"es-001": "272.52 ± 0.0000001"}
    assert read(record, reply_column="output.value", bar_column="fit[0].sigma").texts == {
        "es-001": "272.52 ± 2"
    }


def test_our_own_format_says_that_other_scorers_would_differ(read):
    replies = read(jsonl([{"id": "es-001", "reply": "272.52", "error_bar": 0.01}]))
    assert replies.texts == {"es-001": "272.52 ± 0.01"}
    assert "standalone scorers" in replies.warnings[0]


def test_the_commands_take_the_option(tmp_path):
    (apart := tmp_path / "apart.csv").write_text(table([["id", "estimate", "sigma"], *ROWS]))
    (whole := tmp_path / "whole.json").write_text(json.dumps(WRITTEN_OUT))
    expected = json.loads(run("score", whole, "--json").stdout)["points"]
    assert json.loads(run("score", apart, "--bar-column", "sigma", "--json").stdout)["points"] == expected
    board = run("leaderboard", apart, whole, "--bar-column", "sigma", "--bar-column", "", "--json")
    assert [row["score"] for row in json.loads(board.stdout)["rows"]] == pytest.approx(
        [expected["score"]] * 2, abs=1e-4
    )
    assert_refused(run("score", apart, "--bar-column", "sd"), "no column 'sd'", "'sigma'")


def test_a_report_in_csv_can_be_scored_again(read, tmp_path):
    (path := tmp_path / "bare.csv").write_text("id,reply\nes-001,272.52")
    assert read(run("score", path, "--format", "csv").stdout).texts["es-001"] == "272.52"


def test_the_option_is_refused_where_it_means_nothing(read, tmp_path):
    (path := tmp_path / "v2.csv").write_text("id,reply,error_bar\nlo-001,169.39,0.01")
    assert json.loads(run("score", path, "--format", "replies").stdout.splitlines()[0])["reply"] == "169.39"
    assert_refused(run("score", path, "--bar-column", "error_bar"), "v2 ask for no error bars")
    with pytest.raises(SkyfactsError, match="Leave --bar-column out"):
        read("es-001: 272.52", bar_column="bar")


@pytest.mark.parametrize(
    ("line", "reply"),
    [
        ('"es-001: 272.52 ± 0.05"', "272.52 ± 0.05"),
        ("1. “es-001: 272.52 ± 0.05”", "272.52 ± 0.05"),
        ("'es-001: 272.52 ± 0.05',", "272.52 ± 0.05,"),
        ('"es-001: 272.52 ± 30""', '272.52 ± 30"'),
        ('"es-001": 272.52 ± 30"', '272.52 ± 30"'),
        ('es-001: 272.52 ± 30"', '272.52 ± 30"'),
    ],
)
def test_a_quoted_line_loses_both_marks_and_keeps_a_unit(read, line, reply):
    assert read(line).texts == {"es-001": reply}
