"""A Matplotlib figure as inline SVG that follows the site's theme and is the same bytes every time."""

import io
import math
import re
from collections.abc import Callable, Sequence
from typing import Any

import matplotlib.style
from markupsafe import Markup
from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from skyfacts.base.errors import shorten

# Matplotlib needs real colours, so these stand in for the theme's, which replace them in the SVG.
INK = "#000001"
FAINT = "#000002"
OURS = "#000003"
THEIRS = "#000004"
LIMIT = "#000005"
THIRD = "#000006"
_THEME = {
    INK: "var(--md-default-fg-color)",
    FAINT: "var(--sky-line)",
    OURS: "var(--md-typeset-a-color)",
    THEIRS: "var(--sky-warm)",
    LIMIT: "var(--sky-bad)",
    THIRD: "var(--sky-good)",
}
_STYLE = {
    **dict.fromkeys(("text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"), INK),
    "grid.color": FAINT,
    "font.size": 11,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "legend.frameon": False,
    "svg.fonttype": "none",
    "text.parse_math": False,
}
# Narrow enough for the labels to stay legible when a phone scales the picture down.
_WIDTH_INCHES = 5.4
_POINTS_PER_INCH = 72
_LEGEND_ROW_INCHES = 0.25
_LONGEST_NAME = 48


def _shared_length(name: str, other: str) -> int:
    """Return the length of the beginning that two names share."""
    for place, (ours, theirs) in enumerate(zip(name, other, strict=False)):
        if ours != theirs:
            return place
    return min(len(name), len(other))


def _on_one_line(name: str) -> str:
    visible = "".join(character if character.isprintable() else " " for character in name)
    return " ".join(visible.split())


def short_names(names: Sequence[str], width: int) -> list[str]:
    """Fit names to a legend. What is dropped comes from the middle, since their ends usually tell them apart."""
    plain = [_on_one_line(name) for name in names]

    def fitted(name: str) -> str:
        if len(name) <= width:
            return name
        head = name[: width // 4]
        tail = name[-(width - len(head) - 1) :]
        shared = max((_shared_length(name, other) for other in plain if other != name), default=0)
        # A difference that would fall in the dropped middle starts the part that is kept.
        if len(head) <= shared < len(name) - len(tail):
            tail = shorten(name[shared:], len(tail))
        return f"{head}…{tail}"

    return list(map(fitted, plain))


def chart(description: str, draw: Callable[[Axes], None], height: float = 3.4) -> Markup:
    """Return what `draw` draws as inline SVG, with `description` as its text alternative."""
    buffer = io.StringIO()
    with matplotlib.style.context(["default", _STYLE | {"svg.hashsalt": description}]):
        figure = Figure(figsize=(_WIDTH_INCHES, height), layout="constrained")
        draw(figure.add_subplot())
        figure.savefig(buffer, format="svg", transparent=True, metadata={"Date": None})
    opening = Markup('<svg role="img" aria-label="{}" viewBox="0 0 {:g} {:g}">')
    opening = opening.format(description, _WIDTH_INCHES * _POINTS_PER_INCH, height * _POINTS_PER_INCH)
    return Markup('<div class="chart">{}{}</div>').format(opening, Markup(_inline(buffer.getvalue())))


def legend_above(axes: Axes, handles: Sequence[Artist], names: Sequence[str], **options: Any) -> None:
    """Put a legend above the chart. Long names get a line each, so that a model's whole path on a hub fits."""
    labels = short_names(names, _LONGEST_NAME)
    axes.figure.legend(handles, labels, loc="outside upper center", ncols=legend_columns(names), **options)


def legend_columns(names: Sequence[str]) -> int:
    return 2 if max(map(len, names)) <= _LONGEST_NAME // 2 else 1


def legend_inches(names: Sequence[str]) -> float:
    rows = math.ceil(len(names) / legend_columns(names))
    return rows * _LEGEND_ROW_INCHES


def _inline(svg: str) -> str:
    """Make an SVG fit to stand in a page, in the theme's colours.

    It loses its heading, whose style rule would reach the whole page, and the ids that charts would share.
    """
    body = re.sub(r'<g id="[^"]*"', "<g", svg.partition("</defs>")[2])
    for stand_in, colour in _THEME.items():
        body = body.replace(stand_in, colour)
    return re.sub(r"\s+", " ", body)
