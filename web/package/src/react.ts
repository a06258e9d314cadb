// Components for React Three Fiber, under the names of @react-three/rapier.
"use client";

export { Character, type CharacterProps } from "./react/components/character.js";
export * from "./react/components/colliders.js";
export * from "./react/components/hooks.js";
export * from "./react/components/instanced.js";
export * from "./react/components/joints.js";
export { Physics, type PhysicsProps } from "./react/components/physics.js";
export { Ragdoll, type RagdollProps } from "./react/components/ragdoll.js";
export { RigidBody, type RigidBodyProps } from "./react/components/rigid-body.js";
export { SoftBody, type SoftBodyProps } from "./react/components/soft-body.js";
export { Vehicle, type VehicleProps, Wheel, type WheelProps } from "./react/components/vehicle.js";
export {
  CoefficientCombineRule,
  type RigidBodyAutoCollider,
  type RigidBodyTypeString,
  type Vector3Tuple,
} from "./react/core/options.js";
export { euler, interactionGroups, quat, vec3 } from "./react/core/values.js";
export { RapierCollider, RapierRigidBody } from "./react/handles/body-handles.js";
export type {
  BreakPayload,
  CollisionEnterHandler,
  CollisionEnterPayload,
  CollisionExitHandler,
  CollisionExitPayload,
  CollisionPayload,
  CollisionTarget,
  ContactForceHandler,
  ContactForcePayload,
  IntersectionEnterHandler,
  IntersectionEnterPayload,
  IntersectionExitHandler,
  IntersectionExitPayload,
} from "./react/handles/events.js";
export type { Checkpoint } from "./react/handles/history.js";
export type { ImpulseJoint } from "./react/handles/joint-handle.js";
export type { CharacterHandle } from "./react/members/character.js";
export type { RagdollHandle } from "./react/members/ragdoll.js";
export type { SoftBodyHandle } from "./react/members/soft-body.js";
export type { VehicleHandle } from "./react/members/vehicle.js";
