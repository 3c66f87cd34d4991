"""What a command takes, in a process of its own."""

import json
import os
import subprocess
import sys
from collections.abc import Mapping, Sequence
from statistics import median
from typing import NamedTuple

from skyfacts.base.files import Json

REPEATS = 3
SKYFACTS = [sys.executable, "-m", "skyfacts"]
# Commands run as a user gets them. A search alone runs on one thread, like the Swiss loop.
AS_INSTALLED = {name: value for name, value in os.environ.items() if not name.endswith("_NUM_THREADS")}
ONE_THREAD = AS_INSTALLED | {"OPENBLAS_NUM_THREADS": "1"}


class Run(NamedTuple):
    wall: float
    cpu: float
    megabytes: float
    output: bytes


def module(name: str, *arguments: str) -> list[str]:
    return [sys.executable, "-m", f"benchmarks.{name}", *arguments]


def run_once(command: Sequence[str], environment: Mapping[str, str] = AS_INSTALLED) -> Run:
    done = subprocess.run(module("launcher", *command), capture_output=True, env=environment, check=False)
    if done.returncode:
        sys.exit(f"error: this failed: {' '.join(command)}")
    wall, cpu, megabytes = map(float, done.stderr.split())
    return Run(wall, cpu, megabytes, done.stdout)


def median_of(runs: Sequence[Run]) -> Run:
    return Run(
        wall=median(run.wall for run in runs),
        cpu=median(run.cpu for run in runs),
        megabytes=max(run.megabytes for run in runs),
        output=runs[0].output,
    )


def shown(row: Json) -> Json:
    print(json.dumps(row, ensure_ascii=False), flush=True)
    return row
