// Starts the studio, and shows the page that the address asks for.

import { loadSoftEngine } from "hazumi/soft";
import { type Address, readAddress } from "./common/address.ts";
import { find, notify, report } from "./common/dom.ts";
import { Gallery } from "./gallery/gallery.ts";
import { OwnScenes } from "./gallery/own-scenes.ts";
import { listenForFiles } from "./keeping/files.ts";
import { unpackLink } from "./keeping/link.ts";
import { addOwnScene, addressOf, isUnsaved, listOwnScenes, ownKey, sources } from "./keeping/my-scenes.ts";
import { makeScenes, readFiles } from "./keeping/opening.ts";
import { isSceneFile } from "./keeping/references.ts";
import { librarySource } from "./simulation/library.ts";
import type { Files, Source } from "./simulation/source.ts";
import { Viewer } from "./viewer/viewer.ts";

const ownScenes = new OwnScenes((source) =>
  addOwnScene(source)
    .then((key) => goToOwn(key, true))
    .catch(report),
);
let gallery: Gallery | undefined;
let viewer: Viewer | undefined;
let galleryScroll = 0;
/** From the last drop, such as a .gltf whose .bin has not come yet. */
let waitingFiles: Files = new Map();

/** Undefined for a page that shows no scene. */
async function sourceAt(address: Address): Promise<Source | undefined> {
  if (address.page === "scene") return librarySource(address.name);
  if (address.page === "shared") return unpackLink(address.data);
  if (address.page === "newer") throw new Error("This address comes from a newer studio than this one.");
  if (address.page !== "own") return undefined;
  const latest = async () => (await listOwnScenes()).find(({ draft }) => !draft.deleted)?.key ?? "";
  const source =
    (await sources.read(ownKey(address.id))) ?? (address.id ? undefined : await sources.read(await latest()));
  if (source) return source;
  throw new Error(
    "This address is of a scene that is kept in another browser, or was deleted. To send one, use Share.",
  );
}

async function followAddress(toBuild = false): Promise<void> {
  const { hash } = location;
  const address = readAddress(hash);
  notify("");
  const source = await sourceAt(address).catch(report);
  await loadSoftEngine();
  if (hash !== location.hash) return;
  // The scene on show has its picture taken, so it must close while it can still be seen.
  const closed = viewer?.close();
  const page = source ? "viewer" : address.page === "format" ? "format" : "gallery";
  if (!find("#gallery").hidden) galleryScroll = scrollY;
  for (const id of ["gallery", "viewer", "format"]) find(`#${id}`).hidden = id !== page;
  if (!source) return page === "format" ? showFormat() : showGallery(closed);
  viewer ??= new Viewer();
  await viewer.open(source, toBuild);
}

async function showGallery(pictureTaken: Promise<void> | undefined): Promise<void> {
  document.title = "Hazumi studio";
  gallery ??= new Gallery();
  await Promise.all([ownScenes.show(), gallery.markEdits()]);
  scrollTo(0, galleryScroll);
  if (pictureTaken) await pictureTaken.then(() => ownScenes.show());
}

async function showFormat(): Promise<void> {
  const { formatPage } = await import("./gallery/format-page.ts");
  document.title = "The scene format · Hazumi studio";
  find("#format article").replaceChildren(...formatPage());
}

function goToOwn(key: string, toBuild: boolean): Promise<void> {
  history.pushState(null, "", addressOf(key));
  return followAddress(toBuild);
}

/** Files that cannot be read leave the page as it was. */
async function open(given: Promise<File[]>): Promise<void> {
  notify("Reading…");
  const [{ files, remarks }] = await Promise.all([given.then(readFiles), loadSoftEngine()]);
  notify("");
  // Models that come with a scene file are that scene's.
  const taken = [...files.keys()].some(isSceneFile) ? undefined : await viewer?.takeMissing(files);
  for (const name of taken?.keys() ?? []) files.delete(name);

  const opening = await makeScenes(files, waitingFiles);
  waitingFiles = opening.waiting;
  const keys: string[] = [];
  for (const source of opening.sources) keys.push(await addOwnScene(source));
  if (keys[0]) await goToOwn(keys[0], false);
  if (keys.length > 1)
    remarks.unshift(`${keys.length} scenes were opened. This is the first, and all are in My scenes.`);
  const all = [...remarks, ...opening.remarks];
  if (all.length > 0) notify([...all, find("#notice p").textContent].join("\n").trim());
}

listenForFiles((files) => open(files).catch(report));
addEventListener("hashchange", () => followAddress().catch(report));
// Another tab may have made or changed a scene.
document.addEventListener("visibilitychange", () => !document.hidden && !find("#gallery").hidden && ownScenes.show());
addEventListener("beforeunload", (event) => isUnsaved() && event.preventDefault());
followAddress().catch(report);
