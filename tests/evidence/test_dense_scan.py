from skyfacts.evidence import dense_scan
from skyfacts.formats.evidence import DenseScan
from tests.helpers import utc


def test_the_year_that_uranus_passes_behind_the_sun_has_nothing_missed_or_invented():
    kinds = dense_scan.scan(2029, 2029).kinds
    assert [(counts.missed, counts.invented) for counts in kinds.values()] == [(0, 0)] * 7
    assert all(counts.scanned for counts in kinds.values())
    assert kinds["lunation"].scanned in (49, 50)


def test_missed_invented_and_mistimed_events_are_counted():
    def events(*times):
        return ((("station", "Mars"), utc(time)) for time in times)

    searched = events("2000-01-01", "2000-02-01", "2000-04-01T00:00:05", "2000-05-01T01:00")
    scanned = events("2000-01-01", "2000-03-01", "2000-03-02", "2000-04-01", "2000-05-01")
    kinds = dense_scan.compare(searched, scanned)
    assert kinds["station"].as_json() == {
        "searched": 4,
        "scanned": 5,
        "missed": 3,
        "invented": 2,
        "largestGapSeconds": 5.0,
    }
    assert "station: the search misses 3 and invents 2" in dense_scan.faults(
        DenseScan(years=(2000, 2000), step_hours=2, targets_each_year=2, kinds=kinds)
    )


def test_the_published_scan_is_clean():
    assert list(dense_scan.faults(DenseScan.read(dense_scan.record_path()))) == []
