"""Popular libraries, each put through the same tests by an adapter of ours in `generator/adapters/`."""

import re
import shutil
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from os import cpu_count
from pathlib import Path
from typing import Literal, NamedTuple, TypeVar

from skyfacts.base.differences import NOISE_ARCSEC, within_noise
from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import project_root
from skyfacts.base.zodiac import ARCSEC_PER_DEGREE
from skyfacts.engines.program import ProgramEngine
from skyfacts.evidence.findings import findings_in
from skyfacts.evidence.references import conformance_folder
from skyfacts.evidence.report import outside_report
from skyfacts.formats.evidence import ConformanceReport

# The first request may wait for an install.
_SECONDS = 600
# Where an engine rounds its figures, another processor can move the time of an event by a step of the grid.
_NOISE_SECONDS = 600
_IMPORT_OF_LOOP = re.compile(r'^(from protocol import .*|import .* from "./protocol.mjs";)\n', re.MULTILINE)
_T = TypeVar("_T")


class Library(NamedTuple):
    """A library on the Engines page.

    `adapter` is a file's name. `licence` and `home` are from the package's own metadata. `remark` says how the
    adapter calls the library, and explains any failure.
    """

    name: str
    package: str
    adapter: str
    licence: str
    home: str
    remark: str
    # What it takes for ΔT at the start of 2050, in seconds, if it forecasts that.
    delta_t_in_2050: int | None = None
    # Those that compete on every version, and that the charts of Results show.
    is_reference: bool = False
    # For one that needs an environment of its own, since two packages provide the module `swisseph`.
    pins: Sequence[str] = ()
    # What its adapter needs that no package installs.
    needs: str = ""

    @property
    def slug(self) -> str:
        return self.package.lower()

    @property
    def registry(self) -> Literal["PyPI", "npm"]:
        return "PyPI" if self.adapter.endswith(".py") else "npm"

    @property
    def language(self) -> str:
        return "Python" if self.registry == "PyPI" else "JavaScript"

    @property
    def record_path(self) -> Path:
        return conformance_folder() / "engines" / f"{self.slug}.json"

    @property
    def adapter_path(self) -> Path:
        return project_root() / "generator/adapters" / self.adapter

    def standalone_adapter(self) -> str:
        """Return the adapter as one file, with the loop that the adapters share in the place of its import."""
        loop = self.adapter_path.with_stem("protocol").read_text(encoding="utf-8")
        _heading, _, code = loop.partition("\n")
        return _IMPORT_OF_LOOP.sub(lambda _: code, self.adapter_path.read_text(encoding="utf-8"))

    @property
    def command(self) -> list[str]:
        if not (project_root() / "pyproject.toml").is_file():
            raise SkyfactsError(
                "the libraries are installed only in a clone of skyfacts. Run `make audit` there."
            )
        adapter = str(self.adapter_path)
        if self.registry == "npm":
            return ["node", adapter]
        if not self.pins:
            return [sys.executable, adapter]
        uv = shutil.which("uv") or str(project_root() / ".tools/bin/uv")
        apart = ["--quiet", "--isolated", "--no-project", "--python", sys.executable]
        return [uv, "run", *apart, *(f"--with={pin}" for pin in self.pins), "python", adapter]


LIBRARIES = (
    Library(
        "Swiss Ephemeris",
        "pyswisseph",
        "swiss.py",
        licence="AGPL-3.0",
        home="https://astrorigin.com/pyswisseph",
        remark="It is tested on its data files, which this Python binding does not include. At Tromsø the binding "
        "refuses Placidus. It takes an offset from UTC, but no time zone.",
        delta_t_in_2050=75,
        is_reference=True,
        needs="Swiss Ephemeris' data files: install Debian's `swe-basic-data`, or set `SE_EPHE_PATH` to them. "
        "On Python 3.12 and later, pip also needs a C++ compiler",
    ),
    Library(
        "Astronomy Engine",
        "astronomy-engine",
        "astronomy_engine.py",
        licence="MIT",
        home="https://github.com/cosinekitty/astronomy",
        remark="It aims at an arcminute, and meets that. It gives sidereal time, from which an app can work out the "
        "ascendant. Its editions in other languages are not tested here.",
        delta_t_in_2050=93,
        is_reference=True,
    ),
    Library(
        "PyEphem",
        "ephem",
        "pyephem.py",
        licence="MIT",
        home="https://rhodesmill.org/pyephem/",
        remark="Our adapter turns its apparent place into a longitude by the true obliquity, since `ephem.Ecliptic` "
        "uses the mean one. It gives sidereal time, from which an app can work out the ascendant.",
        delta_t_in_2050=108,
        is_reference=True,
    ),
    Library(
        "PyMeeus",
        "pymeeus",
        "meeus.py",
        licence="LGPL-3.0",
        home="https://github.com/architest/pymeeus",
        remark="Our adapter adds its ΔT before 1972, and brings its Pluto from J2000 to the date. The ascendant is "
        "the eastern of the two points that `ecliptic_horizon` gives.",
        is_reference=True,
    ),
    Library(
        "Kerykeion",
        "kerykeion",
        "kerykeion_charts.py",
        licence="AGPL-3.0",
        home="https://www.kerykeion.net/",
        remark="It is built on Swiss Ephemeris, and comes without the planets' data files. Beyond 66° of latitude "
        "it gives Placidus for 66°, which fails at Tromsø. It rounds old offsets to the minute, so Amsterdam in 1850 "
        "is 30 s off. Our adapter sets `is_dst`, without which it refuses a repeated or skipped clock time.",
        delta_t_in_2050=75,
        pins=("kerykeion==5.12.10", "pyswisseph==2.10.3.2", "pytz==2026.6"),
        needs="a C++ compiler, on Python 3.12 and later",
    ),
    Library(
        "Immanuel",
        "immanuel",
        "immanuel_charts.py",
        licence="AGPL-3.0 or later",
        home="https://github.com/theriftlab/immanuel-python",
        remark="It is built on Swiss Ephemeris, and comes with its data files. At Tromsø it refuses Placidus. Our "
        "adapter gives it the zones of the tzdata package, and not the system's.",
        delta_t_in_2050=75,
        pins=("immanuel==1.6.0", "pysweph==2.10.3.6", "tzdata==2026.6"),
    ),
    Library(
        "Circular Natal Horoscope",
        "circular-natal-horoscope-js",
        "circular-natal.mjs",
        licence="Unlicense",
        home="https://github.com/0xStarcat/CircularNatalHoroscopeJS",
        remark="It takes UTC for Terrestrial Time, and its Chiron is 1.5° off in 1950. Its manual gives times to the "
        "minute, and its houses ignore the seconds: on the whole minute, every ascendant here would pass. That "
        "does not explain its Placidus cusps, which are 0.3° off in London and over 1° in Stockholm, nor the three "
        "Koch cusps that are 180° off in Stockholm and Chicago. At Tromsø it still gives cusps as Placidus. Its "
        "sidereal zodiac is a fixed 24.1° from the tropical, and does not claim to be Lahiri's. It finds a zone "
        "from a place, so our adapter gives it each zone's main town.",
        needs="the tz database's `zone.tab`, in `/usr/share/zoneinfo` or in the folder that `TZDIR` names",
    ),
    Library(
        "astronomia",
        "astronomia",
        "astronomia.mjs",
        licence="MIT",
        home="https://github.com/commenthol/astronomia",
        remark="Our adapter uses its VSOP87 B planets and its full ELP/MPP02 Moon, and brings its Pluto from J2000 "
        "to the date. The ascendant is the eastern of the two points that `eclipticAtHorizon` gives.",
        delta_t_in_2050=93,
    ),
    Library(
        "ephemeris",
        "ephemeris",
        "ephemeris.mjs",
        licence="GPL-3.0",
        home="https://github.com/hemantgoswami/ephemeris",
        remark="It is given a Date, as its manual shows, and takes that UTC for Terrestrial Time, which is its main "
        "error. Its Chiron is 1.5° off in 1950. It can also call Swiss Ephemeris or Astronomy Engine, if you "
        "install one. Only its built-in theory is tested here.",
    ),
)


def ask_each(libraries: Sequence[Library], ask: Callable[[ProgramEngine], _T]) -> list[_T]:
    """Ask several libraries at once. The work is in their own processes, so threads are enough."""

    def asked(library: Library) -> _T:
        try:
            with ProgramEngine(library.command, _SECONDS) as engine:
                return ask(engine)
        except SkyfactsError as error:
            raise SkyfactsError(f"{library.name}: {error}") from error

    with ThreadPoolExecutor(cpu_count()) as pool:
        return list(pool.map(asked, libraries))


def measure() -> list[tuple[Library, ConformanceReport]]:
    """Return what is recorded of each library. Findings are left out, since they follow from the rows."""
    reports = ask_each(LIBRARIES, outside_report)
    records = [ConformanceReport.model_validate(each.as_json(exclude={"findings"})) for each in reports]
    return list(zip(LIBRARIES, records, strict=True))


def recorded(library: Library) -> ConformanceReport:
    """Read a library's rows, and name the faults that explain them."""
    report = ConformanceReport.read(library.record_path)
    findings = findings_in(report.rows)
    # With an empty list, its page would call the failures unexplained, just after the remark that explains them.
    return report.model_copy(update={"findings": findings}) if findings else report


def changes(stored: ConformanceReport, fresh: ConformanceReport) -> Iterator[str]:
    then, now = stored.versions["engine"], fresh.versions["engine"]
    if then != now:
        yield f"its version is {now}, not {then}"
    rows = {row.name: row for row in stored.rows}
    for new in fresh.rows:
        old = rows.get(new.name)
        noise = NOISE_ARCSEC / ARCSEC_PER_DEGREE if new.unit == "arcsec" else _NOISE_SECONDS
        if not (old and old.status is new.status and within_noise(old.value, new.value, noise)):
            yield f"{new.name} is now {new.status} with {new.value}, which is not as recorded"
