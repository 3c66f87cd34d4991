"""A question set as a value in memory, and the folders that sets are kept in."""

import re
from collections.abc import Collection, Iterable
from dataclasses import dataclass
from datetime import date
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

from skyfacts.base.errors import SkyfactsError, quoted, suggestion
from skyfacts.base.files import downloads_folder, read_bytes, sha256
from skyfacts.base.quantities import rung_name
from skyfacts.formats.reports import Part
from skyfacts.formats.runs import SetIdentity
from skyfacts.formats.sets import AnyItemsFile, AnyKeyFile, Dates, Entry, Item, ItemsFile, KeyContext, KeyFile
from skyfacts.formats.shape import parse_json
from skyfacts.kinds import grading_of
from skyfacts.kinds.grading import Grading
from skyfacts.kinds.kind import Kind

ITEMS = "items.json"
KEY = "key.json"
_VERSION_NAME = re.compile(r"v[0-9]+")


def _require_allowed(entry: Entry, kind: Kind, where: Path) -> None:
    for answer in (entry.answer, *entry.accepted):
        if not kind.allows(answer):
            problem = f"answer is {quoted(answer)}, which the kind {kind.name} does not allow"
            raise SkyfactsError(f"{where}: {entry.id}: {problem}")


@dataclass(frozen=True)
class SetFiles:
    """The bytes of a set's two files, each parsed when it is first needed. `place` names them in messages."""

    items_data: bytes
    key_data: bytes | None
    place: Path

    @cached_property
    def items(self) -> AnyItemsFile:
        return AnyItemsFile.parse(self.json(ITEMS), self.place / ITEMS)

    @cached_property
    def key(self) -> AnyKeyFile:
        where = self.place / KEY
        kinds = {item.id: item.kind for item in self.items.items}
        key = AnyKeyFile.parse(self.json(KEY), where, self.key_context)
        same_set = (key.name, key.version) == (self.items.name, self.items.version)
        if not same_set or sorted(entry.id for entry in key.items) != sorted(kinds):
            raise SkyfactsError(f"{where} is not the key to the {ITEMS} beside it")
        if self.items.is_ours:
            for entry in key.items:
                _require_allowed(entry, kinds[entry.id], where)
        return key

    @property
    def key_context(self) -> KeyContext:
        return KeyContext({item.id: item.family for item in self.items.items}, self.items.is_ours)

    def json(self, name: str) -> object:
        if (data := self.items_data if name == ITEMS else self.key_data) is None:
            raise SkyfactsError(f"{self.place} has no {KEY}")
        return parse_json(data, self.place / name)


@dataclass(frozen=True)
class Questions:
    """A set that was loaded or drawn, or those of its questions that have the selected `ids`."""

    files: SetFiles
    ids: frozenset[str] | None = None

    @property
    def name(self) -> str:
        return self.files.items.name

    @property
    def version(self) -> str:
        return self.files.items.version

    @property
    def is_private(self) -> bool:
        return self.version.startswith("private-")

    @property
    def rules(self) -> str:
        """The version by whose rules the set was drawn."""
        return str(self.files.key.rules or self.version)

    @property
    def has_key(self) -> bool:
        return self.files.key_data is not None

    @cached_property
    def identity(self) -> SetIdentity:
        return SetIdentity(name=self.name, version=self.version, sha256=sha256(self.files.items_data))

    @cached_property
    def items(self) -> list[Item]:
        return [item for item in self.files.items.items if self.ids is None or item.id in self.ids]

    @cached_property
    def by_id(self) -> dict[str, Item]:
        return {item.id: item for item in self.items}

    @cached_property
    def key(self) -> dict[str, Entry]:
        entries = {entry.id: entry for entry in self.files.key.items}
        return {name: entries[name] for name in self.by_id}

    @property
    def families(self) -> list[str]:
        return list(dict.fromkeys(item.family for item in self.items))

    @property
    def rungs(self) -> list[float]:
        """The rungs that the questions are on, from the coarsest."""
        return sorted({item.rung for item in self.items if item.rung}, reverse=True)

    @property
    def grading(self) -> Grading:
        return grading_of(item.kind for item in self.items)

    @cached_property
    def has_bars(self) -> bool:
        return any(item.kind.has_bar for item in self.items)

    @property
    def needs_finest_key(self) -> bool:
        return any(item.kind.needs_finest_key for item in self.items)

    @property
    def place(self) -> Path:
        """What messages call the set."""
        return self.files.place

    @property
    def scorer_number(self) -> int:
        """The scorer that the set names. One that names none is from the time of the first."""
        return self.files.items.scorer or 1

    @property
    def reference(self) -> date | None:
        """The date that divides the questions' past from their future, if the set says."""
        return self.files.items.reference

    @property
    def dates(self) -> Dates | None:
        return self.files.items.dates

    @property
    def instructions(self) -> dict[str, Any]:
        """How to answer, by the name of each kind."""
        return self.files.items.instructions

    @property
    def whole(self) -> "Questions":
        return self if self.ids is None else Questions(self.files)

    @property
    def part(self) -> Part | None:
        """Which part of the whole set this is, or None if it is all of it."""
        whole = self.whole
        families = self.families
        rungs = self.rungs
        if len(self.items) == len(whole.items):
            return None
        return Part(
            count=len(self.items),
            of=len(whole.items),
            families=families,
            rungs=rungs,
            families_left_out=[each for each in whole.families if each not in families],
            rungs_left_out=[each for each in whole.rungs if each not in rungs],
        )

    def only(self, ids: Iterable[str]) -> "Questions":
        return Questions(self.files, frozenset(ids).intersection(self.by_id))

    def select(self, families: Collection[str] = (), rungs: Collection[float] = ()) -> "Questions":
        """Keep the questions that are in any of the families and on any of the rungs. Naming none keeps all."""
        if odd := [name for name in families if name not in self.families]:
            raise SkyfactsError(
                f"{self.version} has no family {quoted(odd[0])}, only {', '.join(self.families)}."
                + suggestion(odd[0], self.families)
            )
        if odd := [rung_name(rung) for rung in rungs if rung not in self.rungs]:
            others = f"only {', '.join(map(rung_name, self.rungs))}" if self.rungs else "nor any other"
            raise SkyfactsError(f"{self.version} has no rung {odd[0]}, {others}")
        chosen = [
            item.id
            for item in self.items
            if (not families or item.family in families) and (not rungs or item.rung in rungs)
        ]
        if not chosen:
            raise SkyfactsError(f"{self.version} has no question of those families on those rungs")
        return self.only(chosen)

    def instruction(self, item: Item) -> str:
        return str(self.instructions[item.answer])

    def question(self, item: Item) -> str:
        """Return an item's prompt without the instruction on how to answer."""
        return item.prompt.removesuffix(self.instruction(item)).strip()


class SetFolder(Questions):
    """A set that was read from a folder. Checking or publishing it needs the whole of both documents."""

    def __init__(self, folder: Path) -> None:
        key = read_bytes(folder / KEY) if (folder / KEY).exists() else None
        super().__init__(SetFiles(read_bytes(folder / ITEMS), key, folder))

    @property
    def folder(self) -> Path:
        return self.files.place

    @property
    def is_published(self) -> bool:
        return self.folder.resolve() == (downloads_folder() / self.version).resolve()

    @cached_property
    def document(self) -> ItemsFile:
        return ItemsFile.parse(self.files.json(ITEMS), self.folder / ITEMS)

    @cached_property
    def key_document(self) -> KeyFile:
        _ = self.key  # refuses a key that is not this set's
        return KeyFile.parse(self.files.json(KEY), self.folder / KEY, self.files.key_context)


def published_versions(downloads: Path | None = None) -> list[str]:
    names = (folder.name for folder in (downloads or downloads_folder()).glob("v*") if folder.is_dir())
    return sorted(filter(_VERSION_NAME.fullmatch, names), key=lambda name: int(name[1:]))


def find_set(name: str | PathLike[str]) -> Path:
    if name in published_versions():
        published = downloads_folder() / name / ITEMS
        local = Path(name, ITEMS)
        if local.is_file() and published.is_file() and read_bytes(local) != read_bytes(published):
            raise SkyfactsError(
                f"{name} is both a published version and another set here. Write ./{name}, or rename it."
            )
        return published.parent
    folder = Path(name)
    if folder.is_file() and folder.name == ITEMS:
        return folder.parent
    if not folder.is_dir():
        choices = ", ".join(published_versions())
        raise SkyfactsError(f"there is no set {quoted(str(name))}: give {choices} or a set's folder")
    return folder


def open_set(name: str | PathLike[str]) -> SetFolder:
    """Open a set by a user's name for it, which is a published version's or any folder's."""
    return SetFolder(find_set(name))


def published_set(version: str) -> SetFolder:
    """Open a version that skyfacts itself named, which no folder in the working directory can make ambiguous."""
    return SetFolder(downloads_folder() / version)
