/** The loop that every JavaScript adapter here shares. */

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";

/** @typedef {{body: string, instant: string, latitude: number, longitude: number}} Request */

/** The library has no way to compute this. */
export class Unsupported extends Error {}

/**
 * @param {string} name The package.
 * @param {Record<string, (request: Request) => unknown>} kinds For each kind of request, what gives its value.
 */
export async function serve(name, kinds) {
  const { version } = JSON.parse(readFileSync(new URL(`../../node_modules/${name}/package.json`, import.meta.url), "utf8"));
  for await (const line of createInterface({ input: process.stdin })) {
    const request = JSON.parse(line);
    let reply;
    try {
      if (request.kind === "about") reply = { value: { name, version } };
      else if (kinds[request.kind]) reply = { value: kinds[request.kind](request) };
      else throw new Unsupported(`it has no ${request.kind}`);
    } catch (error) {
      reply = error instanceof Unsupported ? { unsupported: error.message } : { error: String(error) };
    }
    console.log(JSON.stringify({ id: request.id, ...reply }));
  }
}
