"""A published run, which is scored afresh at every build."""

from skyfacts.base.files import read_bytes
from skyfacts.replies.run_folder import RECORD, REPLIES, RunFolder
from skyfacts.reports.report import build_report, shown_rows
from skyfacts.sets import published_set


class Result:
    def __init__(self, run: RunFolder) -> None:
        self.name, self.record, self.version = run.folder.name, run.record, run.record.set.version
        self.label = run.record.model.rpartition("/")[2] + (" with tools" if run.record.tools else "")
        questions = published_set(self.version)
        replies = run.replies(questions)
        self.report = build_report(questions, replies)
        self.rows = shown_rows(self.report, questions, replies)
        self.reasoning = {name: row.reasoning for name, row in run.rows.items()}
        self.downloads = {
            f"results/{self.name}/{file}": read_bytes(run.folder / file) for file in (RECORD, REPLIES)
        }
