/* What the search for statements needs to know about one sort of value. */

/** @import { Pattern, Rewrite } from "./matching.mjs" */

/** How a sentence gives one sort of value. `patterns/grammars.mjs` has one for each sort. */
export class Grammar {
  /**
   * @param {{opening: string, lineWords: Rewrite, naming: Pattern, placing: Pattern, topics: Pattern[],
   *   decidingTopics?: Pattern[], topicMayFollow?: boolean}} fields
   */
  constructor(fields) {
    // The part that matches how a value opens. It takes the place of `VALUE` in other patterns.
    this.opening = fields.opening;
    // It drops every word that a line may have and still be only an answer.
    this.lineWords = fields.lineWords;
    // The words up to a value, where they name the very thing that was asked for.
    this.naming = fields.naming;
    // The words up to a value, where they only say where or when something is.
    this.placing = fields.placing;
    // A sentence is about something else if it names some of one of these, and none that the question names.
    this.topics = fields.topics;
    // A sentence that shares one of these with the question is about the question, whatever else it names.
    this.decidingTopics = fields.decidingTopics ?? [];
    // Whether the words after a value may say what it is about, as in "on 3 May Venus turns".
    this.topicMayFollow = fields.topicMayFollow ?? false;
  }
}
