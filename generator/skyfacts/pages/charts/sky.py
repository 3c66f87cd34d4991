"""Pictures of how dates and retrogrades work."""

from datetime import date, datetime, timedelta

from matplotlib.axes import Axes

from skyfacts.base.times import DAY, MONTHS, date_in_prose, utc_midnight
from skyfacts.evidence.mercury_loop import Loop
from skyfacts.formats.evidence import ConformanceRow
from skyfacts.formats.facts import SignOnDate
from skyfacts.pages.charts.canvas import FAINT, INK, LIMIT, OURS, THEIRS, Chart

_HOUR = timedelta(hours=1)
_OFFSETS = (14, 9, 0, -5, -12)


def _short_date(day: date) -> str:
    return f"{day.day} {MONTHS[day.month - 1][:3]}"


def date_window(facts: SignOnDate) -> Chart:
    """Draw the hours in which it is a question's date somewhere, and the change of sign that falls in them."""
    day = facts.date
    midnight = utc_midnight(day)
    change = facts.changes[0]
    at = change.at
    start, end = ((edge - midnight) / _HOUR for edge in facts.window)
    event = f"{facts.body} enters {change.into.capitalize()}"

    def draw(axes: Axes) -> None:
        zones = [f"UTC{offset:+}".replace("-", "−") if offset else "UTC" for offset in _OFFSETS]
        axes.barh(zones, 24, left=[-offset for offset in _OFFSETS], height=0.55, color=FAINT, edgecolor=OURS)
        axes.barh(f"{end - start:g}-hour window", end - start, left=start, height=0.55, color=OURS)
        axes.axvline((at - midnight) / _HOUR, color=LIMIT, linewidth=2)
        axes.set_title(f"{event}, {at:%H:%M} UTC on {_short_date(at)}", color=LIMIT, fontsize="medium")
        ticks = (start, 0, 24, end)
        axes.set_xticks(
            ticks, [f"{midnight + t * _HOUR:%H:%M}\n{_short_date(midnight + t * _HOUR)}" for t in ticks]
        )
        axes.set(xlim=(start - 2, end + 2), xlabel=f"When it is {date_in_prose(day)}, by the clock in UTC")
        axes.invert_yaxis()

    description = (
        f"{date_in_prose(day)} in five time zones, each a bar of 24 hours, which together make a window of "
        f"{end - start:g} hours. {event} inside it, at {at:%H:%M} UTC on {date_in_prose(at)}."
    )
    return Chart(description, draw)


def retrograde_loop(loop: Loop, crossing_rows: list[ConformanceRow]) -> Chart:
    origin = loop.times[0]
    crossings = [datetime.fromisoformat(str(row.value)) for row in crossing_rows if row.value]

    def draw(axes: Axes) -> None:
        axes.plot([(time - origin) / DAY for time in loop.times], loop.longitudes, color=OURS, linewidth=2)
        axes.axhline(loop.line, color=INK, linestyle=":", linewidth=1)
        for instant in crossings:
            axes.plot((instant - origin) / DAY, loop.line, "o", color=LIMIT)
        for station in loop.stations:
            point = ((station.at - origin) / DAY, station.longitude)
            above = station.longitude > loop.line
            axes.plot(*point, "s", color=THEIRS)
            label = f"turns {station.type}, {_short_date(station.at)}"
            axes.annotate(
                label, point, (0, 9 if above else -18), textcoords="offset points", ha="center", color=THEIRS
            )
        axes.set_xticks([(instant - origin) / DAY for instant in crossings], map(_short_date, crossings))
        axes.set(ylabel="Longitude in Aries", xlabel=f"Crossings of {loop.line:g}° in {origin.year}")
        axes.yaxis.set_major_formatter("{x:g}°")
        axes.margins(y=0.14)
        axes.grid(axis="x")

    turns = " and ".join(f"{station.type} on {_short_date(station.at)}" for station in loop.stations)
    dates = ", ".join(map(_short_date, crossings))
    return Chart(
        f"Mercury in {origin.year} turns {turns}, and so crosses {loop.line:g}° Aries on {dates}.", draw
    )
