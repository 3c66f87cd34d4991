"""What an engine does not offer, put in words from its unsupported rows."""

from collections.abc import Iterator, Sequence

from skyfacts.base.zodiac import Body
from skyfacts.formats.evidence import ConformanceRow, RowStatus

_BODIES = [*Body, "Chiron"]
# For each section that has a request of its own: what it tests, and what its cases are called.
_OTHER_SECTIONS = {
    "sidereal": ("sidereal longitudes", "sidereal longitudes"),
    "ascendant": ("the ascendant", "ascendants"),
    "cusp": ("house cusps", "charts' cusps"),
    "civil": ("time zones", "clock times"),
}


def _is_refused(row: ConformanceRow) -> bool:
    return row.status is RowStatus.UNSUPPORTED


def _listed(names: Sequence[str]) -> str:
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def _in_prose(bodies: Sequence[str]) -> str:
    return _listed([f"the {body}" if body in (Body.SUN, Body.MOON) else body for body in bodies])


def _year_of(row: ConformanceRow) -> int | None:
    instant = row.instant or (row.request or {}).get("instant")
    return int(instant[:4]) if instant else None


def _lacking_years(rows: Sequence[ConformanceRow]) -> Iterator[str]:
    """Name the years outside those that the engine answered, and count whatever else it refused."""
    answered = [year for row in rows if not _is_refused(row) and (year := _year_of(row))]
    refused = [_year_of(row) for row in rows if _is_refused(row)]
    earlier = [year for year in refused if year and answered and year < min(answered)]
    later = [year for year in refused if year and answered and year > max(answered)]
    if earlier:
        yield f"longitudes in {max(earlier)} and earlier"
    if later:
        yield f"longitudes in {min(later)} and later"
    if others := len(refused) - len(earlier) - len(later):
        yield f"the longitudes for {others} of the rows in the years that it covers"


def _lacking_cases(rows: Sequence[ConformanceRow], called: str) -> Iterator[str]:
    if refused := {row.case for row in rows if _is_refused(row)}:
        yield f"{len(refused)} of {len({row.case for row in rows})} {called}"


def _lacking_cusps(rows: Sequence[ConformanceRow], called: str) -> Iterator[str]:
    polar = [row for row in rows if row.requested_system not in (None, row.reference_system)]
    defined = [row for row in rows if row.requested_system in (None, row.reference_system)]
    offered = {row.reference_system for row in defined if not _is_refused(row)}
    if lacking := {str(row.reference_system) for row in defined if row.reference_system not in offered}:
        yield f"{_listed(sorted(lacking))} cusps"
    yield from _lacking_cases([row for row in defined if row.reference_system in offered], called)
    if any(map(_is_refused, polar)):
        yield "a fallback on Porphyry where Placidus is undefined"


def _lacking_sections(rows: Sequence[ConformanceRow]) -> Iterator[str]:
    for section, (whole, called) in _OTHER_SECTIONS.items():
        asked = [row for row in rows if row.section == section]
        if asked and all(map(_is_refused, asked)):
            yield whole
        elif section == "cusp":
            yield from _lacking_cusps(asked, called)
        else:
            yield from _lacking_cases(asked, called)


def lacks_in_words(rows: Sequence[ConformanceRow]) -> str:
    """Say which bodies, years and kinds of request the engine left unsupported, if it left any."""
    positions = [row for row in rows if row.section not in _OTHER_SECTIONS]
    asked = [body for body in _BODIES if any(row.body == body for row in positions)]
    answered = {row.body for row in positions if not _is_refused(row)}
    offered = [body for body in asked if body in answered]
    lacking = [body for body in asked if body not in answered]
    opening = ""
    parts = []
    if not offered:
        parts.append("the longitude of every body")
    elif len(offered) < len(lacking):
        opening = f"It has only {_in_prose(offered)}. "
        parts.append(f"the other {len(lacking)} bodies")
    elif lacking:
        parts.append(_in_prose(lacking))
    parts.extend(_lacking_years([row for row in positions if row.body in answered]))
    parts.extend(_lacking_sections(rows))
    return f"{opening}It lacks: {'; '.join(parts)}." if parts else ""
