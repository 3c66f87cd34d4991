"""Text pasted from a chat."""

import json

import pytest

from skyfacts import SkyfactsError

REPLIES = {"si-001": "Leo", "rd-002": "NO", "lu-003": "2041-03-07"}
LINES = [
    *(
        "{id}: {reply}",
        "{n}. {id}: {reply}",
        "{n}) {id} – {reply}",
        "[{n}] {id} = {reply}",
        "- {id} - {reply}",
    ),
    *(
        "* **{id}**: {reply}",
        "• **{id}:** {reply}",
        "`{id}` → {reply}",
        "> _{id}_ -> {reply}",
        "{id} {reply}",
    ),
    *("Question {id}. {reply}", "{id} (the Moon): {reply}", "### {id}\n\n{reply}\n", "{id}:\n  {reply}"),
    *("{id}\t{reply}", "{id}, {reply}", "{id} | {reply}"),
]
SURROUNDINGS = [
    "{}",
    "Sure, here are my answers:\n\n{}\n\nLet me know if you need more!",
    "Here you go.\n{}\nHope that helps!",
    "Answers for si-001 to lu-003:\n```text\n{}\n```\nAnything else?",
    "# Answers\n{}\n\n---\n\n*These are estimates.*\n",
]


def lines(form):
    return "\n".join(form.format(n=n, id=a, reply=b) for n, (a, b) in enumerate(REPLIES.items(), start=1))


def known(replies):
    return {name: text for name, text in replies.texts.items() if name in REPLIES}


@pytest.mark.parametrize("around", SURROUNDINGS)
@pytest.mark.parametrize("form", LINES)
def test_lines_are_read_without_the_remarks_around_them(read, form, around):
    assert known(read(around.format(lines(form)))) == REPLIES


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("form", ["✅ {id} → {reply}", "• `{id}` – {reply}", "“{id}”: {reply}"])
def test_symbols_at_the_start_do_not_hide_the_encoding(read, form, encoding):
    assert read(lines(form).encode(encoding)).texts == REPLIES


BLOCKS = {
    "table": "| ID | Answer |\n|:--|--:|\n" + lines("| {id} | {reply} |"),
    "table without borders": "ID | Answer\n--- | ---\n" + lines("{id} | {reply}"),
    "table with other names": "| # | Question | **Result** |\n|-|-|-|\n"
    + lines("| {n} | **{id}** | {reply} |"),
    "table with questions": "| ID | Question | Answer |\n|-|-|-|\n" + lines("| {id} | In short? | {reply} |"),
    "a table each": lines("Next:\n\n| ID | Kind {n} |\n|---|---|\n| {id} | {reply} |\n"),
    "fenced csv": "```csv\nid,reply\n" + lines("{id},{reply}") + "\n```",
    "fenced json": f"```json\n{json.dumps(REPLIES, indent=1)}\n```",
    "bare json": json.dumps(REPLIES, indent=1),
    "headings between": lines("## Part {n}\n{id}: {reply}\n\n**Yes/No questions**\n"),
    "remarks between": lines("{id}: {reply}").replace("NO", "NO\n\nShall I go on?\n\nOf course."),
}


@pytest.mark.parametrize("block", BLOCKS)
def test_tables_files_and_sections_are_read(read, block):
    replies = read(f"Sure, here they are:\n\n{BLOCKS[block]}\n\nTell me if you want the working, too.\n")
    assert (replies.texts, replies.warnings) == (REPLIES, [])


def test_a_cell_may_hold_line_breaks_quotes_and_bars(read):
    assert read('|id|reply|\n|-|-|\n|si-001|"a \\| b<br>Leo|').texts == {"si-001": '"a | b\nLeo'}


@pytest.mark.parametrize(
    "form", ["Let me see.\n\nIt is close.\n{}", "Working:\n\n**Answer: {}**", "{}\nI checked."]
)
def test_replies_of_several_lines_are_kept_whole(read, form):
    replies = {name: form.format(text) for name, text in REPLIES.items()}
    pasted = "\n\n".join(f"{name}: {text}" for name, text in replies.items())
    assert read(f"{pasted}\n\nI hope this helps!").texts == replies


def test_a_long_reply_among_short_ones_is_kept_whole(read):
    replies = {
        "si-001": "Leo\nNo, wait: it is Virgo.",
        "si-002": "Leo",
        "si-003": "Leo",
        "si-004": "Hm.\n\nLeo",
    }
    assert read("".join(f"{a}: {b}\n" for a, b in replies.items()) + "Bye!").texts == replies


@pytest.mark.parametrize("remark", ["Dates after 2040 are less sure.", "si-001 was close to Virgo"])
def test_a_closing_remark_that_names_an_answer_is_left_out_with_a_warning(read, remark):
    replies = read(f"{lines('{id}: {reply}')}\n\n{remark}")
    assert replies.texts == REPLIES
    assert "took the reply to lu-003 to end with '2041-03-07'" in replies.warnings[0]


def test_lines_that_a_table_displaces_get_a_warning(read):
    replies = read(f"{BLOCKS['table']}\n\nFinal answers:\n```\nsi-001: Virgo\nrd-002: NO\n```")
    [warning] = replies.warnings
    assert ":9: read the table, and left out the lines that open with an id (2)" in warning


def test_an_unknown_id_and_an_empty_reply_stay_apart_from_the_others(read):
    replies = read("si-001: Leo\nsi-02: Virgo\nsi-003:\nsi-004: Leo")
    assert replies.texts == {"si-001": "Leo", "si-02": "Virgo", "si-003": None, "si-004": "Leo"}


REFUSED = {
    ":1: the reply to si-001 seems to hold the one to si-002": "si-001: Leo, si-002: Virgo",
    "seems to hold the one to si-003": "si-001: Leo\nFor SI_003 I get Virgo\nsi-004: Leo",
    ":3: a second reply to 'si-001'": "si-001: Leo\nSorry:\nsi-001: Virgo",
    "no id matches": "sl-001: Leo",
    "no column looks like the reply": "| ID | Body | Sign |\n|-|-|-|\n| si-001 | Venus | Leo |",
}


@pytest.mark.parametrize("message", REFUSED)
def test_ambiguous_text_is_refused(read, message):
    with pytest.raises(SkyfactsError, match=message):
        read(REFUSED[message])
