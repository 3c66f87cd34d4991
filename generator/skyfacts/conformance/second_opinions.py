"""Other engines' answers to a version's questions, recorded with the key's hash."""

from collections.abc import Iterator
from pathlib import Path

from skyfacts.conformance.audit import Opinion, audit
from skyfacts.conformance.audit.other_engines import OTHER_ENGINES
from skyfacts.conformance.references import conformance_folder
from skyfacts.differences import NOISE_ARCSEC, NOISE_SECONDS, within_noise
from skyfacts.errors import SkyfactsError
from skyfacts.files import Json, read_bytes, read_json, sha256, well_formed
from skyfacts.sets import QuestionSet


def record_path(questions: QuestionSet) -> Path:
    return conformance_folder() / f"second-opinions-{questions.version}.json"


def _key_hash(questions: QuestionSet) -> str:
    return sha256(read_bytes(questions.folder / "key.json"))


def consult(questions: QuestionSet) -> Json:
    engines = [engine() for engine in OTHER_ENGINES]
    return {
        "keySha256": _key_hash(questions),
        "engines": [
            {
                "name": engine.name,
                "package": engine.package,
                "version": engine.version,
                "opinions": [opinion._asdict() for opinion in audit(questions, engine)],
            }
            for engine in engines
        ],
    }


def opinions_in(record: Json) -> dict[str, list[Opinion]]:
    return {engine["name"]: [Opinion(**each) for each in engine["opinions"]] for engine in record["engines"]}


def recorded(questions: QuestionSet) -> Json:
    """The stored record, which must be about this very key."""
    path, remedy = record_path(questions), "Run `make record-evidence`."
    if not path.exists():
        raise SkyfactsError(f"{path} is missing. {remedy}")
    record = read_json(path)
    with well_formed(path):
        if record["keySha256"] != _key_hash(questions):
            raise SkyfactsError(f"{path} was recorded for another key. {remedy}")
        for engine in OTHER_ENGINES:
            name, opinions = engine.name, opinions_in(record).get(engine.name, [])
            due = [item["id"] for item in questions.items if item["family"] not in engine.families_skipped]
            if [opinion.id for opinion in opinions] != due:
                raise SkyfactsError(f"{path} lacks some of the opinions of {name}. {remedy}")
            if any(o.agrees != (o.accepted == questions.key[o.id]["accepted"]) for o in opinions):
                raise SkyfactsError(f"{path} misstates whether {name} agrees with the key. {remedy}")
    return record


def _same(a: Opinion, b: Opinion) -> bool:
    noise = NOISE_ARCSEC if a.unit == "arcsec" else NOISE_SECONDS
    close = within_noise(a.difference, b.difference, noise)
    return close and a._replace(difference=None) == b._replace(difference=None)


def changes(stored: Json, fresh: Json) -> Iterator[str]:
    before = opinions_in(stored)
    for name, opinions in opinions_in(fresh).items():
        if len(before.get(name, ())) != len(opinions):
            yield f"{name} has {len(opinions)} opinions, and the record another number"
            continue
        for old, new in zip(before[name], opinions, strict=True):
            if not _same(old, new):
                now, then = (f"{', '.join(o.accepted)} (off by {o.difference})" for o in (new, old))
                yield f"{new.id}: {name} now gives {now}, not {then}"
