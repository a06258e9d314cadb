// Calls a game's hooks on contacts. They run in the middle of a step, so they are kept from changing the world, and an
// exception is held back until the step is over, as it must not unwind through the engine's frames.
import { HazumiError } from "../error.js";
import type { ContactHooks } from "../types/calls.js";
import { checkBits, expected, isObject, within } from "./codec.js";
import type { Heap } from "./heap.js";
import { bodyPair, pendingContact } from "./structs.js";

/** What it needs of its Engine. */
interface Engine {
  readonly heap: Heap;
  readonly stopped: boolean;
  scope<T>(work: (heap: Heap) => T): T;
  call(name: string, inputs: readonly (number | bigint)[]): void;
}

const onlyReads =
  /^hazumi(Allocate|ErrorMessage|MaterialOf|MassProperties|(Default|Describe|Contains)\w+|(Body|Joint|Character)State)$/;

function guard(name: string): void {
  if (!onlyReads.test(name))
    throw new HazumiError("invalidValue", `a hook on contacts may only read bodies, and tried ${name}`);
}

export class ContactCaller {
  readonly #engine: Engine;
  #hooks: ContactHooks = {};
  #thrown: unknown[] = [];

  readonly imports = {
    hostFilterPair: (at: number) =>
      this.#ask((heap) => {
        const { a, b } = bodyPair.read(heap, at >>> 0);
        return Boolean(this.#hooks.filterPair?.(a, b));
      }) ?? true,
    hostChangeContact: (at: number) =>
      this.#ask((heap) => {
        const contact = pendingContact.read(heap, at >>> 0);
        this.#hooks.changeContact?.(contact);
        pendingContact.write(heap, at >>> 0, contact);
      }),
  };

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  install(world: number, hooks: ContactHooks): void {
    this.#engine.scope(() => {
      if (!isObject(hooks as unknown)) throw within("hooks", expected("an object", hooks));
      const wanted = (["filterPair", "changeContact"] as const).map((name) => {
        const hook: unknown = hooks[name];
        if (hook !== undefined && typeof hook !== "function")
          throw within(`hooks.${name}`, expected("a function", hook));
        return Number(hook !== undefined);
      });
      this.#engine.call("hazumiSetHostContactHooks", [world, checkBits(hooks.layers ?? -1), ...wanted]);
    });
    this.#hooks = hooks;
  }

  /** Throws what a hook threw first. None has been called since then. */
  rethrow(): void {
    if (this.#thrown.length > 0) throw this.#thrown.pop();
  }

  #ask<T>(hook: (heap: Heap) => T): T | undefined {
    if (this.#thrown.length > 0 || this.#engine.stopped) return undefined;
    const { heap } = this.#engine;
    heap.guard = guard;
    try {
      return this.#engine.scope(hook);
    } catch (error) {
      this.#thrown.push(error);
      return undefined;
    } finally {
      heap.guard = undefined;
    }
  }
}
