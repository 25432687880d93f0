// Has the service worker store the site, and tells the page (`state/offline.rs`) how that went.

const FIRST_RETRY_MS = 5000;
const LONGEST_RETRY_MS = 600_000;

const once = (target: EventTarget, type: string): Promise<unknown> =>
  new Promise((resolve) => target.addEventListener(type, resolve, { once: true }));

// Most providers' data is stored only once a plan has used it, which may be before the site is.
const siteStored = once(window, "planground:stored");
addEventListener("planground:provider-used", async (event) => {
  await siteStored;
  const { active } = await navigator.serviceWorker.ready;
  active?.postMessage((event as CustomEvent<string>).detail);
});

/** `undefined` where there are no service workers: plain HTTP, a sandbox, or a browser's refusal. */
async function store(isRetry: boolean): Promise<boolean | undefined> {
  try {
    const registration = await navigator.serviceWorker?.register(
      new URL("../sw.js", import.meta.url),
    );
    if (!registration) return undefined;
    // While an earlier release's worker is active, registering again installs nothing.
    if (isRetry && !registration.installing) await registration.update();
    const worker = registration.installing;
    while (worker?.state === "installing") await once(worker, "statechange");
    return worker ? worker.state !== "redundant" : !!(registration.active ?? registration.waiting);
  } catch (cause) {
    // A `TypeError` says that sw.js did not arrive.
    return cause instanceof TypeError ? false : undefined;
  }
}

/** It downloads megabytes: so not before the first plan. */
export async function workOffline(): Promise<void> {
  for (let failures = 0; ; failures++) {
    const isStored = await store(failures > 0);
    if (isStored === undefined) return;
    if (isStored) break;
    if (failures === 0) dispatchEvent(new Event("planground:not-stored"));
    const delay = Math.min(FIRST_RETRY_MS * 2 ** failures, LONGEST_RETRY_MS);
    await Promise.race([
      once(window, "online"),
      new Promise((resolve) => setTimeout(resolve, delay)),
    ]);
  }
  dispatchEvent(new Event("planground:stored"));
}
