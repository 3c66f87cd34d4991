"""One version, as it is published."""

import json
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from skyfacts import scorer
from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import Json, json_bytes
from skyfacts.engines.own import OwnEngine
from skyfacts.evidence import second_opinions
from skyfacts.evidence.audit import audit
from skyfacts.evidence.horizons.records import Records, default_folder
from skyfacts.formats.evidence import Opinion
from skyfacts.formats.sets import Entry, Item
from skyfacts.publication.dataset import croissant, flat_jsonl
from skyfacts.publication.methods import scored_methods
from skyfacts.releases.bundle import version_files, zip_bytes
from skyfacts.releases.tool_answers import claims_of
from skyfacts.reports.baselines import baselines
from skyfacts.sets import SetFolder, published_set


class Example(NamedTuple):
    item: Item
    question: str
    entry: Entry

    @property
    def year(self) -> str:
        """The year as the question names it, which for a local time need not be the year in UTC."""
        facts = self.entry.facts
        if facts.named_period:
            return self.entry.answer[:4]
        when = vars(facts).get("local") or facts.day
        return str(when.year) if when else ""


class Audited:
    """How many questions a source answered and agreed on, and its largest difference in each quantity."""

    def __init__(self, name: str, edition: str, opinions: Iterable[Opinion]) -> None:
        self.name = name
        self.edition = edition
        self.by_id = {opinion.id: opinion for opinion in opinions}
        self.asked = len(self.by_id)
        self.agreed = sum(opinion.agrees for opinion in self.by_id.values())
        ordered = sorted(self.by_id.values(), key=lambda opinion: abs(opinion.difference or 0.0))
        self.largest = dict(sorted({each.quantity: each for each in ordered if each.quantity}.items()))

    def largest_share(self, examples: Iterable[Example]) -> float:
        """Of a question's tolerance, among those that have one."""
        return max(
            item.kind.gap(self.by_id[item.id].accepted[0], entry.answer) / item.tolerance
            for item, _, entry in examples
            if item.tolerance and item.id in self.by_id
        )


def _own_audit(questions: SetFolder) -> Audited:
    opinions = audit(questions, OwnEngine())
    if doubted := [opinion.id for opinion in opinions if not opinion.agrees]:
        raise SkyfactsError(
            f"the audit disagrees with {questions.version} on {doubted[0]}: run `skyfacts check`"
        )
    return Audited("skyfacts", "", opinions)


def horizons_audit(questions: SetFolder) -> Audited | None:
    records = Records(default_folder(questions))
    opinions = audit(questions, records)
    return Audited("Horizons", f"recorded {max(records.dates)}", opinions) if opinions else None


def version_downloads(questions: SetFolder, site_url: str = "") -> dict[str, bytes]:
    stem = f"skyfacts-{questions.version}"
    return {
        f"{stem}.zip": zip_bytes(questions),
        **{f"{questions.version}/{name}": data for name, data in version_files(questions.folder).items()},
        f"{stem}.jsonl": flat_jsonl(questions),
        f"{stem}.croissant.json": json_bytes(croissant(questions, f"{stem}.jsonl", site_url)),
    }


class Version:
    def __init__(self, name: str, site_url: str = "") -> None:
        questions = published_set(name)
        self.name = name
        self.items = questions.document
        self.key = questions.key_document
        self.families = questions.families
        self.conventions = self.key.conventions
        self.grading = questions.grading
        self.needs_finest_key = questions.needs_finest_key
        self.years = (self.items.dates.first.year, self.items.dates.to.year)
        self.examples = [
            Example(item, questions.question(item), questions.key[item.id]) for item in questions.items
        ]
        self.downloads = version_downloads(questions, site_url)
        self.metadata = json.loads(self.downloads[f"skyfacts-{name}.croissant.json"])
        self.baselines = baselines(questions)
        self.methods = scored_methods(questions)
        self.tool_checks = Counter(
            claim.topic for claims in claims_of(questions).values() for claim in claims
        )
        self.own_audit = _own_audit(questions)
        self.horizons = horizons_audit(questions)
        engines = second_opinions.recorded(questions).engines
        self.second_opinions = [
            Audited(each.name, f"{each.package} {each.version}", each.opinions) for each in engines
        ]
        self.second_opinions += [self.horizons] if self.horizons else []

    @property
    def sample_score(self) -> Json:
        """What the scorer gives a file whose only reply is a perfect one to the first question."""
        first = self.examples[0]
        replies = {first.item.id: first.item.kind.perfect_reply(first.entry.answer)}
        scores = scorer.score(self.items.as_json(), self.key.as_json(), replies)
        return dict(scores[scores["headline"]])

    def of_family(self, family: str) -> list[Example]:
        return [example for example in self.examples if example.item.family == family]
