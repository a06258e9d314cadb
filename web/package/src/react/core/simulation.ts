// The world of one <Physics>: who has put what into it, and how it is stepped and drawn.
import { type BodyId, type BodyState, type Input, type Pose, type Vec3, World } from "../../index.js";
import { Synchronizer } from "../../three/synchronizer.js";

/** What a member has in the world. It is replaced whole and never changed, so a checkpoint need not copy it. */
export interface Held {
  readonly id: number;
}

/** What a mounted component keeps in the world, such as a body or a joint. */
export interface Member<H extends Held = Held> {
  held: H | undefined;
  /** Makes it if it is not in the world, or else brings it into line with its props. */
  sync(): void;
  erase(held: H): void;
  /** Starts and stops drawing it, and finding it by its id. */
  link?(held: H): void;
  unlink?(held: H): void;
}

/** N and N m, applied in every step. */
export interface Load {
  readonly force: Vec3;
  readonly torque: Vec3;
}

/** s; a longer frame, as after a hidden tab, is cut to this. */
export const longestFrame = 0.5;

let scratch: World | undefined;

/** A world for weighing shapes and reading defaults in, so that no real world's ids depend on that. */
export function scratchWorld(): World {
  scratch ??= new World();
  return scratch;
}

export class Simulation {
  readonly members = new Set<Member>();
  /** Members that wait for what no render announces, such as a ref being set. They are synced in each frame. */
  readonly watchful = new Set<Member>();
  /** What is called around each step, in this order. */
  readonly hooks = {
    record: new Set<() => void>(),
    before: new Set<() => void>(),
    drive: new Set<() => void>(),
    after: new Set<() => void>(),
    report: new Set<() => void>(),
  };
  /** Called once the objects have their poses. */
  readonly painters = new Set<() => void>();
  loads = new Map<BodyId, Load>();
  /** Where kinematic bodies go in the next step. */
  targets = new Map<BodyId, Input<Pose>>();
  /** How they moved in the last step. The engine stops them as they arrive, while Rapier goes on telling their speed. */
  moves = new Map<BodyId, BodyState>();
  /** A painter has found something in motion that is no rigid body. */
  isStirring = false;
  /** Asks for a frame, where frames are only drawn on demand. */
  invalidate = () => {};

  #parts: { world: World; synchronizer: Synchronizer } | undefined;
  readonly #leaving = new Set<Member>();
  readonly #postponed = new Set<Member>();
  #leftover = 0; // s, when stepping without interpolation

  /** Made at its first use, since React throws many first renders away. */
  get world(): World {
    return this.#started().world;
  }

  get synchronizer(): Synchronizer {
    return this.#started().synchronizer;
  }

  dispose(): void {
    this.settle();
    this.#parts?.world.dispose();
  }

  join(member: Member): void {
    this.#leaving.delete(member);
    this.members.add(member);
  }

  /**
   * Strict Mode and hot reloading clean an effect up and run it again at once. So a member leaves only if it has not
   * joined again by the next microtask or step, and a world gets the same ids and bits as in production.
   */
  leave(member: Member): void {
    this.#postpone(this.#leaving, member);
  }

  syncSoon(member: Member): void {
    this.#postpone(this.#postponed, member);
  }

  /** Does what was postponed. */
  settle(): void {
    for (const member of this.#leaving) {
      this.#leaving.delete(member);
      this.members.delete(member);
      this.watchful.delete(member);
      if (member.held) member.erase(member.held);
      this.hold(member, undefined);
    }
    for (const member of this.#postponed) {
      this.#postponed.delete(member);
      if (this.members.has(member)) member.sync();
    }
  }

  hold<H extends Held>(member: Member<H>, held: H | undefined): void {
    const isOther = held?.id !== member.held?.id;
    if (isOther && member.held) member.unlink?.(member.held);
    member.held = held;
    if (isOther && held) member.link?.(held);
    this.invalidate();
  }

  /** Takes the steps that fit into `seconds`, and draws. */
  advance(seconds: number, interpolate: boolean): void {
    this.settle();
    for (const member of this.watchful) member.sync();
    const { world } = this;
    const time = Math.min(Math.max(seconds, 0), longestFrame);
    if (interpolate) world.advance(time, { before: () => this.#beforeStep(), after: () => this.#afterStep() });
    else this.#stepThrough(time);
    this.draw();
  }

  draw(): void {
    this.synchronizer.update();
    this.isStirring = false;
    for (const paint of this.painters) paint();
  }

  #stepThrough(seconds: number): void {
    const { deltaTime } = this.world.settings();
    // As in `World.advance`, a frame that is a step long to within rounding takes that step.
    const due = Math.floor((this.#leftover + seconds) / deltaTime + 1e-6);
    this.#leftover = Math.max(0, this.#leftover + seconds - due * deltaTime);
    for (let step = 0; step < due; ++step) {
      this.#beforeStep();
      this.world.step();
      this.#afterStep();
    }
  }

  #beforeStep(): void {
    const { world } = this;
    for (const hook of [...this.hooks.record, ...this.hooks.before, ...this.hooks.drive]) hook();
    for (const [body, { force, torque }] of this.loads) {
      if (world.contains(body)) {
        world.applyForce(body, force);
        world.applyTorque(body, torque);
      } else this.loads.delete(body);
    }
    this.moves = new Map();
    for (const [body, target] of this.targets) {
      this.targets.delete(body);
      if (world.contains(body)) this.#move(body, target);
    }
  }

  /** A body that is disabled, or would have to go faster than it may, is put there instead. */
  #move(body: BodyId, target: Input<Pose>): void {
    try {
      this.world.moveTo(body, target);
      this.moves.set(body, this.world.state(body));
    } catch {
      this.world.setPose(body, target);
    }
  }

  #afterStep(): void {
    for (const hook of [...this.hooks.after, ...this.hooks.report]) hook();
  }

  #postpone(list: Set<Member>, member: Member): void {
    if (list.size === 0) queueMicrotask(() => this.settle());
    list.add(member);
  }

  #started() {
    if (!this.#parts) {
      const world = new World();
      this.#parts = { world, synchronizer: new Synchronizer(world) };
    }
    return this.#parts;
  }
}
