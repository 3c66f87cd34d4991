"""What a key implies that the fact checker must say."""

from collections.abc import Callable, Iterator
from datetime import date, datetime
from typing import NamedTuple

from skyfacts.files import Json
from skyfacts.questions.windows import dates_holding
from skyfacts.sets import QuestionSet
from skyfacts.times import DAY
from skyfacts.zodiac import Sign


class Claim(NamedTuple):
    topic: str
    request: Json
    expected: str


def _about(facts: Json, *names: str) -> Json:
    return {name: facts[name] for name in names}


def _each_sign(request: Json, held: list[str]) -> Iterator[Claim]:
    """The signs that are held come first."""
    for sign in dict.fromkeys([*held, *(sign.value for sign in Sign)]):
        expected = "false" if sign not in held else "true" if len(set(held)) == 1 else "depends"
        yield Claim("signs", request | {"sign": sign}, expected)


def _sign_at_instant(entry: Json) -> Iterator[Claim]:
    request = {"kind": "sign", **_about(entry["facts"], "body", "instant")}
    return _each_sign(request, [entry["answer"].lower()])


def _sign_on_date(entry: Json) -> Iterator[Claim]:
    facts = entry["facts"]
    changing = [facts["atStart"], *(change["into"] for change in facts["changes"])]
    held = changing if entry["answer"] == "DEPENDS" else [entry["answer"].lower()]
    return _each_sign({"kind": "sign", **_about(facts, "body", "date")}, held)


def _retrograde_on_date(entry: Json) -> Iterator[Claim]:
    expected = {"YES": "true", "NO": "false", "DEPENDS": "depends"}[entry["answer"]]
    yield Claim("retrogrades", {"kind": "retrograde", **_about(entry["facts"], "body", "date")}, expected)


def _each_date(request: Json, entry: Json, when_accepted: str = "depends") -> Iterator[Claim]:
    for day in dict.fromkeys([entry["answer"], *entry["accepted"]]):
        yield Claim("dates", request | {"date": day}, when_accepted)
    first, last = (date.fromisoformat(entry["accepted"][end]) for end in (0, -1))
    for neighbour in (first - DAY, last + DAY):
        yield Claim("dates", request | {"date": str(neighbour)}, "false")


def _ingress_date(entry: Json) -> Iterator[Claim]:
    request = {"kind": "ingress", **_about(entry["facts"], "body", "sign")}
    yield from _each_date(request, entry)
    for other in entry["facts"]["others"]:
        if other["retrograde"]:
            for day in dates_holding(datetime.fromisoformat(other["at"])):
                yield Claim(
                    "retrograde entries", request | {"sign": other["into"], "date": str(day)}, "depends"
                )


def _lunation_date(entry: Json) -> Iterator[Claim]:
    return _each_date({"kind": "phase", **_about(entry["facts"], "phase")}, entry)


def _local_time(facts: Json) -> Json:
    return {"local": facts["local"], "zone": facts["place"]["zone"]}


def _sign_at_local_time(entry: Json) -> Iterator[Claim]:
    request = {"kind": "sign", "body": entry["facts"]["body"], **_local_time(entry["facts"])}
    return _each_sign(request, [entry["answer"].lower()])


def _rising_sign(entry: Json) -> Iterator[Claim]:
    facts = entry["facts"]
    request = {"kind": "rising", **_about(facts["place"], "latitude", "longitude"), **_local_time(facts)}
    return _each_sign(request, [entry["answer"].lower()])


def _sidereal_sign(entry: Json) -> Iterator[Claim]:
    request = {"kind": "sign", **_about(entry["facts"], "body", "instant"), "zodiac": "sidereal"}
    return _each_sign(request, [entry["answer"].lower()])


def _lunation_local_date(entry: Json) -> Iterator[Claim]:
    facts = entry["facts"]
    return _each_date(
        {"kind": "phase", "phase": facts["phase"], "zone": facts["place"]["zone"]}, entry, "true"
    )


def _station_local_date(entry: Json) -> Iterator[Claim]:
    """A planet is retrograde for a part of the day on which it turns, and for all or none of the next."""
    facts, day = entry["facts"], date.fromisoformat(entry["answer"])
    request = {"kind": "retrograde", "body": facts["body"], "zone": facts["place"]["zone"]}
    before, after = ("false", "true") if facts["type"] == "retrograde" else ("true", "false")
    for shift, expected in ((0, "depends"), (-1, before), (1, after)):
        yield Claim("dates", request | {"date": str(day + shift * DAY)}, expected)


_CLAIMS: dict[str, Callable[[Json], Iterator[Claim]]] = {
    "sign-at-instant": _sign_at_instant,
    "sign-on-date": _sign_on_date,
    "retrograde-on-date": _retrograde_on_date,
    "ingress-date": _ingress_date,
    "lunation-date": _lunation_date,
    "sign-at-local-time": _sign_at_local_time,
    "rising-sign": _rising_sign,
    "sidereal-sign": _sidereal_sign,
    "lunation-local-date": _lunation_local_date,
    "station-local-date": _station_local_date,
}


def claims_of(questions: QuestionSet) -> dict[str, list[Claim]]:
    """By question. The first claim of each is the key's own answer."""
    return {item["id"]: list(_CLAIMS[item["family"]](questions.key[item["id"]])) for item in questions.items}
