// Starts the studio, and shows the page that the address asks for.

import { loadEngine } from "hazumi";
import { ownAddress, readAddress } from "./common/address.ts";
import { find, messageOf, notify } from "./common/dom.ts";
import { listenForFiles } from "./common/files.ts";
import { Shelf } from "./common/shelf.ts";
import { Gallery } from "./gallery/gallery.ts";
import { librarySource } from "./simulation/library.ts";
import { openFiles, type Source } from "./simulation/source.ts";
import { drafts } from "./viewer/document.ts";
import { Viewer } from "./viewer/viewer.ts";

const opened = new Shelf<Source>("opened", 1);
let gallery: Promise<void> | undefined;
let viewer: Viewer | undefined;
let galleryScroll = 0;

/** Undefined for the gallery. */
async function sourceAt(hash: string): Promise<Source | undefined> {
  const address = readAddress(hash);
  if (address.page === "gallery") return undefined;
  if (address.page === "scene") return librarySource(address.name);
  if (address.page === "newer") throw new Error("This address comes from a newer studio than this one.");
  const source = await opened.read("own");
  if (!source) throw new Error("This address stands for a file that was opened in another browser. Open it here too.");
  return source;
}

async function followAddress(): Promise<void> {
  const { hash } = location;
  notify("");
  const source = await sourceAt(hash).catch((error) => notify(messageOf(error)));
  await loadEngine();
  if (hash !== location.hash) return;
  if (!find("#gallery").hidden) galleryScroll = scrollY;
  find("#gallery").hidden = Boolean(source);
  find("#viewer").hidden = !source;
  if (!source) return showGallery();
  viewer ??= new Viewer();
  await viewer.open(source);
}

async function showGallery(): Promise<void> {
  viewer?.close();
  document.title = "Hazumi studio";
  scrollTo(0, galleryScroll);
  gallery ??= new Gallery().fill();
  const own = await opened.read("own");
  Object.assign(find("#own-scene"), { hidden: !own, textContent: `Back to ${own?.file}` });
  await gallery;
}

/** Files that cannot be read leave the page as it was. */
async function open(files: File[]): Promise<void> {
  notify(`Reading ${files.map((file) => file.name).join(", ")}…`);
  await loadEngine();
  const { source, warnings } = await openFiles(files);
  await Promise.all([opened.write("own", source), drafts.write(source.key, undefined)]);
  if (location.hash !== ownAddress) history.pushState(null, "", ownAddress);
  await followAddress();
  if (warnings.length > 0) notify(warnings.join("\n"));
}

const report = (error: unknown) => notify(messageOf(error));
listenForFiles((files) => open(files).catch(report));
addEventListener("hashchange", () => followAddress().catch(report));
followAddress().catch(report);
