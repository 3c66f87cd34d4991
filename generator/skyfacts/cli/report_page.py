"""`--html` and `--charts`: where the page and the charts may go, and writing them."""

from argparse import ArgumentParser, Namespace
from collections.abc import Mapping, Sequence
from pathlib import Path

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.writing import require_folder_or_nothing, write_atomically
from skyfacts.cli.output import note
from skyfacts.formats.reports import Report
from skyfacts.replies.matching import Replies
from skyfacts.sets import Questions, SetFolder

# Every page that skyfacts has ever written has this near its start.
_OURS = b"default-src 'none'; style-src 'unsafe-inline'; img-src data:"


def add_page_and_charts(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--html", type=Path, metavar="FILE", help="also write one self-contained page, with charts and misses"
    )
    parser.add_argument(
        "--charts",
        type=Path,
        metavar="DIR",
        help="also write each chart to this folder, as an SVG for a paper",
    )


def require_ours(target: Path, mark: bytes, called: str, flag: str) -> None:
    """Refuse to replace a file that has contents, unless our mark is near their start."""
    if target.is_file():
        with target.open("rb") as file:
            start = file.read(1000)
        if start and mark not in start:
            raise SkyfactsError(
                f"{target} exists and is not {called} that skyfacts wrote. Choose another {flag}."
            )


def require_free_target(
    target: Path | None, sources: Sequence[Path] = (), questions: SetFolder | None = None
) -> None:
    """Refuse to replace anything but a page of ours.

    If its own argument is forgotten, `--html` takes the name of the first file of replies.
    """
    if target is None:
        return
    if target.is_file():
        inputs = [file for source in sources for file in (source.iterdir() if source.is_dir() else [source])]
        if any(file.exists() and target.samefile(file) for file in inputs):
            raise SkyfactsError(f"{target} is one of the inputs. Choose another --html.")
    require_ours(target, _OURS, "a page", "--html")
    if questions and target.parent.is_dir() and target.parent.samefile(questions.folder):
        raise SkyfactsError(f"{target} is in the set's own folder, which is frozen. Choose another --html.")


def require_free_targets(arguments: Namespace, sources: Sequence[Path], questions: SetFolder) -> None:
    """Refuse a bad `--html` or `--charts` before any time is spent on scoring."""
    require_free_target(arguments.html, sources, questions)
    folder = arguments.charts
    if folder is None:
        return
    require_folder_or_nothing(folder, "--charts")
    if folder.resolve().is_relative_to(questions.folder.resolve()):
        raise SkyfactsError(f"{folder} is in the set's own folder, which is frozen. Choose another --charts.")
    if arguments.html and folder.resolve().is_relative_to(arguments.html.resolve()):
        raise SkyfactsError(
            f"{arguments.html} cannot be both the page and a folder. Choose another --charts."
        )


def _write_charts(folder: Path, files: Mapping[str, bytes], mark: bytes) -> None:
    if not files:
        note(f"This report has no chart, as no reply gave figures to draw. Nothing was written to {folder}.")
        return
    for name in files:
        require_ours(folder / name, mark, "a chart", "--charts")
    for name, data in files.items():
        write_atomically(folder / name, data)
        note(f"Wrote {folder / name}")


def write_page(target: Path, page: bytes) -> None:
    write_atomically(target, page)
    note(f"Wrote {target} ({len(page) / 1000:,.0f} kB). Open it in a browser.")


def write_page_and_charts(
    arguments: Namespace, questions: Questions, entries: Sequence[tuple[str, Replies, Report]]
) -> None:
    """Write whichever were asked for. Each entry is a name, with its replies and their report on the questions."""
    if not (arguments.html or arguments.charts):
        return
    # Matplotlib and Jinja take longer to import than scoring takes.
    from skyfacts.pages.charts.canvas import CHART_MARK
    from skyfacts.pages.charts.report import chart_files
    from skyfacts.pages.report_page import Wording, render_report_page
    from skyfacts.publication.scored import Scored
    from skyfacts.reports import standings
    from skyfacts.reports.leaderboard import leaderboard

    board = leaderboard([(name, report) for name, _, report in entries])
    scored = [Scored(row.name, questions, *entries[row.position][1:]) for row in board.rows]
    title = standings.title_of(board)
    if arguments.charts:
        _write_charts(arguments.charts, chart_files(board, scored, title), CHART_MARK.encode())
    if target := arguments.html:
        wording = Wording(title, *standings.cells_of(board), standings.remarks_on(board))
        write_page(target, render_report_page(board, scored, wording))
        if questions.is_private:
            note(f"warning: {target} shows questions of a private set, with their answers")
