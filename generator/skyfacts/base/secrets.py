"""Keeping keys and passwords out of what is stored, printed or published."""

import base64
import re
from collections.abc import Iterator, Mapping
from typing import Any
from urllib.parse import unquote, unquote_plus, urlsplit

from skyfacts.base.files import Json

# Many settings end in "key" or "token" and hold no secret: `prompt_cache_key`, `eos_token`.
_SECRET_NAME = re.compile(
    r"(?:^|api|access|secret|private|subscription|auth|licen[cs]e|virtual|app|master)key$"
    r"|(?<!eos)(?<!bos)(?<!pad)(?<!unk)(?<!sep)(?<!end)(?<!stop)(?<!start)token$"
    r"|(?:secret|password|passwd|auth|authori[sz]ation|credentials?|cookie|bearer)$"
)
_SECRET_VALUE = re.compile(
    r"(?i:bearer) [\w.~+/=-]{8,}(?<![a-z]{8})|(?i:^bearer) \S+$|\b(?:sk-|gsk_|xai-|hf_|AIza)[\w-]{16,}"
    r"|://[^/\s:@]+:[^/\s@]+@|(?i:[?&][\w-]*(?:key|token|secret))=[^&\s]{8,}"
)
# A reply is altered only to remove a secret this long, never a placeholder such as "anything".
_SHORTEST_IN_A_REPLY = 16
# A shorter key or value in a query is no secret, and would match ordinary words.
_SHORTEST = 8


def _is_secret(name: str, value: object) -> bool:
    if not (isinstance(value, str) and value):
        return False
    return bool(_SECRET_NAME.search(re.sub("[^a-z]", "", name.lower())) or _SECRET_VALUE.search(value))


def secrets_in(value: object, name: str = "") -> Iterator[tuple[str, str]]:
    """Give the name and the value of each field, at any depth, that seems to hold a secret."""
    if isinstance(value, dict):
        for inner, each in value.items():
            yield from secrets_in(each, inner)
    elif isinstance(value, list):
        for each in value:
            yield from secrets_in(each, name)
    elif _is_secret(name, value):
        yield name, str(value)


def _cleaned(value: Any, name: str) -> Any:
    if isinstance(value, dict):
        return without_secrets(value)
    if isinstance(value, list):
        return [_cleaned(each, name) for each in value if not _is_secret(name, each)]
    return value


def without_secrets(settings: Json) -> Json:
    """A field that held nothing but secrets goes with them."""
    kept = {name: _cleaned(each, name) for name, each in settings.items() if not _is_secret(name, each)}
    return {name: each for name, each in kept.items() if each or each == settings[name]}


class Redactor:
    """Some servers repeat the key, the headers or the address that they were sent."""

    def __init__(self, marks: Mapping[str, str], url: str = "") -> None:
        """`marks` has what stands in for each secret. The secrets in `url` are added to them."""
        parts = urlsplit(url)
        user, password = parts.username or "", parts.password or ""
        queried = [pair.partition("=")[2] for pair in parts.query.split("&")]
        login = base64.b64encode(unquote(f"{user}:{password}").encode()).decode() if user or password else ""
        in_url = [*queried, *map(unquote_plus, queried), user, unquote(user)]
        found = dict.fromkeys(in_url, "[from --base-url]") | dict(marks)
        self._marks = {secret: mark for secret, mark in found.items() if len(secret) >= _SHORTEST}
        self._marks |= dict.fromkeys(filter(None, (login, password, unquote(password))), "[from --base-url]")

    def in_message(self, text: str, shortest: int = 1) -> str:
        for secret in sorted(self._marks, key=len, reverse=True):
            text = text.replace(secret, self._marks[secret]) if len(secret) >= shortest else text
        return text

    def in_reply(self, text: str) -> str:
        return self.in_message(text, _SHORTEST_IN_A_REPLY)
