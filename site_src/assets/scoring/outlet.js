/** The place on a page where a score, or the reason for none, appears. */

import { find } from "../dom.js";

/** @typedef {{headline?: string, problem?: string, details?: Node[]}} Shown */

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/** @param {HTMLElement} page */
export function outletIn(page) {
  const outlet = find(page, ".outcome", HTMLElement);
  const problem = find(outlet, ".problem", HTMLElement);
  const headline = find(outlet, ".headline", HTMLElement);
  const report = find(outlet, ".report", HTMLElement);
  // Each clearing starts a new turn.
  let latest = 0;

  /** @param {Shown} shown */
  function fill(shown) {
    problem.replaceChildren(shown.problem ?? "");
    headline.replaceChildren(shown.headline ?? "");
    report.replaceChildren(...(shown.details ?? []));
  }

  function clear() {
    fill({});
    latest += 1;
  }

  /**
   * Show what some work gives, or its error, unless a later request has overtaken it.
   * @param {() => Promise<Shown>} work
   */
  async function show(work) {
    clear();
    const turn = latest;
    const shown = await work().catch((error) => ({ problem: messageOf(error) }));
    if (turn !== latest) return;
    fill(shown);
    // On a phone the form fills the screen, and nothing would seem to have happened.
    outlet.focus({ preventScroll: true });
    outlet.scrollIntoView();
  }

  return { clear, show };
}
