// All that is solid in a run: the scene's objects, its ropes and springs, and the balls that were thrown.

import type { JointId, SceneCharacter, SceneObject } from "hazumi";
import { SceneMeshes, SoftMesh } from "hazumi/three";
import {
  type BufferGeometry,
  CylinderGeometry,
  InstancedMesh,
  type Material,
  MeshStandardMaterial,
  Object3D,
  type Raycaster,
  Scene,
  SphereGeometry,
  Vector3,
} from "three";
import { maxBalls } from "../simulation/balls.ts";
import type { Run } from "../simulation/run.ts";
import { type ContactShadows, contactLayer } from "./contact-shadows.ts";
import { Face } from "./face.ts";
import { opacityOf, shapeOf, worldBounds } from "./looks.ts";
import { Machinery } from "./machinery.ts";
import { type Marking, markedMaterial } from "./materials.ts";
import type { Models } from "./models.ts";
import { bodyColors, ground, ink, scenery } from "./palette.ts";
import { hasWaves, Sea } from "./sea.ts";

type Batch = InstancedMesh<BufferGeometry, Material>;

const markings: Record<string, Marking> = { box: "edges", sphere: "band", cylinder: "spokes" };
/** More balls than this are small on the screen, and get a third of the triangles. */
const crowd = 300;
const up = new Vector3(0, 1, 0);

/** It is a Scene so that it can be drawn alone, for the contact shadows. */
export class Bodies extends Scene {
  private readonly scenery: SceneMeshes;
  private readonly movers: SceneMeshes;
  private readonly balls = inkBatch(new SphereGeometry(1, 28, 18), maxBalls, "band");
  private readonly cords: Batch;
  private readonly corded: JointId[];
  private readonly faces: Face[];
  private readonly machinery: Machinery;
  private readonly seas: Sea[];

  /** Objects that `models` draws are left out. */
  constructor(
    private readonly run: Run,
    private readonly contactShadows: ContactShadows,
    private readonly models?: Models,
  ) {
    super();
    this.scenery = this.meshesOf(false);
    this.movers = this.meshesOf(true);
    const hasCord = (index: number) =>
      ["distance", "rope", "spring"].includes(run.scene.joints[index]?.joint.type ?? "");
    this.corded = run.ids.joints.filter((_, index) => hasCord(index));
    this.cords = inkBatch(new CylinderGeometry(1, 1, 1, 6, 1, true).translate(0, 0.5, 0), this.corded.length, "none");
    this.faces = run.ids.characters.map((character) => new Face(character, run.world.describe(character)));
    this.add(this.scenery, this.movers, this.balls, this.cords, ...this.faces);
    this.machinery = new Machinery(run);
    this.seas = [...run.things].flatMap(([body, thing]) =>
      "body" in thing && hasWaves(thing) ? new Sea(thing, body) : [],
    );
    this.add(this.machinery, ...this.seas);
    const modelled = models?.follow(run);
    if (modelled) this.add(modelled);
    for (const part of [this.balls, modelled]) part?.traverse((object) => object.layers.enable(contactLayer));
    contactShadows.findGround(run.scene);
  }

  /** A cord has no thickness of its own, so it takes one that suits the camera's distance. */
  update(cameraDistance: number): void {
    const { world, balls } = this.run;
    this.movers.update();
    this.models?.update();
    for (const face of this.faces) face.update(world);
    this.machinery.update(cameraDistance);
    for (const sea of this.seas) sea.update(world);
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

  /** The nearest thing that is drawn along a ray, even one with no body. Glass yields to what moves behind it. */
  pick(raycaster: Raycaster): SceneObject | SceneCharacter | undefined {
    const things = raycaster.intersectObject(this).flatMap((hit) => {
      const name = this.models?.ownerOf(hit.object);
      const modelled = name === undefined ? undefined : this.run.scene.objects.find((object) => object.name === name);
      return modelled ?? (this.scenery.pick(hit) ?? this.movers.pick(hit))?.thing ?? [];
    });
    const solid = things.find((thing) => !("body" in thing) || opacityOf(thing) === 1);
    return solid && (!("body" in solid) || moves(solid)) ? solid : things[0];
  }

  override dispose(): void {
    this.removeFromParent();
    this.scenery.dispose();
    this.movers.dispose();
    for (const part of [this.machinery, ...this.seas]) part.dispose();
    for (const batch of [this.balls, this.cords]) {
      for (const resource of [batch, batch.geometry, batch.material]) resource.dispose();
    }
  }

  /** What moves is kept apart from what does not, which has other marks and needs no updates. */
  private meshesOf(moving: boolean): SceneMeshes {
    const { world, scene, ids } = this.run;
    const objects = scene.objects.map((object) => {
      const isDrawn = moves(object) === moving && !this.models?.draws(object) && !hasWaves(object);
      return { ...object, opacity: isDrawn ? opacityOf(object) : 0 };
    });
    const part = {
      ...scene,
      objects,
      characters: moving ? scene.characters : [],
      softBodies: (moving && scene.softBodies) || [],
    };
    const meshes = new SceneMeshes(world, part, ids, { color: defaultColor });
    for (const mesh of meshes.children as (Batch | SoftMesh)[]) {
      if (mesh instanceof SoftMesh) {
        mesh.layers.enable(contactLayer);
        continue;
      }
      const thing = meshes.pick({ object: mesh, distance: 0, point: new Vector3() })?.thing;
      const shape = thing && "body" in thing ? shapeOf(thing) : undefined;
      const type = shape?.type ?? "capsule";
      const finish = (thing && "finish" in thing && thing.finish) || "matte";
      if (shape?.type === "sphere" && mesh.count > crowd && finish !== "wood") {
        mesh.geometry = new SphereGeometry(shape.radius, 16, 10).translate(...shape.offset);
      }
      // Wood shows its own turning, and a painted band would spoil metal and glass.
      const isMarked = type === "box" || (moving && finish === "matte");
      mesh.material = markedMaterial(mesh.material, mesh.geometry, {
        marking: isMarked ? (markings[type] ?? "none") : "none",
        tiled: !moving && finish === "matte",
        contactShadows: moving ? undefined : this.contactShadows,
      });
      mesh.castShadow &&= type !== "plane";
      // What is only drawn may be paint on the ground.
      const isPaint = thing && "body" in thing && !thing.simulated;
      if ((mesh.castShadow && !isPaint) || (moving && finish === "glass")) mesh.layers.enable(contactLayer);
      mesh.frustumCulled = false;
    }
    return meshes;
  }
}

/** What is fixed may yet break into pieces that do. */
function moves(object: SceneObject): boolean {
  return object.simulated && (object.body.motion !== "fixed" || object.body.breakable !== undefined);
}

export function defaultColor(thing: SceneObject | SceneCharacter, index: number): string {
  if ("body" in thing && opacityOf(thing) === 1 && thing.body.motion === "fixed") {
    const { x, y, z } = worldBounds(thing).getSize(new Vector3());
    return thing.body.shape.type === "plane" || (Math.min(x, z) >= 10 * y && x * z >= 100) ? ground : scenery;
  }
  return bodyColors[index % bodyColors.length] ?? scenery;
}

function inkBatch(geometry: BufferGeometry, capacity: number, marking: Marking): Batch {
  const material = markedMaterial(new MeshStandardMaterial({ color: ink, roughness: 0.35 }), geometry, { marking });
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
