// HazumiShape is a type and a union of a fixed size. In JavaScript, each kind of shape carries its own `type`.
import type { Shape } from "../types/shape.js";
import { type Codec, type Codecs, expected, isObject, type Member, Mismatch, struct, uint32, within } from "./codec.js";

const unionOffset = 8;
const unionSize = 128;
const maxDepth = 64; // the engine's own limit is lower; this one guards the JavaScript stack
let depth = 0;

type Union = Codec<Shape> & { members: Map<string, Member> };

/** One member of the union. */
export function kind<S extends Shape>(
  type: S["type"],
  name: string,
  fields: Codecs<Omit<S, "type">>,
  defaults?: string,
): Codec<S> {
  const plain = struct(name, fields, defaults);
  return {
    ...plain,
    read: (heap, at) => ({ type, ...plain.read(heap, at) }) as S,
    write(heap, at, value) {
      if (!isObject(value)) throw expected(`a ${type}`, value);
      const { type: given = type, ...rest } = value;
      if (given !== type) throw within(".type", expected(`"${type}"`, given));
      plain.write(heap, at, rest);
    },
  };
}

/** The union, as yet without members: a compound's parts hold shapes, so it must exist before they do. */
export function union(shapeType: Codec<string>): Union {
  const members = new Map<string, Member>([["type", { codec: shapeType, offset: 0 }]]);
  return {
    name: "HazumiShape",
    size: unionOffset + unionSize,
    align: 8,
    members,
    read(heap, at) {
      const member = members.get(shapeType.read(heap, at));
      return member ? (member.codec.read(heap, at + unionOffset) as Shape) : { type: "none" };
    },
    write(heap, at, value) {
      if (!isObject(value)) throw expected('a shape, such as { type: "sphere" }', value);
      if (depth > maxDepth) throw new Mismatch("compounds are nested too deeply");
      try {
        shapeType.write(heap, at, value.type);
      } catch (error) {
        throw within(".type", error);
      }
      heap.run("hazumiDefaultShape", at, uint32.read(heap, at));
      ++depth;
      try {
        members.get(value.type as string)?.codec.write(heap, at + unionOffset, value);
      } finally {
        --depth;
      }
    },
  };
}

export function addKinds({ members }: Union, kinds: Record<string, Codec<Shape>>): void {
  for (const [type, codec] of Object.entries(kinds)) members.set(type, { codec, offset: unionOffset });
}
