// Reads the points of a soft body for drawing. It runs in every frame, so it keeps its room in the engine's memory.
import type { SoftBodyId } from "../types/values.js";
import { type Engine, explain } from "./engine.js";
import { softBodyState } from "./structs.js";
import { position, softBodyId, vec3 } from "./values.js";

const originOffset = softBodyId.size;
const stateOffset = originOffset + position.size;
const pointsOffset = stateOffset + softBodyState.size;

export class PointReader {
  readonly #engine: Engine;
  readonly #world: number;
  #arena = 0;
  /** Holds an id, the origin, a state and then the points. */
  #room = 0;
  #capacity = -1;

  constructor(engine: Engine, world: number) {
    this.#engine = engine;
    this.#world = world;
  }

  copy(softBody: SoftBodyId, out: Float32Array): void {
    const engine = this.#engine;
    const { heap } = engine;
    const capacity = Math.floor(out.length / 3);
    if (capacity > this.#capacity) {
      this.#arena ||= heap.run("hazumiCreateArena");
      heap.run("hazumiClearArena", this.#arena);
      this.#room = heap.run("hazumiAllocate", this.#arena, pointsOffset + capacity * vec3.size) >>> 0;
      this.#capacity = capacity;
    }
    const room = this.#room;
    try {
      softBodyId.write(heap, room, softBody);
    } catch (error) {
      throw explain(error, "softBody");
    }
    const points = room + pointsOffset;
    engine.check(heap.function("hazumiSoftBodyState")(this.#world, room, room + stateOffset));
    engine.check(heap.function("hazumiInterpolatedPoints")(this.#world, room, points, capacity, room + originOffset));
    const { view } = heap;
    const numbers = 3 * view.getUint32(room + stateOffset, true);
    for (let at = 0; at < numbers; ++at) out[at] = view.getFloat32(points + 4 * at, true);
  }
}
