/** astronomia, a port of Meeus' Astronomical Algorithms, with VSOP87 for the planets. */

import { apparent, base, coord, elliptic, julian, moonposition, nutation, planetposition, pluto, solar } from "astronomia";
import data from "astronomia/data";
import { Unsupported, serve } from "./protocol.mjs";

/** @param {string} name */
function planet(name) {
  return new planetposition.Planet(/** @type {Record<string, any>} */ (data)[`vsop87B${name.toLowerCase()}`]);
}

const EARTH = planet("earth");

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
  if (body === "Moon") return moonposition.position(jde).lon + inLongitude;
  const place = body === "Pluto" ? apparentPluto(jde) : elliptic.position(planet(body), EARTH, jde);
  return place.toEcliptic(nutation.meanObliquity(jde) + inObliquity).lon;
}

await serve("astronomia", {
  longitude: ({ body, instant }) => (longitude(body, julian.DateToJDE(new Date(instant))) * 180) / Math.PI,
});
