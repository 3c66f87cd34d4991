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
    """Each function is named for a kind of request, and takes its fields. It returns the value, or a whole reply."""
    kinds["about"] = lambda: {"value": {"name": package, "version": version(package)}}
    for line in sys.stdin:
        request = json.loads(line)
        number, kind = request.pop("id"), request.pop("kind")
        fields = {
            k: datetime.fromisoformat(v) if k in ("instant", "local") else v for k, v in request.items()
        }
        try:
            if (compute := kinds.get(kind.replace("-", "_"))) is None:
                raise UnsupportedError(f"it has no {kind}")
            reply = found if isinstance(found := compute(**fields), dict) else {"value": found}
        except UnsupportedError as error:
            reply = {"unsupported": str(error)}
        except Exception as error:  # whatever the library raises is its result
            reply = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps({"id": number, **reply}), flush=True)
