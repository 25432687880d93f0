// Runs a module of the built site in its worker, outside a browser: a reply for each request, a
// line of base64 each. A trap gives an empty line, and the next request gets a new worker.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import type { Job } from "../../ui/js/engine";

const dist = process.env.PLANGROUND_DIST ?? "dist";
const assets = join(dist, readdirSync(dist).find((name) => name.startsWith("assets-")) ?? "");
const script = readFileSync(join(assets, "worker.js"), "utf8").replaceAll(
  "import.meta.url",
  JSON.stringify(pathToFileURL(join(assets, "worker.js"))),
);

let settle = (_reply: Uint8Array | null): void => {};
const scope = {
  onmessage: async (_event: { data: Job }): Promise<void> => {},
  postMessage: (reply: Uint8Array) => settle(reply),
};
Object.assign(globalThis, {
  self: scope,
  fetch: async (url: string | URL) => new Response(readFileSync(new URL(url))),
});
process.on("uncaughtException", (error) => {
  if (!(error instanceof WebAssembly.RuntimeError)) throw error;
  settle(null);
});

const module = await WebAssembly.compile(readFileSync(join(assets, process.argv[2] ?? "")));
let isRunning = false;
for (const line of (await text(process.stdin)).trim().split("\n")) {
  if (!isRunning) new Function(script)();
  const request = Buffer.from(line, "base64");
  const reply: Uint8Array | null = await new Promise((resolve) => {
    settle = resolve;
    scope.onmessage({ data: isRunning ? { request } : { request, module } });
  });
  isRunning = reply !== null;
  console.log(Buffer.from(reply ?? []).toString("base64"));
}
