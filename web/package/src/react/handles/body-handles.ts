// What the refs of bodies and colliders hold. Their methods are Rapier's, so that code written for it runs as it is.
import { type Object3D, Quaternion, Vector3 } from "three";
import { type BodyDef, type BodyId, HazumiError, type Input, type Pose } from "../../index.js";
import type { DebrisLook } from "../../three/debris-meshes.js";
import { type BodyOptions, bodyTypes, type CoefficientCombineRule, type ColliderOptions } from "../core/options.js";
import type { Placement } from "../core/placement.js";
import type { Outline } from "../core/shapes.js";
import type { Simulation } from "../core/simulation.js";
import { quat, type Rotation, rotationOf, type Vector, vec3, vectorOf } from "../core/values.js";

/** What stands behind a body's handle. */
export interface BodyOwner {
  readonly simulation: Simulation;
  readonly id: BodyId;
  readonly isValid: boolean;
  /** Undefined for the fixed body that carries a collider outside any RigidBody. */
  readonly handle: RapierRigidBody | undefined;
  readonly object: Object3D | undefined;
  /** By the number of their part. */
  readonly colliders: readonly ColliderOwner[];
  /** The latest, for their event handlers. */
  readonly props: object;
  readonly options: BodyOptions;
  /** Another value whenever its shape is. */
  readonly form: unknown;
  readonly look?: DebrisLook;
  change(options: BodyOptions): void;
}

export type ColliderState = ColliderOptions & Partial<Outline> & { enabled?: boolean };

export interface ColliderOwner {
  readonly body: BodyOwner;
  readonly handle: RapierCollider;
  readonly object: Object3D | undefined;
  readonly props: object;
  readonly options: ColliderState;
  /** In its body's axes, before that body's scale. */
  readonly placement: Placement;
  change(options: ColliderState): void;
}

/** A body. Whatever changes it wakes it, so the `wakeUp` arguments are not needed. */
export class RapierRigidBody {
  userData: unknown;
  readonly #owner: BodyOwner;

  constructor(owner: BodyOwner) {
    this.#owner = owner;
  }

  /** For the calls of `usePhysics().world`. */
  get id(): BodyId {
    return this.#owner.id;
  }

  get handle(): number {
    return this.id;
  }

  isValid(): boolean {
    return this.#owner.isValid;
  }

  translation(): Vector {
    return vectorOf(this.#state.position);
  }

  rotation(): Rotation {
    return rotationOf(this.#state.rotation);
  }

  linvel(): Vector {
    return vectorOf(this.#motion.velocity);
  }

  angvel(): Vector {
    return vectorOf(this.#motion.angularVelocity);
  }

  velocityAtPoint(point: Vector): Vector {
    const { x, y, z } = vec3(this.angvel()).cross(vec3(point).sub(this.worldCom())).add(this.linvel());
    return { x, y, z };
  }

  setTranslation(position: Vector, _wakeUp?: boolean): void {
    this.#teleport({ position });
  }

  setRotation(rotation: Rotation, _wakeUp?: boolean): void {
    this.#teleport({ rotation });
  }

  setLinvel(velocity: Vector, _wakeUp?: boolean): void {
    if (this.#owner.options.type !== "kinematicPosition") this.#edit.setVelocity(this.id, velocity);
  }

  setAngvel(velocity: Vector, _wakeUp?: boolean): void {
    if (this.#owner.options.type !== "kinematicPosition") this.#edit.setAngularVelocity(this.id, velocity);
  }

  setNextKinematicTranslation(position: Vector): void {
    this.#aim({ position: vec3(position) });
  }

  setNextKinematicRotation(rotation: Rotation): void {
    this.#aim({ rotation: quat(rotation) });
  }

  nextTranslation(): Vector {
    const { x, y, z } = (this.#target?.position as Vector | undefined) ?? this.translation();
    return { x, y, z };
  }

  nextRotation(): Rotation {
    const { x, y, z, w } = (this.#target?.rotation as Rotation | undefined) ?? this.rotation();
    return { x, y, z, w };
  }

  applyImpulse(impulse: Vector, _wakeUp?: boolean): void {
    this.#edit.applyImpulse(this.id, impulse);
  }

  applyImpulseAtPoint(impulse: Vector, point: Vector, _wakeUp?: boolean): void {
    this.#edit.applyImpulse(this.id, impulse, point);
  }

  applyTorqueImpulse(impulse: Vector, _wakeUp?: boolean): void {
    this.#edit.applyAngularImpulse(this.id, impulse);
  }

  /** It acts in every step until `resetForces`. */
  addForce(force: Vector, _wakeUp?: boolean): void {
    this.#load(vec3(force).add(this.userForce()), this.userTorque());
  }

  /** It acts in every step until `resetTorques`. */
  addTorque(torque: Vector, _wakeUp?: boolean): void {
    this.#load(this.userForce(), vec3(torque).add(this.userTorque()));
  }

  addForceAtPoint(force: Vector, point: Vector, _wakeUp?: boolean): void {
    const torque = vec3(point).sub(this.worldCom()).cross(force);
    this.#load(vec3(force).add(this.userForce()), torque.add(this.userTorque()));
  }

  resetForces(_wakeUp?: boolean): void {
    this.#load(vec3(), this.userTorque());
  }

  resetTorques(_wakeUp?: boolean): void {
    this.#load(this.userForce(), vec3());
  }

  userForce(): Vector {
    return vectorOf(this.#owner.simulation.loads.get(this.id)?.force ?? [0, 0, 0]);
  }

  userTorque(): Vector {
    return vectorOf(this.#owner.simulation.loads.get(this.id)?.torque ?? [0, 0, 0]);
  }

  mass(): number {
    return this.#world.massProperties(this.id).mass;
  }

  localCom(): Vector {
    return vectorOf(this.#world.massProperties(this.id).centerOfMass);
  }

  worldCom(): Vector {
    return vectorOf(this.#state.centerOfMass);
  }

  principalInertia(): Vector {
    return vectorOf(this.#world.massProperties(this.id).inertia);
  }

  setAdditionalMass(additionalMass: number, _wakeUp?: boolean): void {
    this.#owner.change({ additionalMass });
  }

  /** One of `rapier.RigidBodyType`. */
  bodyType(): number {
    return bodyTypes.indexOf(this.#owner.options.type ?? "dynamic");
  }

  setBodyType(type: number, _wakeUp?: boolean): void {
    if (!bodyTypes[type]) throw new HazumiError("invalidValue", `type: expected 0, 1, 2 or 3, found ${type}`);
    this.#owner.change({ type: bodyTypes[type] });
  }

  isDynamic(): boolean {
    return this.bodyType() === 0;
  }

  isFixed(): boolean {
    return this.bodyType() === 1;
  }

  isKinematic(): boolean {
    return this.bodyType() >= 2;
  }

  lockTranslations(locked: boolean, _wakeUp?: boolean): void {
    this.setEnabledTranslations(!locked, !locked, !locked);
  }

  lockRotations(locked: boolean, _wakeUp?: boolean): void {
    this.setEnabledRotations(!locked, !locked, !locked);
  }

  setEnabledTranslations(x: boolean, y: boolean, z: boolean, _wakeUp?: boolean): void {
    this.#owner.change({ enabledTranslations: [x, y, z] });
  }

  setEnabledRotations(x: boolean, y: boolean, z: boolean, _wakeUp?: boolean): void {
    this.#owner.change({ enabledRotations: [x, y, z] });
  }

  gravityScale(): number {
    return this.#world.describe(this.id).gravityScale;
  }

  setGravityScale(gravityScale: number, _wakeUp?: boolean): void {
    this.#change({ gravityScale });
  }

  linearDamping(): number {
    return this.#world.describe(this.id).linearDamping;
  }

  setLinearDamping(linearDamping: number): void {
    this.#change({ linearDamping });
  }

  angularDamping(): number {
    return this.#world.describe(this.id).angularDamping;
  }

  setAngularDamping(angularDamping: number): void {
    this.#change({ angularDamping });
  }

  isEnabled(): boolean {
    return this.#world.describe(this.id).enabled;
  }

  setEnabled(enabled: boolean): void {
    this.#edit.setEnabled(this.id, enabled);
  }

  isSleeping(): boolean {
    return this.#state.asleep;
  }

  isMoving(): boolean {
    const { velocity, angularVelocity } = this.#motion;
    return [...velocity, ...angularVelocity].some((speed) => speed !== 0);
  }

  wakeUp(): void {
    this.#edit.wake(this.id);
  }

  /** Changes nothing: every fast body is swept. */
  enableCcd(_enabled: boolean): void {}

  numColliders(): number {
    return this.#owner.colliders.length;
  }

  collider(index: number): RapierCollider {
    const collider = this.#owner.colliders[index];
    if (!collider) throw new HazumiError("invalidValue", `the body has no collider ${index}`);
    return collider.handle;
  }

  get #world() {
    return this.#owner.simulation.world;
  }

  /** The world, for a change that should be seen. */
  get #edit() {
    this.#owner.simulation.invalidate();
    return this.#world;
  }

  get #state() {
    return this.#world.state(this.id);
  }

  get #motion() {
    const move = this.#owner.simulation.moves.get(this.id);
    return move && this.#owner.options.type === "kinematicPosition" ? move : this.#state;
  }

  get #target() {
    return this.#owner.simulation.targets.get(this.id);
  }

  #change(changes: Input<BodyDef>): void {
    this.#edit.changeBody(this.id, changes);
  }

  #teleport(pose: Input<Pose>): void {
    this.#edit.setPose(this.id, pose);
    if (this.#target) this.#aim(pose.position ? { position: this.translation() } : { rotation: this.rotation() });
  }

  #aim(pose: { position?: Vector; rotation?: Rotation }): void {
    requireFinite("the next pose", [...vec3(pose.position), ...quat(pose.rotation)]);
    this.#owner.simulation.invalidate();
    if (this.isKinematic()) this.#owner.simulation.targets.set(this.id, { ...this.#target, ...pose });
  }

  #load(force: Vector, torque: Vector): void {
    const load = { force: vec3(force).toArray(), torque: vec3(torque).toArray() };
    const numbers = [...load.force, ...load.torque];
    requireFinite("a force or torque", numbers);
    const { loads, invalidate } = this.#owner.simulation;
    if (numbers.every((value) => value === 0)) loads.delete(this.id);
    else loads.set(this.id, load);
    invalidate();
  }
}

/** For values that the engine only sees in a later step, when the caller can no longer be told. */
function requireFinite(name: string, numbers: number[]): void {
  if (!numbers.every(Number.isFinite)) throw new HazumiError("invalidValue", `${name}: expected finite numbers`);
}

let collidersMade = 0;

/** One part of a body's shape. */
export class RapierCollider {
  readonly handle = ++collidersMade;
  readonly #owner: ColliderOwner;

  constructor(owner: ColliderOwner) {
    this.#owner = owner;
  }

  isValid(): boolean {
    const { body } = this.#owner;
    return body.isValid && (body.colliders.includes(this.#owner) || !this.isEnabled());
  }

  parent(): RapierRigidBody | null {
    return this.#owner.body.handle ?? null;
  }

  translation(): Vector {
    const { simulation, id } = this.#owner.body;
    const { position, rotation, scale } = simulation.world.describe(id);
    const arm = new Vector3(...scale).multiply(this.#owner.placement.position);
    const { x, y, z } = arm.applyQuaternion(new Quaternion(...rotation)).add(vectorOf(position));
    return { x, y, z };
  }

  rotation(): Rotation {
    const { simulation, id } = this.#owner.body;
    const turn = new Quaternion(...simulation.world.state(id).rotation);
    return rotationOf(turn.multiply(this.#owner.placement.quaternion).toArray());
  }

  isSensor(): boolean {
    return this.#owner.options.sensor ?? false;
  }

  setSensor(sensor: boolean): void {
    this.#owner.change({ sensor });
  }

  isEnabled(): boolean {
    return this.#owner.options.enabled ?? true;
  }

  setEnabled(enabled: boolean): void {
    this.#owner.change({ enabled });
  }

  friction(): number {
    return this.#owner.options.friction ?? 0.5;
  }

  setFriction(friction: number): void {
    this.#owner.change({ friction });
  }

  setFrictionCombineRule(frictionCombineRule: CoefficientCombineRule): void {
    this.#owner.change({ frictionCombineRule });
  }

  restitution(): number {
    return this.#owner.options.restitution ?? 0;
  }

  setRestitution(restitution: number): void {
    this.#owner.change({ restitution });
  }

  setRestitutionCombineRule(restitutionCombineRule: CoefficientCombineRule): void {
    this.#owner.change({ restitutionCombineRule });
  }

  collisionGroups(): number {
    return (this.#owner.options.collisionGroups ?? -1) >>> 0;
  }

  setCollisionGroups(collisionGroups: number): void {
    this.#owner.change({ collisionGroups });
  }

  setDensity(density: number): void {
    this.#owner.change({ density, mass: undefined, massProperties: undefined });
  }

  setMass(mass: number): void {
    this.#owner.change({ mass, massProperties: undefined });
  }
}
