"""What a check finds, and how it is told."""

from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from skyfacts.formats.evidence import Opinion
from skyfacts.sets import KEY, SetFolder

_MOST_SHOWN = 8
_DISTRUST = "The key or the audit is wrong. Find out which before this set is used."


class Drift(NamedTuple):
    file: Path
    problem: str
    remedy: str


class Checked(NamedTuple):
    """The outcome of one check. `verdict` is what may be said of the subject if there is no drift."""

    subject: str
    drift: Sequence[Drift]
    verdict: str = "no drift"


def describe(found: Sequence[Drift]) -> str:
    """The first few problems of each file, grouped under what to do about them."""
    grouped: dict[str, dict[Path, list[str]]] = {}
    for drift in found:
        grouped.setdefault(drift.remedy, {}).setdefault(drift.file, []).append(drift.problem)
    lines = []
    for remedy, files in grouped.items():
        for file, problems in files.items():
            lines += [f"{file}: {problem}" for problem in problems[:_MOST_SHOWN]]
            if len(problems) > _MOST_SHOWN:
                lines.append(f"{file}: and {len(problems) - _MOST_SHOWN} more")
        lines.append(remedy)
    return "\n".join(lines)


def disagreements(questions: SetFolder, source: str, opinions: Iterable[Opinion]) -> Iterator[Drift]:
    for opinion in opinions:
        if not opinion.agrees:
            found = ", ".join(opinion.accepted) or "no answer"
            keyed = ", ".join(questions.key[opinion.id].accepted)
            yield Drift(
                questions.folder / KEY,
                f"{opinion.id}: {source} gives {found}, and the key {keyed}",
                _DISTRUST,
            )
