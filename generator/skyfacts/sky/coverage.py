"""The years for which each body is given."""

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.times import DAY, FIRST_YEAR, LAST_YEAR, Span, years
from skyfacts.base.zodiac import CHIRON_YEARS, AnyBody, Point


class OutsideChironsYearsError(SkyfactsError):
    def __init__(self) -> None:
        first, last = CHIRON_YEARS
        super().__init__(f"Chiron is given only for the years {first} to {last}, where its error is measured")


def years_of(body: AnyBody) -> tuple[int, int]:
    return CHIRON_YEARS if body is Point.CHIRON else (FIRST_YEAR, LAST_YEAR)


def searchable(body: AnyBody) -> Span:
    """Return a body's years and a day more at each end, which holds their first and last dates in any zone."""
    return years(*years_of(body)).padded(DAY)


def require_searchable(body: AnyBody, span: Span) -> None:
    """Refuse a span that reaches outside Chiron's years. Any other body's years are those of every request."""
    if body is Point.CHIRON:
        start, end = searchable(body)
        if span.start < start or span.end > end:
            raise OutsideChironsYearsError
