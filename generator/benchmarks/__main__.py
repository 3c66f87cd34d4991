"""Run every job, and write the figures that the performance page shows."""

import argparse
import compileall
import json
import os
import platform
import shlex
import sys
import tempfile
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from statistics import median

from benchmarks.races import races
from benchmarks.timing import ONE_THREAD, REPEATS, SKYFACTS, Run, median_of, module, run_once, shown
from skyfacts import load_set
from skyfacts.base.files import Json, downloads_folder
from skyfacts.formats.evidence import Performance
from skyfacts.releases.checksums import record


def _module(name: str, repeats: int = REPEATS) -> tuple[Run, Json]:
    run = median_of([run_once(module(name), ONE_THREAD) for _ in range(repeats)])
    return run, json.loads(run.output)


def _search(name: str, repeats: int = REPEATS) -> Json:
    run, said = _module(name, repeats)
    return shown(said | {"cpuSeconds": round(run.cpu * said.get("scaledBy", 1), 2)})


def _job(title: str, command: Callable[[int], list[str]], repeats: int = REPEATS) -> Json:
    run = median_of([run_once(command(number)) for number in range(repeats)])
    if repeats == 1:
        title += ", run once"
    return shown({"job": title, "seconds": round(run.wall, 2), "megabytes": round(run.megabytes)})


def _draw_job(folder: Path, count: int, rules: str = "v0", repeats: int = REPEATS) -> Json:
    command = [*SKYFACTS, "draw", "--rules", rules, "--seed", "bench", "--count", str(count), "--out"]
    title = f"Draw {count:,} questions by the rules of {rules}"
    return _job(title, lambda number: [*command, str(folder / f"{count}-{number}")], repeats)


def _listing_job(title: str, first: str, last: str, *flags: str) -> Json:
    command = [*SKYFACTS, "events", *flags, "--from", first, "--to", last, "--format", "jsonl"]
    return _job(f"`skyfacts events` for {title}", lambda _: command)


def _write_replies(path: Path, replies: dict[str, str]) -> None:
    lines = [json.dumps({"id": name, "reply": reply}) + "\n" for name, reply in replies.items()]
    path.write_text("".join(lines))


def _wordy_replies(drawn: Path) -> dict[str, str]:
    """Answer each question in a sentence. Every other reply repeats its answer on a line of its own."""
    replies = {}
    for number, (name, entry) in enumerate(load_set(drawn).key.items()):
        replies[name] = f"Let me work this out. I make it {entry['answer']}."
        if number % 2:
            replies[name] += f"\n{entry['answer']}"
    return replies


def _scoring_jobs(folder: Path) -> list[Json]:
    large = folder / "10000-0"  # the first draw of 10,000 questions, which an earlier job left
    replies = folder / "replies.jsonl"
    _write_replies(replies, _wordy_replies(large))
    few = folder / "few.jsonl"
    _write_replies(few, {name: entry["answer"] for name, entry in load_set().key.items()})
    return [
        _job(
            "`scorer.py` on 10,000 replies",
            lambda _: [sys.executable, str(large / "scorer.py"), str(replies)],
        ),
        _job("`scorer.mjs` on 10,000 replies", lambda _: ["node", str(large / "scorer.mjs"), str(replies)]),
        _job("`skyfacts score` on version 0", lambda _: [*SKYFACTS, "score", str(few)]),
    ]


def _engine_job(folder: Path) -> Json:
    command = [
        *SKYFACTS,
        "run",
        "--set",
        "v2",
        "--model",
        "bench",
        "--engine",
        shlex.join(module("engine_overhead")),
    ]
    title = "`skyfacts run --engine` on version 2, with an engine that takes almost no time"
    return _job(title, lambda number: [*command, "--out", str(folder / f"engine-{number}")])


def _conformance_job() -> Json:
    runs = [run_once(module("conformance")) for _ in range(REPEATS)]
    own_cpu = median(json.loads(run.output)["cpuSeconds"] for run in runs)
    run = median_of(runs)
    title = "`skyfacts conformance --engine` with `--json`, `--html` and `--junit`, and the same engine"
    figures = {
        "seconds": round(run.wall, 2),
        "megabytes": round(run.megabytes),
        "ownCpuSeconds": round(own_cpu, 2),
    }
    return shown({"job": title, **figures})


def _jobs(folder: Path) -> list[Json]:
    fact = [*SKYFACTS, "fact", "--kind", "retrograde", "--body", "mercury", "--date", "2044-04-23"]
    return [
        _draw_job(folder, 1_000),
        _draw_job(folder, 10_000),
        _draw_job(folder, 12_000, "v2", repeats=1),
        _listing_job("a month", "2024-04-01", "2024-04-30"),
        _listing_job("1800 to 2199", "1800-01-01", "2199-12-31"),
        _listing_job("a century of eclipses", "2001-01-01", "2100-12-31", "--kind", "eclipse"),
        _job("`skyfacts fact`, from a cold start", lambda _: fact),
        _job("`skyfacts fact --place`, from a cold start", lambda _: [*fact, "--place", "Austin, TX"]),
        *_scoring_jobs(folder),
        _engine_job(folder),
        _conformance_job(),
        _job("`make site`", lambda _: [*SKYFACTS, "site", "--out", str(folder / "site")], repeats=1),
        _job("`make check`", lambda _: [*SKYFACTS, "check"]),
    ]


def _processor() -> str:
    details = Path("/proc/cpuinfo")
    lines = details.read_text().splitlines() if details.exists() else []
    for line in lines:
        if line.startswith("model name"):
            return line.partition(":")[2].strip()
    return platform.machine()


def _test_jobs() -> list[Json]:
    return [_job("`make test`", lambda _: ["make", "test"], repeats=1)]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--skip-tests", action="store_true", help="leave out `make test`, the longest job")
    skip_tests = parser.parse_args().skip_tests
    # An installed package has its bytecode, and one being edited may not.
    compileall.compile_dir(Path(__file__).parents[1], quiet=1)
    with tempfile.TemporaryDirectory() as folder:
        figures = {
            "measured": str(datetime.now(UTC).date()),
            "machine": f"{_processor()}, {os.cpu_count()} cores, Python {platform.python_version()}",
            "repeats": REPEATS,
            "races": races(),
            "searches": [
                _search("ours"),
                _search("swiss_loop"),
                _search("spline_and_newton"),
                _search("find_discrete", 1),
            ],
            "accuracy": shown(_module("accuracy", 1)[1]),
            "warmChecks": shown(_module("warm_checks", 1)[1]),
            "marks": shown(_module("marks", 1)[1]),
            "jobs": _jobs(Path(folder)) + ([] if skip_tests else _test_jobs()),
        }
    record(downloads_folder() / "performance.json", Performance.model_validate(figures).as_bytes())


if __name__ == "__main__":
    main()
