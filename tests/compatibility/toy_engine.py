"""An engine for the pinned runs. Every body goes round like the mean Sun, and it has no Pluto."""

import json
import sys
from datetime import datetime

EQUINOX = datetime.fromisoformat("2000-03-20T07:35Z")


def answer(request):
    if request["kind"] == "about":
        return {"value": {"name": "toy-engine", "version": "1"}}
    if request["kind"] != "longitude" or request["body"] == "Pluto":
        return {"unsupported": "it is a toy"}
    days = (datetime.fromisoformat(request["instant"]) - EQUINOX).total_seconds() / 86400
    return {"value": days * 360 / 365.2422 % 360}


if __name__ == "__main__":
    for request in map(json.loads, sys.stdin):
        print(json.dumps({"id": request["id"], **answer(request)}), flush=True)
