"""One model's report with its replies and its measures in words, ready for a page."""

import json
from typing import NamedTuple

from skyfacts.formats import measures
from skyfacts.formats.reports import Report, ShownRow, Status
from skyfacts.replies.matching import Replies
from skyfacts.reports import tables
from skyfacts.reports.report import shown_rows
from skyfacts.sets import Questions


class Misses(NamedTuple):
    """The misses of one status on one rung, or else in one family or for one body. `filter` names which."""

    filter: str
    value: str
    status: str
    rows: list[ShownRow]


def as_written(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


class Scored:
    """`precision` and `rungs` are empty unless the set is a ladder, and `bars` unless it is graded."""

    def __init__(self, label: str, questions: Questions, replies: Replies, report: Report) -> None:
        self.label, self.report, self._key = label, report, questions.key
        self.rows = shown_rows(report, questions, replies)
        self.score, self.statuses = (
            tables.score_of(report),
            measures.statuses_in_words(report, graded=report.is_graded),
        )
        self.precision = measures.precision_in_words(report) if report.rungs else ""
        self.bars = measures.bars_in_words(report.bars) if report.is_graded else ""
        self.final_answers = measures.final_answers_in_words(report)
        self.tools = measures.tools_in_words(report.run) if report.run else ""
        self.settings = {
            name: as_written(each) for name, each in (report.run.settings if report.run else {}).items()
        }
        self.rungs = {measures.rung_name(each.rung): each for each in report.rungs}
        self.median_errors = {row[0]: row[1] for row in tables.median_errors(report).rows}
        ladder = [tables.by_rung(report), tables.median_errors(report)] if report.rungs else []
        self.tables = [
            each for each in (*ladder, tables.by_family(report), tables.by_body_or_time(report)) if each.rows
        ]

    def status_of(self, row: ShownRow) -> str:
        return measures.status_in_words(row.status, graded=row.is_graded)

    def error_of(self, row: ShownRow) -> str:
        return measures.error_beside_allowed(row)

    def calls_of(self, row: ShownRow) -> list[str]:
        return [
            f"{as_written(c.name)}({as_written(c.arguments)})\n→ {as_written(c.result)}"
            for c in row.tool_calls
        ]

    def group_of(self, row: ShownRow) -> tuple[str, str]:
        if row.rung:
            return "rung", measures.rung_name(row.rung)
        facts = self._key[row.id].facts
        return ("body", facts.topic) if row.is_graded and facts.are_known else ("family", row.family)

    @property
    def misses(self) -> list[Misses]:
        groups: dict[tuple[str, str, str], list[ShownRow]] = {}
        order = [*self.rungs, *self.report.families, *self.report.bodies]
        for row in sorted(
            self.rows, key=lambda row: (order.index(self.group_of(row)[1]), list(Status).index(row.status))
        ):
            if row.status is not Status.RIGHT:
                groups.setdefault((*self.group_of(row), self.status_of(row)), []).append(row)
        return [Misses(*names, rows) for names, rows in groups.items()]
