// Typing a closing bracket steps over the one that the editor added, even from an earlier line.
// CodeMirror forgets its own closers when the cursor leaves their line, and so doubles them.

import { syntaxTree } from "@codemirror/language";
import { type Extension, MapMode, Prec, StateField } from "@codemirror/state";
import { EditorView } from "@codemirror/view";

/** Where the closers stand that nobody typed. */
const added = StateField.define<number[]>({
  create: () => [],
  update(positions, transaction) {
    const { changes, newSelection } = transaction;
    const mapped = positions.map((at) => changes.mapPos(at, 1, MapMode.TrackAfter));
    let kept = mapped.filter((at) => at !== null).filter((at) => at >= newSelection.main.head);
    const isTyped = ["input.type", "input.complete"].some((it) => transaction.isUserEvent(it));
    changes.iterChanges((_fromA, _toA, _fromB, end, inserted) => {
      const text = inserted.toString();
      if (isTyped && /(\(\)|\[\]|\{\})$/.test(text)) kept.push(end - 1);
      // An opener that came without its closer, as in a paste, needs the next one that is typed.
      else if (text.split(/[([{]/).length > text.split(/[)\]}]/).length) kept = [];
    });
    return kept;
  },
});

function stepOver(view: EditorView, from: number, to: number, typed: string): boolean {
  const { state } = view;
  const closer = Math.min(...state.field(added).filter((at) => at >= to));
  if (from !== to || closer === Infinity || state.readOnly || view.compositionStarted) return false;
  if (state.sliceDoc(closer, closer + 1) !== typed || state.sliceDoc(to, closer).trim())
    return false;
  if (syntaxTree(state).resolveInner(from, -1).name === "comment") return false;
  const [line, closerLine] = [state.doc.lineAt(from), state.doc.lineAt(closer)];
  // The empty line was made for the closer, which already has one.
  const isSpare = line.number < closerLine.number && !line.text.trim();
  const changes = state.changes(isSpare ? { from: line.from, to: closerLine.from } : []);
  const selection = { anchor: changes.mapPos(closer + 1) };
  view.dispatch({ changes, selection, userEvent: "input.type", scrollIntoView: true });
  return true;
}

export const closers: Extension = [added, Prec.high(EditorView.inputHandler.of(stepOver))];
