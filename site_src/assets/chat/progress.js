/** How far the visitor has come with each draw. It is kept in the tab's own storage, so that a reload loses nothing. */

/**
 * @typedef {object} Progress
 * @property {string} paste
 * @property {Record<string, string>} corrections What the visitor typed in place of some answers, by id.
 * @property {"paste" | "review" | "report"} step
 */

/** @type {Progress} */
const NOT_BEGUN = { paste: "", corrections: {}, step: "paste" };
const KEY_PREFIX = "skyfacts-chat";

/** @type {Map<string, Progress>} */
const sinceLoading = new Map();

/**
 * @param {string} address Names the draw.
 * @returns {Progress}
 */
export function progressAt(address) {
  try {
    return sinceLoading.get(address) ?? { ...NOT_BEGUN, ...JSON.parse(sessionStorage.getItem(KEY_PREFIX + address) ?? "{}") };
  } catch {
    return NOT_BEGUN;
  }
}

/**
 * @param {string} address
 * @param {Partial<Progress>} changes
 */
export function saveProgress(address, changes) {
  const progress = { ...progressAt(address), ...changes };
  sinceLoading.set(address, progress);
  try {
    sessionStorage.setItem(KEY_PREFIX + address, JSON.stringify(progress));
  } catch {
    // Storage may be full or withheld. The page then works as ever, until it is reloaded.
  }
}
