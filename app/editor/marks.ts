// Draws a plan's findings over the text.

import { type Diagnostic, setDiagnostics } from "@codemirror/lint";
import type { Extension, Text } from "@codemirror/state";
import { Decoration, type DecorationSet, type EditorView } from "@codemirror/view";
import { layer } from "./decorations";
import { element } from "./dom";
import { removals, removeControls } from "./removals";
import type { Host, Label, Marks, Note, Problem, Range } from "./types";

const unknowns = layer();
const lenses = layer();
const highlight = layer();
const notes = layer();

export const marks: Extension = [unknowns, lenses, removals, highlight, notes].map(
  (it) => it.field,
);

const unknownMark = Decoration.mark({ class: "unknown-part" });
const highlightedLine = Decoration.line({ class: "highlighted" });

function clamp({ from, to }: Range, doc: Text): Range {
  return { from: Math.min(from, doc.length), to: Math.min(to, doc.length) };
}

function diagnostic({ range, severity, title, detail, fix }: Problem, doc: Text): Diagnostic {
  const { from, to } = clamp(range, doc);
  const actions = (fix ? [fix] : []).map(({ label, range: name, text }) => ({
    name: label,
    apply(view: EditorView, movedFrom: number): void {
      const shift = movedFrom - from;
      view.dispatch({ changes: { from: name.from + shift, to: name.to + shift, insert: text } });
    },
  }));
  const renderMessage = () => element("div", "", element("strong", "", title), detail);
  return { from, to, severity, message: `${title}. ${detail}`, renderMessage, actions };
}

function lensLines(labels: Label[], doc: Text): DecorationSet {
  // A module that is called twice has two blocks in one place, which one note cannot speak for.
  const places = new Map<number, number>();
  for (const { at } of labels) places.set(at, (places.get(at) ?? 0) + 1);
  const line = ({ at, text }: Label) =>
    Decoration.line({ attributes: { "data-lens": text } }).range(doc.lineAt(at).from);
  return Decoration.set(labels.filter(({ at }) => places.get(at) === 1).map(line), true);
}

/** After a syntax error only the problems are new; the rest stays where the edits left it. */
export function setMarks(view: EditorView, found: Marks, parsed: boolean, host: Host): void {
  const { doc } = view.state;
  const inside = ({ at }: Label) => at <= doc.length;
  const parts = found.unknowns
    .map((range) => clamp(range, doc))
    .filter(({ from, to }) => from < to);
  const unknownParts = parts.map(({ from, to }) => unknownMark.range(from, to));
  const effects = [
    unknowns.set.of(Decoration.set(unknownParts, true)),
    lenses.set.of(lensLines(found.lenses.filter(inside), doc)),
    removals.set.of(removeControls(found.removals.filter(inside), host)),
  ];
  const problems = found.problems.map((problem) => diagnostic(problem, doc));
  view.dispatch(setDiagnostics(view.state, problems), { effects: parsed ? effects : [] });
}

/** Of several notes on one line, the first is shown. */
export function setNotes(view: EditorView, found: Note[]): void {
  const { doc } = view.state;
  const byLine = new Map<number, Decoration>();
  for (const note of found.filter(({ at }) => at <= doc.length).reverse()) {
    const attributes = { "data-run": note.text, class: note.class };
    byLine.set(doc.lineAt(note.at).from, Decoration.line({ attributes }));
  }
  const lines = [...byLine].map(([from, line]) => line.range(from));
  view.dispatch({ effects: notes.set.of(Decoration.set(lines, true)) });
}

export function highlightLines(view: EditorView, range: Range | null): void {
  const { doc } = view.state;
  const lines = [];
  if (range) {
    const { from, to } = clamp(range, doc);
    for (let line = doc.lineAt(from).number; line <= doc.lineAt(to).number; line++) {
      lines.push(highlightedLine.range(doc.line(line).from));
    }
  }
  view.dispatch({ effects: highlight.set.of(Decoration.set(lines)) });
}
