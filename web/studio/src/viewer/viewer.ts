// The page that shows one scene, put together from its parts.

import { Builder } from "../building/builder.ts";
import { find, report } from "../common/dom.ts";
import { isOwn, pictures } from "../keeping/my-scenes.ts";
import { filesNamedIn } from "../keeping/references.ts";
import { download, share } from "../keeping/sharing.ts";
import { Inspector } from "../panels/inspector.ts";
import { PipelinePanel } from "../panels/pipeline.ts";
import { Plots } from "../panels/plots.ts";
import { Tabs } from "../panels/tabs.ts";
import { type Files, findFile, type Source } from "../simulation/source.ts";
import { SceneDocument } from "./document.ts";
import { listenToKeys } from "./keyboard.ts";
import { Pad } from "./pad.ts";
import { Player } from "./player.ts";
import { Pointer } from "./pointer.ts";
import { Transport } from "./transport.ts";

export class Viewer {
  private readonly player = new Player();
  private readonly document = new SceneDocument(this.player);
  private readonly builder = new Builder(this.player, this.document);
  private readonly tabs = new Tabs(() => {
    if (this.tabs.visible === "source") this.document.loadEditor().catch(report);
    this.builder.setOpen(this.tabs.selected === "build");
    this.player.refresh();
  });

  constructor() {
    const { player, document, builder } = this;
    const pipeline = new PipelinePanel(player);
    player.displays.push(new Transport(player), new Pad(player), new Inspector(player), pipeline, new Plots(), builder);
    new Pointer(player, builder);
    listenToKeys(player, pipeline, builder);
    find("#download").onclick = () => document.keeper && download(document.keeper).catch(report);
    find("#share").onclick = () => document.keeper && share(document.keeper, document.hasError).catch(report);
  }

  /** A scene plays at once, unless it is to be built or someone asks for less motion. */
  async open(source: Source, toBuild: boolean): Promise<void> {
    const { player, document, tabs } = this;
    player.view.canvas.focus();
    if (toBuild) tabs.select("build");
    else if (tabs.selected === "build") tabs.select("inspect");
    player.setPlaying(!toBuild && !matchMedia("(prefers-reduced-motion: reduce)").matches);
    await document.open(source);
    if (document.hasError) tabs.select("source");
    await this.keepPicture();
  }

  /** Resolves once the scene's card has its picture. */
  close(): Promise<void> {
    const kept = this.keepPicture();
    this.builder.forget();
    this.document.close();
    return kept;
  }

  /** Gives the scene on show those of the files that it names and lacks, and returns them. */
  async takeMissing(files: Files): Promise<Files> {
    const { keeper } = this.document;
    if (!keeper) return new Map();
    const named = filesNamedIn(keeper.draft.text, new Map([...keeper.source.files, ...files]));
    const missing = new Map([...named].filter(([name]) => !findFile(keeper.source.files, name)));
    if (missing.size > 0) await this.document.addFiles(missing);
    return missing;
  }

  private async keepPicture(): Promise<void> {
    const { keeper } = this.document;
    const { run, view } = this.player;
    if (!run || !keeper || !isOwn(keeper.source.key)) return;
    const picture = await view.photograph(run);
    if (picture) await pictures.write(keeper.source.key, { madeFrom: "", picture });
  }
}
