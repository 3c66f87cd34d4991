"""Pin each zone's own history before 1970: `python -m maintenance.zone_histories ZONEINFO_FOLDER`.

The folder must be the same tzdb release as the `tzdata` package, built with `backzone`, as Debian's is.
"""

import sys
import zipfile
from datetime import UTC, datetime, timedelta
from pathlib import Path
from zoneinfo import ZoneInfo

from skyfacts.base.times import FIRST_YEAR
from skyfacts.sky.civil import HISTORIES, TZDB_VERSION, zone_named, zone_names

_START = datetime(FIRST_YEAR, 1, 1, tzinfo=UTC)
_EVERY_WEEK = [_START + timedelta(weeks=week) for week in range(53 * (1970 - FIRST_YEAR))]
# Names that even a build with `backzone` links to another country, and the zone that is really theirs.
_BELONGS_TO = {
    "Africa/Asmera": "Africa/Asmara",
    "Africa/Timbuktu": "Africa/Bamako",
    "America/Coral_Harbour": "America/Atikokan",
    "America/Kralendijk": "America/Curacao",
    "America/Lower_Princes": "America/Curacao",
    "America/Marigot": "America/Guadeloupe",
    "America/St_Barthelemy": "America/Guadeloupe",
    "America/Virgin": "America/St_Thomas",
    "Antarctica/South_Pole": "Antarctica/McMurdo",
    "Arctic/Longyearbyen": "Europe/Oslo",
    "Atlantic/Jan_Mayen": "Europe/Oslo",
    "Iceland": "Atlantic/Reykjavik",
    "Pacific/Ponape": "Pacific/Pohnpei",
    "Pacific/Truk": "Pacific/Chuuk",
    "Pacific/Yap": "Pacific/Chuuk",
}


def _has_its_own_history(name: str, folder: Path) -> bool:
    """Say whether a place's clocks before 1970 differ from those of the zone that it is merged with.

    Only places count: `backzone` also gives names such as CET other rules after 1970.
    """
    if "/" not in name or not (folder / name).exists():
        return False
    with (folder / name).open("rb") as file:
        own = ZoneInfo.from_file(file)
    merged = zone_named(name)
    return any(at.astimezone(own).utcoffset() != at.astimezone(merged).utcoffset() for at in _EVERY_WEEK)


def main(folder: Path) -> None:
    rules = (folder / "tzdata.zi").read_text(encoding="utf-8")
    # Without `backzone`, Oslo is a link to Berlin and not a zone.
    if not rules.startswith(f"# version {TZDB_VERSION}\n") or "\nZ Europe/Oslo " not in rules:
        sys.exit(f"error: {folder} is not tzdb {TZDB_VERSION} built with backzone")
    with zipfile.ZipFile(HISTORIES, "w") as archive:
        archive.comment = f"{TZDB_VERSION} with backzone".encode()
        for name in sorted(zone_names().values()):
            own = _BELONGS_TO.get(name, name)
            if _has_its_own_history(own, folder):
                archive.writestr(zipfile.ZipInfo(name), (folder / own).read_bytes(), zipfile.ZIP_DEFLATED)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
