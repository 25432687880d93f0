// The text, cursor and undo history of each file. They outlive the view, which a change of
// language makes anew.

import { EditorState, type Extension, StateEffect, type Transaction } from "@codemirror/state";
import type { EditorView } from "@codemirror/view";

interface Document {
  /** Out of date while the file is shown. */
  state: EditorState;
  /** What the state was configured with, and so whose words it speaks. */
  extensions: Extension;
  scroll?: StateEffect<unknown>;
  lineEnd: string;
}

const lineEndOf = (text: string): string => (text.includes("\r\n") ? "\r\n" : "\n");

/** As CodeMirror holds a text. */
export const withNewlines = (text: string): string => text.replace(/\r\n?/g, "\n");

export class Documents {
  private readonly byPath = new Map<string, Document>();
  private edition?: number;
  private screen?: { view: EditorView; extensions: Extension };
  /** The file in the view. */
  shown: string | null = null;

  attach(view: EditorView, extensions: Extension): void {
    this.park();
    this.screen = { view, extensions };
  }

  /** Forgets all files when another project is opened, and tells whether it did. */
  enter(edition: number): boolean {
    if (edition === this.edition) return false;
    this.edition = edition;
    this.byPath.clear();
    this.shown = null;
    return true;
  }

  /** Gives a file a document, unless it has one. */
  add(path: string, text: string): void {
    const extensions = this.screen?.extensions ?? [];
    if (this.byPath.has(path)) return;
    const state = EditorState.create({ doc: text, extensions });
    this.byPath.set(path, { state, extensions, lineEnd: lineEndOf(text) });
  }

  state(path: string): EditorState | undefined {
    return path === this.shown ? this.screen?.view.state : this.byPath.get(path)?.state;
  }

  /** As the page keeps it, with the file's own line ends. */
  text(path: string, state = this.state(path)): string | undefined {
    return state?.doc.sliceString(0, undefined, this.byPath.get(path)?.lineEnd);
  }

  endLinesLike(path: string, text: string): void {
    const document = this.byPath.get(path);
    if (document) document.lineEnd = lineEndOf(text);
  }

  commit(path: string, transaction: Transaction): void {
    const document = this.byPath.get(path);
    if (path === this.shown) this.screen?.view.dispatch(transaction);
    else if (document) document.state = transaction.state;
  }

  show(path: string): void {
    const document = this.byPath.get(path);
    if (!this.screen || !document || path === this.shown) return;
    const { view, extensions } = this.screen;
    this.park();
    this.shown = path;
    if (document.extensions !== extensions) {
      const effects = StateEffect.reconfigure.of(extensions);
      Object.assign(document, { extensions, state: document.state.update({ effects }).state });
    }
    view.setState(document.state);
    const { scroll } = document;
    if (scroll) view.dispatch({ effects: scroll });
    else view.scrollDOM.scrollTop = 0;
  }

  /** Takes the shown file out of the view. */
  park(): void {
    const document = this.shown === null ? undefined : this.byPath.get(this.shown);
    const view = this.screen?.view;
    if (document && view)
      Object.assign(document, { state: view.state, scroll: view.scrollSnapshot() });
    this.shown = null;
  }
}

const kept = new WeakMap<Element, Documents>();

export function documentsOf(playground: Element): Documents {
  const documents = kept.get(playground) ?? new Documents();
  kept.set(playground, documents);
  return documents;
}
