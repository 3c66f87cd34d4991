"""`skyfacts run`."""

import math
import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from os.path import relpath
from pathlib import Path

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import Json, json_value
from skyfacts.base.retries import RETRIES
from skyfacts.cli.options import Command, add_set, positive, whole
from skyfacts.cli.output import note, progress_bar
from skyfacts.cli.report_text import print_report, warn_about
from skyfacts.formats.runs import RunRecord
from skyfacts.releases.checksums import seal
from skyfacts.reports.report import build_report
from skyfacts.runs import folder
from skyfacts.runs.endpoint import Endpoint
from skyfacts.runs.runner import Runner, spread_over_families
from skyfacts.sets import KEY, SetFolder, open_set

_KEY_VARIABLE = "OPENAI_API_KEY"
_RESERVED_SETTINGS = ("model", "messages", "tools", "stream", "n")


def _amount(text: str) -> float:
    if not 0 <= float(text) < math.inf:
        raise ArgumentTypeError("must be a number, 0 or more")
    return float(text)


def _setting(text: str) -> tuple[str, object]:
    name, equals, value = text.partition("=")
    if not (name and name.isprintable() and equals) or name in _RESERVED_SETTINGS:
        raise ArgumentTypeError(f"must be NAME=VALUE, and not one of {', '.join(_RESERVED_SETTINGS)}")
    try:
        return name, json_value(value)
    except (ValueError, RecursionError):
        return name, value


def run(parser: ArgumentParser) -> Command:
    add = parser.add_argument
    add_set(parser)
    add("--model", required=True, metavar="NAME")
    add("--base-url", required=True, metavar="URL", help="such as http://127.0.0.1:8000/v1")
    add(
        "--out", required=True, type=Path, metavar="DIR", help="the run's folder; the same command resumes it"
    )
    add("--limit", type=positive, metavar="N", help="ask only N questions, spread over the families")
    add("--tools", action="store_true", help="offer the fact checker's tools, and run the calls")
    add("--temperature", type=_amount, metavar="T")
    add("--max-tokens", type=positive, metavar="N")
    add(
        "--setting",
        type=_setting,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="any other request field",
    )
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
    add("--retries", type=whole, default=RETRIES, metavar="N", help="for each request (default: %(default)s)")
    return _run


def _settings(arguments: Namespace) -> Json:
    named = {"temperature": arguments.temperature, "max_tokens": arguments.max_tokens}
    given = [*((name, value) for name, value in named.items() if value is not None), *arguments.setting]
    if len(dict(given)) < len(given):
        arguments.parser.error("a setting is given twice")
    return dict(given)


def _wanted_run(arguments: Namespace, questions: SetFolder, address: str) -> RunRecord:
    return RunRecord(
        format=1,
        set=questions.identity,
        model=arguments.model,
        settings=_settings(arguments),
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
    questions = open_set(arguments.set)
    if arguments.tools:
        from skyfacts.sky.kernel import kernel

        kernel()  # a fault here is ours, and must not reach the model as a failed call
    endpoint = Endpoint(
        arguments.base_url, arguments.api_key_env or _KEY_VARIABLE, arguments.timeout, arguments.retries, note
    )
    wanted = spread_over_families(questions, arguments.limit)
    with folder.writing(arguments.out, _wanted_run(arguments, questions, endpoint.address)) as run:
        missing = [item for item in wanted if item.id not in run.rows]
        with progress_bar(len(wanted), "question", len(wanted) - len(missing)) as bar:
            Runner(endpoint, run, bar.update).ask_all(missing, min(arguments.concurrency, len(missing)))
    seal(run.folder)
    _print_score(run, questions)
    if failed := [run.record.errors[item.id] for item in wanted if item.id in run.record.errors]:
        note(
            f"error: {len(failed)} questions failed, and the same command asks them again. The last: {failed[-1]}"
        )
    return 1 if failed else 0


def _print_score(run: folder.RunWriter, questions: SetFolder) -> None:
    if not (questions.folder / KEY).exists():
        print(f"{len(run.rows)} replies are in {run.folder}. The set has no key.json to score them with.")
        return
    replies = run.replies(questions)
    warn_about(replies, questions, run.folder)
    print_report(build_report(questions, replies))
