"""From a chat window to a score on a sample. The pastes are model-written."""

import json
import re
from collections import Counter
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.helpers import RawSet
from tests.pages.screens import PHONE
from tests.pages.test_in_chromium import HOSTILE, serious_violations

PASTES = sorted(Path(__file__).with_name("pastes").glob("*.txt"))


def listed(line, before="Here are my answers:\n\n", after="\n\nTell me if you want the 2024 dates too!"):
    return lambda answers: before + "\n".join(line.format(n=n, id=i, a=a) for n, i, a in answers) + after


def in_turn(*layouts):
    return lambda answers: "\n\n".join(layout(answers) for layout in layouts)


BLOCK = listed("{id}: {a}", "```text\n", "\n```")
WORKING = listed("### {id}\n1. Find the day: JD 2433352.8.\n2. My first guess is Leo, or 10.5°.\n", "", "")
WRONG_NOTES = listed("- {id}: Leo, or 10.5°", "Notes:\n", "")
LAYOUTS = {
    "as asked": BLOCK,
    "working and notes around the block": in_turn(WORKING, BLOCK, WRONG_NOTES),
    "code in the working": in_turn(lambda _: "```python\nprint(10.5)\n```", BLOCK),
    "a block copied without its fences": in_turn(WORKING, listed("{id}: {a}", "## Final answers\n")),
    "second thoughts": in_turn(listed("{id}: Leo", "```\n", "\n```"), BLOCK),
    "numbers and ids": listed("{n}. {id}: {a}"),
    "arrows": listed("- `{id}` → {a}"),
    "bold labels": listed("**{n}. {id}:** {a}  "),
    "a table": listed("| {n} | {id} | **{a}** | low |", "| # | ID | Answer | Confidence |\n|--|--|--|--|\n"),
    "JSON": lambda answers: "```json\n" + json.dumps({i: a for _, i, a in answers}, indent=2) + "\n```",
}
READ = """async ({version, texts}) => {
    const [{answersIn}, {drawSample}, sets] = await Promise.all(["chat/answers", "chat/sample", "scoring/sets"].map(
        (name) => import(new URL(`../assets/${name}.js`, location.href))));
    const questions = await sets.publishedSet(sets.siteOf(document.querySelector(".chat")), version);
    const isRight = ({question, value}) => questions.scorer.mark(question, "", question.accepted, value).final;
    return Object.fromEntries(Object.entries(texts).flatMap(([name, text]) => {
        const missed = answersIn(text, drawSample(questions, 10, 7), questions).filter((each) => !isRight(each));
        return missed.map((each) => [name, each.text]);
    }));
}"""


def asked(page):
    page.wait_for_function("document.querySelector('[name=message]')?.value")
    return re.findall(r"^([a-z]{2}-\d+): ", page.input_value("[name=message]"), re.M)


def paste(page, text):
    page.fill("[name=answer]", text)
    page.click("[name=read]")
    page.wait_for_selector(".outcome > p:not(:empty)")


@pytest.mark.parametrize("version", ["v0", "v1", "v2", "v3"])
def test_answers_are_found_however_they_are_laid_out(visit, version):
    page, key, bar = visit(f"chat/#{version}-10-7"), RawSet(version).key, " ± 0.01" * (version == "v3")
    answers = [(n, name, key[name]["answer"] + bar) for n, name in enumerate(asked(page), start=1)]
    texts = {name: layout(answers) for name, layout in LAYOUTS.items()}
    texts |= {path.name: path.read_text(encoding="utf-8") for path in PASTES if path.name.startswith(version)}
    assert page.evaluate(READ, {"version": version, "texts": texts}) == {}


def test_a_visitor_copies_pastes_corrects_and_sees_a_sample_score_on_a_phone(visit, v0):
    page = visit("", viewport=PHONE, permissions=["clipboard-read", "clipboard-write"])
    page.locator(".hero").get_by_role("link", name="Try it in a chat").click()
    ids = asked(page)
    assert sorted(Counter(v0.by_id[name]["family"] for name in ids).values()) == [2] * 5
    page.click("[name=copy]")
    expect(page.locator(".copied")).to_contain_text("Copied")
    message = page.evaluate("navigator.clipboard.readText()")
    assert all(v0.question(v0.by_id[name]) in message for name in ids)
    page.reload()
    assert asked(page) == ids

    paste(page, message)
    expect(page.locator(".problem")).to_contain_text("no answers")
    said = [v0.key[name]["answer"] for name in ids[:7]] + ["Leo or Virgo, YES or NO <img src=x>"] * 2
    paste(page, f"{message}\n\nAssistant\n" + "\n".join(map(": ".join, zip(ids, said, strict=False))))
    expect(page.locator(".headline")).to_have_text("3. Check what was read: 3 answers need a look")
    assert [each.input_value() for each in page.locator(".review input").all()] == [*said[:7], "", "", ""]
    assert "Accepted" not in page.locator(".outcome").inner_text()
    assert serious_violations(page) == []

    page.fill(f"[name={ids[7]}]", v0.key[ids[7]]["answer"])
    page.click("[name=mark]")
    expect(page.locator(".headline")).to_have_text("8 of 10 right (80.0%) on a sample of v0")
    expect(page.locator(".headline")).to_be_in_viewport(ratio=1)
    for phrase in ("not comparable with a full run", "You corrected 1 answer.", "49.0% to 94.3%"):
        expect(page.locator(".report")).to_contain_text(phrase)
    expect(page.locator(".marks strong")).to_have_text(["right"] * 8 + ["no answer", "missing"])
    assert page.locator(".reply").last.text_content() == said[-1]
    assert serious_violations(page) == []
    assert {(request.method, "?" in request.url) for request in visit.requests} == {("GET", False)}


def test_a_note_never_replaces_a_listed_answer_and_is_flagged(visit, v0):
    page = visit("chat/#v0-10-7")
    answers = {name: v0.key[name]["answer"] for name in asked(page)} | {"si-044": "Gemini"}
    paste(page, "\n".join(map(": ".join, answers.items())) + "\n\nClose calls:\n- si-044: nearly Taurus")
    expect(page.locator(".doubtful")).to_contain_text("Elsewhere it says Taurus")
    page.click("[name=mark]")
    expect(page.locator(".headline")).to_contain_text("9 of 10 right")


def test_version_3_is_marked_in_points(visit, v3):
    page = visit("chat/#v3-10-1")
    ids = asked(page)
    assert len({v3.key[name]["facts"]["body"] for name in ids}) == 10
    paste(page, "\n".join(f"{name}: {v3.key[name]['answer']} ± 0.018" for name in ids))
    page.click("[name=mark]")
    # Four digits, of the 7.255 from 180° down to 0.00001°.
    expect(page.locator(".headline")).to_have_text("55.1% of the points on a sample of v3")
    expect(page.locator(".finding")).to_contain_text("No verdict: these are too few questions")
    expect(page.locator(".plot .estimates .held")).to_have_count(10)


def test_other_questions_clear_the_paste_and_back_returns_to_it(visit, v2):
    page = visit("chat/#v2-24-3")
    ids = asked(page)
    assert len({(v2.by_id[name]["family"], v2.by_id[name]["rung"]) for name in ids}) == len(ids) == 24
    paste(page, HOSTILE)
    expect(page.locator(".problem")).to_contain_text("No answers to these questions were found")
    page.click("[name=redraw]")
    assert (asked(page) != ids, page.input_value("[name=answer]")) == (True, "")
    paste(page, "\n".join(f"{name}: 1" for name in ids))
    expect(page.locator(".problem")).to_contain_text("answers to other questions")
    page.go_back()
    expect(page.locator("[name=answer]")).to_have_value(HOSTILE)
    assert asked(page) == ids
