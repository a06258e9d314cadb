// Completion and help in the editor, from the format's schema.

import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  startCompletion,
} from "@codemirror/autocomplete";
import { EditorState, type Extension, type Text } from "@codemirror/state";
import { EditorView, hoverTooltip } from "@codemirror/view";
import { element } from "../common/dom.ts";
import { type Place, placeAt, type Topic } from "../text/schema.ts";
import { type JsonNode, parseTree } from "../text/tree.ts";

const trees = new WeakMap<Text, { text: string; root: JsonNode | undefined }>();

function placeIn({ doc }: EditorState, position: number): Place | undefined {
  if (!trees.has(doc)) trees.set(doc, { text: doc.toString(), root: parseTree(doc.toString()) });
  const { text = "", root } = trees.get(doc) ?? {};
  return placeAt(text, root, position);
}

function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const place = placeIn(state, pos);
  if (!place || (!explicit && place.token.from === pos)) return null;
  const { token, keys, value } = place;
  const options =
    keys?.map((key) => keyOption(key, place)) ?? value?.choices().map((choice) => valueOption(choice, place));
  const isQuoted = token.from < pos && state.sliceDoc(token.from, token.from + 1) === '"';
  return options?.length ? { from: token.from + Number(isQuoted), options } : null;
}

/** A new key comes with a value to type over, and with the comma that it needs. */
function keyOption(topic: Topic, { token, member }: Place): Completion {
  const apply = (view: EditorView) => {
    const key = JSON.stringify(topic.key);
    if (member?.colon !== undefined) return replace(view, token, key, key.length, key.length);
    const value = topic.start();
    const comma = /^\s*[,}]/.test(view.state.sliceDoc(token.to)) ? "" : ",";
    const inset = /^["[{]/.test(value) ? 1 : 0;
    replace(view, token, `${key}: ${value}${comma}`, key.length + 2 + inset, key.length + 2 + value.length - inset);
    if (topic.choices().length > 0) startCompletion(view);
  };
  return { label: topic.key, type: "property", info: topic.help() || undefined, apply };
}

function valueOption(choice: string, { token }: Place): Completion {
  const apply = (view: EditorView) => replace(view, token, choice, choice.length, choice.length);
  return { label: choice.replaceAll('"', ""), type: "enum", apply };
}

/** `start` and `end` say what to select in the new text. */
function replace(view: EditorView, { from, to }: Place["token"], insert: string, start: number, end: number): void {
  view.dispatch({
    changes: { from, to, insert },
    selection: { anchor: from + end, head: from + start },
    userEvent: "input.complete",
  });
}

function helpAt(state: EditorState, position: number): (Node | string)[] {
  const topic = placeIn(state, position)?.topic;
  return topic?.help() ? [element("code", {}, topic.key), " ", topic.help()] : [];
}

/** `line` always explains the key at the cursor, since a finger cannot hover. */
export function schemaHelp(line: HTMLElement): Extension {
  const hint = 'Type " to list the keys that fit.';
  line.textContent = hint;
  const sources = [{ autocomplete: complete }];
  const tooltip = hoverTooltip(({ state }, pos) => {
    const help = helpAt(state, pos);
    return help.length > 0 ? { pos, create: () => ({ dom: element("p", { className: "key-help" }, ...help) }) } : null;
  });
  const follow = EditorView.updateListener.of(({ state, selectionSet }) => {
    if (!selectionSet) return;
    const help = helpAt(state, state.selection.main.head);
    line.replaceChildren(...(help.length > 0 ? help : [hint]));
  });
  return [EditorState.languageData.of(() => sources), tooltip, follow];
}
