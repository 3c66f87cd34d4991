/* The command, which scores a file against the items.json and key.json beside the scorer. */

import { ScorerError } from "./errors.mjs";
import { decode, parseJson, parseReplies } from "./files.mjs";
import { score } from "./marking.mjs";
import { CONTROL_CHARACTER } from "./patterns/files.mjs";
import { jsonText, render } from "./printing.mjs";
/** @import { Result } from "./marking.mjs" */

const USAGE = `\
usage: node scorer.mjs REPLIES.jsonl
       python scorer.py REPLIES.jsonl

Scores a file with one {"id": "lo-001", "reply": "..."} a line against the
items.json and key.json beside the scorer, and prints the result as JSON.
`;
const MAX_UNKNOWN_SHOWN = 10;
const READ_FAULTS = new Map([
  ["ENOENT", "no such file"],
  ["EISDIR", "is a folder, not a file"],
  ["EACCES", "permission denied"],
]);
// The options with which Node runs a text in the place of a file.
const EVAL_OPTIONS = ["-e", "-p", "-pe", "--eval", "--print"];

/** @type {(text: string) => Promise<void>} */
function printOutput(text) {
  return new Promise((resolve, reject) => {
    const fail = () => reject(new ScorerError("cannot write the output"));
    process.stdout.on("error", fail);
    process.stdout.write(text, (error) => (error ? fail() : resolve()));
  });
}

/** @type {(path: string | URL, name: string) => Promise<string>} */
async function readText(path, name) {
  // Node's own modules are imported only when they are needed, since a browser has none.
  const { readFile } = await import("node:fs/promises");
  const data = await readFile(path).catch((error) => {
    throw new ScorerError(`${name}: ${READ_FAULTS.get(error.code) ?? "cannot be read"}`);
  });
  return decode(data, name);
}

/** @type {(name: string) => Promise<any>} */
async function readBesideScorer(name) {
  const path = new URL(name, import.meta.url);
  return parseJson(await readText(path, name), name);
}

/** @type {(result: Result) => string[]} */
function warningsFor({ unknown, answered }) {
  const warnings = unknown.slice(0, MAX_UNKNOWN_SHOWN).map((id) => `unknown id ${jsonText(id)}`);
  if (unknown.length > MAX_UNKNOWN_SHOWN) warnings.push(`${unknown.length} unknown ids in all; the output lists them`);
  if (answered === 0) warnings.push("no reply to any question of this set");
  return warnings;
}

/** @type {(path: string) => Promise<void>} */
async function scoreFile(path) {
  const name = CONTROL_CHARACTER.apply(path);
  const items = await readBesideScorer("items.json");
  const key = await readBesideScorer("key.json");
  const replies = parseReplies(await readText(path, name), name);
  const result = score(items, key, replies);
  for (const warning of warningsFor(result)) process.stderr.write(`warning: ${name}: ${warning}\n`);
  await printOutput(render(result));
}

/**
 * Run the command, and return its exit status.
 * @type {(args: string[]) => Promise<number>}
 */
async function main(args) {
  // If standard error has failed, there is nowhere left to report it.
  process.stderr.on("error", () => {});
  try {
    if (args.length === 1 && ["-h", "--help"].includes(args[0])) {
      await printOutput(USAGE);
    } else if (args.length !== 1 || args[0] === "" || args[0].startsWith("-")) {
      process.stderr.write(USAGE);
      return 2;
    } else {
      await scoreFile(args[0]);
    }
  } catch (error) {
    if (!(error instanceof ScorerError)) throw error;
    process.stderr.write(`error: ${error.message}\n`);
    return 1;
  }
  return 0;
}

/** Say whether Node was started on this file, or on a link to it. */
async function isProgram() {
  if (typeof process === "undefined" || !process.versions?.node || !process.argv[1]) return false;
  // After --eval, argv[1] is an argument, which may well be the path of this file.
  if (process.execArgv.some((option) => EVAL_OPTIONS.includes(option.split("=")[0]))) return false;
  const { realpath } = await import("node:fs/promises");
  try {
    return (await realpath(process.argv[1])) === (await realpath(new URL(import.meta.url)));
  } catch {
    return false;
  }
}

isProgram().then(async (started) => {
  if (started) process.exitCode = await main(process.argv.slice(2));
});
