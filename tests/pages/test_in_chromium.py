import json
import shutil
from datetime import date

import pytest
from playwright.sync_api import expect

from skyfacts.pages import build
from skyfacts.pages.templates import Templates
from skyfacts.releases.publication.result import Result
from skyfacts.replies.run_folder import RunFolder
from tests.helpers import REPOSITORY, edit_json, jsonl, run
from tests.tools import missing

AXE = REPOSITORY / "node_modules/axe-core/axe.min.js"
PHONE, DESKTOP = {"width": 375, "height": 800}, {"width": 1300, "height": 900}
HOSTILE = (
    '<img src=x onerror="console.error(1)"></div></details><script>console.error(2)</script>\n\n'
    "# Heading\n\n```\nfence\n```\n\n**bold** [link](gone.md) {{ 7 * 7 }} {% raw %} {#id} &amp;\n\n!!! note\n    Leo"
)
# Long lists repeat one piece of markup, and axe takes seconds for every thousand elements.
SHORTEN_LISTS = """() => {
    for (const each of document.querySelectorAll("tbody tr:nth-child(n+16), .entry:nth-child(n+16)")) each.remove();
    document.querySelector(".entry")?.setAttribute("open", "");
}"""


def serious_violations(page):
    page.evaluate(SHORTEN_LISTS)
    page.evaluate(
        AXE.read_text(encoding="utf-8") if AXE.exists() else missing("axe-core is not installed: run npm ci")
    )
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    return [(v["id"], v["nodes"][0]["html"][:150]) for v in found if v["impact"] in ("serious", "critical")]


@pytest.mark.parametrize(("scheme", "viewport"), [("light", DESKTOP), ("dark", PHONE)], ids=["light", "dark"])
def test_every_page_loads_cleanly_fits_the_screen_and_passes_axe(visit, site, scheme, viewport):
    paths = sorted(path.relative_to(site).as_posix() for path in site.rglob("*.html"))
    assert len(paths) > 25
    page = visit("", color_scheme=scheme, viewport=viewport)
    root, faults = page.url, {}
    for path in paths:
        page.goto(root + path)
        assert (
            page.get_attribute("body", "data-md-color-scheme")
            == {"light": "default", "dark": "slate"}[scheme]
        )
        overflow = page.evaluate("document.documentElement.scrollWidth - innerWidth")
        faults[path] = serious_violations(page) + ([f"{overflow}px too wide"] if overflow > 0 else [])
    assert {path: found for path, found in faults.items() if found} == {}


def test_the_home_pages_question_can_be_tried(visit, v0):
    page = visit("")
    card = page.locator(".try-question:visible")
    expect(card).to_contain_text(v0.question(v0.by_id["rd-001"]))
    card.locator(f"[value={v0.key['rd-001']['answer']}]").click()
    expect(card.locator(".verdict")).to_have_text("Right.")
    card.get_by_text("try another").click()
    card.locator(f".choices :not([value={v0.key['rd-002']['answer']}])").first.click()
    expect(card.locator(".verdict")).to_have_text(f"The answer is {v0.key['rd-002']['answer']}.")


def test_questions_can_be_filtered_searched_and_linked_to(visit, v0):
    page = visit("questions/v0/#sd-007")
    expect(page.locator("#sd-007 .answer")).to_have_text(v0.key["sd-007"]["answer"])
    expect(page.locator("#sd-007 .facts")).to_contain_text("Swiss Ephemerisagrees")
    expect(page.locator(".answer:visible")).to_have_count(1)
    page.select_option("[name=family]", "sign-at-instant")
    page.select_option("[name=body]", "Mars")
    expect(page.locator(".entry:visible")).to_have_count(6)
    year = next(e["facts"]["instant"][:4] for e in v0.key.values() if e["facts"]["body"] == "Mars")
    page.select_option("[name=year]", year)
    expect(page.locator(".entry:visible").first).to_contain_text(year)
    page.evaluate("location.hash = 'lu-001'")
    expect(page.locator("#lu-001 .answer")).to_be_visible()
    page.fill(".filters [name=search]", "FULL moon")
    expect(page.locator(".filters [role=status]")).to_have_text("Showing 15 of 300")


def test_a_long_table_sorts_by_value(visit):
    table = visit("conformance/").locator("table.long").first
    for descending in (False, True):
        table.get_by_role("button", name="PathFinder").click()
        errors = [float(text.rstrip("″")) for text in table.locator("td:nth-child(7)").all_inner_texts()]
        assert (len(errors), errors) == (44, sorted(errors, reverse=descending))


def assert_shows_the_commands_scores(page, path, version):
    expect(page.locator(".headline")).to_contain_text(f"on {version}")
    printed = run("score", path, "--set", version).stdout.replace("( ", "(").replace("- ", "-").splitlines()
    expected = [[cells[0], *cells[2:]] for cells in map(str.split, printed[4:10])]
    assert [
        row.replace("–", "-").split() for row in page.locator(".scores tbody tr").all_inner_texts()
    ] == expected


def test_the_browsers_score_is_the_commands_and_nothing_is_uploaded(visit, site, v1, tmp_path):
    forms = ("{}", "So it is {}, surely", "Leo", "**{}**", "Not Leo or 2000-01-01.\nAnswer: {}")
    replies = [
        {"id": name, "reply": forms[n % 5].format(e["answer"])} for n, (name, e) in enumerate(v1.key.items())
    ]
    (tmp_path / "r.jsonl").write_text(jsonl(replies[:430]), encoding="utf-16")
    page = visit("score-in-browser/")
    page.set_input_files(".drop input", tmp_path / "r.jsonl")
    assert_shows_the_commands_scores(page, tmp_path / "r.jsonl", "v1")
    right = json.loads(run("score", tmp_path / "r.jsonl", "--set", "v1", "--json").stdout)["strict"][
        "correct"
    ]
    expect(page.locator(".entry")).to_have_count(500 - right)
    page.click("[name=sample]")
    assert_shows_the_commands_scores(page, site / page.get_attribute("[name=sample]", "value"), "v0")
    assert serious_violations(page) == []
    assert {(request.method, "?" in request.url) for request in visit.requests} == {("GET", False)}
    assert (site / "assets/scorer-v1.js").read_bytes() == (v1.folder / "scorer.mjs").read_bytes()


def paste(page, text):
    page.fill("textarea", text)
    page.click("[name=pasted]")


def test_a_bad_file_gets_its_line_and_cause(visit):
    page = visit("score-in-browser/")
    paste(page, '{"id": "si-001", "reply": "Leo"}\n{"id": "si-002"')
    expect(page.locator(".problem")).to_have_text("pasted text:2: not valid JSON")
    paste(page, '{"id": "q1", "reply": "Leo"}')
    expect(page.locator(".problem")).to_contain_text("no reply to any question")
    paste(page, '{"id": "si-001", "reply": "Leo", "set": "private-0123abcd"}')
    expect(page.locator(".problem")).to_contain_text("private set")


def test_a_dropped_reply_shows_as_text(visit):
    page = visit("score-in-browser/")
    text = jsonl([{"id": "si-001", "reply": f"{HOSTILE} or not"}, {"id": "<b>", "reply": ""}])
    files = page.evaluate_handle(
        "text => { const d = new DataTransfer(); d.items.add(new File([text], '<i>.jsonl')); return d }", text
    )
    page.dispatch_event(".drop", "drop", {"dataTransfer": files})
    expect(page.locator(".headline")).to_contain_text("<i>.jsonl")
    assert page.locator(".reply").first.text_content() == f"{HOSTILE} or not"
    expect(page.locator(".caution").last).to_contain_text("<b>")


def test_a_published_reply_shows_as_text(visit, tmp_path):
    folder = shutil.copytree(next((REPOSITORY / "downloads/results").glob("v0-*")), tmp_path / "hostile")
    rows = [json.loads(line) for line in (folder / "replies.jsonl").read_text().splitlines()]
    (folder / "replies.jsonl").write_text(
        jsonl(row | {"reply": HOSTILE, "reasoning": HOSTILE} for row in rows)
    )
    edit_json(folder / "run.json", lambda record: record.update(model="<b>*m*</b> | {{ 1 }}", note=HOSTILE))
    rendered = Templates(REPOSITORY / "site_src/pages", {}).render(
        "_result.md.j2", "hostile.md", result=Result(RunFolder(folder))
    )

    # The one page goes through the real MkDocs and theme, with no other to link to.
    stage = tmp_path / "stage"
    stage.mkdir()
    build._stage(stage, {"hostile.md": rendered.replace(b"(../results.md)", b"(hostile.md)")})
    for other in set((stage / "docs").glob("*.md")) - {stage / "docs/hostile.md"}:
        other.unlink()
    (stage / "mkdocs.yml").write_text((stage / "mkdocs.yml").read_text().partition("not_in_nav")[0])
    build._run_mkdocs(stage, "", date(2026, 12, 25))

    page = visit("hostile/", stage / "site")
    assert set(page.locator(".reply").all_text_contents()) == {HOSTILE}
    expect(page.locator(".reply *")).to_have_count(0)
    expect(page.locator("h1")).to_contain_text("b> | {{ 1 }}")
    expect(page.locator("li", has_text="Note:")).to_contain_text(HOSTILE)
