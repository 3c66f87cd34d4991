"""`skyfacts events` from start to finish, beside Swiss Ephemeris finding the same events."""

import json
import sys

from benchmarks.timing import REPEATS, SKYFACTS, Run, median_of, module, run_once, shown
from skyfacts.base.files import Json

_EVENTS = [*SKYFACTS, "events", "--from", "1900-01-01", "--to", "2049-12-31", "--format", "jsonl"]
# The job, the command's further flags, and the peer.
_RACES = (
    ("Every ingress, station and lunation", "", "swiss_loop"),
    ("Every body over one longitude", "--kind crossing --lon 287.31", "swiss_passages crossing 287.31"),
    (
        "Saturn alone over it",
        "--kind crossing --lon 287.31 --body saturn",
        "swiss_passages crossing 287.31 saturn",
    ),
    (
        "Every square to Saturn",
        "--kind aspect --other saturn --angle square",
        "swiss_passages aspect 90 saturn",
    ),
)


def _usage(run: Run, events: int) -> Json:
    return {"events": events, "cpuSeconds": round(run.cpu, 2), "megabytes": round(run.megabytes)}


def _race(job: str, flags: str, peer: str, repeats: int) -> Json:
    """Time both sides, turn and turn about, so that other work on the machine slows both alike."""
    rounds = [(run_once([*_EVENTS, *flags.split()]), run_once(module(*peer.split()))) for _ in range(repeats)]
    ours, swiss = map(median_of, zip(*rounds, strict=True))
    found = ours.output.count(b"\n")
    by_swiss = json.loads(swiss.output)["events"]
    if found != by_swiss:
        sys.exit(f"error: {job}: skyfacts finds {found} events, and Swiss Ephemeris {by_swiss}")
    return shown({"job": job, "flags": flags, "ours": _usage(ours, found), "swiss": _usage(swiss, by_swiss)})


def races(repeats: int = REPEATS) -> list[Json]:
    return [_race(*each, repeats) for each in _RACES]
