"""`skyfacts export` and `skyfacts lm-eval-path`."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from skyfacts import harnesses
from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import jsonl_bytes
from skyfacts.base.writing import write_unless_taken
from skyfacts.cli.options import Command, add_set, positive
from skyfacts.replies import export as forms
from skyfacts.sets import open_set


def export(parser: ArgumentParser) -> Command:
    add_set(parser)
    parser.add_argument(
        "--format", choices=("openai-batch", "anthropic-batch", "csv", "jsonl"), required=True
    )
    parser.add_argument("--model", help="the model to name in a batch")
    parser.add_argument("--max-tokens", type=positive, metavar="N", help="the longest reply in a batch")
    parser.add_argument("--out", type=Path, metavar="FILE", help="a new file (default: standard output)")
    return _run


def lm_eval_path(_: ArgumentParser) -> Command:
    return lambda _: print(Path(harnesses.__file__).with_name("lm_eval_tasks"))


def _exported(arguments: Namespace) -> bytes:
    questions = open_set(arguments.set)
    if arguments.format == "csv":
        return forms.questions_csv(questions)
    if arguments.format == "jsonl":
        return jsonl_bytes(forms.question_rows(questions))
    if not arguments.model:
        arguments.parser.error(f"--format {arguments.format} needs --model, since each request names one")
    batch = forms.openai_batch if arguments.format == "openai-batch" else forms.anthropic_batch
    return batch(questions, arguments.model, arguments.max_tokens)


def _run(arguments: Namespace) -> None:
    if arguments.out and arguments.out.suffix.lower() in (".xlsx", ".xls"):
        arguments.parser.error("--out cannot be a workbook: write a .csv, which Excel opens")
    data, out = _exported(arguments), arguments.out
    if out is None:
        sys.stdout.buffer.write(data)
    elif not write_unless_taken(out, data):
        raise SkyfactsError(f"{out} already exists, and may hold replies by now. Choose another --out.")
