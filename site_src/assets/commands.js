/** Making the commands on a page work as they are copied. */

const PROMPT = /^(\$|>>>) /;

/**
 * Escape the signs that an address may leave as they are, and that a shell would act on.
 * @param {string} address
 */
function safeInAShell(address) {
  return address.replace(/[!$&'()*;]/g, (sign) => `%${sign.charCodeAt(0).toString(16).toUpperCase()}`);
}

/**
 * Puts the site's real address where the build had only a placeholder, or the address of another copy.
 * @param {HTMLElement} part
 */
export function fillInAddress(part) {
  const placeholder = part.dataset.address;
  if (!placeholder) return;
  const here = safeInAShell(new URL("..", import.meta.url).href);
  const texts = document.createTreeWalker(part, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    text.nodeValue = text.nodeValue?.replaceAll(placeholder, here) ?? "";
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
 * Have the copy button of a transcript copy only what is typed. The theme prefers `data-copy` to the text.
 * @param {HTMLElement} code
 */
export function copyOnlyCommands(code) {
  const prompt = PROMPT.exec(code.textContent)?.[0];
  if (prompt) code.dataset.copy = typedLines(code.textContent, prompt).join("\n");
}
