// All that is solid in a run: the scene's objects, its ropes and springs, and the balls that were thrown.

import type { JointId, SceneCharacter, SceneObject } from "hazumi";
import { SceneMeshes } from "hazumi/three";
import {
  type BufferGeometry,
  Color,
  CylinderGeometry,
  Group,
  InstancedMesh,
  type Material,
  Object3D,
  SphereGeometry,
  Vector3,
} from "three";
import { maxBalls, type Run } from "../simulation/run.ts";
import { opacityOf, shapeOf } from "./looks.ts";
import { type Marking, surfaceMaterial } from "./materials.ts";
import type { Models } from "./models.ts";
import { bodyColors, ground, ink, scenery } from "./palette.ts";

type Batch = InstancedMesh<BufferGeometry, Material>;

const markings: Record<string, Marking> = { box: "edges", sphere: "band", cylinder: "spokes" };
/** More balls than this are small on the screen, and get a third of the triangles. */
const crowd = 300;
const up = new Vector3(0, 1, 0);

export class Bodies extends Group {
  private readonly scenery: SceneMeshes;
  private readonly movers: SceneMeshes;
  private readonly balls = inkBatch(new SphereGeometry(1, 28, 18), maxBalls, "band");
  private readonly cords: Batch;
  private readonly corded: JointId[];

  /** Objects that `models` draws are left out. */
  constructor(
    private readonly run: Run,
    private readonly models?: Models,
  ) {
    super();
    this.scenery = this.meshesOf(false);
    this.movers = this.meshesOf(true);
    const hasCord = (index: number) =>
      ["distance", "rope", "spring"].includes(run.scene.joints[index]?.joint.type ?? "");
    this.corded = run.ids.joints.filter((_, index) => hasCord(index));
    this.cords = inkBatch(new CylinderGeometry(1, 1, 1, 6, 1, true).translate(0, 0.5, 0), this.corded.length, "none");
    this.add(this.scenery, this.movers, this.balls, this.cords);
    if (models) this.add(models.follow(run));
  }

  /** A cord has no thickness of its own, so it takes one that suits the camera's distance. */
  update(cameraDistance: number): void {
    const { world, balls } = this.run;
    this.movers.update();
    this.models?.update();
    const pose = new Object3D();
    fill(this.balls, balls, ({ body, radius }) => {
      world.copyPose(body, pose);
      pose.scale.setScalar(radius);
      return pose;
    });
    const unbroken = this.corded.filter((joint) => world.contains(joint));
    fill(this.cords, unbroken, (joint) => {
      const { anchorA, anchorB } = world.state(joint);
      const span = new Vector3(...anchorB).sub(pose.position.fromArray(anchorA));
      pose.scale.set(cameraDistance / 900, span.length(), cameraDistance / 900);
      pose.quaternion.setFromUnitVectors(up, span.normalize());
      return pose;
    });
  }

  override dispose(): void {
    this.removeFromParent();
    this.scenery.dispose();
    this.movers.dispose();
    for (const batch of [this.balls, this.cords]) {
      for (const resource of [batch, batch.geometry, batch.material]) resource.dispose();
    }
  }

  /** What moves is kept apart from what does not, which has another finish and needs no updates. */
  private meshesOf(moving: boolean): SceneMeshes {
    const { world, scene, ids } = this.run;
    const objects = scene.objects.map((object) => {
      const isDrawn = moves(object) === moving && !this.models?.draws(object.name);
      return { ...object, opacity: isDrawn ? opacityOf(object) : 0 };
    });
    const part = { ...scene, objects, characters: moving ? scene.characters : [] };
    const meshes = new SceneMeshes(world, part, ids, { color: colorOf });
    for (const mesh of meshes.children as Batch[]) {
      const thing = meshes.pick({ object: mesh, distance: 0, point: new Vector3() })?.thing;
      const shape = thing && "body" in thing ? shapeOf(thing) : undefined;
      const type = shape?.type ?? "capsule";
      if (shape?.type === "sphere" && mesh.count > crowd) {
        mesh.geometry = new SphereGeometry(shape.radius, 16, 10).translate(...shape.offset);
      }
      const marking = moving || type === "box" ? (markings[type] ?? "none") : "none";
      mesh.material = surfaceMaterial(mesh.geometry, { opacity: mesh.material.opacity, marking, gridded: !moving });
      mesh.castShadow &&= type !== "plane";
      mesh.frustumCulled = false;
    }
    return meshes;
  }
}

function moves(object: SceneObject): boolean {
  return object.simulated && object.body.motion !== "fixed";
}

function colorOf(thing: SceneObject | SceneCharacter, index: number): string {
  if ("body" in thing && opacityOf(thing) === 1 && thing.body.motion === "fixed") {
    return thing.body.shape.type === "plane" ? ground : scenery;
  }
  return bodyColors[index % bodyColors.length] ?? scenery;
}

function inkBatch(geometry: BufferGeometry, capacity: number, marking: Marking): Batch {
  const material = surfaceMaterial(geometry, { opacity: 1, marking, gridded: false });
  material.color = new Color(ink);
  return Object.assign(new InstancedMesh(geometry, material, capacity), { castShadow: true, frustumCulled: false });
}

function fill<Item>(batch: Batch, items: readonly Item[], place: (item: Item) => Object3D): void {
  for (const [index, item] of items.entries()) {
    const pose = place(item);
    pose.updateMatrix();
    batch.setMatrixAt(index, pose.matrix);
  }
  batch.count = items.length;
  batch.visible = items.length > 0;
  batch.instanceMatrix.needsUpdate = true;
}
