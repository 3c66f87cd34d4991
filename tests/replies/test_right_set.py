"""A file is scored on the set that it answers, and by the records that were meant, or it is refused."""

import json
from pathlib import Path

import pytest

from tests.helpers import RawSet, assert_one_message, assert_refused, jsonl, run

SAMPLES = Path(__file__).with_name("samples")


def perfect(questions, form="{}"):
    return [{"id": name, "reply": form.format(entry["answer"])} for name, entry in questions.key.items()]


@pytest.fixture
def score(tmp_path):
    def scored(content, *options):
        (path := tmp_path / "replies").write_text(content if isinstance(content, str) else jsonl(content))
        return run("score", path, *options)

    return scored


def report_of(done):
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.fixture(scope="module")
def private(tmp_path_factory):
    folders = [tmp_path_factory.mktemp("private") / "set" for _ in "ab"]
    for seed, folder in enumerate(folders):
        run("draw", "--out", folder, "--seed", seed, "--count", 10, "--family", "sign-at-instant")
    return list(map(RawSet, folders))


@pytest.mark.parametrize(
    "form",
    [
        "Some working, 12.5°.\n{}\n\nLet me know if you need more!",
        "<answer>\nThe Julian date is 2427105.27.\n{}\n</answer>",
        "{}\n\nThis may differ by up to 0.5°.",
    ],
)
def test_exact_answers_score_in_full_whatever_surrounds_them(score, v2, form):
    report = report_of(score(perfect(v2, form), "--json"))
    assert (report["benchmark"]["version"], report["scorer"], report["points"]["score"]) == ("v2", 4, 1)


def test_replies_to_a_private_set_score_on_no_other(score, private):
    own, other = private
    assert report_of(score(perfect(own), "--json", "--set", own.folder))["points"]["score"] == 1
    assert_one_message(score(perfect(own)), own.document["version"], "--set")
    assert_one_message(score(perfect(own), "--set", other.folder), own.document["version"])


def test_a_file_that_names_a_private_set_is_refused(score, private):
    assert_one_message(score([{"id": "si-001", "reply": "Leo", "set": private[0].name}]), "not v0")


def test_the_ids_choose_the_version(score, v1):
    assert score(perfect(v1)).stdout.splitlines()[0].endswith("v1: 100.0% strict")
    assert_one_message(score(perfect(v1), "--set", "v0"), "no id matches a question of v0")


def test_a_number_is_a_reply(score):
    rows = report_of(score([{"id": "lo-001", "reply": 169.3911}], "--json"))["rows"]
    assert [row["id"] for row in rows if row["final"]] == ["lo-001"]


def first_row(*arguments):
    return report_of(run("score", *arguments, "--json"))["rows"][0]


@pytest.mark.parametrize(
    ("name", "paths", "where"),
    [
        ("openai-evals.jsonl", ("sample_id", "data.sampled"), "type=sampling"),
        ("promptfoo-two-providers.json", ("vars.id", "response.output"), "provider.id=a:m"),
    ],
)
def test_where_picks_the_records_and_the_refusal_offers_it(name, paths, where):
    given = (SAMPLES / name, "--id-column", paths[0], "--reply-column", paths[1])
    refusal = run("score", *given)
    assert_refused(refusal, f"--where {where}")
    assert "--id-column" not in refusal.stderr
    assert first_row(*given, "--where", where)["status"] == "right"
    assert_one_message(run("score", *given, "--where", f"{where}x"), "no record has")


def test_a_finish_reason_may_be_an_object():
    paths = ("--id-column", "instance.id", "--reply-column", "result.completions.0.text")
    assert first_row(SAMPLES / "helm-cut.json", *paths, "--reading", "final")["status"] == "cut off"


def test_a_question_column_may_hold_row_numbers(score):
    assert report_of(score("Question,id,reply\n1,si-001,Aquarius\n", "--json"))["strict"]["correct"] == 1


def test_an_instant_with_the_day_first_draws_a_warning(score):
    done = score([{"id": "cr-001", "reply": "16/08/1909 15:56:02"}])
    assert done.returncode == 0
    assert "16/08/1909" in done.stderr
