// The two ways that files come in: dropped anywhere on the page, or picked with an Open button.

import { find } from "./dom.ts";

export function listenForFiles(onFiles: (files: File[]) => void): void {
  const picker = find<HTMLInputElement>("#file-picker");
  for (const button of document.querySelectorAll<HTMLElement>(".open-file")) button.onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files?.length) onFiles([...picker.files]);
    // Or picking the same file again would be no change.
    picker.value = "";
  };

  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    // Or the editor would paste the file as well.
    event.stopPropagation();
    find("#drop-hint").hidden = event.type !== "dragover";
    if (event.type === "drop") onFiles([...event.dataTransfer.files]);
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, true);
}
