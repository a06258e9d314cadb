import { isDevice, isSameFile, readFile } from "./files.js";
import type { RunOptions } from "./options.js";

const mostSceneMiB = 256;
const mostModelMiB = 512;

/** The scene as JSON that needs no other file. The importer is loaded only for a file that may need it. */
export async function sceneText({ scene, out, saveState }: RunOptions): Promise<Uint8Array | string> {
  const isJson = !/\.(gltf|glb|obj|stl)$/i.test(scene);
  const bytes = readFile(scene, isJson ? mostSceneMiB : mostModelMiB);
  if (isJson && !Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).includes('"model"')) return bytes;

  const { importScene } = await import("../import.js");
  let clash: string | undefined;
  const { json, warnings } = await importScene(scene, (path) => {
    if (path === scene) return bytes;
    if (isSameFile(out, path) || isSameFile(saveState, path)) clash = path;
    if (isDevice(path)) throw new Error(`${path}: error: this is no ordinary file`);
    return readFile(path, mostModelMiB);
  });
  if (clash) throw new Error(`${clash}: error: the scene needs this file, so no output may replace it`);
  for (const warning of warnings) console.error(warning);
  return json;
}
