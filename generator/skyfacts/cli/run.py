"""`skyfacts run`."""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from os.path import relpath
from pathlib import Path

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.retries import RETRIES
from skyfacts.cli.options import Command, add_selection, add_set, positive, whole_number
from skyfacts.cli.output import note, progress_bar
from skyfacts.cli.prices import add_prices, prices_in
from skyfacts.cli.report_text import print_report, warn_about
from skyfacts.cli.request_options import add_request_options, settings, system_prompt
from skyfacts.formats.runs import RunRecord
from skyfacts.releases.checksums import seal
from skyfacts.reports.costs import Prices, priced
from skyfacts.reports.report import build_report
from skyfacts.runs import folder
from skyfacts.runs.endpoint import Endpoint
from skyfacts.runs.runner import Runner, askings, spread_over_families
from skyfacts.sets import Questions, SetFolder, open_set

_KEY_VARIABLE = "OPENAI_API_KEY"
_MOST_SAMPLES = 1000


def _samples(text: str) -> int:
    if positive(text) > _MOST_SAMPLES:
        raise ArgumentTypeError(f"must be at most {_MOST_SAMPLES}")
    return positive(text)


def run(parser: ArgumentParser) -> Command:
    add = parser.add_argument
    add_set(parser)
    add_selection(parser)
    add("--model", required=True, metavar="NAME")
    add("--base-url", required=True, metavar="URL", help="such as http://127.0.0.1:8000/v1")
    add(
        "--out", required=True, type=Path, metavar="DIR", help="the run's folder; the same command resumes it"
    )
    add("--limit", type=positive, metavar="N", help="ask only N questions, spread over the families")
    add("--tools", action="store_true", help="offer the fact checker's tools, and run the calls")
    add(
        "--samples",
        type=_samples,
        default=1,
        metavar="N",
        help="ask each question N times, and take the mean",
    )
    add_request_options(parser)
    add_prices(parser)
    add("--note", help="a remark for the record, such as the server's version")
    add(
        "--api-key-env",
        metavar="NAME",
        help=f"the variable that holds the API key (default: {_KEY_VARIABLE})",
    )
    add(
        "--concurrency",
        type=positive,
        default=8,
        metavar="N",
        help="requests at a time (default: %(default)s)",
    )
    add(
        "--timeout",
        type=positive,
        default=600,
        metavar="SECONDS",
        help="for each request (default: %(default)s)",
    )
    add(
        "--retries",
        type=whole_number,
        default=RETRIES,
        metavar="N",
        help="for each request (default: %(default)s)",
    )
    return _run


def _wanted_run(arguments: Namespace, questions: SetFolder, address: str) -> RunRecord:
    return RunRecord(
        format=1,
        set=questions.identity,
        model=arguments.model,
        settings=settings(arguments),
        system=system_prompt(arguments),
        samples=arguments.samples,
        tools=arguments.tools,
        endpoint=address,
        note=arguments.note,
        set_folder=""
        if questions.is_published
        else relpath(questions.folder.resolve(), arguments.out.resolve()),
        started=folder.now(),
        errors={},
    )


def _run(arguments: Namespace) -> int:
    if arguments.api_key_env and not os.environ.get(arguments.api_key_env):
        raise SkyfactsError("--api-key-env must be the name of an environment variable that is set")
    prices, whole = prices_in(arguments), open_set(arguments.set)
    questions = whole.select(arguments.family, arguments.rung)
    if arguments.tools:
        from skyfacts.sky.kernel import kernel

        kernel()  # a fault here is ours, and must not reach the model as a failed call
    endpoint = Endpoint(
        arguments.base_url, arguments.api_key_env or _KEY_VARIABLE, arguments.timeout, arguments.retries, note
    )
    wanted = askings(spread_over_families(questions, arguments.limit), arguments.samples)
    unit = "question" if arguments.samples == 1 else "sample"
    with folder.writing(arguments.out, _wanted_run(arguments, whole, endpoint.address)) as run:
        missing = {asking: item for asking, item in wanted.items() if asking not in run.stored}
        with progress_bar(len(wanted), unit, len(wanted) - len(missing)) as bar:
            Runner(endpoint, run, bar.update).ask_all(missing, min(arguments.concurrency, len(missing)))
    seal(run.folder)
    _print_score(run, questions, prices)
    if failed := [run.record.errors[each.label] for each in wanted if each.label in run.record.errors]:
        note(
            f"error: {len(failed)} {unit}s failed, and the same command asks them again. The last: {failed[-1]}"
        )
    return 1 if failed else 0


def _print_score(run: folder.RunWriter, questions: Questions, prices: Prices | None) -> None:
    if not questions.has_key:
        print(f"{len(run.stored)} replies are in {run.folder}. The set has no key.json to score them with.")
        return
    replies = run.replies(questions)
    warn_about(replies, questions, run.folder)
    print_report(priced(build_report(questions, replies), prices))
