"""What `run` and `export` put in a request beside the question."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.base.files import Json, json_value, well_formed
from skyfacts.base.secrets import secrets_in
from skyfacts.base.user_files import decode, read_input
from skyfacts.cli.options import amount, positive
from skyfacts.formats.runs import Interface
from skyfacts.replies.export import API_PATHS, require_room_to_answer
from skyfacts.scorer.files import MAX_JSON_DEPTH, is_too_deep

_RESERVED_SETTINGS = ("model", "messages", "input", "stream", "stream_options", "background", "n")


def _setting(text: str) -> tuple[str, object]:
    name, equals, value = text.partition("=")
    if not (name and name.isprintable() and equals) or name in _RESERVED_SETTINGS:
        raise ArgumentTypeError(f"must be NAME=VALUE, and not one of {', '.join(_RESERVED_SETTINGS)}")
    if is_too_deep(value):
        raise ArgumentTypeError(f"is nested more than the limit of {MAX_JSON_DEPTH} deep")
    try:
        return name, json_value(value)
    except ValueError:
        return name, value


def add_request_options(parser: ArgumentParser) -> None:
    system = parser.add_mutually_exclusive_group()
    system.add_argument("--system", metavar="TEXT", help="a system prompt")
    system.add_argument("--system-file", type=Path, metavar="FILE", help="a file with the system prompt")
    parser.add_argument("--temperature", type=amount, metavar="T")
    parser.add_argument("--max-tokens", type=positive, metavar="N", help="the longest reply")
    parser.add_argument(
        "--setting",
        type=_setting,
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help="any other request field",
    )


def add_api(parser: ArgumentParser, default: str) -> None:
    parser.add_argument(
        "--api", choices=list(map(str, API_PATHS)), help=f"which of OpenAI's APIs to use (default: {default})"
    )


def api_in(arguments: Namespace) -> Interface:
    return Interface(arguments.api or Interface.CHAT)


def system_prompt(arguments: Namespace) -> str | None:
    path = arguments.system_file
    text = decode(read_input(path), str(path)) if path else arguments.system
    if text is not None and not text.strip():
        raise SkyfactsError(f"{path or '--system'} is empty. For no system prompt, leave the option out.")
    return None if text is None else well_formed(text)


def settings(arguments: Namespace, limit_name: str = "max_tokens") -> Json:
    """Return only those that were given. `limit_name` is the request's field for `--max-tokens`."""
    named = {"temperature": arguments.temperature, limit_name: arguments.max_tokens}
    given = [(name, value) for name, value in named.items() if value is not None]
    given += arguments.setting
    fields = dict(given)
    if len(fields) < len(given):
        arguments.parser.error("a setting is given twice")
    if secret := next(secrets_in(fields), None):
        name, _ = secret
        raise SkyfactsError(
            f"--setting: {quoted(name)} seems to hold a secret, and settings are recorded and published. Put it in an "
            "environment variable, and name that to `skyfacts run` with --api-key-env or --header-env."
        )
    if not isinstance(fields.get("tools", []), list):
        arguments.parser.error(
            """--setting tools must be a JSON list, such as 'tools=[{"type": "web_search"}]'"""
        )
    require_room_to_answer(fields)
    return fields
