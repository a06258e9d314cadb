// A number that can be slid for a feel, or typed for an exact value.

import { element } from "../common/dom.ts";
import { rounded } from "../common/numbers.ts";
import { NumberField, type Quantity } from "./number-field.ts";

export interface SliderOptions extends Quantity {
  /** The slider's range. A typed value may lie outside it. */
  min: number;
  max: number;
  logarithmic?: boolean;
}

/** Those that both the Inspect and the Build tab have. */
export const quantities = {
  mass: { label: "Mass", unit: "kg", limits: [1e-9, 1e15], min: 0.01, max: 1000, logarithmic: true },
  restitution: { label: "Bounce", limits: [0, 100], min: 0, max: 1 },
  friction: { label: "Friction", limits: [0, 1e6], min: 0, max: 2 },
} satisfies Record<string, SliderOptions>;

export class Slider {
  readonly row: HTMLElement;
  private readonly range: HTMLInputElement;
  private readonly field: NumberField;
  private readonly toPosition: (value: number) => number;
  private shown: number | undefined;

  /** With "change", sliding only takes effect when it ends. */
  constructor(options: SliderOptions, event: "input" | "change" = "input") {
    const { label, unit = "", min, max, logarithmic = false } = options;
    this.toPosition = logarithmic ? Math.log10 : (value) => value;
    const [low, high] = [this.toPosition(min), this.toPosition(max)];
    const bounds = { min: String(low), max: String(high), step: String((high - low) / 100) };
    this.range = element("input", { type: "range", ...bounds, ariaLabel: `${label} slider` });
    this.field = new NumberField(options);
    const caption = element("span", {}, label, " ", element("small", {}, unit));
    this.row = element("div", { className: "slider" }, caption, this.range, this.field.input, this.field.complaint);
    this.range.addEventListener(event, () =>
      this.field.set(rounded(logarithmic ? 10 ** this.range.valueAsNumber : this.range.valueAsNumber, 3)),
    );
  }

  /** See `NumberField.show`. */
  show(value: number, owner: unknown, apply: (value: number) => void): void {
    this.field.show(value, owner, apply);
    if (value === this.shown) return;
    this.shown = value;
    Object.assign(this.range, { value: String(this.toPosition(value)), ariaValueText: String(rounded(value, 4)) });
  }
}
