"""How far the engine is from its references."""

from matplotlib.axes import Axes

from skyfacts.evidence.report import RowGroup
from skyfacts.formats.comparisons import Sweep
from skyfacts.formats.evidence import ConformanceRow
from skyfacts.pages.charts.canvas import LIMIT, OURS, THEIRS, THIRD, Chart

# A logarithmic axis has no zero, so smaller errors are drawn at its end.
_LEAST_DRAWN = 0.001
_LEAST_SHARE = 1e-6


def error_by_year(rows: list[ConformanceRow], margin_arcsec: float) -> Chart:
    errors = [row.error or 0.0 for row in rows]
    floor = rows[0].floor
    years = [row.year or 0.0 for row in rows]

    def draw(axes: Axes) -> None:
        drawn = [max(error, _LEAST_DRAWN) for error in errors]
        axes.scatter(years, drawn, s=14, color=OURS, alpha=0.6, lw=0, label="in the key’s frame")
        matched = [max(row.matched_error or 0.0, _LEAST_DRAWN) for row in rows]
        axes.scatter(years, matched, s=14, color=THIRD, marker="x", lw=0.8, label="in Horizons’ frame")
        axes.figure.legend(loc="outside upper center", ncols=2)
        lines = (
            (margin_arcsec, "version 0’s smallest margin", LIMIT),
            (floor or 0.0, "floor for these rows", THEIRS),
        )
        for level, label, colour in lines:
            axes.axhline(level, color=colour, linestyle="--")
            axes.text(min(years), level * 1.3, f"{label}: {level:g}″", color=colour)
        axes.set(yscale="log", ylim=(_LEAST_DRAWN * 0.8, margin_arcsec * 4), xlabel="Year", ylabel="Error")
        axes.yaxis.set_major_formatter("{x:g}″")
        axes.grid(axis="y")

    description = (
        f"Error against year for {len(rows)} longitudes from {int(min(years))} to {int(max(years))}. "
        f"The largest is {max(errors):.2f} arcseconds, and version 0’s smallest margin is {margin_arcsec:g}."
    )
    return Chart(description, draw)


def sweep_by_year(sweep: Sweep) -> Chart:
    years = [each.year for each in sweep.by_year]
    lines = (
        ("the Moon", [each.moon_arcsec or 0.0 for each in sweep.by_year], OURS, "-"),
        ("the Sun and planets", [each.others_arcsec or 0.0 for each in sweep.by_year], THEIRS, ":"),
    )

    def draw(axes: Axes) -> None:
        for label, worst, colour, style in lines:
            axes.plot(years, worst, color=colour, linestyle=style, linewidth=1.4, label=label)
        axes.set(ylim=(0, None), ylabel="Year’s worst")
        axes.yaxis.set_major_formatter("{x:.1f}″")
        axes.grid(axis="y")
        axes.figure.legend(loc="outside upper center", ncols=2)

    peaks = " and ".join(f"{max(worst):.3f} arcseconds for {label}" for label, worst, *_ in lines)
    description = (
        f"Each year’s worst difference from Horizons, {years[0]} to {years[-1]}. The largest are {peaks}."
    )
    return Chart(description, draw, height=2.5)


def against_pathfinder(groups: list[RowGroup]) -> Chart:
    """Draw our errors beside PathFinder's, each as a share of its floor, so that angles and times share an axis."""
    sides = (("skyfacts", "error", OURS, "o", -0.16), ("PathFinder", "pathfinder_error", THEIRS, "x", 0.16))

    def shares(group: RowGroup, field: str) -> list[float]:
        errors = ((getattr(row, field), row.floor) for row in group.rows)
        return [max(error / floor, _LEAST_SHARE) for error, floor in errors if error is not None]

    def draw(axes: Axes) -> None:
        for label, field, colour, marker, shift in sides:
            points = [
                (share, place + shift) for place, group in enumerate(groups) for share in shares(group, field)
            ]
            xs, ys = zip(*points, strict=True)
            axes.scatter(xs, ys, s=22, color=colour, marker=marker, label=label, alpha=0.7)
        axes.axvline(1, color=LIMIT, linestyle="--", label="floor")
        axes.set(xscale="log", xlabel="Error as a share of the floor (left is better)")
        axes.set_xticks([_LEAST_SHARE, 1e-4, 1e-2, 1], ["a millionth\nor less", "0.01%", "1%", "100%"])
        axes.minorticks_off()
        axes.set_yticks(range(len(groups)), [group.title.removeprefix("PathFinder ") for group in groups])
        axes.invert_yaxis()
        axes.grid(axis="x")
        axes.figure.legend(loc="outside upper center", ncols=3)

    worst = "; ".join(
        f"{g.title}: {g.worst()} against {g.worst('pathfinder_error')} {g.unit}" for g in groups
    )
    return Chart(
        f"Every row’s error beside PathFinder’s and the floor. Our worst against theirs: {worst}.", draw
    )
