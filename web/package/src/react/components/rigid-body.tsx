import type { ThreeElements } from "@react-three/fiber";
import { createContext, type ReactNode, type Ref, useContext, useLayoutEffect, useState } from "react";
import { inheritedKeys } from "../core/options.js";
import { placingProps } from "../core/placement.js";
import { omit } from "../core/values.js";
import type { RapierRigidBody } from "../handles/body-handles.js";
import type { BodyEvents } from "../handles/events.js";
import { eventKeys } from "../handles/owners.js";
import { Body, type BodyProps, type Seat } from "../members/body.js";
import { CollidersContext, useHandle, useMember, useObject, useStage } from "./context.js";

/** The props of an `<object3D>`, such as `position`, `name` and `onClick`. */
export type ObjectProps = Omit<ThreeElements["object3D"], "ref" | "args" | "type" | "id">;

/** Accepted, and not needed: every fast body is swept, and each island gets the effort that it needs. */
export interface Unneeded {
  ccd?: boolean;
  softCcdPrediction?: number;
  additionalSolverIterations?: number;
  contactSkin?: number;
  activeCollisionTypes?: number;
}

export interface RigidBodyProps extends BodyProps, BodyEvents, Unneeded, ObjectProps {
  ref?: Ref<RapierRigidBody>;
}

/** The props that are not for the three.js object. */
export const physicalKeys = [
  ...inheritedKeys,
  ...eventKeys,
  ...(["ref", "mass", "type", "colliders", "includeInvisible", "linearVelocity", "angularVelocity"] as const),
  ...(["gravityScale", "linearDamping", "angularDamping", "canSleep", "breakable", "inside", "shape", "args"] as const),
  ...(["lockTranslations", "lockRotations", "enabledTranslations", "enabledRotations"] as const),
  ...(["ccd", "softCcdPrediction", "additionalSolverIterations", "contactSkin", "activeCollisionTypes"] as const),
] as const;

export const BodyContext = createContext<Body | undefined>(undefined);

/** A body, whose shape is that of the colliders and meshes in it. What is in it moves with it. */
export function RigidBody(props: RigidBodyProps): ReactNode {
  return useBody(useNewBody("<RigidBody>"), props);
}

export function useNewBody(user: string): Body {
  const { owners } = useStage(user);
  return useState(() => new Body(owners))[0];
}

export function useBody(body: Body, props: RigidBodyProps, seat?: Seat): ReactNode {
  const usual = useContext(CollidersContext);
  const handle = body.handle as RapierRigidBody;
  useLayoutEffect(() => body.take({ ...props, colliders: props.colliders ?? usual }, placingProps(props), seat));
  useLayoutEffect(() => {
    handle.userData = props.userData;
  }, [handle, props.userData]);
  useMember(body.simulation, body);
  useHandle(props.ref, handle);
  return (
    <BodyContext value={body}>
      <object3D {...omit(props, physicalKeys)} ref={useObject(body)} />
    </BodyContext>
  );
}
