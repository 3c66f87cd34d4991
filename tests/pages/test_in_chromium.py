import json
import re
import shutil
from datetime import date

import pytest
from playwright.sync_api import expect

from skyfacts.pages import build
from skyfacts.pages.templates import Templates
from skyfacts.publication.result import Result
from skyfacts.replies.run_folder import RunFolder
from tests.helpers import REPOSITORY, edit_json, jsonl
from tests.pages.screens import DESKTOP, PHONE, cut_off_in_print, table_faults, too_wide
from tests.tools import missing

AXE = REPOSITORY / "node_modules/axe-core/axe.min.js"
HOSTILE = (
    '<img src=x onerror="console.error(1)"></div></details><script>console.error(2)</script>\n\n'
    "# Heading\n\n```\nfence\n```\n\n**bold** [link](gone.md) {{ 7 * 7 }} {% raw %} {#id} &amp;\n\n!!! note\n    Leo"
)
# Axe takes seconds for every thousand elements, so of the rows or entries that have the same markup one is kept.
DROP_REPEATS = """() => {
    const markup = (item) => [item, ...item.querySelectorAll("*")].map((each) => each.tagName + each.classList).join();
    for (const list of document.querySelectorAll("tbody, .entries, .failures, select")) {
        const alike = Map.groupBy(list.children, markup);
        for (const [, ...repeats] of alike.values()) repeats.forEach((each) => each.remove());
    }
    document.querySelector(".entry")?.setAttribute("open", "");
}"""
# Rules that can only find lesser faults are left out, for speed.
RUN_AXE = """async () => {
    const lesser = axe._audit.rules.filter((rule) => ["minor", "moderate"].includes(rule.impact));
    const rules = Object.fromEntries(lesser.map((rule) => [rule.id, { enabled: false }]));
    const { violations } = await axe.run({ rules, resultTypes: ["violations"] });
    return violations.map((each) => [each.id, each.nodes[0].html.slice(0, 150)]);
}"""
# The theme's header, menus and footer take these forms: with no menu, with both menus, and around an error.
FORMS_OF_THE_THEME = ("index.html", "method/index.html", "404.html")
DROP_THEME = """() => document.querySelectorAll(".md-header, .md-tabs, .md-sidebar, .md-footer")
    .forEach((each) => each.remove())"""


def serious_violations(page):
    page.evaluate(DROP_REPEATS)
    if not page.evaluate("'axe' in window"):
        page.evaluate(
            AXE.read_text(encoding="utf-8") if AXE.exists() else missing("axe-core is not installed")
        )
    return page.evaluate(RUN_AXE)


def is_like_another(path):
    """Kerykeion's page has every kind of row that a library's has, and one result stands for versions 0 and 1."""
    return re.match(r"engines/(?!kerykeion).+/|results/v[01]-(?!smollm2-360m)", path)


@pytest.mark.parametrize(
    ("system", "scheme", "screen"),
    [("light", "default", DESKTOP), ("dark", "slate", PHONE)],
    ids=["desktop", "phone"],
)
def test_every_page_loads_cleanly_fits_the_screen_and_passes_axe(visit, site, system, scheme, screen):
    paths = sorted(path.relative_to(site).as_posix() for path in site.rglob("*.html"))
    assert len(paths) > 25
    page = visit("", color_scheme=system, viewport=screen, reduced_motion="reduce")
    root, faults = page.url, {}
    for path in paths:
        if screen == DESKTOP and is_like_another(path):
            continue
        page.goto(root + path)
        assert page.get_attribute("body", "data-md-color-scheme") == scheme
        faults[path] = too_wide(page) + (table_faults(page) if screen == PHONE else [])
        if is_like_another(path):
            continue
        if path not in FORMS_OF_THE_THEME:
            page.evaluate(DROP_THEME)
        faults[path] += serious_violations(page)
    assert {path: found for path, found in faults.items() if found} == {}


@pytest.mark.parametrize("path", ["trust/", "results/", "conformance/", "engines/kerykeion/"])
def test_the_widest_tables_print_whole(visit, path):
    assert cut_off_in_print(visit(path)) == []


def test_a_table_that_hides_its_verdict_or_its_names_is_found(visit):
    page = visit("trust/", viewport=PHONE)
    page.add_style_tag(content="th, td { position: static !important; min-width: 300px !important }")
    [names, verdict] = table_faults(page)
    assert ("scrolls away" in names, "['worst'] out of view" in verdict) == (True, True)


def test_on_a_phone_each_line_of_a_card_has_its_heading(visit):
    cells = visit("errata/", viewport=PHONE).locator("tr", has_text="Has its working inside").locator("td")
    labels = cells.evaluate_all("cells => cells.map(cell => getComputedStyle(cell, '::before').content)")
    assert labels == ['"A reply that: "', '"Scorer 2 reads: "']


def test_axe_finds_a_fault(visit):
    page = visit("")
    page.evaluate("document.body.append(new Image(9, 9))")
    assert "image-alt" in dict(serious_violations(page))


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
    page.select_option("[name=from]", year)
    page.select_option("[name=to]", year)
    expect(page.locator(".entry:visible").first).to_contain_text(year)
    page.evaluate("location.hash = 'lu-001'")
    expect(page.locator("#lu-001 .answer")).to_be_visible()
    page.fill(".filters [name=search]", "FULL moon")
    expect(page.locator(".filters [role=status]")).to_have_text("Showing 15 of 300")


def test_a_long_table_sorts_by_value(visit):
    table = visit("conformance/").locator("#longitude ~ .table-frame table.long").first
    for descending in (False, True):
        table.get_by_role("button", name="PathFinder").click()
        errors = [float(text.rstrip("″")) for text in table.locator("td:nth-child(8)").all_inner_texts()]
        assert (len(errors), errors) == (44, sorted(errors, reverse=descending))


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
    build._stage(stage, {"hostile.md": re.sub(rb"\(\.\./[\w.#-]+\)", b"(hostile.md)", rendered)})
    for other in set((stage / "docs").glob("*.md")) - {stage / "docs/hostile.md"}:
        other.unlink()
    (stage / "mkdocs.yml").write_text((stage / "mkdocs.yml").read_text().partition("not_in_nav")[0])
    build._run_mkdocs(stage, "", date(2026, 12, 25))

    page = visit("hostile/", stage / "site")
    assert set(page.locator(".reply").all_text_contents()) == {HOSTILE}
    expect(page.locator(".reply *")).to_have_count(0)
    expect(page.locator("h1")).to_contain_text("b> | {{ 1 }}")
    expect(page.locator("li", has_text="Note:")).to_contain_text(HOSTILE)
