// When typing replaces coloured text, Chrome tries to keep the colour in a style attribute, which
// a strict CSP reports as a violation. So the editor makes that change itself.

import { EditorView } from "@codemirror/view";

export const overtype = EditorView.domEventHandlers({
  beforeinput({ inputType, data, isComposing }, view) {
    const { state } = view;
    const { from, to } = state.selection.main;
    if (inputType !== "insertText" || !data || isComposing || from === to) return false;
    const insert = () =>
      state.update(state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
    const handlers = state.facet(EditorView.inputHandler);
    if (!handlers.some((handle) => handle(view, from, to, data, insert))) view.dispatch(insert());
    return true;
  },
});
