"""A verdict as JSON with its receipt, or as a sentence."""

from typing import cast

from skyfacts.base.files import Json
from skyfacts.base.times import iso
from skyfacts.facts.claims import Verdict, judge
from skyfacts.facts.moments import Instant
from skyfacts.formats.checker import FactReply, FactResult
from skyfacts.formats.requests import Claim
from skyfacts.sky import engine
from skyfacts.sky.civil import TZDB_VERSION
from skyfacts.sky.time_data import LEAP_DATES


def receipt() -> Json:
    used = engine.description()
    leap_second = str(LEAP_DATES[-1])
    return {
        "engine": {"name": used.name, "version": used.version, "skyfield": used.skyfield},
        "ephemeris": {"name": used.ephemeris, "sha256": used.kernel_sha256},
        "timeData": {
            "sha256": used.time_data_sha256,
            "lastLeapSecondBefore": leap_second,
            "tzdb": TZDB_VERSION,
        },
        "search": "longitude split at stations, then each crossing solved to the second",
    }


def check(claim: Claim) -> FactReply:
    answer, moment, asked, facts, _ = judge(claim)
    when: Json
    if isinstance(moment, Instant):
        basis, when = "instant", {"instant": iso(moment.at), "zone": None, **moment.reading}
    else:
        basis = "local-day" if moment.zone else "any-zone-day"
        when = {"window": moment.window.as_json(), "zone": moment.zone and moment.zone.key}
    result = cast(
        FactResult, {"answer": answer, "basis": basis, "fact": asked, **when, "facts": facts.as_json()}
    )
    return {"result": result, "receipt": receipt()}


def sentence(verdict: Verdict) -> str:
    return f"{verdict.answer.capitalize()}: {verdict.reason}."
