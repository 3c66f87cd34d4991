"""From a chat window to a score on a sample. How a paste is read is tested in `test_chat_reading.py`."""

import re
from collections import Counter
from pathlib import Path

from playwright.sync_api import expect

from tests.pages.screens import PHONE
from tests.pages.test_in_chromium import HOSTILE, serious_violations

PASTES = Path(__file__).with_name("pastes")


def asked(page):
    page.wait_for_function("document.querySelector('[name=message]')?.value")
    return re.findall(r"^([a-z]{2}-\d+): ", page.input_value("[name=message]"), re.M)


def paste(page, text):
    page.fill("[name=answer]", text)
    page.click("[name=read]")
    page.wait_for_selector(".outcome > p:not(:empty)")


def test_a_visitor_copies_pastes_corrects_and_sees_a_sample_score_on_a_phone(visit, v0):
    page = visit("", viewport=PHONE, permissions=["clipboard-read", "clipboard-write"])
    page.locator(".hero").get_by_role("link", name="Try it in a chat").click()
    page.wait_for_url("**/chat/#*")
    ids = asked(page)
    assert sorted(Counter(v0.by_id[name]["family"] for name in ids).values()) == [2] * 5
    page.click("[name=copy]")
    expect(page.locator(".copied")).to_contain_text("Copied")
    message = page.evaluate("navigator.clipboard.readText()")
    assert all(v0.question(v0.by_id[name]) in message for name in ids)
    page.reload()
    assert asked(page) == ids

    paste(page, message)
    expect(page.locator(".report")).to_contain_text("No answers were found")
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
    assert page.locator(".reply").last.text_content() == f"{ids[8]}: {said[-1]}"
    assert serious_violations(page) == []
    assert {(request.method, "?" in request.url) for request in visit.requests} == {("GET", False)}


def test_a_visitor_settles_a_flag_goes_back_and_reloads_without_losing_anything(visit):
    page = visit("chat/#v0-10-7")
    asked(page)
    text = (PASTES / "v0-10-7-correction.txt").read_text(encoding="utf-8")
    text += "\n\nGood luck!"
    paste(page, text)
    expect(page.locator(".report > .reply")).to_have_text("Good luck!")
    doubtful, field = page.locator(".doubtful"), page.locator("[name=si-044]")
    expect(doubtful.locator(".reply")).to_have_text(["si-044: Gemini", "si-044: Taurus"])
    expect(field).to_have_accessible_description("Give the name of the sign. Read as Taurus.")
    field.fill("Leo or Virgo")
    expect(doubtful.locator(".reading")).to_have_text("No single answer can be read in this.")
    field.press("Enter")
    expect(page.locator("[name=sd-007]")).to_be_focused()
    page.get_by_role("button", name="Use Gemini").click()
    expect(doubtful.locator(".reading")).to_have_text("Read as Gemini.")

    page.click("[name=mark]")
    page.reload()
    expect(page.locator(".headline")).to_contain_text("9 of 10 right")
    expect(page.locator("[name=answer]")).to_have_value(text)
    page.click("[name=back]")
    expect(field).to_have_value("Gemini")
    page.get_by_role("button", name="Use Taurus").click()
    page.click("[name=mark]")
    expect(page.locator(".headline")).to_contain_text("10 of 10 right")
    expect(page.locator(".report")).not_to_contain_text("You corrected")
    assert {(request.method, "?" in request.url) for request in visit.requests} == {("GET", False)}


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
    expect(page.locator(".headline")).to_contain_text("24 answers need a look")
    page.click("[name=redraw]")
    assert (asked(page) != ids, page.input_value("[name=answer]")) == (True, "")
    paste(page, "\n".join(f"{name}: 1" for name in ids))
    expect(page.locator(".report")).to_contain_text("not in the message above")
    page.go_back()
    expect(page.locator("[name=answer]")).to_have_value(HOSTILE)
    assert asked(page) == ids
