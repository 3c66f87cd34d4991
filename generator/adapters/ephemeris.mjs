/** The package `ephemeris`, a port of Steve Moshier's. */

import ephemeris from "ephemeris";
import { serve } from "./protocol.mjs";

await serve("ephemeris", {
  longitude({ body, instant }) {
    const name = /** @type {"sun"} */ (body.toLowerCase());
    return ephemeris.getPlanet(name, new Date(instant), 0, 0, 0).observed[name].apparentLongitudeDd;
  },
});
