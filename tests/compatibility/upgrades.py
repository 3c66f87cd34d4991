"""The results of pinned calls that have changed on purpose. `CHANGELOG.md` has the upgrade step for each."""

import json
import re

from tests.compatibility.comparison import ANY

# By release and call: each place in the result, with what it holds now.
CHANGED = {
    # A gap is sure only if its interval also excludes zero. This one is of ten questions, and does not.
    ("b87fec0", "compare estimates.jsonl engine-run --json --fail-if-worse"): {
        ("status",): 0,
        ("output", "couldBeChance"): True,
        ("output", "notes"): ANY,
    },
    ("b87fec0", "leaderboard estimates.jsonl engine-run --format csv"): {("output", "rows", 1, "rank"): "1"},
}

# Precision is found for each family. This private set has three questions a family, so each lacks some coarse rung.
_NOT_MEASURED = {
    "score sampled-run --json --price-in 2 --price-out 8": {("output", "precision"): None},
    "leaderboard sampled-run measured.jsonl --set private-v2 --json": {
        ("output", "rows", place, "precision"): None for place in (0, 1)
    },
    "leaderboard sampled-run measured.jsonl --set private-v2 --format csv": {
        ("output", "rows", place, "precision"): "" for place in (0, 1)
    },
}
for _release in ("cb24362", "b87fec0"):
    CHANGED |= {(_release, command): changes for command, changes in _NOT_MEASURED.items()}

# A station and a lunation have their sign, in a cell that was empty.
_APRIL = "events --from 2024-04-01 --to 2024-04-09"
_SIGNS = {
    f"{_APRIL} --format csv": {1: "aries", 2: "capricorn", 7: "aries"},
    f"{_APRIL} --zone Asia/Tokyo --body mercury --body venus --format csv": {0: "aries"},
}
for _release in ("09f5f07", "cb24362", "b87fec0"):
    for _command, _signs in _SIGNS.items():
        CHANGED[_release, _command] = {("output", "rows", row, "sign"): sign for row, sign in _signs.items()}


def upgraded_command(release, command):
    """The command as the changelog says to write it now."""
    if release.name in ("09f5f07", "cb24362") and "anthropic-batch" in command:
        return f"{command} --max-tokens 8192"
    return command


def _name_scorer_4(output):
    """A report that named scorer 3 now names scorer 4, and so does the trial within it."""
    if isinstance(output, dict):
        if output.get("scorer") == 3:
            output["scorer"] = 4
        _name_scorer_4(output.get("trial"))


def _drop_verdicts_on_few_bars(output):
    """Fewer than ten error bars get no verdict, wherever they are tallied."""
    if isinstance(output, dict):
        if (output.get("bars") or {}).get("count", 10) < 10:
            output["bars"]["verdict"] = None
        for each in output.values():
            _drop_verdicts_on_few_bars(each)


def with_percentage_points(result):
    """A note now calls a gap between two scores percentage points, since points are what a reply earns."""
    text = re.sub(
        r"(\d) points (between the strict|is not ruled out)", r"\1 percentage points \2", json.dumps(result)
    )
    return json.loads(text)


def expected_now(release, name, result):
    result = with_percentage_points(result)
    _name_scorer_4(result.get("output"))
    _drop_verdicts_on_few_bars(result.get("output"))
    for (*path, last), value in CHANGED.get((release.name, name), {}).items():
        holder = result
        for step in path:
            holder = holder[step]
        assert holder[last] != value, f"{name} has not changed at {last}"
        holder[last] = value
    return result
