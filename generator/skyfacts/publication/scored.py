"""One model's report with its replies and its measures in words, ready for a page."""

from skyfacts.formats.measures import (
    error_in_words,
    final_answers_in_words,
    precision_in_words,
    rung_name,
    tools_in_words,
)
from skyfacts.formats.scores import Report, ShownRow, Status
from skyfacts.replies.matching import Replies
from skyfacts.reports.report import shown_rows
from skyfacts.sets import Questions


class Scored:
    """`precision` and `rungs` are empty unless the set is a ladder."""

    def __init__(self, label: str, questions: Questions, replies: Replies, report: Report) -> None:
        self.label, self.report, self._items = label, report, questions.by_id
        self.rows = shown_rows(report, questions, replies)
        self.misses = [row for row in self.rows if row.status is not Status.RIGHT]
        self.precision = precision_in_words(report) if report.rungs else ""
        self.tools = tools_in_words(report.run) if report.run else ""
        self.final_answers = final_answers_in_words(report)
        self.rungs = {rung_name(each.rung): each for each in report.rungs}
        self.median_errors = {
            name: error_in_words(each.median_error, each.error_unit) for name, each in report.families.items()
        }

    def error_of(self, row: ShownRow) -> str:
        """Spell the error with its sign, beside what was allowed. Only a measured answer has one."""
        if row.error is None:
            return ""
        unit, tolerance = self.report.families[row.family].error_unit, self._items[row.id].tolerance
        sign = "−" if row.error < 0 else "+" if row.error > 0 else ""
        return f"{sign}{error_in_words(abs(row.error), unit)} ({error_in_words(tolerance, unit)} allowed)"
