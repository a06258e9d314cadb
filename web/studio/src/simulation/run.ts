// A scene at play: its world, its past, and what the user does to it.

import {
  type BodyId,
  type Motion,
  type Scene,
  type SceneCharacter,
  type SceneIds,
  type SceneObject,
  type SoftHit,
  World,
} from "hazumi";
import type { Box3, Vector3 } from "three";
import { type Ball, isLost, launch, massToThrowAt, maxBalls, roomOf } from "./balls.ts";
import { Driver, type Driving } from "./driver.ts";
import { Grab } from "./grab.ts";
import { type Deed, Journal } from "./journal.ts";
import { SoftGrab } from "./soft-grab.ts";
import { Timeline } from "./timeline.ts";

/** The wall time that one frame may spend on steps. A scene that needs more runs slow, and the page stays alive. */
const frameBudgetMs = 40;

/** What a run knows of a moment beyond its world. */
interface Memory {
  balls: readonly Ball[];
  driving: Driving;
}

export class Run {
  readonly world = new World();
  readonly ids: SceneIds;
  readonly driver: Driver;
  readonly timeline: Timeline<Memory>;
  /** What each of the scene's bodies stands for. */
  readonly things = new Map<BodyId, SceneObject | SceneCharacter>();
  balls: readonly Ball[] = [];
  grab: Grab | SoftGrab | undefined;
  onStep = () => {};
  private readonly journal = new Journal();
  private inputsApplied = false;
  /** The world has changes that the journal has at later steps. */
  private hasLaterChanges = false;
  private room: Box3 | undefined;

  /** Throws if the world refuses the scene. */
  constructor(readonly scene: Scene) {
    try {
      this.ids = this.world.addScene(scene);
    } catch (error) {
      this.world.dispose();
      throw error;
    }
    const bodies = [...this.ids.bodies, ...this.ids.characters.map((character) => this.world.state(character).body)];
    for (const [index, thing] of [...scene.objects, ...scene.characters].entries()) {
      const body = bodies[index];
      if (body !== undefined) this.things.set(body, thing);
    }
    this.driver = new Driver(this.world, scene, this.ids);
    this.timeline = new Timeline(this.world);
    this.timeline.record(this.memory());
  }

  bodyNamed(name: string): BodyId | undefined {
    return [...this.things].find(([body, thing]) => thing.name === name && this.world.contains(body))?.[0];
  }

  /** A piece is named after what it broke from. */
  nameOf(body: BodyId): string {
    const piece = this.things.has(body) ? undefined : this.world.debris().find((one) => one.body === body);
    const name = this.things.get(piece?.origin ?? body)?.name ?? "Thrown ball";
    return piece ? `${name}.${piece.number}` : name;
  }

  /** Asking the world about a scene's body would copy its whole mesh. */
  motionOf(body: BodyId): Motion {
    const thing = this.things.get(body);
    if (!thing) return this.world.contains(body) ? this.world.describe(body).motion : "dynamic";
    return "body" in thing ? thing.body.motion : "kinematic";
  }

  /** Of the scene, without the thrown balls and what has broken. */
  dynamicBodies(): BodyId[] {
    return [...this.things.keys()].filter((body) => this.motionOf(body) === "dynamic" && this.world.contains(body));
  }

  step(): void {
    this.beforeStep();
    this.world.step();
    this.afterStep();
  }

  /** Hands the world its time in slices of at most a step, so that the hand and the keys act on every one. */
  advance(seconds: number): void {
    const { deltaTime } = this.world.settings();
    const deadline = performance.now() + frameBudgetMs;
    for (let left = seconds; left > 0 && performance.now() < deadline; left -= deltaTime) {
      this.beforeStep();
      if (this.world.advance(Math.min(left, deltaTime)) > 0) this.afterStep();
    }
  }

  /** Goes to exactly this step, from the snapshot before it. Settings stay as they were last changed. */
  seek(step: number): void {
    const { world, journal } = this;
    const goal = Math.min(Math.max(step, 0), this.timeline.end);
    const memory = this.timeline.restore(goal);
    this.balls = memory.balls;
    this.driver.driving = memory.driving;
    this.grab = undefined;
    this.inputsApplied = false;
    journal.goTo(world.stepCount());
    while (world.stepCount() < goal) {
      journal.replay(world.stepCount());
      world.step();
      this.afterStep();
    }
    const changes = journal.laterChanges();
    for (const change of changes) change.act();
    this.hasLaterChanges = changes.length > 0;
  }

  /** Changes a setting for good. What the user did later still happens, under the new setting. */
  change(act: (world: World) => void): void {
    this.leavePast();
    this.journal.add(this.world.stepCount(), { kind: "change", act: () => act(this.world) });
    this.timeline.dropFuture();
  }

  /** Does something now, and whenever this step is played again. In the past, it takes the place of the future. */
  perform(act: (world: World) => void, kind: Deed["kind"] = "action"): void {
    this.leavePast();
    this.journal.dropFuture();
    this.timeline.dropFuture();
    this.journal.add(this.world.stepCount(), { kind, act: () => act(this.world) });
  }

  /** Takes hold of a body at a point in the world, until `grab` is unset. */
  hold(body: BodyId, point: Vector3): Grab {
    this.grab = new Grab(this.world, body, point, (other) => this.motionOf(other) === "fixed");
    return this.grab;
  }

  holdSoft({ softBody, point }: SoftHit): SoftGrab {
    this.grab = new SoftGrab(this.world, softBody, point);
    return this.grab;
  }

  throwBall(from: Vector3, to: Vector3, radius: number): void {
    const mass = massToThrowAt(this.dynamicBodies().map((body) => this.world.massProperties(body).mass));
    const [start, aim] = [from.clone(), to.clone()];
    this.perform((world) => {
      this.balls = [...this.balls, launch(world, start, aim, radius, mass)];
      this.removeBalls(this.balls.slice(0, -maxBalls));
    });
  }

  dispose(): void {
    this.world.dispose();
  }

  private memory(): Memory {
    return { balls: this.balls, driving: this.driver.driving };
  }

  /** Going on from the past with settings that were changed later leads to another future. */
  private leavePast(): void {
    if (!this.hasLaterChanges) return;
    this.hasLaterChanges = false;
    this.journal.bringChangesTo(this.world.stepCount());
    this.timeline.dropFuture();
  }

  private beforeStep(): void {
    if (this.inputsApplied) return;
    this.inputsApplied = true;
    this.leavePast();
    const { driver, grab } = this;
    const keys = driver.takeKeys();
    const isIdle = keys.length === 0 && !grab;
    if (isIdle && this.journal.replay(this.world.stepCount())) return;
    // Letting go of the last key is an input too.
    if (isIdle && driver.driving.keys.length === 0) return;
    const { heading, pressure } = driver;
    const target = grab?.target.clone();
    this.perform(() => {
      driver.apply(keys, heading, pressure);
      grab?.pull(target);
    }, "input");
  }

  private afterStep(): void {
    this.inputsApplied = false;
    if (this.balls.length > 0) {
      this.room ??= roomOf(this.scene);
      const { world, room } = this;
      this.removeBalls(this.balls.filter((ball) => isLost(world, ball, room)));
    }
    if (this.grab && !this.world.contains(this.grab.body)) this.grab = undefined;
    this.timeline.record(this.memory());
    this.onStep();
  }

  private removeBalls(gone: Ball[]): void {
    for (const { body } of gone) this.world.removeBody(body);
    this.balls = this.balls.filter((ball) => !gone.includes(ball));
  }
}
