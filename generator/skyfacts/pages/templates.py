"""Rendering the page templates."""

import re
from collections.abc import Callable, Mapping
from datetime import date, datetime, timedelta
from pathlib import Path
from traceback import extract_tb

from jinja2 import Environment, FileSystemLoader, StrictUndefined, TemplateError
from jinja2.utils import htmlsafe_json_dumps
from markupsafe import Markup

from skyfacts.base.errors import SkyfactsError, printable_lines
from skyfacts.base.files import project_root
from skyfacts.base.quantities import error_in_words, rung_name
from skyfacts.base.times import date_in_prose
from skyfacts.evidence.verdict import Verdict
from skyfacts.formats.measures import statuses_explained
from skyfacts.formats.precision import families_covered, precision_figure, precision_grounds
from skyfacts.formats.shape import Shape
from skyfacts.pages.explanations import explain
from skyfacts.publication.citation import bibtex

# Line breaks, tabs, and all of ASCII's punctuation but for , - . : ; and ?
_SYNTAX = re.compile(r"[\n\t!-+/<->@\[-`{-~]")


def as_text(value: object) -> Markup:
    """Somebody's text, with nothing left in it that HTML or Markdown would act on."""
    text = printable_lines(str(value).replace("\r\n", "\n").expandtabs(4))
    return Markup(_SYNTAX.sub(lambda match: f"&#{ord(match[0])};", text))


def _file_size(size: int) -> str:
    return f"{size} B" if size < 1000 else f"{size / 1000:,.0f} kB"


def _number(value: float, decimals: int = 0) -> str:
    return f"{value:,.{decimals}f}".replace("-", "−")


def _percent(fraction: float, decimals: int = 1) -> str:
    return f"{fraction:.{decimals}%}".replace("-", "−")


def _instant(text: str) -> Markup:
    nearest = datetime.fromisoformat(text) + timedelta(seconds=0.5)
    return Markup('<span class="unbroken">{}</span>').format(f"{nearest:%Y-%m-%d %H:%M:%S}")


_FILTERS: dict[str, Callable[..., object]] = {
    "text": as_text,
    "data": lambda shapes: Markup(htmlsafe_json_dumps(shapes, default=Shape.as_json)),
    "size": _file_size,
    "number": _number,
    "percent": _percent,
    "plain": lambda number: f"{number:g}",
    "rung": lambda rung: rung_name(rung) if rung else "none",
    "precision": precision_figure,
    "families_covered": families_covered,
    "precision_grounds": precision_grounds,
    "degrees": lambda size: error_in_words(size, "degrees"),
    "explained": explain,
    "statuses_explained": lambda reports: statuses_explained(*reports),
    "bibtex": bibtex,
    "day": lambda text: date_in_prose(date.fromisoformat(str(text)[:10])),
    "instant": _instant,
    "judged": Verdict,
}


class Templates:
    def __init__(self, folder: Path, context: Mapping[str, object]) -> None:
        self._environment = Environment(
            # A page that stands alone includes the site's own style of tables.
            loader=FileSystemLoader([folder, project_root() / "site_src/assets"]),
            undefined=StrictUndefined,
            autoescape=True,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            # The default, {#, also opens a Markdown heading's anchor.
            comment_start_string="{##",
            comment_end_string="##}",
        )
        self._environment.filters.update(_FILTERS)
        self._environment.globals.update(context)

    def page_names(self) -> list[str]:
        """List the pages with a template of their own. A name with a leading underscore is a part, or shared."""
        names = self._environment.list_templates(["j2"])
        return [name.removesuffix(".j2") for name in names if not name.startswith(("_", "."))]

    def render(self, template: str, page: str, **values: object) -> bytes:
        """Render a template as the given page.

        It is also given `root`, which leads from the page's address to the site's, for links that MkDocs leaves.
        """
        depth = len(Path(page.removesuffix(".md").removesuffix("index")).parts)
        try:
            return self._environment.get_template(template).render(root="../" * depth, **values).encode()
        except TemplateError as error:
            frames = [frame for frame in extract_tb(error.__traceback__) if frame.filename.endswith(".j2")]
            where = f"{frames[-1].filename}, line {frames[-1].lineno}" if frames else template
            raise SkyfactsError(f"{where}: {error.message}") from error
