import csv
import json
from collections import Counter

import pytest

from skyfacts.base.errors import SkyfactsError
from skyfacts.evidence import references, second_opinions
from skyfacts.evidence.mercury_loop import mercury_loop
from skyfacts.evidence.report import summaries
from skyfacts.formats.evidence import ConformanceReport
from skyfacts.pages.content import HELPERS
from skyfacts.pages.templates import Templates
from skyfacts.publication.conformance import Conformance
from skyfacts.publication.version import Version
from skyfacts.releases import drift, evidence_drift
from skyfacts.sets import published_set
from tests.helpers import REPOSITORY, edit_json, run


@pytest.fixture(scope="module")
def report():
    done = run("conformance", "--json")
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_every_row_is_there_and_passes(report):
    assert Counter((row["suite"], row["section"]) for row in report["rows"] if row["passed"]) == {
        ("pathfinder", "longitude"): 44,
        ("pathfinder", "cusp"): 48,
        ("pathfinder", "timing"): 6,
        ("pathfinder", "civil"): 3,
        ("horizons", "longitude"): 240,
        ("houses", "cusp"): 180,
        ("zodiacs", "answer"): 300,
        ("charts", "sidereal"): 12,
        ("charts", "ascendant"): 24,
        ("charts", "cusp"): 336,
        ("charts", "civil"): 21,
    }


def test_the_zodiacs_rows_differ_from_horizons_by_what_that_project_measured(report):
    """These figures were measured outside this code, with the same ephemeris."""
    errors = {}
    for row in report["rows"]:
        if row["suite"] == "zodiacs" and row["error"] is not None:
            errors.setdefault(row["kind"], []).append(row["error"] * (60 if row["unit"] == "min" else 1))
    assert {kind: (len(each), max(each)) for kind, each in errors.items()} == {
        "longitude": (60, pytest.approx(0.57, abs=0.01)),
        "ingress": (89, pytest.approx(397, abs=1)),
        "station": (15, pytest.approx(17.6 * 60, abs=6)),
        "lunation": (60, pytest.approx(1, abs=0.5)),
    }


@pytest.mark.parametrize(
    ("group", "most"),
    [
        ("longitude", 0.5),
        ("cusp", 0.1),
        ("crossing", 5 / 60),
        ("station", 35),
        ("civil", 0),
        ("horizons", 0.5),
        ("houses", 0.01),
    ],
)
def test_errors_are_far_inside_the_floors(report, group, most):
    assert summaries(ConformanceReport.model_validate(report))[group].worst() <= most


def test_only_tromso_falls_back_to_porphyry(report):
    fallen = {row["case"] for row in report["rows"] if row.get("system") != row.get("requested_system")}
    assert fallen == {f"tromso-polar{name}" for name in ("", "-koch", "-regiomontanus", "-campanus")}


def test_in_horizons_own_frame_almost_nothing_is_left(report):
    rows = [row for row in report["rows"] if row["suite"] == "horizons"]
    assert {row["matched_floor"] for row in rows} == {0.02}
    assert all(row["matched_error"] <= (0.013 if row["body"] == "Moon" else 0.003) for row in rows)


def test_a_row_can_fail_in_horizons_frame_alone(downloads):
    rewrite(downloads / "conformance/references/long-range-longitudes.csv", "353.0329224", "353.0329324")
    (found,) = evidence_drift.conformance_drift()
    assert "sun-jd2397195 fails" in found.problem
    assert "in Horizons' frame, floor 0.02" in found.problem


def test_chirons_errors_stand_beside_its_own_floor(report):
    parts = summaries(ConformanceReport.model_validate(report))["longitude"].by_floor()
    assert [(part.floor, part.worst("pathfinder_error")) for part in parts] == [(60, 12.769), (1800, 74.756)]


def rewrite(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))


def test_a_wrong_reference_is_rendered_as_a_failure_and_is_drift(downloads):
    rewrite(downloads / "conformance/references/longitudes.csv", "280.0048301", "281.0048301")
    rewrite(downloads / "conformance/references/civil-times.csv", "+00:17:30", "+00:19:32")
    rewrite(downloads / "conformance/references/stations.csv", "2024-06-26T", "2024-01-26T")
    context = HELPERS | {
        "conformance": Conformance(),
        "versions": {"v0": Version("v0")},
        "mercury_loop": mercury_loop(),
    }
    page = (
        Templates(REPOSITORY / "site_src/pages", context)
        .render("conformance.md.j2", "conformance.md")
        .decode()
    )
    assert "1211 of 1214" in page
    failures = [line.split("|")[1].strip() for line in page.splitlines() if ">FAIL<" in line]
    assert failures == ["Sun", "Saturn", "Europe&#47;Amsterdam"]
    assert "sun-1950-01-01t00-00-00z fails" in drift.describe(list(evidence_drift.conformance_drift()))


def test_a_row_that_moves_by_more_than_noise_is_drift(downloads):
    def nudge(baseline):
        baseline["rows"][0]["value"] += 0.0005 / 3600
        baseline["rows"][1]["value"] += 0.002 / 3600

    edit_json(downloads / "conformance/baseline.json", nudge)
    (found,) = evidence_drift.conformance_drift()
    assert found.problem.startswith("sun-2000-01-01t12-00-00z: value moved")


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda lines: lines[:-1], "should have 44 different rows, and has 43"),
        (lambda lines: [*lines[:-1], lines[1]], "has 43 in 44 lines"),
        (lambda lines: [*lines[:-1], "a,b"], "line 45: expected 6 cells"),
        (
            lambda lines: [line.replace("280.0048301", "nan") for line in lines],
            "line 2 is malformed at longitude_deg: .*finite number",
        ),
        (lambda lines: [], "should have the columns"),
    ],
)
def test_a_damaged_table_is_an_error(downloads, change, message):
    path = downloads / "conformance/references/longitudes.csv"
    path.write_text("\n".join(change(path.read_text().splitlines())))
    with pytest.raises(SkyfactsError, match=message):
        references.Longitude.table()


def test_second_opinions_belong_to_one_key(downloads):
    questions = published_set("v0")
    record = second_opinions.recorded(questions)
    assert [sum(o.agrees for o in each) for each in record.by_engine.values()] == [
        300,
        300,
    ]
    edit_json(
        second_opinions.record_path(questions),
        lambda r: r["engines"][0]["opinions"][0].update(difference=9.0),
    )
    (change,) = second_opinions.changes(questions, second_opinions.recorded(questions), record)
    assert change.startswith("si-001: Swiss Ephemeris")
    edit_json(second_opinions.record_path(questions), lambda r: r["engines"][1]["opinions"].pop())
    with pytest.raises(SkyfactsError, match="lacks some of the opinions of Astronomy Engine"):
        second_opinions.recorded(questions)
    edit_json(downloads / "v0/key.json", lambda key: key.update(seed="another"))
    with pytest.raises(SkyfactsError, match="recorded for another key"):
        second_opinions.recorded(questions)


def test_the_site_has_the_rows_and_the_required_statements(site, report):
    assert (
        len(list(csv.DictReader((site / "downloads/conformance/rows.csv").read_text().splitlines()))) == 1214
    )
    assert json.loads((site / "downloads/conformance/rows.json").read_bytes()) == report
    page = " ".join((site / "conformance/index.html").read_text(encoding="utf-8").split())
    statements = (
        "Porphyry fallback",
        "Black Moon Lilith",
        "floor was met",
        "CI runner is private",
        "not rerun",
        "UT1",
    )
    assert [statement for statement in statements if statement not in page] == []
    recorded = any((REPOSITORY / "downloads/conformance").glob("horizons-v*"))
    assert ("has not been recorded for any version" in page) != recorded
