import {
  BufferAttribute,
  BufferGeometry,
  DoubleSide,
  DynamicDrawUsage,
  type Material,
  Mesh,
  MeshStandardMaterial,
  Vector3,
} from "three";
import type { SoftBodyDef, SoftBodyId, World } from "../index.js";

/** Of the tube that a rope is drawn as. */
const sides = 8;
const [center, along, across, third, spoke] = [
  new Vector3(),
  new Vector3(),
  new Vector3(),
  new Vector3(),
  new Vector3(),
];

function tubeIndices(points: number): Uint32Array {
  const indices = new Uint32Array(6 * sides * (points - 1));
  for (let corner = 0; corner < sides * (points - 1); ++corner) {
    const next = corner - (corner % sides) + ((corner + 1) % sides);
    indices.set([corner, next, next + sides, corner, next + sides, corner + sides], 6 * corner);
  }
  return indices;
}

/**
 * A soft body as a mesh, in the world's axes. A cloth or a solid has one vertex for each point, in their order, so any
 * other attribute can be added, such as `uv`. A rope is a tube.
 */
export class SoftMesh extends Mesh<BufferGeometry, Material> {
  readonly #world: World;
  readonly #def: SoftBodyDef;
  readonly #points: Float32Array;
  readonly #positions: BufferAttribute;
  readonly #normals: BufferAttribute;
  readonly #whole: Uint32Array;
  readonly #radius: number;

  constructor(
    world: World,
    readonly softBody: SoftBodyId,
    material: Material = new MeshStandardMaterial({ side: DoubleSide }),
  ) {
    super(new BufferGeometry(), material);
    this.#world = world;
    this.#def = world.describe(softBody);
    const { type, points, triangles, radius } = this.#def;
    const length = type === "rope" ? sides * points.length : points.length;
    this.#positions = new BufferAttribute(new Float32Array(length), 3).setUsage(DynamicDrawUsage);
    this.#normals = new BufferAttribute(new Float32Array(length), 3).setUsage(DynamicDrawUsage);
    this.#points = type === "rope" ? new Float32Array(points.length) : (this.#positions.array as Float32Array);
    this.#whole = type === "rope" ? tubeIndices(points.length / 3) : triangles;
    this.#radius = radius ?? Math.min(0.01, world.state(softBody).length / 100);
    this.geometry.setAttribute("position", this.#positions).setAttribute("normal", this.#normals);
    this.geometry.setIndex(new BufferAttribute(this.#whole.slice(), 1));
    this.frustumCulled = false;
    this.update();
  }

  /** Call it after `advance` or `step`. Once the soft body has been removed, it is hidden. */
  update(): void {
    this.visible = this.#world.contains(this.softBody);
    if (!this.visible) return;
    this.#world.copyPoints(this.softBody, this.#points);
    if (this.#def.strength < Infinity) this.#leaveOutTears();
    if (this.#def.type === "rope") this.#wrapTube();
    else this.geometry.computeVertexNormals();
    this.#positions.needsUpdate = true;
    this.#normals.needsUpdate = true;
    // three.js works the bounds out again when a ray needs them.
    this.geometry.boundingSphere = null;
    this.geometry.boundingBox = null;
  }

  /** A plain `Mesh` that shows it as it stands now, and follows no world. */
  override clone(): this {
    return new Mesh(this.geometry.clone(), this.material) as unknown as this;
  }

  #leaveOutTears(): void {
    const index = this.geometry.index as BufferAttribute;
    const corners = this.#def.type === "rope" ? 6 * sides : 3;
    index.array.set(this.#whole);
    for (const tear of this.#world.tears(this.softBody)) index.array.fill(0, corners * tear, corners * (tear + 1));
    index.needsUpdate = true;
  }

  /** Each ring is turned as little as can be from the one before. */
  #wrapTube(): void {
    const points = this.#points;
    across.set(0.6, 0.48, 0.64);
    for (let at = 0; at < points.length; at += 3) {
      center.fromArray(points, at);
      along
        .fromArray(points, Math.min(at + 3, points.length - 3))
        .sub(third.fromArray(points, Math.max(at - 3, 0)))
        .normalize();
      third.crossVectors(along, across).normalize();
      across.crossVectors(third, along);
      for (let side = 0; side < sides; ++side) {
        const angle = (2 * Math.PI * side) / sides;
        spoke.copy(across).multiplyScalar(Math.cos(angle)).addScaledVector(third, Math.sin(angle));
        spoke.toArray(this.#normals.array, sides * at + 3 * side);
        spoke
          .multiplyScalar(this.#radius)
          .add(center)
          .toArray(this.#positions.array, sides * at + 3 * side);
      }
    }
  }
}
