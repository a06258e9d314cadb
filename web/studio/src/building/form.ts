// The fields of the entry that is being built. Each shows a key of the JSON, and writes it.

import type { Vec3 } from "hazumi";
import { colorFromCss } from "hazumi/three";
import { MathUtils } from "three";
import { element } from "../common/dom.ts";
import { toMicro } from "../common/numbers.ts";
import { NumberField, type Quantity } from "../panels/number-field.ts";
import { quantities, Slider } from "../panels/slider.ts";
import { anglesOf, type Entry } from "../text/entries.ts";
import { toolsFor } from "./handles.ts";

/** Sets keys of an entry, each by its path from there. Undefined takes a key away. */
export type Write = (entry: Entry, ...changes: [keys: string[], value: unknown][]) => void;

class Triple {
  readonly row: HTMLElement;
  private readonly fields: NumberField[];

  constructor(quantity: Quantity) {
    this.fields = ["x", "y", "z"].map((axis) => new NumberField({ ...quantity, label: `${quantity.label} ${axis}` }));
    const caption = element("span", {}, quantity.label, " ", element("small", {}, quantity.unit ?? ""));
    const parts = [...this.fields.map((field) => field.input), ...this.fields.map((field) => field.complaint)];
    this.row = element("div", { className: "triple" }, caption, ...parts);
  }

  /** `perUnit` is what one of the field's units is in the JSON. */
  show(values: Vec3, owner: string, apply: (values: number[]) => void, perUnit = 1): void {
    for (const [axis, field] of this.fields.entries()) {
      const toJson = (value: number) => (perUnit === 1 ? value : toMicro(value * perUnit));
      field.show((values[axis] ?? 0) / perUnit, owner, (value) => apply(values.with(axis, toJson(value))));
    }
  }
}

export class EntryForm {
  readonly root: HTMLElement;
  private readonly position = new Triple({ label: "Place", unit: "m", limits: [-1e6, 1e6] });
  private readonly rotation = new Triple({ label: "Turn", unit: "°", limits: [-360, 360] });
  private readonly scale = new Triple({ label: "Scale", limits: [1e-6, 1e6] });
  private readonly color = element("input", { type: "color", ariaLabel: "Colour" });
  private readonly finish = element("select", { ariaLabel: "Finish" });
  private readonly fixed = element("input", { type: "checkbox" });
  private readonly fixedLabel = element("label", {}, this.fixed, "Fixed");
  private readonly mass = new Slider(quantities.mass, "change");
  private readonly bounce = new Slider(quantities.restitution, "change");
  private readonly friction = new Slider(quantities.friction, "change");

  constructor(private readonly write: Write) {
    this.finish.append(...["Matte", "Metal", "Glass", "Wood"].map((name) => new Option(name, name.toLowerCase())));
    const looks = element("div", { className: "row" }, this.color, this.finish, this.fixedLabel);
    const rows = [this.position, this.rotation, this.scale, { row: looks }, this.mass, this.bounce, this.friction];
    this.root = element("div", {}, ...rows.map(({ row }) => row));
  }

  /** `drawn` is the colour and the mass that it has, whether or not the JSON gives them. */
  show(entry: Entry, drawn: { color: string; mass: number }): void {
    const owner = entry.path.join();
    const set =
      (...keys: string[]) =>
      (value: unknown) =>
        this.write(entry, [keys, value]);
    this.position.show(entry.get("initPos") ?? [0, 0, 0], owner, set("initPos"));
    this.rotation.show(anglesOf(entry), owner, set("initRot"), MathUtils.DEG2RAD);
    this.scale.show(entry.get("initScale") ?? [1, 1, 1], owner, set("initScale"));
    this.rotation.row.hidden = !toolsFor(entry).includes("rotate");
    this.scale.row.hidden = this.finish.hidden = entry.kind !== "object";

    this.color.value = `#${colorFromCss(drawn.color)?.getHexString() ?? "ffffff"}`;
    // A repeat's colours would hide the object's.
    this.color.onchange = () => this.write(entry, [["color"], this.color.value], [["repeat", "colors"], undefined]);
    this.finish.value = entry.get("finish") ?? "matte";
    this.finish.onchange = () => set("finish")(this.finish.value);
    this.showPhysics(entry, drawn.mass);
  }

  private showPhysics(entry: Entry, mass: number): void {
    const owner = entry.path.join();
    const set =
      (...keys: string[]) =>
      (value: unknown) =>
        this.write(entry, ...keys.map((key): [string[], unknown] => [["physics", key], value]));
    this.fixedLabel.hidden = this.bounce.row.hidden = this.friction.row.hidden = !entry.has("physics");
    this.fixed.checked = entry.get("physics", "fixed") ?? false;
    this.fixed.onchange = () => set("fixed")(this.fixed.checked);
    this.mass.row.hidden = !entry.has("physics") || this.fixed.checked;
    this.mass.show(mass, owner, set("weight"));
    this.bounce.show(entry.get("physics", "reflectCoef") ?? 0, owner, set("reflectCoef"));
    const friction = entry.get<number>("physics", "staticFricCoef") ?? entry.get("physics", "dynamicFricCoef") ?? 0.5;
    this.friction.show(friction, owner, set("staticFricCoef", "dynamicFricCoef"));
  }
}
