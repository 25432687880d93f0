// What the element, its runtime and the host page tell each other.

/** Of events and messages. It changes only if a shape changes in a way that breaks a host. */
export const VERSION = 1;

export const EVENTS = ["ready", "plan", "solved", "error"] as const;
export type EventName = (typeof EVENTS)[number];

/** Texts by path. */
export type Files = Record<string, string>;

export interface GivenFiles {
  files: [string, string][];
  before?: [string, string][];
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
  readonly: boolean;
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
