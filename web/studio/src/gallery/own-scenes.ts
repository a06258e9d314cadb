// My scenes, on the front page.

import { askFirst, askForName, showDialog } from "../common/dialog.ts";
import { button, element, find, notify, report } from "../common/dom.ts";
import { count } from "../common/numbers.ts";
import {
  addressOf,
  changeOwnScene,
  duplicateOwnScene,
  eraseOwnScene,
  isUnsaved,
  listOwnScenes,
  type OwnScene,
  pictures,
} from "../keeping/my-scenes.ts";
import type { Source } from "../simulation/source.ts";
import { starters } from "../text/starters.ts";

const dates = new Intl.DateTimeFormat("en", { dateStyle: "medium", timeStyle: "short" });

export class OwnScenes {
  private pictureUrls: string[] = [];
  /** Counts the times it is shown, so that a slow listing gives way to a later one. */
  private revision = 0;

  constructor(onNew: (source: Source) => void) {
    find("#new-scene").onclick = () => chooseStarter(onNew);
  }

  async show(): Promise<void> {
    const revision = ++this.revision;
    const scenes = await listOwnScenes();
    const live = scenes.filter(({ draft }) => !draft.deleted);
    const deleted = scenes.filter(({ draft }) => draft.deleted);
    const kept = await Promise.all(live.map(({ key }) => pictures.read(key)));
    if (revision !== this.revision) return;
    for (const url of this.pictureUrls) URL.revokeObjectURL(url);
    this.pictureUrls = kept.map((entry) => (entry ? URL.createObjectURL(entry.picture) : ""));

    find("#own-scenes").replaceChildren(...live.map((scene, index) => this.card(scene, this.pictureUrls[index])));
    find("#deleted ul").replaceChildren(...deleted.map((scene) => this.deletedRow(scene)));
    find("#deleted summary").textContent = count(deleted.length, "deleted scene");
    find("#deleted").hidden = deleted.length === 0;
    find("#mine").hidden = scenes.length === 0;
  }

  private card(scene: OwnScene, src: string | undefined): HTMLElement {
    const { key, name, draft } = scene;
    const frame = element("div", { className: "picture" }, ...(src ? [element("img", { src, alt: "" })] : []));
    const note = isUnsaved(key)
      ? element("p", { className: "error" }, "Not saved: storage is full or blocked")
      : element("p", {}, draft.changed ? dates.format(draft.changed) : "");
    const actions = [
      this.action("Rename", scene, () => rename(scene)),
      this.action("Duplicate", scene, () => duplicateOwnScene(scene)),
      this.action("Delete", scene, () => this.delete(scene)),
    ];
    const link = element("a", { href: addressOf(key) }, frame, element("h3", {}, name), note);
    return element("li", {}, link, element("div", { className: "actions" }, ...actions));
  }

  private deletedRow(scene: OwnScene): HTMLElement {
    const erase = async () => {
      if (await askFirst("Delete for good?", `“${scene.name}” cannot be brought back.`, "Delete"))
        await eraseOwnScene(scene);
    };
    const restore = this.action("Restore", scene, () => changeOwnScene(scene, { deleted: false }));
    return element(
      "li",
      { className: "actions" },
      element("strong", {}, scene.name),
      restore,
      this.action("Delete for good", scene, erase),
    );
  }

  private async delete(scene: OwnScene): Promise<void> {
    await changeOwnScene(scene, { deleted: true });
    notify(`“${scene.name}” was deleted.`, {
      label: "Undo",
      act: () => this.after(changeOwnScene(scene, { deleted: false })),
    });
  }

  private action(label: string, { name }: OwnScene, act: () => Promise<void>): HTMLElement {
    return button(label, () => this.after(act()), { className: "quiet", ariaLabel: `${label} ${name}` });
  }

  private after(change: Promise<void>): Promise<void> {
    return change.then(() => this.show()).catch(report);
  }
}

async function rename(scene: OwnScene): Promise<void> {
  const name = await askForName("Rename", scene.name);
  if (name) await changeOwnScene(scene, { name });
}

function chooseStarter(onNew: (source: Source) => void): void {
  const choices = starters.map(({ name, about, text }) => {
    const onclick = () => onNew({ key: "", file: `${name}.json`, text, files: new Map(), looks: [] });
    // As a submit button, it also closes the dialog.
    return element(
      "button",
      { className: "starter", onclick },
      element("strong", {}, name),
      element("small", {}, about),
    );
  });
  void showDialog("New scene", choices);
}
