"""A secret that a program or an engine prints is neither shown nor stored. Every key here is made up."""

import json
import shlex
import sys

import pytest

from skyfacts.base.program_secrets import ProgramRedactor
from skyfacts.base.programs import ErrorTail
from tests.helpers import REPOSITORY, assert_one_message, run, snapshot

KEY = "Zq7/Lm4+Xw9_Rt2-Vb8.Kn5"
HEX = "9f86d081884c7d659a2feaa0c55ad015"


def everything_kept(done, folder):
    return done.stdout + done.stderr + b"".join(snapshot(folder).values()).decode()


@pytest.fixture
def ask(tmp_path):
    """Runs Python's `source`, in which `key` is a secret of its environment."""

    def ask(flag, source):
        (tmp_path / "bot.py").write_text(
            f"import json, os, sys, time\nkey = os.environ['AZURE_KEY']\n{source}"
        )
        words = shlex.join([sys.executable, "-S", str(tmp_path / "bot.py")])
        options = ("--model", "bot", "--out", tmp_path / "run", "--limit", 1)
        return everything_kept(run("run", flag, words, *options, env={"AZURE_KEY": KEY}), tmp_path / "run")

    return ask


@pytest.mark.parametrize(
    "source", ["print('used', key)", "sys.exit('used ' + key)", "print('used', key, file=sys.stderr)"]
)
def test_a_programs_key_is_hidden_wherever_it_prints_it(ask, source):
    kept = ask("--command", source)
    assert "used [secret]" in kept
    assert KEY[:7] not in kept


@pytest.mark.parametrize(
    "source",
    [
        "sys.exit(key)",
        "print('.' * 45, key, flush=True)",
        "say(id=key)",
        "say(error='.' * 285 + key)",
        "say(unsupported=key)",
        "say(value=key)",
        "say(value={'name': key} if request['kind'] == 'about' else 1)",
    ],
)
def test_an_engines_key_is_hidden_before_its_words_are_shortened(ask, source):
    kept = ask(
        "--engine",
        "def say(**fields): print(json.dumps({'id': request['id'], **fields}), flush=True)\n"
        f"for request in map(json.loads, sys.stdin): {source}",
    )
    assert "[secret]" in kept
    assert KEY[:7] not in kept


@pytest.mark.parametrize("filler", [b".", b" "])
@pytest.mark.parametrize("length", [490, 1_990, 63_990])
def test_no_part_of_a_key_survives_the_cutting_of_standard_error(filler, length):
    tail = ErrorTail(ProgramRedactor([], {"API_KEY": KEY}))
    for piece in (KEY[:9].encode(), KEY[9:].encode(), filler * length, b"end"):
        tail.add(piece)
    assert tail.last_words().endswith("end")
    assert KEY[-3:] not in tail.last_words()


@pytest.mark.parametrize(
    ("arguments", "environment", "secret"),
    [
        *(([], {name: KEY}, KEY) for name in ("OPENAI_API_KEY", "HF_TOKEN", "GITHUB_PAT", "API_KEY_2")),
        ([], {"API_KEY": f"{KEY}\n"}, KEY),
        ([], {"API_KEY": KEY}, "Zq7%2FLm4%2BXw9_Rt2-Vb8.Kn5"),
        ([], {"API_KEYS": f"{KEY},{HEX}"}, HEX),
        ([], {"PGPASSWORD": "hunter2hunter2"}, "hunter2hunter2"),
        ([], {"DB_PASSWORD": "correct horse battery staple"}, "correct horse battery staple"),
        ([], {"DATABASE": "postgres://me:hunter2hunter2@db/sky"}, "hunter2hunter2"),
        ([], {"MISTRAL": HEX}, HEX),
        (["--api-key", KEY], {}, KEY),
        ([f"--key={KEY}"], {}, KEY),
        ([f"TOKEN={KEY}", "bot"], {}, KEY),
        (["-H", f"x-api-key: {KEY}"], {}, KEY),
        (["-H", f"Authorization: Bearer {KEY}"], {}, KEY),
        (["-u", f"me:{KEY}"], {}, KEY),
        ([json.dumps({"model": "m", "api_key": KEY})], {}, KEY),
        (["-c", f"bot --fast --token {KEY} | tail"], {}, KEY),
        ([HEX], {}, HEX),
    ],
)
def test_secrets_are_found_in_the_environment_and_the_arguments(arguments, environment, secret):
    redactor = ProgramRedactor(arguments, environment)
    assert redactor.in_message(f"<{secret}>") == "<[secret]>"
    assert redactor.in_reply(f"<{secret}>") == "<[secret]>"


@pytest.mark.parametrize(
    ("text", "secret"),
    [
        ("Incorrect API key provided: {}.", f"sk-proj-{HEX}"),
        ("{}", f"AIza{HEX}"),
        ("{}", "AKIA" + "EXAMPLE0" * 2),
        ("{}", "eyJhbGciOiJub25lIn0.eyJzdWIiOiJtZSJ9.c2ln"),
        ("> Authorization: Bearer {}", HEX),
        ("{{'x-api-key': '{}'}}", HEX),
        ("GET /v1?key={}&alt=sse", HEX),
        ("https://me:{}@localhost/", "hunter2"),
    ],
)
def test_a_key_from_a_programs_own_files_is_known_by_its_shape(text, secret):
    assert ProgramRedactor([], {}).in_reply(text.format(secret)) == text.format("[secret]")


UNLUCKY = {
    "OPENAI_API_KEY": "anything",
    "ANSWER_KEY": "Sagittarius",
    "CACHE_KEY": "2024-01-01T12:00:00Z",
    "SORT_KEY": "123.456789",
    "MAX_TOKEN": "10000000",
}


@pytest.mark.parametrize(
    "reply",
    [
        "If anything, Sagittarius",
        "2024-01-01T12:00:00Z ± 10000000 s",
        "123.456789",
        "The Water Bearer 312.456789",
        "the water-bearer 312deg27min24sec",
        "The key: 2451545.0000000, and the secret: precession",
        "Call hf_hub_download_and_cache for a risk-free-approximation-2024",
    ],
)
def test_an_ordinary_reply_is_never_altered(reply):
    assert ProgramRedactor(["--key", "Sagittarius"], UNLUCKY).in_reply(reply) == reply


def test_no_published_reply_is_altered():
    files = sorted((REPOSITORY / "downloads").rglob("replies.jsonl"))
    replies = [json.loads(line)["reply"] for file in files for line in file.read_bytes().splitlines()]
    assert replies
    redactor = ProgramRedactor([], UNLUCKY)
    assert [reply for reply in replies if redactor.in_reply(reply) != reply] == []


def test_an_error_still_says_where_a_key_was_sought(tmp_path):
    redactor = ProgramRedactor(["--key-env", "MY_OWN_KEY"], {"MY_OWN_KEY": "", "KEY_FILE": str(tmp_path)})
    message = f"no key in MY_OWN_KEY or {tmp_path}"
    assert redactor.in_message(message) == message


def test_a_key_set_as_in_a_shell_is_refused_unseen(tmp_path):
    done = run("run", "--command", f"API_KEY={KEY} cat", "--model", "bot", "--out", tmp_path / "run")
    assert_one_message(done, "cannot set API_KEY")
    assert KEY[:7] not in done.stderr
