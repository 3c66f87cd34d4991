import csv
import io
import json
import re

import markdown
import pytest

from tests.helpers import RawSet, assert_one_message, assert_refused, jsonl, run
from tests.runs.scripted import chat_server, completion


def board(*arguments):
    done = run("leaderboard", *arguments, "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def ranks(found):
    return [(row["name"], row["rank"]) for row in found["rows"]]


def ask(server, out, model, *options):
    arguments = ("--model", model, "--base-url", server.url, "--out", out, *options)
    assert run("run", *arguments, env={"OPENAI_API_KEY": ""}).returncode == 0
    return out


def test_chance_gaps_tie_and_sure_ones_do_not(v0, right_on):
    files = [right_on(name, v0, range(n)) for name, n in (("low", 100), ("top", 250), ("near", 247))]
    found = board(*files)
    assert ranks(found) == [("top", 1), ("near", 1), ("low", 3)]
    assert [row["position"] for row in found["rows"]] == [1, 2, 0]
    assert [row["score"] for row in found["rows"]] == [0.8333, 0.8233, 0.3333]
    assert found["rows"][2]["behind"] == ["top", "near"]


def test_holms_correction_worked_by_hand(v0, right_on):
    """A lead of n questions to none has p = 2/2^n. Alone a lead of 6 is sure, but not as one of three pairs."""
    a, b, c = (right_on(name, v0, range(n)) for name, n in (("a", 112), ("b", 106), ("c", 100)))
    assert ranks(board(a, b)) == [("a", 1), ("b", 2)]
    found = board(a, b, c)
    assert ranks(found) == [("a", 1), ("b", 1), ("c", 2)]
    assert [pair["pValue"] for pair in found["pairs"]] == [1 / 32, 1 / 2048, 1 / 32]
    assert [pair["adjustedPValue"] for pair in found["pairs"]] == [2 / 32, 3 / 2048, 2 / 32]


def test_holm_finds_what_bonferroni_would_not(v0, right_on):
    files = [right_on(name, v0, range(n)) for name, n in (("a", 200), ("b", 106), ("c", 100))]
    assert ranks(board(*files)) == [("a", 1), ("b", 2), ("c", 3)]


def test_the_reading_decides_the_order(v0, right_on, tmp_path):
    rows = ({"id": name, "reply": f"The answer is {entry['answer']}."} for name, entry in v0.key.items())
    (tmp_path / "wordy.jsonl").write_text(jsonl(rows))
    files = [tmp_path / "wordy.jsonl", right_on("terse", v0, range(150))]
    assert ranks(board(*files)) == [("terse", 1), ("wordy", 2)]
    assert ranks(board(*files, "--reading", "final")) == [("wordy", 1), ("terse", 2)]


def test_names_that_clash_are_kept_apart(v0, right_on, tmp_path):
    first, second = (right_on(f"{folder}/replies", v0, range(9)) for folder in "ab")
    assert [name for name, _ in ranks(board(first, second))] == [f"replies ({first})", f"replies ({second})"]
    named = board(first, first, first, "--name", "m", "--name", "m", "--name", "m (2)")
    assert [name for name, _ in ranks(named)] == ["m", "m (3)", "m (2)"]


def test_one_sheet_gives_an_entry_for_each_column(v0, tmp_path):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("id,x,y\n" + "".join(f"{name},?,{entry['answer']}\n" for name, entry in v0.key.items()))
    found = board(sheet, sheet, "--reply-column", "x", "--reply-column", "y")
    assert ranks(found) == [("sheet (y)", 1), ("sheet (x)", 2)]


def test_a_batch_is_named_after_its_model(v0, tmp_path):
    rows = ({"custom_id": name, "response": {"body": completion("Leo")[1]}} for name in v0.by_id)
    (tmp_path / "batch_123.jsonl").write_text(jsonl(rows))
    assert ranks(board(tmp_path / "batch_123.jsonl")) == [("scripted", 1)]


def test_runs_with_samples_trials_and_prices(v0, tmp_path):
    def right(name, _):
        return completion(v0.key[name]["answer"])

    def right_the_first_time(name, request):
        return right(name, request) if server.asked.count(name) == 1 else completion("?")

    with chat_server(v0, right_the_first_time) as server:
        half = ask(server, tmp_path / "h", "half", "--limit", 10, "--samples", 2, "--concurrency", 1)
    with chat_server(v0, right) as server:
        whole = ask(server, tmp_path / "w", "whole", "--limit", 20)
    found = board(half, whole, "--price-in", 1e6, "--price-in", 2e6, "--price-out", 0)
    assert [(row["name"], row["rank"], row["score"]) for row in found["rows"]] == [
        ("whole", 1, 1),
        ("half", 2, 0.5),
    ]
    assert found["pairs"][0]["pValue"] == 2 / 2**10
    assert "only the 10 of 300" in found["notes"][0]
    assert [row["usage"]["cost"]["total"] for row in found["rows"]] == [10 * 7 * 2, 20 * 7]
    paired = json.loads(run("compare", whole, half, "--json").stdout)["trial"]
    assert (paired["difference"], paired["pValue"]) == (0.5, 2 / 2**10)


def test_the_ladder_shows_each_precision(right_on):
    v2 = RawSet("v2")
    coarse = {place for place, item in enumerate(v2.items) if item["rung"] >= 0.1}
    files = [right_on("coarse", v2, coarse), right_on("mute", v2, ())]
    assert [row["precision"] for row in board(*files, "--set", "v2")["rows"]] == [0.1, None]
    lines = run("leaderboard", *files, "--set", "v2").stdout.splitlines()
    assert [line.split()[-1] for line in lines[2:5]] == ["precision", "0.1°", "none"]


def test_a_name_stays_text_in_every_format(v0, right_on):
    name = "=1+1 | *a* <b>[x](y) `z` \x1b[2J"
    arguments = [
        right_on("a", v0, range(30)),
        right_on("b", v0, ()),
        "--name",
        name,
        "--name",
        "b",
        "--format",
    ]
    table, marked, sheet = (run("leaderboard", *arguments, f).stdout for f in ("table", "markdown", "csv"))
    assert "\x1b" not in table + marked + sheet
    html = markdown.markdown(marked, extensions=["tables"])
    assert "<td>=1+1 | *a* &lt;b&gt;[x](y) `z` \\x1b[2J</td>" in html
    first = next(csv.DictReader(io.StringIO(sheet)))
    assert (first["rank"], first["name"][:5], first["score"], first["sign-at-instant"]) == (
        "1",
        "'=1+1",
        "0.1",
        "0.5",
    )


@pytest.mark.parametrize(
    "options",
    [("--name", "a"), ("--price-in", "1"), ("--reply-column", "a", "--reply-column", "b")],
    ids=lambda options: options[0],
)
def test_options_must_fit_the_files(v0, right_on, options):
    assert_refused(run("leaderboard", *[right_on("a", v0, ())] * 3, *options), options[0], status=2)


def test_a_file_that_cannot_be_read_is_named(v0, right_on, tmp_path):
    assert_one_message(run("leaderboard", right_on("a", v0, ()), tmp_path / "absent.csv"), "absent.csv")


@pytest.mark.parametrize("form", ["table", "markdown", "csv", "json", "html"])
def test_every_format_shows_replies_that_were_lost(v2, right_on, tmp_path, form):
    endings = (
        [{"cut_off": True}] * 91
        + [{"refused": True, "reply": ""}] * 17
        + [{"error": "Down.", "reply": None}] * 13
    )
    rows = [{"id": name, "reply": entry["answer"]} for name, entry in v2.key.items()]
    for row, ending in zip(rows, endings, strict=False):
        row.update(ending)
    (tmp_path / "lossy.jsonl").write_text(jsonl(rows))
    files, page = (tmp_path / "lossy.jsonl", right_on("plain", v2, range(550))), tmp_path / "page.html"
    shown = run("leaderboard", *files, *(("--html", page) if form == "html" else ("--format", form))).stdout
    if form == "json":
        counts = json.loads(shown)["rows"][1]["outcomes"]
    elif form == "csv":
        counts = list(csv.DictReader(io.StringIO(shown)))[1]
    else:
        shown = page.read_text(encoding="utf-8") if form == "html" else shown
        assert "lossy: 91 cut off, 17 refused, 13 errored of 600 replies" in shown
        assert re.search(r"\b91\W+(td\W+)*17\W+(td\W+)*13\b", shown)
        return
    assert [int(counts[name]) for name in ("cutOff", "refused", "errored")] == [91, 17, 13]
