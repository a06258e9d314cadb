// A number that can be slid for a feel, or typed for an exact value.

import { element, messageOf, notify } from "../common/dom.ts";

export interface SliderOptions {
  label: string;
  unit?: string;
  /** The slider's range. A typed value may lie outside it. */
  min: number;
  max: number;
  logarithmic?: boolean;
  /** May throw to refuse the value. */
  onChange(value: number): void;
}

export class Slider {
  readonly row: HTMLElement;
  private readonly range: HTMLInputElement;
  private readonly field: HTMLInputElement;
  private readonly toPosition: (value: number) => number;
  private value = 0;

  constructor({ label, unit = "", min, max, logarithmic = false, onChange }: SliderOptions) {
    this.toPosition = logarithmic ? Math.log10 : (value) => value;
    const [low, high] = [this.toPosition(min), this.toPosition(max)];
    const step = String((high - low) / 100);
    this.range = element("input", {
      type: "range",
      min: String(low),
      max: String(high),
      step,
      ariaLabel: `${label} slider`,
    });
    this.field = element("input", { type: "number", step: "any", ariaLabel: label });
    const caption = element("span", {}, label, " ", element("small", {}, unit));
    this.row = element("div", { className: "slider" }, caption, this.range, this.field);

    const change = (value: number) => {
      try {
        if (!Number.isNaN(value)) {
          onChange(value);
          this.value = value;
        }
      } catch (error) {
        notify(messageOf(error));
      }
      this.write();
    };
    this.range.oninput = () =>
      change(rounded(logarithmic ? 10 ** this.range.valueAsNumber : this.range.valueAsNumber, 3));
    this.field.onchange = () => change(this.field.valueAsNumber);
  }

  /** Leaves alone what is being typed, unless the value has changed under it. */
  show(value: number): void {
    if (value === this.value && document.activeElement === this.field) return;
    this.value = value;
    this.write();
  }

  private write(): void {
    const text = Number.isFinite(this.value) ? String(rounded(this.value, 4)) : "";
    this.field.value = text;
    this.range.value = String(this.toPosition(this.value));
    this.range.ariaValueText = text;
  }
}

function rounded(value: number, digits: number): number {
  return Number(value.toPrecision(digits));
}
