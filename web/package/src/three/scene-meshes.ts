import {
  type BufferGeometry,
  Color,
  DoubleSide,
  Group,
  InstancedMesh,
  type Intersection,
  type Material,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  Quaternion,
  Vector3,
} from "three";
import type { BodyId, Finish, Input, Scene, SceneCharacter, SceneIds, SceneObject, Shape, World } from "../index.js";
import { colorFromCss } from "./colors.js";
import { type DebrisLook, DebrisMeshes } from "./debris-meshes.js";
import { geometryFromShape } from "./geometry.js";
import { addExtent, finishMaterial } from "./materials/finishes.js";
import { SoftMesh } from "./soft-mesh.js";
import { Synchronizer } from "./synchronizer.js";

export interface SceneMeshOptions {
  /** Makes the material for all things of one opacity and finish. Their colours multiply its own. */
  material?: (opacity: number, finish: Finish) => Material;
  /** The CSS colour of a thing that the scene gives none that is known; by default one of a palette. */
  color?: (thing: SceneObject | SceneCharacter, index: number) => string;
}

interface Instance {
  thing: SceneObject | SceneCharacter;
  body: BodyId | undefined;
  color: Color | undefined;
}

interface Batch {
  shape: Input<Shape>;
  opacity: number;
  finish: Finish;
  instances: Instance[];
}

const palette = ["#f2a65a", "#ef6f6c", "#5b9bd5", "#7fc8a9", "#f7d060", "#a78bda"];

function defaultColor(thing: SceneObject | SceneCharacter, index: number): string {
  return "body" in thing && thing.body.motion === "fixed" ? "#b8bec8" : (palette[index % palette.length] as string);
}

/** An instance that its matrix mirrors is drawn inside out. So the geometry is mirrored in x instead. */
function isMirrored(thing: SceneObject | SceneCharacter): boolean {
  return "body" in thing && thing.body.scale.filter((factor) => factor < 0).length % 2 === 1;
}

function lookOf(thing: SceneObject | SceneCharacter): Input<Shape> {
  if ("body" in thing) return thing.look.type === "none" ? thing.body.shape : thing.look;
  const { radius, height } = thing.character;
  return { type: "capsule", radius, height: Math.max(0, height - 2 * radius), offset: [0, height / 2, 0] };
}

/** A copy that has the colour which an instance would give it. */
function tinted(base: Material, paint: Color): Material {
  const { onBeforeCompile, customProgramCacheKey } = base;
  const material = Object.assign(base.clone(), { onBeforeCompile, customProgramCacheKey });
  if ("color" in material && material.color instanceof Color) material.color.multiply(paint);
  return material;
}

/** Equal shapes get one key. Those of a parsed scene share their arrays, so an array counts by its identity. */
function shapeKeys(): (shape: Input<Shape>) => string {
  const arrays = new Map<unknown, number>();
  const replace = (key: string, value: unknown) => {
    if (typeof value === "bigint") return undefined;
    if (!ArrayBuffer.isView(value) && key !== "parts" && key !== "pieces") return value;
    if ((value as ArrayLike<unknown>).length === 0) return undefined;
    if (!arrays.has(value)) arrays.set(value, arrays.size);
    return arrays.get(value);
  };
  return (shape) => JSON.stringify(shape, replace);
}

/** All that a scene shows, as one InstancedMesh for each shape, opacity and finish, and a SoftMesh for each soft body. */
export class SceneMeshes extends Group {
  readonly #synchronizer: Synchronizer;
  readonly #instances = new Map<InstancedMesh<BufferGeometry, Material>, Instance[]>();
  readonly #softMeshes: SoftMesh[] = [];
  readonly #debris: DebrisMeshes;
  /** By colour, opacity and finish. */
  readonly #debrisMaterials = new Map<string, Material>();

  /** `ids` is what `world.addScene(scene)` returned. */
  constructor(world: World, scene: Scene, ids: SceneIds, options: SceneMeshOptions = {}) {
    super();
    this.#synchronizer = new Synchronizer(world, this);
    const { color = defaultColor, material = finishMaterial } = options;
    this.#debris = new DebrisMeshes(world, (origin) => this.#debrisLook(origin, material));
    const bodies = [...ids.bodies, ...ids.characters.map((character) => world.state(character).body)];

    const keyOf = shapeKeys();
    const batches = new Map<string, Batch>();
    for (const [index, thing] of [...scene.objects, ...scene.characters].entries()) {
      const shape = lookOf(thing);
      const opacity = "opacity" in thing ? thing.opacity : 1;
      if (shape.type === "none" || opacity === 0) continue;
      const finish = ("finish" in thing && thing.finish) || "matte";
      const key = `${opacity} ${finish} ${isMirrored(thing)} ${keyOf(shape)}`;
      const drawn: Input<Shape> = isMirrored(thing)
        ? { type: "compound", parts: [{ shape, scale: [-1, 1, 1] }] }
        : shape;
      const batch = batches.get(key) ?? { shape: drawn, opacity, finish, instances: [] };
      const paint = colorFromCss(thing.color) ?? colorFromCss(color(thing, index));
      batch.instances.push({ thing, body: bodies[index], color: paint });
      batches.set(key, batch);
    }

    const materials = new Map<string, Material>();
    for (const batch of batches.values()) {
      const key = `${batch.opacity} ${batch.finish}`;
      const shared = materials.get(key) ?? material(batch.opacity, batch.finish);
      materials.set(key, shared);
      this.#addBatch(batch, geometryFromShape(batch.shape), shared);
    }

    for (const [index, entry] of (scene.softBodies ?? []).entries()) {
      const id = ids.softBodies?.[index];
      if (id === undefined || !world.contains(id)) continue;
      const paint = colorFromCss(entry.color) ?? (palette[index % palette.length] as string);
      const roughness = entry.softBody.type === "solid" ? 0.25 : 0.85;
      const mesh = new SoftMesh(world, id, new MeshStandardMaterial({ color: paint, roughness, side: DoubleSide }));
      this.#softMeshes.push(Object.assign(mesh, { name: entry.name, castShadow: true }));
      this.add(mesh);
    }
  }

  /** Call it after `advance` or `step`. */
  update(): void {
    this.#synchronizer.update();
    for (const mesh of this.#softMeshes) mesh.update();
    this.#debris.update();
    if (this.#debris.children.length > 0 && !this.#debris.parent) this.add(this.#debris);
  }

  /** What a Raycaster met, if it is one of these meshes. */
  pick({
    object,
    instanceId = 0,
  }: Intersection): { thing: SceneObject | SceneCharacter; body: BodyId | undefined } | undefined {
    const piece = this.#debris.pieceOf(object);
    const whole = piece && this.#instanceOf(piece.origin);
    if (whole) return { thing: whole.thing, body: piece.body };
    const instance = this.#instances.get(object as InstancedMesh<BufferGeometry, Material>)?.[instanceId];
    return instance && { thing: instance.thing, body: instance.body };
  }

  /** A plain `Group` that shows things as they stand now, and follows no world. */
  override clone(recursive?: boolean): this {
    return new Group().copy(this, recursive) as this;
  }

  /** Frees what the meshes hold on the graphics card. */
  override dispose(): void {
    for (const mesh of this.#instances.keys()) {
      mesh.geometry.dispose();
      mesh.material.dispose();
      mesh.dispose();
    }
    for (const mesh of this.#softMeshes) {
      mesh.geometry.dispose();
      mesh.material.dispose();
    }
    this.#debris.dispose();
    for (const material of this.#debrisMaterials.values()) material.dispose();
  }

  #instanceOf(body: BodyId): Instance | undefined {
    return [...this.#instances.values()].flat().find((instance) => instance.body === body);
  }

  #debrisLook(origin: BodyId, make: (opacity: number, finish: Finish) => Material): DebrisLook | undefined {
    const { thing, color = new Color() } = this.#instanceOf(origin) ?? {};
    if (!thing || !("body" in thing)) return undefined;
    const painted = (paint: Color, finish: Finish) => {
      const key = `${paint.getHexString()} ${thing.opacity} ${finish}`;
      const material = this.#debrisMaterials.get(key) ?? tinted(make(thing.opacity, finish), paint);
      this.#debrisMaterials.set(key, material);
      return material;
    };
    const { finish = "matte" } = thing;
    const surface = painted(color, finish);
    const inside = painted(color.clone().lerp(new Color("#f4ecdf"), 0.4), finish === "glass" ? finish : "matte");
    // The pieces of a compound have its own faces, which need no cutting.
    if (thing.look.type === "none" && thing.body.shape.type === "compound") return { outside: surface, inside };
    const outside = new Mesh(geometryFromShape(lookOf(thing)), surface);
    outside.scale.fromArray(thing.body.scale);
    return { outside: Object.assign(outside, { castShadow: !surface.transparent, receiveShadow: true }), inside };
  }

  #addBatch({ instances, opacity, finish }: Batch, geometry: BufferGeometry, material: Material): void {
    if (finish === "wood") addExtent(geometry, instances.length);
    const mesh = new InstancedMesh(geometry, material, instances.length);
    mesh.castShadow = opacity >= 1 && finish !== "glass";
    mesh.receiveShadow = true;
    for (const [index, { thing, body, color }] of instances.entries()) {
      if (color) mesh.setColorAt(index, color);
      const scale = "body" in thing ? new Vector3(...thing.body.scale) : new Vector3(1, 1, 1);
      if (isMirrored(thing)) scale.x *= -1;
      if (body !== undefined) {
        this.#synchronizer.addInstance(body, mesh, index, scale);
      } else if ("body" in thing) {
        const rotation = new Quaternion(...thing.body.rotation).normalize();
        mesh.setMatrixAt(index, new Matrix4().compose(new Vector3(...thing.body.position), rotation, scale));
      }
    }
    this.#instances.set(mesh, instances);
    this.add(mesh);
  }
}
