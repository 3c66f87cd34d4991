"""An engine that takes no time itself, so that a run with it measures only skyfacts' side."""

import json
import sys
from datetime import datetime

from skyfacts.base.zodiac import Body
from skyfacts.engines.formulas import MeanMotions

# Mean motions stray far from the formula that says where to look first, so most searches scan their whole period.
engine = MeanMotions()
for line in sys.stdin:
    request = json.loads(line)
    value: object = 0.0
    if request["kind"] == "longitude" and request["body"] != "Chiron":
        value = engine.longitude(Body(request["body"]), datetime.fromisoformat(request["instant"]))
    elif request["kind"] == "cusps":
        value = list(range(0, 360, 30))
    elif request["kind"] == "civil":
        value = f"{request['local']}Z"
    elif request["kind"] == "about":
        value = {"name": "mean motions"}
    print(json.dumps({"id": request["id"], "value": value}), flush=True)
