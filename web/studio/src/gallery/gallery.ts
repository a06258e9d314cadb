// The front page: a card for every scene, under its category.

import type { Scene } from "hazumi";
import { sceneAddress } from "../common/address.ts";
import { element, find, messageOf, report } from "../common/dom.ts";
import { noWebGl } from "../drawing/stage.ts";
import { drafts } from "../keeping/my-scenes.ts";
import { librarySource, sceneNames } from "../simulation/library.ts";
import type { Source } from "../simulation/source.ts";
import { Pictures } from "./pictures.ts";

type Caption = Pick<Scene, "title" | "description" | "category">;

export class Gallery {
  private readonly pictures = Pictures.create();
  /** Frames that are in view and still empty, and what each should show. */
  private readonly wanted = new Set<Element>();
  private readonly sources = new Map<Element, Source>();
  private readonly observer = new IntersectionObserver((entries) => this.want(entries), { rootMargin: "200px" });
  private painting = false;
  private readonly filled = this.fill();

  constructor() {
    this.filled.then(() => this.startPainting()).catch(report);
  }

  /** Marks the scenes that have edits in this browser. */
  async markEdits(): Promise<void> {
    await this.filled;
    for (const [frame, { key }] of this.sources)
      frame.parentElement?.querySelector("mark")?.toggleAttribute("hidden", !(await drafts.read(key)));
  }

  private async fill(): Promise<void> {
    const sections = new Map<string, HTMLElement>();
    const sources = await Promise.all(sceneNames.map(librarySource));
    for (const [index, source] of sources.entries()) {
      // Only the caption is wanted here, and spelling out every scene's objects for it would take seconds.
      const { title = source.file, description = "", category = "More" }: Partial<Caption> = JSON.parse(source.text);
      const list = sections.get(category) ?? element("ul", { className: "cards" });
      sections.set(category, list);
      const frame = element("div", { className: "picture" });
      const href = sceneAddress(sceneNames[index] ?? "");
      const caption = [
        element("mark", { hidden: true }, "Edited"),
        element("h3", {}, title),
        element("p", {}, description),
      ];
      list.append(element("li", {}, element("a", { href }, frame, ...caption)));
      this.sources.set(frame, source);
    }
    for (const [category, list] of sections) find("#scenes").append(element("h2", {}, category), list);
  }

  private async startPainting(): Promise<void> {
    if (!this.pictures) return find("#scenes").before(element("p", { className: "lede", role: "status" }, noWebGl));
    find(".fruit").append(await this.pictures.ofFruit());
    for (const frame of this.sources.keys()) this.observer.observe(frame);
  }

  private want(entries: IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting } of entries) this.wanted[isIntersecting ? "add" : "delete"](target);
    if (!this.painting) void this.paint();
  }

  /** One at a time. Opening a scene hides the gallery, which empties `wanted`. */
  private async paint(): Promise<void> {
    this.painting = true;
    for (const frame of this.wanted) {
      this.observer.unobserve(frame);
      this.wanted.delete(frame);
      try {
        const picture = await this.pictures?.ofScene(this.sources.get(frame) as Source);
        if (picture) frame.replaceChildren(element("img", { src: URL.createObjectURL(picture), alt: "" }));
      } catch (error) {
        frame.textContent = messageOf(error);
      }
    }
    this.painting = false;
  }
}
