// The page around the jar: the scores, the next fruit and the switches.

import { modes } from "../rules/fruits.ts";
import type { Game } from "../rules/game.ts";
import type { Chart } from "./chart.ts";
import { byId, reducedMotion } from "./dom.ts";

export class Hud {
  private shownNext = -1;

  constructor(private readonly chart: Chart) {}

  show(game: Game, best: number, replaying: boolean): void {
    const { mode } = game.record;
    setText(byId("score"), String(game.score));
    setText(byId("best"), String(best));
    byId("game").dataset.mode = mode;
    for (const each of modes) byId(`mode-${each}`).ariaPressed = String(each === mode);
    for (const side of ["left", "right"]) byId(`turn-${side}`).hidden = mode !== "3d";
    byId("hint").hidden = replaying || game.drops > 0;
    byId("warning").hidden = game.over || !game.inDanger;
    byId("replay-bar").hidden = !replaying;
    byId("game").classList.toggle("replaying", replaying);
    if (game.next === this.shownNext) return;
    this.shownNext = game.next;
    const picture = this.chart.picture(game.next);
    picture.style.scale = String(0.68 + 0.08 * game.next);
    byId("next").replaceChildren(picture);
  }

  /** `x` and `y` run from 0 to 1 across the jar's canvas. */
  popScore(points: number, x: number, y: number): void {
    const pop = byId("pops").appendChild(document.createElement("span"));
    pop.textContent = `+${points}`;
    Object.assign(pop.style, { left: `${x * 100}%`, top: `${y * 100}%`, fontSize: `${20 + points / 2}px` });
    const rise = reducedMotion.matches
      ? {}
      : { transform: ["scale(0.5)", "translateY(-30px) scale(1.1)", "translateY(-40px)", "translateY(-48px)"] };
    pop.animate({ opacity: [1, 1, 1, 0], ...rise }, { duration: 900, easing: "ease-out" }).onfinish = () =>
      pop.remove();
  }
}

function setText(node: HTMLElement, text: string): void {
  if (node.textContent !== text) node.textContent = text;
}
