"""Asking every question that a run still lacks, several at a time."""

import asyncio
from collections.abc import Callable, Collection, Iterator
from itertools import zip_longest

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.engines import UnsupportedError
from skyfacts.formats.runs import NO_USAGE, Asking, RunLine
from skyfacts.formats.sets import Item
from skyfacts.runs.contestant import Contestant, Meter, QuestionError
from skyfacts.runs.folder import RunWriter, now
from skyfacts.sets import Questions

# After this many failures in a row the fault is taken to be the server's or the settings', not the questions'.
_MOST_FAILURES_AT_FIRST = 4
_MOST_FAILURES = 12


def spread_over_families(questions: Questions, limit: int | None) -> list[Item]:
    """Take one question of each family in turn, so that a trial or an unfinished run is a fair sample."""
    families = ([item for item in questions.items if item.family == name] for name in questions.families)
    return [item for turn in zip_longest(*families) for item in turn if item][:limit]


def askings(items: list[Item], samples: int) -> dict[Asking, Item]:
    """List what to ask, with every question once before any again, so that an unfinished run covers the set."""
    return {Asking(item.id, sample): item for sample in range(1, samples + 1) for item in items}


class Runner:
    """Asks a contestant questions, and stores each outcome in a run's folder.

    `command` stands for the command of a program or an engine, as in a record's `commands`.
    """

    def __init__(
        self,
        contestant: Contestant,
        run: RunWriter,
        advance: Callable[[], object],
        *,
        command: str | None,
        allow_mixed: bool,
    ) -> None:
        self._contestant = contestant
        self._run = run
        self._advance = advance
        self._command = command
        self._allow_mixed = allow_mixed
        self._names = {str(line.served_by) for line in run.stored.values() if line.served_by}
        self._failures_in_a_row = 0

    def require_same_contestant(self) -> None:
        """Check what can be known before asking. A finished run asks nothing, and would print another's score."""
        self._refuse_stranger(self._contestant.served_by, self._names, "this is")
        self._refuse_stranger(self._command, self._run.record.commands, "the command has changed to")
        if self._command and not self._run.record.commands:
            self._run.add_command(self._command)

    def _refuse_stranger(self, name: str | None, known: Collection[str], opening: str) -> None:
        if name and known and name not in known and not self._allow_mixed:
            raise SkyfactsError(
                f"{opening} {quoted(name)}, and the replies in {self._run.folder} came from {quoted(min(known))}, "
                "so nothing was added. Choose another --out, or give --allow-mixed if one score for both is what "
                "you mean."
            )

    def ask_all(self, missing: dict[Asking, Item], concurrency: int) -> None:
        workers = 1 if self._contestant.blocks else concurrency
        try:
            asyncio.run(self._work_together(iter(missing.items()), workers))
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None

    async def _work_together(self, queue: Iterator[tuple[Asking, Item]], workers: int) -> None:
        try:
            async with asyncio.TaskGroup() as group:
                for _ in range(workers):
                    group.create_task(self._work(queue))
        finally:
            await self._contestant.close()

    async def _work(self, queue: Iterator[tuple[Asking, Item]]) -> None:
        for asking, item in queue:
            meter = Meter(self._run.record.spent_in_vain.get(asking.label, NO_USAGE))
            try:
                self._store(asking, await self._contestant.answer(item, meter))
            except UnsupportedError as error:
                self._run.add_unsupported(asking, str(error))
            except QuestionError as error:
                self._note_failure(asking, error, meter)
            else:
                self._failures_in_a_row = 0
            self._advance()
            await asyncio.sleep(0)  # an engine never awaits, and Ctrl-C between its answers is noticed here

    def _store(self, asking: Asking, line: RunLine) -> None:
        name = str(line.served_by or "")
        self._refuse_stranger(name, self._names, f"the reply to {asking.label} came from")
        if name:
            self._names.add(name)
        if self._command:
            self._run.add_command(self._command)
        details = {"sample": asking.sample, "set": self._run.record.set.version, "at": now()}
        self._run.add(line.model_copy(update=details))

    def _note_failure(self, asking: Asking, error: QuestionError, meter: Meter) -> None:
        # A question that failed before may fail for ever, and must not keep a resumed run from the rest.
        has_failed_before = asking.label in self._run.record.errors
        if not (error.is_the_models or has_failed_before):
            self._failures_in_a_row += 1
        self._run.add_error(asking, str(error), meter.usage)
        most_failures = _MOST_FAILURES if self._run.stored else _MOST_FAILURES_AT_FIRST
        if self._failures_in_a_row >= most_failures:
            raise SkyfactsError(
                f"stopped after {self._failures_in_a_row} failures in a row. The last: {error}"
            )
