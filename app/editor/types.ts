// What the editor and the page say to each other. Rust's side is in `app/ui/model/src/marks.rs`
// and `app/ui/src/source`; structured values cross as JSON text.

export interface Range {
  from: number;
  to: number;
}

export interface Problem {
  range: Range;
  severity: "error" | "warning" | "hint";
  title: string;
  detail: string;
  fix: { label: string; range: Range; text: string } | null;
}

export interface Label {
  at: number;
  text: string;
  index: number;
}

/** Words at the end of the line that holds `at`. */
export interface Note {
  at: number;
  text: string;
  class: string;
}

export interface Marks {
  problems: Problem[];
  unknowns: Range[];
  removals: Label[];
  lenses: Label[];
}

export interface Hover {
  range: Range;
  values: { instance: string; class: string; text: string; ty: string }[];
  notes: string[];
}

export interface Completions {
  from: number;
  items: { label: string; kind: string; detail: string; note: string | null }[];
}

export interface Signature {
  name: string;
  parameters: string[];
  active: number;
}

export interface Answers {
  hover: Hover;
  complete: Completions;
  signature: Signature;
}

/** A file's text before and after a change: `null` where the file does not exist. */
export interface FileChange {
  path: string;
  before: string | null;
  after: string | null;
}

/** The page, as the editor sees it. What names no path is about the file being shown. */
export interface Host {
  /** Without a text, the file is gone. */
  changed(path: string, text: string | undefined): void;
  /** As `changed`, for an edit that is whole in one file. Its plan starts before this returns. */
  typed(path: string, text: string): void;
  open(path: string): void;
  /** Takes the page's offer to undo, which also restores the state. False if there is none. */
  takeBack(): boolean;
  moved(offset: number): void;
  /** A remove control was pressed. */
  remove(index: number): void;
  format(): void;
  ask(question: keyof Answers, offset: number): Promise<string>;
}

export async function ask<Question extends keyof Answers>(
  host: Host,
  question: Question,
  offset: number,
): Promise<Answers[Question] | null> {
  return JSON.parse(await host.ask(question, offset));
}
