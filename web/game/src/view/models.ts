// The fruits' shapes. Each fills a sphere of radius 1 as nearly as it can, since that is what it collides as.
// Only stalks and leaves stand out of it.

import {
  BufferAttribute,
  type BufferGeometry,
  Color,
  CylinderGeometry,
  PlaneGeometry,
  QuadraticBezierCurve3,
  SphereGeometry,
  TubeGeometry,
  Vector3,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { FruitName } from "../rules/fruits.ts";

const bump = (angle: number, at: number, width: number) => Math.exp(-(((angle - at) / width) ** 2));

/** The distance from the centre to the skin, by the angle from the stalk. */
const profiles: Partial<Record<FruitName, (angle: number) => number>> = {
  cherry: (angle) => 1 - 0.16 * bump(angle, 0, 0.35),
  strawberry: (angle) =>
    1.02 - 0.12 * bump(angle, 0, 0.5) - 0.13 * bump(angle, 2.2, 0.55) + 0.05 * bump(angle, 3.14, 0.4),
  lemon: (angle) => 0.96 + 0.15 * (bump(angle, 0, 0.24) + bump(angle, Math.PI, 0.24)),
  orange: (angle) => 1 - 0.06 * bump(angle, 0, 0.4),
  apple: (angle) => 1.01 - 0.22 * bump(angle, 0, 0.33) - 0.04 * bump(angle, 2.2, 0.4) - 0.14 * bump(angle, 3.14, 0.25),
  pear: (angle) => 1 + 0.06 * bump(angle, 0, 0.35) - 0.15 * bump(angle, 0.8, 0.42),
  peach: (angle) => 1 - 0.13 * bump(angle, 0, 0.26) + 0.05 * bump(angle, Math.PI, 0.18),
  pineapple: (angle) => 1 - 0.12 * bump(angle, 0, 0.55),
};

export function fleshGeometry(name: FruitName): BufferGeometry {
  if (name === "grapes") return bunch();
  const geometry = new SphereGeometry(1, 32, 28);
  const [positions, normals] = [geometry.getAttribute("position"), geometry.getAttribute("normal")];
  const profile = profiles[name] ?? (() => 1);
  const point = new Vector3();
  for (let index = 0; index < positions.count; index++) {
    point.fromBufferAttribute(positions, index);
    const [angle, longitude] = [Math.acos(point.y), Math.atan2(point.z, point.x)];
    const radius = profile(angle);
    positions.setXYZ(index, point.x * radius, point.y * radius, point.z * radius);
    // The normal of r(angle) leans from the radius by atan(r' / r).
    const lean = angle - Math.atan((profile(angle + 0.01) - profile(angle - 0.01)) / 0.02 / radius);
    normals.setXYZ(index, Math.sin(lean) * Math.cos(longitude), Math.cos(lean), Math.sin(lean) * Math.sin(longitude));
  }
  return geometry;
}

/** Berries spread over a core by the golden angle. */
function bunch(): BufferGeometry {
  const count = 26;
  const berries = Array.from({ length: count }, (_, index) => {
    const place = new Vector3().setFromSphericalCoords(0.68, Math.acos(1 - (2 * index + 1) / count), index * 2.39996);
    return new SphereGeometry(0.33, 10, 8).translate(place.x, place.y, place.z);
  });
  return mergeGeometries([new SphereGeometry(0.75, 10, 8), ...berries]);
}

/** A patch just above the skin, looking along z. */
export function faceGeometry(): BufferGeometry {
  const geometry = new PlaneGeometry(1.4, 1.4, 8, 8).translate(0, -0.06, 0);
  const positions = geometry.getAttribute("position");
  for (let index = 0; index < positions.count; index++) {
    const across = positions.getX(index) ** 2 + positions.getY(index) ** 2;
    positions.setZ(index, Math.sqrt(1.13 - across));
  }
  return geometry;
}

const [bark, green, darkGreen] = ["#7a4a2b", "#58b647", "#2f9447"];

const garnishes: Record<FruitName, () => BufferGeometry[]> = {
  cherry: () => [stalk(0.8, 0.85, 0.4, 0.075, "#6b9a35")],
  strawberry: () => [
    stalk(0.85, 0.35, 0.05, 0.07, darkGreen),
    ...around(7, () => leaf(0.98, 0.85, 0.2, 0.1, 0.5, green)),
  ],
  grapes: () => [stalk(0.8, 0.45, -0.1, 0.07, bark), leaf(1, 0.75, 0.3, 0.35, 0.4, green)],
  lemon: () => [leaf(1.05, 0.62, 0.18, 0.1, 0.35, darkGreen)],
  orange: () => [stalk(0.9, 0.14, 0, 0.07, darkGreen), leaf(0.98, 0.72, 0.22, 0.3, 0.38, darkGreen)],
  apple: () => [stalk(0.75, 0.42, -0.1, 0.045, bark), leaf(0.96, 0.58, 0.18, 0.45, 0.28, green)],
  pear: () => [stalk(1, 0.24, 0.1, 0.04, bark)],
  peach: () => around(2, () => leaf(0.93, 0.66, 0.17, 0.42, 0.4, green)),
  pineapple: () => [
    ...around(8, () => leaf(0.86, 0.62, 0.12, 0.45, 0.2, darkGreen)),
    ...around(6, () => leaf(0.86, 0.5, 0.1, 1, 0.08, green)),
    ...around(3, () => leaf(0.86, 0.45, 0.08, 1.35, 0, green)),
  ],
  melon: () => [
    stalk(0.97, 0.14, 0, 0.035, "#6f9c4a"),
    tinted(new CylinderGeometry(0.03, 0.035, 0.4, 8).rotateZ(1.5).translate(0, 1.11, 0), "#6f9c4a"),
  ],
  watermelon: () => [stalk(0.97, 0.14, 0.1, 0.03, "#6b7f2e")],
};

/** Stalks and leaves, coloured by vertex. */
export function garnishGeometry(name: FruitName): BufferGeometry {
  return mergeGeometries(garnishes[name]());
}

function stalk(base: number, length: number, bend: number, radius: number, color: string): BufferGeometry {
  const tip = new Vector3(bend, base + length, 0);
  const path = new QuadraticBezierCurve3(new Vector3(0, base, 0), new Vector3(0, base + length * 0.7, 0), tip);
  const cap = new SphereGeometry(radius * 1.1, 6, 4).translate(tip.x, tip.y, 0);
  return tinted(mergeGeometries([new TubeGeometry(path, 5, radius, 6), cap]), color);
}

/** A leaf that starts on the axis at height `base`, rises toward +x at `rise` radians, and droops at its tip. */
function leaf(base: number, length: number, width: number, rise: number, droop: number, color: string): BufferGeometry {
  const geometry = new SphereGeometry(1, 6, 8).rotateZ(Math.PI / 2);
  const positions = geometry.getAttribute("position");
  for (let index = 0; index < positions.count; index++) {
    const along = (positions.getX(index) + 1) / 2;
    const taper = width * (1.25 - 0.7 * along);
    const up = positions.getY(index) * taper * 0.55 - droop * along * along;
    positions.setXYZ(index, along * length, up, positions.getZ(index) * taper);
  }
  geometry.computeVertexNormals();
  return tinted(geometry.rotateZ(rise).translate(0, base, 0), color);
}

function around(count: number, make: () => BufferGeometry): BufferGeometry[] {
  return Array.from({ length: count }, (_, index) => make().rotateY((index / count) * 2 * Math.PI));
}

function tinted(geometry: BufferGeometry, color: string): BufferGeometry {
  const { count } = geometry.getAttribute("position");
  const rgb = new Color(color).toArray();
  const colors = Float32Array.from({ length: count * 3 }, (_, index) => rgb[index % 3] ?? 0);
  return geometry.setAttribute("color", new BufferAttribute(colors, 3));
}
