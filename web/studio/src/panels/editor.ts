// The scene's text in CodeMirror. It is a download of its own, fetched when the JSON tab is first opened.

import { json } from "@codemirror/lang-json";
import { HighlightStyle, syntaxHighlighting } from "@codemirror/language";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { EditorState } from "@codemirror/state";
import { tags } from "@lezer/highlight";
import { basicSetup, EditorView } from "codemirror";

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
});

const colors = HighlightStyle.define([
  { tag: tags.propertyName, color: "#39518f" },
  { tag: tags.string, color: "#1c7568" },
  { tag: tags.number, color: "#b93e1c" },
  { tag: [tags.bool, tags.null], color: "#8348a8" },
]);

export class Editor {
  private readonly view: EditorView;
  private readonly onEdit: (text: string) => void;

  constructor(parent: HTMLElement, onEdit: (text: string) => void) {
    this.view = new EditorView({ parent });
    this.onEdit = onEdit;
  }

  /** Starts on another text, with no history to undo. */
  open(text: string): void {
    const extensions = [
      basicSetup,
      json(),
      lintGutter(),
      theme,
      syntaxHighlighting(colors),
      EditorView.lineWrapping,
      EditorView.contentAttributes.of({ "aria-label": "Scene JSON" }),
      EditorView.updateListener.of((update) => update.docChanged && this.onEdit(update.state.doc.toString())),
    ];
    this.view.setState(EditorState.create({ doc: text, extensions }));
  }

  /** An edit like any other, which can be undone. */
  replace(text: string): void {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert: text } });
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
