// The importer reads no compressed meshes. So the studio hands it, and three.js, a plain copy of such a file.

import { messageOf } from "../common/dom.ts";
import type { Gltf } from "./decoding.ts";
import { type Files, findFile, lastPart, MissingFile } from "./source.ts";

type Bytes = Uint8Array<ArrayBuffer>;

/** By the bytes of the compressed file. A scene's files are read again at each edit of its text. */
const copies = new WeakMap<Bytes, Files>();

/** The same files, but if `file` is compressed glTF it is plain, with its buffers as further files. */
export async function withUnpacked(files: Files, file: string): Promise<Files> {
  const bytes = /\.(gltf|glb)$/i.test(file) ? findFile(files, file) : undefined;
  if (!bytes) return files;
  const copy = copies.get(bytes) ?? (await unpack(files, lastPart(file), bytes));
  copies.set(bytes, copy);
  return new Map([...files, ...copy]);
}

async function unpack(files: Files, name: string, bytes: Bytes): Promise<Files> {
  const { json, binary } = compressedParts(bytes) ?? {};
  if (!json) return new Map();
  try {
    // Beyond the first, a buffer without an address only stands for what meshopt decodes.
    const held = json.buffers.map(({ uri }, index) => (uri ? bufferAt(files, uri) : index === 0 ? binary : undefined));
    const buffers = (await Promise.all(held)).map((buffer) => buffer ?? new Uint8Array());
    await (await import("./decoding.ts")).decode(json, buffers);

    const stem = `unpacked-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
    json.buffers = buffers.map(({ length }, index) => ({ uri: `${stem}-${index}.bin`, byteLength: length }));
    // The importer refuses an empty file, and a file may be longer than its buffer.
    const sides = buffers.map(
      (buffer, index) => [`${stem}-${index}.bin`, buffer.length ? buffer : new Uint8Array(1)] as const,
    );
    return new Map([[name, new TextEncoder().encode(JSON.stringify(json))], ...sides]);
  } catch (error) {
    if (error instanceof MissingFile) throw error;
    const reason = messageOf((error as { error?: unknown }).error ?? error); // Draco's worker wraps its own
    throw new Error(`${name} cannot be opened: its compressed meshes cannot be decoded (${reason}).`);
  }
}

/** None for a file that needs no decoder, and for a damaged one, whose fault the importer will name. */
function compressedParts(bytes: Bytes): { json: Gltf; binary?: Bytes } | undefined {
  const textOf = (part: Bytes) => new TextDecoder().decode(part);
  try {
    const isBinary = textOf(bytes.subarray(0, 4)) === "glTF";
    // A .glb has a header of 12 bytes. Each of its two chunks has one of 8, which starts with the chunk's length.
    const end = isBinary ? 20 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true) : bytes.length;
    const json: Gltf = JSON.parse(textOf(bytes.subarray(isBinary ? 20 : 0, end)));
    if (!json.extensionsRequired?.some((name) => /_(draco_mesh|meshopt)_compression$/.test(name))) return undefined;
    return { json, binary: bytes.slice(end + 8) };
  } catch {
    return undefined;
  }
}

async function bufferAt(files: Files, uri: string): Promise<Bytes> {
  if (uri.startsWith("data:")) return new Uint8Array(await (await fetch(uri)).arrayBuffer());
  const bytes = findFile(files, uri) ?? findFile(files, decodeURIComponent(uri));
  if (!bytes) throw new MissingFile(lastPart(decodeURIComponent(uri)));
  return bytes;
}
