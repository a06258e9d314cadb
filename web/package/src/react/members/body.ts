// The body of a RigidBody, of one instance, or of a collider that stands alone.
import { applyProps } from "@react-three/fiber";
import { type InstancedMesh, type Material, Mesh, Object3D } from "three";
import { type BodyDef, type BodyId, type Breakable, HazumiError, type Input } from "../../index.js";
import type { DebrisLook } from "../../three/debris-meshes.js";
import { type BodyOptions, inheritedKeys, type RigidBodyAutoCollider, type Vector3Tuple } from "../core/options.js";
import { copyOf, inWorld, isCollapsed, matrixWithin, type Placement, placementOf } from "../core/placement.js";
import type { Member, Simulation } from "../core/simulation.js";
import { changes, pick, same } from "../core/values.js";
import { RapierRigidBody } from "../handles/body-handles.js";
import type { Owners } from "../handles/owners.js";
import { type Carrier, type Collider, FittedColliders, meshColliders } from "./collider.js";
import { defOf, type Form } from "./form.js";
import { naming } from "./naming.js";

export interface BodyProps extends Omit<BodyOptions, "additionalMass"> {
  /** The collider that each mesh in it gets; by default that of <Physics> */
  colliders?: RigidBodyAutoCollider;
  /** Hidden meshes get one too */
  includeInvisible?: boolean;
  /** m/s, at the start and whenever it changes */
  linearVelocity?: Vector3Tuple;
  /** rad/s, likewise */
  angularVelocity?: Vector3Tuple;
  gravityScale?: number;
  /** 1/s */
  linearDamping?: number;
  /** 1/s */
  angularDamping?: number;
  canSleep?: boolean;
  /** A hard blow breaks it, and its meshes are cut into the pieces. True is like pottery */
  breakable?: boolean | Input<Breakable>;
  /** For the fresh faces of its pieces */
  inside?: Material;
  lockTranslations?: boolean;
  lockRotations?: boolean;
}

/** Where an instance is drawn. */
export interface Seat {
  meshes: { object: Object3D | undefined };
  index: number;
}

/** The fields of a BodyDef that are props as they stand, with the values that they go back to. */
const direct = { gravityScale: 1, linearDamping: 0, angularDamping: 0, canSleep: true };

interface HeldBody {
  readonly id: BodyId;
  /** As the props had them. A prop overrules the handle's setters only when it changes. */
  readonly given: { options: BodyOptions; fields: Input<BodyDef> };
  readonly form: Form;
  readonly colliders: Collider[];
}

export class Body implements Member<HeldBody>, Carrier {
  held: HeldBody | undefined;
  readonly simulation: Simulation;
  readonly handle: RapierRigidBody | undefined;
  object: Object3D | undefined;
  props: BodyProps = {};
  readonly #owners: Owners;
  readonly #mounted = new Set<Collider>();
  readonly #fitted = new FittedColliders(this);
  #seat: Seat | undefined;
  /** In its parent's axes, as the props have it. The object itself moves on. */
  #start: Placement | undefined;
  #placing: Record<string, unknown> = {};
  #scale: Placement["scale"] | undefined;
  #velocities: Pick<BodyDef, "velocity" | "angularVelocity"> | object = {};
  #drawn: unknown[] = [];
  #mustFit = true;
  /** What it held when it last agreed with its props, unless they are newer. */
  #agreed: HeldBody | undefined;

  /** A collider that stands alone has no RigidBody, and so no handle to one. */
  constructor(owners: Owners, isAlone = false) {
    this.#owners = owners;
    this.simulation = owners.simulation;
    this.handle = isAlone ? undefined : new RapierRigidBody(this);
  }

  get id(): BodyId {
    if (!this.simulation.members.has(this)) throw new HazumiError("staleHandle", "the body is not mounted");
    if (!this.held || !this.#agreed) this.sync();
    return (this.held as HeldBody).id;
  }

  get isValid(): boolean {
    return this.simulation.members.has(this) && (!this.held || this.simulation.world.contains(this.held.id));
  }

  get colliders(): Collider[] {
    if (!this.held && this.isValid) this.sync();
    return this.held?.colliders ?? [];
  }

  get options(): BodyOptions {
    return this.held?.form.options ?? optionsOf(this.props);
  }

  /** What its pieces are cut from. The stand-in has the body's whole scale, and only borrows its children. */
  get look(): DebrisLook {
    const outside = new Object3D();
    outside.scale.copy(this.scale);
    const instances = this.#meshes.map((mesh) => {
      const { geometry, material, castShadow, receiveShadow } = mesh;
      return Object.assign(new Mesh(geometry, material), { castShadow, receiveShadow });
    });
    outside.children = [...instances, ...(this.object?.children ?? [])];
    return { outside, inside: this.props.inside };
  }

  /** In the world, with that of its parents. */
  get scale(): Placement["scale"] {
    this.#scale ??= inWorld(this.#start as Placement, this.object?.parent ?? null).scale;
    return this.#scale;
  }

  get form(): unknown {
    return this.held?.form;
  }

  /** Call it in the commit that brought the props, before a frame can move the object. */
  take(props: BodyProps, placing: Record<string, unknown>, seat?: Seat): void {
    const object = this.object as Object3D;
    meshColliders.set(object, false);
    this.#mustFit ||=
      props.colliders !== this.props.colliders || props.includeInvisible !== this.props.includeInvisible;
    this.props = props;
    this.#seat = seat;
    this.#agreed = undefined;
    if (this.#start) this.#move(changes(this.#placing, placing));
    else this.#start = copyOf(object);
    this.#placing = placing;
  }

  attach(collider: Collider): void {
    this.#mounted.add(collider);
    this.#agreed = undefined;
  }

  detach(collider: Collider): void {
    this.#mounted.delete(collider);
    this.#agreed = undefined;
    this.simulation.syncSoon(this);
  }

  /** Looks for meshes again. */
  refit(): void {
    this.#mustFit = true;
    this.#agreed = undefined;
    this.simulation.syncSoon(this);
  }

  change(options: BodyOptions): void {
    if (!this.simulation.world.contains(this.id)) throw new HazumiError("staleHandle", "the body was removed");
    if (!same(this.options, { ...this.options, ...options })) this.#update(options);
  }

  reshape(): void {
    if (this.held) this.#update({});
  }

  sync(): void {
    if (!this.isValid) return;
    const isBare = this.simulation.watchful.has(this);
    if (this.held && this.held === this.#agreed && !isBare) return;
    const hasMeshes = naming("RigidBody", this.object, () => this.#fit(isBare));
    if (!this.held || this.held !== this.#agreed || hasMeshes) this.#update({});
  }

  erase({ id }: HeldBody): void {
    const { world } = this.simulation;
    if (world.contains(id)) world.removeBody(id);
    else for (const { body, origin } of world.debris()) if (origin === id) world.removeBody(body);
  }

  link({ id }: HeldBody): void {
    this.#owners.known.set(id, this);
    this.#agreed = undefined;
  }

  unlink({ id }: HeldBody): void {
    // It was hidden as it broke, and may be made anew.
    if (this.object && this.props.breakable && !this.simulation.world.contains(id)) this.object.visible = true;
    this.#owners.remove(id);
    this.simulation.synchronizer.remove(id);
    this.#drawn = [];
  }

  /** A body with no collider at all looks in every frame, since its model may still be loading. */
  #fit(isBare: boolean): boolean {
    const { colliders: kind = false, includeInvisible = false } = this.props;
    const root = this.#seat?.meshes.object ?? (this.object as Object3D);
    if (this.handle && (this.#mustFit || isBare || this.#fitted.isOutdated)) {
      this.#fitted.fit({ root, kind, includeInvisible, isInstanced: this.#seat !== undefined });
    }
    this.#mustFit = false;
    const hasMeshes = this.#fitted.list.length > 0;
    if (kind && !hasMeshes && this.#mounted.size === 0) this.simulation.watchful.add(this);
    else this.simulation.watchful.delete(this);
    return hasMeshes;
  }

  #update(overrides: BodyOptions): void {
    const { held, props, simulation } = this;
    const given = { options: optionsOf(props), fields: fieldsOf(props) };
    const options = { ...held?.form.options, ...changes(held?.given.options ?? {}, given.options), ...overrides };
    const { colliders, form } = naming("RigidBody", this.object, () => this.#formWith(options));
    const isAlike = held !== undefined && same(held.form, form);
    const velocities = { velocity: props.linearVelocity, angularVelocity: props.angularVelocity };
    const id = naming("RigidBody", this.object, () => {
      const fields = changes(held?.given.fields ?? fieldsOf({}), given.fields);
      const def = { ...(!isAlike && defOf(form)), ...fields, ...changes(held ? this.#velocities : {}, velocities) };
      return held
        ? this.#alter(held, def, options)
        : simulation.world.addBody({ ...def, ...this.#poseAt(this.#start) });
    });
    this.#velocities = velocities;
    simulation.hold(this, { id, given, form: isAlike ? held.form : form, colliders });
    this.#agreed = this.held;
    this.#owners.review(this);
    this.#owners.mayBreak ||= !!props.breakable || "onBreak" in props;
    if (this.handle) this.#draw(id);
  }

  #formWith(options: BodyOptions): Pick<HeldBody, "colliders" | "form"> {
    const object = this.object as Object3D;
    for (const collider of this.#mounted) {
      if (collider.isMoved) collider.placement = placementOf(matrixWithin(collider.object ?? null, object));
      collider.isMoved = false;
    }
    const isHidden = isCollapsed(this.scale);
    const colliders = isHidden ? [] : [...this.#mounted, ...this.#fitted.list].filter(({ isPresent }) => isPresent);
    const pieces = colliders.map((collider) => collider.pieceWithin(options));
    return { colliders, form: { pieces, scale: isHidden ? [1, 1, 1] : this.scale.toArray(), options } };
  }

  #alter({ id, form }: HeldBody, def: Input<BodyDef>, { type }: BodyOptions): BodyId {
    if (Object.keys(def).length === 0) return id;
    // A body that is picked up by making it kinematic must not drift on.
    const isCaught = type === "kinematicPosition" && form.options.type !== type;
    this.simulation.world.changeBody(id, isCaught ? { velocity: [0, 0, 0], angularVelocity: [0, 0, 0], ...def } : def);
    if (def.motion && def.motion !== "kinematic") this.simulation.targets.delete(id);
    return id;
  }

  #poseAt(local: Placement | undefined) {
    const { position, quaternion } = inWorld(local as Placement, this.object?.parent ?? null);
    return { position, rotation: quaternion };
  }

  /** Only what a changed prop names is set: a new `position` leaves the body turned as it is. */
  #move(changed: Record<string, unknown>): void {
    const keys = Object.keys(changed).filter((key) => changed[key] !== undefined || key === "scale");
    if (keys.length === 0) return;
    const [object, start] = [this.object as Object3D, this.#start as Placement];
    applyProps(object, changed);
    const has = (...names: string[]) => keys.some((key) => names.some((name) => key.startsWith(name)));
    const [isShifted, isTurned] = [has("position"), has("rotation", "quaternion")];
    if (isShifted) start.position.copy(object.position);
    if (isTurned) start.quaternion.copy(object.quaternion);
    if (has("scale")) {
      start.scale.copy(object.scale);
      this.#scale = undefined;
    }
    if (!this.held || !this.isValid || !(isShifted || isTurned)) return;
    const { id } = this.held;
    const { position, rotation } = this.#poseAt(start);
    const pose = { ...(isShifted && { position }), ...(isTurned && { rotation }) };
    naming("RigidBody", object, () => this.simulation.world.setPose(id, pose));
  }

  get #meshes(): InstancedMesh[] {
    return (this.#seat?.meshes.object?.getObjectsByProperty("isInstancedMesh", true) ?? []) as InstancedMesh[];
  }

  #draw(id: BodyId): void {
    const meshes = this.#meshes;
    const drawn = [id, this.#seat?.index, this.#seat && this.#scale, ...meshes];
    if (drawn.length === this.#drawn.length && drawn.every((item, at) => item === this.#drawn[at])) return;
    const { synchronizer } = this.simulation;
    if (this.#drawn.length > 0) synchronizer.remove(id);
    this.#drawn = drawn;
    synchronizer.add(id, this.object as Object3D);
    for (const mesh of meshes) synchronizer.addInstance(id, mesh, this.#seat?.index ?? 0, this.#scale);
  }
}

const directKeys = Object.keys(direct) as (keyof typeof direct)[];

function fieldsOf({ breakable, ...props }: BodyProps): Input<BodyDef> {
  return { ...direct, ...pick(props, directKeys), breakable: breakable === true ? {} : breakable || null };
}

function optionsOf(props: BodyProps): BodyOptions {
  const options = pick(props, [...inheritedKeys, "mass", "type", "enabledTranslations", "enabledRotations"]);
  if (props.lockTranslations) options.enabledTranslations = [false, false, false];
  if (props.lockRotations) options.enabledRotations = [false, false, false];
  return options;
}
