// A number to type. What cannot be taken is said under the field, in its own words and unit.

import { element } from "../common/dom.ts";
import { parseNumber, rounded } from "../common/numbers.ts";

export interface Quantity {
  label: string;
  unit?: string;
  /** The least and the most that the engine takes, in that unit. */
  limits: [low: number, high: number];
}

export class NumberField {
  readonly input: HTMLInputElement;
  /** Empty unless the last thing typed was refused. */
  readonly complaint = element("p", { className: "complaint", role: "alert", hidden: true });
  private value = Number.NaN;
  /** What the number belongs to, and how to change it there. */
  private owner: unknown;
  private apply: (value: number) => void = () => {};
  private isTyping = false;

  constructor(private readonly quantity: Quantity) {
    // A phone's decimal keypad has no minus sign.
    const inputMode = quantity.limits[0] < 0 ? "text" : "decimal";
    this.input = element("input", {
      type: "text",
      className: "number",
      inputMode,
      ariaLabel: quantity.label,
      autocomplete: "off",
    });
    this.input.oninput = () => {
      this.isTyping = true;
      this.complain("");
    };
    this.input.onchange = this.input.onblur = () => this.commit();
    this.input.onkeydown = ({ key }) => {
      if (key !== "Escape") return;
      this.isTyping = false;
      this.write(this.value);
    };
  }

  /** What is half typed stays, and goes to the owner that it was typed for. */
  show(value: number, owner: unknown, apply: (value: number) => void): void {
    if (owner !== this.owner) this.commit();
    if (owner !== this.owner || !Object.is(value, this.value)) this.complain("");
    this.owner = owner;
    this.apply = apply;
    this.value = value;
    if (!this.isTyping) this.write(value);
  }

  set(value: number): void {
    const { label, unit, limits } = this.quantity;
    const isValid = value >= limits[0] && value <= limits[1];
    const range = `from ${limits.map(written).join(" to ")}${unit ? ` ${unit}` : ""}`;
    this.complain(isValid ? "" : `${label} takes a number ${range}.`);
    if (isValid) this.apply(value);
    this.write(isValid ? value : this.value);
  }

  private commit(): void {
    if (!this.isTyping) return;
    this.isTyping = false;
    this.set(parseNumber(this.input.value));
  }

  private complain(message: string): void {
    Object.assign(this.complaint, { textContent: message, hidden: message === "" });
    this.input.ariaInvalid = String(message !== "");
  }

  /** Writing the same text again would lose the selection. */
  private write(value: number): void {
    const text = Number.isFinite(value) ? String(rounded(value, 4)) : "";
    if (this.input.value !== text) this.input.value = text;
  }
}

function written(bound: number): string {
  const size = Math.abs(bound);
  return size >= 1e6 || (size > 0 && size < 1e-3) ? bound.toExponential().replace("+", "") : String(bound);
}
