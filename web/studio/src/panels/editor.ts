// The scene's text in CodeMirror. It is a download of its own, fetched when it is first needed.

import { isolateHistory, redo, undo } from "@codemirror/commands";
import { json } from "@codemirror/lang-json";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { Decoration, MatchDecorator, ViewPlugin } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { basicSetup, EditorView } from "codemirror";
import { find } from "../common/dom.ts";
import { tokenPattern } from "../text/tree.ts";
import { schemaHelp } from "./completion.ts";

/** Lines and columns count characters from 1, as the engine does; 0 is unknown. */
export interface Remark {
  severity: "error" | "warning";
  line: number;
  column: number;
  length: number;
  message: string;
}

const theme = EditorView.theme({
  "&": { height: "100%", fontSize: "12.5px" },
  "&.cm-focused": { outline: "none" },
  ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.6" },
  ".cm-gutters": { background: "var(--card)", border: "none", color: "#8f8c84" },
  ".cm-activeLine, .cm-activeLineGutter": { background: "#e9dfc840" },
  ".comment, .comment *": { color: "#77746c", fontStyle: "italic" },
  ".cm-completionIcon": { display: "none" },
  ".key-help, .cm-tooltip.cm-completionInfo": { maxWidth: "min(320px, 80vw)", padding: "4px 8px" },
});

const colors = HighlightStyle.define([
  { tag: tags.propertyName, color: "#39518f" },
  { tag: tags.string, color: "#1c7568" },
  { tag: tags.number, color: "#b93e1c" },
  { tag: [tags.bool, tags.null], color: "#8348a8" },
]);

/** JSON's grammar has no comments, so they are marked over it. */
const commentMark = Decoration.mark({ class: "comment" });
const matcher = new MatchDecorator({
  regexp: new RegExp(tokenPattern),
  decoration: ([token]) => (token.startsWith("/") ? commentMark : null),
});
const comments = ViewPlugin.define(
  (view) => ({
    marks: matcher.createDeco(view),
    update(update) {
      this.marks = matcher.updateDeco(update, this.marks);
    },
  }),
  { decorations: (plugin) => plugin.marks },
);

export class Editor {
  private readonly view: EditorView;

  constructor(
    parent: HTMLElement,
    private readonly onEdit: (text: string, isTyped: boolean) => void,
  ) {
    this.view = new EditorView({ parent });
  }

  /** Starts on another text, with no history to undo. */
  open(text: string): void {
    const extensions = [
      basicSetup,
      json(),
      comments,
      schemaHelp(find("#help")),
      lintGutter(),
      theme,
      syntaxHighlighting(colors),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Scene JSON" }),
      EditorView.updateListener.of(
        ({ docChanged, state, view }) => docChanged && this.onEdit(state.doc.toString(), view.hasFocus),
      ),
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
  }

  /** An edit like any other, which is one step to undo. Only the part that differs is replaced. */
  amend(edit: (text: string) => string): void {
    const before = this.view.state.doc.toString();
    const after = edit(before);
    if (after === before) return;
    const shared = Math.min(before.length, after.length);
    let [head, tail] = [0, 0];
    while (head < shared && before[head] === after[head]) head++;
    while (head + tail < shared && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
    const changes = { from: head, to: before.length - tail, insert: after.slice(head, after.length - tail) };
    this.view.dispatch({ changes, annotations: isolateHistory.of("full") });
  }

  undo(): void {
    undo(this.view);
  }

  redo(): void {
    redo(this.view);
  }

  /** `reveal` scrolls to the first remark. */
  mark(remarks: Remark[], reveal = false): void {
    const { state } = this.view;
    const diagnostics = remarks.map(({ severity, message, line, column, length }) => {
      const { from, text } = state.doc.line(Math.min(Math.max(line, 1), state.doc.lines));
      const start = Math.max(column, 1) - 1;
      return {
        severity,
        message,
        from: from + unitsIn(text, start),
        to: from + unitsIn(text, start + Math.max(length, 1)),
      };
    });
    const first = reveal ? diagnostics[0] : undefined;
    const effects = first ? [EditorView.scrollIntoView(first.from, { y: "center" })] : [];
    this.view.dispatch(setDiagnostics(state, diagnostics), { effects });
  }
}

/** The UTF-16 units in the first `characters` of a text. An emoji has two. */
function unitsIn(text: string, characters: number): number {
  let units = 0;
  for (let seen = 0; seen < characters && units < text.length; seen++) {
    units += (text.codePointAt(units) ?? 0) > 0xffff ? 2 : 1;
  }
  return units;
}
