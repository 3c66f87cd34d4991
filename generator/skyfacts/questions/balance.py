"""Choosing what kind of question comes next, so that guessing does not pay."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from skyfacts.questions.stream import Stream

# What a group of candidates has in common, such as {"body": "Mars", "answer": "YES"}.
Labels = Mapping[str, str]


@dataclass(frozen=True)
class Spread:
    """Keep the values of the label `axis` in proportion, overall or `within` each value of another label."""

    axis: str
    shares: Mapping[str, int] = field(default_factory=dict)
    within: str | None = None

    def slot(self, labels: Labels) -> tuple[str | None, str | None]:
        return (labels[self.within] if self.within else None), labels.get(self.axis)


def evenly(values: Sequence[str]) -> dict[str, int]:
    return dict.fromkeys(values, 1)


class Balance:
    """Deals groups one at a time. Each spread in turn keeps the groups that are furthest behind on it.

    A spread with `shares` is a promise, and `shortfalls` reports where it was not kept. One without
    only breaks ties.
    """

    def __init__(self, spreads: Sequence[Spread], groups: Sequence[Labels], stream: Stream) -> None:
        self._spreads = spreads
        self._stream = stream
        self._slots = [[spread.slot(labels) for labels in groups] for spread in spreads]
        self._tallies: list[Counter[tuple[str | None, str | None]]] = [Counter() for _ in spreads]
        self.open = list(range(len(groups)))

    def _furthest_behind(self, level: int, groups: list[int]) -> list[int]:
        slots, tally, shares = self._slots[level], self._tallies[level], self._spreads[level].shares
        # Sainte-Laguë's rule, which hits whole-number shares exactly.
        load = {
            slot: (tally[slot] + 0.5) / shares.get(slot[1] or "", 1) for slot in {slots[g] for g in groups}
        }
        least = min(load.values())
        return [group for group in groups if load[slots[group]] == least]

    def next_group(self) -> int:
        groups = self._furthest_behind(0, self.open)
        # Values with the fewest options go first: Pluto must take the signs that it can reach
        # before the Moon, which can take any.
        options = Counter(self._slots[0][group] for group in groups)
        fewest = min(options.values())
        first = self._stream.choice([slot for slot, count in options.items() if count == fewest])
        groups = [group for group in groups if self._slots[0][group] == first]
        for level in range(1, len(self._spreads)):
            groups = self._furthest_behind(level, groups)
        return self._stream.choice(groups)

    def record(self, group: int) -> None:
        for slots, tally in zip(self._slots, self._tallies, strict=True):
            tally[slots[group]] += 1

    def close(self, group: int) -> None:
        self.open.remove(group)

    def shortfalls(self) -> list[str]:
        pairs = zip(self._spreads, self._tallies, strict=True)
        return [line for spread, tally in pairs for line in _shortfalls(spread, tally)]


def _shortfalls(spread: Spread, tally: Counter[tuple[str | None, str | None]]) -> list[str]:
    lines = []
    for outer in sorted({outer for outer, _ in tally}, key=str):
        total = sum(tally[outer, value] for value in spread.shares)
        for value, share in spread.shares.items():
            due = total * share // sum(spread.shares.values())
            if tally[outer, value] < due:
                where = f" for {outer}" if outer else ""
                lines.append(f"{value}{where} got {tally[outer, value]} of the {due} questions due")
    return lines
