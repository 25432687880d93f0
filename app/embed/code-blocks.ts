// Reads code blocks as authors and site generators write them.

import type { CodeBlock } from "./types";

/** Line numbers and copy buttons. */
const DECORATIONS = "button, .buttons, .linenos, .lineno, .md-annotation";
/** What MkDocs and Docusaurus put around a block, and the title that they put in there. */
const WRAPPER = ".highlight, .theme-code-block";
const TITLE = '.filename, [class*="codeBlockTitle"]';

function text(block: Element): string {
  const code = (block.querySelector("code") ?? block).cloneNode(true) as Element;
  for (const decoration of code.querySelectorAll(DECORATIONS)) decoration.remove();
  // Docusaurus has an element for each line, and a line break inside only the empty ones.
  for (const line of code.querySelectorAll(".token-line")) {
    line.replaceWith(`${line.textContent.replace(/\n$/, "")}\n`);
  }
  for (const lineBreak of code.querySelectorAll("br")) lineBreak.replaceWith("\n");
  return `${code.textContent.replace(/^\n/, "").trimEnd()}\n`;
}

function title(block: Element, embed: Element): string | null {
  const wrapper = block.closest(WRAPPER);
  const caption = embed.contains(wrapper) ? wrapper?.querySelector(TITLE)?.textContent : null;
  return (block.getAttribute("data-file") ?? caption)?.trim() ?? null;
}

export function codeBlocks(embed: Element): CodeBlock[] {
  const blocks = [...embed.querySelectorAll("pre")].filter((pre) => !pre.closest(DECORATIONS));
  return blocks.map((block) => ({ title: title(block, embed), text: text(block) }));
}
