from datetime import timedelta

import numpy as np
import pytest

from skyfacts.conformance.audit import audit, audit_question
from skyfacts.conformance.audit.own_engine import OwnEngine
from skyfacts.conformance.audit.sampling import Grid, turns
from skyfacts.sets import load_set
from tests.helpers import utc


class Late(OwnEngine):
    def longitudes(self, body, grid):
        return super().longitudes(body, grid._replace(start=grid.start - timedelta(days=4)))


def test_dense_sampling_confirms_every_answer_and_its_deciding_value(v0):
    opinions = audit(v0, OwnEngine())
    assert [opinion.agrees for opinion in opinions] == [True] * 300
    limits = {"longitude": 0.001, "ingress": 2, "lunation": 2, "station": 10}
    assert all(abs(o.difference) <= limits[o.quantity] for o in opinions if o.quantity)


def test_a_source_that_is_four_days_late_disagrees_in_every_family(v0):
    doubted = {opinion.id[:2] for opinion in audit(v0, Late()) if not opinion.agrees}
    assert doubted == {"si", "sd", "rd", "in", "lu"}


@pytest.mark.parametrize("name", ["si-001", "sd-001", "rd-001", "in-001", "lu-001"])
def test_a_wrong_key_is_caught(name):
    questions = load_set("v0")
    questions.key[name]["accepted"].append("2000-01-01")
    assert not audit_question(questions, questions.by_id[name], OwnEngine()).agrees


def test_rounded_samples_that_tie_at_a_station_give_one_turn():
    grid = Grid(utc("2024-01-01"), timedelta(hours=1), 7)
    assert turns(grid, np.array([0.0, 3, 4, 4, 4, 3, 0])) == [(utc("2024-01-01T03:00"), True)]
