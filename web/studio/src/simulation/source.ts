// Where scenes come from: the gallery, or files that the user opened. The engine does all the reading.

import type { Diagnostic, Pose, Scene } from "hazumi";
import type { ImportedScene } from "hazumi/import";
import { parseScene } from "hazumi/scene";

/** The part of a model file that an object is drawn as. */
export interface Look {
  object: string;
  file: string;
  /** A glTF node, and where its object stood in the file. By default the whole file is the look. */
  node?: { index: number; start: Pose; moves: boolean } | undefined;
}

export interface Source {
  /** Names its edits in storage. */
  key: string;
  file: string;
  text: string;
  /** What its text may name as models, by file name. */
  files: Map<string, Uint8Array<ArrayBuffer>>;
  /** For a text that was made from a model file, and so names none. */
  looks: Look[];
}

export interface Reading {
  scene: Scene;
  looks: Look[];
  warnings: Diagnostic[];
}

/** A browser gives dropped files no folders, so a reference is found by its last part. */
export function findFile(files: Source["files"], path: string): Uint8Array<ArrayBuffer> | undefined {
  const name = path.split(/[\\/]/).at(-1) ?? path;
  const plain = (text: string) => text.normalize().toLowerCase();
  return files.get(name) ?? [...files].find(([other]) => plain(other) === plain(name))?.[1];
}

const standIn = { vertices: [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1], indices: [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3] };

/** Reads `text` as an edit of `source`. The importer is only fetched if the text names a model. */
export async function readScene(source: Source, text: string): Promise<Reading> {
  let namesModels = false;
  const loadModel = (path: string) => {
    if (!findFile(source.files, path)) throw new Error(`open "${path}" together with the scene`);
    namesModels = true;
    return standIn;
  };
  const scene = parseScene(text, { file: source.file, loadModel });
  if (!namesModels) return { scene, looks: source.looks, warnings: scene.warnings };

  const { importScene } = await import("hazumi/import");
  const read = (path: string) => (path === source.file ? new TextEncoder().encode(text) : findFile(source.files, path));
  const imported = await importScene(source.file, read);
  const whole = parseScene(imported.json, { file: source.file });
  // Errors must point into the user's text, not the importer's.
  for (const [index, object] of whole.objects.entries()) object.origin = scene.objects[index]?.origin ?? object.origin;
  for (const [index, joint] of whole.joints.entries()) joint.origin = scene.joints[index]?.origin ?? joint.origin;
  return { scene: whole, looks: [...source.looks, ...looksOf(imported, whole)], warnings: scene.warnings };
}

export async function openFiles(dropped: File[]): Promise<{ source: Source; warnings: string[] }> {
  const contents = dropped.map(async (file) => [file.name, new Uint8Array(await file.arrayBuffer())] as const);
  const files = new Map(await Promise.all(contents));
  const json = dropped.find((file) => /\.jsonc?$/i.test(file.name));
  if (json) {
    const bytes = files.get(json.name) ?? new Uint8Array();
    files.delete(json.name);
    return { source: { key: "own", file: json.name, text: decode(bytes), files, looks: [] }, warnings: [] };
  }

  const { importFiles } = await import("hazumi/import");
  const imported = await importFiles(dropped);
  const file = `${imported.file.replace(/\.\w+$/, "")}.json`;
  const looks = looksOf(imported, parseScene(imported.json, { file }));
  return { source: { key: "own", file, text: imported.json, files, looks }, warnings: imported.warnings };
}

/** UTF-8, or the UTF-16 that Notepad and PowerShell write. */
function decode(bytes: Uint8Array): string {
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
}

/** Objects are named, not numbered, so that they keep their looks when the text is edited. */
function looksOf(imported: ImportedScene, scene: Scene): Look[] {
  return imported.models.flatMap(({ object, file, node }) => {
    const found = scene.objects[object];
    if (!found) return [];
    const start = { position: found.body.position, rotation: found.body.rotation };
    const moves = found.body.motion !== "fixed";
    return { object: found.name, file, node: node === undefined ? undefined : { index: node, start, moves } };
  });
}
