// Keeps a worker running the engine. The worker is disposable: after a death, the next request
// starts another.

import { engineModule, parts } from "./engine-modules";
import { startWorker } from "./start-worker";

export interface Job {
  /** Comes with a worker's first job. */
  module?: WebAssembly.Module;
  /** Come when more have arrived. */
  parts?: Map<string, WebAssembly.Module>;
  request: Uint8Array;
}

/** What the worker tells the page. The downloads are those of the engine's parts. */
export type News =
  | { kind: "reply"; bytes: Uint8Array }
  | { kind: "provider-used"; folder: string }
  | { kind: "downloading" }
  | { kind: "downloaded"; name: string; module: WebAssembly.Module }
  | { kind: "download-failed" };

/** Why a request got no reply. Rust's side is `engine::Failure`. */
type Failure = "download" | "crashed" | "timeout" | "cancelled";

const TIMEOUT_MS = 60_000;

interface Running {
  resolve(reply: Uint8Array): void;
  fail(failure: Failure): void;
  /** When it began to compute. `null` while it waits for a download. */
  since: number | null;
  /** How long it may compute, once a newer request is waiting. */
  patienceMs?: number;
}

export class EngineWorker {
  private worker: Worker | null = null;
  private partsSent = 0;
  private running: Running | null = null;
  private timer: number | undefined;

  constructor(private readonly onDownload: (percent: number | undefined) => void) {}

  /** One request at a time. Rejects with a `Failure`. */
  async send(request: Uint8Array): Promise<Uint8Array> {
    const job: Job = { request };
    if (!this.worker) {
      job.module = await engineModule(this.onDownload).catch(() =>
        Promise.reject("download" satisfies Failure),
      );
      this.worker = this.start();
    }
    if (parts.size > this.partsSent) job.parts = parts;
    this.partsSent = parts.size;
    this.worker.postMessage(job);
    return new Promise((resolve, fail) => {
      this.running = { resolve, fail, since: performance.now() };
      this.setTimer();
    });
  }

  private start(): Worker {
    const worker = startWorker(new URL("worker.js", import.meta.url));
    this.partsSent = 0;
    worker.onmessage = ({ data }: MessageEvent<News>) => this.receive(data);
    worker.onerror = (event) => {
      event.preventDefault();
      // A script that did not load gives a plain event.
      this.stop(event instanceof ErrorEvent ? "crashed" : "download");
    };
    return worker;
  }

  private receive(news: News): void {
    if (!this.running) return;
    switch (news.kind) {
      case "reply":
        this.running.resolve(news.bytes);
        this.running = null;
        break;
      case "provider-used":
        dispatchEvent(new CustomEvent("planground:provider-used", { detail: news.folder }));
        return;
      case "downloading":
        this.running.since = null;
        break;
      case "downloaded":
        parts.set(news.name, news.module);
        this.running.since = performance.now();
        break;
      case "download-failed":
        this.stop("download");
    }
    this.setTimer();
  }

  private setTimer(): void {
    clearTimeout(this.timer);
    if (!this.running) return;
    const { since, patienceMs } = this.running;
    const stopAfter = (failure: Failure, ms: number): void => {
      this.timer = window.setTimeout(() => this.stop(failure), ms);
    };
    // Typing must not cancel a download, or on a slow connection it would never end.
    if (since === null) stopAfter("download", TIMEOUT_MS);
    else if (patienceMs === undefined) stopAfter("timeout", TIMEOUT_MS);
    else stopAfter("cancelled", since + patienceMs - performance.now());
  }

  /** Gives up on the running request once it has computed for this long. */
  cancel(afterMs: number): void {
    if (!this.running) return;
    this.running.patienceMs = afterMs;
    this.setTimer();
  }

  stop(failure: Failure = "cancelled"): void {
    if (this.worker) {
      // A trap may be reported twice, and the second report must not end the next worker.
      this.worker.onerror = (event) => event.preventDefault();
      this.worker.onmessage = null;
      this.worker.terminate();
    }
    this.worker = null;
    clearTimeout(this.timer);
    this.running?.fail(failure);
    this.running = null;
  }
}
