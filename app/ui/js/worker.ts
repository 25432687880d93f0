import init, { addShard, answer, giveUp, sketchFirst } from "planground:worker";
import type { Job, News } from "./engine";
import { attachTo, DownloadError, keepParts } from "./engine-parts";

async function fetchShard(path: string): Promise<string> {
  const response = await fetch(new URL(`providers/${path}`, import.meta.url));
  const [folder = "", file] = path.split("/");
  // Completion asks for every provider's names, which shows no use of one.
  if (file !== "names.bin") self.postMessage({ kind: "provider-used", folder } satisfies News);
  // An error page, or half a file, does not inflate.
  return new Response(response.body?.pipeThrough(new DecompressionStream("gzip"))).text();
}

/** Asks again until the engine has the provider data that it needs. */
async function reply(request: Uint8Array): Promise<Uint8Array> {
  for (;;) {
    const answered = answer(request);
    if (answered instanceof Uint8Array) return answered;
    const shards = await Promise.all(answered.map((path) => fetchShard(path).catch(() => null)));
    const failed = answered.filter(
      (path, index) => !shards[index] || !addShard(path, shards[index]),
    );
    if (failed.length > 0) return giveUp(request, failed);
  }
}

self.onmessage = async ({ data: { module, parts, request } }: MessageEvent<Job>) => {
  if (module) attachTo(await init({ module_or_path: module }));
  if (parts) keepParts(parts);
  else if (module) sketchFirst();
  try {
    const bytes = await reply(request);
    self.postMessage({ kind: "reply", bytes } satisfies News, { transfer: [bytes.buffer] });
  } catch (error) {
    if (!(error instanceof DownloadError)) throw error;
    self.postMessage({ kind: "download-failed" } satisfies News);
  }
};

// Only errors reach the page's `worker.onerror`; a rejection would leave it waiting.
self.onunhandledrejection = ({ reason }) => reportError(reason);
