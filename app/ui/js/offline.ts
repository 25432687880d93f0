/** Installs the service worker, which downloads the whole release: so not before the first plan. */
export function workOffline(): void {
  // Plain HTTP has no service workers and a browser may refuse one. The page works without.
  navigator.serviceWorker?.register(new URL("../sw.js", import.meta.url)).catch(() => {});
}
