"""Reading a run's folder: `replies.jsonl`, which grows a line at a time, and `run.json`, which describes it."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import downloads_folder, read_bytes, sha256
from skyfacts.base.secrets import SECRET_MARK, Redactor, keys_in, without_secrets
from skyfacts.formats.reports import RunSummary, Unfinished
from skyfacts.formats.runs import RUN_FORMAT, Asking, Ending, RunLine, RunOrigin, RunRecord, Totals, Usage
from skyfacts.formats.shape import parse_json, read_json, require_format
from skyfacts.replies.endings import is_refusal
from skyfacts.replies.found import Found, Reply
from skyfacts.replies.matching import GIVE_THE_SET, Replies, match_to_set, of_epoch
from skyfacts.sets import ITEMS, Questions, SetFolder

RECORD = "run.json"
REPLIES = "replies.jsonl"
# The standalone scorers take one reply an id, so each sample after the first is kept here.
SAMPLES = "samples.jsonl"


def _whole_lines(path: Path) -> list[bytes]:
    """Return a file's lines, without a last one that a kill tore in two."""
    lines = read_bytes(path).split(b"\n") if path.exists() else [b""]
    try:
        parse_json(lines[-1], path)
    except SkyfactsError:
        lines.pop()
    return lines


def file_for(row: RunLine) -> str:
    return REPLIES if row.sample == 1 else SAMPLES


def _reply(row: RunLine, where: str) -> Reply:
    # Older runs have a filter only in the finish reason.
    if row.refused or is_refusal(str(row.finish_reason)):
        ending = Ending.REFUSED
    else:
        ending = Ending.CUT_OFF if row.cut_off else Ending.COMPLETE
    return Reply(
        row.id,
        row.reply,
        where,
        ending,
        row.set,
        refusal=row.refusal,
        sample=row.sample,
        usage=Usage.stated(row.usage.prompt_tokens, row.usage.completion_tokens, row.usage.reasoning_tokens),
        seconds=row.seconds,
        reason=None if row.finish_reason is None else str(row.finish_reason),
        reasoning=row.reasoning,
        tool_calls=row.tool_calls,
    )


class RunFolder:
    """What a folder holds: every reply in `stored`, and those of `replies.jsonl` by id in `rows`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        stored = read_json(folder / RECORD)
        require_format(stored, RUN_FORMAT, folder / RECORD)
        self.record = RunRecord.parse(stored, folder / RECORD)
        self.stored: dict[Asking, RunLine] = {}
        self._lines = {file: _whole_lines(folder / file) for file in (REPLIES, SAMPLES)}
        for file, lines in self._lines.items():
            for number, line in enumerate(lines, start=1):
                if line.strip():
                    where = f"{folder / file}:{number}"
                    self._take(RunLine.parse(parse_json(line, where), where), where)

    def _take(self, row: RunLine, where: object) -> None:
        if row.asking in self.stored:
            raise SkyfactsError(f"{where}: a second reply to {row.asking.label}")
        if row.sample > self.record.samples:
            raise SkyfactsError(f"{where}: sample {row.sample}, though {RECORD} has {self.record.samples}")
        self.stored[row.asking] = row
        for unanswered in (self.record.errors, self.record.spent_in_vain, self.record.unsupported):
            unanswered.pop(row.asking.label, None)

    @property
    def rows(self) -> dict[str, RunLine]:
        return {row.id: row for row in self.stored.values() if row.sample == 1}

    @property
    def files(self) -> list[str]:
        names = [RECORD, REPLIES]
        if (self.folder / SAMPLES).exists():
            names.append(SAMPLES)
        return names

    @property
    def asked(self) -> set[Asking]:
        """Everything that has had an outcome: a reply, an error, or an engine's word that it cannot."""
        return {*self.stored, *map(Asking.labelled, self.record.errors | self.record.unsupported)}

    @property
    def begun(self) -> frozenset[str]:
        """The ids of the questions that have been asked at least once."""
        return frozenset(asking.id for asking in self.asked)

    @property
    def samples_not_asked(self) -> int:
        """The number of samples still to ask, of the questions that the run has begun."""
        return len(self.begun) * self.record.samples - len(self.asked)

    def planned_ids(self, whole: Questions) -> frozenset[str]:
        """Return the ids that the run means to ask. Where it has no record of that, those that it has begun."""
        if self.record.plan == "all":
            return frozenset(whole.by_id)
        return self.begun.union(self.record.plan or ())

    def _unfinished(self, whole: Questions) -> Unfinished | None:
        if self.record.origin is RunOrigin.IMPORTED:
            return None  # no run can add to it, so like a file it is scored as it stands
        ids = self.planned_ids(whole)
        errored = len(self.record.errors)
        if self.record.plan is None and len(ids) < len(whole.items):
            return Unfinished(planned=None, unasked=None, errored=errored)
        planned = len(ids) * self.record.samples
        unasked = planned - len(self.asked)
        return Unfinished(planned=planned, unasked=unasked, errored=errored) if unasked or errored else None

    @property
    def totals(self) -> Totals:
        return Totals.of(self.stored.values(), self.record.spent_in_vain.values())

    @property
    def summary(self) -> RunSummary:
        shared = {name: value for name, value in self.record if name in RunSummary.model_fields}
        shared["settings"] = without_secrets(self.record.settings)
        return RunSummary(**shared, provider_tools=self.record.provider_tools, **dict(self.totals))

    def own_set(self) -> SetFolder:
        """Find the set that was asked. Wherever it is looked for, only one with the recorded hash is taken."""
        wanted = self.record.set
        home = self.folder.resolve()
        named = [downloads_folder() / wanted.version, home / self.record.set_folder]
        for folder in chain(named, home.parent.glob("*/"), Path().glob("*/")):
            with suppress(OSError, ValueError):
                if (folder / ITEMS).is_file() and sha256((folder / ITEMS).read_bytes()) == wanted.sha256:
                    return SetFolder(folder)
        raise SkyfactsError(
            f"{self.folder} was run on {wanted.version}, which is not where it was. {GIVE_THE_SET}"
        )

    def _failed(self, where: str) -> Iterator[Reply]:
        # A server's error may repeat a key that it was sent.
        redactor = Redactor(dict.fromkeys(keys_in(self.record.settings), SECRET_MARK))
        for label, message in self.record.errors.items():
            asking = Asking.labelled(label)
            yield Reply(
                asking.id,
                None,
                where,
                Ending.ERRORED,
                sample=asking.sample,
                usage=self.record.spent_in_vain.get(label),
                failure=redactor.in_message(message),
            )

    def replies(self, questions: Questions, epoch: int | None = None) -> Replies:
        record = self.record
        where = str(self.folder / REPLIES)
        if record.set != questions.identity:
            raise SkyfactsError(
                f"{self.folder} was run on other questions, those of {record.set.version}. {GIVE_THE_SET}"
            )
        # A comparison names one epoch for both sides, and a run without samples has none to choose.
        epoch = epoch if record.samples > 1 else None
        given = (_reply(row, str(self.folder / file_for(row))) for row in self.stored.values())
        failed = self._failed(where)
        missing = (Reply(name, None, where, sample=n) for name, n in map(Asking.labelled, record.unsupported))
        found = Found(of_epoch([*given, *failed, *missing], epoch, str(self.folder)))
        whole = questions.whole
        return replace(
            match_to_set(found, whole, where),
            run=self.summary,
            plan=self.planned_ids(whole),
            unfinished=self._unfinished(whole),
        )
