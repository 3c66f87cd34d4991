from datetime import date, timedelta

import numpy as np
import pytest

from skyfacts.base.times import Grid
from skyfacts.base.zodiac import sign_of
from skyfacts.engines.own import OwnEngine
from skyfacts.evidence.audit import audit, opinion_on
from skyfacts.evidence.audit.sampling import turns
from tests.helpers import utc


class Late(OwnEngine):
    def longitudes(self, body, grid):
        return super().longitudes(body, grid._replace(start=grid.start - timedelta(days=4)))

    def ascendant(self, instant, latitude, longitude):
        return super().ascendant(instant - timedelta(days=4), latitude, longitude)


def test_dense_sampling_confirms_every_answer_and_its_deciding_value(v0):
    opinions = audit(v0.stored, OwnEngine())
    assert [opinion.agrees for opinion in opinions] == [True] * 300
    limits = {"longitude": 0.001, "ingress": 2, "lunation": 2, "station": 10}
    assert all(abs(o.difference) <= limits[o.quantity] for o in opinions if o.quantity)


def test_dense_sampling_confirms_every_answer_of_version_1(v1):
    assert [opinion.agrees for opinion in audit(v1.stored, OwnEngine())] == [True] * 500


def test_a_source_that_is_four_days_late_disagrees_in_every_family(v0, v1):
    doubted = {o.id[:2] for each in (v0, v1) for o in audit(each.stored, Late()) if not o.agrees}
    assert doubted == {"si", "sd", "rd", "in", "lu", "sl", "rs", "ss", "ll", "st"}


def another(answer):
    if answer[0].isdigit():
        return str(date.fromisoformat(answer) + timedelta(days=1))
    if answer in ("YES", "NO", "DEPENDS"):
        return "YES" if answer == "NO" else "NO"
    return "Virgo" if answer == "Leo" else "Leo"


@pytest.mark.parametrize("prefix", ["si", "sd", "rd", "in", "lu", "sl", "rs", "ss", "ll", "st"])
def test_a_wrong_key_is_caught(v0, v1, prefix):
    entry = (v0.stored.key | v1.stored.key)[f"{prefix}-001"]
    item, wrong = (v0.stored.by_id | v1.stored.by_id)[entry.id], another(entry.accepted[-1])
    assert opinion_on(item, entry, OwnEngine()).agrees
    for change in (
        {"accepted": [*entry.accepted, "2000-01-01"]},
        {"answer": wrong},
        {"answer": wrong, "accepted": [wrong]},
    ):
        opinion = opinion_on(item, entry.model_copy(update=change), OwnEngine())
        assert (opinion.agrees, opinion.accepted) == (False, entry.accepted)


@pytest.mark.parametrize("name", ["sl-001", "rs-001", "ss-001"])
def test_a_key_whose_longitude_backs_its_wrong_sign_is_caught(v1, name):
    entry = v1.stored.key[name]
    longitude = (entry.facts.lon + 30) % 360
    facts, answer = (
        entry.facts.model_copy(update={"lon": longitude, "sign": sign_of(longitude)}),
        sign_of(longitude).in_prose,
    )
    opinion = opinion_on(
        v1.stored.by_id[name],
        entry.model_copy(update={"facts": facts, "answer": answer, "accepted": [answer]}),
        OwnEngine(),
    )
    assert (opinion.agrees, opinion.difference) == (False, pytest.approx(-30 * 3600, abs=0.01))


@pytest.mark.parametrize("name", ["ll-001", "st-001"])
def test_a_key_whose_instant_backs_its_wrong_date_is_caught(v1, name):
    entry = v1.stored.key[name]
    facts, answer = (
        entry.facts.model_copy(update={"at": entry.facts.at + timedelta(days=1)}),
        another(entry.answer),
    )
    opinion = opinion_on(
        v1.stored.by_id[name],
        entry.model_copy(update={"facts": facts, "answer": answer, "accepted": [answer]}),
        OwnEngine(),
    )
    assert (opinion.agrees, opinion.difference) == (False, pytest.approx(-86400, abs=120))


@pytest.mark.parametrize("name", ["lo-001", "as-001", "cr-001", "ap-001"])
def test_a_measured_key_that_is_off_by_half_of_its_tolerance_is_caught(v2, name):
    item, entry = v2.stored.by_id[name], v2.stored.key[name]
    wrong = item.kind.spell(item.kind.amount(entry.answer) + item.tolerance / 2)
    assert opinion_on(item, entry, OwnEngine()).agrees
    assert not opinion_on(
        item, entry.model_copy(update={"answer": wrong, "accepted": [wrong]}), OwnEngine()
    ).agrees


def test_rounded_samples_that_tie_at_a_station_give_one_turn():
    grid = Grid(utc("2024-01-01"), timedelta(hours=1), 7)
    assert turns(grid, np.array([0.0, 3, 4, 4, 4, 3, 0])) == [(utc("2024-01-01T03:00"), True)]
