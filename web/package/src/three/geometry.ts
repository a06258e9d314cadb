// Between three.js's geometry and the engine's shapes.
import { BufferAttribute, BufferGeometry } from "three";
import { type Input, type Shape, triangulate } from "../index.js";

/** The geometry's triangles as a shape: the free shape itself, concave or not, or its convex hull. */
export function shapeFromGeometry(geometry: BufferGeometry, type: "mesh" | "hull" = "mesh"): Input<Shape> {
  const position = geometry.getAttribute("position");
  if (!position) throw new TypeError("the geometry has no position attribute");

  // The accessors see through interleaved and normalised attributes.
  const vertices = new Float32Array(3 * position.count);
  for (let index = 0; index < position.count; ++index) {
    vertices[3 * index] = position.getX(index);
    vertices[3 * index + 1] = position.getY(index);
    vertices[3 * index + 2] = position.getZ(index);
  }
  if (type === "hull") return { type, vertices };

  const { index, drawRange } = geometry;
  const end = Math.min(index?.count ?? position.count, drawRange.start + drawRange.count);
  const indices = new Uint32Array(Math.max(0, end - drawRange.start));
  for (let corner = drawRange.start; corner < end; ++corner) {
    indices[corner - drawRange.start] = index ? index.getX(corner) : corner;
  }
  return { type, vertices, indices };
}

/** The surface of any shape, with normals. */
export function geometryFromShape(shape: Input<Shape>): BufferGeometry {
  const { vertices, normals, indices } = triangulate(shape);
  const geometry = new BufferGeometry();
  geometry.setAttribute("position", new BufferAttribute(vertices, 3));
  geometry.setAttribute("normal", new BufferAttribute(normals, 3));
  geometry.setIndex(new BufferAttribute(indices, 1));
  return geometry;
}
