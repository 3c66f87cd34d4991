"""Every event of 1900 to 2049, by the engine's search."""

import json

from skyfacts.base.times import years
from skyfacts.base.zodiac import Body
from skyfacts.sky.events import Sky

sky = Sky(years(1900, 2049))
events = len(sky.lunations) + sum(len(sky.ingresses(body)) + len(sky.stations(body)) for body in Body)
print(json.dumps({"method": "skyfacts", "events": events}))
