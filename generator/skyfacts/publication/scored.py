"""One model's report with its replies and its measures in words, ready for a page."""

import json
from typing import NamedTuple

from skyfacts.base.quantities import rung_name
from skyfacts.formats import measures
from skyfacts.formats.precision import precision_in_words
from skyfacts.formats.reports import Report, ShownRow, Status
from skyfacts.formats.scores import Reading
from skyfacts.replies.matching import Replies
from skyfacts.replies.reasoning import split_reasoning
from skyfacts.reports import tables
from skyfacts.reports.report import shown_rows
from skyfacts.scorer.reasoning import after_thinking
from skyfacts.sets import Questions

_NOT_SCORED = "Reasoning, which is not scored"


class Misses(NamedTuple):
    """The misses of one status on one rung, or else in one family or for one body. `filter` names which."""

    filter: str
    value: str
    status: str
    rows: list[ShownRow]


class Folded(NamedTuple):
    """A reply, and the reasoning that a page folds away, by the title of each fold."""

    reasoning: dict[str, list[str]]
    reply: str


def as_written(value: object) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


class Scored:
    """One model's report, ready for a page. `precision` and `rungs` are empty unless the set is a ladder."""

    def __init__(self, label: str, questions: Questions, replies: Replies, report: Report) -> None:
        self.label = label
        self.report = report
        self.rows = shown_rows(report, questions, replies)
        self.score = tables.score_of(report)
        self.statuses = measures.statuses_in_words(report)
        self.precision = precision_in_words(report, report.part) if report.rungs else ""
        self.final_answers = measures.final_answers_in_words(report)
        self.tools = measures.tools_in_words(report.run) if report.run else ""
        settings = report.run.settings if report.run else {}
        self.settings = {name: as_written(each) for name, each in settings.items()}
        self.rungs = {rung_name(each.rung): each for each in report.rungs}
        by_family = tables.errors_and_precisions(report).rows
        self.median_errors = {family: error for family, error, _ in by_family}
        self.precisions = {family: precision for family, _, precision in by_family}
        self.tables = tables.every_table(report)
        self._key = questions.key

    def folded(self, row: ShownRow) -> Folded:
        """Part a reply from its reasoning, both that which came beside it and that which is marked within it."""
        reasoning = {_NOT_SCORED: [row.reasoning]} if row.reasoning else {}
        within, rest = split_reasoning(row.reply or "")
        if not within:
            return Folded(reasoning, row.reply or "")
        reading = self.report.reading
        # Only the final reading knows every spelling of reasoning. The others know just <think>.
        is_set_aside = reading is Reading.FINAL or not after_thinking(within).strip()
        title = _NOT_SCORED if is_set_aside else f"Reasoning, which the {reading} reading takes as reply"
        reasoning.setdefault(title, []).append(within)
        return Folded(reasoning, rest.strip())

    def calls_of(self, row: ShownRow) -> list[str]:
        return [
            f"{as_written(c.name)}({as_written(c.arguments)})\n→ {as_written(c.result)}"
            for c in row.tool_calls
        ]

    def group_of(self, row: ShownRow) -> tuple[str, str]:
        """Return what the misses are grouped by, and this row's group."""
        if row.rung:
            return "rung", rung_name(row.rung)
        topic = self._key[row.id].facts.topic
        if topic and row.kind.grading.grouped_by == "body":
            return "body", topic
        return "family", row.family

    @property
    def misses(self) -> list[Misses]:
        names = [*self.rungs, *self.report.families, *self.report.bodies]

        def place(row: ShownRow) -> tuple[int, int]:
            _, name = self.group_of(row)
            return names.index(name), list(Status).index(row.status)

        groups: dict[tuple[str, str, str], list[ShownRow]] = {}
        for row in sorted(self.rows, key=place):
            if row.status is not Status.RIGHT:
                groups.setdefault((*self.group_of(row), row.status_in_words), []).append(row)
        return [Misses(*labels, rows) for labels, rows in groups.items()]
