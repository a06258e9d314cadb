// The text behind the run: edits, what the engine says about them, and keeping them across a reload.

import { type Diagnostic, HazumiError } from "hazumi";
import { element, find, messageOf, notify } from "../common/dom.ts";
import { count } from "../common/numbers.ts";
import { Shelf } from "../common/shelf.ts";
import { noWebGl } from "../drawing/stage.ts";
import type { Editor, Remark } from "../panels/editor.ts";
import { readScene, type Source } from "../simulation/source.ts";
import type { Player } from "./player.ts";

const typingPauseMs = 350;

interface Draft {
  text: string;
  /** The last text that ran. */
  good: string;
}

export const drafts = new Shelf<Draft>("drafts", 1);

export class SceneDocument {
  private source: Source | undefined;
  private draft: Draft = { text: "", good: "" };
  private remarks: Remark[] = [];
  private editor: Editor | undefined;
  /** Counts edits and openings, so that a slow reading gives way to a later one. */
  private revision = 0;
  private timer = 0;

  constructor(private readonly player: Player) {
    find("#revert").onclick = () => this.source && this.editor?.replace(this.source.text);
    find("#download").onclick = () => this.download();
  }

  get hasError(): boolean {
    return this.remarks.some((remark) => remark.severity === "error");
  }

  /** Runs the last good text of a source, and shows the latest one. */
  async open(source: Source): Promise<void> {
    this.close();
    const { revision } = this;
    const draft = (await drafts.read(source.key)) ?? { text: source.text, good: source.text };
    if (revision !== this.revision) return;
    this.source = source;
    this.draft = draft;
    this.editor?.open(draft.text);
    showTitle(source.file);
    for (const text of new Set([draft.good, draft.text])) {
      if (revision === this.revision) await this.tryText(source, text);
    }
    if (revision === this.revision) this.report(true);
  }

  close(): void {
    clearTimeout(this.timer);
    this.revision++;
    this.source = undefined;
    this.remarks = [];
    this.player.close();
    showStageMessage("Loading…");
  }

  async showEditor(): Promise<void> {
    const { Editor } = await import("../panels/editor.ts");
    if (this.editor) return;
    this.editor = new Editor(find("#editor"), (text) => this.edit(text));
    this.editor.open(this.draft.text);
    this.editor.mark(this.remarks, true);
  }

  private edit(text: string): void {
    const { source } = this;
    if (!source) return;
    const revision = ++this.revision;
    this.draft.text = text;
    void this.keep(source);
    clearTimeout(this.timer);
    this.timer = window.setTimeout(async () => {
      await this.tryText(source, text);
      if (revision === this.revision) await this.keep(source);
      if (revision === this.revision) this.report(false);
    }, typingPauseMs);
  }

  /** An unedited text is not kept, so that it follows the gallery from one release to the next. */
  private keep(source: Source): Promise<void> {
    return drafts.write(source.key, this.draft.text === source.text ? undefined : { ...this.draft });
  }

  /** A text that the engine refuses leaves the last good one running. */
  private async tryText(source: Source, text: string): Promise<void> {
    const { revision, player } = this;
    try {
      const { scene, looks, warnings } = await readScene(source, text);
      const loader = looks.length > 0 ? await import("../drawing/models.ts") : undefined;
      const models = await loader?.Models.load(source.files, looks, () => player.refresh());
      if (revision !== this.revision) return models?.dispose();
      const sameCamera = player.run && JSON.stringify(player.run.scene.camera) === JSON.stringify(scene.camera);
      player.start(scene, models, !sameCamera);
      showTitle(scene.title || source.file);
      this.draft.good = text;
      this.remarks = warnings.map((warning) => remarkOf("warning", warning));
      if (models?.warnings.length) notify(models.warnings.join("\n"));
    } catch (error) {
      if (revision !== this.revision) return;
      const diagnostic = error instanceof HazumiError ? error.diagnostic : undefined;
      this.remarks = [remarkOf("error", diagnostic ?? { line: 0, column: 0, length: 0, message: messageOf(error) })];
    }
  }

  private report(reveal: boolean): void {
    const [first] = this.remarks;
    const { run } = this.player;
    const edited = this.draft.text !== this.source?.text;
    const state = `${edited ? "Your edit is running" : "Running"}: ${count(run?.scene.objects.length ?? 0, "object")}.`;
    const verdict = find("#verdict");
    verdict.textContent = first ? `${first.line > 0 ? `Line ${first.line}: ` : ""}${first.message}` : state;
    verdict.classList.toggle("error", this.hasError);
    find("#tab-source").textContent = edited ? "JSON •" : "JSON";
    find<HTMLButtonElement>("#revert").disabled = !edited;
    showStageMessage(
      run ? (this.player.view.renderer ? "" : noWebGl) : "This scene cannot run. The JSON tab says why.",
    );
    this.editor?.mark(this.remarks, reveal);
  }

  private download(): void {
    if (!this.source) return;
    const href = URL.createObjectURL(new Blob([this.draft.text], { type: "application/json" }));
    element("a", { href, download: this.source.file }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}

function remarkOf(severity: Remark["severity"], { line, column, length, message }: Omit<Diagnostic, "text">): Remark {
  return { severity, line, column, length, message };
}

function showTitle(title: string): void {
  find("#title").textContent = title;
  document.title = `${title} · Hazumi studio`;
}

/** In place of the view, unless it is empty. */
function showStageMessage(message: string): void {
  Object.assign(find("#stage-message"), { textContent: message, hidden: message === "" });
}
