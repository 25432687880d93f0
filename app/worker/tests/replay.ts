// Runs the built site's worker outside a browser: a reply for each request, a line of base64 each.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";
import type { Job, News } from "../../ui/js/engine";

const dist = process.env.PLANGROUND_DIST ?? "dist";
const assets = join(dist, readdirSync(dist).find((name) => name.startsWith("assets-")) ?? "");

const scope = Object.assign(globalThis, {
  self: globalThis,
  onmessage: async (_event: { data: Job }): Promise<void> => {},
  postMessage(news: News): void {
    if (news.kind === "reply") console.log(Buffer.from(news.bytes).toString("base64"));
  },
  fetch: async (url: URL) => new Response(readFileSync(url)),
  XMLHttpRequest: class {
    response: Buffer | undefined;
    open(_method: string, url: URL): void {
      this.response = readFileSync(url);
    }
    send(): void {}
  },
}) as { onmessage(event: { data: Job }): Promise<void> };
await import(pathToFileURL(join(assets, "worker.js")).href);

let module: Job["module"] = await WebAssembly.compile(readFileSync(join(assets, "engine.wasm")));
for (const line of (await text(process.stdin)).trim().split("\n")) {
  await scope.onmessage({ data: { request: Buffer.from(line, "base64"), module } });
  module = undefined;
}
