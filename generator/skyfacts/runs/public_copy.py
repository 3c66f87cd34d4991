"""A run as others may see it: with no secret, no error's words, and no address of its server."""

import re
from copy import copy
from typing import Any
from urllib.parse import urlsplit

from skyfacts.base.files import jsonl_bytes
from skyfacts.base.secrets import SECRET_MARK, keys_in, without_secrets
from skyfacts.formats.runs import RunLine, RunRecord
from skyfacts.replies.run_folder import RECORD, REPLIES, RunFolder, file_for

_MARK = "[endpoint]"
# A pattern that never matches.
_NOTHING = "(?!)"
# A shorter secret would match ordinary words.
_SHORTEST_SECRET = 8


def _mentions_of(endpoint: str) -> re.Pattern[str]:
    """Return a pattern for the ways in which a text may name the server.

    A host without a dot can be an ordinary word, such as `leo`, so alone it is left in replies.
    """
    try:
        parts = urlsplit(endpoint)
    except ValueError:
        return re.compile(re.escape(endpoint))
    host = parts.hostname
    if not host:
        return re.compile(re.escape(endpoint) or _NOTHING)
    # An IPv6 address may stand in brackets.
    name = rf"\[?{re.escape(host)}\]?" if ":" in host else re.escape(host)
    bare = rf"{name}(?::\d+)?" if re.search("[.:]", host) else rf"\b{name}:\d{{2,}}"
    path = re.escape(parts.path.rstrip("/"))
    return re.compile(rf"(?:https?://{name}(?::\d+)?|{bare})(?:{path})?", re.IGNORECASE)


def _mark_for(mention: re.Match[str]) -> str:
    return SECRET_MARK if mention["secret"] else _MARK


def _without(mentions: re.Pattern[str], value: Any) -> Any:
    if isinstance(value, dict):
        return {_without(mentions, name): _without(mentions, each) for name, each in value.items()}
    if isinstance(value, list):
        return [_without(mentions, each) for each in value]
    return mentions.sub(_mark_for, value) if isinstance(value, str) else value


def _bare_error(message: str) -> str:
    """Keep only an error's status, since a server's own words can name any host behind it, or an account."""
    status = re.search(r"(?:^|answered )(HTTP \d{3})", message)
    return status[1] if status else "the request failed"


class Censor:
    """Makes the public form of a run's record and lines, given the record as it was."""

    def __init__(self, record: RunRecord) -> None:
        secrets = keys_in(record.settings)
        secret = "|".join(re.escape(each) for each in secrets if len(each) >= _SHORTEST_SECRET) or _NOTHING
        self._mentions = re.compile(
            f"(?P<secret>{secret})|{_mentions_of(record.endpoint).pattern}", re.IGNORECASE
        )

    def record(self, record: RunRecord) -> RunRecord:
        errors = {label: _bare_error(message) for label, message in record.errors.items()}
        changes = {
            "endpoint": "",
            "set_folder": "",
            "errors": errors,
            "settings": without_secrets(record.settings),
        }
        return RunRecord.parse(_without(self._mentions, record.model_copy(update=changes).as_json()), RECORD)

    def line(self, row: RunLine) -> RunLine:
        return RunLine.parse(_without(self._mentions, row.as_json()), file_for(row))


def public_copy(run: RunFolder) -> RunFolder:
    """Return a censored copy of a run. It is made in memory: the folder itself is left as it is."""
    censor = Censor(run.record)
    public = copy(run)
    public.record = censor.record(run.record)
    public.stored = {asking: censor.line(row) for asking, row in run.stored.items()}
    return public


def run_files(record: RunRecord, rows: list[RunLine]) -> dict[str, bytes]:
    names = dict.fromkeys([REPLIES, *map(file_for, rows)])
    lines = {name: jsonl_bytes(row.as_json() for row in rows if file_for(row) == name) for name in names}
    return {RECORD: record.as_bytes(), **lines}
