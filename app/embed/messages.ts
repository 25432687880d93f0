// The messages between embed.html and the page that frames it.

import { VERSION } from "./types";

export interface FrameMessage {
  type: string;
  detail: Record<string, unknown>;
}

const PREFIX = "planground:";

export function send(target: Window | null, origin: string, type: string, detail: object): void {
  target?.postMessage({ type: PREFIX + type, version: VERSION, detail }, origin);
}

/** The message, if it is one of ours and comes from `sender`. */
export function receive(event: MessageEvent, sender: Window | null): FrameMessage | null {
  const { type, version, detail } = event.data ?? {};
  const isOurs = version === VERSION && typeof type === "string" && type.startsWith(PREFIX);
  if (!isOurs || !sender || event.source !== sender) return null;
  return { type: type.slice(PREFIX.length), detail: detail ?? {} };
}
