// A hand that holds a point of a body. It acts by impulses, so it leaves nothing behind in the world's snapshots.

import { type BodyId, type BodyState, triangulate, type World } from "hazumi";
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
  /** The corners of the body's surface in its own axes, and their scale. */
  private readonly corners: Float32Array;
  private readonly scale: Vector3;
  private readonly mask: bigint;

  constructor(
    private readonly world: World,
    readonly body: BodyId,
    point: Vector3,
    private readonly isFixed: (body: BodyId) => boolean,
  ) {
    const { position, rotation } = world.state(body);
    const { shape, scale, filter } = world.describe(body);
    this.corners = shape.type === "none" ? new Float32Array(3) : triangulate(shape).vertices;
    this.scale = new Vector3(...scale);
    this.mask = filter.mask;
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
  pull(target = this.target): void {
    const { world, body } = this;
    if (!world.contains(body)) return;
    const { mass, inertia, inertiaRotation } = world.massProperties(body);
    if (!Number.isFinite(mass)) return;
    const { deltaTime } = world.settings();
    const state = world.state(body);
    const spin = new Vector3(...state.angularVelocity).multiplyScalar(Math.exp(-spinDamping * deltaTime));
    const point = this.point(state);
    const arm = point.clone().sub(new Vector3(...state.centerOfMass));
    const wanted = this.freeWay(target.clone().sub(point), state).multiplyScalar(Math.min(eagerness, 0.5 / deltaTime));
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

  /**
   * As much of a way as floors and walls leave free. Pulled on into one, the body would strike it anew in each step,
   * and leap off when it is let go.
   */
  private freeWay(way: Vector3, state: BodyState): Vector3 {
    const { world, body } = this;
    const stopAt = (normal: Vector3, gap: number) =>
      way.addScaledVector(normal, Math.max(0, -way.dot(normal) - Math.max(gap, 0)));
    // A corner has three sides.
    for (let side = 0; side < 3 && way.lengthSq() > 1e-12; side++) {
      const hit = world.castRay({ origin: state.centerOfMass, direction: way }, { moving: false, mask: this.mask });
      if (!hit || hit.distance === 0) break;
      const normal = new Vector3(...hit.normal);
      const height = new Vector3(...state.position).sub(new Vector3(...hit.point)).dot(normal);
      stopAt(normal, height - this.reach(normal.clone().negate(), state));
    }
    // What touches the body off its centre's line.
    for (const { other, normal } of world.contacts(body)) {
      if (this.isFixed(other.body)) stopAt(new Vector3(...normal), 0);
    }
    return way;
  }

  /** m; how far the body's surface lies from its origin, along a direction in the world. */
  private reach(direction: Vector3, { rotation }: BodyState): number {
    const along = direction.applyQuaternion(new Quaternion(...rotation).invert()).multiply(this.scale);
    const corner = new Vector3();
    let farthest = -Infinity;
    for (let at = 0; at < this.corners.length; at += 3) {
      farthest = Math.max(farthest, corner.fromArray(this.corners, at).dot(along));
    }
    return farthest;
  }
}
