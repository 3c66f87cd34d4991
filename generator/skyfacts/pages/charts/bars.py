"""Each estimate's error against its error bar."""

from matplotlib.axes import Axes

from skyfacts.base.errors import printable
from skyfacts.formats.reports import Report
from skyfacts.kinds.calibration import Bars
from skyfacts.pages.charts.canvas import INK, LIMIT, OURS, Chart, short_names
from skyfacts.scorer.points import FINEST_BAR

# The scorer's limits for a bar. A smaller error counts as the first of them.
_LEAST = FINEST_BAR
_MOST = 180.0


def errors_against_bars(label: str, report: Report) -> Chart:
    replies = [each for row in report.rows for each in row.every_sample if each.bar]

    def draw(axes: Axes) -> None:
        axes.plot([_LEAST, _MOST], [_LEAST, _MOST], color=INK, linewidth=0.8, label="error = bar")
        for held, name, colour, marker in ((True, "held", OURS, "o"), (False, "missed", LIMIT, "x")):
            rows = [each for each in replies if each.is_right(report.reading) == held]
            bars = [each.bar or 0 for each in rows]
            errors = [max(abs(each.error or 0), _LEAST) for each in rows]
            axes.scatter(
                bars, errors, s=18, color=colour, marker=marker, alpha=0.6, label=f"{name}: {len(rows)}"
            )
        limits = (_LEAST / 2, _MOST * 2)
        axes.set(xscale="log", yscale="log", xlim=limits, ylim=limits, xlabel="Error bar", ylabel="Error")
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_ticks([1e-4, 0.01, 1, 100], ["0.0001°", "0.01°", "1°", "100°"])
        axes.minorticks_off()
        axes.grid()
        axes.set_title(short_names([label], 45)[0], fontsize="medium")
        axes.figure.legend(loc="outside lower center", ncols=3)

    return Chart(
        f"Error against error bar, for {printable(label)}. {report.summary_in_words}",
        draw,
        height=4.6,
        title="Error against error bar",
    )


def chart_of_summary(label: str, report: Report) -> Chart | None:
    """Return the chart of the figures that a report's grading adds, or nothing if they have none."""
    return errors_against_bars(label, report) if isinstance(report.summary, Bars) else None
