"""A question set on disk: a published version, or a folder laid out like one."""

import re
from functools import cached_property
from os import PathLike
from pathlib import Path

from skyfacts.errors import SkyfactsError, quoted
from skyfacts.files import Json, downloads_folder, read_bytes, read_json, sha256, well_formed

DEFAULT_SET = "v0"
_VERSION_NAME = re.compile(r"v[0-9]+")


class QuestionSet:
    """The questions of one set and, read only when asked for, its key.

    Attributes:
        name: The benchmark's name, or a private set's own.
        version: Such as `v0`.
        items: The questions, each a dict with `id`, `family`, `answer` (the kind) and `prompt`.
    """

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.document = read_json(folder / "items.json")
        with well_formed(folder / "items.json"):
            self.name: str = self.document["name"]
            self.version: str = self.document["version"]
            self.items: list[Json] = self.document["items"]
            self.by_id: dict[str, Json] = {item["id"]: item for item in self.items}
            self.families: list[str] = [family["id"] for family in self.document["families"]]
            if not self.items or not all(self._is_whole(item) for item in self.items):
                raise ValueError("each item needs a prompt, a listed family and a listed answer kind")

    def _is_whole(self, item: Json) -> bool:
        listed = item["family"] in self.families and item["answer"] in self.document["instructions"]
        return listed and isinstance(item["prompt"], str)

    @property
    def is_published(self) -> bool:
        return self.folder.resolve() == (downloads_folder() / self.version).resolve()

    @cached_property
    def sha256(self) -> str:
        """Of `items.json`. Ids repeat between sets, so this is what tells them apart."""
        return sha256(read_bytes(self.folder / "items.json"))

    @cached_property
    def key_document(self) -> Json:
        path = self.folder / "key.json"
        key = read_json(path)
        with well_formed(path):
            same_set = (key["name"], key["version"]) == (self.name, self.version)
            if not same_set or [entry["id"] for entry in key["items"]] != list(self.by_id):
                raise SkyfactsError(f"{path} is not the key to the items.json beside it")
        return key

    @cached_property
    def key(self) -> dict[str, Json]:
        """By id, a dict with `answer`, `accepted` and the deciding `facts`."""
        return {entry["id"]: entry for entry in self.key_document["items"]}

    def question(self, item: Json) -> str:
        """An item's prompt without the instruction on how to answer."""
        return str(item["prompt"]).removesuffix(self.document["instructions"][item["answer"]]).strip()


def published_versions() -> list[str]:
    names = (folder.name for folder in downloads_folder().glob("v*") if folder.is_dir())
    return sorted(filter(_VERSION_NAME.fullmatch, names), key=lambda name: int(name[1:]))


def set_folder(name: str | PathLike[str]) -> Path:
    if name in published_versions():
        published, local = (place / name / "items.json" for place in (downloads_folder(), Path()))
        if local.is_file() and published.is_file() and read_bytes(local) != read_bytes(published):
            raise SkyfactsError(
                f"{name} is both a published version and another set here. Write ./{name}, or rename it."
            )
        return published.parent
    folder = Path(name)
    if folder.is_file() and folder.name == "items.json":
        return folder.parent
    if not folder.is_dir():
        choices = ", ".join(published_versions())
        raise SkyfactsError(f"there is no set {quoted(str(name))}: give {choices} or a set's folder")
    return folder


def load_set(name: str | PathLike[str] = DEFAULT_SET) -> QuestionSet:
    """Open a published version by its name, such as `"v0"`, or any set by its folder."""
    return QuestionSet(set_folder(name))


def published_set(version: str) -> QuestionSet:
    """For a name that skyfacts itself chose, which no folder in the working directory can make ambiguous."""
    return QuestionSet(downloads_folder() / version)
