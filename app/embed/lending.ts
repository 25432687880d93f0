// An iframe cannot fetch a lesson from its parent's site, unless that site allows it by CORS.
// So embed.js, on the parent, fetches the file and lends it to the frame.

import { lessonOf } from "./attributes";
import { receive, send } from "./messages";
import type { LentLesson } from "./types";

/** The parent may have no embed.js, or a slow one. */
const HEAD_START_MS = 1000;
const PATIENCE_MS = 8000;

const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

function lessonAddress(element: Element): URL | null {
  const lesson = lessonOf(element);
  return lesson && /^https?:/.test(lesson) && URL.canParse(lesson) ? new URL(lesson) : null;
}

async function download(address: URL): Promise<LentLesson> {
  const text = await fetch(address)
    .then((it) => (it.ok ? it.text() : null))
    .catch(() => null);
  return { text };
}

/** The parent's side. Only the file that the page's author wrote into the frame's `src` is lent. */
export async function lendLesson(frame: HTMLIFrameElement, origin: string): Promise<void> {
  const address = lessonAddress(frame);
  const lent = address?.origin === location.origin ? await download(address) : {};
  send(frame.contentWindow, origin, "lesson", lent);
}

function askParent(): Promise<LentLesson | undefined> {
  const ask = (): void => send(parent, "*", "need-lesson", {});
  ask();
  return new Promise((resolve) =>
    window.addEventListener("message", (event) => {
      const { type, detail } = receive(event, parent) ?? {};
      // An embed.js that starts after the frame begins by measuring it.
      if (type === "measure") ask();
      if (type !== "lesson" || !detail) return;
      const text = typeof detail.text === "string" ? detail.text : null;
      resolve("text" in detail ? { text } : undefined);
    }),
  );
}

/** The frame's side. `undefined` leaves the lesson to the embed, which knows only its own site. */
export async function borrowLesson(embed: Element): Promise<LentLesson | undefined> {
  const address = lessonAddress(embed);
  if (!address || address.origin === location.origin || parent === window) return undefined;
  const lent = askParent();
  const early = await Promise.race([lent, pause(HEAD_START_MS)]);
  if (early) return early;
  const isParents = `${location.ancestorOrigins?.[0] ?? document.referrer}/`.startsWith(
    `${address.origin}/`,
  );
  const direct = isParents ? await download(address) : undefined;
  return direct?.text ? direct : Promise.race([lent, pause(PATIENCE_MS).then(() => direct)]);
}
