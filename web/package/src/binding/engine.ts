// One instance of the engine, with a memory of its own, and the way its C functions are called.
import { type ErrorCode, HazumiError } from "../error.js";
import type { StepHooks } from "../types/calls.js";
import type { Diagnostic, ParseOptions } from "../types/scene.js";
import { type Codec, expected, Mismatch, uint32, writeFresh } from "./codec.js";
import { ContactCaller } from "./contact-hooks.js";
import { Heap } from "./heap.js";
import { instantiate } from "./instance.js";
import { readText, text } from "./lists.js";
import { diagnostic, mesh } from "./structs.js";
import { withHandle } from "./values.js";

/** A number as it is, or a value to be passed by its address, with its name for messages. */
export type Argument = number | bigint | readonly [codec: Codec<unknown>, value: unknown, name?: string];

const errorCodes: readonly ErrorCode[] = ["invalidValue", "staleHandle", "limitExceeded", "badFile"];

/** Turns a codec's complaint into the error that users see. */
export function explain(error: unknown, name = ""): unknown {
  if (!(error instanceof Mismatch)) return error;
  const path = (name + error.path).replace(/^\./, "");
  return new HazumiError("invalidValue", path ? `${path}: ${error.complaint}` : error.complaint);
}

/** A number or a flag that is passed by value. */
export function plain(name: string, value: unknown, type: "number" | "boolean" = "number"): number {
  if (typeof value !== type) throw explain(expected(`a ${type}`, value), name);
  return Number(value);
}

export class Engine {
  /** Answers the scene reader, while it runs. */
  loadModel: ParseOptions["loadModel"];
  readonly contacts: ContactCaller = new ContactCaller(this);
  #heap: Heap | undefined;
  #epitaph = "";
  #depth = 0;
  #hookDepth = 0; // of the scope whose hooks are running
  #stepHook: (after: number) => void = () => {};

  constructor(module: WebAssembly.Module) {
    const hostLoadModel = (file: number, out: number) => this.#giveModel(file >>> 0, out >>> 0);
    this.#heap = new Heap(
      instantiate(module, {
        hostLoadModel,
        hostStepHook: (after: number) => this.#stepHook(after),
        ...this.contacts.imports,
      }),
    );
  }

  get stopped(): boolean {
    return this.#heap === undefined;
  }

  get heap(): Heap {
    if (!this.#heap) throw new HazumiError("staleHandle", this.#epitaph);
    return this.#heap;
  }

  stop(epitaph: string): void {
    this.#heap = undefined;
    this.#epitaph = epitaph;
  }

  /** What is allocated in `work` lasts until it ends. A caller's getter may come back in here meanwhile. */
  scope<T>(work: (heap: Heap) => T): T {
    const heap = this.heap;
    ++this.#depth;
    try {
      return work(heap);
    } catch (error) {
      if (!(error instanceof WebAssembly.RuntimeError)) throw explain(error);
      const epitaph = `the engine stopped, most likely for want of memory, and its world is lost (${error.message})`;
      this.stop(epitaph);
      throw new HazumiError("limitExceeded", epitaph);
    } finally {
      if (--this.#depth === 0) this.#heap?.clear();
      else if (this.#depth === this.#hookDepth) this.#heap?.forgetLists();
    }
  }

  /**
   * Runs `work` with the address of C hooks that call these. An exception must not unwind through the engine's
   * frames, so the first is held back until the end, and no hook is called after it.
   */
  withHooks<T>(hooks: StepHooks, work: (address: number) => T): T {
    const outer = [this.#stepHook, this.#hookDepth] as const;
    const thrown: unknown[] = [];
    this.#stepHook = (after) => {
      this.#hookDepth = this.#depth;
      try {
        if (thrown.length === 0 && !this.stopped) (after ? hooks.after : hooks.before)?.call(hooks);
      } catch (error) {
        thrown.push(error);
      }
    };
    let result: T;
    try {
      result = work(this.heap.run("hazumiHostStepHooks"));
    } finally {
      [this.#stepHook, this.#hookDepth] = outer;
    }
    if (thrown.length > 0) throw thrown[0];
    return result;
  }

  /** Within a scope: what the C function receives for an argument. */
  place(argument: Argument): number | bigint {
    if (typeof argument !== "object") return argument;
    const [codec, value, name] = argument;
    const at = this.heap.allocate(codec.size);
    try {
      writeFresh(this.heap, codec, at, value);
    } catch (error) {
      throw explain(error, name);
    }
    return at;
  }

  /** Calls a function that returns a status, and whose last parameter, if there is an `output`, receives it. */
  call<T = void>(name: string, inputs: readonly Argument[], output?: Codec<T>): T {
    return this.scope((heap) => {
      const values = inputs.map((input) => this.place(input));
      const out = output ? heap.allocate(output.size) : 0;
      if (output) values.push(out);
      this.check(heap.function(name)(...values));
      return output?.read(heap, out) as T;
    });
  }

  /** Calls a function that returns a struct. */
  compute<T>(name: string, inputs: readonly Argument[], output: Codec<T>): T {
    return this.scope((heap) => {
      const out = heap.allocate(output.size);
      heap.run(name, out, ...inputs.map((input) => this.place(input)));
      return output.read(heap, out);
    });
  }

  /** Calls a function whose last parameters are an arena, its output and a diagnostic. */
  diagnose<T>(name: string, inputs: readonly Argument[], output: Codec<T>): T {
    return this.scope((heap) => {
      const out = heap.allocate(output.size);
      const faultAt = heap.allocate(diagnostic.size);
      const status = heap.run(name, ...inputs.map((input) => this.place(input)), heap.arena, out, faultAt);
      const fault = diagnostic.read(heap, faultAt);
      this.check(status, fault.message ? fault : undefined);
      return output.read(heap, out);
    });
  }

  check(status: number, fault?: Diagnostic): void {
    if (status === 0) return;
    const message = fault?.text || withHandle(readText(this.heap, this.heap.run("hazumiErrorMessage") >>> 0));
    throw new HazumiError(errorCodes[status - 1] ?? "invalidValue", message, fault);
  }

  /** Returns null, or why there is no mesh. An exception must not unwind through the engine's frames. */
  #giveModel(file: number, out: number): number {
    try {
      mesh.write(this.heap, out, this.loadModel?.(readText(this.heap, file)));
      return 0;
    } catch (thrown) {
      const error = explain(thrown, "loadModel()");
      return uint32.read(this.heap, Number(this.place([text, error instanceof Error ? error.message : `${error}`])));
    }
  }
}

const maxKeptBytes = 32 << 20;

/** Runs jobs that need no world. A memory never shrinks, so an engine that a large job has swollen is let go. */
export function workshop(start: () => Engine) {
  let kept: Engine | undefined;
  return <R>(work: (engine: Engine, arena: number) => R): R => {
    const engine = kept ?? start();
    kept = undefined;
    try {
      return engine.scope((heap) => work(engine, heap.arena));
    } finally {
      if (!engine.stopped && engine.heap.bytes.length <= maxKeptBytes) kept = engine;
    }
  };
}
