import re

from skyfacts.evidence import errata
from skyfacts.formats.comparisons import Errata


def page(site, name):
    return (site / name / "index.html").read_text(encoding="utf-8")


def cells(site, check):
    (row,) = (row for row in page(site, "trust").split("<tr>") if f"#{check}" in row.partition("</tr>")[0])
    found = re.findall("<td.*?>(.*?)</td>", row.partition("</tr>")[0])
    return [re.sub("<.*?>", "", cell).replace("&nbsp;", " ") for cell in found]


def test_each_worst_difference_stands_beside_each_margin_and_is_marked_where_it_is_larger(site):
    assert cells(site, "sweep")[1:7] == ["0.412″", "30″", "120″", "0.36″ †", "0.036″ †", "48,216"]
    assert cells(site, "usno")[1:7] == ["51 s", "10 min", "6 min", "5 s †", "–", "1,342"]
    assert cells(site, "station")[2:5] == ["6 h", "4 h", "–"]


def test_the_eclipses_are_counted_and_credited_and_the_borderline_ones_named(site):
    assert cells(site, "eclipses")[1:7] == ["0 differ", "", "", "", "", "912"]
    section = page(site, "conformance").partition('id="borderline-eclipses"')[2]
    assert "<td>4 April 2015</td>" in section
    assert "Eclipse Predictions by Fred Espenak and Jean Meeus" in section


def test_the_errata_link_to_every_question_that_they_concern(site):
    record = Errata.read(errata.record_path())
    groups = [*record.by_right_ascension, *record.from_the_city, *record.only_in_far_zones]
    linked = re.findall(r"questions/(v\d)/#([a-z]{2}-\d+)", page(site, "errata"))
    assert linked == [(each.version, name) for each in groups for name in each.ids]


def test_the_result_that_copies_the_example_says_so_and_is_in_the_errata(site):
    assert "120 of 120 replies copied the prompt" in page(site, "results/v3-smollm2-360m")
    moved = page(site, "errata").partition("these move by the final reading")[2].partition("</table>")[0]
    assert re.findall(r"[−-]?\d+\.\d%", moved) == ["−100.0%", "−8.3%"]
