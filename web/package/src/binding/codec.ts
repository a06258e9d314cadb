// Codecs copy JavaScript values to and from C ones. They place fields by C's rules, and a test compiles their
// offsets and types against hazumi.h.
import type { Heap } from "./heap.js";

export interface Codec<T> {
  /** The C type. */
  readonly name: string;
  readonly size: number;
  readonly align: number;
  /** A struct's fields, or a list's or an enumeration's parts, for the test. */
  readonly members?: ReadonlyMap<string, Member>;
  readonly item?: Codec<unknown>;
  readonly words?: readonly (string | null)[];
  /** It takes room in its struct, but JavaScript does not see it. */
  readonly hidden?: boolean;
  /** The C function that gives its defaults; without one they are zero. */
  readonly defaults?: string | undefined;
  read(heap: Heap, at: number): T;
  /** Checks the value, and writes what it gives over what is there. */
  write(heap: Heap, at: number, value: unknown): void;
}

export interface Member {
  readonly codec: Codec<unknown>;
  readonly offset: number;
}

/** A value of the wrong type. Each codec that it passes on the way out adds to the path. */
export class Mismatch {
  path = "";
  readonly complaint: string;
  constructor(complaint: string) {
    this.complaint = complaint;
  }
}

function spell(value: unknown): string {
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (isList(value)) return `a list of ${value.length}`;
  if (typeof value === "function") return "a function";
  return isObject(value) ? "an object" : String(value);
}

export function expected(what: string, value: unknown): Mismatch {
  return new Mismatch(`expected ${what}, found ${spell(value)}`);
}

export function within(place: string, error: unknown): unknown {
  if (error instanceof Mismatch) error.path = place + error.path;
  return error;
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null;
}

export function isList(value: unknown): value is ArrayLike<unknown> {
  return isObject(value) && typeof value.length === "number";
}

export function checkNumber(value: unknown): number {
  if (typeof value !== "number") throw expected("a number", value);
  return value;
}

export function checkInteger(value: unknown, low: number, high: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= low && value <= high) return value;
  throw expected(`a whole number from ${low} to ${high}`, value);
}

function scalar<T>(name: string, size: number, read: Codec<T>["read"], write: Codec<T>["write"]): Codec<T> {
  return { name, size, align: size, read, write };
}

export const float = scalar(
  "float",
  4,
  (heap, at) => heap.view.getFloat32(at, true),
  (heap, at, value) => heap.view.setFloat32(at, checkNumber(value), true),
);

export const double = scalar(
  "double",
  8,
  (heap, at) => heap.view.getFloat64(at, true),
  (heap, at, value) => heap.view.setFloat64(at, checkNumber(value), true),
);

export const int32 = scalar(
  "int32_t",
  4,
  (heap, at) => heap.view.getInt32(at, true),
  (heap, at, value) => heap.view.setInt32(at, checkInteger(value, -(2 ** 31), 2 ** 31 - 1), true),
);

export const uint32 = scalar(
  "uint32_t",
  4,
  (heap, at) => heap.view.getUint32(at, true),
  (heap, at, value) => heap.view.setUint32(at, checkInteger(value, 0, 2 ** 32 - 1), true),
);

export const bool = scalar(
  "bool",
  1,
  (heap, at) => heap.bytes[at] !== 0,
  (heap, at, value) => {
    if (typeof value !== "boolean") throw expected("true or false", value);
    heap.bytes[at] = value ? 1 : 0;
  },
);

export function checkBits(value: unknown): bigint {
  if (typeof value === "bigint" && value >= -(2n ** 63n) && value < 2n ** 64n) return value;
  if (typeof value === "number" && Number.isSafeInteger(value)) return BigInt(value);
  throw expected("64 bits, as a bigint or a safe integer", value);
}

export const bits64 = scalar(
  "uint64_t",
  8,
  (heap, at) => heap.view.getBigUint64(at, true),
  (heap, at, value) => heap.view.setBigUint64(at, checkBits(value), true),
);

/** A uint64_t that a JavaScript number holds exactly. */
export const count64 = scalar(
  "uint64_t",
  8,
  (heap, at) => uint32.read(heap, at) + uint32.read(heap, at + 4) * 2 ** 32,
  (heap, at, value) => bits64.write(heap, at, checkInteger(value, 0, Number.MAX_SAFE_INTEGER)),
);

/** `name` is the C type, and `words` are its constants in order from 0. Null stands for one that only C has. */
export function enumeration<const Word extends string>(name: string, words: readonly (Word | null)[]): Codec<Word> {
  const read = (heap: Heap, at: number) => words[uint32.read(heap, at)] as Word;
  const write = (heap: Heap, at: number, value: unknown) => {
    const index = words.indexOf(value as Word);
    if (index < 0 || value === null) throw expected(`one of "${words.filter(Boolean).join('", "')}"`, value);
    heap.view.setUint32(at, index, true);
  };
  return { ...scalar(name, 4, read, write), words };
}

export function roundUp(size: number, align: number): number {
  return Math.ceil(size / align) * align;
}

export function layOut(fields: Record<string, Codec<unknown>>): Pick<Codec<unknown>, "size" | "align"> & {
  members: Map<string, Member>;
} {
  const members = new Map<string, Member>();
  let size = 0;
  let align = 1;
  for (const [key, codec] of Object.entries(fields)) {
    members.set(key, { codec, offset: roundUp(size, codec.align) });
    size = roundUp(size, codec.align) + codec.size;
    align = Math.max(align, codec.align);
  }
  return { members, size: roundUp(size, align), align };
}

/** Bytes that stay zero, such as the room for a later release's fields. */
export function unused(name: string, size: number, align: number): Codec<undefined> {
  return { name, size, align, hidden: true, read() {}, write() {} };
}

export const pointer = unused("void*", 4, 4);

export type Codecs<T> = { [Key in keyof Required<T>]: Codec<T[Key]> } & Record<string, Codec<unknown>>;

/** `fields` are in the order of the C struct. A field that reads as undefined is left out. */
export function struct<T>(name: string, fields: Codecs<T>, defaults?: string): Codec<T> {
  const layout = layOut(fields);
  const open = new Map([...layout.members].filter(([, member]) => !member.codec.hidden));
  const list = [...open].map(([key, member]) => ({ key, ...member }));
  return {
    name,
    defaults,
    ...layout,
    read(heap, at) {
      const result: Record<string, unknown> = {};
      for (const { key, codec, offset } of list) {
        const value = codec.read(heap, at + offset);
        if (value !== undefined) result[key] = value;
      }
      return result as T;
    },
    write(heap, at, value) {
      if (!isObject(value) || Array.isArray(value)) throw expected("an object", value);
      for (const key in value) {
        try {
          const member = open.get(key);
          if (!member) throw new Mismatch(`there is no such field; expected ${[...open.keys()].join(", ")}`);
          const given = value[key];
          if (given !== undefined) member.codec.write(heap, at + member.offset, given);
        } catch (error) {
          throw within(`.${key}`, error);
        }
      }
    },
  };
}

/** Null unsets it. */
export function optional<T>(name: string, codec: Codec<T>): Codec<T | undefined> {
  const offset = codec.align;
  return {
    name,
    ...layOut({ present: bool, value: codec }),
    read: (heap, at) => (bool.read(heap, at) ? codec.read(heap, at + offset) : undefined),
    write(heap, at, value) {
      bool.write(heap, at, value !== null);
      if (value !== null) codec.write(heap, at + offset, value);
    },
  };
}

/** Writes a value over its type's defaults, into zeroed memory. */
export function writeFresh(heap: Heap, codec: Codec<unknown>, at: number, value: unknown): void {
  if (codec.defaults) heap.run(codec.defaults, at);
  codec.write(heap, at, value);
}
