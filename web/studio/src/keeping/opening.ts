// Makes scenes of the files that were dropped or picked together, and says what became of the rest.

import { parseScene } from "hazumi/scene";
import { messageOf } from "../common/dom.ts";
import { importFrom, plainMessage } from "../simulation/meshes.ts";
import type { Files, Look, Source } from "../simulation/source.ts";
import { MissingFile } from "../simulation/source.ts";
import { withMeshFiles } from "../text/mesh-files.ts";
import { lonelyModel } from "../text/starters.ts";
import { mostBytes, mostFiles, tooMuch, unpack } from "./archive.ts";
import { filesNamedIn, isModelFile, isSceneFile, referringText } from "./references.ts";

export interface Opening {
  sources: Source[];
  /** Files that are of no use until others come. */
  waiting: Files;
  remarks: string[];
}

/** Opens any zip archives among them. Files go by their names alone, so of two with one name the first is taken. */
export async function readFiles(given: File[]): Promise<{ files: Files; remarks: string[] }> {
  if (given.length === 0) throw new Error("There are no files in that folder.");
  if (given.length > mostFiles || given.reduce((sum, { size }) => sum + size, 0) > mostBytes) throw new Error(tooMuch);
  const files: Files = new Map();
  const remarks: string[] = [];
  for (const file of given) {
    const bytes = new Uint8Array(await file.arrayBuffer());
    const refuse = (error: unknown) => Promise.reject(new Error(`${file.name} cannot be opened: ${messageOf(error)}`));
    const contents = /\.zip$/i.test(file.name) ? await unpack(bytes).catch(refuse) : new Map([[file.name, bytes]]);
    for (const [name, content] of contents) {
      if (files.has(name)) remarks.push(`Two files are called ${name}, and only the first was opened.`);
      else files.set(name, content);
    }
  }
  return { files, remarks };
}

/** Each scene file, and each model that none of them names, is a scene. `earlier` files were waiting for these. */
export async function makeScenes(dropped: Files, earlier: Files): Promise<Opening> {
  const files = new Map([...earlier, ...dropped]);
  const opening: Opening = { sources: [], waiting: new Map(), remarks: [] };
  const used = new Set<string>();
  const use = (own: Files) => {
    for (const name of own.keys()) used.add(name);
    return own;
  };
  for (const [file, bytes] of files) {
    if (!isSceneFile(file)) continue;
    const text = decode(bytes);
    opening.sources.push({ key: "", file, text, files: use(filesNamedIn(text, files)), looks: [] });
    used.add(file);
  }
  for (const [file, bytes] of files) {
    if (!isModelFile(file) || used.has(file)) continue;
    await addModel(opening, file, use(filesNamedIn(referringText(file, bytes), files).set(file, bytes)));
  }

  const spare = [...dropped].filter(([name]) => !used.has(name));
  for (const [name, bytes] of spare) opening.waiting.set(name, bytes);
  if (spare.length > 0) opening.remarks.push(spareRemark(spare.map(([name]) => name)));
  return opening;
}

function spareRemark(names: string[]): string {
  const list = names.length > 5 ? `${names.slice(0, 5).join(", ")} and ${names.length - 5} more` : names.join(", ");
  return `Not opened: ${list}. The studio opens .json, .gltf, .glb, .obj and .stl files, and the files that those name.`;
}

async function addModel(opening: Opening, file: string, files: Files): Promise<void> {
  try {
    const { json, models, warnings } = await importFrom(files, file);
    const { objects } = parseScene(json, { file });
    // Objects are named, not numbered, so that they keep their looks when the text is edited.
    const looks = models.flatMap(({ object, node }): Look[] => {
      const found = objects[object];
      if (!found || node === undefined) return [];
      const { position, rotation, motion } = found.body;
      return [
        { object: found.name, file, node: { index: node, start: { position, rotation }, moves: motion !== "fixed" } },
      ];
    });
    const stem = file.replace(/\.\w+$/, "");
    const lonely = models.length > looks.length && objects[0] ? lonelyModel(file, objects[0].body) : undefined;
    const { text, files: meshes = [] } = lonely ? { text: lonely } : withMeshFiles(json, stem);
    opening.sources.push({ key: "", file: `${stem}.json`, text, files: new Map([...files, ...meshes]), looks });
    opening.remarks.push(...warnings.map(plainMessage));
  } catch (error) {
    if (!(error instanceof MissingFile)) return void opening.remarks.push(messageOf(error));
    opening.remarks.push(`${file} needs ${error.file}. Drop or open that file now.`);
    for (const [name, bytes] of files) opening.waiting.set(name, bytes);
  }
}

/** UTF-8, or the UTF-16 that Notepad and PowerShell write. */
function decode(bytes: Uint8Array): string {
  return new TextDecoder(bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8").decode(bytes);
}
