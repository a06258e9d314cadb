// What a mouse or a finger does to bodies. Where it meets none, the camera's own controls take over.

import type { QueryHit } from "hazumi";
import { Plane, Raycaster, Vector2, Vector3 } from "three";
import type { Builder } from "../building/builder.ts";
import type { Player } from "./player.ts";

/** A press that moves less than this is a click. */
const clickPixels = 5;

export class Pointer {
  private readonly raycaster = new Raycaster();
  /** A held body is dragged across the view, at the depth where it was caught. */
  private readonly dragPlane = new Plane();
  private press: { event: PointerEvent; hit: QueryHit | undefined; moved: boolean } | undefined;

  constructor(
    private readonly player: Player,
    private readonly builder: Builder,
  ) {
    const { canvas } = player.view;
    // Capturing, to decide before the camera's controls see the press.
    canvas.addEventListener("pointerdown", (event) => this.down(event), true);
    canvas.addEventListener("pointermove", (event) => this.move(event));
    canvas.addEventListener("pointerup", (event) => this.up(event), true);
    canvas.addEventListener("pointercancel", (event) => this.up(event));
    canvas.addEventListener("dblclick", (event) => {
      if (builder.isActive) return;
      const point = this.pick(event)?.point;
      player.throwBall(
        point ? new Vector3(...point) : this.raycaster.ray.at(player.view.stage.distance, new Vector3()),
      );
    });
  }

  private down(event: PointerEvent): void {
    if (!event.isPrimary && this.press && !this.player.run?.grab) this.press.moved = true;
    if (!event.isPrimary || event.button !== 0) return;
    const { run, view } = this.player;
    const hit = this.pick(event);
    this.press = { event, hit, moved: false };
    if (!run || this.builder.isActive) return;
    const { origin, direction } = this.raycaster.ray;
    const soft = run.world.castSoftRay({ origin, direction, maxDistance: hit?.distance ?? Infinity });
    const movable = !soft && hit && run.motionOf(hit.feature.body) === "dynamic" ? hit : undefined;
    const grab = soft ? run.holdSoft(soft) : movable && run.hold(movable.feature.body, new Vector3(...movable.point));
    if (!grab) return;
    if (soft) this.press.hit = undefined;
    this.dragPlane.setFromNormalAndCoplanarPoint(view.stage.camera.getWorldDirection(new Vector3()), grab.target);
    view.orbit.enabled = false;
    view.canvas.setPointerCapture(event.pointerId);
    this.player.select(movable?.feature.body);
  }

  private move(event: PointerEvent): void {
    const { press, player } = this;
    if (press?.event.pointerId !== event.pointerId) return;
    press.moved ||= Math.hypot(event.clientX - press.event.clientX, event.clientY - press.event.clientY) > clickPixels;
    if (!press.moved || !player.run?.grab) return;
    this.aim(event).intersectPlane(this.dragPlane, player.run.grab.target);
    if (!player.playing) player.setPlaying(true);
  }

  private up(event: PointerEvent): void {
    const { press, player } = this;
    if (press?.event.pointerId !== event.pointerId) return;
    if (!press.moved) this.click(event, press.hit);
    if (player.run) player.run.grab = undefined;
    player.view.orbit.enabled = true;
    this.press = undefined;
    player.refresh();
  }

  private click(event: PointerEvent, hit: QueryHit | undefined): void {
    const { player, builder } = this;
    this.aim(event);
    if (!builder.isActive) player.select(hit?.feature.body);
    else if (!builder.handles.isDragging) builder.pick(player.view.bodies?.pick(this.raycaster));
  }

  private aim({ offsetX, offsetY }: MouseEvent) {
    const { canvas, stage } = this.player.view;
    const onScreen = new Vector2((2 * offsetX) / canvas.clientWidth - 1, 1 - (2 * offsetY) / canvas.clientHeight);
    this.raycaster.setFromCamera(onScreen, stage.camera);
    return this.raycaster.ray;
  }

  /** The nearest body under the pointer, reaching through glass for one that moves. */
  private pick(event: MouseEvent): QueryHit | undefined {
    const { run } = this.player;
    const { origin, direction } = this.aim(event);
    const nearest = run?.world.castRay({ origin, direction });
    const thing = nearest && run?.things.get(nearest.feature.body);
    if (!thing || !("opacity" in thing) || thing.opacity === 1) return nearest;
    const behind = run?.world.castRay({ origin, direction }, { fixed: false, ignore: nearest.feature.body });
    return behind ?? (thing.opacity > 0 ? nearest : undefined);
  }
}
