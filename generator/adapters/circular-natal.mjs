/** Circular Natal Horoscope JS. */

import { readFile } from "node:fs/promises";
import library from "circular-natal-horoscope-js";
import { Unsupported, serve } from "./protocol.mjs";

/** @type {Record<string, string>} */
const SYSTEMS = {
  Placidus: "placidus",
  Koch: "koch",
  Regiomontanus: "regiomontanus",
  Campanus: "campanus",
  "Whole Sign": "whole-sign",
  Equal: "equal-house",
};
// The tz database's list of each zone's main town, with lines such as "GB +513030-0000731 Europe/London".
const ZONE_TABLE = await readFile(`${process.env.TZDIR ?? "/usr/share/zoneinfo"}/zone.tab`, "utf8");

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
function horoscope({ instant = "", latitude = 0, longitude = 0, system = "Placidus" }) {
  const wanted = Date.parse(instant);
  let clock = wanted;
  for (let tries = 0; tries < 4; tries += 1) {
    const origin = originAt(clock, { latitude, longitude });
    const gap = wanted - Date.parse(origin.utcTimeFormatted);
    const aspects = { aspectPoints: [], aspectWithPoints: [], aspectTypes: [] };
    if (!gap) return new library.Horoscope({ origin, houseSystem: SYSTEMS[system], zodiac: "tropical", ...aspects });
    clock += gap;
  }
  throw new Unsupported("it takes only a local time, and this one comes twice");
}

/**
 * The place of a zone's main town, to the arcminute.
 * @param {string} zone
 */
function placeOf(zone) {
  const rows = ZONE_TABLE.split("\n").map((line) => line.split("\t"));
  const row = rows.find(([, , name]) => name === zone);
  if (!row) throw new Unsupported("it finds a zone only from a place, and zone.tab has none for this one");
  const [latitude, longitude] = row[1].split(/(?=[+-])/);
  return { latitude: degreesOf(latitude, 2), longitude: degreesOf(longitude, 3) };
}

/**
 * @param {string} coordinate A sign, then the degrees, then two digits of minutes.
 * @param {number} digits How many of them the degrees have.
 */
function degreesOf(coordinate, digits) {
  const degrees = Number(coordinate.slice(1, 1 + digits));
  const minutes = Number(coordinate.slice(1 + digits, 3 + digits));
  return (coordinate.startsWith("-") ? -1 : 1) * (degrees + minutes / 60);
}

/**
 * The instant of a clock time. The library takes no zone's name, so it is given the zone's main town.
 * @param {import("./protocol.mjs").Request} request
 */
function civil({ local, zone }) {
  const origin = originAt(Date.parse(`${local}Z`), placeOf(zone));
  return origin.utcTimeFormatted;
}

/** @returns {never} */
function notLahiri() {
  throw new Unsupported("its sidereal zodiac is a fixed 24.1° from the tropical, and does not claim to be Lahiri's");
}

await serve(
  "circular-natal-horoscope-js",
  {
    longitude: (request) => horoscope(request).CelestialBodies[request.body.toLowerCase()].ChartPosition.Ecliptic.DecimalDegrees,
    "sidereal-longitude": notLahiri,
    ascendant: (request) => horoscope(request).Ascendant.ChartPosition.Ecliptic.DecimalDegrees,
    cusps: (request) => horoscope(request).Houses.map((/** @type {any} */ house) => house.ChartPosition.StartPosition.Ecliptic.DecimalDegrees),
    civil,
  },
  Object.keys(SYSTEMS),
);
