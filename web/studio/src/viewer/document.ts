// The text behind the run: its edits, and what the engine says about them.

import { type Diagnostic, HazumiError } from "hazumi";
import { askFirst } from "../common/dialog.ts";
import { find, messageOf, notify } from "../common/dom.ts";
import { count } from "../common/numbers.ts";
import type { Models } from "../drawing/models.ts";
import { noWebGl } from "../drawing/stage.ts";
import { Keeper } from "../keeping/keeper.ts";
import type { Editor, Remark } from "../panels/editor.ts";
import { SceneReader } from "../simulation/reader.ts";
import type { Files, Look, Source } from "../simulation/source.ts";
import type { Player } from "./player.ts";
import { showKeeping, showStageMessage } from "./status.ts";

const typingPauseMs = 350;

export class SceneDocument {
  keeper: Keeper | undefined;
  /** Called when a text has been tried, whether it ran or not. */
  onVerdict = () => {};
  private reader: SceneReader | undefined;
  /** The models of the last text, which the next one mostly shares. */
  private loaded: { looks: string; models: Models } | undefined;
  private remarks: Remark[] = [];
  private editor: Editor | undefined;
  /** Counts edits and openings, so that a slow reading gives way to a later one. */
  private revision = 0;
  private timer = 0;

  constructor(private readonly player: Player) {
    find("#revert").onclick = () => this.revert();
  }

  get hasError(): boolean {
    return this.remarks.some((remark) => remark.severity === "error");
  }

  /** Runs the last good text of a source, and shows the latest one. */
  async open(source: Source): Promise<void> {
    this.close();
    const { revision } = this;
    const keeper = await Keeper.open(source);
    if (revision !== this.revision) return;
    this.keeper = keeper;
    this.reader = new SceneReader(source);
    keeper.onChange = () => keeper === this.keeper && showKeeping(keeper);
    this.editor?.open(keeper.draft.text);
    showKeeping(keeper);
    for (const text of new Set([keeper.draft.good, keeper.draft.text])) {
      if (revision === this.revision) await this.tryText(text);
    }
    if (revision === this.revision) this.report(true);
  }

  close(): void {
    clearTimeout(this.timer);
    this.revision++;
    this.keeper = this.reader = this.loaded = undefined;
    this.remarks = [];
    this.player.close();
    showStageMessage("Loading…");
  }

  /** It holds the history of edits, so building needs it too. */
  async loadEditor(): Promise<Editor> {
    const { Editor } = await import("../panels/editor.ts");
    if (!this.editor) {
      this.editor = new Editor(find("#editor"), (text, isTyped) => this.edit(text, isTyped));
      this.editor.open(this.keeper?.draft.text ?? "");
      this.editor.mark(this.remarks, true);
    }
    return this.editor;
  }

  /** Files that the text or its models were missing. */
  async addFiles(files: Files): Promise<void> {
    const { keeper } = this;
    if (!keeper) return;
    await keeper.addFiles(files);
    if (keeper !== this.keeper) return;
    this.reader = new SceneReader(keeper.source);
    this.loaded = undefined;
    await this.run(keeper.draft.text);
  }

  private async revert(): Promise<void> {
    const { keeper } = this;
    const consequence = "The text goes back to what it was at first, and your edits are lost once you leave.";
    if (!keeper || !(await askFirst("Revert all edits?", consequence, "Revert")) || keeper !== this.keeper) return;
    this.editor?.amend(() => keeper.source.text);
  }

  private edit(text: string, isTyped: boolean): void {
    if (!this.keeper) return;
    this.revision++;
    void this.keeper.edit(text);
    clearTimeout(this.timer);
    this.timer = window.setTimeout(() => this.run(text), isTyped ? typingPauseMs : 0);
  }

  private async run(text: string): Promise<void> {
    const { revision } = this;
    await this.tryText(text);
    if (revision === this.revision) this.report(false);
  }

  /** A text that the engine refuses leaves the last good one running. */
  private async tryText(text: string): Promise<void> {
    const { revision, player, reader, keeper } = this;
    if (!reader || !keeper) return;
    try {
      const { scene, looks } = await reader.read(text);
      const models = await this.modelsFor(reader, looks);
      if (revision !== this.revision) return;
      const sameCamera = player.run && JSON.stringify(player.run.scene.camera) === JSON.stringify(scene.camera);
      player.start(scene, models, !sameCamera);
      void keeper.markGood(text, scene.title);
      this.remarks = scene.warnings.map((warning) => remarkOf("warning", warning));
    } catch (error) {
      if (revision !== this.revision) return;
      const diagnostic = error instanceof HazumiError ? error.diagnostic : undefined;
      this.remarks = [remarkOf("error", diagnostic ?? { line: 0, column: 0, length: 0, message: messageOf(error) })];
    }
  }

  private async modelsFor(reader: SceneReader, looks: Look[]): Promise<Models | undefined> {
    const key = JSON.stringify(looks);
    if (looks.length === 0) this.loaded = undefined;
    if (looks.length === 0 || this.loaded?.looks === key) return this.loaded?.models;
    const { Models } = await import("../drawing/models.ts");
    const models = await Models.load(reader.source.files, looks, await reader.imported());
    if (reader !== this.reader) return undefined;
    if (models.warnings.size > 0) notify([...models.warnings].join("\n"));
    this.loaded = { looks: key, models };
    return models;
  }

  private report(reveal: boolean): void {
    const [first] = this.remarks;
    const { run, view } = this.player;
    const verdict = find("#verdict");
    const state = `Running: ${count(run?.scene.objects.length ?? 0, "object")}.`;
    verdict.textContent = first ? `${first.line > 0 ? `Line ${first.line}: ` : ""}${first.message}` : state;
    verdict.className = first?.severity ?? "";
    if (this.keeper) showKeeping(this.keeper);
    showStageMessage(run ? (view.renderer ? "" : noWebGl) : "This scene cannot run. The JSON tab says why.");
    this.editor?.mark(this.remarks, reveal);
    this.onVerdict();
  }
}

function remarkOf(severity: Remark["severity"], { line, column, length, message }: Omit<Diagnostic, "text">): Remark {
  return { severity, line, column, length, message };
}
