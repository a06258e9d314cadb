// Reads poses for drawing. It runs for every body in every frame, so it allocates nothing for a body.
import { HazumiError } from "../error.js";
import type { BodyId, PoseTarget } from "../types/values.js";
import { type Engine, explain } from "./engine.js";
import { bodyId, pose, position } from "./values.js";

const batch = 256; // bodies in one call of the engine
const rotationOffset = position.size;
const numbersPerPose = 7;

export class PoseReader {
  readonly #engine: Engine;
  readonly #world: number;
  readonly #ids: number;
  readonly #poses: number;

  constructor(engine: Engine, world: number) {
    this.#world = world;
    const { heap } = engine;
    const lasting = heap.run("hazumiCreateArena");
    this.#engine = engine;
    this.#ids = heap.run("hazumiAllocate", lasting, batch * bodyId.size) >>> 0;
    this.#poses = heap.run("hazumiAllocate", lasting, batch * pose.size) >>> 0;
  }

  #ask(slot: number, body: unknown): void {
    try {
      bodyId.write(this.#engine.heap, this.#ids + slot * bodyId.size, body);
    } catch (error) {
      throw explain(error, "body");
    }
  }

  #fetch(count: number): DataView {
    const engine = this.#engine;
    engine.check(engine.heap.function("hazumiInterpolatedPoses")(this.#world, this.#ids, count, this.#poses));
    return engine.heap.view;
  }

  copyOne(body: BodyId, target: PoseTarget): void {
    this.#ask(0, body);
    const view = this.#fetch(1);
    const at = this.#poses;
    const x = view.getFloat32(at + rotationOffset, true);
    const y = view.getFloat32(at + rotationOffset + 4, true);
    const z = view.getFloat32(at + rotationOffset + 8, true);
    const w = view.getFloat32(at + rotationOffset + 12, true);
    target.position.set(view.getFloat64(at, true), view.getFloat64(at + 8, true), view.getFloat64(at + 16, true));
    target.quaternion.set(x, y, z, w);
  }

  copyMany(bodies: ArrayLike<BodyId>, out: Float32Array | Float64Array): void {
    const needed = bodies.length * numbersPerPose;
    if (!(out.length >= needed)) {
      throw new HazumiError("invalidValue", `out: expected room for ${needed} numbers, found ${out.length}`);
    }
    for (let first = 0; first < bodies.length; first += batch) {
      const count = Math.min(batch, bodies.length - first);
      for (let slot = 0; slot < count; ++slot) this.#ask(slot, bodies[first + slot]);
      const view = this.#fetch(count);
      for (let slot = 0; slot < count; ++slot) {
        const from = this.#poses + slot * pose.size;
        const to = (first + slot) * numbersPerPose;
        for (let axis = 0; axis < 3; ++axis) out[to + axis] = view.getFloat64(from + 8 * axis, true);
        for (let axis = 0; axis < 4; ++axis)
          out[to + 3 + axis] = view.getFloat32(from + rotationOffset + 4 * axis, true);
      }
    }
  }
}
