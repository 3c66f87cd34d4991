"""The final reading beside the strict one, and what a report says of the difference."""

import json
import shutil

import pytest

from skyfacts import SkyfactsError, score_replies
from tests.helpers import REPOSITORY, assert_refused, jsonl, run
from tests.runs.scripted import chat_server, completion

WORKING = "It is between Cancer and Virgo, yes or no, from 2000-01-01 to 2000-01-02.\n\n"


def write(path, replies):
    path.write_text(jsonl({"id": name, "reply": text} for name, text in replies.items()))
    return path


@pytest.fixture
def boxed(v0, tmp_path):
    replies = {name: f"{WORKING}$\\boxed{{{entry['answer']}}}$" for name, entry in v0.key.items()}
    return write(tmp_path / "boxed.jsonl", replies)


@pytest.fixture
def depends(v0, tmp_path):
    return write(tmp_path / "depends.jsonl", dict.fromkeys(v0.by_id, "DEPENDS"))


def test_boxed_answers_are_all_final_and_the_gap_is_explained(boxed):
    report = json.loads(run("score", boxed, "--json").stdout)
    assert (report["headline"], report["strict"]["correct"], report["final"]["correct"]) == ("strict", 0, 300)
    assert {tally["final"]["score"] for tally in report["families"].values()} == {1}
    assert {(row["final"], row["outcome"], row["status"]) for row in report["rows"]} == {
        (True, "unparsed", "off-form")
    }
    shown = run("score", boxed).stdout
    assert shown.startswith("skyfacts v0: 0.0% strict\n0 right, 300 off-form, of 300")
    assert "100.0 percentage points between the strict and the final score are the form" in shown
    assert "\\boxed{Aquarius}" in shown
    assert "unparsed" not in shown


def test_another_reading_leads_the_report_and_decides_its_misses(boxed):
    shown = run("score", boxed, "--reading", "final", "--misses").stdout
    assert shown.startswith(
        "skyfacts v0: 100.0% final (the set's own score is 0.0% strict)\n300 right, of 300"
    )
    assert "accepted:" not in shown


@pytest.mark.parametrize(("off_form", "explained"), [(15, False), (16, True)])
def test_only_a_gap_of_more_than_five_points_is_explained(v0, off_form, explained):
    replies = {name: f"Answer: {v0.key[name]['answer']}" for name in list(v0.key)[:off_form]}
    assert any("form of the replies" in note for note in score_replies(replies)["notes"]) == explained


def test_the_api_takes_a_reading():
    assert score_replies({"si-001": "Answer: Aquarius"}, reading="final")["outcomes"]["right"] == 1
    with pytest.raises(SkyfactsError, match="reading must be one of"):
        score_replies({"si-001": "Leo"}, reading="kind")


def test_a_winner_is_never_named_without_the_reading_that_reverses_it(boxed, depends):
    shown = run("compare", boxed, depends).stdout
    assert "By the strict reading B is ahead" in shown
    assert "The final reading reverses this: A 100.0%, B 13.3%" in shown
    result = json.loads(run("compare", boxed, depends, "--reading", "final", "--json").stdout)
    assert (result["onlyA"], result["onlyB"], result["reversedBy"][0]) == (260, 0, "strict")


def test_empty_replies_are_counted_and_a_cut_off_one_has_no_final_answer(tmp_path):
    rows = [
        {"id": "si-001", "reply": "Aquarius", "cut_off": True},
        {"id": "si-002", "reply": "", "cut_off": True},
        {"id": "si-003", "reply": " \n"},
        {"id": "si-004", "reply": "<think>Leo, or"},
        {"id": "si-005", "reply": "No idea"},
    ]
    (tmp_path / "r").write_text(jsonl(rows))
    report = json.loads(run("score", tmp_path / "r", "--json").stdout)
    assert [row["status"] for row in report["rows"][:5]] == [
        "right",
        "cut off",
        "empty",
        "empty",
        "no answer",
    ]
    assert (report["empty"], report["strict"]["correct"], report["final"]["correct"]) == (3, 1, 0)
    assert (
        "3 replies are empty (1 counted as cut off). Usually the token" in run("score", tmp_path / "r").stdout
    )


def ask(questions, script, *options):
    with chat_server(questions, script) as server:
        return run(
            "run", "--model", "scripted", "--base-url", server.url, *options, env={"OPENAI_API_KEY": ""}
        )


def test_a_trial_is_scored_on_what_was_asked_and_names_its_set(v1, tmp_path):
    def script(name, _):
        return completion("" if name == "sl-001" else f"**Answer: {v1.key[name]['answer']}**")

    done = ask(v1, script, "--set", "v1", "--limit", 10, "--out", tmp_path / "run")
    assert done.stdout == run("score", tmp_path / "run").stdout
    assert done.stdout.startswith(
        "skyfacts v1, a trial: 0.0% strict on the 10 of its 500 questions that were asked"
    )
    assert "90.0 percentage points" in done.stdout
    assert "1 reply is empty" in done.stdout
    report = json.loads(run("score", tmp_path / "run", "--json").stdout)
    assert (report["count"], report["trial"]["count"], report["trial"]["final"]["score"]) == (500, 10, 0.9)
    whole = REPOSITORY / "downloads/results/v1-smollm2-135m"
    assert "only the 10 of 500 questions asked of both" in run("compare", tmp_path / "run", whole).stdout


def test_a_run_finds_its_private_set_and_takes_no_other(v0, tmp_path):
    private = tmp_path / "sets/mine"
    private.mkdir(parents=True)
    for file, document in (("items.json", v0.document), ("key.json", v0.key_document)):
        (private / file).write_text(json.dumps(document | {"version": "private-0123abcd"}))
    ask(v0, lambda *_: completion("Leo"), "--set", private, "--limit", 1, "--out", tmp_path / "runs/a")
    assert "private-0123abcd, a trial" in run("score", tmp_path / "runs/a").stdout
    shutil.copy(v0.folder / "items.json", private)
    assert_refused(run("score", tmp_path / "runs/a"), "private-0123abcd, which is not where it was", "--set")
