/*
 * Regular expressions that carry their own examples, and that behave alike in both ports.
 *
 * They are compiled only when they are first used, since most files need only a few of them.
 */

/** @typedef {RegExpExecArray & {groups: Record<string, string>}} Match A group that took no part is undefined. */

// In a template that is tagged with this, a backslash is only a backslash.
export const raw = String.raw;
// The end of the text.
export const TEXT_END = "$";
// Within a class, either half of a character that JavaScript holds as two.
export const BEYOND_16_BITS = raw`\ud800-\udfff`;
// In a pattern, this stands for the opening of a value of whatever kind was asked for. See `Pattern.forValue`.
export const VALUE = "§";

/**
 * Return the place just after a match.
 * @type {(match: Match) => number}
 */
export function endOf(match) {
  return match.index + match[0].length;
}

/**
 * Something to search for. Put in another pattern's source, it stands for its own.
 *
 * Each text in `takes` has its first match between « and », or is matched whole. No text in `leaves` has a match.
 */
export class Pattern {
  /** @type {RegExp | undefined} */
  #expression;
  /** @type {Map<string, Pattern>} */
  #byOpening = new Map();

  /**
   * @param {string} source
   * @param {{takes: string[], leaves: string[]}} examples
   */
  constructor(source, { takes, leaves }) {
    this.source = source;
    this.takes = takes;
    this.leaves = leaves;
  }

  toString() {
    return this.source;
  }

  #compiled() {
    this.#expression ??= new RegExp(this.source, "g");
    return this.#expression;
  }

  /**
   * Return this pattern with the opening of one sort of value in the place of `VALUE`.
   * @type {(opening: string) => Pattern}
   */
  forValue(opening) {
    let fitted = this.#byOpening.get(opening);
    if (!fitted) {
      fitted = new Pattern(this.source.split(VALUE).join(opening), { takes: [], leaves: [] });
      this.#byOpening.set(opening, fitted);
    }
    return fitted;
  }

  /**
   * Return the first match, at or after a place.
   * @param {string} text
   */
  find(text, place = 0) {
    const expression = this.#compiled();
    expression.lastIndex = place;
    return /** @type {Match | null} */ (expression.exec(text));
  }

  /**
   * Return the matches, or only the first few. After an empty one, go on from the next character.
   * @param {string} text
   */
  findAll(text, most = Infinity) {
    const matches = [];
    let match = this.find(text);
    while (match && matches.length < most) {
      matches.push(match);
      match = this.find(text, Math.max(endOf(match), match.index + 1));
    }
    return matches;
  }

  /**
   * Return the text of the first match, or an empty text.
   * @type {(text: string) => string}
   */
  firstText(text) {
    return this.find(text)?.[0] ?? "";
  }

  /**
   * Return the text of each match, or of one of its groups.
   * @type {(text: string, group?: string) => string[]}
   */
  allTexts(text, group) {
    return this.findAll(text).map((match) => (group ? match.groups[group] : match[0]));
  }

  /**
   * Return the pieces between the matches. The pattern must have no group.
   * @type {(text: string) => string[]}
   */
  split(text) {
    return text.split(this.#compiled());
  }

  /**
   * Replace each match with what a function makes of it.
   * @type {(text: string, replacementFor: (match: Match) => string) => string}
   */
  replace(text, replacementFor) {
    let result = "";
    let resume = 0;
    for (const match of this.findAll(text)) {
      result += text.slice(resume, match.index) + replacementFor(match);
      resume = endOf(match);
    }
    return result + text.slice(resume);
  }
}

/**
 * A pattern, and what replaces each of its matches.
 *
 * `takes` has some texts, each with what it becomes. The texts in `leaves` stay as they are.
 */
export class Rewrite {
  /** @type {RegExp | undefined} */
  #expression;

  /**
   * @param {string} source
   * @param {string} replacement
   * @param {{takes: Record<string, string>, leaves: string[]}} examples
   */
  constructor(source, replacement, { takes, leaves }) {
    this.source = source;
    this.replacement = replacement;
    this.takes = takes;
    this.leaves = leaves;
  }

  /** @type {(text: string) => string} */
  apply(text) {
    this.#expression ??= new RegExp(this.source, "g");
    return text.replace(this.#expression, this.replacement);
  }
}

/**
 * Apply each step to what the one before it left.
 * @type {(steps: Rewrite[], text: string) => string}
 */
export function rewrite(steps, text) {
  for (const step of steps) text = step.apply(text);
  return text;
}
