/* The one error that the scorer raises. */

/** A fault in the input, with a message for the person who supplied it. */
export class ScorerError extends Error {
  name = "ScorerError";
}
