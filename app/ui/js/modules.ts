// Where modules and repositories come from. The code that fetches them loads on first use.
// Rust's side is `state::github`.

import type { Download, Order } from "./github/download";
import type { Refusal, Service } from "./github/service";

const JSDELIVR: Service = { api: "https://data.jsdelivr.com/", cdn: "https://cdn.jsdelivr.net/" };

/** `given` is an embed's `modules` attribute, which beats the site's setting. */
function serviceOf(given: string): Service | undefined {
  const meta = document.querySelector<HTMLMetaElement>('meta[name="planground-modules"]');
  const mirror = given || meta?.content;
  if (!mirror) return JSDELIVR;
  if (mirror === "off" || !URL.canParse(mirror, document.baseURI)) return undefined;
  const { href } = new URL(mirror.replace(/\/?$/, "/"), document.baseURI);
  return { api: href, cdn: href };
}

/** Nothing if fetching is turned off. */
export function hosts(given: string): string | undefined {
  const service = serviceOf(given);
  return service && [...new Set(Object.values(service).map((url) => new URL(url).host))].join(", ");
}

export function isOwnSite(given: string): boolean {
  const service = serviceOf(given);
  return !!service && new URL(service.api).origin === location.origin;
}

function code(): Promise<typeof import("./github/download")> {
  return import("./github/download").catch(() =>
    Promise.reject({ reason: "download", path: "" } satisfies Refusal),
  );
}

/** Both reject with a `Refusal`. */
export async function versions(given: string, repository: string): Promise<string[]> {
  return (await code()).versions(serviceOf(given), repository);
}

/** Without `mayAsk`, it reads only the browser's own cache. */
export async function download(given: string, order: string, mayAsk: boolean): Promise<Download> {
  return (await code()).download(mayAsk ? serviceOf(given) : undefined, JSON.parse(order) as Order);
}
