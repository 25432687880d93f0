// Colours and indents HCL. The engine does the real parsing; this only has to be forgiving.

import {
  HighlightStyle,
  StreamLanguage,
  type StringStream,
  syntaxHighlighting,
} from "@codemirror/language";
import type { Extension } from "@codemirror/state";
import { tags } from "@lezer/highlight";

/** What the tokenizer is inside of. Frames are never changed, so states can share them. */
type Frame = { outer: Frame | null } & (
  | { kind: "bracket" | "template"; indent: number }
  | { kind: "string" | "comment" }
  | { kind: "heredoc"; marker: string }
);

interface State {
  frame: Frame | null;
}

const NAME = /^[\p{ID_Start}_][\p{ID_Continue}-]*(::[\p{ID_Continue}-]+)*/u;
const KEYWORDS = new Set(["for", "in", "if", "else", "endif", "endfor"]);
const CONSTANTS = new Set(["true", "false", "null"]);

function leave(state: State): void {
  state.frame = state.frame?.outer ?? null;
}

function comment(stream: StringStream, state: State): string {
  if (stream.match(/^.*?\*\//)) leave(state);
  else stream.skipToEnd();
  return "comment";
}

function text(stream: StringStream, state: State, quoted: boolean): string {
  if (stream.match(/^[$%]\{~?/)) {
    state.frame = { kind: "template", indent: stream.indentation(), outer: state.frame };
    return "keyword";
  }
  let closed = false;
  while (!closed && !stream.eol() && !stream.match(/^[$%]\{/, false)) {
    if (stream.match(/^(\$\$|%%)\{/)) continue;
    const character = stream.next();
    if (quoted && character === "\\") stream.next();
    closed = quoted && character === '"';
  }
  // An unclosed quote ends with its line, so that the rest of the file keeps its colours.
  if (closed || (quoted && stream.eol())) leave(state);
  return "string";
}

function name(stream: StringStream): string | null {
  const word = stream.current();
  const before = stream.string.slice(Math.max(0, stream.start - 1), stream.start);
  if (before === ".") return null;
  if (stream.match(/^\s*=(?![=>])/, false)) return "propertyName";
  if (KEYWORDS.has(word)) return "keyword";
  if (CONSTANTS.has(word)) return "atom";
  if (stream.peek() === "(") return "macroName";
  const opensBlock = stream.start <= stream.indentation() && stream.match(/^\s+["{]/, false);
  return opensBlock ? "keyword" : null;
}

function code(stream: StringStream, state: State): string | null {
  const outer = state.frame;
  if (stream.eatSpace()) return null;
  if (stream.match(/^(#|\/\/).*/)) return "comment";
  if (stream.match("/*")) {
    state.frame = { kind: "comment", outer };
    return "comment";
  }
  if (stream.eat('"')) {
    if (!stream.eol()) state.frame = { kind: "string", outer };
    return "string";
  }
  if (stream.match(/^<<-?[\p{ID_Continue}-]+$/u)) {
    state.frame = { kind: "heredoc", marker: stream.current().replace(/^<<-?/, ""), outer };
    return "keyword";
  }
  if (stream.match(/^\d+(\.\d+)?(e[+-]?\d+)?/i)) return "number";
  if (stream.match(NAME)) return name(stream);
  if (stream.eat(/[([{]/)) {
    state.frame = { kind: "bracket", indent: stream.indentation(), outer };
  } else if (stream.match(/^(~?\}|[)\]])/)) {
    leave(state);
    if (outer?.kind === "template") return "keyword";
  } else {
    stream.next();
  }
  return "punctuation";
}

function token(stream: StringStream, state: State): string | null {
  const { frame } = state;
  if (frame?.kind === "comment") return comment(stream, state);
  if (frame?.kind === "string") return text(stream, state, true);
  if (frame?.kind !== "heredoc") return code(stream, state);
  if (!stream.sol() || stream.string.trim() !== frame.marker) return text(stream, state, false);
  stream.skipToEnd();
  leave(state);
  return "keyword";
}

const language = StreamLanguage.define<State>({
  name: "hcl",
  startState: () => ({ frame: null }),
  token,
  indent({ frame }, textAfter, context) {
    if (!frame) return 0;
    if (frame.kind !== "bracket") return null;
    return frame.indent + (/^[)\]}]/.test(textAfter) ? 0 : context.unit);
  },
  languageData: {
    commentTokens: { line: "#" },
    closeBrackets: { brackets: ["(", "[", "{", '"'], before: ')]}:,"' },
    indentOnInput: /^\s*[)\]}]$/,
  },
});

const classes = HighlightStyle.define([
  { tag: tags.keyword, class: "hcl-keyword" },
  { tag: tags.string, class: "hcl-string" },
  { tag: [tags.number, tags.atom], class: "hcl-constant" },
  { tag: tags.comment, class: "hcl-comment" },
  { tag: tags.propertyName, class: "hcl-argument" },
  { tag: tags.macroName, class: "hcl-function" },
  { tag: tags.punctuation, class: "hcl-punctuation" },
]);

export const hcl: Extension = [language, syntaxHighlighting(classes)];
