import { type ReactNode, type Ref, useLayoutEffect, useState } from "react";
import type { CharacterDef, Input } from "../../index.js";
import { filterOf, omit, pick } from "../core/values.js";
import type { ColliderEvents } from "../handles/events.js";
import { eventKeys } from "../handles/owners.js";
import { type CharacterHandle, Character as CharacterMember } from "../members/character.js";
import { useHandle, useMember, useObject, useStage } from "./context.js";
import type { ObjectProps } from "./rigid-body.js";

type Def = Omit<Input<CharacterDef>, "filter" | "userData">;

export interface CharacterProps extends Def, ColliderEvents, Pick<ObjectProps, "name" | "userData" | "children"> {
  /** From `interactionGroups` */
  collisionGroups?: number;
  ref?: Ref<CharacterHandle>;
}

/** An upright capsule that walks where its ref is told to. What is in it is drawn at its feet. */
export function Character(props: CharacterProps): ReactNode {
  const { ref, name, userData, children, collisionGroups, ...rest } = props;
  const { owners, simulation } = useStage("<Character>");
  const [character] = useState(() => new CharacterMember(owners));
  useLayoutEffect(() => {
    const def = omit(rest, eventKeys);
    const given = pick(def, Object.keys(def) as (keyof Def)[]);
    character.wanted = { def: { position: [0, 0, 0], ...given, filter: filterOf(collisionGroups) }, events: rest };
  });
  useMember(simulation, character);
  useHandle(ref, character.handle);
  return (
    <object3D name={name} userData={userData} ref={useObject(character)}>
      {children}
    </object3D>
  );
}
