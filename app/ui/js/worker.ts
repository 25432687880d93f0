import init, { answer } from "planground:worker";
import type { Job } from "./engine";

const providersUrl = new URL("providers/", import.meta.url).href;

self.onmessage = async ({ data: { module, basis, request } }: MessageEvent<Job>) => {
  if (module) await init({ module_or_path: module });
  if (basis) await answer(basis, providersUrl);
  const reply = await answer(request, providersUrl);
  self.postMessage(reply, { transfer: [reply.buffer] });
};

// Only errors reach the page's `worker.onerror`; a rejection would leave it waiting.
self.onunhandledrejection = ({ reason }) => reportError(reason);
