// What the studio keeps in the browser: edits, opened files and gallery pictures. It is IndexedDB, since a mesh
// would not fit in localStorage. Where that is blocked or full, things last until the page is closed.

import { createStore, get, set, type UseStore } from "idb-keyval";

export class Shelf<Value> {
  private readonly unsaved = new Map<string, Value | undefined>();
  private readonly name: string;
  private readonly version: number;
  private store: UseStore | undefined;

  /** Entries of any other `version` read as missing. */
  constructor(name: string, version: number) {
    this.name = `hazumi.studio.${name}`;
    this.version = version;
  }

  async read(key: string): Promise<Value | undefined> {
    if (this.unsaved.has(key)) return this.unsaved.get(key);
    try {
      const entry = await get<{ version: number; value: Value }>(key, this.open());
      return entry?.version === this.version ? entry.value : undefined;
    } catch {
      return undefined;
    }
  }

  async write(key: string, value: Value | undefined): Promise<void> {
    try {
      await set(key, { version: this.version, value }, this.open());
      this.unsaved.delete(key);
    } catch {
      this.unsaved.set(key, value);
    }
  }

  private open(): UseStore {
    this.store ??= createStore(this.name, "entries");
    return this.store;
  }
}
