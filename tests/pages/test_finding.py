"""Finding a question, understanding its answer, and finding a way on."""

from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from skyfacts.formats.facts import FACTS_BY_FAMILY
from skyfacts.pages.explanations import explain
from skyfacts.publication.version import Example
from skyfacts.sets import published_set, published_versions
from tests.helpers import RawSet, eventually
from tests.pages.screens import PHONE


@pytest.fixture(scope="module")
def examples():
    sets = [published_set(version) for version in published_versions()]
    return {
        (each.version, item.id): Example(item, each.question(item), each.key[item.id])
        for each in sets
        for item in each.items
    }


def test_a_question_is_filed_under_the_year_that_it_names(examples):
    assert [name for name, each in examples.items() if f" {each.year}" not in each.question] == []


def test_every_family_has_an_explanation_that_leads_to_its_answer(examples):
    assert {each.item.family for each in examples.values()} == set(FACTS_BY_FAMILY)
    for item, _, entry in examples.values():
        why, answer = explain(item, entry), entry.answer
        if item.answer in ("date", "instant"):
            year, month, day = answer[:10].split("-")
            months = "January February March April May June July August September October November December"
            assert f" on {int(day)} {months.split()[int(month) - 1]} {year}" in why
        elif item.answer in ("degrees", "estimate"):
            assert f"longitude {float(answer)}°" in why
        else:
            words = {"YES": "is retrograde", "NO": "is direct", "DEPENDS": "depends on the time and the zone"}
            assert words.get(answer, answer) in why


@pytest.mark.parametrize(
    ("version", "name", "words"),
    [
        ("v0", "si-001", "Venus is at longitude 309.6622°, and Aquarius runs from 300° to 330°."),
        ("v0", "sd-001", "The Moon starts in Libra but enters Scorpio at 09:23 UTC on 10 April 2009"),
        ("v1", "sl-001", "are at UTC+05:45 then, so 16:24 there is 10:39 UTC on 9 August 1986."),
        ("v1", "ll-001", "are at UTC−04:00 then, which makes it 01:00:45 local time on 17 August 1991."),
        ("v2", "lo-001", "An answer within 0.001° is right."),
        ("v2", "cr-001", "An answer within 2 hours is right"),
    ],
)
def test_explanations_give_the_figures_of_the_key(examples, version, name, words):
    item, _, entry = examples[version, name]
    assert words in explain(item, entry)


def test_the_sites_search_leads_from_an_id_to_its_question(visit, v0):
    page = visit("install/", searchable=True)
    box, found = page.get_by_role("textbox", name="Search"), page.locator(".md-search-result__link:visible")
    # "in" and "as" are words that the theme's search would drop.
    for typed, title in (
        ("in-033", "in-033 in version 0"),
        ("AS 7", "as-007 in version 2"),
        ("v2 lo-001", "lo-001 in version 2"),
    ):
        box.fill(typed)
        expect(found.locator("h1")).to_have_text([title])
    box.fill("si-017.")
    expect(found).to_contain_text([v0.question(v0.by_id["si-017"])])
    box.press("Enter")
    page.wait_for_url("**/questions/v0/#si-017")
    expect(page.locator("#si-017 .why")).to_be_in_viewport()
    box.fill("si-999")
    expect(page.locator(".md-search-result li:visible")).to_have_text(["No question has the id si-999."])


def test_the_sites_search_finds_options_and_words_that_look_like_ids(visit):
    page = visit("submit/", searchable=True)
    box, found = page.get_by_role("textbox", name="Search"), page.locator(".md-search-result__link:visible")
    for typed, option in (("--html", "--html"), ("run —max-tok", "--max-tokens"), ("--out", "--out")):
        box.clear()
        expect(found).to_have_count(0)
        box.fill(typed)
        expect(found.first).to_contain_text(option)
        assert all(option in text for text in found.all_inner_texts())
    box.fill("--no-such-option")
    expect(page.locator(".md-search-result li:visible")).to_have_text(["No page names --no-such-option."])
    box.clear()
    box.press_sequentially("DE440")
    expect(page.locator(".md-search-result__list mark").first).to_contain_text("DE440", ignore_case=True)
    box.press("Enter")
    page.wait_for_url(lambda url: "/submit/" not in url)
    expect(page.locator("article.md-content__inner")).to_contain_text("DE440", ignore_case=True)


def test_a_failed_load_of_the_ids_is_tried_again(visit):
    page = visit("install/")
    page.route("**/questions.json", lambda route: route.fulfill(body="<p>Sign in to this network"))
    box = page.get_by_role("textbox", name="Search")
    box.fill("si-001")
    expect(page.locator(".found-exactly")).to_contain_text("could not be loaded")
    page.unroute("**/questions.json")
    box.press("Enter")
    page.wait_for_url("**/questions/v0/#si-001")


def test_enter_waits_for_the_ids_on_a_slow_line(visit):
    page, held = visit("install/", searchable=True), []
    page.route("**/questions.json", lambda route: held.append(route))
    box = page.get_by_role("textbox", name="Search")
    box.press_sequentially("si-001")
    # These are the theme's own results, which Enter must not follow.
    page.wait_for_selector(".md-search-result__list a")
    box.press("Enter")
    # Playwright calls the route's handler only while the test is asking it for something.
    assert eventually(lambda: page.title() and held)
    held[0].continue_()
    page.wait_for_url("**/questions/v0/#si-001")


def test_on_a_phone_the_search_scrolls_to_a_question_of_the_open_page(visit):
    page = visit("questions/v0/", viewport=PHONE)
    page.click("label.md-header__button[for=__search]")
    page.wait_for_selector("body[data-md-scrolllock]", state="attached")
    page.get_by_role("textbox", name="Search").first.fill("lu-040")
    page.click(".found-exactly a")
    page.wait_for_selector("body:not([data-md-scrolllock])", state="attached")
    expect(page.locator("#lu-040 .why")).to_be_in_viewport()


def test_an_opened_answer_is_in_the_address(visit):
    page = visit("questions/v3/?body=Mars")
    entry = page.locator(".entry:visible").first
    for ending in (f"#{entry.get_attribute('id')}", ""):
        entry.locator("summary").click()
        page.wait_for_url(lambda url, ending=ending: url.endswith(f"?body=Mars{ending}"))


def test_a_results_misses_lead_to_their_replies(visit):
    page = visit("results/v2-smollm2-360m/")
    link = page.locator("#misses ~ ul a[href*=outcome]").first
    count = int(link.inner_text().split()[0])
    link.click()
    expect(page.locator(".filters [role=status]")).to_have_text(f"Showing {count} of 600")


def query(page):
    return dict(parse_qsl(urlsplit(page.url).query))


def shown(page):
    return page.locator(".entry:not([hidden])").evaluate_all("entries => entries.map(entry => entry.id)")


def test_filters_are_in_the_address_and_survive_back(visit):
    v2 = RawSet("v2")
    expected = [
        item["id"]
        for item in v2.items
        if (item["family"], item["rung"]) == ("aspect-time", 0.1)
        and "Sun" in (v2.key[item["id"]]["facts"]["body"], v2.key[item["id"]]["facts"]["other"])
        and "1950" <= v2.key[item["id"]]["answer"][:4] <= "2030"
    ]
    page = visit("questions/v2/?from=1950&to=2030")
    for name, value in (("family", "aspect-time"), ("rung", "0.1"), ("body", "Sun")):
        page.select_option(f"[name={name}]", value)
    assert shown(page) == expected != []
    assert query(page) == {
        "family": "aspect-time",
        "body": "Sun",
        "rung": "0.1",
        "from": "1950",
        "to": "2030",
    }

    page.get_by_role("link", name="other engines").click()
    # A click returns before the next page has come, and Chromium cannot go back from between two pages.
    page.wait_for_url("**/second-opinions/")
    page.go_back()
    expect(page.locator("[name=rung]")).to_have_value("0.1")
    assert shown(page) == expected

    page.evaluate("location.hash = 'lo-001'")
    expect(page.locator("#lo-001 .why")).to_be_visible()
    assert query(page) == {}
    page.go_back()
    expect(page.locator(".filters [role=status]")).to_have_text(f"Showing {len(expected)} of 600")
    page.get_by_role("button", name="Clear the filters").click()
    assert (len(shown(page)), query(page)) == (600, {})


def test_the_filters_search_knows_families_and_needs_no_accents(visit, v1):
    page = visit("questions/v1/?search=asuncion&family=gone&to=x&from=1801")
    assert shown(page) == [item["id"] for item in v1.items if "Asunción" in item["prompt"]] != []
    expect(page.locator("[name=family]")).to_have_value("")
    page.fill(".filters [name=search]", "station-local-date")
    assert shown(page) == [item["id"] for item in v1.items if item["family"] == "station-local-date"]


def test_the_filters_search_prefers_a_whole_word_to_the_start_of_one(visit):
    key = RawSet("v3").key
    page = visit("questions/v3/")
    for typed, body in (("moon", "Moon"), ("jupi", "Jupiter"), ("(", None)):
        page.fill(".filters [name=search]", typed)
        assert shown(page) == [name for name, entry in key.items() if entry["facts"]["body"] == body]


ASCENDING = [
    ["−2 min", "900 ms", "1.5 s", "90 s", "2\xa0min", "1 h", "1 h 5 min", "70 min", "23 hours", "2 days"],
    ["−1°", "−0.5″", "1e-3″", "<0.01″", "0.2″", "59″", "1′", "1,800″", "1°", "1° 30′", "100′"],
    ["389 B", "2 kB", "1,152 kB", "2 MB"],
    ["9.5% (7.0–12.1)", "9.75%", "10.0%", "100%"],
    ["5″", "1′", "0.25", "0.3", "9 March 1950", "1 April 1950", "1950-02-01", "1950-10-01", "not available"],
]


def test_cells_are_ordered_by_their_units(visit):
    sort = """async lists => {
        const { compareCells } = await import("./assets/quantities.js");
        return lists.map(list => list.reverse().sort(compareCells));
    }"""
    assert visit("").evaluate(sort, ASCENDING) == ASCENDING


def test_the_404_page_offers_a_way_on(visit):
    page = visit("404.html")
    links = page.locator("article a").evaluate_all("links => links.map(link => link.href)")
    assert [page.request.get(link).status for link in links] == [200] * 5
