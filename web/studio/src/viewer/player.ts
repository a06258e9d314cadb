// The run on show, and all that the buttons, the keys and the pointer can do to it. It draws only on demand.

import type { BodyId, Scene } from "hazumi";
import { Vector3 } from "three";
import { find, notify } from "../common/dom.ts";
import type { Models } from "../drawing/models.ts";
import { Run } from "../simulation/run.ts";
import { View } from "./view.ts";

/** A longer frame, as after a hidden tab, counts as this long. */
const maxFrameSeconds = 0.1;
/** After a step this long, another would leave the page no time to answer. */
const stallMs = 700;
/** So many bodies in one place all touch each other: 5,000 pairs, and four times that for twice the bodies. */
const heapSize = 100;

/** A part of the page that shows something of the run. */
export interface Display {
  /** Another run has begun. */
  onRun?(run: Run): void;
  onStep?(run: Run): void;
  onFrame?(run: Run): void;
}

export class Player {
  readonly view = new View(find("#view"), () => this.refresh());
  readonly displays: Display[] = [];
  run: Run | undefined;
  playing = false;
  speed = 1;
  selected: BodyId | undefined;
  private models: Models | undefined;
  private frameRequested = false;
  private lastFrame: number | undefined;
  private lastStepsMs = 0;

  /** If the world refuses the scene this throws, and the last run goes on. */
  start(scene: Scene, models: Models | undefined, reframe: boolean): void {
    const run = new Run(scene);
    const selectedName = this.selected && this.run?.things.get(this.selected)?.name;
    this.view.show(run, models, reframe);
    this.run?.dispose();
    if (models !== this.models) this.models?.dispose();
    this.run = run;
    this.models = models;
    this.selected = selectedName ? run.bodyNamed(selectedName) : undefined;
    run.onStep = () => {
      for (const display of this.displays) display.onStep?.(run);
    };
    for (const display of this.displays) display.onRun?.(run);
    if (mostInOnePlace(scene) >= heapSize)
      this.stall("Paused: many bodies start in one place, so each step will be slow.");
    this.refresh();
  }

  close(): void {
    this.run?.dispose();
    this.run = this.selected = undefined;
  }

  reset(): void {
    if (this.run) this.start(this.run.scene, this.models, false);
  }

  setPlaying(playing: boolean): void {
    this.playing = playing;
    this.lastFrame = undefined;
    this.refresh();
  }

  step(): void {
    this.run?.step();
    this.setPlaying(false);
  }

  seek(step: number): void {
    this.run?.seek(step);
    this.setPlaying(false);
  }

  /** Brings the camera to what is selected, or else back to where the scene has it. */
  findView(): void {
    if (this.run) this.view.find(this.run, this.selected);
    this.refresh();
  }

  select(body: BodyId | undefined): void {
    this.selected = body;
    this.refresh();
  }

  /** Selects the next body, or with -1 the one before. Those that move come first. */
  selectAlong(direction: 1 | -1): void {
    if (!this.run) return;
    const { world } = this.run;
    const things = [...this.run.things].filter(([body]) => world.contains(body));
    const withMotion = (fixed: boolean) =>
      things.filter(([, thing]) => ("body" in thing && thing.body.motion === "fixed") === fixed).map(([body]) => body);
    const order = [...withMotion(false), ...this.run.balls.map((ball) => ball.body), ...withMotion(true)];
    const now = this.selected === undefined ? Math.min(0, -direction) : order.indexOf(this.selected);
    this.select(order.at((now + direction) % order.length));
  }

  /** From just under the camera; by default at the body nearest to what it looks at. */
  throwBall(at = this.nearestBody()): void {
    const { camera, distance } = this.view.stage;
    const hand = camera.localToWorld(new Vector3(0.05, -0.07, -0.2).multiplyScalar(distance));
    this.run?.throwBall(hand, at, distance / 45);
    this.setPlaying(true);
  }

  /** Gives the selected body a shove, to the camera's right and up. */
  shove(right: number, up: number): void {
    if (!this.run || this.selected === undefined) return;
    const body = this.selected;
    if (this.run.motionOf(body) !== "dynamic") return;
    const { camera, distance } = this.view.stage;
    const change = new Vector3(right, 0, 0)
      .applyQuaternion(camera.quaternion)
      .setY(up)
      .multiplyScalar(Math.sqrt(distance));
    this.run.perform((world) => {
      if (world.contains(body)) world.setVelocity(body, new Vector3(...world.state(body).velocity).add(change));
    });
    this.setPlaying(true);
  }

  /** Asks for a frame. */
  refresh(): void {
    if (this.frameRequested) return;
    this.frameRequested = true;
    requestAnimationFrame((now) => this.frame(now));
  }

  private frame(now: number): void {
    this.frameRequested = false;
    const { run } = this;
    if (!run) return;
    if (this.playing) this.play(run, now);
    if (!run.world.contains(this.selected)) this.selected = undefined;
    this.view.draw(run, this.selected);
    for (const display of this.displays) display.onFrame?.(run);
  }

  private play(run: Run, now: number): void {
    const frameMs = now - (this.lastFrame ?? now);
    this.view.quality.note(frameMs - this.lastStepsMs);
    run.driver.heading = this.view.orbit.getAzimuthalAngle();
    const start = performance.now();
    run.advance(Math.min(frameMs / 1000, maxFrameSeconds) * this.speed);
    this.lastStepsMs = performance.now() - start;
    this.lastFrame = now;
    if (this.lastStepsMs > stallMs)
      this.stall(`Paused: one step took ${(this.lastStepsMs / 1000).toFixed(1)} s. Do many bodies overlap?`);
    this.refresh();
  }

  private stall(reason: string): void {
    this.setPlaying(false);
    notify(reason);
  }

  /** A body that is out of view does not count. */
  private nearestBody(): Vector3 {
    const { target, distance } = this.view.stage;
    const { run } = this;
    const centres = run?.dynamicBodies().map((body) => new Vector3(...run.world.state(body).centerOfMass)) ?? [];
    const near = centres.filter((centre) => centre.distanceTo(target) < distance / 2);
    return near.sort((a, b) => a.distanceTo(target) - b.distanceTo(target))[0] ?? target;
  }
}

function mostInOnePlace({ objects }: Scene): number {
  const counts = new Map<string, number>();
  let most = 0;
  for (const { body, simulated } of objects) {
    if (!simulated || body.motion !== "dynamic") continue;
    const place = body.position.join();
    counts.set(place, (counts.get(place) ?? 0) + 1);
    most = Math.max(most, counts.get(place) ?? 0);
  }
  return most;
}
