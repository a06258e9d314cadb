// The two jars as they are drawn: flat for the classic game, and round for 3D.

import {
  BackSide,
  BoxGeometry,
  type BufferGeometry,
  CylinderGeometry,
  FrontSide,
  Group,
  type Material,
  Mesh,
  MeshBasicMaterial,
  MeshLambertMaterial,
  MeshPhongMaterial,
  PlaneGeometry,
  ShadowMaterial,
  Shape,
  ShapeGeometry,
  type Side,
  TorusGeometry,
} from "three";
import { mergeGeometries } from "three/addons/utils/BufferGeometryUtils.js";
import type { Jar } from "../rules/fruits.ts";
import { paint } from "./skins.ts";

const rimAboveLine = 0.7;
const glass = "#a9dcd6";

/** `line` is the material of the line that fruit must stay under. */
export function drawJar(jar: Jar, line: Material): Group {
  return jar.mode === "classic" ? flatJar(jar, line) : roundJar(jar, line);
}

function flatJar({ halfWidth, height }: Jar, line: Material): Group {
  const rimHeight = height + rimAboveLine;
  const back = -4.5;
  const wall = 0.36;
  const outline = roundedRectangle(halfWidth + wall, -wall * 1.4, rimHeight, 0.95);
  const hollow = roundedRectangle(halfWidth, 0, rimHeight, 0.5);
  const shadows = flat(hollow, new ShadowMaterial({ color: "#49706a", opacity: 0.16, depthWrite: false }), back + 0.1);
  shadows.receiveShadow = true;
  const dashes = Array.from({ length: 17 }, (_, index) =>
    new PlaneGeometry(0.42, 0.11).translate((index - 8) * 0.75, 0, 0),
  );

  return new Group().add(
    flat(roundedRectangle(halfWidth + 0.4, -1.45, -0.8, 0.3), tint("#c08048"), back - 0.2),
    flat(roundedRectangle(halfWidth + 1, -1.1, -wall * 1.4, 0.29), tint("#e0a468"), back - 0.1),
    flat(outline, tint(glass), back - 0.05),
    flat(hollow, tint("#f0fbf6"), back),
    shadows,
    flat(roundedRectangle(halfWidth + 0.7, rimHeight - 0.25, rimHeight + 0.35, 0.29), tint("#8ccdc6"), back + 0.3),
    flat(roundedRectangle(halfWidth - 0.2, rimHeight + 0.08, rimHeight + 0.2, 0.05), tint("#d9f4f0"), back + 0.4),
    flat(roundedRectangle(0.22, 5.5, 13.6, 0.21), tint("#fff", 0.4), 5).translateX(-5.6),
    flat(roundedRectangle(0.22, 4.2, 5, 0.21), tint("#fff", 0.4), 5).translateX(-5.6),
    solid(mergeGeometries(dashes), line, height).translateZ(5),
  );
}

function roundJar({ halfWidth, height }: Jar, line: Material): Group {
  const rimHeight = height + rimAboveLine;
  const radius = halfWidth + 0.1;
  const rim = new MeshPhongMaterial({ color: glass, emissive: "#3f5f5b", shininess: 90 });
  const ring = (thickness: number) => new TorusGeometry(radius + thickness, thickness, 10, 64).rotateX(Math.PI / 2);
  const floor = new MeshLambertMaterial({ color: "#cfeae3", emissive: "#3d4a47" });
  const wood = new MeshLambertMaterial({ color: "#e0a468", emissive: "#70482a" });
  const dashes = Array.from({ length: 40 }, (_, index) =>
    new BoxGeometry(0.45, 0.1, 0.06).translate(0, 0, halfWidth).rotateY((index / 40) * 2 * Math.PI),
  );
  const wall = (side: Side, strength: number) => {
    const material = new MeshBasicMaterial({ map: sheen(strength), side, transparent: true, depthWrite: false });
    const mesh = solid(new CylinderGeometry(radius, radius, rimHeight, 64, 1, true), material, rimHeight / 2);
    mesh.renderOrder = side === BackSide ? -1 : 1;
    return mesh;
  };
  return new Group().add(
    solid(new CylinderGeometry(radius + 1.2, radius + 1, 0.6, 64), wood, -0.7),
    solid(new CylinderGeometry(radius + 0.1, radius, 0.4, 64), floor, -0.2),
    solid(ring(0.2), rim, -0.15),
    solid(ring(0.24), rim, rimHeight),
    solid(mergeGeometries(dashes), line, height),
    wall(BackSide, 0.6),
    wall(FrontSide, 0.05),
  );
}

/** Glass as seen from +z: clear in the middle, denser toward the edges, with two streaks of light. */
function sheen(strength: number) {
  return paint(256, 1, (pen) => {
    for (let x = 0; x < 256; x++) {
      const edge = Math.abs(Math.sin((x / 256) * 2 * Math.PI)) ** 14;
      const streak = (x > 218 && x < 223) || x === 225;
      pen.fillStyle = streak
        ? "#ffffff59"
        : `rgb(${236 - 80 * edge} ${250 - 35 * edge} ${246 - 38 * edge} / ${strength + 0.3 * edge})`;
      pen.fillRect(x, 0, 1, 1);
    }
  });
}

function roundedRectangle(half: number, bottom: number, top: number, corner: number): Shape {
  const quarter = Math.PI / 2;
  return new Shape()
    .absarc(half - corner, top - corner, corner, 0, quarter)
    .absarc(corner - half, top - corner, corner, quarter, 2 * quarter)
    .absarc(corner - half, bottom + corner, corner, 2 * quarter, 3 * quarter)
    .absarc(half - corner, bottom + corner, corner, 3 * quarter, 4 * quarter);
}

function tint(color: string, opacity = 1): Material {
  return new MeshBasicMaterial({ color, opacity, transparent: opacity < 1 });
}

function flat(shape: Shape, material: Material, z: number): Mesh {
  return new Mesh(new ShapeGeometry(shape), material).translateZ(z);
}

function solid(geometry: BufferGeometry, material: Material, y: number): Mesh {
  const mesh = new Mesh(geometry, material).translateY(y);
  mesh.receiveShadow = true;
  return mesh;
}
