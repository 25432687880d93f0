// Inside the worker: adds a part to the running engine, in the middle of the call that needs it.

import type { News } from "./engine";

declare const PLANGROUND_ENGINE: { parts: string[] };

export class DownloadError extends Error {}

const compiled = new Map<string, WebAssembly.Module>();
let main: WebAssembly.ModuleImports = {};

/** Parts use the main module's memory, stack and table. */
export function attachTo(exports: WebAssembly.Exports): void {
  main = { ...exports, loadPart };
}

export function keepParts(parts: Map<string, WebAssembly.Module>): void {
  for (const [name, module] of parts) compiled.set(name, module);
}

/** The engine calls this. It cannot wait for a promise, but a worker may block. */
export function loadPart(number: number): void {
  const name = PLANGROUND_ENGINE.parts[number] ?? "";
  new WebAssembly.Instance(compiled.get(name) ?? download(name), { main });
}

function download(name: string): WebAssembly.Module {
  self.postMessage({ kind: "downloading" } satisfies News);
  try {
    const request = new XMLHttpRequest();
    request.open("GET", new URL(`engine-${name}.wasm`, import.meta.url), false);
    request.responseType = "arraybuffer";
    request.send();
    // An error page does not compile.
    const module = new WebAssembly.Module(request.response);
    self.postMessage({ kind: "downloaded", name, module } satisfies News);
    return module;
  } catch (cause) {
    throw new DownloadError(name, { cause });
  }
}
