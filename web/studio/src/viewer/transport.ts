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
    find("#find").onclick = () => player.findView();
    find("#throw").onclick = () => player.throwBall();
    this.speed.onchange = () => {
      player.speed = Number(this.speed.value);
    };
    this.timeline.onpointerdown = () => player.setPlaying(false);
    this.timeline.oninput = () => {
      const step = this.timeline.valueAsNumber;
      const { run } = player;
      // An arrow key moves by one step. A drag stops only at snapshots, which take no time to reach.
      if (run) player.seek(Math.abs(step - run.world.stepCount()) === 1 ? step : run.timeline.nearest(step));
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
