// The fruits' pictures on the page.

import { type FruitName, fruitNames } from "../rules/fruits.ts";
import { byId } from "./dom.ts";
import { label } from "./text.ts";

export class Chart {
  /** `portraits` has a square for each kind, side by side. */
  constructor(private readonly portraits: HTMLCanvasElement) {
    for (const kind of fruitNames.keys()) {
      const item = byId("order").appendChild(document.createElement("li"));
      item.style.setProperty("--kind", String(kind));
      item.append(this.picture(kind));
    }
  }

  picture(kind: number): HTMLCanvasElement {
    const size = this.portraits.height;
    const canvas = Object.assign(document.createElement("canvas"), { width: size, height: size, role: "img" });
    canvas.getContext("2d")?.drawImage(this.portraits, -kind * size, 0);
    label(canvas, fruitNames[kind] as FruitName);
    return canvas;
  }
}
