"""Sentences that say what a report's figures alone would hide."""

from collections import Counter
from collections.abc import Iterator, Sequence

from skyfacts import scoring
from skyfacts.base.errors import quoted
from skyfacts.formats.reports import Report, ReportRow, Status
from skyfacts.formats.runs import MOST_TOOL_CALLS, Ending, Interface
from skyfacts.formats.scores import Reading
from skyfacts.replies.endings import is_length_limit, is_unknown, wants_a_tool
from skyfacts.replies.found import Reply

# Points between the strict and the final score, beyond which the gap is explained.
NOTABLE_GAP = 5
_EXAMPLE_CHARACTERS = 70

# Each reply, with how it was marked.
Marked = Sequence[tuple[ReportRow, Reply]]


def _ending(text: str) -> str:
    words = " ".join(text[-10 * _EXAMPLE_CHARACTERS :].split())
    return words if len(words) <= _EXAMPLE_CHARACTERS else f"…{words[-_EXAMPLE_CHARACTERS:]}"


def _form_gap(report: Report, given: Marked) -> Iterator[str]:
    lead = report.final.correct - report.strict.correct
    if not report.scored_readings or 100 * abs(lead) <= NOTABLE_GAP * report.count:
        return
    ahead, behind = (Reading.FINAL, Reading.STRICT) if lead > 0 else (Reading.STRICT, Reading.FINAL)
    example, reply = next(
        (row, reply) for row, reply in given if row.is_right(ahead) and not row.is_right(behind)
    )
    why = (
        f"gives {example.final_value}, which is right, but not alone on its last line"
        if lead > 0
        else "is right by its last line, but was cut off or is still reasoning, so it has no final answer"
    )
    yield (
        f"The {100 * abs(lead) / report.count:.1f} percentage points between the strict and the final score "
        f"are the form of the replies. For example, {example.id} {why}: “{_ending(reply.text or '')}”"
    )


def _replies(count: int) -> str:
    return "1 reply" if count == 1 else f"{count} replies"


def is_empty(row: ReportRow, reply: Reply) -> bool:
    has_text = reply.text is not None and reply.ending is not Ending.REFUSED
    return has_text and not row.value and scoring.is_empty(reply.text or "")


def _ran_out_of_calls(row: ReportRow, reply: Reply) -> bool:
    gave_up = wants_a_tool(reply.reason) or (is_empty(row, reply) and not is_length_limit(reply.reason))
    return gave_up and len(reply.tool_calls) >= MOST_TOOL_CALLS


def _unfinished(given: Marked) -> Iterator[str]:
    rest = [each for each in given if not _ran_out_of_calls(*each)]
    if capped := len(given) - len(rest):
        yield f"{_replies(capped)} hit the cap of {MOST_TOOL_CALLS} tool calls a question, and gave no answer."
    if waiting := sum(wants_a_tool(reply.reason) for _, reply in rest):
        yield f"{_replies(waiting)} ended by calling a tool that nobody ran."
    empty = [row for row, reply in rest if is_empty(row, reply) and not wants_a_tool(reply.reason)]
    if empty:
        verb = "is" if len(empty) == 1 else "are"
        cut_off = sum(row.status is not Status.EMPTY for row in empty)
        aside = f" ({cut_off} counted as cut off)" if cut_off else ""
        yield f"{_replies(len(empty))} {verb} empty{aside}. Usually the token limit went on reasoning, so raise it."


def _copies_of_example(given: Marked) -> Iterator[str]:
    copies = [row for row, _ in given if row.example]
    if not copies:
        return
    scored = sum(row.bar is not None for row in copies)
    yield (
        f"{len(copies)} of {_replies(len(given))} copied the prompt's example, and gave no other answer. Alone on its "
        f"line it is scored as an answer ({scored}), and within a sentence it is none ({len(copies) - scored})."
    )


def notes_on(report: Report, given: Marked) -> Iterator[str]:
    yield from _copies_of_example(given)
    yield from _form_gap(report, given)
    is_engine = report.run and report.run.interface is Interface.ENGINE
    if is_engine and report.summary and report.grading.note_on_engines:
        yield report.grading.note_on_engines
    if is_engine and report.score_of_answered is not None:
        yield (
            f"What the engine did not compute scores zero. On the {report.answered} questions that it answered, "
            f"it scores {report.score_of_answered:.1%}."
        )
    if not report.baselines:
        yield "There are no baselines, since the key's families and facts are not those of skyfacts."
    yield from _unfinished(given)
    for reason, count in Counter(r.reason for _, r in given if is_unknown(r.reason)).most_common(3):
        yield (
            f"{_replies(count)} ended with the finish reason {quoted(reason)}, which skyfacts does not know. "
            "Each is marked as it stands, though the server may have stopped it early."
        )
    has_text = (
        sum(reply.text is not None for _, reply in given) > report.empty + report.statuses[Status.REFUSED]
    )
    if has_text and not any(row.answer_by(report.reading) for row, _ in given):
        yield f"The {report.reading} reading finds an answer in no reply. --misses shows them as they were read."
