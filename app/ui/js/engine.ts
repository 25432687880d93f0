// Keeps a worker running the engine. The worker is disposable: after a death, the next request
// starts another.

import { startWorker } from "./start-worker";

export interface Job {
  /** Comes with a worker's first job. */
  module?: WebAssembly.Module;
  request: Uint8Array;
}

/** Why a request got no reply. Rust's side is `engine::Failure`. */
type Failure = "download" | "crashed" | "timeout" | "cancelled";

const TIMEOUT_MS = 60_000;

let compiled: Promise<WebAssembly.Module> | null = null;

/** The engine is downloaded and compiled once, however many workers run it. */
function compileEngine(): Promise<WebAssembly.Module> {
  compiled ??= fetch(new URL("engine.wasm", import.meta.url))
    // Compiling from the stream would need every host to know the media type of wasm.
    .then((response) => response.arrayBuffer())
    .then((bytes) => WebAssembly.compile(bytes))
    .catch(() => {
      compiled = null;
      return Promise.reject("download" satisfies Failure);
    });
  return compiled;
}

export function preloadEngine(): void {
  // The first request tries again, and reports a failure.
  compileEngine().catch(() => {});
}

export class EngineWorker {
  private worker: Worker | null = null;
  private running: { fail(failure: Failure): void; timer: number; since: number } | null = null;

  /** One request at a time. Rejects with a `Failure`. */
  async send(request: Uint8Array): Promise<Uint8Array> {
    const job: Job = this.worker ? { request } : { request, module: await compileEngine() };
    this.worker ??= startWorker(new URL("worker.js", import.meta.url));
    const { worker } = this;
    return new Promise((resolve, fail) => {
      const timer = window.setTimeout(() => this.stop("timeout"), TIMEOUT_MS);
      this.running = { fail, timer, since: performance.now() };
      worker.onerror = (event) => {
        event.preventDefault();
        // A script that did not load gives a plain event.
        this.stop(event instanceof ErrorEvent ? "crashed" : "download");
      };
      worker.onmessage = ({ data }: MessageEvent<Uint8Array>) => {
        clearTimeout(this.running?.timer);
        this.running = null;
        resolve(data);
      };
      worker.postMessage(job, [request.buffer]);
    });
  }

  /** Gives up on the running request once it has run this long. */
  cancel(afterMs: number): void {
    const { running } = this;
    if (!running) return;
    clearTimeout(running.timer);
    const left = running.since + afterMs - performance.now();
    running.timer = window.setTimeout(() => this.stop(), left);
  }

  stop(failure: Failure = "cancelled"): void {
    this.worker?.terminate();
    this.worker = null;
    clearTimeout(this.running?.timer);
    this.running?.fail(failure);
    this.running = null;
  }
}
