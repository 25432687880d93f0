// A stand-in on loopback for jsDelivr's API (version 1.3.0 of its OpenAPI description) and its CDN.

import { createHash } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";

type Files = Record<string, string | Buffer>;

const MOST_BYTES = 50 << 20;

export async function serveJsDelivr() {
  /** By `OWNER/REPO`, and then by tag or branch. */
  const repositories = new Map<string, Record<string, Files>>();
  const requests: { url: string; headers: IncomingHttpHeaders }[] = [];
  const server = createServer(({ url, headers }, response) => {
    requests.push({ url, headers });
    const send = (status: number, body: unknown) => {
      response.writeHead(status, { "access-control-allow-origin": "*" });
      response.end(typeof body === "string" || Buffer.isBuffer(body) ? body : JSON.stringify(body));
    };
    const fail = (status: number, message: string) => send(status, { status, message });
    const { pathname, searchParams } = new URL(url, "http://localhost");
    const route = /^\/(v1\/packages\/)?gh\/([^/]+\/[^/@]+)(?:@([^/]+))?(?:\/(.+))?$/.exec(pathname);
    const [, isApi, name, ref, path] = (route ?? []).map((it) => it && decodeURIComponent(it));
    const refs = repositories.get(name);
    if (!refs) return fail(404, `Couldn't fetch versions for ${name}.`);
    if (!ref) {
      const tags = Object.keys(refs).filter((it) => /\d/.test(it));
      const versions = tags.map((tag) => ({ version: tag.replace(/^v/, ""), links: {} }));
      return send(200, { type: "gh", name, tags: {}, versions, links: {} });
    }
    const tree = refs[ref] ?? refs[`v${ref}`];
    if (!tree) return fail(404, `Couldn't find version ${ref} for ${name}.`);
    if (!isApi) return path in tree ? send(200, tree[path]) : fail(404, "Not found.");
    if (searchParams.get("structure") !== "flat")
      return fail(400, "Only flat lists are served here.");
    const files = Object.entries(tree).map(([file, contents]) => ({
      name: `/${file}`,
      hash: createHash("sha256").update(contents).digest("base64"),
      size: Buffer.byteLength(contents),
    }));
    if (files.reduce((sum, file) => sum + file.size, 0) > MOST_BYTES)
      return fail(403, "Too large.");
    send(200, { type: "gh", name, version: ref, default: null, files, links: {} });
  }).listen(0, "127.0.0.1");
  await once(server, "listening");
  const host = `127.0.0.1:${(server.address() as AddressInfo).port}`;
  const close = (): void => server.close().closeAllConnections();
  return { host, url: `http://${host}/`, repositories, requests, close };
}
