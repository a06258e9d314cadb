// What the format's JSON Schema says about a place in a scene's text: which keys and values may go there, and why.

import schemaText from "../../../../docs/scene.schema.json?raw";
import { inline } from "./edits.ts";
import { type JsonNode, type Member, memberOf, nodeAt, plainValue, type Span } from "./tree.ts";

/** The part of JSON Schema that the format's own uses. */
interface Schema {
  $ref?: string;
  $defs?: Record<string, Schema>;
  description?: string;
  type?: string | string[];
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
  required?: string[];
  items?: Schema;
  minItems?: number;
  anyOf?: Schema[];
  allOf?: Schema[];
  if?: Schema;
  then?: Schema;
  else?: Schema;
  enum?: unknown[];
  const?: unknown;
  examples?: unknown[];
  default?: unknown;
}

const format: Schema = JSON.parse(schemaText);

/** A key and all that applies to its value. */
export class Topic {
  constructor(
    readonly key: string,
    private readonly schemas: Schema[],
  ) {}

  /** The values that it takes, as JSON, if they can be listed. */
  choices(): string[] {
    const listed = ({ type, enum: words, examples, const: only }: Schema): unknown[] =>
      type === "boolean" ? [true, false] : (words ?? examples ?? (only === undefined ? [] : [only]));
    return [...new Set(this.schemas.flatMap(listed).map(inline))];
  }

  /** A value to begin with, as JSON. */
  start(): string {
    const standard = this.first("default") ?? this.first("enum")?.[0];
    if (standard !== undefined) return inline(standard);
    const takes = (type: string) => this.schemas.some((schema) => schema.type === type);
    if (takes("object")) return "{}";
    if (takes("array")) return inline(Array(this.first("minItems") === 3 ? 3 : 0).fill(0));
    return takes("number") || takes("integer") ? "1" : (this.choices()[0] ?? '""');
  }

  help(): string {
    const [standard, words] = [this.first("default"), this.first("enum")];
    const parts = [
      this.first("description"),
      words && `One of ${words.join(", ")}`,
      standard !== undefined && `By default ${inline(standard)}`,
    ];
    return parts.flatMap((part) => (part ? `${part}.` : [])).join(" ");
  }

  private first<Key extends keyof Schema>(key: Key): Schema[Key] | undefined {
    return this.schemas.find((schema) => schema[key] !== undefined)?.[key];
  }
}

export interface Place {
  /** The key or the value that the position is in or beside. It is empty where there is none yet. */
  token: Span;
  member: Member | undefined;
  /** Where a key goes: those that the object does not have yet. */
  keys?: Topic[];
  /** Where a value goes. */
  value?: Topic;
  /** The nearest key that the position is in or under. */
  topic: Topic | undefined;
}

export function placeAt(text: string, root: JsonNode | undefined, position: number): Place | undefined {
  const encloses = (node?: JsonNode) =>
    node !== undefined && node.kind !== "leaf" && node.from < position && position < node.to;
  const touches = (span?: Span) => span !== undefined && span.from <= position && position <= span.to;
  if (!root || !encloses(root)) return undefined;
  const reader = new SchemaReader(text);
  const here = { from: position, to: position };
  let [node, schemas] = [root, reader.expand(format, root)];
  let topic: Topic | undefined;
  for (;;) {
    const member = node.members.findLast(({ from }) => from <= position);
    const inner = reader.inside(schemas, node.kind === "list" ? undefined : (member?.key?.name ?? ""), member?.value);
    const own = new Topic(member?.key?.name ?? topic?.key ?? "", inner);
    const about = node.kind === "object" && inner.length > 0 ? own : topic;
    if (member?.value && encloses(member.value)) {
      [node, schemas, topic] = [member.value, inner, about];
      continue;
    }
    if (member?.value && touches(member.value))
      return { token: member.value, member, topic: about, ...(member.value.kind === "leaf" && { value: own }) };
    const awaitsValue =
      member?.colon !== undefined &&
      member.colon < position &&
      position <= (member.value?.from ?? member.comma ?? position);
    if (node.kind === "list" || awaitsValue) return { token: here, member, topic: about, value: own };
    if (!member?.key || !touches(member.key))
      return { token: here, member: undefined, topic, keys: reader.keys(schemas, node) };
    return { token: member.key, member, topic: about, keys: reader.keys(schemas, node, member.key.name) };
  }
}

class SchemaReader {
  constructor(private readonly text: string) {}

  /** A schema and all that it refers to, with its conditions decided by what is typed so far. */
  expand(schema: Schema, node: JsonNode | undefined): Schema[] {
    const referred = format.$defs?.[schema.$ref?.split("/").at(-1) ?? ""];
    const branch = schema.if && (this.meets(schema.if, node) ? schema.then : schema.else);
    const others = [referred, branch, ...(schema.allOf ?? []), ...(schema.anyOf ?? [])];
    return [schema, ...others.flatMap((other) => (other ? this.expand(other, node) : []))];
  }

  /** What applies to the value of a key, or without one to the elements of a list. */
  inside(schemas: Schema[], key: string | undefined, value: JsonNode | undefined): Schema[] {
    return schemas.flatMap(({ items, properties = {}, additionalProperties }) => {
      const inner = key === undefined ? items : Object.hasOwn(properties, key) ? properties[key] : additionalProperties;
      return inner ? this.expand(inner, value) : [];
    });
  }

  keys(schemas: Schema[], node: JsonNode, typed?: string): Topic[] {
    const all = new Set(schemas.flatMap((schema) => Object.keys(schema.properties ?? {})));
    const free = [...all].filter((key) => key === typed || !memberOf(node, key));
    return free.map((key) => new Topic(key, this.inside(schemas, key, undefined)));
  }

  private meets(condition: Schema, node: JsonNode | undefined): boolean {
    const { type, required = [], properties = {}, anyOf, enum: words } = condition;
    return (
      (type !== "array" || node?.kind === "list") &&
      (words?.includes(plainValue(this.text, node)) ?? true) &&
      required.every((key) => memberOf(node, key)) &&
      Object.entries(properties).every(([key, inner]) => this.meets(inner, nodeAt(node, [key]))) &&
      (anyOf?.some((choice) => this.meets(choice, node)) ?? true)
    );
  }
}
