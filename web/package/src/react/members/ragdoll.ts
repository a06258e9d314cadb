// The bodies and joints that a <Ragdoll> gives the skeleton in it.
import type { Object3D, SkinnedMesh } from "three";
import { type BodyId, HazumiError } from "../../index.js";
import { SkinnedRagdoll, type SkinnedRagdollOptions } from "../../three/skinned-ragdoll.js";
import { copyOf, type Placement } from "../core/placement.js";
import type { Member, Simulation } from "../core/simulation.js";
import { same } from "../core/values.js";
import type { RapierRigidBody } from "../handles/body-handles.js";
import { type Owners, PlainBody } from "../handles/owners.js";
import { naming } from "./naming.js";

export interface RagdollHandle {
  /** The body of the bone with this name, or the one that it rides on. Undefined until the skeleton has loaded. */
  bodyOf(bone: string): RapierRigidBody | undefined;
  /** Teleports it to the animation's pose. */
  snap(): void;
}

export interface Muscles {
  /** Moves the skeleton on by so many seconds, as `mixer.update` does. It is called before each step, unless it is limp */
  animate?: (seconds: number) => void;
  /** How hard it follows: 1 is an athlete's, and 0 is limp. By default 1 with `animate`, and 0 without */
  strength?: number | ((bone: Object3D) => number);
}

interface HeldRagdoll {
  readonly id: BodyId;
  readonly mesh: SkinnedMesh;
  readonly options: SkinnedRagdollOptions;
  readonly skinned: SkinnedRagdoll;
  readonly limbs: PlainBody[];
  readonly isDriven: boolean;
}

/** As each bone was first seen. Loaders cache their models, so a skeleton may come back as it fell. */
const restPoses = new WeakMap<Object3D, Placement>();

export class Ragdoll implements Member<HeldRagdoll> {
  held: HeldRagdoll | undefined;
  object: Object3D | undefined;
  wanted: { options: SkinnedRagdollOptions; muscles: Muscles; events: object } = {
    options: {},
    muscles: {},
    events: {},
  };
  readonly handle: RagdollHandle = {
    bodyOf: (name) => {
      const skinned = this.#ready()?.skinned;
      if (!skinned) return undefined;
      const bone = skinned.ragdoll.bones[skinned.bones.findIndex((each) => each.name === name)];
      if (!bone) throw new HazumiError("invalidValue", `the skeleton has no bone called "${name}"`);
      return this.#owners.of(bone.body).handle;
    },
    snap: () => this.#ready()?.skinned.snap(),
  };
  readonly #owners: Owners;
  readonly #simulation: Simulation;

  constructor(owners: Owners) {
    this.#owners = owners;
    this.#simulation = owners.simulation;
  }

  sync(): void {
    const simulation = this.#simulation;
    const mesh = this.object?.getObjectByProperty("isSkinnedMesh", true) as SkinnedMesh | undefined;
    const { held } = this;
    const { options, events } = this.wanted;
    if (held?.mesh !== mesh || !same(held?.options ?? options, options)) {
      if (held) this.erase(held);
      simulation.hold(this, undefined);
      if (mesh) simulation.hold(this, this.#make(mesh, options));
    }
    if (mesh) simulation.watchful.delete(this);
    else simulation.watchful.add(this);
    for (const limb of this.held?.limbs ?? []) {
      limb.props = events;
      limb.handle.userData = this.object?.userData;
      this.#owners.review(limb);
    }
  }

  erase({ skinned }: HeldRagdoll): void {
    skinned.dispose();
  }

  link({ limbs }: HeldRagdoll): void {
    for (const limb of limbs) this.#owners.known.set(limb.id, limb);
    this.#simulation.hooks.drive.add(this.#drive);
    this.#simulation.painters.add(this.#paint);
  }

  unlink({ limbs }: HeldRagdoll): void {
    for (const limb of limbs) this.#owners.remove(limb.id);
    this.#simulation.hooks.drive.delete(this.#drive);
    this.#simulation.painters.delete(this.#paint);
  }

  #ready(): HeldRagdoll | undefined {
    if (!this.held && this.#simulation.members.has(this)) this.sync();
    this.#simulation.invalidate();
    return this.held;
  }

  #make(mesh: SkinnedMesh, options: SkinnedRagdollOptions): HeldRagdoll {
    for (const bone of mesh.skeleton.bones) {
      const rest = restPoses.get(bone) ?? copyOf(bone);
      restPoses.set(bone, rest);
      bone.position.copy(rest.position);
      bone.quaternion.copy(rest.quaternion);
    }
    const skinned = naming("Ragdoll", this.object, () => new SkinnedRagdoll(this.#simulation.world, mesh, options));
    const { animate } = this.wanted.muscles;
    if (animate) skinned.snap(() => animate(0));
    const limbs = skinned.ragdoll.bones.flatMap(({ body, joint }, index) =>
      joint === undefined ? [] : new PlainBody(this.#simulation, body, skinned.bones[index]),
    );
    return { id: (limbs[0] as PlainBody).id, mesh, options, skinned, limbs, isDriven: false };
  }

  readonly #drive = () => {
    const held = this.held as HeldRagdoll;
    const { animate, strength = animate ? 1 : 0 } = this.wanted.muscles;
    const isDriven = strength !== 0;
    if (isDriven) held.skinned.drive(() => animate?.(this.#simulation.world.settings().deltaTime), strength);
    else if (held.isDriven) held.skinned.relax();
    if (isDriven !== held.isDriven) this.held = { ...held, isDriven };
  };

  readonly #paint = () => this.held?.skinned.update();
}
