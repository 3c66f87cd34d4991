"""Other engines' answers to a version's questions, recorded with the key's hash."""

from collections.abc import Iterator
from pathlib import Path

from skyfacts.base.differences import NOISE_ARCSEC, NOISE_SECONDS, within_noise
from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import read_bytes, sha256
from skyfacts.engines.libraries import (
    AstronomyEngine,
    ImportedLibrary,
    SwissEphemeris,
    SwissEphemerisFromFiles,
)
from skyfacts.engines.reduction import ErfaReduction
from skyfacts.evidence.audit import agrees, audit
from skyfacts.evidence.references import conformance_folder
from skyfacts.formats.evidence import EngineOpinions, Opinion, SecondOpinions
from skyfacts.formats.sets import Item
from skyfacts.sets import KEY, SetFolder


def record_path(questions: SetFolder) -> Path:
    return conformance_folder() / f"second-opinions-{questions.version}.json"


def _key_hash(questions: SetFolder) -> str:
    return sha256(read_bytes(questions.folder / KEY))


def _witnesses(questions: SetFolder) -> dict[type[ImportedLibrary | ErfaReduction], list[str]]:
    """Return each engine that is consulted, with the ids of the questions that it can vouch for."""
    if questions.needs_finest_key:
        return {SwissEphemerisFromFiles: list(questions.by_id), ErfaReduction: list(questions.by_id)}
    swiss = SwissEphemerisFromFiles if any(item.rung for item in questions.items) else SwissEphemeris
    # Astronomy Engine has no ascendant, and aims at an arcminute, which says nothing below a tenth of a degree.
    coarse = [
        item.id
        for item in questions.items
        if item.family not in ("rising-sign", "ascendant") and (item.rung or 1) >= 0.1
    ]
    return {swiss: list(questions.by_id), AstronomyEngine: coarse}


def consult(questions: SetFolder) -> SecondOpinions:
    # All are started first, so that a missing library is reported before any slow audit.
    started = [(engine(), covered) for engine, covered in _witnesses(questions).items()]
    engines = [
        EngineOpinions(
            name=engine.name,
            package=engine.package,
            version=engine.version,
            opinions=audit(questions.only(covered), engine),
        )
        for engine, covered in started
    ]
    return SecondOpinions(key_sha256=_key_hash(questions), engines=engines)


def recorded(questions: SetFolder) -> SecondOpinions:
    """Read the stored record, which must be about this very key."""
    path = record_path(questions)
    remedy = "Run `make record-evidence`."
    if not path.exists():
        raise SkyfactsError(f"{path} is missing. {remedy}")
    record = SecondOpinions.read(path)
    if record.key_sha256 != _key_hash(questions):
        raise SkyfactsError(f"{path} was recorded for another key. {remedy}")
    for engine, covered in _witnesses(questions).items():
        opinions = record.by_engine.get(engine.name, [])
        if [opinion.id for opinion in opinions] != covered:
            raise SkyfactsError(f"{path} lacks some of the opinions of {engine.name}. {remedy}")
        for opinion in opinions:
            item = questions.by_id[opinion.id]
            if opinion.agrees != agrees(item, questions.key[opinion.id], opinion.accepted, engine):
                raise SkyfactsError(f"{path} misstates whether {engine.name} agrees with the key. {remedy}")
    return record


def _same(item: Item, a: Opinion, b: Opinion) -> bool:
    noise = NOISE_ARCSEC if a.unit == "arcsec" else NOISE_SECONDS
    close = within_noise(a.difference, b.difference, noise)
    # The last digit of a measured answer moves with its difference.
    free = {"difference", "accepted"} if item.kind.unit else {"difference"}
    return close and a.as_json(exclude=free) == b.as_json(exclude=free)


def _in_words(opinion: Opinion) -> str:
    return f"{', '.join(opinion.accepted)} (off by {opinion.difference})"


def changes(questions: SetFolder, stored: SecondOpinions, fresh: SecondOpinions) -> Iterator[str]:
    for name, opinions in fresh.by_engine.items():
        for old, new in zip(stored.by_engine[name], opinions, strict=True):
            if not _same(questions.by_id[new.id], old, new):
                yield f"{new.id}: {name} now gives {_in_words(new)}, not {_in_words(old)}"
