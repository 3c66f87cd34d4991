"""From a chat window to a score on a sample."""

import json
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from tests.helpers import RawSet
from tests.pages.test_in_chromium import HOSTILE, PHONE, serious_violations


def listed(line, before="Here are my answers:\n\n", after="\n\nTell me if you want the 2024 dates too!"):
    return lambda answers: before + "\n".join(line.format(n=n, id=i, a=a) for n, i, a in answers) + after


def in_turn(*layouts):
    return lambda answers: "\n\n".join(layout(answers) for layout in layouts)


WORKING = listed(
    "### Question {n}\n1. Find the day: JD 2433352.8.\n2. My first guess is Leo, or 10.5°.\n", "", ""
)
NOTES = "Notes:\n1. I used mean motion, as of 2000.\n2. No tools."
LAYOUTS = {
    "as asked": listed("{n}. {id}: {a}"),
    "numbers": listed("{n}) {a}"),
    "ids": listed("- `{id}` → {a}"),
    "bold labels": listed("**{n}. {id}:** {a}  "),
    "bold answers": listed("{n}. **{a}** — though Leo and Virgo were near in 1999"),
    "an aside": listed("Q{n}: {a} (estimated from mean motion)"),
    "a table": listed("| {n} | {id} | **{a}** | low |", "| # | ID | Answer | Confidence |\n|--|--|--|--|\n"),
    "a table as shown": listed("{n}\tWas it Leo?\t{a}", "No.\tQuestion\tBest estimate\n"),
    "working under headings": listed("**Question {n}**\n\n1. Leo at first.\n2. It moved.\n\n**Answer:** {a}\n"),
    "indented steps": listed("{n}. Working:\n   1. Leo at first.\n   2. It moved.\n\n   Answer: {a}"),
    "working, then a list": in_turn(WORKING, listed("{n}. {a}", "## Final answers\n")),
    "a list, then notes": in_turn(listed("{n}. {id}: {a}"), lambda _: NOTES),
    "second thoughts": in_turn(listed("{n}. Leo", after=""), listed("{n}. {a}", "Wait, I redid them.\n")),
    "JSON": lambda answers: "```json\n" + json.dumps({i: a for _, i, a in answers}, indent=2) + "\n```",
    "one line": lambda answers: " ".join(f"{n}. {a}" for n, _, a in answers),
    "no numbers": listed("{a}", after=""),
}  # fmt: skip
READ = """async ({version, texts}) => {
    const [{answersIn}, {drawSample}, sets] = await Promise.all(["chat/answers", "chat/sample", "scoring/sets"].map(
        (name) => import(new URL(`../assets/${name}.js`, location.href))));
    const questions = await sets.publishedSet(sets.siteOf(document.querySelector(".chat")), version);
    const sample = drawSample(questions, 10, 7);
    const isRight = (q, value) => questions.scorer.mark(q, "", q.accepted, value).final;
    return Object.fromEntries(Object.entries(texts).flatMap(([name, text]) => {
        const answers = answersIn(text, sample, questions);
        const missed = sample.filter((q) => !isRight(q, answers.get(q.id)?.value));
        return missed.map((q) => [name, answers.get(q.id) ?? q.id]);
    }));
}"""


def asked(page):
    page.wait_for_function("document.querySelector('[name=message]').value")
    return re.findall(
        r"^\d+\. (\S+): ", page.input_value("[name=message]").partition("The questions")[2], re.M
    )


def answer(page, text):
    page.fill("[name=answer]", text)
    page.click("[name=mark]")
    page.wait_for_selector(".outcome > p:not(:empty)")


@pytest.mark.parametrize("version", ["v0", "v1", "v2"])
def test_answers_are_found_however_they_are_laid_out(visit, version):
    page, key = visit(f"chat/#{version}-10-7"), RawSet(version).key
    answers = [(n, name, key[name]["answer"]) for n, name in enumerate(asked(page), start=1)]
    texts = {name: layout(answers) for name, layout in LAYOUTS.items()}
    assert page.evaluate(READ, {"version": version, "texts": texts}) == {}


def test_a_visitor_copies_pastes_and_sees_a_sample_score_on_a_phone(visit, v0):
    page = visit("chat/", viewport=PHONE, permissions=["clipboard-read", "clipboard-write"])
    ids = asked(page)
    assert sorted(Counter(v0.by_id[name]["family"] for name in ids).values()) == [2] * 5
    page.click("[name=copy]")
    expect(page.locator(".copied")).to_contain_text("Copied")
    message = page.evaluate("navigator.clipboard.readText()")
    assert all(v0.question(v0.by_id[name]) in message for name in ids)
    page.reload()
    assert asked(page) == ids

    answer(page, message)
    expect(page.locator(".problem")).to_contain_text("no answers")
    said = [v0.key[name]["answer"] for name in ids[:8]] + ["Leo or Virgo, YES or NO <img src=x>"]
    answer(
        page, message + "\n\nAssistant\n" + "\n".join(f"{n}. {each}" for n, each in enumerate(said, start=1))
    )
    expect(page.locator(".headline")).to_have_text("8 of 10 right (80.0%) on a sample of v0")
    expect(page.locator(".headline")).to_be_in_viewport(ratio=1)
    for phrase in ("not comparable with a full run", "asked all at once", "49.0% to 94.3%"):
        expect(page.locator(".report")).to_contain_text(phrase)
    expect(page.locator(".marks strong")).to_have_text(["right"] * 8 + ["no answer", "missing"])
    assert page.locator(".reply").last.text_content() == said[-1]
    assert serious_violations(page) == []
    assert {(request.method, "?" in request.url) for request in visit.requests} == {("GET", False)}


def test_the_ladder_is_even_and_other_answers_are_noticed(visit):
    page, v2 = visit("chat/#v2-24-3"), RawSet("v2")
    ids = asked(page)
    assert len({(v2.by_id[name]["family"], v2.by_id[name]["rung"]) for name in ids}) == len(ids) == 24
    answer(page, HOSTILE)
    expect(page.locator(".problem")).to_contain_text("No answers were found")
    page.select_option("[name=set]", "v1")
    answer(page, "\n".join(f"{n}. {name}: 1" for n, name in enumerate(ids, start=1)))
    expect(page.locator(".problem")).to_contain_text("answers to other questions")
    before = asked(page)
    page.click("[name=redraw]")
    assert asked(page) != before
