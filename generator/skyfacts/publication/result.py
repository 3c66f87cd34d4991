"""A published run, which is scored afresh at every build."""

from collections import Counter

from skyfacts.formats.runs import RunOrigin
from skyfacts.publication.scored import Scored, as_written
from skyfacts.replies.run_folder import RunFolder
from skyfacts.reports.report import build_report
from skyfacts.runs.public_copy import public_copy, run_files
from skyfacts.sets import published_set


class Result(Scored):
    """A run for its page. It is made only from the run's public copy, so that nothing can show its endpoint."""

    def __init__(self, stored: RunFolder) -> None:
        run = public_copy(stored)
        self.name = run.folder.name
        self.record = run.record
        self.version = run.record.set.version
        self.self_reported = run.record.origin is RunOrigin.IMPORTED
        questions = published_set(self.version)
        replies = run.replies(questions)
        label = run.summary.label(run.record.model.rpartition("/")[2])
        super().__init__(label, questions, replies, build_report(questions, replies))
        lines = list(run.stored.values())
        self.served_by = Counter(as_written(line.served_by) for line in lines if line.served_by).most_common()
        self.downloads = {
            f"results/{self.name}/{file}": data for file, data in run_files(run.record, lines).items()
        }
