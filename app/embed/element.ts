// <planground-embed>. It shows its children until it is scrolled to, and never changes them.

import { keepOf, lessonOf } from "./attributes";
import { adoptEarlyBefore, reflectBefore } from "./before-property";
import { codeBlocks } from "./code-blocks";
import {
  announce,
  type EventName,
  type Files,
  type GivenFiles,
  type LentLesson,
  type Mount,
  type Playground,
  type Settings,
  VERSION,
} from "./types";

function entries(files: unknown): [string, string][] {
  const isRecord = typeof files === "object" && files !== null && !Array.isArray(files);
  if (isRecord && Object.values(files).every((text) => typeof text === "string")) {
    return Object.entries(files);
  }
  throw new TypeError('Files are an object of texts by path, such as { "main.tf": "…" }.');
}

type Progress = Record<string, unknown> | null;

export abstract class EmbedElement extends HTMLElement {
  static readonly observedAttributes = ["lang"];

  static {
    reflectBefore(EmbedElement.prototype);
  }

  readonly #root = this.attachShadow({ mode: "open" });
  readonly #fallback = document.createElement("slot");
  readonly #sight = new IntersectionObserver((seen) => {
    if (seen.some((entry) => entry.isIntersecting)) this.#start();
  });
  #started = false;
  #playground: Playground | null = null;
  #given: GivenFiles | undefined;
  #isReady = false;
  /** `undefined` until the lesson has opened, or has failed to. */
  #progress: Progress | undefined;
  readonly #askers: ((progress: Progress) => void)[] = [];

  /** Set by embed.html, when its parent has the lesson's file. */
  lent: Promise<LentLesson | undefined> | undefined;

  protected abstract load(): Promise<Mount>;

  constructor() {
    super();
    // A box of its own gives even an empty element a place to be scrolled to.
    const box = document.createElement("div");
    box.append(this.#fallback);
    this.#root.append(box);
    // Documentation sites turn pages and open their search on single keys.
    for (const type of ["keydown", "keypress", "keyup"]) {
      this.#root.addEventListener(type, (event) => {
        if (this.#root.activeElement) event.stopPropagation();
      });
    }
  }

  connectedCallback(): void {
    adoptEarlyBefore(this);
    const watch = (): void => this.#sight.observe(this.#root.firstElementChild ?? this);
    if (this.#started) this.#playground?.resume();
    else if (document.readyState !== "loading") watch();
    else document.addEventListener("DOMContentLoaded", watch);
  }

  disconnectedCallback(): void {
    this.#sight.disconnect();
    this.#playground?.suspend();
  }

  attributeChangedCallback(): void {
    this.#playground?.speak(this.#language());
  }

  #language(): string {
    return this.closest("[lang]")?.getAttribute("lang") ?? "";
  }

  /** Replaces the files. With `before`, that version becomes the applied state. */
  setFiles(files: Files, { before }: { before?: Files } = {}): void {
    const given = { files: entries(files), before: before && entries(before) };
    if (this.#playground) this.#playground.setFiles(JSON.stringify(given));
    else this.#given = { ...given, before: given.before ?? this.#given?.before };
  }

  /** How far the reader is in the lesson, or `null` without one. It starts the embed if need be. */
  async getProgress(): Promise<Progress> {
    if (!lessonOf(this) || !this.isConnected) return this.#progress ?? null;
    if (this.#progress !== undefined) return this.#progress;
    this.#start();
    return new Promise((resolve) => this.#askers.push(resolve));
  }

  async #start(): Promise<void> {
    if (this.#started) return;
    this.#started = true;
    this.#sight.disconnect();
    try {
      const [mount, lent] = await Promise.all([this.load(), this.lent]);
      this.#started = this.isConnected;
      if (!this.#started) return this.#answer(null);
      // The host's listeners may call back, so they must not run inside the playground's update.
      this.#playground = mount(this.#root, { ...this.#settings(), lent }, (event, detail) =>
        queueMicrotask(() => this.#hear(event, detail)),
      );
    } catch (cause) {
      this.#hear("error", { code: "not-started", message: `Planground did not start: ${cause}` });
    }
  }

  #hear(event: EventName, detail: Record<string, unknown>): void {
    if (event === "shown") {
      this.#fallback.remove();
      return;
    }
    if (event === "ready" && this.#isReady) return;
    if (event === "ready") this.#isReady = true;
    if (event === "error") console.error(detail.message, this);
    if (event === "progress") this.#progress = { ...detail, version: VERSION };
    // A lesson opens without the engine, so only other errors mean that none will.
    if (event === "error" && detail.code !== "ui-engine-download") this.#progress ??= null;
    if (this.#progress !== undefined) this.#answer(this.#progress);
    announce(this, event, detail);
  }

  #answer(progress: Progress): void {
    for (const asker of this.#askers.splice(0)) asker(progress);
  }

  #settings(): Settings {
    return {
      src: this.getAttribute("src"),
      lesson: lessonOf(this),
      lang: this.#language(),
      dialect: this.getAttribute("dialect"),
      panels: this.getAttribute("panels"),
      files: this.getAttribute("files"),
      before: this.getAttribute("before"),
      modules: this.getAttribute("modules"),
      readonly: this.hasAttribute("readonly"),
      keep: keepOf(this),
      blocks: codeBlocks(this),
      given: this.#given,
    };
  }
}
