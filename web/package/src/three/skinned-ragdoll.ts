import { Matrix4, type Object3D, Quaternion, type SkinnedMesh, Vector3 } from "three";
import type { BodyId, BoneRole, Input, Ragdoll, RagdollDef, World } from "../index.js";

export type SkinnedRagdollOptions = Omit<Input<RagdollDef>, "bones"> & {
  /** By the bones' names, where those do not tell. */
  readonly roles?: Readonly<Record<string, BoneRole>>;
  /** m, by the bones' names. */
  readonly radii?: Readonly<Record<string, number>>;
};

type Place = { position: Vector3; rotation: Quaternion };

const place = (): Place => ({ position: new Vector3(), rotation: new Quaternion() });
const scratch = { position: new Vector3(), quaternion: new Quaternion(), scale: new Vector3(), matrix: new Matrix4() };

function depthOf(object: Object3D): number {
  return object.parent ? depthOf(object.parent) + 1 : 0;
}

/** A ragdoll for a mesh's skeleton, which it then poses. The world's axes are those of the three.js scene. */
export class SkinnedRagdoll {
  readonly ragdoll: Ragdoll;
  /** The skeleton's, each after its parent: the order of `ragdoll.bones`, and of a list of strengths. */
  readonly bones: readonly Object3D[];
  readonly #world: World;
  /** Each bone in the scene, as last read. */
  readonly #poses: Place[];
  /** Each bone in its parent, as the animation left it. */
  readonly #animated: Place[];
  #overwritten = false;

  /** The skeleton must stand at rest, as in a T or an A, wherever the mesh is and at any scale. It starts limp. */
  constructor(world: World, mesh: SkinnedMesh, options: SkinnedRagdollOptions = {}) {
    const { roles, radii, ...def } = options;
    this.#world = world;
    this.bones = [...mesh.skeleton.bones].sort((a, b) => depthOf(a) - depthOf(b));
    this.#poses = this.bones.map(place);
    this.#animated = this.bones.map(place);
    const bones = this.#read().map((pose, index) => {
      const { name, parent } = this.bones[index] as Object3D;
      return { name, pose, parent: this.#nearestBone(parent), role: roles?.[name], radius: radii?.[name] };
    });
    this.ragdoll = world.addRagdoll({ ...def, bones });
    mesh.frustumCulled = false; // three.js would go by where the skin was when it first measured it
  }

  /** The bone of one of its bodies, such as one that a shot has hit. */
  boneOf(body: BodyId): Object3D | undefined {
    return this.bones[this.ragdoll.bones.findIndex((bone) => bone.joint !== undefined && bone.body === body)];
  }

  /**
   * For the `before` hook of each step. `animate` poses the skeleton for the end of that step, as by
   * `mixer.update(1 / 60)`, and the ragdoll follows. A strength of 1 is an athlete's, and 0 is limp.
   */
  drive(animate: () => void, strength: number | ((bone: Object3D) => number) = 1): void {
    this.#putBack();
    animate();
    const strengths = typeof strength === "number" ? strength : this.bones.map((bone) => strength(bone));
    this.#world.driveRagdoll(this.ragdoll, this.#read(), strengths);
  }

  /** Lets it go limp, moving as it is. */
  relax(): void {
    this.#world.relaxRagdoll(this.ragdoll);
  }

  /**
   * Teleports the ragdoll to the animation's pose, and leaves it limp. `animate` first moves that on by one step, and the
   * ragdoll is given the velocity of this.
   */
  snap(animate?: () => void): void {
    this.#putBack();
    const earlier = this.#read().map(({ position, rotation }) => ({
      position: position.clone(),
      rotation: rotation.clone(),
    }));
    animate?.();
    this.#world.setRagdollPoses(this.ragdoll, this.#read(), earlier);
  }

  /** Call it after `advance` or `step`. Bones with no body, such as fingers, keep their animation. */
  update(): void {
    for (const [index, { body, joint }] of this.ragdoll.bones.entries()) {
      const bone = this.bones[index] as Object3D;
      if (joint === undefined) continue;
      if (!this.#overwritten) {
        this.#animated[index]?.position.copy(bone.position);
        this.#animated[index]?.rotation.copy(bone.quaternion);
      }
      if (this.#world.contains(body)) this.#follow(bone, body);
    }
    this.#overwritten = true;
  }

  /** Removes its bodies, and hands the skeleton back to its animation. */
  dispose(): void {
    this.#putBack();
    this.#world.removeRagdoll(this.ragdoll);
  }

  #follow(bone: Object3D, body: BodyId): void {
    this.#world.copyPose(body, bone);
    if (bone.parent) {
      bone.parent.updateWorldMatrix(true, false);
      bone.parent.matrixWorld.decompose(scratch.position, scratch.quaternion, scratch.scale);
      bone.position.applyMatrix4(scratch.matrix.copy(bone.parent.matrixWorld).invert());
      bone.quaternion.premultiply(scratch.quaternion.invert());
    }
    bone.updateMatrix();
  }

  // A mixer writes only what has changed since its own last update, so it must find the bones as it left them.
  #putBack(): void {
    if (!this.#overwritten) return;
    this.#overwritten = false;
    for (const [index, { position, rotation }] of this.#animated.entries()) {
      if (this.ragdoll.bones[index]?.joint === undefined) continue;
      this.bones[index]?.position.copy(position);
      this.bones[index]?.quaternion.copy(rotation);
    }
  }

  #read(): Place[] {
    for (const [index, { position, rotation }] of this.#poses.entries()) {
      const bone = this.bones[index] as Object3D;
      bone.updateWorldMatrix(true, false);
      bone.matrixWorld.decompose(position, rotation, scratch.scale);
    }
    return this.#poses;
  }

  #nearestBone(object: Object3D | null): number | undefined {
    if (!object) return undefined;
    return this.bones.includes(object) ? this.bones.indexOf(object) : this.#nearestBone(object.parent);
  }
}
