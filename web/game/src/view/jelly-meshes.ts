// Draws squashy fruits. Each has its own copy of its kind's meshes, which follows the points of its skin.

import { type BufferGeometry, Group, type Material, Matrix3, Matrix4, Mesh, Quaternion, Vector3 } from "three";
import { type Jelly, peel, skin } from "../rules/jelly.ts";
import type { Mood } from "./faces.ts";
import type { FruitMeshes, FruitPose } from "./fruit-meshes.ts";
import { nod } from "./portraits.ts";

/** A mesh at rest. Each vertex is the sum of three points of the skin, from the centre, times their weights. */
interface Rig {
  geometry: BufferGeometry;
  /** Where the points' x lie in a list of the skin's. */
  corners: Uint16Array;
  weights: Float32Array;
}

export class JellyMeshes extends Group {
  private readonly rigs = new Map<BufferGeometry, Rig>();
  private readonly drawn = new Map<Jelly, Group>();
  /** The skin, in the axes and units of its fruit. */
  private readonly points = new Float32Array(3 * skin.points.length);
  private readonly toFruit = new Matrix4();

  constructor(private readonly models: FruitMeshes) {
    super();
  }

  /** Begins a frame. Those that were not placed in the last are let go. */
  empty(): void {
    for (const [jelly, group] of this.drawn) {
      if (!group.visible) {
        for (const mesh of group.children as Mesh[]) mesh.geometry.dispose();
        this.remove(group);
        this.drawn.delete(jelly);
      }
      group.visible = false;
    }
  }

  /** `fraction` of the way from its last tick but one to its last. */
  place(jelly: Jelly, kind: number, mood: Mood, pose: Omit<FruitPose, "faceRotation">, fraction: number): void {
    const group = this.drawn.get(jelly) ?? new Group();
    if (!group.parent) this.add(group).drawn.set(jelly, group);
    group.visible = true;
    group.position.copy(pose.position);
    group.quaternion.copy(pose.rotation);
    group.scale.copy(pose.scale);
    this.readSkin(jelly, pose, fraction);

    const parts = this.models.partsOf(kind, mood);
    for (const [index, part] of parts.entries()) {
      const rig = this.rigOf(part.geometry, index < parts.length - 1 ? nod : new Quaternion());
      if (!group.children[index]) group.add(new Mesh(rig.geometry.clone()));
      const mesh = group.children[index] as Mesh;
      Object.assign(mesh, { material: part.material as Material, castShadow: part.castShadow, frustumCulled: false });
      bend(mesh.geometry, rig, this.points);
    }
  }

  private readSkin(jelly: Jelly, { position, rotation, scale }: Omit<FruitPose, "faceRotation">, fraction: number) {
    const [now, before] = [new Vector3(), new Vector3()];
    this.toFruit.compose(position, rotation, now.copy(scale).subScalar(peel)).invert();
    for (let at = 0; at < this.points.length; at += 3) {
      before.fromArray(jelly.previous, at).lerp(now.fromArray(jelly.points, at), fraction);
      before.applyMatrix4(this.toFruit).toArray(this.points, at);
    }
  }

  private rigOf(model: BufferGeometry, turn: Quaternion): Rig {
    const rig = this.rigs.get(model) ?? rigged(model.clone().applyQuaternion(turn));
    this.rigs.set(model, rig);
    return rig;
  }
}

/** For each triangle of the skin, from a place to the weights of its corners. */
const toWeights = skin.triangles.map((triangle) =>
  new Matrix3().fromArray(triangle.flatMap((point) => skin.points[point] ?? [])).invert(),
);

/** A vertex follows the triangle that it is in line with, seen from the centre: the one with no weight under zero. */
function rigged(geometry: BufferGeometry): Rig {
  const positions = geometry.getAttribute("position");
  const corners = new Uint16Array(3 * positions.count);
  const weights = new Float32Array(3 * positions.count);
  const mix = new Vector3();
  for (let vertex = 0; vertex < positions.count; vertex++) {
    const index = toWeights.findIndex((matrix) => {
      mix.fromBufferAttribute(positions, vertex).applyMatrix3(matrix);
      return Math.min(mix.x, mix.y, mix.z) > -1e-6;
    });
    mix.toArray(weights, 3 * vertex);
    corners.set(skin.triangles[index]?.map((point) => 3 * point) ?? [], 3 * vertex);
  }
  return { geometry, corners, weights };
}

function bend(geometry: BufferGeometry, { corners, weights }: Rig, points: Float32Array): void {
  const positions = geometry.getAttribute("position");
  const part = (at: number, axis: number) =>
    (points[(corners[at] as number) + axis] as number) * (weights[at] as number);
  for (let at = 0; at < weights.length; at += 3) {
    for (let axis = 0; axis < 3; axis++) {
      positions.array[at + axis] = part(at, axis) + part(at + 1, axis) + part(at + 2, axis);
    }
  }
  positions.needsUpdate = true;
}
