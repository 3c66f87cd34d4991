/** Circular Natal Horoscope JS. */

import library from "circular-natal-horoscope-js";
import { Unsupported, serve } from "./protocol.mjs";

/**
 * @param {number} clock A local clock time, in milliseconds as if it were UTC.
 * @param {{latitude: number, longitude: number}} place
 */
function originAt(clock, place) {
  const time = new Date(clock);
  const day = { year: time.getUTCFullYear(), month: time.getUTCMonth(), date: time.getUTCDate() };
  return new library.Origin({ ...day, hour: time.getUTCHours(), minute: time.getUTCMinutes(), second: time.getUTCSeconds(), ...place });
}

/**
 * The chart of an instant and a place. The library takes only a local time, and finds the zone from the place.
 * So this looks for the local time that it takes for the instant.
 * @param {Partial<import("./protocol.mjs").Request>} request
 */
function horoscope({ instant = "", latitude = 0, longitude = 0 }) {
  const wanted = Date.parse(instant);
  let clock = wanted;
  for (let tries = 0; tries < 4; tries += 1) {
    const origin = originAt(clock, { latitude, longitude });
    const gap = wanted - Date.parse(origin.utcTimeFormatted);
    const aspects = { aspectPoints: [], aspectWithPoints: [], aspectTypes: [] };
    if (!gap) return new library.Horoscope({ origin, houseSystem: "placidus", zodiac: "tropical", ...aspects });
    clock += gap;
  }
  throw new Unsupported("it takes only a local time, and this one comes twice");
}

await serve("circular-natal-horoscope-js", {
  longitude: (request) => horoscope(request).CelestialBodies[request.body.toLowerCase()].ChartPosition.Ecliptic.DecimalDegrees,
  ascendant: (request) => horoscope(request).Ascendant.ChartPosition.Ecliptic.DecimalDegrees,
  cusps: (request) => horoscope(request).Houses.map((/** @type {any} */ house) => house.ChartPosition.StartPosition.Ecliptic.DecimalDegrees),
});
