"""The package itself, for visitors to install."""

import zipfile
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from hatchling.builders.wheel import WheelBuilder

from skyfacts.base.errors import SkyfactsError
from skyfacts.base.files import project_root, read_bytes


class Wheel(NamedTuple):
    name: str
    data: bytes


def built_wheel() -> Wheel | None:
    """Build the checkout's wheel, the same bytes each time. An installed package has no source for one."""
    if not (project_root() / "pyproject.toml").is_file():
        return None
    # A front end such as pip would fetch this same backend from the network first.
    builder = WheelBuilder(str(project_root()))
    with TemporaryDirectory() as folder:
        (path,) = map(Path, builder.build(directory=folder, versions=["standard"]))
        return Wheel(path.name, path.read_bytes())


def given_wheel(path: Path) -> Wheel:
    """Read a wheel that was built elsewhere. It must be of this version, which the site's pages describe."""
    data = read_bytes(path)
    name = f"skyfacts-{version('skyfacts')}-py3-none-any.whl"
    if path.name != name or not zipfile.is_zipfile(path):
        raise SkyfactsError(f"{path} is not the wheel of this version of skyfacts, which is {name}")
    return Wheel(name, data)
