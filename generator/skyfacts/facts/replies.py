"""A judgement as JSON with its receipt, or as a sentence."""

from typing import cast

from skyfacts.base.files import Json
from skyfacts.base.times import iso
from skyfacts.facts.claims import judge
from skyfacts.facts.judgement import Judgement
from skyfacts.facts.moments import StatedInstant
from skyfacts.facts.places import whereabouts
from skyfacts.facts.towns import table
from skyfacts.formats.checker import FactReply, FactResult
from skyfacts.formats.requests import Claim
from skyfacts.sky import engine
from skyfacts.sky.civil import TZDB_VERSION, histories_version
from skyfacts.sky.time_data import LEAP_DATES


def receipt(*, old_clocks: bool, towns: bool = False) -> Json:
    used = engine.description()
    clocks = {"lastLeapSecondBefore": str(LEAP_DATES[-1]), "tzdb": TZDB_VERSION}
    if old_clocks:
        clocks["zoneHistories"] = histories_version()
    sources = {
        "engine": {"name": used.name, "version": used.version, "skyfield": used.skyfield},
        "ephemeris": {"name": used.ephemeris, "sha256": used.kernel_sha256},
        "timeData": {"sha256": used.time_data_sha256, **clocks},
        "search": "longitude split at stations, then each crossing solved to the second",
    }
    return sources | {"towns": table.description()} if towns else sources


def check(claim: Claim) -> FactReply:
    answer, moment, asked, facts, _, note = judge(claim)
    when: Json
    if isinstance(moment, StatedInstant):
        basis = "instant"
        when = {"instant": iso(moment.at), "zone": None, **moment.reading}
    else:
        basis = "local-day" if moment.zone else "any-zone-day"
        zone = str(moment.zone) if moment.zone else None
        when = {"window": moment.window.as_json(), "zone": zone, **moment.reading}
    when |= whereabouts(claim).taken
    result = cast(FactResult, {"answer": answer, "basis": basis, "fact": asked, **when, "facts": facts})
    if note:
        result["note"] = note
    return {"result": result, "receipt": receipt(old_clocks="caveat" in result, towns="place" in result)}


def sentence(judgement: Judgement) -> str:
    statement = f"{judgement.answer.capitalize()}: {judgement.reason}."
    caveat = judgement.moment.reading.get("caveat")
    return " ".join(filter(None, [statement, judgement.note, caveat]))
