// A scene packed into an address, so that it can be sent with no server: a zip archive of its files, in base64url.

import type { Source } from "../simulation/source.ts";
import { packScene, unpack } from "./archive.ts";

/** The key of a scene that came in a link, until it is edited or kept. */
export const sharedKey = "shared";

/** Browsers take far more, but mail and chat programs cut long links. */
export const longestLink = 16_000;

/** The text goes by its name in a link. A name is as free as a title, so it is escaped. */
export async function packLink(source: Source, name: string, text: string): Promise<string> {
  const bytes = await packScene(source, `${encodeURIComponent(name).replaceAll(".", "%2E")}.json`, text);
  const binary = Array.from(bytes, (byte) => String.fromCharCode(byte)).join("");
  return btoa(binary).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpackLink(data: string): Promise<Source> {
  try {
    // A link at the end of a sentence may have taken the full stop along.
    const [letters = ""] = /^[\w-]*/.exec(data) ?? [];
    if (letters.length > longestLink) throw new RangeError();
    const binary = atob(letters.replaceAll("-", "+").replaceAll("_", "/"));
    const files = await unpack(Uint8Array.from(binary, (letter) => letter.charCodeAt(0)));
    const [entry, bytes] = [...files].find(([file]) => file.endsWith(".json")) ?? [];
    if (!entry) throw new RangeError();
    files.delete(entry);
    const name = decodeURIComponent(entry.slice(0, -".json".length));
    return { key: sharedKey, name, file: `${name}.json`, text: new TextDecoder().decode(bytes), files, looks: [] };
  } catch {
    throw new Error("This link is damaged or cut short. Ask for it again, or for the scene's file.");
  }
}
