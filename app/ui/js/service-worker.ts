// sw.js: keeps a release for offline use. The network decides which release a page gets, and a
// release's folder never changes, so the files of two releases cannot mix.

/** Filled in by the build: the release's folder, and paths from the site's top. */
declare const ASSETS: string;
declare const ASSET_FILES: string[];
/** By folder, the files of the providers that are stored only once they are used. */
declare const PROVIDER_FILES: Record<string, string[]>;
declare const ENTRANCES: string[];

// TypeScript's library for workers cannot be loaded beside the one for pages.
interface WorkerEvent {
  request: Request;
  data: string;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}
declare const self: {
  registration: ServiceWorkerRegistration;
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(type: string, listener: (event: WorkerEvent) => void): void;
};

/** How long a poor connection may keep a stored page waiting. */
const PATIENCE_MS = 4000;

/** The pauses before a failed download is tried again. */
const RETRIES_MS = [500, 2000];

const { scope } = self.registration;
// An origin may hold several copies of the site.
const family = `planground ${scope} `;
const cacheName = family + ASSETS;

async function fetchEntrance(path: string): Promise<Response> {
  const response = await fetch(scope + path, { cache: "no-cache" });
  const text = await response.text();
  if (!response.ok || !text.includes(ASSETS)) throw new Error(`${path} is not of ${ASSETS}`);
  // A copy, because a response that was redirected cannot answer a navigation.
  return new Response(text, { headers: response.headers });
}

async function persistently<T>(attempt: () => Promise<T>): Promise<T> {
  for (const pause of RETRIES_MS) {
    try {
      return await attempt();
    } catch {
      await new Promise((resolve) => setTimeout(resolve, pause));
    }
  }
  return attempt();
}

async function store(paths: string[]): Promise<void> {
  const cache = await caches.open(cacheName);
  const add = async (path: string): Promise<void> => {
    if (!(await cache.match(path, { ignoreVary: true }))) await persistently(() => cache.add(path));
  };
  const results = await Promise.allSettled(paths.map(add));
  for (const result of results) if (result.status === "rejected") throw result.reason;
}

/** One provider at a time, or the messages of one plan would each download the same files. */
let providersStored: Promise<unknown> = Promise.resolve();

/** What a failed install has stored stays, so the next one fetches only the rest. */
async function install(): Promise<void> {
  const entrances = await Promise.all(
    ENTRANCES.map(
      async (path) => [scope + path, await persistently(() => fetchEntrance(path))] as const,
    ),
  );
  await store(ASSET_FILES);
  const cache = await caches.open(cacheName);
  await Promise.all(entrances.map(([url, response]) => cache.put(url, response)));
  await self.skipWaiting();
}

/** The last whole release before this one stays, for tabs that are still open on it. */
async function activate(): Promise<void> {
  const others = (await caches.keys()).filter(
    (name) => name.startsWith(family) && name !== cacheName,
  );
  const pages = await Promise.all(
    others.map((name) => caches.match(scope + ENTRANCES[0], { cacheName: name, ignoreVary: true })),
  );
  const kept = others.filter((_, index) => pages[index]).at(-1);
  await Promise.all(others.filter((name) => name !== kept).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function storedFirst(request: Request): Promise<Response> {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

async function networkFirst(request: Request, path: string): Promise<Response> {
  const stored = await caches.match(scope + path, { cacheName, ignoreVary: true });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!stored) return fresh;
  return Promise.race([
    fresh.then((response) => (response.status >= 500 ? stored : response)).catch(() => stored),
    new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MS, stored)),
  ]);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("message", (event) => {
  const storeProvider = () => store(PROVIDER_FILES[event.data] ?? []);
  providersStored = providersStored.then(storeProvider, storeProvider);
  event.waitUntil(providersStored);
});
self.addEventListener("fetch", (event) => {
  const { request } = event;
  if (request.method !== "GET" || !request.url.startsWith(scope)) return;
  const path = request.url.slice(scope.length).split(/[?#]/)[0] || "index.html";
  if (ENTRANCES.includes(path)) event.respondWith(networkFirst(request, path));
  else if (path.startsWith("assets-")) event.respondWith(storedFirst(request));
});

export {};
