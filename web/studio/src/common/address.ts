// The studio's addresses, which people keep and pass on. Each names the first version that knows it.
//
//   #v=1&scene=NAME   a scene of the gallery, by its file's name without ".json"
//   #v=1&own          the one file that version 1 kept, or else the latest of My scenes
//   #v=2&own=ID       one of My scenes
//   #v=2&shared=DATA  a whole scene, packed by keeping/link.ts
//   #v=2&format       the page about the scene format
//
// Without `v` an address is of version 1. Anything else is the gallery.

const latestVersion = 2;

export type Address =
  | { page: "gallery" | "format" }
  | { page: "scene"; name: string }
  | { page: "own"; id?: string }
  | { page: "shared"; data: string }
  /** From a later release. */
  | { page: "newer" };

export function sceneAddress(name: string): string {
  return `#${new URLSearchParams({ v: "1", scene: name })}`;
}

export function ownAddress(id: string | undefined): string {
  return id ? `#v=2&own=${id}` : "#v=1&own";
}

export function sharedAddress(data: string): string {
  return `#v=2&shared=${data}`;
}

export function readAddress(hash: string): Address {
  const fields = new URLSearchParams(hash.slice(1));
  if (Number(fields.get("v")) > latestVersion) return { page: "newer" };
  const [name, id, data] = ["scene", "own", "shared"].map((key) => fields.get(key) ?? undefined);
  if (name) return { page: "scene", name };
  if (data !== undefined) return { page: "shared", data };
  if (id !== undefined) return id ? { page: "own", id } : { page: "own" };
  return { page: fields.has("format") ? "format" : "gallery" };
}
