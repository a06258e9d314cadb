// The bar under the view: play, step, reset, the timeline, the speed and the ball.

import { find } from "../common/dom.ts";
import type { Run } from "../simulation/run.ts";
import type { Display, Player } from "./player.ts";

export class Transport implements Display {
  private readonly play = find("#play");
  private readonly timeline = find<HTMLInputElement>("#timeline");
  private readonly speed = find<HTMLSelectElement>("#speed");

  constructor(private readonly player: Player) {
    this.play.onclick = () => player.setPlaying(!player.playing);
    find("#step").onclick = () => player.step();
    find("#reset").onclick = () => player.reset();
    find("#throw").onclick = () => player.throwBall();
    this.speed.onchange = () => {
      player.speed = Number(this.speed.value);
    };
    this.timeline.onpointerdown = () => player.setPlaying(false);
    this.timeline.oninput = () => {
      const step = this.timeline.valueAsNumber;
      // An arrow key moves by one step, which may be less than the way to the next snapshot.
      player.seek(step, Math.abs(step - (player.run?.world.stepCount() ?? 0)) === 1);
    };
  }

  onFrame({ world, timeline }: Run): void {
    const action = this.player.playing ? "Pause" : "Play";
    if (this.play.ariaLabel !== action) {
      Object.assign(this.play, { ariaLabel: action, title: `${action} (P)` });
      this.play.querySelector("use")?.setAttribute("href", `#icon-${action.toLowerCase()}`);
    }
    const time = `${world.time().toFixed(2)} s`;
    find("#time").textContent = time;
    Object.assign(this.timeline, { max: timeline.end, value: world.stepCount(), ariaValueText: time });
    if (Number(this.speed.value) !== this.player.speed) this.speed.value = String(this.player.speed);
  }
}
