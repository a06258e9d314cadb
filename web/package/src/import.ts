// hazumi/import: meshes and glTF physics. It holds a WebAssembly module of its own, so load it with import() when
// a file first needs it. docs/importing.md has the rules.
import { spelling } from "../../../build/wasm/bin/importer.wasm";
import { compile } from "./binding/compile.js";
import { instantiate } from "./binding/instance.js";
import { type ErrorCode, HazumiError } from "./error.js";

/** Where an object's look comes from, for drawing it with the file's own materials. */
export interface ImportedModel {
  /** An index into the scene's objects. */
  object: number;
  file: string;
  /** The glTF node that the object was made from. Absent: the whole file is drawn, at the object's pose and scale. */
  node?: number;
}

export interface ImportedScene {
  /** The file that was imported. */
  file: string;
  /** The text of a scene that needs no other file, for `parseScene`. */
  json: string;
  models: ImportedModel[];
  warnings: string[];
}

/** Gives a file's bytes, or undefined if there is no such file. It may throw, and never gets a URL. */
export type ReadFile = (path: string) => Uint8Array | undefined;

type Report = Pick<ImportedScene, "models" | "warnings"> | { code: number; error: string };

const errorCodes: ErrorCode[] = ["invalidValue", "staleHandle", "limitExceeded", "badFile"];
let compiled: Promise<WebAssembly.Module> | undefined;

/** Reads glTF physics, or a scene file with its models. A mesh alone gives a scene in which it falls on a floor. */
export async function importScene(file: string, read: ReadFile): Promise<ImportedScene> {
  compiled ??= compile(spelling);
  const encoder = new TextEncoder();
  const textAt = (at: number, length: number) => new TextDecoder().decode(bytesAt(at, length));
  const bytesAt = (at: number, length: number) => new Uint8Array(importer.memory.buffer, at >>> 0, length >>> 0);
  let held: Uint8Array = encoder.encode(file);
  let outcome: { report: Report; json: string } | undefined;

  // Each import has an instance of its own, whose memory goes with it.
  const importer = instantiate(await compiled, {
    hostOpen(at: number, length: number) {
      const path = textAt(at, length);
      try {
        const bytes = read(path);
        held = bytes ?? encoder.encode(`${path}: error: the file is missing`);
        return bytes !== undefined;
      } catch (error) {
        held = encoder.encode(error instanceof Error ? error.message : String(error));
        return false;
      }
    },
    hostHeldSize: () => Math.min(held.length, 2 ** 31 - 1),
    hostCopyHeld: (at: number) => bytesAt(at, held.length).set(held),
    hostDeliver(report: number, reportLength: number, json: number, jsonLength: number) {
      outcome = { report: JSON.parse(textAt(report, reportLength)), json: textAt(json, jsonLength) };
    },
  });
  try {
    importer.hazumiImport?.();
  } catch (error) {
    if (!(error instanceof WebAssembly.RuntimeError)) throw error;
  }

  if (!outcome) throw new HazumiError("limitExceeded", `${file}: error: the importer ran out of memory`);
  const { report, json } = outcome;
  if ("error" in report) throw new HazumiError(errorCodes[report.code - 1] ?? "badFile", report.error);
  return { file, json, ...report };
}

/**
 * Imports files that were dropped or picked together: the first scene file, or else the first glTF file, or else
 * the first mesh. The files that it refers to are found among the others by name.
 */
export async function importFiles(files: Iterable<File>): Promise<ImportedScene> {
  const all = [...files];
  const main = [/\.jsonc?$/i, /\.(gltf|glb)$/i, /\.(obj|stl)$/i]
    .map((kind) => all.find(({ name }) => kind.test(name)))
    .find((file) => file !== undefined);
  if (!main) {
    const names = all.map(({ name }) => name).join(", ") || "no files";
    throw new HazumiError("badFile", `${names}: error: expected a .json, .gltf, .glb, .obj or .stl file`);
  }

  // A browser tells no folders, and the systems that people export on ignore case and the form of accents.
  const keyOf = (path: string) => (path.split("/").at(-1) ?? "").normalize().toLowerCase();
  const find = (path: string) =>
    all.find(({ name }) => name === path) ?? all.find(({ name }) => keyOf(name) === keyOf(path));
  const contents = new Map<File | undefined, Uint8Array>();
  for (const file of all) contents.set(file, new Uint8Array(await file.arrayBuffer()));

  const imported = await importScene(main.name, (path) => {
    const bytes = contents.get(find(path));
    if (!bytes) throw new Error(`${path}: error: the file is missing; add it together with ${main.name}`);
    return bytes;
  });
  for (const model of imported.models) model.file = find(model.file)?.name ?? model.file;
  return imported;
}
