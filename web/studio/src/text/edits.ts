// Changes to a JSON text that leave all else in it as it was typed, comments and layout too.

import { type JsonNode, memberOf, nodeAt, type Path, parseTree, plainValue, type Span } from "./tree.ts";

/** On one line, spaced as the gallery's scenes are. */
export function inline(value: unknown): string {
  if (Array.isArray(value)) return `[${value.map(inline).join(", ")}]`;
  if (typeof value !== "object" || value === null) return JSON.stringify(value);
  const members = Object.entries(value).map(([key, each]) => `${JSON.stringify(key)}: ${inline(each)}`);
  return members.length > 0 ? `{ ${members.join(", ")} }` : "{}";
}

/** Adds any keys of the path that are missing. */
export function setValue(text: string, path: Path, value: unknown): string {
  const root = parseTree(text);
  const node = nodeAt(root, path);
  if (node) return replaceValue(text, node, value);
  const [parentPath, key] = [path.slice(0, -1), path.at(-1)];
  const parent = nodeAt(root, parentPath);
  if (typeof key !== "string") return text;
  if (!parent) return setValue(text, parentPath, { [key]: value });
  return appendTo(text, parent, `${JSON.stringify(key)}: ${inline(value)}`);
}

/** Adds an entry, given as text, to the end of a list. */
export function append(text: string, path: Path, entry: string): string {
  const list = nodeAt(parseTree(text), path);
  return list ? appendTo(text, list, entry) : append(setValue(text, path, []), path, entry);
}

export function remove(text: string, path: Path): string {
  const parent = nodeAt(parseTree(text), path.slice(0, -1));
  const member = memberOf(parent, path.at(-1) ?? "");
  if (!parent || !member?.value) return text;
  const comma = member.comma ?? parent.members.at(-2)?.comma;
  const spans = [{ from: member.from, to: member.value.to }];
  if (comma === member.value.to) spans[0] = { from: member.from, to: comma + 1 };
  else if (comma !== undefined) spans.push({ from: comma, to: comma + 1 });
  return spans.sort((a, b) => b.from - a.from).reduce((rest, span) => splice(rest, widened(rest, span), ""), text);
}

/** A node's text, as it would stand at the start of a line. */
export function excerpt(text: string, node: JsonNode): string {
  return text.slice(node.from, node.to).replaceAll(`\n${indentAt(text, node.from)}`, "\n");
}

function replaceValue(text: string, node: JsonNode, value: unknown): string {
  const isAlike = Array.isArray(value) && node.kind === "list" && node.members.length === value.length;
  if (!isAlike) return plainValue(text, node) === value ? text : splice(text, node, inline(value));
  // One by one, as there may be comments between them; and from the end, so that the others stay where they are.
  return node.members.reduceRight((rest, member, at) => replaceValue(rest, member.value as JsonNode, value[at]), text);
}

function appendTo(text: string, parent: JsonNode, entry: string): string {
  const last = parent.members.at(-1);
  const close = parent.to - 1;
  const end = text.slice(0, close).trimEnd().length;
  const outer = indentAt(text, parent.from);
  const isBroken = text.slice(end, close).includes("\n");
  const isOnOwnLine = last && text.slice(parent.from, last.from).includes("\n");
  const indent = isOnOwnLine ? indentAt(text, last.from) : `${outer}  `;
  const body = entry.replaceAll("\n", `\n${indent}`) + (last?.comma === undefined ? "" : ",");

  let added: string;
  if (isBroken) added = splice(text, { from: end, to: end }, `\n${indent}${body}`);
  else if (entry.includes("\n")) added = splice(text, { from: end, to: close }, `\n${indent}${body}\n${outer}`);
  else added = splice(text, { from: end, to: close }, ` ${body} `);
  const lacksComma = last?.value && last.comma === undefined ? last.value.to : undefined;
  return lacksComma === undefined ? added : splice(added, { from: lacksComma, to: lacksComma }, ",");
}

/** With the spaces before it, and with its line if nothing else is on that. */
function widened(text: string, { from, to }: Span): Span {
  const before = text.slice(0, from).replace(/[ \t]+$/, "");
  if (!before.endsWith("\n")) return { from: before.length, to };
  const [spaces = "", lineEnd] = /^[ \t]*(\n)?/.exec(text.slice(to)) ?? [];
  return { from: lineEnd ? before.length : from, to: to + spaces.length };
}

function indentAt(text: string, position: number): string {
  return /^[ \t]*/.exec(text.slice(text.lastIndexOf("\n", position) + 1, position))?.[0] ?? "";
}

function splice(text: string, { from, to }: Span, insert: string): string {
  return text.slice(0, from) + insert + text.slice(to);
}
