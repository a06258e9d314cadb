// Numbers as people read them.

const compact = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/** Three significant digits, as in 0.0123, 45.6 or 7.89K. Rounding noise reads as 0. */
export function short(value: number): string {
  return compact.format(Math.abs(value) < 1e-4 ? 0 : value);
}

/** Two decimals, and no sign on a zero. */
export function fixed(value: number): string {
  return value
    .toFixed(2)
    .replace(/^-(0\.00)$/, "$1")
    .replace("-", "−");
}

export function count(amount: number, singular: string, plural = `${singular}s`): string {
  return `${amount.toLocaleString("en")} ${amount === 1 ? singular : plural}`;
}
