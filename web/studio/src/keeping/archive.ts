// A scene with its models as one zip archive.

import type { Files, Source } from "../simulation/source.ts";
import { filesNamedIn } from "./references.ts";

/** The most that is opened at once, from an archive or from a folder. */
export const mostFiles = 500;
export const mostBytes = 512 * 2 ** 20;
export const tooMuch = `That is too much to open at once: the limit is ${mostFiles} files and ${mostBytes / 2 ** 20} MB.`;

const loadZip = () => import("three/addons/libs/fflate.module.js");

/** The files that a text needs. One that was made from a glTF level names that file only in its title. */
export function modelsOf({ files, looks }: Source, text: string): Files {
  const candidates = [...files].filter(([name]) => !looks.some((look) => look.file === name));
  return filesNamedIn(text, new Map(candidates));
}

export async function packScene(source: Source, file: string, text: string): Promise<Uint8Array<ArrayBuffer>> {
  const { zipSync } = await loadZip();
  const entries = Object.fromEntries([[file, new TextEncoder().encode(text)], ...modelsOf(source, text)]);
  // A fixed date gives the same scene the same link.
  return new Uint8Array(zipSync(entries, { level: 9, mtime: new Date(2000, 0) }));
}

/** Folders inside it are left out of the names. */
export async function unpack(archive: Uint8Array): Promise<Files> {
  const { unzipSync } = await loadZip();
  let [count, bytes] = [0, 0];
  const filter = ({ name, originalSize }: { name: string; originalSize: number }) => {
    bytes += originalSize;
    if (++count > mostFiles || bytes > mostBytes) throw new RangeError(tooMuch);
    return !/\/$|(^|\/)\./.test(name);
  };
  const entries = Object.entries(unzipSync(archive, { filter }));
  return new Map(entries.map(([path, content]) => [path.slice(path.lastIndexOf("/") + 1), new Uint8Array(content)]));
}
