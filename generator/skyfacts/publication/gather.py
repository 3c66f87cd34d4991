"""Everything that the site shows or offers, finished, so that its pages only have to be rendered."""

from datetime import date
from pathlib import Path
from typing import NamedTuple

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import DEFAULT_SET, downloads_folder, json_bytes
from skyfacts.base.times import years
from skyfacts.evidence import errata
from skyfacts.evidence.almanac_trials import Reach, scores_without_close_calls, thumb_rule_reach
from skyfacts.evidence.mercury_loop import Loop, mercury_loop
from skyfacts.evidence.v1_margins import Margin, margins_of_v1
from skyfacts.formats.comparisons import Errata
from skyfacts.formats.evidence import Performance
from skyfacts.formats.leaderboards import Leaderboard
from skyfacts.formats.schemas import published_schemas
from skyfacts.publication.citation import NO_ADDRESSES, SiteAddresses, bibtex, citation_file
from skyfacts.publication.conformance import Conformance
from skyfacts.publication.engines import TestedLibrary, tested_libraries
from skyfacts.publication.findings import FaultTrial
from skyfacts.publication.pooled_precision import MovedPrecision, moved_precisions
from skyfacts.publication.rescored import MovedScore, moved_scores
from skyfacts.publication.result import Result
from skyfacts.publication.trust import Trust, trust_in
from skyfacts.publication.version import Version
from skyfacts.publication.wheel import Wheel
from skyfacts.releases.drift import describe
from skyfacts.releases.published_runs import published_runs
from skyfacts.releases.set_drift import all_versions, frozen_file_drift, served_scorer_drift
from skyfacts.reports.leaderboard import by_their_settings, leaderboard
from skyfacts.reports.standings import cautions_on
from skyfacts.scoring.editions import NEWEST, scorer_files, scorers_with_folders
from skyfacts.sets import published_versions
from skyfacts.sky import time_data
from skyfacts.versions.v0 import V0
from skyfacts.versions.v1 import CITIES, V1


class Clock(NamedTuple):
    outlook: dict[str, object] = time_data.OUTLOOK
    last_leap_date: date = time_data.LEAP_DATES[-1]
    held_tt_minus_utc: float = time_data.HELD_TT_MINUS_UTC
    doubt_seconds: float = time_data.uncertainty_seconds(V0.last_year)


class Publication(NamedTuple):
    """`downloads` are by path below the site's folder of that name."""

    versions: dict[str, Version]
    default: Version
    conformance: Conformance
    engines: list[TestedLibrary]
    results: list[Result]
    leaderboards: dict[str, Leaderboard]
    cautions_by_version: dict[str, list[str]]
    downloads: dict[str, bytes]
    performance: Performance
    reach: dict[str, Reach]
    almanac_unrestricted: dict[str, float]
    v1_margins: list[Margin]
    mercury_loop: Loop
    trust: Trust
    errata: Errata
    moved_precisions: list[MovedPrecision]
    moved_scores: list[MovedScore]
    fault_trial: FaultTrial
    addresses: SiteAddresses
    wheel: Wheel | None
    scorer: int = NEWEST
    city_count: int = len(CITIES.names)
    clock: Clock = Clock()


def verify_frozen_files() -> None:
    damage = [each for name in all_versions() for each in frozen_file_drift(name, downloads_folder() / name)]
    if damage := damage or served_scorer_drift():
        raise SkyfactsError(describe(damage))


def _results(runs: Path | None) -> list[Result]:
    results = [Result(run) for run in published_runs(runs)]
    for version in {each.version for each in results}:
        rivals = [each for each in results if each.version == version]
        labels = by_their_settings([each.label for each in rivals], [each.report.run for each in rivals])
        for each, label in zip(rivals, labels, strict=True):
            each.label = label
    return results


def _leaderboards(results: list[Result]) -> dict[str, Leaderboard]:
    """Rank the results of each version. A row's position counts only that version's results."""
    return {
        version: leaderboard([(each.label, each.report) for each in results if each.version == version])
        for version in dict.fromkeys(each.version for each in results)
    }


def gather(
    addresses: SiteAddresses = NO_ADDRESSES, runs: Path | None = None, wheel: Wheel | None = None
) -> Publication:
    versions = {name: Version(name, addresses.site_url) for name in published_versions()}
    conformance = Conformance()
    results = _results(runs)
    boards = _leaderboards(results)
    downloads = conformance.downloads | {"CITATION.cff": citation_file(addresses)}
    downloads["skyfacts.bib"] = "\n".join(
        bibtex(v.items, addresses.site_url) for v in versions.values()
    ).encode()
    downloads |= {wheel.name: wheel.data} if wheel else {}
    downloads |= {
        f"schemas/{name}.schema.json": json_bytes(each) for name, each in published_schemas().items()
    }
    engines = tested_libraries(versions)
    downloads |= {each.adapter_download: each.library.standalone_adapter().encode() for each in engines}
    downloads |= {f"scorer-2/{name}": data for name, data in scorer_files(2).items()}
    for number in scorers_with_folders():
        downloads |= {f"scorers/{number}/{name}": data for name, data in scorer_files(number).items()}
    for files in [*(version.downloads for version in versions.values()), *(run.downloads for run in results)]:
        downloads |= files
    return Publication(
        versions,
        versions[DEFAULT_SET],
        conformance,
        engines,
        results,
        boards,
        {version: list(cautions_on(board)) for version, board in boards.items()},
        downloads,
        Performance.read(downloads_folder() / "performance.json"),
        thumb_rule_reach(years(V0.first_year, V0.last_year)),
        scores_without_close_calls(V1),
        margins_of_v1(conformance.rows),
        mercury_loop(),
        trust_in(list(versions.values()), conformance),
        Errata.read(errata.record_path()),
        moved_precisions((each.label, each.report) for each in versions["v2"].methods),
        moved_scores(results),
        fault_trial=FaultTrial(),
        addresses=addresses,
        wheel=wheel,
    )
