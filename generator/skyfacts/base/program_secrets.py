"""Keeping a program's secrets out of what it prints.

Nobody tells us which they are, so they are sought in its environment and arguments, and by their shape in its text.
"""

import os
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from urllib.parse import quote

from skyfacts.base.secrets import Redactor, secrets_in

_MARK = "[secret]"

# More names than a request's settings are refused for, as in AZURE_KEY, GITHUB_PAT or API_KEY_2.
_SECRET_WORD = re.compile(r"(?<![a-z])(?:keys?|secrets?|password|passphrase|pass|pwd|pat)(?![a-z])", re.I)
# A name and its value inside an argument: `x-api-key: V`, `"token": "V"`, or `--key V` in a shell's script.
_NAMED_VALUE = re.compile(r"""(?<![\w-])(?=([\w-]+)(?:["']?\s*[=:]|\s)\s*["']?([^\s"'&,;]+))""")
_ONE_TOKEN = re.compile(r"[\w.+/=-]+")
# A number, an angle, a date or an instant, which is what many replies end in.
_FIGURE = re.compile(r"""[-+]?[0-9]{1,8}(?:[-+.,:/ TZ°′″'"]+[0-9]*)+|[0-9]{1,12}""")

# Text that is a key whoever prints it. Each pattern's only group is the part to hide.
_KEY_SHAPES = [
    # A provider's prefix. The look-ahead spares names such as `hf_hub_download_and_cache`.
    re.compile(
        r"(?<![A-Za-z0-9])(?P<secret>(?:sk-|gsk_|xai-|hf_|AIza|pplx-|nvapi-|gh[pousr]_|github_pat_)"
        r"(?=[\w-]{0,32}?(?:[0-9A-Z]|[a-z]{16}))[\w-]{16,})"
    ),
    # An Amazon key's id.
    re.compile(r"\b(?P<secret>A[KS]IA[0-9A-Z]{16})\b"),
    # A JSON Web Token.
    re.compile(r"(?<![\w-])(?P<secret>eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]+)"),
    # The password in an address.
    re.compile(r"://[^/\s:@]*:(?P<secret>[^/\s@]+)@"),
]
# Text that is called a key: `Bearer V`, `api_key=V`, `"token": "V"` or `?key=V`. But Aquarius is the Water Bearer.
_LABELLED = re.compile(
    r"""(?:(?<!water[ -])bearer[ ]|authorization["']?:[ ]["']?basic[ ]|[?&]key=
    |(?:(?:api|access|secret)[ _-]?key|token|secret|password)["']?[ ]?[=:][ ]?["']?)
    (?P<secret>[\w.~+/=-]{8,})""",
    re.IGNORECASE | re.VERBOSE,
)


def _mixes_letters_and_digits(text: str) -> bool:
    return bool(re.search("[A-Za-z]", text) and re.search("[0-9]", text))


def _looks_random(text: str, shortest: int) -> bool:
    """Say whether it has a long unbroken run of letters and digits, as no word, number or date has."""
    runs = re.findall("[A-Za-z0-9]+", text)
    return any(len(run) >= shortest and _mixes_letters_and_digits(run) for run in runs)


def _named_values(arguments: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Give everything in a command that may be a value, with the name that it would have."""
    for before, word in pairwise(["", *arguments]):
        flag = before if before.startswith("-") else ""
        yield flag, word
        name, _, value = word.partition("=")
        yield name, value
        yield from _NAMED_VALUE.findall(word)
        if before in ("-u", "--user"):
            yield "password", word.partition(":")[2]


def _is_secret(name: str, value: str) -> bool:
    if any(secrets_in(value, name)):
        return True
    if _SECRET_WORD.search(name) and len(value.split()) == 1:
        return True
    return bool(_ONE_TOKEN.fullmatch(value)) and _looks_random(value, shortest=20)


def _secrets(named_values: list[tuple[str, str]], environment: Mapping[str, str]) -> Iterator[str]:
    for name, value in named_values:
        # A file's or a variable's name only says where a secret is, and an error needs it.
        is_a_pointer = value in environment or os.path.exists(value)  # noqa: PTH110 (Path fails on long words)
        if is_a_pointer or not _is_secret(name, value):
            continue
        yield value.strip()
        yield quote(value.strip(), safe="", errors="replace")
        yield from map(str.strip, value.splitlines())  # a log is shown a line at a time
        # A program may print only a part: one key of a list, or the token without its "Bearer".
        yield from (part for part in re.split(r"[\s,;]+", value) if _looks_random(part, shortest=8))
        for pattern in (*_KEY_SHAPES, _LABELLED):
            yield from pattern.findall(value)


def _hidden(found: re.Match[str]) -> str:
    before = found.string[found.start() : found.start("secret")]
    after = found.string[found.end("secret") : found.end()]
    return f"{before}{_MARK}{after}"


def _hidden_if_random(found: re.Match[str]) -> str:
    return _hidden(found) if _looks_random(found["secret"], shortest=12) else found[0]


def _without_key_shapes(text: str) -> str:
    for shape in _KEY_SHAPES:
        text = shape.sub(_hidden, text)
    return _LABELLED.sub(_hidden_if_random, text)


class ProgramRedactor:
    """Hides the secrets of a program that is started with these arguments and this environment."""

    def __init__(self, arguments: Sequence[str], environment: Mapping[str, str]) -> None:
        named_values = [*environment.items(), *_named_values(arguments)]
        secrets = {each for each in _secrets(named_values, environment) if not _FIGURE.fullmatch(each)}
        self._all = Redactor(dict.fromkeys(secrets, _MARK))
        self._never_words = Redactor(dict.fromkeys(filter(_mixes_letters_and_digits, secrets), _MARK))

    def in_message(self, text: str) -> str:
        return _without_key_shapes(self._all.in_message(text))

    def in_reply(self, text: str) -> str:
        """Hide the secrets in a reply, but for a short one that could be a word, such as "anything"."""
        return _without_key_shapes(self._never_words.in_message(self._all.in_reply(text)))
