// The control beside each element that feeds a count or for_each.

import { Decoration, type DecorationSet, type EditorView, WidgetType } from "@codemirror/view";
import { layer } from "./decorations";
import { element } from "./dom";
import type { Host, Label } from "./types";

class RemoveControl extends WidgetType {
  constructor(
    private readonly label: Label,
    private readonly host: Host,
  ) {
    super();
  }

  override eq({ label }: RemoveControl): boolean {
    return label.text === this.label.text && label.index === this.label.index;
  }

  /** A removal renumbers all later elements, whose buttons need not be laid out again. */
  override updateDOM(button: HTMLElement): boolean {
    if (button.dataset.name !== this.label.text) return false;
    button.dataset.index = String(this.label.index);
    return true;
  }

  toDOM(view: EditorView): HTMLElement {
    const button = element("button", "remove-element");
    button.type = "button";
    button.title = view.state.phrase("Remove $", this.label.text);
    button.ariaLabel = button.title;
    button.dataset.name = this.label.text;
    this.updateDOM(button);
    let touched = false;
    button.addEventListener("pointerdown", (event) => {
      touched = event.pointerType === "touch";
    });
    // Otherwise the editor takes the focus, and a phone's keyboard covers the result.
    button.addEventListener("mousedown", (event) => event.preventDefault());
    button.addEventListener("click", () => {
      if (!touched) {
        // The button is about to go. From the text, Ctrl+Z undoes and Tab finds the next one.
        view.dispatch({ selection: { anchor: view.posAtDOM(button) }, userEvent: "remove" });
        view.focus();
      }
      this.host.remove(Number(button.dataset.index));
    });
    return button;
  }
}

export const removals = layer();

/** Keeps a control on the same line as the end of its element. */
const unbroken = Decoration.mark({ class: "with-control", inclusiveEnd: true });

export function removeControls(labels: Label[], host: Host): DecorationSet {
  const control = (label: Label) => [
    unbroken.range(label.at - 1, label.at),
    Decoration.widget({ widget: new RemoveControl(label, host), side: -1 }).range(label.at),
  ];
  return Decoration.set(labels.flatMap(control), true);
}
