"""The Engines page, and the adapters as a visitor downloads them."""

import re
import shutil
import sys

import pytest

from skyfacts.engines.program import ProgramEngine
from skyfacts.evidence.board import LIBRARIES
from skyfacts.evidence.references import ChartLongitude
from tests.helpers import PATIENCE, REPOSITORY, read_json
from tests.tools import require, require_module

MODULES = {"pyswisseph": "swisseph", "astronomy-engine": "astronomy"}


@pytest.mark.parametrize("library", [each for each in LIBRARIES if not each.pins], ids=lambda each: each.slug)
def test_a_downloaded_adapter_runs_alone_and_is_of_the_release_that_its_page_installs(
    site, library, tmp_path
):
    adapter = shutil.copy(site / "downloads/adapters" / library.adapter, tmp_path)
    if library.registry == "npm":
        (tmp_path / "node_modules").symlink_to(REPOSITORY / "node_modules")
        program = require("node")
    else:
        require_module(MODULES.get(library.slug, library.slug))
        program = sys.executable
    case = ChartLongitude.table()[0]
    with ProgramEngine([program, adapter], PATIENCE) as engine:
        longitude = engine.longitude(case.body, case.instant)
    [recorded] = [row for row in read_json(library.record_path)["rows"] if row["case"] == case.case]
    assert longitude == pytest.approx(recorded["value"], abs=1e-6)
    page = re.sub("<[^>]*>", "", (site / "engines" / library.slug / "index.html").read_text(encoding="utf-8"))
    assert re.search(f"install .*{library.package}(==|@){engine.about['version']}\n", page)


def test_neither_tromso_nor_a_forecast_stands_as_a_librarys_worst_error(visit):
    table = visit("engines/").locator("table", has_text="Crossings")
    assert "36/48 1,084.7″" in table.locator("tr", has_text="Circular Natal").inner_text()
    assert "40/40 2.16″" in table.locator("tr", has_text="astronomia").inner_text()


def test_a_library_is_not_put_lower_for_what_it_lacks(visit):
    table = visit("engines/").locator("table").first
    rows = [row.locator("td").all_inner_texts() for row in table.locator("tbody tr").all()]
    worst = [float(row[1].partition("″")[0]) for row in rows]
    assert worst == sorted(worst)
    offers = {row[0]: row[-1] for row in rows}
    assert offers["astronomia"] == "ascendant"
    assert offers["Circular Natal Horoscope"] == "ascendant, 6 house systems, time zones, Chiron"
    assert list(offers).index("PyEphem") < list(offers).index("Circular Natal Horoscope")
