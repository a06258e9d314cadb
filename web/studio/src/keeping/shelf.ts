// What the studio keeps in the browser. It is IndexedDB, since a mesh would not fit in localStorage. Where that is
// blocked or full, things last until the page is closed, and the caller is told.

import { createStore, del, get, keys, type UseStore, update } from "idb-keyval";

/** "conflict": another tab wrote the entry since this one read it, and it was left as that tab wrote it. */
export type Outcome = "saved" | "unsaved" | "conflict";

interface Entry<Value> {
  version: number;
  value: Value | undefined;
  /** New with each write. */
  stamp?: string;
}

export function randomId(): string {
  return [...crypto.getRandomValues(new Uint32Array(2))].map((word) => word.toString(36)).join("");
}

export class Shelf<Value> {
  /** What storage does not hold, whether it is on its way or was refused. */
  private readonly unsaved = new Map<string, { value: Value | undefined }>();
  /** Each entry's stamp, as this tab last saw it. */
  private readonly seen = new Map<string, string | undefined>();
  private readonly store: UseStore;
  private lastWrite: Promise<unknown> = Promise.resolve();

  /** Entries of any other `version` read as missing. */
  constructor(
    name: string,
    private readonly version: number,
  ) {
    this.store = createStore(`hazumi.studio.${name}`, "entries");
  }

  /** Whether closing the page would lose this entry, or by default any. */
  isUnsaved(key?: string): boolean {
    return key === undefined ? this.unsaved.size > 0 : this.unsaved.has(key);
  }

  async keys(): Promise<string[]> {
    const stored = await this.attempt(() => keys<string>(this.store));
    return [...new Set([...(stored ?? []), ...this.unsaved.keys()])];
  }

  async read(key: string): Promise<Value | undefined> {
    await this.lastWrite;
    if (this.unsaved.has(key)) return this.unsaved.get(key)?.value;
    const entry = await this.attempt(() => get<Entry<Value>>(key, this.store));
    this.seen.set(key, entry?.stamp);
    return entry?.version === this.version ? entry.value : undefined;
  }

  /** Writes go one at a time, since each must know the stamp of the one before. */
  write(key: string, value: Value | undefined): Promise<Outcome> {
    const pending = { value };
    this.unsaved.set(key, pending);
    const outcome = this.lastWrite.then(async () => {
      const result = await this.put(key, value);
      if (result !== "unsaved" && this.unsaved.get(key) === pending) this.unsaved.delete(key);
      return result;
    });
    this.lastWrite = outcome;
    return outcome;
  }

  async remove(key: string): Promise<void> {
    await this.lastWrite;
    await this.attempt(() => del(key, this.store));
    this.unsaved.delete(key);
    this.seen.delete(key);
  }

  private async put(key: string, value: Value | undefined): Promise<Outcome> {
    const entry = { version: this.version, value, stamp: randomId() };
    let conflicts = false;
    // One transaction compares and writes, so no tab can come between.
    const replace = (stored: Entry<Value> | undefined) => {
      conflicts = this.seen.has(key) && this.seen.get(key) !== stored?.stamp;
      if (conflicts) throw new Error("written by another tab");
      return entry;
    };
    try {
      await update(key, replace, this.store);
      this.seen.set(key, entry.stamp);
      return "saved";
    } catch {
      return conflicts ? "conflict" : "unsaved";
    }
  }

  /** Storage that is blocked reads as empty. */
  private async attempt<Result>(request: () => Promise<Result>): Promise<Result | undefined> {
    try {
      return await request();
    } catch {
      return undefined;
    }
  }
}
