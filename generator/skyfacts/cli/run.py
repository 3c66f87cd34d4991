"""`skyfacts run`."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from importlib.metadata import version
from os.path import relpath
from pathlib import Path

from skyfacts.cli.contestant_options import ContestantChoice, add_contestant, contestant_in
from skyfacts.cli.options import Command, add_selection, add_set, part_of, positive
from skyfacts.cli.output import note, progress_bar
from skyfacts.cli.prices import add_prices, prices_in
from skyfacts.cli.report_text import print_report, warn_about
from skyfacts.cli.request_options import settings, system_prompt
from skyfacts.formats.runs import RunRecord
from skyfacts.releases.checksums import seal
from skyfacts.reports.costs import priced
from skyfacts.reports.report import build_report
from skyfacts.runs import folder
from skyfacts.runs.runner import Runner, askings, spread_over_families
from skyfacts.sets import Questions, SetFolder, open_set

_MOST_SAMPLES = 1000


def _samples(text: str) -> int:
    if positive(text) > _MOST_SAMPLES:
        raise ArgumentTypeError(f"must be at most {_MOST_SAMPLES}")
    return positive(text)


def run(parser: ArgumentParser) -> Command:
    add = parser.add_argument
    add_set(parser)
    add_selection(parser)
    add("--model", required=True, metavar="NAME", help="the model to ask for, or what to call a program")
    add(
        "--out", required=True, type=Path, metavar="DIR", help="the run's folder; the same command resumes it"
    )
    add("--limit", type=positive, metavar="N", help="ask only N questions, spread over the families")
    add(
        "--samples",
        type=_samples,
        default=1,
        metavar="N",
        help="ask each question N times, and take the mean",
    )
    add_contestant(parser)
    add_prices(parser)
    add("--note", help="a remark for the record, such as the server's version")
    add(
        "--concurrency",
        type=positive,
        default=8,
        metavar="N",
        help="requests at a time (default: %(default)s)",
    )
    add("--allow-mixed", action="store_true", help="go on even if the replies come from different models")
    return _run


def _way_to_the_set(questions: SetFolder, out: Path) -> str:
    """Return the path from the run's folder to a private set. A version needs none: it is found by its name."""
    if questions.is_published:
        return ""
    try:
        return relpath(questions.folder.resolve(), out.resolve())
    except ValueError:  # on Windows, no relative path leads to another drive
        return str(questions.folder.resolve())


def _wanted_run(
    arguments: Namespace, questions: SetFolder, choice: ContestantChoice, ids: list[str]
) -> RunRecord:
    return RunRecord(
        format=1,
        release=version("skyfacts"),
        set=questions.identity,
        model=arguments.model,
        settings=settings(arguments),
        system=system_prompt(arguments),
        samples=arguments.samples,
        tools=arguments.tools,
        interface=choice.interface,
        endpoint=choice.address,
        prices=prices_in(arguments),
        note=arguments.note,
        set_folder=_way_to_the_set(questions, arguments.out),
        started=folder.now(),
        errors={},
        plan=folder.recorded_plan(set(ids), questions),
    )


def _run(arguments: Namespace) -> int:
    whole = open_set(arguments.set)
    questions = part_of(whole, arguments)
    choice = contestant_in(arguments, questions)
    items = spread_over_families(questions, arguments.limit)
    ids = [item.id for item in items]
    wanted = askings(items, arguments.samples)
    unit = "question" if arguments.samples == 1 else "sample"
    any_api = arguments.base_url is not None and not arguments.api
    with folder.writing(arguments.out, _wanted_run(arguments, whole, choice, ids), any_api=any_api) as run:
        missing = {asking: item for asking, item in wanted.items() if asking not in run.stored}
        with (
            progress_bar(len(wanted), unit, len(wanted) - len(missing)) as bar,
            choice.make(run) as contestant,
        ):
            runner = Runner(
                contestant, run, bar.update, command=choice.command, allow_mixed=arguments.allow_mixed
            )
            runner.require_same_contestant()
            run.extend_plan(ids, whole)
            runner.ask_all(missing, min(arguments.concurrency, len(missing)))
    if not missing:
        note(f"Nothing was asked, since {run.folder} has every reply. To ask afresh, choose another --out.")
    seal(run.folder)
    _print_score(run, questions)
    failed = [run.record.errors[each.label] for each in wanted if each.label in run.record.errors]
    if failed:
        note(
            f"error: {len(failed)} {unit}s failed, and the same command asks them again. The last: {failed[-1]}"
        )
    return 1 if failed else 0


def _print_score(run: folder.RunWriter, questions: Questions) -> None:
    if not questions.has_key:
        print(f"{len(run.stored)} replies are in {run.folder}. The set has no key.json to score them with.")
        return
    replies = run.replies(questions)
    warn_about(replies, questions, run.folder)
    print_report(priced(build_report(questions, replies), None))
