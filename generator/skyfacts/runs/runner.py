"""Asking every question that a run still lacks, several at a time."""

import asyncio
from collections.abc import Callable, Iterator
from itertools import zip_longest

from skyfacts.errors import SkyfactsError
from skyfacts.files import Json
from skyfacts.runs.conversation import Model, ask
from skyfacts.runs.endpoint import Endpoint, QuestionError
from skyfacts.runs.folder import RunFolder, now
from skyfacts.sets import QuestionSet

# After this many failures in a row the fault is taken to be the server's or the settings', not the questions'.
_MOST_FAILURES_AT_FIRST = 4
_MOST_FAILURES = 12


def spread_over_families(questions: QuestionSet, limit: int | None) -> list[Json]:
    """One of each family in turn, so that a trial or an unfinished run is a fair sample."""
    families = ([item for item in questions.items if item["family"] == name] for name in questions.families)
    return [item for turn in zip_longest(*families) for item in turn if item][:limit]


class Runner:
    def __init__(
        self, endpoint: Endpoint, model: Model, run: RunFolder, advance: Callable[[], object]
    ) -> None:
        self._endpoint, self._model, self._run, self._advance = endpoint, model, run, advance
        self._failures_in_a_row = 0

    def ask_all(self, items: list[Json], concurrency: int) -> None:
        try:
            asyncio.run(self._work_together(iter(items), concurrency))
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None

    async def _work_together(self, queue: Iterator[Json], workers: int) -> None:
        async with self._endpoint.client, asyncio.TaskGroup() as group:
            for _ in range(workers):
                group.create_task(self._work(queue))

    async def _work(self, queue: Iterator[Json]) -> None:
        for item in queue:
            try:
                row = await ask(self._endpoint, self._model, item["prompt"])
            except QuestionError as error:
                self._note_failure(item["id"], error)
            else:
                self._run.add(
                    {"id": item["id"], **row, "set": self._run.record["set"]["version"], "at": now()}
                )
                self._failures_in_a_row = 0
            self._advance()

    def _note_failure(self, item_id: str, error: QuestionError) -> None:
        # A question that failed before may fail for ever, and must not keep a resumed run from the rest.
        self._failures_in_a_row += item_id not in self._run.errors
        self._run.add_error(item_id, str(error))
        if self._failures_in_a_row >= (_MOST_FAILURES if self._run.rows else _MOST_FAILURES_AT_FIRST):
            raise SkyfactsError(
                f"stopped after {self._failures_in_a_row} failures in a row. The last: {error}"
            )
