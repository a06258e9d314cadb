// The page that shows one scene, put together from its parts.

import { Inspector } from "../panels/inspector.ts";
import { PipelinePanel } from "../panels/pipeline.ts";
import { Plots } from "../panels/plots.ts";
import { Tabs } from "../panels/tabs.ts";
import type { Source } from "../simulation/source.ts";
import { SceneDocument } from "./document.ts";
import { listenToKeys } from "./keyboard.ts";
import { Pad } from "./pad.ts";
import { Player } from "./player.ts";
import { Pointer } from "./pointer.ts";
import { Transport } from "./transport.ts";

export class Viewer {
  private readonly player = new Player();
  private readonly document = new SceneDocument(this.player);
  private readonly tabs = new Tabs(() => {
    if (this.tabs.visible === "source") void this.document.showEditor();
    this.player.refresh();
  });

  constructor() {
    const { player } = this;
    const pipeline = new PipelinePanel(player);
    player.displays.push(new Transport(player), new Pad(player), new Inspector(player), pipeline, new Plots());
    new Pointer(player);
    listenToKeys(player, pipeline);
  }

  /** For someone who asks for less motion, a scene waits to be played. */
  async open(source: Source): Promise<void> {
    this.player.view.canvas.focus();
    await this.document.open(source);
    this.player.setPlaying(!matchMedia("(prefers-reduced-motion: reduce)").matches);
    if (this.document.hasError) this.tabs.select("source");
  }

  close(): void {
    this.document.close();
  }
}
