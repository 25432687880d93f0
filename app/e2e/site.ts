// Serves dist/ as a strict host would: from a sub-path, under a tight content security policy.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";
import { withModules } from "../package/copy";

export const DIST = process.env.PLANGROUND_DIST ?? join(import.meta.dirname, "../../dist");
const PREFIX = "/course/playground/";
const POLICY =
  "default-src 'none'; img-src 'self'; connect-src 'self'; " +
  "script-src 'self' 'wasm-unsafe-eval'; style-src 'self'; worker-src 'self' blob:";
const TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

/** `modules` is a mirror, which the policy then allows, or `off`. */
export async function serveSite(
  dist = DIST,
  modules = "",
): Promise<{ url: string; close(): void }> {
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const name = pathname.slice(PREFIX.length) || "index.html";
    const body =
      pathname.startsWith(PREFIX) && (await readFile(join(dist, name)).catch(() => null));
    response.writeHead(body ? 200 : 404, {
      "content-type": TYPES[extname(name)] ?? "application/octet-stream",
      "content-security-policy": POLICY.replace(
        "connect-src",
        `$& ${URL.canParse(modules) ? modules : ""}`,
      ),
      "access-control-allow-origin": "*",
    });
    response.end(
      body && name === "index.html" ? withModules(`${body}`, modules) : body || undefined,
    );
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const { port } = server.address() as AddressInfo;
  const close = (): void => server.close().closeAllConnections();
  return { url: `http://127.0.0.1:${port}${PREFIX}`, close };
}
