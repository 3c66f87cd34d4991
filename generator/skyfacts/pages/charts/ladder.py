"""The precision ladder, drawn so that a line falls under half right where its precision ends."""

from collections.abc import Sequence
from itertools import cycle
from statistics import fmean

from matplotlib.axes import Axes

from skyfacts.base.errors import printable
from skyfacts.base.quantities import rung_name
from skyfacts.formats.precision import families_covered, precision_in_words
from skyfacts.formats.reports import Report
from skyfacts.pages.charts.canvas import INK, LIMIT, OURS, THEIRS, THIRD, Chart, legend_above, legend_inches

# Lines differ by marker and dash as well as by colour, since there can be more of them than colours.
_COLOURS = (OURS, THEIRS, THIRD, LIMIT, INK)
_MARKERS = "os^Dv<>"
_DASHES = ("-", "--", ":")


# The share right, by rung.
_Shares = dict[float, float]


def _shares_by_family(report: Report) -> dict[str, _Shares]:
    """Return the shares of each family that the precision covers, on the rungs where it has questions."""
    covered = report.precision_detail.covers if report.precision_detail else []
    points: dict[str, dict[float, list[float]]] = {family: {} for family in covered}
    for row in report.rows:
        if row.rung and row.family in points:
            points[row.family].setdefault(row.rung, []).append(row.mean_points)
    return {family: {rung: fmean(each) for rung, each in own.items()} for family, own in points.items()}


def _lowest_shares(report: Report) -> _Shares:
    lowest: _Shares = {}
    for shares in _shares_by_family(report).values():
        for rung, share in shares.items():
            lowest[rung] = min(share, lowest.get(rung, share))
    return lowest


def _coverage(report: Report) -> str:
    covered = families_covered(report)
    return f",{covered}" if covered else ""


def share_by_rung(reports: Sequence[tuple[str, Report]]) -> Chart:
    """Draw each family of a lone report. Of several, draw each one's weakest family at each rung, under its name."""
    rungs = sorted({each.rung for _, report in reports for each in report.rungs}, reverse=True)
    _, first = reports[0]
    families = _shares_by_family(first)
    if len(reports) == 1 and families:
        measure = "Share right"
        lines = list(families.items())
    else:
        measure = "Share right in the weakest family"
        lines = [(name + _coverage(report), _lowest_shares(report)) for name, report in reports]
    names = [name for name, _ in lines]

    def draw(axes: Axes) -> None:
        axes.axhline(0.5, color=INK, linewidth=0.6)
        axes.annotate(
            "half right", (1, 0.5), (3, 0), "axes fraction", "offset points", va="center", rotation=90, size=9
        )
        drawn = []
        for place, ((_, shares), colour, marker) in enumerate(zip(lines, cycle(_COLOURS), cycle(_MARKERS))):
            own_rungs = sorted(shares, reverse=True)
            drawn += axes.plot(
                [rungs.index(rung) for rung in own_rungs],
                [shares[rung] for rung in own_rungs],
                color=colour,
                marker=marker,
                linestyle=_DASHES[place // len(_COLOURS) % len(_DASHES)],
                clip_on=False,
            )
        axes.set(ylim=(0, 1), xlabel="Rung: how close an answer must be", ylabel=measure)
        axes.set_xticks(range(len(rungs)), map(rung_name, rungs))
        axes.yaxis.set_major_formatter("{x:.0%}")
        axes.grid(axis="y")
        legend_above(axes, drawn, names)

    said = "; ".join(
        f"{printable(name)}, {precision_in_words(report, report.part)}" for name, report in reports
    )
    return Chart(
        f"{measure} at each rung: {said}.",
        draw,
        height=3.4 + legend_inches(names),
        title=f"{measure} at each rung",
    )
