// The keyboard and the mouse.
import type { Intent } from "./hero.ts";

const radiansPerPixel = 0.003;
const keyTurning = 2; // rad/s

export class Controls {
  /** rad, of the camera. */
  yaw = 0;
  pitch = -0.2;
  readonly #held = new Set<string>();
  /** Presses wait here for the next step, which a short frame may not have. */
  readonly #pressed = new Set<string>();

  constructor(canvas: HTMLCanvasElement) {
    addEventListener("keydown", (event) => {
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      if (!event.repeat) this.#pressed.add(event.code);
      this.#held.add(event.code);
    });
    addEventListener("keyup", (event) => this.#held.delete(event.code));
    addEventListener("blur", () => this.#held.clear());
    canvas.addEventListener("mousedown", () => {
      if (document.pointerLockElement === canvas) this.#pressed.add("KeyF");
      else Promise.resolve(canvas.requestPointerLock()).catch(() => {}); // dragging still looks round
    });
    canvas.addEventListener("mousemove", (event) => {
      if (document.pointerLockElement !== canvas && event.buttons === 0) return;
      this.#turn(-event.movementX * radiansPerPixel, -event.movementY * radiansPerPixel);
    });
  }

  get rewinds(): boolean {
    return this.#held.has("KeyR");
  }

  look(seconds: number): void {
    const angle = keyTurning * seconds;
    this.#turn(angle * this.#axis("ArrowLeft", "ArrowRight"), angle * this.#axis("ArrowUp", "ArrowDown"));
  }

  take(): Intent & { shoots: boolean } {
    const [right, back] = [this.#axis("KeyD", "KeyA"), this.#axis("KeyS", "KeyW")];
    const scale = 1 / Math.max(1, Math.hypot(right, back));
    const [sin, cos] = [Math.sin(this.yaw) * scale, Math.cos(this.yaw) * scale];
    return {
      run: [right * cos + back * sin, back * cos - right * sin],
      crouch: this.#held.has("KeyC"),
      jump: this.#pressed.delete("Space"),
      carry: this.#pressed.delete("KeyE"),
      shoots: this.#pressed.delete("KeyF"),
    };
  }

  #axis(plus: string, minus: string): number {
    return Number(this.#held.has(plus)) - Number(this.#held.has(minus));
  }

  #turn(yaw: number, pitch: number): void {
    this.yaw += yaw;
    this.pitch = Math.max(-1.3, Math.min(1, this.pitch + pitch));
  }
}
