// A hand that holds a patch of a soft body. Like a Grab it acts by impulses, and so leaves nothing in the snapshots.

import type { SoftBodyId, World } from "hazumi";
import { Vector3 } from "three";

/** The share of the way to the hand that the patch tries to cover in a second. */
const eagerness = 14; // 1/s
/** Of the body's points, and at most so many. */
const [patchShare, maxPatch] = [0.12, 150];
/** The patch is pulled no harder than this, which lifts the whole body a few times over. */
const maxAcceleration = 300; // m/s²

export class SoftGrab {
  /** Where the hand is. */
  readonly target: Vector3;
  private readonly patch: number[];
  private readonly pointMass: number;

  constructor(
    private readonly world: World,
    readonly body: SoftBodyId,
    private readonly held: number,
  ) {
    const { points, mass } = world.describe(body);
    const count = points.length / 3;
    const middle = new Vector3().fromArray(points, 3 * held);
    const distances = Array.from({ length: count }, (_, point) =>
      new Vector3().fromArray(points, 3 * point).distanceTo(middle),
    );
    const nearestFirst = [...distances.keys()].sort((a, b) => (distances[a] ?? 0) - (distances[b] ?? 0));
    this.patch = nearestFirst.slice(0, Math.min(Math.ceil(patchShare * count), maxPatch));
    this.pointMass = mass / count;
    this.target = this.point();
  }

  point(): Vector3 {
    return new Vector3(...this.world.softPoint(this.body, this.held).position);
  }

  /** Call it before each step. */
  pull(target = this.target): void {
    const { world, body, patch } = this;
    const { deltaTime } = world.settings();
    const change = target
      .clone()
      .sub(this.point())
      .multiplyScalar(Math.min(eagerness, 0.5 / deltaTime));
    for (const point of patch)
      change.addScaledVector(new Vector3(...world.softPoint(body, point).velocity), -1 / patch.length);
    const impulse = change.clampLength(0, maxAcceleration * deltaTime).multiplyScalar(this.pointMass);
    for (const point of patch) world.pushPoint(body, point, impulse);
  }
}
