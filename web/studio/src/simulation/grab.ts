// A hand that holds a point of a body. It acts by impulses, so it leaves nothing behind in the world's snapshots.

import type { BodyId, World } from "hazumi";
import { Matrix3, Quaternion, Vector3 } from "three";

/** The share of the way to the hand that the point tries to cover in a second. */
const eagerness = 14; // 1/s
/** Without it the body would swing about the held point for ever. */
const spinDamping = 12; // 1/s
const maxSpeedChange = 100; // m/s in a step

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

    // An impulse P at the arm r changes the point's velocity by P / m + (I^-1 (r x P)) x r. Invert that map.
    const fromPrincipal = new Quaternion(...state.rotation).multiply(new Quaternion(...inertiaRotation));
    const toPrincipal = fromPrincipal.clone().invert();
    const inverseInertia = new Vector3().fromArray(inertia.map((moment) => (moment > 0 ? 1 / moment : 0)));
    const response = (impulse: Vector3) => {
      const turn = arm.clone().cross(impulse).applyQuaternion(toPrincipal).multiply(inverseInertia);
      return turn
        .applyQuaternion(fromPrincipal)
        .cross(arm)
        .addScaledVector(impulse, 1 / mass);
    };
    const columns = [0, 1, 2].flatMap((axis) => response(new Vector3().setComponent(axis, 1)).toArray());
    const impulse = change.applyMatrix3(new Matrix3().fromArray(columns).invert());
    world.setAngularVelocity(body, spin);
    world.applyImpulse(body, impulse.clampLength(0, mass * maxSpeedChange), point);
  }
}
