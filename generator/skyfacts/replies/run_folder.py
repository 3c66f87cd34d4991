"""Reading a run's folder: `replies.jsonl`, which grows a line at a time, and `run.json`, which describes it."""

from collections import Counter
from contextlib import suppress
from itertools import chain
from pathlib import Path

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import downloads_folder, read_bytes, sha256
from skyfacts.formats.runs import RUN_FORMAT, RunLine, RunRecord, Totals
from skyfacts.formats.scores import RunSummary
from skyfacts.formats.shape import parse_json, read_json, require_format
from skyfacts.replies.matching import GIVE_THE_SET, Ending, Replies, Reply, match_to_set
from skyfacts.sets import ITEMS, SetFolder

RECORD, REPLIES = "run.json", "replies.jsonl"


class RunFolder:
    """What a folder holds. A last line that a kill tore in two is left out."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        stored = read_json(folder / RECORD)
        require_format(stored, RUN_FORMAT, folder / RECORD)
        self.record = RunRecord.parse(stored, folder / RECORD)
        self.rows: dict[str, RunLine] = {}
        self._lines = read_bytes(folder / REPLIES).split(b"\n") if (folder / REPLIES).exists() else [b""]
        try:
            parse_json(self._lines[-1], REPLIES)
        except SkyfactsError:
            self._lines.pop()
        for number, line in enumerate(self._lines, start=1):
            if line.strip():
                where = f"{folder / REPLIES}:{number}"
                self._take(RunLine.parse(parse_json(line, where), where), where)

    def _take(self, row: RunLine, where: object) -> None:
        if row.id in self.rows:
            raise SkyfactsError(f"{where}: a second reply to {row.id}")
        self.rows[row.id] = row
        self.record.errors.pop(row.id, None)

    @property
    def totals(self) -> Totals:
        rows = self.rows.values()
        return Totals(
            answered=len(rows),
            prompt_tokens=sum(row.usage.prompt_tokens for row in rows),
            completion_tokens=sum(row.usage.completion_tokens for row in rows),
            finish_reasons=dict(sorted(Counter(str(row.finish_reason) for row in rows).items())),
            questions_with_tool_calls=sum(bool(row.tool_calls) for row in rows),
        )

    def own_set(self) -> SetFolder:
        """Wherever it is looked for, only a set with the recorded hash is taken."""
        wanted, home = self.record.set, self.folder.resolve()
        named = [downloads_folder() / wanted.version, home / self.record.set_folder]
        for folder in chain(named, home.parent.glob("*/"), Path().glob("*/")):
            with suppress(OSError, ValueError):
                if (folder / ITEMS).is_file() and sha256((folder / ITEMS).read_bytes()) == wanted.sha256:
                    return SetFolder(folder)
        raise SkyfactsError(
            f"{self.folder} was run on {wanted.version}, which is not where it was. {GIVE_THE_SET}"
        )

    def replies(self, questions: SetFolder) -> Replies:
        record, where = self.record, str(self.folder / REPLIES)
        if record.set != questions.identity:
            raise SkyfactsError(
                f"{self.folder} was run on other questions, those of {record.set.version}. {GIVE_THE_SET}"
            )
        given = (
            Reply(row.id, row.reply, where, Ending.CUT_OFF if row.cut_off else Ending.COMPLETE, row.set)
            for row in self.rows.values()
        )
        failed = (Reply(name, None, where, Ending.ERRORED) for name in record.errors)
        replies = match_to_set([*given, *failed], questions, where)
        replies.run = RunSummary(model=record.model, tools=record.tools, **dict(self.totals))
        return replies
