import {
  type BufferGeometry,
  Group,
  type Material,
  Matrix4,
  Mesh,
  MeshStandardMaterial,
  type Object3D,
  Vector3,
} from "three";
import type { BodyId, Debris, World } from "../index.js";
import { geometryOfFaces, Skin } from "./debris/cutting.js";
import { Synchronizer } from "./synchronizer.js";

export interface DebrisLook {
  /**
   * What showed the whole body, with its origin at the body's. Its meshes are cut, with their materials and all their
   * attributes. A material alone is put on the pieces' own faces.
   */
  outside: Object3D | Material;
  /** For the fresh faces; by default like unglazed clay. */
  inside?: Material | undefined;
}

interface Wardrobe {
  /** Without a skin, the piece's own old faces are drawn. */
  layers: { skin?: Skin; material: Material | Material[] }[];
  inside: Material;
  shadows: Pick<Object3D, "castShadow" | "receiveShadow">;
}

/** Draws the pieces of all that breaks. It follows the world's state and not its events, so it is right after a rollback. */
export class DebrisMeshes extends Group {
  readonly #world: World;
  readonly #lookOf: (origin: BodyId) => DebrisLook | undefined;
  readonly #synchronizer: Synchronizer;
  readonly #clay = new MeshStandardMaterial({ color: "#e6d9c6", roughness: 0.95 });
  readonly #wardrobes = new Map<BodyId, Wardrobe | undefined>();
  readonly #shown = new Map<BodyId, { piece: Debris; group: Group }>();

  /** `lookOf` is asked when a body first has pieces. Those of a body that it has no look for are not drawn. */
  constructor(world: World, lookOf: (origin: BodyId) => DebrisLook | undefined) {
    super();
    this.#world = world;
    this.#lookOf = lookOf;
    this.#synchronizer = new Synchronizer(world, this);
  }

  /** Call it after `advance`, `step` or `restore`. */
  update(): void {
    const pieces = new Map(this.#world.debris().map((piece) => [piece.body, piece]));
    for (const [body, { piece }] of this.#shown) {
      const now = pieces.get(body);
      if (now?.shapeHash !== piece.shapeHash || now.origin !== piece.origin || now.number !== piece.number) {
        this.#drop(body);
      }
    }
    const origins = new Set<BodyId>();
    for (const piece of pieces.values()) {
      origins.add(piece.origin);
      if (!this.#shown.has(piece.body)) this.#show(piece);
    }
    for (const origin of this.#wardrobes.keys()) if (!origins.has(origin)) this.#wardrobes.delete(origin);
    this.#synchronizer.update();
  }

  /** The piece that one of these meshes shows, as for what a Raycaster met. */
  pieceOf(object: Object3D): Debris | undefined {
    return [...this.#shown.values()].find(({ group }) => group === object.parent)?.piece;
  }

  /** A plain `Group` that shows things as they stand now, and follows no world. */
  override clone(recursive?: boolean): this {
    return new Group().copy(this, recursive) as this;
  }

  /** Frees the pieces' geometry. The materials that it was given are the caller's. */
  override dispose(): void {
    for (const body of this.#shown.keys()) this.#drop(body);
    this.#clay.dispose();
  }

  #drop(body: BodyId): void {
    const group = this.#shown.get(body)?.group.removeFromParent();
    for (const mesh of group?.children ?? []) (mesh as Mesh).geometry.dispose();
    this.#shown.delete(body);
    this.#synchronizer.remove(body);
  }

  #show(piece: Debris): void {
    if (!this.#wardrobes.has(piece.origin)) this.#wardrobes.set(piece.origin, this.#wardrobeOf(piece.origin));
    const wardrobe = this.#wardrobes.get(piece.origin);
    if (!wardrobe) return;
    const faces = this.#world.debrisFaces(piece.body);
    const offset = new Vector3(...piece.offset);
    const flat = (fresh: boolean) =>
      geometryOfFaces(
        faces.filter((face) => face.fresh === fresh),
        offset,
      );

    const group = new Group();
    const wear = (geometry: BufferGeometry, material: Material | Material[]) => {
      if (geometry.getAttribute("position").count === 0) return;
      group.add(Object.assign(new Mesh(geometry, material), wardrobe.shadows));
    };
    for (const { skin, material } of wardrobe.layers) wear(skin?.cut(faces, offset) ?? flat(false), material);
    wear(flat(true), wardrobe.inside);
    this.add(group);
    this.#shown.set(piece.body, { piece, group });
    this.#synchronizer.add(piece.body, group);
  }

  #wardrobeOf(origin: BodyId): Wardrobe | undefined {
    const look = this.#lookOf(origin);
    if (!look) return undefined;
    const { outside, inside = this.#clay } = look;
    if ("isMaterial" in outside) {
      const shadows = { castShadow: !outside.transparent, receiveShadow: true };
      return { layers: [{ material: outside }], inside, shadows };
    }
    const wardrobe: Wardrobe = { layers: [], inside, shadows: { castShadow: false, receiveShadow: false } };
    const gather = (object: Object3D, toBody: Matrix4) => {
      if ("isMesh" in object) {
        const { geometry, material, castShadow, receiveShadow } = object as Mesh;
        wardrobe.layers.push({ skin: new Skin(geometry, toBody), material });
        wardrobe.shadows = { castShadow, receiveShadow };
      }
      for (const child of object.children.filter(({ visible }) => visible)) {
        if (child.matrixAutoUpdate) child.updateMatrix();
        gather(child, toBody.clone().multiply(child.matrix));
      }
    };
    gather(outside, new Matrix4().scale(outside.scale));
    return wardrobe;
  }
}
