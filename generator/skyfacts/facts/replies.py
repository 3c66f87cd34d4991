"""A verdict as JSON with its receipt, or as a sentence."""

from skyfacts.facts.claims import Verdict, judge
from skyfacts.facts.moments import Instant
from skyfacts.files import Json
from skyfacts.sky import engine
from skyfacts.sky.civil import TZDB_VERSION
from skyfacts.sky.clock import LEAP_DATES
from skyfacts.sky.encoding import as_json


def receipt() -> Json:
    made_with = engine.description()
    return {
        "engine": {name: made_with[name] for name in ("name", "version", "skyfield")},
        "ephemeris": {"name": made_with["ephemeris"], "sha256": made_with["kernelSha256"]},
        "timeData": {
            "sha256": made_with["timeDataSha256"],
            "lastLeapSecondBefore": str(LEAP_DATES[-1]),
            "tzdb": TZDB_VERSION,
        },
        "search": "longitude split at stations, then each crossing solved to the second",
    }


def check(request: object) -> Json:
    verdict = judge(request)
    moment = verdict.moment
    when: dict[str, object]
    if isinstance(moment, Instant):
        basis, when = "instant", {"instant": moment.at, "zone": None, **moment.reading}
    else:
        basis = "local-day" if moment.zone else "any-zone-day"
        when = {"window": moment.window, "zone": moment.zone and moment.zone.key}
    result = {"answer": verdict.answer, "basis": basis, "fact": verdict.asked, **when, "facts": verdict.facts}
    return {"result": as_json(result), "receipt": receipt()}


def sentence(verdict: Verdict) -> str:
    return f"{verdict.answer.capitalize()}: {verdict.reason}."
