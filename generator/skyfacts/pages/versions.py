"""What the pages say about one published version."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from skyfacts.conformance import second_opinions
from skyfacts.conformance.audit import Opinion, audit
from skyfacts.conformance.audit.own_engine import OwnEngine
from skyfacts.conformance.horizons.records import Records, default_folder
from skyfacts.errors import SkyfactsError
from skyfacts.files import Json, json_bytes
from skyfacts.releases.bundle import version_files, zip_bytes
from skyfacts.releases.dataset import croissant, flat_jsonl
from skyfacts.releases.tool_claims import claims_of
from skyfacts.reports.baselines import baselines
from skyfacts.reports.report import body_of, date_of
from skyfacts.sets import published_set


class Example(NamedTuple):
    item: Json
    question: str
    entry: Json

    @property
    def body(self) -> str:
        return body_of(self.entry["facts"])

    @property
    def year(self) -> str:
        """As the question names it, which for a local time need not be the year in UTC."""
        facts = self.entry["facts"]
        return str(self.entry["answer"] if "period" in facts else facts.get("local") or date_of(facts))[:4]


class AuditSummary(NamedTuple):
    """How many questions a source answered and agreed on, and its largest difference in each quantity."""

    asked: int
    agreed: int
    largest: dict[str, Opinion]

    @classmethod
    def of(cls, opinions: Iterable[Opinion]) -> "AuditSummary":
        ordered = sorted(opinions, key=lambda opinion: abs(opinion.difference or 0.0))
        largest = {opinion.quantity: opinion for opinion in ordered if opinion.quantity}
        return cls(len(ordered), sum(opinion.agrees for opinion in ordered), dict(sorted(largest.items())))


class SecondOpinion(NamedTuple):
    name: str
    edition: str
    by_id: dict[str, Opinion]

    @property
    def summary(self) -> AuditSummary:
        return AuditSummary.of(self.by_id.values())


class Version:
    def __init__(self, name: str, site_url: str = "") -> None:
        self._site_url = site_url
        self.name = name
        self.questions = published_set(name)
        self.items = self.questions.document
        self.conventions = self.questions.key_document["conventions"]
        self.years = tuple(self.items["dates"][end][:4] for end in ("from", "to"))

    @cached_property
    def examples(self) -> list[Example]:
        questions = self.questions
        return [
            Example(item, questions.question(item), questions.key[item["id"]]) for item in questions.items
        ]

    def of_family(self, family: str) -> list[Example]:
        return [example for example in self.examples if example.item["family"] == family]

    @cached_property
    def downloads(self) -> dict[str, bytes]:
        """By path below the site's downloads folder."""
        frozen = {f"{self.name}/{name}": data for name, data in version_files(self.questions.folder).items()}
        stem = f"skyfacts-{self.name}"
        return {
            f"{stem}.zip": zip_bytes(self.questions),
            **frozen,
            f"{stem}.jsonl": flat_jsonl(self.questions),
            f"{stem}.croissant.json": json_bytes(croissant(self.questions, f"{stem}.jsonl", self._site_url)),
        }

    @cached_property
    def own_audit(self) -> AuditSummary:
        opinions = audit(self.questions, OwnEngine())
        if doubted := [opinion.id for opinion in opinions if not opinion.agrees]:
            raise SkyfactsError(f"the audit disagrees with {self.name} on {doubted[0]}: run `skyfacts check`")
        return AuditSummary.of(opinions)

    @cached_property
    def baselines(self) -> Json:
        return baselines(self.questions)

    @cached_property
    def tool_checks(self) -> Counter[str]:
        """How many claims of each topic `make check` puts to the fact checker."""
        return Counter(claim.topic for claims in claims_of(self.questions).values() for claim in claims)

    @cached_property
    def horizons(self) -> SecondOpinion | None:
        records = Records(default_folder(self.questions))
        by_id = {opinion.id: opinion for opinion in audit(self.questions, records)}
        return SecondOpinion("Horizons", f"recorded {max(records.dates)}", by_id) if by_id else None

    @cached_property
    def second_opinions(self) -> list[SecondOpinion]:
        record = second_opinions.recorded(self.questions)
        opinions = second_opinions.opinions_in(record)
        engines = [
            SecondOpinion(e["name"], f"{e['package']} {e['version']}", {o.id: o for o in opinions[e["name"]]})
            for e in record["engines"]
        ]
        return [*engines, self.horizons] if self.horizons else engines
