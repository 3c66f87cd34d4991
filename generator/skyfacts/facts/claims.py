"""Judging a claim: finding the judge of its kind, and putting a claim about both nodes to it twice."""

from collections.abc import Callable, Sequence
from itertools import product

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.zodiac import AnyBody, Body, Zodiac
from skyfacts.facts import happenings, states
from skyfacts.facts.judgement import Judgement
from skyfacts.facts.prose import conventions_of
from skyfacts.formats.requests import Claim, ClaimKind, Trend, allow_only, bodies_named


def _phase(claim: Claim) -> Judgement:
    phase = claim.required("phase", claim.phase)
    if claim.body not in (None, Body.MOON):
        raise SkyfactsError("body must be the Moon for the kind phase, or be left out")
    return (
        states.waxing_or_waning(claim, phase)
        if isinstance(phase, Trend)
        else happenings.lunation(claim, phase)
    )


def _aspect(claim: Claim) -> Judgement:
    return states.aspect_within_orb(claim, claim.orb) if claim.orb else happenings.exact_aspect(claim)


# Any kind takes these. A judge that needs a date and is given a time, or the reverse, says so itself.
_ANY_KIND = ("instant", "date", "local", "place", "zone", "latitude", "longitude", "zodiac", "houses")
# For each kind of claim, what judges it, and the other arguments that it takes.
_JUDGES: dict[ClaimKind, tuple[Callable[[Claim], Judgement], tuple[str, ...]]] = {
    ClaimKind.SIGN: (states.sign, ("body", "sign", "degree")),
    ClaimKind.RETROGRADE: (states.retrograde, ("body", "sign")),
    ClaimKind.INGRESS: (happenings.ingress, ("body", "sign")),
    ClaimKind.PHASE: (_phase, ("phase", "sign", "body")),
    ClaimKind.RISING: (states.rising, ("sign", "degree")),
    ClaimKind.ASPECT: (_aspect, ("body", "other", "lon", "angle", "orb")),
    ClaimKind.STATION: (happenings.station, ("body", "type", "sign")),
    ClaimKind.ECLIPSE: (happenings.eclipse, ("body", "type", "sign")),
    ClaimKind.HOUSE: (states.house, ("body", "house")),
}


def _arguments_given(claim: Claim) -> list[str]:
    """Name the arguments that say something. A zero is how a model says that it does not need a number."""
    given = {name for name in claim.model_fields_set if getattr(claim, name) is not None}
    if not claim.lon:
        given.discard("lon")
    if not any(claim.angle or ()):
        given.discard("angle")
    return sorted(given)


def _of_both_nodes(claim: Claim, judgements: list[Judgement]) -> Judgement:
    """Join the judgements of the mean and the true node. Where they differ, the answer depends on which is meant."""
    first = judgements[0]
    answer = first.answer if all(each.answer == first.answer for each in judgements) else "depends"
    names = {name: str(body) for name in ("body", "other") if (body := getattr(claim, name))}
    nodes = [{"fact": each.asked, "answer": each.answer, "facts": each.facts} for each in judgements]
    reason = "; and ".join(each.reason for each in judgements)
    return first._replace(answer=answer, asked=first.asked | names, facts={"nodes": nodes}, reason=reason)


def judge(claim: Claim) -> Judgement:
    judge_kind, names = _JUDGES[claim.kind]
    allow_only(_arguments_given(claim), ("kind", *names, *_ANY_KIND), f"the kind {claim.kind}")
    bodies = bodies_named(claim.body)
    others = bodies_named(claim.other)
    readings: list[Sequence[AnyBody | None]] = [bodies or [None], others or [None]]
    judgements = [
        judge_kind(claim.model_copy(update={"body": body, "other": other}))
        for body, other in product(*readings)
    ]
    judgement = judgements[0] if len(judgements) == 1 else _of_both_nodes(claim, judgements)

    asked = {"kind": claim.kind.value, **judgement.asked, **judgement.moment.asked}
    note = " ".join(filter(None, [judgement.note, conventions_of([*bodies, *others])]))
    judgement = judgement._replace(asked=asked, note=note)
    speaks_of_signs = claim.kind not in (ClaimKind.RETROGRADE, ClaimKind.PHASE) or claim.sign
    if claim.zodiac is Zodiac.TROPICAL or not speaks_of_signs:
        return judgement
    reason = f"in the Lahiri sidereal zodiac, {judgement.reason}"
    return judgement._replace(asked=asked | {"zodiac": claim.zodiac.value}, reason=reason)
