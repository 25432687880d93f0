// Enter takes a completion only where one is plainly wanted. After a whole word it ends the line.

import {
  closeCompletion,
  currentCompletions,
  selectedCompletion,
  selectedCompletionIndex,
} from "@codemirror/autocomplete";
import { type EditorState, type Extension, Prec } from "@codemirror/state";
import { keymap } from "@codemirror/view";

/** Lines that end in a word which the list does not hold: `ignore_changes = all` is no `alltrue`. */
const OWN_WORD = /(\b(iterator|provider)\s*=\s*\S+|\s(all|for|in|if)|<<-?\S+)$/;

function wantsCompletion(state: EditorState, wasAskedFor: boolean): boolean {
  const { head } = state.selection.main;
  const before = state.sliceDoc(Math.max(state.doc.lineAt(head).from, head - 200), head);
  const word = /[\p{ID_Continue}-]*$/u.exec(before)?.[0] ?? "";
  const selected = selectedCompletion(state);
  if (!selected) return false;
  // A function is not whole without its parentheses.
  const isWhole = ({ label, type }: typeof selected) => label === word && type !== "function";
  if (wasAskedFor || selectedCompletionIndex(state) !== 0) return !isWhole(selected);
  if (currentCompletions(state).some(isWhole) || OWN_WORD.test(before)) return false;
  return selected.label.startsWith(word);
}

/** It must come before `autocompletion`, whose own Enter then finds the list closed. */
export function enterEndsLine(wasAskedFor: () => boolean): Extension {
  return Prec.highest(
    keymap.of([
      {
        key: "Enter",
        run(view) {
          if (!wantsCompletion(view.state, wasAskedFor())) closeCompletion(view);
          return false;
        },
      },
    ]),
  );
}
