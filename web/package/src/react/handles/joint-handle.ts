// Joints as Rapier describes and drives them. It measures its second body from its first, so that one is `a` here.
import type { Quaternion as QuaternionProp, Vector3 as VectorProp } from "@react-three/fiber";
import { Quaternion, Vector3 } from "three";
import type { Fields, Input, JointDef, JointFrames, JointId, Pose, Quat, Vec3 } from "../../index.js";
import { type Vector, vec3, vectorOf } from "../core/values.js";
import type { RapierRigidBody } from "./body-handles.js";
import type { Owners } from "./owners.js";

export type Point = VectorProp | Vector;
export type Turn = QuaternionProp | (Vector & { w: number });

/** A joint without its bodies. Rapier's `limits` and `limitsEnabled` may be set on it. */
export type JointData = Omit<Input<JointDef>, "a" | "b" | "limits"> & {
  limits?: [min: number, max: number];
  limitsEnabled?: boolean;
};

function pointOf(point: Point): Vec3 {
  if (typeof point === "number") return [point, point, point];
  return "x" in point ? [point.x, point.y, point.z] : [point[0], point[1], point[2] ?? 0];
}

function turnOf(turn: Turn): Quat {
  return typeof turn === "object" && "w" in turn ? [turn.x, turn.y, turn.z, turn.w] : ([...(turn as Quat)] as Quat);
}

function framesOf(anchor1: Point, anchor2: Point, turn1: Turn = [0, 0, 0, 1], turn2 = turn1): { frames: JointFrames } {
  const frame = (anchor: Point, turn: Turn): Pose => ({ position: pointOf(anchor), rotation: turnOf(turn) });
  return { frames: { a: frame(anchor2, turn2), b: frame(anchor1, turn1) } };
}

/** A frame's x is the joint's axis. */
function along(axis: Point): Quaternion {
  const direction = new Vector3(...pointOf(axis));
  if (!(direction.length() > 0)) throw new TypeError(`axis: expected a direction, found [${direction.toArray()}]`);
  return new Quaternion().setFromUnitVectors(new Vector3(1, 0, 0), direction.normalize());
}

/** Each anchor, frame and axis is in its own body's axes. */
export const JointData = {
  fixed: (anchor1: Point, frame1: Turn, anchor2: Point, frame2: Turn): JointData => ({
    type: "fixed",
    ...framesOf(anchor1, anchor2, frame1, frame2),
  }),
  spherical: (anchor1: Point, anchor2: Point): JointData => ({ type: "ball", ...framesOf(anchor1, anchor2) }),
  revolute: (anchor1: Point, anchor2: Point, axis: Point): JointData => ({
    type: "hinge",
    ...framesOf(anchor1, anchor2, along(axis)),
  }),
  prismatic: (anchor1: Point, anchor2: Point, axis: Point): JointData => ({
    type: "slider",
    ...framesOf(anchor1, anchor2, along(axis)),
  }),
  rope: (length: number, anchor1: Point, anchor2: Point): JointData => ({
    type: "rope",
    length,
    ...framesOf(anchor1, anchor2),
  }),
  spring: (length: number, stiffness: number, damping: number, anchor1: Point, anchor2: Point): JointData => ({
    type: "spring",
    length,
    spring: { stiffness, damping },
    ...framesOf(anchor1, anchor2),
  }),
};

/** As in Rapier, the two bodies collide unless they are told not to. */
export function jointDefOf({ limits, limitsEnabled, ...def }: JointData): Input<JointDef> {
  return { collide: true, ...def, ...(limitsEnabled && limits && { limit: { min: limits[0], max: limits[1] } }) };
}

export const MotorModel = { AccelerationBased: 0, ForceBased: 1 } as const;

export class ImpulseJoint {
  readonly #owners: Owners;
  readonly #id: () => JointId | undefined;
  #scaleByMass = true;

  constructor(owners: Owners, id: () => JointId | undefined) {
    this.#owners = owners;
    this.#id = id;
  }

  /** For the calls of `usePhysics().world`. */
  get id(): JointId {
    return this.#id() as JointId;
  }

  get handle(): number {
    return this.id;
  }

  isValid(): boolean {
    return this.#owners.simulation.world.contains(this.#id());
  }

  body1(): RapierRigidBody {
    return this.#owners.of(this.#def.b ?? this.#def.a).handle as RapierRigidBody;
  }

  body2(): RapierRigidBody {
    return this.#owners.of(this.#def.a).handle as RapierRigidBody;
  }

  anchor1(): Vector {
    return vectorOf((this.#def.frames as JointFrames).b.position);
  }

  anchor2(): Vector {
    return vectorOf((this.#def.frames as JointFrames).a.position);
  }

  setAnchor1(anchor: Vector): void {
    this.#change({ frames: { b: { position: vec3(anchor) } } });
  }

  setAnchor2(anchor: Vector): void {
    this.#change({ frames: { a: { position: vec3(anchor) } } });
  }

  contactsEnabled(): boolean {
    return this.#def.collide;
  }

  setContactsEnabled(collide: boolean): void {
    this.#change({ collide });
  }

  limitsEnabled(): boolean {
    return this.#def.limit !== undefined;
  }

  limitsMin(): number {
    return this.#def.limit?.min ?? -Infinity;
  }

  limitsMax(): number {
    return this.#def.limit?.max ?? Infinity;
  }

  setLimits(min: number, max: number): void {
    this.#change({ limit: { min, max } });
  }

  /** One of `rapier.MotorModel`: whether the motor's gains give an acceleration, as by default, or a force. */
  configureMotorModel(model: number): void {
    this.#scaleByMass = model === MotorModel.AccelerationBased;
    if (this.#def.motor) this.#change({ motor: { scaleByMass: this.#scaleByMass } });
  }

  configureMotorVelocity(velocity: number, damping: number): void {
    this.configureMotor(0, velocity, 0, damping);
  }

  configureMotorPosition(position: number, stiffness: number, damping: number): void {
    this.configureMotor(position, 0, stiffness, damping);
  }

  configureMotor(position: number, velocity: number, stiffness: number, damping: number): void {
    // With no gains at all, Rapier's motor holds its velocity rigidly.
    const spring = stiffness === 0 && damping === 0 ? null : { stiffness, damping };
    const scaleByMass = this.#scaleByMass;
    this.#change({ motor: { position: stiffness === 0 ? null : position, velocity, spring, scaleByMass } });
  }

  get #def(): JointDef {
    return this.#owners.simulation.world.describe(this.id);
  }

  #change(changes: Fields<JointDef>): void {
    this.#owners.simulation.world.changeJoint(this.id, changes);
    this.#owners.simulation.invalidate();
  }
}
