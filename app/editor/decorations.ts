import { StateEffect, type StateEffectType, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

export interface Layer {
  field: StateField<DecorationSet>;
  set: StateEffectType<DecorationSet>;
}

/** Decorations that are set from outside, and follow the text until they are set again. */
export function layer(): Layer {
  const set = StateEffect.define<DecorationSet>();
  const field = StateField.define<DecorationSet>({
    create: () => Decoration.none,
    update(decorations, transaction) {
      for (const effect of transaction.effects) if (effect.is(set)) return effect.value;
      return decorations.map(transaction.changes);
    },
    provide: (self) => EditorView.decorations.from(self),
  });
  return { field, set };
}
