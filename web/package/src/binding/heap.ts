// The engine's memory, as JavaScript sees it.
import { HazumiError } from "../error.js";
import type { Exports } from "./instance.js";

export class Heap {
  readonly #exports: Exports;
  /** Holds the arguments and results of the call under way. */
  readonly arena: number;
  /** The lists of that call, by address and by value, so that one which many shapes share is copied once. */
  readonly listsRead = new Map<number, unknown>();
  readonly listsWritten = new Map<unknown, { items: number; count: number; codec: unknown }>();
  /** While a step is under way, this throws for the functions that may not be called. */
  guard: ((name: string) => void) | undefined;
  #bytes = new Uint8Array();
  #view = new DataView(this.#bytes.buffer);

  constructor(exports: Exports) {
    this.#exports = exports;
    this.arena = this.run("hazumiCreateArena");
  }

  /** Growing the memory empties its old views. */
  get bytes(): Uint8Array<ArrayBuffer> {
    if (this.#bytes.length === 0) this.#refresh();
    return this.#bytes;
  }

  get view(): DataView {
    if (this.#bytes.length === 0) this.#refresh();
    return this.#view;
  }

  #refresh(): void {
    this.#bytes = new Uint8Array(this.#exports.memory.buffer);
    this.#view = new DataView(this.#bytes.buffer);
  }

  function(name: string): Exports[string] {
    this.guard?.(name);
    return this.#exports[name] as Exports[string];
  }

  run(name: string, ...values: (number | bigint)[]): number {
    return this.function(name)(...values);
  }

  /** Zeroed bytes that last until `clear`. */
  allocate(size: number): number {
    const at = size < 2 ** 31 ? this.run("hazumiAllocate", this.arena, size) >>> 0 : 0;
    if (at === 0) throw new HazumiError("limitExceeded", `there is no memory for ${size} bytes`);
    return at;
  }

  clear(): void {
    this.run("hazumiClearArena", this.arena);
    this.forgetLists();
  }

  /** Between two calls, their caller may change what a list holds. */
  forgetLists(): void {
    if (this.listsRead.size > 0) this.listsRead.clear();
    if (this.listsWritten.size > 0) this.listsWritten.clear();
  }
}
