// Saves the scene on show as it is edited, and never over what another tab saved.

import { notify } from "../common/dom.ts";
import type { Source } from "../simulation/source.ts";
import { sharedKey } from "./link.ts";
import { type Draft, drafts, freshDraft, isOwn, isUnsaved, newOwnKey, sources, titleOf } from "./my-scenes.ts";

export class Keeper {
  /** Called when a write begins, and when storage has answered. */
  onChange = () => {};
  /** Storage refused the last write. */
  failed: boolean;
  /** It has become one of My scenes, under a new key. */
  hasMoved = false;
  private title: string;

  static async open(source: Source): Promise<Keeper> {
    return new Keeper(source, { ...((await drafts.read(source.key)) ?? freshDraft(source)) });
  }

  private constructor(
    public source: Source,
    readonly draft: Draft,
  ) {
    this.title = titleOf(draft.good);
    this.failed = isUnsaved(source.key);
  }

  get name(): string {
    return this.draft.name ?? (this.title || this.source.file);
  }

  get isSaving(): boolean {
    return isUnsaved(this.source.key);
  }

  get isEdited(): boolean {
    return this.draft.text !== this.source.text;
  }

  edit(text: string): Promise<void> {
    this.draft.text = text;
    return this.source.key === sharedKey ? this.makeOwn() : this.save();
  }

  /** Notes that a text ran. A new title replaces any name that the scene was given. */
  async markGood(text: string, title: string): Promise<void> {
    if (text === this.draft.good) return;
    if (title !== this.title) this.draft.name = undefined;
    this.title = title;
    this.draft.good = text;
    await this.save();
  }

  /** Makes it one of My scenes. The gallery's scene goes back to what it was. */
  async takeFromGallery(): Promise<void> {
    const { key } = this.source;
    await this.makeOwn();
    if (!this.failed && key !== sharedKey) await drafts.write(key, undefined);
  }

  async addFiles(files: Source["files"]): Promise<void> {
    this.source = { ...this.source, files: new Map([...this.source.files, ...files]) };
    await (isOwn(this.source.key) ? this.save(true) : this.takeFromGallery());
  }

  private makeOwn(): Promise<void> {
    this.source = { ...this.source, key: newOwnKey() };
    this.hasMoved = true;
    return this.save(true);
  }

  /** An unedited text of the gallery is not kept, so that it follows the gallery from one release to the next. */
  private async save(withSource = this.failed): Promise<void> {
    const { source } = this;
    const own = isOwn(source.key);
    const draft = own || this.isEdited ? { ...this.draft, changed: Date.now(), deleted: false } : undefined;
    const writes = Promise.all([
      drafts.write(source.key, draft),
      own && withSource ? sources.write(source.key, source) : "saved",
    ]);
    this.onChange();
    const outcomes = await writes;
    if (source.key !== this.source.key) return;
    if (outcomes.includes("conflict")) return this.branchOff();
    this.failed = outcomes.includes("unsaved") || (this.failed && sources.isUnsaved(source.key));
    this.onChange();
  }

  private branchOff(): Promise<void> {
    this.draft.name = `${this.name} (second tab)`;
    notify(`Another tab changed this scene. Your work here goes on as “${this.name}” in My scenes.`);
    return this.makeOwn();
  }
}
