"""The gates for CI. Each says on standard error why it fails, and returns whether it does."""

from collections.abc import Mapping

from skyfacts.cli.comparison_text import signed_points
from skyfacts.cli.output import note
from skyfacts.formats.measures import unfinished_in_words
from skyfacts.formats.memorisation import MemorisationTest
from skyfacts.formats.reports import Comparison, Report, Unfinished


def _lacks_evidence(runs: Mapping[str, Unfinished]) -> bool:
    for name, lacking in runs.items():
        note(f"failed: {name} {unfinished_in_words(lacking)}")
    return bool(runs)


def is_under(report: Report, least_percent: float) -> bool:
    """A finished trial is judged on its own questions, as its headline is."""
    if report.unfinished:
        return _lacks_evidence({"the run": report.unfinished})
    percent = round(100 * report.judged.mean_points, 9)
    if percent >= least_percent:
        return False
    note(f"failed: the score is {percent:.8g}%, which is under {least_percent:.8g}%")
    return True


def second_is_worse(result: Comparison | MemorisationTest) -> bool:
    if _lacks_evidence({f"{letter}'s run": lacking for letter, lacking in result.unfinished.items()}):
        return True
    judged = result.judged if isinstance(result, Comparison) else result
    # A sure gap's interval lies on one side of zero, and has its sign even where `difference` rounds to 0.
    if judged.could_be_chance or judged.interval[0] < 0:
        return False
    low, high = map(signed_points, judged.interval)
    note(f"failed: B is surely worse than A: the gap's 95% CI is {low} to {high} points")
    return True
