from skyfacts.base.zodiac import HouseSystem, Point
from skyfacts.evidence import dense_scan, points
from skyfacts.formats.comparisons import PointComparison
from tests.tools import require_module


def test_the_year_that_the_true_node_crosses_a_boundary_three_times_has_nothing_missed_or_invented():
    kinds = dense_scan.scan_points(2007, 2007).kinds
    assert [(counts.missed, counts.invented) for counts in kinds.values()] == [(0, 0)] * 5
    assert all(counts.scanned for counts in kinds.values())


def test_a_house_that_is_one_out_is_counted(monkeypatch):
    require_module("swisseph")
    assert points.house_counts(HouseSystem.KOCH, charts=5).differ == 0
    house_of = points.house_of
    monkeypatch.setattr(points, "house_of", lambda longitude, cusps: house_of(longitude + 0.01, cusps))
    assert points.house_counts(HouseSystem.KOCH, charts=5).differ == 5 * 12


def test_the_published_record_is_clean_and_each_kind_of_fault_is_named():
    record = PointComparison.read(points.record_path())
    assert list(points.faults(record)) == []
    record.points[Point.LILITH].worst_arcsec = 417.0
    record.scan.kinds["ingress"].missed = 2
    record.houses[HouseSystem.KOCH].differ = 3
    assert [fault.split()[0] for fault in points.faults(record)] == ["Lilith", "ingress:", "Koch:"]
