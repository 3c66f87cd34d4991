"""The loop that every Python adapter here shares."""

import json
import sys
from collections.abc import Callable
from datetime import datetime
from importlib.metadata import version
from typing import Any


class UnsupportedError(Exception):
    """The library has no way to compute this."""


def serve(package: str, **kinds: Callable[..., Any]) -> None:
    """Answer requests until the input ends.

    Each function is named for a kind of request, and takes its fields. It returns the value, or a whole reply.
    """
    kinds["about"] = lambda: {"value": {"name": package, "version": version(package)}}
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
                raise UnsupportedError(f"it has no {kind}")
            found = compute(**fields)
            reply = found if isinstance(found, dict) else {"value": found}
        except UnsupportedError as error:
            reply = {"unsupported": str(error)}
        except Exception as error:  # whatever the library raises is its result
            reply = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps({"id": number, **reply}), flush=True)
