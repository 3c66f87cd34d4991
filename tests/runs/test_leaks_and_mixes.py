"""No secret or address is kept, no two models are blended, and every provider's fault is read as it is meant."""

import json
import shutil

import pytest

from skyfacts.publication.result import Result
from skyfacts.releases.checks import check_everything
from skyfacts.replies.run_folder import RunFolder
from tests.helpers import assert_one_message, assert_refused, edit_json, jsonl, run, snapshot
from tests.runs.scripted import chat_server, completion, failure, said_in_pieces

SECRET = "s3cret-0123456789"


@pytest.mark.parametrize(
    "setting",
    [
        f"api_key={SECRET}",
        f"apiKey={SECRET}",
        f'extra_headers={{"X-Auth-Token": "{SECRET}"}}',
        f'headers={{"X-Odd": "Bearer {SECRET}"}}',
        f'tools=[{{"type": "mcp", "authorization": "{SECRET}"}}]',
        f"api_base=https://me:{SECRET}@example.org",
    ],
)
def test_a_secret_among_the_settings_is_refused(v0, ask_here, command, right, tmp_path, setting):
    with chat_server(v0, right) as server:
        done = ask_here(server, "--setting", setting)
    assert_one_message(done, "--api-key-env", "--header-env")
    assert (server.asked, SECRET in done.stderr, (tmp_path / "run").exists()) == ([], False, False)
    assert_one_message(
        command("export", "--format", "openai-batch", "--model", "m", "--setting", setting), "secret"
    )


def test_settings_that_only_sound_secret_are_sent(v0, ask_here, right):
    settings = ("prompt_cache_key=sky", "eos_token=</s>", "max_new_tokens=9", "user=the bearer of news")
    with chat_server(v0, right) as server:
        assert ask_here(server, "--limit", 1, *(f"--setting={each}" for each in settings)).returncode == 0


def test_headers_and_a_password_that_a_server_repeats_are_redacted(v0, tmp_path):
    def echo(*_):
        return failure(400, f"{server.headers['Authorization']} {server.headers['X-Team']} for pa/ss")

    with chat_server(v0, echo) as server:
        url = server.url.replace("//", "//me:pa%2Fss@")
        options = ("--model", "m", "--limit", 1, "--header-env", "X-Team=TEAM", "--out", tmp_path / "run")
        done = run("run", "--base-url", url, *options, env={"OPENAI_API_KEY": "", "TEAM": SECRET})
    assert (server.headers["Authorization"], server.headers["X-Team"]) == ("Basic bWU6cGEvc3M=", SECRET)
    kept = str(snapshot(tmp_path)) + done.stdout + done.stderr
    assert [each for each in ("bWU6cGEvc3M", "pa/ss", "pa%2Fss", SECRET) if each in kept] == []


KEY = "k3y/0123456789+abcdef/XYZ"


def escaped(sent, character, escape):
    status, body, *_ = sent
    return status, json.dumps(body).replace(character, escape)


ECHOES = {
    "an escaped slash": lambda: escaped(completion(f"It is {KEY}"), "/", r"\/"),
    "a numbered escape": lambda: escaped(completion(f"It is {KEY}"), "+", r"\u002B"),
    "an escaped letter": lambda: escaped(completion("Leo", reasoning=KEY), "k3y", r"\u006b3y"),
    "an error": lambda: escaped(failure(400, f"Bad key {KEY}"), "/", r"\u002f"),
    "JSON within JSON": lambda: completion(json.dumps({"key": KEY}).replace("/", r"\/")),
    "JSON that is torn": lambda: (500, f'{{"key": "{KEY}'.replace("/", r"\/")),
    "deltas": lambda: said_in_pieces(f"It is {KEY}"),
    "parts": lambda: completion([{"type": "text", "text": text} for text in (KEY[:9], KEY[9:])]),
}


@pytest.mark.parametrize("echo", ECHOES.values(), ids=ECHOES)
def test_a_key_that_comes_back_escaped_or_in_pieces_is_redacted(v0, tmp_path, echo):
    with chat_server(v0, lambda *_: echo()) as server:
        options = ("--model", "m", "--limit", 1, "--retries", 0, "--out", tmp_path / "run")
        done = run("run", "--base-url", server.url, *options, env={"OPENAI_API_KEY": KEY})
    kept = str(snapshot(tmp_path)) + done.stdout + done.stderr
    assert "[API key]" in kept
    assert "abcdef" not in kept


@pytest.fixture
def older_run(downloads, tmp_path):
    """A whole run whose settings hold a key, as they once could."""
    folder = shutil.copytree(downloads / "results/v0-smollm2-135m", tmp_path / "older")
    settings = {"api_key": SECRET, "extra_headers": {"Authorization": f"Bearer {SECRET}"}, "seed": 1}
    edit_json(folder / "run.json", lambda record: record.update(settings=settings, note=f"Used {SECRET}"))
    return folder


def test_a_secret_in_an_older_run_is_never_published(older_run, command, downloads):
    out = downloads / "results/older"
    assert command("import", older_run, "--out", out, "--name", "Tiny, at dawn").returncode == 0
    for result in (Result(RunFolder(older_run)), Result(RunFolder(out))):
        assert (result.settings, SECRET in str(result.downloads)) == ({"seed": "1"}, False)
    assert (result.label, result.self_reported) == ("Tiny, at dawn", False)
    assert SECRET not in str(snapshot(out)) + command("score", older_run, "--json").stdout


def drift_in_runs():
    checks = check_everything()
    return [str(each.file) for check in (next(checks), next(checks)) for each in check.drift]


def test_a_run_into_the_published_folder_keeps_no_address_or_error(v0, command, right, downloads):
    out = downloads / "results/direct"

    def script(name, _):
        return failure(400, "No account 77") if name == "si-002" else completion(f"I am at {server.url}")

    with chat_server(v0, script) as server:
        assert_refused(
            command("run", "--model", "m", "--base-url", server.url, "--out", out), "No account 77"
        )
    assert [each for each in ("127.0.0.1", "account") if each in str(snapshot(out))] == []
    assert drift_in_runs() == []
    edit_json(out / "run.json", lambda record: record.update(endpoint=server.url))
    command("seal", out)
    assert drift_in_runs() == [str(out / "run.json")]


def test_replies_from_another_model_are_not_blended(v0, ask_here, right, lines):
    with chat_server(v0, right) as server:
        ask_here(server, "--limit", 2)
    with chat_server(v0, lambda name, _: (200, right(name)[1] | {"model": "other"})) as server:
        assert_refused(ask_here(server, "--limit", 4), "'other'", "'scripted'", "--allow-mixed")
        assert len(lines()) == 2
        assert "4 right" in ask_here(server, "--limit", 4, "--allow-mixed").stdout


def coded(code):
    return 400, {"error": {"code": code, "message": "The model tiny-1 would not"}}


@pytest.mark.parametrize(
    "sent",
    [
        *map(coded, ("invalid_prompt", "content_policy_violation", "bio_policy", "cyber_policy")),
        (200, {"promptFeedback": {"blockReason": "OTHER"}}),
        completion("Aquarius", "SPII"),
    ],
)
def test_a_policy_refusal_is_stored_and_not_asked_again(v0, ask_here, sent):
    with chat_server(v0, lambda *_: sent) as server:
        assert "1 refused" in ask_here(server, "--limit", 1).stdout
    assert len(server.asked) == 1


@pytest.mark.parametrize(
    "sent",
    [
        coded("tool_use_failed"),
        completion(None, "MALFORMED_FUNCTION_CALL"),
        completion("", "function_call_filter: MALFORMED_FUNCTION_CALL"),
    ],
)
def test_a_malformed_tool_call_is_retried_and_never_stops_the_run(v0, ask_here, lines, sent):
    with chat_server(v0, lambda *_: sent) as server:
        assert_refused(ask_here(server, "--limit", 6, "--retries", 1), "6 questions failed")
    assert (len(server.asked), lines()) == (12, [])


def test_an_unknown_finish_reason_is_named_wherever_the_reply_is_read(v0, ask_here, report, tmp_path):
    status, body = completion("Leo Leo Leo", "repetition")
    with chat_server(v0, lambda *_: (status, body)) as server:
        assert "finish reason 'repetition'" in ask_here(server, "--limit", 1).stdout
    (tmp_path / "batch").write_text(jsonl([{"custom_id": "si-001", "response": {"body": body}}]))
    (tmp_path / "table").write_text("id,reply,finish_reason\nsi-001,Leo,repetition")
    for name in ("run/replies.jsonl", "batch", "table"):
        assert "'repetition'" in " ".join(report(tmp_path / name)["notes"])


def test_a_leaderboard_tells_efforts_apart_and_prices_one_sample(v0, command, right, tmp_path):
    with chat_server(v0, right) as server:
        for effort, samples in (("low", 1), ("high", 3)):
            options = ("--setting", f"reasoning_effort={effort}", "--temperature", 1, "--samples", samples)
            prices = ("--price-in", 1e6, "--price-out", 0, "--limit", 2)
            command(
                "run",
                "--model",
                "alpha",
                "--base-url",
                server.url,
                "--out",
                tmp_path / effort,
                *options,
                *prices,
            )
    rows = json.loads(command("leaderboard", tmp_path / "low", tmp_path / "high", "--json").stdout)["rows"]
    assert {row["name"]: row["cost"] for row in rows} == {
        "alpha (reasoning_effort=low)": 2 * 7,
        "alpha (reasoning_effort=high)": 2 * 7,
    }


def test_anthropics_batch_leaves_room_to_think_and_to_answer(command):
    given = ("export", "--format", "anthropic-batch", "--model", "m", "--setting")
    thinking = 'thinking={{"type": "enabled", "budget_tokens": {}}}'
    fields = json.loads(command(*given, thinking.format(31_999)).stdout)["requests"][0]["params"]
    assert (fields["max_tokens"], "temperature" in fields) == (32_000, False)
    assert_one_message(command(*given, thinking.format(32_000)), "budget_tokens", "--max-tokens")
