"""From a file of replies to a score, as a visitor goes."""

import json
import re
import shlex

import pytest
from playwright.sync_api import expect

from skyfacts.kinds import KINDS
from tests.helpers import RawSet, edit_json, jsonl, run, subset
from tests.pages.reply_corpus import CSV, TWO_MODELS, table
from tests.pages.screens import PHONE, table_faults, too_wide
from tests.pages.test_in_chromium import HOSTILE, serious_violations
from tests.reports.test_calibration import CONTESTANTS, replies_of, report_on

FIGURE = re.compile(r"\d[\d.]*")


def printed_rows(path, *options):
    """The figures in each row of the command's tables, by the row's name."""
    done = run("score", path, *options)
    rows = [line.split(maxsplit=1) for line in done.stdout.splitlines() if re.match(r"\S+  +\d", line)]
    return done.stdout, sorted((name, sorted(FIGURE.findall(rest))) for name, rest in rows)


def shown_rows(page):
    rows = [text.split(maxsplit=1) for text in page.locator(".scores tbody tr").all_inner_texts()]
    return sorted((name, sorted(FIGURE.findall(rest))) for name, rest in rows)


def outcome(page, part):
    """Wait for a score or a problem, so that a part is not found empty merely because neither has come."""
    page.wait_for_selector(".outcome > p:not(:empty)")
    return expect(page.locator(part))


def paste(page, text):
    page.fill(".scoring textarea", text)
    page.click("[name=pasted]")


def test_a_spreadsheet_gets_the_commands_ladder_in_view_on_a_phone(visit, tmp_path):
    v2 = RawSet("v2")
    answers = {name: entry["answer"] for name, entry in v2.key.items() if not name.startswith("cr-1")}
    for name in (item["id"] for item in v2.items if item["answer"] == "degrees"):
        answers[name] = f"About **{(float(answers[name]) + 0.004) % 360:.4f}°**"
    (path := tmp_path / "r.csv").write_bytes(table(answers.items(), delimiter=";").encode("cp1252"))
    page = visit("score-in-browser/", viewport=PHONE)
    page.set_input_files("[name=replies]", path)
    printed, rows = printed_rows(path, "--set", "v2")
    score, precision = re.match(r"skyfacts v2: (.+?), (.+)", printed).groups()
    outcome(page, ".headline").to_have_text(f"{score} on v2, {precision}")
    outcome(page, ".headline").to_be_in_viewport(ratio=1)
    assert (len(rows), shown_rows(page)) == (6 + 4 + 5 + 13, rows)
    terms = page.locator(".terms dt").all_inner_texts()
    assert {"rung", "precision", "median error", "strict", "lenient", "final", "almanac"} <= set(terms)
    expect(page.locator(".caution", has_text="form of the replies")).to_have_text(printed.splitlines()[-1])
    assert too_wide(page) + table_faults(page) == []
    assert serious_violations(page) == []
    assert {(request.method, "?" in request.url) for request in visit.requests} == {("GET", False)}


@pytest.mark.parametrize(
    ("finest_right", "words"), [(0.1, "weakest in ascendant"), (100, "under half right at 10°")]
)
def test_the_weakest_family_and_those_left_out_are_named_as_by_the_command(
    visit, v2, tmp_path, finest_right, words
):
    answers = {name: entry["answer"] for name, entry in v2.key.items() if name[:2] in ("lo", "as")}
    for item in v2.items:
        if item["family"] == "ascendant" and item["rung"] < finest_right:
            answers[item["id"]] = "?"
    (path := tmp_path / "r.json").write_text(json.dumps(answers))
    page = visit("score-in-browser/", viewport=PHONE)
    page.set_input_files("[name=replies]", path)
    score, precision = re.match(
        r"skyfacts v2: (.+?), (.+)", run("score", path, "--set", "v2").stdout
    ).groups()
    assert words in precision
    assert precision.endswith("; without crossing-time, aspect-time)")
    outcome(page, ".headline").to_have_text(f"{score} on v2, {precision}")
    expect(page.locator(".errors tbody tr").last).to_contain_text("not measured")


def test_error_bars_get_the_commands_figures(visit, v3, tmp_path):
    replies = {
        name: f"{(float(entry['answer']) + 0.003 * (n % 7)) % 360:.4f}{' ± 0.013' * bool(n % 11)}"
        for n, (name, entry) in enumerate(v3.key.items())
    }
    replies["es-002"] = "It is 123.4567 ± 0.002."
    (path := tmp_path / "r.json").write_text(json.dumps(replies))
    page = visit("score-in-browser/", viewport=PHONE)
    page.set_input_files("[name=replies]", path)
    printed, rows = printed_rows(path)
    (copies,) = (line for line in printed.splitlines() if "copied the prompt's example" in line)
    outcome(page, ".report").to_contain_text(copies)
    headline, scale, _, *verdict = printed.splitlines()[:6]
    outcome(page, ".headline").to_have_text(f"{headline.split()[2]} of the points on v3")
    outcome(page, ".report").to_contain_text(scale)
    outcome(page, ".finding p").to_have_text(verdict)
    outcome(page, ".which-set").to_contain_text("v3, going by the form of the ids alone")
    held, missed = re.search(r"(\d+) held, (\d+) missed", printed).groups()
    plot = page.get_by_role("img", name=f"Error against error bar: {held} held and {missed} missed.")
    # Every bar is alike, so each miss is drawn above each hit.
    dots, crosses = (plot.locator(f".estimates .{each}") for each in ("held", "missed"))
    heights = "marks => marks.map(mark => mark.getBBox().y)"
    assert (dots.count(), crosses.count()) == (int(held), int(missed))
    assert max(crosses.evaluate_all(heights)) < min(dots.evaluate_all(heights))
    for case in CONTESTANTS.values():
        replies = replies_of(v3, case)
        report = report_on(replies)
        paste(page, json.dumps(replies))
        words = [report.verdict.finding, report.grounds, f"Next: {report.verdict.advice}"]
        outcome(page, ".finding p").to_have_text([each for each in words if each])
    page.set_input_files("[name=replies]", path)
    outcome(page, ".statuses").to_contain_text("11 with no bar")
    assert table_faults(page) == []
    assert [row for row in shown_rows(page) if row[0] != "all"] == [row for row in rows if row[0] != "all"]
    assert serious_violations(page) == []


def test_a_published_run_gets_the_commands_tables(visit, site, v1):
    page = visit("score-in-browser/", color_scheme="dark")
    page.click("[name=sample]")
    outcome(page, ".which-set").to_contain_text("v0, which the file names or quotes")
    printed, rows = printed_rows(site / page.get_attribute("[name=sample]", "value"))
    assert shown_rows(page) == rows
    outcome(page, ".report").to_contain_text(re.search("DEPENDS: (.+)", printed)[1])
    expect(page.locator(".spending").first).to_contain_text(re.search("Tokens: .+ in all", printed)[0])
    assert serious_violations(page) == []
    assert (site / "assets/scorer-v1.js").read_bytes() == (v1.folder / "scorer.mjs").read_bytes()


@pytest.fixture
def private(tmp_path):
    done = run(
        "draw", "--out", tmp_path / "fresh", "--count", 12, "--family", "sign-at-instant", "--seed", "s"
    )
    assert done.returncode == 0, done.stderr
    return RawSet(str(tmp_path / "fresh"))


def test_a_private_set_is_scored_on_its_own_key(visit, private, v0, tmp_path):
    name, (items, key) = private.document["version"], (private.folder / f for f in ("items.json", "key.json"))
    replies = [{"id": each, "reply": entry["answer"]} for each, entry in private.key.items()]
    page = visit("score-in-browser/")
    paste(page, "si-001: Leo")
    outcome(page, ".which-set").to_contain_text("published set v0, going by the form of the ids alone")
    paste(page, jsonl(replies))
    outcome(page, ".problem").to_contain_text(f"recorded for the set {name}, not v0")
    page.select_option("[name=set]", "private")
    page.set_input_files("[name=items]", items)
    page.set_input_files("[name=key]", v0.folder / "key.json")
    outcome(page, ".problem").to_have_text("key.json is not the key to this items.json.")
    page.set_input_files("[name=key]", items)
    outcome(page, ".problem").to_have_text("items.json is not a set's key.json.")
    page.set_input_files("[name=key]", key)
    outcome(page, ".headline").to_have_text(f"100.0% strict on {name}")

    (path := tmp_path / "r.jsonl").write_text(jsonl(replies[:9]))
    page.reload()
    page.set_input_files("[name=replies]", [key, path, items])
    outcome(page, ".headline").to_have_text(f"75.0% strict on {name}")
    edit_json(items, lambda document: document.update(scorer="../other"))
    page.set_input_files("[name=replies]", [key, items])
    outcome(page, ".problem").to_contain_text("needs a newer skyfacts")


@pytest.mark.parametrize("version", ["v0", "v3"])
def test_questions_with_unknown_facts_are_scored_but_filed_under_no_body_or_time(visit, tmp_path, version):
    questions = RawSet(version)
    names = [name for name, entry in questions.key.items() if entry["facts"].get("body") == "Mars"][:3]
    folder = subset(questions, tmp_path / "set", names)

    def forget_facts(key):
        key["items"][0]["facts"] = {"comet": "Halley", "when": "long ago"}
        del key["items"][1]["facts"]

    edit_json(folder / "key.json", forget_facts)
    (folder / "r.json").write_text(json.dumps({name: questions.key[name]["answer"] for name in names}))
    page = visit("score-in-browser/")
    page.set_input_files("[name=replies]", list(folder.iterdir()))
    outcome(page, ".headline").to_contain_text(f"on {version}")
    place = [each.lower() for each in page.locator(".bodies thead th").all_text_contents()].index("count")
    rows = (row.locator("th, td").all_text_contents() for row in page.locator(".bodies tbody tr").all())
    counts = {cells[0]: cells[place] for cells in rows}
    is_past = questions.key[names[2]]["facts"]["instant"] < questions.document["reference"]
    others = {"v0": {"past" if is_past else "future": "1"}, "v3": {"all": "3"}}
    assert counts == {"Mars": "1"} | others[version]


def test_the_browser_knows_every_kind_of_answer(visit):
    names = visit("").evaluate("async () => Object.keys((await import('./assets/scoring/kinds.js')).KINDS)")
    assert sorted(names) == sorted(KINDS)


def test_it_asks_which_column(visit):
    page = visit("score-in-browser/")
    paste(page, TWO_MODELS)
    outcome(page, ".columns button").to_have_text(["a_reply", "b_reply"])
    page.get_by_role("button", name="a_reply").click()
    outcome(page, ".report").to_contain_text("1 of 300 right in the column “a_reply”")


def test_it_asks_whether_an_unclear_column_holds_the_bars(visit):
    page = visit("score-in-browser/")
    paste(page, "id,estimate,sigma_arcsec\nes-001,272.52,36")
    outcome(page, ".columns button").to_have_text(["sigma_arcsec"])
    page.get_by_role("button", name="sigma_arcsec").click()
    outcome(page, ".report").to_contain_text("claims ±0.01°")


def test_the_command_that_it_gives_works_as_typed(visit, tmp_path):
    (path := tmp_path / "Ann's run.csv").write_text(CSV, encoding="utf-32")
    page = visit("score-in-browser/")
    page.set_input_files("[name=replies]", path)
    outcome(page, ".headline").to_be_empty()
    done = run(*shlex.split(page.inner_text(".command"))[1:], cwd=tmp_path)
    assert "1 right" in done.stdout


def test_a_dropped_reply_shows_as_text(visit):
    page = visit("score-in-browser/")
    text = jsonl([{"id": "si-001", "reply": f"{HOSTILE} or not"}, {"id": "<b>", "reply": ""}])
    files = page.evaluate_handle(
        "text => { const d = new DataTransfer(); d.items.add(new File([text], '<i>.jsonl')); return d }", text
    )
    page.dispatch_event(".drop", "drop", {"dataTransfer": files})
    outcome(page, ".report").to_contain_text("<i>.jsonl")
    assert page.locator(".reply").first.text_content() == f"{HOSTILE} or not"
    expect(page.locator(".caution", has_text="does not have")).to_contain_text("<b>")
