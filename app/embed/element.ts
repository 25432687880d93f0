// <planground-embed>. It shows its children until it is scrolled to, and never changes them.

import { adoptEarlyBefore, reflectBefore } from "./before-property";
import { codeBlocks } from "./code-blocks";
import {
  announce,
  type EventName,
  type Files,
  type GivenFiles,
  type Mount,
  type Playground,
  type Settings,
} from "./types";

function entries(files: unknown): [string, string][] {
  const isRecord = typeof files === "object" && files !== null && !Array.isArray(files);
  if (isRecord && Object.values(files).every((text) => typeof text === "string")) {
    return Object.entries(files);
  }
  throw new TypeError('Files are an object of texts by path, such as { "main.tf": "…" }.');
}

/** A lesson is a file's address, the name of a built-in one, or a link that opens either. */
function lessonOf(element: Element): string | null {
  const src = element.getAttribute("src") ?? "";
  const linked = new URLSearchParams(src.split("#")[1]).get("lesson");
  const lesson = element.getAttribute("lesson") ?? linked ?? (src.endsWith(".md") ? src : null);
  const base = linked ? new URL(src, document.baseURI) : document.baseURI;
  return lesson && /[./]/.test(lesson) ? new URL(lesson, base).href : lesson;
}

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

  async #start(): Promise<void> {
    this.#started = true;
    this.#sight.disconnect();
    try {
      const mount = await this.load();
      this.#started = this.isConnected;
      if (!this.#started) return;
      // The host's listeners may call back, so they must not run inside the playground's update.
      this.#playground = mount(this.#root, this.#settings(), (event, detail) =>
        queueMicrotask(() => this.#hear(event, detail)),
      );
    } catch (cause) {
      this.#hear("error", { code: "not-started", message: `Planground did not start: ${cause}` });
    }
  }

  #hear(event: EventName, detail: Record<string, unknown>): void {
    if (event === "error") console.error(detail.message, this);
    if (event === "ready") {
      if (!this.#fallback.parentNode) return;
      this.#fallback.remove();
    }
    announce(this, event, detail);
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
      readonly: this.hasAttribute("readonly"),
      blocks: codeBlocks(this),
      given: this.#given,
    };
  }
}
