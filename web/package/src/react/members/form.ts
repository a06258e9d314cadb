// A body's shape, mass and motion, from its colliders and options.
import type { BodyDef, Input, Vec3 } from "../../index.js";
import { type Piece, weigh } from "../core/mass.js";
import type { BodyOptions, Boolean3Tuple } from "../core/options.js";
import { same } from "../core/values.js";

/** All that those are worked out from. It is cheap to make and compare, while building a shape is not. */
export interface Form {
  pieces: Piece[];
  scale: Vec3;
  options: BodyOptions;
}

const free: Boolean3Tuple = [true, true, true];
const locksOf = ([x, y, z]: Boolean3Tuple) => ({ x: !x, y: !y, z: !z });

export function defOf({ pieces, scale, options }: Form): Input<BodyDef> {
  const { type = "dynamic", enabledTranslations = free, enabledRotations = free } = options;
  const [first] = pieces;
  // What all parts agree on goes to the body, which is the engine's faster case.
  const agree = (key: "material" | "filter" | "sensor") =>
    pieces.every(({ part }) => same(part[key], first?.part[key]));
  const [oneMaterial, oneFilter, oneRole] = [agree("material"), agree("filter"), agree("sensor")];
  const own = pieces.map(({ part, weight }) => {
    const [material, filter] = [oneMaterial ? undefined : part.material, oneFilter ? undefined : part.filter];
    return { part: { ...part, material, filter, sensor: !oneRole && part.sensor }, weight };
  });
  const weight = type === "dynamic" ? weigh(own, scale, options) : undefined;
  // Rapier's locked body may still be given a spin, which is how characters are turned. No torque turns either.
  const isUnturnable = weight && !enabledRotations.includes(true);
  return {
    shape: first ? { type: "compound", parts: own.map(({ part }) => part) } : { type: "none" },
    scale,
    material: first?.part.material ?? undefined,
    filter: first?.part.filter ?? undefined,
    sensor: oneRole && (first?.part.sensor ?? false),
    // In Rapier, nothing pushes a dynamic body that has no mass, not even gravity.
    motion: type === "fixed" ? "fixed" : weight ? "dynamic" : "kinematic",
    ...{ mass: null, density: null, centerOfMass: null, inertia: null, ...weight },
    ...(isUnturnable && { inertia: [Infinity, Infinity, Infinity] }),
    locks: { position: locksOf(enabledTranslations), rotation: locksOf(isUnturnable ? free : enabledRotations) },
  };
}
