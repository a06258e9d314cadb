import { type ReactNode, type Ref, useLayoutEffect, useState } from "react";
import type { Object3D } from "three";
import type { SkinnedRagdollOptions } from "../../three/skinned-ragdoll.js";
import { type ColliderOptions, materialOf } from "../core/options.js";
import { filterOf, omit, pick } from "../core/values.js";
import type { BodyEvents } from "../handles/events.js";
import { eventKeys } from "../handles/owners.js";
import { meshColliders } from "../members/collider.js";
import { type Muscles, type RagdollHandle, Ragdoll as RagdollMember } from "../members/ragdoll.js";
import { useHandle, useMember, useObject, useStage } from "./context.js";
import type { ObjectProps } from "./rigid-body.js";

const figureKeys = ["mass", "forward", "roles", "radii"] as const;
const otherKeys = ["ref", "animate", "strength", "friction", "restitution", "collisionGroups"] as const;

export interface RagdollProps
  extends Pick<SkinnedRagdollOptions, (typeof figureKeys)[number]>,
    Pick<ColliderOptions, "friction" | "restitution" | "collisionGroups">,
    Muscles,
    BodyEvents,
    ObjectProps {
  ref?: Ref<RagdollHandle>;
}

/** Gives the skinned mesh in it a body for each limb, and poses its skeleton by them. It must first stand at rest. */
export function Ragdoll(props: RagdollProps): ReactNode {
  const { owners, simulation } = useStage("<Ragdoll>");
  const [ragdoll] = useState(() => new RagdollMember(owners));
  useLayoutEffect(() => {
    meshColliders.set(ragdoll.object as Object3D, false);
    const options = {
      ...pick(props, figureKeys),
      material: materialOf(props),
      filter: filterOf(props.collisionGroups),
    };
    ragdoll.wanted = { options, muscles: props, events: props };
  });
  useMember(simulation, ragdoll);
  useHandle(props.ref, ragdoll.handle);
  return <object3D {...omit(props, [...figureKeys, ...otherKeys, ...eventKeys])} ref={useObject(ragdoll)} />;
}
