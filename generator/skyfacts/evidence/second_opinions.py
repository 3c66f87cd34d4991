"""Other engines' answers to a version's questions, recorded with the key's hash."""

from collections.abc import Iterator
from pathlib import Path

from skyfacts.base.differences import NOISE_ARCSEC, NOISE_SECONDS, within_noise
from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import read_bytes, sha256
from skyfacts.evidence.audit import audit
from skyfacts.evidence.audit.other_engines import OTHER_ENGINES
from skyfacts.evidence.references import conformance_folder
from skyfacts.formats.evidence import EngineOpinions, Opinion, SecondOpinions
from skyfacts.sets import KEY, SetFolder


def record_path(questions: SetFolder) -> Path:
    return conformance_folder() / f"second-opinions-{questions.version}.json"


def _key_hash(questions: SetFolder) -> str:
    return sha256(read_bytes(questions.folder / KEY))


def consult(questions: SetFolder) -> SecondOpinions:
    engines = [
        EngineOpinions(
            name=each.name, package=each.package, version=each.version, opinions=audit(questions, each)
        )
        for each in [engine() for engine in OTHER_ENGINES]
    ]
    return SecondOpinions(key_sha256=_key_hash(questions), engines=engines)


def recorded(questions: SetFolder) -> SecondOpinions:
    """The stored record, which must be about this very key."""
    path, remedy = record_path(questions), "Run `make record-evidence`."
    if not path.exists():
        raise SkyfactsError(f"{path} is missing. {remedy}")
    record = SecondOpinions.read(path)
    if record.key_sha256 != _key_hash(questions):
        raise SkyfactsError(f"{path} was recorded for another key. {remedy}")
    for engine in OTHER_ENGINES:
        opinions = record.by_engine.get(engine.name, [])
        due = [item.id for item in questions.items if item.family not in engine.families_skipped]
        if [opinion.id for opinion in opinions] != due:
            raise SkyfactsError(f"{path} lacks some of the opinions of {engine.name}. {remedy}")
        if any(each.agrees != (each.accepted == questions.key[each.id].accepted) for each in opinions):
            raise SkyfactsError(f"{path} misstates whether {engine.name} agrees with the key. {remedy}")
    return record


def _same(a: Opinion, b: Opinion) -> bool:
    close = within_noise(a.difference, b.difference, NOISE_ARCSEC if a.unit == "arcsec" else NOISE_SECONDS)
    return close and a.model_copy(update={"difference": b.difference}) == b


def changes(stored: SecondOpinions, fresh: SecondOpinions) -> Iterator[str]:
    for name, opinions in fresh.by_engine.items():
        for old, new in zip(stored.by_engine[name], opinions, strict=True):
            if not _same(old, new):
                now, then = (f"{', '.join(o.accepted)} (off by {o.difference})" for o in (new, old))
                yield f"{new.id}: {name} now gives {now}, not {then}"
