// Which files belong together. A scene names its models, a .gltf its .bin, an .obj its .mtl, and that its pictures.

import { type Files, plainName } from "../simulation/source.ts";

export const isSceneFile = (name: string) => /\.jsonc?$/i.test(name);
export const isModelFile = (name: string) => /\.(gltf|glb|obj|stl)$/i.test(name);

/** The part of a file in which it may name others. */
export function referringText(name: string, bytes: Uint8Array): string {
  const jsonOfGlb = () => bytes.subarray(20, 20 + new DataView(bytes.buffer, bytes.byteOffset).getUint32(12, true));
  if (/\.glb$/i.test(name) && bytes.length >= 20) return new TextDecoder().decode(jsonOfGlb());
  if (/\.(gltf|mtl)$/i.test(name)) return new TextDecoder().decode(bytes);
  // Exporters put their own file's name in a comment, so only these lines count.
  const libraries = /\.obj$/i.test(name) ? new TextDecoder().decode(bytes).match(/^mtllib.*/gm) : null;
  return libraries?.join("\n") ?? "";
}

/** Those of `files` that the text names, and those that they name in turn. */
export function filesNamedIn(text: string, files: Files): Files {
  const found: Files = new Map();
  const texts = [text];
  for (const each of texts) {
    const plain = plainName(unescaped(each));
    for (const [name, bytes] of files) {
      if (found.has(name) || isSceneFile(name) || !holdsName(plain, plainName(name))) continue;
      found.set(name, bytes);
      texts.push(referringText(name, bytes));
    }
  }
  return found;
}

/** As a whole name, so that "football.obj" does not claim "ball.obj". */
function holdsName(text: string, name: string): boolean {
  return ['"', "/", "\\", " ", "\t"].some((before) => text.includes(before + name));
}

/** Undoes JSON's \u00e9 and a URI's %20. */
function unescaped(text: string): string {
  const fromUri = (run: string) =>
    new TextDecoder().decode(Uint8Array.from(run.split("%").slice(1), (hex) => Number.parseInt(hex, 16)));
  return text
    .replace(/\\u([\da-f]{4})/gi, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)))
    .replace(/(%[\da-f]{2})+/gi, fromUri);
}
