"""`skyfacts score`."""

import argparse
from pathlib import Path

from skyfacts.cli.options import Commands, add_command, add_set
from skyfacts.cli.output import note, print_table
from skyfacts.errors import SkyfactsError
from skyfacts.files import read_bytes
from skyfacts.sets import load_set


def register(commands: Commands) -> None:
    parser = add_command(commands, "score", _run, "score a file of replies")
    parser.add_argument("file", type=Path, help="the replies")
    add_set(parser)
    parser.add_argument("--json", action="store_true", help="print the standalone scorers' fields")


def _run(arguments: argparse.Namespace) -> None:
    from skyfacts.scoring import scorer

    questions, name = load_set(arguments.set), str(arguments.file)
    try:
        replies = scorer.parse_replies(scorer.decode(read_bytes(arguments.file), name), name)
        result = scorer.score(questions.document, questions.key_document, replies)
    except scorer.ScorerError as error:
        raise SkyfactsError(str(error)) from error
    for warning in scorer.warnings_for(result, name):
        note(f"warning: {warning}")
    if arguments.json:
        print(scorer.render(result), end="")
        return
    tallies = {**result["families"], "all": result}
    rows = [
        (f, t["count"], f"{t['strict']['score']:.1%}", f"{t['lenient']['score']:.1%}")
        for f, t in tallies.items()
    ]
    print_table(("family", "questions", "strict", "lenient"), rows)
