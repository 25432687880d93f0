// Runs a module of the built site in its worker, outside a browser: a reply for each request, a
// line of base64 each. A trap gives an empty line, and the next request gets a new worker.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { setImmediate } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { buildSync } from "esbuild";
import type { Job } from "../../ui/js/engine";

const dist = process.env.PLANGROUND_DIST ?? "dist";
const assets = join(dist, readdirSync(dist).find((name) => name.startsWith("assets-")) ?? "");
const worker = join(assets, "worker.js");
// A plain script, because a module would run only once.
const { outputFiles } = buildSync({
  entryPoints: [worker],
  define: { "import.meta.url": JSON.stringify(pathToFileURL(worker)) },
  bundle: true,
  write: false,
});
const start = new Function(outputFiles[0]?.text ?? "");

let settle = (_reply: Uint8Array | null): void => {};
const scope = Object.assign(globalThis, {
  self: globalThis,
  onmessage: async (_event: { data: Job }): Promise<void> => {},
  postMessage: (reply: Uint8Array) => settle(reply),
  fetch: async (url: string | URL) => new Response(readFileSync(new URL(url))),
}) as { onmessage(event: { data: Job }): Promise<void> };
process.on("uncaughtException", (error) => {
  if (!(error instanceof WebAssembly.RuntimeError)) throw error;
  settle(null);
});

const module = await WebAssembly.compile(readFileSync(join(assets, process.argv[2] ?? "")));
let isRunning = false;
for (const line of (await text(process.stdin)).trim().split("\n")) {
  if (!isRunning) start();
  const request = Buffer.from(line, "base64");
  const reply: Uint8Array | null = await new Promise((resolve) => {
    settle = resolve;
    scope.onmessage({ data: isRunning ? { request } : { request, module } });
  });
  isRunning = reply !== null;
  // A trap may be reported twice, and the second report must not end the next request.
  await setImmediate();
  console.log(Buffer.from(reply ?? []).toString("base64"));
}
