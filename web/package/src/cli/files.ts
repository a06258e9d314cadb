import { randomUUID } from "node:crypto";
import * as fs from "node:fs";
import { dirname, join, resolve } from "node:path";
import { getSystemErrorMap } from "node:util";

/** Gives a failure the file's name, as the native command does. */
function attempt<T>(path: string, verb: "read" | "write", work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { errno = 0, message } = error as NodeJS.ErrnoException;
    throw new Error(`${path}: error: cannot ${verb} the file: ${getSystemErrorMap().get(errno)?.[1] ?? message}`);
  }
}

function status(path: string): fs.Stats | undefined {
  return fs.existsSync(path) ? fs.statSync(path) : undefined;
}

export function isDevice(path: string): boolean {
  const found = status(path);
  return (
    path === "/dev/stdout" || path === "/dev/stderr" || (found !== undefined && !found.isFile() && !found.isDirectory())
  );
}

export function isSameFile(a: string | undefined, b: string | undefined): boolean {
  if (a === undefined || b === undefined || isDevice(a)) return false;
  const [first, second] = [status(a), status(b)];
  return first && second ? first.dev === second.dev && first.ino === second.ino : resolve(a) === resolve(b);
}

/** Reads a pipe too, and stops at the limit even if that never ends. */
export function readFile(path: string, mostMiB: number): Uint8Array {
  return attempt(path, "read", () => {
    const file = fs.openSync(path, "r");
    try {
      const blocks: Uint8Array[] = [];
      for (let size = 0; Math.max(size, fs.fstatSync(file).size) <= mostMiB * 2 ** 20; ) {
        const block = Buffer.allocUnsafe(1 << 16);
        const count = fs.readSync(file, block);
        if (count === 0) return Buffer.concat(blocks);
        blocks.push(block.subarray(0, count));
        size += count;
      }
      throw new Error(`it is larger than the limit of ${mostMiB} MiB`);
    } finally {
      fs.closeSync(file);
    }
  });
}

/** A file that appears whole or not at all: it is written beside its place, and then renamed. */
export class OutputFile {
  readonly #path: string;
  readonly #target: string;
  readonly #temporary: string | undefined;
  readonly #file: number;

  constructor(path: string) {
    const old = status(path);
    this.#path = path;
    this.#target = old && !isDevice(path) ? fs.realpathSync(path) : path;
    this.#temporary = isDevice(path) ? undefined : join(dirname(this.#target), `.hazumi-${randomUUID()}.tmp`);
    this.#file = attempt(path, "write", () => {
      if (!this.#temporary) return fs.openSync(path, "a");
      if (old) fs.closeSync(fs.openSync(path, "r+")); // renaming would replace even a read-only file
      return fs.openSync(this.#temporary, "wx", old?.mode);
    });
  }

  write(bytes: Uint8Array): void {
    attempt(this.#path, "write", () => fs.writeFileSync(this.#file, bytes));
  }

  close(): void {
    attempt(this.#path, "write", () => {
      if (this.#temporary) fs.fsyncSync(this.#file);
      fs.closeSync(this.#file);
    });
  }

  commit(): void {
    attempt(this.#path, "write", () => this.#temporary && fs.renameSync(this.#temporary, this.#target));
  }

  /** Does nothing after `commit`. */
  discard(): void {
    if (this.#temporary) fs.rmSync(this.#temporary, { force: true });
  }
}
