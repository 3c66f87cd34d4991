"""The reference contestants' recorded answers, which are scored afresh at every build."""

from typing import NamedTuple

from skyfacts.evidence import contestants
from skyfacts.evidence.board import LIBRARIES
from skyfacts.formats.reports import Report
from skyfacts.replies.found import Reply
from skyfacts.replies.matching import Replies
from skyfacts.reports.report import build_report
from skyfacts.sets import SetFolder


class ScoredMethod(NamedTuple):
    label: str
    kind: str
    edition: str
    report: Report

    @property
    def is_reference(self) -> bool:
        """Whether the Results page shows it. Only a few are shown, so that the charts stay readable."""
        return all(each.is_reference for each in LIBRARIES if each.name == self.label)


def scored_methods(questions: SetFolder) -> list[ScoredMethod]:
    def report(answers: dict[str, str]) -> Report:
        replies = Replies({name: [Reply(name, text, name)] for name, text in answers.items()})
        scored = build_report(questions, replies)
        scored.mark_as_engines()
        return scored

    recorded = contestants.recorded(questions).contestants
    return [ScoredMethod(each.name, each.kind, each.edition, report(each.answers)) for each in recorded]
