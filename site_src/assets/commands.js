/** Making the commands on a page work as they are copied. */

const PROMPT = /^(\$|>>>) /;

/**
 * Puts the site's real address where the build had only a placeholder, or the address of another copy.
 * @param {HTMLElement} part
 */
export function fillInAddress(part) {
  // A shell would act on these, which an address may leave as they are.
  const escaped = (/** @type {string} */ sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`;
  const here = new URL("..", import.meta.url).href.replace(/[!$&'()*;]/g, escaped);
  const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text && part.dataset.address; text = texts.nextNode()) {
    text.nodeValue = text.nodeValue?.replaceAll(part.dataset.address, here) ?? "";
  }
}

/**
 * @param {string} transcript Commands after their prompts, each followed by what it prints.
 * @param {string} prompt
 */
function typedLines(transcript, prompt) {
  /** @type {string[]} */
  const typed = [];
  for (const line of transcript.split("\n")) {
    if (typed.at(-1)?.endsWith("\\")) typed.push(line);
    else if (line.startsWith(prompt)) typed.push(line.slice(prompt.length));
    else if (prompt === ">>> " && /^\.\.\.( |$)/.test(line)) typed.push(line.slice(prompt.length));
  }
  return typed;
}

/**
 * The theme's copy button takes `data-copy` in preference to the text.
 * @param {HTMLElement} code
 */
export function copyOnlyCommands(code) {
  const prompt = PROMPT.exec(code.textContent)?.[0];
  if (prompt) code.dataset.copy = typedLines(code.textContent, prompt).join("\n");
}
