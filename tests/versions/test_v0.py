"""The frozen questions against the rules, and the families against answers known from elsewhere."""

import hashlib
import json
from collections import Counter
from datetime import date, datetime

import pytest

from skyfacts.base.zodiac import Body, Phase, Sign
from skyfacts.questions.stream import Stream
from skyfacts.questions.windows import dates_holding
from tests.helpers import utc
from tests.questions.staging import (
    ingress_date,
    lunation_date,
    retrograde_on_date,
    sign_at_instant,
    sign_on_date,
)


def test_known_answers(setting):
    assert sign_at_instant.ask(setting, Body.SUN, utc("1985-02-15T23:26")).answer == "Aquarius"
    moon = sign_on_date.ask(setting, Body.MOON, date(2024, 1, 6).toordinal())
    assert (moon.answer, f"{moon.facts.changes[0].at:%F %R}") == ("DEPENDS", "2024-01-05 12:39")
    assert retrograde_on_date.ask(setting, Body.MERCURY, date(2044, 4, 23).toordinal()).answer == "NO"
    assert retrograde_on_date.ask(setting, Body.URANUS, date(2029, 6, 4).toordinal()).answer == "NO"
    (equinox,) = (i for i in setting.sky.ingresses(Body.SUN) if (i.at.year, i.sign) == (2041, Sign.ARIES))
    assert ingress_date.ask(setting, equinox).accepted == [date(2041, 3, 19), date(2041, 3, 20)]
    (new,) = (n for n in setting.sky.lunations if (n.at.year, n.at.month, n.phase) == (1937, 6, Phase.NEW))
    assert lunation_date.ask(setting, new).accepted == [date(1937, 6, 8), date(1937, 6, 9)]


@pytest.mark.parametrize(
    ("clock", "days"),
    [("09:59:59", [14, 15]), ("10:00", [14, 15, 16]), ("11:59:59", [14, 15, 16]), ("12:00", [15, 16])],
)
def test_windows_open_inclusively_and_close_exclusively(clock, days):
    assert [day.day for day in dates_holding(utc(f"2000-06-15T{clock}"))] == days


def test_the_stream_is_sha256_in_counter_mode():
    stream = Stream("seed", "label")
    for counter in range(3):
        assert (
            stream.below(1000)
            == int(hashlib.sha256(f"seed\nlabel\n{counter}".encode()).hexdigest(), 16) % 1000
        )
    assert sorted(stream.permutation(50)) == list(range(50))


def family(questions, prefix):
    return [entry for name, entry in questions.key.items() if name.startswith(prefix)]


def counts(values):
    return sorted(Counter(values).values())


def test_bodies_and_answers_are_balanced(v0):
    si, sd, rd, ingresses, lu = (family(v0, prefix) for prefix in ("si", "sd", "rd", "in", "lu"))
    assert counts(e["facts"]["body"] for e in si) == counts(e["facts"]["body"] for e in sd) == [6] * 10
    assert counts(e["answer"] for e in si) == [5] * 12
    assert counts(e["facts"]["body"] for e in sd if e["answer"] == "DEPENDS") == [2] * 10
    assert counts(e["answer"] for e in sd) == [3] * 8 + [4] * 4 + [20]
    assert counts(e["answer"] for e in rd) == [20] * 3
    assert counts((e["facts"]["body"], e["answer"]) for e in rd) == [2] * 12 + [3] * 12
    bodies = Counter(e["facts"]["body"] for e in ingresses)
    assert (len(bodies), bodies["Neptune"], bodies["Pluto"]) == (10, 2, 2)
    assert counts(e["facts"]["phase"] for e in lu) == [15] * 4


def moment(facts):
    return datetime.fromisoformat(facts.get("instant") or facts.get("date") or facts["at"])


@pytest.mark.parametrize("prefix", ["si", "sd", "rd", "in", "lu"])
def test_each_family_covers_every_decade_in_no_order(v0, prefix):
    years = [moment(entry["facts"]).year for entry in family(v0, prefix)]
    assert {year // 10 for year in years} == set(range(190, 205))
    assert years != sorted(years)


@pytest.mark.parametrize("modulus", [2, 3, 4, 5, 6])
def test_the_id_does_not_predict_a_retrograde(v0, modulus):
    answers = [entry["answer"] for entry in family(v0, "rd")]
    assert sum(counts(answers[offset::modulus])[-1] for offset in range(modulus)) <= 36


def test_prompts_ask_what_the_key_answers(v0):
    assert len({item["prompt"] for item in v0.items}) == 300
    for item in v0.items:
        facts, prompt = v0.key[item["id"]]["facts"], item["prompt"]
        when = moment(facts)
        assert facts.get("body", facts.get("phase")) in prompt
        assert ("tropical zodiac" in prompt) == (item["id"][:2] in ("si", "sd", "in"))
        assert ("UTC−12 to UTC+14" in prompt) == (item["id"][:2] != "si")
        assert when.year == 2026 or ("will " in prompt.lower()) == (when.year > 2026)
        if "at" not in facts:
            assert f" {when.day} {when:%B %Y}?" in prompt
        elif facts.get("body", "Moon") == "Moon":
            assert f"in {when:%B %Y} " in prompt
        else:
            assert f"in {when.year} " in prompt
            assert f"enter {facts['sign'].title()}" in prompt


def test_items_give_nothing_away(v0):
    seed = v0.key_document["seed"]
    assert seed not in json.dumps(v0.document)
    assert v0.document["seedSha256"] == hashlib.sha256(seed.encode()).hexdigest()
    assert all(list(item) == ["id", "family", "answer", "prompt"] for item in v0.items)
