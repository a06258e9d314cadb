// A scene's colours. three.js's own reader knows neither spaces between channels nor alpha in hexadecimal.
import { Color, MathUtils, SRGBColorSpace } from "three";

const channel = /^-?\d*\.?\d+(%|deg)?$/;

/** Takes a CSS name, hexadecimal, rgb() or hsl(), and leaves any alpha out. Anything else gives undefined. */
export function colorFromCss(css: string): Color | undefined {
  const text = css.toLowerCase();
  if (Object.hasOwn(Color.NAMES, text)) return new Color(text);
  if (/^#[\da-f]{3,4}$/.test(text)) return new Color(text.slice(0, 4));
  if (/^#([\da-f]{2}){3,4}$/.test(text)) return new Color(text.slice(0, 7));

  const [, model, list = ""] = /^(rgb|hsl)a?\((.*)\)$/.exec(text) ?? [];
  const words = list.match(/[^, /]+/g) ?? [];
  if (words.length < 3 || words.length > 4 || !words.every((word) => channel.test(word))) return undefined;
  const [first = "", second = "", third = ""] = words;
  const share = (word: string, whole: number) =>
    MathUtils.clamp(Number.parseFloat(word) / (word.endsWith("%") ? 100 : whole), 0, 1);
  return model === "rgb"
    ? new Color().setRGB(share(first, 255), share(second, 255), share(third, 255), SRGBColorSpace)
    : new Color().setHSL(Number.parseFloat(first) / 360, share(second, 100), share(third, 100), SRGBColorSpace);
}
