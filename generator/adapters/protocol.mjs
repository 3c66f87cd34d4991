/** The loop that every JavaScript adapter here shares. The site joins it to each, to make one file to download. */

import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createInterface } from "node:readline";

/** @typedef {{body: string, instant: string, latitude: number, longitude: number, system: string, local: string, zone: string}} Request */

/** The library has no way to compute this. */
export class Unsupported extends Error {}

/**
 * The installed version of a package. Not every package lets its `package.json` be imported.
 * @param {string} name
 */
function versionOf(name) {
  const folders = createRequire(import.meta.url).resolve.paths(name) ?? [];
  const [manifest] = folders.map((folder) => `${folder}/${name}/package.json`).filter(existsSync);
  return JSON.parse(readFileSync(manifest, "utf8")).version;
}

/**
 * Answer requests until the input ends.
 * @param {string} name The package.
 * @param {Record<string, (request: Request) => unknown>} kinds For each kind of request, what gives its value.
 * @param {string[]} systems Its systems of houses.
 */
export async function serve(name, kinds, systems = []) {
  for await (const line of createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    let reply;
    try {
      if (request.kind === "about") reply = { value: { name, version: versionOf(name), systems } };
      else if (kinds[request.kind]) reply = { value: kinds[request.kind](request) };
      else throw new Unsupported("the library has no function for this");
    } catch (error) {
      reply = error instanceof Unsupported ? { unsupported: error.message } : { error: String(error) };
    }
    console.log(JSON.stringify({ id: request.id, ...reply }));
  }
}
