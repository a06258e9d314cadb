// The player's character: running, jumping, crouching and carrying.
import type { BodyId, CharacterId, JointId, World } from "hazumi";
import { type Surface, surfaces } from "./level.ts";

/** What the player asks for in one step. */
export interface Intent {
  /** The way to run, at most 1 long. */
  run: readonly [x: number, z: number];
  crouch?: boolean;
  jump?: boolean;
  carry?: boolean;
}

/** What the world does not hold of it, and a rewind must bring back too. */
export interface HeroState {
  /** rad, of its stride. */
  phase: number;
  hasSecondJump: boolean;
  held?: { body: BodyId; joint: JointId } | undefined;
}

const start = [0, 0, 12];
const heights = { standing: 1.75, crouching: 1.1 }; // m
const speeds = { running: 5, crouching: 2, jumping: 5.5, turning: 10 }; // m/s, and rad/s
const reach = 1.8; // m

export class Hero {
  readonly id: CharacterId;
  readonly body: BodyId;
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
    this.id = world.addCharacter({
      position: start,
      height: heights.standing,
      heading: Math.PI,
      gravity: 14,
      pushable: true,
      turnsWithGround: true,
    });
    this.body = world.state(this.id).body;
  }

  get crouches(): boolean {
    return this.#world.describe(this.id).height < heights.standing;
  }

  /** What it stands on. */
  get surface(): Surface | undefined {
    const ground = this.#world.touches(this.id).find((touch) => touch.kind === "ground");
    return ground && surfaces[ground.material.id ?? 0];
  }

  /** `props` are what it may carry. */
  step(state: HeroState, intent: Intent, props: readonly BodyId[]): void {
    const world = this.#world;
    if (world.state(this.id).position[1] < -8) {
      this.#drop(state);
      world.changeCharacter(this.id, { position: start }); // out of the well
    }
    world.setHeight(this.id, intent.crouch ? heights.crouching : heights.standing); // it stands up once there is room
    this.#run(state, intent.run);
    this.#jump(state, intent.jump ?? false);
    if (intent.carry && state.held) this.#drop(state);
    else if (intent.carry) this.#pickUp(state, props);
    else if (state.held && this.#distanceTo(state.held.body) > 1.5 * reach) this.#drop(state); // it has caught on something
  }

  #run(state: HeroState, [x, z]: Intent["run"]): void {
    const world = this.#world;
    const speed = this.crouches ? speeds.crouching : speeds.running;
    const { deltaTime } = world.settings();
    world.walk(this.id, [x * speed, 0, z * speed]);
    if (x === 0 && z === 0) return;
    state.phase += 2.2 * speed * deltaTime;
    const { heading = 0 } = world.describe(this.id);
    const off = Math.atan2(x, z) - heading;
    const most = speeds.turning * deltaTime;
    const turn = Math.max(-most, Math.min(most, Math.atan2(Math.sin(off), Math.cos(off))));
    world.changeCharacter(this.id, { heading: heading + turn });
  }

  #jump(state: HeroState, pressed: boolean): void {
    const { onGround, drift } = this.#world.state(this.id);
    const launch = (speed: number) => this.#world.launch(this.id, [drift[0], speed, drift[2]]);
    state.hasSecondJump ||= onGround;
    if (onGround && this.surface === "springboard") launch(1.7 * speeds.jumping);
    else if (pressed && onGround) this.#world.jump(this.id, speeds.jumping);
    else if (pressed && state.hasSecondJump) {
      state.hasSecondJump = false;
      launch(speeds.jumping);
    }
  }

  #pickUp(state: HeroState, props: readonly BodyId[]): void {
    const world = this.#world;
    const [x, y, z] = world.state(this.id).position;
    const body = world.closestPoint([x, y + 0.6, z], reach, { accept: (one) => props.includes(one) })?.feature.body;
    if (body === undefined) return;
    const motor = { position: 0, maxForce: 400, spring: { stiffness: 4000, damping: 400 } };
    const joint = world.addJoint({
      type: "sixAxis",
      a: body,
      b: this.body,
      frames: { b: { position: [0, 1.15, 0.65] } },
      motor: { rotation: [0, 0, 0, 1], maxForce: 20 },
      motors: [0, 1, 2].map((axis) => ({ axis, motor })),
    });
    state.held = { body, joint };
  }

  #drop(state: HeroState): void {
    if (state.held) this.#world.removeJoint(state.held.joint);
    state.held = undefined;
  }

  #distanceTo(body: BodyId): number {
    const [x, y, z] = this.#world.state(this.id).position;
    const [u, v, w] = this.#world.state(body).position;
    return Math.hypot(u - x, v - y - 1, w - z);
  }
}
