// Each file has its own undo history, but a change that the page makes is undone whole. A rewrite
// of main.tf and outputs.tf is one event in both histories, and neither goes past it alone.

import { history, invertedEffects, isolateHistory, redo, undo } from "@codemirror/commands";
import { type Extension, Prec, StateEffect, Transaction } from "@codemirror/state";
import { EditorView, keymap } from "@codemirror/view";
import { difference } from "./difference";
import { type Documents, withNewlines } from "./documents";
import type { FileChange } from "./types";

export type Direction = "undo" | "redo";

interface Joint {
  changes: FileChange[];
  /** The changed files, and those in view before and after, where Ctrl+Z will be pressed. */
  paths: string[];
}

/** One press of Ctrl+Z or Ctrl+Y, worked out but not yet done. */
interface Step {
  transactions: [string, Transaction][];
  joint?: Joint;
}

const joined = StateEffect.define<Joint>();

const jointOf = (transaction?: Transaction): Joint | undefined =>
  transaction?.effects.find((effect) => effect.is(joined))?.value;

function peek(documents: Documents, path: string, direction: Direction): Transaction | undefined {
  const state = documents.state(path);
  let found: Transaction | undefined;
  const dispatch = (transaction: Transaction): void => {
    found = transaction;
  };
  if (state) ({ undo, redo })[direction]({ state, dispatch });
  return found;
}

/** If another file of a joint change has been edited since, that edit is the next to be undone. */
function nextStep(documents: Documents, start: string, direction: Direction): Step | undefined {
  const tried = new Set<string>();
  for (let path = start; !tried.has(path); ) {
    tried.add(path);
    const own = peek(documents, path, direction);
    const joint = jointOf(own);
    if (!joint) return own && { transactions: [[path, own]] };
    const transactions: Step["transactions"] = [];
    for (const member of joint.paths) {
      const transaction = peek(documents, member, direction);
      if (transaction && jointOf(transaction) === joint) transactions.push([member, transaction]);
      else path = member;
    }
    if (transactions.length === joint.paths.length) return { transactions, joint };
  }
}

/** Undoes or redoes, and gives the new text of each file concerned: `null` if it is gone. */
export function travel(documents: Documents, direction: Direction): Map<string, string | null> {
  const texts = new Map<string, string | null>();
  const step =
    documents.shown === null ? undefined : nextStep(documents, documents.shown, direction);
  for (const [path, transaction] of step?.transactions ?? []) {
    documents.commit(path, transaction);
    const change = step?.joint?.changes.find((it) => it.path === path);
    const text = change ? change[direction === "undo" ? "before" : "after"] : documents.text(path);
    if (text) documents.endLinesLike(path, text);
    texts.set(path, text ?? null);
  }
  return texts;
}

/** The Undo button restores the project on the page's side. That is an undo here too. */
function followUndo(documents: Documents, changes: FileChange[]): boolean {
  const step = changes[0] && nextStep(documents, changes[0].path, "undo");
  const isReversed = ({ path, before }: FileChange) =>
    changes.some((change) => change.path === path && change.after === before);
  const earlier = step?.joint?.changes;
  if (!step || earlier?.length !== changes.length || !earlier.every(isReversed)) return false;
  for (const [path, transaction] of step.transactions) documents.commit(path, transaction);
  return true;
}

/** Makes the page's changes as one event. `inView` are the files shown before and after them. */
export function follow(documents: Documents, changes: FileChange[], inView: string[]): void {
  if (!followUndo(documents, changes)) {
    for (const { path, before, after } of changes) documents.add(path, before ?? after ?? "");
    const paths = [...new Set([...inView, ...changes.map(({ path }) => path)])];
    const effects = joined.of({ changes, paths });
    const annotations = [Transaction.remote.of(true), isolateHistory.of("full")];
    for (const path of paths) {
      const state = documents.state(path);
      if (!state) continue;
      // A deleted file keeps its document, for the day when it is brought back.
      const text = changes.find((it) => it.path === path)?.after ?? null;
      const edits = text === null ? [] : difference(state.doc.toString(), withNewlines(text));
      documents.commit(path, state.update({ changes: edits, effects, annotations }));
    }
  }
  for (const { path, after } of changes) if (after) documents.endLinesLike(path, after);
}

/** Ctrl+Z and its kin. With a Russian layout the key says "я", and only its place says Z. */
export function directionOf(event: KeyboardEvent): Direction | null {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return null;
  const key = /^[a-z]$/i.test(event.key) ? event.key.toUpperCase() : event.code.replace("Key", "");
  if (key === "Z") return event.shiftKey ? "redo" : "undo";
  return key === "Y" && event.ctrlKey ? "redo" : null;
}

export function undoHistory(go: (direction: Direction) => void): Extension {
  const run = (direction: Direction | null): boolean => {
    if (direction) go(direction);
    return direction !== null;
  };
  const fromMenu: Record<string, Direction> = { historyUndo: "undo", historyRedo: "redo" };
  return [
    history({ minDepth: 1000 }),
    invertedEffects.of(({ effects }) => effects.filter((effect) => effect.is(joined))),
    keymap.of([{ any: (_view, event) => run(directionOf(event)) }]),
    Prec.high(
      EditorView.domEventHandlers({
        beforeinput: (event) => run(fromMenu[event.inputType] ?? null),
      }),
    ),
  ];
}
