"""Every event of 1900 to 2049, by the engine's search."""

import json

from skyfacts.sky.events import Sky
from skyfacts.times import years
from skyfacts.zodiac import Body

sky = Sky(years(1900, 2049))
events = len(sky.lunations) + sum(len(sky.ingresses(body)) + len(sky.stations(body)) for body in Body)
print(json.dumps({"method": "skyfacts", "events": events}))
