/** The ways in which a file is turned down, other than for a plain fault in it. */

/** The command may read the file, and this page cannot be sure of reading it alike. */
export class NeedsCommand extends Error {}

/** The replies belong to a set other than the one that they were to be scored on. */
export class OtherSet extends Error {}

/** Where the command asks for --id-column, --reply-column or --bar-column. */
export class NeedsColumn extends Error {
  /**
   * @param {string} message
   * @param {"id" | "reply" | "bar"} role
   * @param {string[]} choices
   */
  constructor(message, role, choices) {
    super(message);
    this.role = role;
    this.choices = [...new Set(choices.filter((name) => name.trim()))];
  }
}
