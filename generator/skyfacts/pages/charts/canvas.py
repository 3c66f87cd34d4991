"""A Matplotlib figure as SVG, the same bytes every time: inline in the site's theme, or as a file that stands alone."""

import io
import math
import re
import warnings
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from textwrap import wrap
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
_ON_PAPER = {
    INK: "#000000",
    FAINT: "#d9d9d9",
    OURS: "#2743b8",
    THEIRS: "#c77700",
    LIMIT: "#b3261e",
    THIRD: "#2e8b57",
}
# A stand-in counts only within a tag, since a user's name may spell one.
_STAND_IN = re.compile(f"(?:{'|'.join(_THEME)})(?=[^<>]*>)")
# A file that has this near its start may be replaced.
CHART_MARK = "A chart by skyfacts"
_FILE_OPENING = Markup("""\
<?xml version="1.0" encoding="utf-8"?>
<!-- {mark} -->
<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" role="img"
 width="{width:g}pt" height="{height:g}pt" viewBox="0 0 {width:g} {height:g}" stroke-linejoin="round">
 <title>{title}</title>
 <desc>{description}</desc>
 <rect width="100%" height="100%" fill="#ffffff"/>""")
_STYLE = {
    **dict.fromkeys(("text.color", "axes.labelcolor", "axes.edgecolor", "xtick.color", "ytick.color"), INK),
    "grid.color": FAINT,
    "font.size": 11,
    "font.sans-serif": ["DejaVu Sans"],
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
_WIDTH_POINTS = _WIDTH_INCHES * _POINTS_PER_INCH
_TITLE_WIDTH = 60
_TITLE_LINE_INCHES = 0.18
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


@dataclass(frozen=True)
class Chart:
    """What `draw` draws, `height` inches high. `description` is its text alternative.

    A template shows it as inline SVG. Only a file of its own shows the `title`, since a page has headings.
    """

    description: str
    draw: Callable[[Axes], None]
    height: float = 3.4
    title: str = ""

    def __html__(self) -> Markup:
        opening = Markup('<svg role="img" aria-label="{}" viewBox="0 0 {:g} {:g}">')
        opening = opening.format(self.description, _WIDTH_POINTS, self.height * _POINTS_PER_INCH)
        body = re.sub(r"\s+", " ", self._drawn(_THEME, self.height))
        return Markup('<div class="chart">{}{}</div>').format(opening, Markup(body))

    def as_file(self, subtitles: Sequence[str]) -> bytes:
        """Return an SVG file that needs nothing else, with the title and the `subtitles` above the chart."""
        titles = [_on_one_line(each) for each in (self.title, *subtitles)]
        lines = [line for each in titles for line in wrap(each, _TITLE_WIDTH)]
        height = self.height + len(lines) * _TITLE_LINE_INCHES
        opening = _FILE_OPENING.format(
            mark=CHART_MARK,
            width=_WIDTH_POINTS,
            height=height * _POINTS_PER_INCH,
            title=". ".join(titles),
            description=_on_one_line(self.description),
        )
        return (str(opening) + self._drawn(_ON_PAPER, height, "\n".join(lines))).encode()

    def _drawn(self, colours: Mapping[str, str], height: float, heading: str = "") -> str:
        """Return the SVG from its first shape to its end.

        It lacks Matplotlib's opening, whose style rule would reach a whole page, and the ids that charts would share.
        """
        buffer = io.StringIO()
        style = _STYLE | {"svg.hashsalt": self.description}
        with matplotlib.style.context(["default", style]), warnings.catch_warnings():
            # Matplotlib only measures a name. The viewer draws it, with fonts of its own.
            warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
            figure = Figure(figsize=(_WIDTH_INCHES, height), layout="constrained")
            if heading:
                figure.suptitle(heading, fontsize=10)
            # A legend at the top of the figure itself would lie over the heading.
            panel = figure.add_subfigure(figure.add_gridspec()[0], facecolor="none") if heading else figure
            self.draw(panel.add_subplot())
            figure.savefig(buffer, format="svg", transparent=True, metadata={"Date": None})
        body = re.sub(r'<g id="[^"]*"', "<g", buffer.getvalue().partition("</defs>")[2])
        return _STAND_IN.sub(lambda found: colours[found[0]], body)


def legend_above(axes: Axes, handles: Sequence[Artist], names: Sequence[str], **options: Any) -> None:
    """Put a legend above the chart. Long names get a line each, so that a model's whole path on a hub fits."""
    labels = short_names(names, _LONGEST_NAME)
    axes.figure.legend(handles, labels, loc="outside upper center", ncols=legend_columns(names), **options)


def legend_columns(names: Sequence[str]) -> int:
    return 2 if max(map(len, names)) <= _LONGEST_NAME // 2 else 1


def legend_inches(names: Sequence[str]) -> float:
    rows = math.ceil(len(names) / legend_columns(names))
    return rows * _LEGEND_ROW_INCHES
