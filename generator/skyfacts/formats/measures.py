"""The parts of a report, as people are told them."""

from collections.abc import Mapping

from skyfacts.base.quantities import rung_name
from skyfacts.formats.reports import (
    Baseline,
    Part,
    Report,
    ReportTally,
    RunSummary,
    Status,
    Unfinished,
)
from skyfacts.formats.runs import Interface, RunOrigin


def statuses_in_words(tally: ReportTally) -> str:
    counts = {status: count for status, count in tally.statuses.items() if count or status is Status.RIGHT}
    return ", ".join(f"{count} {tally.grading.status_in_words(status)}" for status, count in counts.items())


def statuses_explained(*tallies: ReportTally) -> dict[str, str]:
    """Say what each status means, of those that `statuses_in_words` names for any of the tallies."""
    grading = tallies[0].grading
    return {
        grading.status_in_words(status): grading.status_meanings[status]
        for status in Status
        if status is Status.RIGHT or any(tally.statuses.get(status) for tally in tallies)
    }


def part_in_words(part: Part) -> str:
    limits = []
    if part.families_left_out:
        noun = "family" if len(part.families) == 1 else "families"
        limits.append(f"in the {noun} {', '.join(part.families)}")
    if part.rungs and part.rungs_left_out:
        noun = "rung" if len(part.rungs) == 1 else "rungs"
        limits.append(f"on the {noun} {', '.join(map(rung_name, part.rungs))}")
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
