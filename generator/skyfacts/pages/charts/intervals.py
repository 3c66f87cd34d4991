"""Scores with their intervals, one to a line, beside the baselines."""

from collections.abc import Mapping, Sequence
from textwrap import fill
from typing import Any, NamedTuple

from matplotlib.axes import Axes

from skyfacts.base.errors import printable
from skyfacts.base.statistics import Interval
from skyfacts.pages.charts.canvas import INK, LIMIT, OURS, Chart, short_names

_LABEL_WIDTH = 22
# They differ in shape as well as in colour, to be told apart in grey.
_BASELINE_MARKS: dict[str, dict[str, Any]] = {
    "chance": {"marker": "|", "s": 300, "color": INK},
    "almanac": {"marker": "D", "s": 70, "edgecolor": LIMIT, "facecolor": "none"},
}


class Line(NamedTuple):
    label: str
    score: float
    interval: Interval
    baselines: Mapping[str, float]


def scores_with_intervals(lines: Sequence[Line], what: str) -> Chart:
    places = range(len(lines))
    marks = _BASELINE_MARKS if lines[0].baselines else {}

    def draw(axes: Axes) -> None:
        for name, mark in marks.items():
            scores = [line.baselines[name] for line in lines]
            axes.scatter(scores, places, label=name, clip_on=False, **mark)
        lows, highs = zip(*(line.interval for line in lines), strict=True)
        axes.hlines(places, lows, highs, color=OURS)
        axes.scatter([line.score for line in lines], places, color=OURS, clip_on=False, zorder=3)
        least = min(0, *(min(*line.interval, *line.baselines.values()) for line in lines))
        axes.set(xlim=(least, 1), ylim=(len(lines) - 0.5, -0.5), xlabel="Score and 95% interval")
        labels = short_names([line.label for line in lines], 2 * _LABEL_WIDTH - 4)
        axes.set_yticks(places, [fill(label, _LABEL_WIDTH) for label in labels])
        axes.xaxis.set_major_formatter("{x:.0%}")
        axes.grid(axis="x")
        if marks:
            axes.figure.legend(loc="outside upper center", ncols=2, markerscale=0.7)

    said = "; ".join(f"{printable(line.label)} {line.score:.1%}" for line in lines)
    beside = ", beside chance and the almanac" if marks else ""
    return Chart(f"{what}{beside}: {said}.", draw, height=1.2 + 0.42 * len(lines), title=what)
