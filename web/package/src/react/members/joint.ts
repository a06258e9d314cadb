// The joint of a joint hook. It waits for both of its bodies, and follows their refs.
import type { BodyId, Input, JointDef, JointId } from "../../index.js";
import type { Member, Simulation } from "../core/simulation.js";
import { changes, same } from "../core/values.js";
import type { RapierRigidBody } from "../handles/body-handles.js";
import { ImpulseJoint } from "../handles/joint-handle.js";
import type { Owners } from "../handles/owners.js";
import { naming } from "./naming.js";

export type BodyRef = { readonly current: RapierRigidBody | null | undefined };

interface HeldJoint {
  readonly id: JointId;
  readonly a: BodyId;
  readonly b: BodyId;
  readonly def: Input<JointDef>;
}

export class Joint implements Member<HeldJoint> {
  held: HeldJoint | undefined;
  readonly ref: { current: ImpulseJoint | undefined } = { current: undefined };
  wanted: { first: BodyRef; second: BodyRef; def: Input<JointDef> } | undefined;
  readonly #simulation: Simulation;
  readonly #handle: ImpulseJoint;

  constructor(owners: Owners) {
    this.#simulation = owners.simulation;
    this.#handle = new ImpulseJoint(owners, () => this.held?.id);
  }

  sync(): void {
    if (!this.wanted) return;
    const { first, second, def } = this.wanted;
    if (!first.current?.isValid() || !second.current?.isValid()) {
      this.ref.current = this.#handle.isValid() ? this.#handle : undefined;
      return;
    }
    const [a, b] = [second.current.id, first.current.id];
    const { held } = this;
    if (held?.a === a && held.b === b && same(held.def, def)) {
      if (held.def !== def) this.held = { ...held, def }; // so that the next frames compare by identity
      return;
    }
    const id = naming("joint", undefined, () => this.#make(a, b, def));
    this.#simulation.hold(this, { id, a, b, def });
  }

  erase({ id }: HeldJoint): void {
    if (this.#simulation.world.contains(id)) this.#simulation.world.removeJoint(id);
  }

  link(): void {
    this.ref.current = this.#handle;
  }

  unlink(): void {
    this.ref.current = undefined;
  }

  /** Between the same bodies it is changed in place, and so keeps the motor that its handle gave it. */
  #make(a: BodyId, b: BodyId, def: Input<JointDef>): JointId {
    const { held } = this;
    const { world } = this.#simulation;
    if (held?.a === a && held.b === b && world.contains(held.id)) {
      const changed = changes(held.def, def);
      if (!changed.type && Object.values(changed).every((value) => value !== undefined)) {
        world.changeJoint(held.id, changed);
        return held.id;
      }
    }
    const id = world.addJoint({ ...def, a, b });
    if (held) this.erase(held);
    return id;
  }
}
