// Downloads the engine. Each module is compiled once, however many workers run it.

/** The size of `engine.wasm`, and the parts of `app/worker/parts.txt`. The build fills this in. */
declare const PLANGROUND_ENGINE: { bytes: number; parts: string[] };

/** What editing soon needs, whatever the project holds. */
const EDITING_PARTS = [
  "common-functions",
  "diff",
  "errors",
  "for-expressions",
  "queries",
  "removals",
];

/** The parts that have arrived, by name. A worker downloads any other when it first needs it. */
export const parts = new Map<string, WebAssembly.Module>();

let engine: Promise<WebAssembly.Module> | null = null;
/** Of the engine, while it is on its way. */
let percent: number | undefined;
const watchers = new Set<(percent: number | undefined) => void>();

function tell(arrived: number | undefined): void {
  percent = arrived;
  for (const watcher of watchers) watcher(percent);
}

async function download(): Promise<WebAssembly.Module> {
  tell(0);
  // The editor comes first, so that there is something to do meanwhile.
  const response = await fetch(new URL("engine.wasm", import.meta.url), { priority: "low" });
  // Content-Length would count compressed bytes, and the stream gives plain ones.
  let bytes = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      bytes += chunk.length;
      tell(Math.floor((100 * bytes) / PLANGROUND_ENGINE.bytes));
      stream.enqueue(chunk);
    },
  });
  // Not every host knows this media type.
  const headers = { "Content-Type": "application/wasm" };
  return WebAssembly.compileStreaming(
    new Response(response.body?.pipeThrough(counter), { headers }),
  );
}

/** `watcher` hears how much has arrived, and `undefined` at the end. After a failure, tries again. */
export function engineModule(
  watcher?: (percent: number | undefined) => void,
): Promise<WebAssembly.Module> {
  if (!engine) {
    engine = download().finally(() => {
      tell(undefined);
      watchers.clear();
    });
    engine.catch(() => {
      engine = null;
    });
  }
  if (watcher && percent !== undefined) {
    watchers.add(watcher);
    watcher(percent);
  }
  return engine;
}

/** A failure is not reported: the worker that needs the part tries again. */
export function preloadEditingParts(): Promise<unknown> {
  const missing = PLANGROUND_ENGINE.parts.filter(
    (name) => EDITING_PARTS.includes(name) && !parts.has(name),
  );
  return Promise.allSettled(
    missing.map(async (name) => {
      const response = await fetch(new URL(`engine-${name}.wasm`, import.meta.url));
      parts.set(name, await WebAssembly.compile(await response.arrayBuffer()));
    }),
  );
}
