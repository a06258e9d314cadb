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

/** What someone typed, or NaN. It takes a decimal comma and full-width digits, but not 1,000, which could be either. */
export function parseNumber(typed: string): number {
  const text = typed.normalize("NFKC").trim().replace("−", "-");
  if (/^[-+]?[1-9]\d{0,2},\d{3}$/.test(text)) return Number.NaN;
  return /^[-+]?(\d+[.,]?\d*|[.,]\d+)(e[-+]?\d+)?$/i.test(text) ? Number(text.replace(",", ".")) : Number.NaN;
}

export function rounded(value: number, digits: number): number {
  return Number(value.toPrecision(digits));
}

/** To a millionth, with no sign on a zero. */
export function toMicro(value: number): number {
  return Number(value.toFixed(6)) + 0;
}
