"""Pin a released commit: what users stored with it, and what it answered.

Run it in a checkout of that commit, so that the commit's own code and loopback servers do the work:

    git worktree add ../released COMMIT
    cp tests/compatibility/*.py ../released/tests/compatibility/    # make the folder if it is missing
    cd ../released
    PYTHONPATH="$PWD/generator" python -m tests.compatibility.record COMMIT

Then copy the new `tests/compatibility/COMMIT/` back, and add its digest to `test_programs.py`. Each
baseline holds its calls beside their results, so calls added here do not disturb an earlier release.

Nothing asks a real service. The replies come from a script, not a model, and the samples in the Horizons
records are the stand-in's, not Horizons'.
"""

import csv
import io
import json
import shlex
import shutil
import sys
from contextlib import chdir
from pathlib import Path
from tempfile import TemporaryDirectory

import skyfacts
from tests.compatibility import observe
from tests.compatibility.comparison import masked
from tests.compatibility.releases import HERE, SCORERS
from tests.evidence.stand_in import stand_in
from tests.helpers import REPOSITORY, SITE_URL, jsonl
from tests.runs.scripted import completion

NOTICE = """\
Made by commit {commit}, through `../record.py`. Do not edit or record again.

- `stored/` is what a user kept. Its replies come from a script, not a model. The samples in
  `stored/stand-in-records/` come from the loopback stand-in, which serves skyfacts' own values: they are not Horizons'.
- `expected/` is what the commit answered. `<any>` stands for a value that is free to change.
"""
DRAWS = {
    f"private-{rules}": f"--rules {rules} --count {count} --seed compatibility --from 2022 --to 2029"
    for rules, count in (("v0", 10), ("v1", 10), ("v2", 12), ("v3", 10))
}
MODEL = "--model scripted-not-a-real-model --concurrency 1 --retries 0"
RUNS = {
    "finished-run": {"set": "private-v1", "options": f"{MODEL} --note 'A scripted server.'"},
    "half-finished-run": {
        "set": "private-v0",
        "options": f"{MODEL} --tools --temperature 0 --max-tokens 64 --setting reasoning_effort=low",
    },
    "sampled-run": {"set": "private-v2", "options": f"{MODEL} --samples 2 --system 'Be brief.'"},
    "responses-trial": {"set": "private-v3", "options": f"{MODEL} --api responses --max-tokens 64"},
    "command-trial": {"set": "private-v1", "options": f"{MODEL} --command 'cat -u'"},
    "engine-trial": {"set": "private-v3", "options": f"{MODEL} --engine {observe.TOY_ENGINE}"},
    "engine-run": {"set": "private-v3", "options": f"{MODEL} --engine {observe.TOY_ENGINE}"},
}
LONDON = {"latitude": 51.5074, "longitude": -0.1278}
CLAIMS = [
    {"kind": "sign", "body": "sun", "sign": "aquarius", "instant": "1985-02-16T04:56+05:30"},
    {"kind": "sign", "body": "moon", "sign": "scorpio", "date": "2024-01-06"},
    {"kind": "retrograde", "body": "Mercury", "date": "2024-04-25", "zone": "Asia/Kolkata"},
    {"kind": "ingress", "body": "Sun", "sign": "Aries", "date": "2024-04-13", "zodiac": "sidereal"},
    {"kind": "phase", "phase": "new", "date": "2024-04-09", "zone": "Asia/Tokyo"},
    {"kind": "rising", "sign": "libra", "local": "2024-03-31T01:30", "zone": "Europe/London", **LONDON},
]
MORE_CLAIMS = [
    {"kind": "sign", "body": "Mars", "sign": "Leo", "local": "2024-10-27T01:30", "zone": "Europe/London"},
    {"kind": "sign", "body": "Moon", "sign": "Libra", "date": "2024-01-05", "zone": "America/Chicago"},
    {"kind": "retrograde", "body": "Mercury", "instant": "2024-04-10T00:00Z"},
    {"kind": "retrograde", "body": "Venus", "local": "2025-03-20T12:00", "zone": "Asia/Tokyo"},
    {"kind": "retrograde", "body": "Mercury", "date": "2024-04-02"},
    {"kind": "ingress", "body": "Saturn", "sign": "Pisces", "date": "2025-09-01", "zone": "Europe/Paris"},
    {"kind": "ingress", "body": "Sun", "sign": "Leo", "date": "2024-01-01"},
    {"kind": "phase", "phase": "full", "date": "2024-04-23"},
    {"kind": "phase", "phase": "first-quarter", "date": "2024-04-01"},
    {"kind": "rising", "sign": "Virgo", "instant": "2000-01-01T00:00Z", "zodiac": "sidereal", **LONDON},
]
BAD_CLAIM = {"kind": "retrograde", "body": "Vulcan", "date": "2024-04-02"}
SPAN = {"from": "2024-04-01", "to": "2024-04-09"}
EVENT_FILTERS = [{}, {"body": "Moon", "kind": "ingress", "zone": "Asia/Tokyo", "zodiac": "sidereal"}]
MOMENTS = [
    {"instant": "2024-04-08T18:00Z"},
    {"body": "Moon", "local": "2024-10-27T01:30", "zone": "Europe/London", "zodiac": "sidereal", **LONDON},
]
# The theme's files, and the scripts and styles that only the pages load, are not addresses to keep.
UNADDRESSED = ("assets/", "search/", ".")


def flags(arguments):
    return shlex.join(word for name, value in arguments.items() for word in (f"--{name}", str(value)))


def commands():
    events = f"events {flags(SPAN)}"
    export = "export --set private-v1 --format"
    printing = {
        "json": [
            *(f"fact {flags(claim)} --json" for claim in CLAIMS),
            "score finished-run --set private-v1 --json",
            "score half-finished-run --set private-v0 --json --misses",
            "score replies.jsonl --set private-v0 --format json",
            "compare replies.jsonl half-finished-run --set private-v0 --json",
            "compare filled.csv batch-results.jsonl --set private-v1 --json",
            f"{export} anthropic-batch --model scripted",
            "score sampled-run --json --price-in 2 --price-out 8",
            "score sampled-run --epoch 2 --json",
            "compare sampled-run measured.jsonl --set private-v2 --json",
            "leaderboard sampled-run measured.jsonl --set private-v2 --json",
            "leaderboard imported-result --json",
            "score engine-run --json --misses --fail-under -100",
            "score engine-trial --json",
            "score command-trial --json",
            "score responses-trial --json",
            "score estimates.jsonl --set private-v3 --json --fail-under 99",
            "score measured.jsonl --set private-v2 --family longitude --json",
            "compare estimates.jsonl engine-run --json --fail-if-worse",
            "leaderboard estimates.jsonl engine-run responses-trial --json",
        ],
        "jsonl": [
            f"{events} --format jsonl",
            f"{events} {flags(EVENT_FILTERS[1])} --format jsonl",
            "score half-finished-run --set private-v0 --format replies",
            "score filled.csv --set private-v1 --id-column id --reply-column reply --format replies",
            "score batch-results.jsonl --set private-v1 --format replies",
            "export --set private-v0 --format jsonl",
            f"{export} openai-batch --model scripted --max-tokens 64",
            f"{export} openai-batch --model scripted --api responses",
        ],
        "csv": [
            f"{events} --format csv",
            f"{events} --zone Asia/Tokyo --body mercury --body venus --format csv",
            "score finished-run --set private-v1 --format csv",
            "score replies.jsonl --set private-v0 --format csv --misses",
            f"{export} csv",
            "score sampled-run --format csv",
            "leaderboard sampled-run measured.jsonl --set private-v2 --format csv",
            "score estimates.jsonl --set private-v3 --format csv",
            "leaderboard estimates.jsonl engine-run --format csv",
        ],
    }
    listed = [{"command": command, "prints": form} for form, each in printing.items() for command in each]
    return [
        *listed,
        {"command": "fact --batch -", "prints": "jsonl", "input": jsonl([*MORE_CLAIMS, BAD_CLAIM])},
    ]


def function_calls():
    def call(function, *arguments, **keywords):
        return {"function": function, "arguments": arguments, "keywords": keywords}

    return [
        *(call("check_sky_fact", **claim) for claim in [*CLAIMS, BAD_CLAIM]),
        *(call("find_sky_events", *SPAN.values(), **only) for only in EVENT_FILTERS),
        call("find_sky_events", *SPAN.values(), body=["Mercury", "Venus"], kind=["station", "ingress"]),
        *(call("get_sky_positions", **moment) for moment in MOMENTS),
        call("get_sky_positions", "2024-04-08T18:00Z", body=["Sun", "Mars"]),
        call("score_replies", {"si-001": "Aries", "rd-001": "I say no.", "lu-001": None}, "private-v0"),
        call("score_replies", {"lo-001": "123.4", "cr-001": "2024-01-01 00:00:00"}, "private-v2"),
        call("score_replies", {"es-001": "123.4 ± 5", "es-002": "Answer: 20 +/- 0.5"}, "private-v3"),
        call("load_set", "no-such-set"),
    ]


def tool_calls():
    arguments = {
        "check_sky_fact": [*CLAIMS, BAD_CLAIM],
        "find_sky_events": [SPAN | only for only in EVENT_FILTERS],
        "get_sky_positions": MOMENTS,
    }
    return [{"tool": tool, "arguments": each} for tool, listed in arguments.items() for each in listed]


def store_plain_replies(folder):
    key = skyfacts.load_set(folder / "private-v0").key
    rows = [{"id": name, "reply": f"Scripted.\n{entry['answer']}"} for name, entry in key.items()]
    rows[0]["reply"], rows[1]["reply"], rows[2]["reply"] = None, "=1+1", "It depends, says the script."
    (folder / "replies.jsonl").write_text(jsonl([*rows, {"id": "zz-001", "reply": "Leo"}]), encoding="utf-8")


def store_measured_replies(folder):
    key = skyfacts.load_set(folder / "private-v2").key
    rows = [{"id": name, "reply": f"Scripted.\nAnswer: {entry['answer']}"} for name, entry in key.items()]
    rows[0]["cut_off"] = True
    (folder / "measured.jsonl").write_text(jsonl(rows), encoding="utf-8")


def store_estimates(folder):
    key = skyfacts.load_set(folder / "private-v3").key
    rows = [{"id": name, "reply": f"Scripted.\n{entry['answer'][:5]} ± 0.05"} for name, entry in key.items()]
    (folder / "estimates.jsonl").write_text(jsonl(rows), encoding="utf-8")


def store_imported_result(folder, source):
    """Only a result on a published version can be imported."""
    source.write_text(jsonl({"id": item["id"], "reply": "Leo"} for item in skyfacts.load_set("v0").items))
    statement = "--model scripted-not-a-real-model --temperature 0 --note 'A script.'"
    observe.succeed(f"import {source} --set v0 {statement} --out imported-result", folder)


def store_filled_sheet(folder):
    key = skyfacts.load_set(folder / "private-v1").key
    sheet = observe.succeed("export --set private-v1 --format csv", folder)
    reader = csv.DictReader(io.StringIO(sheet.removeprefix("\N{BYTE ORDER MARK}")))
    with (folder / "filled.csv").open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.DictWriter(file, reader.fieldnames)
        writer.writeheader()
        writer.writerows(row | {"reply": key[row["id"]]["answer"]} for row in reader)


def store_batch_results(folder):
    requests = observe.succeed("export --set private-v1 --format openai-batch --model scripted", folder)
    status, body = completion("Gemini")
    names = [json.loads(line)["custom_id"] for line in requests.splitlines()[:4]]
    rows = [{"custom_id": name, "response": {"status_code": status, "body": body}} for name in names]
    (folder / "batch-results.jsonl").write_text(jsonl(rows), encoding="utf-8")


def ask(name, folder, more="", failing=()):
    run = RUNS[name]
    done, asked = observe.scripted_run(f"{run['options']} --out {name} {more}", run["set"], folder, failing)
    assert done.returncode == bool(failing), done.stderr
    return asked


def store_runs(folder, scratch):
    ask("finished-run", folder)
    ask("sampled-run", folder, failing={"as-002"})
    ask("engine-run", folder)
    for trial in ("responses-trial", "command-trial", "engine-trial"):
        ask(trial, folder, "--limit 6")
    ask("half-finished-run", folder, "--limit 6", failing={"rd-001"})
    # The torn line is the first half of one that the run goes on to write.
    shutil.copytree(folder, scratch)
    ask("half-finished-run", scratch)
    line = (scratch / "half-finished-run/replies.jsonl").read_bytes().splitlines()[-1]
    with (folder / "half-finished-run/replies.jsonl").open("ab") as file:
        file.write(line[: len(line) // 2])


def store(folder, scratch):
    folder.mkdir()
    for name, options in DRAWS.items():
        observe.succeed(f"draw {options} --out {name}", folder)
    store_plain_replies(folder)
    store_measured_replies(folder)
    store_estimates(folder)
    store_imported_result(folder, scratch.with_suffix(".jsonl"))
    store_filled_sheet(folder)
    store_batch_results(folder)
    store_runs(folder, scratch)
    with stand_in() as server:
        observe.succeed(
            f"horizons record --set private-v0 --out stand-in-records --server {server.url}", folder
        )


def resumed(name, folder):
    asked = ask(name, folder)
    contents = masked(observe.run_folder(folder / name), "at", "seconds", "lastReply", "endpoint", "receipt")
    score = observe.standalone_score(folder / RUNS[name]["set"], folder / name / "replies.jsonl")
    return RUNS[name] | {"asked": sorted(asked), "folder": contents, "standalone": score}


def command_baselines(folder):
    calls = [call | {"result": observe.command_result(call, folder)} for call in commands()]
    # A batch's `error` is a sentence, and a reply file's is a flag.
    return [
        masked(call, "receipt", "error") if "input" in call else masked(call, "receipt") for call in calls
    ]


def conformance_sample():
    """The first row of each kind, which includes one for each body, house system and warning."""
    document, sample = observe.conformance(), {}
    for name, row in document["rows"].items():
        kind = [row.get(field) for field in ("suite", "section", "kind", "body", "system", "warning")]
        sample.setdefault((*kind, *row), (name, row))
    return masked(document | {"rows": dict(sample.values())}, "versions", "tzdb")


def help_baselines(command=""):
    found = {command: observe.command_help(command)}
    for name in found[command]["commands"]:
        found |= help_baselines(f"{command} {name}".strip())
    return found


def mcp_baselines():
    calls = tool_calls()
    tools, results = observe.mcp_results(calls)
    made = [call | {"result": result} for call, result in zip(calls, results, strict=True)]
    return {"tools": tools, "calls": masked(made, "receipt")}


def addresses(site):
    observe.succeed(shlex.join(["site", "--out", str(site), "--site-url", SITE_URL]))
    names = (path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())
    return sorted(name for name in names if not name.startswith(UNADDRESSED))


def baselines(folder):
    with chdir(folder):
        functions = [call | {"result": observe.function_result(call)} for call in function_calls()]
    return {
        "draws": DRAWS,
        "commands": command_baselines(folder),
        "functions": masked(functions, "receipt"),
        "conformance": conformance_sample(),
        "names": {name: observe.public_name(name) for name in skyfacts.__all__},
        "help": help_baselines(),
        "mcp": mcp_baselines(),
        "addresses": addresses(folder / "site"),
        # Last, since resuming changes the folders.
        "runs": {name: resumed(name, folder) for name in RUNS},
    }


def an_entry_a_line(document):
    if isinstance(document, list):
        return "[\n" + ",\n".join(map(json.dumps, document)) + "\n]\n"
    entries = (f"{json.dumps(name)}: {json.dumps(value)}" for name, value in document.items())
    return "{\n" + ",\n".join(entries) + "\n}\n"


def record(commit):
    release = HERE / commit
    if release.exists():
        sys.exit(f"{commit} is pinned already, and a pin never changes.")
    if not Path(skyfacts.__file__).is_relative_to(REPOSITORY):
        sys.exit(f"skyfacts comes from {skyfacts.__file__}, not from this checkout. Set PYTHONPATH.")
    with TemporaryDirectory() as name:
        work, staged = Path(name, "work"), Path(name, "staged")
        store(work, Path(name, "scratch"))
        shutil.copytree(work, staged / "stored", ignore=shutil.ignore_patterns(".*", *SCORERS))
        (staged / "expected").mkdir()
        for title, document in baselines(work).items():
            (staged / "expected" / f"{title}.json").write_text(an_entry_a_line(document), encoding="utf-8")
        (staged / "README.md").write_text(NOTICE.format(commit=commit), encoding="utf-8")
        shutil.copytree(staged, release)


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    record(sys.argv[1])
