"""What the pages say about a published run, which is scored afresh at every build."""

from skyfacts.files import read_bytes
from skyfacts.reports.report import Outcome, with_question_and_reply
from skyfacts.results import replies_of, report_of
from skyfacts.runs.folder import RECORD, REPLIES, RunFolder
from skyfacts.sets import published_set


class Result:
    def __init__(self, run: RunFolder) -> None:
        self.name = run.folder.name
        self.record = run.record
        self.version: str = run.record["set"]["version"]
        self.label: str = run.record["model"].rpartition("/")[2] + (
            " with tools" if run.record["tools"] else ""
        )
        questions = published_set(self.version)
        replies = replies_of(run, questions)
        self.report = report_of(run, questions)
        self.rows = [
            with_question_and_reply(row, questions, replies)
            | {
                "outcome": Outcome(row["outcome"]).in_prose,
                "reasoning": run.rows.get(row["id"], {}).get("reasoning"),
            }
            for row in self.report["rows"]
        ]
        self.outcomes = {outcome.in_prose: self.report["outcomes"][outcome] for outcome in Outcome}
        self.downloads = {
            f"results/{self.name}/{file}": read_bytes(run.folder / file) for file in (RECORD, REPLIES)
        }
