"""Sentences that say what a report's figures alone would hide."""

from collections.abc import Iterator, Sequence

from skyfacts.formats.scores import Report, ReportRow, Status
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
    if 100 * abs(lead) <= NOTABLE_GAP * report.count:
        return
    example, text = next(
        (row, r.text or "") for row, r in given if row.final - row.strict == (1 if lead > 0 else -1)
    )
    why = (
        f"gives {example.final_value}, which is right, but not alone on its last line"
        if lead > 0
        else "is right by its last line, but was cut off or is still reasoning, so it has no final answer"
    )
    yield (
        f"The {100 * abs(lead) / report.count:.1f} points between the strict and the final score are the form of "
        f"the replies. For example, {example.id} {why}: “{_ending(text)}”"
    )


def notes_on(report: Report, given: Marked) -> Iterator[str]:
    yield from _form_gap(report, given)
    if not report.baselines:
        yield "There are no baselines, since the key's families and facts are not those of skyfacts."
    if report.empty:
        cut_off = report.empty - report.statuses[Status.EMPTY]
        yield (
            f"{'1 reply is' if report.empty == 1 else f'{report.empty} replies are'} empty"
            f"{f' ({cut_off} counted as cut off)' if cut_off else ''}. "
            "Usually the token limit went on reasoning, so raise it."
        )
    has_text = (
        sum(reply.text is not None for _, reply in given) > report.empty + report.statuses[Status.REFUSED]
    )
    if has_text and not any(row.answer_by(report.reading) for row, _ in given):
        yield f"The {report.reading} reading finds an answer in no reply. --misses shows them as they were read."
