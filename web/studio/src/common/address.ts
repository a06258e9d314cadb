// The studio's addresses, which people keep and pass on. Version 1:
//
//   #v=1&scene=NAME   a scene of the gallery, by its file's name without ".json"
//   #v=1&own          the file that was last opened in this browser
//
// Without `v` an address is of version 1. Anything else is the gallery.

const version = 1;

export type Address =
  | { page: "gallery" }
  | { page: "scene"; name: string }
  | { page: "own" }
  /** From a later release. */
  | { page: "newer" };

export const ownAddress = `#v=${version}&own`;

export function sceneAddress(name: string): string {
  return `#${new URLSearchParams({ v: String(version), scene: name })}`;
}

export function readAddress(hash: string): Address {
  const fields = new URLSearchParams(hash.slice(1));
  if (Number(fields.get("v")) > version) return { page: "newer" };
  const name = fields.get("scene");
  if (name) return { page: "scene", name };
  return { page: fields.has("own") ? "own" : "gallery" };
}
