// The joint hooks. Anchors, frames and axes are in each body's own axes.
import { type RefObject, useEffect, useLayoutEffect, useState } from "react";
import { type ImpulseJoint, JointData, jointDefOf, type Point, type Turn } from "../handles/joint-handle.js";
import { type BodyRef, Joint } from "../members/joint.js";
import { useMember, useStage } from "./context.js";

type JointRef = RefObject<ImpulseJoint | undefined>;
type Limits = [min: number, max: number];

export type FixedJointParams = [anchor1: Point, frame1: Turn, anchor2: Point, frame2: Turn];
export type SphericalJointParams = [anchor1: Point, anchor2: Point];
export type RevoluteJointParams = [anchor1: Point, anchor2: Point, axis: Point, limits?: Limits];
export type PrismaticJointParams = RevoluteJointParams;
export type RopeJointParams = [anchor1: Point, anchor2: Point, length: number];
export type SpringJointParams = [anchor1: Point, anchor2: Point, length: number, stiffness: number, damping: number];

/** Any joint: one of `rapier.JointData`, or the fields of a JointDef, in which `a` is the second body. */
export function useImpulseJoint(first: BodyRef, second: BodyRef, data: JointData): JointRef {
  const { owners, simulation } = useStage("A joint hook");
  const [joint] = useState(() => new Joint(owners));
  useLayoutEffect(() => {
    joint.wanted = { first, second, def: jointDefOf(data) };
  });
  useMember(simulation, joint);
  useEffect(() => void simulation.watchful.add(joint), [simulation, joint]);
  return joint.ref;
}

const limited = (data: JointData, limits?: Limits): JointData => ({ ...data, limits, limitsEnabled: !!limits });

export function useFixedJoint(first: BodyRef, second: BodyRef, params: FixedJointParams): JointRef {
  return useImpulseJoint(first, second, JointData.fixed(...params));
}

export function useSphericalJoint(first: BodyRef, second: BodyRef, params: SphericalJointParams): JointRef {
  return useImpulseJoint(first, second, JointData.spherical(...params));
}

export function useRevoluteJoint(first: BodyRef, second: BodyRef, params: RevoluteJointParams): JointRef {
  const [anchor1, anchor2, axis, limits] = params;
  return useImpulseJoint(first, second, limited(JointData.revolute(anchor1, anchor2, axis), limits));
}

export function usePrismaticJoint(first: BodyRef, second: BodyRef, params: PrismaticJointParams): JointRef {
  const [anchor1, anchor2, axis, limits] = params;
  return useImpulseJoint(first, second, limited(JointData.prismatic(anchor1, anchor2, axis), limits));
}

export function useRopeJoint(first: BodyRef, second: BodyRef, params: RopeJointParams): JointRef {
  const [anchor1, anchor2, length] = params;
  return useImpulseJoint(first, second, JointData.rope(length, anchor1, anchor2));
}

export function useSpringJoint(first: BodyRef, second: BodyRef, params: SpringJointParams): JointRef {
  const [anchor1, anchor2, length, stiffness, damping] = params;
  return useImpulseJoint(first, second, JointData.spring(length, stiffness, damping, anchor1, anchor2));
}
