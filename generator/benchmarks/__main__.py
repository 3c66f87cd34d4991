"""Run every job, and write the figures that the performance page shows."""

import json
import os
import platform
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path
from statistics import median
from typing import NamedTuple

from skyfacts import load_set
from skyfacts.base.files import Json, downloads_folder
from skyfacts.formats.evidence import Performance
from skyfacts.releases.checksums import record

REPEATS = 3
SKYFACTS = [sys.executable, "-m", "skyfacts"]
# On one thread, like the Swiss loop, so that idle BLAS threads add nothing to anyone's CPU time.
ENVIRONMENT = os.environ | {"OPENBLAS_NUM_THREADS": "1"}


class Run(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    output: bytes


def _run_once(command: list[str]) -> Run:
    start = time.perf_counter()
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, env=ENVIRONMENT
    ) as process:
        output = process.stdout.read() if process.stdout else b""
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"error: this failed: {' '.join(command)}")
    bytes_per_unit = 1 if sys.platform == "darwin" else 1024
    cpu = usage.ru_utime + usage.ru_stime
    return Run(time.perf_counter() - start, cpu, usage.ru_maxrss * bytes_per_unit / 1e6, output)


def _median_run(command: Callable[[int], list[str]], repeats: int = REPEATS) -> Run:
    runs = [_run_once(command(number)) for number in range(repeats)]
    wall, cpu = median(run.wall for run in runs), median(run.cpu for run in runs)
    return Run(wall, cpu, max(run.megabytes for run in runs), runs[0].output)


def _module(name: str, repeats: int = REPEATS) -> tuple[Run, Json]:
    run = _median_run(lambda _: [sys.executable, "-m", f"benchmarks.{name}"], repeats)
    return run, json.loads(run.output)


def _search(name: str, repeats: int = REPEATS) -> Json:
    run, said = _module(name, repeats)
    return _shown(said | {"cpuSeconds": round(run.cpu * said.get("scaledBy", 1), 2)})


def _job(title: str, command: Callable[[int], list[str]]) -> Json:
    run = _median_run(command)
    return _shown({"job": title, "seconds": round(run.wall, 2), "megabytes": round(run.megabytes)})


def _shown(row: Json) -> Json:
    print(json.dumps(row, ensure_ascii=False), flush=True)
    return row


def _draw_job(folder: Path, count: int) -> Json:
    command = [*SKYFACTS, "draw", "--seed", "bench", "--count", str(count), "--out"]
    return _job(f"Draw {count:,} questions", lambda number: [*command, str(folder / f"{count}-{number}")])


def _scoring_jobs(folder: Path) -> list[Json]:
    large, replies = folder / "10000-0", folder / "replies.jsonl"
    rows = (
        {
            "id": name,
            "reply": f"Let me work this out. I make it {entry['answer']}." + f"\n{entry['answer']}" * (n % 2),
        }
        for n, (name, entry) in enumerate(load_set(large).key.items())
    )
    replies.write_text("".join(json.dumps(row) + "\n" for row in rows))
    few = folder / "few.jsonl"
    few.write_text(
        "".join(json.dumps({"id": i, "reply": e["answer"]}) + "\n" for i, e in load_set().key.items())
    )
    return [
        _job(
            "`scorer.py` on 10,000 replies",
            lambda _: [sys.executable, str(large / "scorer.py"), str(replies)],
        ),
        _job("`scorer.mjs` on 10,000 replies", lambda _: ["node", str(large / "scorer.mjs"), str(replies)]),
        _job("`skyfacts score` on version 0", lambda _: [*SKYFACTS, "score", str(few)]),
    ]


def _jobs(folder: Path) -> list[Json]:
    fact = [*SKYFACTS, "fact", "--kind", "retrograde", "--body", "mercury", "--date", "2044-04-23"]
    return [
        _draw_job(folder, 1_000),
        _draw_job(folder, 10_000),
        _job("`skyfacts fact`, from a cold start", lambda _: fact),
        *_scoring_jobs(folder),
        _job("`make site`", lambda _: [*SKYFACTS, "site", "--out", str(folder / "site")]),
        _job("`make check`", lambda _: [*SKYFACTS, "check"]),
    ]


def _processor() -> str:
    details = Path("/proc/cpuinfo")
    lines = details.read_text().splitlines() if details.exists() else []
    return next(
        (line.partition(":")[2].strip() for line in lines if line.startswith("model name")),
        platform.machine(),
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        figures = {
            "measured": str(datetime.now(UTC).date()),
            "machine": f"{_processor()}, {os.cpu_count()} cores, Python {platform.python_version()}",
            "repeats": REPEATS,
            "searches": [
                _search("ours"),
                _search("swiss_loop"),
                _search("spline_and_newton"),
                _search("find_discrete", 1),
            ],
            "accuracy": _shown(_module("accuracy", 1)[1]),
            "warmChecks": _shown(_module("warm_checks", 1)[1]),
            "jobs": _jobs(Path(folder)),
        }
    record(downloads_folder() / "performance.json", Performance.model_validate(figures).as_bytes())


main()
