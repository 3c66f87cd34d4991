"""Popular libraries, each put through the same tests by an adapter of ours in `generator/adapters/`."""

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
from skyfacts.evidence.references import conformance_folder
from skyfacts.evidence.report import outside_report
from skyfacts.formats.evidence import ConformanceReport

# The first request may wait for an install.
_SECONDS = 600
# Where an engine rounds its figures, another processor can move the time of an event by a step of the grid.
_NOISE_SECONDS = 600
_T = TypeVar("_T")


class Library(NamedTuple):
    """A library on the Engines page.

    `adapter` is a file's name. `remark` says how the adapter calls the library, and explains any failure.
    """

    name: str
    package: str
    adapter: str
    remark: str
    # Those that compete on every version, and that the charts of Results show.
    is_reference: bool = False
    # For one that needs an environment of its own, since two packages provide the module `swisseph`.
    pins: Sequence[str] = ()

    @property
    def slug(self) -> str:
        return self.package.lower()

    @property
    def registry(self) -> Literal["PyPI", "npm"]:
        return "PyPI" if self.adapter.endswith(".py") else "npm"

    @property
    def record_path(self) -> Path:
        return conformance_folder() / "engines" / f"{self.slug}.json"

    @property
    def command(self) -> list[str]:
        source = project_root() / "generator"
        if not (source / "adapters").is_dir():
            raise SkyfactsError(
                "the libraries' adapters are only in a clone of skyfacts. Run `make audit` there."
            )
        if self.registry == "npm":
            return ["node", str(source / "adapters" / self.adapter)]
        module = ["-m", f"adapters.{self.adapter.removesuffix('.py')}"]
        if not self.pins:
            return [sys.executable, *module]
        uv = shutil.which("uv") or str(project_root() / ".tools/bin/uv")
        apart = [
            "--quiet",
            "--isolated",
            "--no-project",
            "--python",
            sys.executable,
            "--directory",
            str(source),
        ]
        return [uv, "run", *apart, *(f"--with={pin}" for pin in self.pins), "python", *module]


LIBRARIES = (
    Library(
        "Swiss Ephemeris",
        "pyswisseph",
        "swiss.py",
        "It reads its own data files. At Tromsø this binding raises an error, and our adapter then asks for Porphyry.",
        is_reference=True,
    ),
    Library(
        "Astronomy Engine",
        "astronomy-engine",
        "astronomy_engine.py",
        "It aims at an arcminute.",
        is_reference=True,
    ),
    Library(
        "PyEphem",
        "ephem",
        "pyephem.py",
        "Our adapter turns its apparent place into a longitude.",
        is_reference=True,
    ),
    Library(
        "PyMeeus",
        "pymeeus",
        "meeus.py",
        "Our adapter adds its ΔT before 1972, and brings its Pluto from J2000 to the date.",
        is_reference=True,
    ),
    Library(
        "Kerykeion",
        "kerykeion",
        "kerykeion_charts.py",
        "It is Swiss Ephemeris without the planets' data files. Beyond 66° of latitude it gives Placidus for 66°. It "
        "refuses a clock time that never happened, and rounds old offsets to the minute.",
        pins=("kerykeion==5.12.10", "pyswisseph==2.10.3.2", "pytz==2026.6"),
    ),
    Library(
        "Immanuel",
        "immanuel",
        "immanuel_charts.py",
        "It is Swiss Ephemeris with data files. It raises an error for Placidus inside the polar circles. Our adapter "
        "gives it the zones of the tzdata package.",
        pins=("immanuel==1.6.0", "pysweph==2.10.3.6", "tzdata==2026.6"),
    ),
    Library(
        "Circular Natal Horoscope",
        "circular-natal-horoscope-js",
        "circular-natal.mjs",
        "It rounds to four decimals, and its Chiron is far off in 1950. At Tromsø it still gives cusps as Placidus. "
        "Its sidereal zodiac is not Lahiri's, and it finds a zone only from a place.",
    ),
    Library(
        "astronomia",
        "astronomia",
        "astronomia.mjs",
        "Our adapter uses its VSOP87 B series, and brings its Pluto from J2000 to the date.",
    ),
    Library(
        "ephemeris",
        "ephemeris",
        "ephemeris.mjs",
        "It is given a Date, as its manual shows. Its Chiron is far off in 1950.",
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
    return list(zip(LIBRARIES, ask_each(LIBRARIES, outside_report), strict=True))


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
