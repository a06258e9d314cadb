// The structs of hazumi/c/shape.h.
import type * as T from "../types/shape.js";
import {
  bits64,
  bool,
  type Codec,
  type Codecs,
  enumeration,
  expected,
  float,
  growing,
  int32,
  isObject,
  type Member,
  Mismatch,
  optional,
  struct,
  uint32,
  within,
} from "./codec.js";
import { floats, indices, list, points } from "./lists.js";
import { optionalFloat, quat, vec3 } from "./values.js";

const combine = enumeration("HazumiCombine", ["unset", "average", "minimum", "maximum", "multiply"]);

export const material = growing<T.Material>(
  "HazumiMaterial",
  {
    restitution: float,
    staticFriction: float,
    dynamicFriction: float,
    rollingResistance: float,
    frictionCombine: combine,
    restitutionCombine: combine,
  },
  "hazumiDefaultMaterial",
);

export const filter = struct<T.Filter>("HazumiFilter", { layers: bits64, mask: bits64 });

/** One member of the union. In JavaScript it carries its own `type`. */
function kind<S extends T.Shape>(type: S["type"], name: string, fields: Codecs<Omit<S, "type">>): Codec<S> {
  const plain = struct(name, fields);
  return {
    ...plain,
    read: (heap, at) => ({ type, ...plain.read(heap, at) }) as S,
    write(heap, at, value) {
      if (!isObject(value)) throw expected(`a ${type}`, value);
      const { type: given = type, ...rest } = value;
      if (given !== type) throw within(".type", expected(`"${type}"`, given));
      plain.write(heap, at, rest);
    },
  };
}

// HazumiShape is its type and a union of a fixed size. Its members are filled in below, as parts hold shapes.
const unionOffset = 8;
const members = new Map<string, Member>();
const maxDepth = 64; // the engine's own limit is lower; this one guards the JavaScript stack
let depth = 0;

export const shape: Codec<T.Shape> = {
  name: "HazumiShape",
  size: unionOffset + 128,
  align: 8,
  members,
  read(heap, at) {
    const member = members.get(shapeType.read(heap, at));
    return member ? (member.codec.read(heap, at + unionOffset) as T.Shape) : { type: "none" };
  },
  write(heap, at, value) {
    if (!isObject(value)) throw expected('a shape, such as { type: "sphere" }', value);
    if (depth > maxDepth) throw new Mismatch("compounds are nested too deeply");
    try {
      shapeType.write(heap, at, value.type);
    } catch (error) {
      throw within(".type", error);
    }
    heap.run("hazumiDefaultShape", at, uint32.read(heap, at));
    ++depth;
    try {
      members.get(value.type as string)?.codec.write(heap, at + unionOffset, value);
    } finally {
      --depth;
    }
  },
};

const part = growing<T.Part>(
  "HazumiPart",
  {
    shape,
    position: vec3,
    rotation: quat,
    scale: vec3,
    material: optional("HazumiOptionalMaterial", material),
    filter: optional("HazumiOptionalFilter", filter),
    sensor: bool,
  },
  "hazumiDefaultPart",
);

const hull = kind<T.Hull>("hull", "HazumiHull", { vertices: points, offset: vec3 });
export const hulls = list("HazumiHullList", hull);

export const mesh: Codec<T.Mesh> = {
  ...kind<T.Mesh>("mesh", "HazumiMesh", {
    vertices: points,
    indices,
    faceSizes: indices,
    materials: list("HazumiMaterialList", material),
    faceMaterials: indices,
    tolerance: float,
    pieces: hulls,
    offset: vec3,
  }),
  defaults: "hazumiDefaultMesh",
};

const tapering = { radius: float, height: float, topRadius: optionalFloat, offset: vec3 };
const kinds = {
  sphere: kind<T.Sphere>("sphere", "HazumiSphere", { radius: float, offset: vec3 }),
  box: kind<T.Box>("box", "HazumiBox", { size: vec3, offset: vec3 }),
  capsule: kind<T.Capsule>("capsule", "HazumiCapsule", tapering),
  cylinder: kind<T.Cylinder>("cylinder", "HazumiCylinder", tapering),
  cone: kind<T.Cone>("cone", "HazumiCone", { radius: float, height: float, offset: vec3 }),
  prism: kind<T.Prism>("prism", "HazumiPrism", { sides: int32, radius: float, height: float, offset: vec3 }),
  hull,
  mesh,
  plane: kind<T.Plane>("plane", "HazumiPlane", { offset: vec3 }),
  heightField: kind<T.HeightField>("heightField", "HazumiHeightField", {
    columns: uint32,
    rows: uint32,
    heights: floats,
    spacing: float,
    offset: vec3,
  }),
  compound: kind<T.Compound>("compound", "HazumiCompound", { parts: list("HazumiPartList", part), offset: vec3 }),
};

const shapeType = enumeration("HazumiShapeType", ["none", ...Object.keys(kinds)]);
members.set("type", { codec: shapeType, offset: 0 });
for (const [type, codec] of Object.entries(kinds)) members.set(type, { codec, offset: unionOffset });

export const surface = growing<T.Surface>("HazumiSurface", { vertices: points, normals: points, indices });
