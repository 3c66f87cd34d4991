"""System prompts, samples and prices, from the command line to the report."""

import json
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from scipy import stats

from skyfacts.base import paired_tests
from skyfacts.base.statistics import clustered_interval
from tests.helpers import assert_refused, jsonl, read_json, snapshot
from tests.runs.scripted import chat_server, completion, failure


def test_a_system_prompt_is_sent_recorded_and_part_of_the_run(v0, ask_here, right, tmp_path):
    (tmp_path / "system.txt").write_text("Be brief ♎", encoding="utf-16")
    with chat_server(v0, right) as server:
        assert ask_here(server, "--limit", 1, "--system-file", tmp_path / "system.txt").returncode == 0
        assert ask_here(server, "--limit", 2, "--system", "Be brief ♎").returncode == 0
        assert_refused(ask_here(server), "holds a run with the system")
        assert_refused(ask_here(server, "--system", " "), "is empty")
    assert [r["messages"][0] for r in server.requests] == [{"role": "system", "content": "Be brief ♎"}] * 2
    assert read_json(tmp_path / "run/run.json")["system"] == "Be brief ♎"


def test_a_setting_may_be_nested_only_to_the_limit(v0, ask_here, right):
    with chat_server(v0, right) as server:
        for depth in (201, 300, 50_000):
            assert_refused(ask_here(server, "--setting", f"a={'[' * depth}{']' * depth}"), "nested", status=2)
        for limit in (1, 2):
            deepest = "a=" + '{"a":' * 200 + "1" + "}" * 200
            assert ask_here(server, "--limit", limit, "--setting", deepest).returncode == 0


def test_samples_resume_and_extend_and_leave_one_reply_an_id(v0, ask_here, right, report, tmp_path):
    folder, times = tmp_path / "run", Counter()

    def script(name, _):
        times[name] += 1
        odd = {
            ("si-001", 1): failure(400, "no"),
            ("sd-001", 2): failure(400, "no"),
            ("rd-001", 3): completion("?"),
        }
        return odd.get((name, times[name])) or right(name)

    options = ("--limit", 4, "--concurrency", 1)
    with chat_server(v0, script) as server:
        assert_refused(ask_here(server, *options, "--samples", 2), "2 samples failed")
        assert set(read_json(folder / "run.json")["errors"]) == {"si-001", "sd-001#2"}
        assert report(folder)["planned"]["strict"]["score"] == 0.75
        with (folder / "samples.jsonl").open("a") as file:
            file.write('{"id": "sd-001", "rep')
        done = ask_here(server, *options, "--samples", 3, "--price-in", 2, "--price-out", 10)
        before = snapshot(folder)
        assert_refused(ask_here(server, *options), "the samples 3, not 1")
    assert (snapshot(folder), len(server.asked), read_json(folder / "run.json")["samples"]) == (before, 14, 3)
    for phrase in (
        "91.7% strict (95% CI",
        "mean of 3 samples",
        "agree on 75.0%",
        "84 and 36 in all",
        "0.000528 in",
    ):
        assert phrase in done.stdout
    standalone = subprocess.check_output([sys.executable, v0.folder / "scorer.py", folder / "replies.jsonl"])
    assert json.loads(standalone)["strict"]["correct"] == 4
    assert report(folder, "--epoch", 3)["strict"]["correct"] == 3
    misses = report(folder, "--misses")["misses"]
    assert [(row["id"], row["sample"], row["reply"]) for row in misses if row["reply"]] == [
        ("rd-001", 3, "?")
    ]
    assert report(folder)["usage"]["secondsPerQuestion"] > 0


def inspect_log(path, v0, marks):
    samples = [
        {
            "id": name,
            "epoch": epoch,
            "output": {"completion": entry["answer"] if mark else "?"},
            "working_time": epoch,
        }
        for (name, entry), row in zip(v0.key.items(), marks, strict=True)
        for epoch, mark in enumerate(row, start=1)
    ]
    path.write_text(json.dumps({"eval": {}, "samples": samples}))
    return path


def random_marks(seed, samples, count=300):
    random = np.random.default_rng(seed)
    return random.random((count, samples)) < random.beta(1, 1, (count, 1))


def test_epochs_give_a_mean_with_a_clustered_interval(v0, report, tmp_path):
    marks = random_marks(1, 4)
    scored, means = report(inspect_log(tmp_path / "log", v0, marks)), marks.mean(axis=1)
    assert (scored["count"], scored["samples"]["replies"], scored["outcomes"]["right"]) == (
        300,
        1200,
        marks.sum(),
    )
    assert scored["strict"]["score"] == pytest.approx(marks.mean(), abs=5e-5)
    expected = stats.t.interval(0.95, 299, means.mean(), stats.sem(means))
    assert scored["intervals"]["strict"] == pytest.approx(expected, abs=5e-4)
    assert scored["samples"]["agreement"] == pytest.approx(np.isin(means, (0, 1)).mean(), abs=5e-5)
    pairs = [marks[:, a] == marks[:, b] for a in range(4) for b in range(a)]
    assert scored["samples"]["pairAgreement"] == pytest.approx(np.mean(pairs), abs=5e-5)
    assert scored["usage"]["secondsPerQuestion"] == 2.5


@pytest.mark.parametrize("correct", [0, 7, 30])
def test_samples_that_always_agree_do_not_narrow_the_interval(correct):
    expected = stats.binomtest(correct, 30).proportion_ci(method="wilson")
    assert clustered_interval([1] * correct + [0] * (30 - correct), 300) == pytest.approx(tuple(expected))


@pytest.mark.parametrize(("count", "at_most"), [(4, 1), (60, 0.97)])
def test_the_clustered_interval_covers_the_truth(count, at_most):
    shares = (random_marks(seed, 5, count).mean(axis=1).tolist() for seed in range(2000))
    intervals = (clustered_interval(each, 5 * count) for each in shares)
    assert 0.935 < np.mean([low < 0.5 < high for low, high in intervals]) <= at_most


def test_the_sign_flip_test_is_scipys(monkeypatch):
    differences = random_marks(2, 3, 13).mean(axis=1) - random_marks(3, 4, 13).mean(axis=1)
    exact = stats.permutation_test((differences,), np.sum, permutation_type="samples", n_resamples=np.inf)
    assert paired_tests.sign_flip_test(differences.tolist()) == pytest.approx(exact.pvalue)
    many = (random_marks(4, 3).mean(axis=1) - random_marks(5, 4).mean(axis=1)).tolist()
    p_value = paired_tests.sign_flip_test(many)
    monkeypatch.setattr(paired_tests, "_MOST_EXACT_STEPS", 0)
    assert paired_tests.sign_flip_test(many) == pytest.approx(p_value, abs=0.01)


def test_a_comparison_pairs_the_questions_means(v0, command, tmp_path):
    a, b = random_marks(6, 3), random_marks(7, 1)
    files = inspect_log(tmp_path / "a", v0, a), inspect_log(tmp_path / "b", v0, b)
    result = json.loads(command("compare", *files, "--json").stdout)
    expected = stats.ttest_rel(a.mean(axis=1), b.mean(axis=1))
    assert result["difference"] == pytest.approx(a.mean() - b.mean(), abs=5e-5)
    assert result["interval"] == pytest.approx(tuple(expected.confidence_interval()), abs=2e-3)
    assert result["pValue"] == pytest.approx(expected.pvalue, abs=0.03)
    assert "Sign-flip test" in command("compare", *files).stdout


def test_a_cost_needs_both_prices_and_says_what_it_covers(command, tmp_path):
    file, prices = tmp_path / "file", ("--price-in", 1.5, "--price-out", 4)
    file.write_text(jsonl([{"id": "si-001", "reply": "Leo"}]))
    assert_refused(command("score", file, "--price-in", 1), "needs both", status=2)
    assert_refused(
        command("score", file, "--price-in", "nan", "--price-out", 1), "must be a number", status=2
    )
    assert "no token counts" in command("score", file, *prices).stdout
    usage = {"prompt_tokens": 2_000_000, "completion_tokens": 500_000}
    file.write_text(file.read_text() + jsonl([{"id": "si-002", "reply": "Leo", "usage": usage}]))
    printed = command("score", file, *prices).stdout
    assert "in the 1 of 2 replies that have counts" in printed
    assert "5.00 a question; 5.00 in all" in printed


def test_export_puts_the_system_prompt_and_settings_where_each_provider_wants_them(v0, command):
    options = (
        "--model",
        "m",
        "--system",
        "Hi",
        "--temperature",
        0,
        "--max-tokens",
        9,
        "--setting",
        "top_p=0.5",
    )
    shared, asked = (
        {"model": "m", "temperature": 0, "top_p": 0.5},
        {"role": "user", "content": v0.items[0]["prompt"]},
    )
    line = command("export", "--format", "openai-batch", *options).stdout.splitlines()[0]
    messages = [{"role": "system", "content": "Hi"}, asked]
    assert json.loads(line)["body"] == shared | {"max_completion_tokens": 9, "messages": messages}
    request = json.loads(command("export", "--format", "anthropic-batch", *options).stdout)["requests"][0]
    assert request["params"] == shared | {"max_tokens": 9, "system": "Hi", "messages": [asked]}
    assert_refused(command("export", "--format", "csv", *options), "has no place", status=2)
