// Model files, through the engine's importer, which is only fetched when a scene has one.

import type { Fields, Mesh } from "hazumi";
import type { ImportedScene } from "hazumi/import";
import { parseScene } from "hazumi/scene";
import { messageOf } from "../common/dom.ts";
import { shapeOf } from "../drawing/looks.ts";
import { type Files, findFile, lastPart, MissingFile } from "./source.ts";
import { withUnpacked } from "./unpacking.ts";

/** The importer writes for a terminal: "file:line:column: error: message", and then the line itself. */
export function plainMessage(text: string): string {
  const [headline = ""] = text.split("\n");
  const [, file, line, severity, message] = /^(.*?)(?::(\d+)(?::\d+)?)?: (error|warning): (.*)/.exec(headline) ?? [];
  if (!file) return headline;
  return `${file}${severity === "error" ? " cannot be opened" : ""}: ${message}${line ? ` (line ${line})` : ""}.`;
}

export async function importFrom(files: Files, file: string): Promise<ImportedScene> {
  const { importScene } = await import("hazumi/import");
  const plain = await withUnpacked(files, file);
  let missing: string | undefined;
  const read = (path: string) => {
    const bytes = findFile(plain, path);
    if (!bytes) missing = lastPart(path);
    return bytes;
  };
  return importScene(file, read).catch((error) => {
    throw missing ? new MissingFile(missing) : new Error(plainMessage(messageOf(error)));
  });
}

/** All of a model file as one mesh. The importer gives that for a scene that holds nothing but the model. */
export async function importMesh(files: Files, path: string): Promise<Fields<Mesh>> {
  const holder = new TextEncoder().encode(JSON.stringify({ type: "model", arg: lastPart(path) }));
  const plain = await withUnpacked(files, path);
  const { json } = await importFrom(new Map(plain).set("model.json", holder), "model.json").catch(async (error) => {
    // The model's own error is clearer than the one that passes it on.
    await importFrom(files, lastPart(path));
    throw error;
  });
  const [object] = parseScene(json).objects;
  const shape = object && shapeOf(object);
  if (shape?.type !== "mesh") throw new Error(`${path} holds no mesh`);
  return { vertices: shape.vertices, indices: shape.indices, faceSizes: shape.faceSizes };
}
