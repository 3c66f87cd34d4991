"""The precision ladder: the share right at each rung, one line a contestant."""

from collections.abc import Sequence
from itertools import cycle

from markupsafe import Markup
from matplotlib.axes import Axes

from skyfacts.base.errors import printable
from skyfacts.base.quantities import rung_name
from skyfacts.formats.measures import precision_in_words
from skyfacts.formats.reports import Report
from skyfacts.pages.charts.canvas import INK, LIMIT, OURS, THEIRS, THIRD, chart, legend_above, legend_inches

# Lines differ by marker and dash as well as by colour, since there can be more of them than colours.
_COLOURS = (OURS, THEIRS, THIRD, LIMIT, INK)
_MARKERS = "os^Dv<>"
_DASHES = ("-", "--", ":")


def share_by_rung(lines: Sequence[tuple[str, Report]]) -> Markup:
    """Draw a line for each report, under its name."""
    rungs = sorted({each.rung for _, report in lines for each in report.rungs}, reverse=True)

    names = [name for name, _ in lines]

    def draw(axes: Axes) -> None:
        axes.axhline(0.5, color=INK, linewidth=0.6)
        axes.annotate(
            "half right", (1, 0.5), (3, 0), "axes fraction", "offset points", va="center", rotation=90, size=9
        )
        drawn = []
        for place, ((_, report), colour, marker) in enumerate(zip(lines, cycle(_COLOURS), cycle(_MARKERS))):
            drawn += axes.plot(
                [rungs.index(each.rung) for each in report.rungs],
                [each.points.score for each in report.rungs],
                color=colour,
                marker=marker,
                linestyle=_DASHES[place // len(_COLOURS) % len(_DASHES)],
                clip_on=False,
            )
        axes.set(ylim=(0, 1), xlabel="Rung: how close an answer must be", ylabel="Share right")
        axes.set_xticks(range(len(rungs)), map(rung_name, rungs))
        axes.yaxis.set_major_formatter("{x:.0%}")
        axes.grid(axis="y")
        legend_above(axes, drawn, names)

    said = "; ".join(f"{printable(name)}, {precision_in_words(report)}" for name, report in lines)
    return chart(f"Share right at each rung: {said}.", draw, height=3.4 + legend_inches(names))
