"""How far the engine is from its references."""

from markupsafe import Markup
from matplotlib.axes import Axes

from skyfacts.files import Json
from skyfacts.pages.charts.canvas import LIMIT, OURS, THEIRS, chart

# A logarithmic axis has no zero, so smaller errors are drawn at its end.
_LEAST_DRAWN = 0.001


def error_by_year(rows: list[Json], margin_arcsec: float) -> Markup:
    errors, floor = [row["error"] for row in rows], rows[0]["floor"]
    years = [row["year"] for row in rows]

    def draw(axes: Axes) -> None:
        axes.scatter(years, [max(error, _LEAST_DRAWN) for error in errors], s=14, color=OURS, alpha=0.6, lw=0)
        lines = ((margin_arcsec, "the key’s smallest margin", LIMIT), (floor, "floor for these rows", THEIRS))
        for level, label, colour in lines:
            axes.axhline(level, color=colour, linestyle="--")
            axes.text(min(years), level * 1.3, f"{label}: {level:g}″", color=colour)
        axes.set(yscale="log", ylim=(_LEAST_DRAWN * 0.8, margin_arcsec * 4), xlabel="Year", ylabel="Error")
        axes.yaxis.set_major_formatter("{x:g}″")
        axes.grid(axis="y")

    description = (
        f"Error against year for {len(rows)} longitudes from {int(min(years))} to {int(max(years))}. "
        f"The largest is {max(errors):.2f} arcseconds, and the key’s smallest margin is {margin_arcsec:g}."
    )
    return chart(description, draw)
