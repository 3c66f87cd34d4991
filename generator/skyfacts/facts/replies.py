"""A verdict as JSON with its receipt, or as a sentence."""

from typing import cast

from skyfacts.base.files import Json
from skyfacts.base.times import iso
from skyfacts.facts.claims import Verdict, judge
from skyfacts.facts.moments import Instant
from skyfacts.formats.checker import FactReply, FactResult
from skyfacts.formats.requests import Claim
from skyfacts.sky import engine
from skyfacts.sky.civil import TZDB_VERSION, histories_version
from skyfacts.sky.time_data import LEAP_DATES


def receipt(*, old_clocks: bool) -> Json:
    used = engine.description()
    clocks = {"lastLeapSecondBefore": str(LEAP_DATES[-1]), "tzdb": TZDB_VERSION}
    clocks |= {"zoneHistories": histories_version()} if old_clocks else {}
    return {
        "engine": {"name": used.name, "version": used.version, "skyfield": used.skyfield},
        "ephemeris": {"name": used.ephemeris, "sha256": used.kernel_sha256},
        "timeData": {"sha256": used.time_data_sha256, **clocks},
        "search": "longitude split at stations, then each crossing solved to the second",
    }


def check(claim: Claim) -> FactReply:
    answer, moment, asked, facts, _ = judge(claim)
    when: Json
    if isinstance(moment, Instant):
        basis, when = "instant", {"instant": iso(moment.at), "zone": None, **moment.reading}
    else:
        basis = "local-day" if moment.zone else "any-zone-day"
        when = {"window": moment.window.as_json(), "zone": moment.zone and str(moment.zone), **moment.reading}
    result = cast(
        FactResult, {"answer": answer, "basis": basis, "fact": asked, **when, "facts": facts.as_json()}
    )
    return {"result": result, "receipt": receipt(old_clocks="caveat" in result)}


def sentence(verdict: Verdict) -> str:
    caveat = verdict.moment.reading.get("caveat")
    return f"{verdict.answer.capitalize()}: {verdict.reason}.{f' {caveat}' if caveat else ''}"
