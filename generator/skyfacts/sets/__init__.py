"""A question set on disk: a published version, or a folder laid out like one."""

import re
from collections.abc import Collection
from copy import copy
from functools import cached_property
from os import PathLike
from pathlib import Path

from skyfacts.base.errors import SkyfactsError, quoted
from skyfacts.base.files import downloads_folder, read_bytes, sha256
from skyfacts.formats.runs import SetIdentity
from skyfacts.formats.sets import Entry, Item, ItemsFile, KeyFile

ITEMS, KEY = "items.json", "key.json"
_VERSION_NAME = re.compile(r"v[0-9]+")


class SetFolder:
    """The questions of one set and, read only when asked for, its key."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.document = ItemsFile.read(folder / ITEMS)
        self.name, self.version, self.items = self.document.name, self.document.version, self.document.items
        self.by_id = {item.id: item for item in self.items}
        self.families = [family.id for family in self.document.families]

    @property
    def is_published(self) -> bool:
        return self.folder.resolve() == (downloads_folder() / self.version).resolve()

    @property
    def rules(self) -> str:
        """The version by whose rules the set was drawn."""
        return self.key_document.conventions.draw.rules

    @property
    def is_private(self) -> bool:
        return self.version != self.rules

    @cached_property
    def identity(self) -> SetIdentity:
        return SetIdentity(
            name=self.name, version=self.version, sha256=sha256(read_bytes(self.folder / ITEMS))
        )

    @cached_property
    def key_document(self) -> KeyFile:
        key = KeyFile.read(self.folder / KEY, {item.id: item.family for item in self.items})
        same_set = (key.name, key.version) == (self.name, self.version)
        if not same_set or [entry.id for entry in key.items] != list(self.by_id):
            raise SkyfactsError(f"{self.folder / KEY} is not the key to the {ITEMS} beside it")
        for entry in key.items:
            kind = self.by_id[entry.id].answer
            if odd := [each for each in (entry.answer, *entry.accepted) if not kind.allows(each)]:
                problem = f"answer is {quoted(odd[0])}, which the kind {kind} does not allow"
                raise SkyfactsError(f"{self.folder / KEY}: {entry.id}: {problem}")
        return key

    @cached_property
    def key(self) -> dict[str, Entry]:
        return {entry.id: entry for entry in self.key_document.items}

    def only(self, ids: Collection[str]) -> "SetFolder":
        """The same set, as far as these questions go."""
        part, wanted = copy(self), set(ids)
        part.items = [item for item in self.items if item.id in wanted]
        part.by_id = {item.id: item for item in part.items}
        part.identity, part.key = self.identity, {name: self.key[name] for name in part.by_id}
        return part

    def question(self, item: Item) -> str:
        """An item's prompt without the instruction on how to answer."""
        return item.prompt.removesuffix(self.document.instructions[item.answer]).strip()


def published_versions() -> list[str]:
    names = (folder.name for folder in downloads_folder().glob("v*") if folder.is_dir())
    return sorted(filter(_VERSION_NAME.fullmatch, names), key=lambda name: int(name[1:]))


def find_set(name: str | PathLike[str]) -> Path:
    if name in published_versions():
        published, local = (place / name / ITEMS for place in (downloads_folder(), Path()))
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
    """By a user's name for it: a published version's, or any folder."""
    return SetFolder(find_set(name))


def published_set(version: str) -> SetFolder:
    """For a name that skyfacts itself chose, which no folder in the working directory can make ambiguous."""
    return SetFolder(downloads_folder() / version)
