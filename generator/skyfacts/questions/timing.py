"""What the families share that ask when an angle reaches a value, in a named year or, with the Moon, month."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import cache, partial
from typing import TYPE_CHECKING, NamedTuple, cast

from skyfacts.base.files import Json
from skyfacts.base.quantities import duration_in_prose, rung_name
from skyfacts.base.times import DAY, Span, utc_midnight
from skyfacts.base.zodiac import Body
from skyfacts.formats.sets import Entry
from skyfacts.kinds.measures import INSTANT
from skyfacts.questions.candidates import JoinedRanges, minute_start, minutes_in
from skyfacts.questions.claims import Expectation
from skyfacts.questions.family import Attempt, F, Family, Group, Question, Setting, in_batches
from skyfacts.questions.ladder import Ladder, clock_in_prose
from skyfacts.questions.margins import Drop
from skyfacts.questions.windows import Period

if TYPE_CHECKING:
    from skyfacts.sky.courses import Course

# Answers are spread over this many parts of their period.
PARTS = 4
# Almanacs list the multiples of this, so they could be recalled.
_LISTED_HUNDREDTHS = 1500
# Above this many degrees a day, a rough passage that is 5″ out is still well within this time of the true one.
_BRISK = 0.02
_INSET = timedelta(hours=3)


class Angle(NamedTuple):
    """A body's longitude, less the `other`'s if there is one."""

    body: Body
    other: Body | None = None

    @property
    def bodies(self) -> list[Body]:
        return [each for each in self if each]

    def period_of(self, at: datetime) -> Period:
        return Period.month_of(at) if Body.MOON in self else Period.year_of(at)


@cache
def _minutes(angle: Angle, years: Span, part: int) -> JoinedRanges:
    """Return the minutes of `years` that are in that part of their period."""
    found = []
    at = years.start
    while at < years.end:
        period = angle.period_of(at).in_utc
        length = period.end - period.start
        ends = (period.start + length * cut / PARTS for cut in (part, part + 1))
        start, end = (min(max(each, years.start), years.end) for each in ends)
        found.append(minutes_in(Span(start, end)))
        at = period.end
    return JoinedRanges(found)


def _nearness_fault(
    course: "Course", value: float, rung: float, at: datetime, tolerance: timedelta, span: Span
) -> Drop | None:
    """Whether some other time in `span` could pass for the event."""
    near = Span(at, at).padded(2 * tolerance)
    elsewhere = [
        part for part in (Span(span.start, near.start), Span(near.end, span.end)) if part.start < part.end
    ]
    return Drop.NEAR_TARGET_ELSEWHERE if course.clearance(value, elsewhere) <= rung else None


@dataclass(frozen=True)
class TimingFamily(Family[F]):
    ladder: Ladder

    kind = INSTANT
    tries_per_era = 12
    eras_within = "rung"

    @abstractmethod
    def angles(self) -> Iterable[Angle]: ...

    @abstractmethod
    def facts(self, angle: Angle, value: float, period: Span, at: datetime) -> F: ...

    @abstractmethod
    def asked_in(self, facts: F) -> tuple[Angle, float, Span, datetime]:
        """The arguments from which the method above made these facts."""

    def groups(self, setting: Setting) -> Iterator[Group]:
        for angle in self.angles():
            slowest, fastest = setting.sky.course(*angle).speeds()
            start, end = angle.period_of(setting.years.start).in_utc
            for rung in self.ladder.rungs:
                years = self.ladder.years_for(rung, angle.bodies, setting.years, setting.reference)
                always_too_fast = self.ladder.tolerance(rung, slowest, end - start) is Drop.TOO_FAST
                always_too_slow = self.ladder.tolerance(rung, fastest, end - start) is Drop.TOO_SLOW
                if years and not (always_too_fast or always_too_slow):
                    yield from self._groups_on(setting, angle, rung, years)

    def _groups_on(self, setting: Setting, angle: Angle, rung: float, years: Span) -> Iterator[Group]:
        # The minutes depend only on whether the period is a month or a year, so two cached lists serve all angles.
        like = Angle(Body.MOON if Body.MOON in angle else Body.SUN)
        for part in range(PARTS):
            labels = {
                "rung": rung_name(rung),
                "body": angle.body,
                "other": str(angle.other),
                "part": str(part),
            }
            yield Group(
                labels,
                _minutes(like, years, part),
                minute_start,
                partial(self._ask_near, setting, angle, rung),
            )

    def _tolerance(
        self, setting: Setting, angle: Angle, rung: float, at: datetime, speed: float
    ) -> int | Drop:
        start, end = angle.period_of(at).in_utc
        fault = self.ladder.doubt_fault(rung, angle.bodies, at, speed, setting.reference)
        return fault or self.ladder.tolerance(rung, speed, end - start)

    def _ask_near(self, setting: Setting, angle: Angle, rung: float, minute: int) -> Attempt:
        """Ask about the value that the angle has in that minute. Timing it is slow, so cheap drops come first."""
        near = minute_start(minute)
        period = angle.period_of(near)
        course = setting.sky.course(*angle)
        degrees, speed = course.at(near)
        hundredths = round(degrees * 100) % 36_000
        # A period that holds the reference date has no tense.
        if hundredths % _LISTED_HUNDREDTHS == 0 or period.in_utc.holds(utc_midnight(setting.reference)):
            return None
        seconds = self._tolerance(setting, angle, rung, near, speed)
        if isinstance(seconds, Drop):
            return seconds
        if course.count_passages(hundredths / 100, period.in_utc) > 1:
            return Drop.REPEAT_IN_PERIOD
        return self.ask(setting, angle, rung, hundredths / 100, period)

    def ask(self, setting: Setting, angle: Angle, rung: float, value: float, period: Period) -> Attempt:
        course = setting.sky.course(*angle)
        span = period.in_utc
        found = course.rough.passages(value, span)
        rough_will_do = (
            len(found) == 1 and abs(found[0].speed) > _BRISK and span.padded(-_INSET).holds(found[0].at)
        )
        if not rough_will_do:
            found = course.passages(value, span)
        if len(found) != 1:
            return Drop.REPEAT_IN_PERIOD if found else None
        at, speed = found[0]
        seconds = self._tolerance(setting, angle, rung, at, speed)
        if isinstance(seconds, Drop):
            return seconds
        tolerance = timedelta(seconds=seconds)
        if course.count_passages(value, span.padded(tolerance)) > 1:
            return Drop.REPEAT_OUTSIDE_PERIOD
        if fault := _nearness_fault(course, value, rung, at, tolerance, span.padded(tolerance)):
            return fault
        words = setting.words_for(period.first) | {
            "period": period.name,
            "body": angle.body.in_prose,
            "other": angle.other.in_prose if angle.other else "",
            "value": f"{value:.2f}°",
            "tolerance": duration_in_prose(seconds),
            "clock": clock_in_prose(span.start, setting.reference),
        }
        facts = self.facts(angle, value, span, at)
        return Question(words, INSTANT.spell(at.timestamp()), facts, rung=rung, tolerance=seconds)

    def finished(self, setting: Setting, questions: Sequence[Question]) -> Sequence[Question]:
        def finish(batch: list[Question]) -> Iterator[Question]:
            asked = [self.asked_in(cast(F, each.facts)) for each in batch]
            angles, values, periods, rough = zip(*asked, strict=True)
            angle = angles[0]  # a batch has only one
            exact = setting.sky.course(*angle).polished(values, rough)
            for question, value, period, at in zip(batch, values, periods, exact, strict=True):
                facts = self.facts(angle, value, period, at)
                yield question._replace(answer=INSTANT.spell(at.timestamp()), facts=facts)

        def angle_of(facts: F) -> Angle:
            angle, *_ = self.asked_in(facts)
            return angle

        return in_batches(questions, angle_of, finish)


def search_claim(entry: Entry, period: Span, search: Json) -> Expectation:
    dates = {"from": period.start.date(), "to": (period.end - DAY).date()}
    return Expectation("times", search | dates, entry.answer, "find_sky_events")
