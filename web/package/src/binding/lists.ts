// Codecs for what a C struct points to: lists, arrays of numbers, and text.
import {
  type Codec,
  checkInteger,
  checkNumber,
  expected,
  float,
  isList,
  layOut,
  uint32,
  within,
  writeFresh,
} from "./codec.js";
import type { Heap } from "./heap.js";
import { vec3 } from "./values.js";

interface Items<T> {
  /** How many C items the value holds. */
  count(value: ArrayLike<unknown>): number;
  read(heap: Heap, items: number, count: number): T;
  write(heap: Heap, items: number, value: ArrayLike<unknown>): void;
}

/** C's `{ const Item* items; size_t count; }`. */
function pointerAndCount<T>(name: string, item: Codec<unknown>, content: Items<T>): Codec<T> {
  return {
    name,
    size: 8,
    align: 4,
    item,
    read(heap, at) {
      const items = uint32.read(heap, at);
      const count = uint32.read(heap, at + 4);
      if (count === 0) return content.read(heap, 0, 0);
      if (!heap.listsRead.has(items)) heap.listsRead.set(items, content.read(heap, items, count));
      return heap.listsRead.get(items) as T;
    },
    write(heap, at, value) {
      if (!isList(value)) throw expected("a list", value);
      let written = heap.listsWritten.get(value);
      if (written?.codec !== content) {
        const count = content.count(value);
        written = { items: count > 0 ? heap.allocate(count * item.size) : 0, count, codec: content };
        // Noted first, so that a list which holds itself ends here. The engine refuses its depth.
        if (count > 0) heap.listsWritten.set(value, written);
        content.write(heap, written.items, value);
      }
      uint32.write(heap, at, written.items);
      uint32.write(heap, at + 4, written.count);
    },
  };
}

function forEachItem(value: ArrayLike<unknown>, write: (item: unknown, index: number) => void): void {
  let index = 0;
  try {
    for (; index < value.length; ++index) write(value[index], index);
  } catch (error) {
    throw within(`[${index}]`, error);
  }
}

export function list<T>(name: string, item: Codec<T>): Codec<T[]> {
  return pointerAndCount(name, item, {
    count: (value) => value.length,
    read(heap, items, count) {
      const result: T[] = [];
      for (let index = 0; index < count; ++index) result.push(item.read(heap, items + index * item.size));
      return result;
    },
    write: (heap, items, value) =>
      forEachItem(value, (given, index) => writeFresh(heap, item, items + index * item.size, given)),
  });
}

/** C's `{ const Item* pointer; }`. What is given is written over the value that is there, and null unsets it. */
export function pointerTo<T>(name: string, item: Codec<T>): Codec<T | undefined> {
  return {
    name,
    ...layOut({ pointer: { ...uint32, name: `const ${item.name}*` } }),
    read(heap, at) {
      const pointer = uint32.read(heap, at);
      return pointer === 0 ? undefined : item.read(heap, pointer);
    },
    write(heap, at, value) {
      const present = uint32.read(heap, at);
      const pointer = value === null ? 0 : present || heap.allocate(item.size);
      uint32.write(heap, at, pointer);
      if (pointer === 0) return;
      if (present) item.write(heap, pointer, value);
      else writeFresh(heap, item, pointer, value);
    },
  };
}

function readFloats(heap: Heap, items: number, count: number): Float32Array {
  return new Float32Array(heap.bytes.buffer, items, count).slice();
}

function writeFloats(heap: Heap, items: number, value: ArrayLike<unknown>): void {
  if (!(value instanceof Float32Array)) forEachItem(value, checkNumber);
  new Float32Array(heap.bytes.buffer, items, value.length).set(value as ArrayLike<number>);
}

export const floats = pointerAndCount("HazumiFloatList", float, {
  count: (value) => value.length,
  read: readFloats,
  write: writeFloats,
});

/** Flat coordinates, or a list of vectors. */
export const points = pointerAndCount("HazumiVec3List", vec3, {
  count(value) {
    if (typeof value[0] !== "number") return value.length;
    if (value.length % 3 !== 0) throw expected("three numbers for each point", value);
    return value.length / 3;
  },
  read: (heap, items, count) => readFloats(heap, items, 3 * count),
  write(heap, items, value) {
    if (typeof value[0] === "number") writeFloats(heap, items, value);
    else forEachItem(value, (point, index) => vec3.write(heap, items + index * vec3.size, point));
  },
});

export const indices = pointerAndCount<Uint32Array>("HazumiIndexList", uint32, {
  count: (value) => value.length,
  read: (heap, items, count) => new Uint32Array(heap.bytes.buffer, items, count).slice(),
  write(heap, items, value) {
    if (!(value instanceof Uint32Array)) forEachItem(value, (index) => checkInteger(index, 0, 2 ** 32 - 1));
    new Uint32Array(heap.bytes.buffer, items, value.length).set(value as ArrayLike<number>);
  },
});

export const bytes = pointerAndCount(
  "HazumiByteList",
  { ...uint32, name: "uint8_t", size: 1, align: 1 },
  {
    count: (value) => value.length,
    read: (heap, items, count) => heap.bytes.slice(items, items + count),
    write(heap, items, value) {
      if (!(value instanceof Uint8Array)) throw expected("a Uint8Array", value);
      heap.bytes.set(value, items);
    },
  },
);

const encoder = new TextEncoder();
const decoder = new TextDecoder("utf-8", { ignoreBOM: true });

export function readText(heap: Heap, at: number): string {
  return at === 0 ? "" : decoder.decode(heap.bytes.subarray(at, heap.bytes.indexOf(0, at)));
}

export function encodeText(value: unknown): Uint8Array {
  if (typeof value !== "string") throw expected("text", value);
  return encoder.encode(value);
}

/** UTF-8 that ends in a zero. */
export const text: Codec<string> = {
  name: "const char*",
  size: 4,
  align: 4,
  read: (heap, at) => readText(heap, uint32.read(heap, at)),
  write(heap, at, value) {
    const encoded = encodeText(value);
    const characters = heap.allocate(encoded.length + 1);
    heap.bytes.set(encoded, characters);
    uint32.write(heap, at, characters);
  },
};
