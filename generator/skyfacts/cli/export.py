"""`skyfacts export`."""

import argparse
import sys
from pathlib import Path

from skyfacts.cli.options import Commands, add_command, add_set, positive
from skyfacts.errors import SkyfactsError
from skyfacts.files import jsonl_bytes, read_bytes, write_atomically
from skyfacts.sets import load_set


def register(commands: Commands) -> None:
    parser = add_command(commands, "export", _run, "write the questions ready to submit, never the key")
    add_set(parser)
    parser.add_argument(
        "--format", choices=("openai-batch", "anthropic-batch", "csv", "jsonl"), required=True
    )
    parser.add_argument("--model", help="the model to name in a batch")
    parser.add_argument("--max-tokens", type=positive, metavar="N", help="the longest reply in a batch")
    parser.add_argument("--out", type=Path, metavar="FILE", help="a new file (default: standard output)")


def _exported(arguments: argparse.Namespace) -> bytes:
    from skyfacts.reports import export

    questions = load_set(arguments.set)
    if arguments.format == "csv":
        return export.questions_csv(questions)
    if arguments.format == "jsonl":
        return jsonl_bytes(export.question_rows(questions))
    if not arguments.model:
        arguments.parser.error(f"--format {arguments.format} needs --model, since each request names one")
    batch = export.openai_batch if arguments.format == "openai-batch" else export.anthropic_batch
    return batch(questions, arguments.model, arguments.max_tokens)


def _run(arguments: argparse.Namespace) -> None:
    if arguments.out and arguments.out.suffix.lower() in (".xlsx", ".xls"):
        arguments.parser.error("--out cannot be a workbook: write a .csv, which Excel opens")
    data, out = _exported(arguments), arguments.out
    if out is None:
        sys.stdout.buffer.write(data)
    elif out.exists() and read_bytes(out) not in (data, b""):
        raise SkyfactsError(f"{out} already exists, and may hold replies by now. Choose another --out.")
    else:
        write_atomically(out, data)
