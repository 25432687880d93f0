// The host page's side of <iframe data-planground>: sizes it, and turns its messages into events.

import { lendLesson } from "./lending";
import { receive, send } from "./messages";
import { announce, EVENTS } from "./types";

function frames(): HTMLIFrameElement[] {
  return [...document.querySelectorAll<HTMLIFrameElement>("iframe[data-planground][src]")];
}

/** A sandboxed frame has no origin, unless `allow-same-origin` gives its own back. */
function originOf(frame: HTMLIFrameElement): string {
  const isSandboxed = frame.hasAttribute("sandbox") && !frame.sandbox.contains("allow-same-origin");
  return isSandboxed || window.origin === "null" ? "null" : new URL(frame.src).origin;
}

function relay(event: MessageEvent): void {
  for (const frame of frames()) {
    const message = receive(event, frame.contentWindow);
    if (!message || event.origin !== originOf(frame)) continue;
    const { type, detail } = message;
    if (type === "need-lesson") lendLesson(frame, event.origin === "null" ? "*" : event.origin);
    if (type === "resize") {
      const borders = frame.offsetHeight - frame.clientHeight;
      const counted = getComputedStyle(frame).boxSizing === "border-box" ? borders : 0;
      frame.style.height = `${Number(detail.height) + counted}px`;
    }
    const name = EVENTS.find((known) => known === type);
    if (name) announce(frame, name, detail);
  }
}

export function serveFrames(): void {
  window.addEventListener("message", relay);
  // A frame may have given its height before this script ran. The question holds no secret.
  for (const frame of frames()) send(frame.contentWindow, "*", "measure", {});
}
