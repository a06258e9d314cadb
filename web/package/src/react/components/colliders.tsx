import { type ReactNode, type Ref, useContext, useEffect, useLayoutEffect, useRef, useState } from "react";
import type { Object3D } from "three";
import type { ColliderOptions, RigidBodyAutoCollider } from "../core/options.js";
import { placingProps } from "../core/placement.js";
import type { ColliderArgs, ColliderShape } from "../core/shapes.js";
import { omit } from "../core/values.js";
import type { RapierCollider } from "../handles/body-handles.js";
import type { ColliderEvents } from "../handles/events.js";
import { Body } from "../members/body.js";
import { Collider, meshColliders } from "../members/collider.js";
import { useHandle, useMember, useObject, useStage } from "./context.js";
import { BodyContext, type ObjectProps, physicalKeys, type Unneeded } from "./rigid-body.js";

export interface ColliderProps<Shape extends ColliderShape = ColliderShape>
  extends ColliderOptions,
    ColliderEvents,
    Unneeded,
    ObjectProps {
  args: ColliderArgs[Shape];
  ref?: Ref<RapierCollider>;
}

/** A part of the RigidBody that it is in. Outside of one it is fixed. */
export function AnyCollider(props: ColliderProps & { shape: ColliderShape }): ReactNode {
  const { owners, simulation } = useStage("A collider");
  const around = useContext(BodyContext);
  const [body] = useState(() => around ?? new Body(owners, true));
  const [collider] = useState(() => new Collider(body));
  useLayoutEffect(() => {
    collider.take(props);
    collider.isMoved = true;
    body.attach(collider);
    if (around) return;
    body.object = collider.object;
    body.take({ type: "fixed" }, placingProps(props));
  });
  useEffect(() => {
    body.attach(collider);
    return () => body.detach(collider);
  }, [body, collider]);
  useMember(simulation, around ? undefined : body);
  useEffect(() => around?.sync());
  useHandle(props.ref, collider.handle);
  return <object3D {...omit(props, physicalKeys)} ref={useObject(collider)} />;
}

function colliderOf<Shape extends ColliderShape>(shape: Shape): (props: ColliderProps<Shape>) => ReactNode {
  const component = (props: ColliderProps<Shape>) => <AnyCollider {...props} shape={shape} />;
  return Object.assign(component, { displayName: `${shape[0]?.toUpperCase()}${shape.slice(1)}Collider` });
}

export const BallCollider = colliderOf("ball");
export const CapsuleCollider = colliderOf("capsule");
export const ConeCollider = colliderOf("cone");
export const ConvexHullCollider = colliderOf("convexHull");
export const CuboidCollider = colliderOf("cuboid");
export const CylinderCollider = colliderOf("cylinder");
export const HeightfieldCollider = colliderOf("heightfield");
export const RoundConeCollider = colliderOf("roundCone");
export const RoundCuboidCollider = colliderOf("roundCuboid");
export const RoundCylinderCollider = colliderOf("roundCylinder");
export const TrimeshCollider = colliderOf("trimesh");

export interface MeshColliderProps {
  type: RigidBodyAutoCollider;
  children?: ReactNode;
}

/** Gives the meshes in it colliders of another type than its RigidBody's others have. */
export function MeshCollider({ type, children }: MeshColliderProps): ReactNode {
  const body = useContext(BodyContext);
  if (!body) throw new Error("<MeshCollider> must be inside a <RigidBody>");
  const object = useRef<Object3D>(null);
  useLayoutEffect(() => {
    meshColliders.set(object.current as Object3D, type);
    body.refit();
  }, [body, type]);
  useEffect(() => () => body.refit(), [body]);
  return <object3D ref={object}>{children}</object3D>;
}
