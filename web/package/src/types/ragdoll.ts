// scripts/mirror writes this file from hazumi/c/ragdoll.h. Do not edit it.
import type { Filter, Material } from "./shape.js";
import type { BodyId, JointId, Pose, Vec3 } from "./values.js";

/**
 * The part of a figure that begins at a bone. It decides the part's shape, mass, limits and strength.
 * - auto: told from its name and its place in the skeleton
 * - none: it gets no body, and rides on its parent's
 * - limb: any other, such as a tail: a capsule that bends alike in all directions
 */
export type BoneRole = "auto" | "none" | "pelvis" | "spine" | "head" | "upperArm" | "forearm" | "hand" | "thigh" | "shin" | "foot" | "limb";

export interface Bone {
  /** By default none */
  name: string;
  /** The index of an earlier bone; by default none */
  parent?: number;
  /** In the world; a humanoid stands at rest, as in a T or an A */
  pose: Pose;
  /** By default auto */
  role: BoneRole;
  /** m; by default from its role and the figure's size */
  radius?: number;
}

export interface RagdollDef {
  bones: Bone[];
  /** kg in all; by default from its size, which gives a human of 1.75 m about 70 */
  mass?: number;
  /** The way that it faces; by default from bones named left and right, or else +z */
  forward?: Vec3;
  material: Material;
  filter: Filter;
  /**
   * Of each of its bodies and joints; by default 0
   * A whole number from 0 to 2⁵³ - 1.
   */
  userData: number;
}

export interface RagdollBone {
  /** Its own, whose origin and axes are the bone's; or the one that it rides on */
  body: BodyId;
  /** Joins the body to its parent's, or the root's to the animation; undefined if the bone only rides. */
  joint?: JointId;
  /** Of the bone in `body` */
  offset: Pose;
  /** N m of its joint's drive, at a strength of 1 */
  maxTorque: number;
}

/** What a skeleton became in a world, index for index. It is a plain value: all state is in its bodies and joints. */
export interface Ragdoll {
  bones: RagdollBone[];
}
