/** A worker's script must be of the page's origin, so an embed from elsewhere goes by a blob. */
export function startWorker(script: URL): Worker {
  if (script.origin === window.origin) return new Worker(script, { type: "module" });
  const source = new Blob([`import ${JSON.stringify(script.href)};`], { type: "text/javascript" });
  const address = URL.createObjectURL(source);
  const worker = new Worker(address, { type: "module" });
  worker.addEventListener("message", () => URL.revokeObjectURL(address), { once: true });
  return worker;
}
