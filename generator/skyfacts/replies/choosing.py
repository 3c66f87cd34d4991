"""Choosing among a file's records with `--where`, and the options to offer when the file is refused."""

import json
import re
import shlex
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence

from skyfacts.base.errors import SkyfactsError, printable, quoted, shorten
from skyfacts.replies.columns import names_a_key, reply_candidates, words
from skyfacts.replies.endings import is_ending_name
from skyfacts.replies.found import ReadOptions
from skyfacts.replies.paths import ABSENT, children, last_step, steps, texts_within, value_at

_SAMPLED_RECORDS = 1000
_MOST_OFFERED = 4
_MOST_VALUES_SHOWN = 8
_ABOUT_THE_REQUEST = re.compile(r"\b(input|request|prompt|question|vars|test|assert(ion)?|config)s?\b")
_TELLING_NAME = re.compile(r"model|provider|type|event|name|label|prompt")
_LONGEST_VALUE = 100
_TEXT_NAMES = ("text", "content", "parts", "sampled")


def _offer(flag: str, paths: Sequence[str]) -> str:
    return f"\n  {flag} " + " or ".join(printable(shorten(path, 200)) for path in paths[:_MOST_OFFERED])


def _could_be_the_reply(path: str) -> bool:
    return not (
        names_a_key(path) or _ABOUT_THE_REQUEST.search(words(path)) or is_ending_name(last_step(path))
    )


def _spelt(value: object) -> str:
    """Return a value as it is written after the = of `--where`."""
    if isinstance(value, str):
        return value
    return "" if value is ABSENT else json.dumps(value)


def picked(records: Sequence[object], options: ReadOptions, name: str) -> list[bool]:
    """Say of each record whether it has every value that `--where` asks for."""
    kept = [all(_spelt(value_at(each, path)) == value for path, value in options.where) for each in records]
    if records and not any(kept):
        path, _ = options.where[-1]
        present = list(dict.fromkeys(_spelt(value_at(each, path)) for each in records))
        values = ", ".join(map(quoted, present[:_MOST_VALUES_SHOWN]))
        asked = " and ".join(quoted("=".join(pair)) for pair in options.where)
        raise SkyfactsError(f"{name}: no record has {asked}. At {quoted(path)} they have {values}.")
    return kept


def _short_values(value: object, path: str = "") -> Iterator[tuple[str, str]]:
    for name, inner in children(value):
        if isinstance(inner, dict | list):
            yield from _short_values(inner, f"{path}{name}.")
        elif 0 < len(_spelt(inner)) < _LONGEST_VALUE:
            yield path + name, _spelt(inner)


def _where_that_fits(records: Sequence[object], ids: Sequence[object]) -> str:
    """Offer the values of the field that best parts the records into groups with one record for each id."""
    ids = [str(each) if isinstance(each, str | int) else None for each in ids]
    if None not in ids and len(set(ids)) == len(ids):
        return ""
    groups: dict[tuple[str, str], list[object]] = {}
    for record, id_ in zip(records, ids, strict=True):
        for pair in _short_values(record):
            groups.setdefault(pair, []).append(id_)
    fitting = [pair for pair, members in groups.items() if len(set(members) - {None}) == len(members)]
    # Without a field that covers most ids, the repeat is a slip in the file, and no choice would mend it.
    fitting = [pair for pair in fitting if 2 * len(groups[pair]) > len(set(ids) - {None})]
    named = [
        (path, value) for path, value in fitting if _TELLING_NAME.search(path.lower()) and not value.isdigit()
    ]
    candidates = named or [pair for pair in fitting if len(groups[pair]) > 1]
    if not candidates:
        return ""
    best_path, _ = candidates[0]
    choices = [shlex.quote(f"{path}={value}") for path, value in fitting if path == best_path]
    return _offer("--where", choices)


def require_one_record_an_id(records: Sequence[object], ids: Sequence[str], name: str) -> None:
    """Refuse repeated ids that `--where` could choose among. Where it could not, matching names the two records."""
    if hint := _where_that_fits(records, ids):
        raise SkyfactsError(f"{name} has several records for an id. Choose among them:{hint}")


def _commonest_first(paths: Iterable[str]) -> list[str]:
    return [path for path, _ in Counter(paths).most_common()]


def _is_named_like_a_reply(path: str, options: ReadOptions) -> bool:
    name = last_step(path)
    with_no_column_given = ReadOptions(options.questions)
    return name in _TEXT_NAMES or bool(reply_candidates([name], with_no_column_given))


def options_that_fit(records: Sequence[object], options: ReadOptions) -> str:
    """Return lines to end a message with. They offer only what was not given, and need some of the set's ids."""
    texts = [found for record in records[:_SAMPLED_RECORDS] for found in texts_within(record)]
    ids = _commonest_first(path for path, text in texts if options.knows(text))
    every_path = _commonest_first(path for path, _ in texts)
    possible = [path for path in every_path if path not in ids and _could_be_the_reply(path)]
    likely = [path for path in possible if _is_named_like_a_reply(path, options)]
    replies = likely or possible
    given_reply = ".".join(steps(options.reply_column or ""))
    is_nested = ids and replies and any(len(steps(path)) > 1 for path in (ids[0], *replies))
    hint = ""
    if is_nested and options.id_column not in ids:
        hint += _offer("--id-column", ids)
    if is_nested and given_reply not in possible:
        hint += _offer("--reply-column", replies)
    if ids and replies:
        # A record with an id and no reply, such as a test's definition, is no rival to the reply's own.
        rivals = [
            r for r in records if value_at(r, replies[0]) is not ABSENT or value_at(r, ids[0]) is ABSENT
        ]
        hint += _where_that_fits(rivals, [value_at(record, ids[0]) for record in rivals])
    return f"\nThese options would fit:{hint}" if hint else ""
