// A hand that holds a point of a body. It acts by impulses, so it leaves nothing behind in the world's snapshots.

import type { BodyId, World } from "hazumi";
import { Quaternion, Vector3 } from "three";

/** The share of the way to the hand that the point tries to cover in a second. */
const eagerness = 14; // 1/s
/** Without it the body would spin about the held point for ever. */
const spinDamping = 5; // 1/s

export class Grab {
  /** Where the hand is. */
  readonly target: Vector3;
  private readonly local: Vector3;

  constructor(
    private readonly world: World,
    readonly body: BodyId,
    point: Vector3,
  ) {
    const { position, rotation } = world.state(body);
    this.target = point.clone();
    this.local = point
      .clone()
      .sub(new Vector3(...position))
      .applyQuaternion(new Quaternion(...rotation).invert());
  }

  /** The held point, as it is drawn. */
  point(pose = this.world.interpolatedPose(this.body)): Vector3 {
    return this.local
      .clone()
      .applyQuaternion(new Quaternion(...pose.rotation))
      .add(new Vector3(...pose.position));
  }

  /** Call it before each step. */
  pull(): void {
    const { world, body } = this;
    const { mass, inertia, inertiaRotation } = world.massProperties(body);
    if (!Number.isFinite(mass)) return;
    const { deltaTime } = world.settings();
    const state = world.state(body);
    const spin = new Vector3(...state.angularVelocity).multiplyScalar(Math.exp(-spinDamping * deltaTime));
    const point = this.point(state);
    const arm = point.clone().sub(new Vector3(...state.centerOfMass));
    const wanted = this.target
      .clone()
      .sub(point)
      .multiplyScalar(Math.min(eagerness, 0.5 / deltaTime));
    const change = wanted.sub(spin.clone().cross(arm)).sub(new Vector3(...state.velocity));

    // The mass felt at the point along n is 1 / (1/m + (r x n) . I^-1 (r x n)).
    const toPrincipal = new Quaternion(...state.rotation).multiply(new Quaternion(...inertiaRotation)).invert();
    const lever = arm.cross(change.clone().normalize()).applyQuaternion(toPrincipal);
    const turning = lever.toArray().reduce((sum, part, axis) => sum + part ** 2 / (inertia[axis] || Infinity), 0);
    world.setAngularVelocity(body, spin);
    world.applyImpulse(body, change.multiplyScalar(0.8 / (1 / mass + turning)).clampLength(0, mass * 1000), point);
  }
}
