const NOT_LOADED = "planground:not-loaded";

/**
 * A classic script, because a sandboxed frame cannot start a module from a blob. Messages that
 * arrive before the module has loaded would be lost, so it keeps them.
 */
const importer = (script: URL): string => `
  const early = [];
  onmessage = (event) => early.push(event);
  import(${JSON.stringify(script.href)}).then(
    () => early.forEach((event) => onmessage(event)),
    () => postMessage("${NOT_LOADED}"),
  );`;

/** A worker's script must be of the page's origin, so an embed from elsewhere goes by a blob. */
export function startWorker(script: URL): Worker {
  if (script.origin === window.origin) return new Worker(script, { type: "module" });
  const address = URL.createObjectURL(new Blob([importer(script)], { type: "text/javascript" }));
  const worker = new Worker(address);
  const hearFirst = (event: MessageEvent): void => {
    URL.revokeObjectURL(address);
    if (event.data !== NOT_LOADED) return;
    event.stopImmediatePropagation();
    // As a browser reports a worker's script that did not load.
    worker.dispatchEvent(new Event("error"));
  };
  worker.addEventListener("message", hearFirst, { once: true });
  return worker;
}
