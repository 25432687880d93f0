// Shows an expression's value in each instance, under the pointer or a finger.

import type { Extension } from "@codemirror/state";
import { activateHover, EditorView, hoverTooltip } from "@codemirror/view";
import { element } from "./dom";
import { ask, type Host, type Hover } from "./types";

function render({ values, notes }: Hover): HTMLElement {
  const rows = values.map(({ instance, text, ty, class: look }) =>
    element(
      "div",
      "hover-row",
      element("span", "hover-instance", instance),
      element("span", look, text),
      element("span", "type", ty),
    ),
  );
  return element("div", "hover", ...rows, ...notes.map((note) => element("p", "", note)));
}

export function hover(host: Host): Extension {
  const tooltip = hoverTooltip(
    async (_view, position, side) => {
      const found = await ask(host, "hover", side < 0 ? Math.max(0, position - 1) : position);
      if (!found) return null;
      return { pos: found.range.from, end: found.range.to, create: () => ({ dom: render(found) }) };
    },
    { hideOnChange: true },
  );
  let touched = false;
  const taps = EditorView.domEventHandlers({
    pointerdown(event) {
      touched = event.pointerType === "touch";
    },
    click(event, view) {
      const position = touched ? view.posAtCoords({ x: event.clientX, y: event.clientY }) : null;
      if (position === null) return;
      activateHover(view, position, 1, {
        until: ({ docChanged, selection }) =>
          docChanged || (selection !== undefined && Math.abs(selection.main.head - position) > 1),
      });
    },
  });
  return [tooltip, taps];
}
