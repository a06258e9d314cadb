// The ways that files come in, dropped anywhere on the page or picked with an Open button, and the way out.

import { element, find } from "../common/dom.ts";
import { mostFiles, tooMuch } from "./archive.ts";

export function listenForFiles(onFiles: (files: Promise<File[]>) => void): void {
  const picker = find<HTMLInputElement>("#file-picker");
  for (const button of document.querySelectorAll<HTMLElement>(".open-file")) button.onclick = () => picker.click();
  picker.onchange = () => {
    if (picker.files?.length) onFiles(Promise.resolve([...picker.files]));
    // Or picking the same file again would be no change.
    picker.value = "";
  };

  const onDrag = (event: DragEvent) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    // Or the editor would paste the file as well.
    event.stopPropagation();
    find("#drop-hint").hidden = event.type !== "dragover";
    if (event.type === "drop") onFiles(droppedFiles(event.dataTransfer));
  };
  for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, true);
}

/** With all that is in any folders, but for hidden files. */
async function droppedFiles({ items }: DataTransfer): Promise<File[]> {
  const files: File[] = [];
  const entries: FileSystemEntry[] = [];
  // The items can only be read before the first await.
  for (const item of items) {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    if (entry?.isDirectory) entries.push(entry);
    else if (file) files.push(file);
  }
  for (const entry of entries) {
    if (entries.length > mostFiles) throw new Error(tooMuch);
    if (entry.isDirectory) entries.push(...(await childrenOf(entry as FileSystemDirectoryEntry)));
    else files.push(await new Promise<File>((done, fail) => (entry as FileSystemFileEntry).file(done, fail)));
  }
  return files;
}

async function childrenOf(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const children: FileSystemEntry[] = [];
  while (children.length <= mostFiles) {
    const batch = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
    if (batch.length === 0) break;
    children.push(...batch.filter(({ name }) => !name.startsWith(".")));
  }
  return children;
}

export function saveFile(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  element("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
