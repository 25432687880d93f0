// CodeMirror's search keys. Their code is fetched when an editor first has the focus.

import type { Extension } from "@codemirror/state";
import { type Command, EditorView, keymap } from "@codemirror/view";

type Commands = typeof import("./search-commands");
let commands: Commands | undefined;

function fetchCommands(): void {
  // Until they are here, the keys do what they do in the browser.
  import("./search-commands").then(
    (loaded) => {
      commands = loaded;
    },
    () => {},
  );
}

function command(name: keyof Commands): Command {
  return (view) => commands?.[name](view) ?? false;
}

const scope = "editor search-panel";
const next = { run: command("findNext"), shift: command("findPrevious"), preventDefault: true };

export const search: Extension = [
  EditorView.domEventObservers({ focus: fetchCommands }),
  keymap.of([
    { key: "Mod-f", run: command("openSearchPanel"), scope },
    { key: "F3", ...next, scope },
    { key: "Mod-g", ...next, scope },
    { key: "Escape", run: command("closeSearchPanel"), scope },
    { key: "Mod-Shift-l", run: command("selectSelectionMatches") },
    { key: "Mod-Alt-g", run: command("gotoLine") },
    { key: "Mod-d", run: command("selectNextOccurrence"), preventDefault: true },
  ]),
];
