"""The zone that a request names. A refusal suggests only what was surely meant."""

from zoneinfo import ZoneInfo

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.facts.towns.search import areas_named, contenders, full_name, may_mean_an_area
from skyfacts.facts.towns.spelling import plain
from skyfacts.facts.towns.table import matches
from skyfacts.sky.civil import is_zone, misspelt_zone, own_zone_named

_MOST_OFFERED = 4
_WELL_KNOWN = 100_000


def _clocks_or_offset(city: str, hours_west: int) -> str:
    # The signs in these names are the reverse of the usual ones.
    return f"{city} for that city's clocks, summer time included, or Etc/GMT+{hours_west} for UTC−{hours_west} all year"


# People write these all year round, and for more than one country. The tz database has EST and MST, as fixed
# offsets. Its CET, EET and WET keep summer time, as their users mean them to, so those are taken.
_ABBREVIATIONS = {
    "EST": _clocks_or_offset("America/New_York", 5),
    "EDT": _clocks_or_offset("America/New_York", 4),
    "CST": _clocks_or_offset("America/Chicago", 6) + ", or Asia/Shanghai for China",
    "CDT": _clocks_or_offset("America/Chicago", 5),
    "MST": _clocks_or_offset("America/Denver", 7) + ", or America/Phoenix for Arizona",
    "MDT": _clocks_or_offset("America/Denver", 6),
    "PST": _clocks_or_offset("America/Los_Angeles", 8) + ", or Asia/Manila for the Philippines",
    "PDT": _clocks_or_offset("America/Los_Angeles", 7),
    "IST": "Asia/Kolkata for India, Europe/Dublin for Ireland or Asia/Jerusalem for Israel",
    "BST": "Europe/London for Britain or Asia/Dhaka for Bangladesh",
}


def _hint(name: str) -> str:
    """Return a sentence with the zone of the town that was named, or with the zone that was misspelt, or nothing."""
    area, _, last = name.strip().rpartition("/")
    town_name = plain(last)
    namesakes = matches(town_name)
    # What comes before the town may be a zone's continent, as in Asia/Mumbai, or a country, as in India/Mumbai.
    within = [
        each
        for each in namesakes
        if each.town.zone.lower().startswith(area.lower()) or each.town.lies_in(areas_named(plain(area)))
    ]
    if not area:
        # A bare word such as Pacific or Mountain does not mean the small town of that name.
        within = [each for each in within if each.town.population >= _WELL_KNOWN]
    on_another_continent = [each for each in namesakes if plain(each.town.zone).endswith(f" {town_name}")]
    towns = contenders(within or (on_another_continent if area else []))
    # A few capitals are an abbreviation, such as WAT or ART, however many towns are spelt like it.
    is_abbreviation = last.isupper() and len(last) <= len("AEST")
    if is_abbreviation or (towns and may_mean_an_area(town_name, towns[0])):
        return ""
    if len({town.zone for town in towns}) == 1:
        return f" Did you mean {towns[0].zone}, the zone of {full_name(towns[0])}?"
    if towns:
        offers = "; ".join(f"{town.zone} for {full_name(town)}" for town in towns[:_MOST_OFFERED])
        return f" Towns of that name differ: {offers}."
    # The name of a real place is no misspelling of another.
    meant = None if namesakes or areas_named(town_name) else misspelt_zone(name)
    return f" Did you mean {meant}?" if meant else ""


def stated_zone(name: str) -> ZoneInfo:
    if choices := _ABBREVIATIONS.get(name.strip().upper()):
        raise SkyfactsError(f"zone {quoted(name)} can mean more than one clock. Give {choices}.")
    if is_zone(name):
        return own_zone_named(name)
    hint = _hint(name) or " Or leave it out, and give a town as place."
    raise SkyfactsError(f"zone must be an IANA name such as Europe/London, not {quoted(name)}.{hint}")
