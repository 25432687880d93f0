// The host page's side of <iframe data-planground>: sizes it, and turns its messages into events.

import { receive, send } from "./messages";
import { announce, EVENTS } from "./types";

function frames(): HTMLIFrameElement[] {
  return [...document.querySelectorAll<HTMLIFrameElement>("iframe[data-planground][src]")];
}

function relay(event: MessageEvent): void {
  for (const frame of frames()) {
    const message = receive(event, frame.contentWindow);
    if (!message || event.origin !== new URL(frame.src).origin) continue;
    const { type, detail } = message;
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
