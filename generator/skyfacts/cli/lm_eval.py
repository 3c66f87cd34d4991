"""`skyfacts lm-eval-path`."""

import argparse
from pathlib import Path

from skyfacts import harnesses
from skyfacts.cli.options import Commands, add_command


def register(commands: Commands) -> None:
    add_command(commands, "lm-eval-path", _run, "print the folder to give lm-eval as --include_path")


def _run(arguments: argparse.Namespace) -> None:
    print(Path(harnesses.__file__).with_name("lm_eval_tasks"))
