"""The two jobs that need Horizons itself: recording a set's samples, and re-fetching the reference tables."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import downloads_folder
from skyfacts.base.times import Grid
from skyfacts.base.writing import require_folder_or_nothing
from skyfacts.base.zodiac import ARCSEC_PER_DEGREE, Body, angle_between
from skyfacts.engines import UnsupportedError
from skyfacts.engines.own import OwnEngine
from skyfacts.evidence.audit import audit
from skyfacts.evidence.horizons.client import Client
from skyfacts.evidence.horizons.query import OFFICIAL_SERVER, Query
from skyfacts.evidence.horizons.records import Records
from skyfacts.evidence.references import Longitude, LongRangeLongitude, TimingSample
from skyfacts.sets import SetFolder
from skyfacts.sky.clock import Floats
from skyfacts.sky.orbits import NAIF_CODES


class Recorder(Records):
    """Fetches whatever the audit asks for that is not yet on disk, so that running again resumes."""

    def __init__(self, folder: Path, client: Client) -> None:
        require_folder_or_nothing(folder)
        if client.server != OFFICIAL_SERVER and folder.resolve().is_relative_to(downloads_folder().resolve()):
            raise SkyfactsError(
                f"{client.server} is not Horizons, so its values cannot be published. Give --out."
            )
        super().__init__(folder, client.server)
        self._client = client

    def longitudes(self, body: Body, grid: Grid) -> Floats:
        try:
            return super().longitudes(body, grid)
        except UnsupportedError:
            self.store(body, grid, self._client.longitudes(Query.over(NAIF_CODES[body], grid)))
            return super().longitudes(body, grid)


class _Rehearsal(OwnEngine):
    """Notes what the audit asks for."""

    def __init__(self) -> None:
        self.asked: set[tuple[Body, Grid]] = set()

    def longitudes(self, body: Body, grid: Grid) -> Floats:
        self.asked.add((body, grid))
        return super().longitudes(body, grid)


def requests_left(questions: SetFolder, records: Records) -> int:
    """How many requests recording would still make, not counting those that are tried again."""
    rehearsal = _Rehearsal()
    audit(questions, rehearsal)
    return sum(not records.holds(*each) for each in rehearsal.asked)


class Refetched(NamedTuple):
    table: str
    case: str
    stored: float
    fetched: float

    @property
    def arcsec(self) -> float:
        return abs(angle_between(self.fetched, self.stored)) * ARCSEC_PER_DEGREE


def reference_requests() -> Iterator[tuple[Query, Sequence[TimingSample | LongRangeLongitude]]]:
    """Yield one query for each target of each table, with the cases that it answers."""
    tables: list[tuple[Sequence[TimingSample | LongRangeLongitude], str]] = [
        (Longitude.table(), "UT"),
        (TimingSample.table(), "UT"),
        (LongRangeLongitude.table(), "TT"),
    ]
    for table, scale in tables:
        # Horizons sorts a list of instants, so they are asked in order.
        cases = sorted(table, key=lambda case: case.jd)
        for target in dict.fromkeys(case.horizons_target for case in cases):
            alike = [case for case in cases if case.horizons_target == target]
            yield Query.listed(target, [case.jd for case in alike], scale), alike


def refetch_references(client: Client) -> Iterator[Refetched]:
    for query, cases in reference_requests():
        for case, value in zip(cases, client.longitudes(query), strict=True):
            yield Refetched(case.file, case.case, case.longitude_deg, value)
