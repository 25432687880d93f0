// What the element, its runtime and the host page tell each other.

/** Of events and messages. It changes only if a shape changes in a way that breaks a host. */
export const VERSION = 1;

export const EVENTS = ["ready", "plan", "solved", "progress", "error"] as const;
/** `shown` is for the element alone: the code blocks can go, though the engine may be on its way. */
export type EventName = (typeof EVENTS)[number] | "shown";

/** Texts by path. */
export type Files = Record<string, string>;

export interface GivenFiles {
  files: [string, string][];
  before?: [string, string][];
}

/** Rust's side is `embed::kept::Keep`. */
export interface Keep {
  name: string;
  named: boolean;
}

/** A lesson's file, fetched by the page around an iframe. `null` if that failed. */
export interface LentLesson {
  text: string | null;
}

export interface CodeBlock {
  title: string | null;
  text: string;
}

/** Rust's side is `embed::settings::Settings`, which checks the values. */
export interface Settings {
  src: string | null;
  lesson: string | null;
  lang: string;
  dialect: string | null;
  panels: string | null;
  files: string | null;
  before: string | null;
  modules: string | null;
  readonly: boolean;
  keep?: Keep;
  lent?: LentLesson;
  blocks: CodeBlock[];
  given?: GivenFiles;
}

export interface Playground {
  speak(tag: string): void;
  /** Takes `GivenFiles` as JSON. */
  setFiles(given: string): void;
  suspend(): void;
  resume(): void;
}

export type Listener = (event: EventName, detail: Record<string, unknown>) => void;

/** Runs a playground at the end of a shadow root. */
export type Mount = (root: ShadowRoot, settings: Settings, listener: Listener) => Playground;

export function announce(target: Element, event: EventName, detail: object): void {
  const init = { bubbles: true, detail: { ...detail, version: VERSION } };
  target.dispatchEvent(new CustomEvent(`planground:${event}`, init));
}
