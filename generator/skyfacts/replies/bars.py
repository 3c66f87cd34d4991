"""Error bars in a column or field of their own. Each is written into its reply, which is all that is scored."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.formats.runs import Ending
from skyfacts.replies import bar_notation as notation
from skyfacts.replies.columns import is_our_report, named, names_a_key, reply_candidates, words
from skyfacts.replies.found import Found, ReadOptions, Reply
from skyfacts.scorer import read_final, reply_proper

_UNITS_READ = "degrees, arcmin or arcsec"
_ONLY_A_LONGITUDE = re.compile(r"[ *`]*[0-9][0-9.,]*°?[ *`]*")


class ReplyTable(NamedTuple):
    """A table or some records. `others` has each column but the id's and the reply's, with a value for each reply."""

    where: str
    reply_heading: str
    replies: list[Reply]
    others: Sequence[tuple[str, Sequence[object]]]

    def name_in(self, heading: str) -> list[str]:
        """Return a heading's terms without those of the replies' own, so that `a_bar` is the bar of `a_estimate`."""
        return notation.own_terms(heading, ignored=words(self.reply_heading).split())


class _Answer(NamedTuple):
    """A reply's final answer, as the scorer writes it."""

    text: str
    has_bar: bool


def _answer_in(reply: Reply, options: ReadOptions) -> _Answer | None:
    """Return None where a reply has no answer, or its question asks for no bar."""
    item = options.item_named(reply.id)
    if not (item and item.kind.has_bar) or reply.ending is Ending.CUT_OFF:
        return None
    asked = (item.answer, item.prompt, options.questions.instruction(item))
    text = read_final(reply.text, *asked)
    if text is None:
        # After working that names other longitudes, the scorer takes a last line only once it has its bar.
        _, _, last_line = reply_proper(reply.text or "").strip().rpartition("\n")
        if _ONLY_A_LONGITUDE.fullmatch(last_line):
            text = read_final(last_line, *asked)
    return None if text is None else _Answer(text, item.kind.is_whole(text))


def _asked_place(table: ReplyTable, asked: str) -> int:
    headings = [heading for heading, _ in table.others]
    places = named(headings, asked)
    if len(places) > 1:
        raise SkyfactsError(
            f"{table.where}: {len(places)} columns are named like {quoted(asked)}. Give each a name of its own."
        )
    if not places:
        names = ", ".join([quoted(heading) for heading in headings if heading][:12]) or "none"
        raise SkyfactsError(
            f"{table.where}: there is no column {quoted(asked)} for --bar-column. "
            f"Beside the ids and the replies there are {names}."
        )
    return places[0]


def _clear_place(table: ReplyTable, options: ReadOptions) -> int | None:
    """Find the one column whose heading can only mean the bars of these replies."""
    headings = [heading for heading, _ in table.others]
    places = [place for place, heading in enumerate(headings) if notation.names_a_bar(table.name_in(heading))]
    if reply_candidates(headings, ReadOptions(options.questions)):
        # A bar may be another model's, unless its heading repeats that of these replies.
        places = [n for n in places if table.name_in(headings[n]) != notation.own_terms(headings[n])]
    return places[0] if len(places) == 1 else None


def _require_no_doubtful_column(table: ReplyTable, options: ReadOptions) -> None:
    """Refuse a file in which most answers lack a bar, and have something beside them that may be one."""
    suspects = [
        (heading, cells)
        for heading, cells in table.others
        if notation.may_name_a_bar(heading) and not names_a_key(heading) and any(map(_is_a_size, cells))
    ]
    if not suspects:
        return
    answers = [_answer_in(reply, options) for reply in table.replies]
    lacking = [row for row, answer in enumerate(answers) if answer and not answer.has_bar]
    doubtful = [heading for heading, cells in suspects if any(_is_a_size(cells[row]) for row in lacking)]
    if not doubtful or 2 * len(lacking) <= len(list(filter(None, answers))):
        return
    names = " or ".join(map(quoted, doubtful[:5]))
    raise SkyfactsError(
        f"{table.where}: the replies lack error bars, and it is not clear whether {names} holds them. "
        "Name the column that has each ± with --bar-column. If there is none, write each reply as "
        "123.45 ± 0.05 or as [123.4, 123.5], or remove the columns in doubt."
    )


def _is_a_size(cell: object) -> bool:
    """Zero is left out, since under `error` it says that nothing failed."""
    return notation.bar_in_degrees(cell) not in (None, "0")


def _is_blank_or_degrees(cell: object) -> bool:
    return notation.is_blank(cell) or notation.units_in(str(cell)) == {notation.DEGREES}


def _unit_of(heading: str, table: ReplyTable) -> int | None:
    """Return the unit that the bars' heading gives, if any, and refuse a column that cannot be read as bars."""
    name = table.name_in(heading)
    units = notation.units_in(heading)
    if notation.names_an_end(name):
        raise SkyfactsError(
            f"{table.where}: {quoted(heading)} seems to be one end of an interval, and not a ±. "
            "Give half of each interval's width in a column, or write each reply as [123.4, 123.5]."
        )
    if len(units) > 1 or notation.names_another_unit(name):
        raise SkyfactsError(
            f"{table.where}: the unit of {quoted(heading)} is not one that is read. "
            f"Give the bars in {_UNITS_READ}, and say which in the heading."
        )
    if units:
        return units.pop()
    for other, cells in table.others:
        holds_units = table.name_in(other)[-1:] in (["unit"], ["units"])
        if holds_units and not all(map(_is_blank_or_degrees, cells)):
            raise SkyfactsError(
                f"{table.where}: {quoted(other)} may give the bars a unit other than degrees. "
                f"Put their unit ({_UNITS_READ}) in the heading {quoted(heading)}."
            )
    return None


def _with_bar(reply: Reply, answer: _Answer, bar: str, options: ReadOptions) -> Reply:
    """Put the bar after the reply or, where that does not give it to the answer, put both on a last line."""
    estimate = f"{answer.text} ± {bar}"
    said = (reply.text or "").strip()
    for text in (f"{said} ± {bar}", f"{said}\nFinal answer: {estimate}"):
        joined = reply._replace(text=text)
        if _answer_in(joined, options) == _Answer(estimate, has_bar=True):
            return joined
    raise SkyfactsError(
        f"{reply.where}: the bar cannot be joined to this reply. End the reply with {estimate}"
    )


def _counted(faults: Mapping[str, list[Reply]]) -> Iterator[str]:
    for fault, replies in faults.items():
        if replies:
            yield f"{replies[0].where}: {fault} ({len(replies)} such replies)."


def _joined(table: ReplyTable, place: int, options: ReadOptions) -> Found:
    heading, cells = table.others[place]
    unit = _unit_of(heading, table)
    replies = []
    without_longitude = []
    without_bar = []
    contradicted = []
    for reply, cell in zip(table.replies, cells, strict=True):
        answer = _answer_in(reply, options)
        bar = notation.bar_in_degrees(cell, unit)
        if answer is None:
            replies.append(reply)
            if bar and reply.ending is Ending.COMPLETE and options.knows(reply.id):
                without_longitude.append(reply)
        elif answer.has_bar:
            replies.append(reply)
            if not (notation.is_blank(cell) or answer.text.endswith(f"± {bar}")):
                contradicted.append(reply)
        elif notation.is_blank(cell):
            replies.append(reply)
            without_bar.append(reply)
        elif bar is None:
            raise SkyfactsError(
                f"{reply.where}: {quoted(cell)} under {quoted(heading)} is not clearly an error bar. Give one "
                f"number such as 0.05, in the heading's unit if it has one, or else in {_UNITS_READ}."
            )
        else:
            replies.append(_with_bar(reply, answer, bar, options))
    faults = {
        "there is a bar, but no longitude could be read": without_longitude,
        f"{quoted(heading)} is empty, and a longitude with no bar earns nothing": without_bar,
        f"scored the reply's own bar, which differs from that under {quoted(heading)}": contradicted,
    }
    warnings = list(_counted(faults))
    if unit is None and notation.has_unknown_term(table.name_in(heading)):
        warnings.append(
            f"{table.where}: took plain numbers under {quoted(heading)} for degrees. "
            f"To be sure, put their unit ({_UNITS_READ}) in the heading."
        )
    return Found(replies, warnings)


def with_bars_joined(table: ReplyTable, options: ReadOptions) -> Found:
    """Give each reply the bar that stands beside it. A bar in the reply itself comes first."""
    if options.bar_column:
        return _joined(table, _asked_place(table, options.bar_column), options)
    headings = [table.reply_heading, *(heading for heading, _ in table.others)]
    # The `bar` and `error` of our own report were worked out from the replies.
    if not options.questions.has_bars or is_our_report(headings):
        return Found(table.replies)
    place = _clear_place(table, options)
    if place is not None:
        return _joined(table, place, options)
    _require_no_doubtful_column(table, options)
    return Found(table.replies)


def missing_bar_warnings(replies: Iterable[Reply], name: str, options: ReadOptions) -> list[str]:
    """Warn of a file that scores nothing because it has longitudes and not one bar."""
    answers = filter(None, (_answer_in(reply, options) for reply in replies))
    first = next(answers, None)
    if first is None or first.has_bar or any(answer.has_bar for answer in answers):
        return []
    return [
        f"{name}: the replies give longitudes but no error bars, so they earn nothing. End each as in "
        "123.4567 ± 0.002, or put the bars in a column or field named error_bar, or name theirs with --bar-column."
    ]
