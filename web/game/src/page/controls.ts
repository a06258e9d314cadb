// Mouse, touch and keys, turned into an aim, a turn of the camera, and drops.

import { insideJar } from "../rules/fruits.ts";
import type { JarCamera } from "../view/camera.ts";
import { byId, reducedMotion } from "./dom.ts";

/** Right and toward the player. */
const aimKeys: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  KeyA: [-1, 0],
  KeyD: [1, 0],
  KeyW: [0, -1],
  KeyS: [0, 1],
};
const turnKeys: Record<string, number> = { KeyQ: 1, KeyE: -1 };

/** A tap of a key moves the aim by `nudge`. Held, it gathers speed, in cherries a second. */
const aiming = { nudge: 0.1, acceleration: 45, topSpeed: 11 };
const turnStep = Math.PI / 6; // rad

export interface Actions {
  /** The place in the jar at a point of its canvas, from (0, 0) at the top left to (1, 1). */
  placeAt(x: number, y: number): [x: number, z: number];
  drop(): void;
  togglePause(): void;
  toggleMute(): void;
}

export class Controls {
  aim: [x: number, z: number] = [0, 0];
  private readonly camera: JarCamera;
  private readonly held = new Set<string>();
  private speed = 0;
  /** rad that the camera has yet to turn. */
  private turning = 0;

  constructor(camera: JarCamera, actions: Actions) {
    this.camera = camera;
    this.listenToPointer(byId("jar"), actions);
    addEventListener("keydown", (event) => this.press(event, actions));
    addEventListener("keyup", (event) => this.held.delete(event.code));
    addEventListener("blur", () => this.held.clear());
    byId("turn-left").onclick = () => this.turn(turnStep);
    byId("turn-right").onclick = () => this.turn(-turnStep);
  }

  /** `radius` is the held fruit's. */
  advance(seconds: number, radius: number): void {
    const speed = this.held.size > 0 ? Math.min(this.speed + aiming.acceleration * seconds, aiming.topSpeed) : 0;
    for (const code of this.held) this.move(code, ((this.speed + speed) / 2) * seconds);
    this.speed = speed;
    if (this.held.size > 0) this.aim = insideJar(this.camera.jar, radius, ...this.aim);

    const turn = this.turning * (reducedMotion.matches ? 1 : 1 - Math.exp(-10 * seconds));
    this.camera.yaw += turn;
    this.turning -= turn;
  }

  private turn(angle: number): void {
    if (this.camera.jar.mode === "3d") this.turning += angle;
  }

  private move(code: string, distance: number): void {
    const [right, nearer] = aimKeys[code] ?? [0, 0];
    const [x, z] = this.camera.fromView(right * distance, nearer * distance);
    this.aim = insideJar(this.camera.jar, 0, this.aim[0] + x, this.aim[1] + z);
  }

  private listenToPointer(canvas: HTMLElement, actions: Actions): void {
    let pressed: number | undefined;
    const aim = ({ offsetX, offsetY }: PointerEvent) => {
      const spot = actions.placeAt(offsetX / canvas.clientWidth, offsetY / canvas.clientHeight);
      this.aim = insideJar(this.camera.jar, 0, ...spot);
    };
    canvas.onpointerdown = (event) => {
      if (!event.isPrimary) return;
      canvas.setPointerCapture(event.pointerId);
      if (event.button !== 0) return;
      pressed = event.pointerId;
      aim(event);
    };
    canvas.onpointermove = (event) => {
      if (event.buttons & 2) this.turn(-event.movementX / 150);
      else if (event.isPrimary) aim(event);
    };
    canvas.onpointerup = (event) => {
      if (event.pointerId !== pressed) return;
      pressed = undefined;
      actions.drop();
    };
    canvas.oncontextmenu = (event) => event.preventDefault();
  }

  private press(event: KeyboardEvent, actions: Actions): void {
    const { code, repeat } = event;
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const target = event.target as HTMLElement;
    const inMenu = target.closest("dialog") !== null;
    if (event.key.toLowerCase() === "m") {
      if (!repeat) actions.toggleMute();
    } else if (event.key.toLowerCase() === "p" || (code === "Escape" && !inMenu)) {
      if (!repeat) actions.togglePause();
    } else if (inMenu) {
      return;
    } else if (code in aimKeys) {
      if (!repeat) this.move(code, aiming.nudge);
      this.held.add(code);
      byId("jar").focus();
    } else if (code in turnKeys) {
      this.turn((turnKeys[code] ?? 0) * (repeat ? turnStep / 6 : turnStep));
    } else if ((code === "Space" || event.key === "Enter") && !target.closest("button, a")) {
      if (!repeat) actions.drop();
    } else {
      return;
    }
    event.preventDefault();
  }
}
