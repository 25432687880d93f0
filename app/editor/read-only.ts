import { EditorState, type Extension, Transaction } from "@codemirror/state";

/** `readOnly` stops typing, but not a tooltip's fix. The page's own changes still get through. */
export const readOnly: Extension = [
  EditorState.readOnly.of(true),
  EditorState.changeFilter.of((change) => change.annotation(Transaction.remote) === true),
];
