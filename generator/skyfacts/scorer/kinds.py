"""The kinds of answer. No other module asks which kind a question has: it asks the kind what to do."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Callable
from typing import Any

from skyfacts.scorer.amounts import amount_of_number, median_size, number_of
from skyfacts.scorer.angles import (
    angle_between,
    bare_longitude,
    longitude_text,
    longitudes_in,
    with_plain_angles,
)
from skyfacts.scorer.answer_kind import AnswerKind
from skyfacts.scorer.bar_spellings import with_plain_bars
from skyfacts.scorer.choices import named_with_depends, named_yes_or_no, with_plain_choices
from skyfacts.scorer.cleaning import last_line, unwrapped, with_primes
from skyfacts.scorer.dates import is_real_date, named_date
from skyfacts.scorer.error_bars import (
    Estimate,
    bar_for,
    bare_estimate,
    estimate_text,
    scored_bar,
)
from skyfacts.scorer.instants import bare_instant, instant_text, instants_in, with_plain_dates
from skyfacts.scorer.mentions import Mention, measures_agree, one_measure, only_one
from skyfacts.scorer.patterns.clauses import NUMERIC_ASIDE
from skyfacts.scorer.patterns.grammars import ANGLE_GRAMMAR, CHOICE_GRAMMAR, SIGN_GRAMMAR, TIME_GRAMMAR
from skyfacts.scorer.points import points_for
from skyfacts.scorer.signs import bare_sign, named_signs


class ListedKind(AnswerKind[str, list[str]]):
    """An answer that is a text, and is right if the key lists it."""

    def write(self, value: str) -> str:
        return value

    def read_key(self, accepted: list[str]) -> list[str]:
        return accepted

    def is_right(self, value: str, key: list[str], question: dict[str, Any]) -> bool:
        return value in key


class SignKind(ListedKind):
    """A sign of the zodiac."""

    grammar = SIGN_GRAMMAR

    def read_bare(self, line: str) -> str | None:
        return bare_sign(line)

    def named_in(self, text: str, prompt: str, is_expected: bool) -> Mention | None:
        return only_one(named_signs(text))


class SignOrDependsKind(ListedKind):
    """A sign of the zodiac, or DEPENDS."""

    grammar = SIGN_GRAMMAR

    def read_bare(self, line: str) -> str | None:
        return "DEPENDS" if line == "depends" else bare_sign(line)

    def named_in(self, text: str, prompt: str, is_expected: bool) -> Mention | None:
        return only_one(named_with_depends(text, named_signs))


class YesNoDependsKind(ListedKind):
    """YES, NO or DEPENDS."""

    grammar = CHOICE_GRAMMAR

    def read_bare(self, line: str) -> str | None:
        return line.upper() if line in ("yes", "no", "depends") else None

    def respell(self, text: str, prompt: str) -> str:
        return with_plain_choices(text)

    def named_in(self, text: str, prompt: str, is_expected: bool) -> Mention | None:
        return only_one(named_with_depends(text, named_yes_or_no))


class DateKind(ListedKind):
    """A date, as YYYY-MM-DD."""

    grammar = TIME_GRAMMAR

    def read_bare(self, line: str) -> str | None:
        return line if is_real_date(line) else None

    def respell(self, text: str, prompt: str) -> str:
        return with_plain_dates(with_plain_choices(text), prompt)

    def named_in(self, text: str, prompt: str, is_expected: bool) -> Mention | None:
        return named_date(text)


class MeasuredKind(AnswerKind[int, int]):
    """An answer that is an amount, and is right if it is within the question's tolerance of the key."""

    aside = NUMERIC_ASIDE
    lenient_sees_typesetting = True
    has_rungs = True

    @abstractmethod
    def difference(self, value: int, other: int) -> int:
        """Return one value minus another."""

    def agree(self, one: Mention, other: Mention) -> bool:
        return measures_agree(one, other, self.difference)

    def read_key(self, accepted: list[str]) -> int | None:
        return self.read_bare(self.bare_line(accepted[0])) if len(accepted) == 1 else None

    def is_right(self, value: int, key: int, question: dict[str, Any]) -> bool:
        return abs(self.difference(value, key)) <= amount_of_number(question["tolerance"])

    def row_fields(self, final: int | None, key: int) -> dict[str, Any]:
        return {"error": None if final is None else number_of(self.difference(final, key))}

    def family_fields(self, rows: list[dict[str, Any]]) -> dict[str, Any]:
        return {"medianError": median_size(rows, "error"), "errorUnit": self.unit}


class DegreesKind(MeasuredKind):
    """A longitude."""

    grammar = ANGLE_GRAMMAR
    has_primes = True
    unit = "degrees"

    def read_bare(self, line: str) -> int | None:
        return bare_longitude(line)

    def respell(self, text: str, prompt: str) -> str:
        return with_plain_angles(text)

    def named_in(self, text: str, prompt: str, is_expected: bool) -> Mention | None:
        return one_measure(longitudes_in(text, prompt, is_expected), self.agree)

    def write(self, value: int) -> str:
        return longitude_text(value)

    def difference(self, value: int, other: int) -> int:
        return angle_between(value, other)


class InstantKind(MeasuredKind):
    """An instant in UTC."""

    grammar = TIME_GRAMMAR
    spans_clauses = True
    unit = "seconds"

    def read_bare(self, line: str) -> int | None:
        return bare_instant(line)

    def respell(self, text: str, prompt: str) -> str:
        return with_plain_dates(text, prompt)

    def named_in(self, text: str, prompt: str, is_expected: bool) -> Mention | None:
        return one_measure(instants_in(text), self.agree)

    def write(self, value: int) -> str:
        return instant_text(value)

    def difference(self, value: int, other: int) -> int:
        return value - other


class EstimateKind(AnswerKind[Estimate, int]):
    """A longitude with an error bar. It earns points, and counts as right if its bar holds the key."""

    # The longitude is found, and the key is read, just as where there is no bar.
    degrees = DegreesKind()
    grammar = ANGLE_GRAMMAR
    aside = NUMERIC_ASIDE
    has_primes = True
    lenient_sees_typesetting = True
    unit = "degrees"

    def bare_line(self, text: str) -> str:
        # The mark that ends `± 30"` is a unit, and must not be stripped as a quotation mark.
        return unwrapped(last_line(with_primes(text)))

    def read_bare(self, line: str) -> Estimate | None:
        return bare_estimate(line)

    def respell(self, text: str, prompt: str) -> str:
        return with_plain_bars(with_plain_angles(text))

    def named_in(self, text: str, prompt: str, is_expected: bool) -> Mention | None:
        return self.degrees.named_in(text, prompt, is_expected)

    def agree(self, one: Mention, other: Mention) -> bool:
        return self.degrees.agree(one, other)

    def value_from(self, mention: Mention, whole_reply: Callable[[], str]) -> Estimate:
        return Estimate(mention.value, bar_for(mention, whole_reply()))

    def write(self, value: Estimate) -> str:
        return estimate_text(value)

    def read_key(self, accepted: list[str]) -> int | None:
        return self.degrees.read_key(accepted)

    def is_right(self, value: Estimate, key: int, question: dict[str, Any]) -> bool:
        return value.bar is not None and abs(angle_between(value.longitude, key)) <= scored_bar(value.bar)

    def row_fields(self, final: Estimate | None, key: int) -> dict[str, Any]:
        if final is None:
            return {"error": None, "bar": None, "points": 0}
        error = number_of(angle_between(final.longitude, key))
        if final.bar is None:
            return {"error": error, "bar": None, "points": 0}
        bar = number_of(scored_bar(final.bar))
        return {"error": error, "bar": bar, "points": points_for(error, bar)}

    def family_fields(self, rows: list[dict[str, Any]]) -> dict[str, Any]:
        return self.degrees.family_fields(rows) | {"medianBar": median_size(rows, "bar")}


# Each kind, by the name that a question gives in its field `answer`.
KINDS: dict[str, AnswerKind[Any, Any]] = {
    "sign": SignKind(),
    "sign-or-depends": SignOrDependsKind(),
    "yes-no-depends": YesNoDependsKind(),
    "date": DateKind(),
    "degrees": DegreesKind(),
    "instant": InstantKind(),
    "estimate": EstimateKind(),
}
