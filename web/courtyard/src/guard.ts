// A figure that walks its round as a powered ragdoll. A wound makes it stagger, and the third fells it.
import type { World } from "hazumi";
import { SkinnedRagdoll } from "hazumi/three";
import { MathUtils, type Object3D } from "three";
import { animate, makeMannequin } from "./mannequin.ts";

/** What the world does not hold of it. */
export interface GuardState {
  /** m along its round. */
  walked: number;
  /** 1 just after a wound, and 0 once it has recovered. */
  daze: number;
  wounds: number;
}

export const fatalWounds = 3;
const radius = 1.8; // m, of its round
const speed = 1.2; // m/s
const recovery = 1.5; // s

export class Guard {
  readonly mesh = makeMannequin("#8e5ba6");
  readonly doll: SkinnedRagdoll;
  readonly #center: readonly [x: number, z: number];

  constructor(world: World, center: readonly [x: number, z: number]) {
    this.#center = center;
    this.doll = new SkinnedRagdoll(world, this.mesh);
    this.#pose(0);
    this.doll.snap();
  }

  step(state: GuardState, seconds: number): void {
    if (state.wounds >= fatalWounds) {
      this.doll.relax();
      return;
    }
    state.daze = Math.max(0, state.daze - seconds / recovery);
    const vigour = (1 - state.daze) ** 3;
    state.walked += speed * vigour * seconds;
    // The root's strength holds it up, so it keeps enough of that to bear its weight.
    const strength = (bone: Object3D) => MathUtils.lerp(bone.name === "Hips" ? 0.26 : 0.04, 1, vigour);
    this.doll.drive(() => this.#pose(state.walked), strength);
  }

  #pose(walked: number): void {
    const angle = walked / radius;
    this.mesh.position.set(this.#center[0] - radius * Math.cos(angle), 0, this.#center[1] + radius * Math.sin(angle));
    this.mesh.rotation.y = angle;
    animate(this.mesh, { phase: 4.5 * walked, pace: 0.55 });
  }
}
