"""Choosing what kind of question comes next, so that guessing does not pay."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from skyfacts.questions.stream import Stream

# What a group of candidates has in common, such as {"body": "Mars", "answer": "YES"}.
Labels = Mapping[str, str]
# The value of a spread's `within` label, and that of its `axis`.
_Slot = tuple[str | None, str | None]


@dataclass(frozen=True)
class Spread:
    """Keep the values of the label `axis` in proportion, overall or `within` each value of another label."""

    axis: str
    shares: Mapping[str, int] = field(default_factory=dict)
    within: str | None = None

    def slot(self, labels: Labels) -> _Slot:
        outer = labels[self.within] if self.within else None
        return outer, labels.get(self.axis)

    def share_of(self, slot: _Slot) -> int:
        _, value = slot
        return self.shares.get(value or "", 1)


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
        self._tallies: list[Counter[_Slot]] = [Counter() for _ in spreads]
        # The groups that still have questions, by their slot in the first spread.
        self.open: dict[_Slot, list[int]] = {}
        for group, slot in enumerate(self._slots[0]):
            self.open.setdefault(slot, []).append(group)

    def _furthest_behind(self, level: int, slots: Iterable[_Slot]) -> set[_Slot]:
        tally = self._tallies[level]
        spread = self._spreads[level]
        # Sainte-Laguë's rule, which hits whole-number shares exactly.
        load = {slot: (tally[slot] + 0.5) / spread.share_of(slot) for slot in slots}
        least = min(load.values())
        return {slot for slot in load if load[slot] == least}

    def next_group(self) -> int:
        options = sorted(self.open[slot] for slot in self._furthest_behind(0, self.open))
        # Values with the fewest options go first: Pluto must take the signs that it can reach
        # before the Moon, which can take any.
        fewest = min(map(len, options))
        groups = self._stream.choice([each for each in options if len(each) == fewest])
        for level, slots in enumerate(self._slots[1:], start=1):
            behind = self._furthest_behind(level, {slots[group] for group in groups})
            groups = [group for group in groups if slots[group] in behind]
        return self._stream.choice(groups)

    def record(self, group: int) -> None:
        for slots, tally in zip(self._slots, self._tallies, strict=True):
            tally[slots[group]] += 1

    def close(self, group: int) -> None:
        slot = self._slots[0][group]
        self.open[slot].remove(group)
        if not self.open[slot]:
            del self.open[slot]

    def shortfalls(self) -> list[str]:
        pairs = zip(self._spreads, self._tallies, strict=True)
        return [line for spread, tally in pairs for line in _shortfalls(spread, tally)]


def _shortfalls(spread: Spread, tally: Counter[_Slot]) -> list[str]:
    lines = []
    for outer in sorted({outer for outer, _ in tally}, key=str):
        total = sum(tally[outer, value] for value in spread.shares)
        for value, share in spread.shares.items():
            due = total * share // sum(spread.shares.values())
            if tally[outer, value] < due:
                where = f" for {outer}" if outer else ""
                lines.append(f"{value}{where} got {tally[outer, value]} of the {due} questions due")
    return lines
