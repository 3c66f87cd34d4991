"""`skyfacts export` and `skyfacts lm-eval-path`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from skyfacts import harnesses
from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import jsonl_bytes
from skyfacts.base.writing import write_unless_taken
from skyfacts.cli.options import Command, add_selection, add_set, part_of
from skyfacts.cli.request_options import add_api, add_request_options, api_in, settings, system_prompt
from skyfacts.replies import export as forms
from skyfacts.sets import Questions, open_set


def export(parser: ArgumentParser) -> Command:
    add_set(parser)
    add_selection(parser)
    parser.add_argument(
        "--format", choices=("openai-batch", "anthropic-batch", "csv", "jsonl"), required=True
    )
    parser.add_argument("--model", help="the model to name in a batch")
    add_api(parser, "chat")
    add_request_options(parser)
    parser.add_argument("--out", type=Path, metavar="FILE", help="a new file (default: standard output)")
    return _run


def lm_eval_path(_: ArgumentParser) -> Command:
    return lambda _: print(Path(harnesses.__file__).with_name("lm_eval_tasks"))


def _batch(questions: Questions, arguments: Namespace) -> bytes:
    if not arguments.model:
        arguments.parser.error(f"--format {arguments.format} needs --model, since each request names one")
    system = system_prompt(arguments)
    if arguments.format == "openai-batch":
        # Every OpenAI model takes this name, and its reasoning models no other.
        fields = settings(arguments, "max_completion_tokens")
        return forms.openai_batch(questions, api_in(arguments), arguments.model, system, fields)
    if system and "system" in settings(arguments):
        arguments.parser.error("the system prompt is given twice")
    return forms.anthropic_batch(questions, arguments.model, system, settings(arguments))


def _exported(arguments: Namespace) -> bytes:
    questions = part_of(open_set(arguments.set), arguments)
    if arguments.api and arguments.format != "openai-batch":
        arguments.parser.error("--api is only for --format openai-batch")
    if arguments.format.endswith("-batch"):
        return _batch(questions, arguments)
    if system_prompt(arguments) or arguments.temperature is not None or arguments.setting:
        arguments.parser.error(f"--format {arguments.format} has no place for a system prompt or settings")
    if arguments.format == "csv":
        return forms.questions_csv(questions)
    return jsonl_bytes(forms.question_rows(questions))


def _run(arguments: Namespace) -> None:
    if arguments.out and arguments.out.suffix.lower() in (".xlsx", ".xls"):
        arguments.parser.error("--out cannot be a workbook: write a .csv, which Excel opens")
    data = _exported(arguments)
    out = arguments.out
    if out is None:
        sys.stdout.buffer.write(data)
    elif not write_unless_taken(out, data):
        raise SkyfactsError(f"{out} already exists, and may hold replies by now. Choose another --out.")
