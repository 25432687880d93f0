// The editor is a view of the page's files: it reports typing, and follows every other change.

import "./adopt-styles";
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { nextDiagnostic } from "@codemirror/lint";
import { EditorState, Transaction } from "@codemirror/state";
import { EditorView, highlightActiveLineGutter, keymap, lineNumbers } from "@codemirror/view";
import { closers } from "./closers";
import { completion } from "./completion";
import { type Documents, documentsOf, withNewlines } from "./documents";
import { hover } from "./hover";
import { hcl } from "./language";
import { highlightLines, marks, setMarks, setNotes } from "./marks";
import { overtype } from "./overtype";
import { readOnly } from "./read-only";
import { search } from "./search";
import { signature } from "./signature";
import type { FileChange, Host } from "./types";
import { type Direction, directionOf, follow, travel, undoHistory } from "./undo";

export class Editor {
  private readonly view: EditorView;
  private readonly documents: Documents;
  private readonly listening = new AbortController();

  /** `phrases` is a JSON object that translates CodeMirror's own words. */
  constructor(
    parent: HTMLElement,
    private readonly host: Host,
    label: string,
    phrases: string,
  ) {
    const format = (): boolean => {
      host.format();
      return true;
    };
    const extensions = [
      EditorState.phrases.of(JSON.parse(phrases)),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.lineWrapping,
      parent.closest(".read-only") ? readOnly : [],
      [lineNumbers(), highlightActiveLineGutter(), overtype, undoHistory((to) => this.go(to))],
      [hcl, indentOnInput(), bracketMatching(), closeBrackets(), closers],
      [marks, hover(host), completion(host), signature(host)],
      keymap.of([
        { key: "Shift-Alt-f", run: format },
        { key: "F8", run: nextDiagnostic },
        ...closeBracketsKeymap,
        ...defaultKeymap,
      ]),
      search,
    ];
    this.view = new EditorView({ parent, dispatchTransactions: (all) => this.update(all) });
    const playground = parent.closest<HTMLElement>(".planground") ?? parent;
    this.documents = documentsOf(playground);
    this.documents.attach(this.view, extensions);
    const { signal } = this.listening;
    playground.addEventListener("keydown", (event) => this.undoFromOutside(event), { signal });
  }

  /** The page hears of an edit first, so that it is planned while the view is drawn. */
  private update(transactions: readonly Transaction[]): void {
    const [path, state] = [this.documents.shown, transactions.at(-1)?.state];
    const byUser = transactions.filter((each) => !each.annotation(Transaction.remote));
    const was = (event: string) => byUser.some((each) => each.isUserEvent(event));
    if (path !== null && byUser.some((each) => each.docChanged) && !was("undo") && !was("redo"))
      this.host.typed(path, this.documents.text(path, state) ?? "");
    this.view.update(transactions);
    if (path !== null && byUser.some((each) => each.selection) && !was("remove"))
      this.host.moved(this.view.state.selection.main.head);
  }

  private go(direction: Direction): void {
    if (this.view.state.readOnly || (direction === "undo" && this.host.takeBack())) return;
    const texts = travel(this.documents, direction);
    for (const [path, text] of texts) this.host.changed(path, text ?? undefined);
    const concerned = [...texts.keys()].filter((path) => texts.get(path) !== null);
    const path = concerned.find((it) => it === this.documents.shown) ?? concerned[0];
    if (path !== undefined) this.host.open(path);
  }

  /** After a fix the focus is among the results, and Ctrl+Z must work from there. */
  private undoFromOutside(event: KeyboardEvent): void {
    const direction = directionOf(event);
    const hasOwnUndo = (event.target as Element).closest(".cm-editor, input, textarea, dialog");
    if (!direction || hasOwnUndo) return;
    event.preventDefault();
    this.go(direction);
  }

  /** Shows a file. `changed` lists, as JSON, what the page has done to files since the last call. */
  show(edition: number, path: string, text: string, changed = "[]"): void {
    const { documents } = this;
    const changes: FileChange[] = documents.enter(edition) ? [] : JSON.parse(changed);
    const former = documents.shown ?? path;
    const own = changes.find((it) => it.path === path);
    // Holding Ctrl+Z in a new file should empty it, not delete it.
    const isNewFile = !documents.state(path) && changes.length === 1 && own?.before === null;
    documents.add(path, own?.before ?? text);
    documents.show(path);
    // A file can change while there is no editor to tell, as between two languages.
    const before = documents.text(path) ?? null;
    if (!own && documents.state(path)?.doc.toString() !== withNewlines(text))
      changes.push({ path, before, after: text });
    if (changes.length > 0 && !isNewFile) follow(documents, changes, [former, path]);
  }

  mark(found: string, parsed: boolean): void {
    setMarks(this.view, JSON.parse(found), parsed, this.host);
  }

  note(found: string): void {
    setNotes(this.view, JSON.parse(found || "[]"));
  }

  highlight(from?: number, to?: number): void {
    highlightLines(this.view, from === undefined || to === undefined ? null : { from, to });
  }

  /** Brings a place into view, and puts the cursor there. */
  reveal(offset: number): void {
    const anchor = Math.min(offset, this.view.state.doc.length);
    this.view.dispatch({ selection: { anchor } });
    // `scrollIntoView` would also move the page around an embed.
    const { scrollDOM } = this.view;
    scrollDOM.scrollTop = this.view.lineBlockAt(anchor).top - scrollDOM.clientHeight / 2;
    // On a phone the keyboard would cover the very place.
    if (matchMedia("(pointer: fine)").matches) this.view.focus();
  }

  destroy(): void {
    this.listening.abort();
    this.documents.park();
    this.view.destroy();
  }
}
