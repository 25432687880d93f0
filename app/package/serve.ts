import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

const HOST = "127.0.0.1";

/** Serves the site on loopback, and gives its address. Port 0 takes any free one. */
export async function serve(site: string, port: number): Promise<string> {
  const files = sirv(site, {
    etag: true,
    setHeaders(response, path) {
      // A course that is being written has a server, and so an origin, of its own.
      response.setHeader("Access-Control-Allow-Origin", "*");
      const lasts = path.startsWith("/assets-");
      response.setHeader("Cache-Control", lasts ? "max-age=31536000, immutable" : "no-cache");
    },
  });
  const server = createServer(files).listen(port, HOST);
  await once(server, "listening").catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "EADDRINUSE") throw error;
    throw new Error(`Port ${port} is in use. Choose another with --port.`);
  });
  return `http://${HOST}:${(server.address() as AddressInfo).port}/`;
}
