"""Models' scores beside the baselines."""

from itertools import cycle

from matplotlib.axes import Axes

from skyfacts.base.errors import printable
from skyfacts.formats.reports import Baseline
from skyfacts.pages.charts.canvas import INK, LIMIT, OURS, THEIRS, THIRD, Chart, legend_above, legend_inches
from skyfacts.publication.result import Result


def scores_by_family(results: list[Result], baselines: dict[str, Baseline]) -> Chart:
    families = list(baselines["chance"].families)
    reading = results[0].report.reading
    names = ["chance", "almanac", *(each.label for each in results)]

    def draw(axes: Axes) -> None:
        drawn = []
        for name, colour in (("chance", INK), ("almanac", LIMIT)):
            scores = [baselines[name].families[family] for family in families]
            drawn.append(
                axes.scatter(scores, range(len(families)), s=420, marker="|", color=colour, clip_on=False)
            )
        styles = zip(results, cycle((OURS, THEIRS, THIRD)), cycle("os^D"), strict=False)
        for place, (result, colour, marker) in enumerate(styles):
            tallies = [result.report.families[family] for family in families]
            # The results are spread evenly over the middle 0.6 of each family's row.
            shift = 0.6 * ((place + 0.5) / len(results) - 0.5)
            heights = [row + shift for row in range(len(families))]
            lows, highs = zip(*(tally.points.interval for tally in tallies), strict=True)
            axes.hlines(heights, lows, highs, color=colour)
            scores = [tally.mean_points for tally in tallies]
            drawn.append(axes.scatter(scores, heights, color=colour, marker=marker, clip_on=False))
        axes.set(
            xlim=(0, 1),
            ylim=(len(families) - 0.5, -0.5),
            xlabel=f"{reading.title()} score, with its 95% interval",
        )
        axes.set_yticks(range(len(families)), families)
        axes.xaxis.set_major_formatter("{x:.0%}")
        axes.grid(axis="x")
        legend_above(axes, drawn, names, markerscale=0.7)

    said = "; ".join(f"{printable(each.label)} {each.report.mean_points:.1%}" for each in results)
    description = f"{reading.title()} scores by family, beside chance and the almanac. Overall: {said}."
    return Chart(description, draw, height=3.1 + 0.15 * len(results) + legend_inches(names))
