// Runs the built site's worker outside a browser: a reply for each request, a line of base64 each.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import type { Job } from "../../ui/js/engine";

const dist = process.env.PLANGROUND_DIST ?? "dist";
const assets = join(dist, readdirSync(dist).find((name) => name.startsWith("assets-")) ?? "");

const scope = {
  onmessage: async (_event: { data: Job }): Promise<void> => {},
  postMessage: (reply: Uint8Array) => console.log(Buffer.from(reply).toString("base64")),
};
Object.assign(globalThis, {
  self: scope,
  fetch: async (url: string | URL) => new Response(readFileSync(new URL(url))),
});

await import(pathToFileURL(join(assets, "worker.js")).href);
const module = await WebAssembly.compile(readFileSync(join(assets, "engine.wasm")));
for (const [position, line] of (await text(process.stdin)).trim().split("\n").entries()) {
  const request = Buffer.from(line, "base64");
  await scope.onmessage({ data: position === 0 ? { request, module } : { request } });
}
