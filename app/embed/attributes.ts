// The attributes whose meaning depends on the page that they stand in.

import type { Keep } from "./types";

/** A lesson is a file's address, the name of a built-in one, or a link that opens either. */
export function lessonOf(element: Element): string | null {
  const src = element.getAttribute("src") ?? "";
  const linked = new URLSearchParams(src.split("#")[1]).get("lesson");
  const lesson = element.getAttribute("lesson") ?? linked ?? (src.endsWith(".md") ? src : null);
  const base = linked ? new URL(src, document.baseURI) : document.baseURI;
  const isAddress = lesson && /[./]/.test(lesson) && URL.canParse(lesson, base);
  return isAddress ? new URL(lesson, base).href : lesson;
}

export function keepOf(element: Element): Keep | undefined {
  const name = element.getAttribute("keep");
  // MDX and React write booleans as words.
  if (name === null || name === "false") return undefined;
  if (name !== "" && name !== "true") return { name, named: true };
  const twins = [...document.querySelectorAll(`${element.localName}[keep]`)].filter(
    (other) =>
      other.textContent === element.textContent &&
      other.getAttribute("src") === element.getAttribute("src"),
  );
  return { name: `${location.pathname} ${twins.indexOf(element)}`, named: false };
}
