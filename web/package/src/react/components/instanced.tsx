import { Children, type Key, type ReactNode, type Ref, useCallback, useLayoutEffect, useState } from "react";
import { DynamicDrawUsage, type InstancedMesh, type Object3D } from "three";
import { omit, pick } from "../core/values.js";
import type { RapierRigidBody } from "../handles/body-handles.js";
import type { Seat } from "../members/body.js";
import { useHandle, useObject } from "./context.js";
import { physicalKeys, type RigidBodyProps, useBody, useNewBody } from "./rigid-body.js";

export type InstancedRigidBodyProps = RigidBodyProps & { key: Key };

export interface InstancedRigidBodiesProps extends Omit<RigidBodyProps, "ref"> {
  /** The props of each body. Those that one leaves out are this component's */
  instances: InstancedRigidBodyProps[];
  /** Colliders that each body gets */
  colliderNodes?: ReactNode[];
  ref?: Ref<(RapierRigidBody | null)[]>;
}

/** A body for each instance of the `<instancedMesh>` in it. */
export function InstancedRigidBodies(props: InstancedRigidBodiesProps): ReactNode {
  const { instances, colliderNodes, children, ref, ...rest } = props;
  const [meshes] = useState<Seat["meshes"]>({ object: undefined });
  const [handles] = useState<(RapierRigidBody | null)[]>([]);
  const shared = pick(rest, [...physicalKeys, "name", "userData"] as (keyof typeof rest)[]);
  useLayoutEffect(() => {
    handles.length = instances.length;
    fillMeshes(meshes.object as Object3D, instances.length);
  });
  useHandle(ref, handles);
  return (
    <object3D {...omit(rest, physicalKeys)}>
      <object3D ref={useObject(meshes)}>{children}</object3D>
      {instances.map(({ key, ...own }, index) => (
        <Instance key={key ?? index} props={{ ...shared, ...own }} seat={{ meshes, index }} handles={handles}>
          {Children.toArray(colliderNodes)}
        </Instance>
      ))}
    </object3D>
  );
}

function fillMeshes(root: Object3D, count: number): void {
  const meshes = root.getObjectsByProperty("isInstancedMesh", true) as InstancedMesh[];
  if (meshes.length === 0) throw new Error("<InstancedRigidBodies> needs an <instancedMesh> in it");
  for (const mesh of meshes) {
    mesh.instanceMatrix.setUsage(DynamicDrawUsage);
    mesh.count = Math.min(count, mesh.instanceMatrix.count);
  }
}

type InstanceProps = { props: RigidBodyProps; seat: Seat; handles: (RapierRigidBody | null)[]; children: ReactNode };

function Instance({ props, seat, handles, children }: InstanceProps): ReactNode {
  const { index } = seat;
  const ref = useCallback(
    (handle: RapierRigidBody | null) => {
      if (handle) handles[index] = handle;
    },
    [handles, index],
  );
  return useBody(useNewBody("<InstancedRigidBodies>"), { ...props, ref, children }, seat);
}
