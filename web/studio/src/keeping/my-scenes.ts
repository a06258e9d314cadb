// The user's work in this browser: My scenes, and edits of the gallery's.
//
// A scene's source, with its model files, is written once. Its draft is written at each edit. Both go by the
// source's key: "own/ID" or "scene/NAME". The first release kept one file under "own", perhaps with no draft, and
// its drafts had only `text` and `good`. That file stays where it is, as one of My scenes.

import { ownAddress } from "../common/address.ts";
import type { Source } from "../simulation/source.ts";
import { nodeAt, parseTree, plainValue } from "../text/tree.ts";
import { randomId, Shelf } from "./shelf.ts";

export interface Draft {
  text: string;
  /** The last text that ran. */
  good: string;
  /** Stands in for the text's title. */
  name?: string | undefined;
  /** ms since 1970 */
  changed?: number;
  deleted?: boolean;
}

export interface OwnScene {
  key: string;
  name: string;
  draft: Draft;
}

export const sources = new Shelf<Source>("opened", 1);
export const drafts = new Shelf<Draft>("drafts", 1);
export const pictures = new Shelf<{ madeFrom: string; picture: Blob }>("pictures", 1);

export const unsavedWarning = "Not saved: this browser's storage is full or blocked. Download the scene to keep it.";

export const isOwn = (key: string) => key.split("/")[0] === "own";
export const ownKey = (id: string | undefined) => (id ? `own/${id}` : "own");
export const newOwnKey = () => ownKey(randomId());
export const addressOf = (key: string) => ownAddress(key.split("/")[1]);

/** Of one scene, or by default of any. */
export function isUnsaved(key?: string): boolean {
  return sources.isUnsaved(key) || drafts.isUnsaved(key);
}

export function freshDraft({ text, name }: Source): Draft {
  return { text, good: text, name };
}

export function titleOf(text: string): string {
  const title = plainValue(text, nodeAt(parseTree(text), ["title"]));
  return typeof title === "string" ? title : "";
}

/** The latest first, and the deleted ones too. */
export async function listOwnScenes(): Promise<OwnScene[]> {
  const scenes: OwnScene[] = [];
  for (const key of await sources.keys()) {
    const kept = await drafts.read(key);
    const title = kept && (kept.name ?? titleOf(kept.good));
    // A source may hold many megabytes, so it is only read for what the draft does not tell.
    const source = title ? undefined : await sources.read(key);
    const draft = kept ?? (source && freshDraft(source));
    if (draft) scenes.push({ key, draft, name: title || titleOf(draft.good) || (source?.file ?? "") });
  }
  return scenes.sort((a, b) => (b.draft.changed ?? 0) - (a.draft.changed ?? 0));
}

/** Returns the new scene's key. A name that is taken gets a number. */
export async function addOwnScene(source: Source, draft = freshDraft(source)): Promise<string> {
  const taken = new Set((await listOwnScenes()).flatMap((scene) => (scene.draft.deleted ? [] : scene.name)));
  const wanted = draft.name ?? (titleOf(draft.good) || source.file);
  let name = wanted;
  for (let number = 2; taken.has(name); number++) name = `${wanted} ${number}`;
  const key = newOwnKey();
  await sources.write(key, { ...source, key });
  await drafts.write(key, { ...draft, name: name === wanted ? draft.name : name, changed: Date.now() });
  return key;
}

/** Reads the draft afresh, as another tab may have edited it since it was listed. */
export async function changeOwnScene({ key, draft }: OwnScene, changes: Partial<Draft>): Promise<void> {
  const outcome = await drafts.write(key, { ...((await drafts.read(key)) ?? draft), ...changes });
  if (outcome === "conflict") throw new Error("This scene is being edited in another tab. Try again.");
}

export async function duplicateOwnScene({ key, name, draft }: OwnScene): Promise<void> {
  const source = await sources.read(key);
  if (!source) return;
  const copy = await addOwnScene(source, { ...((await drafts.read(key)) ?? draft), name: `${name} copy` });
  await pictures.write(copy, await pictures.read(key));
}

export async function eraseOwnScene({ key }: OwnScene): Promise<void> {
  for (const shelf of [sources, drafts, pictures]) await shelf.remove(key);
}
