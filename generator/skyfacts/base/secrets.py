"""Keeping keys and passwords out of what is stored, printed or published."""

import base64
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple
from urllib.parse import unquote, unquote_plus, urlsplit

from skyfacts.base.files import Json

SECRET_MARK = "[secret]"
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
# What begins a JSON escape. JSON that is quoted inside other JSON doubles its backslashes each time.
_BACKSLASHES = r"\\{1,8}"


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


def keys_in(settings: Json) -> list[str]:
    """List the keys that an older run could have among its settings, without a word such as "Bearer" before them."""
    return [value.rpartition(" ")[2] for _, value in secrets_in(settings)]


def with_secrets_hidden(text: str) -> str:
    """Hide whatever has the look of a key or a password, in a text whose secrets are not known."""
    return _SECRET_VALUE.sub(SECRET_MARK, text)


def _cleaned(value: Any, name: str) -> Any:
    if isinstance(value, dict):
        return without_secrets(value)
    if isinstance(value, list):
        return [_cleaned(each, name) for each in value if not _is_secret(name, each)]
    return value


def without_secrets(settings: Json) -> Json:
    """Return the settings without their secrets. A field that held nothing but secrets goes with them."""
    kept = {name: _cleaned(each, name) for name, each in settings.items() if not _is_secret(name, each)}
    return {name: each for name, each in kept.items() if each or each == settings[name]}


def _character_pattern(character: str) -> str:
    """Return a pattern that matches the character as it is, and in each way that JSON can escape it."""
    code_units = re.findall("....", character.encode("utf-16-be", "surrogatepass").hex())
    by_number = "".join(f"{_BACKSLASHES}u(?i:{unit})" for unit in code_units)
    spellings = [by_number, re.escape(character)]
    if character in '"/\\\b\f\n\r\t':
        letter = json.dumps(character)[-2]
        spellings.insert(0, _BACKSLASHES + re.escape(letter))
    return f"(?:{'|'.join(spellings)})"


class _Secret(NamedTuple):
    length: int
    pattern: re.Pattern[str]
    mark: str


def _secrets_in_address(url: str) -> set[str]:
    parts = urlsplit(url)
    user = parts.username or ""
    password = parts.password or ""
    queried = [pair.partition("=")[2] for pair in parts.query.split("&")]
    possible = [*queried, *map(unquote_plus, queried), user, unquote(user)]
    secrets = {each for each in possible if len(each) >= _SHORTEST}
    if password:
        secrets |= {password, unquote(password)}
    if user or password:
        # This is how the two are sent, in the Authorization header.
        secrets.add(base64.b64encode(unquote(f"{user}:{password}").encode()).decode())
    return secrets


class Redactor:
    """Replaces known secrets in text, even where they are JSON-escaped.

    Some servers repeat the key, the headers or the address that they were sent.
    """

    def __init__(self, marks: Mapping[str, str], url: str = "") -> None:
        """`marks` has what stands in for each secret. The secrets in `url` are added to them."""
        every_mark = dict.fromkeys(_secrets_in_address(url), "[from --base-url]")
        every_mark |= {secret: mark for secret, mark in marks.items() if len(secret) >= _SHORTEST}
        # The longest goes first, since one secret may hold another.
        self._secrets = [
            _Secret(len(secret), re.compile("".join(map(_character_pattern, secret))), every_mark[secret])
            for secret in sorted(every_mark, key=len, reverse=True)
        ]

    def in_message(self, text: str, shortest: int = 1) -> str:
        for secret in self._secrets:
            if secret.length >= shortest:
                text = secret.mark.join(secret.pattern.split(text))
        return text

    def in_reply(self, text: str) -> str:
        return self.in_message(text, _SHORTEST_IN_A_REPLY)

    def in_json(self, value: Any) -> Any:
        """Return parsed JSON with `in_reply` applied to each of its texts and names."""
        if isinstance(value, dict):
            return {self.in_reply(name): self.in_json(each) for name, each in value.items()}
        if isinstance(value, list):
            return [self.in_json(each) for each in value]
        return self.in_reply(value) if isinstance(value, str) else value
