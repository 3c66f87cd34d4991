"""Rungs, errors, precisions and parts of a set, as people are told them."""

from collections.abc import Mapping
from math import inf

from skyfacts.formats.reports import (
    Bars,
    Baseline,
    Part,
    Report,
    ReportRow,
    ReportTally,
    RunSummary,
    Status,
    Unfinished,
)
from skyfacts.formats.runs import Interface, RunOrigin

PRECISION_RULE = "Precision is the finest rung down to which every rung was asked and is at least half right."
_OF_A_BAR = {Status.RIGHT: "held", Status.WRONG: "missed", Status.OFF_FORM: "with no bar"}
_TIME_UNITS = (("days", 86_400), ("h", 3_600), ("min", 60))


def rung_name(rung: float) -> str:
    return f"{rung:g}°"


def _to_figures(size: float, figures: int) -> str:
    return f"{float(f'{size:.{figures}g}'):.9f}".rstrip("0").rstrip(".")


def error_in_words(size: float | None, unit: str | None, figures: int = 3) -> str:
    if size is None:
        return "no answers"
    if unit == "degrees":
        return f"{_to_figures(size, figures)}°"
    name, seconds = next((each for each in _TIME_UNITS if abs(size) >= 2 * each[1]), ("s", 1))
    return f"{_to_figures(size / seconds, figures)} {name}"


def error_beside_allowed(row: ReportRow) -> str:
    """Spell a measured answer's error with as many figures as tell it from what was allowed."""
    if row.error is None:
        return ""
    size, allowed = abs(row.error), row.tolerance or row.bar
    spellings = ([error_in_words(each, row.unit, n) for each in (size, allowed)] for n in range(3, 13))
    error, limit = next(
        (pair for pair in spellings if pair[0] != pair[1]), [error_in_words(size, row.unit)] * 2
    )
    sign = "−" if row.error < 0 else "+" if row.error > 0 else ""
    if row.is_graded:
        points = f"{row.points:.3f}".replace("-", "−")
        return f"{sign}{error} ({f'bar ±{limit}' if allowed else 'no bar'}, {points} points)"
    return f"{sign}{error} ({limit} allowed, on the rung {rung_name(row.rung or 0)})"


def bars_in_words(bars: Bars | None) -> str:
    if bars is None:
        return "No reply gave an estimate with an error bar."
    error, bar = (error_in_words(each, "degrees") for each in (bars.median_error, bars.median_bar))
    low, high = (100 * end for end in bars.interval)
    return (
        f"Typically {error} off, claims ±{bar}, and its bars held the truth {bars.coverage:.0%} of the time "
        f"(95% CI {low:.0f} to {high:.0f}): {bars.verdict or 'not surely over- or underconfident'}."
    )


def status_in_words(status: Status, *, graded: bool) -> str:
    """An estimate is right if its bar holds the truth, which a wide one easily does."""
    return _OF_A_BAR.get(status, status) if graded else status


def statuses_in_words(tally: ReportTally, *, graded: bool) -> str:
    counts = {status: count for status, count in tally.statuses.items() if count or status is Status.RIGHT}
    return ", ".join(f"{count} {status_in_words(status, graded=graded)}" for status, count in counts.items())


def precision_in_words(report: Report) -> str:
    """A precision ends at the first rung that is under half right, or that was not asked."""
    unasked = report.part.rungs_left_out if report.part else []
    finer = (
        rung for rung in [*unasked, *(each.rung for each in report.rungs)] if rung < (report.precision or inf)
    )
    end = max(finer, default=0.0)
    if end in unasked:
        reached = f"precision {rung_name(report.precision)} or finer" if report.precision else "no precision"
        return f"{reached} ({rung_name(end)} was not asked)"
    if report.precision is None:
        return f"no precision (under half right at {rung_name(end)})"
    return f"precision {rung_name(report.precision)}"


def part_in_words(part: Part) -> str:
    families = f"in the famil{'ies' if part.families[1:] else 'y'} {', '.join(part.families)}"
    rungs = f"on the rung{'s' if part.rungs[1:] else ''} {', '.join(map(rung_name, part.rungs))}"
    limits = [families] * bool(part.families_left_out) + [rungs] * bool(part.rungs and part.rungs_left_out)
    within = f", all {' and '.join(limits)}" if limits else ""
    return f"This covers {part.count} of the set's {part.of} questions{within}."


def unfinished_in_words(lacking: Unfinished) -> str:
    """Say what a run lacks and what to do about it, in words that follow "the run"."""
    remedy = "Repeat its `run` command to finish it."
    if lacking.planned is None:
        errors = f" and {lacking.errored} errored" if lacking.errored else ""
        lacks = f"it has questions unasked{errors}, and has no record of what it meant to ask"
        return f"may be unfinished: {lacks}. {remedy}"
    counts = {"unasked": lacking.unasked, "errored": lacking.errored}
    lacks = " and ".join(f"{count:,} {state}" for state, count in counts.items() if count)
    return f"is unfinished, with {lacks} of the {lacking.planned:,} replies that it meant to get. {remedy}"


def baselines_in_words(baselines: Mapping[str, Baseline]) -> str:
    return f"Baselines: {', '.join(f'{name} {each.score:.1%}' for name, each in baselines.items())}."


def final_answers_in_words(report: Report) -> str:
    ways = report.final_by
    return (
        f"Final answers, by scorer {report.scorer}: {ways['line']} on a line of their own, "
        f"{ways['mark']} with a label, box or tag, and {ways['sentence']} inferred from a sentence. "
        f"Replies with no final answer: {ways['none']}."
    )


def tools_in_words(run: RunSummary) -> str:
    ours = ["the fact checker's"] if run.tools else []
    theirs = [f"the provider's {', '.join(run.provider_tools)}"] if run.provider_tools else []
    if run.origin is RunOrigin.IMPORTED:
        return " and ".join(theirs) or ("offered" if run.tools else "none stated")
    if not run.has_tools:
        return "not known, since a program answered" if run.interface is Interface.COMMAND else "not offered"
    used = f"really called on {run.questions_with_tool_calls} of {run.answered} questions"
    if theirs and run.interface is Interface.CHAT:
        used += ", not counting the provider's, which this API does not report"
    return f"{' and '.join([*ours, *theirs])} offered, and {used}"
