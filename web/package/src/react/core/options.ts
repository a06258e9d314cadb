// The physical options of bodies and colliders, under the names that @react-three/rapier gives them.
import type { Combine, Input, Material } from "../../index.js";
import type { Rotation, Vector } from "./values.js";

export const CoefficientCombineRule = { Average: 0, Min: 1, Multiply: 2, Max: 3 } as const;
export type CoefficientCombineRule = (typeof CoefficientCombineRule)[keyof typeof CoefficientCombineRule];

/** In the order of Rapier's numbers for them. */
export const bodyTypes = ["dynamic", "fixed", "kinematicPosition", "kinematicVelocity"] as const;
export type RigidBodyTypeString = (typeof bodyTypes)[number];
export type RigidBodyAutoCollider = "ball" | "cuboid" | "hull" | "trimesh" | false;
export type Vector3Tuple = [x: number, y: number, z: number];
export type Boolean3Tuple = [x: boolean, y: boolean, z: boolean];

/** A collider has those of its body that it does not give itself, but for `mass`. */
export interface ColliderOptions {
  /** By default 0.5 */
  friction?: number;
  frictionCombineRule?: CoefficientCombineRule;
  /** By default 0 */
  restitution?: number;
  restitutionCombineRule?: CoefficientCombineRule;
  /** kg/m³; by default 1 */
  density?: number;
  /** kg. On a body, it is that of all its colliders together */
  mass?: number;
  /** kg, m and kg m², in the collider's axes */
  massProperties?: {
    mass: number;
    centerOfMass: Vector;
    principalAngularInertia: Vector;
    angularInertiaLocalFrame: Rotation;
  };
  /** Reports what enters it, and stops nothing */
  sensor?: boolean;
  /** From `interactionGroups` */
  collisionGroups?: number;
  /** Narrows `collisionGroups` */
  solverGroups?: number;
}

export const inheritedKeys = [
  "friction",
  "frictionCombineRule",
  "restitution",
  "restitutionCombineRule",
  "density",
  "massProperties",
  "sensor",
  "collisionGroups",
  "solverGroups",
] as const;

/** What of a body its shape, mass and motion are made from. A prop or a call of its handle may change each. */
export interface BodyOptions extends ColliderOptions {
  /** By default dynamic */
  type?: RigidBodyTypeString;
  /** Along the world's axes; by default all */
  enabledTranslations?: Boolean3Tuple;
  /** About the world's axes; by default all */
  enabledRotations?: Boolean3Tuple;
  /** kg */
  additionalMass?: number;
}

/** Rapier's average gives way to any other rule, as "unset" does here. */
const combines: Combine[] = ["unset", "minimum", "multiply", "maximum"];

export function materialOf(options: Omit<ColliderOptions, "mass">): Input<Material> {
  const { friction = 0.5, restitution = 0, frictionCombineRule = 0, restitutionCombineRule = 0 } = options;
  return {
    staticFriction: friction,
    dynamicFriction: friction,
    restitution,
    frictionCombine: combines[frictionCombineRule],
    restitutionCombine: combines[restitutionCombineRule],
  };
}
