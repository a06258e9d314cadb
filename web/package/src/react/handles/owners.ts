// From the engine's ids back to the components that they belong to.
import { Matrix4, type Object3D } from "three";
import { type BodyId, HazumiError } from "../../index.js";
import type { BodyOptions } from "../core/options.js";
import { placementOf } from "../core/placement.js";
import type { Simulation } from "../core/simulation.js";
import { type BodyOwner, type ColliderOwner, RapierCollider, RapierRigidBody } from "./body-handles.js";

export class Owners {
  readonly known = new Map<BodyId, BodyOwner>();
  /** Those that have a handler of any event. While there are none, no event is read. */
  readonly listeners = new Set<BodyOwner>();

  /** Whether any has been breakable. Until then, no debris is looked for. */
  mayBreak = false;

  constructor(readonly simulation: Simulation) {}

  /** A body that a game added to the world itself gets an owner on the spot. */
  of(id: BodyId): BodyOwner {
    return this.known.get(id) ?? new PlainBody(this.simulation, id);
  }

  remove(id: BodyId): void {
    this.listeners.delete(this.known.get(id) as BodyOwner);
    this.known.delete(id);
  }

  /** Call it when an owner's props, or its colliders', are new. */
  review(owner: BodyOwner): void {
    const listens = [owner, ...owner.colliders].some(({ props }) => eventKeys.some((key) => Reflect.get(props, key)));
    if (listens) this.listeners.add(owner);
    else this.listeners.delete(owner);
  }
}

export const eventKeys = [
  "onCollisionEnter",
  "onCollisionExit",
  "onIntersectionEnter",
  "onIntersectionExit",
  "onContactForce",
  "onSleep",
  "onWake",
  "onBreak",
] as const;

export function colliderOf(body: BodyOwner, part: number): ColliderOwner | undefined {
  return body.colliders[Math.min(part, body.colliders.length - 1)];
}

/** A body that no RigidBody made, such as a character's. It counts as one collider. */
export class PlainBody implements BodyOwner {
  readonly handle: RapierRigidBody = new RapierRigidBody(this);
  readonly colliders: ColliderOwner[] = [new PlainCollider(this)];
  props: object = {};
  form: unknown;

  constructor(
    readonly simulation: Simulation,
    readonly id: BodyId,
    readonly object: Object3D | undefined = undefined,
  ) {
    this.handle.userData = object?.userData;
  }

  get isValid(): boolean {
    return this.simulation.world.contains(this.id);
  }

  get options(): BodyOptions {
    const { motion, sensor, material, filter } = this.simulation.world.describe(this.id);
    return {
      type: motion === "kinematic" ? "kinematicVelocity" : motion,
      sensor,
      friction: material.dynamicFriction,
      restitution: material.restitution,
      collisionGroups: Number(((filter.layers & 0xffffn) << 16n) | (filter.mask & 0xffffn)),
    };
  }

  change(): never {
    throw new HazumiError("invalidValue", "no RigidBody made this body: change it through usePhysics().world");
  }
}

class PlainCollider implements ColliderOwner {
  readonly handle: RapierCollider = new RapierCollider(this);
  readonly placement = placementOf(new Matrix4());
  readonly props = {};

  constructor(readonly body: PlainBody) {}

  get object() {
    return this.body.object;
  }

  get options() {
    return this.body.options;
  }

  change(): never {
    return this.body.change();
  }
}
