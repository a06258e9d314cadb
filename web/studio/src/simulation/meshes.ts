// Model files, through the engine's importer, which is only fetched when a scene has one.

import type { Fields, Mesh } from "hazumi";
import type { ImportedScene } from "hazumi/import";
import { parseScene } from "hazumi/scene";
import { messageOf } from "../common/dom.ts";
import { shapeOf } from "../drawing/looks.ts";
import { type Files, findFile, lastPart } from "./source.ts";

export class MissingFile extends Error {
  constructor(readonly file: string) {
    super(`${file} is missing. Drop or open that file to add it to the scene`);
  }
}

/** The importer writes for a terminal: "file:line:column: error: message", and then the line itself. */
export function plainMessage(text: string): string {
  const [headline = ""] = text.split("\n");
  const [, file, line, severity, message] = /^(.*?)(?::(\d+)(?::\d+)?)?: (error|warning): (.*)/.exec(headline) ?? [];
  if (!file) return headline;
  return `${file}${severity === "error" ? " cannot be opened" : ""}: ${message}${line ? ` (line ${line})` : ""}.`;
}

export async function importFrom(files: Files, file: string): Promise<ImportedScene> {
  const { importScene } = await import("hazumi/import");
  let missing: string | undefined;
  const read = (path: string) => {
    const bytes = findFile(files, path);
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
  const { json } = await importFrom(new Map(files).set("model.json", holder), "model.json").catch(async (error) => {
    // The model's own error is clearer than the one that passes it on.
    await importFrom(files, lastPart(path));
    throw error;
  });
  const [object] = parseScene(json).objects;
  const shape = object && shapeOf(object);
  if (shape?.type !== "mesh") throw new Error(`${path} holds no mesh`);
  return { vertices: shape.vertices, indices: shape.indices, faceSizes: shape.faceSizes };
}
