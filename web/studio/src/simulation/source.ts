// Where scenes come from: the gallery, a link, or files that the user opened.

import type { Pose } from "hazumi";

/** By file name. */
export type Files = Map<string, Uint8Array<ArrayBuffer>>;

/** The part of a model file that an object is drawn as. */
export interface Look {
  object: string;
  file: string;
  /** A glTF node, and where its object stood in the file. By default the whole file is the look. */
  node?: { index: number; start: Pose; moves: boolean } | undefined;
}

/** It is stored as it is here, so a change needs a migration. */
export interface Source {
  /** Names it and its edits in storage. */
  key: string;
  /** What its sender called it, if it came in a link. */
  name?: string;
  file: string;
  text: string;
  /** What its text may name as models. */
  files: Files;
  /** For a text that was made from a model file, and so names none. */
  looks: Look[];
}

export class MissingFile extends Error {
  constructor(readonly file: string) {
    super(`${file} is missing. Drop or open that file to add it to the scene`);
  }
}

/** The systems that people export on ignore case and the form of accents. */
export function plainName(text: string): string {
  return text.normalize().toLowerCase();
}

export function lastPart(path: string): string {
  return path.split(/[\\/]/).at(-1) ?? path;
}

/** Files are kept without their folders, so a reference is found by its last part. */
export function findFile(files: Files, path: string): Uint8Array<ArrayBuffer> | undefined {
  const name = lastPart(path);
  return files.get(name) ?? [...files].find(([other]) => plainName(other) === plainName(name))?.[1];
}
