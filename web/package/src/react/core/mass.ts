// What a body weighs. The engine takes one density for a whole body, while here each collider may have its own.
import { Matrix3, Matrix4, Quaternion, Vector3 } from "three";
import type { Input, MassProperties, Part, Vec3 } from "../../index.js";
import type { BodyOptions, ColliderOptions } from "./options.js";
import { scratchWorld } from "./simulation.js";
import { quat, vec3 } from "./values.js";

/** A collider's part of its body's shape, with what it was told to weigh. */
export interface Piece {
  part: Input<Part> & { position: Vec3; rotation: number[] };
  weight: Pick<ColliderOptions, "density" | "mass" | "massProperties">;
}

export type Weight = { density: number } | { mass: number } | MassProperties;

/** Undefined if it weighs nothing. The centre of mass is in the body's axes before `scale`, as a BodyDef takes it. */
export function weigh(pieces: Piece[], scale: Vec3, { mass, additionalMass = 0 }: BodyOptions): Weight | undefined {
  const [first] = pieces;
  const density = first?.weight.density ?? 1;
  const isEven = pieces.every(({ part, weight }) => {
    const hasOwnMass = weight.massProperties || (weight.mass !== undefined && pieces.length > 1);
    return !hasOwnMass && !part.sensor && (weight.density ?? 1) === density;
  });
  const given = mass ?? (first ? first.weight.mass : 0);
  if (isEven && given !== undefined) return given + additionalMass === 0 ? undefined : { mass: given + additionalMass };
  if (isEven && additionalMass === 0) return density === 0 ? undefined : { density };

  const solids = pieces.flatMap((piece) => measure(piece, scale) ?? []);
  const sum = solids.reduce((total, solid) => total + solid.mass, 0);
  const total = (mass ?? sum) + additionalMass;
  if (total === 0 || sum === 0) return total === 0 ? undefined : { mass: total };

  const center = new Vector3();
  for (const solid of solids) center.addScaledVector(new Vector3(...solid.centerOfMass), solid.mass / sum);
  const { moments, axes } = principalAxes(inertiaAbout(center, solids));
  return {
    mass: total,
    centerOfMass: center.divide(new Vector3(...scale)).toArray(),
    // To Rapier, a moment of zero is one that nothing can turn.
    inertia: moments.map((moment) => (moment > 0 ? (moment * total) / sum : Infinity)) as Vec3,
    inertiaRotation: axes.toArray(),
  };
}

function measure({ part, weight }: Piece, scale: Vec3): MassProperties | undefined {
  const { density = 1, mass, massProperties: own } = weight;
  if (own) {
    const turn = new Quaternion().fromArray(part.rotation);
    const origin = new Vector3(...part.position).multiply(new Vector3(...scale));
    return {
      mass: own.mass,
      centerOfMass: vec3(own.centerOfMass).applyQuaternion(turn).add(origin).toArray(),
      inertia: vec3(own.principalAngularInertia).toArray(),
      inertiaRotation: turn.multiply(quat(own.angularInertiaLocalFrame)).toArray(),
    };
  }
  if ((mass ?? density) === 0) return undefined;
  const scales = scratchWorld();
  const shape = { type: "compound", parts: [{ ...part, sensor: false }] } as const;
  const body = scales.addBody({ shape, scale, enabled: false, ...(mass === undefined ? { density } : { mass }) });
  const measured = scales.massProperties(body);
  scales.removeBody(body);
  return measured;
}

/** Each solid adds R I Rᵀ, and m (|d|² 1 - d dᵀ) for its distance d from the centre: the parallel axis theorem. */
function inertiaAbout(center: Vector3, solids: MassProperties[]): Matrix3 {
  const sum = new Matrix3().multiplyScalar(0);
  for (const { mass, centerOfMass, inertia, inertiaRotation } of solids) {
    const turn = matrixOf(new Quaternion(...inertiaRotation));
    const own = new Matrix3(inertia[0], 0, 0, 0, inertia[1], 0, 0, 0, inertia[2]);
    own.premultiply(turn).multiply(turn.transpose());
    const d = new Vector3(...centerOfMass).sub(center);
    own.elements.forEach((value, at) => {
      const [row, column] = [at % 3, Math.floor(at / 3)];
      const shift = (row === column ? d.lengthSq() : 0) - d.getComponent(row) * d.getComponent(column);
      sum.elements[at] = (sum.elements[at] as number) + value + mass * shift;
    });
  }
  return sum;
}

const matrixOf = (turn: Quaternion) => new Matrix3().setFromMatrix4(new Matrix4().makeRotationFromQuaternion(turn));

/** Jacobi's method: each turn about one axis clears the product of inertia across it. It uses no sine, for equal bits. */
function principalAxes(tensor: Matrix3): { moments: number[]; axes: Quaternion } {
  const axes = new Quaternion();
  let turned = tensor;
  const entry = (row: number, column: number) => turned.elements[3 * (column % 3) + (row % 3)] as number;
  // The error is squared by each round of three turns, so six rounds reach the last bit.
  for (let axis = 0; axis < 18; ++axis) {
    const product = entry(axis + 1, axis + 2);
    if (product === 0) continue;
    const cotangent = (entry(axis + 1, axis + 1) - entry(axis + 2, axis + 2)) / (2 * product); // of twice the angle
    const tangent = (cotangent < 0 ? -1 : 1) / (Math.abs(cotangent) + Math.sqrt(cotangent * cotangent + 1));
    const { x, y, z } = new Vector3().setComponent(axis % 3, tangent / (1 + Math.sqrt(1 + tangent * tangent)));
    const turn = matrixOf(axes.multiply(new Quaternion(x, y, z, 1)).normalize());
    turned = tensor.clone().multiply(turn).premultiply(turn.transpose());
  }
  return { moments: [entry(0, 0), entry(1, 1), entry(2, 2)], axes };
}
