// What the page says about the scene on show: its name, and whether and where it is kept.

import { button, element, find } from "../common/dom.ts";
import type { Keeper } from "../keeping/keeper.ts";
import { sharedKey } from "../keeping/link.ts";
import { addressOf, isOwn, unsavedWarning } from "../keeping/my-scenes.ts";
import { download } from "../keeping/sharing.ts";

export function showKeeping(keeper: Keeper): void {
  const { name, isEdited, source } = keeper;
  find("#title").textContent = name;
  document.title = `${name} · Hazumi studio`;
  find("#tab-source").textContent = isEdited && !isOwn(source.key) ? "JSON •" : "JSON";
  find<HTMLButtonElement>("#revert").disabled = !isEdited;

  // A scene that has just become the user's own is found there after a reload.
  if (keeper.hasMoved) history.replaceState(null, "", addressOf(source.key));
  keeper.hasMoved = false;

  const strip = find("#keeping");
  const [words, action] = stateOf(keeper);
  strip.classList.toggle("error", keeper.failed);
  strip.replaceChildren(element("span", {}, words), ...(action ? [action] : []));
  strip.hidden = words === "";
}

function stateOf(keeper: Keeper): [words: string | HTMLElement, action?: HTMLElement] {
  const where = element("span", { className: "wide" }, " in My scenes");
  const keep = button("", () => keeper.takeFromGallery(), { ariaLabel: "Keep in My scenes" });
  keep.append(element("span", {}, "Keep", where));
  if (keeper.failed) return [unsavedWarning, button("Download it", () => download(keeper))];
  if (isOwn(keeper.source.key)) return [keeper.isSaving ? "Saving…" : element("span", {}, "Saved", where)];
  if (keeper.source.key === sharedKey) return ["Shared with you", keep];
  return keeper.isEdited ? ["Edited", keep] : [""];
}

/** In place of the view, unless it is empty. */
export function showStageMessage(message: string): void {
  Object.assign(find("#stage-message"), { textContent: message, hidden: message === "" });
}
