"""Random choices that are the same on every machine and Python version."""

import hashlib
from collections.abc import Iterable, Iterator, Sequence
from typing import TypeVar

T = TypeVar("T")


class Stream:
    """SHA-256 in counter mode: the n-th number is the hash of `seed`, `label` and n, joined by newlines."""

    def __init__(self, seed: str, label: str) -> None:
        self._prefix = f"{seed}\n{label}\n"
        self._counter = 0

    def below(self, limit: int) -> int:
        """Return the next number, from 0 to `limit` − 1. Its bias is below 1e-60 for any limit used here."""
        digest = hashlib.sha256(f"{self._prefix}{self._counter}".encode()).digest()
        self._counter += 1
        return int.from_bytes(digest, "big") % limit

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def permutation(self, length: int) -> Iterator[int]:
        """A Fisher–Yates shuffle of `range(length)`, made lazily so that `length` can be vast."""
        moved: dict[int, int] = {}
        for place in range(length):
            chosen = place + self.below(length - place)
            yield moved.get(chosen, chosen)
            moved[chosen] = moved.get(place, place)

    def shuffled(self, things: Iterable[T]) -> list[T]:
        listed = list(things)
        return [listed[index] for index in self.permutation(len(listed))]
