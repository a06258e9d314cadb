// A scene at play: its world, its past, and what the user does to it.

import { type BodyId, type Scene, type SceneCharacter, type SceneIds, type SceneObject, World } from "hazumi";
import { Vector3 } from "three";
import { Driver } from "./driver.ts";
import type { Grab } from "./grab.ts";
import { Timeline } from "./timeline.ts";

/** A thrown ball takes the place of the oldest beyond these. */
export const maxBalls = 64;
/** The wall time that one frame may spend on steps. A scene that needs more runs slow, and the page stays alive. */
const frameBudgetMs = 40;

export interface Ball {
  body: BodyId;
  radius: number;
}

export class Run {
  readonly world = new World();
  readonly ids: SceneIds;
  readonly driver: Driver;
  readonly timeline: Timeline<readonly Ball[]>;
  /** What each of the scene's bodies stands for. */
  readonly things = new Map<BodyId, SceneObject | SceneCharacter>();
  balls: readonly Ball[] = [];
  grab: Grab | undefined;
  onStep = () => {};
  private inputsApplied = false;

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
    this.timeline.record(this.balls);
  }

  bodyNamed(name: string): BodyId | undefined {
    return [...this.things].find(([, thing]) => thing.name === name)?.[0];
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

  seek(step: number, onward = false): void {
    this.grab = undefined;
    this.balls = this.timeline.seek(step, this.balls, onward);
    this.driver.forget();
    this.inputsApplied = false;
  }

  /** Lobs a ball, heavy enough to matter, that passes through `to`. */
  throwBall(from: Vector3, to: Vector3, radius: number): void {
    const gravity = new Vector3(...this.world.settings().gravity);
    const path = to.clone().sub(from);
    // The flight time at which the arc rises a twentieth of its length: g t^2 / 8 = length / 20.
    const seconds = Math.sqrt((0.4 * path.length()) / Math.max(gravity.length(), 9.81)) || 1;
    const body = this.world.addBody({
      shape: { type: "sphere", radius },
      position: from,
      velocity: path.divideScalar(seconds).addScaledVector(gravity, -seconds / 2),
      mass: Math.min(5 * this.typicalMass(), 1e12),
      material: { restitution: 0.4 },
      locks: {},
    });
    const [oldest] = this.balls;
    if (oldest && this.balls.length === maxBalls) this.world.removeBody(oldest.body);
    this.balls = [...this.balls, { body, radius }].slice(-maxBalls);
  }

  dispose(): void {
    this.world.dispose();
  }

  private typicalMass(): number {
    const dynamic = [...this.things].filter(([, thing]) => "body" in thing && thing.body.motion === "dynamic");
    const masses = dynamic.map(([body]) => this.world.massProperties(body).mass).filter(Number.isFinite);
    return masses.sort((a, b) => a - b)[masses.length >> 1] ?? 1;
  }

  private beforeStep(): void {
    if (this.inputsApplied) return;
    this.inputsApplied = true;
    this.driver.apply();
    if (this.grab && !this.world.contains(this.grab.body)) this.grab = undefined;
    this.grab?.pull();
  }

  private afterStep(): void {
    this.inputsApplied = false;
    this.timeline.record(this.balls);
    this.onStep();
  }
}
