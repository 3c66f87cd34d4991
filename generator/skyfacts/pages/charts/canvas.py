"""A Matplotlib figure as inline SVG that follows the site's theme and is the same bytes every time."""

import io
import re
from collections.abc import Callable

import matplotlib.style
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure

# Matplotlib needs real colours, so these stand in for the theme's, which replace them in the SVG.
INK, FAINT, OURS, THEIRS, LIMIT, THIRD = "#000001", "#000002", "#000003", "#000004", "#000005", "#000006"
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


def chart(description: str, draw: Callable[[Axes], None], height: float = 3.4) -> Markup:
    """`description` is the text alternative."""
    buffer = io.StringIO()
    with matplotlib.style.context(["default", _STYLE | {"svg.hashsalt": description}]):
        figure = Figure(figsize=(_WIDTH_INCHES, height), layout="constrained")
        draw(figure.add_subplot())
        figure.savefig(buffer, format="svg", transparent=True, metadata={"Date": None})
    opening = Markup('<svg role="img" aria-label="{}" viewBox="0 0 {:g} {:g}">')
    opening = opening.format(description, _WIDTH_INCHES * 72, height * 72)
    return Markup('<div class="chart">{}{}</div>').format(opening, Markup(_inline(buffer.getvalue())))


def _inline(svg: str) -> str:
    """Without the heading, whose style rule would reach the whole page, or ids that charts would share."""
    body = re.sub(r'<g id="[^"]*"', "<g", svg.partition("</defs>")[2])
    for stand_in, colour in _THEME.items():
        body = body.replace(stand_in, colour)
    return re.sub(r"\s+", " ", body)
