// The run on show, and all that the buttons, the keys and the pointer can do to it. It draws only on demand.

import type { BodyId, Scene } from "hazumi";
import { Vector3 } from "three";
import { find } from "../common/dom.ts";
import type { Models } from "../drawing/models.ts";
import { Run } from "../simulation/run.ts";
import { View } from "./view.ts";

/** A longer frame, as after a hidden tab, counts as this long. */
const maxFrameSeconds = 0.1;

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

  /** See `Timeline.seek`. */
  seek(step: number, onward = false): void {
    this.run?.seek(step, onward);
    this.setPlaying(false);
  }

  select(body: BodyId | undefined): void {
    this.selected = body;
    this.refresh();
  }

  /** Selects the next body, or with -1 the one before. Those that move come first. */
  selectAlong(direction: 1 | -1): void {
    if (!this.run) return;
    const things = [...this.run.things];
    const withMotion = (fixed: boolean) =>
      things.filter(([, thing]) => ("body" in thing && thing.body.motion === "fixed") === fixed).map(([body]) => body);
    const order = [...withMotion(false), ...this.run.balls.map((ball) => ball.body), ...withMotion(true)];
    const now = this.selected === undefined ? Math.min(0, -direction) : order.indexOf(this.selected);
    this.select(order.at((now + direction) % order.length));
  }

  /** From just under the camera; by default at what it looks at. */
  throwBall(at: Vector3 = this.view.stage.target): void {
    const { camera, distance } = this.view.stage;
    const hand = camera.localToWorld(new Vector3(0.05, -0.07, -0.2).multiplyScalar(distance));
    this.run?.throwBall(hand, at, distance / 45);
    this.setPlaying(true);
  }

  /** Gives the selected body a shove, to the camera's right and up. */
  shove(right: number, up: number): void {
    if (!this.run || this.selected === undefined) return;
    const { world } = this.run;
    if (world.describe(this.selected).motion !== "dynamic") return;
    const { camera, distance } = this.view.stage;
    const change = new Vector3(right, 0, 0)
      .applyQuaternion(camera.quaternion)
      .setY(up)
      .multiplyScalar(Math.sqrt(distance));
    world.setVelocity(this.selected, change.add(new Vector3(...world.state(this.selected).velocity)));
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
    if (this.playing) {
      run.driver.heading = this.view.orbit.getAzimuthalAngle();
      run.advance(Math.min((now - (this.lastFrame ?? now)) / 1000, maxFrameSeconds) * this.speed);
      this.lastFrame = now;
      this.refresh();
    }
    if (!run.world.contains(this.selected)) this.selected = undefined;
    this.view.draw(run, this.selected);
    for (const display of this.displays) display.onFrame?.(run);
  }
}
