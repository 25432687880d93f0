// What the editor and the page say to each other. Rust's side is in `app/ui/model/src/marks.rs`
// and `app/ui/src/editor`; structured values cross as JSON text.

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

/** The page, as the editor sees it. Everything is about the file being shown. */
export interface Host {
  changed(text: string): void;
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
