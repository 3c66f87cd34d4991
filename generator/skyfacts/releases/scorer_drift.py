"""Whether today's scorers read replies as a version's frozen ones do."""

import json
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from skyfacts.errors import quoted
from skyfacts.files import Json, json_bytes, read_bytes, write_files
from skyfacts.releases.freeze import SCORERS, SCORING_FOLDER


def _probe_set(cases: list[Json]) -> dict[str, bytes]:
    """A set with one question for each case of the corpus, and the cases as its replies."""
    heading = {"name": "probe", "version": "probe"}
    ids = [f"case-{number}" for number in range(len(cases))]
    instructions = {case["kind"]: case.get("instruction", "") for case in sorted(cases, key=len)}
    items = [
        {"id": name, "family": "probe", "answer": case["kind"], "prompt": case.get("prompt", "Probe?")}
        for name, case in zip(ids, cases, strict=True)
    ]
    replies = (
        json.dumps({"id": name, "reply": case["reply"]}) for name, case in zip(ids, cases, strict=True)
    )
    families = [{"id": "probe"}]
    return {
        "items.json": json_bytes(
            heading | {"families": families, "instructions": instructions, "items": items}
        ),
        "key.json": json_bytes(
            heading | {"items": [{"id": i, "answer": "Leo", "accepted": ["Leo"]} for i in ids]}
        ),
        "replies.jsonl": "\n".join(replies).encode(),
    }


def _rows(runner: str, scorer: Path, probe: dict[str, bytes]) -> list[Json]:
    """What `scorer` makes of the probe, run as a visitor would run it; nothing if it fails."""
    with tempfile.TemporaryDirectory() as folder:
        write_files(Path(folder), probe | {scorer.name: read_bytes(scorer)})
        run = subprocess.run(
            [runner, scorer.name, "replies.jsonl"], cwd=folder, capture_output=True, check=False
        )
    return list(json.loads(run.stdout)["rows"]) if run.returncode == 0 else []


def _first_disagreement(runner: str, frozen: Path, live: Path) -> str | None:
    cases = json.loads(read_bytes(SCORING_FOLDER / "reply-cases.json"))
    probe = _probe_set(cases)
    then, now = _rows(runner, frozen, probe), _rows(runner, live, probe)
    if not len(cases) == len(then) == len(now):
        return "cannot be compared with the frozen scorer: one of them fails to run"
    for case, old, new in zip(cases, then, now, strict=True):
        if old != new:
            readings = [f"{row['value']} ({row['reading']})" for row in (new, old)]
            return f"reads {quoted(case['reply'])} as {readings[0]}, and the frozen scorer as {readings[1]}"
    return None


def scorer_faults(frozen_folder: Path) -> Iterator[tuple[Path, str]]:
    """This runs the frozen scorers, so verify their checksums first."""
    for name, runner in zip(SCORERS, (shutil.which("node"), sys.executable), strict=True):
        frozen, live = frozen_folder / name, SCORING_FOLDER / name
        if read_bytes(frozen) == read_bytes(live):
            continue
        if runner is None:
            yield live, "differs from the frozen scorer, and comparing their readings needs Node"
        elif fault := _first_disagreement(runner, frozen, live):
            yield live, fault
