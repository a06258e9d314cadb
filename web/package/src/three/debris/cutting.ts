// Cuts the mesh of a whole body down to what covers one of its pieces.
import { Box3, BufferGeometry, Float32BufferAttribute, type Matrix4, Plane, Vector3 } from "three";
import type { DebrisFace } from "../../index.js";

/** All attributes of one vertex in a row, the position first. */
type Vertex = number[];

interface Triangle {
  corners: Vertex[];
  bounds: Box3;
  material: number;
}

/** A geometry in the axes of the whole body, ready to be cut. */
export class Skin {
  readonly #attributes: { name: string; size: number }[];
  readonly #vertices: Vertex[] = [];
  readonly #triangles: Triangle[] = [];
  readonly #size: number;

  constructor(original: BufferGeometry, toBody: Matrix4) {
    const names = ["position", ...Object.keys(original.attributes).filter((name) => name !== "position")];
    const geometry = new BufferGeometry();
    // Copies in plain floats, as packed numbers could not hold what the matrix makes of them.
    for (const name of names) {
      const from = original.getAttribute(name);
      if ("isInstancedBufferAttribute" in from) continue;
      const { count, itemSize } = from;
      const read = (_: unknown, at: number) => from.getComponent(Math.floor(at / itemSize), at % itemSize);
      geometry.setAttribute(name, new Float32BufferAttribute(Array.from({ length: count * itemSize }, read), itemSize));
    }
    geometry.applyMatrix4(toBody).computeBoundingBox();
    this.#size = geometry.boundingBox?.getSize(new Vector3()).length() ?? 0;

    const attributes = Object.entries(geometry.attributes);
    this.#attributes = attributes.map(([name, { itemSize }]) => ({ name, size: itemSize }));
    for (let at = 0; at < geometry.getAttribute("position").count; ++at) {
      const parts = attributes.map(([, { array, itemSize }]) => array.subarray(at * itemSize, (at + 1) * itemSize));
      this.#vertices.push(parts.flatMap((part) => [...part]));
    }
    this.#addTriangles(original, toBody.determinant() < 0);
  }

  /** What lies on a piece with these faces, whose origin is at `offset`. Its groups have the original's materials. */
  cut(faces: DebrisFace[], offset: Vector3): BufferGeometry {
    const byMaterial: Vertex[][] = [];
    for (const hull of hullsOf(faces)) {
      const { planes, bounds } = this.#regionOf(hull, offset);
      for (const { corners, bounds: own, material } of this.#triangles) {
        if (!bounds.intersectsBox(own)) continue;
        const polygon = planes.reduce(clip, corners);
        byMaterial[material] ??= [];
        for (let k = 2; k < polygon.length; ++k) {
          byMaterial[material].push(...([polygon[0], polygon[k - 1], polygon[k]] as Vertex[]));
        }
      }
    }
    return this.#assemble(byMaterial).translate(-offset.x, -offset.y, -offset.z);
  }

  #addTriangles({ index, groups }: BufferGeometry, mirrored: boolean): void {
    const count = index?.count ?? this.#vertices.length;
    for (const { start, count: length, materialIndex = 0 } of groups.length > 0 ? groups : [{ start: 0, count }]) {
      for (let at = start; at + 2 < Math.min(start + length, count); at += 3) {
        const places = mirrored ? [at, at + 2, at + 1] : [at, at + 1, at + 2];
        const corners = places.map((place) => this.#vertices[index ? index.getX(place) : place] as Vertex);
        const bounds = new Box3().setFromPoints(corners.map((corner) => new Vector3().fromArray(corner)));
        this.#triangles.push({ corners, bounds, material: materialIndex });
      }
    }
  }

  /**
   * A fresh face cuts exactly. A mesh may stand a little out of its collision shape, so an old face cuts only if much
   * lies beyond it, which is then another part of a concave body.
   */
  #regionOf(hull: DebrisFace[], offset: Vector3): { planes: Plane[]; bounds: Box3 } {
    const [hair, slack, bulge] = [1e-5 * this.#size, 0.006 * this.#size, 0.05 * this.#size];
    const planes: Plane[] = [];
    const bounds = new Box3();
    for (const { corners, normal, fresh } of hull) {
      const corner = new Vector3().fromArray(corners).add(offset);
      const plane = new Plane().setFromNormalAndCoplanarPoint(new Vector3(...normal), corner);
      bounds.union(new Box3().setFromArray(corners));
      if (!fresh && this.#vertices.every((vertex) => heightOver(plane, vertex) < bulge)) continue;
      plane.constant += fresh ? hair : -slack;
      planes.push(plane);
    }
    return { planes, bounds: bounds.translate(offset).expandByScalar(bulge) };
  }

  #assemble(byMaterial: Vertex[][]): BufferGeometry {
    const geometry = new BufferGeometry();
    let start = 0;
    byMaterial.forEach(({ length }, material) => {
      geometry.addGroup(start, length, material);
      start += length;
    });
    const vertices = byMaterial.flat();
    let column = 0;
    for (const { name, size } of this.#attributes) {
      const numbers = vertices.flatMap((vertex) => vertex.slice(column, column + size));
      geometry.setAttribute(name, new Float32BufferAttribute(numbers, size));
      column += size;
    }
    return geometry;
  }
}

/** Flat faces as they are. A texture lies on each at one unit to the metre, and runs on from piece to piece. */
export function geometryOfFaces(faces: DebrisFace[], offset: Vector3): BufferGeometry {
  const [positions, normals, uvs]: [number[], number[], number[]] = [[], [], []];
  const point = new Vector3();
  for (const { corners, normal } of faces) {
    const outward = new Vector3(...normal);
    const u = new Vector3(...(Math.abs(outward.y) < 0.9 ? [0, 1, 0] : [0, 0, -1])).cross(outward).normalize();
    const v = outward.clone().cross(u);
    for (let k = 2; 3 * k < corners.length; ++k) {
      for (const corner of [0, k - 1, k]) {
        positions.push(...point.fromArray(corners, 3 * corner));
        normals.push(...normal);
        uvs.push(point.add(offset).dot(u), point.dot(v));
      }
    }
  }
  return new BufferGeometry()
    .setAttribute("position", new Float32BufferAttribute(positions, 3))
    .setAttribute("normal", new Float32BufferAttribute(normals, 3))
    .setAttribute("uv", new Float32BufferAttribute(uvs, 2));
}

function hullsOf(faces: DebrisFace[]): DebrisFace[][] {
  const hulls: DebrisFace[][] = [];
  for (const face of faces) {
    hulls[face.hull] ??= [];
    hulls[face.hull]?.push(face);
  }
  return hulls;
}

function heightOver({ normal, constant }: Plane, [x = 0, y = 0, z = 0]: Vertex): number {
  return normal.x * x + normal.y * y + normal.z * z + constant;
}

/** What lies under the plane, by Sutherland and Hodgman's method. */
function clip(polygon: Vertex[], plane: Plane): Vertex[] {
  const kept: Vertex[] = [];
  for (const [index, from] of polygon.entries()) {
    const to = polygon[(index + 1) % polygon.length] as Vertex;
    const [a, b] = [heightOver(plane, from), heightOver(plane, to)];
    if (a <= 0) kept.push(from);
    if (a <= 0 !== b <= 0) kept.push(from.map((value, k) => value + (((to[k] as number) - value) * a) / (a - b)));
  }
  return kept;
}
