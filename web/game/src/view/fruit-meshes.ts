// Draws any number of fruits with a few instanced meshes for each kind.

import {
  type BufferGeometry,
  DoubleSide,
  Group,
  InstancedMesh,
  type Material,
  Matrix4,
  MeshBasicMaterial,
  MeshPhongMaterial,
  type Quaternion,
  type Vector3,
} from "three";
import { type FruitName, fruitNames } from "../rules/fruits.ts";
import { faceOf, type Mood, paintFace } from "./faces.ts";
import { faceGeometry, fleshGeometry, garnishGeometry } from "./models.ts";
import { paintSkin } from "./skins.ts";

/** Equal fruits cannot touch, so a jar holds far fewer of one kind than this. */
const capacity = 512;

export interface FruitPose {
  position: Vector3;
  rotation: Quaternion;
  /** The face may turn apart from the body, to keep looking at the player. */
  faceRotation: Quaternion;
  scale: Vector3;
}

export class FruitMeshes extends Group {
  private readonly bodies = fruitNames.map((name) => this.makeBody(name));
  private readonly faces = new Map<string, InstancedMesh>();
  private readonly faceShape = faceGeometry();
  private readonly placement = new Matrix4();

  /** Begins a frame. */
  empty(): void {
    for (const mesh of this.children as InstancedMesh[]) {
      mesh.count = 0;
      mesh.visible = false;
    }
  }

  place(kind: number, mood: Mood, pose: FruitPose): void {
    this.placement.compose(pose.position, pose.rotation, pose.scale);
    for (const mesh of this.bodies[kind] ?? []) this.append(mesh);
    this.placement.compose(pose.position, pose.faceRotation, pose.scale);
    this.append(this.face(fruitNames[kind] as FruitName, mood));
  }

  /** The meshes that make up a fruit, with its face last. All faces have one shape. */
  partsOf(kind: number, mood: Mood): InstancedMesh[] {
    return [...(this.bodies[kind] ?? []), this.face(fruitNames[kind] as FruitName, mood)];
  }

  private append(mesh: InstancedMesh): void {
    if (mesh.count === capacity) return;
    mesh.setMatrixAt(mesh.count++, this.placement);
    mesh.instanceMatrix.needsUpdate = true;
    mesh.visible = true;
  }

  private makeBody(name: FruitName): InstancedMesh[] {
    const map = paintSkin(name);
    // A little of its own light keeps a fruit's shaded side juicy instead of grey.
    const skin = new MeshPhongMaterial({
      map,
      emissiveMap: map,
      emissive: 0x787878,
      specular: 0x303030,
      shininess: 70,
    });
    const flesh = this.makeMesh(fleshGeometry(name), skin);
    flesh.castShadow = true;
    const garnish = new MeshPhongMaterial({ vertexColors: true, emissive: 0x14240c, side: DoubleSide });
    return [flesh, this.makeMesh(garnishGeometry(name), garnish)];
  }

  private face(name: FruitName, mood: Mood): InstancedMesh {
    const face = faceOf(name, mood);
    const key = face.join();
    let mesh = this.faces.get(key);
    if (!mesh) {
      const material = new MeshBasicMaterial({ map: paintFace(face), transparent: true, depthWrite: false });
      mesh = this.makeMesh(this.faceShape, material);
      this.faces.set(key, mesh);
    }
    return mesh;
  }

  private makeMesh(geometry: BufferGeometry, material: Material): InstancedMesh {
    const mesh = new InstancedMesh(geometry, material, capacity);
    mesh.count = 0;
    mesh.frustumCulled = false;
    this.add(mesh);
    return mesh;
  }
}
