// The Pipeline tab: a switch for each layer, under the stage of the step that it belongs to.

import type { Statistics } from "hazumi";
import { element, find } from "../common/dom.ts";
import { count } from "../common/numbers.ts";
import { type Layer, layers } from "../drawing/layers.ts";
import type { Run } from "../simulation/run.ts";
import type { Display, Player } from "../viewer/player.ts";
import { stages } from "./stages.ts";

/** What each stage had to deal with in the last step. */
const tallies: Record<string, (statistics: Statistics) => string> = {
  forces: ({ bodies }) => count(bodies, "body", "bodies"),
  broadPhase: ({ pairs }) => count(pairs, "pair"),
  narrowPhase: ({ contacts }) => count(contacts, "contact"),
  solver: ({ joints }) => count(joints, "joint"),
  finish: ({ awakeBodies }) => count(awakeBodies, "body awake", "bodies awake"),
};

export class PipelinePanel implements Display {
  private readonly panel = find("#pipeline");
  private readonly switches = new Map<Layer, HTMLInputElement>();
  private readonly tallies = new Map<string, HTMLElement>();

  constructor(private readonly player: Player) {
    for (const { key, name } of stages) {
      const own = layers.filter((layer) => layer.stage === key);
      if (own.length === 0) continue;
      const tally = element("span", { className: "figure" });
      this.tallies.set(key, tally);
      this.panel.append(element("h2", {}, name, tally), ...own.map((layer) => this.rowFor(layer)));
    }
  }

  toggle(layer: Layer): void {
    const shown = this.player.view.layers;
    if (!shown.delete(layer)) shown.add(layer);
    Object.assign(this.switches.get(layer) ?? {}, { checked: shown.has(layer) });
    this.player.refresh();
  }

  onFrame({ world }: Run): void {
    if (!this.panel.offsetParent) return;
    const statistics = world.statistics();
    for (const [key, tally] of this.tallies) tally.textContent = tallies[key]?.(statistics) ?? "";
  }

  private rowFor(layer: Layer): HTMLElement {
    const box = element("input", { type: "checkbox", ariaLabel: layer.name, onchange: () => this.toggle(layer) });
    this.switches.set(layer, box);
    const key = element("kbd", {}, String(layers.indexOf(layer) + 1));
    const explanation = element("span", { className: "aside" }, layer.explanation);
    const row = element("label", { className: "layer" }, box, element("strong", {}, layer.name), key, explanation);
    row.style.setProperty("--layer", layer.color);
    return row;
  }
}
