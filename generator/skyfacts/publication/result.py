"""A published run, which is scored afresh at every build."""

import json
from collections import Counter

from skyfacts.formats.runs import Asking, RunOrigin
from skyfacts.formats.scores import ShownRow
from skyfacts.publication.scored import Scored
from skyfacts.replies.run_folder import RunFolder
from skyfacts.reports.report import build_report
from skyfacts.runs.public_copy import public_copy, run_files
from skyfacts.sets import published_set


def _as_written(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


class Result(Scored):
    """Made only from the run's public copy, so that no page or download can show its endpoint."""

    def __init__(self, stored: RunFolder) -> None:
        run = public_copy(stored)
        self.name, self.record, self.version = run.folder.name, run.record, run.record.set.version
        self.self_reported = run.record.origin is RunOrigin.IMPORTED
        questions = published_set(self.version)
        replies = run.replies(questions)
        label = run.summary.label(run.record.model.rpartition("/")[2])
        super().__init__(label, questions, replies, build_report(questions, replies))
        self._lines, lines = run.stored, list(run.stored.values())
        self.settings = {name: _as_written(value) for name, value in run.record.settings.items()}
        self.served_by = Counter(
            _as_written(line.served_by) for line in lines if line.served_by
        ).most_common()
        self.downloads = {
            f"results/{self.name}/{file}": data for file, data in run_files(run.record, lines).items()
        }

    def reasoning_of(self, row: ShownRow) -> str:
        line = self._lines.get(Asking(row.id, row.sample or 1))
        return line.reasoning if line else ""
