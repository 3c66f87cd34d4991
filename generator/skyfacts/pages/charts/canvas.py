"""A Matplotlib figure as inline SVG that follows the site's theme and is the same bytes every time."""

import io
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
_LONGEST_NAME = 48


def _shared_length(name: str, other: str) -> int:
    return next(
        (n for n, (a, b) in enumerate(zip(name, other, strict=False)) if a != b), min(len(name), len(other))
    )


def short_names(names: Sequence[str], width: int) -> list[str]:
    """Fit names to a legend. What is dropped comes from the middle, since their ends usually tell them apart."""
    plain = [" ".join("".join(c if c.isprintable() else " " for c in name).split()) for name in names]

    def fitted(name: str) -> str:
        if len(name) <= width:
            return name
        # A difference that would fall in the dropped middle starts the part that is kept.
        head, rivals = width // 4, (other for other in plain if other != name)
        shared = max((_shared_length(name, other) for other in rivals), default=0)
        tail = name[-(width - head - 1) :]
        is_lost = head <= shared < len(name) - len(tail)
        return f"{name[:head]}…{shorten(name[shared:], len(tail)) if is_lost else tail}"

    return list(map(fitted, plain))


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


def legend_above(axes: Axes, handles: Sequence[Artist], names: Sequence[str], **options: Any) -> None:
    """Long names get a line each, so that a whole name such as a model's path on a hub fits."""
    labels = short_names(names, _LONGEST_NAME)
    axes.figure.legend(handles, labels, loc="outside upper center", ncols=legend_columns(names), **options)


def legend_columns(names: Sequence[str]) -> int:
    return 2 if max(map(len, names)) <= _LONGEST_NAME // 2 else 1


def legend_inches(names: Sequence[str]) -> float:
    return 0.25 * -(-len(names) // legend_columns(names))


def _inline(svg: str) -> str:
    """Without the heading, whose style rule would reach the whole page, or ids that charts would share."""
    body = re.sub(r'<g id="[^"]*"', "<g", svg.partition("</defs>")[2])
    for stand_in, colour in _THEME.items():
        body = body.replace(stand_in, colour)
    return re.sub(r"\s+", " ", body)
