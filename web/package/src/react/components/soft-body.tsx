import { type ReactNode, type Ref, useLayoutEffect, useState } from "react";
import type { Object3D } from "three";
import type { ColliderOptions } from "../core/options.js";
import { materialOf } from "../core/options.js";
import { placingProps } from "../core/placement.js";
import { filterOf, omit, pick } from "../core/values.js";
import { meshColliders } from "../members/collider.js";
import { type SoftBodyHandle, SoftBody as SoftBodyMember, type SoftOptions } from "../members/soft-body.js";
import { useHandle, useMember, useObject, useStage } from "./context.js";
import type { ObjectProps } from "./rigid-body.js";

export interface SoftBodyProps
  extends Omit<SoftOptions, "material" | "filter">,
    Pick<ColliderOptions, "friction" | "collisionGroups">,
    Pick<ObjectProps, "position" | "rotation" | "quaternion" | "scale" | "name" | "children"> {
  ref?: Ref<SoftBodyHandle>;
}

/** Makes the mesh in it a cloth or a solid, or draws a rope with it. A change of any prop but `wind` starts it anew. */
export function SoftBody({ ref, name, children, friction, collisionGroups, ...props }: SoftBodyProps): ReactNode {
  const { simulation } = useStage("<SoftBody>");
  const [soft] = useState(() => new SoftBodyMember(simulation));
  const placing = placingProps(props);
  useLayoutEffect(() => {
    meshColliders.set(soft.object as Object3D, false);
    const def = omit(props as SoftOptions, Object.keys(placing) as never[]);
    const given = pick(def, Object.keys(def) as (keyof SoftOptions)[]);
    soft.wanted = {
      options: { ...given, material: materialOf({ friction }), filter: filterOf(collisionGroups) },
      placing,
    };
  });
  useMember(simulation, soft);
  useHandle(ref, soft.handle);
  return (
    <object3D name={name} {...placing} ref={useObject(soft)}>
      {children}
    </object3D>
  );
}
