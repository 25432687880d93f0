// What all embeds of a page share: one copy of the interface, its styles and the engine.

import init, { Embed } from "planground:ui";
import { watchControls } from "../ui/js/controls";
import { engineModule } from "../ui/js/engine-modules";
import { preloadEnglish } from "../ui/js/language";
import { fetchTheRest } from "../ui/js/the-rest";
import { submitFormsAnywhere } from "./forms";
import type { EventName, Mount } from "./types";

async function fetchStyles(): Promise<CSSStyleSheet> {
  const response = await fetch(new URL("embed.css", import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  return new CSSStyleSheet().replace(await response.text());
}

/** At one width an embed only grows, so that the page does not jump while someone types. */
function keepFromShrinking(element: HTMLElement): void {
  let width = 0;
  new ResizeObserver(() =>
    requestAnimationFrame(() => {
      if (element.offsetWidth !== width) element.style.minHeight = "";
      width = element.offsetWidth;
      element.style.minHeight = `${element.offsetHeight}px`;
    }),
  ).observe(element);
}

async function prepare(): Promise<Mount> {
  engineModule();
  const module_or_path = new URL("ui.wasm", import.meta.url);
  const [styles] = await Promise.all([fetchStyles(), init({ module_or_path }), preloadEnglish()]);
  const home = new URL("..", import.meta.url).href;
  return (root, settings, listener) => {
    const boundary = Object.assign(document.createElement("div"), { className: "boundary" });
    const element = Object.assign(document.createElement("div"), { className: "planground" });
    submitFormsAnywhere(element);
    boundary.append(element);
    root.adoptedStyleSheets = [styles];
    root.append(boundary);
    watchControls(element);
    element.addEventListener("focusin", () => keepFromShrinking(element), { once: true });
    element.addEventListener("focusin", fetchTheRest, { once: true });
    const tell = (event: EventName, detail: string): void => listener(event, JSON.parse(detail));
    return new Embed(element, JSON.stringify(settings), home, tell);
  };
}

let prepared: Promise<Mount> | null = null;

/** After a failed download, the next embed tries again. */
export function load(): Promise<Mount> {
  prepared ??= prepare().catch((cause) => {
    prepared = null;
    throw cause;
  });
  return prepared;
}
