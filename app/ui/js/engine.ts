// Keeps a worker running the engine. The worker is disposable: after a death, the next request
// starts another.

import { type EngineModule, hasWholeEngine, quickestEngine, wholeEngine } from "./engine-modules";
import { startWorker } from "./start-worker";

export interface Job {
  /** Comes with a worker's first job. */
  module?: WebAssembly.Module;
  /** A plan to make first, because the starter's worker had made it. */
  basis?: Uint8Array;
  request: Uint8Array;
}

/** Why a request got no reply. Rust's side is `engine::Failure`. */
type Failure = "download" | "crashed" | "timeout" | "cancelled";

const TIMEOUT_MS = 60_000;

export class EngineWorker {
  private worker: Worker | null = null;
  private runsStarter = false;
  private basis: Uint8Array | undefined;
  private running: { fail(failure: Failure): void; timer: number; since: number } | null = null;

  /** One request at a time. Rejects with a `Failure`. */
  async send(request: Uint8Array): Promise<Uint8Array> {
    if (this.runsStarter && hasWholeEngine()) this.stop();
    try {
      return await this.sendTo(quickestEngine, request);
    } catch (failure) {
      if (failure !== "crashed" || !this.runsStarter) throw failure;
      return this.sendTo(wholeEngine, request);
    }
  }

  /** Notes the plan that later questions are about. */
  keepAsBasis(request: Uint8Array): void {
    if (this.runsStarter) this.basis = request;
  }

  private async sendTo(
    engine: () => Promise<EngineModule>,
    request: Uint8Array,
  ): Promise<Uint8Array> {
    if (this.worker) return this.post(this.worker, { request });
    const { module, isWhole } = await engine().catch(() =>
      Promise.reject("download" satisfies Failure),
    );
    const { basis } = this;
    this.runsStarter = !isWhole;
    if (isWhole) this.basis = undefined;
    this.worker = startWorker(new URL("worker.js", import.meta.url));
    return this.post(this.worker, { module, basis, request });
  }

  private post(worker: Worker, job: Job): Promise<Uint8Array> {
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
      worker.postMessage(job);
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
    if (this.worker) {
      // A trap may be reported twice, and the second report must not end the next worker.
      this.worker.onerror = (event) => event.preventDefault();
      this.worker.terminate();
    }
    this.worker = null;
    clearTimeout(this.running?.timer);
    this.running?.fail(failure);
    this.running = null;
  }
}
