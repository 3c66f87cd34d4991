"""The comparison with NASA's eclipses, on a small table of the four of 2024."""

import pytest

from skyfacts.base.errors import SkyfactsError
from skyfacts.evidence import nasa_eclipses
from skyfacts.formats.comparisons import EclipseComparison

HEADER = "body,greatest,scale,type,magnitude\n"
OCTOBER = "Sun,2024-10-02T18:46:13,TT,annular,0.9326\n"
TABLE = f"""{HEADER}Moon,2024-03-25T07:13:00,UT,penumbral,0.982
Sun,2024-04-08T18:18:29,TT,total,1.0566
Moon,2024-09-18T02:44:00,UT,partial,0.091
{OCTOBER}"""


def faults_of(table, folder):
    path = folder / nasa_eclipses.FILE
    path.write_text(table)
    return list(nasa_eclipses.faults(nasa_eclipses.measure(path)))


def test_a_true_table_shows_no_fault(tmp_path):
    assert faults_of(TABLE, tmp_path) == []


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        (OCTOBER, "", "the Sun on 2024-10-02 is invented"),
        (OCTOBER, OCTOBER + OCTOBER.replace("10-02", "11-01"), "the Sun on 2024-11-01 is missed"),
        (OCTOBER, OCTOBER * 2, "the Sun on 2024-10-02 is missed"),
        ("total", "hybrid", "2024-04-08 is total, and NASA has hybrid"),
        ("18:18:29", "18:18:33", "and the floor is 2 s"),
        ("29,TT", "29,UT", "and the floor is 2 s"),
        ("07:13", "07:15", "and the floor is 90 s"),
        ("0.091", "0.085", "a magnitude is off by 0.00"),
    ],
)
def test_each_sort_of_difference_is_a_fault(tmp_path, old, new, fault):
    (found,) = faults_of(TABLE.replace(old, new), tmp_path)
    assert fault in found


@pytest.mark.parametrize(
    ("table", "message"),
    [
        (HEADER, "lists no eclipse"),
        (TABLE.replace("total", "full"), "line 3 is malformed at type"),
        (TABLE.replace("2024-10", "1024-10"), "line 5 is malformed at greatest: the year"),
        (TABLE.replace(",1.0566", ""), "line 3 is malformed at magnitude"),
    ],
)
def test_a_damaged_table_is_refused(tmp_path, table, message):
    with pytest.raises(SkyfactsError, match=message):
        faults_of(table, tmp_path)


def test_the_record_has_the_whole_catalogue_and_no_fault():
    record = EclipseComparison.read(nasa_eclipses.record_path())
    assert record.count == sum(group.count for group in record.groups) == 912
    assert list(nasa_eclipses.faults(record)) == []
