// The two ways that a scene leaves the browser: as a link, and as a file.

import { sharedAddress } from "../common/address.ts";
import { showDialog } from "../common/dialog.ts";
import { button, element } from "../common/dom.ts";
import { modelsOf, packScene } from "./archive.ts";
import { saveFile } from "./files.ts";
import type { Keeper } from "./keeper.ts";
import { longestLink, packLink } from "./link.ts";

/** A scene that names models comes as a zip archive, which the studio opens again. */
export async function download({ source, draft }: Keeper): Promise<void> {
  const file = draft.name ? `${draft.name.replace(/\.json$/, "").replace(/^\.|[\\/]/g, "-")}.json` : source.file;
  if (modelsOf(source, draft.text).size === 0) saveFile(file, draft.text);
  else saveFile(file.replace(/\.\w+$/, ".zip"), await packScene(source, file, draft.text));
}

export async function share(keeper: Keeper, hasError: boolean): Promise<void> {
  const { source, draft, name } = keeper;
  const link = new URL(sharedAddress(await packLink(source, name, draft.text)), location.href).href;
  const remarks = [
    hasError && "The JSON has an error, so the scene will not run until that is mended.",
    source.looks.length > 0 && "It goes without the model's own materials. To keep those, send the model file itself.",
  ].flatMap((remark) => (remark ? element("p", { className: "aside" }, remark) : []));

  if (link.length > longestLink) {
    const reason = element(
      "p",
      {},
      "This scene is too large for a link. Send its file instead: your friend drops it on the studio.",
    );
    if (await showDialog("Share", [reason, ...remarks], "Download the file")) await download(keeper);
    return;
  }
  const about = "The whole scene is inside this link, as it is now. Nothing was uploaded.";
  await showDialog("Share", [element("p", {}, about), linkRow(link), ...remarks]);
}

function linkRow(link: string): HTMLElement {
  const field = element("input", { type: "text", readOnly: true, value: link, ariaLabel: "Link" });
  field.onfocus = () => field.select();
  const copy = button("Copy link", async () => {
    try {
      await navigator.clipboard.writeText(link);
      copy.textContent = "Copied";
    } catch {
      field.focus();
      copy.textContent = "Copy it by hand";
    }
  });
  Object.assign(copy, { className: "primary", autofocus: true });
  return element("div", { className: "link" }, field, copy);
}
