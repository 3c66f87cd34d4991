"""Whether a model does better on a published version than on questions that it cannot have seen."""

from collections.abc import Iterator
from math import hypot
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.base.statistics import Interval
from skyfacts.formats.measures import part_in_words
from skyfacts.formats.memorisation import MemorisationTest, Side, Verdict
from skyfacts.formats.reports import Report, ReportRow, Status
from skyfacts.formats.scores import Reading
from skyfacts.replies.matching import Replies
from skyfacts.reports.comparison import unfinished_sides
from skyfacts.reports.report import build_report, meant_for
from skyfacts.sets import Questions


class RepliesToSet(NamedTuple):
    questions: Questions
    replies: Replies


class _Share(NamedTuple):
    value: float
    interval: Interval


def require_comparable(a: Questions, b: Questions) -> None:
    if a.rules != b.rules:
        raise SkyfactsError(
            f"A was run on {a.version} and B on other questions, those of {b.version}. Their rules differ "
            f"({a.rules} and {b.rules}), so their scores cannot be compared."
        )
    if a.is_private == b.is_private:
        raise SkyfactsError(
            f"A was run on {a.version} and B on other questions, those of {b.version}. "
            "Two sets can be compared only if one is a version and the other is private."
        )


def _require_one_model(a: Replies, b: Replies) -> None:
    if a.run and b.run and (a.run.model, a.run.tools) != (b.run.model, b.run.tools):
        first, second = (quoted(run.model) + (" with tools" if run.tools else "") for run in (a.run, b.run))
        raise SkyfactsError(
            f"A is {first} and B is {second}. Scores on two sets can be compared only for one model."
        )


def _in_shared_families(a: RepliesToSet, b: RepliesToSet) -> list[Questions]:
    """Keep the families that both sides have. They differ in difficulty, so any other would pass for memory."""
    asked = [meant_for(*side) for side in (a, b)]
    shared = set.intersection(*(set(each.families) for each in asked))
    if not shared:
        raise SkyfactsError("A and B have no family of questions in common")
    return [each.select(shared) for each in asked]


def _share(report: Report) -> _Share:
    return _Share(report.mean_points, report.points.interval)


def _gap(first: _Share, second: _Share) -> _Share:
    """Return the difference of two scores, with Newcombe's interval.

    That is made from the two scores' own, so it holds near 0 and 1 and with samples.
    """
    low_1, high_1 = first.interval
    low_2, high_2 = second.interval
    gap = first.value - second.value
    below = hypot(first.value - low_1, high_2 - second.value)
    above = hypot(high_1 - first.value, second.value - low_2)
    return _Share(gap, (gap - below, gap + above))


def _share_lacking(row: ReportRow) -> float:
    lacking = [each for each in row.every_sample if each.status in (Status.ERRORED, Status.MISSING)]
    return len(lacking) / len(row.every_sample)


def _at_best(report: Report) -> _Share:
    """Return the score as it would be if every reply that is lacking had earned full points."""
    if not any(map(_share_lacking, report.rows)):
        return _share(report)
    points = [row.mean_points + _share_lacking(row) for row in report.rows]
    interval = report.grading.interval(points, replies=len(points))
    return _Share(sum(points) / len(points), interval)


def _is_sure_lead(first: _Share, second: _Share) -> bool:
    return _gap(first, second).interval[0] > 0


def _doubt(version: Report, private: Report, same_years: bool) -> str | None:
    """Say what else could explain a lead on the version."""
    if not same_years:
        return "the two sets cover different years. Draw one without --from and --to"
    if not _is_sure_lead(_share(version), _at_best(private)):
        return "the replies that the private set lacks could close the gap. Ask those again"
    return None


def _verdict(version: Report, private: Report, same_years: bool) -> tuple[Verdict, str]:
    name = version.benchmark.version
    low, high = _gap(_share(version), _share(private)).interval
    if low <= 0 and _is_sure_lead(_at_best(version), _share(private)):
        return Verdict.UNCLEAR, (
            f"No verdict on memorisation: the replies that {name} lacks could hide a lead. Ask those again."
        )
    if high < 0:
        return Verdict.NO_SIGN, (
            "No sign of memorisation: the score is higher on the private set, by more than chance explains. "
            "Check that both were asked in the same way."
        )
    if low <= 0:
        return Verdict.NO_SIGN, (
            f"No sign of memorisation: the gap could be chance. "
            f"A true lead on {name} of up to {100 * high:.1f} percentage points is not ruled out."
        )
    lead = f"the score is higher on {name} by more than chance explains"
    if doubt := _doubt(version, private, same_years):
        return Verdict.UNCLEAR, f"No verdict on memorisation: {lead}, but {doubt}."
    return Verdict.SUSPECTED, f"This suggests memorisation: {lead}, so the model may have seen its key."


def _notes(sides: tuple[RepliesToSet, RepliesToSet], reports: list[Report]) -> Iterator[str]:
    for letter, (whole, _), report in zip("AB", sides, reports, strict=True):
        if report.count < len(whole.items):
            yield (
                f"{letter}: only {report.count} of {len(whole.items)} questions count: "
                "those that were asked, in the families that both sides have."
            )
        if report.part:
            yield f"{letter}: {part_in_words(report.part)}"
        yield from (f"{letter}: {note}" for note in report.notes)


def memorisation_test(a: RepliesToSet, b: RepliesToSet, reading: Reading | None) -> MemorisationTest:
    """Compare one model on a version and on a private set. The test is unpaired, since no question is in both."""
    require_comparable(a.questions, b.questions)
    _require_one_model(a.replies, b.replies)
    parts = _in_shared_families(a, b)
    reports = [build_report(part, side.replies, reading) for part, side in zip(parts, (a, b), strict=True)]
    sides = [Side(**dict(each), private=part.is_private) for each, part in zip(reports, parts, strict=True)]
    version, private = reversed(reports) if sides[0].private else reports
    finding, words = _verdict(version, private, a.questions.dates == b.questions.dates)
    gap = _gap(*map(_share, reports))
    return MemorisationTest(
        paired=False,
        rules=a.questions.rules,
        scorer=version.scorer,
        reading=version.reading,
        a=sides[0],
        b=sides[1],
        difference=round(gap.value, 4),
        interval=gap.interval,
        could_be_chance=gap.interval[0] <= 0 <= gap.interval[1],
        memorisation=finding,
        verdict=words,
        notes=list(_notes((a, b), reports)),
        unfinished=unfinished_sides(a.replies, b.replies),
    )
