"""`skyfacts import`."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from skyfacts.base.errors import printable
from skyfacts.cli.options import Command
from skyfacts.cli.output import note
from skyfacts.cli.reply_files import add_file_options, read_options_in, set_for
from skyfacts.cli.request_options import add_request_options, settings, system_prompt
from skyfacts.formats.runs import RunOrigin
from skyfacts.releases import importing
from skyfacts.replies.files import ReplyFile
from skyfacts.reports.report import build_report


def import_result(parser: ArgumentParser) -> Command:
    add = parser.add_argument
    add("file", type=ReplyFile, help="a reply to every question, in any form that score reads")
    add_file_options(parser)
    add("--out", required=True, type=Path, metavar="DIR", help="a new folder, such as downloads/results/NAME")
    add("--model", metavar="NAME", help="needed, unless the replies are a run's folder")
    add("--name", help="what the site calls the result (default: the model's name)")
    add_request_options(parser)
    add("--tools", action="store_true", help="the model had tools; say which in --note")
    add("--note", help="a remark for the record, such as how the model was asked")
    add("--allow-errors", action="store_true", help="publish requests that failed, each scoring zero")
    return _import


def _declaration(arguments: Namespace, *, is_run: bool) -> importing.Declaration:
    keeps_the_runs_model = is_run and arguments.model is None
    if not keeps_the_runs_model and not (arguments.model or "").strip():
        arguments.parser.error("--model must name the model that gave the replies")
    if is_run and arguments.epoch:
        arguments.parser.error("a run is imported whole, so leave --epoch out")
    name = (arguments.name or "").strip() or None
    return importing.Declaration(
        arguments.model,
        system_prompt(arguments),
        settings(arguments),
        arguments.tools,
        arguments.note,
        name,
    )


def _import(arguments: Namespace) -> None:
    source = arguments.file
    out = arguments.out
    run = source.run
    stated = _declaration(arguments, is_run=run is not None)
    questions = set_for(arguments, source)
    importing.require_publishable(questions, out)
    [options] = read_options_in(arguments, [questions])
    replies = source.replies(options)
    importing.require_complete(source.path, questions, replies, allow_errors=arguments.allow_errors)
    result = importing.from_run(run, stated) if run else importing.from_replies(questions, replies, stated)
    report = build_report(questions, replies)
    sealed = importing.write_result(out, result)
    for warning in replies.warnings:
        note(f"warning: {warning}")
    how = "self-reported" if result.record.origin is RunOrigin.IMPORTED else "a run"
    score = f"{report.mean_points:.1%} {report.reading} on {questions.version}"
    print(printable(f"Imported {result.record.model} to {out} as {how}: {score}"))
    if sealed:
        print("Its checksums are in downloads/SHA256SUMS. Commit both.")
