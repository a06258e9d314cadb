// Where each value of a scene's JSON stands in its text. It takes comments, and makes the best of a half-typed text.

export interface Span {
  from: number;
  to: number;
}

export interface JsonNode extends Span {
  kind: "object" | "list" | "leaf";
  members: Member[];
}

export interface Member {
  from: number;
  key?: Span & { name: string };
  /** Where its colon and the comma after it stand. */
  colon?: number;
  comma?: number;
  value?: JsonNode;
}

/** Keys of objects, and indices into lists. */
export type Path = readonly (string | number)[];

const comment = String.raw`//.*|/\*[^]*?(?:\*/|$)`;
const string = String.raw`"[^"\\\n]*(?:\\.[^"\\\n]*)*"?`;
export const tokenPattern = new RegExp(String.raw`${comment}|${string}|[{}[\]:,]|[^\s{}[\]:,"/]+`, "g");

export function parseTree(text: string): JsonNode | undefined {
  const top: JsonNode = { kind: "list", from: 0, to: text.length, members: [] };
  const open = [top];
  const colonAhead = /\s*:/y;
  for (const { 0: token, index: from } of text.matchAll(tokenPattern)) {
    if (token.startsWith("/")) continue;
    const parent = open.at(-1) ?? top;
    const last = parent.members.at(-1);
    const to = from + token.length;
    colonAhead.lastIndex = to;
    const awaitsValue = last?.colon !== undefined && !last.value && last.comma === undefined;
    if (token === "}" || token === "]") {
      if (parent !== top) (open.pop() as JsonNode).to = to;
    } else if (token === "," || token === ":") {
      if (last) last[token === "," ? "comma" : "colon"] ??= from;
    } else if (parent.kind === "object" && !"{[".includes(token) && (!awaitsValue || colonAhead.test(text))) {
      parent.members.push({ from, key: { from, to, name: String(leafValue(token) ?? token.replaceAll('"', "")) } });
    } else {
      const kind = token === "{" ? "object" : token === "[" ? "list" : "leaf";
      const value: JsonNode = { kind, from, to: kind === "leaf" ? to : text.length + 1, members: [] };
      if (last && awaitsValue) last.value = value;
      else parent.members.push({ from, value });
      if (kind !== "leaf") open.push(value);
    }
  }
  return top.members[0]?.value;
}

export function memberOf(node: JsonNode | undefined, step: string | number): Member | undefined {
  if (typeof step === "number") return node?.kind === "list" ? node.members[step] : undefined;
  return node?.members.find((member) => member.key?.name === step);
}

export function nodeAt(root: JsonNode | undefined, path: Path): JsonNode | undefined {
  return path.reduce((node, step) => memberOf(node, step)?.value, root);
}

/** A number, text, true, false or a list of those. Anything else is undefined. */
export function plainValue(text: string, node: JsonNode | undefined): unknown {
  const leaf = (each?: JsonNode) => (each?.kind === "leaf" ? leafValue(text.slice(each.from, each.to)) : undefined);
  return node?.kind === "list" ? node.members.map((member) => leaf(member.value)) : leaf(node);
}

function leafValue(token: string): unknown {
  try {
    return JSON.parse(token);
  } catch {
    return undefined;
  }
}
