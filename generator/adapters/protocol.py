"""The loop that every Python adapter here shares. The site joins it to each, to make one file to download."""

import json
import sys
from collections.abc import Callable, Iterable
from datetime import datetime
from importlib.metadata import version
from typing import Any


class UnsupportedError(Exception):
    """The library has no way to compute this."""


def serve(package: str, systems: Iterable[str] = (), **kinds: Callable[..., Any]) -> None:
    """Answer requests until the input ends.

    `systems` are those of houses. Each function is named for a kind of request, and takes its fields.
    """
    kinds["about"] = lambda: {"name": package, "version": version(package), "systems": list(systems)}
    for line in sys.stdin:
        fields = json.loads(line)
        number = fields.pop("id")
        kind = fields.pop("kind")
        for name in ("instant", "local"):
            if name in fields:
                fields[name] = datetime.fromisoformat(fields[name])
        try:
            compute = kinds.get(kind.replace("-", "_"))
            if compute is None:
                raise UnsupportedError("the library has no function for this")
            reply = {"value": compute(**fields)}
        except UnsupportedError as error:
            reply = {"unsupported": str(error)}
        except Exception as error:  # whatever the library raises is its result
            reply = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps({"id": number, **reply}), flush=True)
