"""Asking every question that a run still lacks, several at a time."""

import asyncio
from collections.abc import Callable, Iterator
from itertools import zip_longest

from skyfacts.base.errors import SkyfactsError
from skyfacts.formats.runs import Asking
from skyfacts.formats.sets import Item
from skyfacts.runs.conversation import Conversation
from skyfacts.runs.endpoint import Endpoint, QuestionError
from skyfacts.runs.folder import RunWriter
from skyfacts.sets import Questions

# After this many failures in a row the fault is taken to be the server's or the settings', not the questions'.
_MOST_FAILURES_AT_FIRST = 4
_MOST_FAILURES = 12


def spread_over_families(questions: Questions, limit: int | None) -> list[Item]:
    """One of each family in turn, so that a trial or an unfinished run is a fair sample."""
    families = ([item for item in questions.items if item.family == name] for name in questions.families)
    return [item for turn in zip_longest(*families) for item in turn if item][:limit]


def askings(items: list[Item], samples: int) -> dict[Asking, Item]:
    """Every question once before any is asked again, so that an unfinished run still covers the set."""
    return {Asking(item.id, sample): item for sample in range(1, samples + 1) for item in items}


class Runner:
    def __init__(self, endpoint: Endpoint, run: RunWriter, advance: Callable[[], object]) -> None:
        self._endpoint, self._run, self._advance = endpoint, run, advance
        self._failures_in_a_row = 0

    def ask_all(self, missing: dict[Asking, Item], concurrency: int) -> None:
        try:
            asyncio.run(self._work_together(iter(missing.items()), concurrency))
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None

    async def _work_together(self, queue: Iterator[tuple[Asking, Item]], workers: int) -> None:
        async with self._endpoint.client, asyncio.TaskGroup() as group:
            for _ in range(workers):
                group.create_task(self._work(queue))

    async def _work(self, queue: Iterator[tuple[Asking, Item]]) -> None:
        for asking, item in queue:
            try:
                self._run.add(await Conversation(self._endpoint, self._run.record, item).reply(asking.sample))
            except QuestionError as error:
                self._note_failure(asking, error)
            else:
                self._failures_in_a_row = 0
            self._advance()

    def _note_failure(self, asking: Asking, error: QuestionError) -> None:
        # A question that failed before may fail for ever, and must not keep a resumed run from the rest.
        self._failures_in_a_row += asking.label not in self._run.record.errors
        self._run.add_error(asking, str(error))
        if self._failures_in_a_row >= (_MOST_FAILURES if self._run.stored else _MOST_FAILURES_AT_FIRST):
            raise SkyfactsError(
                f"stopped after {self._failures_in_a_row} failures in a row. The last: {error}"
            )
