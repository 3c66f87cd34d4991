"""How a request ended, from the fields or columns that stand beside its reply."""

import re
from collections.abc import Iterator

from skyfacts.formats.runs import Ending
from skyfacts.replies.columns import words
from skyfacts.replies.paths import children, texts_within

_REASON_NAME = re.compile(r"(finish|stop|done|completion|end) ?reason|finish|status|outcome")
_CUT_OFF_NAME = re.compile(r"cut ?off|truncated|(hit )?max ?tokens( (hit|reached))?")
_REFUSED_NAME = re.compile(r"refused|refusal|block reason")
_ERROR_NAME = re.compile(r"(error(s|ed)?|exception)( ?(message|msg|code|type))?")
# Words that do not change what a field is about: `is_truncated`, `response_metadata.finish_reason`.
_FILLERS = {"is", "was", "has", "api", "model", "native", "response", "meta", "metadata", "details"}

_LENGTH_LIMIT = re.compile(
    r"(model )?length|max( output| new| completion)? ?tokens|model context window exceeded"
    r"|(token )?limit|incomplete|truncated|cut off"
)
_BAD_CALL = re.compile(r"(function call filter )?malformed function call|tool use failed")
_BREAKDOWN = re.compile(
    rf"error(ed)?|abort(ed)?|cancell?ed|expired|time ?out|insufficient system resource|{_BAD_CALL.pattern}"
)
_REFUSAL = re.compile(
    r"content filter.*|refusal|refused|safety|prohibited content|blocklist|recitation|guardrail intervened"
    r"|spii|invalid prompt|(content|misalignment) policy violation|(bio|cyber) policy"
)
_NATURAL_END = re.compile(r"stop( sequence)?|end turn|eos( token)?|finish(ed)?|completed?")
_TOOL_CALL = re.compile(r"tool calls|tool use|function call")
_YES = {"true", "yes", "y", "1", "1.0"}
_NOTHING = {"", "false", "no", "n", "0", "0.0", "none", "null", "nan", "na", "n/a", "-", "ok", "[]", "{}"}


def is_length_limit(reason: str | None) -> bool:
    return bool(_LENGTH_LIMIT.fullmatch(words(reason or "")))


def is_breakdown(reason: str | None) -> bool:
    return bool(_BREAKDOWN.fullmatch(words(reason or "")))


def is_refusal(reason: str | None) -> bool:
    return bool(_REFUSAL.fullmatch(words(reason or "")))


def is_bad_call(reason: str | None) -> bool:
    """Say whether the model wrote a tool call that its server could not parse."""
    return bool(_BAD_CALL.fullmatch(words(reason or "")))


def wants_a_tool(reason: str | None) -> bool:
    return bool(_TOOL_CALL.fullmatch(words(reason or "")))


def is_unknown(reason: str | None) -> bool:
    kinds = (_NATURAL_END, _LENGTH_LIMIT, _BREAKDOWN, _REFUSAL, _TOOL_CALL)
    return _spelt(reason) not in _NOTHING and not any(kind.fullmatch(words(reason or "")) for kind in kinds)


def is_ending_name(name: str) -> bool:
    rest = _without(words(name), _FILLERS)
    patterns = (_REASON_NAME, _CUT_OFF_NAME, _REFUSED_NAME, _ERROR_NAME)
    return any(pattern.fullmatch(rest) for pattern in patterns)


def _without(name: str, ignored: set[str]) -> str:
    return " ".join(word for word in name.split() if word not in ignored)


def _fields(value: object, ignored: set[str]) -> Iterator[tuple[str, object]]:
    """Give the fields by what is left of each name. One with nothing left leads to the reply, and is looked into."""
    for name, inner in children(value):
        rest = _without(words(name), ignored)
        if rest not in ("", "prompt feedback"):
            yield rest, inner
        else:
            yield from _fields(inner, ignored)


def fields_about(record: object, reply_column: str) -> list[tuple[str, object]]:
    """List a record's fields, each by its name without the words that it shares with the reply's.

    So `b_finish_reason` is the finish reason of `b_reply`, and not that of `a_reply`.
    """
    return list(_fields(record, _FILLERS | set(words(reply_column).split())))


def _spelt(value: object) -> str:
    return str(value).strip().lower()


def _has_filled(fields: list[tuple[str, object]], name_pattern: re.Pattern[str]) -> bool:
    return any(name_pattern.fullmatch(name) and _spelt(value) not in _NOTHING for name, value in fields)


def stated_reason(record: object, reply_column: str) -> str | None:
    """Return the record's finish reason. A `stop_reason` is not taken: it may be the text that a server stopped at."""
    fields = fields_about(record, reply_column)
    stated = [value for name, value in fields if name in ("finish reason", "finishreason")]
    return next((text for _, text in texts_within(stated)), None)


def stated_errors(record: object, reply_column: str) -> list[object]:
    """List what the record says went wrong: its errors, or failing those a status such as "timeout"."""
    fields = fields_about(record, reply_column)
    # A flag says that the request failed, and not why.
    errors = [v for name, v in fields if _ERROR_NAME.fullmatch(name) and _spelt(v) not in _NOTHING | _YES]
    reasons = [value for name, value in fields if _REASON_NAME.fullmatch(name)]
    return errors or [text for _, text in texts_within(reasons) if is_breakdown(text)]


def stated_ending(record: object, reply_column: str, text: str | None) -> Ending | None:
    """Return how the record says that its request ended, or None where it does not say."""
    fields = fields_about(record, reply_column)
    stated = [value for name, value in fields if _REASON_NAME.fullmatch(name)]
    # A reason may be wrapped in an object, as in {"reason": "length"}.
    reasons = [words(text) for _, text in texts_within(stated)]
    # Harnesses also note a wrong answer as an error, so beside a reply an error says nothing.
    failed = not text and _has_filled(fields, _ERROR_NAME)
    if failed or any(map(is_breakdown, reasons)):
        return Ending.ERRORED
    if _has_filled(fields, _REFUSED_NAME) or any(map(is_refusal, reasons)):
        return Ending.REFUSED
    flagged = any(_CUT_OFF_NAME.fullmatch(name) and _spelt(value) in _YES for name, value in fields)
    if flagged or any(map(is_length_limit, reasons)):
        return Ending.CUT_OFF
    return Ending.COMPLETE if any(map(_NATURAL_END.fullmatch, reasons)) else None
