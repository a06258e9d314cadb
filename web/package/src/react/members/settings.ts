// The world's settings, as the props of <Physics> have them.
import type { Input, WorldSettings } from "../../index.js";
import type { Member, Simulation } from "../core/simulation.js";
import { changes } from "../core/values.js";
import { naming } from "./naming.js";

interface HeldSettings {
  readonly id: 0;
  readonly given: Input<WorldSettings>;
}

/** A member, so that rewinding does not undo a change of a prop. */
export class Settings implements Member<HeldSettings> {
  held: HeldSettings | undefined;
  wanted: Input<WorldSettings> = {};

  constructor(readonly simulation: Simulation) {}

  sync(): void {
    const changed = changes(this.held?.given ?? {}, this.wanted);
    if (Object.keys(changed).length === 0) return;
    naming("Physics", undefined, () => this.simulation.world.setSettings(changed));
    this.simulation.hold(this, { id: 0, given: this.wanted });
  }

  erase(): void {}
}
