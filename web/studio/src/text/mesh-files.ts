// Moves the large meshes of an imported level out of its text, into .obj files that the text names.

import { triangulate } from "hazumi";
import type { Files } from "../simulation/source.ts";
import { inline } from "./edits.ts";

interface ShapeText {
  type: string;
  meta?: { vertices?: number[][]; faces?: number[][] };
}

interface Level {
  shapes?: Record<string, ShapeText>;
  objects?: { physics?: { shape?: ShapeText | string; actions?: unknown } }[];
}

/** Fewer are quick to read and to type around, and keep the scene one file. */
const manyVertices = 200;

/** An object has one model, so a mesh among the parts of a compound stays. So does a trigger's, which has no look. */
export function withMeshFiles(text: string, stem: string): { text: string; files: Files } {
  const level: Level = JSON.parse(text);
  const names = new Map<ShapeText, string>();
  for (const object of level.objects ?? []) {
    const { physics } = object;
    const shape = typeof physics?.shape === "string" ? level.shapes?.[physics.shape] : physics?.shape;
    if (!physics || !shape || physics.actions || "look" in object || !isLarge(shape)) continue;
    if (!names.has(shape)) names.set(shape, `${stem}-${names.size + 1}.obj`);
    Object.assign(object, { type: "model", arg: names.get(shape) });
    physics.shape = { type: shape.type };
  }
  if (names.size === 0) return { text, files: new Map() };

  for (const [name, shape] of Object.entries(level.shapes ?? {})) {
    if (!names.has(shape)) continue;
    const mentions = JSON.stringify(level).split(JSON.stringify(name)).length - 1;
    if (mentions === 1) delete level.shapes?.[name];
  }
  const files = Array.from(names, ([shape, name]) => [name, new TextEncoder().encode(objOf(shape))] as const);
  return { text: laidOut(level), files: new Map(files) };
}

function isLarge({ meta = {} }: ShapeText): boolean {
  const isBare = Object.keys(meta).every((key) => key === "vertices" || key === "faces");
  return isBare && (meta.vertices?.length ?? 0) >= manyVertices;
}

function objOf({ meta: { vertices = [], faces } = {} }: ShapeText): string {
  const mesh = faces ? { vertices, faces } : drawnHull(vertices);
  const lines = mesh.vertices.map((vertex) => `v ${vertex.join(" ")}\n`);
  return lines.concat(mesh.faces.map((face) => `f ${face.map((index) => index + 1).join(" ")}\n`)).join("");
}

/** A model keeps only the vertices that its faces use. So a strip runs through all the points, inside their hull. */
function drawnHull(points: number[][]): { vertices: number[][]; faces: number[][] } {
  const { vertices, indices } = triangulate({ type: "hull", vertices: points });
  const inThrees = (list: ArrayLike<number>) =>
    Array.from({ length: list.length / 3 }, (_, at) => [0, 1, 2].map((axis) => list[3 * at + axis] as number));
  const strip = points.slice(2).map((_, at) => [at, at + 1, at + 2]);
  const surface = inThrees(indices.map((index) => index + points.length));
  return { vertices: points.concat(inThrees(vertices)), faces: strip.concat(surface) };
}

/** Each entry of a list on a line of its own, as the importer writes them. */
function laidOut(level: object): string {
  const members = Object.entries(level).map(([key, value]) => {
    const isList = Array.isArray(value) && value.length > 0;
    return `  "${key}": ${isList ? `[\n    ${value.map(inline).join(",\n    ")}\n  ]` : inline(value)}`;
  });
  return `{\n${members.join(",\n")}\n}\n`;
}
