// Shows a function's parameters while its arguments are being typed.

import { type Extension, StateEffect, StateField } from "@codemirror/state";
import { EditorView, keymap, showTooltip, type Tooltip } from "@codemirror/view";
import { element } from "./dom";
import { ask, type Host, type Signature } from "./types";

const show = StateEffect.define<Tooltip | null>();

const shown = StateField.define<Tooltip | null>({
  create: () => null,
  update(tooltip, transaction) {
    for (const effect of transaction.effects) if (effect.is(show)) return effect.value;
    return tooltip && { ...tooltip, pos: transaction.changes.mapPos(tooltip.pos) };
  },
  provide: (field) => showTooltip.from(field),
});

function render({ name, parameters, active }: Signature): HTMLElement {
  const parts = parameters.flatMap((parameter, index) => [
    index > 0 ? ", " : "",
    element(index === active ? "strong" : "span", "", parameter),
  ]);
  return element("div", "signature", `${name}(`, ...parts, ")");
}

function hide(view: EditorView): boolean {
  const wasShown = view.state.field(shown) !== null;
  if (wasShown) view.dispatch({ effects: show.of(null) });
  return wasShown;
}

export function signature(host: Host): Extension {
  const follow = EditorView.updateListener.of(async (update) => {
    const { view, state } = update;
    if (!view.hasFocus) return hide(view);
    const typed = update.transactions.some((transaction) => transaction.isUserEvent("input"));
    if (!typed && !(state.field(shown) && (update.selectionSet || update.docChanged))) return;
    const pos = state.selection.main.head;
    const found = await ask(host, "signature", pos);
    if (view.state.doc !== state.doc || view.state.selection.main.head !== pos) return;
    const tooltip = found && { pos, above: true, create: () => ({ dom: render(found) }) };
    view.dispatch({ effects: show.of(tooltip) });
  });
  return [shown, follow, keymap.of([{ key: "Escape", run: hide }])];
}
