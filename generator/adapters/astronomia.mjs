/** astronomia, a port of Meeus' Astronomical Algorithms, with VSOP87 for the planets and ELP/MPP02 for the Moon. */

import { apparent, base, coord, elliptic, elp, julian, nutation, parallactic, planetposition, pluto, sidereal, solar } from "astronomia";
import data from "astronomia/data";
import { Unsupported, serve } from "./protocol.mjs";

/** @param {string} name */
function planet(name) {
  return new planetposition.Planet(/** @type {Record<string, any>} */ (data)[`vsop87B${name.toLowerCase()}`]);
}

const EARTH = planet("earth");
const MOON = new elp.Moon(/** @type {any} */ (data.elpMppDeFull));
const SECONDS_PER_DEGREE = 240;

/**
 * Pluto's apparent place. Alone of the planets, it comes astrometric and on the equinox of J2000.
 * @param {number} jde
 */
function apparentPluto(jde) {
  const { ra, dec } = pluto.astrometric(jde, EARTH);
  return apparent.position(new coord.Equatorial(ra, dec), 2000, base.JDEToJulianYear(jde), 0, 0);
}

/**
 * @param {string} body
 * @param {number} jde
 * @returns {number} In radians.
 */
function longitude(body, jde) {
  const [inLongitude, inObliquity] = nutation.nutation(jde);
  if (body === "Chiron") throw new Unsupported("it has no Chiron");
  if (body === "Sun") return solar.apparentVSOP87(EARTH, jde).lon;
  if (body === "Moon") return MOON.position(jde - MOON.lightTime(jde)).lon + inLongitude;
  const place = body === "Pluto" ? apparentPluto(jde) : elliptic.position(planet(body), EARTH, jde);
  return place.toEcliptic(nutation.meanObliquity(jde) + inObliquity).lon;
}

/**
 * The eastern of the two points where the library finds the ecliptic on the horizon, in radians.
 * @param {import("./protocol.mjs").Request} request
 */
function ascendant(request) {
  const date = new Date(request.instant);
  const jde = julian.DateToJDE(date);
  const obliquity = nutation.meanObliquity(jde) + nutation.nutation(jde)[1];
  const atGreenwich = sidereal.apparent(julian.DateToJD(date)) / SECONDS_PER_DEGREE;
  const siderealTime = base.toRad(atGreenwich + request.longitude);
  const [first, second] = parallactic.eclipticAtHorizon(obliquity, base.toRad(request.latitude), siderealTime);
  const { ra } = new coord.Ecliptic(first, 0).toEquatorial(obliquity);
  const isEast = Math.sin(ra - siderealTime) > 0;
  return isEast ? first : second;
}

await serve("astronomia", {
  longitude: ({ body, instant }) => base.toDeg(longitude(body, julian.DateToJDE(new Date(instant)))),
  ascendant: (request) => base.toDeg(ascendant(request)),
});
