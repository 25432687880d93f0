import {
  acceptCompletion,
  autocompletion,
  type Completion,
  type CompletionContext,
  type CompletionResult,
  snippet,
} from "@codemirror/autocomplete";
import type { Extension } from "@codemirror/state";
import { keymap } from "@codemirror/view";
import { enterEndsLine } from "./enter";
import { ask, type Completions, type Host } from "./types";

const WORD = /^[\p{ID_Continue}-]*$/u;

function option({ label, kind, detail, note }: Completions["items"][number]): Completion {
  const completion: Completion = { label, type: kind, detail };
  if (note) completion.info = note;
  if (kind === "function") completion.apply = snippet(`${label}(#{})`);
  // Of two equally good matches, a name from the project is the likelier one.
  else completion.boost = 1;
  return completion;
}

export function completion(host: Host): Extension {
  let wasAskedFor = false;
  async function source(context: CompletionContext): Promise<CompletionResult | null> {
    wasAskedFor = context.explicit;
    if (!context.explicit) {
      const inProse = context.tokenBefore(["comment", "string", "number"]);
      if (inProse || !context.matchBefore(/[\p{ID_Continue}.]/u)) return null;
    }
    const found = await ask(host, "complete", context.pos);
    return found && { from: found.from, options: found.items.map(option), validFor: WORD };
  }
  return [
    enterEndsLine(() => wasAskedFor),
    autocompletion({ override: [source], icons: false }),
    keymap.of([{ key: "Tab", run: acceptCompletion }]),
  ];
}
