// The editor is a view of the page's files: it reports typing, and follows every other change.

import "./adopt-styles";
import { closeBrackets, closeBracketsKeymap } from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { bracketMatching, indentOnInput } from "@codemirror/language";
import { nextDiagnostic } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type StateEffect, Transaction } from "@codemirror/state";
import {
  EditorView,
  highlightActiveLineGutter,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import { closers } from "./closers";
import { completion } from "./completion";
import { difference } from "./difference";
import { hover } from "./hover";
import { hcl } from "./language";
import { highlightLines, marks, setMarks } from "./marks";
import { overtype } from "./overtype";
import { readOnly } from "./read-only";
import { signature } from "./signature";
import type { Host } from "./types";

interface Parked {
  state: EditorState;
  scroll: StateEffect<unknown>;
}

export class Editor {
  private readonly view: EditorView;
  private readonly extensions: Extension;
  /** The files that are not being shown, each with its own undo history. */
  private readonly parked = new Map<string, Parked>();
  private path: string | null = null;
  private lineEnd = "\n";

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
    this.extensions = [
      EditorState.phrases.of(JSON.parse(phrases)),
      EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
      EditorView.updateListener.of((update) => this.report(update)),
      EditorView.lineWrapping,
      parent.closest(".read-only") ? readOnly : [],
      [lineNumbers(), highlightActiveLineGutter(), history(), overtype],
      [hcl, indentOnInput(), bracketMatching(), closeBrackets(), closers],
      [marks, hover(host), completion(host), signature(host)],
      keymap.of([
        { key: "Shift-Alt-f", run: format },
        { key: "F8", run: nextDiagnostic },
        ...closeBracketsKeymap,
        ...defaultKeymap,
        ...historyKeymap,
        ...searchKeymap,
      ]),
    ];
    this.view = new EditorView({ parent });
  }

  private report({ state, docChanged, selectionSet, transactions }: ViewUpdate): void {
    const byUser = transactions.filter((each) => !each.annotation(Transaction.remote));
    if (byUser.length === 0) return;
    if (docChanged) this.host.changed(state.doc.sliceString(0, undefined, this.lineEnd));
    if (selectionSet && !byUser.some((each) => each.isUserEvent("remove"))) {
      this.host.moved(state.selection.main.head);
    }
  }

  /** Shows a file. If its text is not what the editor had, the change can be undone. */
  show(path: string, text: string): void {
    const { view } = this;
    this.lineEnd = text.includes("\r\n") ? "\r\n" : "\n";
    if (path !== this.path) {
      if (this.path !== null) {
        this.parked.set(this.path, { state: view.state, scroll: view.scrollSnapshot() });
      }
      this.path = path;
      const parked = this.parked.get(path);
      view.setState(
        parked?.state ?? EditorState.create({ doc: text, extensions: this.extensions }),
      );
      if (parked) view.dispatch({ effects: parked.scroll });
      else view.scrollDOM.scrollTop = 0;
    }
    const changes = difference(view.state.doc.toString(), text.replace(/\r\n?/g, "\n"));
    const annotations = [Transaction.remote.of(true), isolateHistory.of("full")];
    if (changes.length > 0) view.dispatch({ changes, annotations });
  }

  /** Forgets all files, before those of another project are shown. */
  reset(): void {
    this.parked.clear();
    this.path = null;
  }

  mark(found: string, parsed: boolean): void {
    setMarks(this.view, JSON.parse(found), parsed, this.host);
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
    this.view.destroy();
  }
}
